//! The promised surface. If this file stops compiling, so would a user's program.
//!
//! Add each new item. Change nothing that is here.
#![allow(dead_code, clippy::type_complexity)]

use lastcookie::*;

fn shared<T: Clone + std::fmt::Debug + Send + Sync + 'static>() {}
fn data<T: Clone + std::fmt::Debug + Eq + Send + Sync + 'static>() {}
fn error<T: std::error::Error + Clone + Eq + Send + Sync + 'static>() {}

macro_rules! fields {
    ($owner:ty { $($name:ident: $kind:ty),* $(,)? }) => {
        $(let _: fn($owner) -> $kind = |it| it.$name;)*
    };
}

fn in_catalog() {
    use lastcookie::catalog::*;
    use lastcookie::{
        expr::ParseError,
        games::{Game, Position, Slice},
    };

    let _: fn(&str) -> Result<Game, ParseError> = game;
    let _: fn(&str) -> Result<Position, ParseError> = position;
    let _: fn(&str) -> Result<Slice, ParseError> = slice;
    let _: fn(&Entry) -> &str = Entry::name;
    let _: fn(&Entry) -> &str = Entry::usage;
    let _: fn(&Entry) -> &str = Entry::rule;
    let _: fn() -> Scope = Scope::new;
    let _: for<'a> fn(&'a mut Scope, &str, i64) -> &'a mut Scope = Scope::set;
    let _: fn(&Scope) -> Result<(), ParseError> = Scope::check_used;
    let _: fn(&mut Scope, &str) -> Result<Game, ParseError> = Scope::game;
    let _: fn(&mut Scope, &str) -> Result<Position, ParseError> = Scope::position;
    let _: fn(&mut Scope, &str, &str) -> Result<Game, ParseError> = Scope::rules;
    let _: fn(&mut Scope, &str) -> Result<Number, ParseError> = Scope::number;
    let _: fn(&mut Scope, &str) -> Result<Vec<Number>, ParseError> = Scope::numbers;
    shared::<Scope>();
    let _: Vec<&'static Entry> = entries().collect();
    let _: Vec<RuleFile> = rule_files().collect();
    fields!(RuleFile { name: &'static str, text: &'static str });
    let _ = Scope::new().with_loader(|_: &str, _: usize| std::io::Result::Ok(String::new()));
}

fn at_the_root() {
    use std::sync::{Arc, atomic::AtomicBool};
    use std::time::Duration;

    let _ = |it: Limit| {
        matches!(
            it,
            Limit::Time | Limit::Memory | Limit::Cancelled | Limit::Size
        )
    };
    data::<Limit>();
    let _ = |it: Progress| {
        matches!(
            it,
            Progress::Bounds {
                lower: _,
                upper: _,
                ..
            } | Progress::Sets { done: _, .. }
                | Progress::Heaps { done: _, .. }
                | Progress::Cases { done: _, .. }
                | Progress::Positions { done: _, .. }
        )
    };
    data::<Progress>();
    let _: fn() -> Budget = Budget::new;
    let _: fn(Budget, u64) -> Budget = Budget::with_memory;
    let _: fn(Budget, usize) -> Budget = Budget::with_threads;
    let _: fn(Budget, Arc<AtomicBool>) -> Budget = Budget::with_cancel;
    shared::<Budget>();
    let _: fn(&Integer) -> Option<i64> = Integer::to_i64;
    data::<Integer>();
    let _: fn(&Number) -> Option<u64> = Number::to_u64;
    let _: fn(&Number, &Number) -> Option<Number> = Number::checked_sub;
    data::<Number>();
    error::<Limit>();
    let _ = Budget::new()
        .with_time_limit(Duration::ZERO, || Duration::ZERO)
        .with_progress(|_: Progress| {});
    let _ = [
        Number::from(1u8),
        1u16.into(),
        1u32.into(),
        1u64.into(),
        1u128.into(),
        1usize.into(),
    ];
    let _: fn(&str) -> Result<Number, expr::ParseError> = str::parse;
}

fn in_expr() {
    use lastcookie::expr::*;
    use std::ops::Range;

    let _: fn(&str) -> Result<Number, ParseError> = parse_number;
    let _: fn(&str) -> Result<Vec<Number>, ParseError> = parse_set;
    let _: fn(&ParseError) -> Range<usize> = ParseError::span;
    let _: fn(&ParseError) -> &str = ParseError::cause;
    let _: fn(&ParseError) -> Option<&str> = ParseError::fix;
    let _: fn(&ParseError) -> bool = ParseError::is_over_limit;
    let _: fn(&ParseError) -> Option<&str> = ParseError::file;
    let _: fn(&ParseError) -> Option<(usize, usize)> = ParseError::line_and_column;
    let _: fn(&ParseError) -> Option<(&str, Range<usize>)> = ParseError::excerpt;
    error::<ParseError>();
}

