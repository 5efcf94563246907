//! Opening a pasted text: a workbench link, or anything that the command line reads.

use std::num::NonZeroUsize;

use truthlink::notation::ParseError;
use truthlink::sets::Position;
use truthlink::{Stop, VerifyRequest};
use truthlink_grids::{notes_in, quoted, span_of};
use truthlink_notation::{as_json, own_position};
use truthlink_reports::request::{choose_as_played, choose_as_read};
use truthlink_reports::verify_post;

use crate::address;
use crate::digits::clashes;
use crate::mistake::{Answer, Mistake, read, read_count};
use crate::sheet::Sheet;

/// A sheet, and all that `verify` and `convert` say of its text that the sheet does not show.
pub(crate) type Opened = (Sheet, Vec<String>);

pub(crate) fn paste(sheet: &Sheet, text: &str, number: &str, stop: Stop<'_>) -> Answer<Opened> {
    let number = read_count("number", number, u32::MAX as usize)?;
    let Some(Link { words, sheet: linked }) = Link::find(text) else {
        return read("text", text, |text| {
            open(sheet, text, number, stop).or_else(|fault| as_played(sheet, text, number, fault))
        });
    };
    // A post may quote a link, and is about its own grid and logic if it has them.
    let rest =
        words.iter().fold(text.to_owned(), |rest, word| rest.replacen(word, &" ".repeat(word.len()), 1));
    let has_position = !matches!(own_position(&rest, number), Ok(None));
    match open(linked.as_ref().unwrap_or(sheet), &rest, number, stop) {
        Ok((opened, mut notes)) => {
            notes.push(
                "The text quotes a link to the workbench. To open that link, paste it alone.".to_owned(),
            );
            Ok((opened, notes))
        }
        Err(fault) if has_position => read("text", text, |_| Err(fault)),
        Err(_) => {
            let read_on =
                |word| format!("The link was read on past the end of its line, into {}.", quoted(word));
            let notes = words.iter().skip(1).take(1).copied().map(read_on).collect();
            linked.map(|sheet| (sheet, notes)).map_err(|fault| Mistake::in_field("text", fault.message))
        }
    }
}

/// A logic that comes with no position stands in the sheet's.
fn open(
    sheet: &Sheet,
    text: &str,
    number: Option<NonZeroUsize>,
    stop: Stop<'_>,
) -> Result<Opened, ParseError> {
    let (own, warnings) = own_position(text, number).or_else(|fault| fault.or_as_read().map(Some))?.unzip();
    let mut notes =
        Vec::from_iter(warnings.into_iter().flatten().map(|warning| format!("Warning: {warning}.")));
    let check = |position| verify_post(text, position, &VerifyRequest::default(), stop);
    let checked = match check(own.as_ref()) {
        Ok(None) | Err(_) if own.is_none() => check(Some(&sheet.position)),
        checked => checked,
    };
    let post = match checked {
        Ok(Some(post)) => post,
        // A puzzle in JSON is a logic with no `truths` to the reader of logics.
        Err(fault) if !fault.is_no_logic() && (as_json(text).is_none() || text.contains("\"truths\"")) => {
            return Err(fault);
        }
        _ => {
            // A puzzle with its progress below it is one game, where a post's later grids follow its steps.
            let played = choose_as_played(text, number).ok().map(|(position, _)| position).or(own);
            let position =
                played.map_or_else(|| choose_as_read(text, number).map(|(position, _)| position), Ok)?;
            return Ok((game(sheet, position, text), notes));
        }
    };
    notes.extend(Some(post.summary()).filter(|summary| !summary.is_empty()));
    let (position, file) = (*post.main().position(), post.main().file().clone());
    let mut opened =
        if file.logic().size() == 0 { game(sheet, position, text) } else { Sheet::new(position, file) };
    if position.rules() == sheet.position.rules() && position.candidates() == sheet.position.candidates() {
        let Sheet { file, pencil, position } = sheet.without_logic();
        opened.file.title = opened.file.title.or(file.title);
        (opened.pencil, opened.position) = (pencil, position);
    }
    Ok((opened, notes))
}

/// A position with no logic, and with the notes of the saved game that it came from.
fn game(sheet: &Sheet, position: Position, text: &str) -> Sheet {
    let mut game = sheet.cleared(position);
    game.pencil.notes = notes_in(text);
    game
}

/// Opens a grid whose digits break the rules, so that it can be mended. `fault` is why it did not open as a position.
fn as_played(
    sheet: &Sheet,
    text: &str,
    number: Option<NonZeroUsize>,
    fault: ParseError,
) -> Result<Opened, ParseError> {
    let Some((position, _)) = choose_as_played(text, number).ok().filter(|(it, _)| !clashes(it).is_empty())
    else {
        return Err(fault);
    };
    let note = format!("Only the grid was read, since it breaks the rules: {fault}.");
    Ok((game(sheet, position, text), vec![note]))
}

/// A link to the workbench in some text. A mail or a forum may have broken it over lines.
struct Link<'a> {
    words: Vec<&'a str>,
    sheet: Answer<Sheet>,
}

impl<'a> Link<'a> {
    /// A link of one of the puzzles with the most clues takes about forty lines of a mail.
    const MOST_LINES: usize = 200;

    fn find(text: &'a str) -> Option<Self> {
        let has_start =
            |word: &&str| word.split(['#', '[']).any(|part| part.starts_with("v=") && part.contains('&'));
        text.split_whitespace()
            .filter(has_start)
            .take(Self::MOST_LINES)
            .find_map(|first| Self::from(first, text))
    }

    fn from(first: &'a str, text: &'a str) -> Option<Self> {
        let mut best = Self { words: vec![first], sheet: linked(first)? };
        let (mut lines, mut words) =
            (text[span_of(text, first).end..].lines().take(Self::MOST_LINES), vec![first]);
        let mut is_at_line_end = lines.next().is_some_and(|rest| rest.trim().is_empty());
        while is_at_line_end && let Some(line) = lines.next() {
            let mut own = line.trim_start_matches(['>', ' ']).split_whitespace();
            let Some(word) = own.next() else { break };
            // A link that has its position first may open though it is cut. A plain word is no more of that one.
            if best.sheet.is_ok()
                && !word.contains(|sign: char| sign.is_ascii_digit() || "&%+=".contains(sign))
            {
                break;
            }
            words.push(word);
            is_at_line_end = own.next().is_none();
            if let Some(Ok(sheet)) = linked(&words.concat()) {
                best = Self { words: words.clone(), sheet: Ok(sheet) };
            }
        }
        Some(best)
    }
}

/// Opens a link in a word of some text, without the punctuation of the sentence round it.
fn linked(word: &str) -> Option<Answer<Sheet>> {
    const CLOSERS: [char; 4] = [']', '"', ')', '>'];
    let word = word.replace("&amp;", "&");
    let mut pieces = word.split(['#', '[']).flat_map(|part| part.split_inclusive(&CLOSERS[..3]));
    let piece =
        pieces.find(|piece| piece.starts_with("v=1&") || piece.starts_with("v=") && piece.contains("&p="))?;
    // A tag or a bracket ends the link exactly, but a browser may show the `<>` of a conclusion as it is.
    let piece = piece.replace("<>", "%3C%3E");
    Some(match piece.split_once(|character| character == '<' || CLOSERS.contains(&character)) {
        Some((link, _)) => address::read(link),
        None => address::read_in_sentence(&piece),
    })
}
