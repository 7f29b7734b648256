//! Shows on a terminal how far a game has been worked out.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use lastcookie::{Budget, Progress};
use lastcookie_front::resources::counted;

use crate::progress::{self, ProgressLine, QUIET_PERIOD};

const REDRAW_PERIOD: Duration = Duration::from_millis(100);

struct Drawing {
    line: ProgressLine,
    since: Instant,
    next_draw: Duration,
}

/// The progress line, until it is stopped or dropped.
pub struct Ticker(Arc<Mutex<Option<Drawing>>>);

fn lock(drawing: &Mutex<Option<Drawing>>) -> MutexGuard<'_, Option<Drawing>> {
    drawing.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Ticker {
    /// A ticker, and `budget` reporting to it. Off a terminal it shows nothing.
    pub fn watching(budget: Budget) -> (Self, Budget) {
        if !progress::can_draw() {
            return (Ticker(Arc::default()), budget);
        }
        let shared = Arc::new(Mutex::new(Some(Drawing {
            line: ProgressLine::default(),
            since: Instant::now(),
            next_draw: QUIET_PERIOD,
        })));
        let ticker = Ticker(Arc::clone(&shared));
        let budget = budget.with_progress(move |progress| {
            if let Some(drawing) = lock(&shared).as_mut() {
                drawing.update(progress);
            }
        });
        (ticker, budget)
    }

    pub fn stop(&self) {
        if let Some(mut drawing) = lock(&self.0).take() {
            drawing.line.clear();
        }
    }
}

impl Drop for Ticker {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Drawing {
    fn update(&mut self, progress: Progress) {
        let Some((done, unit)) = counted(progress) else {
            return;
        };
        let elapsed = self.since.elapsed();
        if elapsed >= self.next_draw {
            self.next_draw = elapsed + REDRAW_PERIOD;
            self.line
                .show(&format!("{done} {unit} worked out"), elapsed);
        }
    }
}

/// Passes bytes on to `out`, first stopping the ticker that would draw over them.
pub struct MakingWay<'a> {
    pub out: &'a mut dyn Write,
    pub ticker: Option<&'a Ticker>,
}

impl Write for MakingWay<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(ticker) = self.ticker.take() {
            ticker.stop();
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
