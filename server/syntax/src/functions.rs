//! Questions about function nodes.

use crate::{Field, Kind, Node};

impl<'t> Node<'t> {
    pub fn enclosing_function(self) -> Option<Node<'t>> {
        self.ancestors().find(|node| node.kind().is_function())
    }

    pub fn is_async(self) -> bool {
        self.token("async").is_some()
    }

    pub fn is_generator(self) -> bool {
        self.kind().is_function() && self.token("*").is_some()
    }

    /// For a member of a class.
    pub fn is_static(self) -> bool {
        self.token("static").or(self.token("static get")).is_some()
    }

    /// `await x`, `for await` or `await using`.
    pub fn awaits(self) -> bool {
        matches!(self.kind(), Kind::AwaitExpression | Kind::ForInStatement | Kind::UsingDeclaration)
            && self.token("await").is_some()
    }

    pub fn parameters(self) -> impl Iterator<Item = Node<'t>> + use<'t> {
        self.field(Field::Parameter)
            .into_iter()
            .chain(self.field(Field::Parameters).into_iter().flat_map(Node::children))
    }

    /// The node that names a function or class: its own name, or that of the variable or property that it is put in.
    pub fn function_name(self) -> Option<Node<'t>> {
        let value = self.with_parentheses();
        let holder = value.parent().filter(|_| matches!(value.role(), Some(Field::Value | Field::Right)));
        let given = holder.and_then(|holder| match holder.kind() {
            Kind::VariableDeclarator => holder.field(Field::Name),
            Kind::Pair => holder.field(Field::Key),
            Kind::FieldDefinition => holder.field(Field::Property),
            Kind::AssignmentExpression => {
                holder.field(Field::Left).map(|left| left.field(Field::Property).unwrap_or(left))
            }
            _ => None,
        });
        self.field(Field::Name).or(given)
    }

    /// The class that a method, or a function in a field, is a member of.
    pub fn member_class(self) -> Option<Node<'t>> {
        let member = self.as_field_of(Kind::FieldDefinition, Field::Value).unwrap_or(self);
        member.parent()?.of(Kind::ClassBody)?.parent()
    }
}
