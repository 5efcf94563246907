//! Gives a logic its links, and has `rank` verify it from the position alone.

use itertools::Itertools;
use truthlink_rank::{Budget, Logic, Overtime, Refusal, Verified, choose_links, verify};
use truthlink_sets::Conclusion;

use super::variant::named_variant;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::Problem;
use crate::schedule::{Callbacks, Incumbent};

/// The steps spent on dropping spare links: from a logic that may yet be beaten, and from a final one.
const DRAFT_LINK_STEPS: u64 = 5_000;
/// A prolific logic is listed as it is first verified, so it gets more.
const PROLIFIC_LINK_STEPS: u64 = 100_000;
const FINAL_LINK_STEPS: u64 = 1_000_000;

/// The verifying methods return `None` if there was no time, and an error if the search was wrong.
pub(crate) struct Verifier<'a> {
    pub problem: Problem<'a>,
    pub monitor: &'a dyn Monitor,
    overtime: Overtime,
}

impl<'a> Verifier<'a> {
    pub fn new(problem: Problem<'a>, monitor: &'a dyn Monitor) -> Self {
        Self { problem, monitor, overtime: Overtime::default() }
    }

    fn is_out_of_time(&self) -> bool {
        self.overtime.refuses(&|| self.monitor.stop(), 1)
    }

    /// How many links a logic needs for some conclusions, or `None` if there was no time.
    pub(super) fn count_links(&self, logic: &Incumbent, conclusions: &[Conclusion]) -> Option<usize> {
        self.link(logic, conclusions, FINAL_LINK_STEPS).map(|linked| linked.links.len())
    }

    /// The logic, with links for some conclusions and none to spare.
    pub fn verify(
        &self,
        logic: &Incumbent,
        conclusions: &[Conclusion],
    ) -> Result<Option<Verified>, SearchError> {
        match self.verified_early(logic, conclusions)? {
            // A plain logic has its final links from the start.
            Some(verified) if logic.links.is_some() || logic.is_prolific => Ok(Some(verified)),
            early => Ok(self.link_and_check(logic, conclusions, FINAL_LINK_STEPS)?.or(early)),
        }
    }

    /// A logic of the same size with a name, if the options allow one and it passes the same checks.
    pub fn named_variant(
        &self,
        verified: &Verified,
        conclusions: &[Conclusion],
        options: &Options,
    ) -> Option<Verified> {
        // These ask for particular truths, or for logics that are told apart by theirs.
        if options.plain
            || options.alternatives.is_some()
            || options.finish.is_some()
            || !options.with.is_empty()
        {
            return None;
        }
        let allowed = options.allowed(verified.position());
        named_variant(verified, conclusions, allowed, self.problem.max_rank, &|| self.monitor.stop())
            .filter(|variant| self.agrees_with_solutions(variant) && self.reaches(variant, conclusions))
    }

    /// As [`verify`](Self::verify), with little effort spent on the links.
    pub fn draft(
        &self,
        logic: &Incumbent,
        conclusions: &[Conclusion],
    ) -> Result<Option<Verified>, SearchError> {
        match self.verified_early(logic, conclusions)? {
            None => self.link_and_check(logic, conclusions, DRAFT_LINK_STEPS),
            early => Ok(early),
        }
    }

    /// The same with every set as a link, for a logic that nobody will read.
    pub fn with_every_link(&self, logic: &Incumbent) -> Result<Option<Verified>, SearchError> {
        let conclusions = self.problem.conclusions(logic.proves.iter());
        match self.verified_early(logic, &conclusions)? {
            None => self.check(logic, &self.problem.board.logic(logic.truths), &conclusions),
            early => Ok(early),
        }
    }

    /// The result of the logic's early check, if it had one that reached these conclusions.
    fn verified_early(
        &self,
        logic: &Incumbent,
        conclusions: &[Conclusion],
    ) -> Result<Option<Verified>, SearchError> {
        match &logic.early_check {
            Some(Err(failure)) => Err(failure.clone()),
            Some(Ok(verified)) if self.reaches(verified, conclusions) => Ok(Some(Verified::clone(verified))),
            _ => Ok(None),
        }
    }

    fn link(&self, logic: &Incumbent, conclusions: &[Conclusion], steps: u64) -> Option<Logic> {
        let Problem { board, max_rank, .. } = self.problem;
        let (unlinked, stop) = (board.logic(logic.truths), || self.is_out_of_time());
        match logic.links {
            _ if stop() => None,
            Some(links) => Some(unlinked.with_links(links)),
            None => {
                let budget = &mut Budget::unlimited(&stop);
                choose_links(&board.position, &unlinked, conclusions, max_rank, steps, budget).ok()
            }
        }
    }

    fn link_and_check(
        &self,
        logic: &Incumbent,
        conclusions: &[Conclusion],
        link_steps: u64,
    ) -> Result<Option<Verified>, SearchError> {
        let Some(linked) = self.link(logic, conclusions, link_steps) else { return Ok(None) };
        self.check(logic, &linked, conclusions)
    }

    fn check(
        &self,
        logic: &Incumbent,
        linked: &Logic,
        conclusions: &[Conclusion],
    ) -> Result<Option<Verified>, SearchError> {
        match verify(&self.problem.board.position, linked, &|| self.is_out_of_time()) {
            Ok(verified) if self.agrees_with_solutions(&verified) && self.reaches(&verified, conclusions) => {
                Ok(Some(verified))
            }
            Err(Refusal::Stopped) => Ok(None),
            _ => Err(SearchError::FailedCheck(self.problem.targets[logic.found_for])),
        }
    }

    /// The solver that found the solutions shares no code with the one that verified the logic.
    fn agrees_with_solutions(&self, verified: &Verified) -> bool {
        let solutions = self.problem.solutions;
        !verified.eliminated().intersects(&solutions.possible())
            && verified.placements().is_subset(&solutions.first().unwrap_or_default())
            && verified.logic().assumptions().is_empty()
    }

    /// Whether a logic proves all of some conclusions, within the limit on rank.
    fn reaches(&self, verified: &Verified, conclusions: &[Conclusion]) -> bool {
        let is_within_rank = |rank: u8| self.problem.max_rank.is_none_or(|most| rank <= most);
        conclusions.iter().all(|&conclusion| match conclusion {
            Conclusion::Elimination(candidate) => verified
                .eliminations()
                .iter()
                .any(|made| made.candidate == candidate && is_within_rank(made.rank)),
            Conclusion::Placement(_) => verified.proves(conclusion),
        })
    }
}

impl Callbacks for Verifier<'_> {
    fn verify_early(&self, logic: &Incumbent) -> Result<Option<Verified>, SearchError> {
        let conclusions =
            self.problem.conclusions(logic.proves.iter()).into_iter().chain(logic.further(&self.problem));
        let steps = if logic.is_prolific { PROLIFIC_LINK_STEPS } else { DRAFT_LINK_STEPS };
        self.link_and_check(logic, &conclusions.unique().collect_vec(), steps)
    }
}
