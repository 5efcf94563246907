//! Taking one position from a text, or all those of a post.

use std::num::NonZeroUsize;
use std::ops::Range;

use truthlink_sets::Position;

use crate::error::ParseError;
use crate::found::{Found, Layout};
use crate::puzzles::Puzzles;
use crate::scan::Scan;
use crate::written_rules::Stated;
use crate::{links, warnings};

/// Reads a position in whichever form it has.
///
/// | Form | Reading |
/// |---|---|
/// | 81 characters | Givens by rows. A blank is one of `. 0 * _ X - ?`. |
/// | 729 characters | Nine places a cell, each its digit or a blank. |
/// | Grid of values | Nine rows of nine, tight, spaced, framed or from a spreadsheet. |
/// | Candidate grid | Nine rows of nine groups of digits, with any frame and marks. |
/// | Single-digit diagram | One digit's candidates, with every other digit unconstrained. |
/// | HoDoKu library line | Givens, placed digits after `+`, and removed candidates. |
/// | Links | SudokuWiki, sudoku.coach, Sudoku Exchange, f-puzzles, SudokuPad and Solo. Nothing is fetched. |
/// | Variants | Those links, killer and jigsaw strings, and JSON with a `variant`. The position has their rules. |
/// | Other programs | OpenSudoku, Simple Sudoku, SadMan and SudoCue files. |
///
/// Titles and comments round the position are skipped. Givens and placed digits remove the
/// candidates that they see. Pencilmarks are taken as they stand.
///
/// # Errors
/// If the text holds no position, a broken one, or several; or a link that needs rules that were not read.
pub fn read_position(text: &str) -> Result<Position, ParseError> {
    if let Some(found) = under_stated_rules(text)? {
        return Ok(found[0].position);
    }
    let mut puzzles = Puzzles::new(text);
    let found = puzzles.only("give one position at a time", None)?;
    found.map(|found| under_link_rules(text, found).position).ok_or_else(|| puzzles.none_found())
}

/// Reads one of a text's positions, by the number that the user gave to `--puzzle`.
///
/// They count from 1, and a broken one has its number too.
///
/// # Errors
/// If that position is missing or broken, or the text holds several and no number is given.
pub fn choose_position(text: &str, number: Option<NonZeroUsize>) -> Result<Position, ParseError> {
    choose(text, number).map(|found| found.position)
}

/// A position, with a warning for each thing that its text says of it and that was not read.
pub type Chosen = (Position, Vec<String>);

/// As [`choose_position`], with the warnings.
///
/// # Errors
/// As [`choose_position`].
pub fn choose_with_warnings(text: &str, number: Option<NonZeroUsize>) -> Result<Chosen, ParseError> {
    choose(text, number).map(|found| (found.position, warnings::about(text, &found)))
}

/// Whether a text has a link or a state string of one of the sites that are read.
pub fn has_link(text: &str) -> bool {
    links::Link::find(text).is_some()
}

fn choose(text: &str, number: Option<NonZeroUsize>) -> Result<Found, ParseError> {
    if let Some(all) = under_stated_rules(text)? {
        let (number, count) = (number.map_or(1, NonZeroUsize::get), all.len());
        let missing = || ParseError::new(format!("there is no puzzle {number}: this text holds {count}"));
        return all.into_iter().nth(number - 1).ok_or_else(missing);
    }
    let mut puzzles = Puzzles::new(text);
    let found = match number {
        Some(number) => puzzles.numbered(number)?,
        None => puzzles.only("choose one by its number, counting from 1", Some("puzzle"))?,
    };
    found.map(|found| under_link_rules(text, found)).ok_or_else(|| puzzles.none_found())
}

