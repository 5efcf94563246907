//! Makes a draft, and changes one a little. Every draft that it gives has one solution.
//!
//! How hard a draft comes out is steered by the *effort*: the branches that the solver may take to show that a given
//! or a clue can go.

use fastrand::Rng;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed, Rules, Solutions, random_below};

use crate::clues::{Drawer, must_cover};
use crate::draft::Draft;
use crate::random::{neighbours, pick, shuffled};
use crate::solver::{Board, Solver, Tables};
use crate::wish::Plan;

/// The highest effort. It answers nearly every classic question.
pub(crate) const FULL_EFFORT: usize = 2_000;
/// How many changes in a row may fail to improve a layout of clues, or the digits of a pattern.
const LAYOUT_PATIENCE: usize = 300;
const PATTERN_PATIENCE: usize = 1_000;
/// Where one solution leaves no more givens than this, another may well leave none.
const FEW_GIVENS: usize = 3;
/// A pattern's solutions are counted up to this.
const MOST_SOLUTIONS: usize = 3_000;
/// How many times a killer's cages are drawn again in one place, for each unit of effort and in all.
const LOOSENINGS: usize = 10;
const MOST_LOOSENINGS: usize = 600;
/// How many times other givens are tried in the place of those that were dropped.
const REFILLS: usize = 6;

pub(crate) struct Drafter<'a> {
    pub plan: &'a Plan,
    /// The houses and bans, with any jigsaw regions.
    pub rules: &'static Rules,
    pub tables: &'a Tables,
    pub effort: usize,
    pub rng: Rng,
    pub stop: &'a dyn Fn() -> bool,
}

