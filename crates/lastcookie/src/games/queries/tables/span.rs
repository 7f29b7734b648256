//! Which positions a table has.

use std::fmt;

use crate::games::{Game, GameError, Region, Shape};
use crate::limits::{MAX_TABLE_HEAP, MAX_TABLE_HEAPS};

/// The positions of a table: those with each number from `from` to `to`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The least number.
    pub from: u64,
    /// The greatest number.
    pub to: u64,
    /// How many heaps of a one-heap game stand side by side. 1 leaves the number to the game.
    pub heaps: usize,
    /// A slice, whose letters then run from `from` to `to`.
    pub at: Option<Slice>,
}

/// Part of a table, such as `10,n`, `n,2*n` or `n,limit=3`. [`catalog::slice`](crate::catalog::slice) reads one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice {
    /// With several letters, each stands alone for one number, and in this order.
    pub(crate) letters: Vec<String>,
    pub(crate) terms: Vec<Term>,
    pub(crate) memory: Vec<HeldMemory>,
}

/// A number of memory that has this value in every position of a slice, in place of its default.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct HeldMemory {
    pub(crate) name: String,
    pub(crate) value: u64,
}

/// `start + step * letter`, which is a constant if the step is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) start: u64,
    pub(crate) step: u64,
    pub(crate) letter: usize,
}

impl Span {
    /// From 0 to `to`. The fields can then be changed.
    pub fn to(to: u64) -> Self {
        Span {
            from: 0,
            to,
            heaps: 1,
            at: None,
        }
    }

    /// The names of the numbers that run from `from` to `to` in a table of `game`.
    pub fn axes(&self, game: &Game) -> Vec<String> {
        match &self.at {
            Some(slice) => slice.letters.clone(),
            None => game.variables(self.heaps.min(MAX_TABLE_HEAPS + 1)),
        }
    }

    /// The same span with `heaps` as the count of numbers in a position, if `game` has such a table.
    pub(crate) fn for_game(mut self, game: &Game) -> Result<Self, GameError> {
        if let Some(slice) = &self.at {
            let (per_part, given) = (self.heaps, slice.terms.len());
            if per_part > 1 && per_part != given {
                return Err(GameError::WrongCount { per_part, given });
            }
            self.heaps = given;
            slice.check_memory(game)?;
        }
        if self.from > self.to || self.heaps == 0 {
            return Err(GameError::EmptyTable);
        } else if self.heaps > MAX_TABLE_HEAPS || self.largest() > MAX_TABLE_HEAP {
            return Err(GameError::TableTooLarge);
        }
        let (shape, given) = (game.rule_on(self.heaps).shape(), self.heaps);
        match shape.jars.len() {
            _ if game.jars() == 0 || shape.form.as_ref().is_some_and(|form| !form.has_tables()) => {
                return Err(GameError::NoTable);
            }
            _ if shape.any_heaps => {}
            1 if given > 1 && shape.ends_early => return Err(GameError::NoSum),
            1 => {}
            jars if given == jars || given == 1 && self.at.is_none() => self.heaps = jars,
            per_part => return Err(GameError::WrongCount { per_part, given }),
        }
        Ok(self)
    }

    /// Its slice; or else the whole table as a slice.
    pub(in crate::games) fn slice(&self) -> Slice {
        (self.at.clone()).unwrap_or_else(|| Slice::whole(self.heaps))
    }

    fn largest(&self) -> u64 {
        let terms = self.at.iter().flat_map(|slice| &slice.terms);
        terms.fold(self.to, |most, term| most.max(term.at(self.to)))
    }

    /// Its cells, if it ended at `to`.
    pub(in crate::games) fn region(&self, to: u64) -> Region {
        let (from, to) = (self.from.min(to), to);
        match &self.at {
            None => Region::Box(vec![from..=to; self.heaps]),
            Some(Slice { letters, terms, .. }) if letters.len() > 1 => Region::Box(
                terms
                    .iter()
                    .map(|term| term.at(from)..=term.at(to))
                    .collect(),
            ),
            Some(Slice { terms, .. }) => Region::Line {
                start: terms.iter().map(|term| term.at(from)).collect(),
                step: terms.iter().map(|term| term.step).collect(),
                count: to - from + 1,
            },
        }
    }

