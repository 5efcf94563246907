//! Hill climbing with restarts: from a draft to any neighbour that scores as well, until that stalls.
//!
//! A draft of a high rating has few neighbours, so a climb by rating often goes back to an earlier one.
//!
//! How long a climb may stall depends on how rare its score is. A score that most climbs reach is soon given up, and one
//! that took a thousand climbs is worth half of the drafts that those cost.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;
use truthlink_search::SearchError;
use truthlink_sets::random_below;

use crate::draft::Draft;
use crate::drafter::Drafter;
use crate::judge::{Judge, Score, Verdict};

/// The climbs toward one puzzle.
pub(crate) struct Climbs {
    /// The fewest neighbours in a row that are tried with no better score.
    patience: usize,
    /// How many climbs ended at each score, and how many neighbours they tried in all.
    summits: BTreeMap<Score, usize>,
    tried: usize,
}

impl Climbs {
    pub fn new(patience: usize) -> Self {
        Self { patience, summits: BTreeMap::new(), tried: 0 }
    }

    fn patience_at(&self, score: Score) -> usize {
        let as_high: usize = self.summits.range(score..).map(|(_, count)| count).sum();
        self.patience + self.tried / (1 + as_high) / 2
    }

    /// The best draft of one more climb. The start comes with the number of givens that it may be able to spare.
    pub fn climb(
        &mut self,
        (draft, spare): (Draft, usize),
        drafter: &mut Drafter<'_>,
        judge: &Judge<'_>,
    ) -> Result<(Draft, Verdict), SearchError> {
        let mut best = (draft.clone(), judge.judge(&draft, spare, Score::LOWEST)?);
        let (mut pool, mut left) = (vec![best.clone()], self.patience_at(best.1.score));
        let key = |draft: &Draft| {
            (draft.givens, draft.clues.iter().map(|it| it.fillings.cells()).sorted().collect_vec())
        };
        let mut seen = FxHashSet::from_iter([key(&draft)]);
        while best.1.score != Score::MET && left > 0 && !judge.monitor.stop() {
            (left, self.tried) = (left - 1, self.tried + 1);
            let is_back = best.1.rating.is_some() && drafter.rng.bool();
            let at = if is_back { random_below(&mut drafter.rng, pool.len()) } else { pool.len() - 1 };
            let neighbour = drafter.neighbour(&pool[at].0, pool[at].1.stuck);
            let Some((next, spare)) = neighbour.filter(|(next, _)| seen.insert(key(next))) else { continue };
            let floor = best.1.floor();
            let verdict = judge.judge(&next, spare, floor)?;
            if verdict.score > best.1.score {
                (left, best) = (self.patience_at(verdict.score), (next.clone(), verdict.clone()));
                pool.retain(|(_, known)| known.score >= verdict.floor());
            }
            if verdict.score >= floor {
                pool.push((next, verdict));
            }
        }
        *self.summits.entry(best.1.score).or_default() += 1;
        Ok(best)
    }
}
