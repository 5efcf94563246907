//! A variant's rules on the board: its extra houses, its clues, and which of those a logic uses.

use truthlink_notation::rule_names::HouseShape;
use truthlink_sets::{Cells, Digit, Indexed};

use crate::clues::{Layer, Painter};
use crate::geometry::{CELL, Point};
use crate::outline::outline;
use crate::palette::Colour;
use crate::scene::Scene;
use crate::svg::Svg;

/// Extra regions that touch or overlap take these in turn.
const REGIONS: [Colour; 4] = [Colour(0x3f8fe0), Colour(0x35b06a), Colour(0xe0709a), Colour(0x9a70e0)];

/// What tints the cells.
pub fn under_lines(svg: &mut Svg, scene: &Scene) {
    let houses = &scene.rules.variant().houses;
    let shaded = houses
        .iter()
        .filter(|&&cells| matches!(HouseShape::of(cells), HouseShape::Window | HouseShape::Other));
    for (&cells, &colour) in shaded.zip(REGIONS.iter().cycle()) {
        let colour = if HouseShape::of(cells) == HouseShape::Window { REGIONS[0] } else { colour };
        cells.iter().for_each(|cell| svg.shade(Point::of_cell(cell), CELL, colour));
        svg.stroke(outline(cells, 2.0), svg.palette.pale(colour), 3.0);
    }
    // Twice, since one coat of yellow hardly shows.
    for cell in scene.used.cells.iter().chain(scene.used.cells) {
        svg.shade(Point::of_cell(cell), CELL, svg.palette.highlight);
    }
}

/// What is drawn across the grid's lines, and under the candidates.
pub fn over_lines(svg: &mut Svg, scene: &Scene) {
    let variant = scene.rules.variant();
    for &cells in &variant.houses {
        let corner = match HouseShape::of(cells) {
            HouseShape::FallingDiagonal => Point::new(CELL, CELL) * 0.5,
            HouseShape::RisingDiagonal => Point::new(-CELL, CELL) * 0.5,
            _ => continue,
        };
        let start = Point::of_cell(cells.first().expect("a house has cells")) - corner;
        svg.stroke(format_args!("M{start}l{}", corner * 18.0), svg.palette.pale(REGIONS[0]), 4.0);
    }
    for &area in &scene.used.areas {
        svg.stroke(outline(area, 0.0), svg.palette.sum_area(), 5.0);
    }
    let in_corner = (scene.pencilmarks | scene.in_logic()) & Digit::from_index(0).candidates();
    let crowded = if scene.is_played { in_corner.cells() } else { Cells::EMPTY };
    for layer in [Layer::Wide, Layer::Thin, Layer::Signs] {
        for (index, clue) in variant.clues.iter().enumerate() {
            let is_used = scene.used.clues.contains(&index);
            let earlier = &variant.clues[..index];
            let hooks =
                format!(r#"data-clue="K{}"{}"#, index + 1, if is_used { r#" data-used="""# } else { "" });
            svg.group_unless_empty(hooks, |svg| {
                Painter { clue, all: &variant.clues, earlier, is_used, crowded }.paint(svg, layer)
            });
        }
    }
}
