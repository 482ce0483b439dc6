//! Turns tree-sitter's JavaScript tree into records, copying the statements that an edit left alone.

use std::sync::LazyLock;

use crate::parser::{Change, Parsed, syntax_error, too_deep};
use crate::respell::AWAIT_AS_OPERATOR;
use crate::{Field, Kind, MAX_DEPTH, Problem, Span};

const MODIFIERS: [&str; 8] = ["async", "await", "default", "get", "set", "static", "static get", "*"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub kind: Kind,
    pub field: Option<Field>,
    depth: u16,
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The index after the last descendant.
    pub subtree_end: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Flat {
    pub records: Vec<Record>,
    pub comments: Vec<Span>,
    pub error: Option<Problem>,
}

impl Flat {
    /// `parsed` is the respelled `text`.
    pub fn new(text: &str, parsed: &Parsed, previous: Option<(&Flat, Change)>) -> Result<Flat, Problem> {
        let grammar = &*GRAMMAR;
        let has_error = parsed.tree.root_node().has_error();
        let previous = previous.filter(|(old, _)| !has_error && old.error.is_none());
        let mut flat = Flat { records: Vec::with_capacity(parsed.text.len() / 6), ..Flat::default() };
        let mut cursor = parsed.tree.walk();
        let mut open: Vec<u32> = Vec::new();
        loop {
            let node = cursor.node();
            if has_error && flat.error.is_none() {
                flat.error = syntax_error(node, text);
            }
            let field = || cursor.field_id().and_then(|id| grammar.fields[id.get() as usize]);
            let kind = match grammar.symbols.get(node.kind_id() as usize) {
                None => Some(Kind::Error),
                Some(Symbol::Kept(kind)) => Some(*kind),
                Some(Symbol::Word) => matches!(field(), Some(Field::Operator | Field::Kind)).then_some(Kind::Token),
                Some(Symbol::Punctuation) => None,
            };
            match kind {
                None => {}
                Some(Kind::Comment) => flat.comments.push(node.byte_range().into()),
                Some(_) if open.len() >= MAX_DEPTH => return Err(too_deep(node.start_byte())),
                Some(kind) => {
                    let index = flat.records.len() as u32;
                    let (start, end) = (node.start_byte() as u32, node.end_byte() as u32);
                    let (parent, depth) = (open.last().copied().unwrap_or(0), open.len() as u16);
                    let record = Record { kind, field: field(), depth, start, end, parent, subtree_end: index + 1 };
                    flat.records.push(record);
                    if parsed.text.as_bytes()[start as usize..].starts_with(AWAIT_AS_OPERATOR.as_bytes()) {
                        flat.restore_await(text);
                    }
                    let is_copied = previous.is_some_and(|(old, change)| flat.copy_contents(old, change).is_some());
                    if !is_copied && cursor.goto_first_child() {
                        open.push(index);
                        continue;
                    }
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(closed) = open.pop() else {
                    flat.records.shrink_to_fit();
                    return Ok(flat);
                };
                cursor.goto_parent();
                flat.records[closed as usize].subtree_end = flat.records.len() as u32;
            }
        }
    }

    /// Makes the last record what it would be, had its `await` not been respelled.
    fn restore_await(&mut self, text: &str) {
        let Some(record) = self.records.last_mut().filter(|it| text[it.start as usize..].starts_with("await")) else {
            return;
        };
        record.end = record.end.max(record.start + AWAIT_AS_OPERATOR.len() as u32);
        match record.kind {
            Kind::UnaryExpression => record.kind = Kind::AwaitExpression,
            Kind::Token => record.field = None,
            _ => {}
        }
    }

    /// Fills in the last record from `old`, if it is a statement or a method with the same text there.
    fn copy_contents(&mut self, old: &Flat, change: Change) -> Option<()> {
        let index = self.records.len() - 1;
        let new = self.records[index];
        let holder = self.records[new.parent as usize].kind;
        let shift = match (new.start as usize, new.end as usize) {
            _ if index == 0 || !matches!(holder, Kind::Program | Kind::StatementBlock | Kind::ClassBody) => {
                return None;
            }
            (_, end) if end < change.start => 0,
            (start, _) if start > change.new_end => (change.new_end as u32).wrapping_sub(change.old_end as u32),
            _ => return None,
        };
        let (start, end) = (new.start.wrapping_sub(shift), new.end.wrapping_sub(shift));
        let first = old.records.partition_point(|record| record.start < start);
        let mut candidates = old.records[first..].iter().take_while(|record| record.start == start);
        let old_index = first + candidates.position(|it| (it.kind, it.end, it.depth) == (new.kind, end, new.depth))?;

        let moved = (index as u32).wrapping_sub(old_index as u32);
        let contents = &old.records[old_index + 1..old.records[old_index].subtree_end as usize];
        self.records.extend(contents.iter().map(|record| Record {
            start: record.start.wrapping_add(shift),
            end: record.end.wrapping_add(shift),
            parent: record.parent.wrapping_add(moved),
            subtree_end: record.subtree_end.wrapping_add(moved),
            ..*record
        }));
        self.records[index].subtree_end = self.records.len() as u32;
        let comments = &old.comments[old.comments.partition_point(|comment| comment.start < start as usize)..];
        let shifted = |offset: usize| (offset as u32).wrapping_add(shift) as usize;
        let inside = comments.iter().take_while(|comment| comment.end <= end as usize);
        self.comments.extend(inside.map(|comment| Span::new(shifted(comment.start), shifted(comment.end))));
        Some(())
    }
}

enum Symbol {
    Kept(Kind),
    /// Kept where it is an operator or a declaration's keyword.
    Word,
    Punctuation,
}

pub(crate) struct Grammar {
    pub language: tree_sitter::Language,
    /// By kind id.
    symbols: Vec<Symbol>,
    fields: Vec<Option<Field>>,
}

pub(crate) static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let language = tree_sitter::Language::from(tree_sitter_javascript::LANGUAGE);
    let symbol = |id| match (language.node_kind_for_id(id).unwrap_or_default(), language.node_kind_is_named(id)) {
        ("html_comment", true) => Symbol::Kept(Kind::Comment),
        (name, true) => Symbol::Kept(name.parse().unwrap_or(Kind::Other)),
        (name, false) if MODIFIERS.contains(&name) => Symbol::Kept(Kind::Token),
        ("(" | ")" | "[" | "]" | "{" | "}" | "," | "." | ";" | ":" | "=" | "=>" | "'" | "\"", _) => Symbol::Punctuation,
        _ => Symbol::Word,
    };
    let symbols = (0..language.node_kind_count() as u16).map(symbol).collect();
    let fields = (0..=language.field_count() as u16).map(|id| language.field_name_for_id(id)?.parse().ok()).collect();
    Grammar { language, symbols, fields }
});
