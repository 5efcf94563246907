//! Builds an argument a few eliminations at a time. Later rounds rest on earlier ones.
//!
//! A round takes the offer with the fewest words for what it removes. The first rounds look further: they
//! finish the argument from each of the best few offers, and keep the one that ends shortest.

use itertools::Itertools;
use truthlink_patterns::Guarded;
use truthlink_rank::{Budget, Claim, Link, Premise, Stopped, Truth};
use truthlink_sets::Candidates;

use crate::board::Board;
use crate::draft::{Draft, Illustration, Method, Passage, removed_by};
use crate::named::Start;
use crate::net::{self, Splits};
use crate::offers::{Offer, Round};
use crate::singles::singles;
use crate::{cases, virtuals};

/// The number of rounds that look ahead, the offers that each tries, and the budget for finishing from one offer.
const CAREFUL_ROUNDS: usize = 3;
const COMPARED_OFFERS: usize = 5;
const FINISHING_STEPS: u64 = 15_000;
/// What stating a virtual set costs from the budget, so that a logic with thousands of virtual sets ends.
const VIRTUAL_SET_STEPS: u64 = 1_000;

#[derive(Clone)]
pub(crate) struct Arguer<'a> {
    board: Board<'a>,
    pub whole: Draft,
    /// The method of each passage.
    pub methods: Vec<Method>,
    placements: Candidates,
}

impl<'a> Arguer<'a> {
    pub fn new(mut board: Board<'a>, placements: Candidates) -> Self {
        let mut whole = Draft::new(&board, Method::Pattern);
        // The first step claims nothing. It is there for a plan to be told at.
        board.next_step = whole.infer(Claim::default(), []) + 1;
        Self { whole, methods: Vec::new(), board, placements }
    }

    pub fn run(
        &mut self,
        start: Start,
        eliminated: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        let logic = self.board.logic;
        let truths = (0..logic.virtual_truths.len()).map(|index| Premise::Truth(Truth::Virtual(index)));
        let links = (0..logic.virtual_links.len()).map(|index| Premise::Link(Link::Virtual(index)));
        for set in truths.chain(links) {
            budget.spend(VIRTUAL_SET_STEPS)?;
            virtuals::introduce(&self.board, set).into_iter().for_each(|draft| self.accept(draft));
        }
        if let Start::Tridagon(pattern) = start {
            self.tridagon(pattern, eliminated, budget)?;
        }
        self.remove(eliminated, start, CAREFUL_ROUNDS, budget)?;
        self.place(budget)
    }

    /// Argues what is left by trying every case, if the logic has clues. A step may use any of those of `widest`.
    pub fn finish(&mut self, widest: &Board<'_>, eliminated: Candidates, budget: &mut Budget<'_>) {
        self.board.clues = widest.clues.clone();
        let (wanted, unplaced) = (eliminated - self.board.gone, self.placements - self.whole.placed());
        if !self.board.clues.is_empty()
            && let Some(draft) = cases::try_all(&self.board, wanted, unplaced, budget)
        {
            self.accept(draft);
        }
    }

    fn accept(&mut self, mut draft: Draft) {
        let mut cited = draft.steps.iter().flat_map(|step| &step.from);
        let rests_on_earlier =
            cited.any(|&(premise, _)| Some(premise) == self.board.gone_step.map(Premise::Step));
        if let Some(first) = draft.passages.first_mut().filter(|_| rests_on_earlier) {
            first.prefix("With those gone,");
        }
        let (removed, first) = (draft.removed(), self.whole.steps.len());
        self.whole.steps.extend(draft.steps);
        self.methods.extend(draft.passages.iter().map(|_| draft.method));
        self.whole.passages.extend(draft.passages);
        self.board.letters = draft.letters;
        self.whole.tally = draft.tally.or(self.whole.tally.take());
        self.board.gone |= removed;
        if removed.intersects(&self.board.inside) {
            // One step lists every candidate removed so far, so that later steps need only cite that one.
            let removes =
                |&index: &usize| removed_by(&self.whole.steps[index].claim).intersects(&self.board.inside);
            let sources =
                (first..self.whole.steps.len()).filter(removes).chain(self.board.gone_step).collect_vec();
            let gone = Claim::none_of(self.board.gone & self.board.inside);
            self.board.gone_step = Some(match sources[..] {
                [only] => only,
                _ => self.whole.infer(gone, sources.into_iter().map(Premise::Step)),
            });
        }
        self.board.next_step = self.whole.steps.len();
    }

