//! Single edits in the program's own style: fresh names, and statements to add or remove.

use looplens_syntax::{Field, Kind, Node, Span};

use crate::facts::flow::is_block;
use crate::{Edit, Fix, Safety, Subject, apply_edits};

pub fn fix(title: &str, safety: Safety, edits: Vec<Edit>) -> Fix {
    Fix { title: title.to_owned(), safety, edits }
}

pub fn safe_if(is_safe: bool) -> Safety {
    if is_safe { Safety::Safe } else { Safety::Unsafe }
}

/// `wanted`, with a number after it if code in `scope` has that name already.
pub fn fresh_name(scope: Node<'_>, wanted: &str) -> String {
    fresh_names(scope, wanted).next().unwrap_or_default()
}

pub fn fresh_names(scope: Node<'_>, wanted: &str) -> impl Iterator<Item = String> {
    let names = scope.descendants().filter(|it| it.kind().is_name() || it.kind() == Kind::PrivatePropertyIdentifier);
    let taken: Vec<&str> = names.map(Node::text).filter(|name| name.starts_with(wanted)).collect();
    let numbered = (2..).map(move |number| format!("{wanted}{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).filter(move |it| !taken.contains(&it.as_str()))
}

/// What ends a statement in this program: a semicolon, or nothing.
pub fn terminator(subject: &Subject) -> &'static str {
    let is_simple = |it: &Node<'_>| matches!(it.kind(), Kind::ExpressionStatement | Kind::LexicalDeclaration);
    let first = subject.program.root().descendants().find(is_simple);
    if first.is_none_or(|it| it.text().ends_with(';')) { ";" } else { "" }
}

/// What goes between two statements where `neighbour` is.
pub fn separator(subject: &Subject, neighbour: Node<'_>) -> String {
    match subject.starts_line(subject.span(neighbour).start) {
        true => format!("{}\n{}", terminator(subject), subject.indentation(neighbour)),
        false => "; ".to_owned(),
    }
}

/// Runs `code`, a statement without its semicolon, just before `statement`, adding braces where they are needed.
pub fn put_before(subject: &Subject, statement: Node<'_>, code: &str) -> Vec<Edit> {
    if statement.parent().is_some_and(|parent| is_block(parent.kind())) {
        return vec![subject.insert_before(statement, &format!("{code}{}", separator(subject, statement)))];
    }
    let (opening, closing) = match statement.as_field_of(Kind::ArrowFunction, Field::Body) {
        Some(_) => (format!("{{ {code}; return "), "; }"),
        None => (format!("{{ {code}; "), " }"),
    };
    vec![subject.insert_before(statement, &opening), subject.insert_after(statement, closing)]
}

/// Runs `code`, a statement without its semicolon, just after `statement`, which must be in a block.
pub fn put_after(subject: &Subject, statement: Node<'_>, code: &str) -> Option<Edit> {
    statement.parent().filter(|parent| is_block(parent.kind()))?;
    let end = subject.span(statement).end;
    let rest = subject.document.text[end..].lines().next().unwrap_or_default();
    Some(if rest.trim().is_empty() || rest.trim_start().starts_with("//") {
        let line = format!("\n{}{code}{}", subject.indentation(statement), terminator(subject));
        subject.edit(Span::at(end + rest.len()), &line)
    } else {
        subject.insert_after(statement, &format!("{} {code};", if statement.text().ends_with(';') { "" } else { ";" }))
    })
}

/// Takes a statement out of its block, with the white space up to whatever comes next.
pub fn remove(subject: &Subject, statement: Node<'_>) -> Edit {
    let (span, text) = (subject.span(statement), subject.program.tree.text());
    let after = &text[statement.span().end..];
    if statement.following().next().is_none() && after.trim_start().starts_with('}') {
        let previous_end = text[..statement.span().start].trim_end().len();
        return subject.edit(subject.program.map.original_span(Span::new(previous_end, statement.span().end)), "");
    }
    let next = subject.program.map.original_offset(text.len() - after.trim_start().len());
    subject.edit(Span::new(span.start, next.max(span.end)), "")
}

/// A statement as the user wrote it, without its semicolon.
pub fn bare_source(subject: &Subject, statement: Node<'_>) -> String {
    subject.source(statement).trim_end_matches(';').to_owned()
}

/// The source of `span`, with `inner` replaced.
pub fn source_with(subject: &Subject, span: Span, inner: Node<'_>, replacement: &str) -> String {
    let before = subject.source_in(Span::new(span.start, subject.span(inner).start));
    let whole = subject.source_in(span);
    let replaced = Span::new(before.len(), before.len() + subject.source(inner).len());
    apply_edits(&whole, &[Edit { span: replaced, text: replacement.to_owned() }])
}

/// The statement that runs `code` after the current code ends and before any task, without its semicolon.
pub fn deferred(subject: &Subject, code: &str) -> String {
    let scheduler = if subject.runtime.node_version().is_some() { "process.nextTick" } else { "queueMicrotask" };
    format!("{scheduler}(() => {code})")
}
