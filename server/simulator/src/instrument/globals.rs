//! What a program wants from outside itself, so that the prelude defines only that.

use std::collections::BTreeSet;

use looplens_syntax::{Access, BindingKind, Kind, Node, Program};

use super::{Context, Facts};

#[derive(Default)]
pub(super) struct Wanted {
    /// The variables that the program reads and does not declare.
    pub variables: BTreeSet<String>,
}

pub(super) fn record(context: &Context<'_>, facts: &mut Facts) -> Wanted {
    let program = context.program;
    let requires = free_names(program).filter(|name| name.text() == "require").filter_map(Node::as_callee);
    let bare = requires.filter(|call| call.parent().is_some_and(|parent| parent.kind() == Kind::ExpressionStatement));
    facts.bare_requires.extend(bare.map(|call| context.site(call)));
    let assigned = program
        .scopes
        .bindings()
        .iter()
        .filter(|it| it.is_reassigned && matches!(it.kind, BindingKind::Const | BindingKind::Import));
    facts.assigned_constants.extend(assigned.map(|binding| program.node(binding.name).text().to_owned()));
    let owned = |names: BTreeSet<&str>| names.into_iter().map(str::to_owned).collect();
    Wanted { variables: owned(variables(program).collect()) }
}

fn variables(program: &Program) -> impl Iterator<Item = &str> {
    free_names(program).filter(|name| name.access() != Access::Write).map(Node::text)
}

pub(super) fn free_names(program: &Program) -> impl Iterator<Item = Node<'_>> {
    program.scopes.free_names().iter().map(|&id| program.node(id))
}
