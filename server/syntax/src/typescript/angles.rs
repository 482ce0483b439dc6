//! Tells type arguments from comparisons, where the grammar picks the wrong one.

use super::disguise::is_word_byte;

const LONGEST_LIST: usize = 1000;
const DEEPEST_LIST: u32 = 16;

/// The offset after the `>` that closes the `<` at `open`, if types could stand between the two.
pub(super) fn type_arguments_end(text: &str, open: usize) -> Option<usize> {
    let bytes = text.as_bytes();
    let (mut angles, mut brackets, mut quote) = (0u32, 0u32, None);
    for at in open..bytes.len().min(open + LONGEST_LIST) {
        let (before, after) = (bytes[at.saturating_sub(1)], bytes.get(at + 1).copied());
        match (bytes[at], quote) {
            (b'\n' | b'`', Some(_)) => return None,
            (byte, Some(opening)) => quote = (byte != opening).then_some(opening),
            (byte @ (b'"' | b'\''), _) => quote = Some(byte),
            (b'<', _) if angles == DEEPEST_LIST || before == b'<' => return None,
            (b'<', _) => angles += 1,
            (b'>', _) if before == b'=' => {}
            (b'>', _) if angles == 1 => return (brackets == 0).then_some(at + 1),
            (b'>', _) => angles = angles.checked_sub(1)?,
            (b'(', _) if brackets == 0 && is_word_byte(before) => return None,
            (b'(' | b'[' | b'{', _) => brackets += 1,
            (b')' | b']' | b'}', _) => brackets = brackets.checked_sub(1)?,
            (b':' | b';' | b'?', _) if brackets > 0 => {}
            (b'=', _) if after == Some(b'>') => {}
            (byte @ (b'|' | b'&'), _) if after != Some(byte) => {}
            (byte, _) if is_word_byte(byte) || byte.is_ascii_whitespace() || matches!(byte, b'.' | b',') => {}
            _ => return None,
        }
    }
    None
}
