//! The last four amounts v ≤ w ≤ x ≤ y, where the search spends its time.
//!
//! The [`Loads`] rule out most pairs v, w. With those two in a cover table, x and y finish the job if
//! the entries 0, x, y and x + y hold every jar.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::Prefix;
use super::cover::{Cover, JARS, LANES, followed};
use super::load::Loads;
use super::sum_set::SumSet;
use crate::bits::ones;
use crate::jars::walk::{Step, Walk};

/// A longer run of values of x is split, so that the walk can pause within it.
const LONGEST_RUN: usize = 512;
/// A listing can pause after this many values of y, each of which may be a solution.
const LISTED_RUN: usize = 32;

pub(super) struct LastFour {
    level: Level,
    loads: Loads,
    /// The values of w that the loads leave.
    passed: Vec<usize>,
    /// The tables before v, before w and after w.
    stem: Cover,
    before: Cover,
    after: Cover,
    /// In a listing: each x for which the table allows some y, with the values from that y on.
    leads: Vec<(usize, Range<usize>)>,
}

/// The node whose last four amounts are sought.
struct Stem<'a> {
    prefix: &'a Prefix,
    sums: &'a SumSet,
    sum: usize,
    unmade: &'a [usize],
    /// The jar of each bit of the table. The extra entry stands in when all of those are made.
    jars: [usize; JARS + 1],
    all: u32,
    /// Past this bit the table skips jars.
    skips_after: usize,
}

impl Stem<'_> {
    /// A jar that the next amount cannot exceed, where the table's jars in `made` are made.
    #[inline(always)]
    fn cap(&self, made: u32) -> usize {
        self.jars[made.trailing_ones() as usize]
    }

    /// The bits of the jars that are less than `value`.
    #[inline(always)]
    fn below(&self, value: usize) -> u32 {
        let mut bits = 0;
        for (bit, &jar) in self.jars[..JARS].iter().enumerate() {
            bits |= u32::from(jar < value) << bit;
        }
        bits & self.all
    }

    /// Checks some last amounts against every jar, since the table may follow only some.
    #[inline(never)]
    fn try_amounts(&self, walk: &mut Walk, last: &[usize]) -> Step {
        let instance = &self.prefix.instance;
        let shifts = &mut [0; 16][..1 << last.len()];
        for (mask, shift) in shifts.iter_mut().enumerate() {
            *shift = last
                .iter()
                .enumerate()
                .map(|(bit, amount)| amount * (mask >> bit & 1))
                .sum();
        }
        let made = |way: usize| {
            shifts
                .iter()
                .any(|&shift| way >= shift && self.sums.contains(way - shift))
        };
        let (smallest, rest) = self.unmade.split_at(self.skips_after);
        let mut jars = rest.iter().chain(smallest);
        let missed = jars.position(|&jar| !instance.ways(jar).any(made));
        if walk.listing.is_some() {
            walk.charge(10 * (1 + missed.unwrap_or(self.unmade.len())));
        }
        if missed.is_none() {
            return walk.found(instance.complete(&[&self.prefix.amounts, last].concat()));
        }
        Ok(())
    }
}

impl LastFour {
    pub(super) fn new(top: usize, level: Level) -> Self {
        LastFour {
            level,
            loads: Loads::new(top),
            passed: Vec::new(),
            stem: Cover::new(top),
            before: Cover::new(top),
            after: Cover::new(top),
            leads: Vec::new(),
        }
    }

    /// Searches with v in `window`. A search for just three amounts has the window `0..1`.
    pub(super) fn explore(
        &mut self,
        walk: &mut Walk,
        prefix: &Prefix,
        sums: &SumSet,
        unmade: &[usize],
        window: Range<usize>,
    ) -> Step {
        let instance = &prefix.instance;
        let followed = followed(unmade);
        let mut jars = [unmade[unmade.len() - 1]; JARS + 1];
        jars[..followed.len()].copy_from_slice(&followed);
        let stem = Stem {
            prefix,
            sums,
            sum: prefix.sum(),
            unmade,
            jars,
            all: u32::MAX >> (JARS - followed.len()),
            skips_after: followed
                .iter()
                .zip(unmade)
                .take_while(|(a, b)| a == b)
                .count(),
        };
        self.stem.reset(instance, &followed);
        dispatch!(self.level, simd => {
            self.loads.reset(simd, instance, unmade, &prefix.amounts);
            for &amount in &prefix.amounts {
                self.stem.add(simd, amount, instance.top);
            }
        });
        walk.charge(std::mem::take(&mut self.loads.work));
        walk.charge(250 + (prefix.amounts.len() + 1) * instance.top / LANES / 2);
        walk.branch(window.len(), |walk, index| {
            self.last_three(walk, &stem, window.start + index)
        })
    }

