//! The parts of a logic's description that reports, blocks, pictures and the workbench word alike.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use truthlink_rank::{Link, Logic, Reason, Truth, Verified, VirtualSet};
use truthlink_sets::{Candidates, NativeSet, NativeSets};

use crate::{write_candidates, write_eliminations, write_links, write_reason, write_truths};

/// The word that agrees with a count.
pub fn plural<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// A number and its noun: `1 truth`, `2 truths`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count, "", "s"))
}

/// `Exocet, raw rank 3`, or `Raw rank 3` for a logic with no name.
pub fn name_and_rank(name: Option<&str>, logic: &Logic) -> String {
    match name {
        Some(name) => format!("{name}, raw rank {}", logic.raw_rank()),
        None => format!("Raw rank {}", logic.raw_rank()),
    }
}

/// Truths, compressed: `136C258 5N46 1V1`.
pub fn truth_list(truths: impl IntoIterator<Item = Truth>) -> String {
    let native = |truth| if let Truth::Native(set) = truth { Some(set) } else { None };
    set_list(truths, native, write_truths)
}

/// Links, compressed: `1r159 4n2 1v1`.
pub fn link_list(links: impl IntoIterator<Item = Link>) -> String {
    let native = |link| if let Link::Native(set) = link { Some(set) } else { None };
    set_list(links, native, write_links)
}

fn set_list<T: Copy + Display>(
    sets: impl IntoIterator<Item = T>,
    native: impl Fn(T) -> Option<NativeSet>,
    write: fn(NativeSets) -> String,
) -> String {
    let (mut natives, mut virtuals) = (NativeSets::EMPTY, String::new());
    for set in sets {
        match native(set) {
            Some(set) => natives.insert(set),
            None => virtuals += &format!(" {set}"),
        }
    }
    (write(natives) + &virtuals).trim_start().to_owned()
}

/// What a virtual set says. Displayed as `at least 1 of 7r2c2 7r9c6 (assumed)`.
pub struct Definition {
    /// The set, which is displayed as its name.
    pub set: VirtualSet,
    /// `at least 1`, or `at most 3`.
    pub bound: String,
    /// Its candidates.
    pub members: String,
    /// Why it holds.
    pub reason: String,
}

impl Display for Definition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {} ({})", self.bound, self.members, self.reason)
    }
}

/// A logic's virtual truths, and then its virtual links.
pub fn definitions(logic: &Logic) -> impl Iterator<Item = Definition> {
    let define = |set, bound, candidates, because: &Option<Reason>| Definition {
        set,
        bound,
        members: write_candidates(candidates),
        reason: write_reason(because.as_ref()),
    };
    let truths = logic.virtual_truths.iter().enumerate().map(move |(index, truth)| {
        define(VirtualSet::Truth(index), "at least 1".to_owned(), truth.candidates, &truth.because)
    });
    truths.chain(logic.virtual_links.iter().enumerate().map(move |(index, link)| {
        define(VirtualSet::Link(index), format!("at most {}", link.at_most), link.candidates, &link.because)
    }))
}

/// A logic's eliminations by rank, with cannibals apart: `2 Eliminations of rank 0`, and `r4c2<>24`.
pub fn eliminations_by_rank(verified: &Verified) -> impl Iterator<Item = (String, String)> {
    let mut groups: BTreeMap<(bool, u8), Candidates> = BTreeMap::new();
    for elimination in verified.eliminations() {
        groups.entry((elimination.cannibal, elimination.rank)).or_default().insert(elimination.candidate);
    }
    groups.into_iter().map(|((cannibal, rank), group)| {
        let count = counted(group.len(), if cannibal { "Cannibal" } else { "Elimination" });
        (format!("{count} of rank {rank}"), write_eliminations(group))
    })
}
