//! The APIs that looplens knows by name. The classifier, hover and the reference page all read this table.

use crate::Queue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Node,
    Browser,
    Both,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Api {
    /// A path as [`crate::resolve`] gives it.
    pub name: &'static str,
    pub queue: Queue,
    pub host: Host,
    /// One sentence for hover.
    pub summary: &'static str,
}

pub static CATALOGUE: &[Api] =
    &[Api { name: "setTimeout", queue: Queue::Timer, host: Host::Both, summary: "Runs its callback after a delay." }];

pub fn api_named(path: &str) -> Option<&'static Api> {
    CATALOGUE.iter().find(|api| api.name == path)
}
