//! The whole picture, from top to bottom: heading, board, legend and the logic's text.

use itertools::Itertools;
use truthlink_notation::phrases::name_and_rank;

use crate::font::Font;
use crate::geometry::{BOARD_SIDE, MARGIN, Point, rim};
use crate::palette::Palette;
use crate::scene::Scene;
use crate::svg::{Svg, escape};
use crate::{Diagram, board, caption, legend};

const PADDING: f32 = 8.0;
const WIDTH: f32 = BOARD_SIDE + 2.0 * PADDING;
/// Text lines up with the grid's edges.
const LEFT: f32 = PADDING + MARGIN;
const MEASURE: f32 = WIDTH - 2.0 * LEFT;

const TITLE: Font = Font::bold(24.0);
const TEXT: Font = Font::regular(16.0);
const LABEL: Font = Font::bold(16.0);
const LEADING: f32 = 24.0;
const MOST_TITLE_LINES: usize = 2;
const MOST_ENTRY_LINES: usize = 5;
const MOST_PASSAGE_LINES: usize = 40;

/// Draws the picture, with some markup at its head.
pub fn draw(diagram: &Diagram<'_>, head: &str) -> String {
    let (scene, mut svg) = (Scene::new(diagram), Svg::new(diagram.theme));
    let (title, top) = heading(&mut svg, diagram);
    let (rim, mut transform) = (rim(scene.rules), format!("translate({PADDING} {top})"));
    if rim > 0.0 {
        transform += &format!(" scale({:.4}) translate({rim} {rim})", BOARD_SIDE / (BOARD_SIDE + 2.0 * rim));
    }
    svg.group(format_args!(r#"transform="{transform}""#), |svg| board::draw(svg, &scene));
    let below = legend::draw(&mut svg, &scene, Point::new(LEFT, top + BOARD_SIDE - MARGIN + 10.0), MEASURE);
    // An even height is a whole number of pixels in the PNG.
    let height = ((text(&mut svg, diagram, below + 8.0) + MARGIN) / 2.0).ceil() * 2.0;
    let paper = svg.palette.paper;
    svg.prepend(&format!(r#"{head}<rect width="{WIDTH}" height="{height}" fill="{paper}"/>"#));
    let name = if title.is_empty() {
        if diagram.is_bare { "A puzzle" } else { "A logic on its grid" }.to_owned()
    } else {
        escape(&title)
    };
    svg.finish(
        (WIDTH, height),
        0.0,
        format_args!(r#"width="{WIDTH}" height="{height}" role="img" aria-label="{name}""#),
    )
}

/// Returns the title as it was drawn, and where the heading ends below.
fn heading(svg: &mut Svg, diagram: &Diagram<'_>) -> (String, f32) {
    let name = diagram.verified.and_then(truthlink_patterns::name);
    let wrap =
        |title: &str| Some(TITLE.wrap(title, MEASURE, MOST_TITLE_LINES)).filter(|lines| !lines.is_empty());
    let lines = diagram.title.and_then(wrap).or_else(|| wrap(name.as_deref()?)).unwrap_or_default();
    let mut y = 12.0;
    for line in &lines {
        y += 30.0;
        svg.text(Point::new(LEFT, y), TITLE, svg.palette.ink, line);
    }
    let title = lines.iter().join(" ");
    if diagram.verified.is_some() && diagram.passage.is_none() {
        let name = name.filter(|name| !name.eq_ignore_ascii_case(&title));
        for line in TEXT.wrap(&name_and_rank(name.as_deref(), diagram.logic), MEASURE, 1) {
            y += LEADING;
            svg.text(Point::new(LEFT, y), TEXT, svg.palette.muted, &line);
        }
    }
    (title, y + 10.0)
}

/// Returns the baseline of the last line.
fn text(svg: &mut Svg, diagram: &Diagram<'_>, top: f32) -> f32 {
    let Palette { ink, elimination, cell_line, .. } = svg.palette;
    svg.stroke(format_args!("M{LEFT} {top}h{MEASURE}"), cell_line, 1.2);
    if let Some((_, passage)) = diagram.passage {
        let mut y = top + 4.0;
        for line in TEXT.wrap(passage, MEASURE, MOST_PASSAGE_LINES) {
            y += LEADING;
            svg.text(Point::new(LEFT, y), TEXT, ink, &line);
        }
        return y;
    }
    let entries = caption::entries(diagram);
    let indent = entries.iter().map(|entry| LABEL.width(&entry.label)).fold(0.0, f32::max) + 16.0;
    let mut y = top + 4.0;
    for entry in entries {
        y += LEADING;
        svg.text(
            Point::new(LEFT, y),
            LABEL,
            if entry.is_elimination { elimination } else { ink },
            &entry.label,
        );
        for (index, line) in TEXT.wrap(&entry.text, MEASURE - indent, MOST_ENTRY_LINES).iter().enumerate() {
            y += if index > 0 { LEADING } else { 0.0 };
            svg.text(Point::new(LEFT + indent, y), TEXT, ink, line);
        }
    }
    y
}
