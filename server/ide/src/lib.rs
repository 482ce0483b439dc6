//! Hints, hover, rules, rewrites and the timeline. Knows no protocol: positions are byte spans in a document.

pub mod assists;
mod edit;
mod finding;
pub mod rules;
mod subject;

pub use edit::{Edit, apply_edits};
pub use finding::{Finding, Fix, Note, Safety, Severity};
pub use subject::Subject;
