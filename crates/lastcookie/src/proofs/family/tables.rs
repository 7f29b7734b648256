//! The values of the positions of a family, from the tables of its games.

use std::cell::OnceCell;

use dashu_int::UBig;
use rustc_hash::FxHashMap;

use crate::Limit;
use crate::budget::Meter;
use crate::catalog::Family;
use crate::games::induction::Arena;
use crate::games::{Entry, Game, Halt, Oracle, Wanted};

/// The most games that are read. A game with a pass counts again for each state of that.
const MOST_GAMES: usize = 1 << 16;
/// Most heaps that are asked about are expected to be no larger.
const USUAL_HEAP: u64 = 1 << 12;

pub(in crate::proofs) struct Tables<'a> {
    family: &'a Family,
    arena: &'a Arena,
    wanted: Wanted,
    /// The places that are left for games, which their tables borrow.
    shelf: std::slice::Iter<'a, OnceCell<Box<Game>>>,
    /// By the passes and the parameters. There is none where those name no game.
    oracles: FxHashMap<Vec<u64>, Option<Oracle<'a>>>,
    /// What their tables hold together.
    bytes: u64,
}

impl<'a> Tables<'a> {
    pub(in crate::proofs) fn shelf() -> Vec<OnceCell<Box<Game>>> {
        vec![OnceCell::new(); MOST_GAMES]
    }

    pub(in crate::proofs) fn new(
        family: &'a Family,
        arena: &'a Arena,
        wants_values: bool,
        shelf: &'a [OnceCell<Box<Game>>],
    ) -> Self {
        Tables {
            family,
            arena,
            wanted: if wants_values {
                Wanted::Values
            } else {
                Wanted::Outcomes
            },
            shelf: shelf.iter(),
            oracles: FxHashMap::default(),
            bytes: 0,
        }
    }

    /// The value of a position of the arena, unless that is illegal.
    pub(in crate::proofs) fn value(
        &mut self,
        position: &[u64],
        meter: &Meter,
    ) -> Result<Option<u64>, Halt> {
        let (numbers, key) = position.split_at(self.arena.parts * self.arena.size());
        let (jars, memory) = numbers.split_at(self.arena.parts * self.arena.jars());
        if self.arena.parts > 1 && !memory.is_empty() {
            return Err(Limit::Size.into());
        }
        self.look_up(
            jars,
            &Vec::from_iter(memory.iter().copied().map(Some)),
            key,
            meter,
        )
    }

    /// The same, where `key` has the passes and the parameters, and missing `memory` has its default.
    pub(super) fn look_up(
        &mut self,
        jars: &[u64],
        memory: &[Option<u64>],
        key: &[u64],
        meter: &Meter,
    ) -> Result<Option<u64>, Halt> {
        if !self.oracles.contains_key(key) {
            // Each table may have grown to the usual size.
            meter.allow(self.oracles.len() as u64 * USUAL_HEAP * 4)?;
            let oracle = self.oracle(key)?;
            self.oracles.insert(key.to_vec(), oracle);
        }
        // Each table keeps only itself within the memory, and the learner needs some too.
        if self.bytes > meter.spare_memory() / 2 {
            // The one in use stays, or else a large one would be made again for every value.
            let others = self.oracles.iter_mut().filter(|it| it.0[..] != key[..]);
            for oracle in others.filter_map(|it| it.1.as_mut()) {
                self.bytes -= oracle.bytes();
                oracle.forget();
            }
        }
        let Some(Some(oracle)) = self.oracles.get_mut(key) else {
            return Ok(None);
        };
        let jars: Vec<UBig> = jars.iter().copied().map(UBig::from).collect();
        self.bytes -= oracle.bytes();
        let entry = oracle.ask(&jars, memory, meter);
        self.bytes += oracle.bytes();
        match entry {
            Ok(Entry::Value(value)) => Ok(Some(value.try_into().unwrap_or(u64::MAX))),
            Ok(Entry::Illegal) => Ok(None),
            Ok(_) => Err(Limit::Size.into()),
            Err(known) => known.into_result().and(Err(Limit::Size.into())),
        }
    }

    fn oracle(&mut self, key: &[u64]) -> Result<Option<Oracle<'a>>, Limit> {
        let (passes, parameters) = key.split_at(self.arena.passes);
        let game = self.family.member(parameters);
        let Some(mut game) = game.filter(|_| passes.iter().all(|&pass| pass <= 1)) else {
            return Ok(None);
        };
        let row = passes
            .iter()
            .rev()
            .fold(0, |row, &pass| 2 * row + pass as usize);
        game.play = game.play.in_row(row);
        let game = game.by_turns(1).unwrap_or(None).unwrap_or(game);
        let game = self
            .shelf
            .next()
            .ok_or(Limit::Size)?
            .get_or_init(|| game.into());
        let to = if self.arena.parts * self.arena.jars() == 1 {
            USUAL_HEAP
        } else {
            USUAL_HEAP.isqrt()
        };
        Ok(Some(Oracle::new(game, self.wanted, to)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Budget;
    use crate::catalog::Scope;

    #[test]
    fn the_tables_of_all_games_share_the_memory() {
        const MEMORY: u64 = 256 << 10;
        let family = Family::read("subtract(1,n,n+1)", "", &mut Scope::new());
        let family = family.unwrap().unwrap();
        let arena = family.arena(1).ok().unwrap();
        let within = |budget: Budget| {
            let (shelf, meter) = (Tables::shelf(), budget.start());
            let mut tables = Tables::new(&family, &arena, true, &shelf);
            let value = |n| tables.value(&[4000, n], &meter).unwrap();
            let values = Vec::from_iter((3000..3012).chain(3000..3012).map(value));
            let bytes = tables.oracles.values().flatten().map(Oracle::bytes);
            (values, bytes.sum::<u64>())
        };
        let [roomy, tight] = [Budget::new(), Budget::new().with_memory(MEMORY)].map(within);
        assert_eq!(roomy.0, tight.0);
        assert!(tight.1 <= MEMORY && MEMORY < roomy.1);
    }
}
