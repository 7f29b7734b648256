use lastcookie::Budget;
use lastcookie::games::{Game, GameError, GapRecord, Known};
use lastcookie::proofs::{BandCertificate, Bands, against_wythoff};

use crate::data;

fn promised() {
    let _: fn(&Game, Option<u64>, &Budget) -> Result<Bands, GameError> = against_wythoff;
    fields!(Bands {
        p_gap: Option<[i64; 2]>,
        d_gap: Option<[i64; 2]>,
        sharp: bool,
        extremes: Vec<GapRecord>,
        known: Known,
        certificate: Option<BandCertificate>,
    });
    data::<Bands>();
    data::<BandCertificate>();
}
