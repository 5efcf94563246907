//! The kinds of bar and of mark that a picture can have.

use truthlink_sets::SetKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Native(SetKind),
    Virtual,
}

impl Kind {
    /// An extra house is drawn as a box is.
    pub fn as_drawn(self) -> Self {
        if self == Self::Native(SetKind::House) { Self::Native(SetKind::Box) } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Link,
    Rank0Link,
    Truth,
}

/// How a bar is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub kind: Kind,
    pub role: Role,
    pub is_faded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    TruthTriplet,
    LinkTriplet,
    Elimination,
    Cannibal,
    Placement,
    Occupied,
    Unoccupied,
    Fin,
}

impl Mark {
    pub const ALL: [Self; 8] = [
        Self::TruthTriplet,
        Self::LinkTriplet,
        Self::Elimination,
        Self::Cannibal,
        Self::Placement,
        Self::Occupied,
        Self::Unoccupied,
        Self::Fin,
    ];

    pub fn label(self) -> &'static str {
        match self {
            Self::TruthTriplet => "Truth triplet",
            Self::LinkTriplet => "Link triplet",
            Self::Elimination => "Elimination",
            Self::Cannibal => "Cannibal",
            Self::Placement => "Placement",
            Self::Occupied => "Occupied",
            Self::Unoccupied => "Unoccupied",
            Self::Fin => "Fin",
        }
    }

    /// Its `data-` attributes.
    pub fn hooks(self) -> &'static [&'static str] {
        match self {
            Self::TruthTriplet => &["truth-triplet"],
            Self::LinkTriplet => &["link-triplet"],
            Self::Elimination => &["eliminated"],
            Self::Cannibal => &["eliminated", "cannibal"],
            Self::Placement => &["placed"],
            Self::Occupied => &["occupied"],
            Self::Unoccupied => &["unoccupied"],
            Self::Fin => &["fin"],
        }
    }
}
