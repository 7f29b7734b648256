//! `lastcookie._native`. Options come in as the command line's words, and answers go out as its JSON
//! lines, which `python/lastcookie` turns into typed results.

mod answer;
mod errors;
mod function;
mod games;
mod limits;
mod numbers;
mod saved;
mod sets;
mod sweep;
mod tables;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = lastcookie_cli::run(["lastcookie".into()].into_iter().chain(arguments));
        // A binary's runtime would do this.
        _ = std::io::stdout().flush();
        status
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        answer::{Answer, member},
        command,
        function::evaluate_function,
        games::{Source, catalog_lines, rule_files},
        limits::Limits,
        numbers::{decimal, integer},
        saved::{read_sets, verify},
        sets::{JarSet, census, claims, sets_over, solve_each},
        sweep::{Sweep, SweepRun, unpack},
        tables::Cells,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
