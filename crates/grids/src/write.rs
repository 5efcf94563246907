//! Writing a position in each of four forms.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Indexed, Position};

use crate::{Colour, Marks, write_grid};

/// A form in which a position can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PositionForm {
    /// 729 characters on one line. It keeps every candidate, but not which digits were given.
    Sukaku,
    /// A framed grid of candidates, which keeps the same.
    Grid,
    /// 81 characters: the solved cells, all as givens, and no pencilmarks.
    Line,
    /// A line of HoDoKu's library: givens, placed digits and removed candidates.
    Hodoku,
}

/// Writes a position, with a newline at the end.
///
/// If its givens are unknown, the forms that have givens write every solved cell as one.
pub fn write_position(position: &Position, form: PositionForm) -> String {
    match form {
        PositionForm::Sukaku => format!("{position}\n"),
        PositionForm::Grid => write_grid(position, &Marks::default(), Colour::Off),
        PositionForm::Line => format!("{}\n", values(position, "")),
        PositionForm::Hodoku => format!(":0000:x:{}:{}::\n", values(position, "+"), removed(position)),
    }
}

/// Writes `values:removed`, or the values alone if nothing is removed.
///
/// It gives `None` where that would not read back the same: if the givens are unknown, or a given
/// or placed digit sees a candidate.
pub fn write_library_line(position: &Position) -> Option<String> {
    let is_exact = position.givens().is_some() && solved(position) == digits_in(position, position.filled());
    let removed = removed(position);
    let colon = if removed.is_empty() { "" } else { ":" };
    is_exact.then(|| format!("{}{colon}{removed}", values(position, "+")))
}

pub(crate) fn digits_in(position: &Position, cells: Cells) -> Candidates {
    position.candidates().iter().filter(|candidate| cells.contains(candidate.cell())).collect()
}

/// The digits to write as values. One that sees a candidate is left out, as reading it would remove that.
fn solved(position: &Position) -> Candidates {
    let cells = if position.givens().is_some() { position.filled() } else { Cells::full() };
    digits_in(position, cells) - position.open_candidates()
}

fn values(position: &Position, placed_mark: &str) -> String {
    let mut cells = vec![".".to_owned(); Cell::COUNT];
    for digit in solved(position).iter() {
        let is_given = position.givens().is_none_or(|givens| givens.contains(digit.cell()));
        cells[digit.cell().index()] = format!("{}{}", if is_given { "" } else { placed_mark }, digit.digit());
    }
    cells.concat()
}

/// The candidates that are gone though no value sees them, each as digit, row and column.
fn removed(position: &Position) -> String {
    let left = Candidates::full() - position.rules().rivals_of_any(solved(position));
    let triple = |x: Candidate| format!("{}{}{}", x.digit(), x.cell().row() + 1, x.cell().column() + 1);
    (left - position.candidates()).iter().map(triple).join(" ")
}

/// A position's givens as 81 characters, unless it has none or they are unknown.
pub fn write_givens(position: &Position) -> Option<String> {
    let givens = position.givens().filter(|givens| !givens.is_empty())?;
    let given = |cell| position.digits(cell).first().filter(|_| givens.contains(cell));
    Some(Cell::all().map(|cell| given(cell).map_or(".".to_owned(), |digit| digit.to_string())).collect())
}
