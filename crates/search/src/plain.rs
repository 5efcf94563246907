//! The smallest plain logic, as an integer program.
//!
//! Each set has a variable for being a truth, and each native set one for being a link. A
//! candidate's *surplus* is its links less its truths. Every surplus must be at least 0, and the
//! target's must pass the raw rank. The LP's answer is usually whole already.

use std::ops::Range;

use fastrand::Rng;
use truthlink_rank::{Budget, Stopped};
use truthlink_sets::NativeSets;

use crate::balance::Balance;
use crate::board::{Board, Members, Truths};
use crate::denial::Denial;
use crate::lp::{Cost, Lp, Variables};
use crate::tree::{Model, Verdict};

const WHOLE_ENOUGH: f32 = 0.02;
/// With four links through it at most, no elimination passes a greater raw rank.
const HIGHEST_RANK: u8 = 3;
const SWEEPS: usize = 1000;
/// Balancing gives way to the LP when its bound has not risen in so many looks.
const PATIENCE: usize = 4;

pub(crate) struct Plain<'a> {
    board: &'a Board,
    denial: &'a Denial,
    max_rank: u8,
    cutoff: usize,
    /// The smallest logic found.
    pub best: Option<(Truths, NativeSets)>,
}

impl<'a> Plain<'a> {
    pub fn new(board: &'a Board, denial: &'a Denial, max_rank: Option<u8>, cutoff: usize) -> Self {
        Self {
            board,
            denial,
            max_rank: max_rank.map_or(HIGHEST_RANK, |rank| rank.min(HIGHEST_RANK)),
            cutoff,
            best: None,
        }
    }

    /// The variables that are never used: truths that are not allowed, and links that must be truths.
    pub fn unusable(&self, forced: Truths) -> Variables {
        let sets = self.board.set_count();
        let links = forced.iter().filter(|&set| set < self.board.native.len()).map(|set| sets + set);
        (0..sets).filter(|&set| !self.board.allowed.contains(set)).chain(links).collect()
    }

    /// The program: a row for each candidate, then one for the target and one for the rank.
    pub fn program(&self, solution: Members, rng: &mut Rng) -> Lp {
        let Self { board, denial, .. } = *self;
        let (sets, native) = (board.set_count(), board.native.len());
        // Of equal logics, people know those on cells best: SK loops and MSLS.
        let is_favoured = |set: usize| board.native.get(set).is_some_and(|set| set.cell().is_some());
        // Free links make the LP wander. At rank 0 there are no more than truths, so they can bear half the cost.
        let link_halves = u8::from(self.max_rank == 0 && !denial.is_placement);
        let cost = |variable| Cost {
            halves: if variable < sets { 2 - link_halves } else { link_halves },
            is_favoured: is_favoured(variable),
        };
        let mut lp = Lp::new(board.arch, (0..sets + native).map(cost), rng);
        for (candidate, own) in board.sets_of.iter().enumerate() {
            let own = own.map(usize::from);
            let truths =
                own.into_iter().chain((native..sets).filter(|&set| board.members[set].contains(candidate)));
            let least = match denial.is_placement {
                _ if candidate != denial.candidate => 0,
                true => -(sets as i16),
                // At rank 0 this is the target's row too, and far shorter.
                false => link_halves.into(),
            };
            if link_halves > 0 && solution.contains(candidate) {
                // The raw rank is the total surplus of a solution's candidates, so here each has none.
                lp.rows.add(truths.clone(), own.map(|set| sets + set), 0);
            }
            lp.rows.add(own.map(|set| sets + set), truths, least);
        }
        let others = (0..sets).filter(|&set| !denial.filled.contains(set));
        if link_halves == 0 {
            lp.rows.add(others.clone(), others.filter(|&set| set < native).map(|set| sets + set), 1);
        }
        lp.rows.add(0..sets, sets..sets + native, -i16::from(self.max_rank));
        lp
    }

    /// A quick lower bound, which settles most targets that have no plain logic.
    pub fn balanced_bound(&self) -> usize {
        let Denial { candidate, is_placement: false, .. } = *self.denial else { return 0 };
        let mut balance = Balance::new(self.board, self.board.rivals(candidate));
        let (mut best, mut stale) = (0, 0);
        balance.bounds(self.max_rank, SWEEPS, |bounds| {
            (best, stale) = if bounds[candidate] > best { (bounds[candidate], 0) } else { (best, stale + 1) };
            best > self.cutoff || stale >= PATIENCE
        });
        best
    }

    /// Keeps a whole answer if it meets every row.
    fn accept(&mut self, lp: &Lp, chosen: &Variables) -> bool {
        let sets = self.board.set_count();
        let links: Truths = chosen.iter().filter_map(|variable| variable.checked_sub(sets)).collect();
        let truths: Truths = chosen.iter().take_while(|&variable| variable < sets).collect();
        // A set that is both cancels out.
        let (truths, links) = (truths - links, links - truths);
        let is_better = truths.len() <= self.cutoff && lp.rows.are_met_by(chosen);
        if is_better {
            self.cutoff = truths.len().saturating_sub(1);
            self.best = Some((truths, links.iter().map(|set| self.board.native[set]).collect()));
        }
        is_better
    }
}

impl Model for Plain<'_> {
    fn cutoff(&self) -> usize {
        self.cutoff
    }

    fn examine(&mut self, lp: &mut Lp, budget: &mut Budget<'_>) -> Result<Verdict, Stopped> {
        let values = lp.values();
        if self.accept(lp, &(0..values.len()).filter(|&variable| values[variable] > 0.5).collect()) {
            return Ok(Verdict::Again);
        }
        let fractional = |variables: Range<usize>| {
            variables.filter(|&at| values[at].min(1.0 - values[at]) > WHOLE_ENOUGH).collect::<Vec<_>>()
        };
        let sets = self.board.set_count();
        match [0..sets, sets..values.len()]
            .into_iter()
            .map(fractional)
            .find(|variables| !variables.is_empty())
        {
            Some(variables) => Ok(Verdict::Split(variables)),
            None => self.examine_blindly(lp, budget),
        }
    }

    fn examine_blindly(&mut self, lp: &mut Lp, _: &mut Budget<'_>) -> Result<Verdict, Stopped> {
        let fixings = *lp.fixings();
        let free =
            (0..lp.values().len()).filter(|&variable| !(fixings.taken | fixings.banned).contains(variable));
        Ok(match free.max_by(|&a, &b| lp.values()[a].total_cmp(&lp.values()[b])) {
            Some(variable) => Verdict::Split(vec![variable]),
            None => {
                self.accept(lp, &fixings.taken);
                Verdict::Closed
            }
        })
    }
}
