//! A logic on its grid, as SVG or PNG.
//!
//! Only [`Diagram::svg`] has a `style` element, and no picture has an id, so the others can stand
//! inline in a page, several at once and under a strict Content-Security-Policy.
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
mod caption;
mod diagram;
mod font;
mod geometry;
mod legend;
mod marks;
mod palette;
mod picture;
mod png;
mod route;
mod scene;
mod svg;
#[cfg(test)]
mod tests;

pub use diagram::{Diagram, Focus};
pub use font::font_faces;
pub use geometry::{BOARD_SIDE, CANDIDATE_PITCH, centre};
pub use legend::legend;
pub use palette::Theme;
