//! Makes puzzles by hill climbing: from a draft to any neighbour that scores as well, and afresh when that stalls.
//!
//! A puzzle depends only on the wish, the seed and its own number. Work is counted in drafts and never in time, so
//! threads and shards give the same puzzles.

use fastrand::Rng;
use truthlink_search::{Grade, Grading, Ladder, MOST_TRUTHS, Monitor, SearchError, Technique};
use truthlink_sets::{Candidates, Cells, Position, Rules, SolutionCount, Solutions};

use crate::climb::Climbs;
use crate::clues::Drawn;
use crate::draft::Draft;
use crate::drafter::{Drafter, FULL_EFFORT};
use crate::jigsaw;
use crate::judge::{Judge, Score, Verdict, graded};
use crate::solver::{Tables, propagated};
use crate::wish::{Plan, Wish, WishError};

/// How many neighbours in a row are tried at the least, from a fresh draft and from a given puzzle.
const PATIENCE: usize = 15;
const PATIENCE_FROM_START: usize = 50_000;
/// So many solutions are tried for clues that need no givens.
const CHOOSY_ATTEMPTS: usize = 25;
/// How many layouts of jigsaw regions a seed has. The tables of each are never freed.
const JIGSAWS: u64 = 256;

/// A puzzle that was made. A solver other than the generator's has shown that it has just this solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The givens, under their rules.
    pub position: Position,
    /// Its 81 true candidates.
    pub solution: Candidates,
    /// Its techniques and its drill, if the wish named a grade or a technique.
    pub grading: Option<Grading>,
    /// Its exact rating, if the wish named one or the puzzle was climbed to.
    pub rating: Option<usize>,
}

/// Why a generator gave no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle can meet the wish.
    #[error(transparent)]
    Wish(#[from] WishError),
    /// The puzzle to climb from does not have one solution, or a logic failed its check.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A puzzle failed the check of its solution. This is a bug in the generator.
    #[error("internal error: a generated puzzle failed its check; please report the seed and the options")]
    FailedCheck,
}

/// Makes the puzzles of one wish and one seed.
///
/// ```
/// use truthlink_setter::{Generator, Wish};
///
/// let mut wish = Wish::default();
/// wish.needs = truthlink_search::Technique::with_id("xy-wing");
/// let puzzle = Generator::new(&wish, 7)?.puzzle(1, &())?.expect("nothing stops it");
/// assert_eq!(puzzle.grading.and_then(|grading| grading.hardest()), wish.needs);
/// # Ok::<(), truthlink_setter::GenerateError>(())
/// ```
pub struct Generator {
    plan: Plan,
    seed: u64,
    tables: Tables,
}

impl Generator {
    /// Prepares to make puzzles.
    ///
    /// # Errors
    /// If the wish is known not to be possible.
    pub fn new(wish: &Wish, seed: u64) -> Result<Self, WishError> {
        let plan = wish.plan()?;
        // Otherwise a book made of several runs with one seed would repeat its solutions.
        let mix = |seed, byte| Rng::with_seed(seed ^ u64::from(byte)).u64(..);
        Ok(Self { tables: plan.tables(plan.rules), plan, seed: format!("{wish:?}").bytes().fold(seed, mix) })
    }

    /// The puzzle with this number, or `None` if the monitor stops the work first. Nothing else ends the search for a
    /// puzzle that does not exist.
    ///
    /// # Errors
    /// If the rules have no solution, or no step of the technique that is needed.
    pub fn puzzle(&self, number: u64, monitor: &dyn Monitor) -> Result<Option<Puzzle>, GenerateError> {
        self.plan.check_techniques()?;
        let (mut rules, layout_rng) = (self.plan.rules, &mut self.rng(!(number % JIGSAWS)));
        while self.plan.is_jigsaw && rules.has_square_boxes() {
            let Some(solution) = solution(rules, layout_rng, monitor)? else { return Ok(None) };
            rules = jigsaw::with_regions(rules, solution, layout_rng);
        }
        let own_tables = self.plan.is_jigsaw.then(|| self.plan.tables(rules));
        let (tables, stop) = (own_tables.as_ref().unwrap_or(&self.tables), &|| monitor.stop());
        let judge = Judge { plan: &self.plan, rules, tables, rating: self.plan.rating, monitor };
        let mut drafter = Drafter { plan: &self.plan, rules, tables, effort: 0, rng: self.rng(number), stop };
        let (mut climbs, mut attempts) = (Climbs::new(PATIENCE), 0);
        while let Some(solution) = solution(rules, &mut drafter.rng, monitor)? {
            drafter.effort = self.effort(&mut drafter.rng);
            attempts += 1;
            if let Some(start) = drafter.fresh(solution, attempts < CHOOSY_ATTEMPTS) {
                let (draft, verdict) = climbs.climb(start, &mut drafter, &judge)?;
                // A draft that was cut short would not be the same on another run.
                if verdict.score == Score::MET && !monitor.stop() {
                    return self.finished(&draft, verdict, rules, monitor);
                }
            }
        }
        Ok(None)
    }

