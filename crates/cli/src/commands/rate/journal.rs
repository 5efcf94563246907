//! A results file that survives a crash and a full disk.
//!
//! Rows are only ever appended. About once a second the file is synced, and its record then says how
//! long it is and how much of the list that covers. A resumed run cuts off whatever came after, so no
//! row is lost, doubled or torn, and at most a second's work is done again.

use std::fs::{File, TryLockError};
use std::io::{self, Read as _, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use truthlink::RowFormat;

use super::list::{List, Read};
use super::record::Record;
use crate::failure::Failure;
use crate::output::MOST_PENDING;

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
/// Enough of a file's end to hold its last two rows, however long.
const TAIL: u64 = 1 << 20;

pub struct Journal {
    file: File,
    path: PathBuf,
    record: Record,
    /// Whole rows that are not yet written, and how much of the list they bring the file to.
    pending: String,
    read: Read,
    length: u64,
    saved_at: Instant,
}

impl Journal {
    /// Opens a results file, and moves the list on to where that ends.
    pub fn open(
        path: &Path,
        format: RowFormat,
        mut record: Record,
        resume: bool,
        list: &mut List,
    ) -> Result<Self, Failure> {
        let refuse = |why: &str| Failure::bad_input(format!("`{}` {why}", path.display()));
        let cannot_write = |error: io::Error| Failure::cannot_write(path, &error);
        let earlier = if path.exists() { Record::load(path)? } else { None };
        if path.exists() && !path.is_file() {
            return Err(refuse("is not an ordinary file; to write to it, redirect standard output"));
        }
        let mut file =
            File::options().read(true).append(true).create(true).open(path).map_err(cannot_write)?;
        // Some cluster file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("is being written by another run"));
        }
        let length = file.metadata().map_err(cannot_write)?.len();
        match earlier {
            _ if length > 0 && !resume => {
                return Err(refuse("already exists; add --resume to go on with it, or remove it"));
            }
            None if length > 0 => {
                return Err(refuse(&format!(
                    "has no record `{}`, so it cannot be resumed",
                    Record::path(path).display()
                )));
            }
            Some(earlier) if resume => {
                let shard = (earlier.shard != record.shard).then_some("another --shard");
                let other =
                    |what| refuse(&format!("was made with {what}, so it cannot be resumed like this"));
                if let Some(what) = shard.or(earlier.settings.difference(&record.settings)) {
                    return Err(other(what));
                }
                let is_intact = length >= earlier.bytes;
                let (last_line, bytes) = if is_intact {
                    (earlier.done.place.line, earlier.bytes)
                } else {
                    last_whole_row(&mut file, length, format).map_err(cannot_write)?
                };
                (record.done, record.bytes) = (list.skip_to(last_line)?, bytes);
                // The start of a pipe can be compared only with what the record says of it.
                if is_intact && record.done != earlier.done {
                    return Err(other("another list"));
                }
            }
            _ => {}
        }
        record.save(path).and_then(|()| file.set_len(record.bytes)).map_err(cannot_write)?;
        let pending = if record.bytes == 0 { format.header() } else { "" }.to_owned();
        let (read, length) = (record.done, record.bytes);
        Ok(Self { file, path: path.to_owned(), record, pending, read, length, saved_at: Instant::now() })
    }

    /// Takes the row, which may be empty, for the puzzle that so much of the list ends with.
    pub fn push(&mut self, read: Read, row: &str) -> Result<(), Failure> {
        self.read = read;
        self.pending.push_str(row);
        if self.pending.len() > MOST_PENDING { self.flush(false) } else { Ok(()) }
    }

    pub fn flush(&mut self, is_finished: bool) -> Result<(), Failure> {
        self.append(is_finished).map_err(|error| {
            // Shrinking needs no space, so even a full disk is left with whole rows.
            _ = self.file.set_len(self.length);
            Failure::bad_input(format!(
                "cannot write `{}`: {error}; once that is mended, --resume goes on",
                self.path.display()
            ))
        })
    }

    fn append(&mut self, is_finished: bool) -> io::Result<()> {
        let rows = std::mem::take(&mut self.pending);
        self.file.write_all(rows.as_bytes())?;
        self.length += rows.len() as u64;
        if is_finished || self.saved_at.elapsed() >= BETWEEN_SAVES {
            self.file.sync_data()?;
            (self.record.done, self.record.bytes, self.record.finished) =
                (self.read, self.length, is_finished);
            self.record.save(&self.path)?;
            self.saved_at = Instant::now();
        }
        Ok(())
    }
}

/// For results that are shorter than their record says: the line of the list that the last whole row
/// is for, and where that row ends. Both are zero if it cannot be told.
fn last_whole_row(file: &mut File, length: u64, format: RowFormat) -> io::Result<(u64, u64)> {
    let (start, mut tail) = (length.saturating_sub(TAIL), Vec::new());
    file.seek(SeekFrom::Start(start))?;
    file.read_to_end(&mut tail)?;
    let end = tail.iter().rposition(|&byte| byte == b'\n').unwrap_or(0);
    let row = tail[..end].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
    Ok(format
        .read(&String::from_utf8_lossy(row))
        .map_or((0, 0), |(place, ..)| (place.line, start + end as u64 + 1)))
}
