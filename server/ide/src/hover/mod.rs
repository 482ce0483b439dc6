//! Hover: why something runs when it does.

use looplens_syntax::Span;

use crate::Analysis;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hover {
    pub span: Span,
    pub markdown: String,
}

impl Analysis {
    /// With the document's `uri`, the steps of a finding link to their lines.
    pub fn hover(&self, _offset: usize, _uri: Option<&str>) -> Option<Hover> {
        None
    }
}
