//! A search's report as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_search::{Found, MOST_TRUTHS, Target, Technique};
use truthlink_sets::SolutionCount;

use super::SearchReport;
use crate::json::{self, LogicJson};
use crate::mistakes::Blame;
use crate::text::technique_name;

/// A position's eliminations, each with a smallest logic.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SearchJson {
    /// The position that was searched: 729 characters, nine a cell in reading order, each the digit if it is a candidate or placed, else a dot.
    position: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// 0, 1, or 2 for several. With 0 there are no logics and no targets.
    solutions: u8,
    /// If there is no solution: what is wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    blame: Option<Blame>,
    /// Whether every target has a logic that is proved smallest, or is proved to have none within `max_truths`. With `techniques`: whether they were all tried to the end.
    complete: bool,
    /// Whether a time limit or Ctrl-C cut the work short.
    stopped: bool,
    /// The logics, smallest first.
    logics: Vec<FoundJson>,
    /// Every candidate that is in no solution, or those that were asked for.
    targets: Vec<TargetJson>,
    /// With `finish`: the logics that the text lists, easiest first, as indexes into `logics`.
    #[serde(skip_serializing_if = "Option::is_none")]
    listed: Option<Vec<usize>>,
    /// With `finish`, if there is no logic but there is one after singles or basics: that search.
    #[serde(skip_serializing_if = "Option::is_none")]
    simplified: Option<Box<SimplifiedJson>>,
}

/// A search for one-step solutions, after simpler techniques.
#[derive(Serialize, JsonSchema)]
struct SimplifiedJson {
    /// `singles` or `basics`.
    after: Option<&'static str>,
    #[serde(flatten)]
    report: SearchJson,
}

/// A logic that a search found.
#[derive(Serialize, JsonSchema)]
struct FoundJson {
    #[serde(flatten)]
    logic: LogicJson,
    /// Whether it is proved smallest for the targets that it serves.
    smallest: bool,
    /// With `techniques`: the id of the one that found it.
    #[serde(skip_serializing_if = "Option::is_none")]
    technique: Option<&'static str>,
    /// What else its truths eliminate with further links.
    further: Vec<String>,
    /// `singles` or `basics` if those finish the puzzle after it, or null.
    finishes: Option<&'static str>,
    /// With `finish`: those of its eliminations that finish the puzzle, each alone or else together.
    #[serde(skip_serializing_if = "Option::is_none")]
    finishing: Option<Vec<String>>,
}

/// What a search learned of one candidate.
#[derive(Serialize, JsonSchema)]
struct TargetJson {
    /// Such as `r4c2<>2`, or `r4c2=5` for a placement.
    candidate: String,
    /// Its logic, as an index into `logics`, or null if none was found.
    logic: Option<usize>,
    /// The proved lower bound on its truths under the options given. It equals the logic's size when that is smallest.
    at_least: usize,
    /// Whether it is proved to have no logic of any size under those options. `at_least` is then above 324.
    none_exists: bool,
    /// With `alternatives`: all its logics, smallest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    alternatives: Option<Vec<usize>>,
    /// With `alternatives`: whether those are proved to be all that it has within the limit on truths.
    #[serde(skip_serializing_if = "Option::is_none")]
    all_listed: Option<bool>,
}

impl SearchReport {
    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        json::document(self.json_body())
    }

    fn json_body(&self) -> SearchJson {
        let found = |(index, found): (usize, &Found)| FoundJson {
            logic: LogicJson::named(&found.verified, found.name.clone(), self.explanations.get(index))
                .with_argument(self.arguments.get(index))
                .with_written(self.written(index)),
            smallest: found.smallest,
            technique: found.technique.map(Technique::id),
            further: json::elimination_names(found.further),
            finishes: found.finishes.map(technique_name),
            finishing: self
                .essentials(index)
                .map(|essentials| json::elimination_names(essentials.eliminations)),
        };
        let has_alternatives = self.request.options.alternatives.is_some();
        let target = |target: &Target| TargetJson {
            candidate: target.conclusion.to_string(),
            logic: target.logic,
            at_least: target.at_least,
            none_exists: target.at_least > MOST_TRUTHS,
            alternatives: has_alternatives.then(|| target.alternatives.clone()),
            all_listed: has_alternatives.then_some(target.all_listed),
        };
        let simplified = |report: &Self| {
            Box::new(SimplifiedJson {
                after: report.request.after.map(technique_name),
                report: report.json_body(),
            })
        };
        SearchJson {
            position: self.position.to_string(),
            variant: VariantJson::of(self.position.rules()),
            solutions: self.findings.solutions as u8,
            blame: (self.findings.solutions == SolutionCount::Zero).then(|| Blame::of(&self.position)),
            complete: self.findings.complete,
            stopped: self.findings.stopped,
            logics: self.findings.logics.iter().enumerate().map(found).collect(),
            targets: self.findings.targets.iter().map(target).collect(),
            listed: self.one_steps.as_ref().map(|one_steps| one_steps.listed.clone()),
            simplified: self.simplified.as_deref().map(simplified),
        }
    }
}
