//! The steps that rewrites are made of: add or remove a statement, change a call's queue, move it, nest it.

mod constant;
mod draft;
mod handle;
mod names;
mod requeue;
mod scheduling;
mod semicolons;
mod statements;

pub(crate) use constant::{evaluate, evaluate_with};
pub(crate) use draft::Draft;
pub(crate) use handle::Handle;
pub(crate) use names::{assigned_values, fresh_name, fresh_names, mentions};
pub(crate) use scheduling::{Scheduler, Scheduling, continuation, written_delay};
pub(crate) use statements::movable_statement;