    /// Tells a tridagon of cells by parity. No linear claim separates the even orders of three digits from the odd ones,
    /// so the steps beneath try the cases.
    fn tridagon(
        &mut self,
        pattern: Guarded,
        eliminated: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        let (mut rest, guardians) = (self.clone(), pattern.guardians);
        let victims = eliminated & self.board.rules().rivals_of_all(guardians);
        rest.remove(victims, Start::Any, 0, budget)?;
        if let Some(last) = rest.whole.passages.last().filter(|_| victims.is_subset(&rest.board.gone)) {
            let mut picture = Illustration { victims: rest.board.gone, ..Illustration::default() };
            picture.add_sets_of(&rest.whole.steps);
            picture.label(guardians.cells(), "guardian");
            let (why, statement) = (virtuals::tridagon(pattern), self.board.one_guardian(guardians));
            let text = format!("{why} So {statement}. In any case, {}.", self.board.outcome(victims));
            rest.whole.passages = vec![Passage { step: last.step, depth: 0, text, picture }];
            (rest.methods, rest.whole.tally) = (vec![Method::Pattern], None);
            *self = rest;
        }
        Ok(())
    }

    /// Adds rounds until all the victims are removed, or no argument is found for the rest.
    fn remove(
        &mut self,
        victims: Candidates,
        mut start: Start,
        mut careful_rounds: usize,
        budget: &mut Budget<'_>,
    ) -> Result<(), Stopped> {
        while !victims.is_subset(&self.board.gone) {
            let round = Round {
                board: &self.board,
                wanted: victims - self.board.gone,
                unplaced: self.placements - self.whole.placed(),
                tally: self.whole.tally.as_ref(),
                start: std::mem::take(&mut start),
            };
            let mut offers =
                round.offers(budget)?.into_iter().unique_by(|offer| offer.draft.removed()).collect_vec();
            offers.truncate(if careful_rounds > 0 { COMPARED_OFFERS } else { 1 });
            if offers.len() > 1 {
                careful_rounds -= 1;
                offers.sort_by_cached_key(|offer| self.length_with(offer, victims, budget));
            }
            let Some(offer) = offers.into_iter().next() else { break };
            self.accept(offer.draft);
        }
        Ok(())
    }

    /// The number of words in the argument if it takes this offer and is then finished.
    fn length_with(&self, offer: &Offer, victims: Candidates, budget: &mut Budget<'_>) -> usize {
        let mut rest = self.clone();
        rest.accept(offer.draft.clone());
        let before = rest.whole.effort();
        let finished = budget.capped(FINISHING_STEPS, |budget| {
            rest.remove(victims, Start::Any, 0, budget).and_then(|()| rest.place(budget))
        });
        match finished {
            Ok(()) if victims.is_subset(&rest.board.gone) => offer.length() + rest.whole.effort() - before,
            _ => usize::MAX,
        }
    }

    /// Argues the placements that no step has made yet. Most are the last candidate of a truth.
    fn place(&mut self, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        if let Some(draft) = singles(&self.board, self.placements - self.whole.placed(), Candidates::EMPTY) {
            self.accept(draft);
        }
        for placed in self.placements - self.whole.placed() {
            let draft = net::confirm(&self.board, placed, Candidates::EMPTY, Splits::Any, budget)?;
            draft.into_iter().for_each(|draft| self.accept(draft));
        }
        Ok(())
    }
}
