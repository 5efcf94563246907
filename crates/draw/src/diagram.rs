//! What to draw, and the forms that it can be had in.

use truthlink_rank::{Link, Logic, Truth, Verified};
use truthlink_sets::{Candidates, NativeSets, Position};

use crate::scene::Scene;
use crate::svg::Svg;
use crate::{BOARD_SIDE, Theme, board, font_faces, picture, png};

/// One case of an explanation. If it names any sets, all others are faded.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Focus {
    /// The eliminations that the case is about. No other conclusion is marked.
    pub victims: Candidates,
    /// The triplets that it takes to be true.
    pub occupied: Candidates,
    /// The triplets that it takes to be false.
    pub unoccupied: Candidates,
    /// Its fins.
    pub fins: Candidates,
    /// The truths of its sub-region.
    pub truths: Vec<Truth>,
    /// The links of its sub-region. A native truth that is named only here is drawn as a link.
    pub links: Vec<Link>,
}

/// A logic on its grid.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Diagram<'a> {
    pub(crate) position: &'a Position,
    pub(crate) logic: &'a Logic,
    pub(crate) verified: Option<&'a Verified>,
    pub(crate) rank0_links: NativeSets,
    pub(crate) title: Option<&'a str>,
    pub(crate) theme: Theme,
    pub(crate) focus: Option<&'a Focus>,
}

impl<'a> Diagram<'a> {
    /// A logic with all that it proves. `rank0_links` comes from [`Verified::rank0_links`].
    pub fn new(verified: &'a Verified, rank0_links: NativeSets) -> Self {
        Self {
            verified: Some(verified),
            rank0_links,
            ..Self::unproved(verified.position(), verified.logic())
        }
    }

    /// A logic's sets alone. It may have none, and they may be empty or solved.
    pub fn unproved(position: &'a Position, logic: &'a Logic) -> Self {
        Self {
            position,
            logic,
            verified: None,
            rank0_links: NativeSets::EMPTY,
            title: None,
            theme: Theme::default(),
            focus: None,
        }
    }

    /// Heads the picture with this text, and not with the logic's name.
    pub fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Colours it for a light page or a dark one.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Shows one case of an explanation.
    #[doc(hidden)]
    pub fn with_focus(self, focus: &'a Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// The whole picture, with the font embedded: title, grid, legend and the logic's text.
    pub fn svg(&self) -> String {
        picture::draw(self, &format!("<style>{}</style>", font_faces()))
    }

    /// The whole picture, with no font of its own.
    pub(crate) fn inline_svg(&self) -> String {
        picture::draw(self, "")
    }

    /// The whole picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        png::render(&self.inline_svg(), png::SCALE)
    }

    /// The grid alone, in a `viewBox` of [`BOARD_SIDE`], with no size, background or font of its own.
    ///
    /// Sets carry `data-truth="5N4"` or `data-link="4n2"`, and `data-faded` when they are. Marks carry
    /// `data-eliminated="r4c2=2"`, and likewise `data-cannibal`, `data-placed`, `data-truth-triplet`,
    /// `data-link-triplet`, `data-occupied`, `data-unoccupied` and `data-fin`.
    #[doc(hidden)]
    pub fn board(&self) -> String {
        let mut svg = Svg::new(self.theme);
        board::draw(&mut svg, &Scene::new(self));
        svg.finish(BOARD_SIDE, BOARD_SIDE, r#"role="img" aria-label="The logic on its grid""#)
    }
}
