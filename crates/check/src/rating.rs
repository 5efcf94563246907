//! Checks a puzzle's rating: the least N such that logics of N truths solve it.
//!
//! The path shows that N truths are enough, and so that the solution is the only one.
//!
//! For the lower bound there is a *stuck* position, which lies between the puzzle and its solution. Any path must
//! at some step be the first to remove one of its false candidates. Until then the whole stuck position is left, and
//! a logic that works with more candidates works with fewer. So that step's logic works in the stuck position,
//! where each false candidate has a certificate that it needs N truths.

use truthlink_sets::{Candidates, Rules, Sum};

use crate::certificate::{Certificate, has_rivals, lists};
use crate::flaw::Flaw;
use crate::logic::Logic;
use crate::truth::Truths;

/// The proof of a rating, but for the certificates of its stuck position.
#[derive(Clone, Debug)]
pub struct Rating {
    /// The puzzle's rules.
    pub rules: &'static Rules,
    /// The rating is for logics that use no other sums.
    pub sums: Vec<Sum>,
    /// The puzzle's candidates.
    pub puzzle: Candidates,
    /// The number to be proved.
    pub rating: u16,
    /// The solution's candidates.
    pub solution: Candidates,
    /// Each step is in the position that the eliminations before it leave. If it names one, it must be that.
    pub path: Vec<(Option<Candidates>, Logic)>,
    /// Where smaller logics run out.
    pub stuck: Candidates,
}

impl Rating {
    /// Checks all but the certificates. Returns the false candidates that each need one which [`serves`](Self::serves).
    ///
    /// # Errors
    /// The first flaw.
    pub fn check(&self) -> Result<Candidates, Flaw> {
        let truths = Truths::new(self.rules, &self.sums)?;
        if has_rivals(self.rules, self.solution) || truths.holes(self.solution).next().is_some() {
            return Err(Flaw::NoSolution);
        }
        let mut position = self.puzzle;
        for (index, (named, step)) in self.path.iter().enumerate() {
            self.check_step(step, *named, position).map_err(|flaw| Flaw::InStep(index + 1, flaw.into()))?;
            position -= step.eliminations;
        }
        let false_candidates = self.stuck - self.solution;
        if position != self.solution {
            Err(Flaw::PathUnfinished)
        } else if !self.solution.is_subset(&self.stuck) || !self.stuck.is_subset(&self.puzzle) {
            Err(Flaw::StuckOutside)
        } else if false_candidates.is_empty() && self.rating != 1 {
            // Ratings start at 1, which therefore needs no lower bound.
            Err(Flaw::StuckIsSolved)
        } else {
            Ok(false_candidates)
        }
    }

    /// Whether a certificate, if it holds, shows that its target needs the rating's truths in the stuck position.
    pub fn serves(&self, certificate: &Certificate) -> bool {
        (certificate.rules, certificate.position) == (self.rules, self.stuck)
            && certificate.at_least >= self.rating
            && lists(&certificate.sums, &self.sums)
    }

    fn check_step(&self, step: &Logic, named: Option<Candidates>, position: Candidates) -> Result<(), Flaw> {
        if named.is_some_and(|named| named != position) {
            Err(Flaw::OtherPosition)
        } else if step.size() > self.rating.into() {
            Err(Flaw::OverRating(step.size()))
        } else if !lists(&self.sums, &step.sums) {
            Err(Flaw::NotInRules)
        } else if !step.eliminations.intersects(&position) {
            // This bounds the length of a path, and so the work.
            Err(Flaw::IdleStep)
        } else {
            step.check(self.rules, position)
        }
    }
}
