//! The logic's text, worded as the reports word it.

use std::collections::BTreeMap;

use itertools::Itertools;
use truthlink_notation::{
    write_candidates, write_eliminations, write_links, write_placements, write_reason, write_truths,
};
use truthlink_rank::{Link, Logic, Truth, Verified};
use truthlink_sets::Candidates;

use crate::Diagram;
use crate::scene::MOST_VIRTUAL;

/// A labelled list.
pub struct Entry {
    pub label: String,
    pub text: String,
    pub is_elimination: bool,
}

impl Entry {
    fn new(label: impl ToString, text: String) -> Self {
        Self { label: label.to_string(), text, is_elimination: false }
    }
}

pub fn entries(diagram: &Diagram<'_>) -> Vec<Entry> {
    let logic = diagram.logic;
    let truths = (0..logic.virtual_truths.len()).map(|index| Truth::Virtual(index).to_string());
    let links = (0..logic.virtual_links.len()).map(|index| Link::Virtual(index).to_string());
    let mut entries = vec![
        Entry::new(counted(logic.size(), "Truth"), braced(write_truths(logic.truths), truths)),
        Entry::new(counted(logic.all_links().count(), "Link"), braced(write_links(logic.links), links)),
    ];
    entries.extend(virtual_sets(logic));
    match diagram.verified {
        Some(verified) => entries.extend(conclusions(verified)),
        None => entries.push(Entry::new("Not verified", "These sets prove nothing.".to_owned())),
    }
    entries
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn braced(native: String, virtuals: impl Iterator<Item = String>) -> String {
    format!("{{{}}}", format!("{native} {}", virtuals.format(" ")).trim())
}

fn virtual_sets(logic: &Logic) -> Vec<Entry> {
    // The reason is cut off a long entry, so the assumptions are also counted on a line of their own.
    let describe = |bound: &str, candidates, because| {
        format!("{bound} of {} ({})", write_candidates(candidates), write_reason(because))
    };
    let truths = logic.virtual_truths.iter().enumerate().map(|(index, truth)| {
        Entry::new(Truth::Virtual(index), describe("at least 1", truth.candidates, truth.because.as_ref()))
    });
    let links = logic.virtual_links.iter().enumerate().map(|(index, link)| {
        let bound = format!("at most {}", link.at_most);
        Entry::new(Link::Virtual(index), describe(&bound, link.candidates, link.because.as_ref()))
    });
    let mut entries = truths.take(MOST_VIRTUAL).chain(links.take(MOST_VIRTUAL)).collect_vec();
    let left_out = logic.virtual_truths.len() + logic.virtual_links.len() - entries.len();
    if left_out > 0 {
        entries.push(Entry::new("Not shown", counted(left_out, "more virtual set")));
    }
    let assumptions = logic.assumptions();
    if !assumptions.is_empty() {
        entries.push(Entry::new(counted(assumptions.len(), "Assumption"), assumptions.iter().join(" ")));
    }
    entries
}

fn conclusions(verified: &Verified) -> Vec<Entry> {
    let mut ranks: BTreeMap<(bool, u8), Candidates> = BTreeMap::new();
    for made in verified.eliminations() {
        ranks.entry((made.cannibal, made.rank)).or_default().insert(made.candidate);
    }
    let of_rank = |((cannibal, rank), group): ((bool, u8), Candidates)| {
        let count = counted(group.len(), if cannibal { "Cannibal" } else { "Elimination" });
        Entry {
            label: format!("{count} of rank {rank}"),
            text: write_eliminations(group),
            is_elimination: true,
        }
    };
    let mut entries = ranks.into_iter().map(of_rank).collect_vec();
    if entries.is_empty() {
        entries.push(Entry::new("0 Eliminations", String::new()));
    }
    let placements = verified.placements();
    if !placements.is_empty() {
        entries.push(Entry::new(counted(placements.len(), "Placement"), write_placements(placements)));
    }
    entries
}
