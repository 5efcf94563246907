//! Which candidates are in some solution.
//!
//! An exact-cover search that branches on the set with the fewest candidates for the dead ends it
//! has caused, and restarts with a growing budget. Plain fewest-first search can spend minutes far
//! from a small contradiction in a sparse or pencilmark-only position; the weights lead it there.
//!
//! A clue strikes the candidates that none of its fillings takes, and its dead ends are blamed on its cells.
//!
//! It shares no code with the permutation search of `truthlink-rank`, so each can check the other.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::PoisonError;

use fastrand::Rng;

use crate::random::shuffle;
use crate::{Bits, Candidate, Candidates, Cell, Cells, Digit, Fillings, Indexed, NativeSet, Position, Rules};

/// A solver asks whether to stop once in so much work, which is a few hundredths of a second. Few classic positions
/// take as much in all. A clue costs the square of its cells.
const WORK_PER_POLL: usize = 500_000;
const BRANCH_WORK: usize = 40;
/// After so many branches, earlier dead ends count half.
const HALF_LIFE: u64 = 1_000;
/// More derived sums than this cost the solver more than they save.
const MOST_SUMS: usize = 48;

/// How many solutions a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolutionCount {
    /// None.
    Zero = 0,
    /// Exactly one.
    One = 1,
    /// Two or more.
    Several = 2,
}

/// What a position's solutions have in common.
#[derive(Clone, Copy, Debug)]
pub struct Solutions {
    first: Option<Candidates>,
    possible: Candidates,
}

impl Solutions {
    /// Solves a position.
    pub fn of(position: &Position) -> Self {
        Self::until(position, &|| false).expect("nothing stops it")
    }

    /// The same, or `None` if `stop` ends it. That is polled only in long work, as on a hard killer.
    pub fn until(position: &Position, stop: &dyn Fn() -> bool) -> Option<Self> {
        let (rules, candidates) = (position.rules(), position.candidates());
        if rules.is_classic() {
            return Self::find(position, stop).ok();
        }
        // A variant can take seconds, and one job asks about its puzzle and about many positions on the way.
        let solved = || rules.solved.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, solution)) = solved().filter(|(puzzle, _)| candidates.is_subset(puzzle)) {
            let first = Some(solution).filter(|solution| solution.is_subset(&candidates));
            return Some(Self { first, possible: first.unwrap_or_default() });
        }
        let solutions = Self::find(position, stop).ok()?;
        if solutions.count() == SolutionCount::One {
            *solved() = Some((candidates, solutions.possible));
        }
        Some(solutions)
    }

    fn find(position: &Position, stop: &dyn Fn() -> bool) -> Result<Self, Interrupted> {
        let mut solver = Solver::new(position, stop);
        let mut grid = Grid::new(position.rules(), position.candidates());
        let mut first = None;
        let several = solver.count(&mut grid, 2, &mut first)? > 1;
        for candidate in position.candidates().iter().filter(|_| several) {
            if !solver.seen.contains(candidate) {
                let mut trial = grid;
                match if trial.alive.contains(candidate) && trial.place(candidate).is_ok() {
                    solver.solve(&trial)?
                } else {
                    None
                } {
                    Some(solution) => solver.seen |= solution,
                    // No solution holds it, so striking it empties no set.
                    None if grid.alive.contains(candidate) => _ = grid.strike(candidate),
                    None => {}
                }
            }
        }
        Ok(Self { first, possible: solver.seen })
    }

    /// Whether a position has a solution. This is quicker than finding what they have in common.
    pub fn exist(position: &Position) -> bool {
        Self::exist_until(position, &|| false) == Some(true)
    }

    /// The same, or `None` if `stop` ends it.
    pub fn exist_until(position: &Position, stop: &dyn Fn() -> bool) -> Option<bool> {
        let grid = Grid::new(position.rules(), position.candidates());
        Solver::new(position, stop).solve(&grid).ok().map(|solution| solution.is_some())
    }

    /// How many solutions a position has, up to `most`, or `None` if `stop` ends the count.
    pub fn count_up_to(position: &Position, most: usize, stop: &dyn Fn() -> bool) -> Option<usize> {
        let mut grid = Grid::new(position.rules(), position.candidates());
        Solver::new(position, stop).count(&mut grid, most, &mut None).ok()
    }

    /// The solution that a seed chooses, if there is any. The outer `None` is for a search that `stop` ended.
    #[doc(hidden)]
    pub fn seeded(position: &Position, seed: u64, stop: &dyn Fn() -> bool) -> Option<Option<Candidates>> {
        let mut solver = Solver::new(position, stop);
        solver.rng = Rng::with_seed(seed);
        solver.solve(&Grid::new(position.rules(), position.candidates())).ok()
    }

    /// The solutions of a position that the caller knows to have just this one.
    #[doc(hidden)]
    pub fn only(solution: Candidates) -> Self {
        Self { first: Some(solution), possible: solution }
    }

    /// How many there are.
    pub fn count(&self) -> SolutionCount {
        match self.first {
            None => SolutionCount::Zero,
            Some(first) if first == self.possible => SolutionCount::One,
            Some(_) => SolutionCount::Several,
        }
    }

    /// One solution: its 81 true candidates.
    pub fn first(&self) -> Option<Candidates> {
        self.first
    }

    /// The candidates that are in at least one solution.
    pub fn possible(&self) -> Candidates {
        self.possible
    }
}