    /// Climbs from a puzzle, under that puzzle's own rules, until the wish is met.
    ///
    /// If the wish names no rating and no technique, it climbs toward higher ratings until that stalls or the monitor
    /// stops it. It then gives the hardest puzzle that it met, which may be the start. Otherwise a stop gives `None`.
    ///
    /// # Errors
    /// If the start's givens do not have one solution, or lack the wish's pattern or symmetry.
    pub fn climb(
        &self,
        number: u64,
        start: &Position,
        monitor: &dyn Monitor,
    ) -> Result<Option<Puzzle>, GenerateError> {
        let Some((first, rules)) = self.start(start, monitor)? else { return Ok(None) };
        let (plan, tables, stop) = (&self.plan, &self.plan.tables(rules), &|| monitor.stop());
        let is_open_ended = plan.rating.is_none() && plan.hardest.is_none();
        let rating = plan.rating.or(is_open_ended.then_some(MOST_TRUTHS));
        let judge = Judge { plan, rules, tables, rating, monitor };
        let mut drafter = Drafter { plan, rules, tables, effort: FULL_EFFORT, rng: self.rng(number), stop };
        let mut climbs = Climbs::new(PATIENCE_FROM_START);
        while !monitor.stop() {
            let mut draft = first.clone();
            let spare = if plan.minimal { drafter.dig(&mut draft) } else { 0 };
            let (draft, verdict) = climbs.climb((draft, spare), &mut drafter, &judge)?;
            if verdict.score == Score::MET || is_open_ended && verdict.rating.is_some() {
                return self.finished(&draft, verdict, rules, &());
            } else if is_open_ended && !monitor.stop() {
                return Err(WishError::new("from", "no puzzle was found near it that has such givens").into());
            }
        }
        Ok(None)
    }

    /// A start as a draft, and its houses and bans.
    fn start(
        &self,
        start: &Position,
        monitor: &dyn Monitor,
    ) -> Result<Option<(Draft, &'static Rules)>, GenerateError> {
        if self.plan.is_jigsaw || !self.plan.styles.is_empty() {
            return Err(WishError::new(
                "rules",
                "a climb keeps the regions and the clues that its start has",
            )
            .into());
        }
        let refusal = |cause| GenerateError::from(WishError::new("from", cause));
        let start =
            start.as_given().ok_or_else(|| refusal("the puzzle does not say which digits are given"))?;
        let cells = start.filled();
        let whole_orbits =
            self.plan.orbits.iter().filter(|it| self.plan.has_pattern || it.intersects(&cells));
        if whole_orbits.copied().flatten().collect::<Cells>() != cells {
            return Err(refusal("the puzzle's givens lack the pattern or the symmetry that is asked for"));
        }
        let Some(solutions) = Solutions::until(&start, &|| monitor.stop()) else { return Ok(None) };
        if solutions.count() != SolutionCount::One {
            return Err(SearchError::NotOneSolution(solutions.count()).into());
        }
        let mut variant = start.rules().variant().clone();
        let clues = std::mem::take(&mut variant.clues)
            .into_iter()
            .map(|clue| Drawn::new(clue, &variant).into())
            .collect();
        let solution = solutions.possible();
        let rules = Rules::of(&variant).map_err(|_| GenerateError::FailedCheck)?;
        Ok(Some((Draft { solution, givens: solution & cells.candidates(), clues }, rules)))
    }

    fn rng(&self, stream: u64) -> Rng {
        Rng::with_seed(Rng::with_seed(self.seed ^ stream).u64(..))
    }

    /// The effort that most often gives a draft of the wanted grade. It varies, so that no one value can miss.
    fn effort(&self, rng: &mut Rng) -> usize {
        let easiest = self.plan.hardest.and_then(|ladder| ladder.iter().next());
        let usual = match (easiest.map(Technique::grade), self.plan.rating) {
            _ if easiest.is_some_and(|it| it <= propagated()) || self.plan.rating == Some(1) => 0,
            _ if self.plan.is_classic() => 1_000,
            (Some(Grade::Easy | Grade::Medium), _) => 1,
            (Some(Grade::Hard), _) | (None, None | Some(..=3)) => 4,
            (Some(Grade::Expert), _) | (None, Some(..=6)) => 16,
            _ => 100,
        };
        // A branch goes much further with clues, and a draft that is too hard takes seconds to judge.
        let usual = if self.plan.styles.is_empty() { usual } else { usize::div_ceil(usual, 4) };
        usual << rng.u32(..3)
    }

    fn finished(
        &self,
        draft: &Draft,
        Verdict { grading, rating, .. }: Verdict,
        rules: &'static Rules,
        monitor: &dyn Monitor,
    ) -> Result<Option<Puzzle>, GenerateError> {
        let position =
            draft.puzzle(rules, self.plan.no_sums).map_err(|error| WishError::new("rules", error))?;
        let Some(solutions) = Solutions::until(&position, &|| monitor.stop()) else { return Ok(None) };
        match solutions.possible() == draft.solution {
            true => Ok(Some(Puzzle { position, solution: draft.solution, grading, rating })),
            false => Err(GenerateError::FailedCheck),
        }
    }
}

impl Puzzle {
    /// The puzzle with its grading, which takes longer than making a classic puzzle does. `None` if the monitor stops
    /// the work.
    ///
    /// # Errors
    /// If a logic fails its check.
    pub fn graded(self, monitor: &dyn Monitor) -> Result<Option<Self>, SearchError> {
        match self.grading.clone().map_or_else(|| graded(&self.position, Ladder::default(), monitor), Ok) {
            Err(SearchError::Unsolved) => Ok(None),
            grading => Ok(Some(grading?).filter(|it| it.solved).map(|it| Self { grading: Some(it), ..self })),
        }
    }
}

/// A random solution of the empty grid, or `None` if the monitor has stopped the work.
fn solution(
    rules: &'static Rules,
    rng: &mut Rng,
    monitor: &dyn Monitor,
) -> Result<Option<Candidates>, WishError> {
    let empty = Position::unchecked(None, None, Candidates::EMPTY).under(rules);
    let found = Solutions::seeded(&empty, rng.u64(..), &|| monitor.stop()).filter(|_| !monitor.stop());
    found
        .map(|solution| solution.ok_or_else(|| WishError::new("rules", "no grid obeys all of these rules")))
        .transpose()
}
