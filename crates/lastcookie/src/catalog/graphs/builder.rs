//! Gathers the vertices and arcs of a file, and gives each vertex its number.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::file::{GraphFile, GraphFormat, LoadedGraph};
use crate::expr::ParseError;
use crate::games::{Digraph, Names};
use crate::limits::{MAX_GRAPH_ARCS, MAX_TABLE_HEAP};
use crate::text::{abridged, check_limit};

/// This bit marks a vertex that has a name. Its other bits are the index of that name.
const NAMED: u64 = 1 << 63;

pub(super) struct GraphBuilder<'a> {
    pub text: &'a str,
    /// The readers fill in all but the counts of vertices and arcs.
    pub file: GraphFile,
    arcs: Vec<[u64; 2]>,
    /// The vertices that are listed without an arc.
    others: Vec<u64>,
    indices: FxHashMap<Cow<'a, str>, u32>,
    names: Names,
    /// How many of the arcs come from undirected edges.
    paired_arcs: usize,
    /// The first line of several words that gave only a vertex.
    wordy_line: Option<&'a str>,
}

/// The number that `label` is, if that is plain digits. A leading zero makes it a name.
pub(super) fn number(label: &str) -> Option<u64> {
    let is_plain = label == "0" || label.starts_with(|c| matches!(c, '1'..='9'));
    (label.parse().ok()).filter(|&number| is_plain && number <= MAX_TABLE_HEAP / 2)
}

impl<'a> GraphBuilder<'a> {
    pub(super) fn new(path: &str, text: &'a str, format: GraphFormat) -> Self {
        let file = GraphFile {
            path: path.to_owned(),
            format,
            vertices: 0,
            arcs: 0,
            is_directed: true,
            header: None,
            columns: None,
            passed_over: Vec::new(),
            comments: 0,
            doubtful_row: None,
        };
        GraphBuilder {
            text,
            file,
            paired_arcs: 0,
            wordy_line: None,
            arcs: Vec::new(),
            others: Vec::new(),
            indices: FxHashMap::default(),
            names: Names::default(),
        }
    }

    /// Where `piece`, which is part of the text, lies in it.
    pub(super) fn span(&self, piece: &str) -> Range<usize> {
        let start = piece.as_ptr().addr() - self.text.as_ptr().addr();
        start..start + piece.len()
    }

    pub(super) fn complain(&self, piece: &str, complaint: &str) -> ParseError {
        ParseError::about(self.text, self.span(piece), complaint)
    }

    pub(super) fn check_limit(
        &self,
        piece: &str,
        count: usize,
        limit: usize,
        things: &str,
    ) -> Result<(), ParseError> {
        check_limit(self.text, &self.span(piece), count, limit, things)
    }

    pub(super) fn vertex(&mut self, label: impl Into<Cow<'a, str>>) -> u64 {
        let label = label.into();
        number(&label).unwrap_or_else(|| {
            let next = self.indices.len() as u32;
            let index = self.indices.entry(label).or_insert_with_key(|name| {
                self.names.push(name);
                next
            });
            NAMED | u64::from(*index)
        })
    }

    /// Whether a vertex has this name.
    pub(super) fn has_name(&self, name: &str) -> bool {
        self.indices.contains_key(name)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.arcs.is_empty() && self.others.is_empty()
    }

    /// Adds an arc from each of `sources` to each of `targets`, as `place` in the text says. With no
    /// targets, the sources are vertices all the same.
    pub(super) fn join(
        &mut self,
        sources: &[u64],
        targets: &[u64],
        place: &str,
    ) -> Result<(), ParseError> {
        let more = sources.len().saturating_mul(targets.len().max(1));
        let count = more.saturating_add(self.arcs.len() + self.others.len());
        self.check_limit(place, count, MAX_GRAPH_ARCS, "arcs and lone vertices")?;
        if targets.is_empty() {
            self.others.extend(sources);
        }
        for &source in sources {
            self.arcs
                .extend(targets.iter().map(|&target| [source, target]));
        }
        Ok(())
    }

