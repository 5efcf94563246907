//! Draws clues on a solution, as a setter would.
//!
//! A style says only what shape its clues have. Random shapes are tried against the clue's own rule, so no rule is
//! stated a second time here.

use std::ops::RangeInclusive;
use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;
use truthlink_sets::ClueKind::{self, *};
use truthlink_sets::{Candidates, Cell, Cells, Clue, Digit, Fillings, Indexed, Variant, random_below};

use crate::random::{neighbours, pick, shuffled};

/// How many random paths of each length are tried from one cell.
const PATHS: usize = 25;
/// A cage's size is drawn from these.
const CAGE_SIZES: [usize; 9] = [2, 2, 2, 3, 3, 3, 4, 4, 5];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shape {
    /// Two to five cells that are joined by their sides.
    Area,
    /// A path of so few to so many cells, which meets no other.
    Line(usize, usize),
    /// Two cells side by side.
    Border,
    /// The four cells round a corner.
    Corner,
    /// A whole row or column, read from its top or its left.
    Outside,
}

/// One kind of clue that can be made up.
pub(crate) struct Style {
    /// The name by which it is asked for. Several styles may have one name.
    pub name: &'static str,
    kind: ClueKind,
    shape: Shape,
    /// The values that its clue may have, if it has one.
    values: Option<RangeInclusive<u32>>,
}

const fn bare(name: &'static str, kind: ClueKind, shape: Shape) -> Style {
    Style { name, kind, shape, values: None }
}

const fn valued(name: &'static str, kind: ClueKind, shape: Shape, values: RangeInclusive<u32>) -> Style {
    Style { name, kind, shape, values: Some(values) }
}

pub(crate) const STYLES: &[Style] = &[
    valued("killer", Cage, Shape::Area, 3..=35),
    bare("thermo", Thermo, Shape::Line(3, 7)),
    valued("arrow", Arrow, Shape::Line(3, 5), 1..=1),
    valued("kropki", Difference, Shape::Border, 1..=1),
    valued("kropki", Ratio, Shape::Border, 2..=2),
    valued("xv", Sum, Shape::Border, 5..=5),
    valued("xv", Sum, Shape::Border, 10..=10),
    valued("whisper", Whisper, Shape::Line(3, 7), 5..=5),
    bare("renban", Renban, Shape::Line(3, 6)),
    bare("nabner", Nabner, Shape::Line(3, 5)),
    bare("between", Between, Shape::Line(4, 7)),
    bare("region-sum", RegionSum, Shape::Line(3, 7)),
    bare("entropic", Entropic, Shape::Line(4, 7)),
    bare("modular", Modular, Shape::Line(4, 7)),
    bare("zipper", Zipper, Shape::Line(3, 7)),
    bare("palindrome", Palindrome, Shape::Line(3, 7)),
    bare("odd-even", Odd, Shape::Line(1, 1)),
    bare("odd-even", Even, Shape::Line(1, 1)),
    bare("quadruple", Quadruple, Shape::Corner),
    valued("sandwich", Sandwich, Shape::Outside, 0..=35),
];

/// Whether the clues are to cover the grid, as the cages of a plain killer do.
pub(crate) fn must_cover(styles: &[&Style]) -> bool {
    matches!(styles, [only] if only.shape == Shape::Area)
}

/// How many of the styles' names have no clue.
pub(crate) fn missing(styles: &[&Style], clues: &[Rc<Drawn>]) -> usize {
    let is_drawn = |style: &&Style| clues.iter().any(|drawn| drawn.clue.kind == style.kind);
    styles.chunk_by(|one, other| one.name == other.name).filter(|named| !named.iter().any(is_drawn)).count()
}

/// A clue on a draft.
pub(crate) struct Drawn {
    pub clue: Clue,
    pub fillings: Fillings,
    /// `None` for a clue that came with the puzzle.
    pub shape: Option<Shape>,
}

impl Drawn {
    pub fn new(clue: Clue, variant: &Variant) -> Self {
        Self { fillings: variant.fillings(&clue), clue, shape: None }
    }
}

pub(crate) struct Drawer<'a> {
    pub styles: &'a [&'static Style],
    pub variant: &'a Variant,
    pub solution: Candidates,
}

