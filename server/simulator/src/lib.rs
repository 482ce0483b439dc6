//! Runs a program on a model of the Node or browser event loop, and explores every order that it can print in.

mod pool;
mod prediction;
mod request;
mod trace;

pub use pool::{Cancellation, Simulator, serve_as_worker};
pub use prediction::*;
pub use request::{DEFAULT_STALL_MS, Entry, Options, Request, Runtime, Source, Unit};
pub use trace::{Event, EventKind, Job, Trace};
