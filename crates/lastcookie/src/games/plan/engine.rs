//! What an engine offers the planner, and the tables that it makes.

use std::ops::RangeInclusive;

use super::solution::{self, Solution, Solving};
use super::{Entry, PositionQuery, TableQuery};
use crate::Limit;
use crate::budget::Meter;
use crate::checkpoint::{Reader, Resume, Writer};
use crate::games::grounds::{Coverage, Fact};
use crate::games::periods::Periodic;
use crate::games::{Game, GameError, Halt, Known, Part, Pattern, PatternQuery, Region, Stream};

/// The most entries that are worked out ahead of the one who reads them.
const BATCH: usize = 1 << 12;

pub(super) const WHOLE_TABLE: Fact = Fact::Exhaustive(Coverage::Table);

/// A method of solving some games. An engine either makes tables, with [`cost`](Self::cost) and
/// [`table`](Self::table), or is a closed form that can [`solve`](Self::solve) any one position.
/// Either is enough for every command, and the other methods only add speed or proofs.
pub(super) trait Engine: Sync {
    /// The bytes that the table needs at the least, or nothing if this engine does not make it.
    fn cost(&self, _query: &TableQuery) -> Option<u64> {
        None
    }

    /// Starts a table that has a cost, which fits.
    fn table<'a>(&self, _query: &TableQuery<'a>, _meter: &Meter) -> Starting<'a> {
        Err(GameError::NoTable)
    }

    /// Whether it solves a position at once, however large. The planner may then fill a table with
    /// it, cell by cell.
    fn is_closed_form(&self) -> bool {
        false
    }

    /// Whether that closed form must be found and proved first, which only a large position is worth.
    fn must_prove_first(&self) -> bool {
        false
    }

    /// Solves a position, or leaves it to the next engine. Unless an engine knows better, it reads
    /// the position and its options from the table below them.
    fn solve<'a>(&self, query: PositionQuery<'a>, meter: &'a Meter) -> Solving<'a> {
        solution::from_table(self, query, meter)
    }

    /// The same for the Grundy values of several parts of one rule, which may share their work.
    fn solve_parts<'a>(
        &self,
        parts: &[&'a Part],
        meter: &'a Meter,
    ) -> Result<Vec<Option<Solution<'a>>>, Halt> {
        let solve = |&part| self.solve(PositionQuery::of_part(part), meter);
        parts.iter().map(solve).collect()
    }

    /// See [`super::pattern`].
    fn pattern(&self, _: &Game, _: &PatternQuery, _: &Meter) -> Option<Result<Pattern, GameError>> {
        None
    }

    /// See [`super::reach_of_proof`].
    fn reach_of_proof(&self, _game: &Game, _to: u64) -> Option<u64> {
        None
    }
}

pub(super) type Starting<'a> = Result<Box<dyn Table + 'a>, GameError>;

/// A table that is worked out as it is read. Its name and a look-up are all that it must have.
/// After an error it is asked for no more entries.
pub(in crate::games) trait Table {
    /// The name of its engine, for users.
    fn name(&self) -> &'static str;

    /// Looks up one cell of its region, in an order that its [`Access`](super::Access) allows.
    fn entry(&mut self, cell: &[u64], meter: &Meter) -> Result<Entry, Halt>;

    /// About how many bytes it holds, or 0 if it does not say. It is for a caller that keeps many tables.
    fn bytes(&self) -> u64 {
        0
    }

    /// The values from `cell` on in the order of the region, if it works them out in blocks.
    fn block(&mut self, _cell: &[u64], _meter: &Meter) -> Result<&[u32], Limit> {
        Ok(&[])
    }

    /// Takes one step, if heaps before `heap` are still to be worked out, and says whether it did. A
    /// reader that starts far from 0 can then save the work on the way there.
    fn approach(&mut self, _heap: u64, _meter: &Meter) -> bool {
        false
    }

    /// Streams the losing positions alone, if it can. See [`LosingStream`](crate::games::LosingStream).
    fn losing(&mut self, _out: &mut Vec<u64>, _meter: &Meter) -> Option<Result<u64, Limit>> {
        None
    }

    /// Appends the entries that are at hand after `cell` in its row, and says how many they are.
    fn skim(&self, _cell: &[u64], _out: &mut Vec<Entry>) -> u64 {
        0
    }

    /// Appends the entries from the cursor on, until a batch is full or a moment's work is done.
    /// It is a method so that each table's look-up is compiled into the loop.
    fn read(&mut self, at: &mut Cursor, out: &mut Vec<Entry>, meter: &Meter) -> Result<(), Halt> {
        let checks = meter.checks();
        while !at.is_over && out.len() < BATCH && meter.checks() == checks {
            let entry = self.entry(&at.cell, meter)?;
            if entry == Entry::Unknown {
                at.note_gap();
            }
            out.push(entry);
            at.advance(1 + self.skim(&at.cell, out));
        }
        Ok(())
    }

    /// The values of all heaps, once a period of a one-heap game is proved.
    fn period(&mut self) -> Option<&Periodic> {
        None
    }

    /// Gives all of `heaps` to `visit`, if a period is proved that is too long to keep. The last
    /// value that it gives is that of the last heap.
    fn replay_period(
        &mut self,
        _heaps: RangeInclusive<u64>,
        _meter: &Meter,
        _visit: &mut dyn FnMut(Progressions),
    ) -> Option<Result<(), Limit>> {
        None
    }

