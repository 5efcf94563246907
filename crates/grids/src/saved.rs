//! An app's saved game, in which the player may have pencilmarked only some cells.

use truthlink_sets::{Candidates, Position, PositionError, Rules};

use crate::ParseError;

/// What is said of marks that are not whole.
pub(crate) const NOTES: &str =
    "some open cells have no pencilmark, so the player's marks are taken as notes, which rule nothing out";

#[derive(Default)]
pub(crate) struct Game {
    pub givens: Candidates,
    pub placed: Candidates,
    /// The player's marks in the cells' centres, and in their corners.
    pub marks: Candidates,
    pub corner_marks: Candidates,
    /// The setter's marks, which limit their cells.
    pub given_marks: Candidates,
}

impl Game {
    /// The candidates that the values and the setter's marks leave in the open cells.
    fn left(&self) -> Candidates {
        let (values, limited) = (self.givens | self.placed, self.given_marks.cells().candidates());
        let by_values = Candidates::full() - Rules::classic().rivals_of_any(values) - limited;
        (by_values | self.given_marks) - values.cells().candidates()
    }

    /// The player's marks: those in the centres or, if there are none, those in the corners. An app keeps the marks
    /// under a value, to show them again if that is erased.
    fn open_marks(&self) -> Candidates {
        let filled = (self.givens | self.placed).cells().candidates();
        let centres = self.marks - filled;
        if centres.is_empty() { self.corner_marks - filled } else { centres }
    }

    /// Whether the player has marks, but none in some cell that the digits leave a candidate. Such marks are notes, as
    /// Snyder's are, and say nothing of what is false.
    pub fn has_notes(&self) -> bool {
        let marked = self.open_marks().cells();
        !marked.is_empty() && !self.left().cells().is_subset(&(marked | self.given_marks.cells()))
    }

    /// Whole marks are taken as they stand.
    pub fn position(&self, blame: impl FnOnce(&PositionError) -> ParseError) -> Result<Position, ParseError> {
        let marks = if self.has_notes() { Candidates::EMPTY } else { self.open_marks() };
        if marks.is_empty() && self.given_marks.is_empty() {
            let as_written = Position::unchecked(None, Some(self.givens), self.placed);
            return Position::from_digits(self.givens, self.placed)
                .map_err(|error| blame(&error).of_grid(as_written));
        }
        let all = self.givens | self.placed | marks | (self.left() - marks.cells().candidates());
        let position = Position::from_pencilmarks(all)
            .and_then(|position| position.with_filled(Some(self.givens.cells()), self.placed.cells()));
        position.map_err(|error| {
            blame(&error).of_grid(Position::unchecked(Some(all), Some(self.givens), self.placed))
        })
    }
}
