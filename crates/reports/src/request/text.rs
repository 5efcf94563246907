//! The texts that a request holds: a position, or a logic.

use std::num::NonZeroUsize;

use truthlink_grids::{Chosen, ParseError, choose_with_warnings, tidy};
use truthlink_notation::{is_ron, own_position, read_logic_file};
use truthlink_rank::Stop;
use truthlink_sets::Position;

use super::error::RequestError;
use super::options::{count, with_rules};
use crate::verify::{PostReport, VerifyRequest, verify_post};

/// The size of a position, a post or a logic file.
pub const LIMIT_MIB: usize = 16;

/// A way to take a position from a text, by its number if there are several.
pub type Chooser = fn(&str, Option<NonZeroUsize>) -> Result<Chosen, ParseError>;

/// As [`choose_with_warnings`], but a grid whose digits clash or leave a cell empty is taken as it was written.
///
/// # Errors
/// If the text has no grid, or several and no number.
pub fn choose_as_played(text: &str, number: Option<NonZeroUsize>) -> Result<Chosen, ParseError> {
    let as_written = |error: ParseError| error.as_written().map(|grid| (*grid, Vec::new())).ok_or(error);
    let as_progress = |error| progress(text).filter(|_| number.is_none()).ok_or(error);
    choose_with_warnings(text, number).or_else(as_written).or_else(as_progress)
}

/// Two grids, of which the second adds digits to the first. The readers join those only if the first is a proper classic
/// puzzle, but `rules` may yet make it one.
fn progress(text: &str) -> Option<Chosen> {
    let nth = |number| choose_with_warnings(text, NonZeroUsize::new(number)).ok();
    let ((puzzle, _), (played, warnings)) = nth(1).zip(nth(2)).filter(|_| nth(3).is_none())?;
    let adds = played.rules() == puzzle.rules()
        && played.candidates().is_subset(&puzzle.candidates())
        && played != puzzle;
    Some((played.with_filled(puzzle.givens(), played.filled()).ok().filter(|_| adds)?, warnings))
}

/// As [`choose_with_warnings`], for work that deduces nothing: a link that needs unread rules is only warned of.
///
/// # Errors
/// If the text has no position, a broken one, or several and no number.
pub fn choose_as_read(text: &str, number: Option<NonZeroUsize>) -> Result<Chosen, ParseError> {
    choose_with_warnings(text, number).or_else(ParseError::or_as_read)
}

/// A text as it would be read from a file: with no byte order mark, carriage return or the like.
pub(super) fn tidied(option: &str, text: &str) -> Result<String, RequestError> {
    tidy(text).map_err(|error| RequestError::unreadable(option, error, ""))
}

pub(super) fn within_limit(option: &str, text: &str) -> Result<String, RequestError> {
    if text.len() > LIMIT_MIB << 20 {
        return Err(RequestError::in_option(option, format!("it is over the limit of {LIMIT_MIB} MiB")));
    }
    tidied(option, text)
}

/// Takes the position from the text of a request.
pub fn position(text: &str, puzzle: Option<usize>, choose: Chooser) -> Result<Chosen, RequestError> {
    let (text, number) = (within_limit("position", text)?, count("puzzle", puzzle, usize::MAX)?);
    let chosen = choose(&text, number).and_then(|chosen| under_own_rules(&text, chosen));
    chosen.map_err(|error| RequestError::unreadable("position", error, &text))
}

/// A logic file may stand for its position, which has the file's rules.
fn under_own_rules(text: &str, (position, warnings): Chosen) -> Result<Chosen, ParseError> {
    let file = (is_ron(text) && text.contains("variant")).then(|| read_logic_file(text)).transpose()?;
    Ok((file.and_then(|file| file.position).unwrap_or(position), warnings))
}

/// A logic's text, and the position that is given to take the place of its own.
#[derive(Clone)]
pub struct Posted {
    text: String,
    given: Option<Position>,
    /// What was not read of the position that it stands in.
    pub warnings: Vec<String>,
}

impl Posted {
    /// For a picture, the text's own position is taken even if it needs unread rules.
    pub fn new(text: String, given: Option<Chosen>, is_for_picture: bool) -> Self {
        let (given, warnings) = match given.ok_or_else(|| own_position(&text, None)) {
            Ok((position, warnings)) => (Some(position), warnings),
            Err(Ok(own)) => (None, own.map(|(_, warnings)| warnings).unwrap_or_default()),
            Err(Err(fault)) => match fault.or_as_read() {
                Ok((position, warnings)) if is_for_picture => (Some(position), warnings),
                // Checking the text reports the fault.
                _ => (None, Vec::new()),
            },
        };
        Self { text, given, warnings }
    }

    pub(super) fn read(
        logic: &str,
        given: Option<&str>,
        puzzle: Option<usize>,
        is_for_picture: bool,
    ) -> Result<Self, RequestError> {
        if given.is_none() && puzzle.is_some() {
            return Err(RequestError::naming("puzzle", "it applies only with", "position"));
        }
        let choose = if is_for_picture { choose_as_read } else { choose_with_warnings };
        let given = given.map(|text| position(text, puzzle, choose)).transpose()?;
        Ok(Self::new(within_limit("logic", logic)?, given, is_for_picture))
    }

    /// The same, with further rules for the position that is given.
    pub(super) fn with_rules(&self, names: &[String]) -> Result<Self, RequestError> {
        if self.given.is_none() && !names.is_empty() {
            return Err(RequestError::naming("rules", "it applies only with", "position"));
        }
        Ok(Self { given: self.given.map(|given| with_rules(&given, names)).transpose()?, ..self.clone() })
    }

    /// The text's position and the warnings about it that are new, if the text has no logic.
    #[cfg(feature = "draw")]
    pub(super) fn bare_puzzle(&self, number: Option<usize>) -> Option<Chosen> {
        if is_ron(&self.text) || self.text.contains("\"truths\"") {
            return None;
        }
        let (puzzle, warnings) = position(&self.text, number, choose_as_read).ok()?;
        let error =
            verify_post(&self.text, self.given.as_ref(), &VerifyRequest::default(), &|| true).err()?;
        let is_bare =
            error.is_no_logic() || number.is_some() || truthlink_notation::as_json(&self.text).is_some();
        let new = warnings.into_iter().filter(|warning| !self.warnings.contains(warning));
        is_bare.then(|| (puzzle, new.collect()))
    }

    /// Checks the logic or the steps that the text holds.
    ///
    /// # Errors
    /// If it cannot be read, or has no position.
    pub fn verify(&self, request: &VerifyRequest, stop: Stop<'_>) -> Result<PostReport, RequestError> {
        verify_post(&self.text, self.given.as_ref(), request, stop)
            .map_err(|error| RequestError::unreadable("logic", error, &self.text))?
            .ok_or_else(|| RequestError::naming("logic", "it has no position; add one, or give", "position"))
    }
}
