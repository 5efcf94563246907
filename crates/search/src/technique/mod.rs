//! The techniques that people know, each a limit on the search, and lists of them.

mod limit;
mod table;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use truthlink_patterns::{Name, Pattern, as_chain, pattern};
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, Position, Rules};

pub(crate) use self::limit::{ClueLimit, HOUSES, LINES, Limit, NET_TRUTHS, Scope};
pub use self::table::Grade;
use self::table::{RUNGS, Rung};

/// One technique of the ladder. An easier one is less. It is displayed as its id, such as `xy-wing`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Technique(u8);

impl Technique {
    /// Every technique, easiest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..RUNGS.len() as u8).map(Self)
    }

    /// The technique with this id.
    pub fn with_id(id: &str) -> Option<Self> {
        Self::all().find(|technique| technique.id() == id)
    }

    /// The easiest technique that a logic is a case of, going by its name or, under a variant, its shape.
    pub fn of(verified: &Verified) -> Self {
        let named = |pattern: Pattern| Self::all().find(|technique| technique.has_name(&pattern.name));
        let logic = verified.logic();
        let is_net = logic.size() <= NET_TRUTHS && logic.virtual_truths.is_empty();
        let (position, size) = (verified.position(), logic.size());
        let (inside, clues) = (logic.candidates(position), logic.clues.len() + logic.sums.len());
        let holds = |technique: &Self| match technique.limit() {
            limit if !limit.applies(position.rules()) => false,
            Limit::Smallest(most) => is_net || most > NET_TRUTHS,
            _ if !logic.virtual_truths.is_empty() => false,
            Limit::Clue(limit) if (size, clues) == (1, 1) => {
                limit.takes(logic.clues.is_empty(), open_cells(position, inside))
                    && (!limit.is_inward || verified.eliminated().intersects(&inside))
            }
            Limit::List(Scope::AnySet, _) => (size, clues) == (1, 0),
            Limit::ClueAndSet => (size, clues) == (2, 1),
            Limit::UnderRules(most) => size <= most,
            _ => false,
        };
        let by_name = pattern(verified).and_then(named).or_else(|| as_chain(verified).and_then(named));
        let by_shape = Self::all().find(holds).expect("the top technique is any logic");
        match (by_name, by_shape.limit()) {
            (Some(named), Limit::Smallest(_)) => named,
            _ => by_name.map_or(by_shape, |named| named.min(by_shape)),
        }
    }

    fn rung(self) -> &'static Rung {
        &RUNGS[usize::from(self.0)]
    }

    /// Its name in lists of techniques and in JSON.
    pub fn id(self) -> &'static str {
        self.rung().title.0
    }

    /// What people call it.
    pub fn name(self) -> &'static str {
        self.rung().title.1
    }

    /// A figure that rises along the ladder, and is near Sudoku Explainer's.
    pub fn difficulty(self) -> f64 {
        f64::from(self.rung().title.2) / 10.0
    }

    /// Its grade.
    pub fn grade(self) -> Grade {
        self.rung().title.3
    }

    /// How it works, in a few sentences that speak of no particular grid.
    pub fn lesson(self) -> &'static str {
        self.rung().lesson
    }

    /// Whether it holds only in a puzzle with one solution.
    pub fn needs_uniqueness(self) -> bool {
        matches!(self.limit(), Limit::Named(Scope::Rectangles, _) | Limit::List(Scope::Graves, _))
    }

    /// Whether it places a digit, where the other techniques remove candidates.
    #[doc(hidden)]
    pub fn is_single(self) -> bool {
        matches!(self.limit(), Limit::List(Scope::Single(_), _))
    }

    /// Whether it can have a step under some rules.
    #[doc(hidden)]
    pub fn applies(self, rules: &Rules) -> bool {
        self.limit().applies(rules)
    }

    /// Whether a look for its steps takes only microseconds.
    #[doc(hidden)]
    pub fn is_quick(self) -> bool {
        matches!(self.limit(), Limit::List(..) | Limit::Chain(Scope::CellsOfDigits(..)))
    }

    /// What to call one of its logics. A chain is read as a chain, though it may be a mutant fish too.
    #[doc(hidden)]
    pub fn pattern(self, verified: &Verified) -> Option<Pattern> {
        let is_chain = matches!(self.limit(), Limit::Chain(_) | Limit::SetChain(..));
        let is_known =
            |pattern: &Pattern| Self::all().any(|other| other <= self && other.has_name(&pattern.name));
        match pattern(verified) {
            _ if matches!(self.limit(), Limit::List(Scope::Leftovers, _)) => None,
            usual if is_chain && !usual.as_ref().is_some_and(is_known) => as_chain(verified).or(usual),
            usual => usual,
        }
    }

    pub(crate) fn limit(self) -> Limit {
        self.rung().limit
    }

    pub(crate) fn has_name(self, name: &Name) -> bool {
        let (nouns, qualifiers) = self.rung().names;
        nouns.contains(&name.noun) && name.qualifiers.iter().all(|word| qualifiers.contains(word))
    }
}

