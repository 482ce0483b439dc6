//! Which calls are sync, microtask or macrotask sources. Nothing here runs code.

mod catalogue;
mod classify;
mod queue;
mod resolve;

pub use catalogue::{Api, CATALOGUE, Host, api_named};
pub use classify::{Classified, classify, classify_all, host_of};
pub use queue::{Class, Queue};
pub use resolve::{is_builtin_module, resolve};
