//! Proves a lemma about one digit as a person would: by a small fish, after a few forced places or a short split.
//!
//! A case of the proof is just the cells that still have the digit. The search takes a count if there is one, then
//! denies the claim if that leaves one way to fail, then follows what is forced, and splits only as a last resort.

use itertools::Itertools;
use truthlink_rank::{Budget, MOST_CITED, Stopped};
use truthlink_sets::{Cell, Cells, NativeSets, SetKind};

use super::layer::{Layer, Part, cells};

/// Every subset of a digit's truths is tried as a fish, so their number is bounded.
const MOST_TRUTHS: usize = 9;
/// The deepest that cases may nest.
const MOST_DEPTH: usize = 3;
/// Rough costs in words: of a sentence, and of a case that is still to be proved.
const SENTENCE_COST: usize = 12;
const OPEN_CASE_COST: usize = 50;

/// The digit is in `plus` at least `least` times more often than in `minus`.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub plus: Cells,
    pub minus: Cells,
    pub least: i32,
}

pub(super) struct Proof {
    /// The cells that must have lost the digit for the proof to hold.
    pub needs: Cells,
    pub form: Form,
    cost: usize,
}

pub(super) enum Form {
    /// The truths share no cell with each other or with `minus`. Outside `plus`, they and `minus` lie in the cover.
    Count { truths: Vec<Part>, cover: Vec<Part>, open: Goal },
    /// The truths share no cell, and lie in fewer links.
    Crowded { truths: Vec<Part>, cover: Vec<Part> },
    /// The goal can fail only if `plus` has the digit in the `known` truths alone, and `minus` has it once in each
    /// cluster. The rest shows that the clusters cannot all have it.
    Denial { known: Vec<Part>, clusters: Vec<Part>, rest: Box<Proof> },
    /// The digit is in one group of the cells that a source has left. With one case, that group is forced.
    Split { source: Source, left: Cells, cases: Vec<Case> },
}

#[derive(Clone, Copy)]
pub(super) enum Source {
    Truth(Part),
    /// A cluster of a denial.
    Cluster(Part),
    /// Cells of `minus` that need not have the digit. The last case is that they do not.
    Optional,
}

pub(super) struct Case {
    pub group: Cells,
    /// The links by which the group strikes out what the proof needs.
    pub links: NativeSets,
    pub proof: Proof,
}

impl Goal {
    /// That the clusters of a denial do not all have the digit.
    pub fn not_all(clusters: &[Part]) -> Self {
        Self { plus: Cells::EMPTY, minus: cells(clusters), least: 1 - clusters.len() as i32 }
    }
}

pub(super) struct Prover<'a> {
    layer: &'a Layer,
    /// The layer's truths, and a supposed cell that counts towards the goal.
    truths: Vec<Part>,
    goal: Goal,
    /// The clusters, within a denial.
    clusters: Option<Vec<Part>>,
}