    #[inline(always)]
    fn last_three(&mut self, walk: &mut Walk, stem: &Stem, v: usize) -> Step {
        let (prefix, made) = (stem.prefix, self.stem.at(v));
        walk.charge(25);
        if made == stem.all {
            stem.try_amounts(walk, &[v])?;
        }
        let ws = prefix.window(3, stem.sum + v, v, stem.cap(made));
        if ws.is_empty() {
            return Ok(());
        }
        self.passed.clear();
        dispatch!(self.level, simd => {
            self.loads.set_fourth(simd, (v > 0).then_some(v));
            self.loads.sift(simd, ws, &mut self.passed);
            if !self.passed.is_empty() {
                self.before.set_with(simd, &self.stem, v, 0..=prefix.instance.top);
                self.loads.work += 10 + prefix.instance.top / LANES / 2;
            }
        });
        walk.charge(std::mem::take(&mut self.loads.work));
        if self.passed.is_empty() {
            return Ok(());
        }
        walk.branch(self.passed.len(), |walk, index| {
            self.split_last_two(walk, stem, [v, self.passed[index]])
        })
    }

    #[inline(always)]
    fn split_last_two(&mut self, walk: &mut Walk, stem: &Stem, [v, w]: [usize; 2]) -> Step {
        let made = self.before.at(0) | self.before.at(w);
        walk.charge(15);
        if made == stem.all {
            stem.try_amounts(walk, &[v, w])?;
        }
        let xs = stem.prefix.window(2, stem.sum + v + w, w, stem.cap(made));
        if xs.is_empty() {
            return Ok(());
        }
        if xs.len() <= LONGEST_RUN {
            return self.last_two(walk, stem, [v, w], xs);
        }
        walk.branch(xs.len().div_ceil(LONGEST_RUN), |walk, run| {
            let start = xs.start + run * LONGEST_RUN;
            self.last_two(walk, stem, [v, w], start..xs.end.min(start + LONGEST_RUN))
        })
    }

    fn last_two(
        &mut self,
        walk: &mut Walk,
        stem: &Stem,
        [v, w]: [usize; 2],
        xs: Range<usize>,
    ) -> Step {
        self.leads.clear();
        let work = dispatch!(self.level, simd => self.last_two_with(simd, walk, stem, [v, w], xs))?;
        walk.charge(work * 3 / 2);
        if self.leads.is_empty() {
            return Ok(());
        }
        walk.branch(self.leads.len(), |walk, lead| {
            let (x, ys) = self.leads[lead].clone();
            walk.branch(ys.len().div_ceil(LISTED_RUN), |walk, run| {
                let mut ys = ys.clone().skip(run * LISTED_RUN).take(LISTED_RUN);
                ys.try_for_each(|y| stem.try_amounts(walk, &[v, w, x, y]))
            })
        })
    }

    #[inline(always)]
    fn last_two_with<S: Simd>(
        &mut self,
        simd: S,
        walk: &mut Walk,
        stem: &Stem,
        [v, w]: [usize; 2],
        xs: Range<usize>,
    ) -> Step<usize> {
        let (prefix, before) = (stem.prefix, &self.before);
        let (sum, made) = (stem.sum + v + w, before.at(0) | before.at(w));
        // Jars below the least possible y are left to x alone, which rules out most x.
        let least_y = prefix.window(1, sum + xs.end - 1, xs.start, 0).start;
        let left_to_x = stem.below(least_y) & !made;
        let mut work = 10;
        let mut filled = xs.start;
        for first_x in xs.clone().step_by(LANES) {
            let by_x = before.lanes(simd, first_x) | before.lanes(simd, first_x + w);
            let fitting = (by_x & left_to_x).simd_eq(left_to_x).to_bitmask()
                & ((1 << (xs.end - first_x).min(LANES)) - 1);
            work += 2;
            for lane in ones(fitting) {
                work += 3;
                let (x, made) = (first_x + lane, made | by_x[lane]);
                if made == stem.all {
                    stem.try_amounts(walk, &[v, w, x])?;
                }
                let ys = prefix.window(1, sum + x, x, stem.cap(made));
                if ys.is_empty() {
                    continue;
                }
                let farthest = (x + ys.end).min(prefix.instance.top);
                if filled <= farthest {
                    self.after.set_with(simd, before, w, filled..=farthest);
                    work += (farthest - filled) / LANES / 2;
                    filled += (farthest + 1 - filled).next_multiple_of(LANES);
                }
                work += ys.len() / LANES / 2;
                'ys: for first_y in ys.clone().step_by(LANES) {
                    let by_all = self.after.lanes(simd, first_y)
                        | self.after.lanes(simd, first_y + x)
                        | made;
                    for y in ones(by_all.simd_eq(stem.all).to_bitmask()).map(|lane| first_y + lane)
                    {
                        if y < ys.end && walk.listing.is_some() {
                            self.leads.push((x, y..ys.end));
                            break 'ys;
                        } else if y < ys.end {
                            work += 50;
                            stem.try_amounts(walk, &[v, w, x, y])?;
                        }
                    }
                }
            }
        }
        Ok(work)
    }
}
