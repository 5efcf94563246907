//! The grid, from the bottom layer to the top.

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Cell, Rules, SetKind};

use crate::font::Font;
use crate::geometry::{BOARD_SIDE, CELL, MARGIN, Point, rim};
use crate::look::Kind;
use crate::palette::{Colour, Palette};
use crate::route::Router;
use crate::scene::Scene;
use crate::svg::{Svg, square};
use crate::{bars, marks, rules};

const LABEL: Font = Font::regular(13.0);
const ROLE: Font = Font::bold(13.0);
const PENCILMARK: Font = Font::regular(15.0);
const PRINTED_PENCILMARK: Font = Font::regular(24.0);
const NOTE: Font = Font::regular(26.0);
/// These are small enough to fit between two lanes.
const GIVEN: Font = Font::bold(31.0);
const PLACED: Font = Font::regular(31.0);
/// The same two where there are no pencilmarks.
const ALONE: [Font; 2] = [Font::bold(52.0), Font::regular(52.0)];

/// CSS that enlarges the small text of a board that is inside an element as narrow as a phone. That element
/// must be a size container.
pub const PHONE_STYLE: &str = include_str!("phone.css");

pub fn draw(svg: &mut Svg, scene: &Scene) {
    if scene.is_played {
        svg.palette = svg.palette.for_play();
    }
    for cell in scene.pattern {
        svg.shade(Point::of_cell(cell), CELL, svg.palette.muted);
    }
    rules::under_lines(svg, scene);
    lines(svg, scene.rules);
    if !svg.palette.is_for_print {
        coordinates(svg, scene.rules);
    }
    rules::over_lines(svg, scene);
    for bar in scene.bars.iter().filter(|bar| bar.look.kind == Kind::Native(SetKind::Cell)) {
        if let Some(member) = bar.members.first().filter(|_| !bar.look.is_faded) {
            bars::cell(svg, bar.look.role, Point::of_cell(member.cell()), CELL);
        }
    }
    let mut router = Router::new(scene);
    let laid = scene.bars.iter().map(|bar| (bar, router.lay(bar))).collect_vec();
    for (bar, spans) in laid.iter().sorted_by_key(|(bar, _)| (!bar.look.is_faded, bar.look.role)) {
        bars::draw(svg, bar, spans);
    }
    for (bar, spans) in laid
        .iter()
        .filter(|(bar, _)| bar.look.kind == Kind::Virtual && !bar.look.is_faded && !scene.is_in_words)
    {
        if let Some(at) = router.clearing(spans) {
            bars::tag(svg, bar, at);
        }
    }
    digits(svg, scene, router.passed);
    beads(svg, scene);
    roles(svg, scene);
}

