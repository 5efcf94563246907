//! An argument in words on a web page: its text beside the logic's picture, and below that, folded, each
//! passage with a picture of its own.

use itertools::Itertools;
use truthlink_words::Passage;

use super::{Document, Exhibit, Subject};
use crate::text::escaped;
use crate::words::shortfall;

/// No further argument is drawn once the pictures of passages come to so many bytes.
const PICTURE_BYTES: usize = 4 << 20;
/// In a longer argument, the cases of each split are folded.
const MOST_UNFOLDED: usize = 12;
/// A longer argument is not drawn.
const MOST_DRAWN: usize = 40;

impl Document<'_> {
    /// Writes the rest of the column beside a logic's picture, closes it, and goes on below.
    pub(super) fn argument(&mut self, exhibit: &Exhibit<'_>) {
        let passages = &exhibit.argument.passages;
        if !passages.is_empty() {
            self.page.markup(r#"<h3>In words</h3><ol class="argument">"#);
            let item = |(number, passage): (usize, &Passage)| {
                let (depth, text) = (passage.depth, escaped(&passage.text));
                format!(r#"<li value="{number}" style="margin-left: {depth}em">{text}</li>"#)
            };
            let is_folded =
                |(_, passage): &(usize, &Passage)| passage.depth > 0 && passages.len() > MOST_UNFOLDED;
            for (is_folded, run) in &(1..).zip(passages).chunk_by(is_folded) {
                let items = run.map(item).join("");
                self.page.markup(match is_folded {
                    true => format!(r#"</ol><details><summary>The cases</summary><ol class="argument">{items}</ol></details><ol class="argument">"#),
                    false => items,
                });
            }
            self.page.markup("</ol>");
        }
        shortfall(&exhibit.argument).into_iter().for_each(|sentence| self.page.line(sentence));
        self.page.markup("</div></div>");
        if !(1..=MOST_DRAWN).contains(&passages.len()) || self.passage_picture_bytes >= PICTURE_BYTES {
            return;
        }
        let open = if self.logics == 1 { " open" } else { "" };
        self.page.markup(format_args!(
            r#"<details class="steps"{open}><summary>Step by step, in pictures</summary>"#
        ));
        for (number, passage) in (1..).zip(passages) {
            let subject = Subject { illustration: Some(&passage.picture), ..exhibit.subject() };
            self.passage_picture_bytes +=
                self.beside(Some(subject), |page| page.item(0, number, &passage.text));
        }
        self.page.markup("</details>");
    }
}
