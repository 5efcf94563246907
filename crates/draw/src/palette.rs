//! The colours: Xsudo's hues, moved towards Okabe and Ito's, which the colour-blind can tell apart.

use std::fmt;

use truthlink_sets::SetKind;

use crate::look::Kind;

/// The page that a picture is coloured for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark marks on white.
    #[default]
    Light,
    /// Light marks on near black.
    Dark,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    /// This colour with a share of another mixed in.
    pub fn towards(self, other: Self, share: f32) -> Self {
        let (from, to) = (self.0.to_be_bytes(), other.0.to_be_bytes());
        let mix = |i: usize| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8;
        Self(u32::from_be_bytes(std::array::from_fn(mix)))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[derive(Clone, Copy)]
pub struct Palette {
    pub paper: Colour,
    pub ink: Colour,
    /// Candidates outside the logic, and labels.
    pub muted: Colour,
    pub cell_line: Colour,
    pub box_line: Colour,
    pub given: Colour,
    pub placed: Colour,
    pub elimination: Colour,
    /// What is true, or taken to be.
    pub highlight: Colour,
    pub on_highlight: Colour,
    row: Colour,
    column: Colour,
    cell: Colour,
    block: Colour,
    /// The share of paper in the colour of a clue that lies under the candidates.
    paleness: f32,
    /// A grid to solve on is small and has few marks, and so has heavier lines and larger signs.
    pub is_bold: bool,
    pub is_for_print: bool,
}

impl Palette {
    pub fn of(theme: Theme) -> Self {
        let pick = |light, dark| Colour(if theme == Theme::Light { light } else { dark });
        Self {
            paper: pick(0xffffff, 0x16181d),
            ink: pick(0x1b1e24, 0xeceef2),
            muted: pick(0x666d78, 0x9aa1ad),
            cell_line: pick(0xd9dce1, 0x30353e),
            box_line: pick(0x7b828d, 0x727a87),
            given: pick(0x4a4f58, 0xb9bec7),
            placed: pick(0x5f7fa6, 0x7f9cc0),

            elimination: pick(0xd92e00, 0xff6f42),
            highlight: pick(0xffdf3d, 0xf5df4d),
            on_highlight: Colour(0x1b1e24),
            row: pick(0x9c3587, 0xe08fcb),
            column: pick(0x008562, 0x3cc79b),
            cell: pick(0x1769d1, 0x62aeff),
            block: pick(0xa06a08, 0xdcaa4a),
            paleness: if theme == Theme::Light { 0.66 } else { 0.62 },
            is_bold: false,
            is_for_print: false,
        }
    }

    #[cfg(feature = "pdf")]
    pub fn for_print() -> Self {
        let (black, grey) = (Colour(0x000000), Colour(0x555555));
        let inks = Self {
            ink: black,
            given: black,
            box_line: black,
            placed: grey,
            muted: grey,
            ..Self::of(Theme::Light)
        };
        Self { cell_line: Colour(0x888888), paleness: 0.55, is_bold: true, is_for_print: true, ..inks }
    }

    /// The same for a game, where the digits need not give way to a logic.
    pub fn for_play(self) -> Self {
        let cell_line = self.cell_line.towards(self.box_line, 0.3);
        Self { given: self.ink, placed: self.cell, box_line: self.given, cell_line, is_bold: true, ..self }
    }

    pub fn of_kind(&self, kind: Kind) -> Colour {
        match kind {
            Kind::Native(SetKind::Row) => self.row,
            Kind::Native(SetKind::Column) => self.column,
            Kind::Native(SetKind::Cell) => self.cell,
            Kind::Native(SetKind::Box | SetKind::House) => self.block,
            Kind::Virtual => self.ink,
        }
    }

    /// A colour with this share of it lost to the paper.
    pub fn tint(&self, colour: Colour, share: f32) -> Colour {
        colour.towards(self.paper, share)
    }

    /// A clue's usual colour, so pale that candidates can be read over it.
    pub fn pale(&self, colour: Colour) -> Colour {
        self.tint(colour, self.paleness)
    }

    /// The edge of the houses that a sum adds up.
    pub fn sum_area(&self) -> Colour {
        self.block
    }

    pub fn faded(&self, colour: Colour) -> Colour {
        self.tint(colour, 0.85)
    }
}
