//! One digit on its own: its templates, and the houses that keep its weight up.

use truthlink_sets::{Candidate, Cell, Cells, Digit, Indexed, SetKind, Templates};

use crate::problem::{Board, SetId, Truths};

/// By [`Cell::index`].
pub(super) type Weights = [f32; Cell::COUNT];

/// Weights that differ by less than this count as equal.
pub(super) const TOLERANCE: f32 = 0.02;

#[derive(Clone, Copy)]
struct House {
    set: SetId,
    kind: SetKind,
    cells: Cells,
}

pub(super) struct DigitGrid {
    pub digit: Digit,
    /// Where the digit may go.
    cells: Cells,
    houses: Vec<House>,
    templates: Templates,
    /// Its cells in one solution.
    pub solution: Cells,
}

/// A claim about a digit: with `placed` among its cells, it weighs at least so much.
pub(super) struct Lemma {
    pub placed: Option<Cell>,
    pub least: f32,
}

pub(super) fn weight_of(cells: Cells, weights: &Weights) -> f32 {
    cells.iter().map(|cell| weights[cell.index()]).sum()
}

impl DigitGrid {
    pub fn new(board: &Board, digit: Digit, solution: impl Iterator<Item = Candidate>) -> Self {
        let house = |set| {
            let kind = board.native_set(set).filter(|native| native.digit() == Some(digit))?.kind();
            Some(House {
                set,
                kind,
                cells: board.named(board.members(set)).iter().map(Candidate::cell).collect(),
            })
        };
        let houses: Vec<House> = board.native_sets().filter_map(house).collect();
        let cells = houses.iter().fold(Cells::EMPTY, |all, house| all | house.cells);
        let templates = Templates::new(houses.iter().map(|house| house.cells));
        let solution = solution.filter(|candidate| candidate.digit() == digit).map(Candidate::cell).collect();
        Self { digit, cells, houses, templates, solution }
    }

    /// All its templates, or `None` if there are more than so many.
    pub fn templates(&self, most: usize) -> Option<Vec<Cells>> {
        let rows: Vec<Cells> = self.of_kind(SetKind::Row).map(|house| house.cells).collect();
        let mut templates = self.templates.all(&rows, self.cells, Cells::EMPTY, most)?;
        templates.reverse();
        Some(templates)
    }

    fn of_kind(&self, kind: SetKind) -> impl Iterator<Item = House> {
        self.houses.iter().copied().filter(move |house| house.kind == kind)
    }

    /// Allowed houses of one kind that prove some lemmas, with none to spare.
    pub fn truths_for(&self, lemmas: &[Lemma], weights: &Weights, allowed: Truths) -> Option<Truths> {
        let negative: Cells = self.cells.iter().filter(|cell| weights[cell.index()] < 0.0).collect();
        let search = LighterSearch { grid: self, weights, negative };
        let are_enough = |houses: &[House]| lemmas.iter().all(|lemma| search.proves(lemma, houses));
        let fewest_of = |kind| {
            let mut kept: Vec<House> =
                self.of_kind(kind).filter(|house| allowed.contains(house.set)).collect();
            if !are_enough(&kept) {
                return None;
            }
            for at in (0..kept.len()).rev() {
                let house = kept.remove(at);
                if !are_enough(&kept) {
                    kept.insert(at, house);
                }
            }
            Some(kept.iter().map(|house| house.set).collect::<Truths>())
        };
        match are_enough(&[]) {
            true => Some(Truths::EMPTY),
            false => [SetKind::Row, SetKind::Column, SetKind::Box]
                .into_iter()
                .filter_map(fewest_of)
                .min_by_key(Truths::len),
        }
    }
}

/// Looks for a way to place some of a digit that defies a lemma.
struct LighterSearch<'a> {
    grid: &'a DigitGrid,
    weights: &'a Weights,
    negative: Cells,
}

impl LighterSearch<'_> {
    fn proves(&self, lemma: &Lemma, truths: &[House]) -> bool {
        let placed: Cells = lemma.placed.into_iter().collect();
        let free = placed.iter().fold(self.grid.cells, |free, cell| free - self.grid.templates.seen_by(cell));
        let unfilled: Vec<Cells> =
            truths.iter().map(|house| house.cells).filter(|cells| !cells.intersects(&placed)).collect();
        !self.is_below(lemma.least - TOLERANCE - weight_of(placed, self.weights), &unfilled, free)
    }

    /// Whether some free cells that do not see each other fill these disjoint houses, and weigh less than a limit.
    fn is_below(&self, limit: f32, houses: &[Cells], free: Cells) -> bool {
        if weight_of(free & self.negative, self.weights) >= limit {
            return false;
        }
        let with = |cell: Cell, houses| {
            self.is_below(
                limit - self.weights[cell.index()],
                houses,
                free - self.grid.templates.seen_by(cell),
            )
        };
        match (houses.split_first(), (free & self.negative).first()) {
            (Some((&house, rest)), _) => (house & free).iter().any(|cell| with(cell, rest)),
            // No truth asks for these cells, but the digit may take them to be lighter.
            (None, Some(cell)) => {
                limit > 0.0 || with(cell, &[]) || self.is_below(limit, &[], free.without(cell))
            }
            (None, None) => true,
        }
    }
}
