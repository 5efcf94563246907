//! Clues in the search for a permutation.
//!
//! Each cell of a clue is a truth here. Before each branch, the clues strike what none of their fillings takes.

use truthlink_sets::{Bits, Cell, Cells, Indexed, NativeSet};

use super::{ClueState, Kernel, Nogood, TruthState};
use crate::{Budget, Case, Stopped};

impl<const W: usize> Kernel<W> {
    /// The first wanted clue that strikes any candidates, with those. It strikes them all if it has no filling.
    pub(super) fn narrowing(&mut self, alive: Bits<W>, work: &mut u64) -> Option<(usize, Bits<W>)> {
        self.wanted_clues.iter().find_map(|&index| {
            let clue = &mut self.clues[index];
            let left = Some(clue.members & alive).filter(|&left| clue.stable != Some(left))?;
            let digits_of = |cell: Cell| {
                let members = self.in_set[NativeSet::of_cell(cell).index()] & left;
                members.iter().fold(0, |bits, member| bits | 1 << self.names[member].digit().index())
            };
            let mut struck = Bits::EMPTY;
            *work += clue.fillings.layers().len() as u64;
            if !clue.fillings.narrow(digits_of, |x| struck.insert(self.numbers[x.index()].into())) {
                return Some((index, left));
            }
            if struck.is_empty() || clue.fillings.is_exact() {
                clue.stable = Some(left - struck);
            }
            (!struck.is_empty()).then_some((index, struck))
        })
    }

    /// Goes on after a clue has struck some candidates. A nogood that rests on those rests on the clue.
    pub(super) fn descend_after_clue(
        &mut self,
        (index, struck): (usize, Bits<W>),
        next: usize,
        alive: Bits<W>,
        chosen: Bits<W>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Bits<W>, Nogood<W>>, Stopped> {
        let ClueState { truth, members, .. } = self.clues[index];
        let own = Nogood { struck: members - alive, truths: Bits::of(truth.min(Self::LAST_TRUTH)) };
        if struck == members & alive || struck.intersects(&chosen) {
            let is_in_clue = |cell: &&mut TruthState<W>| cell.members.intersects(&members);
            let cells = self.truths.iter_mut().rev().take(self.cells.len());
            cells.filter(is_in_clue).for_each(|cell| cell.dead_ends += 1);
            return Ok(Err(own));
        }
        let singles = self.singles.len();
        let outcome = match self.choose(None, struck) {
            Some(emptied) => {
                self.truths[emptied].dead_ends += 1;
                Err(self.blame(emptied, alive - struck))
            }
            None => self.descend(next, alive - struck, chosen, budget)?,
        };
        self.take_back(None, struck);
        self.singles.truncate(singles);
        Ok(outcome.map_err(|below| match below.struck.intersects(&struck) {
            true => {
                Nogood { struck: (below.struck - struck) | own.struck, truths: below.truths | own.truths }
            }
            false => below,
        }))
    }

    /// The cells of the wanted clues, each with its index among the truths.
    pub(super) fn wanted_cells(&self) -> impl Iterator<Item = (Cell, usize)> + use<W> {
        let wanted =
            self.wanted_clues.iter().fold(Cells::EMPTY, |all, &at| all | self.clues[at].fillings.cells());
        self.cells
            .iter()
            .zip(self.truths.len() - self.cells.len()..)
            .filter(move |&(cell, _)| wanted.contains(cell))
    }

    /// The truths of a case that a nogood used. A cell that it used brings in a clue that has the cell.
    pub(super) fn core(&self, case: &Case, nogood: Nogood<W>) -> Vec<usize> {
        let mut used = nogood.truths;
        let is_in = |used: &Bits<W>, truth: usize| used.contains(Self::LAST_TRUTH.min(truth));
        for (cell, _) in self.wanted_cells().filter(|&(_, truth)| is_in(&nogood.truths, truth)) {
            let clues = self.wanted_clues.iter().rev().map(|&at| &self.clues[at]);
            let holder = clues
                .filter(|clue| clue.fillings.cells().contains(cell))
                .min_by_key(|clue| !is_in(&used, clue.truth));
            used.extend(holder.map(|clue| clue.truth.min(Self::LAST_TRUTH)));
        }
        case.truths.iter().copied().filter(|&truth| is_in(&used, truth)).collect()
    }
}
