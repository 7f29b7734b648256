//! Proves that the losing pairs of a game stay within a band about Wythoff's, at every index.
//!
//! The game is Wythoff's with a few extra moves: steps, or moves to a lower layer of the three-jar game.
//! Its pairs are found greedily, and where they lie near x decides where they lie near phi x. A finite
//! `machine` does that, from the true state at the `start`. The `closure` is a finite set of short words
//! that holds all that the machine can write from them, and so all of the true word. `follow` finds true
//! pairs that attain the bounds, and `search` shares the work between the two. Layers above 1 get the
//! wide bounds of `counting`. `docs/closure.md` has the proofs.
//!
//! Sources: the bounds for layer 1 are Conjecture 5.2 of M. Belzner, "Emptying Sets: The Cookie Monster
//! Problem" (arXiv:1304.7508). The idea of a word that rewrites itself is from U. Larsson and
//! J. Wästlund, "Maharaja Nim: Wythoff's Queen meets the Knight" (arXiv:1207.0765).

mod certificate;
mod closure;
mod counting;
mod follow;
mod machine;
mod moves;
mod ranges;
mod search;
mod start;
#[cfg(test)]
mod tests;

pub use self::certificate::BandCertificate;
use self::moves::{ExtraMoves, Variant};
use self::search::Search;
use crate::games::grounds::{Fact, Milestone, Obstacle};
use crate::games::{Game, GameError, GapRecord, Known, Status};
use crate::{Budget, Limit};

/// The largest amount in a step. The start of a closure is worked out to about phi times that.
const MAX_STEP: u64 = 1_000_000;

/// What [`against_wythoff`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bands {
    /// Bounds on [`Pair::p_gap`](crate::games::Pair::p_gap) at every index, unless none are proved.
    pub p_gap: Option<[i64; 2]>,
    /// The same for [`Pair::d_gap`](crate::games::Pair::d_gap).
    pub d_gap: Option<[i64; 2]>,
    /// Whether all four bounds were seen to occur.
    pub sharp: bool,
    /// With a proof by closure, the pairs with the least and the greatest `p_gap` that were seen, and
    /// likewise `d_gap`. They need not be the first pairs with those gaps.
    pub extremes: Vec<GapRecord>,
    /// Proved or unknown, with the steps of the proof or what stopped it.
    pub known: Known,
    /// What a checker needs, if the bounds are proved.
    pub certificate: Option<BandCertificate>,
}

/// Proves how far the losing pairs of `game` stray from Wythoff's pairs, at every index.
///
/// It takes Wythoff's game with any finite, symmetric set of further steps; or `cookie(3)`, with one jar
/// held at `fix`. Any other game with such pairs is unknown. It narrows the bounds until they are seen to
/// be sharp, or its budget is spent, or it has tried all that it can.
///
/// ```
/// use lastcookie::{Budget, catalog, proofs};
///
/// let found = proofs::against_wythoff(&catalog::game("maharaja")?, None, &Budget::new())?;
/// assert_eq!((found.p_gap, found.d_gap), (Some([-2, 3]), Some([-4, 3])));
/// assert!(found.sharp);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn against_wythoff(game: &Game, fix: Option<u64>, budget: &Budget) -> Result<Bands, GameError> {
    let variant = match Variant::of(game, fix)? {
        Ok(variant) => variant,
        Err(because) => {
            let fact = Fact::Unproved(Obstacle::NotWythoff { because });
            return Ok(Bands::unknown([fact]));
        }
    };
    let extra_moves = variant.extra_count();
    let [p_gap, d_gap] = counting::bounds(extra_moves);
    let by_counting = Fact::Counting {
        extra_moves,
        p_gap,
        d_gap,
    };
    Ok(match variant.extra_moves() {
        Some(moves) => by_closure(variant, &moves, budget)
            .unwrap_or_else(|failure| Bands::unknown([failure, by_counting])),
        None => Bands {
            p_gap: Some(p_gap),
            d_gap: Some(d_gap),
            sharp: false,
            extremes: Vec::new(),
            known: Known::proved(by_counting),
            certificate: Some(BandCertificate::new(variant, None)),
        },
    })
}

/// The bounds of the finest closure that the budget allows, or why there is none.
fn by_closure(variant: Variant, moves: &ExtraMoves, budget: &Budget) -> Result<Bands, Fact> {
    let stopped = |before| move |limit: Limit| Fact::Stopped { limit, before };
    if let Some(&takes) = moves
        .steps
        .iter()
        .flatten()
        .find(|&&takes| takes > MAX_STEP)
    {
        let takes = takes.into();
        return Err(Fact::Unproved(Obstacle::LongStep { takes }));
    }
    let meter = budget.start();
    let mut search = Search::new(moves, &meter).map_err(stopped(Milestone::Proof))?;
    let (limit, sharp) = (search.run(&meter).err(), search.is_sharp());
    let Some(proved) = search.proved else {
        return Err(limit.map_or(Fact::Unproved(search.obstacle), stopped(Milestone::Proof)));
    };
    let mut known = Known::proved(Fact::Closure {
        start: proved.grams.start,
        context: proved.grams.context,
        grams: proved.grams.grams.len(),
        states: proved.states,
    });
    if let Some(limit) = limit.filter(|_| !sharp) {
        known.add(stopped(Milestone::SharpBounds)(limit));
    }
    Ok(Bands {
        p_gap: Some(proved.gaps[0].0),
        d_gap: Some(proved.gaps[1].0),
        sharp,
        extremes: search.extremes.0.into(),
        known,
        certificate: Some(BandCertificate::new(variant, Some(proved.grams))),
    })
}

impl Bands {
    fn unknown(facts: impl IntoIterator<Item = Fact>) -> Self {
        Bands {
            p_gap: None,
            d_gap: None,
            sharp: false,
            extremes: Vec::new(),
            known: Known::new(Status::Unknown, facts),
            certificate: None,
        }
    }
}

/// The `layer` and the `steps` of a saved proof about `game`, with one jar at `fix`, if it can have one.
pub(super) fn saved_moves(game: &Game, fix: Option<u64>) -> Option<(Option<u64>, Vec<[u64; 2]>)> {
    Some(Variant::of(game, fix).ok()?.ok()?.into_saved())
}
