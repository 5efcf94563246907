//! Scores how near a draft is to a wish, so that a climb has a slope to follow.
//!
//! Cheap tests go first. Most drafts fall to singles, and most of the rest never show the wanted technique at all.

use std::cmp::Reverse;
use std::num::NonZeroUsize;

use truthlink_search::{
    Grading, Ladder, Monitor, Options, Rater, Screen, SearchError, Technique, grade, rate,
};
use truthlink_sets::{Cells, Position, Rules};

use crate::clues::missing;
use crate::draft::Draft;
use crate::solver::{Board, Solver, Tables, propagated};
use crate::trial_depth::depth_up_to;
use crate::wish::Plan;

/// The rungs that follow those of propagation, up to the last kind of locked candidates. No pattern is looked for sooner.
const LOCKED_RUNGS: usize = 3;
/// A climb may step down by so many of the candidates that are left, and by an eighth of the rating.
const SLACK_CANDIDATES: usize = 20;
/// From this rating on, a climb looks only at puzzles that need nested trial and error.
const DEEP_RATING: usize = 12;

/// How near a draft is to needing one of the wanted techniques. A later variant is nearer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    /// Propagation solves it.
    Trivial,
    /// Easier techniques ran out below this one. If the wanted technique is quick to look for, it had a step there.
    Until(Option<Technique>),
    /// A wanted technique is needed, but leaves so many candidates.
    TooHard(Reverse<usize>),
    Met,
}

/// A higher score is nearer the wish. Each field counts only once the earlier ones are met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Score {
    /// How many givens are too many or too few, and how many kinds of clue are missing.
    faults: Reverse<usize>,
    need: Need,
    /// How far the rating is from the one that is wanted.
    gap: Reverse<usize>,
    /// Of two drafts that rate too low alike, the one whose hardest step comes earlier is nearer the next rating.
    left: usize,
}

impl Score {
    pub const LOWEST: Self =
        Self { faults: Reverse(usize::MAX), need: Need::Trivial, gap: Reverse(usize::MAX), left: 0 };
    pub const MET: Self = Self { faults: Reverse(0), need: Need::Met, gap: Reverse(0), left: 0 };
}

#[derive(Clone)]
pub(crate) struct Verdict {
    pub score: Score,
    /// The cells that the allowed techniques leave open.
    pub stuck: Cells,
    /// The grading, which `rank` has checked, if the need is met.
    pub grading: Option<Grading>,
    pub rating: Option<usize>,
}

impl Verdict {
    fn of(score: Score) -> Self {
        Self { score, stuck: Cells::EMPTY, grading: None, rating: None }
    }

    /// The lowest score that a climb goes on from, once it has met this. A high rating has few neighbours as hard.
    pub fn floor(&self) -> Score {
        let (Score { gap, left, .. }, slack) = (self.score, self.rating.unwrap_or(0) / 8);
        Score {
            gap: Reverse(gap.0.saturating_add(slack)),
            left: left.saturating_sub(SLACK_CANDIDATES),
            ..self.score
        }
    }
}

pub(crate) struct Judge<'a> {
    pub plan: &'a Plan,
    pub rules: &'static Rules,
    pub tables: &'a Tables,
    /// The rating to go toward.
    pub rating: Option<usize>,
    pub monitor: &'a dyn Monitor,
}

/// Grades a puzzle on the calling thread.
pub(crate) fn graded(
    puzzle: &Position,
    ladder: Ladder,
    monitor: &dyn Monitor,
) -> Result<Grading, SearchError> {
    grade(puzzle, ladder, &on_calling_thread(), monitor)
}

fn on_calling_thread() -> Options {
    let mut options = Options::default();
    options.threads = Some(NonZeroUsize::MIN);
    options
}

