//! A rewrite in progress, whose later steps can pick up and move text that earlier steps changed.

use looplens_syntax::{Kind, Node, Span};

use crate::{Edit, Fix, Safety, Subject};

/// Stands for a line break inside a template, which indenting must leave alone.
const FIXED_BREAK: &str = "\r";

pub(crate) struct Draft<'s> {
    pub subject: &'s Subject,
    /// Spans of the document with their new text, whose lines end in `\n`.
    pieces: Vec<(Span, String)>,
}

impl<'s> Draft<'s> {
    pub fn new(subject: &'s Subject) -> Draft<'s> {
        Draft { subject, pieces: Vec::new() }
    }

    /// The fix that `write` drafts, unless it gives up.
    pub fn fix(
        subject: &'s Subject,
        title: &str,
        safety: Safety,
        write: impl FnOnce(&mut Draft<'s>) -> Option<()>,
    ) -> Option<Fix> {
        let mut draft = Draft::new(subject);
        write(&mut draft)?;
        Some(Fix { title: title.to_owned(), safety, edits: draft.finish()? })
    }

    pub fn put(&mut self, span: Span, text: &str) {
        self.pieces.push((span, text.to_owned()));
    }

    pub fn replace(&mut self, node: Node<'_>, text: &str) {
        self.put(self.subject.span(node), text);
    }

    /// Goes outside what was put before the node earlier.
    pub fn before(&mut self, node: Node<'_>, text: &str) {
        self.pieces.insert(0, (Span::at(self.subject.span(node).start), text.to_owned()));
    }

    pub fn after(&mut self, node: Node<'_>, text: &str) {
        self.put(Span::at(self.subject.span(node).end), text);
    }

    pub fn wrap(&mut self, node: Node<'_>, opening: &str, closing: &str) {
        self.before(node, opening);
        self.after(node, closing);
    }

    /// Replaces a span, but keeps the comments in it, after `text`.
    pub fn put_keeping_comments(&mut self, span: Span, text: &str, indentation: &str) {
        let mut text = text.to_owned();
        for comment in self.comments_in(span) {
            let comment = self.subject.source_in(comment);
            let line_end = if comment.starts_with("//") { format!("\n{indentation}") } else { String::new() };
            text += &format!(" {comment}{line_end}");
        }
        self.put(span, &text);
    }

    /// The comments inside a span of the document.
    pub fn comments_in(&self, span: Span) -> Vec<Span> {
        let program = &self.subject.program;
        let comments = program.tree.comments().iter().map(|&comment| program.map.original_span(comment));
        comments.filter(|&comment| span.contains(comment)).collect()
    }

    /// The text of `span`, which holds `node`, as changed so far and without the node's indentation. The changes leave
    /// the draft with it, so the caller must replace the span.
    pub fn take(&mut self, span: Span, node: Node<'_>) -> String {
        for fragment in node.descendants().filter(|it| it.kind() == Kind::StringFragment && it.text().contains('\n')) {
            self.replace(fragment, &self.subject.source(fragment).replace('\n', FIXED_BREAK));
        }
        let mut inside: Vec<_> = self.pieces.extract_if(.., |(piece, _)| span.contains(*piece)).collect();
        inside.sort_by_key(|(piece, _)| *piece);
        let (mut text, mut copied) = (String::new(), span.start);
        for (piece, replacement) in inside {
            text += &self.subject.source_in(Span::new(copied, piece.start.max(copied)));
            text += &replacement;
            copied = piece.end.max(copied);
        }
        text += &self.subject.source_in(Span::new(copied, span.end));
        text.replace(&format!("\n{}", self.subject.indentation(node)), "\n")
    }

    /// `None` if two steps got in each other's way.
    pub fn finish(mut self) -> Option<Vec<Edit>> {
        self.pieces.sort_by_key(|(span, _)| *span);
        if self.pieces.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
            return None;
        }
        // Editors disagree about the order of edits that touch.
        self.pieces.dedup_by(|(span, text), (joined_span, joined)| {
            let touches = joined_span.end == span.start;
            if touches {
                joined_span.end = span.end;
                joined.push_str(text);
            }
            touches
        });
        Some(
            self.pieces.iter().map(|(span, text)| self.subject.edit(*span, &text.replace(FIXED_BREAK, "\n"))).collect(),
        )
    }
}

/// Puts `indentation` before each line but the first. Empty lines stay empty.
pub(super) fn indent(text: &str, indentation: &str) -> String {
    let mut lines = text.split('\n');
    let first = lines.next().unwrap_or_default().to_owned();
    lines.fold(first, |text, line| text + "\n" + if line.is_empty() { "" } else { indentation } + line)
}
