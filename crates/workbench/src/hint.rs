//! A hint at the sheet's position, with a picture that gives away no more than its words.

use serde::Serialize;
use truthlink::sets::Candidates;
use truthlink::{HintLevel, HintRequest, Logic, Mistake as Slip, Stop};
use truthlink_draw::Diagram;
use truthlink_words::Illustration;

use crate::mistake::{Answer, Mistake};
use crate::sheet::{Sheet, theme};

#[derive(Serialize)]
pub(crate) struct HintView {
    remarks: Vec<String>,
    hints: Vec<String>,
    /// The next level that says more, if there is one.
    next: Option<usize>,
    picture: String,
}

pub(crate) fn hint(sheet: &Sheet, level: usize, dark: bool, stop: Stop<'_>) -> Answer<HintView> {
    let mut request = HintRequest::default();
    request.level =
        HintLevel::numbered(level).ok_or_else(|| Mistake::new("a hint's level is 1, 2, 3 or 4"))?;
    // The grid shows every candidate.
    request.has_marks = true;
    let report = truthlink::hint(&sheet.position, &request, &stop).map_err(Mistake::new)?;

    let (no_sets, mut picture) = (Logic::default(), Illustration::default());
    for slip in report.mistakes() {
        let label = if matches!(slip, Slip::Placed(_)) { "wrong" } else { "missing" };
        picture.labels.push((slip.candidate().cell(), label.to_owned()));
    }
    let diagram = match report.argued() {
        Some((step, argument)) => {
            // The cases of an argument disagree on what is true, so only their sets are shown together.
            for passage in &argument.passages {
                picture.truths.extend(&passage.picture.truths);
                picture.links.extend(&passage.picture.links);
            }
            picture.truths.sort_unstable();
            picture.truths.dedup();
            (picture.victims, picture.on) =
                report.route().map_or((Candidates::EMPTY, Candidates::EMPTY), |route| {
                    (route.steps[0].needed, step.placements())
                });
            if report.step().is_none() && !step.placements().is_empty() {
                picture = Illustration::default();
            }
            Diagram::unproved(step.position(), step.logic())
        }
        None => Diagram::unproved(&sheet.position, &no_sets),
    };
    let picture = diagram.with_theme(theme(dark)).with_passage(&picture, "").board();
    Ok(HintView {
        remarks: report.remarks(),
        hints: report.hints().to_vec(),
        next: report.next_level(),
        picture,
    })
}
