//! Lowers enums and namespaces to a variable and a function that fills it.

use rustc_hash::FxHashSet;
use tree_sitter::Node;

use super::draft::{child, children};
use super::erase::Eraser;
use crate::Span;
use crate::parser::{Step, walk};

/// One block of an enum or a namespace.
pub(super) struct Container<'s> {
    /// What its own code calls it.
    pub name: &'s str,
    /// The same for blocks that merge.
    pub path: String,
    pub body: Span,
    pub members: Vec<&'s str>,
    /// Whether its code may name a member that is no local variable.
    pub names_members: bool,
}

#[derive(Default)]
pub(super) struct Containers<'s> {
    open: Vec<Container<'s>>,
    pub finished: Vec<Container<'s>>,
    /// Names that a later enum or namespace adds to, with the id of their block.
    declared: FxHashSet<(usize, &'s str)>,
}

impl<'s> Eraser<'s, '_> {
    pub fn note_mergeable(&mut self, declaration: Node<'_>, ancestors: &[Node<'_>]) {
        if let Some(name) = declaration.child_by_field_name("name") {
            self.modules.note_value(self.draft.text(name));
            self.containers.declared.insert((place(declaration, ancestors).block.id(), self.draft.text(name)));
        }
    }

    pub fn open_container(&mut self, node: Node<'_>, ancestors: &[Node<'_>]) {
        let written = node.child_by_field_name("name").map_or("", |name| self.draft.text(name));
        let place = place(node, ancestors);
        let path = match self.containers.open.last().filter(|_| place.export.is_some()) {
            Some(outer) => format!("{}.{written}", outer.path),
            None => format!("{}.{written}", place.block.id()),
        };
        let name = written.rsplit('.').next().unwrap_or(written).trim();
        let body = node.child_by_field_name("body").unwrap_or(node).byte_range().into();
        self.containers.open.push(Container { name, path, body, members: Vec::new(), names_members: false });
    }

    pub fn close_container(&mut self, node: Node<'_>, ancestors: &[Node<'_>]) -> Option<()> {
        let mut container = self.containers.open.pop()?;
        let (name, body) = (node.child_by_field_name("name")?, node.child_by_field_name("body")?);
        let (open, close) = (child(body, "{")?, child(body, "}")?);
        let place = place(node, ancestors);
        let mut parts = self.draft.text(name).split('.').map(str::trim);
        let first = parts.next()?;
        if node.kind() == "enum_declaration" {
            self.enum_members(body, &mut container);
        } else if self.draft.next_token(open.end_byte()) == close.start_byte() && !close.is_missing() {
            self.modules.note_type(first);
            self.erase_statement(place.export.unwrap_or(node), place.block);
            return Some(());
        }

        let outer = self.containers.open.last_mut().filter(|_| place.export.is_some());
        let mut call = match outer {
            Some(outer) => {
                outer.members.push(first);
                filling_member(outer.name, first)
            }
            None => format!(")({first} || ({first} = {{}}));"),
        };
        let mut opening = format!("; (function ({first}) ");
        let mut holder = first;
        for part in parts {
            opening += &format!("{{ var {part}; (function ({part}) ");
            call = format!("{} }}{call}", filling_member(holder, part));
            holder = part;
        }

        self.modules.note_value(first);
        self.draft.blank(node.start_byte()..name.start_byte());
        self.draft.blank(name.start_byte() + first.len()..name.end_byte());
        if self.containers.declared.insert((place.block.id(), first)) {
            self.draft.insert(node.start_byte(), if place.block.kind() == "program" { "var" } else { "let" });
        } else {
            self.draft.blank(place.export.unwrap_or(node).start_byte()..name.end_byte());
        }
        self.draft.insert(name.end_byte(), opening);
        self.draft.insert(body.end_byte(), call);
        self.needs_compiler = true;
        self.containers.finished.push(container);
        Some(())
    }

    fn enum_members(&mut self, body: Node<'_>, container: &mut Container<'s>) {
        let (holder, mut next_value) = (container.name, "0".to_owned());
        for member in children(body).filter(|member| !member.is_error()) {
            if !member.is_named() {
                self.draft.blank(if member.kind() == "," { member.byte_range() } else { 0..0 });
                continue;
            }
            let name = member.child_by_field_name("name").unwrap_or(member);
            let written = self.draft.text(name);
            let key = if name.kind() == "property_identifier" { format!("\"{written}\"") } else { written.to_owned() };
            let slot = format!("{holder}[{}]", key.trim_start_matches('[').trim_end_matches(']'));
            let reverse = format!(" {holder}[{slot}] = {key};");
            self.draft.replace(name, &slot);
            let rest = match member.child_by_field_name("value").map(|value| value.kind()) {
                None => format!(" = {next_value};{reverse}"),
                Some("number") => format!(";{reverse}"),
                Some("string") => ";".to_owned(),
                Some(_) => {
                    container.names_members = true;
                    format!("; if (typeof {slot} !== \"string\"){reverse}")
                }
            };
            self.draft.insert(member.end_byte(), rest);
            container.members.push(written.trim_matches(['"', '\'']));
            next_value = format!("{slot} + 1");
        }
    }

    /// In a namespace, an exported variable is a property, and an exported function or class is copied to one.
    pub fn export_from_namespace(&mut self, statement: Node<'_>) -> Option<()> {
        let container = self.containers.open.last_mut()?;
        let declaration = statement.child_by_field_name("declaration")?;
        self.draft.blank(child(statement, "export")?.byte_range());
        match declaration.kind() {
            "internal_module" | "module" | "enum_declaration" => {}
            "lexical_declaration" | "variable_declaration" => {
                let declarators: Vec<_> =
                    children(declaration).filter(|it| it.kind() == "variable_declarator").collect();
                let patterns = declarators.iter().filter_map(|declarator| declarator.child_by_field_name("name"));
                container.members.extend(patterns.flat_map(bound_names).map(|name| self.draft.text(name)));
                container.names_members = true;
                // What is left are assignments, whose targets are then qualified like any other mention.
                self.draft.replace(declaration.child(0)?, ";(");
                self.draft.insert(declarators.last()?.end_byte(), ");");
            }
            _ => {
                let name = declaration.child_by_field_name("name").or_else(|| child(declaration, "identifier"))?;
                let name = self.draft.text(name);
                container.members.push(name);
                self.draft.insert(statement.end_byte(), format!(";{}.{name} = {name};", container.name));
            }
        }
        Some(())
    }
}

