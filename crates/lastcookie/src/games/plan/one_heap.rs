//! One heap of a game whose options are worked out before it: the heaps are streamed from 0 upwards,
//! until a period that is proved on the way gives all the rest.

use std::rc::Rc;

use dashu_int::UBig;

use super::engine::{Buffered, Engine, Starting, Table, WHOLE_TABLE};
use super::heap_lookup::HeapLookup;
use super::solution::{Solution, Solving};
use super::take_break::SlidingTable;
use super::{Access, Entry, PositionQuery, TableQuery, Wanted};
use crate::Limit;
use crate::budget::Meter;
use crate::checkpoint::{Reader, Resume, Writer};
use crate::games::engines::{
    HeapQuery, HeapSumSearch, OneHeapSearch, SlidingWindow, SubtractionSieve, TakeBreak,
};
use crate::games::grounds::{Fact, PeriodProof};
use crate::games::periods::{Cycle, PeriodSearch, Periodic, SlidingSearch};
use crate::games::queries::pattern::find;
use crate::games::{
    Game, GameError, Halt, HeapRule, Known, Of, Part, Pattern, PatternQuery, Play, Stream,
};
use crate::limits::MAX_TABLE_HEAP;

/// How many heaps are searched for a period before a table starts, where a theorem needs all their
/// values and where it needs only a window. A period that shows spares the rest of the work and memory.
const FIRST_TRY: u64 = 1 << 15;
const FIRST_TRY_IN_WINDOW: u64 = 1 << 24;

/// The choice among the streams of heaps.
impl<'a> HeapQuery<'a> {
    /// The stream's name, for users.
    pub(in crate::games) fn engine_name(&self) -> &'static str {
        match self.rule {
            HeapRule::Subtract(_) | HeapRule::AllBut(_) => "subtraction window",
            HeapRule::SubtractEndless(_) => "subtraction sieve",
            HeapRule::TakeAndBreak(_) if self.play.is_normal() => "take-and-break",
            HeapRule::TakeAndBreak(_) => HeapSumSearch::ENGINE,
        }
    }

    /// The stream of heaps 0 to `last`. It takes its memory as it goes.
    pub(in crate::games) fn stream(self, last: u64) -> Box<dyn Stream + 'a> {
        match self.rule {
            HeapRule::Subtract(_) | HeapRule::AllBut(_) => Box::new(SlidingWindow::new(self, last)),
            HeapRule::SubtractEndless(set) => Box::new(SubtractionSieve::new(self, set, last)),
            HeapRule::TakeAndBreak(code) if self.play.is_normal() => {
                Box::new(TakeBreak::new(code, last, self.level))
            }
            HeapRule::TakeAndBreak(_) => Box::new(OneHeapSearch::new(self, last)),
        }
    }

    /// The bytes that the stream needs, at the least, to get to `last`.
    pub(in crate::games) fn least_memory(&self, last: u64) -> u64 {
        match self.rule {
            HeapRule::Subtract(_) | HeapRule::AllBut(_) => SlidingWindow::least_memory(self, last),
            HeapRule::SubtractEndless(set) => SubtractionSieve::least_memory(self, set, last),
            HeapRule::TakeAndBreak(code) if self.play.is_normal() => {
                TakeBreak::least_memory(code, last)
            }
            HeapRule::TakeAndBreak(_) => HeapSumSearch::least_memory(self.rule, 1, last),
        }
    }

    /// Whether a heap breaks into a sum whose parts do not combine by xor, as under a pass or misère play.
    fn needs_sums(&self) -> bool {
        matches!(self.rule, HeapRule::TakeAndBreak(_)) && !self.play.is_normal()
    }

    /// How many heaps' Grundy values take a few seconds, on the way to `heap`.
    fn reach_of_values(&self, heap: &UBig) -> u64 {
        let heap = u64::try_from(heap).map_or(MAX_TABLE_HEAP, |heap| heap.min(MAX_TABLE_HEAP));
        match self.rule {
            HeapRule::Subtract(_) => {
                8_000_000_000 / (self.rule.runs(u64::MAX - 1).len() as u64 + 4)
            }
            HeapRule::SubtractEndless(set) => 50_000_000_000 / set.count_bound(heap).max(50),
            _ => 200_000_000,
        }
    }
}

pub(super) struct OneHeap;

impl OneHeap {
    fn sequence<'a>(query: &TableQuery<'a>) -> Option<HeapQuery<'a>> {
        let heaps = HeapQuery::new(query.rule.as_heap()?, query.play, query.wanted.of()?);
        let is_taken = query.parts() == 1 && (!heaps.needs_sums() || query.whole().is_some());
        is_taken.then_some(heaps)
    }
}

impl Engine for OneHeap {
    /// A period may spare all memory, so the table is refused only after a first look for one.
    fn cost(&self, query: &TableQuery) -> Option<u64> {
        OneHeap::sequence(query).map(|_| 0)
    }

