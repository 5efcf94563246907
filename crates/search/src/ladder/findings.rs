//! A search that allows only some techniques.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_sets::{Candidates, Conclusion, Position, SolutionCount, Solutions};

use super::finder::Finder;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::{Mode, Options};
use crate::results::{Findings, Found, Target};
use crate::search::targets;
use crate::technique::{Ladder, Limit, Technique};
use crate::techniques::finisher::Finisher;

/// Finds each elimination that some techniques make, with the smallest of their logics.
///
/// Of the options it reads `mode`, `targets`, `digits`, `kinds`, `without`, `virtuals` and `threads`. A logic is proved
/// smallest only if every technique tries all its choices of truths, as the small patterns do.
///
/// # Errors
/// If a target is not something that a logic could prove, or if all the techniques need uniqueness and the position has
/// several solutions.
pub fn search_by(
    position: &Position,
    ladder: Ladder,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Findings, SearchError> {
    let solutions = Solutions::until(position, &|| monitor.stop()).ok_or(SearchError::Unsolved)?;
    match solutions.count() {
        SolutionCount::Zero => return Ok(Findings::of_no_solution()),
        SolutionCount::Several if ladder.iter().all(Technique::needs_uniqueness) => {
            return Err(SearchError::NotUnique);
        }
        _ => {}
    }
    let unserved = |conclusion| Target {
        conclusion,
        logic: None,
        at_least: 1,
        alternatives: Vec::new(),
        all_listed: false,
    };
    let mut targets = targets(position, &solutions, options)?.into_iter().map(unserved).collect_vec();
    let removed = |target: &Target| position.rules().removed_by(target.conclusion) & position.candidates();
    let mut finder = Finder::new(position, &solutions, options, monitor);
    finder.targets = targets.iter().flat_map(removed).collect::<Candidates>();

    let mut steps = finder.all(ladder)?;
    steps.retain(|step| !matches!(options.mode, Mode::MaxTruths(most) if step.logic.size() > most));
    steps.sort_by_key(|step| (step.logic.size(), step.technique, Reverse(step.eliminated.len())));
    let is_exact = ladder.iter().all(|technique| {
        matches!(technique.limit(), Limit::List(..)) || !technique.limit().applies(position.rules())
    });
    let (finisher, mut logics) = (Finisher::new(position), Vec::new());
    for step in steps {
        if !targets
            .iter()
            .any(|target| target.logic.is_none() && removed(target).intersects(&step.eliminated))
        {
            continue;
        }
        let Some(verified) = step.verified(position, finder.wrong, &|| monitor.is_abandoned())? else {
            break;
        };
        let proves = |conclusion: Conclusion| verified.proves(conclusion);
        let served = targets.iter_mut().filter(|target| target.logic.is_none() && proves(target.conclusion));
        let (smallest, size) = (is_exact || step.logic.size() == 1, step.logic.size());
        let serve = |target: &mut Target| {
            (target.logic, target.at_least) = (Some(logics.len()), if smallest { size } else { 1 })
        };
        if served.map(serve).count() > 0 {
            let name = step.technique.pattern(&verified).map(|pattern| pattern.name.to_string());
            let (finishes, further) = (finisher.finishes(verified.removed()), Candidates::EMPTY);
            logics.push(Found {
                verified,
                name,
                smallest,
                further,
                finishes,
                technique: Some(step.technique),
            });
        }
    }
    let stopped = monitor.stop();
    Ok(Findings { solutions: solutions.count(), logics, targets, complete: !stopped, stopped })
}
