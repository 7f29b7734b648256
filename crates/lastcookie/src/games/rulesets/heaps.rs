//! The rules of games on one heap, as data, each with a plain move generator.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{Arc, LazyLock};

use crate::Limit;
use crate::budget::Meter;
use crate::games::{Generator, Halt, Kind, Listed, Options, Ruleset, Shape};

/// The most members of an endless set that are listed as moves.
const MAX_LISTED: u64 = 1 << 22;

/// What one move may do to one part of a position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HeapRule {
    /// Take one of these amounts, which are positive, ascending and at least one.
    Subtract(Vec<u64>),
    /// Take any amount but these, which are positive and ascending. With none it is Nim.
    AllBut(Vec<u64>),
    /// Take an amount from an endless set.
    SubtractEndless(Endless),
    TakeAndBreak(Code),
}

/// An endless set of positive amounts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Endless {
    Squares,
    Primes,
    Fibonacci,
    Factorials,
    Triangular,
    /// 1, b, b², … for a base of 2 or more.
    Powers(u64),
    Listed(Arc<Listed>),
}

/// A take-and-break code.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    /// Bit j of digit k allows taking k tokens and leaving j non-empty heaps, for j up to 3.
    /// Digit 0 has only bits 2 and 3, and the last digit is not zero unless it is the only one.
    pub(crate) digits: Vec<u8>,
    /// Whether the two heaps of a split must differ, as in Grundy's game.
    pub(crate) unequal: bool,
}

fn as_set(mut amounts: Vec<u64>) -> Vec<u64> {
    amounts.sort_unstable();
    amounts.dedup();
    amounts
}

impl HeapRule {
    /// A subtraction game on positive `amounts`, in any order; there must be one at least.
    pub(crate) fn subtract(amounts: Vec<u64>) -> Self {
        HeapRule::Subtract(as_set(amounts))
    }

    /// The game that bars these positive `amounts`, in any order.
    pub(crate) fn all_but(amounts: Vec<u64>) -> Self {
        HeapRule::AllBut(as_set(amounts))
    }

    /// The game with this code: see [`Code::digits`]. One that only ever subtracts becomes a
    /// subtraction game, and gets that game's engines and theorems.
    pub(crate) fn take_and_break(mut digits: Vec<u8>, unequal: bool) -> Self {
        while digits.len() > 1 && digits.pop_if(|digit| *digit == 0).is_some() {}
        if digits.len() > 1 && digits.iter().all(|digit| matches!(digit, 0 | 3)) {
            let takes = (0..).zip(&digits).filter(|&(_, &digit)| digit == 3);
            return HeapRule::Subtract(takes.map(|(take, _)| take).collect());
        }
        HeapRule::TakeAndBreak(Code { digits, unequal })
    }

    /// Whether a move can leave more than one heap.
    pub(in crate::games) fn splits(&self) -> bool {
        matches!(self, HeapRule::TakeAndBreak(code) if code.digits.iter().any(|&digit| digit > 3))
    }

    pub(crate) fn is_nim(&self) -> bool {
        matches!(self, HeapRule::AllBut(barred) if barred.is_empty())
    }

    /// The least amount that a subtraction game allows.
    pub(crate) fn least_take(&self) -> Option<u64> {
        match self {
            HeapRule::SubtractEndless(set) => Some(set.least()),
            _ => self.runs(u64::MAX - 1).first().map(|run| *run.start()),
        }
    }

    /// Lists a set that is given by a formula. It must be called before the moves from heaps up to
    /// `most` are asked for.
    pub(in crate::games) fn prepare(&self, most: u64, meter: &Meter) -> Result<(), Limit> {
        match self {
            HeapRule::SubtractEndless(set) => set.prepare(most, meter),
            _ => Ok(()),
        }
    }