fn in_games() {
    use lastcookie::games::*;
    use std::ops::RangeInclusive;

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
    shared::<Game>();
    let _: fn(&Known) -> Option<&str> = Known::engine;
    let _: fn(&Known) -> Option<&str> = Known::fault;
    let _: fn(&Known) -> Status = Known::status;
    let _: fn(&Known) -> &str = Known::how;
    let _: fn(&Known) -> Option<Limit> = Known::stopped;
    data::<Known>();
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
    let _ = |it: Status| match it {
        Status::Proved | Status::Observed | Status::Unknown => {}
    };
}

fn in_jars() {
    use lastcookie::jars::*;

    let _ = |it: Amounts| matches!(it, Amounts::Integer | Amounts::Rational);
    data::<Amounts>();
    let _ = |it: GreedyRule| {
        matches!(
            it,
            GreedyRule::EmptyMostJars | GreedyRule::TakeMostCookies | GreedyRule::Binary
        )
    };
    let _: fn(GreedyRule) -> &'static str = GreedyRule::name;
    data::<GreedyRule>();
    let _ = |it: ProblemError| {
        matches!(
            it,
            ProblemError::TooManyJars
                | ProblemError::NumberTooLong
                | ProblemError::SetTooLong
                | ProblemError::JarAboveTotal {
                    jar: _,
                    total: _,
                    ..
                }
        )
    };
    error::<ProblemError>();
    let _ = |it: Reason| {
        matches!(
            it,
            Reason::Counting { sums: _, .. }
                | Reason::Growth {
                    base: _,
                    base_lower: _,
                    base_reason: _,
                    chain: _,
                    ..
                }
                | Reason::Lattice {
                    jars: _,
                    basis: _,
                    ..
                }
                | Reason::Search { method: _, .. }
        )
    };
    data::<Reason>();
    let _ = |it: SearchMethod| matches!(it, SearchMethod::Masks | SearchMethod::Amounts);
    data::<SearchMethod>();
    let _: for<'a> fn(&Problem, &Solution, &'a Budget) -> Solutions<'a> = all_solutions;
    let _: fn(u32, &Budget) -> Result<Census, CensusError> = census;
    let _: fn(&Problem, &Budget) -> Classification = classify;
    let _: fn(&Problem, &Budget) -> Greedy = greedy;
    let _: fn(&Problem, &Budget) -> Solution = solve;
    let _: fn(&Amount) -> Number = Amount::numerator;
    let _: fn(&Amount) -> Number = Amount::denominator;
    let _: fn(&Amount) -> Option<Number> = Amount::to_whole;
    let _: fn(&Amount, &Amount) -> Option<Amount> = Amount::checked_sub;
    data::<Amount>();
    fields!(AppendixRow {
        table: usize,
        row: usize
    });
    data::<AppendixRow>();
    let _: fn(&Census) -> u32 = Census::max;
    let _: fn(&Census) -> u64 = Census::subsets;
    let _: fn(&Census) -> &[CensusRow] = Census::rows;
    let _: fn(&Census) -> Option<Limit> = Census::stopped;
    data::<Census>();
    fields!(CensusRow { cm: usize, count: u64, smallest: Vec<u32> });
    data::<CensusRow>();
    fields!(CensusError {
        largest: u32,
        limit: Limit
    });
    error::<CensusError>();
    let _: fn(&Class) -> Vec<String> = Class::sums;
    let _: fn(&Class) -> Vec<String> = Class::equations;
    let _: fn(&Class) -> Vec<String> = Class::conditions;
    let _: fn(&Class) -> Option<AppendixRow> = Class::row;
    fields!(Classification {
        small_cm: Option<usize>,
        fits: Vec<Fit>,
        near_misses: Vec<Fit>,
        relations: Vec<Relation>,
        relations_complete: bool,
        families: Vec<Family>,
        stopped: Option<Limit>,
    });
    let _: fn(&Classification) -> Option<usize> = Classification::cm;
    let _: fn(&Classification) -> usize = Classification::moves_saved;
    data::<Classification>();
    fields!(Family {
        name: &'static str,
        parameter: Option<FamilyParameter>,
        cm: Option<usize>,
        how: String,
    });
    data::<Family>();
    fields!(Fit { class: &'static Class, jars: Vec<Number>, amounts: Vec<Integer> });
    data::<Fit>();
    let _: fn(&Greedy) -> &[GreedyPlay] = Greedy::plays;
    let _: fn(&Greedy) -> &Solution = Greedy::optimum;
    let _: fn(&Greedy, &GreedyPlay) -> Option<bool> = Greedy::is_optimal;
    let _: fn(Greedy, &Budget) -> Greedy = Greedy::with_search;
    data::<Greedy>();
    let _: fn(&GreedyPlay) -> GreedyRule = GreedyPlay::rule;
    let _: fn(&GreedyPlay) -> Result<&[Move], Limit> = GreedyPlay::moves;
    data::<GreedyPlay>();
    let _: fn(&Move) -> &Amount = Move::amount;
    data::<Move>();
    let _: fn(Problem, Amounts) -> Problem = Problem::with_amounts;
    let _: fn(&Problem) -> Option<Amounts> = Problem::amounts;
    let _: fn(&Problem) -> bool = Problem::allows_fractions;
    let _: fn(&Problem) -> &[Number] = Problem::jars;
    let _: fn(&Problem) -> Option<&Number> = Problem::total;
    data::<Problem>();
    fields!(Relation { left: Vec<Number>, right: Vec<Number>, independent: bool });
    data::<Relation>();
    let _: fn(&Solution) -> Option<usize> = Solution::cm;
    let _: fn(&Solution) -> usize = Solution::lower;
    let _: fn(&Solution) -> usize = Solution::upper;
    let _: fn(&Solution) -> &[Move] = Solution::moves;
    let _: fn(&Solution) -> &Reason = Solution::reason;
    let _: fn(&Solution) -> Option<Limit> = Solution::stopped;
    data::<Solution>();
    let _: fn(&Solutions<'static>) -> Option<Limit> = Solutions::stopped;
    let _: Result<Problem, ProblemError> = Problem::new([1u8]).and_then(|it| it.with_total(1u64));
    let _: fn(&Move) -> Vec<usize> = |it| it.jar_indices().collect();
    let _: fn(Solutions) -> Vec<Vec<Amount>> = |it| it.collect();
    fields!(FamilyParameter { name: &'static str, value: Amount });
}

fn in_limits() {
    use lastcookie::limits::*;

    let _: u32 = MAX_CENSUS;
    let _: usize = MAX_DIGITS;
    let _: usize = MAX_JARS;
    let _: u64 = MAX_LAYER;
    let _: usize = MAX_LISTED_PARTS;
    let _: usize = MAX_PAIRED_JARS;
    let _: usize = MAX_PARTS;
    let _: usize = MAX_PASSES;
    let _: usize = MAX_RATIONAL_MOVES;
    let _: usize = MAX_SET_DIGITS;
    let _: u64 = MAX_TABLE_HEAP;
    let _: usize = MAX_TABLE_HEAPS;
}

fn in_patterns() {
    use lastcookie::patterns::*;
    use lastcookie::{
        catalog::Scope,
        expr::ParseError,
        games::{Game, Known},
    };

    let _: fn(&Claim, u64, &Budget) -> Result<Checked, ParseError> = check;
    fields!(Checked {
        holds: Option<bool>,
        to: u64,
        cases: u64,
        failures: u64,
        skipped: u64,
        first: Option<Counterexample>,
        last: Option<Counterexample>,
        complete_to: Option<u64>,
        known: Known,
    });
    data::<Checked>();
    let _: fn(Game, &str, &[String], &mut Scope) -> Result<Claim, ParseError> = Claim::read;
    let _: fn(&Claim) -> &str = Claim::text;
    let _: fn(&Claim) -> &Game = Claim::game;
    let _: fn(&Claim) -> &[String] = Claim::variables;
    shared::<Claim>();
    fields!(Counterexample { values: Vec<u64>, calls: Vec<String> });
    data::<Counterexample>();
}

fn in_play() {
    use lastcookie::games::{Game, Known, Outcome, Position, Status};
    use lastcookie::play::*;

    let _ = |it: Opponent| matches!(it, Opponent::Perfect | Opponent::Fallible { seed: _, .. });
    data::<Opponent>();
    let _ = |it: PlayError| {
        matches!(
            it,
            PlayError::Illegal(_) | PlayError::Limit(_) | PlayError::Fault(_)
        )
    };
    error::<PlayError>();
    let _: fn(Player) -> Player = Player::other;
    data::<Player>();
    let _: fn(&Position, &Budget) -> Explanation = explain;
    let _: fn(&Position, &Budget) -> Reason = reason;
    let _: fn(&Game, &Budget) -> Option<Strategy> = strategy;
    fields!(Choice {
        turn: Turn,
        outcome: Outcome,
        stopped: Option<Limit>,
        nudge: String,
        why: String,
    });
    shared::<Choice>();
    fields!(Columns { before: Vec<String>, rows: Vec<Row>, total: Row, after: Vec<String> });
    data::<Columns>();
    fields!(Explanation {
        opening: Vec<String>,
        steps: Vec<Reason>,
        bridge: Vec<String>,
        columns: Option<Columns>,
        strategy: Option<Strategy>,
        conclusion: Vec<String>,
        known: Known,
    });
    shared::<Explanation>();
    let _: fn(Position, &Budget) -> Result<Match, PlayError> = Match::new;
    let _: fn(&Match) -> &Position = Match::position;
    let _: fn(&Match) -> Vec<String> = Match::rules;
    let _: fn(&Match) -> &[Turn] = Match::history;
    let _: fn(&Match) -> Player = Match::to_move;
    let _: fn(&Match) -> Option<Player> = Match::winner;
    let _: fn(&Match) -> Option<String> = Match::ending;
    let _: fn(&Match) -> usize = Match::passes_left;
    let _: fn(&Match) -> usize = Match::repetitions;
    let _: fn(&Match, usize, &Budget) -> Result<Turns, PlayError> = Match::moves;
    let _: fn(&Match, &str, &Budget) -> Result<Turn, PlayError> = Match::read;
    let _: fn(&Match, usize, &[Vec<Number>], &Budget) -> Result<Turn, PlayError> = Match::leaving;
    let _: fn(&mut Match, Turn, &Budget) -> Result<(), PlayError> = Match::play;
    let _: fn(&mut Match) -> Option<Turn> = Match::undo;
    let _: fn(&Match, &Budget) -> Result<Choice, PlayError> = Match::hint;
    let _: fn(&Match, Opponent, &Budget) -> Result<Choice, PlayError> = Match::reply;
    shared::<Match>();
    fields!(Reason {
        label: String,
        position: Position,
        outcome: Outcome,
        text: String
    });
    shared::<Reason>();
    fields!(Row {
        label: String,
        nim_heap: Number,
        binary: String
    });
    data::<Row>();
    fields!(Strategy { status: Status, pattern: Vec<String>, plan: Vec<String> });
    data::<Strategy>();
    let _: fn(&Turn) -> Option<usize> = Turn::part;
    let _: fn(&Turn) -> &[Vec<Number>] = Turn::leaves;
    let _: fn(&Turn) -> &Position = Turn::after;
    let _: fn(&Turn) -> &str = Turn::words;
    let _: fn(&Turn) -> &str = Turn::typed;
    shared::<Turn>();
    fields!(Turns { listed: Vec<Turn>, more: bool });
    shared::<Turns>();
    let _ = |it: Player| match it {
        Player::First | Player::Second => {}
    };
    let _ = Opponent::Fallible { seed: 0u64 };
}

fn in_plot() {
    use lastcookie::games::{Game, Known, Pattern, Slice};
    use lastcookie::plot::*;

    let _ = |it: PlotError| {
        matches!(
            it,
            PlotError::Table(_)
                | PlotError::Shape { numbers: _, .. }
                | PlotError::NeedsLayer
                | PlotError::NotOfPairs
                | PlotError::NotBesideWythoff
        )
    };
    let _: fn(&PlotError) -> bool = PlotError::is_over_limit;
    error::<PlotError>();
    let _ = |it: Show| {
        matches!(
            it,
            Show::Losing | Show::Values | Show::Remoteness | Show::Gaps
        )
    };
    data::<Show>();
    let _: fn(&Game, &Request, &Budget) -> Result<Plot, PlotError> = plot;
    let _: fn(&Plot) -> String = Plot::svg;
    let _: fn(&Plot, usize) -> String = Plot::text;
    let _: fn(&Plot) -> &str = Plot::title;
    let _: fn(&Plot) -> Show = Plot::shows;
    let _: fn(&Plot) -> Option<u64> = Plot::complete_to;
    let _: fn(&Plot) -> &Known = Plot::known;
    let _: fn(&Plot) -> Option<&Pattern> = Plot::pattern;
    shared::<Plot>();
    fields!(Request {
        of: Option<Show>,
        from: u64,
        to: Option<u64>,
        heaps: usize,
        at: Option<Slice>,
        fix: Option<u64>,
        first: Option<u64>,
        against_wythoff: bool,
    });
    let _: fn() -> Request = Request::new;
    data::<Request>();
    #[cfg(feature = "png")]
    let _: fn(&Plot) -> Vec<u8> = Plot::png;
}
