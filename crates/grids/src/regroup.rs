//! Makes the items of a list one for each puzzle.
//!
//! A line with several puzzles gives an item for each. A solution that follows its puzzle gives none.

use std::collections::VecDeque;

use itertools::Itertools;
use truthlink_sets::{Cell, Indexed, Position};

use crate::error::span_of;
use crate::list::{ListItem, ListSplitter};
use crate::list_line::read_list_line;
use crate::one_line::{self, Holds, LIMIT, ends_field, is_padding};
use crate::prefilter::SURE_RUN;

/// Takes a splitter's items, and gives one for each puzzle.
#[derive(Default)]
pub struct Regrouper {
    ready: VecDeque<ListItem>,
    has_changed: bool,
    /// The last puzzle, until its solution has come.
    unsolved: Option<String>,
}

impl Regrouper {
    /// The next item that is known.
    pub fn pop(&mut self, splitter: &mut ListSplitter) -> Option<ListItem> {
        while self.ready.is_empty() {
            self.push(splitter.pop()?);
        }
        self.ready.pop_front()
    }

    /// Whether any item has been divided or dropped.
    pub fn has_changed(&self) -> bool {
        self.has_changed
    }

    fn push(&mut self, item: ListItem) {
        let Ok(text) = &item.text else { return self.ready.push_back(item) };
        // Reading every line here would hold up the threads that rate, so the long fields are counted first.
        let is_full = |field: &str| field.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        let long_fields = text.split(ends_field).filter(|field| field.len() >= SURE_RUN);
        let puzzles = match long_fields.filter(|field| !is_full(field)).count() {
            0 if self.unsolved.take_if(|puzzle| is_solution_of(text, puzzle)).is_some() => Vec::new(),
            0 => return self.ready.push_back(item),
            2.. if text.len() <= LIMIT => divided(text),
            _ => vec![text.as_str()],
        };
        self.has_changed |= puzzles.len() != 1;
        self.unsolved = puzzles.last().map(|&puzzle| puzzle.to_owned());
        self.ready.extend(puzzles.iter().map(|&text| ListItem {
            line: item.line,
            text: Ok(text.to_owned()),
            warning: item.warning.clone(),
        }));
    }
}

fn is_solution_of(line: &str, puzzle: &str) -> bool {
    let position = |line| Some(read_list_line(line).ok()??.position);
    position(line).is_some_and(|solution| {
        solution.is_solved()
            && position(puzzle).is_some_and(|puzzle| solution.candidates().is_subset(&puzzle.candidates()))
    })
}

/// Cuts a line before each further puzzle. A full grid is none, and nor is the same puzzle in another form.
fn divided(line: &str) -> Vec<&str> {
    // The reader does not always take the first position of a text, so both sides of each are read in turn.
    let (mut unread, mut found) = (vec![line], Vec::<(usize, Option<Position>)>::new());
    while let Some(part) = unread.pop() {
        let (position, own) = match one_line::read(part, part) {
            Holds::Written(Ok(read)) => read,
            Holds::Link(link) => match link.read(part) {
                Ok(linked) => (linked.position, link.text),
                Err(_) => continue,
            },
            holds => {
                // A broken puzzle is cut off with the rest of its part, and so gets an error of its own.
                found.extend(holds.is_sure().then(|| (span_of(line, part).start, None)));
                continue;
            }
        };
        let span = span_of(part, own);
        // The further parameters of an address, such as a player's digits, belong to its puzzle.
        let after = &part[span.end..];
        let is_in_address = |sign| after.starts_with('&') && !is_padding(sign);
        unread.extend([&part[..span.start], after.trim_start_matches(is_in_address)]);
        if position.filled().len() < Cell::COUNT {
            found.push((span_of(line, own).start, Some(position)));
        }
    }
    found.sort_by_key(|&(start, _)| start);
    found.dedup_by_key(|(_, position)| position.map(|position| position.candidates()));
    let cuts = found.iter().skip(1).map(|&(start, _)| start);
    let ends = [0].into_iter().chain(cuts).chain([line.len()]).tuple_windows();
    let piece = |(start, end)| match end == line.len() {
        true => &line[start..],
        false => line[start..end].trim_end_matches(is_padding),
    };
    ends.map(piece).collect()
}
