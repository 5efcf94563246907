//! A post's text, made plain for the readers, and the pieces that several forms share.
//!
//! Whatever is replaced keeps its length in bytes, so a fault has the same place in the original.

use regex::{Captures, Match};
use truthlink_sets::{Cell, Cells, Digit, Indexed, NativeSet, NativeSets, Position, SetKind};

use crate::ParseError;
use crate::candidate_list::read_cells;

/// A group of cells, such as `r47c8`.
pub(super) const CELLS: &str = "(?i:r[1-9]+c[1-9]+)";

/// A text without its grid, and the position that it speaks of.
pub(super) struct Post {
    /// With its author's own signs.
    pub written: String,
    /// With ASCII for each sign and blank.
    pub text: String,
    pub position: Position,
}

impl Post {
    pub fn new(written: String, position: Position) -> Self {
        Self { text: plain(&written), written, position }
    }

    /// A fault in `part`, which is a slice of [`text`](Self::text).
    pub fn fault(&self, part: &str, message: impl Into<String>) -> ParseError {
        ParseError::at(&self.text, part, message)
    }

    /// The first of some matches that each start a logic. A second is an error.
    pub fn only<'a>(
        &self,
        mut found: impl Iterator<Item = Captures<'a>>,
    ) -> Result<Option<Captures<'a>>, ParseError> {
        let first = found.next();
        found.next().map_or(Ok(first), |second| {
            Err(self
                .fault(second.get_match().as_str().trim(), "this text holds more than one logic")
                .with_help("give one logic at a time"))
        })
    }

    /// The sets that are not yet solved. A pattern's text names whole lines and blocks of cells.
    pub fn open(&self, sets: NativeSets) -> NativeSets {
        let settled = self.position.candidates() - self.position.open_candidates();
        sets.iter().filter(|set| !set.candidates().intersects(&settled)).collect()
    }
}

/// Blanks in place of all but the line ends.
pub(super) fn blanks(text: &str) -> String {
    text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }).collect()
}

/// The text with blanks for a forum's tags and Markdown's fences, unless they are inside a logic file.
pub(super) fn without_markup(text: &str) -> String {
    if super::is_ron(text) && !text.trim_start().starts_with(['[', '`']) {
        return text.to_owned();
    }
    let markup = pattern!(r"(?i)\[/?(?:code|quote|b|i|u|color|size|hidden)(?:=[^\]\n]*)?\]|```(?:ron|text)?");
    markup.replace_all(text, |tag: &Captures<'_>| blanks(&tag[0])).into_owned()
}

pub(super) fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '≠' => plain += "<> ",
            '→' | '⇒' | '⟹' => plain += "=> ",
            '–' | '—' | '−' => plain += " - ",
            '×' => plain += "x ",
            '\n' => plain.push('\n'),
            _ if character.is_whitespace() || "\u{200b}\u{feff}".contains(character) => {
                plain.extend(std::iter::repeat_n(' ', character.len_utf8()));
            }
            _ => plain.push(character),
        }
    }
    plain
}

/// The text of a group, or nothing if it took no part in the match.
pub(super) fn group<'a>(found: &Captures<'a>, name: &str) -> &'a str {
    let whole = found.get_match().as_str();
    found.name(name).map_or(&whole[whole.len()..], |group| group.as_str())
}

/// The digits that a text has, in order. All else is skipped.
pub(super) fn digits(text: &str) -> impl Iterator<Item = Digit> + Clone {
    text.chars().filter_map(Digit::from_char)
}

/// Each group of cells in a text. A blank may part the rows from the columns.
pub(super) fn cell_groups(text: &str) -> impl Iterator<Item = Cells> {
    let read = |found: Match<'_>| read_cells(&found.as_str().replace(' ', "")).ok();
    pattern!("(?i)r[1-9]+ ?c[1-9]+|b[1-9]+p[1-9]+").find_iter(text).filter_map(read)
}

pub(super) fn cells(text: &str) -> Cells {
    cell_groups(text).flatten().collect()
}

pub(super) fn cell_sets(cells: Cells) -> NativeSets {
    cells.iter().map(NativeSet::of_cell).collect()
}

/// A digit's sets that hold all of some cells: a line before a box.
pub(super) fn shared_houses(digit: Digit, cells: Cells) -> impl Iterator<Item = NativeSet> {
    let house = move |kind, of: fn(Cell) -> usize| {
        let first = of(cells.first()?);
        cells.iter().all(|cell| of(cell) == first).then(|| NativeSet::new(digit.index(), kind, first))
    };
    [house(SetKind::Row, Cell::row), house(SetKind::Column, Cell::column), house(SetKind::Box, Cell::block)]
        .into_iter()
        .flatten()
}

/// A remark on a printed count, if there is one and it is wrong.
pub(super) fn miscount(printed: &str, noun: &str, actual: usize) -> Option<String> {
    let printed: usize = printed.parse().ok()?;
    (printed != actual).then(|| format!("the text counts its {noun} as {printed}, but they are {actual}"))
}
