//! A whole search: the targets, the campaign for them, and the checked findings.

use std::sync::OnceLock;

use itertools::Itertools;
use pulp::Arch;
use truthlink_sets::{Conclusion, Position, SolutionCount, Solutions};

use crate::board::{Board, Truths};
use crate::context::Context;
use crate::findings::{Findings, assemble};
use crate::finish::Finisher;
use crate::pipeline::Workers;
use crate::pool::Pool;
use crate::preview::Previewer;
use crate::strategy::Strategy;
use crate::{Monitor, Options, SearchError, VirtualKind, virtuals};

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
    search_with(Arch::new(), position, options, monitor)
}

pub(crate) fn search_with(
    arch: Arch,
    position: &Position,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Findings, SearchError> {
    let workers = Workers::new(options.thread_count());
    let solutions = Solutions::of(position);
    let Some(solution) = solutions.first() else { return Ok(Findings::of_no_solution()) };
    if options.virtuals.contains(&VirtualKind::Uniqueness) && solutions.count() != SolutionCount::One {
        return Err(SearchError::NotUnique);
    }
    let mut targets = targets(position, &solutions, options)?;
    let finisher = Finisher::new(position);
    if let Some(techniques) = options.finish.filter(|_| options.targets.is_empty()) {
        let placements = (solution & position.open_candidates()).iter().map(Conclusion::Placement);
        let is_certain =
            |placement: &Conclusion| !placement.candidate().peers().intersects(&solutions.possible());
        targets.extend(
            placements.filter(is_certain).filter(|&placement| finisher.is_key(placement, techniques)),
        );
    }
    let board = Board::new(position, options.allowed(position), virtuals::find(position, options), arch);
    let (pool, stopped_at) = (Pool::new(), OnceLock::new());
    let context = Context {
        max_rank: options.max_rank.filter(|_| !options.plain),
        forced: forced(&board, options)?,
        previewer: monitor
            .wants_previews()
            .then_some(Previewer { finisher: &finisher, finish: options.finish }),
        ..Context::new(&board, &solutions, &targets, &pool, monitor, &stopped_at)
    };
    let strategy = Strategy { context: &context, workers: &workers };
    assemble(&strategy, &strategy.run(options), options, &finisher)
}

fn forced(board: &Board, options: &Options) -> Result<Truths, SearchError> {
    if let Some(set) = (options.with & options.without).first() {
        return Err(SearchError::ForcedAndBanned(set));
    }
    options
        .with
        .iter()
        .map(|set| board.native.binary_search(&set).map_err(|_| SearchError::SolvedTruth(set)))
        .collect()
}

fn targets(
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
        Conclusion::Placement(x) if possible.intersects(&x.peers()) => Err(SearchError::InSolution(target)),
        _ if position.is_settled(target.candidate()) => Err(SearchError::Settled(target)),
        _ => Ok(target),
    };
    options.targets.iter().sorted().dedup().map(check).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Mode;

    #[test]
    fn every_instruction_set_gives_the_same_findings() {
        let mut archs = vec![Arch::Scalar, Arch::new()];
        #[cfg(target_arch = "x86_64")]
        archs.extend(pulp::x86::V3::try_new().map(Arch::V3));
        let options = Options { mode: Mode::MaxTruths(9), ..Options::default() };
        for position in (0..3).map(truthlink_sets::generate) {
            let mut findings =
                archs.iter().map(|&arch| format!("{:?}", search_with(arch, &position, &options, &())));
            assert!(findings.all_equal_value().is_ok_and(|text| text.contains("complete: true")));
        }
    }
}
