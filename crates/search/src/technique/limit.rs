//! How a technique limits the search: which sets may be truths, how many, and what shape they must take.

use truthlink_sets::{Rules, SetKind};

pub(crate) const LINES: &[SetKind] = &[SetKind::Row, SetKind::Column];
pub(crate) const HOUSES: &[SetKind] = &[SetKind::Box, SetKind::Row, SetKind::Column, SetKind::House];

/// The most truths of a forcing net. An exocet has more.
pub(crate) const NET_TRUTHS: usize = 10;

/// The logics that a technique allows.
#[derive(Clone, Copy)]
pub(crate) enum Limit {
    /// Up to so many truths of one group.
    List(Scope, usize),
    /// The same, if the logic has one of the technique's names.
    Named(Scope, usize),
    /// The truths of one group that an elimination needs, if they have one of the technique's names.
    Core(Scope),
    /// One chain through the truths of a group.
    Chain(Scope),
    /// One chain of up to so many strong links, which may be almost locked sets.
    SetChain(Scope, usize),
    /// One cell, with an almost locked set for each of its candidates.
    Blossom,
    /// Any logic that rests on a tridagon's guardians.
    Tridagons,
    /// Plain logic of rank 0 with truths of these kinds, if it has one of the technique's names.
    Rank0(&'static [SetKind]),
    /// Any logic of up to so many truths.
    Smallest(usize),
    /// One clue or sum alone.
    Clue(ClueLimit),
    /// One clue or sum, and one cell or digit of a house that it lies in.
    ClueAndSet,
    /// Any logic of up to so many truths, under a variant's rules.
    UnderRules(usize),
}

/// Which clues and sums a technique takes.
#[derive(Clone, Copy)]
pub(crate) struct ClueLimit {
    /// The most open cells of a clue, and of a derived sum.
    pub open: (usize, usize),
    /// Whether it must remove a candidate from its own cells.
    pub is_inward: bool,
}

impl ClueLimit {
    pub fn takes(self, is_sum: bool, open: usize) -> bool {
        (1..=if is_sum { self.open.1 } else { self.open.0 }).contains(&open)
    }
}

impl Limit {
    /// Whether it takes the integer program, and so milliseconds or more.
    pub fn is_slow(self) -> bool {
        matches!(self, Self::Tridagons | Self::Rank0(_) | Self::Smallest(_) | Self::UnderRules(_))
    }

    /// Whether it can have a step under some rules.
    pub fn applies(self, rules: &Rules) -> bool {
        match self {
            Self::Clue(_) | Self::ClueAndSet => !rules.variant().clues.is_empty(),
            Self::List(Scope::Leftovers, _) => !rules.has_square_boxes(),
            Self::List(Scope::AnySet, _) | Self::UnderRules(_) => !rules.is_classic(),
            Self::Rank0(_) => rules.has_only_houses() && rules.variant().houses.is_empty(),
            _ => true,
        }
    }
}

/// Groups of sets. A logic takes all its truths from one group. Unless a scope names its links, any set may be a link.
#[derive(Clone, Copy)]
pub(crate) enum Scope {
    /// Each set of these kinds that has one candidate.
    Single(&'static [SetKind]),
    /// Each set of these kinds alone. The links are the sets that hold all of it.
    Locked(&'static [SetKind]),
    /// Each set alone, with any links and bans.
    AnySet,
    /// One digit in a run of lines, with the regions that lie mostly in those as links, or the other way round.
    Leftovers,
    /// A house's cells of at most so many candidates. The links are the house's digits.
    Naked(usize),
    /// A house's digits of at most so many places. The links are the house's cells.
    Hidden(usize),
    /// One digit's parallel lines of at most so many places. The links are the cross lines.
    Fish(usize),
    /// The same with up to three more places, which the victim's box may strike out.
    FinnedFish(usize),
    /// One digit's houses of two places, for each list of kinds.
    DigitPairs(&'static [&'static [SetKind]]),
    /// One digit's houses.
    Digit,
    /// The cells whose candidates are among the same so many digits, if they have two to so many.
    CellsOfDigits(usize, usize),
    /// The cells that have the same two candidates, and the houses with two places for one of those.
    Bridged,
    /// The cells of up to so many candidates, and the houses' digits of up to so many places.
    Within(usize, usize),
    /// The cells of a line and of a box that it crosses. The links are the digits of the two houses.
    Crossing,
    /// The guardians of a unique rectangle, and the sets beside them.
    Rectangles,
    /// The guardians of a BUG, and the sets beside them.
    Graves,
    /// Two cells of one box and line, and their digits in a cross line through each box of the band.
    CrossLines,
    /// The cells that share a box and a line with one of four solved cells, which stand in a rectangle.
    RoundPivots,
}
