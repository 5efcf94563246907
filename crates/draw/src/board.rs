//! The grid, from the bottom layer to the top.

use itertools::Itertools;
use truthlink_sets::{Candidates, SetKind};

use crate::font::Font;
use crate::geometry::{BOARD_SIDE, CELL, MARGIN, Point};
use crate::palette::{Colour, Palette};
use crate::route::Router;
use crate::scene::{Kind, Look, Role, Scene};
use crate::svg::Svg;
use crate::{bars, marks};

const LABEL: Font = Font::regular(13.0);
const PENCILMARK: Font = Font::regular(15.0);
const GIVEN: Font = Font::bold(40.0);
const PLACED: Font = Font::regular(40.0);

pub fn draw(svg: &mut Svg, scene: &Scene) {
    let Palette { paper, muted, given, placed, .. } = svg.palette;
    shade_cell_truths(svg, scene);
    lines(svg);
    solved_cells(svg, scene.givens, GIVEN, given);
    solved_cells(svg, scene.placed, PLACED, placed);
    solved_cells(svg, scene.solved, PLACED, given);

    let mut router = Router::new(scene);
    let laid = scene.bars.iter().map(|bar| (bar, router.lay(bar))).collect_vec();
    for (bar, spans) in laid.iter().sorted_by_key(|(bar, _)| (!bar.look.is_faded, bar.look.role)) {
        bars::draw(svg, bar, spans);
    }
    for (bar, spans) in laid.iter().filter(|(bar, _)| bar.look.kind == Kind::Virtual && !bar.look.is_faded) {
        bars::tag(svg, bar, spans);
    }

    let plain = scene.pencilmarks - scene.in_logic();
    let pencil = |svg: &mut Svg, some: Candidates| {
        some.iter().for_each(|candidate| svg.label(Point::of(candidate), PENCILMARK, candidate.digit()));
    };
    svg.labels(PENCILMARK, muted, |svg| {
        pencil(svg, plain - router.passed);
        let halo = format_args!(r#"stroke="{paper}" stroke-width="5" paint-order="stroke""#);
        svg.group(halo, |svg| pencil(svg, plain & router.passed));
    });
    let beads = scene.in_logic().iter().map(|candidate| (candidate, scene.marks_on(candidate)));
    for (candidate, marks) in beads.sorted_by_key(|(_, marks)| marks.len()) {
        let hooks = marks.iter().flat_map(|mark| mark.hooks());
        let hooks = hooks.map(|hook| format!(r#" data-{hook}="{candidate}""#)).join("");
        svg.group(format_args!(r#"transform="translate({})"{hooks}"#, Point::of(candidate)), |svg| {
            marks::draw(svg, candidate.digit(), scene.look_at(candidate), &marks);
        });
    }
}

/// The bar of a cell is short, so the whole cell is tinted too.
fn shade_cell_truths(svg: &mut Svg, scene: &Scene) {
    let look = Look { kind: Kind::Native(SetKind::Cell), role: Role::Truth, is_faded: false };
    let colour = svg.palette.of_kind(look.kind);
    for member in scene.bars.iter().filter(|bar| bar.look == look).filter_map(|bar| bar.members.first()) {
        let corner = Point::of_cell(member.cell()) - Point::new(CELL, CELL) * 0.5;
        write!(svg, r#"<path d="M{corner}h{CELL}v{CELL}h-{CELL}z" fill="{colour}" fill-opacity="0.1"/>"#);
    }
}

fn lines(svg: &mut Svg) {
    let Palette { cell_line, box_line, muted, .. } = svg.palette;
    let (along, end) = (|cells: f32| MARGIN + cells * CELL, BOARD_SIDE - MARGIN);
    let path = |lines: &[f32]| {
        lines.iter().map(|&line| format!("M{MARGIN} {0}H{end}M{0} {MARGIN}V{end}", along(line))).join("")
    };
    svg.stroke(path(&[1.0, 2.0, 4.0, 5.0, 7.0, 8.0]), cell_line, 1.2);
    svg.stroke(path(&[0.0, 3.0, 6.0, 9.0]), box_line, 2.0);
    svg.labels(LABEL, muted, |svg| {
        for number in 1..=9_u8 {
            let (middle, edge) = (along(f32::from(number) - 0.5), MARGIN / 2.0);
            svg.label(Point::new(edge, middle), LABEL, format_args!("r{number}"));
            svg.label(Point::new(middle, edge), LABEL, format_args!("c{number}"));
        }
    });
}

fn solved_cells(svg: &mut Svg, digits: Candidates, font: Font, colour: Colour) {
    svg.labels(font, colour, |svg| {
        digits.iter().for_each(|solved| svg.label(Point::of_cell(solved.cell()), font, solved.digit()));
    });
}
