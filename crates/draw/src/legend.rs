//! The legend: a swatch and a label for each mark, painted by the code that paints the board.

use truthlink_sets::{ClueKind, SetKind};

use crate::clues::line_style;
use crate::font::Font;
use crate::geometry::Point;
use crate::look::{Kind, Look, Mark, Role};
use crate::palette::Palette;
use crate::route::Span;
use crate::scene::Scene;
use crate::svg::{Svg, circle, square};
use crate::{Theme, bars, marks};

const SWATCH: f32 = 40.0;
const SWATCH_CELL: f32 = 28.0;
const LABEL: Font = Font::regular(14.0);

const KINDS: [(Kind, &str, &str); 5] = [
    (Kind::Native(SetKind::Row), "Row truth", "Row link"),
    (Kind::Native(SetKind::Column), "Column truth", "Column link"),
    (Kind::Native(SetKind::Cell), "Cell truth", "Cell link"),
    (Kind::Native(SetKind::Box), "Box truth", "Box link"),
    (Kind::Virtual, "Virtual truth", "Virtual link"),
];

const CLUES: [(ClueKind, &str); 15] = [
    (ClueKind::Whisper, "Whisper"),
    (ClueKind::Renban, "Renban"),
    (ClueKind::Nabner, "Nabner"),
    (ClueKind::RegionSum, "Region sum"),
    (ClueKind::Entropic, "Entropic"),
    (ClueKind::Modular, "Modular"),
    (ClueKind::Zipper, "Zipper"),
    (ClueKind::Palindrome, "Palindrome or clone"),
    (ClueKind::Between, "Between"),
    (ClueKind::Lockout, "Lockout"),
    (ClueKind::DoubleArrow, "Double arrow"),
    (ClueKind::Index, "Index cell"),
    (ClueKind::Sandwich, "Sandwich"),
    (ClueKind::XSum, "X-sum"),
    (ClueKind::Skyscraper, "Skyscraper"),
];

#[derive(Clone, Copy)]
enum Entry {
    Bar(Kind, Role),
    /// Rank 0 links of every kind. The swatch is of this one.
    Rank0(Kind),
    Mark(Mark),
    Pattern,
    /// The cells of the clues and sums that are used.
    Used,
    /// The houses that a sum adds up.
    Area,
    /// A kind of clue that is told by its colour or its frame.
    Clue(ClueKind),
    Given,
    Placed,
}

