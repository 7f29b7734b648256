use lastcookie::games::{Game, GameError, Known};
use lastcookie::misere::{Candidate, Quotient, QuotientCertificate, quotient};
use lastcookie::patterns::Finding;
use lastcookie::{Budget, limits};

use crate::data;

fn promised() {
    let _: fn(&Game, Option<u64>, &Budget) -> Result<Quotient, GameError> = quotient;
    fields!(Quotient {
        elements: Vec<String>,
        losing: Vec<String>,
        generators: Vec<String>,
        relations: Vec<(String, String)>,
        pretending: Vec<Option<usize>>,
        checked_to: Option<u64>,
        period: Option<u64>,
        preperiod: Option<u64>,
        candidate: Option<Candidate>,
        known: Known,
    });
    let _: fn(&Quotient) -> String = Quotient::presentation;
    fields!(Candidate { order: usize, fails_at: Vec<u64> });
    let _: fn(&Game, u64, &Budget) -> Result<QuotientCertificate, GameError> =
        QuotientCertificate::new;
    data::<(Quotient, Candidate, QuotientCertificate)>();
    let _: fn(Game, Quotient) -> Finding = Finding::Quotient;
    let _: (usize, u64) = (limits::MAX_QUOTIENT_ORDER, limits::MAX_QUOTIENT_HEAP);
}
