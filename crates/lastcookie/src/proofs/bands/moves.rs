//! Reads a game as Wythoff's game with some extra moves, if it is one.
//!
//! This is by algebra on its rays and steps, so the name or the spelling of the rules does not matter.

use dashu_int::ops::Gcd;

use crate::games::grounds::Departure;
use crate::games::{Game, GameError, Kind, Ray, Vectors};
use crate::limits::MAX_LAYER;

/// The directions of the moves of Wythoff's game.
const QUEEN: [[u64; 2]; 3] = [[1, 0], [0, 1], [1, 1]];
/// The most tests that are spent on whether the rays of one direction take every amount between them.
const MOST_TESTS: u64 = 1 << 24;

/// A game whose losing pairs the proofs of this module can bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Variant {
    /// The three-jar game with one jar held at this.
    Layer(u64),
    /// Wythoff's game with each of these steps (a, b), and (b, a). They ascend, and 0 < a < b.
    Steps(Vec<[u64; 2]>),
}

/// The pairs that the extra moves must not reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Target {
    Own,
    /// Those of the layer below.
    Wythoff,
}

/// (p, q) is no pair if, for some step (a, b), the target has the pair of p - a and q - b.
pub(super) struct ExtraMoves {
    pub(super) target: Target,
    pub(super) steps: Vec<[u64; 2]>,
}

impl Variant {
    /// It is an error if the game has no pairs to speak of, and a departure if no proof here covers it.
    pub(super) fn of(game: &Game, fix: Option<u64>) -> Result<Result<Self, Departure>, GameError> {
        let jars = if fix.is_some() { 3 } else { 2 };
        let rule = game.rule_on(jars);
        let has_jars = rule.shape().any_heaps || [1, jars].contains(&rule.shape().jars.len());
        match fix {
            _ if game.is_partizan() => return Err(GameError::Partizan),
            None if !has_jars => return Err(GameError::no_pairs()),
            Some(_) if !has_jars || !game.is_symmetric(3) => return Err(GameError::NoLayers),
            Some(held) if held > MAX_LAYER => return Err(GameError::LayerTooLarge),
            _ => {}
        }
        Ok(match (rule.kind(), fix) {
            _ if game.play.misere => Err(Departure::Misere),
            _ if !game.play.is_normal() => Err(Departure::Pass),
            (Kind::Vectors(rule), Some(held)) if rule.is_three_jar_game() => {
                Ok(Variant::Layer(held))
            }
            (_, Some(_)) => Err(Departure::OtherLayers),
            (Kind::Vectors(vectors), None) if rule.shape().jars.len() == 2 => {
                steps(vectors).map(Variant::Steps)
            }
            (_, None) => Err(Departure::OtherMoves),
        })
    }

    /// How many extra moves a position has, where its jars are large enough for all.
    pub(super) fn extra_count(&self) -> u64 {
        match self {
            // Taking t from the held jar goes with taking t or nothing from each of the others.
            Variant::Layer(held) => 4 * held,
            Variant::Steps(steps) => 2 * steps.len() as u64,
        }
    }

    /// The extra moves, unless they reach more layers than the machine's letters speak of.
    pub(super) fn extra_moves(&self) -> Option<ExtraMoves> {
        let both_ways = |&[a, b]: &[u64; 2]| [[a, b], [b, a]];
        let (target, steps) = match self {
            Variant::Layer(0) => (Target::Own, Vec::new()),
            Variant::Layer(1) => (Target::Wythoff, vec![[0, 0], [0, 1], [1, 0], [1, 1]]),
            Variant::Layer(_) => return None,
            Variant::Steps(steps) => (Target::Own, steps.iter().flat_map(both_ways).collect()),
        };
        Some(ExtraMoves { target, steps })
    }
}

/// How many times `direction`, one of [`QUEEN`], goes into `vector`, if that is a multiple of it.
fn times(vector: &[u64], direction: [u64; 2]) -> Option<u64> {
    let times = vector[0].max(vector[1]);
    (*vector == direction.map(|unit| unit * times)).then_some(times)
}

/// The steps (a, b) with a < b that a game on two jars has beside all the moves of Wythoff's game.
fn steps(rule: &Vectors) -> Result<Vec<[u64; 2]>, Departure> {
    let (has_queen, rays, steps) = rule.moves();
    let along =
        |ray: &Ray, direction| times(&ray.first, direction).zip(times(&ray.stride, direction));
    if (rays.iter()).any(|ray| QUEEN.iter().all(|&line| along(ray, line).is_none())) {
        return Err(Departure::OtherRays);
    }
    let is_covered = |&line: &[u64; 2]| {
        let rays: Vec<_> = rays.iter().filter_map(|ray| along(ray, line)).collect();
        let steps: Vec<_> = steps.clone().filter_map(|step| times(step, line)).collect();
        take_every_amount(&rays, &steps)
    };
    if !has_queen && !QUEEN.iter().all(is_covered) {
        return Err(Departure::OtherMoves);
    }
    let extra = steps.filter(|step| QUEEN.iter().all(|&line| times(step, line).is_none()));
    let (rising, falling): (Vec<_>, Vec<_>) = extra.partition(|step| step[0] < step[1]);
    let rising: Vec<_> = rising.iter().map(|step| [step[0], step[1]]).collect();
    let mut mirrored: Vec<_> = falling.iter().map(|step| [step[1], step[0]]).collect();
    mirrored.sort_unstable();
    (rising == mirrored)
        .then_some(rising)
        .ok_or(Departure::Asymmetric)
}

/// Whether every positive amount is among the ascending `steps`, or is first + n stride for one of `rays`.
fn take_every_amount(rays: &[(u64, u64)], steps: &[u64]) -> bool {
    let is_on_a_ray = |amount: u64| {
        (rays.iter())
            .any(|&(first, stride)| amount >= first && (amount - first).is_multiple_of(stride))
    };
    // A ray with a stride of 1 takes all from its first amount on. Without one, the rays repeat with
    // the least common multiple of their strides once all have started.
    let firsts = rays.iter().map(|ray| ray.0).chain(steps.last().copied());
    let period = (rays.iter()).fold(1u64, |period, ray| {
        (period / period.gcd(ray.1)).saturating_mul(ray.1)
    });
    let unit = rays.iter().filter(|ray| ray.1 == 1).map(|ray| ray.0).min();
    let last = unit.unwrap_or(firsts.max().unwrap_or(0).saturating_add(period));
    last.saturating_mul(rays.len() as u64) <= MOST_TESTS
        && (1..=last).all(|amount| is_on_a_ray(amount) || steps.binary_search(&amount).is_ok())
}
