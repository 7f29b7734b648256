//! The totals of a layer, and the checkpoint that lets them be taken up again.

use fearless_simd::{Level, dispatch};

use super::{Engine, Extent, Gaps, Layer, MAX_BEHIND, OneCookie, Pair};
use crate::Limit;
use crate::checkpoint::{Reader, Record, Resume, Writer};
use crate::games::{Halt, LosingSummary};

/// How many pairs were read, and the sum of their numbers.
type Totals = (u64, u128);

impl Layer<'_> {
    /// Reads the layer from where it stands, far faster than the iterator would. The sum is that of p and q.
    pub fn summarize(&mut self) -> LosingSummary {
        let (record, level) = (self.record(), Level::new());
        let saved = (record.as_ref()).and_then(|record| record.load(|saved| self.resume(saved)));
        // What a lack of memory kept from being taken up stays in the checkpoint.
        let record = record.filter(|_| !self.is_over);
        let (mut count, mut sum) = saved.unwrap_or_default();
        loop {
            let (pairs, most) = (&self.block[self.read..], self.most());
            let first = self.index + self.read as u64;
            if most == u64::MAX || pairs.iter().all(|pair| pair[1] <= most) {
                count += pairs.len() as u64;
                sum +=
                    u128::from(dispatch!(level, _simd => pairs.as_flattened().iter().sum::<u64>()));
                self.comparison.add_all(first, pairs, level);
            } else {
                for (index, &[p, q]) in (first..).zip(pairs).filter(|(_, pair)| pair[1] <= most) {
                    (count, sum) = (count + 1, sum + u128::from(p + q));
                    self.comparison.add(Pair { index, p, q });
                }
            }
            self.read = self.block.len();
            if let Some(record) = record.as_ref().filter(|record| self.must_save(record)) {
                record.save(|out| self.save((count, sum), out));
            }
            if self.is_over {
                let (count, sum) = (count.into(), sum.into());
                return LosingSummary { count, sum };
            }
            self.refill();
        }
    }

    /// The record for its totals, if none of it is read and its engine can be resumed.
    fn record(&self) -> Option<Record> {
        let engine = match self.engine {
            _ if self.index > 0 || !self.block.is_empty() => return None,
            Engine::Wythoff => "formula",
            Engine::OneCookie(..) => "windows",
            Engine::LayerSieve(_) => "lines",
            Engine::HighLayer(_) => "lines of the low layers",
            Engine::TableLayer(_) => return None,
        };
        let extent = match self.extent {
            Extent::First(count) => format!("the first {count} pairs"),
            Extent::To(to) => format!("the pairs to {to}"),
        };
        let name = || format!("totals of {extent} of layer {}, with {engine}", self.held);
        self.meter.record(name)
    }

    fn must_save(&self, record: &Record) -> bool {
        match self.halt {
            // A pair that fits in no window leaves the engine half way through a batch.
            Some(Halt::Limit(Limit::Size)) => false,
            Some(_) => true,
            None => !self.is_over && record.is_due(),
        }
    }

    fn save(&mut self, (count, sum): Totals, out: &mut Writer) {
        out.number(self.index + self.read as u64);
        out.number(count);
        out.big(&sum.into());
        // The pairs that set records, and the last, give the whole comparison again.
        let records = self.comparison.records.iter().map(|record| record.pair);
        let pairs = Vec::from_iter(records.chain(self.comparison.last));
        out.list(pairs, |out, pair| {
            out.numbers(&[pair.index, pair.p, pair.q])
        });
        match &mut self.engine {
            Engine::OneCookie(behind, Some(engine)) => {
                out.number((*behind).into());
                engine.save(out);
            }
            Engine::LayerSieve(sieve) => sieve.save(out),
            Engine::HighLayer(high) => high.save(out),
            _ => {}
        }
    }

    fn resume(&mut self, saved: &mut Reader) -> Option<Totals> {
        let index = saved.number()?;
        let totals: Totals = (saved.number()?, saved.big()?.try_into().ok()?);
        // No two pairs have the same p, so there are no more of them than there are such numbers.
        let most = match self.extent {
            Extent::First(count) => count,
            Extent::To(to) => to.saturating_add(1),
        };
        (index <= most && totals.0 <= index && totals.1 <= u128::from(index) << 64).then_some(())?;
        let mut comparison = Gaps::default();
        for [index, p, q] in saved.list(|saved| <[u64; 3]>::try_from(saved.numbers()?).ok())? {
            (p <= q && q.max(index) < 1 << 62).then_some(())?;
            comparison.add(Pair { index, p, q });
        }
        match &mut self.engine {
            Engine::OneCookie(behind, engine) => {
                let pairs = self.extent.pairs(self.extent.size());
                let copies = saved.number().filter(|&copies| copies <= MAX_BEHIND)?;
                if OneCookie::fits(pairs, copies, &self.meter) {
                    (*engine, *behind) = (Some(OneCookie::read(saved, pairs, copies)?), copies);
                } else {
                    (self.is_over, self.halt) = (true, Some(Limit::Memory.into()));
                }
            }
            Engine::LayerSieve(sieve) => sieve.resume(saved)?,
            Engine::HighLayer(high) => high.resume(saved)?,
            Engine::Wythoff | Engine::TableLayer(_) => {}
        }
        (self.index, self.comparison) = (index, comparison);
        Some(totals)
    }
}
