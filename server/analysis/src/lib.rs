//! Which calls are sync, microtask or macrotask sources. Nothing here runs code.

mod builtins;
mod catalogue;
mod classify;
mod host;
mod origin;
mod queue;
mod resolve;
mod words;

pub use catalogue::{Api, CATALOGUE, Host, api_named};
pub use classify::{Classified, classify, classify_all, schedules};
pub use host::host_of;
pub use queue::{Class, Queue};
pub use resolve::{is_builtin_module, resolve};
pub use words::Words;
