use lastcookie::games::*;
use lastcookie::{Budget, Limit, Number};
use std::ops::RangeInclusive;

use crate::{data, error, shared};

fn promised() {
    let _ = |it: Extent| matches!(it, Extent::First(_) | Extent::To(_));
    data::<Extent>();
    let _ = |it: GameError| {
        matches!(
            it,
            GameError::WrongCount {
                per_part: _,
                given: _,
                ..
            } | GameError::ConventionOnPart
                | GameError::NoSum
                | GameError::Illegal(_)
                | GameError::Fault(_)
                | GameError::PositionTooLarge
                | GameError::NoTable
                | GameError::NoSequence { jars: _, .. }
                | GameError::NoLayers
                | GameError::NoFirstPairs
                | GameError::LayerTooLarge
                | GameError::EmptyTable
                | GameError::TooManyPasses
                | GameError::TooManyParts
                | GameError::TableTooLarge
                | GameError::OutOfMemory {
                    needed: _,
                    fits_to: _,
                    ..
                }
        )
    };
    let _: fn(String) -> GameError = GameError::Unsuitable;
    let _: fn(&GameError) -> bool = GameError::is_over_limit;
    error::<GameError>();
    let _ = |it: Mark| matches!(it, Mark::Value(_) | Mark::Draw | Mark::Illegal);
    data::<Mark>();
    let _ = |it: Of| matches!(it, Of::Values | Of::Outcomes);
    data::<Of>();
    let _ = |it: Outcome| {
        matches!(
            it,
            Outcome::Win | Outcome::Lose | Outcome::Draw | Outcome::Unknown
        )
    };
    data::<Outcome>();
    data::<Status>();
    let _: fn(&Position, usize, &Budget) -> Evaluation = evaluate;
    let _: fn(&Position, usize, &Budget) -> Evaluation = evaluate_with_remoteness;
    let _: for<'a> fn(&'a Game, u64, Extent, &'a Budget) -> Result<Layer<'a>, GameError> = layer;
    let _: for<'a> fn(&'a Game, Span, &'a Budget) -> Result<Losing<'a>, GameError> = losing;
    let _: fn(&Game, &PatternQuery, &Budget) -> Result<Pattern, GameError> = pattern;
    let _: for<'a> fn(&'a Game, Span, &'a Budget) -> Result<Values<'a>, GameError> = remoteness;
    let _: for<'a> fn(&'a Game, Span, &'a Budget) -> Result<Values<'a>, GameError> = values;
    fields!(CustomEvaluation<u8> {
        outcome: Outcome,
        grundy: Option<u64>,
        remoteness: Option<u64>,
        winning_moves: Vec<u8>,
        more: bool,
        known: Known,
    });
    fields!(Evaluation {
        outcome: Outcome,
        grundy: Option<Number>,
        remoteness: Option<u64>,
        nim_heaps: Option<Vec<Number>>,
        winning_moves: Vec<Move>,
        more: bool,
        outcomes: Option<Pattern>,
        known: Known,
    });
    data::<Evaluation>();
    let _: fn(&Game) -> bool = Game::is_misere;
    let _: fn(&Game) -> Option<&str> = Game::source;
    let _: fn(&Game) -> usize = Game::jars;
    let _: fn(&Game) -> bool = Game::has_collections;
    shared::<Game>();
    let _: fn(&Game, usize) -> Vec<String> = Game::variables;
    let _: fn(&Game) -> &[String] = Game::memory;
    let _: fn(&Part, &[Number]) -> Option<String> = Part::describe;
    let _: fn(&Part) -> bool = Part::is_from_rules;
    let _: fn(&Known) -> Option<&str> = Known::engine;
    let _: fn(&Known) -> Option<&str> = Known::fault;
    let _: fn(&Known) -> Status = Known::status;
    let _: fn(&Known) -> &str = Known::how;
    let _: fn(&Known) -> Option<Limit> = Known::stopped;
    data::<Known>();
    let _: fn(&Known) -> &[Ground] = Known::grounds;
    let _: fn(&Ground) -> &str = Ground::kind;
    let _: fn(&Ground) -> String = Ground::to_string;
    data::<Ground>();
    fields!(Pattern { conjecture: Option<Conjecture> });
    let _: fn(&Conjecture) -> &str = Conjecture::kind;
    let _: fn(&Conjecture) -> String = Conjecture::to_string;
    data::<Conjecture>();
    let _: for<'a> fn(&'a Layer<'static>) -> &'a Gaps = Layer::against_wythoff;
    fields!(Gaps { p_gap: Option<[i64; 2]>, d_gap: Option<[i64; 2]>, records: Vec<GapRecord>, last: Option<Pair> });
    data::<Gaps>();
    fields!(GapRecord {
        gap: Gap,
        value: i64,
        pair: Pair
    });
    data::<GapRecord>();
    let _ = [Gap::P, Gap::D];
    let _: fn(&mut Layer<'static>) -> LosingSummary = Layer::summarize;
    let _: fn(&Layer<'static>) -> Option<u64> = Layer::complete_to;
    let _: fn(&Layer<'static>) -> Known = Layer::known;
    let _: for<'a> fn(&'a Losing<'static>) -> &'a Span = Losing::span;
    let _: fn(&Losing<'static>) -> bool = Losing::is_ascending;
    let _: for<'a> fn(&'a mut Losing<'static>) -> Option<&'a [u64]> = Losing::next_position;
    let _: fn(&mut Losing<'static>) -> LosingSummary = Losing::summarize;
    let _: fn(&Losing<'static>) -> bool = Losing::has_cycles;
    let _: fn(&Losing<'static>) -> Option<u64> = Losing::complete_to;
    let _: fn(&Losing<'static>) -> Known = Losing::known;
    fields!(LosingSummary {
        count: Number,
        sum: Number
    });
    data::<LosingSummary>();
    fields!(Move { part: Option<usize>, leaves: Vec<Vec<Number>> });
    data::<Move>();
    fields!(Pair {
        index: u64,
        p: u64,
        q: u64
    });
    let _: fn(&Pair) -> i64 = Pair::p_gap;
    let _: fn(&Pair) -> i64 = Pair::d_gap;
    let _: fn(&Pair) -> Option<f64> = Pair::slope;
    data::<Pair>();
    let _: fn(&Part) -> &str = Part::name;
    let _: fn(&Part) -> &[Number] = Part::numbers;
    let _: fn(&Part) -> &[String] = Part::memory;
    let _ = |it: Part| -> Option<String> { it.describe_take(&[], Number::to_string) };
    shared::<Part>();
    fields!(Pattern {
        of: Of,
        period: Option<Period>,
        guess: Option<String>,
        formula: Option<String>,
        proof: Option<Proof>,
        checked_to: Option<u64>,
        known: Known,
    });
    let _: fn(&Pattern) -> Option<String> = Pattern::losing_heaps;
    data::<Pattern>();
    fields!(PatternQuery { of: Of, to: Option<u64>, heaps: usize, at: Option<Slice> });
    fields!(PatternQuery { formula_of: Option<Of> });
    let _: fn(Of) -> PatternQuery = PatternQuery::of;
    data::<PatternQuery>();
    fields!(Period { period: u64, preperiod: u64, saltus: u64, opening: Option<Vec<Mark>> });
    data::<Period>();
    let _: fn(&Position) -> &[Part] = Position::parts;
    let _: fn(&Position) -> bool = Position::is_misere;
    shared::<Position>();
    fields!(Proof { theorem: &'static str, window: RangeInclusive<u64> });
    data::<Proof>();
    let _: fn(&Slice) -> usize = Slice::jars;
    let _: fn(&Slice) -> &[String] = Slice::letters;
    data::<Slice>();
    fields!(Span { from: u64, to: u64, heaps: usize, at: Option<Slice> });
    let _: fn(u64) -> Span = Span::to;
    let _: fn(&Span, &Game) -> Vec<String> = Span::axes;
    data::<Span>();
    let _: for<'a> fn(&'a Values<'static>) -> &'a Span = Values::span;
    let _: fn(&mut Values<'static>) -> ValuesSummary = Values::summarize;
    let _: fn(&Values<'static>) -> Option<u64> = Values::complete_to;
    let _: fn(&Values<'static>) -> Known = Values::known;
    fields!(ValuesSummary {
        last: Option<u64>,
        max: Option<u64>,
        zeros: Number,
        counts: Option<Vec<Number>>,
        sum: Number,
    });
    data::<ValuesSummary>();
    let _: fn(&Game) -> Result<Position, GameError> = |it| it.position([1u8]);
    let _: for<'a> fn(&'a Move, &'a Position) -> Vec<&'a [Number]> =
        |it, from| it.to(from).collect();
    let _: fn(Values) -> Vec<Option<u64>> = |it| it.collect();
    let _: fn(Layer) -> Vec<Pair> = |it| it.collect();
    let _: for<'a> fn(&'a Losing) -> Vec<&'a [u64]> = |it| it.draws().chain(it.unknown()).collect();
    let _ = CustomGame::new(|&heap: &u8| 0..heap)
        .misere()
        .with_weight(|_| 0);
    let _: [fn(&CustomGame<u8>, u8, usize, &Budget) -> CustomEvaluation<u8>; 2] =
        [CustomGame::evaluate, CustomGame::evaluate_with_remoteness];
    type Entries = Vec<(Outcome, Option<u64>)>;
    let _: fn(&CustomGame<u8>, Vec<u8>, &Budget) -> (Entries, Known) = CustomGame::table;
    let _: fn(&Position, &Budget) -> Option<(Evaluation, Vec<Move>)> =
        lastcookie::games::solve_puzzle;
    let _: fn(&Position) -> bool = Position::is_puzzle;
    let _: fn(&Part) -> Option<Vec<String>> = Part::picture;
    let _ = |part: &Part, numbers: &[Number]| {
        use lastcookie::games::Content;
        let _: Vec<Content> = part.contents(numbers);
        [
            Content::Number(0u8.into()),
            Content::Text(String::new()),
            Content::List(Vec::new()),
        ]
    };
    let _ = |it: Status| match it {
        Status::Proved | Status::Observed | Status::Unknown => {}
    };
}
