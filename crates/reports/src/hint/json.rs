//! A hint as JSON.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_search::RouteStep;
use truthlink_words::Argument;

use super::HintReport;
use crate::json::{self, LogicJson};
use crate::mistakes::Mistake;

/// A player's mistakes, or a hint.
#[derive(Serialize, JsonSchema)]
pub(crate) struct HintJson<'a> {
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// 0, 1, or 2 for several.
    solutions: u8,
    /// The true digits that were crossed out, and the wrong ones that were entered.
    mistakes: Vec<MistakeJson>,
    /// Why there is no hint or no digit, or null.
    message: Option<&'a str>,
    /// How many pencilmarks a placed digit ruled out.
    tidied: usize,
    /// One text for each level up to `level`.
    hints: &'a [String],
    /// At level 4, the first of `steps`. Otherwise null.
    step: Option<HintStepJson>,
    /// At level 4, the logics that lead to the digit, each with its argument. The last is the single. If no digit is reached, there is only the easiest step.
    steps: Vec<HintStepJson>,
    /// At level 4, the digit, such as `r4c2=5`. Null at other levels, or if the techniques or the time ran out.
    placement: Option<String>,
}

/// One mistake.
#[derive(Serialize, JsonSchema)]
struct MistakeJson {
    /// `removed` for a true digit that was crossed out, `placed` for a wrong one that was entered.
    kind: &'static str,
    /// Such as `r6c2`.
    cell: String,
    /// The digit.
    digit: u8,
}

/// One step of a hint.
#[derive(Serialize, JsonSchema)]
struct HintStepJson {
    /// The position before it, in 729 characters.
    position: String,
    #[serde(flatten)]
    logic: LogicJson,
    /// The id of its technique.
    technique: &'static str,
    /// Those of its eliminations that the route uses. The next step's position lacks just these.
    needed: Vec<String>,
}

impl HintReport {
    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let mistake = |mistake: &Mistake| MistakeJson {
            kind: if matches!(mistake, Mistake::Removed(_)) { "removed" } else { "placed" },
            cell: mistake.candidate().cell().to_string(),
            digit: mistake.candidate().digit().number(),
        };
        let step = |(step, argument): (&RouteStep, &Argument)| HintStepJson {
            position: step.verified.position().to_string(),
            logic: LogicJson::new(&step.verified, None).with_argument(Some(argument)),
            technique: step.technique.id(),
            needed: json::elimination_names(step.needed),
        };
        let steps = || self.route().into_iter().flat_map(|route| &route.steps).zip(&self.arguments).map(step);
        json::document(HintJson {
            variant: VariantJson::of(self.position.rules()),
            solutions: self.solutions as u8,
            mistakes: self.mistakes.iter().map(mistake).collect(),
            message: self.message.as_deref(),
            tidied: self.tidied,
            hints: &self.hints,
            step: steps().next(),
            steps: steps().collect(),
            placement: self.route().and_then(|route| route.placement).map(|x| x.to_string()),
        })
    }
}
