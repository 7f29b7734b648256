//! What a checker needs to prove the bounds again. `docs/proof-format.md` states the saved form.

#[cfg(feature = "serde")]
use serde::Serialize;

use super::closure::Closure;
use super::machine::Window;
use super::moves::Variant;

/// The proof of some [`Bands`](super::Bands).
///
/// With the feature `serde` it serialises as the `proof` of a saved line, which the crate
/// `lastcookie-check` can check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub struct BandCertificate {
    version: u32,
    method: &'static str,
    /// The game: a layer of the three-jar game, or else Wythoff's game with these steps.
    layer: Option<u64>,
    steps: Vec<[u64; 2]>,
    #[cfg_attr(feature = "serde", serde(flatten))]
    grams: Option<Grams>,
}

/// A set of grams that is closed under the machine, with the sizes of that machine.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(Serialize))]
pub(super) struct Grams {
    /// The rows that are worked out directly.
    pub(super) start: u64,
    pub(super) context: u32,
    reach: usize,
    /// Each is its letters as digits, a colon, and the excess after them. They are sorted.
    pub(super) grams: Vec<String>,
}

impl Grams {
    pub(super) fn of(closure: &Closure, start: u64) -> Self {
        let context = closure.machine.context;
        let spell = |gram: Window| {
            let digit = |age| char::from(b'0' + gram.letter(age).digit());
            let letters: String = (0..=context).rev().map(digit).collect();
            format!("{letters}:{}", gram.excess)
        };
        let mut grams: Vec<String> = closure.grams().map(spell).collect();
        grams.sort_unstable();
        Grams {
            start,
            context,
            reach: closure.machine.reach,
            grams,
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        self.grams.len() as u64 * (u64::from(self.context) + 48)
    }
}

impl BandCertificate {
    /// A proof by these grams, or by counting if there are none.
    pub(super) fn new(variant: Variant, grams: Option<Grams>) -> Self {
        let (layer, steps) = variant.into_saved();
        BandCertificate {
            version: 1,
            method: if grams.is_some() {
                "closure"
            } else {
                "counting"
            },
            layer,
            steps,
            grams,
        }
    }
}

impl Variant {
    /// The `layer` and the `steps` that a saved proof about it has.
    pub(super) fn into_saved(self) -> (Option<u64>, Vec<[u64; 2]>) {
        match self {
            Variant::Layer(held) => (Some(held), Vec::new()),
            Variant::Steps(steps) => (None, steps),
        }
    }
}
