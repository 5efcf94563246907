//! What a search returns.

use truthlink_patterns::name;
use truthlink_rank::{Budget, Permuter, Verified};
use truthlink_sets::{Candidates, Conclusion, SolutionCount};
use typed_index_collections::{TiSlice, TiVec};

use super::select::{Listing, Selection};
use super::verify::Verifier;
use crate::error::SearchError;
use crate::options::{MOST_TRUTHS, Mode, Options, Techniques};
use crate::problem::{Problem, TargetId};
use crate::schedule::{Bounds, Workers};
use crate::technique::Technique;
use crate::techniques::finisher::Finisher;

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
    /// What people call it, if it has a name.
    pub name: Option<String>,
    /// Whether it is proved smallest for every target that it is the first logic of or, if it is
    /// only an alternative, for one that it proves.
    pub smallest: bool,
    /// What else its truths eliminate with further links.
    pub further: Candidates,
    /// The simplest techniques that finish the puzzle after it, if any do.
    pub finishes: Option<Techniques>,
    /// In a search that allows only some techniques, the one that found it.
    pub technique: Option<Technique>,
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

    /// Verifies the selected logics, and points each target at its own.
    pub(crate) fn new(
        selection: &Selection,
        bounds: &TiSlice<TargetId, Bounds>,
        options: &Options,
        verifier: &Verifier<'_>,
        finisher: &Finisher,
        workers: Workers,
    ) -> Result<Self, SearchError> {
        let problem = &verifier.problem;
        let max_truths = if let Mode::MaxTruths(most) = options.mode { Some(most) } else { None };
        let unserved = |target: TargetId| Target {
            conclusion: problem.targets[target],
            logic: None,
            at_least: reported_bound(bounds[target], problem, max_truths),
            alternatives: Vec::new(),
            all_listed: selection.all_listed.contains(target),
        };
        let mut targets: TiVec<TargetId, Target> = bounds.keys().map(unserved).collect();
        let (mut logics, mut stopped) = (Vec::new(), selection.stopped);
        let checked =
            workers.map(&selection.listings, |listing| Found::new(listing, options, verifier, finisher));
        for (listing, found) in selection.listings.iter().zip(checked) {
            let Some(found) = found? else {
                stopped = true;
                listing.targets.iter().for_each(|&target| targets[target].all_listed = false);
                continue;
            };
            let index = logics.len();
            for &target in &listing.targets {
                targets[target].logic.get_or_insert(index);
                targets[target].alternatives.extend(options.alternatives.map(|_| index));
            }
            logics.push(Found { smallest: is_proved_smallest(listing, index, &targets), ..found });
        }
        if let Some(techniques) = options.finish.filter(|_| options.targets.is_empty()) {
            targets.retain(|target| finisher.is_key(target.conclusion, techniques));
        }
        let complete = targets.iter().all(|target| match target.logic {
            Some(index) => logics[index].verified.logic().size() == target.at_least,
            None => max_truths.is_some_and(|most| target.at_least > most),
        });
        Ok(Self { solutions: problem.solutions.count(), logics, targets: targets.into(), complete, stopped })
    }
}

impl Found {
    /// A verified logic that is not yet marked smallest, or `None` if there was no time.
    fn new(
        listing: &Listing,
        options: &Options,
        verifier: &Verifier<'_>,
        finisher: &Finisher,
    ) -> Result<Option<Self>, SearchError> {
        let conclusions = listing.conclusions(&verifier.problem);
        let Some(verified) = verifier.verify(&listing.logic, &conclusions)? else {
            return Ok(None);
        };
        // Naming is done here, on the search's threads. Done afterwards, it would add a tenth to the wait.
        let own_name = name(&verified);
        let variant =
            own_name.is_none().then(|| verifier.named_variant(&verified, &conclusions, options)).flatten();
        let (name, with_every_link, verified) = match variant {
            Some(variant) => {
                (name(&variant), eliminated_with_every_link(&variant, &verifier.problem), variant)
            }
            None => (own_name, listing.logic.eliminated, verified),
        };
        let removed = verified.removed();
        let further = with_every_link - verified.eliminated();
        Ok(Some(Self {
            verified,
            name,
            smallest: false,
            further,
            finishes: finisher.finishes(removed),
            technique: None,
        }))
    }
}

/// The false candidates that a logic's truths could eliminate.
fn eliminated_with_every_link(verified: &Verified, problem: &Problem<'_>) -> Candidates {
    let (logic, position) = (verified.logic(), verified.position());
    let mut permuter = Permuter::new(position, logic.with_every_link(position.rules()));
    let suspects = position.candidates() - problem.solutions.possible();
    permuter.eliminated(suspects, &mut Budget::unlimited(&|| false)).unwrap_or_default()
}

/// A bound above the board's number of sets means that there is no logic of any size. That is reported
/// in a way that does not depend on the board.
fn reported_bound(bounds: Bounds, problem: &Problem<'_>, max_truths: Option<usize>) -> usize {
    match bounds.at_least > problem.board.set_count() {
        true => max_truths.unwrap_or(0).max(MOST_TRUTHS).saturating_add(1),
        false => bounds.at_least,
    }
}

/// See [`Found::smallest`].
fn is_proved_smallest(listing: &Listing, index: usize, targets: &TiSlice<TargetId, Target>) -> bool {
    let meets_bound = |target: TargetId| targets[target].at_least == listing.logic.size();
    let listed_for = listing.targets.iter().copied();
    let mut first_for = listed_for.clone().filter(|&target| targets[target].logic == Some(index)).peekable();
    match first_for.peek() {
        Some(_) => first_for.all(meets_bound),
        None => listed_for.chain(listing.logic.proves.iter()).any(meets_bound),
    }
}
