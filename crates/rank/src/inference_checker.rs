//! Checks a list of inferences, by adding rows up or by trying every case.
//!
//! It reads the logic's sets straight from the position and calls nothing that finds arguments, so one
//! mistake cannot fool both. Every premise is a row, `sum of factor × candidate >= least`. A step holds if
//! its premises and the denial of its claim have no solution in zeros and ones. Clues and bans are no rows, and
//! strike candidates out while the cases are tried.

use std::collections::BTreeMap;

use itertools::Itertools;
use truthlink_sets::{Candidate, Candidates, Conclusion, Fillings, NativeSet, Position, Rules};

use crate::{Budget, Claim, Condition, Inference, Link, Logic, Premise, Stopped, Truth};

/// The most truths and earlier steps that a step may cite, unless it is a count or its logic has no rank.
pub const MOST_CITED: usize = 6;
/// The most clues and sums that a step may cite.
const MOST_CLUES: usize = 2;

/// Why a list of inferences is no argument. Steps are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fallacy {
    /// A step cites a set that the logic lacks.
    #[error("step {0} cites a set that is not in the logic")]
    ForeignSet(usize),
    /// A step cites itself or a later one.
    #[error("step {0} cites a step that is not an earlier one")]
    Circular(usize),
    /// A step takes one candidate to be both true and false.
    #[error("step {0} has a condition that contradicts itself")]
    Vacuous(usize),
    /// These candidates meet a step's premises and not its claim.
    #[error("step {0} does not follow: it fails for {list}", list = .1.iter().join(" "))]
    DoesNotFollow(usize, Box<Candidates>),
    /// A step is too large to check at a glance.
    #[error(
        "step {0} cites more than {MOST_CLUES} clues, or more than {MOST_CITED} truths and steps and is no count"
    )]
    TooLarge(usize),
    /// No step makes this conclusion with no condition.
    #[error("no step concludes {0}")]
    Unreached(Conclusion),
    /// The check was cancelled, or ran out of steps.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

/// Checks that each step follows from what it cites, and that together they reach some conclusions.
///
/// # Errors
/// The first fallacy.
pub fn check_inferences(
    position: &Position,
    logic: &Logic,
    steps: &[Inference],
    conclusions: impl IntoIterator<Item = Conclusion>,
    budget: &mut Budget<'_>,
) -> Result<(), Fallacy> {
    let checker = Checker { position, logic, steps };
    (0..steps.len()).try_for_each(|index| checker.check(index, budget))?;
    let concludes = |claim: &Claim, conclusion| match conclusion {
        Conclusion::Elimination(x) => claim.minus.contains(x) && claim.plus.is_empty() && claim.at_least == 0,
        Conclusion::Placement(x) => {
            claim.plus.contains(x) && claim.minus.is_empty() && claim.at_least == claim.plus.len() as i32
        }
    };
    let outright = || steps.iter().map(|step| &step.claim).filter(|claim| claim.when.is_empty());
    match conclusions.into_iter().find(|&conclusion| !outright().any(|claim| concludes(claim, conclusion))) {
        Some(conclusion) => Err(Fallacy::Unreached(conclusion)),
        None => Ok(()),
    }
}

struct Checker<'a> {
    position: &'a Position,
    logic: &'a Logic,
    steps: &'a [Inference],
}

impl Checker<'_> {
    fn check(&self, index: usize, budget: &mut Budget<'_>) -> Result<(), Fallacy> {
        let Inference { claim, from, denial } = &self.steps[index];
        if claim.when.on.intersects(&claim.when.off) {
            return Err(Fallacy::Vacuous(index));
        }
        let mut rows = vec![Row::of(claim.minus, claim.plus, 1 - i64::from(claim.at_least))];
        let mut sum = Row::default();
        sum.add(&rows[0], *denial);
        let rules = self.position.rules();
        let mut cited =
            CitedRules { rules, left: self.position.candidates(), clues: Vec::new(), bans: Vec::new() };
        for &(premise, weight) in from {
            match premise {
                Premise::Ban(ban) if ban < rules.variant().bans.len() => {
                    cited.bans.push(ban);
                    continue;
                }
                Premise::Truth(truth @ (Truth::Clue(_) | Truth::Sum(_))) => {
                    let clue = self.logic.fillings_of(rules, truth).ok_or(Fallacy::ForeignSet(index))?;
                    let cells =
                        clue.cells().iter().map(|cell| self.position.members(NativeSet::of_cell(cell)));
                    let none = Candidates::EMPTY;
                    rows.extend(cells.flat_map(|cell| [Row::of(cell, none, 1), Row::of(none, cell, -1)]));
                    cited.clues.push(clue);
                    continue;
                }
                _ => {}
            }
            let row = self.row(premise, index)?;
            sum.add(&row, weight);
            rows.push(row);
            // A native truth also holds at most one.
            if let Premise::Truth(Truth::Native(set)) = premise {
                rows.push(Row::of(Candidates::EMPTY, self.position.rules().members(set), -1));
            }
        }
        budget.spend(rows.len() as u64)?;
        if sum.greatest(claim.when) < sum.least {
            return Ok(());
        }
        let is_long =
            from.iter().filter(|(premise, _)| !matches!(premise, Premise::Link(_))).count() > MOST_CITED;
        if is_long && self.logic.has_rank() || cited.clues.len() > MOST_CLUES {
            return Err(Fallacy::TooLarge(index));
        }
        match solution(&rows, &cited, claim.when, budget)? {
            Some(candidates) => Err(Fallacy::DoesNotFollow(index, candidates.into())),
            None => Ok(()),
        }
    }

    fn row(&self, premise: Premise, index: usize) -> Result<Row, Fallacy> {
        let (logic, left) = (self.logic, self.position.candidates());
        let at_least_one = |members: Candidates| Row::of(members & left, Candidates::EMPTY, 1);
        let at_most = |most: u16, members: Candidates| Row::of(Candidates::EMPTY, members, -i64::from(most));
        let row = match premise {
            Premise::Step(earlier) if earlier >= index => return Err(Fallacy::Circular(index)),
            Premise::Step(earlier) => Some(Row::of_claim(&self.steps[earlier].claim)),
            Premise::Truth(Truth::Native(set)) => {
                logic.truths.contains(set).then(|| at_least_one(self.position.rules().members(set)))
            }
            Premise::Truth(Truth::Virtual(at)) => {
                logic.virtual_truths.get(at).map(|truth| at_least_one(truth.candidates))
            }
            Premise::Truth(Truth::Clue(_) | Truth::Sum(_)) | Premise::Ban(_) => None,
            // What a clue allows is told with all that keeps its own cells apart, whichever links the logic lists.
            Premise::Link(Link::Native(set)) => {
                let usable =
                    if logic.has_rank() { logic.links | logic.truths } else { self.position.rules().sets() };
                usable.contains(set).then(|| at_most(1, self.position.rules().members(set)))
            }
            Premise::Link(Link::Virtual(at)) => {
                logic.virtual_links.get(at).map(|link| at_most(link.at_most, link.candidates))
            }
        };
        row.ok_or(Fallacy::ForeignSet(index))
    }
}

