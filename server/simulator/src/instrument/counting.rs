//! A loop that only counts, to burn time, jumps to its end and costs virtual time instead.

use looplens_analysis::resolve;
use looplens_syntax::{Access, Field, Kind, Node, Program};

use super::emitter::{Emitter, put};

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
        put!(self, " $ll$at({0},({1}=$ll.skip({1},{2},", self.site(repeated), count.counter.text(), count.direction);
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
        name == count.counter || is_initialised || binding.is_some_and(|it| program.references(it).all(is_harmless))
    };
    let is_inert = |node: Node<'_>| match node.kind() {
        Identifier => node.access() == Access::Read || is_unseen(node),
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
    count.end.is_none_or(is_steady) && repeated.descendants().all(is_inert)
}
