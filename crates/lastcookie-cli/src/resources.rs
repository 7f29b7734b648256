//! The threads and memory that a run may use, and Ctrl-C.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use lastcookie::Budget;
pub use lastcookie_front::resources::{DEFAULT_TIME_LIMIT, limited};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::arguments::Common;
use crate::diagnostics::Failure;

/// The budget that the options give, which `cancel` stops.
pub fn budget(common: &Common, default_time: Option<Duration>, cancel: Arc<AtomicBool>) -> Budget {
    common.resources().budget(default_time).with_cancel(cancel)
}

/// Makes a write past `ulimit -f` fail as on a full disk, instead of ending the program.
pub fn survive_file_size_limit() {
    #[cfg(unix)]
    let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
}

/// A flag that Ctrl-C sets from now on, instead of ending the program. A second Ctrl-C does end it,
/// even while a write is blocked.
pub fn interrupt_flag() -> Result<Arc<AtomicBool>, Failure> {
    /// Signals this close to the first are the same one: `timeout` sends it to the process, and
    /// again to its group.
    const ECHO: Duration = Duration::from_millis(100);
    let [interrupted, armed]: [Arc<AtomicBool>; 2] = Default::default();
    flag::register(SIGINT, Arc::clone(&interrupted))
        .and_then(|_| flag::register_conditional_shutdown(SIGINT, 3, Arc::clone(&armed)))
        .map_err(|error| Failure::new(format!("cannot catch Ctrl-C: {error}")))?;
    let watched = Arc::clone(&interrupted);
    // Without this thread, only the first Ctrl-C works.
    _ = thread::Builder::new().spawn(move || {
        while !watched.load(Ordering::SeqCst) {
            thread::sleep(ECHO);
        }
        thread::sleep(ECHO);
        armed.store(true, Ordering::SeqCst);
    });
    Ok(interrupted)
}
