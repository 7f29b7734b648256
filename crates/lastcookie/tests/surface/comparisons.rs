use lastcookie::expr::ParseError;
use lastcookie::games::{
    self, Evaluation, Game, GameError, Generalised, Known, Position, Span, Tabulation,
};
use lastcookie::misere::{self, Genus, Simplification, Temperament, Universe, Witness};
use lastcookie::partizan::{self, Class, Leaves, OperandError, Relation, Sum, Value};
use lastcookie::{Budget, Number};

use super::{data, error};

fn cycles(value: Generalised) {
    let _: fn(&Game, Span, &Budget) -> Result<Tabulation<Generalised>, GameError> =
        games::generalised;
    data::<Generalised>();
    let _: Vec<Number> = match value {
        Generalised::Finite(value) => vec![value],
        Generalised::Infinite { options } => options,
    };
    fields!(Evaluation { generalised: Option<Generalised>, generalised_parts: Option<Vec<Option<Generalised>>> });
}

fn genus() {
    let _: fn(&Position, &Budget) -> Result<Simplification, GameError> = misere::simplify;
    let _: fn(&Sum, &Budget) -> Result<Simplification, ParseError> = misere::simplify_sum;
    let _: fn(&Game, Span, &Budget) -> Result<Tabulation<Genus>, GameError> = misere::genera;
    let _: fn(Temperament) -> bool = Temperament::is_tame;
    data::<(Simplification, Genus, Temperament)>();
    fields!(Simplification { genus: Option<Genus>, form: Option<String>, birthday: Option<Number>, known: Known });
    fields!(Genus { grundy: Number, sequence: Vec<Number>, temperament: Temperament });
    use Temperament::*;
    let _ = [
        NimHeap,
        Tame,
        GenerallyTame,
        Restive,
        GenerallyRestive,
        Restless,
        Wild,
    ];
}

fn comparisons(relation: Relation) {
    let _: fn(&Sum, &Sum, &Budget) -> Result<partizan::Comparison, OperandError> =
        partizan::compare;
    let _: fn(&Sum, &Sum, Universe, &Budget) -> Result<misere::Comparison, OperandError> =
        misere::compare;
    data::<(
        partizan::Comparison,
        misere::Comparison,
        Relation,
        Universe,
        Witness,
    )>();
    error::<OperandError>();
    fields!(partizan::Comparison { relation: Option<Relation>, values: [Option<Value>; 2], known: Known });
    fields!(misere::Comparison { relation: Option<Relation>, witnesses: Vec<Witness>, known: Known });
    fields!(Witness {
        game: String,
        classes: [Class; 2]
    });
    fields!(OperandError {
        operand: usize,
        error: ParseError
    });
    let (Relation::Less | Relation::Greater | Relation::Equal | Relation::Confused) = relation;
    let _ = [
        Universe::Impartial,
        Universe::Dicot,
        Universe::DeadEnding,
        Universe::All,
    ];
    let _: fn(String) -> Leaves = Leaves::Written;
}
