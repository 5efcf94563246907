//! The JSON that reports share. Keys may be added; none is renamed or removed within a format.

mod argument;
mod names;
mod sum;

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_rank::{LinkGroup, LinkRanks, Logic, Proof, Reason, Unexplained, Verified};
use truthlink_sets::{Conclusion, NativeSet};
use truthlink_words::Argument;

use self::argument::ArgumentStepJson;
pub(crate) use self::names::{elimination_names, link_names, names};
pub(crate) use self::sum::SumJson;
use crate::explain::Explanation;

pub(crate) const FORMAT: u32 = 1;

/// A report as one line of JSON, led by its format.
pub(crate) fn document(body: impl Serialize) -> String {
    document_in(FORMAT, body)
}

pub(crate) fn document_in(format: u32, body: impl Serialize) -> String {
    #[derive(Serialize)]
    struct Document<T> {
        format: u32,
        #[serde(flatten)]
        body: T,
    }
    serde_json::to_string(&Document { format, body }).expect("a report is a struct with no maps") + "\n"
}

/// A document with the warnings about its input, if there are any.
pub fn with_input_warnings(document: String, warnings: &[String]) -> String {
    match document.strip_suffix("}\n").filter(|_| !warnings.is_empty()) {
        Some(keys) => format!("{keys},\"input_warnings\":{}}}\n", serde_json::json!(warnings)),
        None => document,
    }
}

/// Some truths and links, with all that they prove.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LogicJson {
    /// What people call it, or null.
    name: Option<String>,
    /// Its native truths, one by one, such as `1C2` and `5N4`.
    truths: Vec<String>,
    /// Its native links, such as `1r5` and `4n2`.
    links: Vec<String>,
    /// Links less truths. A virtual link counts `at_most` times. Null if it has a clue, a sum or a ban.
    raw_rank: Option<i32>,
    /// Its clues, as indexes into the variant's. Each is one truth.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clues: Vec<usize>,
    /// Its derived sums. Each is one truth.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<SumJson>,
    /// Its bans, as indexes into the variant's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bans: Vec<usize>,
    /// Its virtual truths, which are named `1V1`, `1V2` and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    virtual_truths: Vec<VirtualTruthJson>,
    /// Its virtual links, which are named `1v1`, `1v2` and so on.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    virtual_links: Vec<VirtualLinkJson>,
    /// All that it eliminates.
    eliminations: Vec<EliminationJson>,
    /// The candidates that are true in every permutation, such as `r5c4=1`.
    placements: Vec<String>,
    /// With `explain`: the rank of each link.
    #[serde(skip_serializing_if = "Option::is_none")]
    link_ranks: Option<Vec<LinkRankJson>>,
    /// With `in_words`: the steps of its argument.
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<Vec<ArgumentStepJson>>,
    /// The conclusions that no step of the argument reaches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unargued: Vec<String>,
    /// With `notation` or `post`: its text. A logic that fails has none, nor has a step that a path's text folds into a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    written: Option<String>,
}

/// Candidates of which at least one is true.
#[derive(Serialize, JsonSchema)]
struct VirtualTruthJson {
    /// Such as `r3c4=2`.
    candidates: Vec<String>,
    /// Its reason, which was checked, or null if it is assumed.
    because: Option<ReasonJson>,
}

/// Candidates of which only so many are true.
#[derive(Serialize, JsonSchema)]
struct VirtualLinkJson {
    /// Such as `r3c4=2`.
    candidates: Vec<String>,
    /// How many may be true.
    at_most: u16,
    /// Its reason, which was checked, or null if it is assumed.
    because: Option<ReasonJson>,
}

/// Why a virtual set holds. Its `kind` says which other keys it has.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ReasonJson {
    Guardians {
        /// The sets that the candidates guard.
        of: Vec<String>,
    },
    Uniqueness {
        /// The deadly pattern's candidates.
        pattern: Vec<String>,
    },
    Bug,
    Cage {
        /// The cage's cells.
        cells: Vec<String>,
        /// The cage's sum.
        sum: u8,
    },
    /// A reason that this release has no keys for.
    #[schemars(skip)]
    Other,
}

impl ReasonJson {
    fn new(reason: &Reason) -> Self {
        match *reason {
            Reason::Guardians { of } => Self::Guardians { of: names(of) },
            Reason::Uniqueness { pattern } => Self::Uniqueness { pattern: names(pattern) },
            Reason::Bug => Self::Bug,
            Reason::Cage { cells, sum } => Self::Cage { cells: names(cells), sum },
            _ => Self::Other,
        }
    }
}

/// A candidate that a logic removes.
#[derive(Serialize, JsonSchema)]
struct EliminationJson {
    /// Such as `r4c2<>2`.
    candidate: String,
    /// Its rank after triplets: with the classic sets, 0 to 3. Null if the logic has a clue, a sum or a ban.
    rank: Option<u8>,
    /// Whether it lies in one of the logic's truths.
    cannibal: bool,
    /// With `explain`: why, starting from the candidate assumed true.
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<ProofJson>,
    /// With `explain`: why it has no proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    unexplained: Option<String>,
    /// With `explain`, for a cannibal: a smaller logic that removes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    smaller: Option<LogicJson>,
}

