//! What a sheet's logic proves, as the page shows it after each click.

use std::time::Duration;

use serde::Serialize;
use truthlink::sets::{Indexed, Solutions};
use truthlink::{Stop, Verified, VerifyReport, VerifyRequest};
use truthlink_draw::Diagram;

use crate::carrier::Carrier;
use crate::set_text::links_text;
use crate::sheet::{Sheet, set_names, theme};

#[derive(Serialize)]
pub(crate) struct Verdict {
    /// 0, 1, or 2 for several. None if the time ran out.
    solutions: Option<u8>,
    truths: usize,
    links: usize,
    /// None for a logic with a clue, a sum or a ban.
    raw_rank: Option<i32>,
    /// In digits, since a script's numbers would round the largest. None if they were not counted.
    permutations: Option<String>,
    eliminations: usize,
    placements: usize,
    holds: bool,
    triplets: Vec<usize>,
    /// The native sets and the links' text, with any links that were worked out.
    sets: Vec<String>,
    links_text: String,
    /// As `verify` prints it. Empty while there is no truth.
    text: String,
    /// The same in two parts, so that the page can put its end first.
    conclusion: String,
    details: String,
    picture: String,
}

/// The picture of a report's logic, with all that it proves.
pub(crate) fn diagram<'a>(sheet: &'a Sheet, report: &'a VerifyReport) -> Diagram<'a> {
    let diagram = match report.verified() {
        Ok(verified) if sheet.has_truths() => Diagram::new(verified, report.rank0_links()),
        _ => Diagram::unproved(&sheet.position, report.logic()),
    };
    match &sheet.file.title {
        Some(title) => diagram.with_title(title),
        None => diagram,
    }
}

/// A verdict that comes with its edit saves the page a request and a frame. A slower one would hold up the next edit.
const QUICK: Duration = Duration::from_millis(60);

impl Verdict {
    pub fn if_quick(sheet: &Sheet, dark: bool, carrier: &dyn Carrier) -> Option<Self> {
        let start = carrier.elapsed();
        let is_late = || carrier.elapsed() > start + QUICK;
        Some(Self::new(sheet, dark, &is_late)).filter(|_| !is_late())
    }

    pub fn new(sheet: &Sheet, dark: bool, stop: Stop<'_>) -> Self {
        let report = sheet.verify(&VerifyRequest::default(), stop);
        let (logic, open) = (report.logic(), sheet.position.open_candidates());
        let [conclusion, details] =
            if sheet.has_truths() { report.conclusion_and_details() } else { Default::default() };
        Self {
            solutions: Solutions::until(&sheet.position, stop).map(|solutions| solutions.count() as u8),
            truths: logic.size(),
            links: logic.all_links().count() + logic.bans.len(),
            raw_rank: logic.has_rank().then(|| logic.raw_rank()),
            permutations: report.permutations().map(|count| count.to_string()),
            eliminations: report.verified().map(Verified::eliminated).unwrap_or_default().len(),
            placements: (report.verified().map(Verified::placements).unwrap_or_default() & open).len(),
            holds: report.holds(),
            conclusion,
            details,
            triplets: report
                .verified()
                .iter()
                .flat_map(|it| it.truth_triplets() | it.link_triplets())
                .map(Indexed::index)
                .collect(),
            sets: set_names(logic),
            links_text: links_text(logic),
            text: if sheet.has_truths() { report.findings() } else { String::new() },
            picture: diagram(sheet, &report).with_theme(theme(dark)).board(),
        }
    }
}
