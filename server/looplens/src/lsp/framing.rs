//! Messages as bytes: a `Content-Length` header, then JSON.

use std::borrow::Cow;
use std::io::{self, BufRead, Read, Write};

use serde::Serialize;

const LENGTH_HEADER: &str = "content-length:";
/// A larger length is taken for a broken header.
const MAX_MESSAGE_BYTES: u64 = 1 << 30;

/// The next body, or `None` at the end of the input. Whatever stands before a header is skipped, so that one broken
/// message does not spoil the next.
pub fn read(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let (mut length, mut bytes) = (None, Vec::new());
    loop {
        bytes.clear();
        input.read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
        let line = String::from_utf8_lossy(bytes.trim_ascii()).to_ascii_lowercase();
        if let Some((_, value)) = line.rsplit_once(LENGTH_HEADER) {
            length = value.trim().parse().ok().filter(|&length| length <= MAX_MESSAGE_BYTES);
        } else if let Some(length) = length.filter(|_| line.is_empty()) {
            bytes.clear();
            input.take(length).read_to_end(&mut bytes).ok().filter(|&count| count as u64 == length)?;
            return Some(bytes);
        }
    }
}

pub fn frame(message: &impl Serialize) -> Vec<u8> {
    let body = serde_json::to_vec(message).expect("messages are plain JSON");
    [format!("Content-Length: {}\r\n\r\n", body.len()).into_bytes(), body].concat()
}

pub fn write(output: &mut impl Write, frame: &[u8]) -> io::Result<()> {
    output.write_all(frame)?;
    output.flush()
}

/// A JavaScript editor can hold half an emoji, which JSON parsers refuse. Dropping that edit would misplace every
/// later one, so each lone half becomes U+FFFD, which is as wide.
pub fn without_lone_surrogates(json: &str) -> Cow<'_, str> {
    let unit_at = |at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let (mut repaired, mut at) = (Cow::Borrowed(json), 0);
    while let Some(skipped) = json.as_bytes().get(at..).and_then(|rest| rest.iter().position(|&byte| byte == b'\\')) {
        at += skipped;
        at += match (unit_at(at), unit_at(at + 6)) {
            (Some(0xD800..=0xDBFF), Some(0xDC00..=0xDFFF)) => 12,
            (Some(0xD800..=0xDFFF), _) => {
                repaired.to_mut().replace_range(at..at + 6, "\\ufffd");
                6
            }
            _ => 2,
        };
    }
    repaired
}
