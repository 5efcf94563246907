//! From a file's bytes to text.

use crate::ParseError;

/// The text of a file, however it was saved.
///
/// It reads UTF-8, UTF-16 of either byte order, and else Latin-1. Byte order marks, zero-width
/// spaces and a terminal's colour codes are dropped, every line ends in `\n`, and non-breaking spaces
/// become plain ones.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(not_text()),
        _ => str::from_utf8(bytes).map_or_else(|_| bytes.iter().copied().map(ansi).collect(), str::to_owned),
    };
    if text.contains('\0') {
        return Err(not_text());
    }
    Ok(plain(&text))
}

/// Notepad's "ANSI" is Latin-1, but for some punctuation, of which grids and chains use these.
fn ansi(byte: u8) -> char {
    match byte {
        0x85 => '…',
        0x96 => '–',
        0x97 => '—',
        _ => byte.into(),
    }
}

/// The text with one kind of line end and of space, and nothing invisible.
fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let (bytes, mut copied, mut at) = (text.as_bytes(), 0, 0);
    while at < bytes.len() {
        // Only these bytes start a character that changes, so the rest are copied in bulk.
        let may_change = matches!(bytes[at], b'\r' | 0x1b | 0xc2 | 0xe2 | 0xe3 | 0xef);
        let Some((length, replacement)) = (if may_change { replacement(&bytes[at..]) } else { None }) else {
            at += 1;
            continue;
        };
        plain.push_str(&text[copied..at]);
        plain.push_str(replacement);
        at += length;
        copied = at;
    }
    plain + &text[copied..]
}

/// How many bytes at the start of some UTF-8 are to be replaced, and by what.
fn replacement(bytes: &[u8]) -> Option<(usize, &'static str)> {
    match bytes {
        [b'\r', b'\n', ..] => Some((2, "\n")),
        [b'\r', ..] => Some((1, "\n")),
        // U+00A0; then U+2000 to U+200A, U+202F and U+3000.
        [0xc2, 0xa0, ..] => Some((2, " ")),
        [0xe2, 0x80, 0x80..=0x8a | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => Some((3, " ")),
        // U+200B and U+FEFF.
        [0xe2, 0x80, 0x8b, ..] | [0xef, 0xbb, 0xbf, ..] => Some((3, "")),
        [0x1b, b'[', code @ ..] => {
            let length = code.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count();
            (code.get(length) == Some(&b'm')).then_some((length + 3, ""))
        }
        _ => None,
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(not_text()) };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| not_text())
}

fn not_text() -> ParseError {
    ParseError::new("this is not text in UTF-8 or UTF-16")
}
