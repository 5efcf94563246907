//! The rating of a puzzle: the least N such that logics of N truths solve it.
//!
//! A removal never makes another candidate's smallest logic larger, so the order of steps does not
//! matter. Any logic within the rating so far will do, and the rating rises only where there is none.
//!
//! A proof that there is none can take far longer than finding the logics. So the rating first *climbs*, with
//! little work for each target, and rises wherever that finds nothing. This gives an upper bound early. It then
//! goes back to where the level below ran out, and there finishes the proof or finds a better bound. Any position
//! on the way will do for a lower bound, since it is no harder than the puzzle.
//!
//! Braids are far cheaper than the search, so each level takes those first. The climb may also pass a level with no
//! search at all, since going back mends an upper bound that is too high.
//!
//! No candidate is removed until `rank` has checked the logic that removes it.

use std::num::NonZeroUsize;

use truthlink_rank::{Logic, Verified, verify};
use truthlink_sets::{Candidate, Candidates, Conclusion, Position};

use super::path::{Quiet, best, single_truth, with_name};
use super::state::{Checkpoint, State};
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::{Options, Techniques};
use crate::problem::Problem;
use crate::results::Verifier;
use crate::schedule::{Goal, Incumbents, Method, Phase};
use crate::techniques::basics::{basics_within, simplify};

/// What the climb gives one target at one level: a few milliseconds.
const CLIMBING_STEPS: u64 = 100_000;

/// The climb rises with no search to a braid that has up to so many truths too many.
const BRAID_EXCESS: usize = 3;
/// Below this level the climb searches only every other one. Above it, a level too many would cost more than that saves.
const EVERY_LEVEL_FROM: usize = 14;

/// Bounds on a puzzle's rating, which are equal unless the work was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rating {
    /// Logics of fewer truths than this do not solve the puzzle.
    pub at_least: usize,
    /// Logics of this many truths do.
    pub at_most: usize,
}

/// Rates a puzzle, on the calling thread.
///
/// If the monitor stops it, it still takes a moment to finish the puzzle by any logics at all.
///
/// # Errors
/// If the puzzle does not have exactly one solution, or a logic fails its check.
pub fn rate(position: &Position, monitor: &dyn Monitor) -> Result<Rating, SearchError> {
    Rater::new(position, &on_calling_thread(), monitor).rate()
}

/// Whether logics of at most so many truths solve a puzzle, or `None` if the monitor stopped it.
/// This is much quicker than rating it.
///
/// # Errors
/// If the puzzle does not have exactly one solution, or a logic fails its check.
pub fn rates_at_most(
    position: &Position,
    truths: usize,
    monitor: &dyn Monitor,
) -> Result<Option<bool>, SearchError> {
    Rater::new(position, &on_calling_thread(), monitor).rates_at_most(truths)
}

fn on_calling_thread() -> Options {
    Options { threads: Some(NonZeroUsize::MIN), ..Options::default() }
}

/// Rates one puzzle. Of the options it reads `virtuals` and `threads`.
pub struct Rater<'a> {
    puzzle: &'a Position,
    options: Options,
    monitor: &'a dyn Monitor,
}

/// How the work at one level ended.
#[derive(PartialEq)]
enum Level {
    Solved,
    /// It is proved that no logic within the level is left.
    Stuck,
    Undecided,
}

impl<'a> Rater<'a> {
    /// Prepares to rate a puzzle.
    pub fn new(puzzle: &'a Position, options: &Options, monitor: &'a dyn Monitor) -> Self {
        let Options { virtuals, threads, list_threads, .. } = options.clone();
        let options = Options { virtuals, threads, list_threads, ..Options::default() };
        Self { puzzle, options, monitor }
    }

    /// See [`rate`].
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or a logic fails its check.
    pub fn rate(&self) -> Result<Rating, SearchError> {
        self.climb_and_prove(&mut |_, _| {})
    }

    /// The exact rating and, unless that is 1, the position in which smaller logics run out. `None` if the monitor
    /// stopped the work.
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or a logic fails its check.
    pub fn rate_with_witness(&self) -> Result<Option<(usize, Option<Position>)>, SearchError> {
        let mut last = None;
        let Rating { at_least, at_most } =
            self.climb_and_prove(&mut |level, position| last = Some((level, *position)))?;
        Ok(match last {
            _ if at_least < at_most => None,
            _ if at_most == 1 => Some((1, None)),
            Some((level, position)) if level + 1 == at_most => Some((at_most, Some(position))),
            // A lower level's bounds were high enough, in a position that need not be the last.
            _ => self.left_by(at_most - 1)?.map(|position| (at_most, position)),
        })
    }

