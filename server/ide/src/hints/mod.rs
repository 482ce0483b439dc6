//! Inlay hints: each print's place in the output.

use crate::{Analysis, Target};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The hint stands after the text that ends here.
    pub offset: usize,
    pub label: String,
    /// Markdown.
    pub tooltip: String,
}

impl Analysis {
    /// In source order. With `focus`, that function or event is numbered too.
    pub fn hints(&self, _focus: Option<Target>) -> Vec<Hint> {
        Vec::new()
    }
}
