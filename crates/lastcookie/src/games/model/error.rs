//! Why a question about a game cannot be asked.

use std::fmt;

use crate::Limit;
use crate::limits::{MAX_LAYER, MAX_PARTS, MAX_PASSES, MAX_TABLE_HEAP, MAX_TABLE_HEAPS};

/// Why a position or a table was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The game takes another number of numbers.
    #[non_exhaustive]
    WrongCount {
        /// How many numbers one part has.
        per_part: usize,
        /// How many there are.
        given: usize,
    },
    /// A pass or misère play stands on one part of a sum.
    ConventionOnPart,
    /// A game that `win if` or `lose if` can end stands in a sum.
    NoSum,
    /// The rules do not allow this position.
    Illegal(String),
    /// The rules failed, as by dividing by zero. The text names the rule and the position.
    Fault(String),
    /// The rules cannot work out the memory of so large a position.
    PositionTooLarge,
    /// A table is asked of a game that takes no numbers.
    NoTable,
    /// A pattern needs some number to run, and none does.
    #[non_exhaustive]
    NoSequence {
        /// How many it has.
        jars: usize,
    },
    /// A layer is asked of a game that does not have three jars which play alike.
    NoLayers,
    /// The first pairs of a layer are asked for, and a row may have none or endlessly many.
    NoFirstPairs,
    /// A layer goes past [`MAX_LAYER`].
    LayerTooLarge,
    /// A table ends before it starts, or has no heaps.
    EmptyTable,
    /// There are more than [`MAX_PASSES`] passes.
    TooManyPasses,
    /// There are more than [`MAX_PARTS`] parts.
    TooManyParts,
    /// A table goes past [`MAX_TABLE_HEAP`], or has more than [`MAX_TABLE_HEAPS`] heaps.
    TableTooLarge,
    /// A table needs more memory than the budget allows.
    #[non_exhaustive]
    OutOfMemory {
        /// About how many bytes it needs, at the least.
        needed: u64,
        /// The largest heap whose table might fit, if any.
        fits_to: Option<u64>,
    },
    /// A question about impartial games is asked of a partizan one.
    Partizan,
    /// The question does not suit the game in some other way, as when a misère quotient is asked of a
    /// game on two jars. The text says why.
    Unsuitable(String),
}

impl GameError {
    /// Losing pairs are asked of a game that does not have two jars.
    pub(crate) fn no_pairs() -> Self {
        let why = "the losing positions are pairs only in a game on two jars; in a game on three, hold one, as in --fix 1";
        Self::Unsuitable(why.to_owned())
    }

    /// A slice holds memory, and has several heaps that it could belong to.
    pub(crate) fn memory_of_several_heaps() -> Self {
        let why = "the memory of the slice could belong to any of its heaps; give one heap with its memory";
        Self::Unsuitable(why.to_owned())
    }

    /// A pattern is asked of the values of a partizan game.
    pub(crate) fn partizan_pattern() -> Self {
        let why = "the pattern of a partizan game is that of its classes; leave out --of values, or fit the values with `table GAME 'value(n)' --over n=0..20 --fit`";
        Self::Unsuitable(why.to_owned())
    }

    /// Values are asked of a partizan game in misère play.
    pub(crate) fn misere_values() -> Self {
        let why = "values, means and temperatures belong to normal play; in misère play ask for the class";
        Self::Unsuitable(why.to_owned())
    }

    /// The genus is asked of a partizan game, or of one whose rules can end play early.
    pub(crate) fn no_genus() -> Self {
        let why = "the genus is for impartial games that can stand in a sum, and so not for a partizan game, or one with `win if`, `lose if` or `goal`";
        Self::Unsuitable(why.to_owned())
    }

    /// A partizan game is given a pass.
    pub(crate) fn partizan_pass() -> Self {
        let why = "a pass belongs to a whole impartial position, so it cannot stand in a partizan game, beside a form, or in a comparison; write it as a move in a rule file, with a number of memory that says whether it is spent";
        Self::Unsuitable(why.to_owned())
    }

    /// A misère quotient is asked of a game that has none, for the reason `why`.
    pub(crate) fn no_quotient(why: &str) -> Self {
        Self::Unsuitable(format!(
            "a misère quotient is for an impartial game on single heaps, and {why}"
        ))
    }

