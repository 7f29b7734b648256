//! The periodicity theorem for misère quotients.
//!
//! Let no move take more than t tokens, or leave more than s heaps, where s is 2 at the least. In the
//! quotient to heap s (n0 + p) + t, let the elements of the heaps have the period p from heap n0 ≥ 1
//! on. Then that is the quotient of the whole game, and the period holds for ever. For each option
//! of a larger heap has a heap of n0 + p or more, which can give up p tokens and keep its element.
//! So the larger heap and the one p below it have options with the same elements, and play alike.

use crate::games::{HeapRule, Ruleset, periods_at_end};

/// The numbers t and s of a rule that the theorem covers.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    take: u64,
    heaps: u64,
}

/// The least period of the heaps' elements, and the heap from which it holds.
#[derive(Clone, Copy)]
pub(crate) struct Period {
    pub(crate) period: u64,
    pub(crate) preperiod: u64,
    window: Window,
}

impl Window {
    pub(crate) fn of(rule: &dyn Ruleset) -> Option<Self> {
        let (take, heaps) = match rule.as_heap()? {
            HeapRule::Subtract(amounts) => (*amounts.last()?, 2),
            HeapRule::TakeAndBreak(code) if !code.unequal => {
                let heaps = if code.is_octal() { 2 } else { 3 };
                (code.digits.len() as u64 - 1, heaps)
            }
            _ => return None,
        };
        Some(Window { take, heaps })
    }

    /// The period that these elements of the heaps from 0 up prove, if they prove one.
    pub(super) fn period(self, elements: &[u32]) -> Option<Period> {
        let found = |(period, preperiod)| Period {
            period,
            preperiod,
            window: self,
        };
        let mut all = periods_at_end(elements, elements.len() / 2).map(found);
        all.find(|period| period.last_heap(1) < elements.len() as u64)
    }
}

impl Period {
    /// The heap from which every option has a heap that lies so many periods past the preperiod.
    /// With one period, it is the last that the theorem needs.
    pub(crate) fn last_heap(&self, periods: u64) -> u64 {
        let Window { take, heaps } = self.window;
        heaps * (self.preperiod.max(1) + periods * self.period) + take
    }
}
