//! The question that a permuter is asked, and its answer.

use truthlink_sets::Candidates;

use crate::Link;

/// A state of a logic: which truths must still be filled, and from what.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Case {
    /// The truths to fill, as indices into [`Logic::all_truths`](crate::Logic::all_truths). The other
    /// native truths still hold at most one candidate.
    pub truths: Vec<usize>,
    /// Candidates that cannot be chosen.
    pub struck: Candidates,
    /// Those of them that are true already. They matter only in a clue's cells, which they fill.
    pub placed: Candidates,
    /// The places left in each virtual link.
    pub(crate) room: Vec<u16>,
}

impl Case {
    /// The same case, with one truth no longer to be filled.
    pub(crate) fn without_truth(&self, truth: usize) -> Self {
        let mut case = self.clone();
        case.truths.retain(|&other| other != truth);
        case
    }

    /// The places left in a link that still has a candidate.
    pub(crate) fn room_in(&self, link: Link) -> usize {
        match link {
            Link::Native(_) => 1,
            Link::Virtual(index) => usize::from(self.room[index]),
        }
    }
}

/// Whether a case has a permutation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// These candidates fill its truths.
    Permutation(Candidates),
    /// These of its truths already have none.
    Refuted(Vec<usize>),
}
