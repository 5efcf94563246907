//! What a position does not record of a player's work.
//!
//! A digit on the grid only covers the candidates and the notes that it rules out. They are all there again when the
//! digit is erased, but for those that were crossed out.

use truthlink::sets::{Candidates, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Pencil {
    /// The candidates that are crossed out or proved false, and that a digit covers. The position shows the others.
    pub crossed: Candidates,
    /// The player's own pencilmarks, covered or not. They rule nothing out.
    pub notes: Candidates,
    /// Whether a game shows all candidates in place of the notes. `None` if the player has not chosen.
    pub shows_all: Option<bool>,
}

/// The given and the placed digits.
pub(crate) fn digits_of(position: &Position) -> Candidates {
    position.candidates() & position.filled().candidates()
}

/// The candidates that the digits rule out.
pub(crate) fn covered(position: &Position) -> Candidates {
    position.rules().rivals_of_any(digits_of(position))
}

impl Pencil {
    /// Every candidate that is crossed out or proved false, covered or not.
    pub fn all_crossed(&self, position: &Position) -> Candidates {
        self.crossed | (Candidates::full() - position.candidates() - covered(position))
    }

    /// Records those of some crossed candidates that the position cannot show to be crossed.
    pub fn keep_crossed(&mut self, crossed: Candidates, position: &Position) {
        self.crossed = crossed & (covered(position) | digits_of(position));
    }

    /// Unless the player has chosen, a game shows all candidates if some are crossed out.
    pub fn shows_all(&self, position: &Position) -> bool {
        self.shows_all.unwrap_or_else(|| position.candidates() | covered(position) != Candidates::full())
    }

    /// The pencilmarks that a game shows.
    pub fn shown(&self, position: &Position) -> Candidates {
        let open = position.candidates() - digits_of(position);
        if self.shows_all(position) { open } else { open & self.notes }
    }
}
