//! Where the rows go: standard output, or a file.

use truthlink_reports::RowFormat;

use super::entries::Read;
use super::journal::Journal;
use crate::failure::Failure;
use crate::output::Stream;

pub enum Results {
    Stream(Stream),
    File(Box<Journal>),
}

impl Results {
    pub fn standard_output(format: RowFormat) -> Result<Self, Failure> {
        let mut stream = Stream::default();
        stream.push(&format.header()).map(|()| Self::Stream(stream))
    }

    /// Adds the row of the last puzzle in `read`. The row is empty if the puzzle was sifted out.
    pub fn push(&mut self, read: Read, row: &str) -> Result<(), Failure> {
        match self {
            Self::Stream(stream) => stream.push(row),
            Self::File(journal) => journal.push(read, row),
        }
    }

    /// Whether the program that reads the rows has closed the pipe.
    pub fn is_unwanted(&self) -> bool {
        matches!(self, Self::Stream(stream) if stream.is_closed())
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        match self {
            Self::Stream(stream) => stream.flush(),
            Self::File(journal) => journal.flush(false),
        }
    }

    pub fn finish(self) -> Result<(), Failure> {
        match self {
            Self::Stream(mut stream) => stream.flush(),
            Self::File(mut journal) => journal.flush(true),
        }
    }
}
