//! An index of the members of classes and object literals, so that finding one does not scan its siblings.

use crate::{Field, Kind, Node, NodeId, Span, Tree};

#[derive(Debug)]
struct Member {
    holder: NodeId,
    on_instance: bool,
    name: Span,
    value: NodeId,
}

impl Member {
    fn key<'t>(&self, tree: &'t Tree) -> (NodeId, bool, &'t str) {
        (self.holder, self.on_instance, &tree.text()[self.name])
    }
}

#[derive(Debug)]
pub(crate) struct Members(Vec<Member>);

impl Members {
    pub fn new(tree: &Tree) -> Members {
        let mut members: Vec<Member> = tree.root().descendants().filter_map(member).collect();
        members.sort_by_key(|member| member.key(tree));
        Members(members)
    }

    /// Of two members with one name, the later one counts.
    pub fn find<'t>(&self, tree: &'t Tree, holder: NodeId, name: &str, on_instance: bool) -> Option<Node<'t>> {
        let key = (holder, on_instance, name);
        let last = self.0[..self.0.partition_point(|member| member.key(tree) <= key)].last()?;
        (last.key(tree) == key).then(|| tree.node(last.value))
    }
}

fn member(node: Node<'_>) -> Option<Member> {
    let (name, value) = match node.kind() {
        Kind::MethodDefinition => (node.field(Field::Name)?, node),
        Kind::Pair => (node.field(Field::Key)?, node.field(Field::Value)?),
        Kind::FieldDefinition => (node.field(Field::Property)?, node.field(Field::Value)?),
        Kind::ShorthandPropertyIdentifier => (node, node),
        _ => return None,
    };
    let class = node.member_class();
    Some(Member {
        holder: class.or(node.parent())?.id(),
        on_instance: class.is_some() && !node.is_static(),
        name: name.of(Kind::String).and_then(Node::first_child).unwrap_or(name).span(),
        value: value.id(),
    })
}
