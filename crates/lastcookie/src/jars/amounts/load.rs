//! A quick test that the last three amounts cannot finish the job.
//!
//! The load at a shift is how many unmade jars the shifted sums make. With w taken in, the last two
//! amounts bring three shifts, so one of them bears a third of the jars that are left. That load is
//! the sum of two from before w, so one of those is heavy too. Heavy shifts are few, and each tests
//! 64 values of w at once.
//!
//! A jar counts once for each mask that makes it, and loads saturate. Both can only let more pass.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::bits::ones;
use crate::jars::instance::Narrow;

const LANES: usize = 64;
/// Searching one value of w costs about as much as testing this many heavy shifts.
const HEAVY_PER_BRANCH: usize = 30;

/// A load for each shift from 0 to the largest sum. Those up to twice that may be read, and are 0.
struct Table(Vec<u8>);

impl Table {
    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, shift: usize) -> u8x64<S> {
        u8x64::from_slice(simd, &self.0[shift..shift + LANES])
    }
}

pub(super) struct Loads {
    top: usize,
    /// How many jars are unmade, or the greatest load if that is less.
    needed: u8,
    /// Under the amounts before the last four, and with the first of those.
    before: Table,
    after: Table,
    /// The greatest load of `after`, and the shifts where it is heavy.
    peak: u8,
    heavy: Vec<usize>,
    pub(super) work: usize,
}

pub(super) fn memory(top: usize) -> usize {
    2 * table_size(top) + 2 * (HEAVY_PER_BRANCH + 1) * LANES * size_of::<usize>()
}

fn table_size(top: usize) -> usize {
    2 * top + 2 * LANES
}

impl Loads {
    pub(super) fn new(top: usize) -> Self {
        let table = || Table(vec![0; table_size(top)]);
        Loads {
            top,
            needed: 0,
            before: table(),
            after: table(),
            peak: 0,
            heavy: Vec::new(),
            work: 0,
        }
    }

    /// Tabulates the loads of the `unmade` jars under `amounts`.
    #[inline(always)]
    pub(super) fn reset<S: Simd>(
        &mut self,
        simd: S,
        instance: &Narrow,
        unmade: &[usize],
        amounts: &[usize],
    ) {
        self.before.0[..=self.top].fill(0);
        self.needed = u8::try_from(unmade.len()).unwrap_or(u8::MAX);
        for way in unmade.iter().flat_map(|&jar| instance.ways(jar)) {
            self.before.0[way] += 1;
        }
        for &amount in amounts {
            for shift in (0..=self.top).step_by(LANES) {
                let further = self.before.lanes(simd, shift + amount);
                let load = self.before.lanes(simd, shift).saturating_add(further);
                load.store_slice(&mut self.before.0[shift..shift + LANES]);
            }
        }
        self.work += 20 + 4 * unmade.len() + (amounts.len() + 1) * self.top / LANES;
    }

    /// Takes in the fourth amount from the end, if there is one.
    #[inline(always)]
    pub(super) fn set_fourth<S: Simd>(&mut self, simd: S, amount: Option<usize>) {
        let size = (self.top + 1).next_multiple_of(LANES);
        let without = self.before.0[..size].chunks_exact(LANES);
        let with = self.before.0[amount.unwrap_or(self.top + 1)..][..size].chunks_exact(LANES);
        let mut peak = u8x64::splat(simd, 0);
        for ((load, without), with) in self.after.0.chunks_exact_mut(LANES).zip(without).zip(with) {
            let sum =
                u8x64::from_slice(simd, without).saturating_add(u8x64::from_slice(simd, with));
            sum.store_slice(load);
            peak = peak.max(sum);
        }
        self.peak = peak.reduce_max();
        self.work += 5 + size / LANES / 2;
    }

    /// Adds to `passed` the values of w in `window` after which two amounts may do.
    #[inline(always)]
    pub(super) fn sift<S: Simd>(&mut self, simd: S, window: Range<usize>, passed: &mut Vec<usize>) {
        let loads = &self.after;
        let left = self.needed.saturating_sub(loads.0[0]);
        let present = |first: usize| u64::MAX >> (first + LANES).saturating_sub(window.end);
        let mut by_w = u8x64::splat(simd, 0);
        for first in window.clone().step_by(LANES) {
            let present = mask8x64::from_bitmask(simd, present(first));
            by_w = present.select(by_w.max(loads.lanes(simd, first)), by_w);
        }
        let least_heavy = left.saturating_sub(by_w.reduce_max()).div_ceil(6);
        self.work += 5 + window.len() / LANES;
        if self.peak < least_heavy {
            return;
        }
        self.heavy.clear();
        self.work += self.top / LANES;
        let most_heavy = HEAVY_PER_BRANCH * window.len().min(LANES);
        for first in (window.start..=self.top).step_by(LANES) {
            let heavy = loads.lanes(simd, first).simd_ge(least_heavy).to_bitmask();
            self.heavy.extend(ones(heavy).map(|lane| first + lane));
            if least_heavy == 0 || self.heavy.len() > most_heavy {
                return passed.extend(window);
            }
        }
        self.work += 2 * self.heavy.len();
        for first in window.clone().step_by(LANES) {
            let mut best = u8x64::splat(simd, 0);
            for &shift in &self.heavy {
                let mut partner = loads.lanes(simd, shift + first);
                // The shift that w carries to a heavy one is itself at least w.
                if shift >= 2 * first {
                    partner = partner.max(self.behind(simd, shift - first));
                }
                best = best.max(partner.saturating_add(loads.0[shift]));
            }
            let reached = (loads.lanes(simd, first).saturating_add(best))
                .saturating_add(best.saturating_add(best));
            let enough = reached.simd_ge(left).to_bitmask() & present(first);
            passed.extend(ones(enough).map(|lane| first + lane));
            self.work += 2 + self.heavy.len();
        }
    }

    /// The loads at `shift` and the shifts before it, in falling order, and 0 past the first.
    #[inline(always)]
    fn behind<S: Simd>(&self, simd: S, shift: usize) -> u8x64<S> {
        match shift.checked_sub(LANES - 1) {
            Some(first) => self.after.lanes(simd, first).reverse(),
            None => {
                let places = u8x64::from_fn(simd, |lane| (shift as u8).wrapping_sub(lane as u8));
                self.after.lanes(simd, 0).swizzle_dyn_precise(places)
            }
        }
    }
}
