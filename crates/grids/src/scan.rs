//! Every line and grid of a text that is meant as a position, in order.
//!
//! A post may cite a link beside the grid that it is about, so links are read only in a second pass,
//! over a text that has shown no other position.

use std::collections::VecDeque;

use crate::block::Block;
use crate::error::span_of;
use crate::found::{Fault, Found, Layout};
use crate::grid_row::{Row, Shape};
use crate::links::{Link, with_address};
use crate::one_line::{self, Holds};
use crate::prefilter::{KeptLine, Lines};
use crate::{ParseError, grid, opensudoku, spaced};

/// How much text that resembles a position is tried before giving up.
const PATIENCE_KIB: usize = 256;

pub(crate) struct Scan<'a> {
    text: &'a str,
    lines: Lines<'a>,
    block: Block<'a>,
    ready: VecDeque<Result<Found, ParseError>>,
    /// The lines that are left of the second pass, which is called off once the first finds anything.
    link_lines: Option<std::str::Lines<'a>>,
    has_begun: bool,
    /// The first doubtful fault.
    pub doubt: Option<ParseError>,
}

impl<'a> Scan<'a> {
    pub fn new(text: &'a str) -> Self {
        // A variant's string or its JSON may run over several lines.
        let whole = Link::whole(text).map(|link| found_in(text, link));
        let rest = if whole.is_some() { "" } else { text };
        Self {
            text,
            lines: Lines::new(rest),
            block: Block::default(),
            ready: whole.into_iter().collect(),
            link_lines: Some(rest.lines()),
            has_begun: false,
            doubt: None,
        }
    }

    fn read_line(&mut self, KeptLine { text: line, after_prose }: KeptLine<'a>) {
        if after_prose || self.block.is_full() {
            self.end_block();
        }
        if let Some(row) = Row::of_slots(line) {
            self.block.add(line, Shape::Row(row));
            return;
        }
        let games = opensudoku::games(line);
        for part in if games.is_empty() { vec![line] } else { games } {
            match one_line::read(self.text, part) {
                Holds::Written(Ok((position, puzzle))) => {
                    self.end_block();
                    let span = span_of(self.text, &part[with_address(part, puzzle)]);
                    self.keep(Ok(Found { position, layout: Layout::Line, span }));
                }
                Holds::Written(Err(fault @ Fault::Broken(_))) => {
                    self.end_block();
                    self.keep(Err(fault));
                }
                _ if self.block.add(part, Shape::of(part)) => {}
                Holds::Written(Err(doubt)) => {
                    self.end_block();
                    self.keep(Err(doubt));
                }
                Holds::Link(_) | Holds::Nothing => self.end_block(),
            }
        }
    }

    fn end_block(&mut self) {
        std::mem::take(&mut self.block).read(self.text).into_iter().for_each(|read| self.keep(read));
    }

    fn keep(&mut self, result: Result<Found, Fault>) {
        match result {
            Ok(found) => self.ready.push_back(Ok(found)),
            Err(Fault::Broken(error)) => self.ready.push_back(Err(error)),
            Err(Fault::Doubtful(error)) => _ = self.doubt.get_or_insert(error),
        }
    }

    fn next_written(&mut self) -> Option<Result<Found, ParseError>> {
        let mut tried = 0;
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                self.end_block();
                break;
            };
            if tried > PATIENCE_KIB << 10 {
                (self.lines, self.block) = (Lines::new(""), Block::default());
                let message =
                    format!("this is over the limit of {PATIENCE_KIB} KiB of figures that are no position");
                return Some(Err(ParseError::at(self.text, line.text, message)));
            }
            tried += line.text.len();
            self.read_line(line);
        }
        self.ready.pop_front()
    }

    fn next_link(&mut self) -> Option<Result<Found, ParseError>> {
        let lines = self.link_lines.as_mut()?.filter(|line| !one_line::is_comment(line));
        for link in lines.filter_map(Link::find) {
            let read = found_in(self.text, link);
            if link.holds_puzzle() {
                return Some(read);
            }
            self.doubt = self.doubt.take().or(read.err());
        }
        None
    }
}

fn found_in(text: &str, link: Link<'_>) -> Result<Found, ParseError> {
    let span = span_of(text, link.text);
    link.read(text).map(|linked| Found { position: linked.position, layout: Layout::Line, span })
}

impl Iterator for Scan<'_> {
    type Item = Result<Found, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let written = self.next_written();
        if written.is_some() {
            self.link_lines = None;
        }
        let found = written.or_else(|| self.next_link());
        // Rows of digits and spaces alone are too like prose to be looked for beside anything else.
        match std::mem::replace(&mut self.has_begun, true) {
            false => found.or_else(|| Some(grid::read_grid(self.text, &spaced::bare_rows(self.text)?))),
            true => found,
        }
    }
}
