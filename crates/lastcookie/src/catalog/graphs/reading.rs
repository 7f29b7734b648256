//! Chooses the reader for a graph file.

use super::builder::GraphBuilder;
use super::file::{GraphFormat, GraphOptions, LoadedGraph};
use super::{adjacency, csv, dot, edge_list, foreign, graph6};
use crate::expr::ParseError;

/// Reads `text`, which is the file at `path`.
pub(super) fn read(
    path: &str,
    text: &str,
    options: GraphOptions,
) -> Result<LoadedGraph, ParseError> {
    let is_dot = dot::opens(text);
    let format = match options.format.or_else(|| GraphFormat::of_path(path)) {
        None | Some(GraphFormat::Lines) if is_dot => GraphFormat::Dot,
        format => format.unwrap_or(GraphFormat::Lines),
    };
    let mut builder = GraphBuilder::new(path, text, format);
    if options.format != Some(GraphFormat::Lines) {
        foreign::refuse(&builder, is_dot)?;
    }
    match format {
        GraphFormat::Edges | GraphFormat::Lines => {
            edge_list::read(&mut builder, options.has_header)
        }
        GraphFormat::Csv => csv::read(&mut builder, options.has_header),
        GraphFormat::Dot => dot::read(&mut builder),
        GraphFormat::Graph6 => graph6::read(&mut builder),
        GraphFormat::Adjlist => adjacency::read(&mut builder, options.has_header),
    }?;
    let file = &builder.file;
    if format == GraphFormat::Edges && file.header.is_some() && file.doubtful_row.is_some() {
        // NetworkX writes no header, so `source target` is an arc where these are vertices.
        let has_header = Some(false);
        drop(builder);
        return read(
            path,
            text,
            GraphOptions {
                has_header,
                ..options
            },
        );
    }
    builder.finish()
}