    /// `on_stuck` is told each level that is proved to run out, and where.
    fn climb_and_prove(&self, on_stuck: &mut dyn FnMut(usize, &Position)) -> Result<Rating, SearchError> {
        let Some(mut state) = self.start()? else { return Ok(Rating { at_least: 1, at_most: 1 }) };
        let mut is_solved = |state: &mut State<'_>, truths, steps| {
            let level = self.exhaust(state, truths, steps)?;
            if level == Level::Stuck {
                on_stuck(truths, state.position());
            }
            Ok::<_, SearchError>(level == Level::Solved)
        };
        // By level: where the climb left it.
        let mut checkpoints: Vec<Checkpoint> = Vec::new();
        let (mut at_least, mut at_most) = (self.first_level(), self.first_level());
        while !is_solved(&mut state, at_most, CLIMBING_STEPS)? {
            at_least = at_least.max(state.at_least());
            if self.monitor.stop() {
                return Ok(Rating {
                    at_least,
                    at_most: finish_in_haste(state, at_most.max(at_least), self.monitor)?,
                });
            }
            self.monitor.bounds(at_least, None);
            checkpoints.push(state.checkpoint());
            at_most += 1;
        }
        while let Some(checkpoint) = checkpoints.pop().filter(|_| at_least < at_most) {
            self.monitor.bounds(at_least, Some(at_most));
            let mut state = State::at(&checkpoint, &self.options)?;
            if !is_solved(&mut state, at_most - 1, u64::MAX)? {
                at_least = at_least.max(state.at_least()).min(at_most);
                break;
            }
            at_most -= 1;
        }
        Ok(Rating { at_least, at_most })
    }

    /// See [`rates_at_most`].
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or a logic fails its check.
    pub fn rates_at_most(&self, truths: usize) -> Result<Option<bool>, SearchError> {
        if truths == 0 {
            return self.start().map(|_| Some(false));
        }
        Ok(self.left_by(truths)?.map(|left| left.is_none()))
    }

    /// The position in which logics of one to so many truths run out, unless they solve the puzzle. The outer `None`
    /// is for work that the monitor stopped.
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or a logic fails its check.
    pub fn left_by(&self, truths: usize) -> Result<Option<Option<Position>>, SearchError> {
        let Some(mut state) = self.start()? else { return Ok(Some(None)) };
        let level = if truths < self.first_level() {
            Level::Stuck
        } else {
            self.exhaust(&mut state, truths, u64::MAX)?
        };
        Ok((level != Level::Undecided).then(|| (level == Level::Stuck).then(|| *state.position())))
    }

    /// The first step that needs as many truths as the puzzle's rating, or `None` if the monitor stopped it or
    /// there is no step. It is the same on any number of threads.
    ///
    /// # Errors
    /// If the puzzle does not have exactly one solution, or a logic fails its check.
    pub fn hardest_step(&self, rating: usize) -> Result<Option<Verified>, SearchError> {
        let after_singles = simplify(self.puzzle, Techniques::Singles);
        let Some(mut state) = self.start()? else {
            return Ok(single_truth(if after_singles.is_solved() { self.puzzle } else { &after_singles }));
        };
        if rating > self.first_level() && self.exhaust(&mut state, rating - 1, u64::MAX)? != Level::Stuck {
            return Ok(None);
        }
        // The position is the same in whatever order it was reached, but the pool is not.
        let mut state = State::new(state.position(), &self.options, &())?;
        state.raise_bounds(rating);
        let read = |problem: &Problem<'_>, found: &Incumbents| {
            best(&Verifier::new(*problem, self.monitor), found, false)
        };
        let phase = Phase::new(Method::Smallest, rating).until(Goal::AnyLogic);
        let step = state.run(phase, usize::MAX, &Quiet(self.monitor), read).transpose()?;
        Ok(step.map(|step| with_name(step, None, self.monitor)))
    }

    fn first_level(&self) -> usize {
        self.options.fewest_after_basics(self.puzzle)
    }

    /// The state where basics of one truth end, or `None` if they solve the puzzle.
    fn start(&self) -> Result<Option<State<'_>>, SearchError> {
        let rest = verified_basics(self.puzzle, Candidates::EMPTY, 1)?;
        (!rest.is_solved()).then(|| State::new(&rest, &self.options, self.monitor)).transpose()
    }

    /// Applies logics of up to so many truths for as long as it finds one, with so many steps for each target.
    fn exhaust(&self, state: &mut State<'_>, truths: usize, steps: u64) -> Result<Level, SearchError> {
        let (quiet, mut removed) = (Quiet(self.monitor), Candidates::EMPTY);
        let read = |problem: &Problem<'_>, found: &Incumbents| eliminated(problem, found, &quiet);
        let mut has_searched = false;
        loop {
            let rest =
                verified_basics(&state.position().without(removed), state.position().candidates(), truths)?;
            if rest.is_solved() {
                return Ok(Level::Solved);
            }
            state.advance(&rest);
            // A removal can hide a virtual truth from its finder, so with those no short cut may change the order of steps.
            if self.options.virtuals.is_empty() {
                let is_climbing = steps < u64::MAX && !has_searched;
                match state.braid(truths, truths + if is_climbing { BRAID_EXCESS } else { 0 }) {
                    Some((target, logic)) if logic.size() <= truths => {
                        removed = verified_braid(state, target, &logic)?;
                        continue;
                    }
                    Some(_) => return Ok(Level::Undecided),
                    None if is_climbing && truths % 2 == 1 && truths < EVERY_LEVEL_FROM => {
                        return Ok(Level::Undecided);
                    }
                    None => has_searched = true,
                }
            }
            let most = truths.min(state.any_size());
            let phase = |method| match Phase::new(method, most).capped(steps) {
                phase if self.options.virtuals.is_empty() => phase.until_whichever_logic(),
                // A removal can hide a virtual truth from its finder, so the order must not vary.
                phase => phase.until(Goal::AnyLogic),
            };
            let mut found = state.run(phase(Method::Smallest), usize::MAX, &quiet, read)?;
            if found.is_none() && state.at_least() <= truths {
                found = state.run(phase(Method::Counted), usize::MAX, &quiet, read)?;
            }
            removed = match found {
                Some((_, removed)) => removed,
                None if state.at_least() > truths => return Ok(Level::Stuck),
                None => return Ok(Level::Undecided),
            };
        }
    }
}

