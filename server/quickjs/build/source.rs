//! Edits C source by the names in it. An edit that finds no place fails the build, so none is lost in an upgrade.

use std::ops::Range;

pub struct Source {
    pub text: String,
}

impl Source {
    pub fn new(text: &str) -> Source {
        Source { text: text.to_owned() }
    }

    pub fn replace(&mut self, old: &str, new: &str) {
        self.replace_between(0..self.text.len(), old, new);
    }

    pub fn replace_in(&mut self, function: &str, old: &str, new: &str) {
        self.replace_between(self.body(function), old, new);
    }

    pub fn add_after(&mut self, anchor: &str, code: &str) {
        self.replace(anchor, &format!("{anchor} {code}"));
    }

    /// `functions` is a list of names.
    pub fn add_at_entry(&mut self, functions: &str, code: &str) {
        for function in functions.split_whitespace() {
            self.text.insert_str(self.body(function).start, code);
        }
    }

    /// Gives the definition another name, so that `c/` can define the old one around it.
    pub fn rename(&mut self, function: &str, name: &str) {
        let at = self.definition(function).0;
        let start = self.text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        let declaration = format!("{};\n", &self.text[start..self.body(function).start - 1]);
        self.text.replace_range(at..at + function.len(), name);
        self.text.insert_str(start, &declaration);
    }

    fn replace_between(&mut self, range: Range<usize>, old: &str, new: &str) {
        let before = &self.text[range.clone()];
        assert!(before.contains(old), "QuickJS has no `{old}` where it is expected");
        self.text.replace_range(range, &before.replace(old, new));
    }

    /// What is between the braces.
    fn body(&self, function: &str) -> Range<usize> {
        let start = self.definition(function).1 + 1;
        start..self.find(start, "\n}")
    }

    /// Where the name stands, and the opening brace.
    fn definition(&self, function: &str) -> (usize, usize) {
        let is_declared = |&at: &usize| {
            let line = &self.text[self.text[..at].rfind('\n').map_or(0, |newline| newline + 1)..at];
            line.starts_with(char::is_alphabetic) && line.ends_with([' ', '*'])
        };
        let head = format!("{function}(");
        let mut declarations = self.text.match_indices(&head).map(|(at, _)| at).filter(is_declared);
        let with_body = |at: usize| {
            let end = at + self.text[at..].find(['{', ';'])?;
            self.text[end..].starts_with('{').then_some((at, end))
        };
        declarations.find_map(with_body).unwrap_or_else(|| panic!("QuickJS does not define {function}"))
    }

    fn find(&self, from: usize, text: &str) -> usize {
        from + self.text[from..].find(text).unwrap_or_else(|| panic!("QuickJS has no `{text}`"))
    }
}
