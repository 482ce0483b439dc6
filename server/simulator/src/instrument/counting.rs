//! A loop that only counts, to burn time, jumps to its end and costs virtual time instead.

use std::collections::BTreeSet;

use looplens_analysis::resolve;
use looplens_syntax::{Access, Binding, BindingKind, Field, Kind, Node, PageNode, Program};

use super::emitter::{Emitter, put};
use super::globals::free_names;

struct Count<'p> {
    update: Node<'p>,
    counter: Node<'p>,
    direction: i32,
    /// `None` for a count down to zero.
    end: Option<Node<'p>>,
}

impl<'p> Emitter<'p> {
    /// Emits `update` if it is the step of such a loop.
    pub(super) fn skip_counting(&mut self, update: Node<'p>) -> bool {
        let Some(repeated) = update.ancestors().take(4).find(|outer| outer.kind().is_loop()) else { return false };
        let Some(count) = count_of(repeated).filter(|count| count.update == update) else { return false };
        if !is_idle(self.context.program, repeated, &count) {
            return false;
        }
        let is_nested = repeated.descendants().skip(1).any(|inner| inner.kind().is_loop());
        let counter = count.counter.text();
        put!(self, " $ll$at({},({counter}=", self.site(repeated));
        // Arithmetic on an object calls its `valueOf`.
        for operand in outer_operands(self.context.program, repeated) {
            put!(self, "typeof {operand}=='object'?{counter}:");
        }
        put!(self, "$ll.skip({counter},{},", count.direction);
        put!(self, "{},{is_nested}),", count.end.map_or("0", Node::text));
        self.children(update);
        self.insert("))");
        true
    }
}

fn count_of(repeated: Node<'_>) -> Option<Count<'_>> {
    let test = repeated.field(Field::Condition)?.without_parentheses();
    let comparison = test.of(Kind::BinaryExpression);
    let tested = comparison.map_or(Some(test), Node::first_child)?;
    let last_statement = || {
        let body = repeated.field(Field::Body)?;
        body.of(Kind::StatementBlock).map_or(Some(body), |block| block.children().last())?.first_child()
    };
    let update = tested.of(Kind::UpdateExpression).or(repeated.field(Field::Increment)).or_else(last_statement)?;
    let direction = match (update.operator()?, update.field(Field::Right).map(Node::text)) {
        ("++", _) | ("+=", Some("1")) => 1,
        ("--", _) | ("-=", Some("1")) => -1,
        _ => return None,
    };
    let counter =
        update.first_child()?.of(Kind::Identifier).filter(|it| tested == update || tested.text() == it.text())?;
    let runs_to_end = matches!(
        (direction, comparison.and_then(Node::operator)),
        (1, Some("<" | "<=")) | (-1, None | Some(">" | ">="))
    );
    runs_to_end.then(|| Count { update, counter, direction, end: comparison.and_then(|it| it.field(Field::Right)) })
}

/// Whether nothing that the loop does, besides counting, can ever be seen.
fn is_idle(program: &Program, repeated: Node<'_>, count: &Count<'_>) -> bool {
    use Kind::*;
    let is_math = |node: Node<'_>| resolve(program, node).is_some_and(|path| path.starts_with("Math."));
    let is_unseen = |name: Node<'_>| {
        let is_harmless = |mention: Node<'_>| {
            mention.access() == Access::Write || repeated.field(Field::Body).is_some_and(|it| it.contains(mention))
        };
        let binding = program.scopes.binding(name);
        let is_initialised = repeated.field(Field::Initializer).is_some_and(|it| it.contains(name));
        name == count.counter
            || is_initialised
            || binding.is_some_and(|it| program.references(it).all(is_harmless) && !is_seen_unnamed(program, it))
    };
    let may_be_getter = |name: Node<'_>| {
        program.scopes.binding(name).is_none()
            && ![count.counter.text(), "Math", "Infinity", "NaN"].contains(&name.text())
            && repeated.field(Field::Body).is_some_and(|body| body.contains(name))
    };
    let is_inert = |node: Node<'_>| match node.kind() {
        Identifier if node.access() == Access::Read => !may_be_getter(node),
        Identifier => is_unseen(node),
        CallExpression => node.callee().is_some_and(is_math),
        MemberExpression => is_math(node) && node.access() == Access::Read,
        ForStatement | WhileStatement | DoStatement => count_of(node).is_some(),
        Number
        | Token
        | Arguments
        | PropertyIdentifier
        | ParenthesizedExpression
        | BinaryExpression
        | UnaryExpression
        | UpdateExpression
        | AssignmentExpression
        | AugmentedAssignmentExpression
        | ExpressionStatement
        | EmptyStatement
        | StatementBlock
        | LexicalDeclaration
        | VariableDeclaration
        | VariableDeclarator => true,
        _ => false,
    };
    let is_steady = |end: Node<'_>| {
        end.descendants().all(|part| part.text() != count.counter.text() && part.access() == Access::Read)
    };
    count.end.is_none_or(is_steady)
        && repeated.descendants().all(is_inert)
        && repeated.ancestors().all(|outer| outer.kind() != WithStatement)
        && !(repeated.descendants().any(|it| it.kind() == CallExpression) && changes_math(program))
}

/// Whether code can read the variable without a reference to it: by an import, as a property of the global object,
/// through `arguments`, or in an `eval`.
fn is_seen_unnamed(program: &Program, binding: &Binding) -> bool {
    let (scope, declared) = (program.node(binding.scope), program.node(binding.name));
    let is_named = |name: &str| free_names(program).any(|it| it.text() == name && scope.contains(it));
    let is_top_level = scope.parent().is_none();
    let has_global_object = || {
        ["globalThis", "self", "window"].into_iter().any(is_named)
            || scope.descendants().any(|it| it.kind() == Kind::This)
    };
    let is_in_attribute = || {
        program.page.iter().flat_map(|page| &page.nodes).any(|node| match node {
            PageNode::Element { attributes, .. } => {
                attributes.iter().any(|(key, value)| key.starts_with("on") && value.contains(declared.text()))
            }
            _ => false,
        })
    };
    (is_top_level && declared.ancestors().any(|outer| outer.kind() == Kind::ExportStatement))
        || (is_top_level && binding.kind == BindingKind::Var && has_global_object())
        || (is_top_level && (is_named("Function") || is_in_attribute()))
        || (binding.kind == BindingKind::Parameter && scope.descendants().any(|it| it.text() == "arguments"))
        || is_named("eval")
}

fn changes_math(program: &Program) -> bool {
    let is_only_read = |math: Node<'_>| {
        math.as_field_of(Kind::MemberExpression, Field::Object).is_some_and(|it| it.access() == Access::Read)
    };
    !free_names(program).filter(|name| name.text() == "Math").all(is_only_read)
}

/// The variables from outside the loop that its body reads.
fn outer_operands<'p>(program: &Program, repeated: Node<'p>) -> BTreeSet<&'p str> {
    let is_outer =
        |name: &Node<'p>| program.scopes.binding(*name).is_some_and(|it| !repeated.contains(program.node(it.name)));
    let names = repeated.field(Field::Body).into_iter().flat_map(Node::descendants);
    names.filter(|it| it.kind() == Kind::Identifier).filter(is_outer).map(Node::text).collect()
}
