//! What is said of a path as a whole: its count of steps, and the rules that its rating holds under.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_search::{Options, VirtualKind};

use crate::text::{counted, virtual_kind_name};

/// The steps beyond basics of a path that was to have the fewest.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Fewest")]
pub(super) struct Count {
    /// How many it has.
    pub steps: usize,
    /// The most truths that one may have, unless it is a large named pattern or no smaller step is left.
    pub max_truths: usize,
    /// The proved lower bound on `steps`.
    pub at_least: usize,
    /// Whether `steps` is proved least.
    pub least: bool,
    /// The steps of a shorter path that is harder to read, if one was found. Giving `max_truths` finds one as short.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shorter: Option<usize>,
}

impl Count {
    pub fn sentences(self) -> String {
        let limit = format!("of at most {}", counted(self.max_truths, "truth"));
        let solved = format!("Solved in {} and basics.", counted(self.steps, "step"));
        match self {
            Self { steps: 0, .. } => "Solved by basics.".to_owned(),
            Self { steps: 1, .. } => {
                format!("{solved} That is proved least, since basics alone do not solve it.")
            }
            Self { least: true, .. } => format!("{solved} That is proved least for steps {limit}."),
            Self { at_least: 0 | 1, .. } => format!("{solved} That is not proved least."),
            Self { at_least, .. } => {
                format!(
                    "{solved} That is not proved least: with steps {limit}, it takes at least {at_least}."
                )
            }
        }
    }
}

/// How a path's rules differ from the usual ones, and so its rating from the puzzle's.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Rules")]
pub(super) struct PathRules {
    /// The limit on rank, or null.
    max_rank: Option<u8>,
    /// The kinds of virtual truth that were allowed.
    #[serde(rename = "virtual")]
    virtuals: Vec<&'static str>,
}

impl PathRules {
    pub fn of(options: &Options) -> Self {
        let kinds = [VirtualKind::Uniqueness, VirtualKind::Guardians, VirtualKind::Tridagons];
        let asked = kinds.into_iter().filter(|kind| options.virtuals.contains(kind));
        // No native set's elimination has a rank above 3, so that limit is none.
        Self {
            max_rank: options.max_rank.filter(|&rank| rank < 3),
            virtuals: asked.map(virtual_kind_name).collect(),
        }
    }

    /// The words that lead up to a rating.
    pub fn rating_phrase(&self) -> String {
        let rank = self.max_rank.map(|rank| {
            format!("only eliminations of rank {rank}{}", if rank > 0 { " or less" } else { "" })
        });
        let virtuals =
            (!self.virtuals.is_empty()).then(|| format!("virtual truths ({})", self.virtuals.join(", ")));
        match rank.into_iter().chain(virtuals).join(" and with ") {
            rules if rules.is_empty() => "The rating is".to_owned(),
            rules => format!("With {rules}, it rates"),
        }
    }
}
