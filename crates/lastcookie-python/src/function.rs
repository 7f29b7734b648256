//! Games whose moves a Python function lists. The search stays on the caller's thread, where the
//! function expects to run, and its clock makes room for signals, progress and other threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use lastcookie::games::CustomGame;
use lastcookie_front::games::most_moves;
use lastcookie_front::resources::DEFAULT_TIME_LIMIT;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyList};

use crate::answer::{Handed, handed};
use crate::errors::raised;
use crate::limits::{Limits, SIGNAL_PERIOD, Watch, lock};

/// The search needs a deadline to look at its clock.
const NEVER: Duration = Duration::from_secs(1 << 40);

/// A position, by its place among those that were met. Python's own hash and `==` may raise.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Met {
    index: u32,
    bytes: u32,
}

struct Search {
    options: Py<PyAny>,
    size_of: Py<PyAny>,
    positions: Py<PyList>,
    /// Each position's `Met`, as one number.
    places: Py<PyDict>,
    watch: Mutex<Watch>,
}

impl Search {
    fn meet(&self, position: &Bound<PyAny>) -> PyResult<Met> {
        let py = position.py();
        let (places, positions) = (self.places.bind(py), self.positions.bind(py));
        let known = places.get_item(position).map_err(|error| {
            let fix = "a position must be hashable, as a tuple or a frozenset is";
            explained(py, error, fix)
        })?;
        if let Some(place) = known {
            let place: u64 = place.extract()?;
            return Ok(Met {
                index: place as u32,
                bytes: (place >> 32) as u32,
            });
        }
        let bytes = self
            .size_of
            .bind(py)
            .call1((position,))?
            .extract()
            .unwrap_or(u32::MAX);
        let index = positions.len() as u32;
        places.set_item(position, u64::from(bytes) << 32 | u64::from(index))?;
        positions.append(position)?;
        Ok(Met { index, bytes })
    }

    fn list(&self, py: Python, position: Met) -> PyResult<Py<PyIterator>> {
        let position = self.positions.bind(py).get_item(position.index as usize)?;
        let options = self.options.bind(py).call1((position,))?;
        let fix = "the function must give the positions one move away, and [] where there are none";
        Ok((options
            .try_iter()
            .map_err(|error| explained(py, error, fix))?)
        .unbind())
    }

    /// An exception stops the search.
    fn unless_raised<T>(&self, result: PyResult<T>) -> Option<T> {
        result
            .map_err(|error| lock(&self.watch).interrupt(error))
            .ok()
    }
}

fn explained(py: Python, error: PyErr, fix: &str) -> PyErr {
    match error.is_instance_of::<PyTypeError>(py) && error.traceback(py).is_none() {
        true => PyTypeError::new_err(format!("{}; {fix}", error.value(py))),
        false => error,
    }
}

fn options(search: &Arc<Search>, position: Met) -> impl Iterator<Item = Met> + use<> {
    let search = Arc::clone(search);
    let options = Python::attach(|py| search.unless_raised(search.list(py, position)));
    std::iter::from_fn(move || {
        Python::attach(|py| {
            let option = options.as_ref()?.bind(py).clone().next()?;
            search.unless_raised(option.and_then(|option| search.meet(&option)))
        })
    })
}

fn clock(search: Arc<Search>) -> impl Fn() -> Duration + Send + Sync {
    let (start, ticks) = (Instant::now(), AtomicU64::new(0));
    move || {
        let now = start.elapsed();
        let tick = (now.as_nanos() / SIGNAL_PERIOD.as_nanos()) as u64;
        if ticks.swap(tick, Ordering::Relaxed) != tick {
            Python::attach(|py| {
                py.detach(|| ());
                let mut watch = lock(&search.watch);
                watch
                    .job
                    .count(search.positions.bind(py).len() as u64, "positions");
                watch.tick(py);
            });
        }
        now
    }
}

/// The fields of `eval`'s JSON line, and the positions that the winning moves lead to.
type Found<'py> = (Bound<'py, PyDict>, Vec<Bound<'py, PyAny>>);

#[pyfunction]
pub fn evaluate_function<'py>(
    function: Bound<'py, PyAny>,
    position: Bound<'py, PyAny>,
    misere: bool,
    moves: &str,
    remoteness: bool,
    limits: &Limits,
) -> PyResult<Handed<Found<'py>>> {
    let (py, most) = (function.py(), most_moves(moves).map_err(raised)?);
    let watch = limits.watch(py);
    let job = watch.job.clone();
    let search = Arc::new(Search {
        options: function.unbind(),
        size_of: py.import("sys")?.getattr("getsizeof")?.unbind(),
        positions: PyList::empty(py).unbind(),
        places: PyDict::new(py).unbind(),
        watch: Mutex::new(watch),
    });
    let time = job
        .resources
        .time_limit(Some(DEFAULT_TIME_LIMIT))
        .unwrap_or(NEVER);
    let budget = (job.budget(None).with_progress(|_| {}))
        .with_time_limit(time.min(NEVER), clock(Arc::clone(&search)));
    let (start, shared) = (search.meet(&position)?, Arc::clone(&search));
    let game = CustomGame::new(move |&position| options(&shared, position))
        .with_weight(|position| position.bytes as usize);
    let game = if misere { game.misere() } else { game };
    let found = match remoteness {
        true => game.evaluate_with_remoteness(start, most, &budget),
        false => game.evaluate(start, most, &budget),
    };

    let (fields, positions) = (PyDict::new(py), search.positions.bind(py));
    job.count(positions.len() as u64, "positions");
    let word = |name: &dyn std::fmt::Debug| format!("{name:?}").to_lowercase();
    fields.set_item("outcome", word(&found.outcome))?;
    fields.set_item("grundy", found.grundy)?;
    if remoteness {
        fields.set_item("remoteness", found.remoteness)?;
    }
    fields.set_item("more", found.more)?;
    fields.set_item("status", word(&found.known.status()))?;
    if let Some(limit) = found.known.stopped() {
        fields.set_item("stopped", word(&limit))?;
    }
    fields.set_item("how", found.known.how())?;
    fields.set_item("engine", found.known.engine())?;
    let moves = found
        .winning_moves
        .iter()
        .map(|to| positions.get_item(to.index as usize));
    let moves = moves.collect::<PyResult<_>>();
    let ran = lock(&search.watch).finish(py, moves.map(|moves| (fields, moves)));
    Ok(handed(py, ran?))
}
