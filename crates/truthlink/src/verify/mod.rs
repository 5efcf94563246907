//! Verifying a logic that someone wrote, and the report of what it proves.

mod diagnosis;
mod minimize;
mod text;
mod warnings;

use serde::Serialize;
use truthlink_notation::{LogicFile, write_logic_file};
use truthlink_rank::{Logic, Refusal, Stop, Verified, work_out_links};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Position};

use self::diagnosis::{Diagnosis, DiagnosisJson};
use self::minimize::minimize;
use self::warnings::{WarningJson, Warnings};
use crate::explain::{Detail, Effort, Explanation};
use crate::json::{self, LogicJson};
use crate::text::SetGroup;

/// What to do beside checking a logic. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// Say why each elimination follows.
    pub explain: Option<Detail>,
    /// Drop every set that the expected conclusions, or else all the eliminations, do not need.
    /// The report is then of the logic that is left.
    pub minimize: bool,
}

/// What a logic proves, or why it proves nothing.
#[derive(Clone, Debug)]
pub struct VerifyReport {
    file: LogicFile,
    position: Position,
    logic: Logic,
    verdict: Result<Analysis, Refusal>,
    warnings: Warnings,
}

#[derive(Clone, Debug)]
struct Analysis {
    verified: Verified,
    rank0_links: NativeSets,
    permutations: Option<u64>,
    /// What minimizing dropped or why it could not be done, if it was asked for.
    dropped: Option<Result<SetGroup, &'static str>>,
    unused: SetGroup,
    diagnosis: Option<Diagnosis>,
    explanation: Option<Explanation>,
}

