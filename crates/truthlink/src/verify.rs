//! Verifying a logic that someone wrote, and the report of what it proves.

use serde::Serialize;
use truthlink_notation::{Colour, LogicFile, Marks, Role, write_candidates, write_conclusions, write_links};
use truthlink_rank::{Logic, Refusal, Stop, Verified, work_out_links};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Position};

use crate::json::{self, LogicJson};
use crate::text::Page;

/// What a logic proves, or why it proves nothing.
#[derive(Clone, Debug)]
pub struct VerifyReport {
    file: LogicFile,
    position: Position,
    logic: Logic,
    verdict: Result<Analysis, Refusal>,
}

#[derive(Clone, Debug)]
struct Analysis {
    verified: Verified,
    rank0_links: NativeSets,
    permutations: Option<u64>,
}

/// Works out all that a logic proves in a position, and whether that meets its `expect`.
///
/// Links that the file leaves out are worked out. The file's own position is not consulted, so
/// that a logic can be tried in another. `stop` is polled often, and cancels the work.
///
/// ```
/// let fixture = truthlink_fixtures::find("fata-morgana").unwrap();
/// let file = truthlink::notation::read_logic_file(fixture.ron)?;
///
/// let report = truthlink::verify(&file.position.unwrap(), &file, &|| false);
/// assert!(report.holds());
/// assert_eq!(report.permutations(), Some(96));
///
/// let cancelled = truthlink::verify(&file.position.unwrap(), &file, &|| true);
/// assert!(!cancelled.holds());
/// # Ok::<(), truthlink::notation::ParseError>(())
/// ```
pub fn verify(position: &Position, file: &LogicFile, stop: Stop<'_>) -> VerifyReport {
    let written = Logic::new(file.truths, file.links.unwrap_or_default());
    let linked = match file.links {
        _ if stop() => Err(Refusal::Stopped),
        Some(_) => Ok(written.clone()),
        None => work_out_links(position, &written, stop),
    };
    let logic = linked.clone().unwrap_or(written);
    let verdict = linked.and_then(|logic| {
        let verified = truthlink_rank::verify(position, &logic, stop)?;
        let rank0_links = verified.rank0_links(stop)?;
        Ok(Analysis { permutations: verified.count_permutations(stop), rank0_links, verified })
    });
    VerifyReport { file: file.clone(), position: *position, logic, verdict }
}

#[derive(Serialize)]
struct VerifyJson<'a> {
    title: Option<&'a str>,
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
        let rank0_links = self.verdict.as_ref().map(|analysis| analysis.rank0_links);
        json::document(VerifyJson {
            title: self.file.title.as_deref(),
            holds: self.holds(),
            refusal: refusal.map(Refusal::to_string),
            stopped: refusal == Some(&Refusal::Stopped),
            unmet: json::names(self.unmet()),
            // A logic file holds native sets only, and those are never assumed.
            assumptions: Vec::new(),
            position: self.position.to_string(),
            logic: verified.map_or_else(|| LogicJson::unverified(&self.logic), LogicJson::new),
            permutations: self.permutations(),
            rank0_links: json::link_names(rank0_links.unwrap_or_default()),
            truth_triplets: list(Verified::truth_triplets),
            link_triplets: list(Verified::link_triplets),
            uncovered: json::names(self.uncovered()),
        })
    }

    /// The report as text: the marked grid, the logic, what it proves, and the verdict.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        if let Some(title) = &self.file.title {
            page.title(title);
        }
        let mut marks = Marks::default();
        marks.truths = self.logic.candidates(&self.position);
        marks.eliminated = self.verified().map(Verified::eliminated).unwrap_or_default();
        page.grid(&self.position, &marks);
        match &self.verdict {
            Ok(analysis) => {
                self.write_analysis(&mut page, analysis);
                page.line("");
                self.write_verdict(&mut page, &analysis.verified);
            }
            Err(refusal) => {
                page.sets(&self.logic);
                page.line("");
                page.painted(Role::Warning, format_args!("Nothing is proved: {refusal}."));
            }
        }
        page.finish()
    }

    fn write_analysis(&self, page: &mut Page, analysis: &Analysis) {
        let Analysis { verified, rank0_links, permutations } = analysis;
        let permutations = match permutations {
            Some(1) => "1 permutation".to_owned(),
            Some(count) => format!("{count} permutations"),
            None => "too many permutations to count".to_owned(),
        };
        let links = if self.file.links.is_none() { ", links worked out" } else { "" };
        page.painted(
            Role::Heading,
            format_args!("Raw rank {}, {permutations}{links}", self.logic.raw_rank()),
        );
        page.sets(&self.logic);
        page.conclusions(verified);
        let details = [
            ("Rank 0 links:", Role::Link, write_links(*rank0_links)),
            ("Truth triplets:", Role::Truth, write_candidates(verified.truth_triplets())),
            ("Link triplets:", Role::Link, write_candidates(verified.link_triplets())),
            ("In no link, so raw rank proves nothing:", Role::Warning, write_candidates(self.uncovered())),
        ];
        for (label, role, list) in details.into_iter().filter(|(_, _, list)| !list.is_empty()) {
            page.entry(label, role, list);
        }
    }

    fn write_verdict(&self, page: &mut Page, verified: &Verified) {
        let (present, absent): (Vec<_>, Vec<_>) =
            self.unmet().into_iter().partition(|conclusion| self.position.contains(conclusion.candidate()));
        for (unmet, fault) in [(present, "not proved"), (absent, "not a candidate of the position")] {
            if !unmet.is_empty() {
                page.painted(
                    Role::Warning,
                    format_args!("Expected, but {fault}: {}.", write_conclusions(unmet)),
                );
            }
        }
        if self.holds() {
            let expected = match write_conclusions(self.file.expect.iter().copied()) {
                list if !list.is_empty() => format!(", and proves {list} as expected"),
                _ if verified.eliminations().is_empty() => ", but eliminates nothing".to_owned(),
                _ => String::new(),
            };
            page.painted(Role::Heading, format_args!("The logic holds{expected}."));
        }
    }
}
