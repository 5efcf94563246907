//! The JSON that reports share. Keys may be added; none is renamed or removed within a format.

use std::fmt::Display;

use serde::Serialize;
use truthlink_rank::{Logic, Verified};
use truthlink_sets::{Candidates, Conclusion, NativeSets};

const FORMAT: u32 = 1;

/// A report as one line of JSON, led by its format.
pub(crate) fn document(body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_string(&Document { format: FORMAT, body }).expect("a report is a struct with no maps")
        + "\n"
}

pub(crate) fn names(things: impl IntoIterator<Item: Display>) -> Vec<String> {
    things.into_iter().map(|thing| thing.to_string()).collect()
}

pub(crate) fn link_names(links: NativeSets) -> Vec<String> {
    links.iter().map(|link| format!("{link:#}")).collect()
}

pub(crate) fn elimination_names(candidates: Candidates) -> Vec<String> {
    names(candidates.iter().map(Conclusion::Elimination))
}

#[derive(Serialize)]
pub(crate) struct LogicJson {
    name: Option<String>,
    truths: Vec<String>,
    links: Vec<String>,
    raw_rank: i32,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    virtual_truths: Vec<VirtualTruthJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    virtual_links: Vec<VirtualLinkJson>,
    eliminations: Vec<EliminationJson>,
    placements: Vec<String>,
}

#[derive(Serialize)]
struct VirtualTruthJson {
    candidates: Vec<String>,
}

#[derive(Serialize)]
struct VirtualLinkJson {
    candidates: Vec<String>,
    at_most: u16,
}

#[derive(Serialize)]
struct EliminationJson {
    candidate: String,
    rank: u8,
    cannibal: bool,
}

impl LogicJson {
    /// A logic that proves nothing.
    pub fn unverified(logic: &Logic) -> Self {
        Self {
            name: None,
            truths: names(logic.truths),
            links: link_names(logic.links),
            raw_rank: logic.raw_rank(),
            virtual_truths: (logic.virtual_truths.iter())
                .map(|truth| VirtualTruthJson { candidates: names(truth.candidates) })
                .collect(),
            virtual_links: (logic.virtual_links.iter())
                .map(|link| VirtualLinkJson { candidates: names(link.candidates), at_most: link.at_most })
                .collect(),
            eliminations: Vec::new(),
            placements: Vec::new(),
        }
    }

    pub fn new(verified: &Verified) -> Self {
        let eliminations = verified.eliminations().iter().map(|elimination| EliminationJson {
            candidate: Conclusion::Elimination(elimination.candidate).to_string(),
            rank: elimination.rank,
            cannibal: elimination.cannibal,
        });
        Self {
            eliminations: eliminations.collect(),
            placements: names(verified.placements()),
            ..Self::unverified(verified.logic())
        }
    }
}
