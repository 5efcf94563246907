//! Rasterizing. A picture whose text our own font covers is the same on every machine.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

use crate::font::{FILES, covers};

pub const SCALE: f32 = 1.5;

/// Reads an SVG that this crate wrote.
pub fn parse(svg: &str) -> Tree {
    let mut options = Options::default();
    for file in FILES {
        options.fontdb_mut().load_font_data(file.to_vec());
    }
    if !covers(svg) {
        options.fontdb_mut().load_system_fonts();
    }
    Tree::from_str(svg, &options).expect("all text in the picture is escaped")
}

pub fn render(svg: &str, scale: f32) -> Vec<u8> {
    let tree = parse(svg);
    let pixels = |length: f32| (length * scale).round() as u32;
    let mut pixmap = Pixmap::new(pixels(tree.size().width()), pixels(tree.size().height()))
        .expect("the picture's size is bounded");
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    pixmap.encode_png().expect("writing to memory cannot fail")
}
