//! A table of values that is kept whole, and searched for a period that a theorem proves.
//!
//! As the table grows, `suffix` lists every period of its end with the heap from which that holds. A
//! period is proved once the table covers the window that its theorem asks for, and one period more. The
//! table then stops growing.
//!
//! Kayles takes at most t = 2 tokens, and its values have the period p = 12 from heap 71 on. The window
//! ends at 2·71 + p + t = 156, so the heaps up to 168 prove it.
//!
//! Sources: R. K. Guy and C. A. B. Smith, "The G-values of various games", Proceedings of the Cambridge
//! Philosophical Society 52 (1956), for octal games. `docs/methods.md` proves the window for all-but games.

use std::borrow::Cow;

use super::Periodic;
use super::suffix::{differences, with_saltus};
use crate::Limit;
use crate::budget::Meter;
use crate::checkpoint::{Reader, Record, Resume, Writer};
use crate::games::engines::{HeapQuery, Stream};
use crate::games::grounds::{PeriodProof, PeriodTheorem};
use crate::games::rulesets::heaps::HeapRule;
use crate::games::{Of, periods_at_end};

#[derive(Clone, Copy)]
enum Theorem {
    /// Guy and Smith's: in an octal game whose largest take is t, a period p from n0 ≥ 1 that holds
    /// up to heap 2·n0 + 2·p + t holds for ever, as each later split has a part to shorten by p.
    Octal { largest_take: u64 },
    /// Where no barred amount is above M, the last 2M + 1 values fix the next, and adding a constant
    /// to them adds it to the next. See docs/methods.md.
    AllBut { largest_barred: u64 },
}

impl Theorem {
    fn of(query: &HeapQuery) -> Option<Self> {
        match query.rule {
            _ if !query.play.is_normal() => None,
            HeapRule::TakeAndBreak(code) if code.is_octal() => Some(Theorem::Octal {
                largest_take: code.digits.len() as u64 - 1,
            }),
            HeapRule::AllBut(barred) => Some(Theorem::AllBut {
                largest_barred: barred.last().copied().unwrap_or(0),
            }),
            _ => None,
        }
    }

    /// The window that a period must hold on. It ends a period before the last heap that is needed.
    fn proof(self, period: u64, preperiod: u64) -> PeriodProof {
        let (theorem, end) = match self {
            Theorem::Octal { largest_take } => (
                PeriodTheorem::GuySmith,
                2 * preperiod.max(1) + period + largest_take,
            ),
            Theorem::AllBut { largest_barred } => {
                (PeriodTheorem::AllButWindow, preperiod + 2 * largest_barred)
            }
        };
        PeriodProof {
            theorem,
            game: None,
            of: Of::Values,
            period,
            saltus: 0,
            window: [preperiod, end],
            passes: false,
        }
    }

    /// The least period, if the values prove it. If not, the first heap at which a proof could come:
    /// a longer table cannot make a preperiod shorter.
    fn apply(self, values: &[u32]) -> Result<PeriodProof, u64> {
        let entries = match self {
            Theorem::Octal { .. } => Cow::Borrowed(values),
            Theorem::AllBut { .. } => Cow::Owned(differences(values)),
        };
        let mut earliest = 2 * entries.len() as u64;
        for (period, preperiod) in periods_at_end(&entries, usize::MAX) {
            let proof = self.proof(period, preperiod);
            let needed = proof.window[1] + period;
            if needed < values.len() as u64
                && let Some(repeat) = with_saltus(values, (period, preperiod))
            {
                let saltus = repeat.saltus;
                return Ok(PeriodProof { saltus, ..proof });
            }
            earliest = earliest.min(needed);
        }
        Err(earliest)
    }
}

/// Four bytes each for a value, its count in the Z-algorithm and, where a saltus may show, its difference.
fn bytes_a_heap(theorem: Option<Theorem>) -> u64 {
    if matches!(theorem, Some(Theorem::Octal { .. })) {
        8
    } else {
        12
    }
}

/// Searches a growing table for a period that its theorem proves, as seldom as it can.
pub(super) struct Lookout {
    theorem: Theorem,
    /// The last heap of the table.
    last: u64,
    /// The length at the last search. A search reads the whole table, so the next waits until that
    /// has grown by a sixteenth.
    looked_at: u64,
    /// No table that ends before this heap can prove a period.
    earliest_proof: u64,
}

