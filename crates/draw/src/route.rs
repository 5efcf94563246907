//! Finds each bar a way between its candidates.
//!
//! Digits 1, 2 and 3 of a row lie on one line, so straight bars would hide each other and seem to
//! hold what they only pass. A bar is therefore a tree of spans from one member to the next, and each
//! span takes the cheapest of a few ways: straight, or aside into a lane between the candidates.
//!
//! ```text
//!        .-----------------.
//!      (1) (2)  3     4   (1) (2)
//!            '-----------------'
//! ```
//!
//! Spans of boxes and virtual sets are arcs, which tells them from rows and columns without colour.

use std::f32::consts::PI;
use std::fmt;

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Indexed, SetKind};

use crate::geometry::{BEAD, BOARD_SIDE, Point};
use crate::look::Kind;
use crate::scene::{Bar, Scene};

/// How far aside a span may run. At 15 it is midway between two lines of candidates.
const LANES: &[f32] = &[0.0, -15.0, 15.0, -22.5, 22.5, -7.5, 7.5];
/// How far a span runs on for each step aside. At 1, a row's and a column's would leave a bead as one.
const SHOULDER: f32 = 1.7;
/// How far an arc may bow.
const BOWS: &[f32] = &[-14.0, 14.0, -19.0, 19.0, -9.0, 9.0, -26.0, 26.0, -36.0, 36.0, -48.0, 48.0];

/// The distance between the points at which a way is judged, and what each can cost.
const STEP: f32 = 5.0;
const ALONG_A_BAR: f32 = 30.0;
const OFF_THE_GRID: f32 = 30.0;
const UNDER_A_BEAD: f32 = 12.0;
const UNDER_A_DIGIT: f32 = 1.5;
const ON_A_BOX_LINE: f32 = 0.1;

/// The side of a square of the map of bars already laid. A bar covers five across.
const SQUARE: f32 = 2.5;
const SQUARES: usize = (BOARD_SIDE / SQUARE) as usize + 1;

/// A part of a bar. Displayed as a path.
#[derive(Clone, Copy)]
pub struct Span {
    pub from: Point,
    pub to: Point,
    /// How far its middle lies to the side of the straight line.
    pub aside: f32,
    pub is_arc: bool,
}

impl Span {
    fn length(&self) -> f32 {
        (self.to - self.from).length()
    }

    fn shift(&self) -> Point {
        (self.to - self.from).unit().normal() * self.aside
    }

    fn middle(&self) -> Point {
        (self.from + self.to) * 0.5 + self.shift()
    }

    /// The span as straight pieces, which for an arc are near enough.
    fn corners(&self) -> Vec<Point> {
        let Self { from, to, aside, is_arc } = *self;
        let shift = self.shift();
        if is_arc {
            let at = |share: f32| from + (to - from) * share + shift * (4.0 * share * (1.0 - share));
            (0..=8).map(|eighth| at(eighth as f32 / 8.0)).collect()
        } else if aside == 0.0 {
            vec![from, to]
        } else {
            let shoulder = (to - from).unit() * (aside.abs() * SHOULDER).min(self.length() / 2.0);
            vec![from, from + shoulder + shift, to - shoulder + shift, to]
        }
    }

    /// Points along it, with its direction and heading at each, but none under the beads at its ends.
    fn walk(&self, step: f32) -> impl Iterator<Item = (Point, Point, u32)> {
        let pieces =
            self.corners().into_iter().tuple_windows().flat_map(move |(from, to): (Point, Point)| {
                let (way, count) = (to - from, ((to - from).length() / step).round());
                let heading = (way.y.atan2(way.x).rem_euclid(PI) / PI * 16.0).round() as u32;
                let (direction, stride) = (way.unit(), way * count.recip());
                (0..count as usize)
                    .map(move |index| (from + stride * (index as f32 + 0.5), direction, heading))
            });
        pieces.filter(|&(at, ..)| (at - self.from).length() > BEAD && (at - self.to).length() > BEAD)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_arc {
            write!(f, "M{}Q{} {}", self.from, self.middle() + self.shift(), self.to)
        } else {
            write!(f, "M{}", self.corners().iter().format("L"))
        }
    }
}

pub struct Router {
    beads: Candidates,
    digits: Candidates,
    /// The large digit of each cell that has one.
    solved: [Option<Candidate>; Cell::COUNT],
    /// For each square, a bit for each of 16 headings in which a bar runs over it. Bars may cross.
    taken: Vec<u16>,
    /// The candidates that some bar runs under.
    pub passed: Candidates,
}

impl Router {
    pub fn new(scene: &Scene) -> Self {
        let taken = vec![0; SQUARES * SQUARES];
        let mut solved = [None; Cell::COUNT];
        for digit in scene.givens | scene.placed | scene.solved {
            solved[digit.cell().index()] = Some(digit);
        }
        Self { beads: scene.in_logic(), digits: scene.pencilmarks, solved, taken, passed: Candidates::EMPTY }
    }

