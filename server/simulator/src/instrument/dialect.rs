//! Syntax and built-ins that the engine has and an older Node does not.

use looplens_syntax::{Field, Kind, ModuleType, Node, Problem};

use super::Context;

/// By the first supported version that has them.
const BUILT_INS_SINCE: [(u32, &str); 5] = [
    (
        20,
        "AggregateError Array.prototype.at Array.prototype.findLast Array.prototype.findLastIndex Array.prototype.flat \
         Array.prototype.flatMap Array.prototype.toReversed Array.prototype.toSorted Array.prototype.toSpliced \
         Array.prototype.with DOMException FinalizationRegistry Object.fromEntries Object.hasOwn Promise.allSettled \
         Promise.any String.prototype.at String.prototype.matchAll String.prototype.replaceAll WeakRef atob btoa \
         performance queueMicrotask",
    ),
    (
        22,
        "Array.fromAsync Iterator Map.groupBy Object.groupBy Promise.withResolvers Set.prototype.difference \
         Set.prototype.intersection Set.prototype.isDisjointFrom Set.prototype.isSubsetOf Set.prototype.isSupersetOf \
         Set.prototype.symmetricDifference Set.prototype.union",
    ),
    (24, "AsyncDisposableStack DisposableStack Error.isError Float16Array Promise.try RegExp.escape SuppressedError"),
    (
        26,
        "Iterator.concat Map.prototype.getOrInsert Map.prototype.getOrInsertComputed Uint8Array.fromBase64 Uint8Array.fromHex",
    ),
    (u32::MAX, "Iterator.zip Iterator.zipKeyed Math.sumPrecise"),
];

/// The built-ins that the runtime lacks and the program mentions. Others stay, since the prelude may use them.
pub(super) fn missing_built_ins(context: &Context<'_>) -> Vec<&'static str> {
    let Some(version) = context.request.runtime.node_version() else { return Vec::new() };
    let missing = BUILT_INS_SINCE.iter().filter(|(since, _)| version < *since).flat_map(|(_, paths)| paths.split(' '));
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
