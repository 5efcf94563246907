//! An explanation as text: each argument under a heading, with its cases numbered.

use truthlink_grids::Role;
use truthlink_rank::Verified;

use super::passage::{Passage, Section, Split};
use super::{Detail, Explanation};
use crate::text::{Page, counted};

/// A summary gives every case of a proof that has at most `SHORT`, and `SAMPLE` of the first longer one.
const SHORT: usize = 12;
const SAMPLE: usize = 3;

impl Explanation {
    /// Writes each argument under a heading, with a blank line before it.
    pub fn write(&self, page: &mut Page, verified: &Verified) {
        let mut sample = SAMPLE;
        let shown = |cases| match self.detail == Detail::Summary && cases > SHORT {
            true => std::mem::take(&mut sample),
            false => cases,
        };
        for section in self.sections(verified, shown) {
            page.line("");
            page.painted(Role::Heading, format_args!("{}:", section.heading()));
            match &section {
                Section::Whole(passage) => write_passage(page, passage),
                Section::Split(split) => write_split(page, split),
                Section::Smaller(_, smaller) => page.sets(smaller.logic(), smaller.position().rules()),
                Section::LinkRanks(passages) => {
                    passages.iter().for_each(|passage| write_passage(page, passage))
                }
            }
        }
    }
}

fn write_passage(page: &mut Page, passage: &Passage) {
    passage.paragraphs.iter().for_each(|paragraph| page.prose(1, paragraph));
}

fn write_split(page: &mut Page, split: &Split) {
    write_passage(page, &split.opening);
    for (assumed, argument) in split.cases.iter().filter_map(|case| case.paragraphs.split_first()) {
        page.prose(1, assumed);
        argument.iter().for_each(|sentence| page.prose(2, sentence));
    }
    if let Some(omission) = split.omission() {
        page.prose(1, omission);
    }
    write_passage(page, &split.conclusion);
}

impl Split {
    /// The sentence that stands in for the cases that are left out.
    pub fn omission(&self) -> Option<String> {
        let (first, largest) = (self.cases.len() + 1, counted(*self.omitted.iter().max()?, "truth"));
        Some(match self.cases.len() + self.omitted.len() {
            last if last == first => {
                format!("Case {last} ends in a sub-region of {largest}. Ask for all cases to see it.")
            }
            last => format!(
                "Cases {first} to {last} each end in a sub-region of at most {largest}. Ask for all cases to see them."
            ),
        })
    }
}
