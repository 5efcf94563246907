//! All that a setter asks of a draft.

use truthlink_search::{Grading, Ladder, Monitor, Options, Rater, Rating, SearchError, grade};
use truthlink_sets::{Candidate, Candidates, Cell, Indexed, Position, Solutions};

use crate::clash::{Clash, clash};
use crate::large_patterns::{LargePattern, large_patterns};
use crate::parts::Parts;
use crate::symmetry::Symmetry;
use crate::trial_depth::trial_depth;

/// What was found of a draft. A field is `None` if it does not apply, or if the monitor stopped the work first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Inspection {
    /// The puzzle that was inspected, which has none of a solver's entries.
    pub puzzle: Position,
    /// The symmetries of its givens.
    pub symmetries: Vec<Symmetry>,
    /// How many solutions it has, up to [`MOST_SOLUTIONS`](Self::MOST_SOLUTIONS).
    pub solution_count: Option<usize>,
    /// The candidates that are in some solution.
    pub possible: Option<Candidates>,
    /// With no solution: what clashes.
    pub clash: Option<Clash>,
    /// With several: each candidate that, as one more given, leaves one solution.
    pub suggestions: Option<Candidates>,
    /// With one: each given that could go, if all the rest stayed.
    pub redundant_givens: Option<Candidates>,
    /// With one: each such clue, as an index into the variant's.
    pub redundant_clues: Option<Vec<usize>>,
    /// With one: its techniques.
    pub grading: Option<Grading>,
    /// With one: how deeply trial and error must be nested. Singles alone are depth 0.
    pub trial_depth: Option<usize>,
    /// With one: the large patterns that it holds after basics.
    pub patterns: Option<Vec<LargePattern>>,
    /// With one: the bounds on its rating.
    pub rating: Option<Rating>,
    /// Whether the monitor stopped the work.
    pub stopped: bool,
}

impl Inspection {
    /// Solutions are counted up to this many.
    pub const MOST_SOLUTIONS: usize = 10_000;

    /// Inspects a puzzle, whose givens may clash. Of the options it reads `threads`.
    ///
    /// # Errors
    /// If a logic fails its check.
    pub fn of(position: &Position, options: &Options, monitor: &dyn Monitor) -> Result<Self, SearchError> {
        let (parts, stop) = (Parts::of(position), &|| monitor.stop());
        let (puzzle, cells) = (parts.puzzle(parts.all()), parts.givens.cells());
        let has = |symmetry: &Symmetry| !cells.is_empty() && symmetry.holds_for(cells);
        let possible = Solutions::until(&puzzle, stop).map(|solutions| solutions.possible());
        let mut found = Self {
            puzzle,
            symmetries: Symmetry::ALL.iter().copied().filter(has).collect(),
            solution_count: None,
            possible,
            clash: None,
            suggestions: None,
            redundant_givens: None,
            redundant_clues: None,
            grading: None,
            trial_depth: None,
            patterns: None,
            rating: None,
            stopped: false,
        };
        match possible {
            None => {}
            Some(none) if none.is_empty() => {
                (found.solution_count, found.clash) = (Some(0), Some(clash(&parts, stop)))
            }
            Some(solution) if solution.len() == Cell::COUNT => {
                found.solution_count = Some(1);
                match found.add_findings(&parts, solution, options, monitor) {
                    Ok(()) | Err(SearchError::Unsolved) => {}
                    Err(error) => return Err(error),
                }
            }
            Some(possible) => {
                let narrowed = puzzle.without(puzzle.candidates() - possible);
                found.solution_count = Solutions::count_up_to(&narrowed, Self::MOST_SOLUTIONS, stop);
                let settles = |x| Some(Solutions::count_up_to(&narrowed.with_placed(x), 2, stop)? == 1);
                found.suggestions = those(narrowed.open_candidates(), settles, stop);
            }
        }
        Ok(Self { stopped: stop(), ..found })
    }

    /// For a puzzle with one solution. What a setter needs most comes first, in case the time runs out.
    fn add_findings(
        &mut self,
        parts: &Parts,
        solution: Candidates,
        options: &Options,
        monitor: &dyn Monitor,
    ) -> Result<(), SearchError> {
        let (puzzle, stop) = (&self.puzzle, &|| monitor.stop());
        let without = |part: usize| parts.puzzle(parts.all().without(part));
        let is_spare_given = |given: Candidate| {
            Some(!Solutions::exist_until(
                &without(given.cell().index()).without(Candidates::of(given)),
                stop,
            )?)
        };
        let is_spare_clue = |clue| Some(Solutions::count_up_to(&without(Cell::COUNT + clue), 2, stop)? == 1);
        self.redundant_givens = those(parts.givens, is_spare_given, stop);
        self.redundant_clues = those(parts.clues_of(parts.all()), is_spare_clue, stop);
        self.grading = Some(grade(puzzle, Ladder::default(), options, monitor)?);
        self.trial_depth = trial_depth(puzzle, solution, stop);
        self.patterns = large_patterns(puzzle, options, monitor)?;
        if !stop() {
            self.rating = Some(Rater::new(puzzle, options, monitor).rate()?);
        }
        Ok(())
    }
}

/// The values that pass a test, or `None` if the work is stopped.
fn those<T: Copy, C: FromIterator<T>>(
    values: impl IntoIterator<Item = T>,
    test: impl Fn(T) -> Option<bool>,
    stop: &dyn Fn() -> bool,
) -> Option<C> {
    let tested = values.into_iter().map(|value| Some((value, if stop() { None } else { test(value) }?)));
    let tested: Vec<(T, bool)> = tested.collect::<Option<_>>()?;
    Some(tested.into_iter().filter_map(|(value, passes)| passes.then_some(value)).collect())
}
