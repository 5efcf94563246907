//! Logics as JSON, for programs that check their own steps.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use truthlink_grids::{ParseError, VariantJson, read_position, read_position_under, read_variant};
use truthlink_notation::{Finish, LogicFile, read_candidates, read_conclusions, read_sets};
use truthlink_rank::{VirtualLink, VirtualTruth};
use truthlink_sets::{Conclusion, Position, Rules};

use crate::json::SumJson;

/// The keys that are read.
const READ: [&str; 17] = [
    "variant",
    "clues",
    "sums",
    "bans",
    "id",
    "position",
    "truths",
    "links",
    "virtual_truths",
    "virtual_links",
    "expect",
    "eliminations",
    "needed",
    "placements",
    "finishes",
    "candidates",
    "at_most",
];

/// The other keys that truthlink writes in a logic, a virtual set or an elimination. They describe it, and are worked out afresh.
const DESCRIPTIONS: &str = "added after argument assumptions at_least author basic because cannibal constructed \
    contradicted counterexamples dropped finishing format further holds input_warnings line link_ranks link_triplets missing_links \
    name not_extended permutations proof rank rank0_links raw_rank read refusal remarks shows smaller smallest source step \
    stopped technique title truth_triplets unargued uncovered unexplained unfinished unmet verdict warnings written";

/// A logic, as `verify` reads one from JSON. The keys are those that truthlink writes, so its own logics can be fed back.
/// Any other key makes the verdict `unchecked`. A list of names may also be one text.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct LogicLine {
    /// Any value, which the answer repeats.
    #[serde(default)]
    pub id: Value,
    /// The position, in any form. It may be left out if one is given beside the lines.
    position: Option<String>,
    /// The position's rules, as truthlink writes them.
    #[schemars(with = "Option<VariantJson>")]
    variant: Option<Value>,
    /// The native truths.
    truths: Names,
    /// The clues, as indexes into the variant's.
    #[serde(default)]
    clues: Vec<usize>,
    /// The derived sums.
    #[serde(default)]
    sums: Vec<SumJson>,
    /// The bans, as indexes into the variant's. They are worked out with the links.
    #[serde(default)]
    bans: Vec<usize>,
    /// The native links. They are worked out if left out.
    links: Option<Names>,
    /// The virtual truths, which count as assumed.
    #[serde(default)]
    virtual_truths: Vec<Virtual>,
    /// The virtual links, which count as assumed.
    #[serde(default)]
    virtual_links: Vec<Virtual>,
    /// The eliminations and placements that must follow.
    expect: Option<Names>,
    /// More that must follow.
    eliminations: Option<Names>,
    /// Yet more, as a hint's step lists them.
    needed: Option<Names>,
    /// Candidates that must be placed.
    placements: Option<Names>,
    /// The techniques that must finish the puzzle after it.
    finishes: Option<Finishes>,
    #[serde(flatten)]
    #[schemars(skip)]
    others: Map<String, Value>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(inline)]
enum Finishes {
    Singles,
    Basics,
}

/// A virtual set in a line of JSON.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "VirtualSet")]
struct Virtual {
    /// Its candidates.
    candidates: Names,
    /// For a link: how many may be true, 1 unless given.
    at_most: Option<u16>,
    #[serde(flatten)]
    #[schemars(skip)]
    others: Map<String, Value>,
}

/// Sets or candidates: a text, a list, or an object with a `candidate`.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text or a list of names")]
enum Names {
    Text(String),
    List(Vec<Names>),
    Entry {
        /// One name.
        candidate: String,
        #[serde(flatten)]
        #[schemars(skip)]
        others: Map<String, Value>,
    },
}

impl Names {
    fn text(&self) -> String {
        match self {
            Self::Text(text) | Self::Entry { candidate: text, .. } => text.clone(),
            Self::List(names) => names.iter().map(Self::text).collect::<Vec<_>>().join(" "),
        }
    }

    fn other_keys(&self) -> Vec<&String> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::List(names) => names.iter().flat_map(Self::other_keys).collect(),
            Self::Entry { others, .. } => others.keys().collect(),
        }
    }

    fn read<T>(&self, key: &str, read: fn(&str) -> Result<T, ParseError>) -> Result<T, String> {
        read(&self.text()).map_err(|error| format!("`{key}`: {error}"))
    }
}

