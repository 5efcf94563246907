//! The logic's text, worded as the reports word it.

use itertools::Itertools;
use truthlink_notation::phrases::{
    counted, definitions, eliminations_by_rank, links_and_bans, rule_definitions, truth_list,
};
use truthlink_notation::rule_names::{HouseShape, ban_rule};
use truthlink_notation::write_placements;
use truthlink_rank::{Logic, Verified, VirtualSet};

use truthlink_words::phrase::capital;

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
    let (logic, (links, link_count)) = (diagram.logic, links_and_bans(diagram.logic));
    if diagram.is_bare {
        return Vec::from_iter(unseen_rules(diagram));
    }
    let mut entries = vec![
        Entry::new(counted(logic.size(), "Truth"), format!("{{{}}}", truth_list(logic.all_truths()))),
        Entry::new(counted(link_count, "Link"), format!("{{{links}}}")),
    ];
    entries.extend(virtual_sets(logic));
    let defined = rule_definitions(logic, diagram.position.rules());
    entries.extend(defined.into_iter().take(MOST_VIRTUAL).map(|(name, text)| Entry::new(name, text)));
    entries.extend(unseen_rules(diagram));
    match diagram.verified {
        Some(verified) => entries.extend(conclusions(verified)),
        None => entries.push(Entry::new("Not verified", "These sets prove nothing.".to_owned())),
    }
    entries
}

/// The rules that the grid does not show.
fn unseen_rules(diagram: &Diagram<'_>) -> Option<Entry> {
    let variant = diagram.position.rules().variant();
    let is_disjoint = variant.houses.iter().any(|&house| HouseShape::of(house) == HouseShape::DisjointGroup);
    let disjoint = is_disjoint.then(|| "cells at the same place in their boxes differ".to_owned());
    let rules = variant.bans.iter().map(ban_rule).chain(disjoint).map(|rule| capital(&rule) + ".").join(" ");
    (!rules.is_empty()).then(|| Entry::new("Rules", rules))
}

fn virtual_sets(logic: &Logic) -> Vec<Entry> {
    let is_drawn = |(VirtualSet::Truth(index) | VirtualSet::Link(index))| index < MOST_VIRTUAL;
    let drawn = definitions(logic).filter(|definition| is_drawn(definition.set));
    let mut entries =
        drawn.map(|definition| Entry::new(definition.set, definition.to_string())).collect_vec();
    let left_out = logic.virtual_truths.len() + logic.virtual_links.len() - entries.len();
    if left_out > 0 {
        entries.push(Entry::new("Not shown", counted(left_out, "more virtual set")));
    }
    // The reason is cut off a long entry, so the assumptions are also counted on a line of their own.
    let assumptions = logic.assumptions();
    if !assumptions.is_empty() {
        entries.push(Entry::new(counted(assumptions.len(), "Assumption"), assumptions.iter().join(" ")));
    }
    entries
}

fn conclusions(verified: &Verified) -> Vec<Entry> {
    let of_rank = |(label, text)| Entry { label, text, is_elimination: true };
    let mut entries = eliminations_by_rank(verified).map(of_rank).collect_vec();
    if entries.is_empty() {
        entries.push(Entry::new("0 Eliminations", String::new()));
    }
    let placements = verified.placements();
    if !placements.is_empty() {
        entries.push(Entry::new(counted(placements.len(), "Placement"), write_placements(placements)));
    }
    entries
}
