//! The steps that rewrites of scheduling calls are made of: change a call's queue, move its statement, nest it.

mod constant;
mod draft;
mod handle;
mod names;
mod requeue;
mod scheduling;
mod statements;

pub(crate) use constant::{evaluate, evaluate_with};
pub(crate) use draft::Draft;
pub(crate) use handle::Handle;
pub(crate) use names::{assigned_values, mentions};
pub(crate) use scheduling::{Scheduler, Scheduling, continuation, written_delay};
pub(crate) use statements::movable_statement;
