//! Writing a logic file, laid out to be edited.

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, write_givens, write_grid, write_library_line};
use truthlink_rank::Reason;
use truthlink_sets::{Candidates, Position};

use super::LogicFile;
use super::variant::{write_sum, write_variant};
use crate::candidate_list::write_cells;
use crate::{write_candidates, write_conclusions, write_links, write_truths};

/// Writes a logic file that [`read_logic_file`](crate::read_logic_file) reads back the same.
///
/// A position that knows its givens is written as a HoDoKu library line, which tells them from
/// placed digits. Any other is written as a candidate grid.
///
/// ```
/// use truthlink_notation::{read_logic_file, write_logic_file};
///
/// let file = read_logic_file(r#"Logic(truths: "1R2 1R5")"#)?;
/// assert_eq!(write_logic_file(&file), "Logic(\n    truths: \"1R25\",\n)\n");
/// # Ok::<(), truthlink_grids::ParseError>(())
/// ```
pub fn write_logic_file(file: &LogicFile) -> String {
    // Rust's escapes are RON's, and they keep control characters from a terminal.
    let string = |text: &str| format!("{text:?}");
    let truths =
        file.virtual_truths.iter().map(|truth| virtual_set(truth.candidates, 1, truth.because.as_ref()));
    let links = file
        .virtual_links
        .iter()
        .map(|link| virtual_set(link.candidates, link.at_most, link.because.as_ref()));
    let keys = [
        ("title", file.title.as_deref().map(string)),
        ("shows", file.shows.as_deref().map(string)),
        ("source", file.source.as_deref().map(string)),
        ("author", file.author.as_deref().map(string)),
        ("constructed", file.constructed.then(|| "true".to_owned())),
        ("position", file.position.as_ref().map(position)),
        ("variant", file.position.and_then(|position| write_variant(position.rules()))),
        ("truths", Some(string(&with_names(write_truths(file.truths), 'K', &file.clues)))),
        ("links", file.links.map(|links| string(&with_names(write_links(links), 'x', &file.bans)))),
        ("sums", list(file.sums.iter().map(write_sum))),
        ("virtual_truths", list(truths)),
        ("virtual_links", list(links)),
        (
            "expect",
            (!file.expect.is_empty()).then(|| string(&write_conclusions(file.expect.iter().copied()))),
        ),
    ];
    let mut lines = keys.into_iter().filter_map(|(key, value)| Some(format!("    {key}: {},\n", value?)));
    format!("Logic(\n{})\n", lines.join(""))
}

/// A list of sets, and then the names of some clues or bans.
fn with_names(sets: String, letter: char, indexes: &[usize]) -> String {
    indexes.iter().fold(sets, |list, index| format!("{list} {letter}{}", index + 1)).trim_start().to_owned()
}

fn position(position: &Position) -> String {
    if !position.rules().has_square_boxes() {
        let marks = position.to_string();
        let rows =
            write_givens(position).into_iter().chain((0..9).map(|row| marks[81 * row..][..81].to_owned()));
        return format!("\"{}\"", rows.map(|line| format!("\n        {line}")).join(""));
    }
    let text = write_library_line(position).unwrap_or_else(|| {
        let grid = write_grid(position, &Marks::default(), Colour::Off);
        grid.lines().map(|line| format!("\n        {line}")).join("")
    });
    format!("\"{text}\"")
}

fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let lines = items.map(|item| format!("        {item},\n")).join("");
    (!lines.is_empty()).then(|| format!("[\n{lines}    ]"))
}

fn virtual_set(candidates: Candidates, at_most: u16, because: Option<&Reason>) -> String {
    let keys = [
        Some(format!("candidates: \"{}\"", write_candidates(candidates))),
        (at_most != 1).then(|| format!("at_most: {at_most}")),
        because.and_then(reason).map(|reason| format!("because: {reason}")),
    ];
    format!("({})", keys.into_iter().flatten().join(", "))
}

fn reason(reason: &Reason) -> Option<String> {
    Some(match *reason {
        Reason::Guardians { of } => format!("Guardians(of: \"{}\")", write_truths(of)),
        Reason::Uniqueness { pattern } => format!("Uniqueness(pattern: \"{}\")", write_candidates(pattern)),
        Reason::Bug => "Bug".to_owned(),
        Reason::Cage { cells, sum } => format!("Cage(cells: \"{}\", sum: {sum})", write_cells(cells)),
        // A set with no reason reads back as an assumption, which claims no more than is true.
        _ => return None,
    })
}
