//! Which names can be used where.

use looplens_analysis::resolve;
use looplens_syntax::{Binding, Field, Kind, Node, Program};

use super::handle::class_field;
use crate::facts::calls::this_member;
use crate::facts::flow::value_given_to;

/// What `name` would refer to if it were written at `place`.
fn binding_at<'p>(program: &'p Program, name: &str, place: Node<'_>) -> Option<&'p Binding> {
    let is_visible = |it: &&Binding| program.node(it.name).text() == name && program.node(it.scope).contains(place);
    program.scopes.bindings().iter().filter(is_visible).max_by_key(|binding| binding.scope)
}

fn path_of(program: &Program, binding: &Binding) -> Option<String> {
    resolve(program, program.references(binding).next().unwrap_or(program.node(binding.name)))
}

/// How to write a global such as `process.nextTick` at `place`, where its name may mean something else.
pub(super) fn spell_global(program: &Program, path: &str, place: Node<'_>) -> String {
    let name = path.split('.').next().unwrap_or(path);
    match binding_at(program, name, place) {
        Some(binding) if path_of(program, binding).as_deref() != Some(name) => format!("globalThis.{path}"),
        _ => path.to_owned(),
    }
}

/// How to write a member of a module at `place`, with what the program has imported.
pub(super) fn spell_imported(program: &Program, path: &str, place: Node<'_>) -> Option<String> {
    let spellings = program.scopes.bindings().iter().filter_map(|binding| {
        let rest = path.strip_prefix(&path_of(program, binding)?).filter(|it| it.is_empty() || it.starts_with('.'))?;
        let name = program.node(binding.name).text();
        (binding_at(program, name, place)?.id == binding.id).then(|| format!("{name}{rest}"))
    });
    spellings.min_by_key(|spelling| spelling.matches('.').count())
}

/// Whether `code` would mean the same inside `place`.
pub(super) fn means_the_same_in(program: &Program, code: Node<'_>, place: Node<'_>) -> bool {
    let names_agree = code.descendants().filter(|node| node.kind().is_name()).all(|name| {
        let binding = program.scopes.binding(name);
        binding.is_some_and(|binding| code.contains(program.node(binding.name)))
            || binding.map(|it| it.id) == binding_at(program, name.text(), place).map(|it| it.id)
    });
    let uses_receiver = code.descendants().any(|node| {
        (matches!(node.kind(), Kind::This | Kind::Super) || node.text() == "arguments")
            && this_member(node) == this_member(code)
    });
    let pauses = code.own_descendants().any(|node| node.awaits() || node.kind() == Kind::YieldExpression);
    names_agree && !pauses && (!uses_receiver || this_member(place) == this_member(code))
}

/// Every mention of a variable, or of a property that is written the same way, as in `this.timer`.
pub(crate) fn mentions<'p>(program: &'p Program, place: Node<'p>) -> Vec<Node<'p>> {
    if let Some(binding) = program.scopes.binding(place) {
        return std::iter::once(program.node(binding.name)).chain(program.references(binding)).collect();
    }
    let class = place.ancestors().find(|outer| outer.kind().is_class() && place.text().starts_with("this."));
    let is_same = |node: &Node<'_>| {
        node.kind() == place.kind() && node.text() == place.text() && program.scopes.binding(*node).is_none()
    };
    class.unwrap_or(program.root()).descendants().filter(is_same).collect()
}

/// What the program puts into a variable or property.
pub(crate) fn assigned_values<'p>(program: &'p Program, place: Node<'p>) -> Vec<Node<'p>> {
    let field = class_field(place).and_then(|field| field.field(Field::Value));
    mentions(program, place).into_iter().filter_map(value_given_to).chain(field).collect()
}

/// `wanted`, with a number after it if code in `scope` has that name already.
pub(crate) fn fresh_name(scope: Node<'_>, wanted: &str) -> String {
    fresh_names(scope, wanted).next().unwrap_or_default()
}

pub(crate) fn fresh_names(scope: Node<'_>, wanted: &str) -> impl Iterator<Item = String> {
    let names = scope.descendants().filter(|it| it.kind().is_name() || it.kind() == Kind::PrivatePropertyIdentifier);
    let taken: Vec<&str> = names.map(Node::text).filter(|name| name.starts_with(wanted)).collect();
    let numbered = (2..).map(move |number| format!("{wanted}{number}"));
    [wanted.to_owned()].into_iter().chain(numbered).filter(move |it| !taken.contains(&it.as_str()))
}
