//! Following one assumption to its end, and the report of where it led.

mod text;

use std::num::NonZeroUsize;

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::VariantJson;
use truthlink_rank::{Logic, Refusal, Verified};
use truthlink_search::{Assumption, Mode, Monitor, NishioError, Options, Removal, Step, Trace};
use truthlink_sets::{Candidates, Conclusion, Position, SolutionCount, Solutions};

use crate::json::{self, LogicJson};

/// What to assume.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NishioRequest {
    /// The candidate, and whether it is taken as true or as false.
    pub assumption: Assumption,
    /// How many threads the search for a smaller logic uses: one a core unless given.
    pub threads: Option<NonZeroUsize>,
}

impl NishioRequest {
    /// A request to follow this assumption.
    pub fn new(assumption: Assumption) -> Self {
        Self { assumption, threads: None }
    }
}

/// Where an assumption led.
#[derive(Clone, Debug)]
pub struct NishioReport {
    position: Position,
    assumption: Assumption,
    solutions: SolutionCount,
    trace: Option<Trace>,
    deduction: Option<Deduction>,
    stopped: bool,
}

/// A refutation as a logic, and how it compares with the smallest.
#[derive(Clone, Debug)]
struct Deduction {
    traced: Verified,
    smaller: Option<Verified>,
    /// No logic for the conclusion has fewer truths, by proof.
    at_least: usize,
}

impl Deduction {
    fn is_complete(&self) -> bool {
        self.smaller.as_ref().unwrap_or(&self.traced).logic().size() == self.at_least
    }
}

/// Follows singles from an assumption. If they refute it, verifies the refutation as a logic and
/// searches for a smaller one.
///
/// After a long trace that search can take hours, unless `monitor` stops it.
///
/// ```
/// use truthlink::{Assumption, NishioRequest, example, nishio};
///
/// let request = NishioRequest::new(Assumption::True("3r8c5".parse()?));
/// let report = nishio(example("xy-wing")?.position(), &request, &())?;
/// assert_eq!(report.conclusion(), Some("r8c5<>3".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the candidate is absent or already placed.
pub fn nishio(
    position: &Position,
    request: &NishioRequest,
    monitor: &dyn Monitor,
) -> Result<NishioReport, NishioError> {
    let assumption = request.assumption;
    let trace = Trace::follow(position, assumption)?;
    let solutions = Solutions::until(position, &|| monitor.stop()).ok_or(NishioError::Unsolved)?.count();
    // With no solution every assumption is false, and a contradiction says nothing of this one.
    let trace = (solutions != SolutionCount::Zero).then_some(trace);
    let mut report =
        NishioReport { position: *position, assumption, solutions, trace, deduction: None, stopped: false };
    if let Some(logic) =
        report.trace.as_ref().and_then(|trace| trace.logic(position, assumption, &|| monitor.stop()))
    {
        report.deduction = deduce(position, &logic, request, monitor)?;
        report.stopped = !report.deduction.as_ref().is_some_and(Deduction::is_complete);
    }
    Ok(report)
}

/// `None` if the monitor stopped it before the trace's logic was verified.
fn deduce(
    position: &Position,
    logic: &Logic,
    request: &NishioRequest,
    monitor: &dyn Monitor,
) -> Result<Option<Deduction>, NishioError> {
    let conclusion = request.assumption.opposite();
    let traced = match truthlink_rank::verify(position, logic, &|| monitor.stop()) {
        Ok(verified) if verified.proves(conclusion) => verified,
        Err(Refusal::Stopped) => return Ok(None),
        _ => return Err(NishioError::FailedCheck(conclusion)),
    };
    if logic.size() == 1 {
        return Ok(Some(Deduction { traced, smaller: None, at_least: 1 }));
    }
    let mut options = Options::default();
    options.mode = Mode::MaxTruths(logic.size() - 1);
    options.targets = vec![conclusion];
    options.threads = request.threads;
    // The search refuses a target only if a solution contradicts it, and this one is verified.
    let findings = truthlink_search::search(position, &options, monitor)
        .map_err(|_| NishioError::FailedCheck(conclusion))?;
    let at_least = findings.targets.first().map_or(1, |target| target.at_least.clamp(1, logic.size()));
    let smaller = findings.logics.into_iter().next().map(|found| found.verified);
    Ok(Some(Deduction { traced, smaller, at_least }))
}

