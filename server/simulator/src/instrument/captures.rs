//! Repairs for two faults of the engine in giving each round of a loop its own variables. It forgets to after a
//! `continue`, and after an exception that leaves a block; a `break` is right in both, so each becomes one.

use looplens_syntax::{BindingKind, Field, Kind, Node, NodeId, Program, Span};
use rustc_hash::FxHashSet;

use super::emitter::{Emitter, put};

/// The scopes with a block-scoped variable that a closure holds.
pub(super) fn capturing_scopes(program: &Program) -> FxHashSet<NodeId> {
    let is_captured = |binding: &&looplens_syntax::Binding| {
        let scope = program.node(binding.scope);
        let is_closure = |outer: Node<'_>| outer.kind().is_function() || outer.kind() == Kind::ClassBody;
        binding.kind != BindingKind::Var
            && !scope.kind().is_function()
            && scope.parent().is_some_and(|parent| !parent.kind().is_function())
            && program.references(binding).any(|it| it.ancestors().take_while(|&outer| outer != scope).any(is_closure))
    };
    program.scopes.bindings().iter().filter(is_captured).map(|binding| binding.scope).collect()
}

impl<'p> Emitter<'p> {
    /// Emits `node` if it needs one of the repairs.
    pub(super) fn repair_captures(&mut self, node: Node<'p>) -> bool {
        if self.capturing_scopes.is_empty() {
            return false;
        }
        if let Some(repeated) = continued_loop(node).filter(|&it| self.skips_copying(it)) {
            put!(self, "break $ll$round{};", repeated.id().0);
            return true;
        }
        if !node.kind().is_loop() || node.awaits() {
            return false;
        }
        let Some(body) = node.field(Field::Body) else { return false };
        let is_labelled = node.parent().is_some_and(|parent| parent.kind() == Kind::LabeledStatement);
        let is_left = self.is_left_by_throw(node);
        let emit_loop = |emitter: &mut Self| {
            emitter.replacing(node, body, |emitter| {
                put!(emitter, " $ll$round{}:{{", node.id().0);
                if is_left && is_labelled {
                    emitter.assume_own_variables(node);
                }
                emitter.catching(node, is_left && !is_labelled, |emitter| emitter.node(body));
                emitter.insert("\n}");
            });
        };
        match (is_left && !is_labelled, is_left || self.skips_copying(node)) {
            (true, _) => self.rethrowing(node, emit_loop),
            (false, true) => emit_loop(self),
            (false, false) => return false,
        }
        true
    }

    /// Emits the statements of `block`, if an exception can leave it and a loop can then come back to it.
    pub(super) fn repair_block(&mut self, block: Node<'p>) -> bool {
        if !self.is_left_by_throw(block) {
            return false;
        }
        if block.children().any(|statement| statement.kind() == Kind::UsingDeclaration) {
            self.assume_own_variables(block);
            return false;
        }
        self.rethrowing(block, |emitter| {
            emitter.insert("{");
            for statement in block.children() {
                match statement.kind() {
                    Kind::LexicalDeclaration => {
                        statement.children().for_each(|it| emitter.declare(block, statement, it))
                    }
                    kind => {
                        let can_throw = !kind.is_function() && kind != Kind::ClassDeclaration;
                        emitter.catching(block, can_throw, |emitter| emitter.node(statement));
                    }
                }
            }
            emitter.insert("\n}");
        });
        true
    }

    fn declare(&mut self, block: Node<'p>, statement: Node<'p>, declarator: Node<'p>) {
        let is_named = |value: Node<'p>| value.kind().is_function() || value.kind().is_class();
        let value = declarator.field(Field::Value).filter(|value| !is_named(value.without_parentheses()));
        if let Some(value) = value {
            self.catching(block, true, |emitter| {
                emitter.insert("var $ll$value=");
                emitter.node(value);
            });
        }
        put!(self, "{} ", statement.field(Field::Kind).map_or("let", Node::text));
        self.within(
            declarator,
            Span::new(declarator.span().start, value.map_or(declarator.span().end, |it| it.span().start)),
        );
        self.insert(if value.is_some() { "$ll$value;" } else { ";" });
    }

    fn rethrowing(&mut self, scope: Node<'p>, emit: impl FnOnce(&mut Self)) {
        let id = scope.id().0;
        put!(self, "{{let $ll$thrown{id};$ll$leave{id}:");
        emit(self);
        put!(self, "if($ll$thrown{id})throw $ll$thrown{id}[0]}}");
    }

    fn catching(&mut self, scope: Node<'p>, is_needed: bool, emit: impl FnOnce(&mut Self)) {
        self.insert(if is_needed { "try{" } else { "" });
        emit(self);
        if is_needed {
            put!(self, "\n}}catch($ll$error){{$ll$thrown{0}=[$ll$error];break $ll$leave{0}}}", scope.id().0);
        }
    }

    fn assume_own_variables(&mut self, scope: Node<'p>) {
        self.assume(scope, "Assumes that no exception leaves this block: the engine would mix up its variables");
    }

    fn skips_copying(&self, repeated: Node<'p>) -> bool {
        repeated.kind() == Kind::ForStatement && self.capturing_scopes.contains(&repeated.id())
    }

    fn is_left_by_throw(&self, scope: Node<'p>) -> bool {
        let around = scope.ancestors().take_while(|outer| !outer.kind().is_function());
        self.capturing_scopes.contains(&scope.id())
            && around.skip_while(|outer| outer.kind() != Kind::TryStatement).any(|outer| outer.kind().is_loop())
    }
}

fn continued_loop(statement: Node<'_>) -> Option<Node<'_>> {
    let label = statement.of(Kind::ContinueStatement)?.field(Field::Label).map(Node::text);
    let has_label = |repeated: Node<'_>| {
        let mut labelled = repeated.ancestors().map_while(|outer| outer.of(Kind::LabeledStatement));
        label.is_none() || labelled.any(|outer| outer.field(Field::Label).map(Node::text) == label)
    };
    statement.ancestors().find(|&outer| outer.kind().is_loop() && has_label(outer))
}
