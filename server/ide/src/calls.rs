//! A document's calls with their classes, for `looplens classify`.

use looplens_analysis::classify_all;
use looplens_syntax::{Document, Program};
use serde::Serialize;

use crate::places::name_span;
use crate::text::excerpt;

/// Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Call {
    pub line: u32,
    pub column: u32,
    /// As it is written, and safe to show in a terminal.
    pub name: String,
    /// `sync`, `microtask`, `macrotask` or `unknown`.
    pub class: &'static str,
    /// A queue's name, or `unknown`.
    pub queue: &'static str,
    /// Its name in the catalogue.
    pub api: Option<&'static str>,
}

/// In the order in which their names stand.
pub fn calls(document: &Document) -> Vec<Call> {
    let mut calls: Vec<(usize, Call)> = document.programs.iter().flat_map(|program| calls_in(program)).collect();
    calls.sort_by_key(|(offset, _)| *offset);
    // Columns are counted on from the call before, since a minified file is one long line.
    let (mut counted_to, mut column) = (0, 1);
    let placed = calls.into_iter().map(|(offset, call)| {
        let line = document.lines.line_of(offset);
        let line_start = document.lines.line_span(&document.text, line).start;
        if counted_to < line_start {
            (counted_to, column) = (line_start, 1);
        }
        let offset = document.text.floor_char_boundary(offset);
        column += document.text[std::mem::replace(&mut counted_to, offset)..offset].chars().count() as u32;
        Call { line: line + 1, column, ..call }
    });
    placed.collect()
}

/// Each with its offset in the document, and without its line and column.
fn calls_in(program: &Program) -> impl Iterator<Item = (usize, Call)> {
    classify_all(program).map(|source| {
        let name = name_span(source.node);
        let is_function = source.node.callee().is_some_and(|callee| callee.kind().is_function());
        let call = Call {
            line: 0,
            column: 0,
            name: if is_function { "(function)".to_owned() } else { excerpt(&program.tree.text()[name]) },
            class: source.queue.map_or("unknown", |queue| queue.class().name()),
            queue: source.queue.map_or("unknown", |queue| queue.name()),
            api: source.api.map(|api| api.name),
        };
        (program.map.original_offset(name.start), call)
    })
}
