//! The changes that the page can make to a sheet.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use truthlink::notation::{LogicFile, read_conclusions};
use truthlink::sets::Position;
use truthlink::{Stop, Techniques, VerifyRequest, simplify};

use crate::mistake::{Answer, Mistake, read};
use crate::paste::{Opened, paste};
use crate::rules::RuleEdit;
use crate::set_text::{check_names, read_links, read_truths};
use crate::sheet::{MOST_VIRTUAL_SETS, Sheet, with_settled_placed};
use crate::virtuals::{self, VirtualForm};
use crate::{address, digits};

/// In characters. More would swamp an address.
const LONGEST_TITLE: usize = 200;
const LONGEST_CREDIT: usize = 500;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum Edit {
    /// Changes nothing, to have the sheet's view.
    Show,
    Paste {
        text: String,
        number: String,
    },
    Example {
        name: String,
    },
    /// Adds or removes a truth if the name is in upper case, and else a link.
    ToggleSet {
        name: String,
    },
    /// Adds some truths and links, each named as for a toggle. Those that have no open candidate are passed over.
    AddSets {
        names: Vec<String>,
    },
    /// With no links, they are worked out from now on.
    Type {
        title: String,
        truths: String,
        links: Option<String>,
        expect: String,
    },
    /// One of those fields, or a credit.
    SetField {
        field: Field,
        text: Option<String>,
    },
    Rules(RuleEdit),
    WorkOutLinks,
    Minimize,
    Extend,
    ClearLogic,
    AddVirtual(VirtualForm),
    RemoveVirtual {
        name: String,
    },
    ToggleCandidate {
        candidate: String,
    },
    Place {
        candidate: String,
    },
    /// Writes a given, even one that clashes.
    Give {
        candidate: String,
    },
    Erase {
        cell: String,
    },
    /// Writes a pencilmark of a game, or takes it out.
    Note {
        candidate: String,
    },
    /// Erases a player's digit, or else the cell's notes.
    Clear {
        cell: String,
    },
    ShowAll {
        is_on: bool,
    },
    Restart,
    /// Makes the logic's eliminations and placements, and puts the logic away.
    Apply,
    Simplify {
        techniques: Simple,
    },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Field {
    Truths,
    Links,
    Expect,
    Title,
    Author,
    Source,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Simple {
    Singles,
    Basics,
}

impl From<Simple> for Techniques {
    fn from(simple: Simple) -> Self {
        match simple {
            Simple::Singles => Self::Singles,
            Simple::Basics => Self::Basics,
        }
    }
}

impl Edit {
    /// Whether it is a move of a game, which needs to know the givens.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Place { .. } | Self::Note { .. } | Self::Clear { .. } | Self::Restart)
    }

    pub fn apply(self, mut sheet: Sheet, auto_links: bool, stop: Stop<'_>) -> Answer<Opened> {
        let mut notes = Vec::new();
        let (mut request, before) = (VerifyRequest::default(), sheet.position);
        let is_typed = matches!(self, Self::Type { .. } | Self::SetField { .. });
        let was_automatic = sheet.file.links.is_none();
        match self {
            Self::Show => {}
            Self::Paste { text, number } => (sheet, notes) = paste(&sheet, &text, &number, stop)?,
            Self::Example { name } => {
                let example =
                    truthlink::example(&name).map_err(|error| Mistake::in_field("example", error))?;
                sheet = Sheet::of_example(&example);
            }
            Self::ToggleSet { name } => sheet.toggle_set(&name, stop)?,
            Self::AddSets { names } => sheet.add_sets(&names, stop)?,
            Self::Type { title, truths, links, expect } => {
                let fields = [Field::Truths, Field::Links, Field::Expect, Field::Title];
                for (field, text) in fields.into_iter().zip([Some(truths), links, Some(expect), Some(title)])
                {
                    set_field(&mut sheet.file, field, text)?;
                }
            }
            Self::SetField { field, text } => set_field(&mut sheet.file, field, text)?,
            Self::Rules(edit) => {
                sheet = sheet.without_logic();
                sheet.set_rules(edit.apply(before.rules().variant())?);
            }
            Self::WorkOutLinks => {
                sheet.file.links = None;
                let (_, verified) = sheet.proved(&request, stop)?;
                (sheet.file.links, sheet.file.bans) =
                    (Some(verified.logic().links), verified.logic().bans.clone());
            }
            Self::Minimize | Self::Extend => {
                (request.minimize, request.extend) =
                    (matches!(self, Self::Minimize), matches!(self, Self::Extend));
                let (report, verified) = sheet.proved(&request, stop)?;
                if let Some(why) = report.not_extended() {
                    return Err(Mistake::new(format!("it was not extended: {why}")));
                }
                if let Some(why) = report.not_minimized() {
                    return Err(Mistake::new(format!("it was not minimized: {why}")));
                }
                sheet.file = sheet.file.with_logic(verified.logic());
                if was_automatic {
                    set_field(&mut sheet.file, Field::Links, None)?;
                }
            }
            Self::ClearLogic => sheet = sheet.without_logic(),
            Self::AddVirtual(form) => form.add_to(&mut sheet.file)?,
            Self::RemoveVirtual { name } => _ = virtuals::remove(&mut sheet.file, &name),
            Self::ToggleCandidate { candidate } => sheet.toggle(parse(&candidate)?)?,
            Self::Place { candidate } => sheet.place(parse(&candidate)?)?,
            Self::Give { candidate } => sheet.give(parse(&candidate)?),
            Self::Erase { cell } => sheet.erase(parse(&cell)?),
            Self::Note { candidate } => sheet.toggle_note(parse(&candidate)?)?,
            Self::Clear { cell } => sheet.clear(parse(&cell)?)?,
            Self::ShowAll { is_on } => sheet.pencil.shows_all = Some(is_on),
            Self::Restart => sheet.restart(),
            Self::Apply => {
                let (_, verified) = sheet.proved(&request, stop)?;
                let left = sheet.position.without(verified.eliminated());
                let left = verified.placements().iter().fold(left, Position::with_placed);
                if verified.eliminated().is_empty()
                    && (verified.placements() & before.open_candidates()).is_empty()
                {
                    return Err(Mistake::new("this logic eliminates nothing"));
                }
                sheet = sheet.moved_on(consistent(&before, with_settled_placed(left))?);
            }
            Self::Simplify { techniques } => {
                let left = simplify(&sheet.position, techniques.into());
                if left == sheet.position {
                    return Err(Mistake::new("those techniques find nothing here"));
                }
                let left = consistent(&before, left)?;
                // A single is a digit like any other, and only covers its rivals.
                sheet = match techniques {
                    Simple::Singles => sheet.with_covered(left),
                    Simple::Basics => sheet.deduced(left),
                };
            }
        }
        if auto_links && !is_typed && !sheet.has_sets() {
            sheet.file.links = None;
        }
        Ok((checked(sheet)?, notes))
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str) -> Answer<T> {
    name.parse().map_err(Mistake::new)
}

fn set_field(file: &mut LogicFile, field: Field, text: Option<String>) -> Answer<()> {
    let (typed, words) =
        (text.as_deref().unwrap_or_default(), text.clone().filter(|text| !text.trim().is_empty()));
    match field {
        Field::Truths => read("truths", typed, |text| read_truths(file, text))?,
        Field::Links if text.is_none() => (file.links, file.bans) = (None, Vec::new()),
        Field::Links => read("links", typed, |text| read_links(file, text))?,
        Field::Expect => file.expect = read("expect", typed, read_conclusions)?,
        Field::Title => file.title = words,
        Field::Author => file.author = words,
        Field::Source => file.source = words,
    }
    Ok(())
}

/// Refuses a move that brings a contradiction into a position that had none.
pub(crate) fn consistent(before: &Position, after: Position) -> Answer<Position> {
    let checked = Position::from_pencilmarks(after.candidates())
        .and_then(|marks| marks.under(after.rules()).with_filled(after.givens(), after.filled()));
    match checked {
        Err(error) if digits::clashes(before).is_empty() => {
            Err(Mistake::new(format!("that would leave a contradiction: {error}")))
        }
        _ => Ok(after),
    }
}

/// Refuses a sheet that its own address would not open, and shortens text that would swamp it.
fn checked(mut sheet: Sheet) -> Answer<Sheet> {
    let file = &mut sheet.file;
    for (text, most) in [
        (&mut file.title, LONGEST_TITLE),
        (&mut file.author, LONGEST_CREDIT),
        (&mut file.source, LONGEST_CREDIT),
    ] {
        *text = text.take().map(|text| text.chars().take(most).collect());
    }
    if file.virtual_truths.len() + file.virtual_links.len() > MOST_VIRTUAL_SETS {
        return Err(Mistake::new(format!("the workbench holds at most {MOST_VIRTUAL_SETS} virtual sets")));
    }
    check_names(sheet.position.rules(), sheet.file.logic())?;
    address::read(&address::write(&sheet))
        .map_err(|_| Mistake::new("that would leave a cell with no candidate"))?;
    Ok(sheet)
}
