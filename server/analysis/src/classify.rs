//! Gives each call, `new`, `await` and handler assignment its queue.

use looplens_syntax::{Node, Program};

use crate::{Api, Host, Queue, api_named, resolve};

#[derive(Clone, Copy, Debug)]
pub struct Classified<'t> {
    pub node: Node<'t>,
    /// `None` when it cannot be known.
    pub queue: Option<Queue>,
    /// `None` for the program's own functions and for unknown ones.
    pub api: Option<&'static Api>,
}

/// `None` for a node that is no call, `new`, `await` or handler assignment.
pub fn classify<'t>(program: &'t Program, node: Node<'t>) -> Option<Classified<'t>> {
    let api = resolve(program, node.callee()?).and_then(|path| api_named(&path));
    Some(Classified { node, queue: api.map(|api| api.queue), api })
}

/// In source order.
pub fn classify_all(program: &Program) -> impl Iterator<Item = Classified<'_>> {
    program.root().descendants().filter_map(|node| classify(program, node))
}

/// The host that the program's APIs call for, with the name that shows it. `None` if either would do.
pub fn host_of(program: &Program) -> Option<(Host, &str)> {
    classify_all(program).filter_map(|call| call.api).find(|api| api.host != Host::Both).map(|api| (api.host, api.name))
}
