//! A whole post: the grid in a code block, lettered along the chain, and then the logic.

use std::fmt;

use truthlink_grids::{Marks, PositionForm, write_lettered_grid, write_position, write_rules};
use truthlink_rank::Verified;
use truthlink_sets::{Cell, Cells, Position};

use crate::logic::Written;

/// How a forum marks a block of code. Displayed as its name in small letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    /// `[code]` tags, as on phpBB forums.
    #[default]
    BbCode,
    /// Fences of backticks, as on Reddit, Discord and GitHub.
    Markdown,
}

impl Markup {
    /// Every markup.
    pub const ALL: &[Self] = &[Self::BbCode, Self::Markdown];

    /// Its name in small letters.
    pub fn name(self) -> &'static str {
        match self {
            Self::BbCode => "bbcode",
            Self::Markdown => "markdown",
        }
    }

    fn code(self, lines: &str) -> String {
        match self {
            Self::BbCode => format!("[code]\n{lines}[/code]\n"),
            Self::Markdown => format!("```\n{lines}```\n"),
        }
    }
}

impl fmt::Display for Markup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A logic under its grid. The first of a post also has the line of givens, if they are known, since a grid does
/// not mark them, or a variant's rules.
pub fn write_post(verified: &Verified, written: &Written, markup: Markup, is_first: bool) -> String {
    let position = verified.position();
    let mut marks = Marks { eliminated: written.claimed, ..Marks::default() };
    if written.terms.is_empty() {
        marks.truths = verified.logic().candidates(position);
    }
    let grid = write_lettered_grid(position, &marks, &letters(&written.terms));
    let grid = match (is_first, write_rules(position)) {
        (true, Some(rules)) => grid + &rules,
        (true, None) => givens(position).unwrap_or_default() + &grid,
        (false, _) => grid,
    };
    // Outside a block, Markdown would take brackets, bars and line ends for its own, and BBCode drops indents.
    match markup == Markup::Markdown || written.text.trim_end().contains('\n') {
        true => markup.code(&format!("{grid}\n{}", written.text)),
        false => markup.code(&grid) + &written.text,
    }
}

fn givens(position: &Position) -> Option<String> {
    let puzzle = position.as_given().filter(|puzzle| !puzzle.filled().is_empty())?;
    Some(write_position(&puzzle, PositionForm::Line))
}

/// Letters for each row's terms in turn: small ones for the first row, capitals for the second, and so on by turns.
fn letters(rows: &[Vec<Cells>]) -> Vec<(Cell, char)> {
    let (mut small, mut capitals, mut letters) = ('a'..='z', 'A'..='Z', Vec::new());
    for (number, row) in rows.iter().enumerate() {
        let alphabet = if number % 2 == 0 { &mut small } else { &mut capitals };
        for (cells, letter) in row.iter().zip(alphabet) {
            letters.extend(cells.iter().map(|cell| (cell, letter)));
        }
    }
    letters
}