impl LogicLine {
    /// A message for each key that is neither read nor one of truthlink's own.
    fn unread(&self) -> Vec<String> {
        let virtuals = || self.virtual_truths.iter().chain(&self.virtual_links);
        let lists = [&self.links, &self.expect, &self.eliminations, &self.placements].into_iter().flatten();
        let lists = lists.chain([&self.truths]).chain(virtuals().map(|set| &set.candidates));
        let keys = self
            .others
            .keys()
            .chain(virtuals().flat_map(|set| set.others.keys()))
            .chain(lists.flat_map(Names::other_keys));
        let message = |key: &String| {
            let shown: String = key.escape_debug().take(40).collect();
            let near = READ
                .iter()
                .find(|&known| known != key && known.len() > 4 && strsim::osa_distance(&shown, known) <= 2);
            let guess = near.map(|known| format!("; did you mean `{known}`?")).unwrap_or_default();
            format!("the key `{shown}` was not read{guess}")
        };
        keys.filter(|&key| !DESCRIPTIONS.split_whitespace().any(|known| known == key))
            .unique()
            .map(message)
            .collect()
    }

    /// The logic, with its own position if it has one.
    pub fn file(&self) -> Result<LogicFile, String> {
        if self.variant.is_some() && self.position.is_none() {
            return Err("a `variant` needs a `position` beside it".to_owned());
        }
        let rules = self.variant.as_ref().map_or(Ok(Rules::classic()), read_variant)?;
        let read = |text| {
            Position::parse_under(rules, text).or_else(|_| match rules.is_classic() {
                true => read_position(text),
                false => read_position_under(rules, text),
            })
        };
        let own = self.position.as_deref().map(read);
        let mut file = LogicFile::default();
        file.position = own.transpose().map_err(|error| format!("`position`: {error}"))?;
        file.unread = self.unread();
        let [clues, bans] =
            [&self.clues, &self.bans].map(|all| all.iter().copied().sorted().dedup().collect());
        (file.clues, file.sums, file.bans) = (clues, SumJson::read(&self.sums)?, bans);
        file.truths = self.truths.read("truths", read_sets)?;
        file.links = self.links.as_ref().map(|links| links.read("links", read_sets)).transpose()?;
        for truth in &self.virtual_truths {
            file.virtual_truths
                .push(VirtualTruth::new(truth.candidates.read("virtual_truths", read_candidates)?));
        }
        for link in &self.virtual_links {
            file.virtual_links.push(VirtualLink::new(
                link.candidates.read("virtual_links", read_candidates)?,
                link.at_most.unwrap_or(1),
            ));
        }
        for (key, names) in
            [("expect", &self.expect), ("eliminations", &self.eliminations), ("needed", &self.needed)]
        {
            file.expect.extend(
                names
                    .as_ref()
                    .map(|names| names.read(key, read_conclusions))
                    .transpose()?
                    .unwrap_or_default(),
            );
        }
        if let Some(names) = &self.placements {
            file.expect.extend(names.read("placements", read_candidates)?.iter().map(Conclusion::Placement));
        }
        file.finish = self.finishes.map(|finishes| match finishes {
            Finishes::Singles => Finish::Singles,
            Finishes::Basics => Finish::Basics,
        });
        Ok(file)
    }
}

/// The text of each logic in some JSON, which has objects or arrays of them, with the line that it starts on.
///
/// # Errors
/// If the text is not JSON, or has no logic.
pub(super) fn split_logics(text: &str) -> Result<Vec<(usize, &str)>, ParseError> {
    let refusal = |error: serde_json::Error| {
        let line: usize = text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
        let at = (line + error.column().saturating_sub(1)).min(text.len());
        ParseError::in_bytes(text, at..at, format!("this is not JSON: {}", cause(&error)))
    };
    let mut logics = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(refusal)?.get();
        match serde_json::from_str::<Vec<&RawValue>>(value) {
            Ok(items) => logics.extend(items.into_iter().map(RawValue::get)),
            Err(_) => logics.push(value),
        }
    }
    if logics.is_empty() {
        return Err(ParseError::in_bytes(text, 0..0, "this JSON holds no logic"));
    }
    let numbered = logics.into_iter().scan((1, 0), |(line, counted), logic| {
        let start = offset(text, logic);
        *line += text[std::mem::replace(counted, start)..start].matches('\n').count();
        Some((*line, logic))
    });
    Ok(numbered.collect())
}

/// Reads one of the logics that [`split_logics`] found in a text. A position that is given takes the place of its own.
pub(super) fn read_logic(text: &str, logic: &str, given: Option<&Position>) -> Result<LogicFile, ParseError> {
    let read =
        serde_json::from_str::<LogicLine>(logic).map_err(|error| cause(&error)).and_then(|mut line| {
            line.position.take_if(|_| given.is_some());
            line.variant.take_if(|_| given.is_some());
            line.file()
        });
    let start = offset(text, logic);
    let mut file = read.map_err(|cause| ParseError::in_bytes(text, start..start + logic.len(), cause))?;
    file.position = file.position.or(given.copied());
    Ok(file)
}

fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// serde's message, less its place.
fn cause(error: &serde_json::Error) -> String {
    let whole = error.to_string();
    whole.rsplit_once(" at line ").map_or(&*whole, |(cause, _)| cause).to_owned()
}