impl Judge<'_> {
    /// `spare` is how many givens a minimal puzzle would lack. A score below `floor` may be given as lower still.
    pub fn judge(&self, draft: &Draft, spare: usize, floor: Score) -> Result<Verdict, SearchError> {
        match self.verdict(draft, spare, floor) {
            // The monitor has stopped the work.
            Err(SearchError::Unsolved) => Ok(Verdict::of(Score::LOWEST)),
            verdict => verdict,
        }
    }

    fn verdict(&self, draft: &Draft, spare: usize, floor: Score) -> Result<Verdict, SearchError> {
        let (count, givens) = (draft.givens.len(), &self.plan.givens);
        let miscount = givens.start().saturating_sub(count) + count.saturating_sub(*givens.end());
        let faults = spare + miscount + missing(&self.plan.styles, &draft.clues);
        let mut verdict = Verdict::of(Score { faults: Reverse(faults), ..Score::LOWEST });
        if faults > 0 {
            return Ok(verdict);
        }
        verdict.score.need = match self.plan.hardest {
            Some(wanted) => self.need(draft, wanted, &mut verdict)?,
            None => Need::Met,
        };
        match self.rating {
            _ if verdict.score.need != Need::Met => {}
            Some(wanted) => {
                if let Some((rating, left)) = self.rating(draft, wanted.saturating_sub(floor.gap.0))? {
                    verdict.rating = Some(rating);
                    verdict.score.gap = Reverse(rating.abs_diff(wanted));
                    verdict.score.left = if rating < wanted { left } else { 0 };
                }
            }
            None => verdict.score.gap = Reverse(0),
        }
        Ok(verdict)
    }

    fn puzzle(&self, draft: &Draft) -> Option<Position> {
        draft.puzzle(self.rules, self.plan.no_sums).ok()
    }

    /// The exact rating, and how many candidates are left where logics of one truth fewer run out. `None` if the
    /// rating is below `least`, or the monitor stops the work.
    fn rating(&self, draft: &Draft, least: usize) -> Result<Option<(usize, usize)>, SearchError> {
        if least > 1 && draft.is_proper(self.tables, 0) {
            return Ok(None);
        }
        let Some(mut position) = self.puzzle(draft) else { return Ok(None) };
        // Few puzzles that one level of trial and error solves rate so high, and that test is many times quicker.
        let is_shallow = || depth_up_to(1, &position, draft.solution, self.tables, &|| false).is_some();
        if least >= DEEP_RATING && draft.clues.is_empty() && is_shallow() {
            return Ok(None);
        }
        // With no floor, it is quicker to find the rating than to prove at each level that it is higher.
        let least = if least == 0 { rate(&position, self.monitor)?.at_least } else { least };
        for truths in least.max(2) - 1.. {
            match Rater::new(&position, &on_calling_thread(), self.monitor).left_by(truths)? {
                Some(Some(left)) => position = left,
                Some(None) if truths >= least => return Ok(Some((truths, position.candidates().len()))),
                _ => break,
            }
        }
        Ok(None)
    }

    fn need(&self, draft: &Draft, wanted: Ladder, verdict: &mut Verdict) -> Result<Need, SearchError> {
        let (easiest, hardest) = (wanted.iter().next(), wanted.iter().next_back());
        let allowed = Ladder::default().only(|technique| Some(technique) <= hardest);
        let solver = draft.solver(self.tables, 0);
        let mut board = solver.board(draft.givens);
        solver.propagate(&mut board);
        let is_screened = easiest > Some(propagated());
        let puzzle = if is_screened && board.is_solved() { None } else { self.puzzle(draft) };
        let Some(puzzle) = puzzle else { return Ok(Need::Trivial) };
        if is_screened {
            let mut walk = Walk { screen: Screen::new(&puzzle, draft.solution, self.monitor), solver, board };
            let need = walk.need(wanted)?;
            verdict.stuck = walk.board.open_cells();
            if need != Need::Met {
                return Ok(need);
            }
        } else {
            verdict.stuck = board.open_cells();
        }
        let grading = graded(&puzzle, allowed, self.monitor)?;
        let is_met = grading.solved && grading.hardest() >= easiest;
        verdict.grading = is_met.then_some(grading);
        Ok(if is_met { Need::Met } else { Need::Until(None) })
    }
}

/// A draft under the ladder, with the solver for its singles.
struct Walk<'a> {
    screen: Screen<'a>,
    solver: Solver<'a>,
    board: Board,
}

impl Walk<'_> {
    fn need(&mut self, wanted: Ladder) -> Result<Need, SearchError> {
        let (easiest, hardest) = (wanted.iter().next(), wanted.iter().next_back());
        let watched = easiest.filter(|it| easiest == hardest && it.is_quick());
        let rungs = Vec::from_iter(Technique::all().filter(|&technique| technique > propagated()));
        let easier = &rungs[..rungs.partition_point(|&technique| Some(technique) < easiest)];
        self.screen.narrow(self.board.candidates());
        let (mut last_seen, mut seen_at) = (None, usize::MAX);
        for (at, &technique) in easier.iter().enumerate() {
            if let Some(watched) = watched
                && at >= LOCKED_RUNGS
                && seen_at != self.board.size()
            {
                if !self.screen.shows(watched)? {
                    return Ok(Need::Until(last_seen));
                }
                seen_at = self.board.size();
            }
            last_seen = Some(technique);
            if self.step(technique.into())? {
                self.exhaust(Ladder::default().only(|it| easier[..=at].contains(&it)))?;
            }
            if self.board.is_solved() {
                return Ok(Need::Until(last_seen));
            }
        }
        // The top technique solves whatever is left.
        if hardest == Technique::all().next_back() {
            return Ok(Need::Met);
        } else if !self.step(wanted)? {
            return Ok(Need::Until(if watched.is_some() { last_seen } else { easiest }));
        }
        self.exhaust(Ladder::default().only(|it| it > propagated() && Some(it) <= hardest))?;
        Ok(if self.board.is_solved() { Need::Met } else { Need::TooHard(Reverse(self.board.size())) })
    }

    /// Takes the steps of the easiest technique that has any, and then singles. Returns whether there was a step.
    fn step(&mut self, ladder: Ladder) -> Result<bool, SearchError> {
        let eliminated = self.screen.eliminations(ladder)?;
        if !eliminated.is_empty() {
            eliminated.iter().for_each(|candidate| self.board.strike(candidate));
            self.solver.propagate(&mut self.board);
            self.screen.narrow(self.board.candidates());
        }
        Ok(!eliminated.is_empty())
    }

    fn exhaust(&mut self, ladder: Ladder) -> Result<(), SearchError> {
        while !self.board.is_solved() && self.step(ladder)? {}
        Ok(())
    }
}
