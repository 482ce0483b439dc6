//! Finds, without running anything, the functions that have an order of their own and that the program does not call.

use looplens_analysis::{Queue, classify, classify_all};
use looplens_syntax::{Field, Kind, Node, NodeId, Program};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::functions::test_title;

/// Calls whose callback is part of the code around them, whatever the receiver is.
const INLINE_CALLERS: [&str; 14] = [
    "describe", "suite", "context", "define", "forEach", "map", "flatMap", "filter", "reduce", "some", "every", "find",
    "from", "sort",
];

/// In source order.
pub(super) fn entry_points(program: &Program) -> impl Iterator<Item = Node<'_>> {
    let scheduling = scheduling_functions(program);
    let called = called_functions(program);
    let mut listed = FxHashSet::default();
    program.root().descendants().filter(|node| node.kind().is_function()).filter(move |&function| {
        if !(function.is_async() || scheduling.contains(&function.id())) || called.contains(&function.id()) {
            return false;
        }
        let is_inside_listed = || function.ancestors().any(|outer| listed.contains(&outer.id()));
        let is_entry = match function.as_argument() {
            _ if function.as_callee().is_some() => false,
            Some(_) if test_title(function).is_some() => true,
            Some(call) => !calls_back_itself(program, call) && !is_inside_listed(),
            None => function.kind() == Kind::MethodDefinition || !is_inside_listed(),
        };
        is_entry && listed.insert(function.id())
    })
}

/// Those that queue something or make a promise. Adding a listener alone makes no order.
fn scheduling_functions(program: &Program) -> FxHashSet<NodeId> {
    let sources = classify_all(program).filter(|source| {
        source
            .api
            .is_some_and(|api| api.name == "Promise" || !matches!(api.queue, Queue::Sync | Queue::Event | Queue::Exit))
    });
    sources.filter_map(|source| Some(source.node.enclosing_function()?.id())).collect()
}

/// What the top level reaches. Methods are matched by name alone.
fn called_functions(program: &Program) -> FxHashSet<NodeId> {
    let mut methods: FxHashMap<&str, Vec<Node<'_>>> = FxHashMap::default();
    for function in program.root().descendants().filter(|node| node.kind().is_function()) {
        if let Some(name) = function.function_name().filter(|name| name.kind() != Kind::Identifier) {
            methods.entry(name.key_text()).or_default().push(function);
        }
    }
    let (mut called, mut unread) = (FxHashSet::default(), vec![program.root()]);
    while let Some(body) = unread.pop() {
        for call in body.own_descendants().filter(|node| node.kind().is_call()) {
            let Some(callee) = call.callee() else { continue };
            let class = program.constant_value(callee).filter(|value| value.kind().is_class());
            let constructor = class.and_then(|class| program.member(class, "constructor", true));
            let callbacks = call.arguments().filter_map(|argument| program.function_of(argument));
            let reached = (program.function_of(callee).into_iter().chain(constructor))
                .chain(callee.field(Field::Object).and_then(|object| program.function_of(object)))
                .chain(callee.property_name().and_then(|name| methods.remove(name)).unwrap_or_default())
                .chain(callbacks.filter(|_| calls_back_itself(program, call)));
            unread.extend(reached.filter(|function| called.insert(function.id())));
        }
    }
    called
}

/// False for a call that hands its callback to something outside: a framework, a server or an event source.
fn calls_back_itself(program: &Program, call: Node<'_>) -> bool {
    let Some(source) = classify(program, call) else { return false };
    let name = call.callee().map(|callee| callee.property_name().unwrap_or(callee.text()));
    match source.queue {
        Some(Queue::Event | Queue::Message) => false,
        Some(_) => name != Some("createServer"),
        None => name.is_some_and(|name| INLINE_CALLERS.contains(&name)),
    }
}
