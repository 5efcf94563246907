//! A solution in few steps beyond basics, by beam search.
//!
//! A node is a position that basics leave. Its moves are the logics that a search of it turns up. A beam of one
//! is the greedy choice; it is then widened until a budget of work is spent, so the result does not depend on time.

mod beam;
mod moves;
mod readable;

use truthlink_rank::Verified;
use truthlink_sets::Position;

use self::beam::Beam;
use self::moves::StepLimits;
use self::readable::Reader;
pub use self::readable::{Reading, Readings};
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::{Mode, Options, VirtualKind};
use crate::problem::only_solution;
use crate::schedule::Workers;
use crate::solve::{Path, Quiet};
use crate::technique::Ladder;

/// The most truths in a step, unless the mode gives a limit.
const DEFAULT_TRUTHS: usize = 10;
/// A variant has far more targets, and its steps are not read as chains.
const VARIANT_TRUTHS: usize = 4;
/// The work after which no further node is searched, once there is a path: about 2 s on two cores.
const STEPS: u64 = 44_000_000;

/// A path with few steps beyond basics.
#[derive(Clone, Debug)]
pub struct Fewest {
    /// All its steps, with the basics.
    pub path: Path,
    /// The most truths that a step might have had, unless no such step was left.
    pub max_truths: usize,
    /// No path within that limit has fewer steps beyond basics, by proof.
    pub at_least: usize,
    /// The steps of a shorter path that is not fit to post, if one was found. The mode `MaxTruths` finds as short a one.
    pub shorter: Option<usize>,
}

/// Solves a puzzle in as few steps beyond basics as it can find, and of such paths takes the one whose steps
/// have the least `difficulty` in all.
///
/// Unless the mode gives a limit on truths, each step has one of its `readings`, wherever any step has one.
/// With a `ladder`, every step is one of its techniques, the basics too. Of the options it reads `mode`, `max_rank`, `virtuals` and `threads`.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn solve_in_fewest(
    puzzle: &Position,
    ladder: Option<Ladder>,
    options: &Options,
    difficulty: &(dyn Fn(&Verified) -> usize + Sync),
    readings: Readings<'_>,
    monitor: &dyn Monitor,
) -> Result<Fewest, SearchError> {
    let solutions = only_solution(puzzle, monitor)?;
    options.refuse_rank(puzzle)?;
    let limit = match options.mode {
        Mode::MaxTruths(most) => Some(most),
        _ => (!puzzle.rules().is_classic()).then_some(VARIANT_TRUTHS),
    };
    let max_truths = limit.unwrap_or(DEFAULT_TRUTHS);
    let options = &Options {
        max_rank: options.max_rank,
        virtuals: options.virtuals.clone(),
        threads: options.threads,
        mode: Mode::MaxTruths(max_truths),
        ..Options::default()
    };
    let (workers, quiet) = (Workers(options.thread_count()), Quiet(monitor));
    let any_logic = StepLimits { solutions, ladder, options, max_truths, monitor: &quiet };
    // No chain has a term for the guardians of an odd loop, so they would only hide the logics that are chains.
    let for_readers = |&kind: &VirtualKind| {
        if kind == VirtualKind::Guardians && limit.is_none() { VirtualKind::Tridagons } else { kind }
    };
    let options =
        &Options { virtuals: options.virtuals.iter().map(for_readers).collect(), ..options.clone() };
    let rules = StepLimits { options, ..any_logic };
    let (start, reader) =
        (rules.after_basics(puzzle), limit.is_none().then_some(Reader { rules: &rules, readings }));
    let mut beam = Beam::new(&rules, reader, STEPS, monitor);
    let routes = beam.widen(start);
    let (best, mut shorter) = (&routes[0], None);
    if reader.is_some() && best.end.is_solved() && best.moves.len() > 1 {
        // This is the start of the search that a limit on truths would make.
        let mut any = Beam::new(&any_logic, None, STEPS / 8, &quiet);
        let other = any.widen(start).swap_remove(0);
        shorter = Some(other.moves.len()).filter(|&count| other.end.is_solved() && count < best.moves.len());
    }
    let at_least = beam.lower_bound(start, best);

    let judged = workers.map(&routes, |route| {
        let steps = route.moves.iter().map(|(position, logic)| rules.verify(position, logic));
        let steps = steps.map_while(Result::transpose).collect::<Result<Vec<_>, _>>()?;
        Ok((
            route.moves.len() - steps.len(),
            steps.iter().map(|(step, _)| difficulty(step)).sum::<usize>(),
            steps,
        ))
    });
    let judged = judged.into_iter().collect::<Result<Vec<_>, SearchError>>()?;
    let easiest = judged.into_iter().min_by_key(|&(unverified, difficulty, _)| (unverified, difficulty));
    let mut path = rules.with_basics(puzzle, easiest.map(|(_, _, steps)| steps).unwrap_or_default())?;
    path.stopped = quiet.stop();
    Ok(Fewest { path, max_truths, at_least, shorter })
}
