//! Reading a logic file, with each fault placed in its text.

use ron::error::{Error, SpannedError};
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use truthlink_grids::{ParseError, pattern, quoted, read_position, read_position_under};
use truthlink_rank::{Reason, VirtualLink, VirtualTruth};
use truthlink_sets::{Candidate, Indexed, Sum};

use super::LogicFile;
use super::variant::{SumKeys, VariantKeys, read_sets_and};
use crate::candidate_list::read_cells;
use crate::reason::LARGEST_SUM;
use crate::{read_candidates, read_conclusions, read_sets};

#[derive(Deserialize)]
#[serde(rename = "Logic", deny_unknown_fields)]
struct Keys<Text, Number, Variant, Sum> {
    title: Option<String>,
    shows: Option<String>,
    source: Option<String>,
    author: Option<String>,
    #[serde(default)]
    constructed: bool,
    position: Option<Text>,
    variant: Option<Variant>,
    truths: Text,
    links: Option<Text>,
    virtual_truths: Option<Vec<TruthKeys<Text, Number>>>,
    virtual_links: Option<Vec<LinkKeys<Text, Number>>>,
    sums: Option<Vec<Sum>>,
    expect: Option<Text>,
}

#[derive(Deserialize)]
#[serde(rename = "VirtualTruth", deny_unknown_fields)]
struct TruthKeys<Text, Number> {
    candidates: Text,
    because: Option<Because<Text, Number>>,
}

