//! Periods of one-heap games, and the theorems that prove them.
//!
//! Each theorem names a window of heaps: if the values repeat with period p on that window, they do so
//! for ever. `cycle` finds such a window for a subtraction game without keeping the values. `table` keeps
//! them, for the theorems that need it, and `periods_at_end` finds the candidates for p. `sliding` needs
//! only a window of an octal game whose rare heaps have stopped. `short` is a quicker `cycle` for small games.
//!
//! A sequence is arithmetic periodic if each period adds a constant, the saltus. The values of
//! `allbut(1)` are 0 0 1 1 2 2 ..., with period 2 and saltus 1.

mod cycle;
mod least;
mod memory;
mod short;
mod sliding;
mod suffix;
mod table;

use dashu_int::UBig;
use dashu_int::ops::DivRem;

pub(super) use self::cycle::Cycle;
pub(super) use self::memory::Layers;
pub(super) use self::sliding::{Proved, SlidingSearch};
pub(super) use self::suffix::{DRAW, ILLEGAL, observed, observed_with_gaps};
pub(super) use self::table::PeriodSearch;
use super::grounds::PeriodProof;

/// From `preperiod` on, the entry for n + `period` is that for n plus `saltus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Repeat {
    pub(super) period: u64,
    pub(super) preperiod: u64,
    pub(super) saltus: u64,
}

impl PeriodProof {
    /// The period that it proves, which holds from the start of its window.
    pub(super) fn repeat(&self) -> Repeat {
        Repeat {
            period: self.period,
            preperiod: self.window[0],
            saltus: self.saltus,
        }
    }
}

impl Repeat {
    /// The heap in the first `floor + period` that `heap` repeats, and how many periods lie between.
    /// `floor` is at least the preperiod.
    pub(super) fn reduce(&self, heap: &UBig, floor: u64) -> (u64, UBig) {
        match u64::try_from(heap) {
            Ok(heap) if heap < floor => (heap, UBig::ZERO),
            _ => {
                let (periods, rest) = (heap - floor).div_rem(self.period);
                (floor + rest, periods)
            }
        }
    }
}

/// An infinite sequence, as its first entries and the rule by which they repeat.
#[derive(Clone)]
pub(super) struct Periodic {
    pub(super) repeat: Repeat,
    /// The entries of the preperiod and one period.
    pub(super) opening: Vec<u32>,
}

impl Periodic {
    pub(super) fn new(repeat: Repeat, mut values: Vec<u32>) -> Self {
        values.truncate((repeat.preperiod + repeat.period) as usize);
        Periodic {
            repeat,
            opening: values,
        }
    }

    /// The entry for `heap`. It fits in 64 bits, since no value is above its heap.
    pub(super) fn at(&self, heap: u64) -> u64 {
        let Repeat {
            period,
            preperiod,
            saltus,
        } = self.repeat;
        match heap.checked_sub(preperiod) {
            Some(past) => {
                u64::from(self.opening[(preperiod + past % period) as usize])
                    + past / period * saltus
            }
            None => self.opening[heap as usize].into(),
        }
    }

    pub(super) fn at_any(&self, heap: &UBig) -> UBig {
        let (heap, periods) = self.repeat.reduce(heap, self.repeat.preperiod);
        periods * self.repeat.saltus + self.opening[heap as usize]
    }

    /// Splits the heaps from `from` to `to` into arithmetic progressions whose step is the period, and
    /// gives the first heap and the length of each. A heap of the preperiod is a progression of its own.
    pub(super) fn progressions(&self, from: u64, to: u64) -> impl Iterator<Item = (u64, u64)> {
        let Repeat {
            period, preperiod, ..
        } = self.repeat;
        let singles = (from..preperiod.min(to + 1)).map(|heap| (heap, 1));
        let first = from.max(preperiod);
        singles.chain(
            (first..(first + period).min(to + 1)).map(move |heap| (heap, (to - heap) / period + 1)),
        )
    }

    /// Whether no heap from `heap` on has the value 0.
    pub(super) fn only_wins_from(&self, heap: u64) -> bool {
        let period = &self.opening[self.repeat.preperiod as usize..];
        heap >= self.opening.len() as u64 && (self.repeat.saltus > 0 || !period.contains(&0))
    }

    /// How many heaps of one of its [`progressions`](Self::progressions) have the value 0. Where
    /// values rise, only the first can.
    pub(super) fn zeros_among(&self, first: u64, count: u64) -> u64 {
        match self.at(first) {
            0 if self.repeat.saltus == 0 => count,
            value => u64::from(value == 0),
        }
    }

    /// The least period of winning and losing.
    pub(super) fn outcomes(&self) -> Periodic {
        let mut opening: Vec<u32> = self.opening.iter().map(|&value| value.min(1)).collect();
        let (mut start, mut period) = (self.repeat.preperiod as usize, self.repeat.period as usize);
        if self.repeat.saltus > 0 {
            (start, period) = (opening.len(), 1);
            opening.push(1);
        }
        Periodic::least(opening, start, period)
    }

    /// The least period and preperiod of `opening`, which ends with one `period` from `start` on.
    pub(super) fn least(opening: Vec<u32>, start: usize, period: usize) -> Periodic {
        let cycle = &opening[start..];
        let fits = |shift: &usize| {
            period.is_multiple_of(*shift) && cycle[*shift..] == cycle[..period - shift]
        };
        let period = (1..period).find(fits).unwrap_or(period);
        let preperiod = (0..start)
            .rfind(|&heap| opening[heap] != opening[heap + period])
            .map_or(0, |heap| heap + 1);
        Periodic::new(
            Repeat {
                period: period as u64,
                preperiod: preperiod as u64,
                saltus: 0,
            },
            opening,
        )
    }
}
