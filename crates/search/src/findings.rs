//! Picks each target's logic, and has it checked.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, Conclusion, Indexed, NativeSet, SolutionCount};

use crate::alternatives::add_alternatives;
use crate::context::Context;
use crate::finish::Finisher;
use crate::ledger::{Lead, Ledger, Record};
use crate::strategy::Strategy;
use crate::{Mode, Options, SearchError, Techniques};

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
    /// Whether it is proved smallest for every target that it is the first logic of or, if it is
    /// only an alternative, for one that it proves.
    pub smallest: bool,
    /// What else its truths eliminate with further links.
    pub further: Candidates,
    /// The simplest techniques that finish the puzzle after it, if any do.
    pub finishes: Option<Techniques>,
}

/// What the search learned of one target.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// What was to be proved.
    pub conclusion: Conclusion,
    /// Its logic, as an index into [`Findings::logics`].
    pub logic: Option<usize>,
    /// No logic for it under the same options has fewer truths, by proof. Above 324, there is none.
    pub at_least: usize,
    /// If alternatives were asked for, all its logics, smallest first.
    pub alternatives: Vec<usize>,
    /// Whether those are proved to be all that it has within the limit on truths.
    pub all_listed: bool,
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

/// A lead that is to be printed, and what it is to prove.
pub(crate) struct Share {
    pub lead: Lead,
    /// The targets that it is listed for.
    pub served: Vec<usize>,
    /// What else its links must reach.
    pub further: Vec<Conclusion>,
}

impl Share {
    pub fn new(lead: Lead, served: Vec<usize>) -> Self {
        Self { lead, served, further: Vec::new() }
    }

    pub fn conclusions(&self, context: &Context<'_>) -> Vec<Conclusion> {
        context
            .conclusions(self.served.iter().copied())
            .into_iter()
            .chain(self.further.iter().copied())
            .unique()
            .collect()
    }
}

pub(crate) fn assemble(
    strategy: &Strategy<'_>,
    ledger: &Ledger,
    options: &Options,
    finisher: &Finisher,
) -> Result<Findings, SearchError> {
    let context = strategy.context;
    let mut shares = share_out(context, ledger);
    let (mut are_whole, mut stopped) = (vec![false; context.targets.len()], ledger.stopped);
    if let Some(count) = options.alternatives {
        let (whole, cut_short) =
            add_alternatives(strategy, strategy.first_stage(options), count.get(), ledger, &mut shares);
        (are_whole, stopped) = (whole, stopped | cut_short);
    }
    if let Some(techniques) = options.finish {
        finisher.select(context, ledger, techniques, &mut shares);
    }
    let checked = strategy.workers.map(&shares, |share| {
        let verified = context.finish(&share.lead, &share.conclusions(context))?;
        verified.iter().for_each(|verified| context.monitor.checked(verified));
        Ok(verified.map(|verified| (finisher.finishes(removed_by(&verified)), verified)))
    });

    let most = if let Mode::MaxTruths(most) = options.mode { Some(most) } else { None };
    let unserved = |((&conclusion, record), all_listed): ((&Conclusion, &Record), bool)| {
        // A tree that was searched to the end with every set on offer has no logic of any size.
        let is_exhausted = record.at_least > context.board.set_count();
        let at_least = if is_exhausted {
            most.unwrap_or(0).max(NativeSet::COUNT).saturating_add(1)
        } else {
            record.at_least
        };
        Target { conclusion, logic: None, at_least, alternatives: Vec::new(), all_listed }
    };
    let mut targets: Vec<Target> =
        context.targets.iter().zip(&ledger.records).zip(are_whole).map(unserved).collect();
    let mut logics = Vec::new();
    for (Share { lead, served, .. }, checked) in shares.iter().zip(checked) {
        let Some((finishes, verified)) = checked? else {
            stopped = true;
            served.iter().for_each(|&target| targets[target].all_listed = false);
            continue;
        };
        for &target in served {
            targets[target].logic.get_or_insert(logics.len());
            targets[target].alternatives.extend(options.alternatives.map(|_| logics.len()));
        }
        let is_smallest = |target: usize| targets[target].at_least == lead.truths.len();
        let mut first_for =
            served.iter().copied().filter(|&target| targets[target].logic == Some(logics.len())).peekable();
        let smallest = match first_for.peek() {
            Some(_) => first_for.all(is_smallest),
            None => served.iter().copied().chain(lead.proves.ones()).any(is_smallest),
        };
        logics.push(Found { further: lead.eliminated - verified.eliminated(), verified, smallest, finishes });
    }
    if let Some(techniques) = options.finish.filter(|_| options.targets.is_empty()) {
        targets.retain(|target| finisher.is_key(target.conclusion, techniques));
    }
    let is_settled = |target: &Target| match target.logic {
        Some(logic) => logics[logic].verified.logic().size() == target.at_least,
        None => most.is_some_and(|most| target.at_least > most),
    };
    let complete = targets.iter().all(is_settled);
    Ok(Findings { solutions: context.solutions.count(), logics, targets, complete, stopped })
}

/// What a logic eliminates, and what its placements rule out.
fn removed_by(verified: &Verified) -> Candidates {
    verified.placements().iter().fold(verified.eliminated(), |removed, placed| removed | placed.peers())
}

/// Gives each target to a smallest lead: the one with most eliminations, then fewest links.
fn share_out(context: &Context<'_>, ledger: &Ledger) -> Vec<Share> {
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
            let links = is_contested.then(|| {
                context
                    .link(lead, &context.conclusions(served.iter().copied()))
                    .map_or(usize::MAX, |logic| logic.links.len())
            });
            (links, served.first().copied())
        });
        for lead in equals {
            let served = wanting(lead, &is_served);
            served.iter().for_each(|&target| is_served[target] = true);
            if !served.is_empty() {
                shares.push(Share::new(lead.clone(), served));
            }
        }
    }
    shares
}
