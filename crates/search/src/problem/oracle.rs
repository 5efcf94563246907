//! The exact test: whether some truths, with every link, have a permutation under an assumption.

use truthlink_rank::{Budget, Case, Outcome, Permuter, Stopped};
use truthlink_sets::Candidates;

use super::assumption::Assumption;
use super::board::{Board, Members, SetId, Truths};

/// Answers questions about one set of truths.
pub(crate) struct Oracle<'a> {
    board: &'a Board,
    permuter: Permuter,
    case: Case,
    /// The board's number for each of the permuter's truths.
    sets: Vec<SetId>,
}

impl<'a> Oracle<'a> {
    /// An oracle that assumes nothing yet.
    pub fn new(board: &'a Board, truths: Truths) -> Self {
        let permuter = Permuter::new(&board.position, board.logic(truths));
        Self { board, case: permuter.start(), permuter, sets: truths.iter().collect() }
    }

    /// Starts again with all the truths, under another assumption.
    pub fn assume(&mut self, assumption: &Assumption) {
        self.case.struck = self.board.named(assumption.struck);
        if self.board.has_clues() {
            self.case.placed = self.board.named(assumption.placed());
        }
        self.case.truths.clear();
        let is_unfilled = |truth: &usize| !assumption.filled.contains(self.sets[*truth]);
        self.case.truths.extend((0..self.sets.len()).filter(is_unfilled));
    }

    /// A permutation, if there is one. If not, only the truths that the refutation used are kept.
    pub fn permutation(
        &mut self,
        preferred: Members,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Members>, Stopped> {
        match self.permuter.find(&self.case, &self.board.named(preferred), budget)? {
            Outcome::Permutation(permutation) => Ok(Some(self.board.numbered(permutation))),
            Outcome::Refuted(core) => {
                self.case.truths = core;
                Ok(None)
            }
        }
    }

    /// Drops spare truths from a refutation, one by one and the least valued first, while the budget
    /// lasts. A truth stays if the test without it takes more than `steps_per_test`.
    pub fn shrink(
        &mut self,
        value: impl Fn(SetId) -> f32,
        steps_per_test: u64,
        budget: &mut Budget<'_>,
    ) -> Truths {
        self.case.truths.sort_by(|&a, &b| value(self.sets[a]).total_cmp(&value(self.sets[b])));
        // If the budget runs out, the truths that are left still refute the assumption.
        _ = self.permuter.shrink(&mut self.case, steps_per_test, budget);
        self.case.truths.iter().map(|&truth| self.sets[truth]).collect()
    }

    /// Those of the suspects that all the truths eliminate, whatever is assumed.
    pub fn eliminated(
        &mut self,
        suspects: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Candidates, Stopped> {
        self.permuter.eliminated(suspects, budget)
    }
}