/// The clues and bans that one step cites.
struct CitedRules {
    rules: &'static Rules,
    left: Candidates,
    clues: Vec<Fillings>,
    bans: Vec<usize>,
}

impl CitedRules {
    /// The candidates that they make false, given what is known. `None` if one of them is broken.
    fn struck(&self, rows: &[Row], known: Condition) -> Option<Candidates> {
        let banned = self.bans.iter().cartesian_product(known.on).map(|(&ban, x)| self.rules.banned(ban, x));
        let mut struck = banned.fold(known.off, |all, banned| all | banned);
        // A clue is only as strong as what the rows tell it.
        for row in rows.iter().filter(|_| !self.clues.is_empty()) {
            let spare = row.greatest(known) - row.least;
            let costly = row.factors.iter().filter(|&(&x, &factor)| -factor > spare && !known.on.contains(x));
            struck.extend(costly.map(|(&x, _)| x));
        }
        for clue in &self.clues {
            struck |= clue.unsupported(self.left - struck)?;
        }
        (!struck.intersects(&known.on)).then_some(struck)
    }
}

/// The sum of the true candidates' factors is at least `least`.
#[derive(Default)]
struct Row {
    factors: BTreeMap<Candidate, i64>,
    least: i64,
}

impl Row {
    fn of(plus: Candidates, minus: Candidates, least: i64) -> Self {
        let mut row = Self { factors: BTreeMap::new(), least };
        row.shift(plus, 1);
        row.shift(minus, -1);
        row
    }

    /// A claim as a row that is slack as soon as one of its conditions fails (the big-M form).
    fn of_claim(claim: &Claim) -> Self {
        let mut row = Self::of(claim.plus, claim.minus, claim.at_least.into());
        let slack = (row.least + row.factors.values().map(|factor| factor.abs()).sum::<i64>()).max(0);
        row.shift(claim.when.on, -slack);
        row.shift(claim.when.off, slack);
        row.least -= slack * claim.when.on.len() as i64;
        row
    }

    fn shift(&mut self, candidates: Candidates, by: i64) {
        candidates.iter().for_each(|x| *self.factors.entry(x).or_default() += by);
    }

    fn add(&mut self, other: &Self, weight: u32) {
        for (&x, factor) in &other.factors {
            *self.factors.entry(x).or_default() += factor * i64::from(weight);
        }
        self.least += other.least * i64::from(weight);
    }

    /// The sum when only the candidates that are known to be true are true.
    fn value(&self, known: Condition) -> i64 {
        self.factors.iter().filter(|&(&x, _)| known.on.contains(x)).map(|(_, factor)| factor).sum()
    }

    /// The undecided candidates that would raise the sum, with their factors.
    fn helpers(&self, known: Condition) -> impl Iterator<Item = (Candidate, i64)> {
        let factors = self.factors.iter().map(|(&x, &factor)| (x, factor));
        factors.filter(move |&(x, factor)| factor > 0 && !known.on.contains(x) && !known.off.contains(x))
    }

    fn greatest(&self, known: Condition) -> i64 {
        self.value(known) + self.helpers(known).map(|(_, factor)| factor).sum::<i64>()
    }
}

/// True candidates that meet every row and rule, if there are any.
fn solution(
    rows: &[Row],
    cited: &CitedRules,
    mut known: Condition,
    budget: &mut Budget<'_>,
) -> Result<Option<Candidates>, Stopped> {
    budget.spend(if cited.clues.is_empty() { 1 } else { 4 })?;
    let Some(struck) = cited.struck(rows, known) else { return Ok(None) };
    known.off = struck;
    let unmet = rows.iter().filter(|row| row.value(known) < row.least);
    // A clue has far more fillings than a claim has ways to be denied, so there the denial goes first.
    let is_late = |row: &Row| !cited.clues.is_empty() && !std::ptr::eq(row, &rows[0]);
    let Some(row) = unmet.min_by_key(|row| (is_late(row), row.helpers(known).count())) else {
        return Ok(Some(known.on));
    };
    // One of its helpers must be true. Each is tried as the first that is.
    for (helper, _) in row.helpers(known) {
        if let Some(found) = solution(rows, cited, Condition { on: known.on.with(helper), ..known }, budget)?
        {
            return Ok(Some(found));
        }
        known.off.insert(helper);
    }
    Ok(None)
}
