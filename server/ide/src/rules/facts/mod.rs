//! What the bug rules ask about code without running it, and the pieces of their reports and rewrites.

pub mod calls;
pub mod emitters;
pub mod flow;
pub mod gaps;
pub mod guards;
pub mod overlap;
pub mod places;
pub mod promises;
pub mod report;
pub mod rewrite;
pub mod users;
