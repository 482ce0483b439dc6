//! The ways in which code keeps two runs of itself apart: locks, busy flags and queues.

use looplens_syntax::{Field, Kind, Node, Program};

use super::calls::{callee_name, has_word, is_reaction};
use super::flow::{conditions, dominates, ends_before, holder_of, scope_of, user_of};
use super::gaps::{Gap, gaps_between};
use super::places::{Mention, Write};

const LOCKING: &str = "lock acquire mutex semaphore begin transaction watch";
const UNLOCKING: &str = "unlock release";
const SERIALISING: &str = "lock exclusive exclusively mutex semaphore acquire queue enqueue serial serially serialize \
    serialized synchronized locks sequential transaction once memoize limit limiter";

/// Whether only one run at a time gets from `start`, across the gap at `pause`, to `end`.
pub fn is_guarded<'t>(program: &'t Program, start: Node<'t>, pause: Node<'t>, end: Node<'t>) -> bool {
    let function = scope_of(start);
    let earlier = || function.own_descendants().take_while(|node| node.span().start < pause.span().end);
    let writes: Vec<Write> = earlier().filter_map(|node| Write::of(program, node)).collect();
    let shared: Vec<&Write> = writes.iter().filter(|write| write.target.is_shared(program)).collect();
    let locks = |gap: Gap<'t>| {
        ends_before(gap.node, start)
            && (is_lock(program, gap, end) || shared.iter().any(|write| waits_for(program, gap, &write.target)))
    };
    earlier().filter_map(Gap::at).any(locks)
        || shared.iter().any(|write| !write.node.contains(end) && is_busy_flag(program, write, pause))
}

/// `await mutex.acquire()`, on a lock that others can have too and that is still held at `end`.
fn is_lock<'t>(program: &'t Program, gap: Gap<'t>, end: Node<'t>) -> bool {
    let (call, function) = (gap.operand, scope_of(gap.node));
    let statement = call.arguments().next().and_then(Node::string_value).unwrap_or_default();
    let is_fresh = call.receiver().and_then(|lock| program.constant_value(lock)).is_some_and(|made| {
        made.kind() == Kind::NewExpression && made.arguments().next().is_none() && scope_of(made) == function
    });
    let unlocks = |node: Node<'t>| {
        callee_name(node).is_some_and(|name| has_word(name, UNLOCKING))
            && ends_before(call, node)
            && dominates(node, end)
    };
    (call.callee().is_some_and(|callee| has_word(callee.text(), LOCKING)) || has_word(statement, "begin lock"))
        && !is_fresh
        && !function.own_descendants().any(unlocks)
}

/// `const previous = tail; tail = next; await previous`
fn waits_for<'t>(program: &'t Program, gap: Gap<'t>, tail: &Mention<'t>) -> bool {
    let awaited = program.constant_value(gap.operand).unwrap_or(gap.operand);
    awaited.kind() != Kind::CallExpression && tail.is_at(program, awaited)
        || (awaited.method_name() == Some("get") && tail.is_at(program, awaited))
        || (awaited.kind() == Kind::BinaryExpression && awaited.children().any(|it| tail.is_at(program, it)))
}

/// A place that is tested and then set, with no gap between the two, before `pause`.
fn is_busy_flag<'t>(program: &'t Program, write: &Write<'t>, pause: Node<'t>) -> bool {
    let mentions_flag = |test: Node<'t>| {
        let mut parts = test.descendants().map(|it| program.constant_value(it).unwrap_or(it));
        parts.any(|it| write.target.is_at(program, it))
    };
    let is_atomic = |test: Node<'t>| gaps_between(program, test, write.node).is_some_and(|gaps| gaps.is_empty());
    let is_waited_for = |statement: Node<'t>| {
        let test = statement.of(Kind::WhileStatement).and_then(|it| it.field(Field::Condition));
        test.is_some_and(mentions_flag) && ends_before(statement, write.node)
    };
    let is_own_test = write.node.and_ancestors().any(|outer| outer.role() == Some(Field::Condition));
    (ends_before(write.node, pause) || write.node.contains(pause))
        && (is_own_test
            || conditions(write.node).into_iter().any(|(test, _)| mentions_flag(test) && is_atomic(test))
            || scope_of(write.node).own_descendants().any(is_waited_for))
}

/// Whether a call runs the function that it is given one at a time, or only once.
pub fn serialises<'t>(program: &'t Program, call: Node<'t>) -> bool {
    let listens =
        call.arguments().next().is_some_and(|it| it.string_value().is_some()) && call.method_name() == Some("once");
    let is_named = call.callee().is_some_and(|it| !is_reaction(call) && has_word(it.text(), SERIALISING));
    listens || is_named || extends_chain(program, call)
}

/// `tail = tail.then(work)`, or `const run = tail.then(work); tail = run`.
fn extends_chain<'t>(program: &'t Program, call: Node<'t>) -> bool {
    let links = std::iter::successors(Some(call), |link| link.receiver().filter(|_| is_reaction(*link)));
    let Some(head) = links.skip(1).last() else { return false };
    let head = program.constant_value(head).filter(|it| scope_of(*it) == scope_of(call)).unwrap_or(head);
    let head = head.of(Kind::BinaryExpression).and_then(Node::first_child).unwrap_or(head);
    let mut writes = scope_of(call).own_descendants().filter_map(|node| Write::of(program, node));
    writes.any(|write| write.target.is_at(program, head))
}

/// Whether the promise of a call is put where later callers find it, as in `this.pending ??= this.connect()`.
pub fn is_remembered<'t>(program: &'t Program, call: Node<'t>) -> bool {
    let next_link = |link: &Node<'t>| link.with_parentheses().parent()?.as_callee().filter(|it| is_reaction(*it));
    let promise = std::iter::successors(Some(call), next_link).last().unwrap_or(call);
    let is_kept = |value: Node<'t>| {
        let choice = |it: &Node<'t>| user_of(*it).filter(|user| user.kind() == Kind::BinaryExpression);
        let value = std::iter::successors(Some(value), choice).last().unwrap_or(value);
        let storing = value.as_argument().or(value.with_parentheses().parent());
        storing.and_then(|it| Write::of(program, it)).is_some_and(|write| write.target.is_shared(program))
    };
    let local = holder_of(promise).and_then(|name| program.scopes.binding(name));
    is_kept(promise) || local.is_some_and(|binding| program.references(binding).any(is_kept))
}
