//! From a file's bytes to text.

use crate::ParseError;

/// The text of a file, however it was saved.
///
/// It reads UTF-8, UTF-16 of either byte order, and else Latin-1. Byte order marks and zero-width
/// spaces are dropped, every line ends in `\n`, and non-breaking spaces become plain ones.
///
/// # Errors
/// If the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<String, ParseError> {
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=0xff, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=0xff, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => return Err(not_text()),
        // Notepad's "ANSI" agrees with Latin-1 on all that a grid is made of.
        _ => str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), str::to_owned),
    };
    if text.contains('\0') {
        return Err(not_text());
    }
    if text.is_ascii() && !text.contains('\r') {
        return Ok(text);
    }
    let plain = |character| match character {
        '\u{feff}' | '\u{200b}' => None,
        '\r' => Some('\n'),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        other => Some(other),
    };
    Ok(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, ParseError> {
    let (pairs, []) = bytes.as_chunks() else { return Err(not_text()) };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().map_err(|_| not_text())
}

fn not_text() -> ParseError {
    ParseError::new("this is not text in UTF-8 or UTF-16")
}
