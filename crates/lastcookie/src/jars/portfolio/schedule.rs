//! Decides which method runs next.
//!
//! Each method has a lane, and each lane a share of the time. The lane that has had the least, for
//! its share, goes next. Among complete searches, the one that looks nearest its end gets the most.

use std::ops::Range;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::hunt::{Hunt, Quarry};
use super::job::Job;
use crate::jars::bounds::{Bound, Core};
use crate::jars::instance::Instance;
use crate::jars::walk::{Task, Walk};
use crate::jars::{SearchMethod, amounts};

/// Slices grow with the work done, from quick answers for easy sets to a few milliseconds.
const SLICE: Range<f64> = 20_000.0..3_000_000.0;
/// The share of a search that looks hopeless beside another.
const LEAST_SHARE: f64 = 1.0 / 40.0;
/// The share of a search that can only improve the upper bound, or works on a core.
const SIDE_SHARE: f64 = 0.25;
/// Cores are tried among this many of the smallest sums.
const LARGEST_CORE: usize = 200;

/// Why a complete search runs.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// Settles whether the lower bound is the answer.
    Lower,
    /// Looks for one move fewer than the best plan.
    Upper,
    /// Tries to raise the lower bound through the smallest sums and a growth chain.
    Core,
}

enum Method {
    Hunt(Hunt, Aim),
    Job { job: Job, running: bool },
}

struct Lane {
    id: usize,
    method: Method,
    /// The work it has had, over its share.
    served: f64,
}

pub(super) enum Assignment {
    Slice {
        quarry: Arc<Quarry>,
        task: Task,
        allowance: u64,
    },
    Job(Job),
}

pub(super) struct Schedule {
    instance: Arc<Instance>,
    memory: usize,
    lanes: Vec<Lane>,
    lanes_opened: usize,
    /// The bounds that the lanes were opened for.
    bounds: Range<usize>,
    /// The cores not yet shown useless, the smallest last.
    cores: Vec<(Core, Arc<Instance>)>,
    /// How much every lane has been served, more or less. New lanes start here.
    now: f64,
    pub(super) spent: f64,
    /// Whether some method was left out for want of memory.
    pub(super) short_of_memory: bool,
}

impl Schedule {
    pub(super) fn new(instance: Arc<Instance>, sums: &[UBig], memory: usize) -> Self {
        let mut schedule = Schedule {
            cores: cores(&instance, sums),
            instance,
            memory,
            lanes: Vec::new(),
            lanes_opened: 0,
            bounds: 0..0,
            now: 0.0,
            spent: 0.0,
            short_of_memory: false,
        };
        for job in Job::first_rounds(&schedule.instance) {
            schedule.open_job(job, 0.0);
        }
        schedule
    }

    fn open(&mut self, method: Method, memory: usize, served: f64) {
        if memory > self.memory {
            self.short_of_memory = true;
            return;
        }
        self.lanes.push(Lane {
            id: self.lanes_opened,
            method,
            served,
        });
        self.lanes_opened += 1;
    }

    fn open_job(&mut self, job: Job, served: f64) {
        self.open(
            Method::Job {
                job,
                running: false,
            },
            job.memory(&self.instance),
            served,
        );
    }

    fn open_hunt(&mut self, quarry: Quarry, aim: Aim) {
        if let Some(memory) = quarry.memory() {
            let served = self.now + quarry.entry_fee();
            self.open(Method::Hunt(Hunt::new(quarry), aim), memory, served);
        }
    }

    fn hunts(&self) -> impl Iterator<Item = (&Hunt, Aim)> {
        self.lanes.iter().filter_map(|lane| match &lane.method {
            Method::Hunt(hunt, aim) => Some((hunt, *aim)),
            Method::Job { .. } => None,
        })
    }

    /// Closes the searches that new bounds make pointless, and opens those that they call for.
    pub(super) fn aim_at(&mut self, bounds: Range<usize>) {
        if bounds == self.bounds {
            return;
        }
        self.bounds = bounds.clone();
        self.lanes.retain_mut(|lane| match &mut lane.method {
            Method::Hunt(hunt, aim) => {
                let links = hunt.quarry.core.as_ref().map_or(0, |core| core.chain.len());
                let moves = hunt.quarry.moves + links;
                if *aim == Aim::Upper && moves == bounds.start {
                    *aim = Aim::Lower;
                }
                moves
                    == if *aim == Aim::Upper {
                        bounds.end - 1
                    } else {
                        bounds.start
                    }
            }
            Method::Job { .. } => true,
        });
        self.open_hunts(Aim::Lower, self.instance.clone(), None, bounds.start);
        if bounds.len() > 1 {
            self.open_hunts(Aim::Upper, self.instance.clone(), None, bounds.end - 1);
        }
        self.open_core();
    }

    fn open_hunts(&mut self, aim: Aim, instance: Arc<Instance>, core: Option<Core>, moves: usize) {
        for method in [SearchMethod::Amounts, SearchMethod::Masks] {
            if !self
                .hunts()
                .any(|(hunt, other)| other == aim && hunt.quarry.method == method)
            {
                let quarry = Quarry::new(instance.clone(), core.clone(), moves, method);
                self.open_hunt(quarry, aim);
            }
        }
    }

    fn open_core(&mut self) {
        while let Some((core, instance)) = self.cores.last().cloned() {
            let moves = self
                .bounds
                .start
                .saturating_sub(core.chain.len())
                .max(Bound::counting(core.base).moves);
            if moves < core.base.min(instance.top().bit_len())
                && moves + core.chain.len() == self.bounds.start
            {
                return self.open_hunts(Aim::Core, instance, Some(core), moves);
            }
            self.cores.pop();
        }
    }

