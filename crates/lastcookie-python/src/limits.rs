//! Runs work within limits. It gets a thread of its own, so that the caller's is free to let other
//! threads have the interpreter, to show progress and to hear Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use lastcookie::{Budget, Progress};
use lastcookie_front::failure::Failure;
use lastcookie_front::resources::{self, MAX_THREADS, Resources};
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::errors::raised;

pub const STACK_BYTES: usize = 16 << 20;
pub const SIGNAL_PERIOD: Duration = Duration::from_millis(20);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);
/// Work that was told to stop is waited for this long, and then left to end by itself.
const GRACE: Duration = Duration::from_millis(300);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The unit, how many are done, and the bounds on the fewest moves.
type News = (
    Option<&'static str>,
    Option<u64>,
    Option<usize>,
    Option<usize>,
);

/// The options that every long call takes.
#[pyclass(frozen, module = "lastcookie._native")]
#[derive(Default)]
pub struct Limits {
    pub resources: Resources,
    progress: Option<Py<PyAny>>,
}

/// What work knows of the call that it is for.
#[derive(Clone)]
pub struct Job {
    pub resources: Resources,
    pub stop: Arc<AtomicBool>,
    news: Arc<Mutex<News>>,
}

/// What work came to, and the exception that cut it short.
pub type Ran<T> = (T, Option<PyErr>);

impl Job {
    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        let job = self.clone();
        let budget = self.resources.budget(default_time);
        (budget.with_cancel(Arc::clone(&self.stop))).with_progress(move |news| job.hear(news))
    }

    fn hear(&self, progress: Progress) {
        match progress {
            Progress::Bounds { lower, upper, .. } => {
                *lock(&self.news) = (None, None, Some(lower), Some(upper));
            }
            other => {
                if let Some((done, unit)) = resources::counted(other) {
                    self.count(done, unit);
                }
            }
        }
    }

    pub fn count(&self, done: u64, unit: &'static str) {
        *lock(&self.news) = (Some(unit), Some(done), None, None);
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

#[pymethods]
impl Limits {
    #[new]
    fn new(
        time_limit: Option<&str>,
        memory: Option<&str>,
        threads: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let wrong = |name, fix| PyValueError::new_err(format!("{name}: {fix}"));
        let count = |text: &str| {
            let count = text
                .parse()
                .ok()
                .filter(|count| (1..=MAX_THREADS).contains(count));
            count.ok_or_else(|| wrong("threads", format!("write a number from 1 to {MAX_THREADS}")))
        };
        let (time_limit, memory) = (
            time_limit.map(resources::time_limit),
            memory.map(resources::memory),
        );
        let resources = Resources {
            time_limit: (time_limit.transpose()).map_err(|fix| wrong("time_limit", fix))?,
            memory: memory.transpose().map_err(|fix| wrong("memory", fix))?,
            threads: threads.map(count).transpose()?.map(usize::from),
        };
        Ok(Limits {
            resources,
            progress,
        })
    }

    /// The same for one task of an executor, which shares its machine with a task on each core.
    fn for_task(&self, progress: Py<PyAny>) -> Self {
        let (machine, asked) = (Resources::default(), self.resources);
        let resources = Resources {
            threads: asked.threads.or(Some(1)),
            memory: (asked.memory).or(Some(machine.memory() / machine.threads() as u64)),
            ..asked
        };
        Limits {
            resources,
            progress: Some(progress),
        }
    }
}

impl Limits {
    pub fn shows_progress(&self) -> bool {
        self.progress.is_some()
    }

    /// A job, and what watches it from the caller's thread.
    pub fn watch(&self, py: Python) -> Watch {
        Watch {
            job: Job {
                resources: self.resources,
                stop: Arc::default(),
                news: Arc::default(),
            },
            progress: self.progress.as_ref().map(|show| show.clone_ref(py)),
            shown: Instant::now(),
            interruption: None,
        }
    }

    /// Does `work`. After Ctrl-C, or an exception from the progress callback, it gives what the work
    /// then came to beside that exception.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Job) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<Ran<T>> {
        let (mut watch, (sender, mut inbox)) = (self.watch(py), mpsc::channel());
        let job = watch.job.clone();
        (thread::Builder::new().stack_size(STACK_BYTES))
            .spawn(move || sender.send(work(&job)).is_ok())?;
        loop {
            let is_last = watch.interruption.is_some();
            let (inbox, wait) = (&mut inbox, if is_last { GRACE } else { SIGNAL_PERIOD });
            let result = match py.detach(move || inbox.recv_timeout(wait)) {
                Ok(result) => result.map_err(raised),
                Err(RecvTimeoutError::Timeout) if !is_last => {
                    watch.tick(py);
                    continue;
                }
                Err(_) => Err(PyRuntimeError::new_err(
                    "lastcookie failed inside, as standard error shows; please report this",
                )),
            };
            return watch.finish(py, result);
        }
    }

    /// The same, where half an answer is of no use.
    pub fn run_whole<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&Job) -> Result<T, Failure> + Send + 'static,
    ) -> PyResult<T> {
        let (value, interruption) = self.run(py, work)?;
        interruption.map_or(Ok(value), Err)
    }
}

pub struct Watch {
    pub job: Job,
    progress: Option<Py<PyAny>>,
    shown: Instant,
    interruption: Option<PyErr>,
}

impl Watch {
    /// Runs signal handlers, and shows progress if that is due.
    pub fn tick(&mut self, py: Python) {
        if let Err(error) = py.check_signals() {
            self.interrupt(error);
        } else if self.shown.elapsed() >= PROGRESS_PERIOD {
            self.show(py, false);
        }
    }

    fn show(&mut self, py: Python, is_last: bool) {
        let Some(progress) = &self.progress else {
            return;
        };
        let (unit, done, lower, upper) = *lock(&self.job.news);
        let is_whole = self.interruption.is_none();
        if let Err(error) = progress.call1(py, (unit, done, lower, upper, is_last, is_whole)) {
            self.interrupt(error);
        }
        self.shown = Instant::now();
    }

    pub fn interrupt(&mut self, error: PyErr) {
        self.job.stop.store(true, Ordering::Relaxed);
        self.interruption.get_or_insert(error);
    }

    pub fn finish<T>(&mut self, py: Python, result: PyResult<T>) -> PyResult<Ran<T>> {
        self.show(py, true);
        match (result, self.interruption.take()) {
            (Ok(value), interruption) => Ok((value, interruption)),
            (Err(error), interruption) => Err(interruption.unwrap_or(error)),
        }
    }
}