/// How many of the cells of some candidates have more than one digit left.
pub(crate) fn open_cells(position: &Position, candidates: Candidates) -> usize {
    candidates.cells().iter().filter(|&cell| position.digits(cell).len() > 1).count()
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id())
    }
}

impl fmt::Debug for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id())
    }
}

/// The techniques that are allowed. The default is all of them.
///
/// It is read from items with commas between. An item is an id; a group, which is `singles`, `basics`, `uniqueness` or
/// `all`; `..` and an id, for the ladder up to that id; or `no-` and any of those, to take it out again.
///
/// ```
/// let ladder: truthlink_search::Ladder = "..swordfish,no-basics".parse()?;
/// assert_eq!(ladder.to_string(), "x-wing,swordfish");
/// # Ok::<(), truthlink_search::LadderError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ladder(u64);

/// Why a text is no list of techniques.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LadderError {
    /// An item is neither an id nor a group.
    #[error("`{0}` is not a technique")]
    Unknown(String),
    /// No technique is left.
    #[error("the list leaves no technique")]
    Empty,
}

impl Ladder {
    /// Its techniques, easiest first.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Technique> + Clone {
        Technique::all().filter(move |&technique| self.contains(technique))
    }

    /// Whether it allows a technique.
    pub fn contains(self, technique: Technique) -> bool {
        self.0 >> technique.0 & 1 == 1
    }

    /// Those of its techniques that pass a test.
    #[must_use]
    pub fn only(self, keep: impl Fn(Technique) -> bool) -> Self {
        Self(self.iter().filter(|&technique| keep(technique)).map(|technique| 1 << technique.0).sum())
    }

    fn of_item(item: &str) -> Option<Self> {
        let all = Self::default();
        match (item, item.strip_prefix("..")) {
            ("all", _) => Some(all),
            ("singles", _) => Some(all.only(Technique::is_single)),
            ("basics", _) => Some(all.only(|technique| technique.grade() <= Grade::Medium)),
            ("uniqueness", _) => Some(all.only(Technique::needs_uniqueness)),
            (_, Some(id)) => Technique::with_id(id).map(|top| all.only(|technique| technique <= top)),
            (id, None) => Technique::with_id(id).map(Self::from),
        }
    }
}

impl Default for Ladder {
    fn default() -> Self {
        Self((1 << RUNGS.len()) - 1)
    }
}

impl FromStr for Ladder {
    type Err = LadderError;

    fn from_str(text: &str) -> Result<Self, LadderError> {
        let text = text.to_lowercase();
        let items = text.split([',', ' ']).filter(|item| !item.is_empty()).collect_vec();
        // A list that starts by taking something out starts from everything.
        let mut ladder =
            if items.first().is_some_and(|item| item.starts_with("no-")) { Self::default() } else { Self(0) };
        for item in items {
            let name = item.strip_prefix("no-").unwrap_or(item);
            let Self(bits) = Self::of_item(name)
                .ok_or_else(|| LadderError::Unknown(name.trim_start_matches('.').to_owned()))?;
            ladder.0 = if name == item { ladder.0 | bits } else { ladder.0 & !bits };
        }
        if ladder.0 == 0 { Err(LadderError::Empty) } else { Ok(ladder) }
    }
}

impl From<Technique> for Ladder {
    fn from(technique: Technique) -> Self {
        Self(1 << technique.0)
    }
}

/// Displayed as `all`, or else as its ids.
impl fmt::Display for Ladder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::default() { f.write_str("all") } else { write!(f, "{}", self.iter().format(",")) }
    }
}
