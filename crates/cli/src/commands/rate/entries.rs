//! The numbered puzzles of a list, with a fingerprint of how much has been read.

use serde::{Deserialize, Serialize};
use truthlink_grids::{ListSplitter, Regrouper};
use truthlink_reports::{ListLine, Place};

use super::digest::hash_text;
use super::migration::Numbering;
use crate::failure::Failure;
use crate::input::Source;
use crate::lines::{Line, Lines};

/// How much of a list has been read: the number of whole lines and of puzzles, and a hash of that text.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Read {
    pub place: Place,
    pub hash: u64,
    /// Whether a line had several puzzles, or a solution followed its puzzle.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub regrouped: bool,
}

impl Read {
    /// Whether two reads cover the same text and puzzles. `regrouped` is not compared, since a solution after the last
    /// puzzle sets it.
    pub fn is_same_text(self, other: Self) -> bool {
        (self.place, self.hash) == (other.place, other.hash)
    }
}

/// A list that is read in steps. Every step advances the place, so that each place has just one hash.
pub struct Entries {
    lines: Lines,
    numbering: Numbering,
    splitter: ListSplitter,
    regrouper: Regrouper,
    read: Read,
    has_ended: bool,
}

impl Entries {
    pub fn new(source: Source, numbering: Numbering) -> Result<Self, Failure> {
        let (lines, (splitter, regrouper, read)) = (numbering.lines(source)?, Default::default());
        Ok(Self { lines, numbering, splitter, regrouper, read, has_ended: false })
    }

    pub fn read(&self) -> Read {
        self.read
    }

    pub fn origin(&self) -> &str {
        &self.lines.origin
    }

    fn absorb(&mut self, line: Line) {
        self.read.hash = hash_text(self.read.hash, &line);
        let number = self.read.place.line + 1;
        self.read.place.line += line.ends;
        match line.text {
            Ok(tag) if self.lines.is_by_tags() => self.splitter.push_tag(number, &tag),
            Ok(text) => self.numbering.push_line(&mut self.splitter, number, text),
            fault => self.splitter.push_item(number, fault),
        }
    }

    fn pop(&mut self) -> Option<ListLine> {
        let item = self.numbering.pop(&mut self.splitter, &mut self.regrouper);
        self.read.regrouped = self.regrouper.has_changed();
        self.read.place.number += u64::from(item.is_some());
        Some(ListLine::of_item(item?, self.read.place.number))
    }
}

/// Yields once for each step, with the puzzle that the step completes, if any.
impl Iterator for Entries {
    type Item = Result<Option<ListLine>, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        let start = self.read.place;
        loop {
            let entry = self.pop();
            if self.read.place != start {
                return Some(Ok(entry));
            } else if self.has_ended {
                return None;
            }
            match self.lines.next() {
                Some(Ok(line)) => self.absorb(line),
                Some(Err(failure)) => return Some(Err(failure)),
                None => {
                    self.has_ended = true;
                    self.splitter.finish();
                }
            }
        }
    }
}