    /// The work left to the search with this aim that looks nearest its end.
    fn least_left(&self, aim: Aim) -> Option<f64> {
        let rivals = self.hunts().filter(|&(_, other)| other == aim);
        rivals
            .filter_map(|(rival, _)| rival.work_left())
            .reduce(f64::min)
    }

    fn share(&self, method: &Method) -> f64 {
        match method {
            Method::Job { job, .. } => job.share(
                &self.instance,
                &self.bounds,
                self.least_left(Aim::Lower).unwrap_or(0.0),
            ),
            Method::Hunt(hunt, aim) => {
                let both = self.least_left(*aim).zip(hunt.work_left());
                let promise =
                    both.map_or(1.0, |(least, own)| (least / own).powi(2).max(LEAST_SHARE));
                promise * if *aim == Aim::Lower { 1.0 } else { SIDE_SHARE }
            }
        }
    }

    /// The next piece of work and its lane, unless all that is left is being worked on.
    pub(super) fn assign(&mut self) -> Option<(usize, Assignment)> {
        // A job cannot pause, so it waits until its whole cost is due to it.
        let due = |lane: &Lane| match &lane.method {
            Method::Hunt(hunt, _) => hunt.has_work().then_some(lane.served),
            Method::Job { job, running } => (!running).then(|| {
                lane.served + job.work(&self.instance, self.bounds.end) / self.share(&lane.method)
            }),
        };
        let ready = self
            .lanes
            .iter()
            .enumerate()
            .filter_map(|(index, lane)| Some((index, due(lane)?)));
        let (index, due) = ready.min_by(|a, b| a.1.total_cmp(&b.1))?;
        self.now = self.now.max(due);
        let share = self.share(&self.lanes[index].method);
        let lane = &mut self.lanes[index];
        let assignment = match &mut lane.method {
            Method::Hunt(hunt, _) => {
                let allowance = (self.spent / 16.0 * share).clamp(SLICE.start, SLICE.end) as u64;
                Assignment::Slice {
                    quarry: hunt.quarry.clone(),
                    task: hunt.take_or_probe(),
                    allowance,
                }
            }
            Method::Job { job, running } => {
                *running = true;
                Assignment::Job(*job)
            }
        };
        Some((lane.id, assignment))
    }

    pub(super) fn is_open(&self, id: usize) -> bool {
        self.find(id).is_some()
    }

    /// Whether nothing is left to try.
    pub(super) fn is_empty(&self) -> bool {
        self.lanes.is_empty()
    }

    fn find(&self, id: usize) -> Option<usize> {
        self.lanes.iter().position(|lane| lane.id == id)
    }

    fn close(&mut self, id: usize) -> Option<Lane> {
        Some(self.lanes.remove(self.find(id)?))
    }

    /// Takes in a slice that found nothing. True if that was the last of its tree.
    pub(super) fn slice_ended(&mut self, id: usize, walk: Walk) -> bool {
        let work = walk.work as f64 + 1000.0;
        self.spent += work;
        let Some(index) = self.find(id) else {
            return false;
        };
        let Method::Hunt(hunt, _) = &mut self.lanes[index].method else {
            return false;
        };
        hunt.give_back(walk, work);
        let over = hunt.is_over();
        self.lanes[index].served += work / self.share(&self.lanes[index].method);
        over
    }

    /// Drops a search that found amounts. If it was on a core, that core can never raise the bound.
    pub(super) fn found(&mut self, id: usize) {
        if let Some(Lane {
            method: Method::Hunt(_, Aim::Core),
            ..
        }) = self.close(id)
        {
            self.lanes
                .retain(|lane| !matches!(lane.method, Method::Hunt(_, Aim::Core)));
            self.cores.pop();
            self.open_core();
        }
    }

    /// Starts a search again on wider integers, or drops it if it had those.
    pub(super) fn overflowed(&mut self, id: usize) {
        if let Some(Lane {
            method: Method::Hunt(hunt, aim),
            ..
        }) = self.close(id)
            && !hunt.quarry.wide
        {
            self.open_hunt(hunt.quarry.widened(), aim);
        }
    }

    pub(super) fn job_ended(&mut self, id: usize, work: f64) {
        self.spent += work;
        if let Some(lane) = self.close(id)
            && let Method::Job { job, .. } = lane.method
            && let Some(next) = job.next_round(&self.instance, self.bounds.end)
        {
            self.open_job(next, lane.served + work / self.share(&lane.method));
        }
    }
}

/// For each length of growth chain, the most sums that it can stand on; the smallest core last.
/// The sums that the search by amounts can take are a core too, where it cannot take them all.
fn cores(instance: &Instance, sums: &[UBig]) -> Vec<(Core, Arc<Instance>)> {
    let narrow = instance
        .targets
        .partition_point(|target| *target <= (amounts::MAX_SUM / 16).into());
    let mut cores: Vec<Core> = Vec::new();
    for base in (3..sums.len().min(LARGEST_CORE)).rev() {
        let core = Core::new(sums, base);
        let longest = cores.last().map_or(0, |core| core.chain.len());
        if core.chain.len() > longest || base == narrow && *instance.top() > amounts::MAX_SUM.into()
        {
            cores.push(core);
        }
    }
    let with_base = |core: Core| {
        let base = Instance {
            targets: sums[..core.base].to_vec(),
            total: None,
        };
        (core, Arc::new(base))
    };
    cores.into_iter().map(with_base).collect()
}
