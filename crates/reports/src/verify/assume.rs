//! The logic that is left when some of its triplets are taken as occupied or unoccupied.

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::{Colour, Marks, Role};
use truthlink_notation::{write_candidates, write_eliminations};
use truthlink_rank::{Condition, Refusal, Stop, Verified};
use truthlink_sets::{Candidate, Candidates, Conclusion, NativeSets};
use truthlink_words::{Argument, argue};

use super::{Verdict, VerifyRequest};
use crate::explain::{Effort, Explanation};
use crate::json::{self, LogicJson};
use crate::text::{Page, SetGroup, labelled, plural};

/// A candidate that cannot be assumed.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum AssumeError {
    /// It is in none of the logic's truths.
    #[error("{0} is in no truth of the logic, so it has no state to assume. {1}")]
    Outside(Candidate, String),
    /// It is assumed both ways.
    #[error("{0} cannot be both occupied and unoccupied")]
    Both(Candidate),
}

/// One case of a logic, and what is left of the logic there.
#[derive(Clone, Debug)]
pub struct CaseReport {
    whole: Verified,
    assumed: Condition,
    left: Result<Verified, Refusal>,
    rank0_links: NativeSets,
    argument: Option<Argument>,
    explanation: Option<Explanation>,
}

/// Takes each placement as occupied and each elimination as unoccupied, and verifies the logic that is left.
///
/// # Errors
/// If a candidate is in no truth, or is given both states.
pub fn assume(
    whole: &Verified,
    states: &[Conclusion],
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> Result<CaseReport, AssumeError> {
    let mut assumed = Condition::default();
    for &state in states {
        let is_occupied = matches!(state, Conclusion::Placement(_));
        if is_occupied { &mut assumed.on } else { &mut assumed.off }.insert(state.candidate());
    }
    if let Some(outside) = ((assumed.on | assumed.off) - whole.logic().candidates(whole.position())).first() {
        let advice = match write_candidates(whole.truth_triplets() | whole.link_triplets()) {
            triplets if triplets.is_empty() => "The logic has no triplet".to_owned(),
            triplets => format!("Its triplets are {triplets}"),
        };
        return Err(AssumeError::Outside(outside, advice));
    } else if let Some(both) = (assumed.on & assumed.off).first() {
        return Err(AssumeError::Both(both));
    }
    let left = whole.assuming(assumed, stop);
    let verified = left.as_ref().ok();
    Ok(CaseReport {
        whole: whole.clone(),
        assumed,
        rank0_links: verified.and_then(|left| left.rank0_links(stop).ok()).unwrap_or_default(),
        argument: verified.filter(|_| request.in_words).map(|left| argue(left, stop)),
        explanation: verified
            .zip(request.explain)
            .map(|(left, detail)| Explanation::new(left, detail, &mut Effort::default(), stop)),
        left,
    })
}

/// What `verify` gives with `assume`: the logic that is left in one case. An impossible case lacks a logic's keys.
#[derive(Serialize, JsonSchema)]
pub(crate) struct CaseJson {
    /// The states that were assumed.
    assumed: Vec<String>,
    /// `fails` if the case is impossible, `unchecked` if the time ran out, and else `holds`.
    verdict: Verdict,
    /// Whether `verdict` is `holds`.
    holds: bool,
    /// Why the case is impossible, or null.
    refusal: Option<String>,
    /// The sets that the occupied candidates fill.
    filled: Vec<String>,
    /// The candidates that the assumption itself makes false.
    struck: Vec<String>,
    /// The virtual sets that are taken on trust.
    assumptions: Vec<String>,
    /// The position that is left, in 729 characters, or null.
    position: Option<String>,
    #[serde(flatten)]
    logic: Option<LogicJson>,
    /// The native links that are occupied in every permutation.
    rank0_links: Vec<String>,
    /// The candidates in two or more truths.
    truth_triplets: Vec<String>,
    /// The truths' candidates in two or more links.
    link_triplets: Vec<String>,
}

impl CaseReport {
    /// The logic that is left, with what it proves in this case, unless the case is impossible.
    pub fn left(&self) -> Result<&Verified, &Refusal> {
        self.left.as_ref()
    }

    /// The candidates that are taken as occupied.
    pub fn occupied(&self) -> Candidates {
        self.assumed.on
    }

    /// The rank 0 links of the logic that is left.
    pub fn rank0_links(&self) -> NativeSets {
        self.rank0_links
    }

    /// The sets that the occupied candidates fill.
    fn filled(&self) -> SetGroup {
        let (logic, position, on) = (self.whole.logic(), self.whole.position(), self.assumed.on);
        let is_full = |&link: &_| (logic.link_members(position, link) & on).len() >= logic.room(link).into();
        SetGroup {
            truths: logic
                .all_truths()
                .filter(|&truth| logic.truth_members(position, truth).intersects(&on))
                .collect(),
            links: logic.all_links().filter(is_full).collect(),
        }
    }

    /// The candidates that the assumption itself makes false.
    fn struck(&self) -> Candidates {
        let left = self.left().map_or(self.whole.position(), Verified::position);
        self.whole.position().candidates() - left.candidates()
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let left = self.left().ok();
        let list = |of: fn(&Verified) -> Candidates| json::names(left.map(of).unwrap_or_default());
        json::document(CaseJson {
            assumed: [json::names(self.assumed.on), json::elimination_names(self.assumed.off)].concat(),
            verdict: match self.left() {
                Ok(_) => Verdict::Holds,
                Err(Refusal::Stopped) => Verdict::Unchecked,
                Err(_) => Verdict::Fails,
            },
            holds: left.is_some(),
            refusal: self.left().err().map(Refusal::to_string),
            filled: self.filled().names().collect(),
            struck: json::elimination_names(self.struck()),
            assumptions: json::names(left.map_or(self.whole.logic(), Verified::logic).assumptions()),
            position: left.map(|left| left.position().to_string()),
            logic: left.map(|left| {
                LogicJson::new(left, self.explanation.as_ref()).with_argument(self.argument.as_ref())
            }),
            rank0_links: json::link_names(self.rank0_links),
            truth_triplets: list(Verified::truth_triplets),
            link_triplets: list(Verified::link_triplets),
        })
    }

    /// The report as text: the grid of this case, and the logic that is left.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        if let Ok(left) = &self.left {
            let mut marks = Marks::default();
            (marks.truths, marks.eliminated) = (left.logic().candidates(left.position()), left.eliminated());
            page.grid(left.position(), &marks);
        }
        self.write(&mut page);
        page.finish()
    }

    /// The text that follows the grid, with no colour.
    pub fn verdict(&self) -> String {
        Page::unwrapped(|page| self.write(page))
    }

    fn write(&self, page: &mut Page) {
        let clause = |(group, state): (Candidates, &str)| {
            (!group.is_empty())
                .then(|| format!("{} {} {state}", write_candidates(group), plural(group.len(), "is", "are")))
        };
        let states =
            [(self.assumed.on, "occupied"), (self.assumed.off, "unoccupied")].into_iter().filter_map(clause);
        page.painted(
            Role::Heading,
            format_args!("Assuming that {}:", states.collect::<Vec<_>>().join(" and ")),
        );
        let left = match &self.left {
            Ok(left) => left,
            Err(Refusal::Stopped) => {
                return page.painted(Role::Warning, format_args!("Nothing is proved: {}.", Refusal::Stopped));
            }
            Err(_) => {
                return page.painted(Role::Warning, "No permutation is left, so this case is impossible.");
            }
        };
        if !self.assumed.on.is_empty() {
            page.prose(1, format_args!("That fills {}.", self.filled()));
        }
        page.line("");
        match left.logic().size() {
            0 => page.line("No truth is left."),
            _ => {
                page.painted(
                    Role::Heading,
                    labelled(
                        "The logic that is left",
                        truthlink_patterns::name(left).as_deref(),
                        left.logic(),
                    ),
                );
                page.sets(left.logic(), left.position().rules());
                page.conclusions(left);
                page.regions(left, self.rank0_links);
            }
        }
        self.argument.iter().for_each(|argument| crate::words::write(page, argument));
        self.explanation.iter().for_each(|explanation| explanation.write(page, left));
        page.line("");
        let struck = self.struck() & self.whole.eliminated();
        if !struck.is_empty() {
            page.prose(0, format_args!("The assumption itself gives {}.", write_eliminations(struck)));
        }
        let rests = if left.logic().assumptions().is_empty() {
            ""
        } else {
            ", and rests on virtual sets that are assumed"
        };
        page.painted(Role::Warning, format_args!("All of this holds only in this case{rests}."));
    }
}