    fn table<'a>(&self, query: &TableQuery<'a>, meter: &Meter) -> Starting<'a> {
        let heaps = OneHeap::sequence(query).ok_or(GameError::NoTable)?;
        let keep_from = (query.access == Access::Random).then_some(0);
        if keep_from.is_none()
            && let Some(search) = SlidingSearch::new(&heaps, query.largest())
        {
            return Ok(Box::new(SlidingTable::new(
                search, heaps, query, FIRST_TRY, meter,
            )?));
        }
        Ok(Box::new(HeapTable::new(heaps, query, keep_from, meter)?))
    }

    /// The outcomes of a subtraction game need only the outcomes below, which reach much further
    /// than the values. A heap that breaks needs the values.
    fn solve<'a>(&self, query: PositionQuery<'a>, meter: &'a Meter) -> Solving<'a> {
        let ([part], Some(rule)) = (query.parts, query.parts[0].rule.as_heap()) else {
            return Ok(None);
        };
        let of = match (query.wanted.of(), rule) {
            (None, _) => return Ok(None),
            (_, HeapRule::TakeAndBreak(_)) => Of::Values,
            (Some(of), _) => of,
        };
        let (heaps, heap) = (HeapQuery::new(rule, query.play, of), &part.numbers()[0].0);
        if heaps.needs_sums() {
            return Ok(None);
        }
        let reach = query.is_optional.then(|| heaps.reach_of_values(heap));
        let lookup = HeapLookup::new(heaps, &[heap], reach.unwrap_or(u64::MAX), meter)?;
        let known = lookup.known(&query.play.around(part.name()));
        let solution = Solution::of_value(lookup.value(heap), of.into(), known);
        Ok(Some(solution.with_moves(move |target, moves| {
            lookup.list_moves(heap, target, moves, meter)?;
            let has_move = rule.least_take().is_some_and(|take| *heap >= take.into());
            moves.winning_pass(query, has_move, meter)
        })))
    }

    fn solve_parts<'a>(
        &self,
        parts: &[&'a Part],
        meter: &'a Meter,
    ) -> Result<Vec<Option<Solution<'a>>>, Halt> {
        let Some(rule) = parts[0].rule.as_heap() else {
            return Ok(Vec::new());
        };
        let heaps: Vec<&UBig> = parts.iter().map(|part| &part.numbers()[0].0).collect();
        let query = HeapQuery::new(rule, Play::normal(), Of::Values);
        let lookup = Rc::new(HeapLookup::new(query, &heaps, u64::MAX, meter)?);
        let solve = |heap| {
            let (lookup, known) = (Rc::clone(&lookup), lookup.known(parts[0].name()));
            let solution = Solution::of_value(lookup.value(heap), Wanted::Values, known);
            Some(solution.with_moves(move |to, moves| lookup.list_moves(heap, to, moves, meter)))
        };
        Ok(heaps.into_iter().map(solve).collect())
    }

    fn pattern(
        &self,
        game: &Game,
        query: &PatternQuery,
        meter: &Meter,
    ) -> Option<Result<Pattern, GameError>> {
        let heaps = HeapQuery::new(game.rule.as_heap()?, &game.play, query.of);
        query.is_of_one_heap().then(|| {
            let mut found = find(heaps, query.to, meter)?;
            found.known = found.known.by(heaps.engine_name());
            Ok(found)
        })
    }

    /// A proof needs the period twice, and then a window; with a pass, that of every row.
    fn reach_of_proof(&self, game: &Game, to: u64) -> Option<u64> {
        let heaps = HeapQuery::new(game.rule.as_heap()?, &game.play, Of::Values);
        let reach = match heaps.rule {
            HeapRule::Subtract(_) => to.saturating_mul(4).saturating_add(1 << 16),
            _ if PeriodSearch::has_theorem(&heaps) => to.saturating_mul(2).saturating_add(1 << 12),
            _ => return None,
        };
        Some(reach.min(MAX_TABLE_HEAP))
    }
}

enum HeapValues<'a> {
    Periodic(Periodic, PeriodProof),
    /// All values are kept, since they may yet prove a period. With the limit that ended them.
    Searching(PeriodSearch<'a>, Result<(), Limit>),
    Streamed(Buffered<'a>),
}

/// Once a period is proved nothing is saved, and it is found again.
impl Resume for HeapValues<'_> {
    fn save(&mut self, out: &mut Writer) {
        match self {
            HeapValues::Periodic(..) => {}
            HeapValues::Searching(search, _) => search.save(out),
            HeapValues::Streamed(stream) => stream.save(out),
        }
    }

    fn resume(&mut self, saved: &mut Reader) -> Option<()> {
        match self {
            HeapValues::Periodic(..) => Some(()),
            _ if saved.0.is_empty() => Some(()),
            HeapValues::Searching(search, _) => search.resume(saved),
            HeapValues::Streamed(stream) => stream.resume(saved),
        }
    }
}

/// The values of the heaps up to the largest number of a table.
pub(super) struct HeapTable<'a> {
    values: HeapValues<'a>,
    name: &'static str,
}

