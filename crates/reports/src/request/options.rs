//! Reading the options that several requests share.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::time::Duration;

use itertools::Itertools;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer};
use truthlink_grids::{ParseError, printable, shortened, with_named_rules};
use truthlink_notation::{Markup, Notation, read_conclusions};
use truthlink_search::{Grade, Ladder, LadderError, MOST_TRUTHS, Technique, Techniques, VirtualKind};
use truthlink_sets::{Candidates, Conclusion, Position};
use truthlink_setter::Symmetry;

use super::error::RequestError;
use crate::explain::Detail;
use crate::text::{technique_name, virtual_kind_name};

/// More threads than any machine has cores would only exhaust it.
const MOST_THREADS: usize = 1024;

/// A value that is chosen by its name.
pub(super) trait Choice: Copy + 'static {
    const ALL: &[Self];

    fn name(self) -> &'static str;

    /// What a command's help says of it.
    #[cfg(feature = "clap")]
    fn about(self) -> Option<&'static str> {
        None
    }
}

impl Choice for Techniques {
    const ALL: &[Self] = &[Self::Singles, Self::Basics];

    fn name(self) -> &'static str {
        technique_name(self)
    }

    #[cfg(feature = "clap")]
    fn about(self) -> Option<&'static str> {
        Some(match self {
            Self::Singles => "Naked and hidden singles",
            _ => "Singles, locked candidates and subsets",
        })
    }
}

impl Choice for VirtualKind {
    const ALL: &[Self] = &[Self::Uniqueness, Self::Guardians, Self::Tridagons];

    fn name(self) -> &'static str {
        virtual_kind_name(self)
    }

    #[cfg(feature = "clap")]
    fn about(self) -> Option<&'static str> {
        Some(match self {
            Self::Uniqueness => {
                "Unique and avoidable rectangles, and BUG. The position must have one solution"
            }
            Self::Tridagons => "Tridagons alone",
            _ => "Odd loops and tridagons",
        })
    }
}

impl Choice for Grade {
    const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    fn name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Symmetry {
    const ALL: &[Self] = Self::ALL;

    fn name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Notation {
    const ALL: &[Self] = Self::ALL;

    fn name(self) -> &'static str {
        self.name()
    }
}

impl Choice for Markup {
    const ALL: &[Self] = Self::ALL;

    fn name(self) -> &'static str {
        self.name()
    }
}

/// The names that a flag takes.
#[cfg(feature = "clap")]
pub(super) fn names<T: Choice>() -> clap::builder::PossibleValuesParser {
    use clap::builder::{PossibleValue, Resettable, StyledStr};
    T::ALL
        .iter()
        .map(|value| {
            PossibleValue::new(value.name()).help(Resettable::from(value.about().map(StyledStr::from)))
        })
        .into()
}

/// Stands for a choice's name in a schema.
pub(super) struct NameOf<T>(PhantomData<T>);

impl<T: Choice> JsonSchema for NameOf<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "enum": T::ALL.iter().map(|value| value.name()).collect_vec()})
    }
}

/// An option that the command line repeats.
#[derive(Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a text or a list of texts")]
#[schemars(inline)]
pub(super) enum Texts {
    One(String),
    Many(Vec<String>),
}

pub(super) fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}

pub(super) fn choose<T: Choice>(option: &str, name: Option<&str>) -> Result<Option<T>, RequestError> {
    let Some(name) = name else { return Ok(None) };
    let expected = || format!("expected {}", T::ALL.iter().map(|value| value.name()).join(" or "));
    let found = T::ALL.iter().find(|value| value.name() == name.trim());
    found.copied().map(Some).ok_or_else(|| RequestError::in_option(option, expected()))
}

pub(super) fn virtual_kinds(lists: &[String]) -> Result<Vec<VirtualKind>, RequestError> {
    let names = lists.iter().flat_map(|list| list.split(','));
    names.map(|name| choose("virtual", Some(name))).flatten_ok().collect()
}

/// Reads the option `techniques`, if it is given.
pub fn ladder(lists: &[String]) -> Result<Option<Ladder>, RequestError> {
    let refusal = |error: LadderError| {
        let help = match &error {
            LadderError::Unknown(item) => {
                let names =
                    Technique::all().map(Technique::id).chain(["singles", "basics", "uniqueness", "all"]);
                let distance =
                    |name: &&str| strsim::osa_distance(&item.chars().take(40).collect::<String>(), name);
                let near = names.min_by_key(distance).filter(|name| distance(name) <= 3);
                near.map_or_else(
                    || "; `truthlink techniques` lists them".to_owned(),
                    |near| format!("; did you mean `{near}`?"),
                )
            }
            _ => String::new(),
        };
        RequestError::in_option("techniques", printable(&shortened(&error.to_string(), 120)) + &help)
    };
    (!lists.is_empty()).then(|| lists.join(",").parse()).transpose().map_err(refusal)
}

