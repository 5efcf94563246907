//! Dividing a stream of lines into puzzles, in constant memory.
//!
//! A line that is meant as a puzzle passes straight through. Rows are held until their grid ends. Prose
//! is a header before the first puzzle and a caption beside a grid. Anywhere else it is a bad line.

use std::collections::VecDeque;

use itertools::Itertools;
use truthlink_sets::Position;

use crate::block::{MOST_ROWS, may_be_row};
use crate::grid_row::{Row, Shape};
use crate::list_line::{is_list_entry, read_list_line};
use crate::one_line::{self, Holds, is_comment};
use crate::scan::Scan;
use crate::warnings::{notes, rules_in_title};
use crate::write::{PositionForm, write_position};
use crate::{ParseError, opensudoku, pattern, prefilter};

/// With more rows than two bands have, a blank line ends a grid.
const TWO_BANDS: usize = 6;

/// What is held of rows and rules that never end.
const MOST_HELD: usize = 1 << 18;

/// A word this long is a puzzle in some unknown form, and no part of a title.
const LONGEST_WORD: usize = 40;

/// A puzzle of a list, or something that stands in the place of one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ListItem {
    /// The line that it starts on.
    pub line: u64,
    /// A line for [`read_list_line`], or why there is none.
    pub text: Result<String, String>,
    /// What the list says of it outside that line, and was not read.
    pub warning: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum After {
    #[default]
    Nothing,
    Line,
    Grid,
}

/// Takes the lines of a list, and gives its items as soon as they are known.
#[derive(Default)]
pub struct ListSplitter {
    ready: VecDeque<ListItem>,
    after: After,
    /// The last line of prose, until it is known whether a grid follows.
    caption: Option<(u64, String)>,
    /// The last line before the first puzzle. It comes again where files were joined.
    header: Option<String>,
    held: Held,
    in_comment: bool,
}

/// The lines since a row that may start a grid.
#[derive(Default)]
struct Held {
    text: String,
    first_line: u64,
    rows: usize,
    rows_since_gap: usize,
    has_heading: bool,
}

impl ListSplitter {
    /// Takes the line with this number.
    pub fn push_line(&mut self, number: u64, line: &str) {
        if self.push_games(number, line) {
            return;
        }
        if !is_comment(line) && prefilter::has_sure_run(line) && Row::of_slots(line).is_none() {
            return self.push_item(number, Ok(line.to_owned()));
        }
        let line = if is_comment(line) { "" } else { line };
        if line.bytes().all(|byte| byte == b' ') {
            return self.push_gap();
        }
        let shape = Row::of_slots(line).map_or_else(|| Shape::of(line), Shape::Row);
        let holds = if Row::of_slots(line).is_some() { Holds::Nothing } else { one_line::read(line, line) };
        if holds.is_sure() {
            self.push_item(number, Ok(line.to_owned()));
        } else if self.after == After::Nothing && counts_columns(line) || self.header.as_deref() == Some(line)
        {
            self.end_grids();
        } else if may_be_row(line, &shape) {
            self.hold(number, line, Some(&shape));
        } else if matches!(shape, Shape::Rule) {
            self.hold(number, line, None);
        } else if matches!(holds, Holds::Nothing) && is_wrapper(line) {
            self.end_grids();
        } else if matches!(holds, Holds::Nothing) && is_prose(line) {
            self.end_grids();
            self.end_caption();
            self.caption = Some((number, line.to_owned()));
        } else {
            self.push_item(number, Ok(line.to_owned()));
        }
    }

    /// Takes a tag of an XML file with the text after it, which start on the line with this number.
    pub fn push_tag(&mut self, number: u64, tag: &str) {
        if self.in_comment || tag.starts_with("<!--") {
            self.in_comment = !tag.contains("-->");
        } else if !self.push_games(number, tag) {
            let lines = (number..).zip(tag.lines());
            let is_puzzle = |line: &str| matches!(one_line::read(line, line), holds @ Holds::Written(_) if holds.is_sure());
            for (number, line) in lines.filter(|(_, line)| is_puzzle(line)) {
                self.push_item(number, Ok(line.to_owned()));
            }
        }
    }

    /// Takes a line that is an item whatever stands round it, such as one that is not text.
    pub fn push_item(&mut self, line: u64, text: Result<String, String>) {
        self.end_grids();
        self.give_line(line, text);
    }

    /// Takes the end of the list.
    pub fn finish(&mut self) {
        self.end_grids();
        self.end_caption();
    }

    /// The next item that is known. A line is one item, whatever it holds.
    pub fn pop(&mut self) -> Option<ListItem> {
        self.ready.pop_front()
    }

    fn push_games(&mut self, number: u64, text: &str) -> bool {
        let games = opensudoku::games(text);
        for game in &games {
            let read = read_list_line(game).map_err(|error| error.to_string());
            let entry = read.and_then(|entry| entry.ok_or_else(|| "this game has no data".to_owned()));
            self.push_item(number, entry.map(|entry| on_one_line(&entry.position)));
            if let Some(item) = self.ready.back_mut() {
                item.warning = notes(game);
            }
        }
        !games.is_empty()
    }

