//! Splices for `with`. The engine finds the object that an assignment writes to before the value, and V8 after it.

use looplens_syntax::{Field, Kind, Node};
use serde_json::Value;

use super::emitter::{Emitter, put};

impl<'p> Emitter<'p> {
    /// Keeps the object in a variable, for the assignments inside.
    pub(super) fn with_statement(&mut self, node: Node<'p>) {
        let Some((object, body)) = node.field(Field::Object).zip(node.field(Field::Body)) else {
            return self.children(node);
        };
        put!(self, "{{let $ll$with{0};with($ll$with{0}=$ll.scope({1},", node.id().0, self.site(node));
        self.node(object);
        self.insert("))");
        self.withs.push(node.id());
        self.node(body);
        self.withs.pop();
        self.insert("\n}");
    }

    /// Opens the splice around a value that is assigned to a name under `with`.
    pub(super) fn open_scoped_value(&mut self, value: Node<'p>) -> Option<String> {
        self.withs.first()?;
        let holder = value.parent().filter(|_| matches!(value.role(), Some(Field::Right | Field::Value)))?;
        let assigns = matches!(
            holder.kind(),
            Kind::AssignmentExpression
                | Kind::AugmentedAssignmentExpression
                | Kind::VariableDeclarator
                | Kind::AssignmentPattern
                | Kind::ObjectAssignmentPattern
        );
        let kind = value.without_parentheses().kind();
        let name = holder.first_child()?.without_parentheses();
        if !assigns || !name.kind().is_name() || kind.is_function() || kind.is_class() || kind.is_primitive_literal() {
            return None;
        }
        let objects: Vec<String> = self.withs.iter().rev().map(|id| format!("$ll$with{}", id.0)).collect();
        put!(self, " $ll.keepsHolder({},{},[{}])(", self.site(holder), Value::from(name.text()), objects.join(","));
        Some(")".to_owned())
    }
}