#[derive(Deserialize)]
#[serde(rename = "VirtualLink", deny_unknown_fields)]
struct LinkKeys<Text, Number> {
    candidates: Text,
    at_most: Option<Number>,
    because: Option<Because<Text, Number>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
enum Because<Text, Number> {
    Guardians { of: Text },
    Uniqueness { pattern: Text },
    Bug,
    Cage { cells: Text, sum: Number },
}

/// The most backslashes in a file. RON looks for a string's end afresh after each escape, so millions of escapes would
/// take hours.
const MOST_BACKSLASHES: usize = 1000;

/// The most virtual sets in a file, since each takes over a kilobyte to verify. They are counted by their key, before
/// any is read.
const MOST_VIRTUAL_SETS: usize = 100_000;

const SHAPE: &str = r#"a logic file reads Logic(position: "...", truths: "5N46 136C258")"#;
const VIRTUAL_SHAPE: &str = r#"virtual sets read [(candidates: "28r3c4 8r3c6"), (candidates: "1r5c12")]"#;
const VARIANT_SHAPE: &str = r#"rules read variant: (clues: [(kind: "cage", cells: "r1c8 r2c8", value: 9)]), and sums [(plus: "r1c9", value: 7)]"#;
const REASONS: &str = r#"a `because` reads Guardians(of: "7R48 7C24 7B8"), Uniqueness(pattern: "16r35c46"), Bug, or Cage(cells: "r123c8", sum: 17)"#;

/// Reads a logic file.
///
/// ```
/// let file = truthlink_notation::read_logic_file(r#"Logic(truths: "1R25", links: "1c37")"#)?;
/// assert_eq!(file.truths.len(), 2);
/// # Ok::<(), truthlink_grids::ParseError>(())
/// ```
///
/// # Errors
/// If the text is not RON, has an unknown key or no truths, or a value cannot be read.
pub fn read_logic_file(text: &str) -> Result<LogicFile, ParseError> {
    if let Some(excess) = text.matches('\\').nth(MOST_BACKSLASHES) {
        let message = format!("this is over the limit of {MOST_BACKSLASHES} backslashes in a logic file");
        return Err(ParseError::at(text, excess, message));
    }
    if let Some(excess) = text.matches("candidates").nth(MOST_VIRTUAL_SETS) {
        let message = format!("this is over the limit of {MOST_VIRTUAL_SETS} virtual sets in a logic file");
        return Err(ParseError::at(text, excess, message));
    }
    // Raw values keep their place in the text, but may be anything, nested however deeply.
    // Reading them as strings first refuses all else at its first character.
    let typed: Keys<String, i64, VariantKeys, SumKeys> = parse(text)?;
    let keys: Keys<&RawValue, &RawValue, &RawValue, &RawValue> = parse(text)?;
    let rules = match typed.variant.zip(keys.variant) {
        Some((_, raw)) if keys.position.is_none() => {
            return Err(ParseError::at(
                text,
                raw.trim().get_ron(),
                "a `variant` needs a `position` beside it",
            ));
        }
        Some((variant, raw)) => {
            Some(variant.rules().map_err(|cause| ParseError::at(text, raw.trim().get_ron(), cause))?)
        }
        None => None,
    };
    let read_own =
        |own: &str| rules.map_or_else(|| read_position(own), |rules| read_position_under(rules, own));
    let position = keys.position.map(|raw| read_value(text, raw, read_own)).transpose()?;
    let ((truths, repeated_truths), clues) = read_value(text, keys.truths, |list| read_sets_and('K', list))?;
    let links = keys.links.map(|raw| read_value(text, raw, |list| read_sets_and('X', list))).transpose()?;
    let (links, bans) = links.unzip();
    let sums = typed.sums.into_iter().flatten().zip(keys.sums.into_iter().flatten());
    let sums = sums.map(|(sum, raw)| sum.read().map_err(|error| error.covering(text, raw.trim().get_ron())));
    let sums = sums.take(Sum::MOST + 1).collect::<Result<Vec<_>, _>>()?;
    if sums.len() > Sum::MOST {
        return Err(ParseError::new(format!("this is over the limit of {} sums in a logic file", Sum::MOST)));
    }
    let virtual_truths = keys.virtual_truths.unwrap_or_default();
    if truths.is_empty() && virtual_truths.is_empty() && clues.is_empty() && sums.is_empty() {
        return Err(ParseError::at(text, keys.truths.trim().get_ron(), "a logic needs at least one truth"));
    }
    let virtual_links = keys.virtual_links.unwrap_or_default();
    Ok(LogicFile {
        finish: None,
        title: keys.title,
        shows: keys.shows,
        source: keys.source,
        author: keys.author,
        constructed: keys.constructed,
        position,
        truths,
        links: links.map(|(links, _)| links),
        virtual_truths: virtual_truths.into_iter().map(|keys| keys.read(text)).collect::<Result<_, _>>()?,
        virtual_links: virtual_links.into_iter().map(|keys| keys.read(text)).collect::<Result<_, _>>()?,
        clues,
        sums,
        bans: bans.unwrap_or_default(),
        expect: keys.expect.map_or(Ok(Vec::new()), |raw| read_value(text, raw, read_conclusions))?,
        repeated_truths,
        repeated_links: links.map(|(_, repeated)| repeated).unwrap_or_default(),
        remarks: Vec::new(),
        unread: Vec::new(),
    })
}

impl TruthKeys<&RawValue, &RawValue> {
    fn read(self, text: &str) -> Result<VirtualTruth, ParseError> {
        let mut truth = VirtualTruth::new(read_value(text, self.candidates, read_candidates)?);
        truth.because = self.because.map(|because| because.read(text)).transpose()?;
        Ok(truth)
    }
}

impl LinkKeys<&RawValue, &RawValue> {
    fn read(self, text: &str) -> Result<VirtualLink, ParseError> {
        let candidates = read_value(text, self.candidates, read_candidates)?;
        let at_most =
            self.at_most.map_or(Ok(1), |raw| read_number(text, raw, "at_most", Candidate::COUNT as u16))?;
        let mut link = VirtualLink::new(candidates, at_most);
        link.because = self.because.map(|because| because.read(text)).transpose()?;
        Ok(link)
    }
}

impl Because<&RawValue, &RawValue> {
    fn read(self, text: &str) -> Result<Reason, ParseError> {
        Ok(match self {
            Self::Guardians { of } => Reason::Guardians { of: read_value(text, of, read_sets)? },
            Self::Uniqueness { pattern } => {
                Reason::Uniqueness { pattern: read_value(text, pattern, read_candidates)? }
            }
            Self::Bug => Reason::Bug,
            Self::Cage { cells, sum } => Reason::Cage {
                cells: read_value(text, cells, read_cells)?,
                sum: read_number(text, sum, "sum", LARGEST_SUM)?,
            },
        })
    }
}

/// Reads a number from 1 to `most`.
fn read_number<T>(text: &str, raw: &RawValue, key: &str, most: T) -> Result<T, ParseError>
where
    T: TryFrom<i64> + Into<i64>,
{
    let (written, most) = (raw.trim().get_ron(), most.into());
    let number = parse(written).ok().filter(|number| (1..=most).contains(number));
    number
        .and_then(|number: i64| T::try_from(number).ok())
        .ok_or_else(|| ParseError::at(text, written, format!("`{key}` must be from 1 to {most}")))
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, ParseError> {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).map_err(|error| explain(text, &error))
}

/// Reads the contents of a string, and places any fault in the file's text.
fn read_value<T>(
    text: &str,
    raw: &RawValue,
    read: impl Fn(&str) -> Result<T, ParseError>,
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
        Error::MissingStructField { field, outer } => passed(format!("the key `{field}` is missing"))
            .with_help(shape_of(outer.as_deref().unwrap_or(""))),
        Error::ExpectedNamedStructLike("Logic")
        | Error::ExpectedDifferentStructName { expected: "Logic", .. } => {
            passed("this is not a logic file".to_owned()).with_help(SHAPE)
        }
        Error::ExpectedNamedStructLike("Variant" | "Ban" | "Clue" | "Sum") => {
            here("expected keys in parentheses").with_help(VARIANT_SHAPE)
        }
        Error::ExpectedNamedStructLike(_) | Error::ExpectedDifferentStructName { .. } => {
            here("expected a virtual set in parentheses").with_help(VIRTUAL_SHAPE)
        }
        Error::ExpectedArray => here("expected a list in square brackets").with_help(VIRTUAL_SHAPE),
        Error::NoSuchEnumVariant { found, .. } => {
            passed(format!("unknown reason {}", quoted(found))).with_help(REASONS)
        }
        Error::ExpectedStructLike => here("expected this reason's keys in parentheses").with_help(REASONS),
        Error::ExpectedIdentifier => here("expected a name, with no quotes round it"),
        Error::ExpectedInteger => here("expected a whole number"),
        Error::ExpectedBoolean => here("expected true or false"),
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

fn shape_of(name: &str) -> &'static str {
    match name {
        "VirtualTruth" | "VirtualLink" => VIRTUAL_SHAPE,
        "Variant" | "Ban" | "Clue" | "Sum" => VARIANT_SHAPE,
        "Guardians" | "Uniqueness" | "Cage" => REASONS,
        _ => SHAPE,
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

/// Whether a text is meant as a logic file, though it may be broken.
pub fn is_ron(text: &str) -> bool {
    // Compiling the patterns would take a fiftieth of a search's time.
    if !["(", "Logic", "truths"].iter().any(|sign| text.contains(sign)) {
        return false;
    }
    let start = pattern!(
        r"\A(?:\s|//.*\n|/\*(?s:.*?)\*/|#!\[.*\])*",
        r"(?:Logic\s*(?:[({\[]|\z)|[A-Za-z]*\s*\(\s*(?://|/\*|[a-z_]+\s*:))",
    );
    start.is_match(text) || pattern!(r#"\btruths\s*:\s*r?#*""#).is_match(text)
}