/// Only the technique `any` takes virtual truths by their kind. The others have their own, or none.
pub(super) fn refuse_idle_virtuals(
    virtuals: &[VirtualKind],
    ladder: Option<Ladder>,
) -> Result<(), RequestError> {
    let has_any = |ladder: Ladder| ladder.iter().next_back() == Technique::all().next_back();
    match virtuals.is_empty() || ladder.is_none_or(has_any) {
        true => Ok(()),
        false => Err(RequestError::naming("virtual", "it applies only if `any` is among the", "techniques")),
    }
}

pub(super) fn read<T>(
    option: &str,
    text: &str,
    reader: fn(&str) -> Result<T, ParseError>,
) -> Result<T, RequestError> {
    reader(text).map_err(|error| RequestError::unreadable(option, error, text))
}

/// A number from 1 to `most`.
pub(super) fn count(
    option: &str,
    value: Option<usize>,
    most: usize,
) -> Result<Option<NonZeroUsize>, RequestError> {
    match value {
        Some(0) if most == usize::MAX => {
            Err(RequestError::in_option(option, "expected a whole number from 1"))
        }
        Some(value) if !(1..=most).contains(&value) => {
            Err(RequestError::in_option(option, format!("expected a whole number from 1 to {most}")))
        }
        _ => Ok(value.and_then(NonZeroUsize::new)),
    }
}

pub(super) fn max_truths(value: Option<usize>) -> Result<Option<usize>, RequestError> {
    Ok(count("max_truths", value, MOST_TRUTHS)?.map(NonZeroUsize::get))
}

pub(super) fn max_rank(value: Option<usize>) -> Result<Option<u8>, RequestError> {
    match value {
        Some(4..) => Err(RequestError::in_option("max_rank", "expected a rank from 0 to 3")),
        _ => Ok(value.map(|rank| rank as u8)),
    }
}

/// A position under the further rules of the option `rules`.
pub fn with_rules(position: &Position, names: &[String]) -> Result<Position, RequestError> {
    with_named_rules(position, names).map_err(|cause| RequestError::in_option("rules", cause))
}

/// A position with further rules. Its digits may break those rules, which is for the report to say.
pub(super) fn played_under(position: &Position, names: &[String]) -> Result<Position, RequestError> {
    if names.is_empty() {
        return Ok(*position);
    }
    let blank = Position::unchecked(None, None, Candidates::EMPTY).under(position.rules());
    let (rules, digits) =
        (with_rules(&blank, names)?.rules(), position.candidates() & position.filled().candidates());
    Ok(position.under(rules).without(rules.rivals_of_any(digits) - digits))
}

/// Reads the option `threads`.
pub fn threads(value: Option<usize>) -> Result<Option<NonZeroUsize>, RequestError> {
    count("threads", value, MOST_THREADS)
}

/// Reads the option `time_limit`.
pub fn time_limit(seconds: Option<f64>) -> Result<Option<Duration>, RequestError> {
    let refusal =
        |_| RequestError::in_option("time_limit", "expected a number of seconds, such as 10 or 0.5");
    seconds.map(Duration::try_from_secs_f64).transpose().map_err(refusal)
}

pub(super) fn detail(explain: bool, all_cases: bool) -> Option<Detail> {
    if all_cases { Some(Detail::AllCases) } else { explain.then_some(Detail::Summary) }
}

/// Refuses an option that is given together with one of some others. Each is its name, and whether it is given.
pub(super) fn apart((option, is_given): (&str, bool), others: &[(&str, bool)]) -> Result<(), RequestError> {
    match others.iter().find(|&&(_, is_too)| is_given && is_too) {
        Some((other, _)) => Err(RequestError::naming(option, "it cannot be used with", other)),
        None => Ok(()),
    }
}

/// An empty text is refused, since it would ask for every target.
pub(super) fn targets(text: &str) -> Result<Vec<Conclusion>, RequestError> {
    match read("target", text, read_conclusions)? {
        none if none.is_empty() => {
            Err(RequestError::in_option("target", "expected a candidate, such as 2r4c2"))
        }
        targets => Ok(targets),
    }
}
