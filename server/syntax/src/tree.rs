//! Parses JavaScript with tree-sitter and flattens the result, so that parents and subtrees cost nothing to reach.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use tree_sitter::{InputEdit, Parser, Point};

use crate::{Field, Kind, Node, NodeId, Span};

/// The largest document that is analysed.
pub const MAX_BYTES: usize = 2 << 20;
/// The deepest tree that is analysed.
pub const MAX_DEPTH: usize = 4000;

const MODIFIERS: [&str; 8] = ["async", "await", "default", "get", "set", "static", "static get", "*"];

/// A syntax error, or input past a limit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Record {
    pub kind: Kind,
    pub field: Option<Field>,
    pub start: u32,
    pub end: u32,
    pub parent: u32,
    /// The index after the last descendant.
    pub subtree_end: u32,
}

/// Nodes in source order, parents first. Comments are kept apart.
#[derive(Debug)]
pub struct Tree {
    text: String,
    pub(crate) records: Vec<Record>,
    comments: Vec<Span>,
    error: Option<Problem>,
    parsed: tree_sitter::Tree,
}

impl Tree {
    /// Parses `text`, reusing what it shares with `previous`. Fails only on nesting past [`MAX_DEPTH`].
    pub fn parse(text: String, previous: Option<&Tree>) -> Result<Tree, Problem> {
        let parsed = reparse(&GRAMMAR.language, &text, previous.map(|tree| (tree.text(), &tree.parsed)));
        let mut tree = Tree { text, records: Vec::new(), comments: Vec::new(), error: None, parsed };
        tree.flatten()?;
        Ok(tree)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        self.node(NodeId(0))
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node::new(self, id)
    }

    pub fn node_count(&self) -> usize {
        self.records.len()
    }

    pub fn comments(&self) -> &[Span] {
        &self.comments
    }

    /// The first syntax error.
    pub fn error(&self) -> Option<&Problem> {
        self.error.as_ref()
    }

    /// The innermost node that holds `span`.
    pub fn covering(&self, span: Span) -> Node<'_> {
        let started = self.records.partition_point(|record| record.start as usize <= span.start);
        let last = self.node(NodeId(started.saturating_sub(1) as u32));
        last.and_ancestors()
            .find(|node| node.kind() != Kind::Token && node.span().contains(span))
            .unwrap_or(self.root())
    }

    fn flatten(&mut self) -> Result<(), Problem> {
        let grammar = &*GRAMMAR;
        let has_error = self.parsed.root_node().has_error();
        let mut cursor = self.parsed.walk();
        let mut open: Vec<u32> = Vec::new();
        loop {
            let node = cursor.node();
            let kind = grammar.kinds.get(node.kind_id() as usize).copied().unwrap_or(Some(Kind::Error));
            let field = cursor.field_id().and_then(|id| grammar.fields[id.get() as usize]);
            if has_error && self.error.is_none() {
                self.error = syntax_error(node, &self.text);
            }
            match kind.or(matches!(field, Some(Field::Operator | Field::Kind)).then_some(Kind::Token)) {
                None => {}
                Some(Kind::Comment) => self.comments.push(node.byte_range().into()),
                Some(kind) => {
                    if open.len() >= MAX_DEPTH {
                        let message = format!("the code nests more than {MAX_DEPTH} levels deep, which is the limit");
                        return Err(Problem { span: Span::at(node.start_byte()), message });
                    }
                    let index = self.records.len() as u32;
                    let (start, end) = (node.start_byte() as u32, node.end_byte() as u32);
                    let parent = open.last().copied().unwrap_or(0);
                    self.records.push(Record { kind, field, start, end, parent, subtree_end: index + 1 });
                    if cursor.goto_first_child() {
                        open.push(index);
                        continue;
                    }
                }
            }
            while !cursor.goto_next_sibling() {
                let Some(closed) = open.pop() else { return Ok(()) };
                cursor.goto_parent();
                self.records[closed as usize].subtree_end = self.records.len() as u32;
            }
        }
    }
}

/// The complaint about `node`, if it is an error or a missing token.
pub(crate) fn syntax_error(node: tree_sitter::Node<'_>, text: &str) -> Option<Problem> {
    let span = Span::from(node.byte_range());
    let message = if node.is_missing() {
        format!("syntax error: expected `{}`", node.kind())
    } else if node.is_error() {
        let excerpt: String = text[span].lines().next().unwrap_or_default().chars().take(30).collect();
        format!("syntax error at `{}`", excerpt.trim_end())
    } else {
        return None;
    };
    Some(Problem { span, message })
}

/// Parses incrementally where that gives the tree of a fresh parse: error recovery depends on the old tree.
pub(crate) fn reparse(
    language: &tree_sitter::Language,
    text: &str,
    previous: Option<(&str, &tree_sitter::Tree)>,
) -> tree_sitter::Tree {
    let mut parser = Parser::new();
    parser.set_language(language).expect("the grammar matches the tree-sitter version");
    let mut parse = |old: Option<&tree_sitter::Tree>| parser.parse(text, old).expect("the parser has a language");
    let reused = previous.filter(|(_, tree)| !tree.root_node().has_error()).map(|(old_text, tree)| {
        let mut edited = tree.clone();
        edited.edit(&difference(old_text.as_bytes(), text.as_bytes()));
        parse(Some(&edited))
    });
    reused.filter(|tree| !tree.root_node().has_error()).unwrap_or_else(|| parse(None))
}

fn difference(old: &[u8], new: &[u8]) -> InputEdit {
    let start_byte = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tails = old[start_byte..].iter().rev().zip(new[start_byte..].iter().rev());
    let shared_tail = tails.take_while(|(a, b)| a == b).count();
    let (old_end_byte, new_end_byte) = (old.len() - shared_tail, new.len() - shared_tail);
    let point = |before: &[u8]| Point {
        row: before.iter().filter(|&&byte| byte == b'\n').count(),
        column: before.iter().rev().take_while(|&&byte| byte != b'\n').count(),
    };
    InputEdit {
        start_byte,
        old_end_byte,
        new_end_byte,
        start_position: point(&old[..start_byte]),
        old_end_position: point(&old[..old_end_byte]),
        new_end_position: point(&new[..new_end_byte]),
    }
}

struct Grammar {
    language: tree_sitter::Language,
    /// By kind id; `None` for punctuation.
    kinds: Vec<Option<Kind>>,
    fields: Vec<Option<Field>>,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let language = tree_sitter::Language::from(tree_sitter_javascript::LANGUAGE);
    let kind = |id| match (language.node_kind_for_id(id)?, language.node_kind_is_named(id)) {
        ("html_comment", true) => Some(Kind::Comment),
        (name, true) => Some(name.parse().unwrap_or(Kind::Other)),
        (name, false) => MODIFIERS.contains(&name).then_some(Kind::Token),
    };
    let kinds = (0..language.node_kind_count() as u16).map(kind).collect();
    let fields = (0..=language.field_count() as u16).map(|id| language.field_name_for_id(id)?.parse().ok()).collect();
    Grammar { language, kinds, fields }
});
