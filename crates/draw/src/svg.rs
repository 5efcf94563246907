//! Writing SVG.

use std::fmt::{self, Display, Write};

use crate::font::{FAMILY, Font, is_printable};
use crate::geometry::Point;
use crate::palette::{Colour, Palette, Theme};

/// The body of a picture, and its colours.
pub struct Svg {
    body: String,
    pub palette: Palette,
}

impl Svg {
    pub fn new(theme: Theme) -> Self {
        Self { body: String::new(), palette: Palette::of(theme) }
    }

    /// Lets `write!` add markup, with no error to handle.
    pub fn write_fmt(&mut self, markup: fmt::Arguments<'_>) {
        self.body.write_fmt(markup).expect("a string takes any text");
    }

    pub fn group(&mut self, attributes: impl Display, draw: impl FnOnce(&mut Self)) {
        write!(self, "<g {attributes}>");
        draw(self);
        self.body.push_str("</g>\n");
    }

    pub fn group_unless_empty(&mut self, attributes: impl Display, draw: impl FnOnce(&mut Self)) {
        let start = self.body.len();
        draw(self);
        let drawn = self.body.split_off(start);
        if !drawn.is_empty() {
            self.group(attributes, |svg| svg.body.push_str(&drawn));
        }
    }

    /// A sign that keeps to the gaps between candidates would be too small to read on paper or on a phone.
    pub fn larger_if_bold(&mut self, middle: Point, draw: impl FnOnce(&mut Self)) {
        match self.palette.is_bold {
            true => self.group(format_args!(r#"transform="translate({}) scale(1.6)""#, middle * -0.6), draw),
            false => draw(self),
        }
    }

    pub fn stroke(&mut self, path: impl Display, colour: Colour, width: f32) {
        write!(self, r#"<path d="{path}" stroke="{colour}" stroke-width="{width}"/>"#);
    }

    pub fn shape(&mut self, path: impl Display, fill: impl Display, edge: impl Display, width: f32) {
        write!(self, r#"<path d="{path}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>"#);
    }

    /// Tints a square, and lets what the page paints beneath it show through.
    pub fn shade(&mut self, middle: Point, side: f32, colour: Colour) {
        write!(self, r#"<path d="{}" fill="{colour}" fill-opacity="0.13"/>"#, square(middle, side));
    }

    /// A line of text that starts at a point of its baseline.
    pub fn text(&mut self, at: Point, font: Font, colour: Colour, text: &str) {
        let Point { x, y } = at.rounded();
        writeln!(self, r#"<text x="{x}" y="{y}" {font} fill="{colour}">{}</text>"#, escape(text));
    }

    /// Digits or capitals whose middle is at a point, in the font and colour of their group.
    pub fn label(&mut self, at: Point, font: Font, text: impl Display) {
        // Renderers disagree about `dominant-baseline`.
        let Point { x, y } = (at + Point::new(0.0, font.size * 0.365)).rounded();
        write!(self, r#"<text x="{x}" y="{y}">{text}</text>"#);
    }

    /// A group for [`label`](Self::label)s.
    pub fn labels(&mut self, font: Font, colour: Colour, draw: impl FnOnce(&mut Self)) {
        self.group(format_args!(r#"{font} fill="{colour}" text-anchor="middle""#), draw);
    }

    /// Puts markup beneath all that has been drawn.
    pub fn prepend(&mut self, markup: &str) {
        self.body.insert_str(0, markup);
    }

    /// `rim` widens the view on every side.
    pub fn finish(self, (width, height): (f32, f32), rim: f32, attributes: impl Display) -> String {
        let (corner, width, height) = (0.0 - rim, width + 2.0 * rim, height + 2.0 * rim);
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{corner} {corner} {width} {height}\" {attributes} \
             font-family=\"{FAMILY}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}</svg>\n",
            self.body
        )
    }
}

pub fn square(middle: Point, side: f32) -> String {
    format!("M{}h{side}v{side}h-{side}z", middle - Point::new(side, side) * 0.5)
}

pub fn circle(middle: Point, radius: f32) -> String {
    let across = 2.0 * radius;
    format!(
        "M{}a{radius} {radius} 0 1 0 {across} 0a{radius} {radius} 0 1 0-{across} 0",
        middle - Point::new(radius, 0.0)
    )
}

/// Text as it can stand in an element or a double-quoted attribute, less the characters that XML forbids.
pub fn escape(text: &str) -> String {
    html_escape::encode_double_quoted_attribute(&text.replace(|c| !is_printable(c), "")).into_owned()
}
