//! Code lenses: the places from which a timeline can be opened.

use looplens_syntax::Span;

use crate::{Analysis, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lens {
    pub span: Span,
    pub title: String,
    pub target: Target,
}

impl Analysis {
    /// In source order.
    pub fn lenses(&self) -> Vec<Lens> {
        Vec::new()
    }
}
