//! Depth-first search in slices: a tree can be paused, shared among threads and sized up.
//!
//! A search calls [`Walk::branch`] at most once at each node. When its allowance runs out, the
//! children not yet visited are left as [`Task`]s, which any thread can take up by replaying the
//! path. So a search must branch the same way each time it reaches a node.
//!
//! A probe instead visits a random child or two of each node, and counts their work for all the
//! children. On average that gives the work of the whole tree (Knuth's estimate).

use std::ops::Range;

use dashu_int::UBig;

/// Why a search left its tree early.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Exit {
    /// These amounts make every jar.
    Found(Vec<UBig>),
    /// A number outgrew its type, so this tree proves nothing.
    Overflow,
}

pub(super) type Step<T = ()> = Result<T, Exit>;

/// A complete search for one number of moves.
pub(super) trait Tree {
    /// Visits the part of the tree that `walk` asks for.
    fn explore(&mut self, walk: &mut Walk) -> Step;
}

/// Some children of one node, with all that lies below them.
#[derive(Clone, Debug)]
pub(super) struct Task {
    path: Vec<usize>,
    turns: Range<usize>,
    /// Present if this is a probe, which covers nothing.
    seed: Option<u64>,
}

impl Task {
    pub(super) fn whole_tree() -> Self {
        Task {
            path: Vec::new(),
            turns: 0..usize::MAX,
            seed: None,
        }
    }

    pub(super) fn probe(seed: u64) -> Self {
        Task {
            seed: Some(seed),
            ..Task::whole_tree()
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.path.len()
    }

    /// Splits off the later half of the children, if there are several.
    pub(super) fn split(&mut self) -> Option<Task> {
        let Range { start, end } = self.turns;
        (end != usize::MAX && end - start > 1).then(|| {
            let middle = start + (end - start) / 2;
            self.turns.end = middle;
            Task {
                path: self.path.clone(),
                turns: middle..end,
                seed: None,
            }
        })
    }
}

struct Probe {
    random: fastrand::Rng,
    /// How many nodes the one at hand stands for.
    weight: f64,
    /// The work that has been weighed, and what it came to.
    weighed: u64,
    size: f64,
}

impl Probe {
    /// Weighs the work so far, and gives what follows another weight.
    fn reweigh(&mut self, work: u64, weight: f64) {
        self.size += (work - self.weighed) as f64 * self.weight;
        (self.weighed, self.weight) = (work, weight);
    }
}

/// What a slice has found that goes on past its first solution.
#[derive(Default)]
pub(super) struct Listing {
    pub(super) found: Vec<Vec<UBig>>,
    /// Whether a node had more children than can be visited.
    pub(super) is_partial: bool,
}

/// One slice of a search. Work is counted in units of about a nanosecond, never by a clock, so
/// that a search on one thread is repeatable.
pub(super) struct Walk {
    task: Task,
    path: Vec<usize>,
    allowance: u64,
    /// Whether the walk has got past the path that it replays.
    on_new_ground: bool,
    pub(super) work: u64,
    probe: Option<Probe>,
    pub(super) left_over: Vec<Task>,
    /// Present if every solution is wanted. No fewer moves may do, and amounts may repeat.
    pub(super) listing: Option<Listing>,
}

impl Walk {
    pub(super) fn new(task: Task, allowance: u64) -> Self {
        Walk {
            on_new_ground: task.turns.end == usize::MAX,
            probe: task.seed.map(|seed| Probe {
                random: fastrand::Rng::with_seed(seed),
                weight: 1.0,
                weighed: 0,
                size: 0.0,
            }),
            task,
            path: Vec::new(),
            allowance,
            work: 0,
            left_over: Vec::new(),
            listing: None,
        }
    }

    pub(super) fn listing(task: Task, allowance: u64) -> Self {
        Walk {
            listing: Some(Listing::default()),
            ..Walk::new(task, allowance)
        }
    }

    /// Takes in amounts that make every jar. That ends the search, unless it is a listing.
    pub(super) fn found(&mut self, amounts: Vec<UBig>) -> Step {
        let Some(listing) = &mut self.listing else {
            return Err(Exit::Found(amounts));
        };
        listing.found.push(amounts);
        self.charge(200);
        Ok(())
    }

    /// Counts work done at the current node.
    #[inline]
    pub(super) fn charge(&mut self, work: usize) {
        self.work += work as u64;
    }

    /// For a probe that has ended, its guess at the work of the whole tree.
    pub(super) fn size(&self) -> Option<f64> {
        let probe = self.probe.as_ref()?;
        Some(probe.size + (self.work - probe.weighed) as f64)
    }

