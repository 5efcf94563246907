//! What to do about a logic that does not prove what was expected.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::Role;
use truthlink_notation::{write_candidates, write_conclusions, write_links};
use truthlink_rank::{MissingLinks, Stop, Stopped, Verified};
use truthlink_sets::{Candidates, Conclusion, Solutions};

use crate::json;
use crate::text::{Page, counted, grouped, plural};

/// The text shows no more permutations than this. The JSON has them all.
const MOST_SHOWN: usize = 5;

/// Why some conclusions fail, and what would mend that.
#[derive(Clone, Debug)]
pub(super) struct Diagnosis {
    /// Each with a permutation in which it fails.
    counterexamples: Vec<(Conclusion, Candidates)>,
    /// Those that a solution of the position contradicts, which no sound logic proves.
    contradicted: Vec<Conclusion>,
    /// The others.
    mendable: Vec<Conclusion>,
    lacks_bans: bool,
    /// The links that would prove those.
    missing: Result<Option<MissingLinks>, Stopped>,
}

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct DiagnosisJson {
    /// One for each unmet conclusion whose candidate is in the position.
    counterexamples: Vec<CounterexampleJson>,
    /// The unmet conclusions that a solution of the position contradicts.
    contradicted: Vec<String>,
    /// The links that would prove the others. Null if none are needed, or none would do.
    missing_links: Option<MissingLinksJson>,
}

/// A permutation in which a conclusion fails.
#[derive(Serialize, JsonSchema)]
struct CounterexampleJson {
    /// The conclusion.
    unmet: String,
    /// Its true candidates.
    permutation: Vec<String>,
}

/// Links to add to a logic.
#[derive(Serialize, JsonSchema)]
struct MissingLinksJson {
    /// The links.
    links: Vec<String>,
    /// Whether they are proved to be the fewest.
    fewest: bool,
}

impl Diagnosis {
    /// `unmet` holds conclusions about candidates of the position that the logic does not prove.
    pub fn new(verified: &Verified, unmet: &[Conclusion], stop: Stop<'_>) -> Self {
        let possible =
            Solutions::until(verified.position(), stop).map(|all| all.possible()).unwrap_or_default();
        let (contradicted, mendable): (Vec<_>, Vec<_>) =
            unmet.iter().partition(|conclusion| match **conclusion {
                Conclusion::Elimination(candidate) => possible.contains(candidate),
                Conclusion::Placement(candidate) => {
                    possible.intersects(&verified.position().rules().rivals(candidate))
                }
            });
        let counterexample =
            |&conclusion| Some((conclusion, verified.counterexample(conclusion, stop).ok()??));
        Self {
            counterexamples: unmet.iter().filter_map(counterexample).collect(),
            missing: if mendable.is_empty() { Ok(None) } else { verified.missing_links(&mendable, stop) },
            lacks_bans: verified.logic().bans.len() < verified.position().rules().variant().bans.len(),
            contradicted,
            mendable,
        }
    }

    /// Whether the work was cancelled before it was known what links would do.
    pub fn stopped(&self) -> bool {
        self.missing.is_err()
    }

    pub fn json(&self) -> DiagnosisJson {
        let counterexample = |&(conclusion, permutation): &(Conclusion, Candidates)| CounterexampleJson {
            unmet: conclusion.to_string(),
            permutation: json::names(permutation),
        };
        let missing = self.missing.iter().flatten().next();
        DiagnosisJson {
            counterexamples: self.counterexamples.iter().map(counterexample).collect(),
            contradicted: json::names(&self.contradicted),
            missing_links: missing.map(|missing| MissingLinksJson {
                links: json::link_names(missing.links),
                fewest: missing.fewest,
            }),
        }
    }

    pub fn write_contradicted(&self, page: &mut Page) {
        if !self.contradicted.is_empty() {
            let list = write_conclusions(self.contradicted.iter().copied());
            page.prose(
                1,
                format_args!("No logic can prove {list}: a solution of the position says otherwise."),
            );
        }
    }

    pub fn write(&self, page: &mut Page, uncovered: Candidates) {
        let groups = grouped(self.counterexamples.iter().map(|&(conclusion, permutation)| {
            ((permutation, matches!(conclusion, Conclusion::Placement(_))), conclusion.candidate())
        }));
        for &((permutation, placed), ref group) in groups.iter().take(MOST_SHOWN) {
            let fate = match placed {
                true => plural(group.len(), "is left out of", "are left out of"),
                false => plural(group.len(), "survives", "each survive"),
            };
            let label =
                format!("{} {fate} the permutation", write_candidates(group.iter().copied().collect()));
            page.entry(label, Role::Truth, write_candidates(permutation));
        }
        if groups.len() > MOST_SHOWN {
            page.prose(1, "The JSON has a permutation for each of the others.");
        }
        self.write_contradicted(page);
        if self.mendable.is_empty() {
            return;
        }
        if !uncovered.is_empty() {
            page.entry("No link covers", Role::Truth, write_candidates(uncovered));
        }
        let list = write_conclusions(self.mendable.iter().copied());
        match &self.missing {
            Ok(Some(missing)) => {
                let doubt = if missing.fewest { "the fewest that will do" } else { "though fewer may do" };
                let label =
                    format_args!("To prove {list}, add {}, {doubt}:", counted(missing.links.len(), "link"));
                page.entry(label, Role::Link, write_links(missing.links));
            }
            Ok(None) => {
                let what = if self.lacks_bans { "truths, or a ban" } else { "truths" };
                let all = if self.mendable.len() > 1 { "all of " } else { "" };
                page.prose(1, format_args!("No links would prove {all}{list}: it takes other {what}."));
            }
            Err(Stopped) => page.prose(1, "The search for links to add was cut short."),
        }
    }
}
