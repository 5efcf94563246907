//! The report on a text of one step or several, as JSON, as text and as a web page.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::{Colour, Marks, Role};
use truthlink_notation::write_conclusions;
use truthlink_rank::Stop;
use truthlink_sets::Position;

use super::step::Checked;
use super::text::write_unread;
use super::{Basis, CheckedLogicJson, Verdict, VerifyReport};
use crate::html::Illustrator;
use crate::json;
use crate::text::{Page, counted, technique_name};

/// What was found of a text: a logic file, logics in JSON, one step, or a whole solution.
#[derive(Clone, Debug)]
pub struct PostReport {
    /// All its chains as one logic if they make one, or else the first step that fails, or else the last.
    /// Its file has what was not read of the text.
    pub(super) main: VerifyReport,
    pub(super) start: Position,
    /// Those of a post go up to the first that fails.
    pub(super) steps: Vec<CheckedStep>,
    /// How many steps were left unchecked after it.
    pub(super) left: usize,
}

#[derive(Clone, Debug)]
pub(super) struct CheckedStep {
    pub line: usize,
    pub heading: String,
    pub checked: Checked,
}

/// What a logic, or a post, proves. Of several steps, `verdict` and `holds` are for them all, and the other keys describe the first step
/// that fails, or else all the chains as one logic, or else the last step.
#[derive(Serialize, JsonSchema)]
pub(crate) struct VerifyJson<'a> {
    #[serde(flatten)]
    main: CheckedLogicJson<'a>,
    /// `singles` or `basics`, if those were applied before the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    after: Option<&'static str>,
    /// For a post of several steps: each of their logics, up to the first step that fails.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<PostStepJson<'a>>,
}

/// One logic of a post of several steps.
#[derive(Serialize, JsonSchema)]
struct PostStepJson<'a> {
    /// Its step's number, from 1.
    step: usize,
    /// The line that the step starts on.
    line: usize,
    /// `singles` or `basics`, if those were applied before the step, or null.
    after: Option<&'static str>,
    #[serde(flatten)]
    report: CheckedLogicJson<'a>,
}

impl PostReport {
    pub(super) fn of(main: VerifyReport) -> Self {
        Self { start: main.position, main, steps: Vec::new(), left: 0 }
    }

    /// Whether every step holds, and nothing that may be a claim was left unread.
    pub fn holds(&self) -> bool {
        self.verdict() == Verdict::Holds
    }

    /// The verdict on all of the text.
    pub fn verdict(&self) -> Verdict {
        self.reports().map(VerifyReport::verdict).fold(self.main.verdict(), Verdict::max)
    }

    /// The one logic that stands for the text: the first step that fails, or else all its chains as one, or
    /// else the last step.
    pub fn main(&self) -> &VerifyReport {
        &self.main
    }

    /// The logics of its steps, if it has several, and else its one logic.
    pub fn reports(&self) -> impl Iterator<Item = &VerifyReport> {
        let of_steps = self.steps.iter().flat_map(|step| &step.checked.reports);
        of_steps.chain(self.steps.is_empty().then_some(&self.main))
    }

    /// Its logics in the notation or as the post that was asked for, if they all hold.
    pub fn written(&self) -> Option<String> {
        let each = self.reports().enumerate().map(|(index, report)| report.written_in_post(index == 0));
        each.collect::<Option<String>>().filter(|_| self.holds())
    }

    /// Whether the text has more than one logic.
    pub fn has_steps(&self) -> bool {
        self.reports().count() + self.left > 1
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let steps = (1..).zip(&self.steps).filter(|_| self.has_steps()).flat_map(|(number, step)| {
            let after = step.checked.after.map(technique_name);
            step.checked.reports.iter().map(move |report| PostStepJson {
                step: number,
                line: step.line,
                after,
                report: report.json_body(),
            })
        });
        let mut main = self.main.json_body();
        (main.verdict, main.holds) = (self.verdict(), self.holds());
        let after = self.steps.first().filter(|_| !self.has_steps()).and_then(|step| step.checked.after);
        json::document(VerifyJson { main, after: after.map(technique_name), steps: steps.collect() })
    }

