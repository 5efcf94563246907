//! A hint at the sheet's position: its pages, each with a picture that gives away no more than its words, and its move.

use serde::Serialize;
use truthlink::sets::{Candidates, Indexed, Position};
use truthlink::{HintLevel, HintRequest, Logic, Mistake as Slip, Stop};
use truthlink_draw::Diagram;
use truthlink_reports::{HintPage, HintPages};

use crate::address;
use crate::game::{Look, as_game};
use crate::mistake::{Answer, Mistake};
use crate::pencil::{covered, digits_of};
use crate::sheet::{Sheet, theme};

/// The most steps, with the single, that a player who has no pencilmarks is asked to keep in mind.
const MOST_STEPS: usize = 4;

#[derive(Serialize)]
pub(crate) struct HintView {
    /// The hint up to the level that was asked for.
    remarks: Vec<String>,
    hints: Vec<String>,
    /// The next level that says more, if there is one.
    next: Option<usize>,
    picture: String,
    /// Every level.
    pages: Vec<PageView>,
    /// What the last page offers to do.
    action: Option<Action>,
}

#[derive(Serialize)]
pub(crate) struct PageView {
    /// From 1 to 4.
    level: usize,
    paragraphs: Vec<String>,
    cells: Vec<usize>,
    digits: Vec<u8>,
    picture: String,
}

#[derive(Serialize)]
struct Action {
    label: &'static str,
    /// The sheet that it leaves.
    address: String,
}

impl PageView {
    /// `notes` are the pencilmarks of a game. With none, the picture has every candidate.
    pub fn new(page: HintPage, position: &Position, notes: Option<Candidates>, dark: bool) -> Self {
        let no_sets = Logic::default();
        let diagram = match &page.step {
            Some(step) => Diagram::unproved(step.position(), step.logic()),
            None => Diagram::unproved(position, &no_sets),
        };
        let diagram = notes.map_or(diagram, |notes| diagram.with_notes(notes));
        Self {
            level: page.level as usize + 1,
            picture: diagram.with_theme(theme(dark)).with_passage(&page.picture, "").board(),
            cells: page.cells.iter().map(Indexed::index).collect(),
            digits: page.digits.iter().map(|digit| digit.number()).collect(),
            paragraphs: page.paragraphs,
        }
    }
}

/// What a hint can take the player to know.
#[derive(Clone, Copy, PartialEq)]
enum Knowledge {
    /// The grid shows every candidate.
    Candidates,
    /// The player has notes in every open cell, and those are the candidates.
    WholeNotes,
    /// The notes say nothing of what is false.
    Digits,
}

impl Knowledge {
    fn of(Sheet { position, pencil, .. }: &Sheet, look: Look) -> Self {
        let open = (Candidates::full() - covered(position)).cells() - position.filled();
        match pencil.shown(position).cells() {
            _ if !look.plays || pencil.shows_all(position) => Self::Candidates,
            noted if !noted.is_empty() && open.is_subset(&noted) => Self::WholeNotes,
            _ => Self::Digits,
        }
    }

    fn position(self, Sheet { position, pencil, .. }: &Sheet) -> Position {
        let marks = match self {
            Self::Candidates => return *position,
            Self::WholeNotes => pencil.shown(position),
            Self::Digits => Candidates::full() - covered(position),
        };
        let digits = digits_of(position);
        let givens = position.givens().map(|cells| digits & cells.candidates());
        Position::unchecked(Some(marks), givens, digits).under(position.rules())
    }
}

pub(crate) fn hint(sheet: &Sheet, level: usize, look: Look, stop: Stop<'_>) -> Answer<HintView> {
    let sheet = &if look.plays { as_game(sheet) } else { sheet.clone() };
    let (mut request, known) = (HintRequest::default(), Knowledge::of(sheet, look));
    request.level =
        HintLevel::numbered(level).ok_or_else(|| Mistake::new("a hint's level is 1, 2, 3 or 4"))?;
    request.has_marks = true;
    let position = known.position(sheet);
    let report = truthlink::hint(&position, &request, &stop).map_err(Mistake::new)?;

    let most_steps = if known == Knowledge::Digits { MOST_STEPS } else { 0 };
    let absence = if known == Knowledge::WholeNotes { "missing from your notes" } else { "crossed out" };
    // The search has had its time, and the words for its result take little.
    let told = report.pages(most_steps, absence, &|| false);
    let action = match report.mistakes() {
        [] => the_move(sheet.clone(), &told, known, look)?,
        slips => Some(mending(sheet.clone(), slips, known)),
    };
    let notes = look.plays.then(|| sheet.pencil.shown(&sheet.position));
    let pages: Vec<PageView> =
        told.pages.into_iter().map(|page| PageView::new(page, &position, notes, look.dark)).collect();
    Ok(HintView {
        remarks: report.remarks(),
        hints: report.hints().to_vec(),
        next: report.next_level(),
        picture: pages.iter().rfind(|page| page.level <= level).unwrap_or(&pages[0]).picture.clone(),
        pages,
        action,
    })
}

fn the_move(mut sheet: Sheet, told: &HintPages, known: Knowledge, look: Look) -> Answer<Option<Action>> {
    if told.placed.is_none() && told.removed.is_empty() {
        return Ok(None);
    }
    let needs_marks = told.placed.is_none() && known == Knowledge::Digits;
    if look.plays {
        sheet.pencil.shows_all = Some(needs_marks || known == Knowledge::Candidates);
    }
    sheet.cross_out(told.removed);
    told.placed.map_or(Ok(()), |digit| sheet.place(digit))?;
    let label = if needs_marks { "Fill in candidates, and do it" } else { "Make the move" };
    Ok(Some(Action { label, address: address::write(&sheet) }))
}

/// Erases the wrong digits, and puts back the true ones that were crossed out.
fn mending(mut sheet: Sheet, slips: &[Slip], known: Knowledge) -> Action {
    for &slip in slips {
        if let Slip::Placed(digit) = slip {
            sheet.erase(digit.cell());
        } else {
            sheet.restore(slip.candidate());
            sheet.pencil.notes.extend((known == Knowledge::WholeNotes).then_some(slip.candidate()));
        }
    }
    Action { label: "Put it right", address: address::write(&sheet) }
}
