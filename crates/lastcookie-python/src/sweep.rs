//! A sweep in chunks, for an executor.
//!
//! A chunk goes out as the values of its games, end to end, and comes back as their lines,
//! compressed: they are much alike, and would take longer to send than to work out.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use lastcookie::expr::ParseError;
use lastcookie_session::commands::sweep::{self, Family, SweepFile};
use lastcookie_session::{Failure, Format};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{invalid, raised};
use crate::files::Files;
use crate::limits::{Limits, started_within};
use crate::lock;

/// The formats of a sweep's file, by its ending. Any other ending means the first.
const FORMATS: [(&str, Format); 3] = [
    ("jsonl", Format::Json),
    ("csv", Format::Csv),
    ("tsv", Format::Tsv),
];

pub fn format_of(path: &Path) -> Format {
    let ending = path.extension().unwrap_or_default();
    let known = FORMATS.iter().find(|it| ending.eq_ignore_ascii_case(it.0));
    known.unwrap_or(&FORMATS[0]).1
}

#[pyclass(frozen, module = "lastcookie._native")]
pub struct Sweep {
    family: Family,
    /// The games that have not been handed out.
    members: Arc<Mutex<dyn Iterator<Item = Result<Vec<i64>, ParseError>> + Send>>,
    file: Option<Arc<SweepFile>>,
}

#[pymethods]
impl Sweep {
    /// Reads the `options` of a request, and opens the file at `output`.
    #[new]
    fn new(py: Python, options: &str, files: &Files, output: Option<PathBuf>) -> PyResult<Self> {
        let request: sweep::Sweep = serde_json::from_str(options).map_err(invalid)?;
        let scope = files.scope();
        Limits::default().run_whole(py, move |mut session, mut keeper| {
            session.scope = scope;
            let family = request.read(&session)?;
            request.warn_of_memory(&family, &session, &mut keeper);
            let open =
                |path: &Path| SweepFile::open(path, format_of(path), &family.sweep, &mut keeper);
            Ok(Sweep {
                file: output.as_deref().map(open).transpose()?.map(Arc::new),
                members: Arc::new(Mutex::new(family.members())),
                family,
            })
        })
    }

    /// The format that its lines must have, as `answer` takes it. 0 is JSON.
    fn format(&self) -> usize {
        let format = self.file.as_ref().map(|file| file.format());
        (FORMATS.iter().position(|it| Some(it.1) == format)).unwrap_or(0)
    }

    /// How many games the file had.
    fn resumed(&self) -> u64 {
        self.file.as_ref().map_or(0, |file| file.tally().games)
    }

    /// A chunk of the next `count` games that the file lacks, or of as many as are left.
    fn take(&self, py: Python, count: usize) -> PyResult<Vec<u8>> {
        let (members, file) = (Arc::clone(&self.members), self.file.clone());
        Limits::default().run_whole(py, move |_, _| {
            let is_done = |values: &Vec<i64>| file.iter().any(|file| file.has(values));
            let (mut members, mut chunk) = (lock(&members), Vec::new());
            let games = (&mut *members).filter(|values| !values.as_ref().is_ok_and(is_done));
            for values in games.take(count) {
                let values = values.map_err(|error| Failure::typed("--over", "", error))?;
                chunk.extend(values.into_iter().flat_map(i64::to_le_bytes));
            }
            Ok(chunk)
        })
    }

    /// Answers the games of `chunk` that start within so many `seconds`. Gives how many, and their lines.
    fn answer(
        &self,
        py: Python,
        format: usize,
        chunk: &[u8],
        seconds: f64,
        limits: &Limits,
    ) -> PyResult<(u64, Vec<u8>)> {
        let (family, format) = (self.family.clone(), FORMATS[format].1);
        let values = chunk.as_chunks().0.iter().copied().map(i64::from_le_bytes);
        let values = Vec::from_iter(values);
        limits.run_whole(py, move |session, _| {
            let games = values.chunks(family.sweep.names().len());
            let games = Vec::from_iter(games.map(<[i64]>::to_vec));
            let games = started_within(seconds, games.into_iter().map(Ok));
            let (mut count, mut bytes) = (0, Vec::new());
            family.answer(games, &session, format, None, |lines| {
                count += lines.tally.games;
                bytes.extend(lines.bytes);
                Ok(())
            })?;
            Ok((count, lz4_flex::compress_prepend_size(&bytes)))
        })
    }

    /// Adds `lines` to the file, if there is one.
    fn add(&self, py: Python, lines: &[u8]) -> PyResult<()> {
        py.detach(|| self.file.iter().try_for_each(|file| file.add(lines)))
            .map_err(raised)
    }

    /// Lets other sweeps have the file.
    fn close(&self) {
        self.file.iter().for_each(|file| file.unlock());
    }
}

/// The lines of a chunk.
#[pyfunction]
pub fn unpack<'py>(py: Python<'py>, packed: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let lines = py.detach(|| lz4_flex::decompress_size_prepended(packed));
    Ok(PyBytes::new(py, &lines.map_err(invalid)?))
}