    /// The amounts up to `most` that a subtraction game allows, as ascending runs.
    pub(crate) fn runs(&self, most: u64) -> Vec<RangeInclusive<u64>> {
        let mut runs: Vec<RangeInclusive<u64>> = Vec::new();
        let mut allow = |first: u64, last: u64| {
            let joined = runs.pop_if(|run| run.end() + 1 == first);
            let run = joined.map_or(first, |run| *run.start())..=last.min(most);
            if !run.is_empty() {
                runs.push(run);
            }
        };
        match self {
            HeapRule::Subtract(amounts) => amounts
                .iter()
                .take_while(|&&amount| amount <= most)
                .for_each(|&amount| allow(amount, amount)),
            HeapRule::SubtractEndless(set) => set
                .up_to(most)
                .into_iter()
                .for_each(|amount| allow(amount, amount)),
            HeapRule::AllBut(barred) => {
                let mut first = 1;
                for &amount in barred.iter().take_while(|&&amount| amount <= most) {
                    if first < amount {
                        allow(first, amount - 1);
                    }
                    first = amount + 1;
                }
                allow(first, most);
            }
            HeapRule::TakeAndBreak(_) => {}
        }
        runs
    }
}

fn shape(splits: bool) -> &'static Shape {
    static SHAPES: LazyLock<[Shape; 2]> = LazyLock::new(|| {
        [false, true].map(|splits| Shape {
            splits,
            ..Shape::of_jars(1)
        })
    });
    &SHAPES[usize::from(splits)]
}

impl Ruleset for HeapRule {
    fn kind(&self) -> Kind<'_> {
        Kind::Heap(self)
    }

    fn guessed_end(&self) -> Option<&str> {
        match self {
            HeapRule::SubtractEndless(Endless::Listed(set)) => set.guessed_end.as_deref(),
            _ => None,
        }
    }

    fn shape(&self) -> &Shape {
        shape(self.splits())
    }

    fn generator(&self) -> Box<dyn Generator + '_> {
        Box::new(HeapGenerator {
            moves: HeapMoves::new(self, 0),
            reach: 0,
        })
    }
}

/// The moves of heaps of any size. It lists the amounts anew whenever a heap is past its reach.
struct HeapGenerator<'a> {
    moves: HeapMoves<'a>,
    reach: u64,
}

impl Generator for HeapGenerator<'_> {
    fn options(&mut self, numbers: &[u64], out: &mut Options, meter: &Meter) -> Result<(), Halt> {
        let (heap, rule) = (numbers[0], self.moves.rule);
        if heap > self.reach {
            let is_long = |set: &Endless| set.count_bound(heap) > MAX_LISTED;
            if heap >= 1 << 62 || matches!(rule, HeapRule::SubtractEndless(set) if is_long(set)) {
                return Err(Limit::Size.into());
            }
            rule.prepare(heap + heap / 2, meter)?;
            self.reach = heap + heap / 2;
            self.moves = HeapMoves::new(rule, self.reach);
        }
        let listed = self.moves.moves(heap, |left| {
            let left = if left.is_empty() { &[0] } else { left };
            (out.push_sum(left.chunks(1))).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        listed
            .break_value()
            .map_or(Ok(()), |limit| Err(limit.into()))
    }
}

/// A code whose last move leaves no heap, where a [`HeapRule`] leaves a heap of 0. The two differ only
/// beside a game that moves from 0 or forbids it.
impl Ruleset for Code {
    fn shape(&self) -> &Shape {
        shape(true)
    }

    fn generator(&self) -> Box<dyn Generator + '_> {
        Box::new(self)
    }
}

impl Generator for &Code {
    fn options(&mut self, numbers: &[u64], out: &mut Options, _: &Meter) -> Result<(), Halt> {
        let mut listed = Ok(());
        _ = self.moves(numbers[0], |left| {
            listed = out.push_sum(left.chunks(1));
            listed.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        });
        Ok(listed?)
    }
}

/// Lists the moves of a rule from heaps up to some size.
pub(in crate::games) struct HeapMoves<'a> {
    rule: &'a HeapRule,
    runs: Vec<RangeInclusive<u64>>,
}

