//! The path that takes the easiest technique at each step, and the grade that it gives a puzzle.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use truthlink_sets::{Candidates, Cell, Indexed, Position};

use super::finder::Finder;
use super::step::Step;
use crate::error::SearchError;
use crate::monitor::Monitor;
use crate::options::Options;
use crate::problem::only_solution;
use crate::solve::{Path, PathStep};
use crate::technique::{Grade, Ladder, Technique};

/// Which techniques a puzzle needs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grading {
    /// Each technique of the easiest path, with the number of its steps.
    pub techniques: BTreeMap<Technique, usize>,
    /// Whether the path reaches the solution.
    pub solved: bool,
    /// Whether the monitor cut the path short.
    pub stopped: bool,
    /// The position at which the path first needs its hardest technique.
    pub drill: Option<Position>,
}

impl Grading {
    /// The techniques of a path.
    pub fn of(path: &Path) -> Self {
        let techniques = path.steps.iter().map(|step| step.technique).sorted().dedup_with_count();
        let techniques = techniques.map(|(count, technique)| (technique, count)).collect();
        let hardest = path.steps.iter().min_by_key(|step| Reverse(step.technique));
        let drill = hardest.map(|step| *step.verified.position());
        Self { techniques, solved: path.solved, stopped: path.stopped, drill }
    }

    /// The hardest technique that is used, unless none applies.
    pub fn hardest(&self) -> Option<Technique> {
        self.techniques.keys().next_back().copied()
    }

    /// The lowest grade that solves the puzzle. It is unknown if the techniques run out, or if the path is cut short
    /// below the top grade.
    pub fn grade(&self) -> Option<Grade> {
        self.hardest()
            .map(Technique::grade)
            .filter(|&grade| self.solved || self.stopped && grade == Grade::Extreme)
    }
}

/// Solves a puzzle as far as some techniques go, with the easiest of them at each step.
///
/// Of the options it reads `threads`, and `virtuals` for the technique `any`. Once the monitor stops it, it passes over
/// the slow techniques and takes whatever logic comes quickly, unless it [is abandoned](Monitor::is_abandoned).
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn solve_easiest(
    puzzle: &Position,
    ladder: Ladder,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Path, SearchError> {
    let mut steps = Vec::new();
    let solved = walk(puzzle, ladder, options, monitor, |step, position, wrong| {
        let Some(verified) = step.verified(position, wrong, &|| monitor.is_abandoned())? else {
            return Ok(None);
        };
        let (technique, eliminated) = (step.technique, verified.eliminated());
        steps.push(PathStep { verified, at_least: 1, basic: technique.grade() <= Grade::Medium, technique });
        Ok(Some(eliminated))
    })?;
    Ok(Path { steps, solved, stopped: monitor.stop() })
}

/// Counts the techniques of the path that [`solve_easiest`] takes, and is much quicker. It ends when the monitor stops it.
///
/// # Errors
/// If the puzzle does not have exactly one solution, or a logic fails its check.
pub fn grade(
    puzzle: &Position,
    ladder: Ladder,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Grading, SearchError> {
    let (mut techniques, mut drill) = (BTreeMap::new(), None);
    let solved = walk(puzzle, ladder, options, monitor, |step, position, wrong| {
        // A step that is found after a stop may not be the easiest.
        if monitor.stop() {
            return Ok(None);
        }
        if techniques.keys().next_back() < Some(&step.technique) {
            drill = Some(*position);
        }
        *techniques.entry(step.technique).or_default() += 1;
        step.checked(position, wrong).map(Some)
    })?;
    // Where every empty cell has one candidate already, no step is left to eliminate anything.
    if let Some(single) = Technique::all().next().filter(|_| solved && techniques.is_empty()) {
        techniques.insert(single, Cell::COUNT - puzzle.filled().len());
    }
    Ok(Grading { techniques, solved, stopped: !solved && monitor.stop(), drill })
}

/// Has `take` check each step, given its position and the false candidates. `take` returns what the step removes, or
/// `None` to end the path. Returns whether the puzzle is solved.
fn walk(
    puzzle: &Position,
    ladder: Ladder,
    options: &Options,
    monitor: &dyn Monitor,
    mut take: impl FnMut(&Step, &Position, Candidates) -> Result<Option<Candidates>, SearchError>,
) -> Result<bool, SearchError> {
    let solutions = only_solution(puzzle, monitor)?;
    let options =
        Options { virtuals: options.virtuals.clone(), threads: options.threads, ..Options::default() };
    let mut finder = Finder::new(puzzle, &solutions, &options, monitor);
    while !finder.targets.is_empty() {
        let (mut steps, mut position) = (finder.easiest(ladder)?, *finder.position());
        // Hidden singles are the easiest technique, so all that are in view can be taken before the next look.
        steps.truncate(if steps.first().map(|step| step.technique) == Technique::all().next() {
            usize::MAX
        } else {
            1
        });
        if steps.is_empty() {
            return Ok(false);
        }
        for mut step in steps {
            step.eliminated &= position.candidates();
            if !step.eliminated.is_empty() {
                let Some(removed) = take(&step, &position, finder.wrong)? else { return Ok(false) };
                position = position.without(removed);
            }
        }
        finder.remove(finder.position().candidates() - position.candidates());
        monitor.progress(finder.wrong.len() - finder.targets.len(), finder.wrong.len());
    }
    Ok(true)
}