/// Solves the rest by whatever logics come quickly, and returns the size of the largest, or else the floor. If the
/// monitor abandons that, the answer is the number of all the sets, which together refute any false candidate.
fn finish_in_haste(
    mut state: State<'_>,
    mut floor: usize,
    monitor: &dyn Monitor,
) -> Result<usize, SearchError> {
    let persistent = || monitor.is_abandoned();
    while !state.position().is_solved() {
        let read =
            |problem: &Problem<'_>, found: &Incumbents| eliminated(problem, found, &persistent).transpose();
        let Some((size, removed)) = state.greedy_upper_bound(floor, &persistent, read).transpose()? else {
            return Ok(floor.max(state.any_size()));
        };
        floor = floor.max(size);
        state.advance(&verified_basics(
            &state.position().without(removed),
            state.position().candidates(),
            floor,
        )?);
    }
    Ok(floor)
}

/// What basics of up to so many truths leave. They are a short cut past the search, and are checked too.
fn verified_basics(
    position: &Position,
    earlier: Candidates,
    most_truths: usize,
) -> Result<Position, SearchError> {
    let mut unproved = None;
    let rest = basics_within(position, earlier, most_truths, |step, position, removed| {
        if !removed.is_empty() {
            unproved =
                unproved.or(removed.iter().find(|&candidate| !step.proves(position, candidate, most_truths)));
        }
    });
    unproved.map_or(Ok(rest), |candidate| Err(SearchError::FailedCheck(Conclusion::Elimination(candidate))))
}

/// All that a braid eliminates, by `rank`'s check.
fn verified_braid(state: &State<'_>, target: Candidate, logic: &Logic) -> Result<Candidates, SearchError> {
    let eliminated = verify(state.position(), logic, &|| false).map(|verified| verified.eliminated());
    let is_sound = |eliminated: &Candidates| {
        eliminated.contains(target) && eliminated.is_subset(&state.false_candidates())
    };
    eliminated.ok().filter(is_sound).ok_or(SearchError::FailedCheck(Conclusion::Elimination(target)))
}

/// Verifies the logics of a phase. Returns the size of the largest that is needed and all that they
/// eliminate, or `None` if there is none, or was no time.
fn eliminated(
    problem: &Problem<'_>,
    incumbents: &Incumbents,
    monitor: &dyn Monitor,
) -> Result<Option<(usize, Candidates)>, SearchError> {
    let (verifier, mut largest, mut removed) = (Verifier::new(*problem, monitor), None, Candidates::EMPTY);
    for logic in &incumbents.logics {
        if let Some(Err(failure)) = &logic.early_check {
            return Err(failure.clone());
        }
        let adds_nothing =
            logic.proves.iter().all(|target| removed.contains(problem.targets[target].candidate()));
        if !adds_nothing && let Some(verified) = verifier.with_every_link(logic)? {
            largest = largest.max(Some(verified.logic().size()));
            removed |= verified.eliminated();
        }
    }
    Ok(largest.map(|size| (size, removed)))
}

#[cfg(test)]
mod tests {
    use truthlink_sets::generate;

    use super::*;

    #[test]
    fn a_logic_that_is_wrong_or_has_failed_its_check_is_not_applied() {
        let options = Options::default();
        let stuck =
            (0..).map(|seed| simplify(&generate(seed), Techniques::Basics)).find(|rest| !rest.is_solved());
        let mut state = State::new(&stuck.unwrap(), &options, &()).unwrap();
        let phase = Phase::new(Method::Smallest, 8).until(Goal::SmallestOverall);
        state.run(phase, usize::MAX, &(), |problem, found| {
            let logic = found.logics.iter().min_by_key(|logic| logic.size()).unwrap();
            let apply =
                |logic| eliminated(problem, &Incumbents { logics: vec![logic], ..Incumbents::new(0) }, &());
            assert_eq!(apply(logic.clone()), Ok(Some((logic.size(), logic.eliminated))));

            let failure = SearchError::FailedCheck(problem.targets[logic.found_for]);
            let (mut wrong, mut failed) = (logic.clone(), logic.clone());
            wrong.truths.remove(logic.truths.first().unwrap());
            failed.early_check = Some(Err(failure.clone()));
            assert_eq!([apply(wrong), apply(failed)], [Err(failure.clone()), Err(failure)]);
        });
    }
}
