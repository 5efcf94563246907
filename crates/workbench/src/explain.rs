//! An explanation to step through, and the picture of each step.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use truthlink::notation::{read_candidates, write_candidates};
use truthlink::{Link, Logic, Passage, Stop, VerifyRequest};
use truthlink_draw::{Diagram, Focus};

use crate::mistake::{Answer, read};
use crate::sheet::{Sheet, theme};

#[derive(Serialize)]
pub(crate) struct Step {
    heading: String,
    case: Option<(usize, usize)>,
    paragraphs: Vec<String>,
    marks: Marks,
}

/// What a step shows on the grid. The page sends it back for the picture, since a long proof's
/// pictures would take megabytes together.
#[derive(Deserialize, Serialize)]
pub(crate) struct Marks {
    victims: String,
    occupied: String,
    unoccupied: String,
    fins: String,
    truths: Vec<String>,
    links: Vec<String>,
}

pub(crate) fn steps(sheet: &Sheet, stop: Stop<'_>) -> Answer<Vec<Step>> {
    let (_, verified) = sheet.proved(&VerifyRequest::default(), stop)?;
    let step = |passage: Passage| Step {
        marks: Marks {
            victims: write_candidates(passage.victims),
            occupied: write_candidates(passage.occupied),
            unoccupied: write_candidates(passage.unoccupied),
            fins: write_candidates(passage.fins),
            truths: passage.truths.iter().map(ToString::to_string).collect(),
            links: passage.links.iter().map(ToString::to_string).collect(),
        },
        heading: passage.heading,
        case: passage.case,
        paragraphs: passage.paragraphs,
    };
    let mut passages = truthlink::explain(&verified, stop);
    // A cannibal's smaller logic may have sets that are not on the grid, and half of it would mislead.
    let logic = verified.logic();
    let is_foreign = |passage: &&mut Passage| {
        passage.truths.iter().any(|&truth| !logic.all_truths().contains(&truth))
            || passage.links.iter().any(|&link| !links_that_serve(logic).contains(&link))
    };
    for passage in passages.iter_mut().filter(is_foreign) {
        (passage.truths, passage.links) = (Vec::new(), Vec::new());
    }
    Ok(passages.into_iter().map(step).collect())
}

/// A native truth may serve as a link.
fn links_that_serve(logic: &Logic) -> impl Iterator<Item = Link> {
    logic.all_links().chain((logic.truths - logic.links).iter().map(Link::Native))
}

pub(crate) fn picture(sheet: &Sheet, marks: &Marks, dark: bool, stop: Stop<'_>) -> Answer<String> {
    let (report, verified) = sheet.proved(&VerifyRequest::default(), stop)?;
    let focus = marks.focus(verified.logic())?;
    Ok(Diagram::new(&verified, report.rank0_links()).with_theme(theme(dark)).with_focus(&focus).board())
}

impl Marks {
    pub fn focus(&self, logic: &Logic) -> Answer<Focus> {
        let candidates = |text: &String| read("marks", text, read_candidates);
        let mut focus = Focus::default();
        (focus.victims, focus.fins) = (candidates(&self.victims)?, candidates(&self.fins)?);
        (focus.occupied, focus.unoccupied) = (candidates(&self.occupied)?, candidates(&self.unoccupied)?);
        focus.truths = logic.all_truths().filter(|truth| self.truths.contains(&truth.to_string())).collect();
        focus.links = links_that_serve(logic).filter(|link| self.links.contains(&link.to_string())).collect();
        Ok(focus)
    }
}
