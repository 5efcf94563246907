//! A sheet as a game: what the Play page shows.

use serde::Serialize;
use truthlink::Logic;
use truthlink::sets::{Cell, Cells, Indexed};
use truthlink_draw::Diagram;
use truthlink_notation::rule_names::stated_rules;
use truthlink_words::phrase::capital;

use crate::sheet::{Sheet, theme};

/// How the page shows a sheet.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub dark: bool,
    /// Whether it is a game, and not a logic to analyse.
    pub plays: bool,
}

#[derive(Serialize)]
pub(crate) struct GameView {
    /// By cell, with 0 for an empty one.
    digits: Vec<u8>,
    givens: Vec<usize>,
    /// The pencilmarks that are shown.
    notes: Vec<usize>,
    shows_all: bool,
    is_solved: bool,
    /// A variant's rules, as sentences.
    rules: Vec<String>,
    /// None unless the page is playing.
    picture: Option<String>,
}

impl GameView {
    pub fn new(sheet: &Sheet, look: Look) -> Self {
        let (game, no_sets) = (&as_game(sheet), Logic::default());
        let Sheet { position, pencil, .. } = game;
        let digit = |cell| position.digits(cell).first().filter(|_| position.filled().contains(cell));
        let diagram = Diagram::unproved(position, &no_sets).with_notes(pencil.shown(position));
        Self {
            digits: Cell::all().map(|cell| digit(cell).map_or(0, |digit| digit.number())).collect(),
            givens: position.givens().unwrap_or_default().iter().map(Indexed::index).collect(),
            notes: pencil.shown(position).iter().map(Indexed::index).collect(),
            shows_all: pencil.shows_all(position),
            is_solved: position.filled() == Cells::full() && position.is_solved(),
            rules: stated_rules(position.rules().variant()).iter().map(|rule| capital(rule) + ".").collect(),
            picture: look.plays.then(|| diagram.with_theme(theme(look.dark)).board()),
        }
    }
}

/// The sheet as it will be once a move is made on it.
pub(crate) fn as_game(sheet: &Sheet) -> Sheet {
    let mut game = sheet.clone();
    game.settle_givens();
    game
}