/// A split on the two states of a triplet, or else a sub-region. A sub-region's truths are still empty, each candidate
/// left in them is in at least as many of its links as of its truths, and the links have room for fewer than there are truths.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum ProofJson {
    Split {
        /// The triplet.
        split: String,
        /// The proof if it is true.
        occupied: Box<Self>,
        /// The proof if it is false.
        unoccupied: Box<Self>,
    },
    SubRegion {
        /// The sub-region's truths.
        truths: Vec<String>,
        /// Its links. A native truth may serve as one.
        links: Vec<String>,
    },
}

impl ProofJson {
    fn new(proof: &Proof) -> Self {
        match proof {
            Proof::Split { triplet, occupied, unoccupied } => Self::Split {
                split: triplet.to_string(),
                occupied: Self::new(occupied).into(),
                unoccupied: Self::new(unoccupied).into(),
            },
            Proof::SubRegion(region) => {
                Self::SubRegion { truths: names(&region.truths), links: names(&region.links) }
            }
        }
    }
}

/// The rank of one link.
#[derive(Serialize, JsonSchema)]
struct LinkRankJson {
    /// Such as `4n2`.
    link: String,
    /// Null if it is above 3, or was not worked out.
    rank: Option<usize>,
    /// The proved bound on its rank.
    at_least: usize,
    /// The other links that it is taken with.
    with: Vec<String>,
    /// It starts from all of those links empty.
    proof: Option<ProofJson>,
}

impl LinkRankJson {
    fn all(ranks: &LinkRanks) -> Vec<Self> {
        let new = |link: NativeSet, group: Option<&LinkGroup>| {
            let rank = group.map(|group| group.links.len() - 1);
            Self {
                link: format!("{link:#}"),
                rank,
                at_least: rank.unwrap_or(ranks.at_least),
                with: link_names(group.map(|group| group.links.without(link)).unwrap_or_default()),
                proof: group.and_then(|group| group.proof.as_ref()).map(ProofJson::new),
            }
        };
        let ranked =
            ranks.groups.iter().flat_map(|group| group.ranked.iter().map(move |link| new(link, Some(group))));
        ranked.chain(ranks.unranked.iter().map(|link| new(link, None))).collect()
    }
}

impl LogicJson {
    /// A logic that proves nothing.
    pub fn unverified(logic: &Logic) -> Self {
        Self {
            name: None,
            truths: names(logic.truths),
            links: link_names(logic.links),
            raw_rank: logic.has_rank().then(|| logic.raw_rank()),
            clues: logic.clues.clone(),
            sums: SumJson::all(&logic.sums),
            bans: logic.bans.clone(),
            virtual_truths: (logic.virtual_truths.iter())
                .map(|truth| VirtualTruthJson {
                    candidates: names(truth.candidates),
                    because: truth.because.as_ref().map(ReasonJson::new),
                })
                .collect(),
            virtual_links: (logic.virtual_links.iter())
                .map(|link| VirtualLinkJson {
                    candidates: names(link.candidates),
                    at_most: link.at_most,
                    because: link.because.as_ref().map(ReasonJson::new),
                })
                .collect(),
            eliminations: Vec::new(),
            placements: Vec::new(),
            link_ranks: None,
            argument: None,
            unargued: Vec::new(),
            written: None,
        }
    }

    pub fn with_argument(self, argument: Option<&Argument>) -> Self {
        let unargued =
            names(argument.iter().flat_map(|argument| &argument.shortfall).flat_map(|(left, _)| left));
        Self { argument: argument.map(ArgumentStepJson::all), unargued, ..self }
    }

    pub fn with_written(self, written: Option<String>) -> Self {
        Self { written, ..self }
    }

    pub fn new(verified: &Verified, explanation: Option<&Explanation>) -> Self {
        Self::named(verified, truthlink_patterns::name(verified), explanation)
    }

    pub fn named(verified: &Verified, name: Option<String>, explanation: Option<&Explanation>) -> Self {
        let eliminations = verified.eliminations().iter().map(|elimination| {
            let proof = explanation.and_then(|explanation| explanation.proof(elimination.candidate));
            let smaller = explanation.and_then(|explanation| explanation.smaller(elimination.candidate));
            EliminationJson {
                candidate: Conclusion::Elimination(elimination.candidate).to_string(),
                rank: verified.logic().has_rank().then_some(elimination.rank),
                cannibal: elimination.cannibal,
                proof: proof.and_then(|proof| proof.as_ref().ok()).map(ProofJson::new),
                unexplained: proof.and_then(|proof| proof.as_ref().err()).map(Unexplained::to_string),
                smaller: smaller.map(|smaller| Self::new(smaller, None)),
            }
        });
        Self {
            name,
            eliminations: eliminations.collect(),
            placements: names(verified.placements()),
            link_ranks: explanation.map(|explanation| LinkRankJson::all(explanation.link_ranks())),
            ..Self::unverified(verified.logic())
        }
    }
}
