//! The formats of graph files, and the account of what was read.

use std::fmt;
use std::str::FromStr;

use crate::expr::ParseError;
use crate::games::Digraph;

/// What a graph file is. It is read from its name, as in `"graph6".parse()`, and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// An edge list, as NetworkX writes it: `*.edgelist`, `*.edges`.
    Edges,
    /// A table with a row an arc: `*.csv`, `*.tsv`.
    Csv,
    /// Graphviz's language: `*.dot`, `*.gv`.
    Dot,
    /// nauty's format for undirected graphs: `*.g6`, `*.graph6`.
    Graph6,
    /// A vertex and its successors on each line: `*.adjlist`.
    Adjlist,
    /// Any mix of `1 2`, `a,b`, `a -> b`, `a -- b` and `a: b c`, or DOT. Any other name means this.
    Lines,
}

/// The words for each format, as a name and as the ending of a file. Its own name comes first.
const WORDS: [(GraphFormat, &[&str]); 6] = [
    (GraphFormat::Edges, &["edges", "edgelist"]),
    (GraphFormat::Csv, &["csv", "tsv"]),
    (GraphFormat::Dot, &["dot", "gv"]),
    (GraphFormat::Graph6, &["graph6", "g6"]),
    (GraphFormat::Adjlist, &["adjlist"]),
    (GraphFormat::Lines, &["lines"]),
];

impl GraphFormat {
    /// The format that `word` names, in lower case.
    fn named(word: &str) -> Option<Self> {
        let found = WORDS.iter().find(|(_, words)| words.contains(&word));
        found.map(|&(format, _)| format)
    }

    pub(super) fn of_path(path: &str) -> Option<Self> {
        let path = path.to_lowercase();
        let (_, ending) = path.trim_end_matches(".gz").rsplit_once('.')?;
        GraphFormat::named(ending)
    }
}

impl FromStr for GraphFormat {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Self, ParseError> {
        GraphFormat::named(name.to_lowercase().trim_end_matches(".gz")).ok_or_else(|| {
            let names = WORDS.map(|(_, words)| words[0]).join(", ");
            ParseError::about(name, 0..name.len(), "is not a format of graphs")
                .with_fix(format!("give one of {names}"))
        })
    }
}

impl fmt::Display for GraphFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut own = WORDS.iter().filter(|(format, _)| format == self);
        own.try_for_each(|(_, words)| f.write_str(words[0]))
    }
}

/// What was read from a graph file. Its lines are cut to 40 characters here.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphFile {
    /// Its path, as it was typed.
    pub path: String,
    /// What it was read as.
    pub format: GraphFormat,
    /// How many vertices it has.
    pub vertices: u64,
    /// How many arcs it lists, with any repeats. An undirected edge is two.
    pub arcs: u64,
    /// False if it has undirected edges only.
    pub is_directed: bool,
    /// The line that was taken for a header.
    pub header: Option<String>,
    /// The header's labels for the columns where arcs start and end.
    pub columns: Option<[String; 2]>,
    /// The lines that were passed over as titles, or as repeats of the header.
    pub passed_over: Vec<String>,
    /// How many lines have a comment. Those of DOT are not counted.
    pub comments: u64,
    /// A first row that could be either a header or an arc. It was read as an arc if there is no
    /// `header`.
    pub doubtful_row: Option<String>,
}

/// What the user has said about graph files.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::catalog) struct GraphOptions {
    pub format: Option<GraphFormat>,
    pub has_header: Option<bool>,
}

impl GraphOptions {
    /// Words that differ with the options, and are none by default. A sweep's id depends on them.
    pub(in crate::catalog) fn words(self) -> String {
        let format = self.format.map(|format| format!("format={format};"));
        let header = self.has_header.map(|has| format!("header={has};"));
        format.into_iter().chain(header).collect()
    }
}

/// A graph, with the account of its file.
#[derive(Debug)]
pub(in crate::catalog) struct LoadedGraph {
    pub(super) graph: std::sync::Arc<Digraph>,
    pub file: GraphFile,
}
