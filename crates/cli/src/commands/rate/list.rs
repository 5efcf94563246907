//! A shard of a list, as a stream.

use std::ffi::OsStr;

use truthlink_reports::{ListLine, Place, RowFormat};

use super::entries::{Entries, Read};
use super::migration::Numbering;
use super::resume::Progress;
use super::shard::Shard;
use crate::failure::Failure;
use crate::input::Source;
use crate::output;

pub struct List {
    entries: Entries,
    shard: Shard,
    /// The size and hash of the whole list. These are not known in advance for a pipe.
    whole: Option<Read>,
    has_ended: bool,
    has_puzzle: bool,
    /// The part that an earlier run read, which this list must start with.
    expected: Option<Read>,
}

impl List {
    pub fn open(argument: &OsStr, shard: Shard, numbering: Numbering) -> Result<Self, Failure> {
        let (source, mut whole) = (Source::open(argument)?, None);
        if source.length.is_some() {
            let mut entries = Entries::new(Source::open(argument)?, numbering)?;
            entries.try_for_each(|step| step.map(drop))?;
            whole = Some(entries.read());
            if source.origin == "argument" && !argument.is_empty() && entries.read().place.number == 0 {
                return Err(Failure::bad_input(format!(
                    "`{}` is neither a file nor a puzzle",
                    argument.display()
                )));
            }
        }
        let entries = Entries::new(source, numbering)?;
        Ok(Self { entries, shard, whole, has_ended: false, has_puzzle: false, expected: None })
    }

    pub fn whole(&self) -> Option<Read> {
        self.whole
    }

    /// How many of its puzzles this shard has yet to take.
    pub fn left(&self) -> Option<u64> {
        Some(
            self.shard
                .among(self.whole?.place.number)
                .saturating_sub(self.shard.among(self.entries.read().place.number)),
        )
    }

    fn step(&mut self) -> Option<Result<Option<ListLine>, Failure>> {
        let step = self.entries.next();
        self.expected.take_if(|start| start.is_same_text(self.entries.read()));
        if let Some(Ok(Some(entry))) = &step {
            self.has_puzzle = self.has_puzzle || entry.is_puzzle();
        }
        step
    }
}

impl Progress for List {
    /// A pipe cannot be read twice, so it cannot be checked in advance.
    fn expect(&mut self, start: Read) {
        self.expected = Some(start).filter(|&start| !start.is_same_text(self.entries.read()));
    }

    fn has_missed_expected(&self) -> bool {
        self.expected.is_some_and(|start| self.entries.read().place >= start.place)
    }

    fn skip_to(&mut self, place: Place) -> Result<Read, Failure> {
        while self.entries.read().place < place && self.step().transpose()?.is_some() {}
        Ok(self.entries.read())
    }

    fn find_row(&mut self, format: RowFormat, row: &str, is_sifted: bool) -> Result<Option<Read>, Failure> {
        for step in self {
            match step? {
                (read, Some(line)) if line.has_row(format, row) => return Ok(Some(read)),
                _ if is_sifted => {}
                _ => break,
            }
        }
        Ok(None)
    }
}

/// Yields each of the shard's puzzles, and then the end of the list, each with how much has been read by then.
impl Iterator for List {
    type Item = Result<(Read, Option<ListLine>), Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_ended {
            let step = self.step();
            let read = self.entries.read();
            self.has_ended = !matches!(step, Some(Ok(_)));
            match step {
                None => {
                    if !self.has_puzzle {
                        output::warn(format_args!("no puzzle was found in `{}`", self.entries.origin()));
                    }
                    return Some(Ok((read, None)));
                }
                Some(Ok(Some(_))) if (read.place.number - 1) % self.shard.of + 1 != self.shard.first => {}
                Some(Ok(None)) => {}
                Some(entry) => return Some(entry.map(|entry| (read, entry))),
            }
        }
        None
    }
}
