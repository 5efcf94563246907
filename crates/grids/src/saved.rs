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
    fn left(&self, rules: &Rules) -> Candidates {
        let (values, limited) = (self.givens | self.placed, self.given_marks.cells().candidates());
        let by_values = Candidates::full() - rules.rivals_of_any(values) - limited;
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
    pub fn has_notes(&self, rules: &Rules) -> bool {
        let marked = self.open_marks().cells();
        !marked.is_empty() && !self.left(rules).cells().is_subset(&(marked | self.given_marks.cells()))
    }

    /// The player's marks, if they are notes.
    pub fn notes(&self, rules: &Rules) -> Candidates {
        if self.has_notes(rules) { self.marks | self.corner_marks } else { Candidates::EMPTY }
    }

    /// The player's marks, unless they are notes.
    fn whole_marks(&self, rules: &Rules) -> Candidates {
        if self.has_notes(rules) { Candidates::EMPTY } else { self.open_marks() }
    }

    fn candidates(&self, rules: &Rules) -> Candidates {
        let marks = self.whole_marks(rules);
        self.givens | self.placed | marks | (self.left(rules) - marks.cells().candidates())
    }

    /// The game as classic Sudoku.
    pub fn position(&self, blame: impl FnOnce(&PositionError) -> ParseError) -> Result<Position, ParseError> {
        self.under(Rules::classic(), blame)
    }

    /// The game under some rules. Whole marks are taken as they stand.
    pub fn under(
        &self,
        rules: &'static Rules,
        blame: impl FnOnce(&PositionError) -> ParseError,
    ) -> Result<Position, ParseError> {
        let all = self.candidates(rules);
        let position = match self.whole_marks(rules).is_empty() && self.given_marks.is_empty() {
            true => Position::from_digits_under(rules, self.givens, self.placed),
            false => Position::from_pencilmarks(all).and_then(|marks| {
                marks.under(rules).with_filled(Some(self.givens.cells()), self.placed.cells())
            }),
        };
        let as_written = Position::unchecked(Some(all), Some(self.givens), self.placed).under(rules);
        position.map_err(|error| blame(&error).of_grid(as_written))
    }
}
