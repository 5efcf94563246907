//! An explanation on a web page: the short arguments, and the proofs by
//! cases, folded, with a picture for each case of a short one.

use super::{Document, Exhibit, Subject};
use crate::explain::{Detail, Passage, Section, Split};
use crate::text::{Page, counted, escaped};

/// A proof of at most so many cases is short: it gets pictures, and is unfolded if it is the only logic's.
const SHORT: usize = 12;
/// The most cases that are worded of one proof and on one page, unless all were asked for.
const CASES_OF_PROOF: usize = 60;
const CASES_OF_PAGE: usize = 2_000;
/// No further case is drawn once the pictures in explanations come to so many bytes.
const PICTURE_BYTES: usize = 2 << 20;

impl Document<'_> {
    pub(super) fn explanation(&mut self, exhibit: &Exhibit<'_>) {
        let Some(explanation) = &exhibit.explanation else { return };
        let (detail, mut worded) = (explanation.detail(), self.cases);
        let sections = explanation.sections(exhibit.verified, |cases| {
            let shown = match detail {
                Detail::AllCases => cases,
                Detail::Summary => cases.min(CASES_OF_PROOF).min(CASES_OF_PAGE - worded),
            };
            worded += shown;
            shown
        });
        self.cases = worded;
        sections.iter().for_each(|section| self.section(section, exhibit));
    }

    fn section(&mut self, section: &Section<'_>, exhibit: &Exhibit<'_>) {
        self.page.markup(format_args!("<h3>{}</h3>", escaped(section.heading())));
        match section {
            Section::Whole(passage) => write_passage(&mut self.page, passage),
            Section::Split(split) => self.split(split, exhibit),
            Section::Smaller(_, smaller) => self.page.sets(smaller.logic(), smaller.position().rules()),
            Section::LinkRanks(passages) => {
                passages.iter().for_each(|passage| write_passage(&mut self.page, passage))
            }
        }
    }

    fn split(&mut self, split: &Split, exhibit: &Exhibit<'_>) {
        write_passage(&mut self.page, &split.opening);
        if !split.cases.is_empty() {
            let is_short = split.omitted.is_empty() && split.cases.len() <= SHORT;
            let is_drawn = is_short && self.case_picture_bytes < PICTURE_BYTES;
            let open = if is_short && self.logics == 1 { " open" } else { "" };
            let which = if split.omitted.is_empty() { "The" } else { "The first" };
            let count = counted(split.cases.len(), "case");
            self.page.markup(format_args!("<details{open}><summary>{which} {count}</summary>"));
            for case in &split.cases {
                let subject = is_drawn.then(|| Subject { passage: Some(case), ..exhibit.subject() });
                self.case_picture_bytes += self.beside(subject, |page| write_passage(page, case));
            }
            self.page.markup("</details>");
        }
        if let Some(omission) = split.omission() {
            self.page.line(omission);
        }
        write_passage(&mut self.page, &split.conclusion);
    }
}

fn write_passage(page: &mut Page, passage: &Passage) {
    passage.paragraphs.iter().for_each(|paragraph| page.line(paragraph));
}