/// Where singles lead from one assumption.
#[derive(Serialize, JsonSchema)]
pub(crate) struct NishioJson {
    /// The position, in 729 characters.
    position: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// 0, 1, or 2 for several.
    solutions: u8,
    /// Such as `r9c1=6` or `r9c1<>6`.
    assumption: String,
    /// `contradiction`, `confirmation`, `solution`, `nothing` or `no_solution`.
    outcome: &'static str,
    /// What is proved, or null.
    conclusion: Option<String>,
    /// The singles that lead there.
    steps: Vec<TraceStepJson>,
    /// The 81 digits of the solution that singles reach, or null.
    solution: Option<String>,
    /// The trace as a logic, or null.
    logic: Option<LogicJson>,
    /// A logic with fewer truths, or null if none was found.
    smaller: Option<LogicJson>,
    /// The proved lower bound on its truths, or null.
    at_least: Option<usize>,
    /// Whether a time limit or Ctrl-C cut the work short.
    stopped: bool,
}

/// One single of a trace.
#[derive(Serialize, JsonSchema)]
struct TraceStepJson {
    /// The truth that is left with one candidate, or none.
    set: String,
    /// That candidate, or null.
    placed: Option<String>,
    /// How it lost the others.
    removals: Vec<RemovalJson>,
}

/// A candidate that a trace removes.
#[derive(Serialize, JsonSchema)]
struct RemovalJson {
    /// Such as `r4c2<>2`.
    candidate: String,
    /// The placement that removes it, or null if the assumption or a clue does.
    by: Option<String>,
    /// The clue that removes it, as an index into the variant's.
    #[serde(skip_serializing_if = "Option::is_none")]
    clue: Option<usize>,
}

impl TraceStepJson {
    fn new(step: &Step) -> Self {
        let removal = |removal: &Removal| RemovalJson {
            candidate: Conclusion::Elimination(removal.candidate).to_string(),
            by: removal.by.map(|by| by.to_string()),
            clue: removal.clue,
        };
        Self {
            set: step.set.to_string(),
            placed: step.placed.map(|placed| placed.to_string()),
            removals: step.removals.iter().map(removal).collect(),
        }
    }
}

impl NishioReport {
    /// Where the singles led. `None` if the position has no solution.
    pub fn trace(&self) -> Option<&Trace> {
        self.trace.as_ref()
    }

    /// The opposite of the assumption, if the trace proves it and was verified.
    pub fn conclusion(&self) -> Option<Conclusion> {
        self.deduction.as_ref().map(|_| self.assumption.opposite())
    }

    /// The trace as truths and links.
    pub fn logic(&self) -> Option<&Verified> {
        self.deduction.as_ref().map(|deduction| &deduction.traced)
    }

    /// A logic for the conclusion with fewer truths than the trace: a smallest one, unless the work
    /// was [`stopped`](Self::stopped).
    pub fn smaller(&self) -> Option<&Verified> {
        self.deduction.as_ref()?.smaller.as_ref()
    }

    /// Whether the monitor cut the work short, before a logic was proved smallest.
    pub fn stopped(&self) -> bool {
        self.stopped
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let (outcome, steps, solution) = match &self.trace {
            None => ("no_solution", &[][..], None),
            Some(Trace::Refuted(steps)) if is_confirmation(steps) => ("confirmation", &steps[..], None),
            Some(Trace::Refuted(steps)) => ("contradiction", &steps[..], None),
            Some(Trace::Solved(solution)) => ("solution", &[][..], Some(digits(*solution))),
            Some(_) => ("nothing", &[][..], None),
        };
        json::document(NishioJson {
            position: self.position.to_string(),
            variant: VariantJson::of(self.position.rules()),
            solutions: self.solutions as u8,
            assumption: self.assumption.statement().to_string(),
            outcome,
            conclusion: self.conclusion().map(|conclusion| conclusion.to_string()),
            steps: steps.iter().map(TraceStepJson::new).collect(),
            solution,
            logic: self.logic().map(|verified| LogicJson::new(verified, None)),
            smaller: self.smaller().map(|verified| LogicJson::new(verified, None)),
            at_least: self.deduction.as_ref().map(|deduction| deduction.at_least),
            stopped: self.stopped,
        })
    }
}

fn is_confirmation(steps: &[Step]) -> bool {
    steps.last().is_some_and(|step| step.placed.is_some())
}

/// A solution as 81 digits.
fn digits(solution: Candidates) -> String {
    solution.iter().map(|candidate| candidate.digit().to_string()).collect()
}
