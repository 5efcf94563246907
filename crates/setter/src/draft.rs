//! A puzzle in the making.

use std::rc::Rc;

use itertools::Itertools;
use truthlink_sets::{Candidates, Cells, ClueKind, Fillings, Position, Rules, Sum, VariantError};

use crate::clues::Drawn;
use crate::solver::{Solver, Tables};

const MOST_SUM_CELLS: usize = 4;

#[derive(Clone)]
pub(crate) struct Draft {
    pub solution: Candidates,
    pub givens: Candidates,
    pub clues: Vec<Rc<Drawn>>,
}

impl Draft {
    pub fn solver<'a>(&'a self, tables: &'a Tables, branches: usize) -> Solver<'a> {
        let solver = Solver::new(tables, self.clues.iter().map(|drawn| &drawn.fillings), branches);
        let cages =
            self.clues.iter().filter(|drawn| drawn.clue.kind == ClueKind::Cage && drawn.shape.is_some());
        let cages = cages.map(|drawn| drawn.fillings.cells()).collect_vec();
        let areas = tables.areas.iter().filter(|_| !cages.is_empty());
        solver.with_sums(areas.flat_map(|&area| self.innies_and_outies(area, &cages)))
    }

    /// The sums of an area's cells that are in no whole cage of its own, and of its cages' cells that lie outside it.
    /// The cages must not overlap.
    fn innies_and_outies(&self, area: Cells, cages: &[Cells]) -> impl Iterator<Item = Fillings> + use<> {
        let (mut innies, mut touching) = (area, Cells::EMPTY);
        for &cage in cages.iter().filter(|cage| cage.intersects(&area)) {
            touching |= cage;
            innies -= if cage.is_subset(&area) { cage } else { Cells::EMPTY };
        }
        let (outies, solution) = (area.is_subset(&touching).then(|| touching - area), self.solution);
        let few =
            outies.into_iter().chain([innies]).filter(|cells| (1..=MOST_SUM_CELLS).contains(&cells.len()));
        few.map(move |cells| {
            let total = (solution & cells.candidates()).iter().map(|x| i32::from(x.digit().number())).sum();
            Sum::new(cells, Cells::EMPTY, total).fillings()
        })
    }

    /// Whether so many branches show that it has one solution.
    pub fn is_proper(&self, tables: &Tables, branches: usize) -> bool {
        let solver = self.solver(tables, branches);
        solver.only_solution(solver.board(self.givens)).is_some()
    }

    /// The cells that are in no clue.
    pub fn uncovered(&self) -> Cells {
        self.clues.iter().fold(Cells::full(), |left, drawn| left - drawn.fillings.cells())
    }

    /// The draft as a puzzle under some houses and bans. Its rules are never freed, so call this sparingly.
    pub fn puzzle(&self, rules: &'static Rules, no_sums: bool) -> Result<Position, VariantError> {
        let mut rules = rules;
        if !self.clues.is_empty() {
            let mut variant = rules.variant().clone();
            let clues = self.clues.iter().map(|drawn| drawn.clue.clone());
            variant.clues =
                clues.sorted_by_key(|clue| (clue.kind, clue.cells.iter().min().copied())).collect();
            variant.no_sums |= no_sums;
            rules = Rules::of(&variant)?;
        }
        let puzzle = Position::from_digits_under(rules, self.givens, Candidates::EMPTY);
        Ok(puzzle.expect("part of a solution is a position"))
    }
}
