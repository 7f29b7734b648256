//! The methods that run in one go, each in rounds of growing effort.

use std::ops::Range;

use dashu_int::ops::BitTest;
use fearless_simd::Level;

use crate::jars::greedy::Rule;
use crate::jars::instance::Instance;
use crate::jars::lattice::chance;
use crate::jars::referee::Referee;
use crate::jars::{beam, lattice};

/// One move of a greedy rule cannot be interrupted, so it must take less work than this.
const MAX_GREEDY_STEP: usize = 60_000_000;
const FIRST_LATTICE: usize = 24;
const MOST_ATTEMPTS: usize = 1 << 18;
const FIRST_BEAM: usize = 4;
const WIDEST_BEAM: usize = 1 << 16;
/// A guesser gets the time of a complete search that has this much work left, and more beyond.
const LONG_SEARCH: f64 = 3e9;
/// Where one move alone is in doubt, that also takes this many times the work of the guesser's round.
const PATIENCE: f64 = 400.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Job {
    Greedy(Rule),
    Lattice { jars: usize },
    Chance { attempts: usize },
    Beam { width: usize },
}

fn words(instance: &Instance) -> usize {
    instance.top().as_words().len()
}

/// How many numbers the lattice can be built on.
fn numbers(instance: &Instance) -> usize {
    (instance.targets.len() + instance.total.iter().len()).min(lattice::MAX_JARS)
}

impl Job {
    /// The first round of each method that can take the instance.
    pub(super) fn first_rounds(instance: &Instance) -> Vec<Job> {
        let jars = instance.targets.len();
        let rules = [Rule::TakeMostCookies, Rule::EmptyMostJars].into_iter();
        let mut jobs: Vec<Job> = rules
            .filter(|rule| rule.work_per_move(jars, words(instance)) < MAX_GREEDY_STEP)
            .map(Job::Greedy)
            .collect();
        if instance.top().bit_len() >= lattice::MIN_BITS && numbers(instance) > 1 {
            jobs.push(Job::lattice(instance, FIRST_LATTICE));
        }
        if (3..=chance::MAX_JARS).contains(&numbers(instance))
            && instance.top().bit_len() <= chance::MAX_BITS
        {
            jobs.push(Job::Chance { attempts: 1 });
        }
        if jars <= beam::MAX_JARS && *instance.top() <= beam::MAX_SUM.into() {
            jobs.push(Job::Beam { width: FIRST_BEAM });
        }
        jobs
    }

    /// A round on about this many jars, or on all if that is not many more.
    fn lattice(instance: &Instance, jars: usize) -> Job {
        let all = numbers(instance);
        Job::Lattice {
            jars: if all < jars * 3 / 2 { all } else { jars },
        }
    }

    pub(super) fn next_round(self, instance: &Instance, upper: usize) -> Option<Job> {
        match self {
            Job::Greedy(_) => None,
            Job::Lattice { jars } => {
                (jars < numbers(instance)).then(|| Job::lattice(instance, 2 * jars))
            }
            Job::Chance { attempts } => {
                let is_useful =
                    attempts < MOST_ATTEMPTS && chance::may_save(numbers(instance), upper);
                is_useful.then_some(Job::Chance {
                    attempts: 2 * attempts,
                })
            }
            Job::Beam { width } => (width < WIDEST_BEAM).then_some(Job::Beam { width: 4 * width }),
        }
    }

    /// A guess at its work, where `upper` moves are known to do.
    pub(super) fn work(self, instance: &Instance, upper: usize) -> f64 {
        let jars = instance.targets.len();
        match self {
            Job::Greedy(rule) => {
                rule.work_per_move(jars, words(instance)) as f64 * upper as f64 / 3.0
            }
            Job::Lattice { jars } => lattice::work(instance, jars) as f64,
            Job::Chance { attempts } => chance::work(numbers(instance), attempts),
            Job::Beam { width } => (width * jars * jars * 300) as f64,
        }
    }

    /// Its share of the time, where the likeliest complete search has 1, and `search_left` to do.
    pub(super) fn share(self, instance: &Instance, bounds: &Range<usize>, search_left: f64) -> f64 {
        let guessing = || match bounds.len() {
            ..=1 => {
                let long = LONG_SEARCH.max(PATIENCE * self.work(instance, bounds.end));
                (search_left / long).clamp(0.04, 1.5)
            }
            _ => (search_left / LONG_SEARCH).clamp(0.15, 1.5),
        };
        match self {
            Job::Greedy(Rule::TakeMostCookies) => 8.0,
            Job::Greedy(Rule::EmptyMostJars) => 0.5,
            // The longer the numbers, the less the other searches can do.
            Job::Lattice { .. } => (instance.top().bit_len() as f64 / 20.0).powi(5).min(50.0),
            Job::Chance { .. } | Job::Beam { .. } => guessing(),
        }
    }

    /// A generous bound on the bytes that it takes.
    pub(super) fn memory(self, instance: &Instance) -> usize {
        match self {
            Job::Greedy(rule) => 4 * rule.work_per_move(instance.targets.len(), words(instance)),
            Job::Lattice { jars } => lattice::memory(instance, jars),
            Job::Chance { .. } => chance::memory(numbers(instance)),
            Job::Beam { width } => beam::memory(instance, width),
        }
    }

    pub(super) fn run(self, instance: &Instance, level: Level, referee: &impl Referee) {
        match self {
            Job::Greedy(rule) => {
                let go_on = |moves, jars| {
                    moves + 1 < referee.bounds().end
                        && referee.spend(rule.work_per_move(jars, words(instance)))
                };
                if let Some(plan) = rule.play(&instance.targets, go_on) {
                    referee.offer_plan(plan);
                }
            }
            Job::Lattice { jars } => lattice::search(instance, jars, level, referee),
            Job::Chance { attempts } => {
                chance::search(instance, attempts, level, referee);
            }
            Job::Beam { width } => beam::search(instance, width, level, referee),
        }
    }
}
