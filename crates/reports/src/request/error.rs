//! Why a request is refused. Each front end has its own names for the options, so a message is worded last.

use std::fmt::{self, Display};
use std::ops::Range;

use serde::Serialize;
use truthlink_grids::{Colour, ParseError};
use truthlink_search::SearchError;
use truthlink_sets::{Position, SolutionCount};

use crate::mistakes::blame;

/// Gives an option's name as its user writes it: `--max-truths` or `maxTruths` for `max_truths`.
pub type Spelling<'a> = &'a dyn Fn(&str) -> String;

/// Why a request has no answer. `Display` gives the place and the cause.
#[derive(Clone, Debug)]
pub struct RequestError {
    option: Option<String>,
    cause: Box<Cause>,
    is_bad_input: bool,
}

#[derive(Clone, Debug)]
enum Cause {
    Said(String),
    /// Words with another option's name between them.
    Naming(String, String, &'static str),
    /// The fault, and the text that has it.
    Unreadable(ParseError, String),
}

#[derive(Serialize)]
struct Parts {
    message: String,
    reason: String,
    option: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    is_bad_input: bool,
}

impl RequestError {
    pub(super) fn new(cause: impl Display) -> Self {
        Self { option: None, cause: Cause::Said(cause.to_string()).into(), is_bad_input: true }
    }

    /// The question was well put, and has no answer.
    pub(super) fn no_answer(cause: impl Display) -> Self {
        Self { is_bad_input: false, ..Self::new(cause) }
    }

    fn of(option: &str, cause: Cause) -> Self {
        Self { option: Some(option.to_owned()), cause: cause.into(), is_bad_input: true }
    }

    pub(super) fn in_option(option: &str, cause: impl Display) -> Self {
        Self::of(option, Cause::Said(cause.to_string()))
    }

    pub(super) fn unreadable(option: &str, error: ParseError, text: &str) -> Self {
        Self::of(option, Cause::Unreadable(error, text.to_owned()))
    }

    /// A cause whose last word is the name of another option.
    pub(super) fn naming(option: &str, words: impl Display, other: &str) -> Self {
        Self::of(option, Cause::Naming(format!("{words} "), other.to_owned(), ""))
    }

    pub(super) fn unknown<'a>(job: &str, option: &str, known: impl Iterator<Item = &'a str>) -> Self {
        let distance = |name: &&str| strsim::osa_distance(option, name);
        let lacks = format!("{job} has no such option");
        match known.filter(|name| name.len().abs_diff(option.len()) <= 2).min_by_key(distance) {
            Some(near) if distance(&near) <= 2 => {
                Self::of(option, Cause::Naming(lacks + "; did you mean ", near.to_owned(), "?"))
            }
            _ => Self::in_option(option, lacks),
        }
    }

    /// The refusal of a search or a path of the position that was given.
    pub(super) fn of_search(error: &SearchError, given: &Position) -> Self {
        let refusal = match error {
            SearchError::Absent(target) if given.contains(target.candidate()) => Self::naming(
                "target",
                format_args!("the candidate of {target} is already removed by"),
                "after",
            ),
            SearchError::InSolution(_) | SearchError::Absent(_) | SearchError::Settled(_) => {
                Self::in_option("target", error)
            }
            SearchError::SolvedTruth(_) | SearchError::ForcedAndBanned(_) => Self::in_option("with", error),
            SearchError::NotUnique => Self::in_option("virtual", error),
            SearchError::NotOneSolution(SolutionCount::Zero) => {
                Self::new(format!("{error}. {}", blame(given)))
            }
            _ => Self::new(error),
        };
        Self { is_bad_input: error.is_bad_input(), ..refusal }
    }

    /// The option at fault, by its name in JSON.
    pub fn option(&self) -> Option<&str> {
        self.option.as_deref()
    }

    /// The bytes at fault in that option's text.
    pub fn span(&self) -> Option<Range<usize>> {
        self.unread()?.0.span()
    }

    /// Whether the question was malformed, rather than answered no.
    pub fn is_bad_input(&self) -> bool {
        self.is_bad_input
    }

    /// The fault and its text, if a text could not be read.
    pub fn unread(&self) -> Option<(&ParseError, &str)> {
        match &*self.cause {
            Cause::Unreadable(error, text) => Some((error, text)),
            _ => None,
        }
    }

    /// The cause alone.
    #[doc(hidden)]
    pub fn reason(&self, spell: Spelling<'_>) -> String {
        match &*self.cause {
            Cause::Said(cause) => cause.clone(),
            Cause::Naming(before, other, after) => format!("{before}{}{after}", spell(other)),
            Cause::Unreadable(error, _) => error.to_string(),
        }
    }

    /// The place and the cause, with any text at fault quoted and underlined.
    #[doc(hidden)]
    pub fn message(&self, spell: Spelling<'_>) -> String {
        match (self.option().map(spell), self.unread()) {
            (Some(option), Some((error, text))) => render_fault(error, text, &option, spell, Colour::Off)
                .trim_start_matches("error: ")
                .to_owned(),
            (Some(option), None) => format!("{option}: {}", self.reason(spell)),
            (None, _) => self.reason(spell),
        }
    }

    /// Its parts, from which another language makes its exception.
    #[doc(hidden)]
    pub fn json(&self, spell: Spelling<'_>) -> String {
        let (line, column) = self.unread().and_then(|(error, text)| error.line_and_column(text)).unzip();
        let (message, reason, option) = (self.message(spell), self.reason(spell), self.option().map(spell));
        let parts = Parts { message, reason, option, line, column, is_bad_input: self.is_bad_input };
        serde_json::to_string(&parts).expect("it has no maps")
    }
}

impl Display for RequestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(&str::to_owned))
    }
}

impl std::error::Error for RequestError {}

/// A reader's fault in its text and, for a grid that was played into a clash, whether the player is to blame.
pub fn render_fault(
    error: &ParseError,
    text: &str,
    origin: &str,
    spell: Spelling<'_>,
    colour: Colour,
) -> String {
    // Where only givens were written, the fault that is quoted says it all.
    let played = error.as_written().filter(|grid| grid.as_given().is_some());
    let blame = played.map(|grid| format!("\n{}", blame(grid))).unwrap_or_default();
    error.clone().naming_option(|option| Some(spell(option))).render(text, origin, colour) + &blame
}
