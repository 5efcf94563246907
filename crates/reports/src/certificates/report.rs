//! What some certificates prove, as text and as JSON: whole, or in parts as the lines are checked.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_check::{Certificate, Rating};
use truthlink_grids::{PositionForm, VariantJson, write_position};
use truthlink_notation::write_eliminations;
use truthlink_sets::{Candidate, Candidates, Conclusion, Position, Rules, Sum};

use crate::json::{FORMAT, SumJson, document, elimination_names};
use crate::text::{counted, one_line};

/// The text lists at most so many targets, and gives only a count of more. The JSON lists them all.
const MOST_LISTED: usize = 12;

/// What some certificates prove, and which of them fail.
#[derive(Clone, Debug, Default)]
pub struct CertificateReport {
    counts: Counts,
    positions: Vec<Bounds>,
    ratings: Vec<ProvedRatingJson>,
    failures: Vec<FailureJson>,
}

/// How many lines have had each verdict, whether or not a report still lists them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Counts {
    certificates: usize,
    ratings: usize,
    failures: usize,
}

/// What a run of certificates proves of one position.
#[derive(Clone, Debug)]
struct Bounds {
    position: Position,
    /// What the bounds take for all the derived sums.
    sums: Vec<Sum>,
    /// By the bound, and whether no logic was shown to meet it.
    targets: BTreeMap<(u16, bool), Candidates>,
}

/// What `check` found.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CheckJson<'a> {
    /// What the certificates of targets prove.
    bounds: Vec<ProvedBoundJson>,
    /// The ratings that are proved.
    ratings: &'a [ProvedRatingJson],
    /// The lines that fail.
    failures: &'a [FailureJson],
    /// How many certificates of targets hold.
    certificates: usize,
    /// Whether every line is a proof.
    holds: bool,
}

/// Targets of one position that have the same bound.
#[derive(Serialize, JsonSchema)]
struct ProvedBoundJson {
    /// In 729 characters.
    position: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// The derived sums. What is proved is of logics that use no others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<SumJson>,
    /// Such as `r4c2<>2`.
    targets: Vec<String>,
    /// No logic of fewer truths eliminates one of them.
    at_least: u16,
    /// Whether each has a logic of just that many.
    smallest: bool,
}

/// A rating that is proved from both sides.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct ProvedRatingJson {
    /// In 81 characters, or in 729 if it has pencilmarks.
    puzzle: String,
    /// The puzzle's rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// The derived sums. What is proved is of logics that use no others.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sums: Vec<SumJson>,
    /// The least N such that logics of N truths solve it.
    rating: u16,
}

/// A line that is not a proof.
#[derive(Clone, Debug, Serialize, JsonSchema)]
struct FailureJson {
    /// Counting from 1.
    line: usize,
    /// Such as `r4c2<>2`, or null for a rating.
    target: Option<String>,
    /// Its first flaw.
    cause: String,
}

/// The position, with its settled candidates as givens.
fn as_puzzle(rules: &'static Rules, candidates: Candidates) -> Position {
    let settled = candidates.iter().filter(|candidate| !rules.rivals(*candidate).intersects(&candidates));
    Position::unchecked(Some(candidates), Some(settled.collect()), Candidates::EMPTY).under(rules)
}

fn under_variant(sums: usize) -> String {
    format!(" under the certificate's variant rules, with its {}", counted(sums, "derived sum"))
}

impl CertificateReport {
    pub(super) fn add_certificate(&mut self, certificate: &Certificate) {
        let &Certificate { rules, position, target, at_least, ref sums, .. } = certificate;
        let position = as_puzzle(rules, position);
        let last = self.positions.pop_if(|last| last.position == position && last.sums == *sums);
        let mut bounds =
            last.unwrap_or_else(|| Bounds { position, sums: sums.clone(), targets: BTreeMap::new() });
        bounds.targets.entry((at_least, certificate.logic.is_none())).or_default().insert(target);
        self.positions.push(bounds);
        self.counts.certificates += 1;
    }

    pub(super) fn add_rating(&mut self, &Rating { rules, puzzle, rating, ref sums, .. }: &Rating) {
        self.ratings.push(ProvedRatingJson {
            puzzle: one_line(&as_puzzle(rules, puzzle)),
            variant: VariantJson::of(rules),
            sums: SumJson::all(sums),
            rating,
        });
        self.counts.ratings += 1;
    }

    /// A rating's failure has no target.
    pub(super) fn add_failure(&mut self, line: usize, target: Option<Candidate>, cause: String) {
        let target = target.map(|target| Conclusion::Elimination(target).to_string());
        self.failures.push(FailureJson { line, target, cause });
        self.counts.failures += 1;
    }

    pub(super) fn is_empty(&self) -> bool {
        self.counts == Counts::default()
    }

    /// Removes and returns every position but the last, which the next certificate may still add to.
    pub(super) fn take_settled(&mut self) -> Self {
        let positions = Vec::from_iter(self.positions.pop());
        std::mem::replace(self, Self { counts: self.counts, positions, ..Self::default() })
    }

