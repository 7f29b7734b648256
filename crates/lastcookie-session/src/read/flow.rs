//! Reads flow graphs, in the format that tools for minimum flow decomposition share.
//!
//! A graph is some `#` lines, the number of its vertices, and a line `from to flow` for each edge.
//! When the flow of an acyclic graph is split into weighted paths, each edge's flow is the sum of
//! some of the weights, and all the weights add up to the flow out of the sources. So the edge
//! flows are a set of jars with that total, and its fewest moves bound the number of paths from
//! below. In a graph with a cycle a walk may pass an edge several times, so the bound needs a
//! multiplicity: the most times that it may.

use std::collections::{HashMap, VecDeque};
use std::io::Read;

use lastcookie::Number;
use lastcookie::jars::Amount;
use lastcookie::limits::MAX_JARS;

use super::error::quote;
use super::lines::{self, Line};
use super::{
    Entry, InputError, MAX_LINE_BYTES, Numbers, ParsedSet, Result, Terms, cells, json_sets,
};

/// One entry for each graph.
pub(super) fn read<R: Read>(source: R, terms: Terms) -> impl Iterator<Item = Entry> {
    let mut graph: Option<Graph> = None;
    let mut next_name = None;
    lines::stream(source, MAX_LINE_BYTES, Entry::Bad, move |lines, ready| {
        let Some(line) = lines.next()? else {
            graph
                .take()
                .ok_or_else(InputError::no_sets)?
                .finish(&terms, ready);
            return Ok(false);
        };
        let text = line.text.trim();
        if let Some(comment) = text.strip_prefix('#') {
            if let Some(name) = stated_name(comment) {
                next_name = Some(name.to_owned());
            } else if next_name.is_none() && !comment.trim().is_empty() {
                next_name = Some(comment.trim().to_owned());
            }
        } else if cells::is_digits(text) {
            if let Some(finished) = graph.replace(Graph::new(line.number, next_name.take())) {
                finished.finish(&terms, ready);
            }
        } else if !text.is_empty() {
            let complaint = "stands where a flow graph has its number of vertices; for one set \
                a line, add --input-format lines";
            let misplaced = || InputError::about(text, complaint).at(line.number);
            let current = graph.as_mut().ok_or_else(misplaced)?;
            // Edges under a new `#` line may be a graph that has lost its number of vertices.
            current.add(
                &line,
                terms.numbers,
                next_name.take().is_some() && !current.flows.is_empty(),
            );
        }
        Ok(true)
    })
}

/// The name in `graph number = 0 name = geneA`.
fn stated_name(comment: &str) -> Option<&str> {
    let (before, name) = comment.rsplit_once('=')?;
    let is_stated = before.split_whitespace().next_back() == Some("name");
    is_stated.then(|| name.trim())
}

#[derive(Default)]
struct Graph {
    line: usize,
    name: Option<String>,
    /// The place of each vertex in `vertices`, by its label.
    places: HashMap<String, usize>,
    vertices: Vec<Vertex>,
    flows: Vec<Amount>,
    /// The first fault. It spoils this graph, and no other.
    error: Option<InputError>,
}

#[derive(Default)]
struct Vertex {
    successors: Vec<usize>,
    in_degree: usize,
    inflow: Amount,
    outflow: Amount,
}

impl Graph {
    fn new(line: usize, name: Option<String>) -> Self {
        Graph {
            line,
            name,
            ..Graph::default()
        }
    }

    fn add(&mut self, line: &Line, numbers: Numbers, follows_comment: bool) {
        if self.error.is_some() {
            return;
        }
        let outcome = if follows_comment {
            let complaint = "follows a `#` line, which opens a graph; put the number of vertices \
                between them, or remove that line";
            Err(InputError::about(&line.text, complaint))
        } else {
            self.add_edge(&line.text, numbers)
        };
        self.error = outcome.err().map(|error| error.at(line.number));
    }

    fn add_edge(&mut self, text: &str, numbers: Numbers) -> Result<()> {
        let [from, to, flow] = text.split_whitespace().take(4).collect::<Vec<_>>()[..] else {
            return Err(InputError::about(
                text,
                "is not an edge; write two vertices and a flow",
            ));
        };
        if flow.contains('/') {
            return Err(InputError::about(
                flow,
                "is a fraction; write a flow with decimals",
            ));
        }
        // As in JSON, a point never marks thousands here.
        let flow = json_sets::number(flow, numbers)?;
        if flow > Number::from(u64::MAX).into() {
            return Err(InputError::over("an edge's flow must be below 2^64"));
        }
        if self.flows.len() == MAX_JARS {
            return Err(InputError::over(format!(
                "a graph may have {MAX_JARS} edges at most"
            )));
        }
        // No path uses an edge that has no flow, so it makes no cycle and hides no source.
        if flow > Amount::default() {
            let (from, to) = (self.place(from), self.place(to));
            self.vertices[from].successors.push(to);
            self.vertices[from].outflow = self.vertices[from].outflow.plus(&flow);
            self.vertices[to].in_degree += 1;
            self.vertices[to].inflow = self.vertices[to].inflow.plus(&flow);
        }
        self.flows.push(flow);
        Ok(())
    }

    fn place(&mut self, label: &str) -> usize {
        *self.places.entry(label.to_owned()).or_insert_with(|| {
            self.vertices.push(Vertex::default());
            self.vertices.len() - 1
        })
    }

    /// Kahn's method: removing sources for as long as there are any leaves only what cycles feed.
    fn has_cycle(&self) -> bool {
        let mut in_degrees: Vec<usize> = self.vertices.iter().map(|v| v.in_degree).collect();
        let mut sources: Vec<usize> = (0..in_degrees.len())
            .filter(|&v| in_degrees[v] == 0)
            .collect();
        while let Some(source) = sources.pop() {
            for &next in &self.vertices[source].successors {
                in_degrees[next] -= 1;
                if in_degrees[next] == 0 {
                    sources.push(next);
                }
            }
        }
        in_degrees.iter().any(|&degree| degree > 0)
    }

    /// What to tell the user of the first inner vertex whose flow in differs from its flow out.
    fn conservation_note(&self) -> Option<String> {
        let leaks =
            |v: &Vertex| v.in_degree > 0 && !v.successors.is_empty() && v.inflow != v.outflow;
        let place = self.vertices.iter().position(leaks)?;
        let (label, _) = self.places.iter().find(|(_, other)| **other == place)?;
        let Vertex {
            inflow, outflow, ..
        } = &self.vertices[place];
        Some(format!(
            "the vertex {} has a flow of {inflow:#} in and {outflow:#} out, so no paths add up to \
            this graph; its flows are read as a set all the same",
            quote(label)
        ))
    }

    fn finish(mut self, terms: &Terms, ready: &mut VecDeque<Entry>) {
        if self.error.is_none() && terms.multiplicity.is_none() && self.has_cycle() {
            let message = "the graph has a cycle, so a walk may pass an edge twice, while a move \
                takes from a jar only once; `solve --multiplicity N` allows N times";
            self.error = Some(InputError::new(message));
        }
        if let (None, Some(remark)) = (&self.error, self.conservation_note()) {
            ready.push_back(Entry::note(self.line, &remark));
        }
        let sources = self.vertices.iter().filter(|vertex| vertex.in_degree == 0);
        let total = sources.fold(Amount::default(), |total, source| {
            total.plus(&source.outflow)
        });
        let mut set = ParsedSet::new(self.line, self.error.map_or(Ok(self.flows), Err));
        (set.name, set.total) = (self.name, Some(total));
        ready.push_back(set.into_entry(terms));
    }
}
