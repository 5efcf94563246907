//! Each kind of clue, drawn as setters draw it. What lies under the candidates is pale, and signs keep to the gaps between them.

use itertools::Itertools;
use truthlink_notation::rule_names::{index_cell, is_little_killer, is_on_border};
use truthlink_sets::{Cell, Cells, Clue, ClueKind};

use crate::font::Font;
use crate::geometry::{CELL, Point, is_outside};
use crate::outline::outline;
use crate::palette::{Colour, Palette};
use crate::svg::{Svg, circle, square};

/// `phone.css` knows the first two by their sizes.
const TOTAL: Font = Font::bold(17.0);
const SIGN: Font = Font::bold(20.0);
const BOLD_TOTAL: Font = Font::bold(25.0);
const BOLD_SANDWICH: Font = Font::bold(36.0);
const OUTSIDE: Font = Font::bold(28.0);
const LISTED: Font = Font::bold(14.0);
/// The radius of a bulb, and of the circle at the end of a line.
const BULB: f32 = 34.0;
const GREY: Colour = Colour(0x858b96);

/// The order in which the parts of all the clues are painted.
#[derive(Clone, Copy, PartialEq)]
pub enum Layer {
    Wide,
    Thin,
    Signs,
}

pub struct Painter<'a> {
    pub clue: &'a Clue,
    pub all: &'a [Clue],
    /// The clues before it, which it must not hide.
    pub earlier: &'a [Clue],
    pub is_used: bool,
    /// The cells in whose corner a total would hide a pencilmark of a game.
    pub crowded: Cells,
}

/// The colour and the width of a kind that is told by those, as SudokuPad's setters mostly have them.
pub fn line_style(kind: ClueKind) -> Option<(Colour, f32)> {
    use ClueKind::*;
    Some(match kind {
        Whisper => (Colour(0x14c23c), 16.0),
        Renban => (Colour(0xd03cf0), 16.0),
        Nabner => (Colour(0xd8b400), 16.0),
        RegionSum => (Colour(0x1e9cf5), 16.0),
        Entropic => (Colour(0xff7a3c), 16.0),
        Modular => (Colour(0x00b5ad), 16.0),
        Zipper => (Colour(0x7a5cf0), 16.0),
        Palindrome => (GREY, 16.0),
        Between => (Colour(0x6c86c8), 8.0),
        Lockout => (Colour(0x2f66f0), 8.0),
        DoubleArrow => (Colour(0xe8483c), 8.0),
        _ => return None,
    })
}

fn cells_of(clue: &Clue) -> Cells {
    clue.cells.iter().copied().collect()
}

fn has_outline(clue: &Clue) -> bool {
    clue.kind == ClueKind::Cage
        || clue.kind == ClueKind::Sum && !is_on_border(clue) && !is_little_killer(clue)
}

fn are_apart(one: Cell, other: Cell) -> bool {
    one.row().abs_diff(other.row()).max(one.column().abs_diff(other.column())) > 1
}

/// A line across the grid for each pair of a clone would hide everything else.
fn is_clone(clue: &Clue) -> bool {
    matches!(clue.cells[..], [one, other] if clue.kind == ClueKind::Palindrome && are_apart(one, other))
}

/// The groups of cells that clones make equal.
fn clones(clues: &[Clue]) -> Vec<Cells> {
    clues.iter().filter(|clue| is_clone(clue)).map(cells_of).fold(Vec::new(), |groups, pair| {
        let (joined, apart): (Vec<Cells>, _) = groups.into_iter().partition(|group| group.intersects(&pair));
        [apart, vec![joined.into_iter().fold(pair, |all, group| all | group)]].concat()
    })
}

fn through(points: impl IntoIterator<Item = Point>) -> String {
    format!("M{}h0", points.into_iter().join("L"))
}

