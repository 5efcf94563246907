//! Searching a position, and the report of what was found.

use serde::Serialize;
use truthlink_notation::{
    Colour, LogicFile, Marks, Role, write_conclusions, write_eliminations, write_logic_file,
};
use truthlink_search::{Findings, Found, Monitor, Options, SearchError, Target, Techniques, simplify};
use truthlink_sets::{Conclusion, Indexed, NativeSet, Position, SolutionCount};

use crate::explain::{Detail, Effort, Explanation};
use crate::json::{self, LogicJson};
use crate::text::{Page, counted};

/// What to search for. The default is every elimination that the default mode reaches.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The mode, the targets and the filters.
    pub options: Options,
    /// Techniques to exhaust first. The report is then of the position that they leave.
    pub after: Option<Techniques>,
    /// Say why each logic makes its eliminations.
    pub explain: Option<Detail>,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct SearchReport {
    position: Position,
    request: SearchRequest,
    findings: Findings,
    /// One for each logic, if they were asked for.
    explanations: Vec<Explanation>,
}

/// Finds a smallest logic for each false candidate of a position, or for those asked for.
///
/// `monitor` hears of progress and may stop the search; `&()` does neither.
///
/// # Errors
/// If a target is not in the position, or is not false.
pub fn search(
    position: &Position,
    request: &SearchRequest,
    monitor: &dyn Monitor,
) -> Result<SearchReport, SearchError> {
    let position = request.after.map_or(*position, |techniques| simplify(position, techniques));
    let findings = truthlink_search::search(&position, &request.options, monitor)?;
    let effort = &mut Effort::default();
    let explain =
        |found: &Found| Some(Explanation::new(&found.verified, request.explain?, effort, &|| monitor.stop()));
    let explanations = findings.logics.iter().filter_map(explain).collect();
    Ok(SearchReport { position, request: request.clone(), findings, explanations })
}

#[derive(Serialize)]
struct SearchJson {
    position: String,
    solutions: u8,
    complete: bool,
    stopped: bool,
    logics: Vec<FoundJson>,
    targets: Vec<TargetJson>,
}

#[derive(Serialize)]
struct FoundJson {
    #[serde(flatten)]
    logic: LogicJson,
    smallest: bool,
    further: Vec<String>,
}

#[derive(Serialize)]
struct TargetJson {
    candidate: String,
    logic: Option<usize>,
    at_least: usize,
}

impl SearchReport {
    /// The position that was searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The logics, and how far each target was settled.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let found = |(index, found): (usize, &Found)| FoundJson {
            logic: LogicJson::new(&found.verified, self.explanations.get(index)),
            smallest: found.smallest,
            further: json::elimination_names(found.further),
        };
        let target = |target: &Target| TargetJson {
            candidate: target.conclusion.to_string(),
            logic: target.logic,
            at_least: target.at_least,
        };
        json::document(SearchJson {
            position: self.position.to_string(),
            solutions: self.findings.solutions as u8,
            complete: self.findings.complete,
            stopped: self.findings.stopped,
            logics: self.findings.logics.iter().enumerate().map(found).collect(),
            targets: self.findings.targets.iter().map(target).collect(),
        })
    }

    /// One of [`Findings::logics`] as a RON file that expects all that it proves, if there is one
    /// with this index.
    pub fn ron(&self, index: usize) -> Option<String> {
        let verified = &self.findings.logics.get(index)?.verified;
        let mut file = LogicFile::default().with_logic(verified.logic());
        file.position = Some(self.position);
        file.expect.extend(verified.eliminated().iter().map(Conclusion::Elimination));
        file.expect.extend(verified.placements().iter().map(Conclusion::Placement));
        Some(write_logic_file(&file))
    }

    /// The report as text: the grid, each logic from the smallest up, and a summary.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        if let Some(techniques) = self.request.after {
            page.line(format_args!("After {}:", format!("{techniques:?}").to_lowercase()));
        }
        page.grid(&self.position, &Marks::default());
        for (index, found) in self.findings.logics.iter().enumerate() {
            write_found(&mut page, index + 1, found);
            if let Some(explanation) = self.explanations.get(index) {
                explanation.write(&mut page, &found.verified);
            }
            page.line("");
        }
        match self.findings.solutions {
            SolutionCount::Zero => {
                page.painted(Role::Warning, "The position has no solution, so nothing was searched.");
                return page.finish();
            }
            SolutionCount::One => {}
            SolutionCount::Several => page.painted(
                Role::Warning,
                "The position has several solutions. Only candidates that are in none are false.",
            ),
        }
        if self.findings.stopped {
            page.painted(Role::Warning, "The search was cut short, so this list is incomplete.");
        }
        page.painted(Role::Heading, self.summary());
        page.finish()
    }

    fn summary(&self) -> String {
        let Findings { logics, targets, .. } = &self.findings;
        if targets.is_empty() {
            return match self.position.is_solved() {
                true => "The position is solved.",
                false => "There is nothing to eliminate: every candidate is in a solution.",
            }
            .to_owned();
        }
        let asked = !self.request.options.targets.is_empty();
        let all = counted(targets.len(), if asked { "target" } else { "false candidate" });
        let left: Vec<&Target> = targets.iter().filter(|target| target.logic.is_none()).collect();
        let ruled_out = self.ruled_out(&left);
        if logics.is_empty() {
            return match ruled_out {
                Some(scope) => format!("No logic exists for {all}{scope}."),
                None => format!("No logic was found for {all}."),
            };
        }
        let served = if left.is_empty() { all } else { format!("{} of {all}", targets.len() - left.len()) };
        let proof = match logics.iter().filter(|found| !found.smallest).count() {
            0 if logics.len() == 1 => "proved smallest".to_owned(),
            0 => "each proved smallest".to_owned(),
            unproved => format!("{unproved} not proved smallest"),
        };
        let rest = match asked {
            true => write_conclusions(left.iter().map(|target| target.conclusion)),
            false => "the rest".to_owned(),
        };
        let rest = ruled_out.map(|scope| format!(" None exists for {rest}{scope}.")).unwrap_or_default();
        format!("{} for {served}, {proof}.{rest}", counted(logics.len(), "logic"))
    }

    /// The limits within which some targets are all proved to have no logic, if there are any.
    fn ruled_out(&self, targets: &[&Target]) -> Option<String> {
        let size = match targets.iter().map(|target| target.at_least).min()? {
            0 | 1 => return None,
            least if least > NativeSet::COUNT => String::new(),
            least => format!(" within {}", counted(least - 1, "truth")),
        };
        let Options { max_rank, digits, kinds, .. } = &self.request.options;
        let filtered = max_rank.is_some() || digits.is_some() || kinds.is_some();
        Some(size + if filtered { " under these filters" } else { "" })
    }
}

fn write_found(page: &mut Page, number: usize, found: &Found) {
    let logic = found.verified.logic();
    let doubt = if found.smallest { "" } else { ", not proved smallest" };
    page.painted(Role::Heading, format_args!("Logic {number}, raw rank {}{doubt}", logic.raw_rank()));
    page.sets(logic);
    page.conclusions(&found.verified);
    if !found.further.is_empty() {
        let label = format_args!("{} more with further links -->", found.further.len());
        page.entry(label, Role::Elimination, write_eliminations(found.further));
    }
}
