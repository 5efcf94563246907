//! The report of one logic as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_rank::{Refusal, Verified};
use truthlink_search::ExtendError;
use truthlink_sets::Candidates;

use super::diagnosis::{Diagnosis, DiagnosisJson};
use super::verdict::Verdict;
use super::warnings::WarningJson;
use super::{Basis, VerifyReport, finish_name};
use crate::json::{self, LogicJson};

/// A logic that was checked. It is a proof if `holds` is true and `assumptions` is empty.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CheckedLogicJson<'a> {
    /// The file's title, or null.
    title: Option<&'a str>,
    /// What the file says that it shows, or null.
    shows: Option<&'a str>,
    /// The file's source, or null.
    source: Option<&'a str>,
    /// The file's author, or null.
    author: Option<&'a str>,
    /// Whether the file says that its position was made for it.
    constructed: bool,
    /// `holds`, `fails`, or `unchecked` if something that may be a claim was not read, or the time ran out.
    pub verdict: Verdict,
    /// Whether `verdict` is `holds`: it has a permutation, each `because` is right, and all that is claimed is proved.
    pub holds: bool,
    /// Why nothing is proved, or null.
    refusal: Option<String>,
    /// Whether a time limit or Ctrl-C left the check, or the links to add, unknown.
    stopped: bool,
    /// What is expected and not proved.
    unmet: Vec<String>,
    /// The virtual sets that are taken on trust: those with no `because`, and those of a cage.
    assumptions: Vec<String>,
    /// The position that it was checked in, in 729 characters.
    position: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    #[serde(flatten)]
    logic: LogicJson,
    /// How many it has, or null if they are too many to count.
    permutations: Option<u64>,
    /// The native links that are occupied in every permutation.
    rank0_links: Vec<String>,
    /// The candidates in two or more truths.
    truth_triplets: Vec<String>,
    /// The truths' candidates in two or more links.
    link_triplets: Vec<String>,
    /// The truths' candidates that are in no link.
    uncovered: Vec<String>,
    #[serde(flatten)]
    diagnosis: DiagnosisJson,
    /// The sets that are likely to be slips.
    warnings: Vec<WarningJson>,
    /// The slips that were noticed in a post, such as a wrong count.
    remarks: &'a [String],
    /// With `extend`: the sets that were added. Otherwise null.
    added: Option<Vec<String>>,
    /// With `extend`: why none could be. Otherwise null.
    not_extended: Option<String>,
    /// With `minimize`: the sets that were dropped. Otherwise null.
    dropped: Option<Vec<String>>,
    /// False if the step's wording was not read, and this logic was found for it. Left out when true.
    #[serde(skip_serializing_if = "Clone::clone")]
    read: bool,
    /// `singles` or `basics`, if a post says that those finish the puzzle and they do not.
    #[serde(skip_serializing_if = "Option::is_none")]
    unfinished: Option<&'static str>,
    /// The places in the text that may be claims, and were not checked.
    #[serde(skip_serializing_if = "<[String]>::is_empty")]
    unread: &'a [String],
}

impl VerifyReport {
    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        json::document(self.json_body())
    }

    pub(super) fn json_body(&self) -> CheckedLogicJson<'_> {
        let (verified, refusal) = (self.verified().ok(), self.verified().err());
        let list = |of: fn(&Verified) -> Candidates| json::names(verified.map(of).unwrap_or_default());
        let analysis = self.analysis.as_ref().ok();
        let diagnosis = analysis.and_then(|analysis| analysis.diagnosis.as_ref());
        let dropped = analysis.and_then(|analysis| analysis.dropped.as_ref()?.as_ref().ok());
        CheckedLogicJson {
            title: self.file.title.as_deref(),
            shows: self.file.shows.as_deref(),
            source: self.file.source.as_deref(),
            author: self.file.author.as_deref(),
            constructed: self.file.constructed,
            verdict: self.verdict(),
            holds: self.holds(),
            refusal: refusal.map(Refusal::to_string),
            stopped: refusal == Some(&Refusal::Stopped)
                || diagnosis.is_some_and(Diagnosis::stopped)
                || matches!(self.not_extended(), Some(ExtendError::Stopped(_))),
            unmet: json::names(self.unmet()),
            assumptions: json::names(self.logic.assumptions()),
            position: self.position.to_string(),
            variant: VariantJson::of(self.position.rules()),
            logic: match analysis {
                Some(analysis) => LogicJson::new(&analysis.verified, analysis.explanation.as_ref())
                    .with_argument(analysis.argument.as_ref())
                    .with_written(self.written()),
                None => LogicJson::unverified(&self.logic),
            },
            permutations: self.permutations(),
            rank0_links: json::link_names(self.rank0_links()),
            truth_triplets: list(Verified::truth_triplets),
            link_triplets: list(Verified::link_triplets),
            uncovered: json::names(self.uncovered()),
            diagnosis: diagnosis.map(Diagnosis::json).unwrap_or_default(),
            warnings: self.warnings.json(),
            remarks: &self.file.remarks,
            added: analysis
                .and_then(|analysis| analysis.added.as_ref()?.as_ref().ok())
                .map(|sets| sets.names().collect()),
            not_extended: self.not_extended().map(ExtendError::to_string),
            dropped: dropped.map(|sets| sets.names().collect()),
            read: self.basis == Basis::AsWritten,
            unfinished: self.file.finish.filter(|_| self.is_unfinished).map(finish_name),
            unread: &self.file.unread,
        }
    }
}
