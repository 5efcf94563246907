//! A Nishio report as text: the grid, the steps, and the two logics.

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, Role};
use truthlink_notation::write_eliminations;
use truthlink_rank::{Truth, Verified};
use truthlink_search::{Step, Trace};
use truthlink_sets::{SetKind, SolutionCount};

use super::{Deduction, NishioReport, digits, is_confirmation};
use crate::mistakes::blame;
use crate::text::{Page, counted, grouped, not_proved_smallest, rank_or_size};

impl NishioReport {
    /// The report as text: the grid, the steps that are needed, and the deduction as a logic.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        let mut marks = Marks::default();
        if let Some(verified) = self.logic() {
            marks.truths = verified.logic().candidates(&self.position);
            marks.eliminated = verified.eliminated();
        }
        page.grid(&self.position, &marks);
        let Some(trace) = &self.trace else {
            page.painted(Role::Warning, "The position has no solution, so no assumption was followed.");
            page.line(blame(&self.position));
            return page.finish();
        };
        if self.solutions == SolutionCount::Several {
            page.painted(Role::Warning, "The position has several solutions.");
        }
        page.painted(Role::Heading, format_args!("Assume {}.", self.assumption.statement()));
        match trace {
            Trace::Refuted(steps) => self.write_refutation(&mut page, steps),
            &Trace::Solved(solution) => {
                page.line(format_args!("  Singles complete a solution: {}", digits(solution)));
                page.painted(
                    Role::Heading,
                    "Nothing follows: an assumption that works is not thereby proved.",
                );
            }
            Trace::Stalled(singles) if singles.is_empty() => {
                page.painted(Role::Heading, "Nothing follows: the assumption leaves no single.");
            }
            Trace::Stalled(singles) => {
                let cells = counted(singles.len(), "cell");
                let line =
                    format_args!("Nothing follows: singles fill {cells} and stop, with no contradiction.");
                page.painted(Role::Heading, line);
            }
            _ => page.painted(Role::Heading, "Nothing follows."),
        }
        page.finish()
    }

    fn write_refutation(&self, page: &mut Page, steps: &[Step]) {
        let width = steps.len().to_string().len();
        for (index, step) in steps.iter().enumerate() {
            page.line(format_args!("  {:width$}. {}{}", index + 1, finding(step), reasons(step)));
        }
        let Some(deduction) = &self.deduction else {
            page.painted(Role::Warning, "The work was cut short before these steps were checked as a logic.");
            return;
        };
        let ending = match is_confirmation(steps) {
            true => "Confirmation: removing the candidate forces it",
            false => "Contradiction: the assumption fails",
        };
        page.painted(Role::Heading, format_args!("{ending}, so {}.", self.assumption.opposite()));
        write_logic(page, "As truths and links", &deduction.traced, "");
        write_smallest(page, deduction);
    }
}

/// What is left in a step's set.
fn finding(step: &Step) -> String {
    let (set, (first, second)) = (step.set, step.set.numbers());
    let (first, second) = (first + 1, second + 1);
    let (thing, place) = match set.kind() {
        SetKind::Cell => ("digit".to_owned(), format!("r{first}c{second}")),
        SetKind::Row => (first.to_string(), format!("row {second}")),
        SetKind::Column => (first.to_string(), format!("column {second}")),
        SetKind::Box => (first.to_string(), format!("box {second}")),
        SetKind::House => (first.to_string(), format!("extra house {second}")),
    };
    match step.placed {
        Some(placed) if step.removals.is_empty() => format!("{placed}, the only {thing} in {place} ({set})"),
        Some(placed) => format!("{placed}, the last {thing} in {place} ({set})"),
        None => format!("No {thing} is left in {place} ({set})"),
    }
}

/// What removed the set's other candidates.
fn reasons(step: &Step) -> String {
    let causes = grouped(step.removals.iter().map(|removal| ((removal.by, removal.clue), removal.candidate)));
    let mut reasons = causes.into_iter().map(|((by, clue), removed)| {
        let by = by.map(|by| by.to_string()).or(clue.map(|clue| format!("the clue {}", Truth::Clue(clue))));
        let by = by.as_deref().unwrap_or("assumption");
        format!("{} by {by}", write_eliminations(removed.into_iter().collect()))
    });
    if step.removals.is_empty() { String::new() } else { format!(": {}", reasons.join("; ")) }
}

fn write_smallest(page: &mut Page, deduction: &Deduction) {
    let doubt = not_proved_smallest(deduction.at_least);
    match (&deduction.smaller, deduction.is_complete()) {
        (Some(smaller), true) => write_logic(page, "The smallest logic", smaller, ""),
        (Some(smaller), false) => {
            write_logic(page, "A smaller logic", smaller, &format!(", {doubt}"));
            page.line("");
            page.painted(Role::Warning, "The search was cut short, so smaller logics may exist.");
        }
        (None, true) => {
            page.line("");
            page.painted(Role::Heading, "This logic is proved smallest.");
        }
        (None, false) => {
            page.line("");
            page.painted(Role::Warning, format_args!("The search was cut short, so this logic is {doubt}."));
        }
    }
}

fn write_logic(page: &mut Page, title: &str, verified: &Verified, remark: &str) {
    page.line("");
    page.painted(Role::Heading, format_args!("{title}, {}{remark}", rank_or_size(verified.logic())));
    page.sets(verified.logic(), verified.position().rules());
    page.conclusions(verified);
}