/// Every mark, as a small `<svg>` that can stand inline in a page, and its label.
pub fn legend(theme: Theme) -> Vec<(String, &'static str)> {
    let swatch = |entry: Entry| {
        let mut svg = Svg::new(theme);
        entry.draw(&mut svg, Point::new(SWATCH, SWATCH) * 0.5);
        svg.finish((SWATCH, SWATCH), 0.0, r#"width="28" height="28" aria-hidden="true""#)
    };
    entries(KINDS[0].0).map(|(entry, label)| (swatch(entry), label)).collect()
}

/// Draws the entries that a scene uses in lines from a corner, and returns where they end below.
pub fn draw(svg: &mut Svg, scene: &Scene, corner: Point, width: f32) -> f32 {
    let rank0 = scene.bars.iter().find(|bar| bar.look.role == Role::Rank0Link);
    let (mut at, mut bottom) = (corner, corner.y);
    for (entry, label) in entries(rank0.map_or(KINDS[0].0, |bar| bar.look.kind)) {
        let label = if scene.is_in_words { entry.in_words().unwrap_or(label) } else { label };
        let has_only_boxes = scene.rules.has_square_boxes() && scene.rules.variant().houses.is_empty();
        let label = &if has_only_boxes {
            label.to_owned()
        } else {
            label.replace("Box", "Region").replace("box", "region")
        };
        if entry.is_used(scene) {
            let needed = SWATCH + 3.0 + LABEL.width(label);
            if at.x + needed > corner.x + width {
                at = Point::new(corner.x, bottom);
            }
            entry.draw(svg, at + Point::new(SWATCH, SWATCH) * 0.5);
            svg.text(at + Point::new(SWATCH + 3.0, SWATCH / 2.0 + 5.0), LABEL, svg.palette.ink, label);
            (at.x, bottom) = (at.x + needed + 10.0, at.y + SWATCH);
        }
    }
    bottom
}

fn entries(rank0: Kind) -> impl Iterator<Item = (Entry, &'static str)> {
    let truths = KINDS.map(|(kind, label, _)| (Entry::Bar(kind, Role::Truth), label));
    let links = KINDS.map(|(kind, _, label)| (Entry::Bar(kind, Role::Link), label));
    (truths.into_iter().chain(links))
        .chain([(Entry::Rank0(rank0), "Rank 0 link")])
        .chain(Mark::ALL.map(|mark| (Entry::Mark(mark), mark.label())))
        .chain(CLUES.map(|(kind, label)| (Entry::Clue(kind), label)))
        .chain([(Entry::Used, "Clue or sum in use"), (Entry::Area, "Houses that are added up")])
        .chain([(Entry::Pattern, "Pattern or cage"), (Entry::Given, "Given"), (Entry::Placed, "Placed")])
}

impl Entry {
    /// Its label beside an argument in words, where that differs.
    fn in_words(self) -> Option<&'static str> {
        let (needs, holds) = match self {
            Self::Mark(Mark::Occupied) => return Some("True here"),
            Self::Mark(Mark::Unoccupied) => return Some("Ruled out here"),
            Self::Bar(Kind::Native(SetKind::Row), _) => ("Row needs one", "Only one in the row"),
            Self::Bar(Kind::Native(SetKind::Column), _) => ("Column needs one", "Only one in the column"),
            Self::Bar(Kind::Native(SetKind::Cell), _) => ("Cell needs one", "Only one in the cell"),
            Self::Bar(Kind::Native(SetKind::Box), _) => ("Box needs one", "Only one in the box"),
            Self::Bar(Kind::Virtual, _) => ("One of these is true", "Not all of these"),
            _ => return None,
        };
        Some(if matches!(self, Self::Bar(_, Role::Truth)) { needs } else { holds })
    }

    fn is_used(self, scene: &Scene) -> bool {
        let mut looks = scene.bars.iter().filter(|bar| !bar.members.is_empty()).map(|bar| bar.look);
        match self {
            Self::Bar(kind, role) => {
                looks.any(|look| (look.kind.as_drawn(), look.role, look.is_faded) == (kind, role, false))
            }
            Self::Rank0(_) => looks.any(|look| look.role == Role::Rank0Link && !look.is_faded),
            Self::Mark(mark) => scene.marks.iter().any(|(used, on)| *used == mark && !on.is_empty()),
            Self::Used => !scene.used.cells.is_empty(),
            Self::Area => !scene.used.areas.is_empty(),
            Self::Clue(kind) => scene.rules.variant().clues.iter().any(|clue| clue.kind == kind),
            Self::Pattern => !scene.pattern.is_empty(),
            // Givens need no telling apart unless there are placed digits too.
            Self::Given | Self::Placed => !scene.givens.is_empty() && !scene.placed.is_empty(),
        }
    }

    fn draw(self, svg: &mut Svg, middle: Point) {
        let digit = |svg: &mut Svg, font, colour| {
            svg.labels(font, colour, |svg| svg.label(Point::new(0.0, 0.0), font, 5));
        };
        svg.group(format_args!(r#"transform="translate({middle})""#), |svg| match self {
            Self::Bar(kind, role) => bar(svg, kind, role),
            Self::Rank0(kind) => bar(svg, kind, Role::Rank0Link),
            Self::Mark(mark) => {
                let look = Look { kind: Kind::Native(SetKind::Cell), role: Role::Truth, is_faded: false };
                marks::draw(svg, 5, Some(look), &[mark]);
            }
            Self::Used => {
                (0..2).for_each(|_| svg.shade(Point::new(0.0, 0.0), SWATCH_CELL, svg.palette.highlight))
            }
            Self::Area => svg.stroke(square(Point::new(0.0, 0.0), SWATCH_CELL), svg.palette.sum_area(), 4.0),
            Self::Clue(kind) => {
                let (middle, Palette { given, elimination, .. }) = (Point::new(0.0, 0.0), svg.palette);
                match (kind, line_style(kind)) {
                    (_, Some((colour, width))) => {
                        return svg.stroke("M-10 0H10", svg.palette.pale(colour), width);
                    }
                    (ClueKind::Index, _) => return svg.shade(middle, SWATCH_CELL, elimination),
                    (ClueKind::XSum, _) => svg.stroke(circle(middle, 14.0), given, 1.6),
                    (ClueKind::Skyscraper, _) => svg.stroke(square(middle, 24.0), given, 1.6),
                    _ => {}
                }
                digit(svg, Font::bold(18.0), given);
            }
            Self::Pattern => svg.shade(Point::new(0.0, 0.0), SWATCH_CELL, svg.palette.muted),
            Self::Given => digit(svg, Font::bold(24.0), svg.palette.given),
            Self::Placed => digit(svg, Font::regular(24.0), svg.palette.placed),
        });
    }
}

fn bar(svg: &mut Svg, kind: Kind, role: Role) {
    let span = |from: (f32, f32), to: (f32, f32), aside: f32| Span {
        from: Point::new(from.0, from.1),
        to: Point::new(to.0, to.1),
        aside,
        is_arc: aside != 0.0,
    };
    let spans = match kind {
        Kind::Native(SetKind::Row) => vec![span((-14.0, 0.0), (14.0, 0.0), 0.0)],
        Kind::Native(SetKind::Column) => vec![span((0.0, -12.0), (0.0, 12.0), 0.0)],
        Kind::Native(SetKind::Cell) => {
            bars::cell(svg, role, Point::new(0.0, 0.0), SWATCH_CELL);
            vec![span((-6.0, 6.0), (6.0, -6.0), 0.0)]
        }
        Kind::Native(SetKind::Box | SetKind::House) => vec![span((-14.0, 5.0), (14.0, 5.0), -9.0)],
        Kind::Virtual => vec![span((-15.0, 5.0), (15.0, 5.0), -9.0)],
    };
    bars::paint(svg, Look { kind, role, is_faded: false }, &spans);
}
