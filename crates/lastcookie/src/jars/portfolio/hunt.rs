//! One complete search for one number of moves, shared out in slices.

use std::sync::Arc;

use dashu_int::ops::BitTest;
use fearless_simd::Level;

use crate::jars::bounds::Core;
use crate::jars::instance::Instance;
use crate::jars::walk::{Step, Task, Tree, Walk};
use crate::jars::{SearchMethod, amounts, masks};

/// With more tasks waiting than this, the newest is taken, which keeps their number down.
const MAX_WAITING: usize = 2048;
/// The share of a search's work that goes to probes: at first, and once it has done so much work.
const EARLY_PROBING: f64 = 1.0 / 5.0;
const LATE_PROBING: f64 = 1.0 / 50.0;
const EARLY_WORK: f64 = 1e7;

/// What is searched, and how.
#[derive(Clone)]
pub(super) struct Quarry {
    pub(super) instance: Arc<Instance>,
    /// Present where the instance is only the smallest sums of the real one.
    pub(super) core: Option<Core>,
    pub(super) moves: usize,
    pub(super) method: SearchMethod,
    /// Whether the search by masks needs integers wider than a word.
    pub(super) wide: bool,
}

impl Quarry {
    pub(super) fn new(
        instance: Arc<Instance>,
        core: Option<Core>,
        moves: usize,
        method: SearchMethod,
    ) -> Self {
        Quarry {
            wide: instance.top().bit_len() > 56,
            instance,
            core,
            moves,
            method,
        }
    }

    pub(super) fn widened(&self) -> Self {
        Quarry {
            wide: true,
            ..self.clone()
        }
    }

    /// The bytes that each thread needs, or nothing if the method cannot take this at all.
    pub(super) fn memory(&self) -> Option<usize> {
        match self.method {
            SearchMethod::Masks => {
                (self.moves <= masks::MAX_MOVES).then(|| masks::memory(&self.instance, self.moves))
            }
            SearchMethod::Amounts => (*self.instance.top() <= amounts::MAX_SUM.into())
                .then(|| amounts::memory(&self.instance, self.moves)),
        }
    }

    /// The least work that a slice can take.
    pub(super) fn entry_fee(&self) -> f64 {
        let size = match self.method {
            SearchMethod::Masks => 40 << self.moves,
            SearchMethod::Amounts => 2 * usize::try_from(self.instance.top()).unwrap_or(0),
        };
        (size + 20 * self.instance.targets.len()) as f64
    }

    pub(super) fn tree(&self, level: Level) -> Step<Box<dyn Tree>> {
        match self.method {
            SearchMethod::Masks => masks::tree(&self.instance, self.moves, self.wide, level),
            SearchMethod::Amounts => amounts::tree(&self.instance, self.moves, level),
        }
    }
}

/// The random descents that have sized up a tree.
#[derive(Default)]
struct Probes {
    count: f64,
    sum_of_sizes: f64,
    spent: f64,
}

pub(super) struct Hunt {
    pub(super) quarry: Arc<Quarry>,
    waiting: Vec<Task>,
    running: usize,
    spent: f64,
    probes: Probes,
    random: fastrand::Rng,
}

impl Hunt {
    pub(super) fn new(quarry: Quarry) -> Self {
        Hunt {
            quarry: Arc::new(quarry),
            waiting: vec![Task::whole_tree()],
            running: 0,
            spent: 0.0,
            probes: Probes::default(),
            random: fastrand::Rng::with_seed(0),
        }
    }

    pub(super) fn has_work(&self) -> bool {
        !self.waiting.is_empty()
    }

    /// Whether the whole tree has been searched.
    pub(super) fn is_over(&self) -> bool {
        self.waiting.is_empty() && self.running == 0
    }

    /// A guess at the work left, once there is anything to go by.
    pub(super) fn work_left(&self) -> Option<f64> {
        let size = self.probes.sum_of_sizes / self.probes.count;
        (self.probes.count > 0.0).then(|| (size - self.spent).max(0.0) + self.spent / 4.0)
    }

    /// Hands out a task, or now and then a probe.
    pub(super) fn take_or_probe(&mut self) -> Task {
        let due = self.spent.min(EARLY_WORK) * EARLY_PROBING + self.spent * LATE_PROBING;
        if self.probes.spent < due {
            Task::probe(self.random.u64(..))
        } else {
            self.take()
        }
    }

    /// Hands out a task. Picking at random, and rather near the root, samples the whole tree, which
    /// finds a solution sooner.
    pub(super) fn take(&mut self) -> Task {
        let count = self.waiting.len();
        let picks = [(); 12].map(|()| self.random.usize(..count));
        let shallow = picks
            .into_iter()
            .min_by_key(|&pick| self.waiting[pick].depth());
        let mut task = self
            .waiting
            .swap_remove(shallow.filter(|_| count < MAX_WAITING).unwrap_or(count - 1));
        if self.waiting.is_empty() {
            self.waiting.extend(task.split());
        }
        self.running += 1;
        task
    }

    pub(super) fn give_back(&mut self, walk: Walk, work: f64) {
        if let Some(size) = walk.size() {
            self.probes.count += 1.0;
            self.probes.sum_of_sizes += size;
            self.probes.spent += work;
        } else {
            self.running -= 1;
            self.waiting.extend(walk.left_over.into_iter().rev());
            self.spent += work;
        }
    }
}
