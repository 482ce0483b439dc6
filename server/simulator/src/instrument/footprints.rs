//! What each function can read and write of the state that callbacks share. A step's footprint is that of all the
//! functions that it enters.

use looplens_analysis::Words;
use looplens_syntax::{Access, Binding, BindingKind, Field, Kind, ModuleType, Node};

use super::{Context, Facts};
use crate::Runtime;
use crate::step::{FIRST_VARIABLE, HEAP};

/// Built-in methods that change their receiver or an argument. So do all whose name starts with `set`.
static MUTATORS: Words = Words::new(
    "add apply assign call clear construct copyWithin defineProperties defineProperty delete \
    deleteProperty dispose exec fill freeze from getOrInsert getOrInsertComputed next pop preventExtensions push resize \
    return reverse seal shift sort splice store test throw toArray transfer unshift use",
);

pub(super) fn is_mutator(name: &str) -> bool {
    name.starts_with("set") || MUTATORS.has(name)
}

pub(super) fn record(context: &Context<'_>, facts: &mut Facts) {
    let program = context.program;
    let mut regions = Vec::with_capacity(program.tree.node_count());
    for node in program.root().descendants() {
        let inherited = node.parent().filter(|_| !node.kind().is_function() && node.kind() != Kind::FieldDefinition);
        regions.push(inherited.map_or(node.id(), |parent| regions[parent.id().0 as usize]));
    }
    let region = |node: Node<'_>| regions[node.id().0 as usize];
    let mut access = |node: Node<'_>, resource, is_write| {
        let footprint = facts.footprints.entry(context.site(program.node(region(node)))).or_default();
        if is_write { footprint.write(resource) } else { footprint.touches.push(resource) }
    };
    for node in program.root().descendants().filter(|&node| writes_heap(context, node)) {
        access(node, HEAP, true);
    }
    for binding in program.scopes.bindings() {
        let declared = program.node(binding.name);
        let mut captures = program.references(binding).filter(|&mention| region(mention) != region(declared));
        let is_initialised_late = |mention: Node<'_>| {
            let declarator = declared.whole_pattern().as_field_of(Kind::VariableDeclarator, Field::Name);
            let can_pause =
                declared.enclosing_function().map_or(context.module_type == ModuleType::Esm, |it| it.is_async());
            let is_hoisted =
                mention.ancestors().any(|it| it.kind() == Kind::FunctionDeclaration && !it.contains(declared));
            can_pause && declarator.is_some_and(|it| is_hoisted || mention.span().start < it.span().end)
        };
        if captures.any(|mention| binding.is_reassigned || is_initialised_late(mention)) {
            let resource = FIRST_VARIABLE + context.site(declared);
            for mention in program.references(binding).chain([declared]) {
                access(mention, resource, mention.access() != Access::Read);
            }
        }
    }
    facts.footprints.values_mut().for_each(|footprint| footprint.normalise());
}

fn writes_heap(context: &Context<'_>, node: Node<'_>) -> bool {
    match node.kind() {
        Kind::CallExpression => {
            let callee = node.callee().filter(|callee| callee.kind().is_member());
            callee.is_some_and(|callee| callee.property_name().is_none_or(is_mutator))
        }
        // Running a generator changes it.
        Kind::YieldExpression => true,
        kind if kind.is_member() => node.access() != Access::Read,
        kind if kind.is_name() && node.access() != Access::Read => {
            context.program.scopes.binding(node).is_none_or(|binding| is_seen_from_outside(context, binding))
        }
        _ => false,
    }
}

/// A script's `var` is a property of the global object, and a module's variable may be imported.
fn is_seen_from_outside(context: &Context<'_>, binding: &Binding) -> bool {
    let is_global = context.request.runtime == Runtime::Browser && binding.kind == BindingKind::Var;
    let is_exported = context.unit > 0 && context.module_type == ModuleType::Esm;
    binding.is_reassigned && binding.scope == context.program.root().id() && (is_global || is_exported)
}