    /// A slice holds `name`, which is not in the game's `memory`.
    pub(crate) fn no_such_memory(name: &str, memory: &[String]) -> Self {
        Self::Unsuitable(match memory {
            [] => format!(
                "the slice holds `{name}`, and the game has no memory; give its numbers without names"
            ),
            _ => format!(
                "`{name}` is not memory of the game, which has `{}`",
                memory.join("`, `")
            ),
        })
    }

    /// Fails if a table up to `last` cannot fit in `memory`, given the least that each size `needs`.
    pub(crate) fn unless_it_fits(
        last: u64,
        memory: u64,
        needs: impl Fn(u64) -> u64,
    ) -> Result<(), Self> {
        let needed = needs(last);
        if needed <= memory {
            return Ok(());
        }
        let bits = (0..u64::BITS).rev().map(|bit| 1 << bit);
        let fits = bits.fold(0, |fits, bit| {
            if fits + bit < last && needs(fits + bit) <= memory {
                fits + bit
            } else {
                fits
            }
        });
        Err(GameError::OutOfMemory {
            needed,
            fits_to: (fits > 0).then_some(fits),
        })
    }

    /// The limit that a refused table stands for, where it is a step of a larger computation.
    pub(crate) fn limit(&self) -> Limit {
        match self {
            Self::OutOfMemory { .. } => Limit::Memory,
            _ => Limit::Size,
        }
    }

    /// Whether the question makes sense, and was refused only for its size.
    pub fn is_over_limit(&self) -> bool {
        matches!(
            self,
            Self::PositionTooLarge
                | Self::TooManyPasses
                | Self::TooManyParts
                | Self::TableTooLarge
                | Self::LayerTooLarge
                | Self::OutOfMemory { .. }
        )
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongCount { per_part: 0, .. } => f.write_str("the game takes no numbers"),
            Self::WrongCount { per_part: 1, .. } => {
                f.write_str("the game needs the size of a heap")
            }
            Self::WrongCount { per_part, given } => {
                write!(
                    f,
                    "the game has {per_part} jars, so it takes {per_part} numbers, not {given}"
                )
            }
            Self::NoSum => f.write_str(
                "a game with `win if`, `lose if` or `goal` has no sums, since one part would end them all",
            ),
            Self::Illegal(part) => write!(f, "{part} is not a legal position of the game"),
            Self::Fault(text) | Self::Unsuitable(text) => f.write_str(text),
            Self::PositionTooLarge => f.write_str("the position is too large for the game's rules"),
            Self::NoTable => {
                f.write_str("the game's positions are not counts of tokens, so they cannot be run through; use `eval`, `check` or `table`")
            }
            Self::NoSequence { jars } => write!(
                f,
                "a pattern needs a number that runs; give the slice a letter, as in --at {}n",
                "1,".repeat(jars.saturating_sub(1))
            ),
            Self::ConventionOnPart => f.write_str(
                "a pass and misère play belong to the whole position, never to one part of a sum",
            ),
            Self::NoLayers => f.write_str(
                "a layer holds one of three jars that play alike, as in cookie(3); for another game take a slice, as in --at 1,x,y",
            ),
            Self::NoFirstPairs => f.write_str(
                "in this game a number may be in endlessly many losing pairs, so none need come next; use --to",
            ),
            Self::LayerTooLarge => write!(f, "too large a layer: the limit is {MAX_LAYER} pairs, or cookies in a jar"),
            Self::Partizan => f.write_str(
                "the game is partizan, so who wins depends on who starts, and it has no Grundy values or losing positions; use `eval`, `values`, `values --of class`, `pattern` or `prove`",
            ),
            Self::EmptyTable => f.write_str("the table would be empty"),
            Self::TooManyPasses => write!(f, "too many passes: the limit is {MAX_PASSES}"),
            Self::TooManyParts => write!(f, "too many heaps: the limit is {MAX_PARTS}"),
            Self::TableTooLarge => write!(
                f,
                "too large a table: the limit is {MAX_TABLE_HEAPS} heaps, of {MAX_TABLE_HEAP} tokens each"
            ),
            Self::OutOfMemory { needed, fits_to } => {
                let (shift, unit) = match needed.max(&1).ilog2() {
                    ..34 => (20, "MiB"),
                    34..44 => (30, "GiB"),
                    _ => (40, "TiB"),
                };
                let size = needed.div_ceil(1 << shift);
                write!(f, "the table needs {size} {unit} of memory or more, which is over the limit")?;
                fits_to
                    .iter()
                    .try_for_each(|heap| write!(f, "; one up to {heap} might fit"))
            }
        }
    }
}

impl std::error::Error for GameError {}
