use lastcookie::catalog::Scope;
use lastcookie::expr::ParseError;
use lastcookie::games::{Game, GameError, Known, Pattern, PatternQuery};
use lastcookie::patterns::{self, Claim};
use lastcookie::proofs::{Certificate, Counterexample, Goal, Statement, Theorem, prove};
use lastcookie::{Budget, Number};

use crate::{data, shared};

fn promised() {
    let _: fn(Claim) -> Goal = Goal::claim;
    let _: fn(Game, usize, u64) -> Goal = Goal::positions;
    let _: fn(&str, &str, &[String], &mut Scope) -> Result<Option<Goal>, ParseError> =
        Goal::claim_in_family;
    let _: fn(&str, usize, u64, &mut Scope) -> Result<Option<Goal>, ParseError> =
        Goal::positions_in_family;
    let _: fn(&Goal, bool, &[Option<usize>]) -> Option<Statement> = Statement::of_goal;
    let _: fn(&Game, Option<u64>) -> Option<Statement> = Statement::of_bands;
    shared::<Goal>();
    let _: fn(&Goal, &Budget) -> Result<Theorem, ParseError> = prove;
    fields!(Theorem {
        game: String,
        holds: Option<bool>,
        vacuous: bool,
        variables: Vec<String>,
        first: Option<Counterexample>,
        numeration: Option<String>,
        states: Option<usize>,
        formula: Option<String>,
        positions: Vec<Vec<Number>>,
        known: Known,
        certificate: Option<Certificate>,
    });
    data::<Theorem>();
    fields!(Counterexample { values: Vec<Number>, calls: Vec<String> });
    data::<Counterexample>();
    let _: [fn(&Theorem) -> Option<String>; 2] = [Theorem::dot, Theorem::walnut];
    data::<(Certificate, Statement)>();

    let _: fn(&Game, &PatternQuery, &Budget) -> Result<Pattern, GameError> = patterns::pattern;
    let _: fn(&Scope) -> Vec<(String, String)> = Scope::file_texts;
}
