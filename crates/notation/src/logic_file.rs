//! The RON logic file.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use truthlink_sets::{Conclusion, NativeSets, Position};

use crate::error::quoted;
use crate::{ParseError, read_conclusions, read_position, read_sets};

/// A logic as its author wrote it down. Nothing in it has been checked yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogicFile {
    /// What to call it.
    pub title: Option<String>,
    /// The position that it applies to, unless that comes separately.
    pub position: Option<Position>,
    /// Its truths.
    pub truths: NativeSets,
    /// Its links, unless they are to be worked out.
    pub links: Option<NativeSets>,
    /// What must follow from it. More may.
    pub expect: Vec<Conclusion>,
}

#[derive(Deserialize)]
#[serde(rename = "Logic", deny_unknown_fields)]
struct Keys<Value> {
    title: Option<Value>,
    position: Option<Value>,
    truths: Value,
    links: Option<Value>,
    expect: Option<Value>,
}

/// RON looks for a string's end afresh after each escape, so millions of them would take hours.
const MOST_BACKSLASHES: usize = 1000;

const SHAPE: &str = r#"a logic file reads Logic(position: "...", truths: "5N46 136C258")"#;

/// Reads a logic file.
///
/// ```
/// let file = truthlink_notation::read_logic_file(r#"Logic(truths: "1R25", links: "1c37")"#)?;
/// assert_eq!(file.truths.len(), 2);
/// # Ok::<(), truthlink_notation::ParseError>(())
/// ```
///
/// # Errors
/// If the text is not RON, has an unknown key or no truths, or a value cannot be read.
pub fn read_logic_file(text: &str) -> Result<LogicFile, ParseError> {
    if let Some(excess) = text.matches('\\').nth(MOST_BACKSLASHES) {
        let message = format!("this is over the limit of {MOST_BACKSLASHES} backslashes in a logic file");
        return Err(ParseError::at(text, excess, message));
    }
    // Raw values keep their place in the text, but may be anything, nested however deeply.
    // Reading them as strings first refuses all else at its first character.
    let Keys::<String> { title, .. } = parse(text)?;
    let keys: Keys<&RawValue> = parse(text)?;
    Ok(LogicFile {
        title,
        position: keys.position.map(|raw| read_value(text, raw, read_position)).transpose()?,
        truths: read_value(text, keys.truths, read_truths)?,
        links: keys.links.map(|raw| read_value(text, raw, read_sets)).transpose()?,
        expect: keys
            .expect
            .map(|raw| read_value(text, raw, read_conclusions))
            .transpose()?
            .unwrap_or_default(),
    })
}

fn read_truths(text: &str) -> Result<NativeSets, ParseError> {
    match read_sets(text)? {
        truths if truths.is_empty() => Err(ParseError::new("a logic needs at least one truth")),
        truths => Ok(truths),
    }
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ParseError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| explain(text, &error))
}

/// Reads the contents of a string, and places any fault in the file's text.
fn read_value<T>(
    text: &str,
    raw: &RawValue,
    read: fn(&str) -> Result<T, ParseError>,
) -> Result<T, ParseError> {
    let written = raw.trim().get_ron();
    let contents: String = parse(written).map_err(|error| error.within(text, written))?;
    read(&contents).map_err(|error| match (written.find('"'), written.rfind('"')) {
        (Some(open), Some(close))
            if !contents.is_empty() && written.get(open + 1..close) == Some(&contents) =>
        {
            error.within(text, &written[open + 1..close])
        }
        // Escapes shift the contents against the text, so the whole value is blamed.
        _ => error.covering(text, written),
    })
}

fn explain(text: &str, error: &SpannedError) -> ParseError {
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    let here = |message: &str| {
        let next = text.ceil_char_boundary(end + 1);
        ParseError::at(text, &text[end..next], message)
    };
    let passed = |message: String| ParseError::at(text, text[start.min(end)..end].trim(), message);
    match &error.code {
        Error::NoSuchStructField { expected, found, .. } => {
            passed(format!("unknown key {}", quoted(found))).with_help(suggest(found, expected))
        }
        Error::DuplicateStructField { field, .. } => passed(format!("the key `{field}` is given twice")),
        Error::MissingStructField { field, .. } => {
            passed(format!("the key `{field}` is missing")).with_help(SHAPE)
        }
        Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            passed("this is not a logic file".to_owned()).with_help(SHAPE)
        }
        Error::ExpectedComma => here("expected a comma before this"),
        Error::ExpectedString => here("expected text in double quotes"),
        Error::ExpectedStringEnd => here("this text has no closing quote"),
        Error::InvalidEscape(_) => passed("this backslash starts no escape".to_owned())
            .with_help(r#"text with a backslash needs a raw string, r"...""#),
        other => {
            let mut message = other.to_string();
            message.get_mut(..1).map(str::make_ascii_lowercase);
            here(&message)
        }
    }
}

/// The byte at one of RON's lines and columns, which count characters from one.
fn offset(text: &str, place: ron::error::Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(place.line - 1).map(str::len).sum();
    line + text[line..].chars().take(place.col - 1).map(char::len_utf8).sum::<usize>()
}

fn suggest(found: &str, keys: &[&str]) -> String {
    let found: String = found.chars().take(40).collect::<String>().to_lowercase();
    let nearest = keys.iter().min_by_key(|key| strsim::damerau_levenshtein(&found, key)).unwrap_or(&"");
    format!("the nearest is `{nearest}`; the keys are {}", keys.join(", "))
}