    fn give_line(&mut self, line: u64, text: Result<String, String>) {
        self.end_caption();
        // The line above the first puzzle may be its title.
        let title = self.header.as_ref().filter(|_| self.after == After::Nothing);
        let warning = title
            .and_then(|title| rules_in_title(title, &read_list_line(text.as_ref().ok()?).ok()??.position));
        self.ready.push_back(ListItem { line, text, warning });
        self.after = After::Line;
    }

    /// Settles a line of prose that no grid follows.
    fn end_caption(&mut self) {
        match (self.caption.take(), self.after) {
            (Some((_, text)), After::Nothing) => self.header = Some(text),
            (Some((line, text)), After::Line) => {
                self.ready.push_back(ListItem { line, text: Ok(text), warning: None })
            }
            _ => {}
        }
    }

    /// Holds a row, which has this shape, or a rule.
    fn hold(&mut self, number: u64, line: &str, row: Option<&Shape>) {
        let (rows, length) = (self.held.rows, self.held.text.len());
        let is_between_grids = row.is_some() && rows.is_multiple_of(9);
        if is_between_grids && (rows == MOST_ROWS || length > MOST_HELD / 2) || length > MOST_HELD {
            self.end_grids();
        }
        let held = &mut self.held;
        if held.text.is_empty() {
            held.first_line = number;
        }
        held.text.extend([line, "\n"]);
        if let Some(shape) = row {
            held.has_heading |=
                held.rows == 0 && shape.row().is_none_or(|row| !row.is_whole() || row.is_heading());
            (held.rows, held.rows_since_gap) = (held.rows + 1, held.rows_since_gap + 1);
        }
    }

    fn push_gap(&mut self) {
        let held = &mut self.held;
        let is_whole = held.rows >= 9 + usize::from(held.has_heading);
        if is_whole || std::mem::take(&mut held.rows_since_gap) > TWO_BANDS + 1 || held.text.len() > MOST_HELD
        {
            self.end_grids();
        } else if !held.text.is_empty() {
            held.text.push('\n');
        }
    }

    fn end_grids(&mut self) {
        let Held { text, first_line, rows, .. } = std::mem::take(&mut self.held);
        if rows == 0 {
            return;
        }
        let starts = text.match_indices('\n').map(|(end, _)| end + 1).collect_vec();
        let line_of = |at: usize| first_line + starts.partition_point(|&start| start <= at) as u64;
        let mut grids = Scan::new(&text).peekable();
        if grids.peek().is_none() {
            for (number, line) in (first_line..).zip(text.lines()).filter(|(_, line)| is_list_entry(line)) {
                self.give_line(number, Ok(line.to_owned()));
            }
        }
        for grid in grids {
            let caption = self.caption.take().map(|(_, caption)| format!(" {}", caption.trim()));
            let fault =
                |error: ParseError| (error.span().map_or(0, |span| span.start), Err(error.to_string()));
            let (start, text) = grid.map_or_else(fault, |grid| {
                (grid.span.start, Ok(on_one_line(&grid.position) + &caption.unwrap_or_default()))
            });
            self.ready.push_back(ListItem { line: line_of(start), text, warning: None });
            self.after = After::Grid;
        }
    }
}

/// The 81 characters of a position if they give its candidates, and else the 729.
fn on_one_line(position: &Position) -> String {
    let values = write_position(position, PositionForm::Line).trim_end().to_owned();
    let is_exact = values.parse().is_ok_and(|read: Position| read.candidates() == position.candidates());
    if is_exact { values } else { position.to_string() }
}

fn is_prose(line: &str) -> bool {
    let mut words = line.split(|character: char| character.is_whitespace() || ",;|/".contains(character));
    let is_number = pattern!(r"^\s*(?:[0-9]{1,4}|[0-9]+[.):])\s*$").is_match(line);
    (line.contains(char::is_alphabetic) || is_number)
        && words.all(|word| word.chars().count() <= LONGEST_WORD)
}

/// Whether a line has only tags, a code fence or brackets.
fn is_wrapper(line: &str) -> bool {
    pattern!(r#"^(?:[\s\[\]{},;"]|<[^<>]*>|\[/?[[:alpha:]]+\]|```[a-z]*|"[[:alpha:]_]+" *: *\[)*$"#)
        .is_match(line)
}

/// Whether a line is the header of a table with a column for each cell, such as `0,1,2,...,80`.
fn counts_columns(line: &str) -> bool {
    let numbers = line
        .split([',', ';', '\t'])
        .filter_map(|field| field.trim_matches(|character: char| !character.is_ascii_digit()).parse().ok());
    let numbers: Vec<u32> = numbers.collect();
    numbers.len() >= 81
        && numbers.iter().tuple_windows().all(|(number, next)| next.checked_sub(*number) == Some(1))
}
