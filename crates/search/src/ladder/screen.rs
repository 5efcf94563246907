//! The ladder's steps with no check, for a generator that must judge thousands of drafts a second.

use std::num::NonZeroUsize;
use std::sync::LazyLock;

use truthlink_sets::{Candidates, Position, Solutions};

use super::finder::Finder;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::technique::{Ladder, Limit, Scope, Technique};

/// A puzzle on its way to its solution. `rank` does not check what this removes, so it may only choose the drafts
/// that [`grade`](super::grade) then checks.
pub struct Screen<'a>(Finder<'a>);

impl<'a> Screen<'a> {
    /// Starts on a puzzle that has just this solution.
    pub fn new(puzzle: &Position, solution: Candidates, monitor: &'a dyn Monitor) -> Self {
        static OPTIONS: LazyLock<Options> =
            LazyLock::new(|| Options { threads: Some(NonZeroUsize::MIN), ..Options::default() });
        Self(Finder::new(puzzle, &Solutions::only(solution), &OPTIONS, monitor))
    }

    /// Moves on to the position that has only these candidates.
    pub fn narrow(&mut self, left: Candidates) {
        self.0.remove(self.0.position().candidates() - left);
    }

    /// Whether a technique has a step that is none of its smaller cases, as a triple is of a quad.
    ///
    /// # Errors
    /// If a logic fails its check.
    pub fn shows(&mut self, technique: Technique) -> Result<bool, SearchError> {
        let least = match technique.limit() {
            Limit::List(Scope::Graves | Scope::Leftovers, _) => 0,
            Limit::List(_, most) => most,
            _ => 0,
        };
        Ok(self.0.easiest(technique.into())?.iter().any(|step| step.logic.size() >= least))
    }

    /// What the steps of the easiest technique that has any would remove.
    ///
    /// # Errors
    /// If a logic fails its check.
    pub fn eliminations(&mut self, ladder: Ladder) -> Result<Candidates, SearchError> {
        Ok(self.0.easiest(ladder)?.iter().fold(Candidates::EMPTY, |all, step| all | step.eliminated))
    }
}
