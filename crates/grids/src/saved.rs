//! An app's saved game, in which the player may have pencilmarked only some cells.

use truthlink_sets::{Candidates, Cells, Position, PositionError, Variant};

use crate::ParseError;

/// What is said of marks that are not whole.
pub(crate) const NOTES: &str =
    "some open cells have no pencilmark, so the player's marks are taken as notes, which rule nothing out";

/// Some candidates under a puzzle's own rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    /// The rules.
    pub variant: Variant,
    /// The candidates that are left, with the digits.
    pub candidates: Candidates,
    /// The given digits.
    pub givens: Candidates,
    /// The digits that a player placed.
    pub placed: Candidates,
}

impl Puzzle {
    /// Checks the rules, and removes what the digits rule out by the houses and the bans.
    ///
    /// # Errors
    /// If a rule is broken in itself, two digits clash, or a cell has no candidate.
    pub fn checked(mut self) -> Result<Self, ParseError> {
        self.variant.check().map_err(|error| ParseError::new(error.to_string()))?;
        let digits = self.givens | self.placed;
        let clash = |x| Some((x, (self.variant.rivals_of_any(Candidates::of(x)) & digits).first()?));
        if let Some((one, other)) = digits.iter().find_map(clash) {
            return Err(ParseError::new(format!("{one} and {other} cannot both hold under these rules")));
        }
        self.candidates -= self.variant.rivals_of_any(digits);
        match (Cells::full() - self.candidates.cells()).first() {
            Some(cell) => Err(ParseError::new(PositionError::EmptyCell(cell).to_string())),
            None => Ok(self),
        }
    }
}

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
    fn left(&self, variant: &Variant) -> Candidates {
        let (values, limited) = (self.givens | self.placed, self.given_marks.cells().candidates());
        let by_values = Candidates::full() - variant.rivals_of_any(values) - limited;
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
    pub fn has_notes(&self, variant: &Variant) -> bool {
        let marked = self.open_marks().cells();
        !marked.is_empty() && !self.left(variant).cells().is_subset(&(marked | self.given_marks.cells()))
    }

    /// The player's marks, unless they are notes.
    fn whole_marks(&self, variant: &Variant) -> Candidates {
        if self.has_notes(variant) { Candidates::EMPTY } else { self.open_marks() }
    }

    fn candidates(&self, variant: &Variant) -> Candidates {
        let marks = self.whole_marks(variant);
        self.givens | self.placed | marks | (self.left(variant) - marks.cells().candidates())
    }

    /// The game under its own rules.
    pub fn under(&self, variant: Variant) -> Result<Puzzle, ParseError> {
        variant.check().map_err(|error| ParseError::new(error.to_string()))?;
        Puzzle { candidates: self.candidates(&variant), variant, givens: self.givens, placed: self.placed }
            .checked()
    }

    /// The game as classic Sudoku. Whole marks are taken as they stand.
    pub fn position(&self, blame: impl FnOnce(&PositionError) -> ParseError) -> Result<Position, ParseError> {
        let marks = self.whole_marks(&Variant::default());
        if marks.is_empty() && self.given_marks.is_empty() {
            let as_written = Position::unchecked(None, Some(self.givens), self.placed);
            return Position::from_digits(self.givens, self.placed)
                .map_err(|error| blame(&error).of_grid(as_written));
        }
        let all = self.candidates(&Variant::default());
        let position = Position::from_pencilmarks(all)
            .and_then(|position| position.with_filled(Some(self.givens.cells()), self.placed.cells()));
        position.map_err(|error| {
            blame(&error).of_grid(Position::unchecked(Some(all), Some(self.givens), self.placed))
        })
    }
}