    /// The numbers on its first two axes at one of its cells. With one axis, both are that one's.
    #[inline]
    pub(crate) fn axes_at(&self, cell: &[u64]) -> [u64; 2] {
        let Some(slice) = &self.at else {
            return [cell[0], cell[cell.len() - 1]];
        };
        let mut axes = [0; 2];
        for (term, number) in slice.terms.iter().zip(cell) {
            if let Some(value) = (number - term.start).checked_div(term.step) {
                axes[term.letter..].fill(value);
            }
        }
        axes
    }

    /// The greatest N up to which the table is whole, if it has all that comes before `cell`.
    pub(in crate::games) fn whole_before(&self, cell: &[u64]) -> Option<u64> {
        self.first_axis(cell)
            .checked_sub(1)
            .filter(|&last| last >= self.from)
    }

    /// The number on the first axis at `cell`. Between two cells of a slice, it is that of the next.
    fn first_axis(&self, cell: &[u64]) -> u64 {
        let terms = self.at.iter().flat_map(|slice| &slice.terms);
        match terms.zip(cell).find(|(term, _)| term.step > 0) {
            Some((term, number)) => number.saturating_sub(term.start).div_ceil(term.step),
            None if self.at.is_some() => 0,
            None => cell[0],
        }
    }
}

impl Slice {
    /// Every position with these numbers first, and so many more that are `free`.
    pub(crate) fn holding(held: &[u64], free: usize) -> Self {
        let term = |start, step, letter| Term {
            start,
            step,
            letter,
        };
        let terms = held.iter().map(|&start| term(start, 0, 0));
        Slice {
            letters: (0..free).map(|letter| format!("x{letter}")).collect(),
            terms: terms
                .chain((0..free).map(|letter| term(0, 1, letter)))
                .collect(),
            memory: Vec::new(),
        }
    }

    /// The value at which it holds the memory of that name, if it does.
    pub(in crate::games) fn held(&self, name: &str) -> Option<u64> {
        Some(self.memory.iter().find(|held| held.name == name)?.value)
    }

    /// Fails unless `game` has the memory that it holds, and one part for that to belong to.
    fn check_memory(&self, game: &Game) -> Result<(), GameError> {
        let is_unknown = |held: &&HeldMemory| !game.memory().contains(&held.name);
        match self.memory.iter().find(is_unknown) {
            Some(held) => Err(GameError::no_such_memory(&held.name, game.memory())),
            None if !self.memory.is_empty() && game.jars() == 1 && self.jars() > 1 => {
                Err(GameError::memory_of_several_heaps())
            }
            None => Ok(()),
        }
    }

    /// How many numbers each of its positions has, besides memory.
    pub fn jars(&self) -> usize {
        self.terms.len()
    }

    /// The names of the numbers that run.
    pub fn letters(&self) -> &[String] {
        &self.letters
    }

    /// A letter for each of so many jars.
    pub(in crate::games) fn whole(jars: usize) -> Self {
        let term = |letter| Term {
            start: 0,
            step: 1,
            letter,
        };
        Slice {
            letters: match jars {
                1 => vec!["n".to_owned()],
                _ => Shape::of_jars(jars).jars,
            },
            terms: (0..jars).map(term).collect(),
            memory: Vec::new(),
        }
    }

    /// A call of `function` in a claim, at the cell whose letters are `later` more.
    pub(in crate::games) fn call(&self, function: &str, later: u64) -> String {
        let spell = |term: &Term| self.spelled(term, term.at(later), " ");
        let arguments: Vec<String> = self
            .terms
            .iter()
            .map(spell)
            .chain(self.keywords())
            .collect();
        format!("{function}({})", arguments.join(", "))
    }

    fn keywords(&self) -> impl Iterator<Item = String> {
        (self.memory.iter()).map(|held| format!("{}={}", held.name, held.value))
    }

    fn spelled(&self, term: &Term, start: u64, gap: &str) -> String {
        let (letter, step) = (&self.letters[term.letter], term.step);
        match (step, start) {
            (0, _) => start.to_string(),
            (1, 0) => letter.clone(),
            (1, _) => format!("{letter}{gap}+{gap}{start}"),
            (_, 0) => format!("{step}{gap}*{gap}{letter}"),
            _ => format!("{step}{gap}*{gap}{letter}{gap}+{gap}{start}"),
        }
    }
}

impl Term {
    fn at(&self, letter: u64) -> u64 {
        self.start.saturating_add(self.step.saturating_mul(letter))
    }
}

impl fmt::Display for Slice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |term: &Term| self.spelled(term, term.start, "");
        f.write_str(
            &self
                .terms
                .iter()
                .map(spell)
                .chain(self.keywords())
                .collect::<Vec<_>>()
                .join(","),
        )
    }
}