impl<'a> HeapTable<'a> {
    /// The heaps from `keep_from` on can be read in any order, and others only in ascending order.
    pub(super) fn new(
        heaps: HeapQuery<'a>,
        query: &TableQuery,
        keep_from: Option<u64>,
        meter: &Meter,
    ) -> Result<Self, GameError> {
        let last = query.largest();
        let values = if PeriodSearch::has_theorem(&heaps) {
            let mut search = PeriodSearch::new(heaps, last);
            let grown = search.grow_to(FIRST_TRY, meter);
            if grown.is_ok() && search.proved.is_none() {
                let needs =
                    |query: &TableQuery| PeriodSearch::least_memory(&heaps, query.largest());
                query.unless_it_fits(meter, needs)?;
            }
            HeapValues::Searching(search, grown)
        } else if let Some(periodic) = short_cycle(heaps, last, meter) {
            periodic
        } else {
            query.unless_it_fits(meter, |query| heaps.least_memory(query.largest()))?;
            HeapValues::Streamed(Buffered::new(heaps.stream(last), keep_from))
        };
        let name = heaps.engine_name();
        Ok(HeapTable { values, name })
    }

    #[inline]
    pub(super) fn value(&mut self, heap: u64, meter: &Meter) -> Result<u64, Limit> {
        if let HeapValues::Periodic(periodic, _) = &self.values {
            return Ok(periodic.at(heap));
        }
        match self.block(&[heap], meter)?.first() {
            Some(&value) => Ok(value.into()),
            None => Ok(self.period().ok_or(Limit::Size)?.at(heap)),
        }
    }
}

impl Table for HeapTable<'_> {
    fn name(&self) -> &'static str {
        self.name
    }

    #[inline]
    fn entry(&mut self, cell: &[u64], meter: &Meter) -> Result<Entry, Halt> {
        Ok(Entry::Value(self.value(cell[0], meter)?))
    }

    fn bytes(&self) -> u64 {
        match &self.values {
            HeapValues::Periodic(periodic, _) => 4 * periodic.opening.capacity() as u64,
            HeapValues::Searching(search, _) => 8 * search.values.capacity() as u64,
            HeapValues::Streamed(stream) => stream.bytes(),
        }
    }

    /// The block is empty once a period gives the values.
    #[inline]
    fn block(&mut self, cell: &[u64], meter: &Meter) -> Result<&[u32], Limit> {
        match &mut self.values {
            HeapValues::Periodic(..) => Ok(&[]),
            HeapValues::Streamed(stream) => stream.from(cell[0], meter),
            HeapValues::Searching(search, end) => {
                *end = end.and_then(|()| search.grow_to(cell[0], meter));
                if search.proved.is_none() && cell[0] < search.values.len() as u64 {
                    return Ok(&search.values[cell[0] as usize..]);
                }
                end.map(|()| &[][..])
            }
        }
    }

    fn approach(&mut self, heap: u64, meter: &Meter) -> bool {
        match &mut self.values {
            HeapValues::Periodic(..) => false,
            HeapValues::Streamed(stream) => stream.approach(heap, meter),
            HeapValues::Searching(search, _) => {
                let next = search.values.len() as u64;
                next < heap && search.proved.is_none() && self.block(&[next], meter).is_ok()
            }
        }
    }

    fn period(&mut self) -> Option<&Periodic> {
        if let HeapValues::Searching(search, _) = &mut self.values
            && let Some(periodic) = search.take_periodic()
            && let Some(proof) = search.proved.take()
        {
            self.values = HeapValues::Periodic(periodic, proof);
        }
        match &self.values {
            HeapValues::Periodic(periodic, _) => Some(periodic),
            _ => None,
        }
    }

    fn resumable(&mut self) -> Option<&mut dyn Resume> {
        let can_resume = match &mut self.values {
            HeapValues::Periodic(..) => true,
            HeapValues::Searching(search, _) => search.can_resume(),
            HeapValues::Streamed(stream) => stream.can_resume(),
        };
        can_resume.then_some(&mut self.values as _)
    }

    fn widen(&mut self, _: &[u64]) -> bool {
        self.period().is_some()
    }

    fn known(&self) -> Known {
        Known::proved(match &self.values {
            HeapValues::Periodic(_, proof) => Fact::PeriodicTable(proof.clone()),
            _ => WHOLE_TABLE,
        })
    }
}

/// A finite subtraction game as an endless sequence, if it cycles soon and that is worth finding.
fn short_cycle(heaps: HeapQuery, last: u64, meter: &Meter) -> Option<HeapValues<'static>> {
    let HeapRule::Subtract(amounts) = heaps.rule else {
        return None;
    };
    let reach = (last / 4).min(FIRST_TRY_IN_WINDOW).min(meter.memory() / 16);
    let cycle = Cycle::find(heaps, amounts, reach, false, meter).0.ok()??;
    let mut opening = PeriodSearch::new(heaps, cycle.repeat.preperiod + cycle.repeat.period);
    opening.grow_to(u64::MAX, meter).ok()?;
    let periodic = Periodic::new(cycle.repeat, opening.values);
    Some(HeapValues::Periodic(periodic, cycle.proof(heaps)))
}
