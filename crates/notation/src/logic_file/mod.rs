//! The RON logic file.

mod read;
mod variant;
mod write;

pub use read::{is_ron, read_logic_file};
use truthlink_rank::{Logic, VirtualLink, VirtualTruth};
use truthlink_sets::{Conclusion, NativeSets, Position, Sum};
pub use variant::{read_sets_and, read_sum, take_names};
pub use write::write_logic_file;

/// What a post says is enough to finish the puzzle after its logic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Finish {
    /// `stte`
    Singles,
    /// `bte` or `lclste`
    Basics,
}

/// A logic as its author wrote it down. Nothing in it has been checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogicFile {
    /// What to call it.
    pub title: Option<String>,
    /// A line on what it shows.
    pub shows: Option<String>,
    /// Where it was published.
    pub source: Option<String>,
    /// Who found it.
    pub author: Option<String>,
    /// Whether the position was made for the example, and is not the author's.
    pub constructed: bool,
    /// The position that it applies to, unless that comes separately.
    pub position: Option<Position>,
    /// Its native truths.
    pub truths: NativeSets,
    /// Its native links, unless they are to be worked out.
    pub links: Option<NativeSets>,
    /// Its virtual truths.
    pub virtual_truths: Vec<VirtualTruth>,
    /// Its virtual links.
    pub virtual_links: Vec<VirtualLink>,
    /// Its clues, as indexes into the variant's.
    pub clues: Vec<usize>,
    /// Its derived sums.
    pub sums: Vec<Sum>,
    /// Its bans, as indexes into the variant's. They are worked out with the links.
    pub bans: Vec<usize>,
    /// What must follow from it. More may.
    pub expect: Vec<Conclusion>,
    /// What its text says finishes the puzzle after it. Not written.
    #[doc(hidden)]
    pub finish: Option<Finish>,
    /// The truths that its text listed more than once. Each counts once, and is written once.
    pub repeated_truths: NativeSets,
    /// The links that its text listed more than once.
    pub repeated_links: NativeSets,
    /// Slips noticed in its text, such as a printed count that disagrees with its list. Not written.
    pub remarks: Vec<String>,
    /// The places in its text that may be claims, and were not read. They keep it from holding. Not written.
    pub unread: Vec<String>,
}

impl LogicFile {
    /// Its sets, with no native links if those are to be worked out.
    pub fn logic(&self) -> Logic {
        let mut logic = Logic::new(self.truths, self.links.unwrap_or_default());
        logic.virtual_truths.clone_from(&self.virtual_truths);
        logic.virtual_links.clone_from(&self.virtual_links);
        (logic.clues, logic.sums, logic.bans) = (self.clues.clone(), self.sums.clone(), self.bans.clone());
        logic
    }

    /// The same file with the sets of another logic.
    #[must_use]
    pub fn with_logic(self, logic: &Logic) -> Self {
        Self {
            truths: logic.truths,
            links: Some(logic.links),
            virtual_truths: logic.virtual_truths.clone(),
            virtual_links: logic.virtual_links.clone(),
            clues: logic.clues.clone(),
            sums: logic.sums.clone(),
            bans: logic.bans.clone(),
            repeated_truths: self.repeated_truths & logic.truths,
            repeated_links: self.repeated_links & logic.links,
            ..self
        }
    }
}
