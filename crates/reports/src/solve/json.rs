//! A path as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_search::PathStep;

use super::outcome::{Count, PathRules};
use super::{SolveReport, size};
use crate::grades::GradeJson;
use crate::json::{self, LogicJson};

/// A whole path.
#[derive(Serialize, JsonSchema)]
pub(crate) struct SolveJson {
    /// Whether it reaches the solution.
    solved: bool,
    /// The puzzle's solution in 81 digits, whether or not the path reaches it.
    solution: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// The size of its largest step. It is the puzzle's rating if `exact`, and `rules` are the usual ones.
    rating: usize,
    /// The rules that it was found under.
    rules: PathRules,
    /// Whether no path under those rules has a smaller largest step.
    exact: bool,
    /// The proved lower bound on that.
    at_least: usize,
    /// Whether a time limit or Ctrl-C cut the work short.
    stopped: bool,
    /// With `fewest`: the count of its steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    fewest: Option<Count>,
    /// In a path of the easiest techniques: its grade, and the techniques that it uses.
    #[serde(flatten)]
    grading: Option<GradeJson>,
    /// Its steps. The next position is a step's own, less its eliminations.
    steps: Vec<PathStepJson>,
}

/// One step of a path.
#[derive(Serialize, JsonSchema)]
struct PathStepJson {
    /// The position before it, in 729 characters.
    position: String,
    #[serde(flatten)]
    logic: LogicJson,
    /// Whether it is proved smallest there.
    smallest: bool,
    /// The proved lower bound on any step there.
    at_least: usize,
    /// Whether it is a single, locked candidates or a subset.
    basic: bool,
    /// The id of its technique: the one that found it or, where none was asked for, the easiest that it is a case of.
    technique: &'static str,
}

impl SolveReport {
    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let step = |(index, step): (usize, &PathStep)| PathStepJson {
            position: step.verified.position().to_string(),
            logic: LogicJson::new(&step.verified, self.explanations.get(index))
                .with_argument(self.arguments.get(index))
                .with_written(self.written(index)),
            smallest: step.at_least == size(step),
            at_least: step.at_least,
            basic: step.basic,
            technique: step.technique.id(),
        };
        json::document(SolveJson {
            solved: self.path.solved,
            solution: self.solution(),
            variant: VariantJson::of(self.puzzle.rules()),
            grading: self.grading().as_ref().map(GradeJson::new),
            rating: self.rating(),
            rules: self.rules.clone(),
            exact: self.path.solved && self.at_least() == self.rating(),
            at_least: self.at_least(),
            stopped: self.path.stopped,
            fewest: self.fewest,
            steps: self.path.steps.iter().enumerate().map(step).collect(),
        })
    }
}
