//! A position on one line, among names, ratings and comments.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Digit, Indexed, Position};

use crate::blame::{blame, with_size};
use crate::cells::{self, not_a_cell};
use crate::characters::{characters, is_blank, is_empty};
use crate::error::span_of;
use crate::found::Fault;
use crate::links::Link;
use crate::prefilter::{SHORTEST_RUN, SURE_RUN};
use crate::{ParseError, grid_row, hodoku, opensudoku, sudokuwiki};

const LIMIT_KIB: usize = 64;
pub(crate) const LIMIT: usize = LIMIT_KIB << 10;

/// What a line has by way of a position.
pub(crate) enum Holds<'a> {
    /// Its cells, and their own text.
    Written(Result<(Position, &'a str), Fault>),
    Link(Link<'a>),
    Nothing,
}

impl Holds<'_> {
    /// Whether the line is surely meant as a position.
    pub fn is_sure(&self) -> bool {
        !matches!(self, Self::Nothing | Self::Written(Err(Fault::Doubtful(_))))
    }
}

pub(crate) fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | ':' | '\u{feff}')
}

pub(crate) fn is_comment(line: &str) -> bool {
    line.trim_start_matches(is_padding).starts_with('#')
}

pub(crate) fn ends_field(character: char) -> bool {
    is_padding(character) || "#\"'`=&[]()<>{}".contains(character)
}

/// Reads a line's puzzle. Where it has a solution too, in whichever order, that is passed over.
pub(crate) fn read<'a>(text: &str, line: &'a str) -> Holds<'a> {
    if line.len() > LIMIT || is_comment(line) {
        return read_from(text, line, line).map_or(Holds::Nothing, Holds::Written);
    }
    if let Some(variant) = Link::whole(line) {
        return Holds::Link(variant);
    }
    let is_solution =
        |run: &str| run.len() <= Cell::COUNT && run.bytes().all(|byte| matches!(byte, b'1'..=b'9'));
    let mut runs = line.split(ends_field).filter(|field| is_run(field, SURE_RUN));
    let puzzle =
        runs.next().filter(|first| is_solution(first)).and_then(|_| runs.find(|run| !is_solution(run)));
    let written = read_from(text, line, &line[puzzle.map_or(0, |run| span_of(line, run).start)..]);
    // A link may have a run of digits by chance, or one that is not all of its field.
    let link = match &written {
        Some(Ok((_, own))) if is_solution(own) => Link::find(line).filter(|link| {
            link.holds_puzzle() && !span_of(line, link.text).contains(&span_of(line, own).start)
        }),
        Some(Ok((_, own))) if line.contains("bd=") => Link::find(line).filter(|link| link.text.contains(own)),
        Some(Ok(_)) => None,
        Some(Err(Fault::Broken(error))) => Link::find(line).filter(|link| {
            let link = span_of(text, link.text);
            error.span().is_some_and(|fault| fault.start < link.end && link.start < fault.end)
        }),
        Some(Err(Fault::Doubtful(_))) | None => Link::find(line),
    };
    link.map(Holds::Link).or(written.map(Holds::Written)).unwrap_or(Holds::Nothing)
}

/// The first position in the `end` of a line and its own text, or `None` if nothing there resembles one.
fn read_from<'a>(text: &str, line: &'a str, end: &'a str) -> Option<Result<(Position, &'a str), Fault>> {
    if line.len() > LIMIT {
        let message = format!("this line is over the limit of {LIMIT_KIB} KiB");
        return Some(Err(Fault::Broken(ParseError::at(text, line, message))));
    }
    if is_comment(line) {
        return None;
    }
    let fields = || end.split(ends_field);
    let read = if let Some(packed) = fields().find(|field| sudokuwiki::is_packed(field)) {
        sudokuwiki::read_packed(text, packed).map(|position| (position, packed))
    } else if let Some(run) = fields().find(|field| is_run(field, SURE_RUN)) {
        hodoku::read_removals(text, line, run, read_run(text, run))
    } else if let Some(numbers) = opensudoku::barred_numbers(line) {
        opensudoku::read_barred(text, numbers).map(|position| (position, numbers))
    } else if let Some(cells) = grid_row::whole_grid(line) {
        cells::read(text, &cells).map(|(position, _)| (position, line.trim()))
    } else {
        let run = fields().find(|field| is_run(field, SHORTEST_RUN))?;
        return Some(Err(Fault::Doubtful(wrong_length(text, run, characters(run).len()))));
    };
    Some(read.map_err(Fault::Broken))
}

/// Whether a word is meant as a position, though it may have a typo or the wrong length.
fn is_run(word: &str, shortest: usize) -> bool {
    if word.len() < shortest {
        return false;
    }
    let (length, digits) = (word.chars().count(), word.bytes().filter(u8::is_ascii_digit).count());
    let blanks =
        word.matches(|character| character != '0' && (is_blank(character) || character == '…')).count();
    let is_empty_grid = word.len() == Cell::COUNT && word.bytes().all(|byte| byte == b'.');
    // A checksum has as many digits as a 16x16 puzzle, but no blanks and only the first letters.
    let is_checksum = word.bytes().all(|byte| byte.is_ascii_hexdigit()) && digits + 4 < length;
    (digits > 0 || is_empty_grid) && (digits + blanks) * 2 > length && !is_checksum
}

fn read_run(text: &str, run: &str) -> Result<Position, ParseError> {
    let written = characters(run);
    match written.len() {
        Cell::COUNT => cells::read_values(text, &written),
        Candidate::COUNT => read_slots(text, run, &written),
        length => Err(wrong_length(text, run, length)),
    }
}

fn read_slots(text: &str, run: &str, slots: &[&str]) -> Result<Position, ParseError> {
    let mut marks = Candidates::EMPTY;
    for (candidate, &written) in Candidate::all().zip(slots).filter(|(_, slot)| !is_empty(slot)) {
        let (cell, place) = (candidate.cell(), candidate.digit());
        let digit: Digit = written.parse().map_err(|_| not_a_cell(text, written, cell))?;
        if digit != place {
            return Err(ParseError::at(
                text,
                written,
                format!("{digit} stands in the place of {place} in {cell}"),
            ));
        }
        marks.insert(candidate);
    }
    Position::from_pencilmarks(marks).map_err(|error| {
        let whole = |cell: &[&str]| &run[span_of(run, cell[0]).start..span_of(run, cell[8]).end];
        blame(text, &slots.chunks(9).map(whole).collect_vec(), &error).of_grid(Position::unchecked(
            Some(marks),
            None,
            Candidates::EMPTY,
        ))
    })
}

fn wrong_length(text: &str, run: &str, length: usize) -> ParseError {
    let message = match run.contains('+') {
        true => format!("this line has {length} cells, and a position has 81"),
        false => format!("this line has {length} characters, and a position has 81 or 729"),
    };
    with_size(ParseError::at(text, run, message), |side| side * side == length)
}
