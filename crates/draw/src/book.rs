//! A book of puzzles, as PDF. Each page is one SVG, whose units are points.

use itertools::Itertools;
use krilla::Document;
use krilla::geom::Size;
use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use truthlink_notation::rule_names::stated_rules;
use truthlink_sets::Position;
use truthlink_words::phrase::capital;

use crate::font::Font;
use crate::geometry::{BOARD_SIDE, MARGIN, Point, rim};
use crate::palette::Palette;
use crate::scene::Scene;
use crate::svg::Svg;
use crate::{Diagram, Theme, board, legend, png};

const EDGE: f32 = 42.0;
const GUTTER: f32 = 20.0;
/// The room for a page's title, and for the line above each grid.
const TITLE_HEIGHT: f32 = 28.0;
const HEADING_HEIGHT: f32 = 16.0;
const TITLE: Font = Font::bold(15.0);
const NUMBER: Font = Font::bold(11.0);
const TEXT: Font = Font::regular(9.0);
const RULES: Font = Font::regular(7.5);
const RULES_LEADING: f32 = 9.5;
/// A page has fewer puzzles than were asked for if their rules would leave the grids smaller than this.
const SMALLEST_SIDE: f32 = 160.0;
/// The legend is drawn for a board of full size.
const LEGEND_SCALE: f32 = 0.45;
const ANSWERS: Layout = Layout { columns: 3, rows: 4 };

/// A size of paper.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 millimetres.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

/// One puzzle of a book.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The puzzle. Its candidates are printed only if some that its digits allow are crossed out.
    pub puzzle: Position,
    /// What stands opposite its number, such as its grade.
    pub note: String,
    /// Its full grid, for the pages at the back.
    pub answer: Option<Position>,
}

impl Entry {
    /// A puzzle with no note and no answer.
    pub fn new(puzzle: Position) -> Self {
        Self { puzzle, note: String::new(), answer: None }
    }
}

/// Numbered puzzles, each with its rules, and then their answers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Book {
    /// The puzzles, in order.
    pub entries: Vec<Entry>,
    /// The size of its pages.
    pub paper: Paper,
    /// How many puzzles a page has, from 1 to 6. A page has fewer if long rules need the room.
    pub per_page: usize,
    /// What heads each page.
    pub title: Option<String>,
}

#[derive(Clone, Copy)]
struct Layout {
    columns: usize,
    rows: usize,
}

impl Layout {
    fn of(puzzles: usize) -> Self {
        let columns = if puzzles > 2 { 2 } else { 1 };
        Self { columns, rows: puzzles.div_ceil(columns) }
    }
}

/// One grid of a page, and the text that goes with it.
struct Slot<'a> {
    number: usize,
    position: &'a Position,
    note: &'a str,
    has_rules: bool,
}

impl Book {
    /// The book as a PDF file. The same book gives the same bytes.
    ///
    /// # Errors
    /// If the title needs one of the system's fonts, and that cannot be embedded.
    pub fn pdf(&self) -> Result<Vec<u8>, String> {
        let (mut document, (width, height)) = (Document::new(), self.size());
        let size = Size::from_wh(width, height).expect("paper has a size");
        document
            .set_metadata(Metadata::new().title(self.title.clone().unwrap_or_else(|| "Sudoku".to_owned())));
        for svg in self.pages() {
            let mut page = document.start_page_with(PageSettings::new(size));
            let mut surface = page.surface();
            surface.draw_svg(&png::parse(&svg), size, SvgSettings::default());
            surface.finish();
        }
        document.finish().map_err(|error| format!("the PDF could not be made: {error:?}"))
    }

    fn size(&self) -> (f32, f32) {
        if self.paper == Paper::Letter { (612.0, 792.0) } else { (595.3, 841.9) }
    }

    /// Each page as SVG.
    fn pages(&self) -> Vec<String> {
        let numbered = || (1..).zip(&self.entries);
        let puzzles = numbered()
            .map(|(number, entry)| Slot {
                number,
                position: &entry.puzzle,
                note: &entry.note,
                has_rules: true,
            })
            .collect_vec();
        let answers = numbered()
            .filter_map(|(number, it)| {
                Some(Slot { number, position: it.answer.as_ref()?, note: "", has_rules: false })
            })
            .collect_vec();
        let (mut pages, mut rest, title) = (Vec::new(), &puzzles[..], self.title.as_deref());
        while !rest.is_empty() {
            let first = |count: usize| &rest[..count.min(rest.len())];
            let fits = |&count: &usize| self.side(title, first(count), Layout::of(count)) >= SMALLEST_SIDE;
            let count = (2..=self.per_page.min(6)).rev().find(fits).unwrap_or(1);
            pages.push(self.page(pages.len() + 1, title, first(count), Layout::of(count)));
            rest = &rest[first(count).len()..];
        }
        for slots in answers.chunks(ANSWERS.columns * ANSWERS.rows) {
            pages.push(self.page(pages.len() + 1, Some("Answers"), slots, ANSWERS));
        }
        pages
    }

    /// The top left corner of a page's first slot, and the size of each.
    fn slots(&self, title: Option<&str>, layout: Layout) -> (Point, Point) {
        let ((width, height), top) = (self.size(), EDGE + title.map_or(0.0, |_| TITLE_HEIGHT));
        let share = |length: f32, count: usize| (length + GUTTER) / count as f32 - GUTTER;
        let room =
            Point::new(share(width - 2.0 * EDGE, layout.columns), share(height - EDGE - top, layout.rows));
        (Point::new(EDGE, top), room)
    }

