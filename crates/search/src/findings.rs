//! Picks each target's logic, and has it checked.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, Conclusion, Indexed, NativeSet, SolutionCount};

use crate::context::Context;
use crate::ledger::{Lead, Ledger, Record};
use crate::pipeline::Workers;
use crate::{Mode, SearchError};

/// The result of a search.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Findings {
    /// How many solutions the position has. With none, there are no logics and no targets.
    pub solutions: SolutionCount,
    /// The logics, smallest first, each once.
    pub logics: Vec<Found>,
    /// The targets, in reading order.
    pub targets: Vec<Target>,
    /// Whether every target has a smallest logic, or is proved to have none within the limit on truths.
    pub complete: bool,
    /// Whether the monitor cut the search short.
    pub stopped: bool,
}

/// A logic that the search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The logic, and all that it proves.
    pub verified: Verified,
    /// Whether it is proved smallest for every target that it serves.
    pub smallest: bool,
    /// What else its truths eliminate with further links.
    pub further: Candidates,
}

/// What the search learned of one target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// What was to be proved.
    pub conclusion: Conclusion,
    /// Its logic, as an index into [`Findings::logics`].
    pub logic: Option<usize>,
    /// No logic for it under the same options has fewer truths, by proof. Above 324, there is none.
    pub at_least: usize,
}

impl Findings {
    pub(crate) fn of_no_solution() -> Self {
        Self {
            solutions: SolutionCount::Zero,
            logics: Vec::new(),
            targets: Vec::new(),
            complete: true,
            stopped: false,
        }
    }
}

pub(crate) fn assemble(
    context: &Context<'_>,
    ledger: &Ledger,
    mode: Mode,
    workers: &Workers,
) -> Result<Findings, SearchError> {
    let shares = share_out(context, ledger);
    let checked = workers.map(&shares, |(lead, served)| context.finish(lead, served));

    let unserved = |(&conclusion, record): (&Conclusion, &Record)| {
        // A tree that was searched to the end with every set on offer has no logic of any size.
        let is_exhausted = record.at_least > context.board.set_count();
        let beyond =
            if let Mode::MaxTruths(most) = mode { most.max(NativeSet::COUNT) } else { NativeSet::COUNT }
                .saturating_add(1);
        Target { conclusion, logic: None, at_least: if is_exhausted { beyond } else { record.at_least } }
    };
    let mut targets: Vec<Target> = context.targets.iter().zip(&ledger.records).map(unserved).collect();
    let (mut logics, mut stopped) = (Vec::new(), ledger.stopped);
    for ((lead, served), verified) in shares.iter().zip(checked) {
        let Some(verified) = verified? else {
            stopped = true;
            continue;
        };
        served.iter().for_each(|&target| targets[target].logic = Some(logics.len()));
        let smallest = served.iter().all(|&target| targets[target].at_least == lead.truths.len());
        logics.push(Found { further: lead.eliminated - verified.eliminated(), verified, smallest });
    }
    let is_settled = |target: &Target| match (target.logic, mode) {
        (Some(logic), _) => logics[logic].verified.logic().size() == target.at_least,
        (None, Mode::MaxTruths(most)) => target.at_least > most,
        (None, _) => false,
    };
    let complete = targets.iter().all(is_settled);
    Ok(Findings { solutions: context.solutions.count(), logics, targets, complete, stopped })
}

/// Gives each target to a smallest lead: the one with most eliminations, then fewest links.
fn share_out<'a>(context: &Context<'_>, ledger: &'a Ledger) -> Vec<(&'a Lead, Vec<usize>)> {
    let merit = |lead: &&Lead| (lead.truths.len(), Reverse(lead.eliminated.len()));
    let mut is_served = vec![false; context.targets.len()];
    let mut shares = Vec::new();
    for (_, equals) in &ledger.leads.iter().sorted_by_key(merit).chunk_by(merit) {
        let mut equals = equals.collect_vec();
        let wanting = |lead: &Lead, is_served: &[bool]| {
            lead.proves.ones().filter(|&target| !is_served[target]).collect_vec()
        };
        let wants = equals.iter().map(|lead| wanting(lead, &is_served)).collect_vec();
        let contested = wants.iter().flatten().duplicates().collect_vec();
        // Links are costly to count, so only those of rivals are.
        equals.sort_by_cached_key(|lead| {
            let served = wanting(lead, &is_served);
            let is_contested = served.iter().any(|target| contested.contains(&target));
            let links = is_contested
                .then(|| context.link(lead, &served).map_or(usize::MAX, |logic| logic.links.len()));
            (links, served.first().copied())
        });
        for lead in equals {
            let served = wanting(lead, &is_served);
            served.iter().for_each(|&target| is_served[target] = true);
            if !served.is_empty() {
                shares.push((lead, served));
            }
        }
    }
    shares
}
