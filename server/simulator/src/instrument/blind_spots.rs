//! Finds code that gets past the splices, and so can look at an unknown value unseen.

use looplens_syntax::{Access, Field, Kind, Node};

use super::{Context, Facts};

pub(super) fn record(context: &Context<'_>, facts: &mut Facts) {
    let program = context.program;
    let runs_text = |name: Node<'_>| name.text() == "eval" || (name.text() == "Function" && name.as_callee().is_some());
    let mut is_unspliced = program.scopes.free_names().iter().any(|&id| runs_text(program.node(id)));
    for node in program.root().descendants() {
        match node.kind() {
            Kind::WithStatement => is_unspliced = true,
            Kind::AssignmentPattern | Kind::ObjectAssignmentPattern => {
                facts.hides_looks |= node.field(Field::Right).is_some_and(has_effects);
            }
            Kind::AugmentedAssignmentExpression => facts.hides_looks |= node.operator() == Some("&&="),
            _ => {}
        }
    }
    facts.hides_looks |= is_unspliced;
}

pub(super) fn has_effects(expression: Node<'_>) -> bool {
    let is_effect = |node: Node<'_>| {
        matches!(node.kind(), Kind::CallExpression | Kind::AwaitExpression) || node.access() != Access::Read
    };
    !expression.kind().is_function() && expression.own_descendants().any(is_effect)
}
