//! Reads a line of JSON into the checker's types. It judges only the form, and `truthlink_check` the proof.

use std::str::FromStr;

use itertools::Itertools;
use serde::de::DeserializeOwned;
use truthlink_check::{BoundTree, Certificate, Logic, Rating, Truth};
use truthlink_grids::read_variant;
use truthlink_sets::{Candidate, Candidates, Cell, Conclusion, Digit, Indexed, NativeSet, Position, Rules};

use super::keys::{CertificateKeys, KindKeys, LogicKeys, NodeKeys, RatingKeys, VARIANT_FORMAT};
use crate::json::{FORMAT, SumJson};

/// The size of one line of certificates.
pub const LINE_LIMIT_MIB: usize = 256;
/// No branch of a classic tree can split on more sets than there are, and none of a variant's comes near that.
const MOST_SPLITS: usize = 324;
/// The deepest JSON of a valid certificate: the line's own object, the splits, and then a leaf, its list and a pair.
const MOST_NESTING: usize = MOST_SPLITS + 4;

pub(super) enum Claimed {
    Certificate(Box<Certificate>),
    Rating(Box<Rating>),
}

/// Reads a line, or says what is wrong with it.
pub(super) fn read(line: &str) -> Result<Claimed, String> {
    if line.len() > LINE_LIMIT_MIB << 20 {
        return Err(format!("the line is over the limit of {LINE_LIMIT_MIB} MiB"));
    } else if is_too_deep(line) {
        return Err(too_deep());
    }
    let kind: KindKeys = keys(line)?;
    let rules = match (kind.format, &kind.variant) {
        (FORMAT, None) => Rules::classic(),
        (VARIANT_FORMAT, Some(variant)) => read_variant(variant).map_err(|cause| shortened(&cause))?,
        (FORMAT | VARIANT_FORMAT, _) => {
            return Err(format!("a certificate has a `variant` just if its format is {VARIANT_FORMAT}"));
        }
        (other, _) => {
            return Err(format!(
                "its format is {other}, and this release reads {FORMAT} and {VARIANT_FORMAT}"
            ));
        }
    };
    let position = |key, text: Option<String>| marks(rules, key, &required(key, text)?);
    if kind.puzzle.is_some() {
        let keys: RatingKeys = keys(line)?;
        let step = |keys: &LogicKeys| {
            Ok((keys.position.as_ref().map(|text| marks(rules, "path", text)).transpose()?, logic(keys)?))
        };
        let rating = Rating {
            rules,
            sums: SumJson::read(&keys.sums)?,
            puzzle: position("puzzle", keys.puzzle)?,
            rating: required("rating", keys.rating)?,
            solution: digits("solution", &required("solution", keys.solution)?)?,
            path: required("path", keys.path)?.iter().map(step).collect::<Result<_, String>>()?,
            stuck: position("stuck", keys.stuck)?,
        };
        return Ok(Claimed::Rating(rating.into()));
    }
    let keys: CertificateKeys = keys(line)?;
    let (position, target) = (position("position", keys.position)?, required("target", keys.target)?);
    let near_solutions = required("near_solutions", keys.near_solutions)?;
    Ok(Claimed::Certificate(Box::new(Certificate {
        rules,
        sums: SumJson::read(&keys.sums)?,
        position,
        target: elimination("target", &target)?,
        at_least: required("at_least", keys.at_least)?,
        logic: keys.logic.as_ref().map(logic_outside_path).transpose()?,
        near_solutions: near_solutions
            .iter()
            .map(|text| digits("near_solutions", text))
            .collect::<Result<_, _>>()?,
        tree: node(required("tree", keys.tree)?, 0)?,
    })))
}

fn keys<T: DeserializeOwned>(line: &str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(line);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|keys| reader.end().map(|()| keys)).map_err(json_fault)
}

