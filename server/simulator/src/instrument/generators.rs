//! An async generator is emitted as a plain function. These splices give it back its class and its name.

use looplens_syntax::{Field, Kind, Node, Span};

use super::emitter::{Emitter, put};

/// A plain generator nested in a method could not say `super`.
pub(super) fn is_lowered(function: Node<'_>) -> bool {
    function.kind().is_function()
        && function.is_async()
        && function.is_generator()
        && !function.descendants().any(|inner| inner.kind() == Kind::Super)
}

/// Whether the object around it brands it, since only the engine can work out its name.
pub(super) fn has_computed_name(function: Node<'_>) -> bool {
    let pair = function.with_parentheses().as_field_of(Kind::Pair, Field::Value);
    pair.and_then(|pair| pair.field(Field::Key)).is_some_and(|key| key.kind() == Kind::ComputedPropertyName)
        && function.field(Field::Name).is_none()
}

/// The name that the language gives a function expression.
pub(super) fn name_of(function: Node<'_>) -> &str {
    if let Some(own) = function.field(Field::Name) {
        return own.text();
    }
    let value = function.with_parentheses();
    let Some(holder) = value.parent() else { return "" };
    let is_given = matches!(value.role(), Some(Field::Value | Field::Right));
    match holder.kind() {
        Kind::ExportStatement => "default",
        Kind::Pair | Kind::FieldDefinition if is_given => function.function_name().map_or("", Node::key_text),
        Kind::AugmentedAssignmentExpression if !matches!(holder.operator(), Some("&&=" | "||=" | "??=")) => "",
        Kind::VariableDeclarator
        | Kind::AssignmentExpression
        | Kind::AugmentedAssignmentExpression
        | Kind::AssignmentPattern
        | Kind::ObjectAssignmentPattern
            if is_given =>
        {
            holder.first_child().filter(|target| target.kind().is_name()).map_or("", Node::text)
        }
        _ => "",
    }
}

impl<'p> Emitter<'p> {
    /// Declarations are hoisted, so this comes before the statements of `block` that `span` covers.
    pub(super) fn brand_declarations(&mut self, block: Node<'p>, span: Span) {
        let statements = block.children().filter(|it| span.contains(it.span()));
        let declared = statements.map(|it| it.field(Field::Declaration).unwrap_or(it));
        for function in declared.filter(|&it| it.kind() == Kind::GeneratorFunctionDeclaration && is_lowered(it)) {
            put!(self, "$ll.asAsyncGenerator({});", name_of(function));
        }
    }

    /// Emits the body of a `switch`, if it declares one. A first case that never matches brands them.
    pub(super) fn switch_with_generators(&mut self, body: Node<'p>) -> bool {
        let statements = body.children().flat_map(Node::children);
        let declared = statements.filter(|&it| it.kind() == Kind::GeneratorFunctionDeclaration && is_lowered(it));
        let names: Vec<&str> = declared.map(name_of).collect();
        if !names.is_empty() {
            put!(self, "{{case $ll.brandMembers({{{}}}):", names.join(","));
            self.within(body, Span::new(body.span().start + 1, body.span().end));
        }
        !names.is_empty()
    }

    /// Emits an object literal, if it has a member to brand.
    pub(super) fn object_with_generators(&mut self, object: Node<'p>) -> bool {
        let needs_brand = |member: Node<'p>| match member.field(Field::Value).map(Node::without_parentheses) {
            Some(value) => is_lowered(value) && has_computed_name(value),
            None => is_lowered(member),
        };
        if !object.children().any(needs_brand) {
            return false;
        }
        self.insert(" $ll.brandMembers(");
        self.children(object);
        self.insert(")");
        true
    }

    /// Emits members that come first in a class, and so run before any of its own code.
    pub(super) fn brand_methods(&mut self, class_body: Node<'p>) {
        let mut has_public = false;
        for method in class_body.children().filter(|&member| is_lowered(member)) {
            let Some(name) = method.field(Field::Name).and_then(|name| name.of(Kind::PrivatePropertyIdentifier)) else {
                has_public = true;
                continue;
            };
            let owner = if method.is_static() { "static " } else { "" };
            put!(self, "{owner}#$ll{}=$ll.asAsyncGenerator(this.{});", method.id().0, name.text());
        }
        if has_public {
            self.insert("static{$ll.brandMembers(this);$ll.brandMembers(this.prototype)}");
        }
    }
}
