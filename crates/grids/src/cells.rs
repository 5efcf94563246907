//! From the text of 81 cells to a position.
//!
//! Candidates are read literally. A lone digit does not clear its peers, and a dashed one is still
//! present.

use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed, Position, PositionError, Rules};

use crate::ParseError;
use crate::blame::blame;
use crate::characters::{is_blank, is_empty, is_slots, is_symbol};
use crate::error::quoted;
use crate::found::Layout;
use crate::saved::Game;

/// What people and programs write among a cell's digits.
const MARKS: &str = "()<>-–−+*#@^$%&~'?";

/// How many letters may label a cell, before its digits or after them.
const MOST_LETTERS: usize = 3;

/// Whether a word may be a cell in some kind of grid.
pub(crate) fn is_cell(word: &str) -> bool {
    is_empty(word) || read_candidates(word, Cell::from_index(0)).is_ok() || is_symbol(word)
}

/// Reads values or candidates, whichever most of the open cells show.
pub(crate) fn read(text: &str, cells: &[&str]) -> Result<(Position, Layout), ParseError> {
    let blanks = cells.iter().filter(|cell| is_empty(cell)).count();
    let groups = cells.iter().filter(|cell| cell.bytes().filter(u8::is_ascii_digit).count() > 1).count();
    if blanks + groups == 0 {
        // A full grid does not say which digits were given, but must not repeat one.
        return Ok((read_values(text, cells).and(read_pencilmarks(text, cells))?, Layout::Values));
    }
    match groups > blanks || cells.iter().all(|cell| is_slots(cell)) {
        true => Ok((read_pencilmarks(text, cells)?, Layout::Candidates)),
        false => Ok((read_values(text, cells)?, Layout::Values)),
    }
}

/// What a lone digit's marks say of it.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// `<5>`
    Given,
    /// `*5*` and `+5`
    Placed,
    /// `u5`, in an .sdx file, where the givens have no mark.
    User,
}

fn origin(cell: &str) -> Option<Origin> {
    match cell.as_bytes() {
        [b'<', b'1'..=b'9', b'>'] => Some(Origin::Given),
        [b'*', b'1'..=b'9', b'*'] | [b'+', b'1'..=b'9'] => Some(Origin::Placed),
        [b'u' | b'U', b'1'..=b'9'] => Some(Origin::User),
        _ => None,
    }
}

pub(crate) fn read_values(text: &str, cells: &[&str]) -> Result<Position, ParseError> {
    // Beside written blanks, an empty field is a stray separator that has shifted its row.
    if let Some(gap) = cells.iter().position(|cell| cell.is_empty())
        && let Some(blank) = cells.iter().find(|cell| !cell.is_empty() && is_empty(cell))
    {
        let message = format!("{} is an empty field, but other blanks are `{blank}`", Cell::from_index(gap));
        return Err(ParseError::at(text, cells[gap], message));
    }
    let marks_givens = cells.iter().any(|cell| origin(cell) == Some(Origin::Given));
    let (mut givens, mut placed) = (Candidates::EMPTY, Candidates::EMPTY);
    for (cell, &written) in Cell::all().zip(cells).filter(|(_, written)| !is_empty(written)) {
        let digit = read_candidates(written, cell).ok().filter(|digits| digits.len() == 1);
        let digit = digit.ok_or_else(|| not_a_cell(text, written, cell))?;
        match origin(written).map_or(!marks_givens, |origin| origin == Origin::Given) {
            true => givens |= digit,
            false => placed |= digit,
        }
    }
    Game { givens, placed, ..Game::default() }.position(|error| blame(text, cells, error))
}

pub(crate) fn not_a_cell(text: &str, written: &str, cell: Cell) -> ParseError {
    ParseError::at(text, written, format!("{} in {cell} is neither a digit nor a blank", quoted(written)))
        .with_help("a blank is one of . 0 * _ X - ?")
}

fn read_pencilmarks(text: &str, cells: &[&str]) -> Result<Position, ParseError> {
    let mut candidates = Candidates::EMPTY;
    for (cell, &written) in Cell::all().zip(cells).filter(|(_, written)| !is_empty(written)) {
        candidates |= read_candidates(written, cell).map_err(|error| error.within(text, written))?;
    }
    // A blank is a cell that the digits have emptied, or else the marks are only notes.
    let lone: Candidates = Cell::all()
        .map(|cell| candidates & Cells::of(cell).candidates())
        .filter(|own| own.len() == 1)
        .flatten()
        .collect();
    let left = Candidates::full() - Rules::classic().rivals_of_any(lone);
    if let Some(cell) = (left.cells() - candidates.cells()).first() {
        let help = "if the marks are only notes, a lone digit may be a note or a placed digit; give the digits alone";
        return Err(blame(text, cells, &PositionError::EmptyCell(cell)).with_help(help));
    }
    let marked = |wanted| -> Cells {
        Cell::all().filter(|cell| origin(cells[cell.index()]) == Some(wanted)).collect()
    };
    let (bracketed, users) = (marked(Origin::Given), marked(Origin::User));
    let position = Position::from_pencilmarks(candidates).and_then(|position| {
        let placed = marked(Origin::Placed) | users;
        let givens = if !bracketed.is_empty() {
            Some(bracketed)
        } else if !users.is_empty() {
            // A lone digit that a peer still lists is a last candidate, and no given.
            let settled: Cells =
                (candidates - position.open_candidates()).iter().map(Candidate::cell).collect();
            Some(settled - placed)
        } else {
            None
        };
        position.with_filled(givens, placed)
    });
    let digits =
        |cells: Cells| candidates.iter().filter(|x| cells.contains(x.cell())).collect::<Candidates>();
    let (givens, placed) = (digits(bracketed), digits(marked(Origin::Placed) | users));
    let as_written = Position::unchecked(Some(candidates), (!givens.is_empty()).then_some(givens), placed);
    // Two digits in a cell that is marked as filled are a fault of the text, and not of the player.
    let is_grid = (givens | placed).len() == as_written.filled().len();
    position.map_err(|error| {
        if is_grid { blame(text, cells, &error).of_grid(as_written) } else { blame(text, cells, &error) }
    })
}

/// The candidates in a cell's text, whatever its marks.
fn read_candidates(group: &str, cell: Cell) -> Result<Candidates, ParseError> {
    let is_mark = |character: char| MARKS.contains(character);
    let unlabelled =
        group.trim_matches(|character: char| character.is_ascii_alphabetic() || is_mark(character));
    let letters = group.bytes().filter(u8::is_ascii_alphabetic).count();
    let (digits, slots) = (if letters > MOST_LETTERS { group } else { unlabelled }, is_slots(group));
    let is_skipped = |character| is_mark(character) || slots && is_blank(character);

    let mut candidates = Candidates::EMPTY;
    for written in digits.matches(|character| !is_skipped(character)).filter(|_| !is_empty(group)) {
        let refuse = |cause| ParseError::at(group, written, format!("{} in {cell} {cause}", quoted(written)));
        let digit: Digit = written.parse().map_err(|_| refuse("is not a candidate"))?;
        let candidate = Candidate::new(cell, digit);
        if candidates.contains(candidate) {
            return Err(refuse("is listed twice"));
        }
        candidates.insert(candidate);
    }
    match candidates.is_empty() {
        true => Err(ParseError::new(format!("{cell} has no candidate"))),
        false => Ok(candidates),
    }
}
