//! Pieces of a complete search, for workers on other machines.
//!
//! This is cube-and-conquer with cubes that are cut as the search goes. A piece is a tree, some of its
//! tasks, and an allowance of work. The worker searches until the allowance is used, and its answer
//! is what is left of the tasks. So a subproblem that runs long comes back in parts, which go to
//! several workers, and no worker is busy for long with a search that has ended.
//!
//! A piece and its answer each end with a digest, and that of the answer covers the piece too. An
//! answer that is damaged, or belongs to another piece, is therefore treated as lost.

mod lender;

use std::hash::Hasher;

use fearless_simd::Level;

pub(super) use self::lender::{Answered, Lender, Order};
use super::general::GeneralTree;
use super::portfolio::Subproblem;
use super::search::dfs::{Dfs, EDITION, Exit, SearchResult, Task};
use crate::Budget;
use crate::budget::Meter;
use crate::checkpoint::{Reader, Writer};
use crate::digest::Digest;

/// A worker looks at its budget after this much work, which is a few milliseconds.
const SLICE: u64 = 3_000_000;
/// Pieces are never stored, so only the release that made one reads it.
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// The tree of a piece.
pub(super) enum Tree<'a> {
    Plain(&'a Subproblem),
    General(&'a GeneralTree),
}

/// What a worker found.
#[derive(Default)]
pub(super) struct Outcome {
    /// What it did not get to.
    pub(super) left: Vec<Task>,
    pub(super) work: u64,
    /// The work of its random descents, and the size of the tree by each of them.
    pub(super) probing: u64,
    pub(super) sizes: Vec<f64>,
    pub(super) exit: Option<Exit>,
}

/// Searches a piece that an [`Executor`](crate::Executor) was given, on one thread, and gives its
/// answer. That takes about a second at most. If the budget runs out first, the answer hands back
/// the rest. It gives nothing if the piece is damaged, or was made by another release.
///
/// This executor is its own worker. A real one would send each piece to another machine.
///
/// ```
/// use std::sync::atomic::{AtomicU64, Ordering};
/// use std::sync::{Arc, Mutex};
///
/// use lastcookie::jars::{Problem, search_piece, solve};
/// use lastcookie::{Budget, Executor};
///
/// #[derive(Default)]
/// struct Here {
///     submitted: AtomicU64,
///     waiting: Mutex<Vec<(u64, Vec<u8>)>>,
/// }
///
/// impl Executor for Here {
///     fn workers(&self) -> usize {
///         1
///     }
///     fn submit(&self, piece: Vec<u8>) -> u64 {
///         let number = self.submitted.fetch_add(1, Ordering::Relaxed);
///         self.waiting.lock().unwrap().push((number, piece));
///         number
///     }
///     fn cancel(&self, number: u64) {
///         self.waiting.lock().unwrap().retain(|(other, _)| *other != number);
///     }
///     fn finished(&self) -> Vec<(u64, Vec<u8>)> {
///         let pieces = std::mem::take(&mut *self.waiting.lock().unwrap());
///         let answer = |piece: &[u8]| search_piece(piece, &Budget::new()).unwrap_or_default();
///         pieces.iter().map(|(number, piece)| (*number, answer(piece))).collect()
///     }
/// }
///
/// let budget = Budget::new().with_executor(Arc::new(Here::default()));
/// assert_eq!(solve(&Problem::new([13u32, 10, 7, 6])?, &budget).cm(), Some(3));
/// # Ok::<(), lastcookie::jars::ProblemError>(())
/// ```
pub fn search_piece(piece: &[u8], budget: &Budget) -> Option<Vec<u8>> {
    let (meter, mut read) = (&budget.start(), Reader(unsealed(piece, &[])?));
    (read.text()? == RELEASE && read.number() == Some(EDITION)).then_some(())?;
    let order = Order {
        allowance: read.number()?,
        probing: read.number()?,
    };
    let (seed, tasks) = (read.number()?, read.list(Task::read)?);
    let outcome = if read.flag()? {
        let (subproblem, mut tree, level) = (Subproblem::read(&mut read)?, None, Level::new());
        let fits = subproblem.memory()? <= meter.memory_per_thread();
        search(tasks, order, seed, meter, |dfs| match fits {
            true => subproblem.explore(&mut tree, dfs, level),
            false => Err(Exit::OutOfMemory),
        })
    } else {
        let tree = GeneralTree::read(&mut read)?;
        search(tasks, order, seed, meter, |dfs| tree.explore(dfs, meter))
    };
    let mut out = Writer::default();
    outcome.save(&mut out);
    Some(sealed(out, seal_of(piece)))
}

fn piece(tree: Tree, tasks: &[Task], order: Order, seed: u64) -> Vec<u8> {
    let mut out = Writer::default();
    out.bytes(RELEASE.as_bytes());
    for number in [EDITION, order.allowance, order.probing, seed] {
        out.number(number);
    }
    out.list(tasks, |out, task| task.save(out));
    out.flag(matches!(tree, Tree::Plain(_)));
    match tree {
        Tree::Plain(subproblem) => subproblem.save(&mut out),
        Tree::General(tree) => tree.save(&mut out),
    }
    sealed(out, &[])
}

/// Makes the random descents, and then searches the tasks from the last.
fn search(
    left: Vec<Task>,
    order: Order,
    seed: u64,
    meter: &Meter,
    mut explore: impl FnMut(&mut Dfs) -> SearchResult,
) -> Outcome {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut outcome = Outcome {
        left,
        ..Outcome::default()
    };
    while outcome.exit.is_none() && meter.check().is_ok() {
        let mut dfs = match outcome.left.last() {
            _ if outcome.probing < order.probing => {
                let allowance = SLICE.min(order.probing - outcome.probing);
                Dfs::new(Task::probe(random.u64(..)), allowance)
            }
            Some(task) if outcome.work < order.allowance => {
                Dfs::new(task.clone(), SLICE.min(order.allowance - outcome.work))
            }
            _ => break,
        };
        match (explore(&mut dfs), dfs.estimated_work()) {
            (Ok(()), Some(size)) => {
                outcome.probing += dfs.work + 1;
                outcome.sizes.push(size);
            }
            (Ok(()), None) => {
                outcome.work += dfs.work + 1;
                outcome.left.pop();
                outcome.left.extend(dfs.unvisited.into_iter().rev());
            }
            // Some searches leave in this way when the budget stops them.
            (Err(Exit::Overflow), _) if meter.check().is_err() => break,
            (Err(exit), _) => outcome.exit = Some(exit),
        }
    }
    outcome
}

impl Outcome {
    fn save(&self, out: &mut Writer) {
        out.list(&self.left, |out, task| task.save(out));
        out.number(self.work);
        out.number(self.probing);
        out.list(&self.sizes, |out, size| out.number(size.to_bits()));
        match &self.exit {
            None => out.bytes(b"searched"),
            Some(Exit::Overflow) => out.bytes(b"overflow"),
            Some(Exit::OutOfMemory) => out.bytes(b"memory"),
            Some(Exit::Found(amounts)) => {
                out.bytes(b"found");
                out.list(amounts, Writer::big);
            }
        }
    }

    fn read(answer: &[u8], seal: &[u8]) -> Option<Self> {
        let mut read = Reader(unsealed(answer, seal)?);
        Some(Outcome {
            left: read.list(Task::read)?,
            work: read.number()?,
            probing: read.number()?,
            sizes: read.list(|read| read.number().map(f64::from_bits))?,
            exit: match read.text()? {
                "searched" => None,
                "overflow" => Some(Exit::Overflow),
                "memory" => Some(Exit::OutOfMemory),
                "found" => Some(Exit::Found(read.list(Reader::big)?)),
                _ => return None,
            },
        })
    }
}

fn digest(body: &[u8], earlier_seal: &[u8]) -> [u8; 8] {
    let mut digest = Digest::default();
    digest.write(earlier_seal);
    digest.write(body);
    digest.finish().to_le_bytes()
}

fn sealed(Writer(mut body): Writer, earlier_seal: &[u8]) -> Vec<u8> {
    body.extend(digest(&body, earlier_seal));
    body
}

fn seal_of(message: &[u8]) -> &[u8] {
    &message[message.len().saturating_sub(8)..]
}

fn unsealed<'a>(message: &'a [u8], earlier_seal: &[u8]) -> Option<&'a [u8]> {
    let (body, &seal) = message.split_last_chunk()?;
    (digest(body, earlier_seal) == seal).then_some(body)
}
