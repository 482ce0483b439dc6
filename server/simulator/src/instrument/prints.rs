//! Finds where a reader would look for a print: the call, the place where the function was passed, or the caller of a
//! helper that only forwards to it.

use looplens_analysis::resolve;
use looplens_syntax::{Field, Kind, Node, NodeId, Program};
use rustc_hash::FxHashMap;

use super::{Context, Facts};
use crate::Stream;

/// Helpers that call helpers are followed this far.
const HELPER_DEPTH: usize = 3;

#[derive(Default)]
pub struct Printers {
    /// Each helper function with its one call.
    helpers: FxHashMap<NodeId, (NodeId, Stream)>,
}

impl Printers {
    pub fn find(program: &Program) -> Printers {
        let functions = program.root().descendants().filter(|node| node.kind().is_function());
        let candidates: Vec<_> =
            functions.filter_map(|function| Some((function, forwarding_call(program, function)?))).collect();
        let mut printers = Printers::default();
        for _ in 0..HELPER_DEPTH {
            for &(function, call) in &candidates {
                if let Some(stream) = call.callee().and_then(|callee| printers.stream_of(program, callee)) {
                    printers.helpers.insert(function.id(), (call.id(), stream));
                }
            }
        }
        printers
    }

    /// Where calling `expression` prints, if it is a print function or a helper.
    pub fn stream_of(&self, program: &Program, expression: Node<'_>) -> Option<Stream> {
        if let Some(function) = program.function_of(expression) {
            return self.helpers.get(&function.id()).map(|&(_, stream)| stream);
        }
        match resolve(program, expression)?.as_str() {
            "console.error" | "console.warn" | "console.trace" | "process.stderr.write" => Some(Stream::Stderr),
            path => (path.starts_with("console.") || ["process.stdout.write", "alert"].contains(&path))
                .then_some(Stream::Stdout),
        }
    }

    /// The call that a print function is handed to, if the program's own code may be what calls it in the end.
    /// Listeners must keep their identity, and are credited by the emitter.
    pub fn passed_on<'p>(&self, program: &'p Program, argument: Node<'p>) -> Option<Node<'p>> {
        let call =
            argument.as_argument().filter(|_| argument.kind() == Kind::Identifier || argument.kind().is_member())?;
        let is_listener = |name: &str| matches!(name, "on" | "once" | "off") || name.ends_with("Listener");
        let is_print = program.function_of(argument).is_none() && self.stream_of(program, argument).is_some();
        (is_print && !call.method_name().is_some_and(is_listener) && resolve(program, call.callee()?).is_none())
            .then_some(call)
    }

    pub fn forward_of<'p>(&self, function: Node<'p>) -> Option<Node<'p>> {
        let (call, _) = self.helpers.get(&function.id())?;
        function.descendants().find(|node| node.id() == *call)
    }

    pub fn is_forward(&self, call: Node<'_>) -> bool {
        !self.helpers.is_empty()
            && call
                .enclosing_function()
                .and_then(|it| self.helpers.get(&it.id()))
                .is_some_and(|(it, _)| *it == call.id())
    }

    pub(super) fn record(&self, context: &Context<'_>, facts: &mut Facts) {
        let program = context.program;
        for call in program.root().descendants().filter(|node| node.kind().is_call()) {
            let site = context.site(call);
            let callee =
                call.callee().filter(|_| !self.helpers.is_empty()).and_then(|callee| program.function_of(callee));
            if callee.is_some_and(|function| self.helpers.contains_key(&function.id())) {
                facts.helper_callers.insert(site);
                continue;
            }
            let could_print = |it: &Node<'_>| {
                it.kind() == Kind::Identifier || it.kind().is_member() || it.method_name() == Some("bind")
            };
            for argument in call.arguments().filter(could_print) {
                // A passed function that is not named like a logger reads as the callback itself.
                let helper = program.function_of(argument);
                let Some(stream) =
                    self.stream_of(program, argument).filter(|_| helper.is_none_or(is_named_like_a_logger))
                else {
                    continue;
                };
                facts.passed_printers.entry(site).or_default().push((context.site(argument), stream));
                facts.helper_callers.extend(helper.map(|_| site));
            }
        }
    }
}

/// The call that is all of a named function's body, if it hands on the function's parameters.
fn forwarding_call<'p>(program: &'p Program, function: Node<'p>) -> Option<Node<'p>> {
    let body = function.field(Field::Body)?;
    let call = match body.of(Kind::StatementBlock) {
        Some(block) => {
            let only = block.first_child().filter(|first| first.following().next().is_none())?;
            only.first_child().filter(|_| matches!(only.kind(), Kind::ExpressionStatement | Kind::ReturnStatement))?
        }
        None => body,
    };
    let call = call.of(Kind::CallExpression).filter(|_| !function.is_async() && !function.is_generator())?;
    let name = function.function_name()?;
    // With one caller, the call inside says as much, and the function is more likely a step than a helper.
    let callers = program.scopes.binding(name).map_or(0, |binding| binding.references.len());
    if callers < 2 && !is_named_like_a_logger(function) && !["print", "say", "out", "show"].contains(&name.text()) {
        return None;
    }
    let is_parameter = |name: Node<'p>| {
        name.text() == "arguments" || program.scopes.binding(name).is_some_and(|binding| binding.scope == function.id())
    };
    let forwards = if is_named_like_a_logger(function) {
        call.arguments().flat_map(Node::descendants).any(is_parameter)
    } else {
        let mut passed =
            call.arguments().map(|it| it.of(Kind::SpreadElement).and_then(Node::first_child).unwrap_or(it)).peekable();
        passed.peek().is_some() && passed.all(is_parameter)
    };
    forwards.then_some(call)
}

fn is_named_like_a_logger(function: Node<'_>) -> bool {
    function.function_name().is_some_and(|name| name.text().starts_with("log") || name.text().starts_with("write"))
}