    /// The entry of one heap alone, if each cell is several heaps whose values combine by xor.
    fn summand(&mut self, _heap: u64, _meter: &Meter) -> Result<Option<Entry>, Halt> {
        Ok(None)
    }

    /// Takes in the box below `bounds` without starting again, if it can.
    fn widen(&mut self, _bounds: &[u64]) -> bool {
        false
    }

    /// Gives later cells this memory. What is missing has its default.
    fn give_memory(&mut self, _memory: &[Option<u64>]) {}

    /// Where a limit ended the work that it does before its first entry, if one did.
    fn cut(&self) -> Option<Cut> {
        None
    }

    /// Itself, if a checkpoint can hold its work while it is read in order.
    fn resumable(&mut self) -> Option<&mut dyn Resume> {
        None
    }

    /// Whether play was found that need not end.
    fn has_cycles(&self) -> bool {
        false
    }

    /// How the entries so far are known, or why some are unknown.
    fn known(&self) -> Known {
        Known::proved(WHOLE_TABLE)
    }
}

/// The values of the heaps from `first` on. Each stands for so many `terms`, a `period` apart.
pub(in crate::games) struct Progressions<'a> {
    pub(in crate::games) first: u64,
    pub(in crate::games) values: &'a [u32],
    pub(in crate::games) period: u64,
    pub(in crate::games) terms: u64,
}

/// A limit left a smaller table whole: the one whose numbers are all below `end`.
#[derive(Clone, Copy)]
pub(in crate::games) struct Cut {
    pub(in crate::games) end: u64,
    pub(in crate::games) limit: Limit,
}

/// The next cell of a region that is to be worked out.
pub(in crate::games) struct Cursor {
    pub(in crate::games) region: Region,
    /// Whether it skips the cells whose numbers do not ascend.
    pub(in crate::games) ascending: bool,
    pub(in crate::games) cell: Vec<u64>,
    pub(in crate::games) is_over: bool,
    /// The first cell that is unknown or was not reached.
    pub(in crate::games) gap: Option<Vec<u64>>,
}

impl Cursor {
    pub(in crate::games) fn new(region: Region, ascending: bool) -> Self {
        Cursor {
            cell: region.first(),
            region,
            ascending,
            is_over: false,
            gap: None,
        }
    }

    /// Moves past so many cells, one at least, which lie in one row.
    #[inline(always)]
    pub(in crate::games) fn advance(&mut self, cells: u64) {
        if let Some(last) = self.cell.last_mut() {
            *last += cells - 1;
        }
        self.is_over = !self.region.advance_in_order(&mut self.cell, self.ascending);
    }

    pub(in crate::games) fn note_gap(&mut self) {
        if self.gap.as_ref().is_none_or(|gap| self.cell < *gap) {
            self.gap = Some(self.cell.clone());
        }
    }
}

/// A stream of values that is read by the index of a cell.
pub(super) struct Buffered<'a> {
    stream: Box<dyn Stream + 'a>,
    pub(super) values: Vec<u32>,
    /// The index of the first of the values.
    first: u64,
    /// The values from this index on are never dropped.
    keep_from: u64,
    /// The limit that ended the stream. It is reported once the values before it have been read.
    end: Result<(), Limit>,
}

impl<'a> Buffered<'a> {
    pub(super) fn new(stream: Box<dyn Stream + 'a>, keep_from: Option<u64>) -> Self {
        Buffered {
            stream,
            values: Vec::new(),
            first: 0,
            keep_from: keep_from.unwrap_or(u64::MAX),
            end: Ok(()),
        }
    }

    /// The bytes of its values, and as many again for the stream's own.
    pub(super) fn bytes(&self) -> u64 {
        8 * self.values.capacity() as u64
    }

    pub(super) fn can_resume(&mut self) -> bool {
        self.stream.resumable().is_some()
    }

    /// See [`Table::approach`].
    pub(super) fn approach(&mut self, index: u64, meter: &Meter) -> bool {
        let next = self.first + self.values.len() as u64;
        next < index && self.from(next, meter).is_ok()
    }

    /// The values from `index` on, one at least.
    #[inline]
    pub(super) fn from(&mut self, index: u64, meter: &Meter) -> Result<&[u32], Limit> {
        while index >= self.first + self.values.len() as u64 {
            self.end?;
            if self.first + self.values.len() as u64 <= self.keep_from {
                self.first += self.values.len() as u64;
                self.values.clear();
            } else {
                meter.allow(4 * self.values.capacity() as u64)?;
            }
            self.end = self.stream.advance(&mut self.values, meter);
        }
        // Only a checkpoint that contradicts itself can start past the index.
        let at = index.checked_sub(self.first).ok_or(Limit::Size)?;
        Ok(&self.values[at as usize..])
    }
}

impl Resume for Buffered<'_> {
    fn save(&mut self, out: &mut Writer) {
        out.number(self.first);
        out.numbers(&self.values);
        self.stream
            .resumable()
            .into_iter()
            .for_each(|stream| stream.save(out));
    }

    fn resume(&mut self, saved: &mut Reader) -> Option<()> {
        let (first, values) = (saved.number()?, saved.numbers()?);
        self.stream.resumable()?.resume(saved)?;
        (self.first, self.values) = (first, values);
        Some(())
    }
}
