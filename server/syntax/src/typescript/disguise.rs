//! Respells valid code that tree-sitter-typescript cannot parse, keeping every offset.
//!
//! Only the parser sees the result, so a match inside a string or a comment does no harm.

use super::angles::type_arguments_end;
use crate::respell::{hide_misread_words, precedes_name};

pub(super) fn disguise(text: &str) -> String {
    let mut bytes = hide_misread_words(text).into_bytes();
    let mut start = 0;
    while start < text.len() {
        let end = start + text.as_bytes()[start..].iter().take_while(|&&byte| is_word_byte(byte)).count();
        // What is hidden already stays so.
        if end > start && bytes[start] != b' ' {
            respell(text, start, end, &mut bytes);
            join_path(start, end, &mut bytes);
            hide_tag_arguments(text, end, &mut bytes);
        }
        start = end + 1;
    }
    end_signatures(text, &mut bytes);
    hide_escapes(text, &mut bytes);
    String::from_utf8(bytes).expect("whole characters are replaced by ASCII")
}

fn respell(text: &str, start: usize, end: usize, bytes: &mut [u8]) {
    let before = || text[..start].trim_end();
    let after = || text[end..].trim_start_matches([' ', '\t']);
    let precedes_name = || precedes_name(&text[end..]);
    match &text[start..end] {
        "using" if precedes_name() => {
            bytes[start..end].copy_from_slice(b"const");
            if let Some(rest) = before().strip_suffix("await") {
                bytes[rest.len()..before().len()].fill(b' ');
            }
        }
        "as" | "satisfies" if is_variable(before(), after()) => bytes[start] = b'_',
        "type" if after().starts_with('*') && before().ends_with("export") => bytes[start..end].fill(b' '),
        "in" | "out" if precedes_name() && starts_type_parameter(before()) => bytes[start..end].fill(b' '),
        "in" | "instanceof" if after().trim_start_matches('?').starts_with(':') => bytes[start] = b'_',
        "override" if precedes_name() && before().ends_with("abstract") => bytes[start..end].fill(b' '),
        "accessor" if precedes_name() || text[end..].starts_with(' ') && after().starts_with(['#', '[', '"', '\'']) => {
            bytes[start..end].copy_from_slice(b"readonly");
        }
        // The grammar knows few of the types that start with `import('x')`, and all that start with a name.
        "import" => bytes[end..end + specifier_len(&text[end..]).unwrap_or(0)].fill(b'_'),
        _ => {}
    }
}

/// Whether `as` is a name here, as in `let as = []`.
fn is_variable(before: &str, after: &str) -> bool {
    let last_word = &before[before.len() - before.bytes().rev().take_while(|&byte| is_word_byte(byte)).count()..];
    matches!(last_word, "let" | "const" | "var") && !before.ends_with("as const")
        || after.starts_with(['=', '.', ';', ')'])
}

/// `a.b.c` becomes one name: after `as`, the grammar would end the type at `b`. There is also less to parse.
fn join_path(start: usize, end: usize, bytes: &mut [u8]) {
    if let [b'.', next, ..] = bytes[end..]
        && is_word_byte(next)
        && !bytes[start].is_ascii_digit()
    {
        bytes[end] = b'_';
    }
}

/// Without semicolons, a signature that starts with `<T>` would be taken for arguments of the type above it.
fn end_signatures(text: &str, bytes: &mut [u8]) {
    let (mut line_start, mut finished_at_indent) = (0, 0);
    for line in text.split_inclusive('\n') {
        let code = line.trim_ascii();
        let indent = line.len() - line.trim_ascii_start().len();
        if code.starts_with('<') && !code.starts_with("< ") && (1..=finished_at_indent).contains(&indent) {
            bytes[line_start + indent - 1] = b';';
        }
        if let Some(&last) = code.as_bytes().last().filter(|_| !code.starts_with(['*', '/'])) {
            let may_end_type = is_word_byte(last) || (b">])}\"'".contains(&last) && !code.ends_with("=>"));
            finished_at_indent = if may_end_type && !code.contains("//") { indent } else { 0 };
        }
        line_start += line.len();
    }
}

/// The grammar knows no escapes in template literal types.
fn hide_escapes(text: &str, bytes: &mut [u8]) {
    for (at, _) in text.match_indices('\\') {
        if let [b'\\', b'\\' | b'`' | b'$' | b'n' | b't', ..] = bytes[at..] {
            bytes[at..at + 2].fill(b'_');
        }
    }
}

/// The grammar takes the `<Row>` of ``sql<Row>`…` `` for two comparisons.
fn hide_tag_arguments(text: &str, tag_end: usize, bytes: &mut [u8]) {
    if text[tag_end..].starts_with('<')
        && let Some(end) = type_arguments_end(text, tag_end).filter(|&end| text[end..].starts_with('`'))
    {
        bytes[tag_end..end].fill(b' ');
    }
}

fn starts_type_parameter(before: &str) -> bool {
    before.strip_suffix("in").map_or(before, str::trim_end).ends_with(['<', ','])
}

/// The length of `('x')` at the start of `text`.
fn specifier_len(text: &str) -> Option<usize> {
    let quote = text.strip_prefix('(')?.chars().next().filter(|quote| matches!(quote, '"' | '\''))?;
    let end = 2 + text[2..].find(['"', '\'', '`', '\\', '\n', '(', '*'])?;
    text[end..].strip_prefix(quote)?.starts_with(')').then_some(end + 2)
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}
