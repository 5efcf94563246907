//! Hashes that are stored in records, and so must never change.

use serde::{Deserialize, Serialize};
use truthlink_grids::tidy;

use crate::lines::Line;

/// Adds a line, which is given with no line end, to a hash. This is FNV-1a.
fn hash_line(hash: u64, line: &[u8]) -> u64 {
    line.iter().chain(b"\n").fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Adds a line of a list to a hash. A line that is not UTF-8 is taken as Latin-1, apart from three signs of
/// Windows-1252.
pub fn hash_text(hash: u64, line: &Line) -> u64 {
    let character = |&byte: &u8| match byte {
        0x85 => '…',
        0x96 => '–',
        0x97 => '—',
        _ => char::from(byte),
    };
    match str::from_utf8(&line.bytes) {
        Ok(_) => hash_line(hash, line.text.as_deref().unwrap_or_default().as_bytes()),
        Err(_) => {
            let text = String::from_iter(line.bytes.iter().map(character));
            hash_line(hash, tidy(&text).unwrap_or_default().as_bytes())
        }
    }
}

/// The number and the hash of the first lines of a results file, counting any header.
///
/// It counts lines and not bytes, so that an edit which shortens a row is not taken for a file that was cut off.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    pub lines: u64,
    hash: u64,
}

impl Digest {
    /// Takes a line with no line end.
    pub fn add(&mut self, line: &[u8]) {
        *self = Self { lines: self.lines + 1, hash: hash_line(self.hash, line) };
    }
}