    /// Whether every line is a proof.
    pub fn holds(&self) -> bool {
        self.counts.failures == 0
    }

    /// The ratings that are proved, in the order of the file.
    pub fn ratings(&self) -> Vec<usize> {
        self.ratings.iter().map(|proved| proved.rating.into()).collect()
    }

    /// The report as the command prints it.
    pub fn text(&self) -> String {
        self.text_sections().concat() + &self.verdict()
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        document(CheckJson {
            bounds: self.bounds().collect_vec(),
            ratings: &self.ratings,
            failures: &self.failures,
            certificates: self.counts.certificates,
            holds: self.holds(),
        })
    }

    fn bounds(&self) -> impl Iterator<Item = ProvedBoundJson> {
        self.positions.iter().flat_map(|Bounds { position, sums, targets }| {
            targets.iter().map(|(&(at_least, is_unmet), &targets)| ProvedBoundJson {
                position: position.to_string(),
                variant: VariantJson::of(position.rules()),
                sums: SumJson::all(sums),
                targets: elimination_names(targets),
                at_least,
                smallest: !is_unmet,
            })
        })
    }

    fn text_sections(&self) -> [String; 3] {
        let [mut bounds, mut ratings, mut failures] = [const { String::new() }; 3];
        for Bounds { position, sums, targets } in &self.positions {
            _ = writeln!(bounds, "{}", write_position(position, PositionForm::Grid));
            if !position.rules().is_classic() {
                _ = writeln!(bounds, "This is{}.", under_variant(sums.len()));
            }
            for (&(at_least, is_unmet), &targets) in targets {
                let (size, list) = (counted(at_least.into(), "truth"), write_eliminations(targets));
                let list = if targets.len() > MOST_LISTED { counted(targets.len(), "target") } else { list };
                _ = match is_unmet {
                    false => writeln!(bounds, "The smallest logic has {size}: {list}"),
                    true => writeln!(bounds, "No logic has fewer than {size}: {list}"),
                };
            }
            bounds.push('\n');
        }
        for ProvedRatingJson { puzzle, rating, variant, sums } in &self.ratings {
            let under = variant.as_ref().map(|_| under_variant(sums.len())).unwrap_or_default();
            _ = writeln!(ratings, "The rating of {puzzle} is {rating}{under}.");
        }
        for FailureJson { line, target, cause } in &self.failures {
            _ = writeln!(
                failures,
                "Line {line}, {}, fails: {cause}.",
                target.as_deref().unwrap_or("a rating")
            );
        }
        [bounds, ratings, failures]
    }

    fn verdict(&self) -> String {
        match (self.counts.failures, self.counts.certificates + self.counts.ratings) {
            (0, 1) => "The certificate holds.\n".to_owned(),
            (0, held) => format!("All {held} certificates hold.\n"),
            (1, 0) => "The certificate fails.\n".to_owned(),
            (failed, held) => format!("Of {} certificates, {failed} failed.\n", held + failed),
        }
    }
}

/// Writes a report that comes in parts. The whole is its bounds, its ratings, its failures and its ending.
pub struct ReportStream {
    /// For JSON: whether the list of each section has been opened.
    json: Option<[bool; 3]>,
}

impl ReportStream {
    const JSON_KEYS: [&str; 3] = ["bounds", "ratings", "failures"];

    /// A stream of JSON, or else of text.
    pub fn new(is_json: bool) -> Self {
        Self { json: is_json.then_some([false; 3]) }
    }

    /// What a part adds to the bounds, to the ratings and to the failures.
    pub fn add(&mut self, part: &CertificateReport) -> [String; 3] {
        let Some(is_open) = &mut self.json else { return part.text_sections() };
        let mut sections = [json_items(part.bounds()), json_items(&part.ratings), json_items(&part.failures)];
        for (index, items) in sections.iter_mut().enumerate().filter(|(_, items)| !items.is_empty()) {
            let was_open = std::mem::replace(&mut is_open[index], true);
            items.insert_str(0, &if was_open { ",".to_owned() } else { Self::opening(index) });
        }
        sections
    }

    /// The same for the last part, whose failures are followed by the ending.
    pub fn finish(mut self, last: &CertificateReport) -> [String; 3] {
        let mut sections = self.add(last);
        let Some(is_open) = self.json else {
            sections[2] += &last.verdict();
            return sections;
        };
        for (index, section) in sections.iter_mut().enumerate() {
            section.extend((!is_open[index]).then(|| Self::opening(index)));
            section.push(']');
        }
        _ = writeln!(
            sections[2],
            r#","certificates":{},"holds":{}}}"#,
            last.counts.certificates,
            last.holds()
        );
        sections
    }

    fn opening(section: usize) -> String {
        let start = if section == 0 { format!(r#"{{"format":{FORMAT}"#) } else { String::new() };
        format!(r#"{start},"{}":["#, Self::JSON_KEYS[section])
    }
}

fn json_items(items: impl IntoIterator<Item: Serialize>) -> String {
    items.into_iter().map(|item| serde_json::to_string(&item).expect("an item has no maps")).join(",")
}
