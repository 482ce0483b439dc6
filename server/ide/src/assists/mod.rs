//! Rewrites that depend on the cursor rather than on a finding.

mod move_callback;
mod output_comment;

use looplens_syntax::Span;

use crate::{Fix, Subject};

/// The refactorings on offer for a selection in the document.
pub fn assists(subject: &Subject, selection: Span) -> Vec<Fix> {
    if subject.program.error.is_some() {
        return Vec::new();
    }
    let mut offered = move_callback::assists(subject, selection);
    offered.extend(output_comment::assist(subject));
    offered
}
