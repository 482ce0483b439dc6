//! Applies an editor's changes to a text.

use looplens_ide::Target;
use looplens_syntax::{Encoding, LineIndex, Span};
use tower_lsp::lsp_types::TextDocumentContentChangeEvent;

use super::convert;

/// `focus` moves with its code, and goes when that is replaced.
pub fn apply(
    text: &mut String,
    focus: &mut Option<Target>,
    changes: Vec<TextDocumentContentChangeEvent>,
    encoding: Encoding,
) {
    // With the first line that it is wrong about. Editors send a batch from the bottom up, so one index serves it all.
    let mut index: Option<(LineIndex, u32)> = None;
    for change in changes {
        let Some(range) = change.range else {
            (*text, *focus, index) = (change.text, None, None);
            continue;
        };
        let (start, end) = (range.start.min(range.end), range.start.max(range.end));
        let usable = index.take().filter(|&(_, stale_from)| end.line < stale_from);
        let lines = usable.map_or_else(|| LineIndex::new(text), |(lines, _)| lines);
        let [from, to] = [start, end].map(|position| lines.offset(text, convert::column_position(position), encoding));
        text.replace_range(from..to, &change.text);
        *focus = focus.and_then(|target| moved(target, Span::new(from, to), change.text.len()));
        let stale_from = lines.line_of(from).saturating_sub(1);
        index = Some((lines, stale_from));
    }
}

fn moved(target: Target, replaced: Span, new_length: usize) -> Option<Target> {
    if target.offset >= replaced.end {
        return Some(Target { offset: target.offset - replaced.len() + new_length, ..target });
    }
    (target.offset < replaced.start).then_some(target)
}
