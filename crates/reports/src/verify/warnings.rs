//! Sets that a logic may have, but that are likely to be slips.

use std::collections::HashSet;

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::Role;
use truthlink_notation::LogicFile;
use truthlink_rank::{Link, Logic, Refusal, Truth, VirtualSet};
use truthlink_sets::{Candidates, Position};

use crate::text::{Page, SetGroup, plural};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Fault {
    Empty,
    Solved,
    ListedTwice,
    Unused,
    Detached,
    Contradicted,
}

/// The sets that have each fault. A set has only the first slip that applies.
#[derive(Clone, Debug)]
pub(super) struct Warnings(Vec<(Fault, SetGroup)>);

/// A set that is likely to be a slip.
#[derive(Serialize, JsonSchema)]
pub(super) struct WarningJson {
    /// Its name.
    set: String,
    /// What is odd about it.
    kind: Fault,
}

impl Warnings {
    /// `logic` holds the file's sets, and any links that were worked out.
    pub fn new(
        position: &Position,
        file: &LogicFile,
        logic: &Logic,
        unused: &SetGroup,
        refusal: Option<&Refusal>,
    ) -> Self {
        let faults = [Fault::Empty, Fault::Solved, Fault::ListedTwice, Fault::Unused, Fault::Detached];
        let mut groups = faults.map(|fault| (fault, SetGroup::default()));
        let settled = position.candidates() - position.open_candidates();
        let first = |applies: &[bool]| applies.iter().position(|&applies| applies);
        let inside = logic.candidates(position);

        let mut seen: HashSet<Candidates> = HashSet::new();
        for truth in logic.all_truths() {
            let members = logic.truth_members(position, truth);
            let twice = match truth {
                Truth::Native(set) => file.repeated_truths.contains(set),
                Truth::Virtual(_) => !seen.insert(members),
                Truth::Clue(_) | Truth::Sum(_) => false,
            };
            let is_clue = matches!(truth, Truth::Clue(_) | Truth::Sum(_));
            let is_solved = if is_clue { members.is_subset(&settled) } else { members.intersects(&settled) };
            let applies = [members.is_empty(), is_solved, twice, unused.truths.contains(&truth)];
            if let Some(fault) = first(&applies) {
                groups[fault].1.truths.push(truth);
            }
        }
        let mut seen = HashSet::new();
        for link in logic.all_links() {
            let members = logic.link_members(position, link);
            let twice = match link {
                Link::Native(set) => (file.repeated_links | logic.truths).contains(set),
                Link::Virtual(_) => !seen.insert((members, logic.room(link))),
            };
            let applies = [
                members.is_empty(),
                members.is_subset(&settled),
                twice,
                unused.links.contains(&link),
                !members.intersects(&inside),
            ];
            if let Some(fault) = first(&applies) {
                groups[fault].1.links.push(link);
            }
        }
        let groups = groups.into_iter().chain([(Fault::Contradicted, contradicted(refusal))]);
        Self(groups.filter(|(_, sets)| sets.len() > 0).collect())
    }

    pub fn json(&self) -> Vec<WarningJson> {
        let each = self
            .0
            .iter()
            .flat_map(|&(kind, ref sets)| sets.names().map(move |set| WarningJson { set, kind }));
        each.collect()
    }

    pub fn write(&self, page: &mut Page) {
        for (fault, sets) in &self.0 {
            let fault = match fault {
                Fault::Empty => "empty in this position",
                Fault::Solved => "already solved",
                Fault::ListedTwice => "listed twice",
                Fault::Detached => "apart from the logic, with no candidate of any truth",
                // The refusal names these.
                Fault::Contradicted => continue,
                Fault::Unused => plural(
                    sets.len(),
                    "unused: no elimination needs it",
                    "unused: any one of them can go with no elimination lost",
                ),
            };
            let verb = plural(sets.len(), "is", "are");
            page.painted(Role::Warning, format_args!("Warning: {sets} {verb} {fault}."));
        }
    }
}

/// The assumed virtual sets that no solution of the position meets.
fn contradicted(refusal: Option<&Refusal>) -> SetGroup {
    let mut group = SetGroup::default();
    if let Some(Refusal::Contradicted(sets)) = refusal {
        for &set in sets {
            match set {
                VirtualSet::Truth(index) => group.truths.push(Truth::Virtual(index)),
                VirtualSet::Link(index) => group.links.push(Link::Virtual(index)),
            }
        }
    }
    group
}
