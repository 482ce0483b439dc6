//! Fixed sets of names.

use std::sync::OnceLock;

use rustc_hash::FxHashSet;

pub struct Words {
    list: &'static str,
    set: OnceLock<FxHashSet<&'static str>>,
}

impl Words {
    /// `list` is separated by spaces.
    pub const fn new(list: &'static str) -> Words {
        Words { list, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.list.split_whitespace().collect()).contains(word)
    }
}
