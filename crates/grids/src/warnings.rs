//! What a text says of its position, and is not read.

use itertools::Itertools;
use truthlink_sets::{Candidates, Cells, Position, Rules, SolutionCount, Solutions};

use crate::error::{printable, quoted, shortened};
use crate::found::{Found, Layout};
use crate::links::{Link, Linked};
use crate::one_line::{self, Holds};
use crate::saved::NOTES;
use crate::{opensudoku, pattern, sudokuwiki};

/// `r1c8<>6`, `r1c8-=6`, `-6r1c8` and the like.
const REMOVAL: &str = r"(?i:r[1-9]+c[1-9]+\]? *(?:-=|<>|!=|≠|-) *[1-9]+|-\(?[1-9]+\)? *r[1-9]+c[1-9]+)";

/// Two or more of HoDoKu's triples of digit, row and column.
const TRIPLES: &str = r"[1-9]{3}(?: +[1-9]{3})+";

/// How many characters of a title are quoted, and how far from its grid a title may stand.
const QUOTED: usize = 200;
const NEAR: usize = 1000;

pub(crate) fn about(text: &str, found: &Found) -> Vec<String> {
    let (own, after) = (&text[found.span.clone()], &text[found.span.end..]);
    let mut warnings =
        Vec::from_iter([removals(after), second_position(after), notes(own)].into_iter().flatten());
    let mut title = Link::find(own).is_none().then(|| title_of(text, found)).flatten();
    if let Some(link) = Link::find(own).or_else(|| Link::find(text)).filter(|link| link.holds_puzzle()) {
        let passed_over = |why| {
            format!("the link {} is passed over for the position written beside it: {why}", quoted(link.text))
        };
        match link.read(text) {
            Ok(Linked { position, .. }) if !found.position.candidates().is_subset(&position.candidates()) => {
                warnings.push(passed_over("it holds a different one".to_owned()));
            }
            Ok(linked) => {
                warnings.extend(linked.warnings);
                title = linked.title.or(title);
            }
            Err(_) if own.contains(link.text) => {}
            Err(error) => warnings.push(passed_over(error.to_string())),
        }
    }
    warnings.extend(title.and_then(|title| rules_in_title(&title, &found.position)));
    warnings
}

/// The warning for a packed game whose marks are only notes. A link gives its own.
pub(crate) fn notes(own: &str) -> Option<String> {
    packed_notes(own).filter(|notes| !notes.is_empty()).map(|_| NOTES.to_owned())
}

fn packed_notes(own: &str) -> Option<Candidates> {
    let game = match own.split(one_line::ends_field).find(|field| sudokuwiki::is_packed(field)) {
        Some(packed) => sudokuwiki::read_game(own, packed),
        None => opensudoku::read_game(own, opensudoku::barred_numbers(own)?),
    };
    game.ok().map(|(game, _)| game.notes(Rules::classic()))
}

/// The notes of the saved game that a text holds. Its position does not have them, since they rule nothing out.
pub fn notes_in(text: &str) -> Candidates {
    let linked = || Some(Link::find(text)?.read(text).ok()?.notes);
    packed_notes(text.trim()).or_else(linked).unwrap_or_default()
}

/// The words round a grid of givens, less any logic.
fn title_of(text: &str, found: &Found) -> Option<String> {
    let before = &text[text.floor_char_boundary(found.span.start.saturating_sub(NEAR))..found.span.start];
    let after = &text[found.span.end..text.floor_char_boundary(found.span.end + NEAR)];
    // An address that is not a known site's may name its rules too.
    let own = text[found.span.clone()].split(|sign: char| sign.is_ascii_digit()).next().unwrap_or_default();
    let own = if own.contains("://") { own } else { "" };
    let is_plain = matches!(found.layout, Layout::Line | Layout::Values);
    // The other keys of a logic file are no title.
    let is_value = before.ends_with('"');
    if !is_plain || ![before, own, after].concat().contains(char::is_alphabetic) || is_value {
        return None;
    }
    let is_title = |line: &&str| {
        pattern!("[[:alpha:]]{3}").is_match(line) && !pattern!(r"^[\[<`]|=>|[{\\]|[rcRC][1-9]").is_match(line)
    };
    let title =
        [before, own, after].into_iter().flat_map(str::lines).map(str::trim).filter(is_title).join(" ");
    (!title.is_empty()).then_some(title)
}

/// A title is a warning only if the givens do not make a classic puzzle.
pub(crate) fn rules_in_title(title: &str, position: &Position) -> Option<String> {
    let puzzle = position.as_given().filter(|_| position.rules().is_classic())?;
    let count = match Solutions::of(&puzzle).count() {
        SolutionCount::Zero => "no solution",
        SolutionCount::One => return None,
        SolutionCount::Several => "several solutions",
    };
    let title = printable(&shortened(title, QUOTED));
    Some(format!(
        "as classic Sudoku the givens have {count}, and the title may name rules that were not read: `{title}`"
    ))
}

/// A further position on the rest of a position's line, unless it is a solution.
fn second_position(after: &str) -> Option<String> {
    let rest = after.split('\n').next()?;
    let Holds::Written(Ok((second, own))) = one_line::read(rest, rest) else { return None };
    (second.filled() != Cells::full() && !second.is_solved()).then(|| {
        format!("a second position on the line, {}, is not read; in an app's backup it is the saved game, with the player's digits and notes", quoted(own))
    })
}

/// Removals on the rest of a position's line, or on the next if that has nothing else: one with more is a step.
pub(crate) fn removals(after: &str) -> Option<String> {
    // Compiling the patterns would take a twentieth of a quick search.
    if after.trim().is_empty() {
        return None;
    }
    let (rest, below) = after.split_once('\n').unwrap_or((after, ""));
    let next = below.trim_ascii_start().lines().next().unwrap_or("");
    let beside = pattern!("(", REMOVAL, r".*)|^[\s|;,/]+(", TRIPLES, r")\s*$");
    let alone = pattern!(
        r"^(?i:(?:remov|elimin|exclu|delet)[a-z ]*:? *)?((?:(?:",
        REMOVAL,
        "|",
        TRIPLES,
        r")[\s,;.]*)+)$"
    );
    let found = (rest.len() > 4).then(|| beside.captures(rest)).flatten().or_else(|| alone.captures(next))?;
    let removals = quoted(found.iter().skip(1).flatten().next()?.as_str().trim());
    Some(format!(
        "{removals} after the puzzle looks like removed candidates, and is not read; to remove 6 from r1c8, \
         put `:618` straight after the 81 cells"
    ))
}
