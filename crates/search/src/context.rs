//! What every task of a search can read, and the checks that each logic goes through.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use fixedbitset::FixedBitSet;
use truthlink_rank::{Budget, Logic, Refusal, Stopped, Verified, choose_links, verify};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Solutions};

use crate::board::{Board, Members, Truths};
use crate::denial::Denial;
use crate::ledger::{Lead, Record};
use crate::pool::Pool;
use crate::preview::Previewer;
use crate::{Monitor, SearchError};

/// How long a stopped search may go on checking what it has found.
const GRACE: Duration = Duration::from_millis(200);
/// Larger logics are checked as they are found, since a stopped search would not have the time.
const QUICK_TO_CHECK: usize = 12;
/// The steps spent on dropping spare links: from a logic that may yet be beaten, and from the last.
const FIRST_LINK_STEPS: u64 = 5_000;
const LINK_STEPS: u64 = 1_000_000;

#[derive(Clone)]
pub(crate) struct Context<'a> {
    pub board: &'a Board,
    pub solutions: &'a Solutions,
    /// A solution, from which walks set out.
    pub start: Members,
    pub targets: &'a [Conclusion],
    /// The limit on each elimination's rank. A limit on raw rank belongs to the plain method.
    pub max_rank: Option<u8>,
    /// Truths that every logic must have.
    pub forced: Truths,
    /// By target: logics that are listed already, of which no superset is wanted. Empty at first.
    pub known: &'a [Vec<Truths>],
    pub pool: &'a Pool,
    pub monitor: &'a dyn Monitor,
    pub stopped_at: &'a OnceLock<Instant>,
    /// Set if the monitor wants previews.
    pub previewer: Option<Previewer<'a>>,
}

impl<'a> Context<'a> {
    /// A context with no limit on rank, and no truths forced or known.
    pub fn new(
        board: &'a Board,
        solutions: &'a Solutions,
        targets: &'a [Conclusion],
        pool: &'a Pool,
        monitor: &'a dyn Monitor,
        stopped_at: &'a OnceLock<Instant>,
    ) -> Self {
        let start = board.numbered(solutions.first().unwrap_or_default());
        Self {
            board,
            solutions,
            start,
            targets,
            max_rank: None,
            forced: Truths::EMPTY,
            known: &[],
            pool,
            monitor,
            stopped_at,
            previewer: None,
        }
    }

    pub fn conclusions(&self, targets: impl Iterator<Item = usize>) -> Vec<Conclusion> {
        targets.map(|target| self.targets[target]).collect()
    }

