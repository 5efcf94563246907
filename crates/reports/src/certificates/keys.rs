//! Every key that a line of certificates may have. Any other is refused, since it could claim what is not checked.

#![expect(dead_code, reason = "a private field is a key that is allowed, and is no part of the proof")]

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::json::SumJson;

/// The format of a variant's certificate. A checker that knows only the classic rules must refuse it.
pub(super) const VARIANT_FORMAT: u32 = 2;

/// What decides how the rest of a line is read. A line with a `puzzle` is a rating.
#[derive(Deserialize)]
#[serde(expecting = "a certificate")]
pub(super) struct KindKeys {
    pub variant: Option<Value>,
    pub format: u32,
    pub puzzle: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a certificate")]
pub(super) struct CertificateKeys {
    format: u32,
    variant: Option<IgnoredAny>,
    #[serde(default)]
    pub sums: Vec<SumJson>,
    pub position: Option<String>,
    pub target: Option<String>,
    pub at_least: Option<u16>,
    pub logic: Option<LogicKeys>,
    pub near_solutions: Option<Vec<String>>,
    pub tree: Option<NodeKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a rating")]
pub(super) struct RatingKeys {
    format: u32,
    variant: Option<IgnoredAny>,
    #[serde(default)]
    pub sums: Vec<SumJson>,
    pub puzzle: Option<String>,
    pub rating: Option<u16>,
    pub solution: Option<String>,
    pub path: Option<Vec<LogicKeys>>,
    pub stuck: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a split or a leaf")]
pub(super) struct NodeKeys {
    pub split: Option<String>,
    pub with: Option<Box<Self>>,
    pub without: Option<Box<Self>>,
    pub scale: Option<i64>,
    pub weights: Option<Vec<(usize, i64)>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a logic")]
pub(super) struct LogicKeys {
    /// Only a step of a path has one.
    pub position: Option<String>,
    pub truths: Vec<String>,
    pub links: Vec<String>,
    #[serde(default)]
    pub clues: Vec<usize>,
    #[serde(default)]
    pub sums: Vec<SumJson>,
    #[serde(default)]
    pub bans: Vec<usize>,
    pub eliminations: Vec<EliminationKeys>,
    #[serde(default)]
    pub placements: Vec<String>,
    #[serde(default)]
    pub virtual_truths: Vec<IgnoredAny>,
    #[serde(default)]
    pub virtual_links: Vec<IgnoredAny>,
    name: Option<String>,
    raw_rank: Option<i64>,
    link_ranks: Option<Vec<LinkRankKeys>>,
    argument: Option<Vec<ArgumentStepKeys>>,
    unargued: Option<Vec<String>>,
    written: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an elimination")]
pub(super) struct EliminationKeys {
    pub candidate: String,
    rank: Option<u32>,
    cannibal: Option<bool>,
    proof: Option<ProofKeys>,
    unexplained: Option<String>,
    pub smaller: Option<LogicKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a proof")]
struct ProofKeys {
    split: Option<String>,
    occupied: Option<Box<Self>>,
    unoccupied: Option<Box<Self>>,
    truths: Option<Vec<String>>,
    links: Option<Vec<String>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a link's rank")]
struct LinkRankKeys {
    link: String,
    rank: Option<u32>,
    at_least: u32,
    with: Vec<String>,
    proof: Option<ProofKeys>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a step of an argument")]
struct ArgumentStepKeys {
    text: String,
    passage: Option<u32>,
    depth: Option<u32>,
    from: Vec<Source>,
    r#if: Option<Vec<String>>,
    plus: Option<Vec<String>>,
    minus: Option<Vec<String>>,
    at_least: i64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a step's index or a set")]
enum Source {
    Step(u32),
    Set(String),
}