/// The grids of a text that states a variant's rules, or else the puzzle that those make. There is at least one.
fn under_stated_rules(text: &str) -> Result<Option<Vec<Found>>, ParseError> {
    let Some(stated) = Stated::find(text)? else { return Ok(None) };
    let (rest, mut all) = (stated.blanked(text), Vec::new());
    for found in Scan::new(&rest) {
        // Digits that clash in a box may be right in a jigsaw.
        let found = found.or_else(|error| {
            let layout = Layout::Values;
            error
                .as_written()
                .zip(error.span())
                .map(|(&position, span)| Found { position, layout, span })
                .ok_or(error)
        });
        let found = found.map_err(|error| error.aligned(text))?;
        let position =
            stated.apply(&found.position, found.layout == Layout::Candidates).map_err(|cause| {
                ParseError::at(
                    text,
                    &text[found.span.clone()],
                    format!("this grid does not fit the rules that the text states: {cause}"),
                )
            })?;
        all.push(Found { position, ..found });
    }
    all.extend(all.is_empty().then(|| Found {
        position: stated.puzzle(),
        layout: Layout::Candidates,
        span: stated.spans[0].clone(),
    }));
    Ok(Some(all))
}

/// Where a text states a variant's rules.
pub fn rule_spans(text: &str) -> Vec<Range<usize>> {
    Stated::find(text).ok().flatten().map(|stated| stated.spans).unwrap_or_default()
}

/// A grid beside a variant's link shows how far that puzzle has come, so it takes the link's rules.
fn under_link_rules(text: &str, found: Found) -> Found {
    let link = links::Link::find(text)
        .filter(|link| link.holds_puzzle() && !text[found.span.clone()].contains(link.text));
    let puzzle = link.and_then(|link| link.read(text).ok()).map(|linked| linked.position);
    let position = puzzle
        .filter(|puzzle| !puzzle.rules().is_classic() && found.position.rules().is_classic())
        .and_then(|puzzle| {
            found
                .position
                .with_rules(puzzle.rules())
                .ok()
                .filter(|own| own.candidates().is_subset(&puzzle.candidates()))
        });
    Found { position: position.unwrap_or(found.position), ..found }
}

/// The positions of a post, each with its place. A solution may show its grid again as it goes on, so any
/// after the first must have no candidate that the first lacks.
///
/// # Errors
/// If a position is broken, or is of another puzzle.
pub fn find_positions(text: &str) -> Result<Vec<(Position, Range<usize>)>, ParseError> {
    let all = under_stated_rules(text)?.map_or_else(|| Puzzles::new(text).collect(), Ok)?;
    if let Some(other) =
        all.iter().find(|later| !later.position.candidates().is_subset(&all[0].position.candidates()))
    {
        let message = "this text holds more than one position, and the second starts here";
        return Err(ParseError::at(text, &text[other.span.clone()], message)
            .with_help("keep only the position that the logic is for"));
    }
    Ok(all.into_iter().map(|found| (found.position, found.span)).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{PositionForm, write_position};

    const LOGIC: &str = "\
        20 Links = {1r159 3r2569 6r1458 1c1469 3c1467 6c3469 1n5 3n46 4n2\n\
        (1=6) r7c7 - r8c8 = (6-5) r8c1 = r8c9 - (5=1) r7c9 loop => - 1 r7c1\n\
        5- r1c2 -3- r1c4 =3= r3c4 =9= r7c4 -9- r7c2\n\
        Base 1247; r5689 c3589\n\
        14r5 27r6 56c3 14r8 27r9 39c5 68c8 35c9 9b5\n";

    #[test]
    fn a_post_gives_up_its_grid_and_keeps_its_logic() {
        let position = truthlink_sets::generate(1);
        let grid = write_position(&position, PositionForm::Grid);
        let post = format!("After 3 singles:\n{LOGIC}{grid}{LOGIC}");
        let (found, span) = find_positions(&post).unwrap().remove(0);
        assert_eq!((found.candidates(), &post[span]), (position.candidates(), grid.trim_end()));
        assert_eq!(find_positions(&LOGIC.repeat(3)), Ok(Vec::new()));
    }

    #[test]
    fn a_post_gives_up_all_of_its_link() {
        let zeros = write_position(&truthlink_sets::generate(1), PositionForm::Line).trim().replace('.', "0");
        for link in [
            format!("https://www.sudokuwiki.org/sudoku.htm?bd={zeros}&x=1"),
            format!("sudokuexchange.com/play/?s={zeros}&d=4"),
            format!("https://sudoku.coach/en/play/{zeros}"),
            format!("https://sudokupad.app/scf{zeros}?setting-nogrid=1"),
        ] {
            let post = format!("From [this]({link}), we get\n{LOGIC}");
            assert_eq!(&post[find_positions(&post).unwrap()[0].1.clone()], link);
        }
    }
}
