//! A whole solution: a smallest logic at each step.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::Itertools;
use truthlink_patterns::name;
use truthlink_rank::{Logic, Verified, verify, work_out_links};
use truthlink_sets::{Candidate, Conclusion, NativeSet, NativeSets, Position, SetKind};

use super::state::State;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::Problem;
use crate::results::{LARGE, Verifier, named_variant};
use crate::schedule::{Goal, Incumbents, Method, Phase};
use crate::technique::Technique;
use crate::techniques::basics::{basic_truths, clue_alone, seen_by_all};

/// The most steps spent on one target in one phase, so that no proof holds up the whole path.
const STEPS_PER_TARGET: u64 = 10_000_000;

/// The limit to try first where the named techniques have run out.
const FIRST_GUESS: usize = 7;

/// The steps that solve a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Path {
    /// The steps. Each starts from the position before it, less that step's eliminations.
    pub steps: Vec<PathStep>,
    /// Whether they solve the puzzle. Only a limit on rank or size, or a monitor that abandons it, can prevent it.
    pub solved: bool,
    /// Whether the monitor stopped the search for smallest logics.
    pub stopped: bool,
}

/// One step of a [`Path`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PathStep {
    /// The logic, in the position before it.
    pub verified: Verified,
    /// No logic in that position has fewer truths, by proof. The step is smallest if it has as many.
    pub at_least: usize,
    /// Whether it is a single, locked candidates, a subset, or one clue or sum alone.
    pub basic: bool,
    /// The technique that found it or, in a path that goes by size, the easiest that it is a case of.
    pub technique: Technique,
}

impl PathStep {
    /// A step that no technique was asked for.
    pub(crate) fn new(verified: Verified, at_least: usize, basic: bool) -> Self {
        Self { technique: Technique::of(&verified), verified, at_least, basic }
    }

    /// The digit that the step places, if it is a single.
    pub fn single(&self) -> Option<Candidate> {
        let logic = self.verified.logic();
        let only = logic.candidates(self.verified.position()).iter().exactly_one().ok();
        only.filter(|_| logic.size() == 1 && logic.truths.len() == 1)
    }
}

/// Solves a puzzle, with a smallest logic at each step.
///
/// Of the options it reads `max_rank`, `virtuals` and `threads`. Once the monitor stops it, it
/// finishes with whatever logics come quickly, unless it [is abandoned](Monitor::is_abandoned).
/// Progress is counted in false candidates.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn solve(position: &Position, options: &Options, monitor: &dyn Monitor) -> Result<Path, SearchError> {
    let options = Options {
        max_rank: options.max_rank,
        virtuals: options.virtuals.clone(),
        threads: options.threads,
        ..Options::default()
    };
    let mut state = State::new(position, &options, monitor)?;
    let (total, quiet) = (state.false_candidates().len(), Quiet(monitor));
    let (mut position, mut path, mut last_size) =
        (*state.position(), Path { steps: Vec::new(), solved: false, stopped: false }, 2);
    while !position.is_solved() {
        if monitor.is_abandoned() {
            return Ok(Path { stopped: true, ..path });
        }
        let step = match single_truth(&position) {
            Some(verified) => PathStep::new(verified, 1, true),
            None => {
                state.advance(&position);
                monitor.progress(total - state.false_candidates().len(), total);
                let Some(verified) = next(&mut state, last_size..=usize::MAX, &quiet, &mut path.stopped)?
                else {
                    return Ok(Path { stopped: path.stopped || monitor.is_abandoned(), ..path });
                };
                let verified = with_name(verified, options.max_rank, monitor);
                last_size = verified.logic().size().max(2);
                let floor = options.fewest_after_basics(&position);
                let logic = verified.logic();
                let basic =
                    logic.size() == logic.truths.len() && basic_truths(&position).contains(&logic.truths);
                let at_least = state.at_least().max(floor).min(logic.size());
                PathStep::new(verified, at_least, basic)
            }
        };
        position = position.without(step.verified.eliminated());
        path.steps.push(step);
    }
    Ok(Path { solved: true, ..path })
}

/// Some logics of at most so many native truths that solve a puzzle, in order. They are the same on any number of
/// threads. `None` if there are none, or the monitor stops the work.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn steps_within(
    puzzle: &Position,
    most_truths: usize,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Option<Vec<Verified>>, SearchError> {
    let options = Options { threads: options.threads, ..Options::default() };
    let (mut state, mut steps, quiet) = (State::new(puzzle, &options, monitor)?, Vec::new(), Quiet(monitor));
    let phase = Phase::new(Method::Smallest, most_truths).until(Goal::AnyLogic);
    let read =
        |problem: &Problem<'_>, found: &Incumbents| best(&Verifier::new(*problem, &quiet), found, true);
    while !state.position().is_solved() && !quiet.stop() {
        let position = *state.position();
        let braid = || state.braid(most_truths, most_truths).and_then(|(_, logic)| linked(&position, &logic));
        let step = match single_truth(&position).or_else(braid) {
            Some(step) => Some(step),
            None => state.run(phase, usize::MAX, &quiet, read).transpose()?,
        };
        let Some(step) = step else { return Ok(None) };
        state.advance(&position.without(step.eliminated()));
        steps.push(step);
    }
    Ok(state.position().is_solved().then_some(steps))
}

