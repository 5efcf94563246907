//! A puzzle together with its own rules: reading one from any form, and writing it in those that keep rules.

use std::num::NonZeroUsize;

use itertools::Itertools;
use truthlink_sets::{Candidates, Cells, Variant};

use crate::links::{self, Link};
use crate::puzzles::Puzzles;
use crate::saved::Puzzle;
use crate::write::digits_in;
use crate::{ParseError, choose_with_warnings};

/// Reads one of a text's puzzles with its rules, and with a warning for each thing that was not read.
///
/// # Errors
/// If that puzzle is missing or broken, or has a rule that is not supported; or the text holds several and no number is given.
pub fn read_puzzle(text: &str, number: Option<NonZeroUsize>) -> Result<(Puzzle, Vec<String>), ParseError> {
    let mut spans =
        Puzzles::new(text).map(|found| found.map_or_else(|error| error.span(), |found| Some(found.span)));
    let own = spans.nth(number.map_or(0, |number| number.get() - 1)).flatten().map(|span| &text[span]);
    match own.and_then(Link::find).filter(|link| link.holds_puzzle()) {
        Some(link) if number.is_none() && spans.next().is_some() => {
            let error = ParseError::at(
                text,
                link.text,
                "this text holds more than one position, and the first starts here",
            );
            Err(error.with_help("choose one by its number, counting from 1").mended_by(Some("puzzle")))
        }
        Some(link) => link.read_with_rules(text),
        None => {
            let (position, warnings) = choose_with_warnings(text, number)?;
            let givens = digits_in(&position, position.givens().unwrap_or_default());
            let placed = digits_in(&position, position.filled()) - givens;
            Ok((
                Puzzle { variant: Variant::default(), candidates: position.candidates(), givens, placed },
                warnings,
            ))
        }
    }
}

/// A puzzle as one line of JSON.
pub fn write_json(puzzle: &Puzzle) -> String {
    format!("{}\n", links::document(puzzle))
}

/// A puzzle as an f-puzzles link, which SudokuPad opens too, and the kinds of rule that the link does not keep.
pub fn write_f_puzzles(puzzle: &Puzzle) -> (String, Vec<&'static str>) {
    let (link, own) = (links::f_puzzles_link(puzzle), &puzzle.variant);
    let kept = read_puzzle(&link, None).map(|(read, _)| read.variant).unwrap_or_default();
    let clues = own.clues.iter().filter(|clue| !kept.clues.contains(clue)).map(|clue| clue.kind.name());
    // Bans are compared by what they ban, since a link's exceptions are worked out from its marks.
    let banned = |variant: &Variant, kind| {
        let bans = variant.bans.iter().filter(|ban| ban.kind == kind);
        Candidates::full()
            .iter()
            .map(|x| bans.clone().flat_map(|ban| ban.rivals(x)).collect::<Candidates>())
            .collect_vec()
    };
    let bans =
        own.bans.iter().map(|ban| ban.kind).unique().filter(|&kind| banned(own, kind) != banned(&kept, kind));
    let houses = own.houses.iter().any(|house: &Cells| !kept.houses.contains(house)).then_some("houses");
    (link + "\n", clues.chain(bans.map(|kind| kind.name())).chain(houses).unique().collect())
}