impl<'a> HeapMoves<'a> {
    pub(in crate::games) fn new(rule: &'a HeapRule, largest_heap: u64) -> Self {
        HeapMoves {
            rule,
            runs: rule.runs(largest_heap),
        }
    }

    /// Calls `visit` with the non-empty heaps that each move leaves, ascending. Smaller takes come first.
    #[inline]
    pub(in crate::games) fn moves<B>(
        &self,
        heap: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        if let HeapRule::TakeAndBreak(code) = self.rule {
            return code.moves(heap, visit);
        }
        for run in self.runs.iter().take_while(|run| *run.start() <= heap) {
            for take in *run.start()..heap.min(run.end() + 1) {
                visit(&[heap - take])?;
            }
            if run.contains(&heap) {
                visit(&[])?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Code {
    /// Whether a move leaves two heaps at most, of any sizes.
    pub(in crate::games) fn is_octal(&self) -> bool {
        !self.unequal && self.digits.iter().all(|&digit| digit < 8)
    }

    pub(in crate::games) fn moves<B>(
        &self,
        heap: u64,
        mut visit: impl FnMut(&[u64]) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        for (rest, digit) in (0..=heap).rev().zip(&self.digits) {
            let may_leave = |heaps: u8| digit >> heaps & 1 == 1;
            if may_leave(0) && rest == 0 {
                visit(&[])?;
            }
            if may_leave(1) && rest > 0 {
                visit(&[rest])?;
            }
            if may_leave(2) {
                for small in 1..=rest.saturating_sub(self.unequal.into()) / 2 {
                    visit(&[small, rest - small])?;
                }
            }
            if may_leave(3) {
                for small in 1..=rest / 3 {
                    for middle in small..=(rest - small) / 2 {
                        visit(&[small, middle, rest - small - middle])?;
                    }
                }
            }
        }
        ControlFlow::Continue(())
    }
}

impl Endless {
    pub(in crate::games) fn least(&self) -> u64 {
        match self {
            Endless::Listed(set) => set.least(),
            _ => self.up_to(2)[0],
        }
    }

    /// Lists a set that is given by a formula. It must be called before [`up_to`](Self::up_to).
    pub(crate) fn prepare(&self, most: u64, meter: &Meter) -> Result<(), Limit> {
        match self {
            Endless::Listed(set) => set.prepare(most, meter),
            _ => Ok(()),
        }
    }

    /// The members up to `most`, ascending.
    pub(crate) fn up_to(&self, most: u64) -> Vec<u64> {
        let from_one = |next: &dyn Fn(u64, u64, u64) -> Option<u64>| {
            let (mut members, mut previous, mut member) = (Vec::new(), 1, Some(1));
            while let Some(current) = member.filter(|&member| member <= most) {
                members.push(current);
                member = next(members.len() as u64, previous, current);
                previous = current;
            }
            members
        };
        match self {
            Endless::Squares => from_one(&|count, _, last| last.checked_add(2 * count + 1)),
            Endless::Triangular => from_one(&|count, _, last| last.checked_add(count + 1)),
            Endless::Fibonacci => from_one(&|_, previous, last| last.checked_add(previous)),
            Endless::Factorials => from_one(&|count, _, last| last.checked_mul(count + 1)),
            Endless::Powers(base) => from_one(&|_, _, last| last.checked_mul(*base)),
            Endless::Listed(set) => set.up_to(most),
            Endless::Primes => crate::primes::below(most as usize + 1)
                .map(|prime| prime as u64)
                .collect(),
        }
    }

    /// No fewer than the members up to `most`, without listing them; for a formula, an estimate.
    pub(crate) fn count_bound(&self, most: u64) -> u64 {
        match self {
            Endless::Listed(set) => set.count(most),
            Endless::Squares | Endless::Triangular => 2 * most.isqrt() + 1,
            Endless::Primes => 2 * most / u64::from(most.max(2).ilog2()) + 2,
            Endless::Fibonacci | Endless::Factorials | Endless::Powers(_) => {
                self.up_to(most).len() as u64
            }
        }
    }
}