/// The step, or one that has a name and leaves the same position.
pub(super) fn with_name(step: Verified, max_rank: Option<u8>, monitor: &dyn Monitor) -> Verified {
    if step.logic().size() < LARGE || name(&step).is_some() {
        return step;
    }
    let conclusions = step.eliminated().iter().map(Conclusion::Elimination).collect_vec();
    let variant =
        named_variant(&step, &conclusions, step.position().rules().sets(), max_rank, &|| monitor.stop());
    variant.filter(|variant| variant.eliminations() == step.eliminations()).unwrap_or(step)
}

/// Passes on a monitor's stop, but not the progress of each phase.
pub(crate) struct Quiet<'a>(pub &'a dyn Monitor);

impl Monitor for Quiet<'_> {
    fn stop(&self) -> bool {
        self.0.stop() || self.0.is_abandoned()
    }

    fn is_abandoned(&self) -> bool {
        self.0.is_abandoned()
    }
}

/// A logic of one truth: a single if there is one, naked before hidden, and else locked candidates, a clue or a sum.
pub(super) fn single_truth(position: &Position) -> Option<Verified> {
    let useful = position.rules().sets().iter().filter(|&set| !seen_by_all(position, set).is_empty());
    let ease = |set: &NativeSet| {
        (position.members(*set).len() > 1, set.kind() != SetKind::Cell, set.kind() != SetKind::Box)
    };
    let Some(set) = useful.min_by_key(ease) else {
        let clues = (0..position.rules().clue_truths().len()).map(|place| clue_alone(position, place));
        return linked(position, &{ clues }.find(|(_, eliminated)| !eliminated.is_empty())?.0);
    };
    linked(position, &Logic::new(NativeSets::of(set), NativeSets::EMPTY))
}

/// The easiest single, locked candidates or subset.
pub(crate) fn basic_step(position: &Position) -> Option<Verified> {
    let subset = || basic_truths(position).into_iter().min_by_key(NativeSets::len);
    single_truth(position).or_else(|| linked(position, &Logic::new(subset()?, NativeSets::EMPTY)))
}

fn linked(position: &Position, truths: &Logic) -> Option<Verified> {
    let logic = work_out_links(position, truths, &|| false).ok()?;
    verify(position, &logic, &|| false).ok()
}

/// A smallest logic of at most so many truths in a position that has one solution. If the monitor stops the search for
/// a logic of any size, it is whichever comes quickly.
pub(crate) fn smallest_step(
    position: &Position,
    options: &Options,
    most_truths: usize,
    monitor: &dyn Monitor,
) -> Result<Option<Verified>, SearchError> {
    let (state, limits) =
        (&mut State::new(position, options, monitor)?, FIRST_GUESS.min(most_truths)..=most_truths);
    let step = next(state, limits, monitor, &mut false)?;
    Ok(step.filter(|step| step.logic().size() <= most_truths).map(|step| with_name(step, None, monitor)))
}

/// A smallest logic, by limits that rise from a guess to the most that is allowed. `None` if there is none, or the path
/// is abandoned.
fn next(
    state: &mut State<'_>,
    limits: RangeInclusive<usize>,
    monitor: &dyn Monitor,
    stopped: &mut bool,
) -> Result<Option<Verified>, SearchError> {
    // This goes on past a stop, for as long as someone waits for the path.
    let persistent = || monitor.is_abandoned();
    let best = |problem: &Problem<'_>, incumbents: &Incumbents| {
        best(&Verifier::new(*problem, &persistent), incumbents, monitor.stop())
    };
    let most = state.any_size().min(*limits.end());
    let mut limit = most.min(*limits.start());
    while !monitor.stop() {
        let phase = Phase::new(Method::Smallest, limit).capped(STEPS_PER_TARGET).until(Goal::SmallestOverall);
        let found = state.run(phase, usize::MAX, monitor, |problem, incumbents| {
            *stopped |= incumbents.stopped;
            best(problem, incumbents)
        });
        if found.is_some() || limit >= most && !*stopped {
            return found.transpose();
        }
        limit = (limit + 1 + limit / 6).min(most);
    }
    *stopped = true;
    state.greedy_upper_bound(2, &persistent, best).transpose()
}

/// The smallest logic of a phase, with links for all that it can eliminate.
pub(super) fn best(
    verifier: &Verifier<'_>,
    incumbents: &Incumbents,
    is_late: bool,
) -> Option<Result<Verified, SearchError>> {
    let logic =
        incumbents.logics.iter().min_by_key(|logic| (logic.size(), Reverse(logic.eliminated.len())))?;
    let mut conclusions = verifier.problem.conclusions(logic.proves.iter());
    // Dropping a large logic's spare links takes a tenth of a second, and a late path has dozens of them.
    if is_late && logic.early_check.is_some() {
        return verifier.draft(logic, &conclusions).transpose();
    }
    if verifier.problem.max_rank.is_none() {
        conclusions.extend(logic.eliminated.iter().map(Conclusion::Elimination));
    }
    conclusions.sort_unstable();
    conclusions.dedup();
    verifier.verify(logic, &conclusions).transpose()
}
