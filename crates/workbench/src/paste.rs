//! Opening a pasted text: a workbench link, or anything that the command line reads.

use std::num::NonZeroUsize;

use truthlink::notation::ParseError;
use truthlink::{Stop, VerifyRequest};
use truthlink_notation::{as_json, own_position};
use truthlink_reports::request::choose_as_read;
use truthlink_reports::verify_post;

use crate::address;
use crate::mistake::{Answer, Mistake, read, read_count};
use crate::sheet::Sheet;

/// A sheet, and all that `verify` and `convert` say of its text that the sheet does not show.
pub(crate) type Opened = (Sheet, Vec<String>);

pub(crate) fn paste(sheet: &Sheet, text: &str, number: &str, stop: Stop<'_>) -> Answer<Opened> {
    let number = read_count("number", number, u32::MAX as usize)?;
    let Some((word, linked)) = text.split_whitespace().find_map(|word| Some((word, linked(word)?))) else {
        return read("text", text, |text| open(sheet, text, number, stop));
    };
    // A post may quote a link, and is about its own grid and logic if it has them.
    let rest = text.replace(word, &" ".repeat(word.len()));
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
            linked.map(|sheet| (sheet, Vec::new())).map_err(|fault| Mistake::in_field("text", fault.message))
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
            let position =
                own.map_or_else(|| choose_as_read(text, number).map(|(position, _)| position), Ok)?;
            return Ok((sheet.cleared(position), notes));
        }
    };
    notes.extend(Some(post.summary()).filter(|summary| !summary.is_empty()));
    let (position, file) = (*post.main().position(), post.main().file().clone());
    Ok((if file.logic().size() == 0 { sheet.cleared(position) } else { Sheet { position, file } }, notes))
}

/// Opens a link in a word of some text, without the punctuation of the sentence round it.
fn linked(word: &str) -> Option<Answer<Sheet>> {
    const CLOSERS: [char; 4] = [']', '"', ')', '>'];
    let word = word.replace("&amp;", "&");
    let mut pieces = word.split(['#', '[']).flat_map(|part| part.split_inclusive(&CLOSERS[..3]));
    let piece = pieces.find(|piece| piece.starts_with("v=") && piece.contains("&p="))?;
    // A tag or a bracket ends the link exactly, but a browser may show the `<>` of a conclusion as it is.
    let piece = piece.replace("<>", "%3C%3E");
    Some(match piece.split_once(|character| character == '<' || CLOSERS.contains(&character)) {
        Some((link, _)) => address::read(link),
        None => address::read_in_sentence(&piece),
    })
}
