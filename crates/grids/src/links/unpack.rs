//! Undoing a link's compression, within limits that make a decompression bomb harmless.

use std::ops::Range;

use data_encoding::BASE32HEX_NOPAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

use crate::ParseError;

const UNPACKED_KIB: usize = 1024;

pub(super) fn damaged() -> ParseError {
    ParseError::new("the puzzle in this link is cut short or damaged")
        .with_help("copy the whole link, on one line")
}

fn too_large() -> ParseError {
    ParseError::new(format!("this link unpacks to over the limit of {UNPACKED_KIB} KiB"))
}

/// Zlib data in base 32, with the "extended hex" alphabet of RFC 4648.
pub(super) fn zlib(packed: &str) -> Result<String, ParseError> {
    // Writers differ in how they fill the last group. Zlib's data marks its own end, so zeros do no harm.
    let mut digits = packed.trim_end_matches('=').to_ascii_uppercase().into_bytes();
    digits.resize(digits.len().next_multiple_of(8), b'0');
    let bytes = BASE32HEX_NOPAD.decode(&digits).map_err(|_| damaged())?;
    match decompress_to_vec_zlib_with_limit(&bytes, UNPACKED_KIB << 10) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into_owned()),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(too_large()),
        Err(_) => Err(damaged()),
    }
}

/// The output of JavaScript's lz-string, in either of its base-64 alphabets.
///
/// The crate `lz_str` cannot be stopped, and its output may grow as the square of its input, so it only packs.
pub(super) fn lz_string(packed: &str) -> Result<String, ParseError> {
    let sextet = |sign: u8| match sign {
        b' ' => Some(62),
        b'-' => Some(63),
        _ => b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
            .iter()
            .position(|&it| it == sign),
    };
    let mut bits =
        packed.bytes().filter_map(sextet).flat_map(|sextet| (0..6).rev().map(move |at| sextet >> at & 1));
    let mut read =
        |count: u32| (0..count).map(|at| Some(bits.next()? << at)).sum::<Option<usize>>().ok_or_else(damaged);
    // Each phrase is a range of the output. The first three codes stand for a new byte, a new unit and the end.
    let (mut units, mut phrases, mut previous) = (Vec::<u16>::new(), vec![0..0; 3], None::<Range<usize>>);
    loop {
        let start = units.len();
        // The phrase that the last code began ends in the first unit of this one, and may be used at once.
        let pending = previous.map(|previous| previous.start..previous.end + 1);
        match read((phrases.len() + usize::from(pending.is_some())).next_power_of_two().ilog2())? {
            code @ (0 | 1) => {
                units.push(read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            2 => return Ok(String::from_utf16_lossy(&units)),
            code => {
                let phrase = phrases.get(code).or(pending.as_ref().filter(|_| code == phrases.len()));
                phrase.cloned().ok_or_else(damaged)?.for_each(|at| units.push(units[at]));
            }
        }
        if units.len() > UNPACKED_KIB << 10 {
            return Err(too_large());
        }
        phrases.extend(pending);
        previous = Some(start..units.len());
    }
}