/// Checks the nesting here, since serde_json's own limit is too low for a deep tree, and can only be switched off.
fn is_too_deep(line: &str) -> bool {
    let (mut depth, mut is_in_text, mut bytes) = (0_usize, false, line.bytes());
    while let Some(byte) = bytes.next().filter(|_| depth <= MOST_NESTING) {
        match byte {
            b'"' => is_in_text = !is_in_text,
            b'\\' => _ = bytes.next(),
            b'{' | b'[' if !is_in_text => depth += 1,
            b'}' | b']' if !is_in_text => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    depth > MOST_NESTING
}

fn too_deep() -> String {
    format!("it is nested past the limit of a tree {MOST_SPLITS} splits deep")
}

fn json_fault(error: serde_json::Error) -> String {
    let whole = error.to_string();
    let cause = whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause);
    let wordings = [
        ("unknown field", "unknown key"),
        ("expected i64", "expected a whole number below 2^63"),
        ("expected u16", "expected a whole number below 65536"),
        ("expected u32", "expected a whole number"),
        ("expected usize", "expected an index"),
    ];
    let cause = wordings.iter().fold(cause.to_owned(), |cause, (rust, plain)| cause.replace(rust, plain));
    format!("{}, at column {}", shortened(&cause), error.column())
}

/// Shortens a message and makes it printable, since it may quote a long text that has control codes.
fn shortened(message: &str) -> String {
    truthlink_grids::printable(&String::from_iter(message.chars().take(200)))
}

fn required<T>(key: &str, value: Option<T>) -> Result<T, String> {
    value.ok_or_else(|| format!("it has no `{key}`"))
}

fn parse<T: FromStr<Err: ToString>>(key: &str, text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| format!("in `{key}`, {}", shortened(&error.to_string())))
}

fn marks(rules: &'static Rules, key: &str, text: &str) -> Result<Candidates, String> {
    let position = Position::parse_under(rules, text);
    position
        .map(|position| position.candidates())
        .map_err(|error| format!("in `{key}`, {}", shortened(&error.to_string())))
}

/// A set, or a clue or a sum by its letter and its number from 1.
fn truth(name: &str) -> Result<Truth, String> {
    let index =
        |letter: char| name.strip_prefix(letter)?.parse::<u16>().ok()?.checked_sub(1).map(usize::from);
    index('K')
        .map(Truth::Clue)
        .or(index('S').map(Truth::Sum))
        .map_or_else(|| parse("split", name).map(Truth::Native), Ok)
}

fn digits(key: &str, text: &str) -> Result<Candidates, String> {
    let filled = text.bytes().enumerate().filter(|&(_, sign)| sign != b'.');
    let candidate = |(index, sign): (usize, u8)| {
        Some(Candidate::new(Cell::from_index(index), Digit::from_char(sign.into())?))
    };
    let candidates = (text.len() == Cell::COUNT).then(|| filled.map(candidate).collect()).flatten();
    candidates.ok_or_else(|| format!("in `{key}`, expected 81 digits or dots"))
}

fn elimination(key: &str, text: &str) -> Result<Candidate, String> {
    match parse(key, text)? {
        Conclusion::Elimination(candidate) => Ok(candidate),
        Conclusion::Placement(_) => Err(format!("in `{key}`, expected an elimination such as r4c2<>2")),
    }
}

fn logic_outside_path(keys: &LogicKeys) -> Result<Logic, String> {
    match keys.position {
        Some(_) => Err("unknown key `position` in a logic that is no step of a path".to_owned()),
        None => logic(keys),
    }
}

fn logic(keys: &LogicKeys) -> Result<Logic, String> {
    if !keys.virtual_truths.is_empty() || !keys.virtual_links.is_empty() {
        return Err("a logic has virtual sets, and a certificate is for native ones only".to_owned());
    }
    for smaller in keys.eliminations.iter().flat_map(|keys| &keys.smaller) {
        logic_outside_path(smaller)?;
    }
    let sets = |key, names: &[String]| {
        names.iter().map(|name| parse::<NativeSet>(key, name)).collect::<Result<_, _>>()
    };
    let eliminations = keys.eliminations.iter().map(|keys| elimination("eliminations", &keys.candidate));
    Ok(Logic {
        truths: sets("truths", &keys.truths)?,
        links: sets("links", &keys.links)?,
        clues: keys.clues.iter().copied().unique().collect(),
        sums: SumJson::read(&keys.sums)?,
        bans: keys.bans.iter().copied().unique().collect(),
        eliminations: eliminations.collect::<Result<_, _>>()?,
        placements: keys
            .placements
            .iter()
            .map(|name| parse::<Candidate>("placements", name))
            .collect::<Result<_, _>>()?,
    })
}

fn node(keys: NodeKeys, depth: usize) -> Result<BoundTree, String> {
    match keys {
        NodeKeys { split: Some(_), .. } if depth == MOST_SPLITS => Err(too_deep()),
        NodeKeys {
            split: Some(set),
            with: Some(with),
            without: Some(without),
            scale: None,
            weights: None,
        } => {
            let [with, without] = [node(*with, depth + 1)?, node(*without, depth + 1)?].map(Box::new);
            Ok(BoundTree::Split { set: truth(&set)?, with, without })
        }
        NodeKeys { split: None, with: None, without: None, scale: Some(scale), weights: Some(weights) } => {
            Ok(BoundTree::Leaf { scale, weights })
        }
        _ => Err("a node must have `split`, `with` and `without`, or else `scale` and `weights`".to_owned()),
    }
}
