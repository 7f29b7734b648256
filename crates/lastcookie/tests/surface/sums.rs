use lastcookie::catalog::Scope;
use lastcookie::expr::ParseError;
use lastcookie::games::{
    Game, GameError, Known, Mark, Outcome, Part, Position, Side, Span, Tabulation,
};
use lastcookie::partizan::{
    Class, Evaluation, Leaves, Measure, Move, Prospect, Sum, Summand, Value, classes, evaluate,
    values,
};
use lastcookie::play::{Appraisal, Match, PlayError, Player, Valuation, explain_value};
use lastcookie::{Budget, Number};

use crate::{data, shared};

fn promised() {
    let _ = |it: Side| match it {
        Side::Left | Side::Right => (),
    };
    let _: fn(Side) -> Side = Side::other;
    data::<Side>();
    let _: fn(&Game) -> bool = Game::is_partizan;
    let _: fn(&Position) -> bool = Position::is_partizan;
    let _ = |it: Mark| matches!(it, Mark::Class(Class::Left));
    let _ = GameError::Partizan;

    let _: fn(&mut Scope, &str) -> Result<Sum, ParseError> = Scope::sum;
    let _: fn(Position) -> Result<Sum, GameError> = Sum::try_from;
    let _: fn(&Sum) -> &[Summand] = Sum::summands;
    let _: fn(&Sum) -> bool = Sum::is_misere;
    let _: fn(&Sum, &Budget) -> Result<Position, ParseError> = Sum::to_position;
    let _: fn(&Summand) -> Option<&Part> = Summand::part;
    let _: fn(&Summand) -> bool = Summand::is_negated;
    shared::<Sum>();

    let _: fn(&Sum, usize, &Budget) -> Result<Evaluation, ParseError> = evaluate;
    fields!(Evaluation {
        value: Option<Value>,
        atomic_weight: Option<Value>,
        summands: Vec<Option<Value>>,
        known: Known,
    });
    let _: fn(&Evaluation) -> Option<Class> = Evaluation::class;
    let _: fn(&Evaluation, Side) -> &Prospect = Evaluation::prospect;
    data::<Evaluation>();
    fields!(Prospect { outcome: Outcome, winning_moves: Vec<Move>, more: bool });
    fields!(Move { summand: usize, leaves: Leaves, value: Option<Value> });
    let _: fn(Vec<Vec<Number>>) -> Leaves = Leaves::Parts;
    let _: fn(Value) -> Leaves = Leaves::Form;

    let _: fn(&Game, Span, Measure, &Budget) -> Result<Tabulation<Value>, GameError> = values;
    let _: fn(&Game, Span, &Budget) -> Result<Tabulation<Class>, GameError> = classes;
    let _ = [
        Measure::Value,
        Measure::Mean,
        Measure::Temperature,
        Measure::AtomicWeight,
    ];
    fields!(Tabulation<Class> {
        span: Span,
        entries: Vec<Option<Class>>,
        complete_to: Option<u64>,
        known: Known,
    });

    let _: fn(Side, Position, &Budget) -> Result<Match, PlayError> = Match::started_by;
    let _: fn(&Match, Player) -> Option<Side> = Match::side;
    let _: fn(&Sum, usize, &Budget) -> Result<Valuation, ParseError> = explain_value;
    fields!(Valuation {
        opening: Vec<String>,
        steps: Vec<Appraisal>,
        conclusion: Vec<String>,
        evaluation: Evaluation,
    });
    fields!(Appraisal {
        label: String,
        value: Value,
        text: String
    });
    shared::<Valuation>();
}
