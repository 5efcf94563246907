//! What to draw: a logic, its position, and how to present them.

use std::sync::LazyLock;

use truthlink_rank::{Link, Logic, Truth, Verified};
use truthlink_sets::{Candidates, NativeSets, Position};
use truthlink_words::Illustration;

use crate::Theme;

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
    /// Whether it is of a puzzle, with no logic to speak of.
    pub(crate) is_bare: bool,
    /// A player's pencilmarks, which are drawn in place of the position's candidates.
    pub(crate) notes: Option<Candidates>,
    pub(crate) focus: Option<&'a Focus>,
    /// A passage of an argument in words: what it shows, and what it says.
    pub(crate) passage: Option<(&'a Illustration, &'a str)>,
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
            is_bare: false,
            notes: None,
            focus: None,
            passage: None,
        }
    }

    /// A puzzle with its rules. Its candidates are drawn only if some that its digits allow are crossed out.
    pub fn puzzle(position: &'a Position) -> Self {
        static NO_LOGIC: LazyLock<Logic> = LazyLock::new(Logic::default);
        Self { is_bare: true, ..Self::unproved(position, &NO_LOGIC) }
    }

    /// Heads the picture with this text, and not with the logic's name.
    pub fn with_title(self, title: &'a str) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Colours it for a light page or a dark one.
    pub fn with_theme(self, theme: Theme) -> Self {
        Self { theme, ..self }
    }

    /// Draws it as a game: with only the digits that were entered, and only these pencilmarks.
    #[doc(hidden)]
    pub fn with_notes(self, notes: Candidates) -> Self {
        Self { notes: Some(notes), ..self }
    }

    /// Shows one case of an explanation.
    #[doc(hidden)]
    pub fn with_focus(self, focus: &'a Focus) -> Self {
        Self { focus: Some(focus), ..self }
    }

    /// Shows one passage of an argument in words, with its text as the caption, and nothing else of the logic.
    #[doc(hidden)]
    pub fn with_passage(self, illustration: &'a Illustration, text: &'a str) -> Self {
        Self { passage: Some((illustration, text)), ..self }
    }
}
