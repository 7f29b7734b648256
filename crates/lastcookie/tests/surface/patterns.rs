use lastcookie::Budget;
use lastcookie::patterns::*;
use lastcookie::{
    catalog::Scope,
    expr::ParseError,
    games::{Game, GameError, Known, Pattern, PatternQuery},
};

use crate::{data, error, shared};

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
    let _: fn(&Claim, u64, &Budget) -> Result<Checked, ParseError> = check_all;
    fields!(Checked { vacuous: bool, counterexamples: Option<Vec<Vec<u64>>> });
    data::<Checked>();
    let _: fn(Game, &str, &[String], &mut Scope) -> Result<Claim, ParseError> = Claim::read;
    let _: fn(&Claim) -> &str = Claim::text;
    let _: fn(&Claim) -> &Game = Claim::game;
    let _: fn(&Claim) -> &[String] = Claim::variables;
    shared::<Claim>();
    fields!(Counterexample { values: Vec<u64>, calls: Vec<String> });
    data::<Counterexample>();
    let _: fn(&Claim) -> Vec<(&str, &Game)> = |claim| claim.others().collect();

    let _: fn(Scope, &str, &[String], Question) -> Result<Sweep, QuestionError> = Sweep::new;
    let _: fn(&Sweep) -> &str = Sweep::id;
    let _: fn(&Sweep) -> &[String] = Sweep::names;
    let _: fn(&Sweep) -> &Question = Sweep::question;
    let _: fn(&Sweep) -> lastcookie::expr::Parameters = Sweep::members;
    let _: fn(&Sweep, &[i64], &Budget) -> Result<Finding, QuestionError> = Sweep::answer;
    shared::<Sweep>();
    let _: fn(PatternQuery, Option<&str>) -> Question = Question::pattern;
    let _: fn(&str, &[String], Option<&str>) -> Question = Question::check;
    let _: fn(Option<&str>) -> Question = Question::quotient;
    let _ = |it: Question| match it {
        Question::Pattern { query, to, .. } => drop::<(PatternQuery, Option<String>)>((query, to)),
        Question::Check {
            claim, with, to, ..
        } => {
            drop::<(String, Vec<String>, Option<String>)>((claim, with, to));
        }
        Question::Quotient { to, .. } => drop::<Option<String>>(to),
        _ => {}
    };
    shared::<Question>();
    let _: fn(Game, Pattern) -> Finding = Finding::Pattern;
    let _: fn(Claim, Checked) -> Finding = Finding::Check;
    let _: fn(&Finding) -> &Known = Finding::known;
    shared::<Finding>();
    let _: fn(ParseError) -> QuestionError = QuestionError::Text;
    let _: fn(GameError) -> QuestionError = QuestionError::Game;
    let _: fn(&QuestionError) -> bool = QuestionError::is_over_limit;
    error::<QuestionError>();

    type Texts<'a> = &'a [String];
    let _: fn(Game, &str, Texts, Texts, &mut Scope) -> Result<Claim, ParseError> = Claim::read_for;
    let _: fn(&Claim) -> Result<(), ParseError> = Claim::check_closed;
    let _: fn(&Claim) -> Vec<&str> =
        |claim| claim.clauses().chain(claim.bound_variables()).collect();
    fields!(Counterexample { bound: Vec<Datum> });
    fields!(Checked { bound_counterexamples: Vec<Vec<Datum>> });
    let _: fn(&Datum) -> Option<lastcookie::Integer> = Datum::to_integer;
    let _: fn(&Datum) -> Option<String> = Datum::latex;
    let _: fn(&Datum) -> String = Datum::to_string;
    let _: [Datum; 2] = [0i64.into(), 0u64.into()];
    data::<Datum>();
    let _: TableQuery = TableQuery::new("nim", ["g(1)"]);
    fields!(TableQuery {
        game: String,
        expressions: Vec<String>,
        over: Vec<String>,
        clauses: Vec<String>,
        with: Vec<String>,
    });
    data::<TableQuery>();
    let _: fn(Scope, &TableQuery) -> Result<Tabulator, QuestionError> = Tabulator::new;
    let _: fn(&Tabulator) -> &[String] = Tabulator::names;
    let _: fn(&Tabulator) -> bool = Tabulator::has_integer_names;
    let _: fn(&Tabulator, &Budget) -> Result<Vec<Row>, QuestionError> = Tabulator::rows;
    shared::<Tabulator>();
    fields!(Row { params: Vec<Datum>, values: Vec<Option<Datum>>, error: Option<Box<QuestionError>> });
    let _: fn(&Row) -> Option<&str> = Row::game;
    let _: fn(&Row) -> &Known = Row::known;
    data::<Row>();

    let _: fn(&[String]) -> Column = Column::new;
    let _: fn(&mut Column, &[i64], Datum) -> bool = Column::push;
    let _: fn(&mut Column, &[i64], i64) -> bool = Column::push;
    let _: fn(&mut Column, &[i64], u64) -> bool = Column::push;
    let _: fn(&mut Column, &[i64], lastcookie::Integer) -> bool = Column::push;
    let _: fn(&Column, &Budget) -> Result<Option<Fit>, lastcookie::Limit> = Column::fit;
    shared::<Column>();
    fields!(Fit { formula: String, fitted: usize, held_out: usize, exceptions: Vec<Vec<i64>> });
    data::<Fit>();
}