/// Works out all that a logic proves in a position, and whether that meets its `expect`.
///
/// Links that the file leaves out are worked out. The file's own position is not consulted, so
/// that a logic can be tried in another. `stop` is polled often, and cancels the work.
///
/// ```
/// let fixture = truthlink_fixtures::find("fata-morgana").unwrap();
/// let file = truthlink::notation::read_logic_file(fixture.ron)?;
/// let request = truthlink::VerifyRequest::default();
///
/// let report = truthlink::verify(&file.position.unwrap(), &file, &request, &|| false);
/// assert!(report.holds());
/// assert_eq!(report.permutations(), Some(96));
///
/// let cancelled = truthlink::verify(&file.position.unwrap(), &file, &request, &|| true);
/// assert!(!cancelled.holds());
/// # Ok::<(), truthlink::notation::ParseError>(())
/// ```
pub fn verify(
    position: &Position,
    file: &LogicFile,
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> VerifyReport {
    let linked = match file.links {
        _ if stop() => Err(Refusal::Stopped),
        Some(_) => Ok(file.logic()),
        None => work_out_links(position, &file.logic(), stop),
    };
    let written = linked.clone().unwrap_or_else(|_| file.logic());
    let verdict = linked
        .and_then(|logic| truthlink_rank::verify(position, &logic, stop))
        .and_then(|verified| Analysis::new(verified, &file.expect, request, stop));
    let (logic, unused) = match &verdict {
        Ok(analysis) => (analysis.verified.logic().clone(), analysis.unused.clone()),
        Err(_) => (written, SetGroup::default()),
    };
    let warnings = Warnings::new(position, file, &logic, &unused);
    VerifyReport { file: file.clone(), position: *position, logic, verdict, warnings }
}

impl Analysis {
    fn new(
        mut verified: Verified,
        expect: &[Conclusion],
        request: &VerifyRequest,
        stop: Stop<'_>,
    ) -> Result<Self, Refusal> {
        let dropped = request.minimize.then(|| {
            let (minimized, dropped) = minimize(&verified, expect, stop)?;
            verified = minimized;
            Ok(dropped)
        });
        let rank0_links = verified.rank0_links(stop)?;
        let permutations = verified.count_permutations(stop);
        let is_unmet = |conclusion: &Conclusion| {
            verified.position().contains(conclusion.candidate()) && !verified.proves(*conclusion)
        };
        let unmet: Vec<Conclusion> = expect.iter().copied().filter(is_unmet).collect();
        let diagnosis = (!unmet.is_empty()).then(|| Diagnosis::new(&verified, &unmet, stop));
        let explanation =
            request.explain.map(|detail| Explanation::new(&verified, detail, &mut Effort::default(), stop));
        // While a logic falls short, a set that looks unused may be just what its author needs.
        let (truths, links) = match unmet.is_empty() && !verified.eliminations().is_empty() {
            true => verified.unused(stop).unwrap_or_default(),
            false => Default::default(),
        };
        let unused = SetGroup { truths, links };
        Ok(Self { verified, rank0_links, permutations, dropped, unused, diagnosis, explanation })
    }
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    title: Option<&'a str>,
    shows: Option<&'a str>,
    source: Option<&'a str>,
    author: Option<&'a str>,
    constructed: bool,
    holds: bool,
    refusal: Option<String>,
    stopped: bool,
    unmet: Vec<String>,
    assumptions: Vec<String>,
    position: String,
    #[serde(flatten)]
    logic: LogicJson,
    permutations: Option<u64>,
    rank0_links: Vec<String>,
    truth_triplets: Vec<String>,
    link_triplets: Vec<String>,
    uncovered: Vec<String>,
    #[serde(flatten)]
    diagnosis: DiagnosisJson,
    warnings: Vec<WarningJson>,
    remarks: &'a [String],
    dropped: Option<Vec<String>>,
}

impl VerifyReport {
    /// The logic with all that it proves, or why it proves nothing.
    pub fn verified(&self) -> Result<&Verified, &Refusal> {
        self.verdict.as_ref().map(|analysis| &analysis.verified)
    }

    /// Whether the logic has a permutation and meets all of its `expect`.
    pub fn holds(&self) -> bool {
        self.verdict.is_ok() && self.unmet().is_empty()
    }

    /// What was expected and is not proved.
    pub fn unmet(&self) -> Vec<Conclusion> {
        let proved = |conclusion| self.verified().is_ok_and(|verified| verified.proves(conclusion));
        self.file.expect.iter().copied().filter(|&conclusion| !proved(conclusion)).collect()
    }

    /// How many permutations the logic has, unless they were not counted to the end.
    pub fn permutations(&self) -> Option<u64> {
        match &self.verdict {
            Ok(analysis) => analysis.permutations,
            Err(Refusal::EmptyTruth(_) | Refusal::NoPermutation) => Some(0),
            Err(_) => None,
        }
    }

    /// The truths' candidates that are in no link.
    fn uncovered(&self) -> Candidates {
        let inside = self.logic.candidates(&self.position).iter();
        inside.filter(|&candidate| self.logic.links_through(candidate).next().is_none()).collect()
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let (verified, refusal) = (self.verified().ok(), self.verified().err());
        let list = |of: fn(&Verified) -> Candidates| json::names(verified.map(of).unwrap_or_default());
        let analysis = self.verdict.as_ref().ok();
        let rank0_links = analysis.map(|analysis| analysis.rank0_links);
        let diagnosis = analysis.and_then(|analysis| analysis.diagnosis.as_ref());
        let dropped = analysis.and_then(|analysis| analysis.dropped.as_ref()?.as_ref().ok());
        json::document(VerifyJson {
            title: self.file.title.as_deref(),
            shows: self.file.shows.as_deref(),
            source: self.file.source.as_deref(),
            author: self.file.author.as_deref(),
            constructed: self.file.constructed,
            holds: self.holds(),
            refusal: refusal.map(Refusal::to_string),
            stopped: refusal == Some(&Refusal::Stopped) || diagnosis.is_some_and(Diagnosis::stopped),
            unmet: json::names(self.unmet()),
            assumptions: json::names(self.logic.assumptions()),
            position: self.position.to_string(),
            logic: match analysis {
                Some(analysis) => LogicJson::new(&analysis.verified, analysis.explanation.as_ref()),
                None => LogicJson::unverified(&self.logic),
            },
            permutations: self.permutations(),
            rank0_links: json::link_names(rank0_links.unwrap_or_default()),
            truth_triplets: list(Verified::truth_triplets),
            link_triplets: list(Verified::link_triplets),
            uncovered: json::names(self.uncovered()),
            diagnosis: diagnosis.map(Diagnosis::json).unwrap_or_default(),
            warnings: self.warnings.json(),
            remarks: &self.file.remarks,
            dropped: dropped.map(|sets| sets.names().collect()),
        })
    }

    /// The logic as a RON file, with the position that it was checked in and any links worked out.
    pub fn ron(&self) -> String {
        let mut file = self.file.clone();
        if self.verdict.is_ok() {
            file = file.with_logic(&self.logic);
        }
        file.position = Some(self.position);
        write_logic_file(&file)
    }
}