    /// The report as text. Of several steps, one that holds gets two lines, unless it is explained.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        if self.has_steps() {
            page.grid(&self.start, &Marks::default());
            (1..).zip(&self.steps).for_each(|(number, step)| step.write(&mut page, number));
            page.line("");
            self.write_outcome(&mut page);
        } else {
            if let Some(after) = self.steps.first().and_then(|step| step.checked.after) {
                page.line(format_args!("After {}:", technique_name(after)));
            }
            self.main.write(&mut page);
        }
        page.finish()
    }

    /// What the text says beside the report on [`main`](Self::main): a line for each step, and the verdict. For one
    /// logic, it has only what a logic file would not keep.
    pub fn summary(&self) -> String {
        Page::unwrapped(|page| {
            if self.has_steps() {
                for (number, step) in (1..).zip(&self.steps) {
                    page.line(step.title(number));
                    step.checked.reports.iter().for_each(|report| write_briefly(page, report));
                }
                return self.write_outcome(page);
            }
            if let Some(after) = self.steps.first().and_then(|step| step.checked.after) {
                page.line(format_args!("The step is shown after {}.", technique_name(after)));
            }
            let file = &self.main.file;
            if self.main.basis != Basis::AsWritten
                || file.finish.is_some()
                || !file.unread.is_empty()
                || !file.remarks.is_empty()
            {
                self.main.write_remarks(page);
                self.main.write_conclusion(page);
            }
        })
    }

    /// The report as one self-contained web page, with the picture and the explanation of each step.
    pub fn html(&self, illustrator: &dyn Illustrator, stop: Stop<'_>) -> String {
        if !self.has_steps() {
            return self.main.html(illustrator, stop);
        }
        let reports = (1..).zip(&self.steps).flat_map(|(number, step)| {
            step.checked.reports.iter().map(move |report| (Some(step.title(number)), report))
        });
        let mut document =
            self.reports().next().unwrap_or(&self.main).document("The steps of a post", illustrator);
        self.write_outcome(&mut document.page);
        VerifyReport::exhibit(&mut document, &reports.collect_vec(), stop);
        document.summary(|page| self.write_outcome(page));
        document.finish()
    }

    fn write_outcome(&self, page: &mut Page) {
        let failed = (1..).zip(&self.steps).find(|(_, step)| !step.checked.is_proved());
        if let Some((number, CheckedStep { line, .. })) = failed {
            let fate =
                if self.verdict() == Verdict::Fails { "does not hold" } else { "was not checked in time" };
            let left = match self.left {
                0 => String::new(),
                left => format!(" Not checked: the {} after it.", counted(left, "step")),
            };
            return page.painted(Role::Warning, format_args!("Step {number}, on line {line}, {fate}.{left}"));
        }
        let assumes = self.reports().any(|report| !report.logic.assumptions().is_empty());
        let caveat = if assumes { ", if what is assumed is true" } else { "" };
        let steps = match (self.steps.len(), self.holds()) {
            (_, false) => "What was read is sound".to_owned(),
            (1, true) => "The step holds".to_owned(),
            (count, true) => format!("All {count} steps hold"),
        };
        page.painted(Role::Heading, format_args!("{steps}{caveat}."));
        write_unread(page, &self.main.file.unread);
    }
}

impl CheckedStep {
    fn title(&self, number: usize) -> String {
        let after =
            self.checked.after.map(|after| format!(", after {}", technique_name(after))).unwrap_or_default();
        format!("Step {number}, line {}{after}: {}", self.line, self.heading)
    }

    fn write(&self, page: &mut Page, number: usize) {
        page.painted(Role::Heading, self.title(number));
        for report in &self.checked.reports {
            if report.is_proved() && !report.is_explained() {
                write_briefly(page, report);
            } else {
                report.write(page);
                page.line("");
            }
        }
    }
}

fn write_briefly(page: &mut Page, report: &VerifyReport) {
    if !report.is_proved() {
        return report.write_conclusion(page);
    }
    let how = match report.basis {
        Basis::AsWritten => "Holds as written".to_owned(),
        Basis::Found => {
            format!("Holds by a logic of {} among what it names", counted(report.logic.size(), "truth"))
        }
        Basis::Singles => "Follows by singles".to_owned(),
    };
    let finish =
        report.file.finish.map(|finish| format!("; {}", super::finish_name(finish))).unwrap_or_default();
    page.prose(1, format_args!("{how}: {}{finish}.", write_conclusions(report.claimed())));
    report.write_remarks(page);
    report.write_assumptions(page);
}
