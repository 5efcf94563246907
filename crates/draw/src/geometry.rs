//! Where things lie on the board.

use std::fmt;
use std::ops::{Add, Mul, Sub};

use truthlink_notation::rule_names::is_little_killer;
use truthlink_sets::{Candidate, Cell, Clue, ClueKind, Digit, Indexed, Rules};

/// The distance between neighbouring candidates of a cell.
pub const CANDIDATE_PITCH: f32 = 30.0;
/// The width and height of [`Diagram::board`](crate::Diagram::board), labels included.
pub const BOARD_SIDE: f32 = 2.0 * MARGIN + 9.0 * CELL;

pub const CELL: f32 = 96.0;
pub const MARGIN: f32 = 24.0;
/// The radius of the bead that marks a candidate of a set.
pub const BEAD: f32 = 10.0;

/// Whether a clue is written outside the grid.
pub fn is_outside(clue: &Clue) -> bool {
    matches!(clue.kind, ClueKind::Sandwich | ClueKind::XSum | ClueKind::Skyscraper) || is_little_killer(clue)
}

/// How far a board reaches past [`BOARD_SIDE`] on each side, to make room for the clues outside its grid.
pub fn rim(rules: &Rules) -> f32 {
    if rules.variant().clues.iter().any(is_outside) { 52.0 } else { 0.0 }
}

/// The middle of a candidate, as x and y on [`Diagram::board`](crate::Diagram::board).
pub fn centre(candidate: Candidate) -> (f32, f32) {
    let Point { x, y } = Point::of(candidate);
    (x, y)
}

/// A place or a direction. Displayed as in a path, to a tenth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn of_cell(cell: Cell) -> Self {
        let middle = |index: usize| MARGIN + (index as f32 + 0.5) * CELL;
        Self::new(middle(cell.column()), middle(cell.row()))
    }

    pub fn of(candidate: Candidate) -> Self {
        let index = candidate.digit().index();
        let place = Self::new((index % 3) as f32 - 1.0, (index / 3) as f32 - 1.0);
        Self::of_cell(candidate.cell()) + place * CANDIDATE_PITCH
    }

    pub fn nearest_candidate(self) -> Candidate {
        let place = |along: f32| {
            let line = (((along - MARGIN) / CELL) as usize).min(8);
            let from_middle = along - MARGIN - (line as f32 + 0.5) * CELL;
            (line, ((from_middle / CANDIDATE_PITCH + 1.5) as usize).min(2))
        };
        let ((column, across), (row, down)) = (place(self.x), place(self.y));
        Candidate::new(Cell::new(row, column), Digit::from_index(down * 3 + across))
    }

    /// The point halfway to another.
    pub fn between(self, other: Self) -> Self {
        (self + other) * 0.5
    }

    pub fn is_on_grid(self) -> bool {
        [self.x, self.y].iter().all(|along| (MARGIN..=BOARD_SIDE - MARGIN).contains(along))
    }

    pub fn is_on_box_line(self) -> bool {
        [self.x, self.y].iter().any(|along| (along - MARGIN + 4.0) as u32 % (3 * CELL as u32) < 8)
    }

    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn unit(self) -> Self {
        self * self.length().max(f32::EPSILON).recip()
    }

    /// The same direction, turned by a right angle.
    pub fn normal(self) -> Self {
        Self::new(-self.y, self.x)
    }

    pub fn rounded(self) -> Self {
        Self::new((self.x * 10.0).round() / 10.0, (self.y * 10.0).round() / 10.0)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { x, y } = self.rounded();
        write!(f, "{x} {y}")
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
