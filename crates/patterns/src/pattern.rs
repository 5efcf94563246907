//! A named pattern, and the parts that people speak of when they explain it.

use truthlink_sets::{Candidates, Cell, Cells, Digit, Digits, NativeSet, NativeSets};

use crate::Name;
use crate::chain::Chain;

/// A logic's name, and the roles of its sets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// What people call it.
    pub name: Name,
    /// What it is made of.
    pub form: Form,
}

/// One way to cover a fish's base.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cover {
    /// The cover sets.
    pub sets: NativeSets,
    /// The base candidates outside them, or in two base sets.
    pub fins: Candidates,
    /// The eliminations that it makes.
    pub caught: Candidates,
}

/// The base cells of an exocet, and the two cells that take their digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exocet {
    /// The two base cells.
    pub base: Cells,
    /// The two targets.
    pub targets: Cells,
}

/// Cells and digits that no solution can hold without a guardian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Guarded {
    /// The pattern's cells.
    pub cells: Cells,
    /// Its digits.
    pub digits: Digits,
    /// The other candidates of its sets.
    pub guardians: Candidates,
}

/// The kinds of pattern, each with its roles.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's line names its fields")]
pub enum Form {
    /// A single, locked candidates or a subset.
    Basic,
    /// A fish, with each cover that makes an elimination, the simplest first.
    Fish(Vec<Cover>),
    /// Two truths of one digit, the set that joins them, and their free ends.
    Turbot { joint: NativeSet, ends: Candidates },
    /// An XY- or XYZ-Wing.
    Wing { pivot: Cell, pincers: Cells },
    /// Cells with as many digits, all but this one confined to cells that see each other.
    BentSubset { digit: Digit },
    /// Two cells with the same two digits, and the house that joins them by the digit that stays.
    WWing { pincers: Cells, bridge: NativeSet },
    /// Two almost locked sets, and the digits that only one of them can hold.
    AlmostLocked { sets: [Cells; 2], restricted: Digits },
    /// A cell, and an almost locked set for each of its digits, all of which hold a common digit.
    DeathBlossom { stem: Cell, petals: Vec<Cells> },
    /// The cells where a line crosses a box, and those in each alone.
    SueDeCoq { crossing: Cells, line: Cells, block: Cells },
    /// Three digits that a row and a column confine to the box of their corner and one wing each.
    Firework { corner: Cell, wings: Cells },
    /// The four pivots that the loop goes round.
    SkLoop { pivots: Cells },
    /// A multi-sector locked set.
    Msls,
    /// Its hidden form.
    Multifish,
    /// One exocet, or two.
    Exocets(Vec<Exocet>),
    /// A tridagon whose twelve cells are the truths.
    Tridagon(Guarded),
    /// A chain or loop.
    Chain(Chain),
    /// A truth of which every candidate starts a chain to the elimination.
    Kraken(NativeSet),
    /// A fish whose every fin starts a chain to the elimination.
    KrakenFish { base: NativeSets, cover: NativeSets, fins: Candidates },
    /// One of Berthier's chains.
    Braid,
    /// A unique rectangle of which one digit is confined to its corners in some houses.
    Rectangle,
    /// A unique rectangle whose guardians act as one cell of a naked subset, with these partners.
    RoofedSubset { partners: Cells },
    /// Any other pattern that is the reason for the logic's one virtual set.
    Virtual,
}

impl Form {
    pub(crate) fn named(self, name: impl Into<Name>) -> Pattern {
        Pattern { name: name.into(), form: self }
    }
}
