//! The names of the games on graphs, and the files that hold graphs.

// `reading` picks a reader for each format, and they all fill a `GraphBuilder`. `cells` and `header` have
// what the lists and tables share.
mod adjacency;
mod builder;
mod cells;
mod coloured;
mod csv;
mod dot;
mod edge_list;
mod file;
#[cfg(test)]
mod file_tests;
mod foreign;
mod geodetic;
mod graph6;
mod header;
mod reading;
#[cfg(test)]
mod tests;
mod undirected;

use std::sync::Arc;

use super::reader::{Invocation, Reader};
use crate::Number;
use crate::expr::ParseError;
use crate::games::{Digraph, Game};
use crate::limits::{MAX_GRAPH_BYTES, MAX_PARTS};
use crate::syntax::{Ast, AstKind, spelled_argument, unquoted};
use crate::text::did_you_mean;
pub(super) use coloured::hackenbush_picture;
pub use file::{GraphFile, GraphFormat};
pub(super) use file::{GraphOptions, LoadedGraph};
pub(super) use geodetic::geodetic;
pub(super) use undirected::{Undirected, family, kayles, undirected};

/// The graph in the file that `path` names, and that path as it can be typed.
fn load(reader: &Reader, path: &Ast) -> Result<(Arc<Digraph>, String), ParseError> {
    if !matches!(path.kind, AstKind::Verbatim | AstKind::Path(_)) {
        return Err(reader.complain(path, "is not the path of a file"));
    }
    let (name, options) = (unquoted(reader.words(path)), reader.graph_options);
    let read = |text: &str| reading::read(&name, text, options);
    let loaded = reader.load_as(path, &options.words(), MAX_GRAPH_BYTES, read)?;
    Ok((Arc::clone(&loaded.graph), spelled_argument(&name)))
}

pub(super) fn graph(reader: &mut Reader, call: &Invocation) -> Result<Game, ParseError> {
    if let [_, extra, ..] = call.arguments {
        let fix = "put the vertex after the brackets, as in `graph(arcs.txt)[3]`";
        return Err(reader
            .complain(extra, "is one argument too many")
            .with_fix(fix));
    }
    let (graph, path) = load(reader, &call.arguments[0])?;
    Ok(Game::sharing(&format!("graph({path})"), graph))
}

/// The vertices of `graph` that `items` stand for, by name or by number.
pub(super) fn vertices(
    reader: &mut Reader,
    graph: &Digraph,
    items: &[Ast],
) -> Result<Vec<Number>, ParseError> {
    const MOST_COMPARED: usize = 10_000;
    let mut all = Vec::new();
    for item in items {
        let word = unquoted(&reader.text[item.span.clone()]);
        // A parameter counts as used even where a vertex has its name, which goes first.
        let is_parameter = reader.checker.parameters.take(reader.words(item)).is_some();
        match (graph.names.iter().find(|named| named.1 == word), &item.kind) {
            _ if all.len() > MAX_PARTS => break,
            (Some((vertex, _)), _) => all.push(vertex.into()),
            (None, AstKind::Name(_) | AstKind::Path(_)) if !is_parameter => {
                let names = graph.names.iter().take(MOST_COMPARED);
                let names: Vec<&str> = names.map(|named| named.1).collect();
                let fix = did_you_mean(&word, &names).unwrap_or(match names.first() {
                    Some(first) => format!("give one such as `{first}`"),
                    None => "its vertices are numbers".to_owned(),
                });
                return Err(reader
                    .complain(item, "is not a vertex of the graph")
                    .with_fix(fix));
            }
            (None, _) => all.extend(reader.checker.jars(std::slice::from_ref(item))?),
        }
    }
    Ok(all)
}
