//! What the page works on: a position, and a logic in it.

use truthlink::notation::LogicFile;
use truthlink::sets::{Candidates, NativeSets, Position};
use truthlink::{Logic, Stop, Truth, Verified, VerifyReport, VerifyRequest};
use truthlink_draw::Theme;

use crate::mistake::{Answer, Mistake};

/// More would be no use on a grid, and would make an address too long to post.
pub(crate) const MOST_VIRTUAL_SETS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub position: Position,
    /// Its title and credits, its sets and what it expects. The address keeps none of its other keys.
    pub file: LogicFile,
}

pub(crate) fn set_names(logic: &Logic) -> Vec<String> {
    let links = logic.links.iter().map(|link| format!("{link:#}"));
    logic
        .all_truths()
        .filter(|truth| !matches!(truth, Truth::Virtual(_)))
        .map(|truth| truth.to_string())
        .chain(links)
        .collect()
}

pub(crate) fn theme(dark: bool) -> Theme {
    if dark { Theme::Dark } else { Theme::Light }
}

impl Sheet {
    /// A position with no logic.
    pub fn of(position: Position) -> Self {
        let mut file = LogicFile::default();
        file.links = Some(NativeSets::EMPTY);
        Self { position, file }
    }

    /// The empty grid.
    pub fn blank() -> Self {
        Self::of(Position::from_pencilmarks(Candidates::full()).expect("every cell has a candidate"))
    }

    /// A position with no logic, whose links will be worked out if this sheet's were.
    pub fn cleared(&self, position: Position) -> Self {
        let mut sheet = Self::of(position);
        sheet.file.links = self.file.links.and(sheet.file.links);
        sheet
    }

    /// The same, further on in this puzzle. It keeps the title, unless that is of a logic that someone published.
    pub fn moved_on(&self, position: Position) -> Self {
        let (mut sheet, is_credited) =
            (self.cleared(position), self.file.author.is_some() || self.file.source.is_some());
        sheet.file.title = self.file.title.clone().filter(|_| !is_credited);
        sheet
    }

    pub fn with_logic(self, logic: &Logic) -> Self {
        Self { file: self.file.with_logic(logic), ..self }
    }

    pub fn has_sets(&self) -> bool {
        self.has_truths() || self.file.logic().all_links().next().is_some()
    }

    pub fn has_truths(&self) -> bool {
        self.file.logic().size() > 0
    }

    pub fn verify(&self, request: &VerifyRequest, stop: Stop<'_>) -> VerifyReport {
        truthlink::verify(&self.position, &self.file, request, stop)
    }

    /// The report on a logic that has truths and a permutation, and that logic.
    pub fn proved(&self, request: &VerifyRequest, stop: Stop<'_>) -> Answer<(VerifyReport, Verified)> {
        if !self.has_truths() {
            return Err(Mistake::new("there is no logic yet: choose some truths, or search"));
        }
        let report = self.verify(request, stop);
        let verified = report.verified().map_err(Mistake::new)?.clone();
        Ok((report, verified))
    }
}

/// The position with each digit that nothing else can touch marked as placed, so that it is drawn large.
pub(crate) fn with_settled_placed(position: Position) -> Position {
    let settled = position.candidates() - position.open_candidates();
    settled.iter().fold(position, Position::with_placed)
}