/// The candidates left, and how many each set has.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    rules: &'static Rules,
    alive: Candidates,
    sizes: [u8; NativeSet::COUNT],
    /// No set of the rules has so high an index.
    set_count: usize,
    /// The cells that have lost a candidate since the clues last looked.
    changed: Cells,
}

impl Grid {
    /// Added to the size of a set that holds a placed candidate. A set that the rules lack starts with it.
    const FILLED: u8 = 64;

    pub(crate) fn new(rules: &'static Rules, alive: Candidates) -> Self {
        let mut sizes = [Self::FILLED; NativeSet::COUNT];
        rules.sets().iter().for_each(|set| sizes[set.index()] = (rules.members(set) & alive).len() as u8);
        let set_count = rules.sets().iter().last().map_or(0, |set| set.index() + 1);
        Self { rules, alive, sizes, set_count, changed: alive.cells() }
    }

    /// Removes a candidate. The error is a set that it leaves empty.
    fn strike(&mut self, candidate: Candidate) -> Result<(), NativeSet> {
        self.alive.remove(candidate);
        self.changed.insert(candidate.cell());
        let mut outcome = Ok(());
        for set in self.rules.sets_of(candidate) {
            self.sizes[set.index()] -= 1;
            if self.sizes[set.index()] == 0 {
                outcome = Err(set);
            }
        }
        outcome
    }

    fn place(&mut self, candidate: Candidate) -> Result<(), NativeSet> {
        for set in self.rules.sets_of(candidate) {
            self.sizes[set.index()] |= Self::FILLED;
        }
        (self.rules.rivals(candidate) & self.alive).iter().try_for_each(|peer| self.strike(peer))
    }

    /// Strikes what no filling of a clue takes and, if asked, what sees all the places of a digit that every filling has.
    /// Returns whether that leaves a single, or `None` at a dead end.
    fn narrow(&mut self, clue: &Fillings, with_required: bool) -> Option<bool> {
        let mut struck = clue.unsupported(self.alive)?;
        let left = self.alive - struck;
        let required = if with_required { clue.required(left) } else { 0 };
        for digit in Digit::all().filter(|digit| required >> digit.index() & 1 == 1) {
            let places =
                clue.layers().iter().map(|&cell| Candidate::new(cell, digit)).filter(|&x| left.contains(x));
            struck |= places.fold(left, |seen, x| seen & self.rules.rivals(x));
        }
        let mut has_single = false;
        for candidate in struck {
            self.strike(candidate).ok()?;
            has_single |= self.rules.sets_of(candidate).any(|set| self.sizes[set.index()] == 1);
        }
        Some(has_single)
    }

    fn members(&self, set: usize) -> impl Iterator<Item = Candidate> + use<> {
        (self.rules.members(NativeSet::from_index(set)) & self.alive).iter()
    }

    fn place_singles(&mut self) -> Result<(), NativeSet> {
        loop {
            let mut placed = false;
            for set in 0..self.set_count {
                if self.sizes[set] <= 1 {
                    let single = self.members(set).next().ok_or(NativeSet::from_index(set))?;
                    self.place(single)?;
                    placed = true;
                }
            }
            if !placed {
                return Ok(());
            }
        }
    }
}

pub(crate) struct Solver<'a> {
    /// The clues and the derived sums.
    clues: Vec<Cow<'static, Fillings>>,
    /// By [`Cell::index`]: its clues.
    clues_at: [Bits<4>; Cell::COUNT],
    dead_ends: [u32; NativeSet::COUNT],
    /// Candidates tried last, so that each solution shows as many new ones as it can.
    seen: Candidates,
    branches: u64,
    restart_at: u64,
    work: usize,
    stop: &'a dyn Fn() -> bool,
    pub(crate) rng: Rng,
}

#[derive(Debug)]
pub(crate) enum Interrupted {
    ToRestart,
    Stopped,
}

impl<'a> Solver<'a> {
    /// A solver for a position, and for any with fewer candidates.
    pub(crate) fn new(position: &Position, stop: &'a dyn Fn() -> bool) -> Self {
        let (rules, candidates) = (position.rules(), position.candidates());
        let kept = rules.clue_truths().iter().take(rules.variant().clues.len() + MOST_SUMS);
        let clues = Vec::from_iter(kept.map(|clue| clue.without_rivals(|x| rules.rivals(x), candidates)));
        let mut clues_at = [Bits::EMPTY; Cell::COUNT];
        for (index, clue) in clues.iter().enumerate() {
            clue.cells().iter().for_each(|cell| clues_at[cell.index()].insert(index));
        }
        Self {
            clues,
            clues_at,
            dead_ends: [4; NativeSet::COUNT],
            seen: Candidates::EMPTY,
            branches: 0,
            restart_at: 0,
            work: 0,
            stop,
            rng: Rng::with_seed(0),
        }
    }