    /// The logics that are listed already for a target.
    pub fn known_for(&self, target: usize) -> &'a [Truths] {
        self.known.get(target).map_or(&[], Vec::as_slice)
    }

    /// Whether the search was stopped so long ago that checking must stop too.
    pub fn is_out_of_grace(&self) -> bool {
        self.monitor.stop() && self.stopped_at.get_or_init(Instant::now).elapsed() > GRACE
    }

    /// Finds what else a logic proves, beside the target that it was found for. A plain logic comes
    /// with its links. Returns `None` if there was no time to check a large logic.
    pub fn lead(
        &self,
        truths: Truths,
        links: Option<NativeSets>,
        target: usize,
        records: &[Record],
        budget: &mut Budget<'_>,
    ) -> Option<Lead> {
        let proves = FixedBitSet::with_capacity(self.targets.len());
        let mut lead = Lead { truths, links, proves, eliminated: Candidates::EMPTY, checked: None };
        lead.proves.insert(target);
        // If the search is stopped here, the lead still serves its own target.
        _ = self.widen(&mut lead, records, budget);
        if truths.len() > QUICK_TO_CHECK {
            let served = self.conclusions(lead.proves.ones());
            lead.checked = Some(self.check(&lead, &served, FIRST_LINK_STEPS).transpose()?.map(Box::new));
        }
        Some(lead)
    }

    fn widen(&self, lead: &mut Lead, records: &[Record], budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let (board, size) = (self.board, lead.truths.len());
        let suspects = board.position.candidates() - self.solutions.possible();
        // An alternative for one target may have truths to spare for another.
        let wanting = (0..self.targets.len())
            .filter(|&other| self.known.is_empty() && records[other].size.is_none_or(|known| size <= known));
        if let Some(links) = lead.links {
            let logic = board.logic(lead.truths).with_links(links);
            lead.eliminated = suspects.iter().filter(|&x| logic.is_plain_for(&board.position, x)).collect();
            let is_proved = |&other: &usize| matches!(self.targets[other], Conclusion::Elimination(x) if lead.eliminated.contains(x) && (self.max_rank.is_none() || logic.truths_through(x) == 0));
            lead.proves.extend(wanting.filter(is_proved));
            return Ok(());
        }
        let mut trial = board.trial(lead.truths);
        lead.eliminated = trial.permuter.eliminated(suspects, budget)?;
        for other in wanting {
            let mut is_proved = match self.targets[other] {
                Conclusion::Elimination(x) if !lead.eliminated.contains(x) => continue,
                Conclusion::Elimination(_) => self.max_rank.is_none(),
                Conclusion::Placement(_) => false,
            } || lead.proves[other];
            if !is_proved {
                for denial in Denial::all(board, self.targets[other], self.max_rank) {
                    trial.deny(board, &denial);
                    is_proved = is_proved || trial.permutation(&Candidates::EMPTY, budget)?.is_none();
                }
            }
            lead.proves.set(other, is_proved);
        }
        Ok(())
    }

    /// A lead with links for the targets that it serves, or `None` if there was no time.
    pub fn link(&self, lead: &Lead, served: &[Conclusion]) -> Option<Logic> {
        self.link_with_effort(lead, served, LINK_STEPS)
    }

    fn link_with_effort(&self, lead: &Lead, served: &[Conclusion], effort: u64) -> Option<Logic> {
        let (logic, stop) = (self.board.logic(lead.truths), || self.is_out_of_grace());
        if stop() {
            return None;
        }
        lead.links.map(|links| logic.with_links(links)).or_else(|| {
            choose_links(
                &self.board.position,
                &logic,
                served,
                self.max_rank,
                effort,
                &mut Budget::unlimited(&stop),
            )
            .ok()
        })
    }

    /// The lead as a verified logic, or `None` if there was no time.
    pub fn finish(&self, lead: &Lead, served: &[Conclusion]) -> Result<Option<Verified>, SearchError> {
        let earlier = self.checked_earlier(lead, served)?;
        match earlier {
            Some(verified) if lead.links.is_some() => Ok(Some(verified)),
            _ => Ok(self.check(lead, served, LINK_STEPS)?.or(earlier)),
        }
    }

    /// The same with little effort spent on its links, for a lead that may yet be beaten.
    pub fn draft(&self, lead: &Lead, served: &[Conclusion]) -> Result<Option<Verified>, SearchError> {
        match self.checked_earlier(lead, served)? {
            None => self.check(lead, served, FIRST_LINK_STEPS),
            earlier => Ok(earlier),
        }
    }

    fn checked_earlier(&self, lead: &Lead, served: &[Conclusion]) -> Result<Option<Verified>, SearchError> {
        let checked = lead.checked.clone().transpose()?;
        Ok(checked.map(|verified| *verified).filter(|verified| self.serves(verified, served)))
    }

    fn check(
        &self,
        lead: &Lead,
        served: &[Conclusion],
        effort: u64,
    ) -> Result<Option<Verified>, SearchError> {
        let Some(logic) = self.link_with_effort(lead, served, effort) else { return Ok(None) };
        let failure = SearchError::FailedCheck(served[0]);
        let verified = match verify(&self.board.position, &logic, &|| self.is_out_of_grace()) {
            Ok(verified) => verified,
            Err(Refusal::Stopped) => return Ok(None),
            Err(_) => return Err(failure),
        };
        // The solver that found the solutions shares no code with the one that verified the logic.
        let is_sound = !verified.eliminated().intersects(&self.solutions.possible())
            && verified.placements().is_subset(&self.solutions.first().unwrap_or_default())
            && logic.assumptions().is_empty();
        if is_sound && self.serves(&verified, served) { Ok(Some(verified)) } else { Err(failure) }
    }

    fn serves(&self, verified: &Verified, served: &[Conclusion]) -> bool {
        served.iter().all(|&conclusion| {
            let mut made = verified
                .eliminations()
                .iter()
                .filter(|made| Conclusion::Elimination(made.candidate) == conclusion);
            verified.proves(conclusion) && made.all(|made| self.max_rank.is_none_or(|most| made.rank <= most))
        })
    }
}
