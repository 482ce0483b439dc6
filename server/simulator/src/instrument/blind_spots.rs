//! Finds code that gets past the splices, so that the explorer drops the shortcuts that rely on them.

use looplens_syntax::{Access, Field, Kind, Node, Program};

use super::footprints::is_mutator;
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
            Kind::NewExpression => facts.shares_resolvers |= shares_resolvers(program, node),
            Kind::MemberExpression => match node.property_name() {
                Some("withResolvers") => facts.shares_resolvers = true,
                Some("bind") => {
                    facts.hides_writes |= node.first_child().and_then(Node::property_name).is_some_and(is_mutator)
                }
                Some(name) if is_mutator(name) && node.as_argument().is_some() => {
                    facts.hides_writes |=
                        node.first_child().is_some_and(|it| ["Object", "Reflect"].contains(&it.text()));
                }
                _ => {}
            },
            _ => {}
        }
    }
    facts.hides_writes |= is_unspliced;
    facts.hides_looks |= is_unspliced;
}

fn has_effects(expression: Node<'_>) -> bool {
    let is_effect = |node: Node<'_>| {
        matches!(node.kind(), Kind::CallExpression | Kind::AwaitExpression) || node.access() != Access::Read
    };
    !expression.kind().is_function() && expression.own_descendants().any(is_effect)
}

/// Whether a promise's executor hands its resolvers to more than one asynchronous call.
fn shares_resolvers(program: &Program, construction: Node<'_>) -> bool {
    if construction.callee().is_none_or(|callee| !callee.text().ends_with("Promise")) {
        return false;
    }
    let Some(executor) = construction.arguments().next().filter(|it| it.kind().is_function()) else { return true };
    let mentions =
        executor.parameters().filter_map(|it| program.scopes.binding(it)).flat_map(|it| program.references(it));
    let mut first_statement = None;
    for mention in mentions {
        let inside = || mention.ancestors().take_while(|&it| it != executor);
        let statement =
            inside().filter(|it| it.role() != Some(Field::Body) || it.kind() != Kind::StatementBlock).last();
        let repeats = inside().any(|it| it.kind().is_loop() || matches!(it.method_name(), Some("forEach" | "map")));
        let escapes = mention.as_callee().or(mention.as_argument()).is_none();
        if repeats || escapes || *first_statement.get_or_insert(statement) != statement {
            return true;
        }
    }
    false
}
