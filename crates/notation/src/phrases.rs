//! The parts of a logic's description that reports, blocks, pictures and the workbench word alike.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use itertools::Itertools;
use truthlink_rank::{Link, Logic, Reason, Truth, Verified, VirtualSet};
use truthlink_sets::{Candidates, NativeSet, NativeSets, Rules, SetKind, Sum};

use crate::{write_candidates, write_eliminations, write_links, write_reason, write_truths};

/// The word that agrees with a count.
pub fn plural<'a>(count: usize, one: &'a str, many: &'a str) -> &'a str {
    if count == 1 { one } else { many }
}

/// A number and its noun: `1 truth`, `2 truths`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count, "", "s"))
}

/// `raw rank 3` or, for a logic that has no rank, `2 truths`.
pub fn rank_or_size(logic: &Logic) -> String {
    if logic.has_rank() { format!("raw rank {}", logic.raw_rank()) } else { counted(logic.size(), "truth") }
}

/// `Exocet, raw rank 3`, or `Raw rank 3` for a logic with no name.
pub fn name_and_rank(name: Option<&str>, logic: &Logic) -> String {
    match name {
        Some(name) => format!("{name}, {}", rank_or_size(logic)),
        None => rank_or_size(logic).replacen("raw", "Raw", 1),
    }
}

/// A logic's links and bans: `1r159 4n2 1v1 x1`, and how many they are.
pub fn links_and_bans(logic: &Logic) -> (String, usize) {
    let bans: String = logic.bans.iter().map(|ban| format!(" x{}", ban + 1)).collect();
    (
        (link_list(logic.all_links()) + &bans).trim_start().to_owned(),
        logic.all_links().count() + logic.bans.len(),
    )
}

/// What each of a logic's extra houses, clues, sums and bans is: `K1`, and `cage 17, r1c8 r2c8 r3c8`.
pub fn rule_definitions(logic: &Logic, rules: &Rules) -> Vec<(String, String)> {
    let variant = rules.variant();
    let extra = (logic.truths | logic.links).iter().filter(|set| set.kind() == SetKind::House);
    let houses = extra.filter_map(|set| rules.house(set)).unique();
    let houses = houses.map(|house| (format!("H{}", house.index + 1), house.cells.iter().join(" ")));
    let clues = logic
        .clues
        .iter()
        .filter_map(|&at| Some((format!("K{}", at + 1), variant.clues.get(at)?.to_string())));
    let sums = logic.sums.iter().zip(1..).map(|(sum, number)| (format!("S{number}"), sum_line(sum)));
    let bans =
        logic.bans.iter().filter_map(|&at| Some((format!("x{}", at + 1), variant.bans.get(at)?.to_string())));
    houses.chain(clues).chain(sums).chain(bans).collect()
}

/// `r1c9 = 7, from r1 less K1 K2 K3`
pub fn sum_line(sum: &Sum) -> String {
    match sum_reason(sum) {
        [houses, _] if houses.is_empty() => sum.to_string(),
        [houses, clues] => format!("{sum}, from {houses} less {clues}"),
    }
}

/// The houses and the clues that a sum follows from: `r1 r2`, and `K1 K4`.
pub fn sum_reason(sum: &Sum) -> [String; 2] {
    let house =
        |&(kind, index): &(SetKind, usize)| format!("{}{}", kind.letter().to_ascii_lowercase(), index + 1);
    [sum.houses.iter().map(house).join(" "), sum.clues.iter().copied().map(Truth::Clue).join(" ")]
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
    let mut groups: BTreeMap<Option<(bool, u8)>, Candidates> = BTreeMap::new();
    for elimination in verified.eliminations() {
        groups
            .entry(verified.logic().has_rank().then_some((elimination.cannibal, elimination.rank)))
            .or_default()
            .insert(elimination.candidate);
    }
    groups.into_iter().map(|(key, group)| {
        let count =
            counted(group.len(), if matches!(key, Some((true, _))) { "Cannibal" } else { "Elimination" });
        let rank = key.map(|(_, rank)| format!(" of rank {rank}")).unwrap_or_default();
        (count + &rank, write_eliminations(group))
    })
}
