//! What the page works on: a position, and a logic in it.

use truthlink::notation::LogicFile;
use truthlink::sets::{Candidates, NativeSets, Position};
use truthlink::{Example, Logic, Stop, Truth, Verified, VerifyReport, VerifyRequest};
use truthlink_draw::Theme;

use crate::mistake::{Answer, Mistake};
use crate::pencil::Pencil;

/// More would be no use on a grid, and would make an address too long to post.
pub(crate) const MOST_VIRTUAL_SETS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    pub position: Position,
    /// Its title and credits, its sets and what it expects. The address keeps none of its other keys.
    pub file: LogicFile,
    pub pencil: Pencil,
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
    pub fn new(position: Position, file: LogicFile) -> Self {
        Self { position, file, pencil: Pencil::default() }
    }

    pub fn of_example(example: &Example) -> Self {
        Self::new(*example.position(), example.file().clone())
    }

    /// A position with no logic.
    pub fn of(position: Position) -> Self {
        let mut file = LogicFile::default();
        file.links = Some(NativeSets::EMPTY);
        Self::new(position, file)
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

    /// The same with no logic. It keeps the title, unless that is of a logic that someone published.
    pub fn without_logic(&self) -> Self {
        let is_credited = self.file.author.is_some() || self.file.source.is_some();
        let mut sheet = Self { pencil: self.pencil, ..self.cleared(self.position) };
        sheet.file.title = self.file.title.clone().filter(|_| !is_credited);
        sheet
    }

    /// The same in a later position. Every candidate that has gone was proved false, so no erasing brings it back.
    pub fn deduced(mut self, position: Position) -> Self {
        let crossed =
            self.pencil.all_crossed(&self.position) | (self.position.candidates() - position.candidates());
        self.pencil.keep_crossed(crossed, &position);
        Self { position, ..self }
    }

    /// The same in a position that has more digits, which only cover the candidates that they rule out.
    pub fn with_covered(mut self, position: Position) -> Self {
        self.pencil.keep_crossed(self.pencil.all_crossed(&self.position), &position);
        Self { position, ..self }
    }

    /// The same with no logic, in a later position.
    pub fn moved_on(&self, position: Position) -> Self {
        self.without_logic().deduced(position)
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
