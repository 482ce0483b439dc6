//! Hides reserved words from the grammars where JavaScript allows any word: `export { a as null }`.

const RESERVED: &str = "break case catch class const continue debugger delete do else export extends false finally \
    for function if import in instanceof new null return super switch this throw true try typeof var void while with";

/// `text` with the first letter of each such word replaced, if it has any.
pub(crate) fn hide_reserved_names(text: &str) -> Option<String> {
    let is_reserved = |word: &str| RESERVED.split_whitespace().any(|reserved| reserved == word);
    let is_boundary = |c: char| !(c.is_alphanumeric() || matches!(c, '_' | '$'));
    let mut hidden: Option<String> = None;
    for (at, _) in text.match_indices(" as ") {
        let (before, after) = (&text[..at], &text[at + 4..]);
        let left = before.rsplit(is_boundary).next().unwrap_or_default();
        let right = after.split(is_boundary).next().unwrap_or_default();
        // A comment may stand before the item, but only a comma or a brace follows it.
        if !after[right.len()..].trim_start().starts_with([',', '}']) {
            continue;
        }
        let starts_item = before[..at - left.len()].trim_end().ends_with([',', '{']);
        let words = [(at - left.len(), left, starts_item), (at + 4, right, true)];
        for (start, ..) in words.into_iter().filter(|&(_, word, applies)| applies && is_reserved(word)) {
            hidden.get_or_insert_with(|| text.to_owned()).replace_range(start..start + 1, "_");
        }
    }
    hidden
}
