//! Splices for `new`: a site even without arguments, and parentheses where one `new` constructs another's result.

use looplens_syntax::{Field, Kind, Node};

use super::emitter::{Emitter, put};

impl<'p> Emitter<'p> {
    pub(super) fn construction(&mut self, node: Node<'p>) {
        if let Some(inner) = inner_new(node) {
            return self.node(inner);
        }
        match node.field(Field::Constructor).filter(|constructor| constructor.text().starts_with("new")) {
            Some(constructor) => self.replacing(node, constructor, |emitter| {
                emitter.insert("(");
                emitter.node(constructor);
                emitter.insert(")");
            }),
            None => self.children(node),
        }
        if node.field(Field::Arguments).is_none() {
            put!(self, "(...$ll$at({},$ll$none))", self.site(node));
        }
    }
}

/// In `new new A().b()` the grammar ends the outer `new` before `.b`, and the engine misreads it too.
fn inner_new(outer: Node<'_>) -> Option<Node<'_>> {
    outer.field(Field::Constructor)?.of(Kind::NewExpression).filter(|_| outer.field(Field::Arguments).is_none())
}

/// Whether `node` is all that such an outer `new` really constructs.
pub(super) fn is_outer_constructor(node: Node<'_>) -> bool {
    let innermost = || std::iter::successors(Some(node), |it| it.field(Field::Object)).last();
    (node.kind().is_member() || node.kind() == Kind::NewExpression)
        && node.role() != Some(Field::Object)
        && node.text().starts_with("new")
        && innermost().and_then(inner_new).is_some()
}
