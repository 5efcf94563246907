//! A part of one target's branch-and-bound tree, as it waits between time slices.

use fixedbitset::FixedBitSet;

use crate::mip::{Fixings, RowId, Rows, Tree};
use crate::problem::{Assumption, TargetId, Truths};

/// How many of its latest cuts a subtree keeps, beside the tight ones.
const RECENT_CUTS: usize = 1_000;
/// With derived sums most cuts are too long for the pool, and are dearer to find again.
const RECENT_CUTS_WITH_SUMS: usize = 4_000;

pub(super) struct Subtree {
    pub target: TargetId,
    pub assumption: Assumption,
    pub tree: Tree,
    /// How many time slices it has had, the present one included.
    pub slices: u64,
    /// The smallest logic that it knows, even if that is over the limit. The heuristics start from it.
    pub best: Option<Truths>,
    /// The cuts that its next LP starts with.
    pub cuts: Rows,
}

impl Subtree {
    pub fn root(target: TargetId, assumption: Assumption, bound: usize) -> Self {
        let tree = Tree::new(Fixings::default(), bound);
        Self { target, assumption, tree, slices: 0, best: None, cuts: Rows::default() }
    }

    /// This root, with what an earlier tree learned if that had the same assumption.
    pub fn informed_by(self, earlier: &Self) -> Self {
        if self.assumption.struck != earlier.assumption.struck {
            return self;
        }
        let mut tree = earlier.tree.clone();
        tree.restart(self.tree.bound());
        Self { tree, cuts: earlier.cuts.clone(), ..*earlier }
    }

    /// Gives away a part for another thread, if there is more than one open node.
    pub fn split(&mut self) -> Option<Self> {
        let tree = self.tree.split()?;
        Some(Self { tree, cuts: self.cuts.clone(), ..*self })
    }

    /// Keeps the tight rows for the next time slice, and as many of the others as fit, in the order given.
    pub fn keep_cuts(
        &mut self,
        rows: &Rows,
        tight: &[RowId],
        others: impl Iterator<Item = usize>,
        has_sums: bool,
    ) {
        let most = if has_sums { RECENT_CUTS_WITH_SUMS } else { RECENT_CUTS };
        let is_tight: FixedBitSet = tight.iter().map(|&row| row as usize).collect();
        let slack = others.filter(|&row| !is_tight.contains(row)).map(|row| row as RowId);
        tight.iter().copied().chain(slack.take(most)).for_each(|row| self.cuts.copy(rows, row));
    }
}
