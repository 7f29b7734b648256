use lastcookie::Budget;
use lastcookie::patterns::*;
use lastcookie::{
    catalog::Scope,
    expr::ParseError,
    games::{Game, Known},
};

use crate::{data, shared};

fn promised() {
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
