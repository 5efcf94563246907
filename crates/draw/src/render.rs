//! The forms that a diagram can be had in.

use crate::scene::Scene;
use crate::svg::Svg;
use crate::{BOARD_SIDE, Diagram, board, font_faces, picture, png, rim};

/// The PNG of a picture that [`Diagram::svg`] gave.
pub fn png_of_svg(svg: &str) -> Vec<u8> {
    png::render(svg, png::SCALE)
}

impl Diagram<'_> {
    /// The whole picture, with the font embedded: title, grid, legend and the logic's text.
    pub fn svg(&self) -> String {
        picture::draw(self, &format!("<style>{}</style>", font_faces()))
    }

    /// The whole picture, with no font of its own.
    pub(crate) fn inline_svg(&self) -> String {
        picture::draw(self, "")
    }

    /// The whole picture as a PNG file. A title in a script other than Latin is drawn with the system's fonts.
    pub fn png(&self) -> Vec<u8> {
        png_of_svg(&self.inline_svg())
    }

    /// The grid alone, in a `viewBox` of [`BOARD_SIDE`] and any [`rim`], with no size, background or font of its own.
    ///
    /// Sets carry `data-truth="5N4"` or `data-link="4n2"`, and `data-faded` when they are. Marks carry
    /// `data-eliminated="r4c2=2"`, and likewise `data-cannibal`, `data-placed`, `data-truth-triplet`,
    /// `data-link-triplet`, `data-occupied`, `data-unoccupied` and `data-fin`. A cell's label carries `data-role="r5c4"`.
    /// A clue carries `data-clue="K1"`, and `data-used` if the logic or the passage rests on it.
    #[doc(hidden)]
    pub fn board(&self) -> String {
        let mut svg = Svg::new(self.theme);
        board::draw(&mut svg, &Scene::new(self));
        svg.finish(
            (BOARD_SIDE, BOARD_SIDE),
            rim(self.position.rules()),
            r#"role="img" aria-label="The logic on its grid""#,
        )
    }
}