/// The end of the call that fills `holder.name`.
fn filling_member(holder: &str, name: &str) -> String {
    format!(")({name} = {holder}.{name} || ({holder}.{name} = {{}}));")
}

struct Place<'t> {
    block: Node<'t>,
    export: Option<Node<'t>>,
}

fn place<'t>(declaration: Node<'t>, ancestors: &[Node<'t>]) -> Place<'t> {
    let is_wrapper = |node: &&Node<'_>| matches!(node.kind(), "export_statement" | "expression_statement");
    let block = ancestors.iter().rfind(|node| !is_wrapper(node)).copied().unwrap_or(declaration);
    Place { block, export: ancestors.last().filter(|parent| parent.kind() == "export_statement").copied() }
}

fn bound_names(pattern: Node<'_>) -> Vec<Node<'_>> {
    let mut names = Vec::new();
    // Nesting past the limit has been refused by the walk that led here.
    _ = walk(pattern, |step, ancestors| {
        let Step::Enter(node) = step else { return false };
        let is_default = ancestors.last().is_some_and(|parent| parent.child_by_field_name("right") == Some(node));
        if !is_default && matches!(node.kind(), "identifier" | "shorthand_property_identifier_pattern") {
            names.push(node);
        }
        !is_default && node.kind().ends_with("_pattern")
    });
    names
}
