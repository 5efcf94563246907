//! Finds where a results file ends, by reading its rows beside the list.
//!
//! Nothing in the file is ever dropped or rewritten. Each whole line must be the row of a puzzle further
//! down the list than the one before. A last line that was cut off is completed, if it turns out to be the
//! start of the next row. Anything else is somebody's edit, and the file is refused. So is a row that
//! contradicts itself, or rows that do not have their record's hash.

use std::fs::File;
use std::io::{BufRead, BufReader, Read as _};
use std::path::Path;

use truthlink_reports::{Place, RowFormat};

use super::digest::Digest;
use super::entries::Read;
use super::record::{ROW_LIMIT_KIB, Record};
use crate::failure::Failure;

/// How far a run has come through its puzzles, which are a list's or are still to be made.
pub trait Progress {
    /// Checks from now on that the puzzles start with those that an earlier run read.
    fn expect(&mut self, _start: Read) {}

    /// Whether the run is past the expected start, and did not match it.
    fn has_missed_expected(&self) -> bool {
        false
    }

    /// Passes over the puzzles up to this place, or to the end. Returns what has then been read.
    fn skip_to(&mut self, place: Place) -> Result<Read, Failure>;

    /// Advances to a row's puzzle, and returns how much has then been read. Only a sifted run may skip puzzles.
    fn find_row(&mut self, format: RowFormat, row: &str, is_sifted: bool) -> Result<Option<Read>, Failure>;
}

/// Where a run goes on from.
#[derive(Default)]
pub struct Resumed {
    /// How much of the list the whole lines cover.
    pub read: Read,
    /// The whole lines, and their length.
    pub whole: Digest,
    pub bytes: u64,
    /// What follows the last whole line.
    pub torn: Vec<u8>,
}

pub fn edited(path: &Path, line: u64) -> Failure {
    Failure::bad_input(format!(
        "line {line} of `{}` is not as truthlink writes it, so the file is left as it is; if it was edited or \
         saved by another program, write to a new file",
        path.display()
    ))
}

pub fn contradicted(origin: &str, line: u64, what: &str) -> Failure {
    Failure::bad_input(format!(
        "line {line} of `{origin}` was edited: {what}; restore the file, or rate again into a new one"
    ))
}

/// Reads the results to their end, and moves the list on to the same place.
pub fn resume(
    file: &File,
    path: &Path,
    format: RowFormat,
    record: &Record,
    list: &mut impl Progress,
) -> Result<Resumed, Failure> {
    let another_list = || {
        Failure::bad_input(format!(
            "`{}` was made with another list, so it cannot be resumed like this",
            path.display()
        ))
    };
    let is_sifted = record.settings.above.is_some();
    let (mut reader, mut resumed) = (BufReader::new(file), Resumed::default());
    list.expect(record.done);
    loop {
        let mut line = Vec::new();
        let limited = &mut (&mut reader).take((ROW_LIMIT_KIB << 10) as u64);
        limited
            .read_until(b'\n', &mut line)
            .map_err(|error| Failure::cannot_read(&path.to_string_lossy(), &error))?;
        let Some(row) = line.strip_suffix(b"\n") else {
            resumed.torn = line;
            break;
        };
        resumed.whole.add(row);
        resumed.bytes += line.len() as u64;
        let row = str::from_utf8(row).ok().filter(|row| !row.ends_with('\r'));
        let is_known = match row {
            _ if resumed.whole.lines == 1 && !format.header().is_empty() => {
                line == format.header().as_bytes()
            }
            Some(row) => list.find_row(format, row, is_sifted)?.map(|read| resumed.read = read).is_some(),
            None => false,
        };
        if list.has_missed_expected() {
            return Err(another_list());
        } else if !is_known {
            return Err(edited(path, resumed.whole.lines));
        } else if let Some(what) = row.and_then(|row| format.read(row)?.contradiction) {
            return Err(contradicted(&path.to_string_lossy(), resumed.whole.lines, what));
        }
        record.check(path, resumed.whole)?;
    }
    // Puzzles after the last row may have been sifted out. The record says how many, unless the file has since lost
    // rows.
    if resumed.bytes == record.bytes && resumed.read.place <= record.done.place {
        resumed.read = list.skip_to(record.done.place)?;
        if !resumed.read.is_same_text(record.done) {
            return Err(another_list());
        }
    }
    Ok(resumed)
}
