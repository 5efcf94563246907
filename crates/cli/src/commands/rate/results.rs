//! Where the rows go: standard output, or a file that survives a crash and a full disk.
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
use crate::output::Stream;

const BETWEEN_SAVES: Duration = Duration::from_secs(1);
const MOST_PENDING: usize = 1 << 15;
/// Enough of a file's end to hold its last two rows, however long.
const TAIL: u64 = 1 << 20;

pub struct Results {
    /// Whole rows that are not yet written.
    pending: String,
    read: Read,
    target: Target,
}

enum Target {
    Stream(Stream),
    File(Box<Journal>),
}

struct Journal {
    file: File,
    path: PathBuf,
    record: Record,
    length: u64,
    saved_at: Instant,
}

impl Results {
    pub fn standard_output(format: RowFormat) -> Self {
        Self {
            pending: format.header().to_owned(),
            read: Read::default(),
            target: Target::Stream(Stream::default()),
        }
    }

    /// Opens a results file, and moves the list on to where that ends.
    pub fn file(
        path: &Path,
        format: RowFormat,
        mut record: Record,
        resume: bool,
        list: &mut List,
    ) -> Result<Self, Failure> {
        let refuse = |why: &str| Failure::bad_input(format!("`{}` {why}", path.display()));
        let cannot_write = |error: io::Error| refuse(&format!("cannot be written: {error}"));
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
        let journal = Journal { file, path: path.to_owned(), record, length, saved_at: Instant::now() };
        Ok(Self { pending, read, target: Target::File(journal.into()) })
    }

    /// Takes the row, if there is one, for the puzzle that so much of the list ends with.
    pub fn push(&mut self, read: Read, row: Option<&str>) -> Result<(), Failure> {
        self.read = read;
        self.pending.push_str(row.unwrap_or_default());
        if self.pending.len() > MOST_PENDING { self.flush() } else { Ok(()) }
    }

    /// Whether whoever read the rows has gone.
    pub fn is_unwanted(&self) -> bool {
        matches!(&self.target, Target::Stream(stream) if stream.is_closed())
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.write(false)
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.write(true)
    }

    fn write(&mut self, is_finished: bool) -> Result<(), Failure> {
        let rows = std::mem::take(&mut self.pending);
        match &mut self.target {
            Target::Stream(stream) => stream.push(&rows).and_then(|()| stream.flush()),
            Target::File(journal) => journal.append(&rows, self.read, is_finished).map_err(|error| {
                // Shrinking needs no space, so even a full disk is left with whole rows.
                _ = journal.file.set_len(journal.length);
                Failure::bad_input(format!(
                    "cannot write `{}`: {error}; once that is mended, --resume goes on",
                    journal.path.display()
                ))
            }),
        }
    }
}

impl Journal {
    fn append(&mut self, rows: &str, read: Read, is_finished: bool) -> io::Result<()> {
        self.file.write_all(rows.as_bytes())?;
        self.length += rows.len() as u64;
        if is_finished || self.saved_at.elapsed() >= BETWEEN_SAVES {
            self.file.sync_data()?;
            (self.record.done, self.record.bytes, self.record.finished) = (read, self.length, is_finished);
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
