//! Splices where the language looks at a value in a way that no Proxy can trap, and for loops that only burn time.

use looplens_analysis::{classify, resolve};
use looplens_syntax::{Field, Kind, Node};

use super::emitter::{Emitter, put};

impl<'p> Emitter<'p> {
    /// Opens the splice for the way in which the parent looks at `node`, and gives the text that closes it.
    pub(super) fn open_look(&mut self, node: Node<'p>) -> Option<String> {
        let outer = node.with_parentheses();
        let parent = outer.parent().filter(|_| may_be_unknown(node))?;
        let is_left = outer.role() == Some(Field::Left);
        let (splice, extra) = match (parent.kind(), outer.role()) {
            (_, Some(Field::Condition)) => {
                ("$ll$if", if parent.kind().is_loop() { ",true".to_owned() } else { String::new() })
            }
            (Kind::UnaryExpression, _) if parent.operator() == Some("!") => ("$ll$if", String::new()),
            (Kind::BinaryExpression, _) => match parent.operator()? {
                "&&" | "||" | "??" if is_left => ("$ll$if", String::new()),
                "==" | "!=" | "===" | "!==" => ("$ll$is", literals(parent.children())),
                _ => return None,
            },
            (Kind::SwitchStatement, Some(Field::Value)) => {
                let cases = parent.field(Field::Body)?.children();
                ("$ll$is", literals(cases.filter_map(|case| case.field(Field::Value))))
            }
            (Kind::Arguments, _) if self.checks_its_arguments(parent.parent()?) => ("$ll.given", String::new()),
            (Kind::SwitchCase, Some(Field::Value)) => ("$ll$is", String::new()),
            (Kind::VariableDeclarator, Some(Field::Value)) => (
                "$ll.items",
                format!(",{}", parent.first_child()?.of(Kind::ArrayPattern)?.text().matches(',').count() + 1),
            ),
            _ => return None,
        };
        put!(self, " {splice}({},", self.site(node));
        Some(extra + ")")
    }

    /// The runtime's own functions test what they are given in ways that no trap sees. Prints and promises do not.
    fn checks_its_arguments(&self, call: Node<'p>) -> bool {
        let program = self.context.program;
        let path = call.callee().and_then(|callee| resolve(program, callee));
        let name = path.as_deref().or_else(|| classify(program, call)?.api.map(|api| api.name));
        name.is_some_and(|name| !["'", "console.", "Promise.", "Promise#"].iter().any(|start| name.starts_with(start)))
    }

    /// The target of `||=` or `??=` cannot be wrapped, but if it is an unknown, then so is the result.
    pub(super) fn logical_assignment(&mut self, node: Node<'p>) {
        put!(self, " $ll.assigned({},", self.site(node));
        self.children(node);
        self.insert(")");
    }

    pub(super) fn type_of(&mut self, node: Node<'p>) {
        let Some(operand) = node.first_child().map(Node::without_parentheses) else { return self.children(node) };
        put!(self, " $ll.typeOf({},", self.site(node));
        if operand.kind() == Kind::Identifier && self.context.program.scopes.binding(operand).is_none() {
            put!(self, "typeof {}=='undefined'?void 0:", operand.text());
        }
        self.as_argument(operand, Self::node);
        let comparison = node.with_parentheses().parent().and_then(|parent| parent.of(Kind::BinaryExpression));
        put!(self, "{})", literals(comparison.into_iter().flat_map(Node::children)));
    }

    /// Emits `update` as a jump to the end, if it is all that a loop such as `for (i = 0; i < 1e9; i++);` does.
    pub(super) fn skip_counting(&mut self, update: Node<'p>) -> bool {
        let Some((counter, end)) = idle_count(update) else { return false };
        let direction = if update.operator() == Some("++") { 1 } else { -1 };
        put!(self, "{0}=$ll.count({0},{direction},", counter.text());
        self.node(end);
        self.insert(")");
        true
    }
}

/// The counter and the value that it runs to.
fn idle_count(update: Node<'_>) -> Option<(Node<'_>, Node<'_>)> {
    let counter = update.first_child()?.of(Kind::Identifier)?;
    let is_empty = |body: Node<'_>| {
        matches!(body.kind(), Kind::EmptyStatement | Kind::StatementBlock) && body.first_child().is_none()
    };
    let repeated = match update.as_field_of(Kind::ForStatement, Field::Increment) {
        Some(repeated) => is_empty(repeated.field(Field::Body)?).then_some(repeated)?,
        None => {
            let statement = update.parent()?.of(Kind::ExpressionStatement)?;
            let block = statement.parent()?.of(Kind::StatementBlock).filter(|block| block.children().count() == 1);
            block.unwrap_or(statement).as_field_of(Kind::WhileStatement, Field::Body)?
        }
    };
    let test = repeated.field(Field::Condition)?.without_parentheses().of(Kind::BinaryExpression)?;
    let end = test.field(Field::Right)?;
    let is_steady = |part: Node<'_>| {
        use Kind::{BinaryExpression, Identifier, Number, ParenthesizedExpression, Token};
        matches!(part.kind(), Number | Identifier | BinaryExpression | ParenthesizedExpression | Token)
            && part.text() != counter.text()
    };
    let runs_to_end = matches!((update.operator()?, test.operator()?), ("++", "<" | "<=") | ("--", ">" | ">="));
    (runs_to_end && test.field(Field::Left)?.text() == counter.text() && end.descendants().all(is_steady))
        .then_some((counter, end))
}

/// The literals among `nodes`, as further arguments.
fn literals<'t>(nodes: impl Iterator<Item = Node<'t>>) -> String {
    nodes.filter(|node| node.kind().is_primitive_literal()).flat_map(|node| [",", node.text()]).collect()
}

fn may_be_unknown(node: Node<'_>) -> bool {
    use Kind::*;
    match node.kind() {
        BinaryExpression => matches!(node.operator(), Some("&&" | "||" | "??")),
        Identifier
        | This
        | MemberExpression
        | SubscriptExpression
        | CallExpression
        | NewExpression
        | AwaitExpression
        | YieldExpression
        | TernaryExpression
        | SequenceExpression
        | AssignmentExpression
        | AugmentedAssignmentExpression => true,
        _ => false,
    }
}