impl Lookout {
    pub(super) fn new(query: &HeapQuery, last: u64) -> Option<Self> {
        Some(Lookout {
            theorem: Theorem::of(query)?,
            last,
            looked_at: 0,
            earliest_proof: 0,
        })
    }

    pub(super) fn is_due(&self, length: u64) -> bool {
        length > self.earliest_proof && length > self.last.min(self.looked_at + self.looked_at / 16)
    }

    pub(super) fn look(&mut self, values: &[u32]) -> Option<PeriodProof> {
        self.looked_at = values.len() as u64;
        let found = self.theorem.apply(values);
        found
            .inspect_err(|&earliest| self.earliest_proof = earliest)
            .ok()
    }
}

pub(in crate::games) struct PeriodSearch<'a> {
    stream: Box<dyn Stream + 'a>,
    last: u64,
    lookout: Option<Lookout>,
    pub(in crate::games) values: Vec<u32>,
    pub(in crate::games) proved: Option<PeriodProof>,
}

impl<'a> PeriodSearch<'a> {
    pub(in crate::games) fn has_theorem(query: &HeapQuery) -> bool {
        Theorem::of(query).is_some()
    }

    /// An empty table, which will end at `last`. The theorems are about values, so where there is
    /// one it holds values, even if outcomes are asked for.
    pub(in crate::games) fn new(mut query: HeapQuery<'a>, last: u64) -> Self {
        let lookout = Lookout::new(&query, last);
        if lookout.is_some() {
            query.of = Of::Values;
        }
        PeriodSearch {
            stream: query.stream(last),
            last,
            lookout,
            values: Vec::new(),
            proved: None,
        }
    }

    /// The bytes that it needs, at the least, if no period is proved before `last`.
    pub(in crate::games) fn least_memory(query: &HeapQuery, last: u64) -> u64 {
        query
            .least_memory(last)
            .saturating_add(last.saturating_mul(bytes_a_heap(Theorem::of(query))))
    }

    /// Grows until it holds `heap`, or a period is proved.
    pub(in crate::games) fn grow_to(&mut self, heap: u64, meter: &Meter) -> Result<(), Limit> {
        while self.proved.is_none() && self.values.len() as u64 <= heap.min(self.last) {
            let theorem = self.lookout.as_ref().map(|lookout| lookout.theorem);
            let held = bytes_a_heap(theorem) * self.values.len() as u64;
            meter.holding(held, || self.stream.advance(&mut self.values, meter))?;
            self.look_for_period();
        }
        Ok(())
    }

    /// Grows to its end, or until a period is proved, and keeps its work in `record`.
    pub(in crate::games) fn finish(
        &mut self,
        record: Option<&Record>,
        meter: &Meter,
    ) -> Result<(), Limit> {
        Record::run(record, self, |table| {
            let length = table.values.len() as u64;
            table.grow_to(length, meter)?;
            Ok((table.proved.is_some() || length > table.last).then_some(()))
        })
    }

    pub(in crate::games) fn can_resume(&mut self) -> bool {
        self.stream.resumable().is_some()
    }

    fn look_for_period(&mut self) {
        if let Some(lookout) = &mut self.lookout
            && lookout.is_due(self.values.len() as u64)
        {
            self.proved = lookout.look(&self.values);
        }
    }

    /// Gives up the values as an endless sequence, if a period is proved.
    pub(in crate::games) fn take_periodic(&mut self) -> Option<Periodic> {
        let repeat = self.proved.as_ref()?.repeat();
        Some(Periodic::new(repeat, std::mem::take(&mut self.values)))
    }
}

impl Resume for PeriodSearch<'_> {
    fn save(&mut self, out: &mut Writer) {
        out.numbers(&self.values);
        self.stream
            .resumable()
            .into_iter()
            .for_each(|stream| stream.save(out));
    }

    fn resume(&mut self, saved: &mut Reader) -> Option<()> {
        let values = saved.numbers()?;
        self.stream.resumable()?.resume(saved)?;
        (self.values, self.proved) = (values, None);
        self.look_for_period();
        Some(())
    }
}