/// A frame round each cell that has a role, with the role as a tab on its top edge.
fn roles(svg: &mut Svg, scene: &Scene) {
    let Palette { paper, ink, .. } = svg.palette;
    for (cell, role) in &scene.labels {
        let (middle, width) =
            (Point::of_cell(*cell) - Point::new(0.0, CELL / 2.0 - 1.0), ROLE.width(role) + 10.0);
        let Point { x, y } = (middle - Point::new(width / 2.0, 8.0)).rounded();
        svg.group(format_args!(r#"data-role="{cell}""#), |svg| {
            svg.stroke(square(Point::of_cell(*cell), CELL - 4.0), ink, 1.6);
write!(svg, r#"<rect x="{x}" y="{y}" width="{width:.1}" height="16" rx="5" fill="{ink}" stroke="{paper}"/>"#);
            svg.text(Point::new(x + 5.0, y + 12.5), ROLE, paper, role);
        });
    }
}

/// The digits outside the logic. A halo keeps them readable where a bar runs under them.
fn digits(svg: &mut Svg, scene: &Scene, passed: Candidates) {
    let Palette { paper, muted, given, placed, is_bold, is_for_print, .. } = svg.palette;
    let mut write = |digits: Candidates, font: Font, colour: Colour, place: fn(Candidate) -> Point| {
        let each = |svg: &mut Svg, some: Candidates| {
            some.iter().for_each(|candidate| svg.label(place(candidate), font, candidate.digit()));
        };
        svg.labels(font, colour, |svg| {
            each(svg, digits - passed);
            let halo = format_args!(r#"stroke="{paper}" stroke-width="5" paint-order="stroke""#);
            svg.group(halo, |svg| each(svg, digits & passed));
        });
    };
    let in_middle = |candidate: Candidate| Point::of_cell(candidate.cell());
    let [bold, regular] = if scene.is_unmarked || is_bold { ALONE } else { [GIVEN, PLACED] };
    write(scene.givens, bold, given, in_middle);
    write(scene.placed, regular, placed, in_middle);
    write(scene.solved, regular, given, in_middle);
    let pencilmark = if is_for_print {
        PRINTED_PENCILMARK
    } else if is_bold {
        NOTE
    } else {
        PENCILMARK
    };
    write(scene.pencilmarks - scene.in_logic(), pencilmark, muted, Point::of);
}

fn beads(svg: &mut Svg, scene: &Scene) {
    let beads = scene.in_logic().iter().map(|candidate| (candidate, scene.marks_on(candidate)));
    for (candidate, marks) in beads.sorted_by_key(|(_, marks)| marks.len()) {
        let hooks = marks.iter().flat_map(|mark| mark.hooks());
        let hooks = hooks.map(|hook| format!(r#" data-{hook}="{candidate}""#)).join("");
        svg.group(
            format_args!(r#"transform="translate({})" data-bead=""{hooks}"#, Point::of(candidate)),
            |svg| {
                marks::draw(svg, candidate.digit(), scene.look_at(candidate), &marks);
            },
        );
    }
}

fn lines(svg: &mut Svg, rules: &Rules) {
    let Palette { cell_line, box_line, is_bold, .. } = svg.palette;
    let (thin, of_box, of_region) = if is_bold { (1.8, 6.0, 7.0) } else { (1.2, 2.0, 4.0) };
    let (along, end) = (|cells: f32| MARGIN + cells * CELL, BOARD_SIDE - MARGIN);
    let path = |lines: &[f32]| {
        lines.iter().map(|&line| format!("M{MARGIN} {0}H{end}M{0} {MARGIN}V{end}", along(line))).join("")
    };
    if rules.has_square_boxes() {
        svg.stroke(path(&[1.0, 2.0, 4.0, 5.0, 7.0, 8.0]), cell_line, thin);
        svg.stroke(path(&[0.0, 3.0, 6.0, 9.0]), box_line, of_box);
    } else {
        let region = |row, column| rules.variant().region_of(Cell::new(row, column));
        let borders = (0..9).cartesian_product(1..9).flat_map(|(line, gap)| {
            let (start, across) = (along(line as f32), along(gap as f32));
            let upright =
                (region(line, gap - 1) != region(line, gap)).then(|| format!("M{across} {start}v{CELL}"));
            upright.into_iter().chain(
                (region(gap - 1, line) != region(gap, line)).then(|| format!("M{start} {across}h{CELL}")),
            )
        });
        svg.stroke(path(&[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0]), cell_line, thin);
        svg.stroke(path(&[0.0, 9.0]) + &{ borders }.join(""), box_line, of_region);
    }
}

fn coordinates(svg: &mut Svg, rules: &Rules) {
    svg.labels(LABEL, svg.palette.muted, |svg| {
        for number in 1..=9_u8 {
            let (middle, edge) = (MARGIN + (f32::from(number) - 0.5) * CELL, MARGIN / 2.0 - rim(rules));
            svg.label(Point::new(edge, middle), LABEL, format_args!("r{number}"));
            svg.label(Point::new(middle, edge), LABEL, format_args!("c{number}"));
        }
    });
}
