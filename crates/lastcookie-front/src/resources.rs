//! The time, threads and memory that a question may use.

use std::num::NonZero;
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use lastcookie::{Budget, Progress};
use sysinfo::{MemoryRefreshKind, System};

/// The time limit of work that has no end of its own.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);
pub const MAX_THREADS: u16 = 4096;

// Asking the system takes longer than solving a small set.
static ALL_CORES: LazyLock<usize> =
    LazyLock::new(|| thread::available_parallelism().map_or(1, NonZero::get));
static HALF_OF_MEMORY: LazyLock<u64> = LazyLock::new(|| {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        // The platform does not say.
        0 => 2 << 30,
        total => (container_memory().into_iter().chain(process_memory())).fold(total, u64::min) / 2,
    }
});

/// What was asked for. The rest has its default.
#[derive(Clone, Copy, Default)]
pub struct Resources {
    pub threads: Option<usize>,
    pub memory: Option<u64>,
    /// [`Duration::MAX`] stands for no limit.
    pub time_limit: Option<Duration>,
}

impl Resources {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| *ALL_CORES)
    }

    pub fn memory(&self) -> u64 {
        self.memory.unwrap_or_else(|| *HALF_OF_MEMORY)
    }

    /// The time limit, if there is one, given the command's own `default`.
    pub fn time_limit(&self, default: Option<Duration>) -> Option<Duration> {
        self.time_limit
            .or(default)
            .filter(|&limit| limit != Duration::MAX)
    }

    pub fn budget(&self, default_time: Option<Duration>) -> Budget {
        let budget = Budget::new()
            .with_threads(self.threads())
            .with_memory(self.memory());
        limited(budget, self.time_limit(default_time))
    }
}

/// The time for a pattern, which has no end of its own unless it is told how far to look.
pub fn default_time(has_end: bool) -> Option<Duration> {
    (!has_end).then_some(DEFAULT_TIME_LIMIT)
}

/// `budget` with this time limit in place of its own, if there is one.
pub fn limited(budget: Budget, limit: Option<Duration>) -> Budget {
    let start = Instant::now();
    match limit {
        Some(limit) => budget.with_time_limit(limit, move || start.elapsed()),
        None => budget,
    }
}

/// The limit of a Linux container. `sysinfo` would also read usage figures, which slows start-up.
fn container_memory() -> Option<u64> {
    let files = [
        "/sys/fs/cgroup/memory.max",
        "/sys/fs/cgroup/memory/memory.limit_in_bytes",
    ];
    let limit = files
        .iter()
        .find_map(|path| std::fs::read_to_string(path).ok())?;
    limit.trim().parse().ok()
}

/// The limit that `ulimit -v` or `ulimit -d` sets on Linux, as the queues of clusters do.
fn process_memory() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let soft_limit = |name| {
        let (_, rest) = limits.split_once(name)?;
        rest.split_whitespace().next()?.parse().ok()
    };
    let names = ["Max address space", "Max data size"];
    names.into_iter().filter_map(soft_limit).min()
}

pub fn time_limit(text: &str) -> Result<Duration, String> {
    let limit = match text.parse::<f64>() {
        _ if text.eq_ignore_ascii_case("none") => Some(Duration::MAX),
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        // Lower case, since `5M` would be five months.
        Err(_) => humantime::parse_duration(&text.to_lowercase()).ok(),
    };
    limit.ok_or_else(|| "write a time such as 500ms, 10s, 5m or 2h, or none".to_owned())
}

pub fn memory(text: &str) -> Result<u64, String> {
    // A bare 512 is far likelier to mean megabytes than bytes, so the unit must be said.
    let size = parse_size::parse_size(text)
        .ok()
        .filter(|_| text.ends_with(char::is_alphabetic));
    size.filter(|&bytes| bytes > 0)
        .ok_or_else(|| "write a size with its unit, such as 4GiB or 500MB".to_owned())
}

/// How many things are done, and what they are.
pub fn counted(progress: Progress) -> Option<(u64, &'static str)> {
    match progress {
        Progress::Heaps { done, .. } => Some((done, "heaps")),
        Progress::Cases { done, .. } => Some((done, "cases")),
        Progress::Sets { done, .. } => Some((done, "sets")),
        Progress::Positions { done, .. } => Some((done, "positions")),
        _ => None,
    }
}
