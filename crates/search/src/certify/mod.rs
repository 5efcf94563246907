//! Certificates that the search's sizes are smallest, for `truthlink_check`.
//!
//! This is a second pass, which knows each answer. It reads the search's pool of near-solutions and adds nothing to
//! it, so the search pays nothing for it, and a certificate does not depend on the number of threads.

mod near_solutions;
mod prover;

use truthlink_check::{Certificate, Flaw, Logic};
use truthlink_rank::{Budget, Verified};
use truthlink_sets::{Conclusion, Position, SolutionCount};

use self::prover::{Failure, prove};
use crate::error::SearchError;
use crate::hitting_set::CutPool;
use crate::mip::Settings;
use crate::monitor::Monitor;
use crate::options::{Mode, Options};
use crate::problem::{Board, Problem, solutions};
use crate::results::Target;
use crate::schedule::Workers;
use crate::search::search_with;

/// Certifies each target's smallest logic with no virtual truth, or that it has none within a limit. Of the options it
/// reads `threads`, and `targets`, which must be eliminations.
///
/// Each certificate is checked and written on the thread that made it, and goes to the sink in the targets' order.
/// Returns whether all were made before the monitor stopped it.
///
/// # Errors
/// If the position has no solution, a target is not a false candidate, or a bound of the search is wrong.
pub fn certify(
    position: &Position,
    max_truths: usize,
    options: &Options,
    monitor: &dyn Monitor,
    write: &(dyn Fn(&Certificate, Option<&Verified>) -> String + Sync),
    sink: &mut (dyn FnMut(&str) + Send),
) -> Result<bool, SearchError> {
    let (targets, threads) = (options.targets.clone(), options.threads);
    let options = Options { mode: Mode::MaxTruths(max_truths), targets, threads, ..Options::default() };
    let pool = CutPool::new();
    let findings = search_with(Settings::default(), &pool, position, &options, monitor)?;
    if findings.solutions == SolutionCount::Zero {
        return Err(SearchError::NotOneSolution(SolutionCount::Zero));
    } else if findings.stopped {
        return Ok(false);
    }
    let (board, solutions) = (Board::for_options(position, &options), solutions(position, monitor)?);
    let (problem, stop) = (Problem::new(&board, &solutions, &[]), || monitor.stop());
    let certify_one = |target: &Target| {
        let verified = target.logic.map(|index| &findings.logics[index].verified);
        let at_least = verified.map_or(max_truths + 1, |verified| verified.logic().size());
        let bound = prove(&problem, &pool, target.conclusion, at_least, &mut Budget::unlimited(&stop))?;
        let certificate = Certificate { logic: verified.map(as_claim), ..bound };
        certificate
            .check()
            .map_err(|flaw| if flaw == Flaw::LogicTooLarge { Failure::TooLarge } else { Failure::Refuted })?;
        Ok(write(&certificate, verified))
    };
    let mut first_failure: Option<(Failure, Conclusion)> = None;
    let mut emit = |(conclusion, line): (Conclusion, Result<String, Failure>)| match line {
        _ if first_failure.is_some() => {}
        Ok(line) => sink(&line),
        Err(failure) => first_failure = Some((failure, conclusion)),
    };
    Workers(options.thread_count()).stream(
        &findings.targets,
        |target| (target.conclusion, certify_one(target)),
        &mut emit,
    );
    match first_failure {
        Some((Failure::Refuted, target)) => Err(SearchError::FailedCertificate(target)),
        Some((Failure::TooLarge, target)) => Err(SearchError::TooLargeToCertify(target)),
        failure => Ok(failure.is_none()),
    }
}

fn as_claim(verified: &Verified) -> Logic {
    let truthlink_rank::Logic { truths, links, clues, sums, bans, .. } = verified.logic().clone();
    Logic {
        truths,
        links,
        clues,
        sums,
        bans,
        eliminations: verified.eliminated(),
        placements: verified.placements(),
    }
}