    /// Adds an arc each way between each of `these` and each of `those`.
    pub(super) fn join_both_ways(
        &mut self,
        these: &[u64],
        those: &[u64],
        place: &str,
    ) -> Result<(), ParseError> {
        let before = self.arcs.len();
        self.join(these, those, place)?;
        self.join(those, these, place)?;
        self.paired_arcs += self.arcs.len() - before;
        Ok(())
    }

    /// Adds what a `line` of a list says: arcs from `source`, or with no `targets` only that vertex.
    pub(super) fn add_line(
        &mut self,
        source: u64,
        targets: &[u64],
        line: &'a str,
    ) -> Result<(), ParseError> {
        if targets.is_empty() && self.wordy_line.is_none() && quoted(line, '"').is_none() {
            let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            self.wordy_line = words.filter(|word| !word.is_empty()).nth(1).map(|_| line);
        }
        self.join(&[source], targets, line)
    }

    /// Whether the first of several arcs is between two names that stand nowhere else.
    pub(super) fn is_first_arc_apart(&self) -> bool {
        let ends = [NAMED, NAMED + 1];
        match &self.arcs[..] {
            [first, rest @ ..] if *first == ends && !rest.is_empty() => {
                let mut others = rest.as_flattened().iter().chain(&self.others);
                others.all(|vertex| !ends.contains(vertex))
            }
            _ => false,
        }
    }

    /// Whether the first arc could be the counts of the vertices and of the arcs after it.
    pub(super) fn may_open_with_counts(&self) -> bool {
        match &self.arcs[..] {
            [[vertices, arcs], rest @ ..] if *arcs == rest.len() as u64 && *arcs > 0 => {
                *vertices < NAMED && rest.as_flattened().iter().all(|vertex| vertex <= vertices)
            }
            _ => false,
        }
    }

    /// Takes the first arc, which `line` gave, for a header if it alone has names. Says whether it did.
    pub(super) fn drop_lone_heading(&mut self, line: &str) -> bool {
        let is_heading = self.indices.len() == 2 && self.is_first_arc_apart();
        if is_heading {
            self.arcs.remove(0);
            self.names = Names::default();
            self.file.header = Some(abridged(line));
        }
        is_heading
    }

    /// Named vertices follow the largest number, in order of appearance.
    pub(super) fn finish(mut self) -> Result<LoadedGraph, ParseError> {
        if self.is_empty() {
            let error = ParseError::new(0..0, "the graph has no vertices");
            return Err(error.with_fix("write an arc a line, as in `1 2` or `start -> goal`"));
        }
        if let Some(line) = self.wordy_line.filter(|_| self.arcs.is_empty()) {
            return Err(self
                .complain(line, "would be one vertex, in a graph with no arc at all")
                .with_fix("write an arc as `1 2`, or put quotes round the name of a vertex"));
        }
        drop(self.indices);
        let all = self.arcs.as_flattened().iter().chain(&self.others);
        let largest = all.filter(|&&vertex| vertex < NAMED).max();
        let first = largest.map_or(0, |largest| largest + 1);
        let ends = self.arcs.as_flattened_mut().iter_mut();
        for vertex in (ends.chain(&mut self.others)).filter(|vertex| **vertex >= NAMED) {
            *vertex = *vertex - NAMED + first;
        }
        self.names.first = first;
        let graph = Arc::new(Digraph::new(&self.arcs, &self.others, self.names));
        let mut file = self.file;
        file.vertices = graph.vertices().count() as u64;
        file.arcs = self.arcs.len() as u64;
        if !self.arcs.is_empty() {
            file.is_directed = self.paired_arcs < self.arcs.len();
        }
        Ok(LoadedGraph { graph, file })
    }
}

/// What stands between the `mark`s round `cell`, in which any other `mark` is doubled.
pub(super) fn quoted(cell: &str, mark: char) -> Option<&str> {
    let inner = cell.strip_prefix(mark)?.strip_suffix(mark)?;
    let mut pieces = inner.split(mark).skip(1);
    while let Some(between) = pieces.next() {
        pieces.next().filter(|_| between.is_empty())?;
    }
    Some(inner)
}
