//! Rewrites that depend on the cursor rather than on a finding.

use looplens_syntax::Span;

use crate::{Fix, Subject};

/// The refactorings on offer for a selection in the document.
pub fn assists(_subject: &Subject, _selection: Span) -> Vec<Fix> {
    Vec::new()
}
