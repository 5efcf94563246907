//! The fewest givens and clues that have no solution together.
//!
//! Each grid that meets some of the parts shows that a clash needs one of the others. So a smallest clash is a smallest
//! hitting set of those lists, which are found as they are needed: Ignatiev, Previti, Liffiton and Marques-Silva,
//! "Smallest MUS extraction with minimal hitting set dualization" (2015).

use std::cell::Cell;

use truthlink_sets::{Candidates, Solutions};

use crate::parts::{Chosen, Parts};

/// The most work on a proof that no clash is smaller. Each choice of clues has rules of its own, which are never freed.
const MOST_NODES: usize = 2_000_000;
const MOST_SOLVES: usize = 100_000;
const MOST_SOLVES_WITH_CLUES: usize = 2_000;

/// Givens and clues that have no solution together, under the puzzle's houses, bans and pencilmarks.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The givens.
    pub givens: Candidates,
    /// The clues, as indexes into the variant's.
    pub clues: Vec<usize>,
    /// Whether it is proved that no fewer clash.
    pub is_smallest: bool,
}

/// The parts must have no solution.
pub(crate) fn clash(parts: &Parts, stop: &dyn Fn() -> bool) -> Clash {
    let solves = if parts.rules.variant().clues.is_empty() { MOST_SOLVES } else { MOST_SOLVES_WITH_CLUES };
    let mut search = Search { parts, stop, best: parts.all(), solves_left: Cell::new(solves) };
    let is_smallest = search.run().is_some();
    Clash { givens: parts.givens_of(search.best), clues: parts.clues_of(search.best), is_smallest }
}

/// Each method gives `None` if the work runs out.
struct Search<'a> {
    parts: &'a Parts,
    stop: &'a dyn Fn() -> bool,
    best: Chosen,
    solves_left: Cell<usize>,
}

impl Search<'_> {
    fn run(&mut self) -> Option<()> {
        // Every clash has a part of each of these.
        let (all, mut lists, nodes) = (self.parts.all(), Vec::new(), &mut { MOST_NODES });
        while let Some(most) = self.best.len().checked_sub(1)
            && let Some(chosen) = hitting_set(&lists, Chosen::EMPTY, all, most, nodes)?
        {
            if let Some(mut met) = self.met_with(chosen)? {
                for part in all {
                    if !met.contains(part) {
                        met = self.met_with(met.with(part))?.unwrap_or(met);
                    }
                }
                lists.push(all - met);
            } else {
                self.best = chosen;
            }
            // A clash with nothing to spare is worth having early, in case the work runs out.
            if lists.len() == 1 && self.best == all || self.best == chosen {
                self.shrink()?;
            }
        }
        Some(())
    }

    fn shrink(&mut self) -> Option<()> {
        for part in self.best {
            if self.met_with(self.best.without(part))?.is_none() {
                self.best.remove(part);
            }
        }
        Some(())
    }

    /// All the parts that some solution of the chosen ones meets, if they have a solution.
    fn met_with(&self, chosen: Chosen) -> Option<Option<Chosen>> {
        self.solves_left.set(self.solves_left.get().checked_sub(1).filter(|_| !(self.stop)())?);
        Some(Solutions::seeded(&self.parts.puzzle(chosen), 0, self.stop)?.map(|grid| self.parts.met_by(grid)))
    }
}

/// The chosen parts and at most `room` of the allowed ones, with a part of every list.
fn hitting_set(
    lists: &[Chosen],
    chosen: Chosen,
    mut allowed: Chosen,
    room: usize,
    nodes: &mut usize,
) -> Option<Option<Chosen>> {
    *nodes = nodes.checked_sub(1)?;
    let mut missed =
        Vec::from_iter(lists.iter().filter(|list| !list.intersects(&chosen)).map(|&list| list & allowed));
    missed.sort_by_key(Chosen::len);
    let Some(&shortest) = missed.first() else { return Some(Some(chosen)) };
    // Lists that share no part need one part each.
    let take = |(count, taken): (usize, Chosen), list: &Chosen| {
        if list.intersects(&taken) { (count, taken) } else { (count + 1, taken | *list) }
    };
    let (needed, _) = missed.iter().fold((0, Chosen::EMPTY), take);
    for part in shortest.iter().filter(|_| needed <= room) {
        allowed.remove(part);
        if let Some(found) = hitting_set(&missed, chosen.with(part), allowed, room - 1, nodes)? {
            return Some(Some(found));
        }
    }
    Some(None)
}