    /// The grids of a page are all of one size, which leaves room for the longest rules.
    fn side(&self, title: Option<&str>, slots: &[Slot<'_>], layout: Layout) -> f32 {
        let (_, room) = self.slots(title, layout);
        let rules = slots.iter().map(|slot| slot.rules(&mut blank(), room.x)).fold(0.0, f32::max);
        room.x.min(room.y - HEADING_HEIGHT - rules)
    }

    fn page(&self, number: usize, title: Option<&str>, slots: &[Slot<'_>], layout: Layout) -> String {
        let ((width, height), mut svg) = (self.size(), blank());
        if let Some(line) = title.and_then(|title| TITLE.wrap(title, width - 2.0 * EDGE, 1).pop()) {
            svg.text(
                Point::new((width - TITLE.width(&line)) / 2.0, EDGE + 10.0),
                TITLE,
                svg.palette.ink,
                &line,
            );
        }
        let ((first, room), side) =
            (self.slots(title, layout), self.side(title, slots, layout).max(TITLE_HEIGHT));
        for (at, slot) in slots.iter().enumerate() {
            let (across, down) = ((at % layout.columns) as f32, (at / layout.columns) as f32);
            let corner =
                first + Point::new(across * (room.x + GUTTER), down * (room.y + GUTTER) + HEADING_HEIGHT);
            let (grid, rules) =
                (corner + Point::new((room.x - side) / 2.0, 0.0), corner + Point::new(0.0, side));
            svg.group(format_args!(r#"transform="translate({grid})""#), |svg| slot.grid(svg, side));
            svg.group(format_args!(r#"transform="translate({rules})""#), |svg| _ = slot.rules(svg, room.x));
        }
        let folio = number.to_string();
        svg.text(
            Point::new((width - TEXT.width(&folio)) / 2.0, height - EDGE / 2.0),
            TEXT,
            svg.palette.muted,
            &folio,
        );
        svg.finish((width, height), 0.0, format_args!(r#"width="{width}" height="{height}""#))
    }
}

fn blank() -> Svg {
    let mut svg = Svg::new(Theme::Light);
    svg.palette = Palette::for_print();
    svg
}

impl Slot<'_> {
    /// The grid's top left corner is at the origin.
    fn grid(&self, svg: &mut Svg, side: f32) {
        let (ink, rim) = (svg.palette.ink, rim(self.position.rules()));
        svg.text(Point::new(0.0, -5.0), NUMBER, ink, &self.number.to_string());
        svg.text(Point::new(side - TEXT.width(self.note), -5.0), TEXT, ink, self.note);
        let (scale, shift) = (side / (BOARD_SIDE + 2.0 * (rim - MARGIN)), rim - MARGIN);
        svg.group(format_args!(r#"transform="scale({scale:.4}) translate({shift} {shift})""#), |svg| {
            board::draw(svg, &Scene::new(&Diagram::puzzle(self.position)));
        });
    }

    /// Writes the rules and the colours of the lines from the origin down, and returns their height.
    fn rules(&self, svg: &mut Svg, width: f32) -> f32 {
        if !self.has_rules || self.position.rules().is_classic() {
            return 0.0;
        }
        let text =
            stated_rules(self.position.rules().variant()).iter().map(|rule| capital(rule) + ".").join(" ");
        let mut y = 3.0;
        for line in RULES.wrap(&text, width, usize::MAX) {
            y += RULES_LEADING;
            svg.text(
                Point::new((width - RULES.width(line.trim_end())) / 2.0, y),
                RULES,
                svg.palette.ink,
                &line,
            );
        }
        let (scene, mut bottom) = (Scene::new(&Diagram::puzzle(self.position)), 0.0);
        svg.group(format_args!(r#"transform="translate(0 {y}) scale({LEGEND_SCALE})""#), |svg| {
            let indent = width / 8.0 / LEGEND_SCALE;
            bottom = legend::draw(svg, &scene, Point::new(indent, 0.0), width / LEGEND_SCALE - indent);
        });
        y + bottom * LEGEND_SCALE
    }
}

#[cfg(test)]
mod tests {
    use truthlink_sets::{Cell, Clue, ClueKind, Rules, Variant, generate};

    use super::*;

    #[test]
    fn long_rules_are_whole_and_take_the_room_of_other_puzzles_and_a_title_stays_text() {
        let (mut variant, line) =
            (Variant::default(), (0..3).map(|column| Cell::new(0, column)).collect_vec());
        let kinds =
            [ClueKind::Renban, ClueKind::Between, ClueKind::Entropic, ClueKind::Modular, ClueKind::Zipper];
        variant.clues.extend(kinds.map(|kind| Clue::new(kind, line.clone(), None)));
        let entry = |rules| Entry::new(generate(1).under(rules));
        let book = |rules| Book {
            entries: vec![entry(rules); 6],
            per_page: 6,
            title: Some("<b>&".into()),
            ..Book::default()
        };
        let (plain, ruled) = (book(Rules::classic()).pages(), book(Rules::of(&variant).unwrap()).pages());
        assert_eq!((plain.len(), ruled.len()), (1, 2));
        assert!(plain[0].contains("&lt;b&gt;&amp;") && ruled[0].contains("digit.</text>"));
    }
}
