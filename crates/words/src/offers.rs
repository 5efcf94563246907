//! The drafts that could come next, each of which argues some of the remaining eliminations. The best comes first.

use itertools::Itertools;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::{Candidate, Candidates, Cells};

use crate::board::Board;
use crate::draft::Draft;
use crate::named::Start;
use crate::net::{self, Splits};
use crate::singles::singles;
use crate::tally::{Names, Tally, Weights};
use crate::{count, digits};

/// The budget for one attempt at a count by digits or a net with splits.
const STEPS_OF_TRY: u64 = 40_000;
/// For how many victims a round tries a count by digits, and a net with splits.
const COUNTED_VICTIMS: usize = 8;
const SPLIT_VICTIMS: usize = 3;
/// A logic of fewer truths reads better as a net than as lemmas.
const LARGE: usize = 8;
/// After the first round, a count is tried in place of a net of more words than this.
const LONG: usize = 100;

/// Weights in percent on the word count of each form of argument. A form that is easy to follow has a low weight.
const DIRECT: usize = 25;
const PATTERNS_OWN: usize = 60;
const USUAL: usize = 100;
const EXACT_COUNT: usize = 130;
const ABSTRACT: usize = 200;

pub(crate) struct Offer {
    pub draft: Draft,
    percent: usize,
}

impl Offer {
    /// The draft's word count, weighted by how easy its form is to follow.
    pub fn length(&self) -> usize {
        self.draft.effort() * self.percent / 100
    }
}

fn offers(drafts: impl IntoIterator<Item = Draft>, percent: usize) -> impl Iterator<Item = Offer> {
    drafts.into_iter().map(move |draft| Offer { draft, percent })
}

pub(crate) struct Round<'a> {
    pub board: &'a Board<'a>,
    pub wanted: Candidates,
    pub unplaced: Candidates,
    /// The last count by digits, if it can be cited.
    pub tally: Option<&'a Tally>,
    pub start: Start,
}

impl Round<'_> {
    pub fn offers(&self, budget: &mut Budget<'_>) -> Result<Vec<Offer>, Stopped> {
        let Self { board, wanted, .. } = *self;
        budget.spend(board.case_steps())?;
        let by_digits = match self.start {
            Start::Exocet(weights) => {
                let names = Names { filled: "the base".to_owned(), limited: "the target pair".to_owned() };
                digits::count(board, weights, Some(names), wanted, budget)?
            }
            Start::Digits(limited) => {
                digits::count(board, Weights { filled: Cells::EMPTY, limited }, None, wanted, budget)?
            }
            _ => None,
        };
        let singles = || singles(board, self.unplaced, wanted).filter(|draft| !draft.removed().is_empty());
        if let Some(draft) = by_digits.or_else(singles) {
            return Ok(offers([draft], USUAL).collect());
        }
        let mut all = Vec::new();
        // If the budget runs out, keep the offers that were found.
        if self.simple(&mut all, budget).is_ok() {
            all.extend(self.searched(&all, budget));
        }

        _ = budget.spend(all.len() as u64 * board.case_steps());
        // Removing many at once is worth a little more than its share, since each round has its own preamble.
        let cost = |offer: &Offer| {
            let removed = self.reach(&offer.draft) as f64;
            offer.length() as f64 / (removed * removed.sqrt().sqrt())
        };
        let costed = all.into_iter().map(|offer| (cost(&offer), offer));
        Ok(costed.sorted_by(|(one, _), (other, _)| one.total_cmp(other)).map(|(_, offer)| offer).collect())
    }

    /// How many of the wanted candidates a draft removes, counting the singles and subsets that follow from it.
    fn reach(&self, draft: &Draft) -> usize {
        (self.wanted - net::left_after(self.board, draft.removed(), self.wanted)).len()
    }

    /// The logic's placements that would remove a wanted candidate.
    fn keys(&self) -> Candidates {
        self.unplaced.iter().filter(|&x| self.board.seen_by(x).intersects(&self.wanted)).collect()
    }

    /// Adds the offers that need no search: direct steps, the count, one split, and a chain to a contradiction.
    fn simple(&self, all: &mut Vec<Offer>, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let Self { board, wanted, .. } = *self;
        let percent = |start: Start, usual: usize| if self.start == start { PATTERNS_OWN } else { usual };
        all.extend(offers(net::direct(board, wanted), DIRECT));
        if let Some((draft, spare)) = count::count(board, wanted, self.unplaced) {
            all.extend(offers(
                [draft],
                percent(
                    Start::Count,
                    if spare == 0 && board.logic.virtual_truths.is_empty() { EXACT_COUNT } else { ABSTRACT },
                ),
            ));
        }
        for &(truth, _) in &board.truths {
            all.extend(offers(
                net::by_cases(board, truth, wanted, budget)?,
                percent(Start::Split(truth), USUAL),
            ));
        }
        // Supposing a victim gives a hint's move away.
        let refuting = if board.is_hint { ABSTRACT } else { percent(Start::Refutation, USUAL) };
        let mut untried = wanted;
        while let Some(victim) = untried.first() {
            let draft = net::refute(board, victim, wanted, Splits::None, budget)?;
            untried = untried.without(victim) - draft.as_ref().map(Draft::removed).unwrap_or_default();
            all.extend(offers(draft, refuting));
        }
        for placed in self.keys() {
            all.extend(offers(net::confirm(board, placed, wanted, Splits::None, budget)?, refuting));
        }
        Ok(())
    }

    /// The offers that need a search: counts by digits, and nets with splits. They are tried where the simple offers
    /// are missing or long. An attempt that runs out of budget offers nothing.
    fn searched(&self, simple: &[Offer], budget: &mut Budget<'_>) -> Vec<Offer> {
        let Self { board, wanted, .. } = *self;
        let is_large = board.truths.len() >= LARGE;
        let is_good = |Offer { draft, .. }: &Offer| {
            wanted.len() <= 2 * self.reach(draft) && (draft.words() < LONG || board.gone.is_empty())
        };
        let again = |tally: &Tally| {
            budget.capped(STEPS_OF_TRY, |budget| digits::go_on(board, tally.clone(), wanted, budget))
        };
        let mut all = offers(self.tally.map(again).and_then(Result::ok).flatten(), USUAL).collect_vec();
        if simple.is_empty() || is_large && !simple.iter().any(is_good) {
            let (victims, mut drafts) = (spread(wanted, COUNTED_VICTIMS), Vec::new());
            _ = budget.capped(STEPS_OF_TRY, |budget| {
                digits::for_victims(board, &victims, wanted, &mut drafts, budget)
            });
            all.extend(offers(drafts, if is_large { USUAL } else { ABSTRACT }));
        }
        for victim in spread(wanted, if simple.is_empty() { SPLIT_VICTIMS } else { 0 }) {
            let draft =
                budget.capped(STEPS_OF_TRY, |budget| net::refute(board, victim, wanted, Splits::Any, budget));
            all.extend(offers(draft.unwrap_or_default(), USUAL));
        }
        // One placement may settle what would otherwise take several rounds.
        for placed in spread(self.keys(), SPLIT_VICTIMS) {
            let draft = budget
                .capped(STEPS_OF_TRY, |budget| net::confirm(board, placed, wanted, Splits::Any, budget));
            all.extend(offers(draft.unwrap_or_default(), USUAL));
        }
        all
    }
}

/// At most so many candidates, evenly spaced, since neighbours tend to share an argument.
fn spread(candidates: Candidates, most: usize) -> Vec<Candidate> {
    candidates.iter().step_by(candidates.len().div_ceil(most.max(1)).max(1)).take(most).collect()
}
