//! A logic on its grid, as SVG or PNG.
//!
//! The bare grid that web pages use has no `style` element and no id, so several can stand inline in
//! a page under a strict Content-Security-Policy.
//!
//! ```
//! use truthlink_draw::Diagram;
//! use truthlink_rank::{Logic, verify};
//! use truthlink_sets::{NativeSets, Position};
//!
//! let position: Position = format!("{:.<81}", "...456789").parse()?;
//! let logic = Logic::new(NativeSets::of("1R1".parse()?), NativeSets::of("1b1".parse()?));
//! let verified = verify(&position, &logic, &|| false)?;
//! let svg = Diagram::new(&verified, verified.rank0_links(&|| false)?).svg();
//! assert!(svg.contains("Claiming") && svg.contains(r#"data-eliminated="r2c1=1""#));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bars;
mod board;
#[cfg(feature = "pdf")]
mod book;
mod caption;
mod clues;
mod diagram;
mod font;
mod geometry;
mod legend;
mod look;
mod marks;
mod outline;
mod palette;
mod picture;
mod png;
mod render;
mod route;
mod rules;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

#[cfg(feature = "pdf")]
pub use book::{Book, Entry, Paper};
pub use diagram::Diagram;
pub use palette::Theme;

// For truthlink's other crates, which are released together with this one. Not promised to programs.
#[doc(hidden)]
pub use self::{
    board::PHONE_STYLE,
    diagram::Focus,
    font::font_faces,
    geometry::{BOARD_SIDE, CANDIDATE_PITCH, centre, rim},
    legend::legend,
    render::png_of_svg,
};
