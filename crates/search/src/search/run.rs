//! A whole search: the targets, the phases for them, and the verified findings.

use itertools::Itertools;
use truthlink_sets::{Conclusion, Position, SolutionCount, Solutions};

use super::preview::Previewer;
use super::{alternatives, modes, one_step};
use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::options::{Options, VirtualKind};
use crate::plain;
use crate::problem::{Board, Problem, Truths, solutions};
use crate::results::{Findings, Selection, Verifier};
use crate::schedule::{Callbacks, Context, Incumbents, Scheduler, Workers};
use crate::techniques::finisher::Finisher;

/// Searches a position for logics.
///
/// Unless the monitor stops it, the findings depend only on the position and the options.
///
/// # Errors
/// If a target is not something that a logic could prove, or uniqueness is asked of a position
/// with several solutions.
pub fn search(
    position: &Position,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Findings, SearchError> {
    search_with(Settings::default(), &CutPool::new(), position, options, monitor)
}

/// The near-solutions that it finds are left in the pool.
pub(crate) fn search_with(
    settings: Settings,
    pool: &CutPool,
    position: &Position,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Findings, SearchError> {
    let workers = Workers(options.thread_count());
    options.refuse_rank(position)?;
    let solutions = solutions(position, monitor)?;
    if solutions.count() == SolutionCount::Zero {
        return Ok(Findings::of_no_solution());
    }
    if options.virtuals.contains(&VirtualKind::Uniqueness) && solutions.count() != SolutionCount::One {
        return Err(SearchError::NotUnique);
    }
    let (mut targets, finisher) = (targets(position, &solutions, options)?, Finisher::new(position));
    if let Some(techniques) = options.finish.filter(|_| options.targets.is_empty()) {
        targets.extend(one_step::key_placements(position, &solutions, &finisher, techniques));
    }
    let board = Board::for_options(position, options);
    if options.plain && !plain::fits(&board) {
        return Err(SearchError::NotUnderRules("plain logic", "so many extra houses"));
    }
    let problem = Problem {
        max_rank: options.max_rank.filter(|_| !options.plain),
        forced: forced(&board, options)?,
        ..Problem::new(&board, &solutions, &targets)
    };

    let verifier = Verifier::new(problem, monitor);
    let previewer = Previewer { verifier: &verifier, finisher: &finisher, finish: options.finish };
    let scheduler = |callbacks| Scheduler {
        context: Context { problem, settings, pool, monitor, callbacks, list_threads: None },
        workers,
    };
    let callbacks: &dyn Callbacks = if monitor.wants_previews() { &previewer } else { &verifier };
    let mut incumbents = modes::open(&scheduler(callbacks), options);
    let select = |incumbents: &Incumbents, phase| {
        let mut selection = Selection::new(incumbents, &verifier);
        if let Some(count) = options.alternatives {
            alternatives::add(&mut selection, count.get(), incumbents, &scheduler(&verifier), phase);
        }
        selection
    };
    // Work that only a stop ends would leave no time for alternatives, so some are found before it.
    let is_endless = modes::is_endless(options);
    let early = (is_endless && options.alternatives.is_some())
        .then(|| select(&incumbents, modes::brief_phase(&board)));
    if is_endless {
        modes::go_on(&scheduler(callbacks), &mut incumbents);
    }
    let mut selection = select(&incumbents, modes::main_phase(&board, options));
    if let Some((early, count)) = early.zip(options.alternatives).filter(|_| selection.stopped) {
        alternatives::fill_from(&mut selection, &early, count.get(), targets.len());
    }
    if let Some(techniques) = options.finish {
        one_step::select(&mut selection, &incumbents, &problem, &finisher, techniques);
    }
    Findings::new(&selection, &incumbents.bounds, options, &verifier, &finisher, workers)
}

fn forced(board: &Board, options: &Options) -> Result<Truths, SearchError> {
    if let Some(set) = (options.with & options.without).first() {
        return Err(SearchError::ForcedAndBanned(set));
    }
    options.with.iter().map(|set| board.set_id(set).ok_or(SearchError::SolvedTruth(set))).collect()
}

pub(crate) fn targets(
    position: &Position,
    solutions: &Solutions,
    options: &Options,
) -> Result<Vec<Conclusion>, SearchError> {
    let possible = solutions.possible();
    if options.targets.is_empty() {
        return Ok((position.candidates() - possible).iter().map(Conclusion::Elimination).collect());
    }
    let check = |&target: &Conclusion| match target {
        _ if !position.contains(target.candidate()) => Err(SearchError::Absent(target)),
        Conclusion::Elimination(x) if possible.contains(x) => Err(SearchError::InSolution(target)),
        Conclusion::Placement(x) if possible.intersects(&position.rules().rivals(x)) => {
            Err(SearchError::InSolution(target))
        }
        _ if position.is_settled(target.candidate()) => Err(SearchError::Settled(target)),
        _ => Ok(target),
    };
    options.targets.iter().sorted().dedup().map(check).collect()
}

#[cfg(test)]
mod tests {
    use pulp::Arch;
    use truthlink_sets::generate;

    use super::*;
    use crate::options::{Mode, Techniques};
    use crate::techniques::basics::simplify;

    #[test]
    fn every_instruction_set_gives_the_same_findings() {
        let mut archs = vec![Arch::Scalar, Arch::new()];
        #[cfg(target_arch = "x86_64")]
        archs.extend(pulp::x86::V3::try_new().map(Arch::V3));
        let options = Options { mode: Mode::MaxTruths(9), ..Options::default() };
        for position in (0..3).map(generate) {
            let run = |&arch| {
                search_with(
                    Settings { arch, ..Settings::default() },
                    &CutPool::new(),
                    &position,
                    &options,
                    &(),
                )
            };
            let mut findings = archs.iter().map(|arch| format!("{:?}", run(arch)));
            assert!(findings.all_equal_value().is_ok_and(|text| text.contains("complete: true")));
        }
    }

    #[test]
    fn an_lp_that_is_cut_short_changes_no_size() {
        let mut stuck = (0..).map(|seed| simplify(&generate(seed), Techniques::Singles));
        let position = stuck.find(|position| !position.is_solved()).unwrap();
        // With no LP at all the tree tries nearly every choice of truths, so its limit must be small.
        for (most_iterations, most) in [(0, 2), (4, 3), (12, 5)] {
            let options = Options { mode: Mode::MaxTruths(most), ..Options::default() };
            let sizes = |settings| {
                let findings = search_with(settings, &CutPool::new(), &position, &options, &()).unwrap();
                assert!(findings.complete);
                let size = |index: usize| findings.logics[index].verified.logic().size();
                findings.targets.iter().map(|target| target.logic.map(size)).collect_vec()
            };
            let expected = sizes(Settings::default());
            assert!(expected.contains(&Some(most)) && expected.contains(&None));
            assert_eq!(
                sizes(Settings { most_iterations, ..Settings::default() }),
                expected,
                "{most_iterations} iterations"
            );
        }
    }
}