impl Drafter<'_> {
    /// A draft on a solution, and how many givens it may still be able to spare. If `is_choosy`, clues that would
    /// leave only a few givens give no draft, since another solution may need none.
    pub fn fresh(&mut self, solution: Candidates, is_choosy: bool) -> Option<(Draft, usize)> {
        let allowed = self.plan.orbits.iter().copied().flatten().collect::<Cells>();
        let fixed = if self.plan.has_pattern { solution & allowed.candidates() } else { Candidates::EMPTY };
        let mut draft = Draft { solution, givens: fixed, clues: Vec::new() };
        if !self.plan.styles.is_empty() {
            draft = self.lay_out(draft)?;
        }
        if self.plan.has_pattern {
            draft = self.fit_pattern(draft)?;
        } else if draft.clues.is_empty() || !self.plan.givens.contains(&0) || !self.is_proper(&draft) {
            draft.givens = solution;
        }
        let spare = self.dig(&mut draft);
        let may_do_without =
            !draft.clues.is_empty() && !self.plan.has_pattern && self.plan.givens.contains(&0);
        if is_choosy && may_do_without && (1..=FEW_GIVENS).contains(&draft.givens.len()) {
            return None;
        }
        self.loosen(&mut draft);
        Some((draft, spare))
    }

    /// The same for a draft near another, if one comes quickly. `stuck` has the cells that the other leaves too hard.
    pub fn neighbour(&mut self, draft: &Draft, stuck: Cells) -> Option<(Draft, usize)> {
        let is_easing = !stuck.is_empty() && !self.plan.has_pattern && self.rng.bool();
        let mut next = if !self.plan.styles.is_empty() && (draft.givens.is_empty() || self.rng.bool()) {
            let centre = pick(&mut self.rng, if is_easing { stuck } else { Cells::full() })?;
            Some(self.redrawn(draft, centre)).filter(|next| self.is_whole(next) && self.is_proper(next))?
        } else if is_easing {
            let cell = pick(&mut self.rng, stuck)?;
            let orbit = self.plan.orbits.iter().find(|orbit| orbit.contains(cell))?;
            Draft { givens: draft.givens | draft.solution & orbit.candidates(), ..draft.clone() }
        } else {
            self.swapped(draft)?
        };
        let may_keep_all = !self.plan.minimal && self.plan.givens.contains(&next.givens.len());
        if may_keep_all
            && self.plan.styles.is_empty()
            && (is_easing || next.givens.len() <= draft.givens.len())
        {
            return Some((next, 0));
        }
        let spare = self.dig(&mut next);
        if !must_cover(&self.plan.styles) && !is_easing {
            self.loosen(&mut next);
        }
        Some((next, spare))
    }

    fn effort_for_givens(&self) -> usize {
        if self.plan.minimal || self.plan.has_pattern { FULL_EFFORT } else { self.effort }
    }

    fn is_proper(&self, draft: &Draft) -> bool {
        draft.is_proper(self.tables, self.effort)
    }

    fn is_whole(&self, draft: &Draft) -> bool {
        !must_cover(&self.plan.styles) || draft.uncovered().is_empty()
    }

    fn fill(&mut self, draft: &mut Draft, starts: Cells) {
        let drawer =
            Drawer { styles: &self.plan.styles, variant: self.rules.variant(), solution: draft.solution };
        drawer.fill(&mut draft.clues, starts, &mut self.rng);
    }

    /// The draft with new clues in the place of those at a cell and at some of its neighbours.
    fn redrawn(&mut self, draft: &Draft, centre: Cell) -> Draft {
        let near =
            neighbours(centre, false).iter().filter(|_| self.rng.bool()).collect::<Cells>().with(centre);
        let mut next = draft.clone();
        let gone = next.clues.extract_if(.., |drawn| drawn.fillings.cells().intersects(&near));
        let freed = gone.fold(near, |all, drawn| all | drawn.fillings.cells());
        self.fill(&mut next, freed);
        next
    }

    /// Draws clues all over, and draws them again where they leave cells open, so that few givens are needed.
    fn lay_out(&mut self, mut draft: Draft) -> Option<Draft> {
        let (tables, effort, must_cover) = (self.tables, self.effort, must_cover(&self.plan.styles));
        // What is left to mend, and where.
        let faults = |draft: &Draft| {
            let uncovered = if must_cover { draft.uncovered() } else { Cells::EMPTY };
            if !uncovered.is_empty() {
                return ((uncovered.len(), 0), uncovered);
            }
            let solver = draft.solver(tables, effort);
            let mut board = solver.board(draft.givens);
            solver.propagate(&mut board);
            ((0, board.size()), board.open_cells())
        };
        self.fill(&mut draft, Cells::full());
        let ((mut least, mut cells), mut idle) = (faults(&draft), 0);
        while let Some(centre) = pick(&mut self.rng, cells)
            && idle < LAYOUT_PATIENCE
            && !(self.stop)()
        {
            let next = self.redrawn(&draft, centre);
            let (count, place) = faults(&next);
            idle = if count < least { 0 } else { idle + 1 };
            if count <= least {
                (draft, least, cells) = (next, count, place);
            }
        }

        // A killer can always do without givens.
        (!must_cover || cells.is_empty() || least.0 == 0 && self.is_proper(&draft)).then_some(draft)
    }

    /// Takes away the givens that are not needed. For a puzzle that must be minimal, returns how many of the rest are
    /// not shown to be needed.
    pub fn dig(&mut self, draft: &mut Draft) -> usize {
        let (plan, effort, mut givens) = (self.plan, self.effort_for_givens(), draft.givens);
        let (solver, rules, stop) = (draft.solver(self.tables, effort), self.rules, self.stop);
        // The draft has one solution, so any other differs in a given that was taken away.
        let is_needed = |givens: Candidates, given: Candidate| {
            let mut board = solver.board(givens.without(given));
            board.strike(given);
            solver.count(board, 1).map(|count| count.solutions > 0).or_else(|| {
                // The other solver learns where the dead ends are, and so is far quicker on the rare hard question.
                let rest = Draft { givens: givens.without(given), ..draft.clone() };
                let puzzle = plan.minimal.then(|| rest.puzzle(rules, plan.no_sums).ok())??;
                Solutions::exist_until(&puzzle.without(Candidates::of(given)), stop)
            })
        };
        // That question is quicker than solving the whole draft, but puts no bound on how hard the draft becomes.
        let asks_exactly = plan.minimal || effort > 0 && rules.is_classic() && draft.clues.is_empty();
        let mut needed = Candidates::EMPTY;
        for orbit in shuffled(&mut self.rng, plan.orbits.iter().filter(|_| !plan.has_pattern)) {
            let taken = givens & orbit.candidates();
            let is_too_few = !plan.minimal && (givens - taken).len() < *plan.givens.start();
            let Some(first) = taken.first().filter(|_| !is_too_few && !(self.stop)()) else { continue };
            if taken.len() == 1 && asks_exactly {
                match is_needed(givens, first) {
                    Some(true) => needed.insert(first),
                    Some(false) => givens.remove(first),
                    None => {}
                }
            } else if solver.only_solution(solver.board(givens - taken)).is_some() {
                givens -= taken;
            }
        }
        let doubtful = (givens - needed).iter().filter(|_| plan.minimal);
        let spare = doubtful.filter(|&given| is_needed(givens, given) != Some(true)).count();
        draft.givens = givens;
        spare
    }

    /// Takes away the clues that are not needed. Cages that cover the grid are made fewer instead.
    fn loosen(&mut self, draft: &mut Draft) {
        let styles = &self.plan.styles;
        if must_cover(styles) {
            for _ in 0..(LOOSENINGS * self.effort).min(MOST_LOOSENINGS) {
                let centre = pick(&mut self.rng, Cell::all()).expect("the grid has cells");
                let next = self.redrawn(draft, centre);
                let is_no_finer = next.clues.len() <= draft.clues.len();
                if is_no_finer && !(self.stop)() && self.is_whole(&next) && self.is_proper(&next) {
                    *draft = next;
                }
            }
        } else if !styles.is_empty() {
            draft.clues = shuffled(&mut self.rng, std::mem::take(&mut draft.clues));
            for at in (0..draft.clues.len()).rev() {
                let clue = draft.clues.swap_remove(at);
                let is_last_of_kind = draft.clues.iter().all(|other| other.clue.kind != clue.clue.kind);
                if is_last_of_kind || (self.stop)() || !self.is_proper(draft) {
                    draft.clues.push(clue);
                }
            }
        }
    }

    /// The draft's givens less one or two orbits, how many orbits went, and the board of the rest.
    fn dropped(&mut self, draft: &Draft, solver: &Solver<'_>) -> (Candidates, usize, Board) {
        let (cells, count) = (draft.givens.cells(), 1 + usize::from(random_below(&mut self.rng, 3) == 0));
        let given = shuffled(&mut self.rng, self.plan.orbits.iter().filter(|orbit| orbit.intersects(&cells)));
        let rest = given.iter().take(count).fold(draft.givens, |rest, orbit| rest - orbit.candidates());
        let mut board = solver.board(rest);
        solver.propagate(&mut board);
        (rest, count, board)
    }

    /// Some givens with random digits in so many more orbits, and their board. `None` if they clash.
    fn refilled(
        &mut self,
        mut givens: Candidates,
        orbits: usize,
        mut board: Board,
        solver: &Solver<'_>,
    ) -> Option<(Candidates, Board)> {
        for _ in 0..orbits {
            let free =
                if self.plan.has_pattern { Cells::full() - givens.cells() } else { board.open_cells() };
            let Some(orbit) = pick(&mut self.rng, self.plan.orbits.iter().filter(|it| it.intersects(&free)))
            else {
                break;
            };
            for cell in *orbit {
                let digits = Digit::all().map(|digit| Candidate::new(cell, digit));
                let given = pick(&mut self.rng, digits.filter(|&x| board.contains(x)))?;
                givens.insert(given);
                solver.place(&mut board, given);
            }
            solver.propagate(&mut board).then_some(())?;
        }
        Some((givens, board))
    }

    /// The draft with other givens in the place of one or two, as in the forum's {-1+1} searches.
    fn swapped(&mut self, draft: &Draft) -> Option<Draft> {
        let solver = draft.solver(self.tables, self.effort_for_givens());
        let (rest, count, board) = self.dropped(draft, &solver);
        let count = count + usize::from(self.rng.bool());
        (0..REFILLS).find_map(|_| {
            let (givens, board) = self.refilled(rest, count, board, &solver)?;
            let solution = solver.only_solution(board).filter(|_| givens != draft.givens)?.candidates();
            Some(Draft { solution, givens, clues: draft.clues.clone() })
        })
    }

    /// Changes the digits of a pattern toward fewer solutions, until there is one.
    fn fit_pattern(&mut self, draft: Draft) -> Option<Draft> {
        let solver = draft.solver(self.tables, 10 * MOST_SOLUTIONS);
        let (mut fitted, mut fewest, mut idle) = (draft.clone(), MOST_SOLUTIONS, 0);
        let mut next = Some((draft.givens, solver.board(draft.givens)));
        while idle < PATTERN_PATIENCE && !(self.stop)() {
            idle += 1;
            if let Some((givens, board)) = next
                && let Some(count) = solver.count(board, fewest + 1)
                && let Some(last) =
                    count.last.filter(|_| count.solutions <= fewest || fewest == MOST_SOLUTIONS)
            {
                idle = if count.solutions < fewest { 0 } else { idle };
                (fitted.givens, fitted.solution, fewest) =
                    (givens, last.candidates(), count.solutions.min(fewest));
            }
            if fewest == 1 {
                return Some(fitted);
            }
            let (rest, count, board) = self.dropped(&fitted, &solver);
            next = self.refilled(rest, count, board, &solver);
        }
        None
    }
}
