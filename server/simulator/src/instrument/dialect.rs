//! Syntax and built-ins that the engine has and an older Node does not.

use looplens_syntax::{Field, Kind, ModuleType, Node, Problem};

use super::Context;
use crate::Runtime;

/// The prelude uses some of these itself. What later versions lack is in `prelude/node/absent.js`.
const MISSING_IN_NODE_10: &str = "AggregateError Array.prototype.at Array.prototype.findLast \
    Array.prototype.findLastIndex Array.prototype.flat Array.prototype.flatMap Array.prototype.toReversed \
    Array.prototype.toSorted Array.prototype.toSpliced Array.prototype.with Object.fromEntries Object.hasOwn \
    String.prototype.at String.prototype.matchAll String.prototype.replaceAll";

/// The built-ins that Node 10 lacks and the program mentions. Others stay, for the prelude.
pub(super) fn missing_built_ins(context: &Context<'_>) -> Vec<&'static str> {
    let missing = MISSING_IN_NODE_10.split(' ').filter(|_| context.request.runtime == Runtime::Node10);
    missing.filter(|path| context.program.tree.has_name(path.rsplit('.').next().unwrap_or(path))).collect()
}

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