impl Prover<'_> {
    /// A proof of a goal, given that the `supposed` cell has the digit.
    pub fn prove(
        layer: &Layer,
        goal: Goal,
        supposed: Option<Cell>,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Proof>, Stopped> {
        let counted = supposed.filter(|&cell| goal.plus.contains(cell)).map(Part::of_cell);
        let truths = counted.into_iter().chain(layer.truths.iter().copied()).collect_vec();
        if truths.len() > MOST_TRUTHS {
            return Ok(None);
        }
        let alive = layer.alive - layer.struck_by(supposed.into_iter().collect());
        Prover { layer, truths, goal, clusters: None }.search(alive, MOST_DEPTH, budget)
    }

    fn search(&self, alive: Cells, depth: usize, budget: &mut Budget<'_>) -> Result<Option<Proof>, Stopped> {
        budget.spend(1 + (1 << self.truths.len()) / 16)?;
        let fishes = self.fishes(alive);
        if let Some(count) = fishes.iter().find_map(|truths| self.count(truths, alive)) {
            return Ok(Some(count));
        }
        if let Some((known, clusters)) = self.denial(&fishes, alive) {
            let (goal, struck) = (Goal::not_all(&clusters), self.goal.plus - (cells(&known) & alive));
            let inner =
                Prover { truths: self.truths.clone(), goal, clusters: Some(clusters.clone()), ..*self };
            return Ok(inner.search(alive - struck, depth, budget)?.map(|rest| Proof {
                needs: (rest.needs - struck) | ((cells(&known) | self.goal.minus) - alive),
                cost: SENTENCE_COST + rest.cost,
                form: Form::Denial { known, clusters, rest: Box::new(rest) },
            }));
        }
        let clusters =
            self.clusters.iter().flatten().map(|&part| (Source::Cluster(part), part.cells & alive));
        let sources = clusters
            .chain(self.truths.iter().map(|&part| (Source::Truth(part), part.cells & alive)))
            .collect_vec();
        let relevant = (cells(&self.truths) | self.goal.minus) & alive;
        let strikes = |group: Cells| self.layer.struck_by(group).intersects(&relevant);
        if let Some(&(source, left)) = sources.iter().find(|&&(_, left)| strikes(left)) {
            return self.split(source, &[left], alive, depth, budget);
        }
        let Some(depth) = depth.checked_sub(1) else { return Ok(None) };

        let mut splits = Vec::new();
        for &(source, left) in &sources {
            splits.extend(self.partitions(left).map(|groups| (source, groups)));
        }
        if self.clusters.is_none() {
            let open = self.goal.minus & alive;
            let groups =
                self.layer.links.iter().map(|link| link.cells & open).chain(open.iter().map(Cells::of));
            let groups = groups.unique().filter(|&group| strikes(group));
            splits.extend(groups.map(|group| (Source::Optional, vec![group, Cells::EMPTY])));
        }
        let mut best = None;
        for (source, groups) in splits {
            let mut cost = 0;
            for &group in &groups {
                let alive = alive - self.struck_in(group, &groups);
                let guess = OPEN_CASE_COST + 4 * (relevant & alive).len();
                cost += SENTENCE_COST + self.search(alive, 0, budget)?.map_or(guess, |proof| proof.cost);
            }
            if best.as_ref().is_none_or(|&(least, _, _)| cost < least) {
                best = Some((cost, source, groups));
            }
        }
        best.map_or(Ok(None), |(_, source, groups)| self.split(source, &groups, alive, depth, budget))
    }

    /// Each choice of truths that share no cell, the smallest first.
    fn fishes(&self, alive: Cells) -> Vec<Vec<Part>> {
        let mut all = vec![Vec::new()];
        for &truth in &self.truths {
            let apart = all.iter().filter(|chosen| !cells(chosen).intersects(&(truth.cells & alive)));
            all.extend(apart.map(|chosen| [chosen, &[truth][..]].concat()).collect_vec());
        }
        all.sort_by_key(Vec::len);
        all
    }

    /// The count that some truths make, if it meets the goal or is a contradiction.
    fn count(&self, truths: &[Part], alive: Cells) -> Option<Proof> {
        let (own, Goal { plus, minus, least }) = (cells(truths), self.goal);
        let proof = |cover: &[Part], goal: Goal| {
            let overlaps = truths.iter().map(|truth| truth.cells).chain([goal.minus]).tuple_combinations();
            let shared = overlaps.fold(Cells::EMPTY, |all, (one, other)| all | (one & other));
            let needs = ((own | goal.minus) - goal.plus - cells(cover)) | shared;
            (needs, SENTENCE_COST + 2 * (truths.len() + cover.len()))
        };
        let is_native = truths.iter().all(|truth| truth.set.cell().is_none());
        let room = truths.len().checked_sub(1).filter(|_| is_native);
        if let Some(cover) = room.and_then(|room| self.layer.cover(own & alive, room)) {
            let (needs, cost) = proof(&cover, Goal::not_all(&[]));
            return Some(Proof { needs, cost, form: Form::Crowded { truths: truths.to_vec(), cover } });
        }
        let room = usize::try_from(truths.len() as i32 - least)
            .ok()
            .filter(|_| !(own & minus).intersects(&alive))?;
        let cover = (0..=room).find_map(|most| self.layer.cover(((own | minus) - plus) & alive, most))?;
        let (needs, cost) = proof(&cover, self.goal);
        let open = Goal { plus: plus & own & alive, minus: minus & alive, least };
        Some(Proof { needs, cost, form: Form::Count { truths: truths.to_vec(), cover, open } })
    }

    /// If the goal falls just one short of plain to see: the truths that lie within `plus`, and the clusters of `minus`.
    fn denial(&self, fishes: &[Vec<Part>], alive: Cells) -> Option<(Vec<Part>, Vec<Part>)> {
        let open = self.goal.minus & alive;
        let inside = fishes.iter().filter(|truths| (cells(truths) & alive).is_subset(&self.goal.plus));
        let known = inside.rev().max_by_key(|truths| truths.len()).filter(|_| self.clusters.is_none())?;
        let cover =
            self.layer.cover(open, usize::try_from(known.len() as i32 + 1 - self.goal.least).ok()?)?;
        Some((
            known.clone(),
            cover.into_iter().map(|link| Part { cells: link.cells & open, ..link }).collect(),
        ))
    }

    /// Some cells one by one, and grouped by each kind of link.
    fn partitions(&self, left: Cells) -> impl Iterator<Item = Vec<Cells>> {
        let by_kind = move |kind: SetKind| {
            let link =
                |cell| self.layer.links.iter().find(|it| it.set.kind() == kind && it.cells.contains(cell));
            left.iter()
                .map(|cell| link(cell).map_or(Cells::of(cell), |it| it.cells & left))
                .unique()
                .collect_vec()
        };
        SetKind::ALL
            .into_iter()
            .map(by_kind)
            .unique()
            .filter(|groups| (2..MOST_CITED).contains(&groups.len()))
    }

    /// What one case of a split strikes out. The empty group is the case that no group has the digit.
    fn struck_in(&self, group: Cells, groups: &[Cells]) -> Cells {
        if group.is_empty() { groups[0] } else { self.layer.struck_by(group) }
    }

    fn split(
        &self,
        source: Source,
        groups: &[Cells],
        alive: Cells,
        depth: usize,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Proof>, Stopped> {
        let left: Cells = groups.iter().copied().flatten().collect();
        let (mut cases, mut cost) = (Vec::new(), 0);
        let mut needs = match source {
            Source::Truth(part) | Source::Cluster(part) => part.cells - left,
            Source::Optional => Cells::EMPTY,
        };
        for &group in groups {
            let struck = self.struck_in(group, groups) & alive;
            let Some(proof) = self.search(alive - struck, depth, budget)? else { return Ok(None) };
            if !proof.needs.intersects(&struck) {
                return Ok(Some(proof));
            }
            (needs, cost) = (needs | (proof.needs - struck), cost + SENTENCE_COST + proof.cost);
            cases.push(Case { group, links: self.layer.links_between(group, proof.needs & struck), proof });
        }
        Ok(Some(Proof { needs, cost, form: Form::Split { source, left, cases } }))
    }
}
