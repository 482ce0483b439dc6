//! Syntax that the engine has and an older Node does not.

use looplens_syntax::{Field, Kind, ModuleType, Node, Problem};

use super::Context;

pub(super) fn too_new(context: &Context<'_>) -> Option<Problem> {
    let version = context.request.runtime.node_version().filter(|&version| version < 24)?;
    // A compiler stands between TypeScript and Node.
    if context.is_typescript() {
        return None;
    }
    let root = context.program.root();
    let (node, feature) = match context.module_type {
        ModuleType::Esm if version < 12 => (root.first_child()?, "ES modules"),
        _ => root.descendants().find_map(|node| Some((node, newer_feature(node, version)?)))?,
    };
    Some(Problem { span: context.program.span_of(node), message: format!("Node {version} does not support {feature}") })
}

fn newer_feature(node: Node<'_>, version: u32) -> Option<&'static str> {
    match node.kind() {
        Kind::UsingDeclaration => Some("`using`"),
        _ if version >= 20 => None,
        _ if node.role() == Some(Field::OptionalChain) => Some("`?.`"),
        Kind::FieldDefinition | Kind::PrivatePropertyIdentifier | Kind::ClassStaticBlock => Some("class fields"),
        Kind::Number if node.text().contains('_') => Some("`_` in numbers"),
        Kind::Token if ["??", "??=", "||=", "&&="].contains(&node.text()) => Some("`??` or logical assignment"),
        _ => None,
    }
}
