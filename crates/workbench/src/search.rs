//! A search, and its list of logics.

use itertools::Itertools;
use serde::Serialize;
use truthlink::sets::{Conclusion, Indexed};
use truthlink::simplify;
use truthlink_reports::request::{Job, Runner, Search};

use crate::edit::consistent;
use crate::listed::Listed;
use crate::mistake::{Answer, label};
use crate::sheet::Sheet;

/// The sheet to search: the page's, or what is left of it after the techniques that a request applies first.
/// The page is shown that sheet, so the techniques are taken out of the request.
pub(crate) fn starting_from(sheet: Sheet, request: &mut Search) -> Answer<Sheet> {
    let left = request.options()?.after.map(|techniques| simplify(&sheet.position, techniques));
    request.after = None;
    match left {
        Some(left) if left != sheet.position => {
            let left = consistent(&sheet.position, left)?;
            Ok(sheet.deduced(left))
        }
        _ => Ok(sheet),
    }
}

#[derive(Serialize)]
pub(crate) struct Results {
    logics: Vec<Listed>,
    /// How many of those are listed. The others repeat their ideas.
    listed: usize,
    targets: Vec<TargetView>,
    summary: String,
}

#[derive(Serialize)]
struct TargetView {
    candidate: usize,
    /// Whether it is to be placed, and so is true.
    is_true: bool,
    logic: Option<usize>,
    at_least: usize,
}

/// An option as the form shows it.
fn setting(option: &str, value: Option<&str>) -> String {
    let shown = match (option, value) {
        ("all", _) => "for every false candidate",
        ("plain", _) => "Plain only",
        ("finish", Some("basics")) => "Basics finish",
        _ => &label(option),
    };
    format!("“{shown}”")
}

pub(crate) fn run(sheet: &Sheet, request: &Search, mut runner: Runner<'_>) -> Answer<Results> {
    runner.spelling = setting;
    let report = runner.search(request, &sheet.position)?;
    let (shown, listed) = (report.shown(), report.shown().listed());
    let findings = shown.findings();
    // A target whose logic repeats an idea that is listed still needs its own to be shown.
    let is_hidden = |index: &usize| !listed.contains(index);
    let mut order = listed.clone();
    order.extend(findings.targets.iter().filter_map(|target| target.logic).filter(is_hidden).unique());
    let targets = findings.targets.iter().map(|target| TargetView {
        candidate: target.conclusion.candidate().index(),
        is_true: matches!(target.conclusion, Conclusion::Placement(_)),
        logic: order.iter().position(|&index| target.logic == Some(index)),
        at_least: target.at_least,
    });
    Ok(Results {
        logics: order
            .iter()
            .map(|&index| {
                Listed::new(sheet, &findings.logics[index].verified, shown.heading(index).unwrap_or_default())
            })
            .collect(),
        listed: listed.len(),
        targets: targets.collect(),
        summary: report.summary(),
    })
}
