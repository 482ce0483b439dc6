//! Turns `member` into `Holder.member` inside lowered enums and namespaces, unless a local variable shadows it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::containers::Container;
use super::draft::Draft;
use crate::{Kind, MappedText, Problem, Program, Scopes, Tree};

pub(super) fn qualify(
    script: MappedText,
    containers: &[Container<'_>],
    previous: Option<&Program>,
) -> Result<MappedText, Problem> {
    let mut members: FxHashMap<&str, FxHashSet<&str>> = FxHashMap::default();
    for container in containers {
        members.entry(&container.path).or_default().extend(&container.members);
    }
    let has_merged_blocks = members.len() < containers.len();
    if !has_merged_blocks && !containers.iter().any(|container| container.names_members) {
        return Ok(script);
    }

    let MappedText { text, map } = script;
    let tree = Tree::parse(text, previous.map(|program| &program.tree)).map_err(|problem| problem.through(&map))?;
    let scopes = Scopes::new(&tree);
    let is_free = |id| scopes.free_names().binary_search(&id).is_ok();
    let mut ahead: Vec<&Container<'_>> = containers.iter().collect();
    ahead.sort_by_key(|container| std::cmp::Reverse(container.body.start));
    let mut around: Vec<&Container<'_>> = Vec::new();
    let mut draft = Draft::new(tree.text());
    for name in tree.root().descendants().filter(|node| node.kind().is_name()) {
        let written = map.original_span(name.span());
        while let Some(entered) = ahead.pop_if(|container| container.body.start <= written.start) {
            around.push(entered);
        }
        around.retain(|container| written.start < container.body.end);
        let holder = around.iter().rfind(|container| members[container.path.as_str()].contains(name.text()));
        let Some(holder) = holder.filter(|_| !written.is_empty()) else { continue };
        let is_member = match scopes.binding(name) {
            Some(binding) => !holder.body.contains(map.original_span(tree.node(binding.name).span())),
            None => is_free(name.id()),
        };
        if is_member && name.kind() == Kind::Identifier {
            draft.insert(name.span().start, format!("{}.", holder.name));
        } else if is_member {
            draft.insert(name.span().start, format!("{}: {}.", name.text(), holder.name));
        }
    }
    let qualified = draft.finish();
    Ok(MappedText { map: qualified.map.through(&map), ..qualified })
}
