//! A results file that survives a crash and a full disk.
//!
//! Rows are only ever appended. About once a second the file is synced, and its record then says how
//! long it is, what its rows hash to, and how much of the list they cover.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use truthlink_reports::RowFormat;

use super::digest::Digest;
use super::entries::Read;
use super::record::Record;
use super::resume::{Progress, Resumed, edited, resume};
use crate::failure::Failure;
use crate::files;

const BETWEEN_SAVES: Duration = Duration::from_secs(1);

pub struct Journal {
    file: File,
    path: PathBuf,
    record: Record,
    /// Bytes that are not yet written, and how much of the list the file will cover once they are.
    pending: Vec<u8>,
    read: Read,
    length: u64,
    /// The whole lines, with those that are pending.
    lines: Digest,
    /// The old record, if the file has lost its last rows. The old record is kept until those rows have been written
    /// again, since only then can its hash check the rows that were left.
    unmet: Option<Record>,
    /// The file's last line, if that line was cut off. It is kept until the row that completes it comes.
    torn: Option<Vec<u8>>,
    saved_at: Instant,
}

impl Journal {
    /// Opens a results file, and advances the list past the puzzles that the file already covers.
    pub fn open(
        path: &Path,
        format: RowFormat,
        record: Record,
        may_resume: bool,
        list: &mut impl Progress,
    ) -> Result<Self, Failure> {
        let refuse = |why: &str| Failure::bad_input(format!("`{}` {why}", path.display()));
        let cannot_write = |error: io::Error| Failure::cannot_write(path, &error);
        if path.is_dir() || files::is_stream(path) {
            return Err(refuse("is not an ordinary file; to write to it, redirect standard output"));
        }
        // If some other file has the record's name, loading fails here, so that file is never overwritten.
        let earlier = Record::load(path)?.filter(|_| path.exists());
        // Windows cannot shorten a file that was opened to append, so this seeks to the end instead.
        let mut options = File::options();
        let mut file =
            options.read(true).write(true).create(true).truncate(false).open(path).map_err(cannot_write)?;
        // Some cluster file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(refuse("is being written by another run"));
        }
        let resumed = match &earlier {
            _ if file.metadata().map_err(cannot_write)?.len() == 0 && !(may_resume && earlier.is_some()) => {
                Resumed::default()
            }
            _ if !may_resume => {
                return Err(refuse("already exists; add --resume to go on with it, or remove it"));
            }
            Some(earlier) => {
                let shard = (earlier.shard != record.shard).then_some("another --shard");
                if let Some(what) = shard.or(earlier.settings.difference(&record.settings)) {
                    return Err(refuse(&format!("was made with {what}, so it cannot be resumed like this")));
                }
                resume(&file, path, format, earlier, list)?
            }
            None => {
                let record = Record::path(path);
                return Err(refuse(&format!(
                    "has no record `{}`, so it cannot be resumed",
                    record.display()
                )));
            }
        };
        let Resumed { read, whole, bytes, torn } = resumed;
        let unmet = earlier.filter(|earlier| {
            bytes > 0 && earlier.has_more_than(whole) && !earlier.settings.rows_may_differ()
        });
        let mut journal = Self {
            length: file.seek(SeekFrom::End(0)).map_err(cannot_write)?,
            file,
            path: path.to_owned(),
            record: record.at(read, bytes, whole),
            lines: whole,
            unmet,
            pending: Vec::new(),
            read,
            torn: (!torn.is_empty()).then_some(torn),
            saved_at: Instant::now(),
        };
        if whole.lines == 0 {
            journal.push(read, &format.header())?;
        }
        // Keep the old record too while a cut-off line is not yet known to be the start of one of our rows.
        if journal.torn.is_none() && journal.unmet.is_none() {
            journal.record.save(path).map_err(cannot_write)?;
        }
        Ok(journal)
    }

    /// Adds the row of the last puzzle in `read`. The row is empty if the puzzle was sifted out.
    pub fn push(&mut self, read: Read, row: &str) -> Result<(), Failure> {
        let new = match self.torn.take_if(|_| !row.is_empty()) {
            Some(torn) if row.as_bytes().starts_with(&torn) => &row.as_bytes()[torn.len()..],
            Some(torn) if self.record.settings.rows_may_differ() && is_of_same_puzzle(&torn, row) => {
                self.length -= torn.len() as u64;
                let cut = self.file.set_len(self.length).and_then(|()| self.file.seek(SeekFrom::End(0)));
                cut.map(|_| row.as_bytes()).map_err(|error| Failure::cannot_write(&self.path, &error))?
            }
            Some(_) => return Err(self.foreign_end()),
            None => row.as_bytes(),
        };
        if let Some(line) = row.strip_suffix('\n') {
            self.lines.add(line.as_bytes());
        }
        if let Some(earlier) = self.unmet.take_if(|earlier| !earlier.has_more_than(self.lines)) {
            earlier.check(&self.path, self.lines)?;
        }
        self.pending.extend_from_slice(new);
        self.read = read;
        Ok(())
    }

    /// The error for a file whose cut-off last line is not the start of the next row.
    fn foreign_end(&self) -> Failure {
        edited(&self.path, self.lines.lines + 1)
    }

    pub fn flush(&mut self, is_finished: bool) -> Result<(), Failure> {
        match self.torn {
            _ if is_finished && (self.torn.is_some() || self.unmet.is_some()) => Err(self.foreign_end()),
            Some(_) => Ok(()),
            None => self.append(is_finished).map_err(|error| {
                // Shrinking needs no space, so even a full disk is left with whole rows.
                _ = self.file.set_len(self.length);
                let path = self.path.display();
                Failure::bad_input(format!(
                    "cannot write `{path}`: {error}; once that is mended, --resume goes on"
                ))
            }),
        }
    }

    fn append(&mut self, is_finished: bool) -> io::Result<()> {
        let rows = std::mem::take(&mut self.pending);
        self.file.write_all(&rows)?;
        self.length += rows.len() as u64;
        if self.unmet.is_none() && (is_finished || self.saved_at.elapsed() >= BETWEEN_SAVES) {
            self.file.sync_data()?;
            self.record = self.record.clone().at(self.read, self.length, self.lines);
            self.record.finished = is_finished;
            self.record.save(&self.path)?;
            self.saved_at = Instant::now();
        }
        Ok(())
    }
}

/// Whether a cut-off line has the puzzle's number and line, with which a row starts.
fn is_of_same_puzzle(torn: &[u8], row: &str) -> bool {
    let shared = torn.iter().zip(row.as_bytes()).take_while(|(one, other)| one == other).count();
    torn[..shared].split(|byte| !byte.is_ascii_digit()).filter(|number| !number.is_empty()).count() >= 2
}
