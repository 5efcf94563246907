//! Repairs a logic with the fewest further truths.

use std::cmp::Reverse;

use truthlink_rank::{Budget, Logic, Permuter, Refusal, Stop, Stopped, Verified, verify};
use truthlink_sets::{Candidates, Conclusion, Indexed, NativeSet, NativeSets, Position, Solutions};

use crate::hitting_set::Repairer;
use crate::problem::Board;

/// Why a logic was not extended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExtendError {
    /// No truths would prove this, since some solution defies it or the position lacks its candidate.
    #[error("no further truths would prove {0}")]
    Unreachable(Conclusion),
    /// Every false candidate is eliminated already.
    #[error("there is nothing more to eliminate")]
    NothingLeft,
    /// A repair adds only native sets, which under bans or clues would not be the fewest truths.
    #[error("a logic cannot be extended under bans or clues")]
    NotUnderRules,
    /// The work was cancelled when it had ruled out adding fewer truths than this.
    #[error("stopped before a repair was found{}", needs(*.0))]
    Stopped(usize),
    /// The logic, or its repair, proves nothing.
    #[error(transparent)]
    Refused(#[from] Refusal),
}

fn needs(truths: usize) -> String {
    match truths {
        0 => String::new(),
        1 => "; it needs at least 1 more truth".to_owned(),
        _ => format!("; it needs at least {truths} more truths"),
    }
}

/// The logic with the fewest more truths, and then links, that reach all of some conclusions. With
/// none given, the fewest that eliminate anything new.
///
/// # Errors
/// If no truths would do, or the work is cancelled.
pub fn extend(
    verified: &Verified,
    conclusions: &[Conclusion],
    stop: Stop<'_>,
) -> Result<Verified, ExtendError> {
    let (position, logic) = (verified.position(), verified.logic());
    if !position.rules().has_only_houses() {
        return Err(ExtendError::NotUnderRules);
    }
    let board = Board::new(position, position.rules().sets() - logic.truths, Vec::new());
    let (mut repairer, budget) = (Repairer::new(&board, logic), &mut Budget::unlimited(stop));
    let solutions = Solutions::until(position, stop).ok_or(ExtendError::Stopped(0))?;
    let left = position.candidates() - solutions.possible() - verified.eliminated();
    // A repair must reach all the conclusions of one goal.
    let goals: Vec<Vec<Conclusion>> = match conclusions {
        [] if left.is_empty() => return Err(ExtendError::NothingLeft),
        [] => left.iter().map(|candidate| vec![Conclusion::Elimination(candidate)]).collect(),
        _ => vec![conclusions.to_vec()],
    };
    for &conclusion in conclusions {
        let is_present = position.contains(conclusion.candidate());
        if !is_present
            || !repairer.can_reach(conclusion, budget).map_err(|Stopped| ExtendError::Stopped(0))?
        {
            return Err(ExtendError::Unreachable(conclusion));
        }
    }
    for count in 0..=NativeSet::COUNT {
        let stopped = |Stopped| ExtendError::Stopped(count);
        let mut repairs = Vec::new();
        for goal in &goals {
            if let Some(added) = repairer.exactly(count, goal, budget).map_err(stopped)? {
                repairs.push(Repair::new(verified, added, left, budget).map_err(stopped)?);
            }
        }
        if let Some(Repair { added, gained, .. }) = repairs.into_iter().min() {
            let wanted = match conclusions {
                [] => gained.iter().map(Conclusion::Elimination).collect(),
                _ => conclusions.to_vec(),
            };
            let bare = verify(position, &with_truths(logic, added), stop)?;
            let missing =
                bare.missing_links(&wanted, stop).map_err(stopped)?.ok_or(Refusal::NoPermutation)?;
            return Ok(verify(position, &bare.logic().with_links(bare.logic().links | missing.links), stop)?);
        }
    }
    Err(ExtendError::NothingLeft)
}

/// Truths to add to a logic. Of two, the lesser is the better.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Repair {
    /// How many of its eliminations need the logic. Truths that do as much alone are no repair of it.
    joint: Reverse<usize>,
    added: NativeSets,
    gained: Candidates,
}

impl Repair {
    fn new(
        verified: &Verified,
        added: NativeSets,
        left: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Self, Stopped> {
        let gained = eliminated(verified.position(), with_truths(verified.logic(), added), left, budget)?;
        let alone = eliminated(verified.position(), Logic::new(added, NativeSets::EMPTY), gained, budget)?;
        Ok(Self { joint: Reverse((gained - alone).len()), added, gained })
    }
}

fn with_truths(logic: &Logic, added: NativeSets) -> Logic {
    let mut larger = logic.with_links(logic.links - added);
    larger.truths |= added;
    larger
}

/// Those of the suspects that a logic's truths eliminate with every link.
fn eliminated(
    position: &Position,
    logic: Logic,
    suspects: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Candidates, Stopped> {
    Permuter::new(position, logic.with_links(position.rules().sets() - logic.truths))
        .eliminated(suspects, budget)
}