    /// Lays a bar, clear of those laid before it.
    pub fn lay(&mut self, bar: &Bar) -> Vec<Span> {
        let (kind, members) = (bar.look.kind, bar.members.iter().collect_vec());
        if let [only] = members[..] {
            return vec![stub(Point::of(only), kind)];
        }
        let is_arc = matches!(kind, Kind::Native(SetKind::Box | SetKind::House) | Kind::Virtual);
        let mut spans: Vec<Span> = Vec::new();
        for (from, to) in spanning_tree(&members) {
            let straight = Span { from, to, aside: 0.0, is_arc };
            let is_short = straight.length() < 4.5 * BEAD;
            let mut best = (straight, f32::INFINITY);
            for &aside in if is_arc && !is_short { BOWS } else { LANES } {
                let span = Span { aside, ..straight };
                let keeps_lane = spans.last().is_some_and(|last| last.aside == aside);
                let detour = aside.abs() * if keeps_lane && !is_arc { 0.06 } else { 0.1 };
                if let Some(cost) = self.cost(&span, detour, best.1) {
                    best = (span, cost);
                }
            }
            self.take(&best.0);
            spans.push(best.0);
        }
        spans
    }

    /// The point of a bar that is furthest from any digit, if one is clear enough for a tag.
    pub fn clearing(&self, spans: &[Span]) -> Option<Point> {
        let room = |at: Point| {
            let near = [-16.0, 0.0, 16.0].into_iter().cartesian_product([-16.0, 0.0, 16.0]);
            let near = near.map(|(x, y)| (at + Point::new(x, y)).nearest_candidate());
            let distance = |candidate: Candidate| match self.digits.contains(candidate) {
                true => (Point::of(candidate) - at).length(),
                false if self.solved[candidate.cell().index()].is_some() => {
                    (Point::of_cell(candidate.cell()) - at).length() - 8.0
                }
                false => f32::INFINITY,
            };
            near.map(distance).fold(40.0, f32::min)
        };
        let points = spans.iter().flat_map(|span| span.walk(STEP)).map(|(at, ..)| (at, room(at)));
        points.filter(|&(_, room)| room > 2.0 * BEAD).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(at, _)| at)
    }

    /// What a way costs, if that is under the limit.
    fn cost(&self, span: &Span, detour: f32, limit: f32) -> Option<f32> {
        let add = |cost: f32| (cost < limit).then_some(cost);
        span.walk(STEP).try_fold(add(detour)?, |mut cost, (at, _, heading)| {
            if !at.is_on_grid() {
                cost += OFF_THE_GRID;
            } else if self.taken[square(at)] & 1_u16.rotate_left(heading) != 0 {
                cost += ALONG_A_BAR;
            } else if at.is_on_box_line() {
                cost += ON_A_BOX_LINE;
            }
            if let Some(candidate) = self.candidate_over(span, at) {
                cost += if self.beads.contains(candidate) { UNDER_A_BEAD } else { UNDER_A_DIGIT };
            }
            add(cost)
        })
    }

    /// The candidate, other than the span's ends, that a bar at this point would touch.
    fn candidate_over(&self, span: &Span, at: Point) -> Option<Candidate> {
        let candidate = at.nearest_candidate();
        let (candidate, middle, reach) = match self.solved[candidate.cell().index()] {
            Some(solved) => (solved, Point::of_cell(solved.cell()), 14.5),
            None if self.beads.contains(candidate) => (candidate, Point::of(candidate), BEAD + 3.5),
            None if self.digits.contains(candidate) => (candidate, Point::of(candidate), BEAD),
            None => return None,
        };
        ((at - middle).length() < reach && middle != span.from && middle != span.to).then_some(candidate)
    }

    fn take(&mut self, span: &Span) {
        for (at, direction, heading) in span.walk(SQUARE) {
            for across in [-2.0, -1.0, 0.0, 1.0, 2.0] {
                let square = square(at + direction.normal() * (across * SQUARE));
                self.taken[square] |= 0b111_u16.rotate_left(heading + 15);
            }
            self.passed.extend(self.candidate_over(span, at));
        }
    }
}

fn square(at: Point) -> usize {
    let index = |along: f32| ((along / SQUARE) as usize).min(SQUARES - 1);
    index(at.y) * SQUARES + index(at.x)
}

/// The bar of a set of one candidate, which sticks out of its bead in the direction of its kind.
fn stub(at: Point, kind: Kind) -> Span {
    let reach = match kind {
        Kind::Native(SetKind::Row) => Point::new(16.0, 0.0),
        Kind::Native(SetKind::Column) => Point::new(0.0, 16.0),
        Kind::Native(SetKind::Cell) => Point::new(11.0, 11.0),
        Kind::Native(SetKind::Box | SetKind::House) | Kind::Virtual => Point::new(11.0, -11.0),
    };
    Span { from: at - reach, to: at + reach, aside: 0.0, is_arc: false }
}

/// The shortest spans that join some candidates, by Prim's algorithm.
fn spanning_tree(members: &[Candidate]) -> Vec<(Point, Point)> {
    let Some((&first, rest)) = members.split_first() else { return Vec::new() };
    let length = |&(from, to): &(Point, Point)| (to - from).length();
    let mut offers = rest.iter().map(|&member| (Point::of(first), Point::of(member))).collect_vec();
    let mut tree = Vec::new();
    while let Some(index) = offers.iter().map(length).position_min_by(f32::total_cmp) {
        let (from, joined) = offers.remove(index);
        tree.push((from, joined));
        for offer in offers.iter_mut().filter(|offer| length(&(joined, offer.1)) <= length(offer)) {
            offer.0 = joined;
        }
    }
    tree
}
