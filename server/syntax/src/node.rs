//! A cheap handle on one node of a [`Tree`].

use std::fmt;
use std::iter::successors;

use crate::flatten::Record;
use crate::{Field, Kind, Span, Tree};

/// Ids rise in source order, parents first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u32);

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    id: NodeId,
}

impl<'t> Node<'t> {
    #[inline]
    pub(crate) fn new(tree: &'t Tree, id: NodeId) -> Node<'t> {
        Node { tree, id }
    }

    #[inline]
    pub fn id(self) -> NodeId {
        self.id
    }

    #[inline]
    pub fn kind(self) -> Kind {
        self.record().kind
    }

    /// This node, if it is of that kind.
    #[inline]
    pub fn of(self, kind: Kind) -> Option<Node<'t>> {
        (self.kind() == kind).then_some(self)
    }

    /// In the program's text, not the document's.
    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.record().start as usize, self.record().end as usize)
    }

    #[inline]
    pub fn text(self) -> &'t str {
        &self.tree.text()[self.span()]
    }

    #[inline]
    pub fn parent(self) -> Option<Node<'t>> {
        (self.id.0 != 0).then(|| self.at(self.record().parent))
    }

    /// The field of its parent that this node fills.
    #[inline]
    pub fn role(self) -> Option<Field> {
        self.record().field
    }

    /// The parent, if it is of that kind and this node fills that field.
    #[inline]
    pub fn as_field_of(self, kind: Kind, field: Field) -> Option<Node<'t>> {
        self.parent().filter(|_| self.role() == Some(field))?.of(kind)
    }

    pub fn ancestors(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.and_ancestors().skip(1)
    }

    pub fn and_ancestors(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        successors(Some(self), |node| node.parent())
    }

    /// Without tokens and comments.
    pub fn children(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.children_and_tokens().filter(|child| child.kind() != Kind::Token)
    }

    pub fn first_child(self) -> Option<Node<'t>> {
        self.children().next()
    }

    #[inline]
    pub fn field(self, field: Field) -> Option<Node<'t>> {
        // These have no fields, and can have thousands of children.
        if matches!(self.kind(), Kind::Program | Kind::StatementBlock) {
            return None;
        }
        self.children_and_tokens().find(|child| child.role() == Some(field))
    }

    /// The siblings after this node.
    pub fn following(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let end = self.parent().map_or(0, |parent| parent.record().subtree_end);
        self.siblings(self.record().subtree_end, end).filter(|node| node.kind() != Kind::Token)
    }

    /// The siblings before this node, nearest first.
    pub fn preceding(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let parent = self.parent();
        let previous = move |node: &Node<'t>| {
            let before = self.at(node.id.0.checked_sub(1)?);
            before.and_ancestors().take_while(|it| Some(*it) != parent).last()
        };
        successors(previous(&self), previous).filter(|node| node.kind() != Kind::Token)
    }

    /// This node and all below it, in source order.
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Node<'t>> + use<'t> {
        (self.id.0..self.record().subtree_end).map(move |index| self.at(index))
    }

    /// Like [`Node::descendants`], but a nested function is listed without its contents.
    pub fn own_descendants(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        successors(Some(self), move |node| {
            let skips = *node != self && node.kind().is_function();
            let next = if skips { node.record().subtree_end } else { node.id.0 + 1 };
            (next < self.record().subtree_end).then(|| self.at(next))
        })
    }

    /// True for this node itself too.
    #[inline]
    pub fn contains(self, other: Node<'_>) -> bool {
        (self.id.0..self.record().subtree_end).contains(&other.id.0)
    }

    /// The modifier (`async`, `await`, `default`, `get`, `set`, `static`, `*`) or operator with that text.
    pub fn token(self, text: &str) -> Option<Node<'t>> {
        self.children_and_tokens().find(|child| child.kind() == Kind::Token && child.text() == text)
    }

    pub fn operator(self) -> Option<&'t str> {
        self.field(Field::Operator).map(Node::text)
    }

    pub fn without_parentheses(self) -> Node<'t> {
        successors(Some(self), |node| node.of(Kind::ParenthesizedExpression)?.first_child()).last().unwrap_or(self)
    }

    /// The outermost parentheses around this node, or the node.
    pub fn with_parentheses(self) -> Node<'t> {
        successors(Some(self), |node| node.parent()?.of(Kind::ParenthesizedExpression)).last().unwrap_or(self)
    }

    /// What a call or `new` calls, without parentheses.
    pub fn callee(self) -> Option<Node<'t>> {
        self.field(Field::Function).or_else(|| self.field(Field::Constructor)).map(Node::without_parentheses)
    }

    pub fn arguments(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.field(Field::Arguments).and_then(|list| list.of(Kind::Arguments)).into_iter().flat_map(Node::children)
    }

    /// The call that this node is an argument of.
    pub fn as_argument(self) -> Option<Node<'t>> {
        self.with_parentheses().parent()?.of(Kind::Arguments)?.parent()
    }

    /// The call or `new` that calls this node.
    pub fn as_callee(self) -> Option<Node<'t>> {
        let outer = self.with_parentheses();
        outer.parent().filter(|_| matches!(outer.role(), Some(Field::Function | Field::Constructor)))
    }

    /// `b` in `a.b` and in `a['b']`.
    pub fn property_name(self) -> Option<&'t str> {
        match self.kind() {
            Kind::MemberExpression => self.field(Field::Property).map(Node::text),
            Kind::SubscriptExpression => self.field(Field::Index)?.string_value(),
            _ => None,
        }
    }

    /// `b` in `a.b()`.
    pub fn method_name(self) -> Option<&'t str> {
        self.of(Kind::CallExpression)?.callee()?.property_name()
    }

    /// `a` in `a.b()`, without parentheses.
    pub fn receiver(self) -> Option<Node<'t>> {
        self.callee()?.field(Field::Object).map(Node::without_parentheses)
    }

    /// The contents of a string or template with no escapes or substitutions.
    pub fn string_value(self) -> Option<&'t str> {
        let is_plain = matches!(self.kind(), Kind::String | Kind::TemplateString)
            && self.children().all(|part| part.kind() == Kind::StringFragment);
        is_plain.then(|| self.first_child().map_or("", Node::text))
    }

    /// A property key or an import name as written, without its quotes.
    pub fn key_text(self) -> &'t str {
        self.string_value().unwrap_or(self.text())
    }

    fn children_and_tokens(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.siblings(self.id.0 + 1, self.record().subtree_end)
    }

    fn siblings(self, first: u32, end: u32) -> impl Iterator<Item = Node<'t>> + use<'t> {
        let before_end = move |index: u32| (index < end).then(|| self.at(index));
        successors(before_end(first), move |node| before_end(node.record().subtree_end))
    }

    #[inline]
    fn at(self, index: u32) -> Node<'t> {
        Node::new(self.tree, NodeId(index))
    }

    #[inline]
    fn record(self) -> &'t Record {
        self.tree.record(self.id)
    }
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Node<'_> {}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:?} {:?}", self.kind(), self.text())
    }
}