    /// Calls `visit` for those of the `count` children that this slice covers.
    #[inline]
    pub(super) fn branch(
        &mut self,
        count: usize,
        mut visit: impl FnMut(&mut Walk, usize) -> Step,
    ) -> Step {
        let depth = self.path.len();
        let (mut sampled, mut weight) = (None, 1.0);
        let turns = if let Some(probe) = &mut self.probe {
            let taken = count.min(if self.work < self.allowance { 2 } else { 1 });
            (sampled, weight) = (Some(probe.random.usize(..count.max(1))), probe.weight);
            probe.reweigh(self.work, weight * count as f64 / taken.max(1) as f64);
            0..taken
        } else if self.on_new_ground {
            0..count
        } else if let Some(&turn) = self.task.path.get(depth) {
            turn..turn + 1
        } else {
            self.task.turns.clone()
        };
        let order = Scramble::new(count, &self.path);
        let mut child = sampled.unwrap_or_else(|| order.child_at(turns.start));
        for turn in turns.clone() {
            // The first child is always visited, so that every slice makes progress.
            if self.work >= self.allowance && turn != turns.start && sampled.is_none() {
                self.left_over.push(Task {
                    path: self.path.clone(),
                    turns: turn..turns.end,
                    seed: None,
                });
                break;
            }
            self.on_new_ground |= depth == self.task.path.len();
            self.path.push(turn);
            visit(self, child)?;
            self.path.pop();
            child = order.after(child);
        }
        if let Some(probe) = &mut self.probe {
            probe.reweigh(self.work, weight);
        }
        Ok(())
    }
}

/// Visits children in a mixed order, so that the first few are a fair sample of them all.
struct Scramble {
    count: usize,
    first: usize,
    stride: usize,
}

impl Scramble {
    fn new(count: usize, path: &[usize]) -> Self {
        /// A prime above every count, so that its multiples run through all children.
        const PRIME: u32 = 2_654_435_761;
        let count = count.max(1);
        let hash = path.iter().fold(PRIME, |hash, &turn| {
            (hash ^ turn as u32).wrapping_mul(PRIME)
        });
        Scramble {
            count,
            first: ((u64::from(hash) * count as u64) >> 32) as usize,
            stride: PRIME as usize % count,
        }
    }

    fn child_at(&self, turn: usize) -> usize {
        if turn == 0 {
            return self.first;
        }
        ((self.first as u64 + turn as u64 * self.stride as u64) % self.count as u64) as usize
    }

    fn after(&self, child: usize) -> usize {
        let next = child + self.stride;
        if next >= self.count {
            next - self.count
        } else {
            next
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    /// Runs a tree to its end, in slices of this much work.
    pub(in crate::jars) fn run(tree: &mut dyn Tree, allowance: u64) -> Step {
        let mut tasks = vec![Task::whole_tree()];
        while let Some(mut task) = tasks.pop() {
            tasks.extend(task.split());
            let mut walk = Walk::new(task, allowance);
            tree.explore(&mut walk)?;
            tasks.append(&mut walk.left_over);
        }
        Ok(())
    }

    /// A ragged tree that records its leaves.
    struct Leaves(Vec<Vec<usize>>);

    impl Leaves {
        fn node(&mut self, walk: &mut Walk, at: &[usize]) -> Step {
            walk.charge(1);
            if at.len() == 4 {
                self.0.push(at.to_vec());
                return Ok(());
            }
            let count = (5 + at.iter().sum::<usize>() * 3) % 7;
            walk.branch(count, |walk, child| {
                self.node(walk, &[at, &[child]].concat())
            })
        }
    }

    impl Tree for Leaves {
        fn explore(&mut self, walk: &mut Walk) -> Step {
            self.node(walk, &[])
        }
    }

    #[test]
    fn probes_average_the_work_of_the_whole_tree() {
        let walked = |task, allowance| {
            let mut walk = Walk::new(task, allowance);
            Leaves(Vec::new()).explore(&mut walk).unwrap();
            walk
        };
        let whole = walked(Task::whole_tree(), u64::MAX).work as f64;
        for allowance in [0, 5, u64::MAX] {
            let sizes = (0..4000).map(|seed| walked(Task::probe(seed), allowance).size().unwrap());
            assert!((sizes.sum::<f64>() / 4000.0 / whole - 1.0).abs() < 0.05);
        }
    }

    #[test]
    fn slices_of_any_size_visit_each_leaf_once() {
        let mut expected = vec![Vec::new()];
        for _ in 0..4 {
            expected = expected
                .iter()
                .flat_map(|at: &Vec<usize>| {
                    (0..(5 + at.iter().sum::<usize>() * 3) % 7)
                        .map(move |child| [at, &[child][..]].concat())
                })
                .collect();
        }
        assert!(expected.len() > 50);
        for allowance in [0, 1, 7, 30, u64::MAX] {
            let mut tree = Leaves(Vec::new());
            run(&mut tree, allowance).unwrap();
            tree.0.sort();
            assert_eq!(tree.0, expected);
        }
    }
}
