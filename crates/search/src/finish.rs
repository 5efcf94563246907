//! One-step solutions: logics after which simple techniques finish the puzzle.

use truthlink_sets::{Candidates, Conclusion, Position};

use crate::context::Context;
use crate::findings::Share;
use crate::ledger::Ledger;
use crate::{Techniques, simplify};

/// Tells what some eliminations leave to be done in one position.
pub(crate) struct Finisher {
    position: Position,
    /// What basics leave. They never undo each other, so any trial may start from here.
    after_basics: Position,
}

impl Finisher {
    pub fn new(position: &Position) -> Self {
        Self { position: *position, after_basics: simplify(position, Techniques::Basics) }
    }

    /// The simplest techniques that finish the puzzle once some candidates are removed.
    pub fn finishes(&self, removed: Candidates) -> Option<Techniques> {
        let is_finished =
            |position: &Position, techniques| simplify(&position.without(removed), techniques).is_solved();
        let by_basics = match removed.intersects(&self.after_basics.candidates()) {
            true => is_finished(&self.after_basics, Techniques::Basics),
            false => self.after_basics.is_solved(),
        };
        by_basics.then(|| {
            if is_finished(&self.position, Techniques::Singles) {
                Techniques::Singles
            } else {
                Techniques::Basics
            }
        })
    }

    pub fn is_enough(&self, removed: Candidates, techniques: Techniques) -> bool {
        self.finishes(removed).is_some_and(|needed| needed <= techniques)
    }

    /// Whether the techniques finish the puzzle after one conclusion alone.
    pub fn is_key(&self, conclusion: Conclusion, techniques: Techniques) -> bool {
        match conclusion {
            Conclusion::Elimination(candidate) => self.is_enough(Candidates::of(candidate), techniques),
            Conclusion::Placement(candidate) => self.is_enough(candidate.peers(), techniques),
        }
    }

    /// Keeps, of all the logics that turned up, those that finish, each with all that it can prove.
    pub fn select(
        &self,
        context: &Context<'_>,
        ledger: &Ledger,
        techniques: Techniques,
        shares: &mut Vec<Share>,
    ) {
        let is_shared = |truths| shares.iter().any(|share| share.lead.truths == truths);
        let others: Vec<Share> = ledger
            .leads
            .iter()
            .filter(|lead| !is_shared(lead.truths))
            .map(|lead| Share::new(lead.clone(), Vec::new()))
            .collect();
        shares.extend(others);
        shares.retain_mut(|share| self.extend_share(context, share, techniques));
        shares.sort_by_key(|share| share.lead.truths.len());
    }

    /// Has a share prove all that it can, and tells whether the techniques then finish the puzzle.
    pub fn extend_share(&self, context: &Context<'_>, share: &mut Share, techniques: Techniques) -> bool {
        // Under a limit on rank, only the targets were tested against it.
        share.further = match context.max_rank {
            None => share.lead.eliminated.iter().map(Conclusion::Elimination).collect(),
            Some(_) => share.lead.proves.ones().map(|target| context.targets[target]).collect(),
        };
        let removed =
            share.conclusions(context).into_iter().fold(Candidates::EMPTY, |removed, conclusion| {
                match conclusion {
                    Conclusion::Elimination(candidate) => removed.with(candidate),
                    Conclusion::Placement(candidate) => removed | candidate.peers(),
                }
            });
        self.is_enough(removed, techniques)
    }
}
