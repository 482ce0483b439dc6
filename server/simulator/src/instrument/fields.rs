//! Splices for class fields, which TypeScript may assign where JavaScript defines them.

use looplens_syntax::{Field, Kind, Node};
use serde_json::Value;

use super::emitter::{Emitter, Region, put};

impl<'p> Emitter<'p> {
    /// An initialiser runs at each `new`, so it is a region of its own.
    pub(super) fn field(&mut self, node: Node<'p>) {
        let inner = Region { site: self.site(node), ..Region::default() };
        let outer = std::mem::replace(&mut self.region, inner);
        let takes_its_name = |kind: Kind| kind.is_function() || kind.is_class();
        let value = node.field(Field::Value).filter(|value| !takes_its_name(value.without_parentheses().kind()));
        match (self.assigned_key(node), value) {
            (Some(key), _) => self.assigned_field(node, key),
            (None, Some(value)) => self.replacing(node, value, |emitter| {
                put!(emitter, "($ll$in({}),", inner.site);
                emitter.node(value);
                emitter.insert(")");
            }),
            (None, None) => self.children(node),
        }
        self.region = outer;
    }

    /// The key of a field that is assigned, in a class that may inherit a setter for it.
    fn assigned_key(&self, field: Node<'p>) -> Option<Node<'p>> {
        self.context.program.compilation().filter(|it| !it.defines_fields)?;
        field.ancestors().nth(1)?.children().find(|it| it.kind() == Kind::ClassHeritage)?;
        field.field(Field::Property).filter(|key| key.kind() != Kind::PrivatePropertyIdentifier)
    }

    /// Emits a private field in its place, whose initialiser assigns.
    fn assigned_field(&mut self, field: Node<'p>, key: Node<'p>) {
        let (site, id) = (self.site(field), field.id().0);
        let is_static = field.token("static").is_some();
        let computed = key.of(Kind::ComputedPropertyName).and_then(Node::first_child);
        put!(self, ";{}#$ll{id}=($ll$in({site}),", if is_static { "static " } else { "" });
        put!(self, "#$ll{id} in this&&$ll.assume({site},'Assumes that this object is not constructed twice'),");
        if computed.is_some_and(|it| !self.is_fixed(it)) {
            put!(self, "$ll.assume({site},'Assumes that this key is the same as when the class was made'),");
        }
        // A field without a value keeps the place of one that the constructor assigns.
        let is_place = |it: Node<'p>| self.assigned_key(it).is_some() && it.field(Field::Value).is_none();
        let mut members = field.parent().into_iter().flat_map(Node::children);
        let is_early = !is_static && members.any(|it| it.kind() == Kind::FieldDefinition && is_place(it));
        match field.field(Field::Value) {
            Some(_) => put!(self, "this[{}(", if is_early { "$ll.assignedEarly(this," } else { "(" }),
            None => self.insert("$ll.reserve(this,("),
        }
        match computed {
            Some(computed) => self.node(computed),
            None if key.kind() == Kind::PropertyIdentifier => put!(self, "{}", Value::from(key.text())),
            None => self.node(key),
        }
        self.insert("))");
        if let Some(value) = field.field(Field::Value) {
            self.insert("]=");
            self.node(value);
        }
        self.insert(");");
    }

    fn is_fixed(&self, key: Node<'p>) -> bool {
        let is_constant = || self.context.program.scopes.binding(key).is_some_and(|it| !it.is_reassigned);
        key.kind().is_primitive_literal()
            || (key.kind() == Kind::Identifier && is_constant())
            || (key.kind() == Kind::MemberExpression
                && key.first_child().is_some_and(|it| self.is_fixed(it) || it.text() == "Symbol"))
    }
}
