//! Searches whole files, for which the standard library's way is several times slower.

/// Where `word` starts in `text`, without overlaps.
pub(crate) fn occurrences<'a>(text: &'a str, word: &'a str) -> impl Iterator<Item = usize> + 'a {
    memchr::memmem::find_iter(text.as_bytes(), word)
}