    pub(crate) fn solve(&mut self, grid: &Grid) -> Result<Option<Candidates>, Interrupted> {
        let mut budget = 400;
        loop {
            self.restart_at = self.branches + budget;
            match self.descend(*grid) {
                Err(Interrupted::ToRestart) => budget *= 2,
                outcome => return outcome,
            }
        }
    }

    /// Counts solutions up to `most`, adds each to `seen`, and keeps the first. The grid is left propagated.
    fn count(
        &mut self,
        grid: &mut Grid,
        most: usize,
        first: &mut Option<Candidates>,
    ) -> Result<usize, Interrupted> {
        if most == 0 || !self.propagate(grid) {
            return Ok(0);
        }
        let Some(solution) = self.solve(grid)? else { return Ok(0) };
        first.get_or_insert(solution);
        self.seen |= solution;
        // Splitting on one candidate of the solution at a time covers every other solution once. The
        // hardest cells go first, so that the later searches have those filled.
        let (mut narrowed, mut count, mut order) = (*grid, 1, Vec::from_iter(solution));
        order.sort_by_key(|x| Reverse(self.dead_ends[NativeSet::of_cell(x.cell()).index()]));
        for candidate in order {
            if count < most && narrowed.sizes[NativeSet::of_cell(candidate.cell()).index()] < Grid::FILLED {
                let mut other = narrowed;
                if other.strike(candidate).is_ok() {
                    count += self.count(&mut other, most - count, first)?;
                }
                if narrowed.place(candidate).is_err() || !self.propagate(&mut narrowed) {
                    break;
                }
            }
        }
        Ok(count)
    }

    /// Places singles and narrows clues until nothing changes. Returns false at a dead end, which it blames.
    fn propagate(&mut self, grid: &mut Grid) -> bool {
        let mut stale = Bits::EMPTY;
        loop {
            if let Err(emptied) = grid.place_singles() {
                self.blame(emptied.index());
                return false;
            }
            let mut has_single = false;
            while !has_single {
                stale |= self.changed_clues(grid);
                let Some(index) = stale.first() else { return true };
                let (clue, is_sum) = (&self.clues[index], index >= grid.rules.variant().clues.len());
                self.work += clue.layers().len().pow(2);
                let Some(single) = grid.narrow(clue, !is_sum && clue.layers().len() <= Digit::COUNT) else {
                    clue.cells().iter().for_each(|cell| self.blame(NativeSet::of_cell(cell).index()));
                    return false;
                };
                let changed = self.changed_clues(grid);
                stale = if clue.is_exact() {
                    (stale | changed).without(index)
                } else {
                    stale.without(index) | changed
                };
                has_single = single;
            }
        }
    }

    /// The clues whose cells have changed since this was last asked.
    fn changed_clues(&self, grid: &mut Grid) -> Bits<4> {
        let changed = std::mem::take(&mut grid.changed).iter().take_while(|_| !self.clues.is_empty());
        changed.fold(Bits::EMPTY, |all, cell| all | self.clues_at[cell.index()])
    }

    fn descend(&mut self, mut grid: Grid) -> Result<Option<Candidates>, Interrupted> {
        if !self.propagate(&mut grid) {
            return Ok(None);
        }
        let share =
            |set: usize, other: usize| u64::from(grid.sizes[set] - 1) * u64::from(self.dead_ends[other]);
        let open = (0..grid.set_count).filter(|&set| grid.sizes[set] < Grid::FILLED);
        let Some(set) = open.min_by(|&a, &b| share(a, b).cmp(&share(b, a))) else {
            return Ok(Some(grid.alive));
        };
        if self.branches == self.restart_at {
            return Err(Interrupted::ToRestart);
        }
        self.branches += 1;
        if self.branches.is_multiple_of(HALF_LIFE) {
            self.dead_ends.iter_mut().for_each(|count| *count = *count / 2 + 2);
        }
        self.work += BRANCH_WORK;
        if self.work >= WORK_PER_POLL {
            self.work = 0;
            if (self.stop)() {
                return Err(Interrupted::Stopped);
            }
        }
        let mut members: Vec<Candidate> = grid.members(set).collect();
        shuffle(&mut self.rng, &mut members);
        members.sort_by_key(|&member| self.seen.contains(member));
        for member in members {
            let mut trial = grid;
            match trial.place(member) {
                Err(emptied) => self.blame(emptied.index()),
                Ok(()) => {
                    if let Some(solution) = self.descend(trial)? {
                        return Ok(Some(solution));
                    }
                }
            }
            // Under a variant, one candidate less often tells more than the next choice does.
            if !grid.rules.is_classic() {
                self.blame(set);
                return if grid.strike(member).is_ok() { self.descend(grid) } else { Ok(None) };
            }
        }
        self.blame(set);
        Ok(None)
    }

    fn blame(&mut self, set: usize) {
        self.dead_ends[set] = self.dead_ends[set].saturating_add(1);
    }
}
