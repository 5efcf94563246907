//! Tells whether singles or basics would finish a puzzle after some eliminations: "stte" and "bte".

use truthlink_sets::{Candidates, Conclusion, Position};

use super::basics::{basics_within, simplify};
use crate::options::Techniques;

pub(crate) struct Finisher {
    position: Position,
    /// What basics leave. Their order does not matter, so each question can start from here.
    after_basics: Position,
}

impl Finisher {
    pub fn new(position: &Position) -> Self {
        Self { position: *position, after_basics: simplify(position, Techniques::Basics) }
    }

    /// The simplest techniques that finish the puzzle once some candidates are removed.
    pub fn finishes(&self, removed: Candidates) -> Option<Techniques> {
        let (left, earlier) = (self.after_basics.without(removed), self.after_basics.candidates());
        let by_basics = match removed.intersects(&earlier) {
            true => basics_within(&left, earlier, 4, |_, _, _| ()).is_solved(),
            false => left.is_solved(),
        };
        let by_singles = || simplify(&self.position.without(removed), Techniques::Singles).is_solved();
        by_basics.then(|| if by_singles() { Techniques::Singles } else { Techniques::Basics })
    }

    /// Whether the techniques finish the puzzle once some candidates are removed.
    pub fn is_enough(&self, removed: Candidates, techniques: Techniques) -> bool {
        self.finishes(removed).is_some_and(|needed| needed <= techniques)
    }

    /// Whether the techniques finish the puzzle after one conclusion alone.
    pub fn is_key(&self, conclusion: Conclusion, techniques: Techniques) -> bool {
        self.is_enough(self.position.rules().removed_by(conclusion), techniques)
    }
}