impl Painter<'_> {
    pub fn paint(&self, svg: &mut Svg, layer: Layer) {
        use ClueKind::*;
        let (clue, palette) = (self.clue, svg.palette);
        let points = clue.cells.iter().map(|&cell| Point::of_cell(cell)).collect_vec();
        let (first, last, value) = (points[0], points[points.len() - 1], clue.value.unwrap_or(0));
        let wide = |colour| {
            if self.is_used { palette.pale(colour).towards(colour, 0.25) } else { palette.pale(colour) }
        };
        let (colour, width) = line_style(clue.kind).unwrap_or((GREY, 0.0));
        // A line that runs along an earlier one of another kind is thinner, so that both show.
        let is_beside = |other: &Clue| {
            other.kind != clue.kind
                && !has_outline(other)
                && !is_outside(other)
                && (cells_of(other) & cells_of(clue)).len() > 1
        };
        let width = if self.earlier.iter().any(is_beside) { width / 2.0 } else { width };
        match (clue.kind, layer) {
            (_, Layer::Thin | Layer::Signs) if has_outline(clue) => self.cage(svg, layer),
            (_, Layer::Signs) if is_outside(clue) => self.outside(svg, &points),
            (_, Layer::Wide) if is_clone(clue) => {
                points.iter().for_each(|&at| svg.shade(at, CELL, palette.muted))
            }
            (_, Layer::Signs) if is_clone(clue) => {
                let count =
                    clones(self.all).iter().position(|cells| cells.contains(clue.cells[0])).unwrap_or(0);
                let name = format!("{}{}", char::from(b'a' + (count % 26) as u8), "'".repeat(count / 26));
                points
                    .iter()
                    .for_each(|&at| self.sign(svg, at + Point::new(15.0, 7.0 - CELL / 2.0), TOTAL, &name));
            }
            (Thermo | SlowThermo, Layer::Wide) => {
                svg.stroke(through(points.iter().copied()), wide(GREY), 24.0);
                svg.shape(circle(first, BULB), wide(GREY), "none", 0.0);
                if clue.kind == SlowThermo {
                    svg.stroke(through(points), palette.paper, 7.0);
                }
            }
            (Arrow, Layer::Thin) => self.arrow(svg, points.split_at(value as usize)),
            (Odd, Layer::Wide) => svg.shape(circle(first, 40.0), wide(GREY), "none", 0.0),
            (Even, Layer::Wide) => svg.shape(square(first, 78.0), wide(GREY), "none", 0.0),
            (Index, Layer::Wide) => {
                index_cell(clue)
                    .into_iter()
                    .for_each(|cell| svg.shade(Point::of_cell(cell), CELL, palette.elimination));
            }
            (Sum, Layer::Signs) => {
                let sign = [(5, "V"), (10, "X")].into_iter().find(|&(total, _)| total == value);
                let (middle, text) =
                    (first.between(last), sign.map_or(value.to_string(), |(_, sign)| sign.to_owned()));
                svg.larger_if_bold(middle, |svg| self.sign(svg, middle, SIGN, &text));
            }
            (Difference | Ratio, Layer::Thin) if !is_on_border(clue) => {
                svg.stroke(through(points), wide(GREY), 3.0)
            }
            (Difference | Ratio, Layer::Signs) => {
                svg.larger_if_bold(first.between(last), |svg| self.dot(svg, first.between(last)))
            }
            (Quadruple, Layer::Signs) => {
                let middle = points.iter().fold(Point::new(0.0, 0.0), |sum, &point| sum + point) * 0.25;
                svg.larger_if_bold(middle, |svg| self.quadruple(svg, middle));
            }
            (Between | Lockout | DoubleArrow, Layer::Thin) => {
                svg.stroke(through(shortened(&points, BULB, BULB)), wide(colour), width);
                for end in [first, last] {
                    let diamond = format!("M{}l38 38-38 38-38-38z", end - Point::new(0.0, 38.0));
                    svg.stroke(
                        if clue.kind == Lockout { diamond } else { circle(end, BULB) },
                        wide(colour),
                        width,
                    );
                }
            }
            (Between | Lockout | DoubleArrow, _) => {}
            (kind, Layer::Wide) if line_style(kind).is_some() => {
                svg.stroke(through(points), wide(colour), width);
                if kind == Whisper && value != 5 {
                    self.sign(svg, first + Point::new(15.0, 7.0 - CELL / 2.0), TOTAL, &format!("±{value}"));
                }
            }
            _ => {}
        }
    }

    fn ink(&self, palette: &Palette) -> Colour {
        if self.is_used { palette.ink } else { palette.given }
    }

    /// Text with a halo, which parts it from the lines beneath.
    fn sign(&self, svg: &mut Svg, at: Point, font: Font, text: &str) {
        let halo = format!(r#"stroke="{}" stroke-width="5" paint-order="stroke""#, svg.palette.paper);
        svg.labels(font, self.ink(&svg.palette), |svg| svg.group(halo, |svg| svg.label(at, font, text)));
    }

    /// A cage is dashed. A sum in which digits may repeat is dotted.
    fn cage(&self, svg: &mut Svg, layer: Layer) {
        let (cells, others) =
            (cells_of(self.clue), self.earlier.iter().filter(|other| has_outline(other)).map(cells_of));
        if layer == Layer::Thin {
            let gap = if svg.palette.is_bold { 10.0 } else { 5.0 };
            let inset = gap + 3.5 * (others.filter(|other| other.intersects(&cells)).count() % 3) as f32;
            let dashes = if self.clue.kind == ClueKind::Cage { "7 6" } else { "0.5 6" };
            let (ink, width) = (self.ink(&svg.palette), if self.is_used { 3.2 } else { 1.6 });
            svg.group(format_args!(r#"stroke-dasharray="{dashes}""#), |svg| {
                svg.stroke(outline(cells, inset), ink, width)
            });
        } else if let Some((total, first)) = self.clue.value.zip(cells.first()) {
            let (text, before) =
                (total.to_string(), others.filter(|other| other.first() == Some(first)).count());
            let (font, left, down) = if svg.palette.is_bold && !self.crowded.contains(first) {
                (BOLD_TOTAL, 7.0, 19.0)
            } else {
                (TOTAL, 4.0, 4.0)
            };
            let across = left + font.width(&text) / 2.0 + 30.0 * before as f32;
            self.sign(
                svg,
                Point::of_cell(first) + Point::new(across - CELL / 2.0, down - CELL / 2.0),
                font,
                &text,
            );
        }
    }

    fn dot(&self, svg: &mut Svg, middle: Point) {
        // The dots are white and black on any paper, since their names say so.
        let (white, black) = (Colour(0xffffff), Colour(0x000000));
        let (fill, text, usual) =
            if self.clue.kind == ClueKind::Ratio { (black, white, 2) } else { (white, black, 1) };
        let number = self.clue.value.filter(|&value| value != usual);
        svg.shape(
            circle(middle, if number.is_some() { 11.0 } else { 9.0 }),
            fill,
            self.ink(&svg.palette),
            2.0,
        );
        number
            .into_iter()
            .for_each(|number| svg.labels(LISTED, text, |svg| svg.label(middle, LISTED, number)));
    }

    fn quadruple(&self, svg: &mut Svg, middle: Point) {
        let (clue, palette) = (self.clue, svg.palette);
        svg.shape(circle(middle, 18.0), palette.paper, self.ink(&palette), 2.0);
        let rows = clue.digits.chunks(2).map(|row| row.iter().join("")).collect_vec();
        svg.labels(LISTED, palette.ink, |svg| {
            for (at, row) in rows.iter().enumerate() {
                svg.label(
                    middle + Point::new(0.0, 13.0 * at as f32 - 6.5 * (rows.len() - 1) as f32),
                    LISTED,
                    row,
                );
            }
        });
    }

    fn arrow(&self, svg: &mut Svg, (bulb, shaft): (&[Point], &[Point])) {
        let colour = svg.palette.tint(GREY, if self.is_used || svg.palette.is_bold { 0.1 } else { 0.4 });
        let (start, end) = (bulb[0], bulb[bulb.len() - 1]);
        let aside = if bulb.len() > 1 { (end - start).unit().normal() } else { Point::new(0.0, 1.0) } * BULB;
        let cap = |to: Point| format!("A{BULB} {BULB} 0 0 0 {to}");
        let pill = format!(
            "M{}L{}{}L{}{}",
            start + aside,
            end + aside,
            cap(end - aside),
            start - aside,
            cap(start + aside)
        );
        let from = bulb
            .iter()
            .copied()
            .min_by(|one, other| (*one - shaft[0]).length().total_cmp(&(*other - shaft[0]).length()));
        let line = shortened(&[&[from.unwrap_or(end)], shaft].concat(), BULB, 14.0);
        svg.stroke(
            pill + &through(line.iter().copied()) + &head(line[line.len() - 2], line[line.len() - 1], 13.0),
            colour,
            3.5,
        );
    }

    /// A sandwich is a bare number, an X-sum has a circle, a skyscraper a square, and a little killer an arrow.
    fn outside(&self, svg: &mut Svg, points: &[Point]) {
        let (clue, ink) = (self.clue, self.ink(&svg.palette));
        // A little killer of one cell cuts off a corner.
        let inward = points.get(1).map_or_else(
            || Point::new(CELL.copysign(5.0 * CELL - points[0].x), CELL.copysign(points[0].y - 5.0 * CELL)),
            |&second| second - points[0],
        );
        let is_same_place =
            |other: &&Clue| is_outside(other) && other.cells.iter().take(2).eq(clue.cells.iter().take(2));
        let aside =
            inward.unit().normal() * (40.0 * self.earlier.iter().filter(is_same_place).count() as f32);
        let at = points[0] - inward * if clue.kind == ClueKind::Sum { 0.86 } else { 0.8 } + aside;
        if self.is_used {
            svg.shape(circle(at, 25.0), svg.palette.tint(svg.palette.highlight, 0.6), "none", 0.0);
        }
        match clue.kind {
            ClueKind::XSum => svg.stroke(circle(at, 25.0), ink, 1.6),
            ClueKind::Skyscraper => svg.stroke(square(at, 38.0), ink, 1.6),
            ClueKind::Sum => {
                let [from, to] = [25.0, 46.0].map(|along| at + inward.unit() * along);
                svg.stroke(through([from, to]) + &head(from, to, 9.0), ink, 2.4);
            }
            _ => {}
        }
        let font =
            if svg.palette.is_bold && clue.kind == ClueKind::Sandwich { BOLD_SANDWICH } else { OUTSIDE };
        svg.labels(font, ink, |svg| svg.label(at, font, clue.value.unwrap_or(0)));
    }
}

/// A line of two points or more, with some of each end left off.
fn shortened(points: &[Point], at_start: f32, at_end: f32) -> Vec<Point> {
    let (mut line, last) = (points.to_vec(), points.len() - 1);
    line[0] = points[0] + (points[1] - points[0]).unit() * at_start;
    line[last] = points[last] + (points[last - 1] - points[last]).unit() * at_end;
    line
}

fn head(from: Point, tip: Point, size: f32) -> String {
    let back = (from - tip).unit() * size;
    through([tip + back + back.normal() * 0.7, tip, tip + back - back.normal() * 0.7])
}