impl Drawer<'_> {
    /// Adds each clue that it finds room for, starting from some cells.
    pub fn fill(&self, clues: &mut Vec<Rc<Drawn>>, starts: Cells, rng: &mut Rng) {
        let digits = Vec::from_iter(self.solution.iter().map(|x| x.digit()));
        let mut starts = shuffled(rng, starts);
        while !starts.is_empty() {
            let mut first = 0;
            if must_cover(self.styles) {
                // A cell with few free neighbours goes first, since it is the likeliest to be left with no cage.
                let free = Cells::full() - taken(clues, |shape| shape == Shape::Area);
                starts.retain(|&cell| free.contains(cell));
                let room = starts.iter().map(|&cell| (neighbours(cell, false) & free).len());
                let Some(tightest) = room.position_min() else { return };
                first = tightest;
            }
            let start = starts.swap_remove(first);
            for style in shuffled(rng, self.styles) {
                self.draw(style, start, &digits, clues, rng);
            }
        }
    }

    fn draw(&self, style: &Style, start: Cell, digits: &[Digit], clues: &mut Vec<Rc<Drawn>>, rng: &mut Rng) {
        let (row, column) = (start.row(), start.column());
        let fitting = |cells: Vec<Cell>| self.fitting(style, cells, digits);
        let places: Vec<Vec<Cell>> = match style.shape {
            Shape::Area => {
                let free = Cells::full() - taken(clues, |shape| shape == Shape::Area);
                Vec::from_iter(area(start, free, digits, rng))
            }
            Shape::Line(shortest, longest) => {
                let free = Cells::full() - taken(clues, |shape| matches!(shape, Shape::Line(..)));
                let lengths = (shortest..=longest).rev().filter(|_| free.contains(start));
                let mut paths = lengths.flat_map(|length| [length; PATHS]);
                let line = paths.find_map(|length| fitting(path(start, length, free, clues, rng)?));
                return clues.extend(line);
            }
            Shape::Border => neighbours(start, false)
                .iter()
                .map(|other| vec![start.min(other), start.max(other)])
                .collect(),
            Shape::Corner if row == 8 || column == 8 => Vec::new(),
            Shape::Corner => vec![(0..4).map(|at| Cell::new(row + at / 2, column + at % 2)).collect()],
            Shape::Outside => vec![
                (0..9).map(|at| Cell::new(row, at)).collect(),
                (0..9).map(|at| Cell::new(at, column)).collect(),
            ],
        };
        for cells in places {
            if !clues.iter().any(|other| other.shape == Some(style.shape) && other.clue.cells == cells) {
                clues.extend(fitting(cells));
            }
        }
    }

    /// The style's clue on some cells, if the solution meets it.
    fn fitting(&self, style: &Style, cells: Vec<Cell>, digits: &[Digit]) -> Option<Rc<Drawn>> {
        let own = cells.iter().map(|cell| digits[cell.index()]);
        // A line that stays in one region has nothing to equal, and a zipper needs a middle.
        let is_idle = match style.kind {
            RegionSum => cells.iter().map(|&cell| self.variant.region_of(cell)).all_equal(),
            Zipper => cells.len().is_multiple_of(2),
            _ => false,
        };
        let total = own.clone().map(|digit| u32::from(digit.number())).sum();
        let listed = if style.kind == Quadruple { own.sorted().collect() } else { Vec::new() };
        let mut values = match &style.values {
            _ if is_idle => Vec::new(),
            Some(_) if style.kind == Cage => vec![Some(total)],
            Some(values) => values.clone().map(Some).collect(),
            None => vec![None],
        };
        let mut clue = Clue::new(style.kind, cells, None);
        clue.digits = listed;
        while let Some(value) = values.pop() {
            clue.value = value;
            let fillings = self.variant.fillings(&clue);
            if fillings.is_met_by(self.solution) {
                return Some(Rc::new(Drawn { clue, fillings, shape: Some(style.shape) }));
            }
        }
        None
    }
}

/// The cells of the clues that have some shapes.
fn taken(clues: &[Rc<Drawn>], has_shape: impl Fn(Shape) -> bool) -> Cells {
    let those = clues.iter().filter(|drawn| drawn.shape.is_some_and(&has_shape));
    those.fold(Cells::EMPTY, |all, drawn| all | drawn.fillings.cells())
}

/// Free cells that are joined by their sides, and whose digits differ.
fn area(start: Cell, free: Cells, digits: &[Digit], rng: &mut Rng) -> Option<Vec<Cell>> {
    let (mut cells, size) = (Cells::of(start) & free, CAGE_SIZES[random_below(rng, CAGE_SIZES.len())]);
    while cells.len() < CAGE_SIZES[CAGE_SIZES.len() - 1] {
        let is_new = |next: &Cell| cells.iter().all(|cell| digits[cell.index()] != digits[next.index()]);
        let beside = cells.iter().fold(Cells::EMPTY, |all, cell| all | neighbours(cell, false));
        let choices = (beside & free).iter().filter(is_new);
        // A cell that this cage would cut off is taken in, whatever the size.
        let cut_off = choices.clone().find(|&next| !neighbours(next, false).intersects(&(free - cells)));
        match cut_off.or_else(|| pick(rng, choices).filter(|_| cells.len() < size)) {
            Some(next) => cells.insert(next),
            None => break,
        }
    }
    (cells.len() > 1).then(|| cells.iter().collect())
}

/// A path through free cells that crosses neither itself nor a line, and does not turn back sharply.
fn path(start: Cell, length: usize, free: Cells, clues: &[Rc<Drawn>], rng: &mut Rng) -> Option<Vec<Cell>> {
    let mut cells = vec![start];
    while let &[.., last] = &cells[..]
        && cells.len() < length
    {
        let behind = cells.iter().rev().nth(1).map_or(Cells::EMPTY, |&cell| neighbours(cell, false));
        let with_corners = random_below(rng, 3) == 0;
        let choices = (neighbours(last, with_corners) & free) - behind - cells.iter().copied().collect();
        let next = pick(rng, choices)?;
        // The other diagonal of the square, if the step is diagonal.
        let across = [Cell::new(last.row(), next.column()), Cell::new(next.row(), last.column())];
        let is_crossed =
            |line: &[Cell]| line.windows(2).any(|step| across.iter().all(|end| step.contains(end)));
        let mut lines = clues.iter().filter(|drawn| matches!(drawn.shape, Some(Shape::Line(..))));
        if !across.contains(&last) && (is_crossed(&cells) || lines.any(|drawn| is_crossed(&drawn.clue.cells)))
        {
            return None;
        }
        cells.push(next);
    }
    Some(cells)
}
