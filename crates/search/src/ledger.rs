//! What is known of each target: its lower bound, and the logics found so far.

use fixedbitset::FixedBitSet;
use truthlink_rank::Verified;
use truthlink_sets::{Candidates, NativeSets};

use crate::SearchError;
use crate::board::Truths;

/// Truths that are known to prove some targets.
#[derive(Clone)]
pub(crate) struct Lead {
    pub truths: Truths,
    /// The links of a plain logic. Others get theirs at the end.
    pub links: Option<NativeSets>,
    /// The targets that they prove within the search's limits, and that had no smaller logic.
    pub proves: FixedBitSet,
    /// All that they eliminate with those links, or else with every link.
    pub eliminated: Candidates,
    /// A large logic as it was checked when found, to fall back on.
    pub checked: Option<Result<Box<Verified>, SearchError>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    /// No logic for the target has fewer truths, by proof.
    pub at_least: usize,
    /// The size of its smallest lead.
    pub size: Option<usize>,
}

impl Record {
    /// The most truths that a logic may have and be an improvement within a limit.
    pub fn cutoff(&self, max_truths: usize) -> usize {
        self.size.map_or(max_truths, |size| max_truths.min(size - 1))
    }
}

pub(crate) struct Ledger {
    pub records: Vec<Record>,
    pub leads: Vec<Lead>,
    /// How many of the pool's batches are filled.
    pub batches: usize,
    pub stopped: bool,
}

impl Ledger {
    pub fn new(targets: usize) -> Self {
        Self {
            records: vec![Record { at_least: 1, size: None }; targets],
            leads: Vec::new(),
            batches: 0,
            stopped: false,
        }
    }

    /// A target's smallest lead.
    pub fn lead_for(&self, target: usize) -> Option<&Lead> {
        let size = self.records[target].size?;
        self.leads.iter().rev().find(|lead| lead.proves[target] && lead.truths.len() == size)
    }

    /// Keeps a lead if it is the smallest, or as small as any, for some target.
    pub fn enter(&mut self, lead: Lead) {
        let (size, mut is_wanted) = (lead.truths.len(), false);
        for target in lead.proves.ones() {
            let record = &mut self.records[target];
            if record.size.is_none_or(|known| size <= known) {
                (record.size, is_wanted) = (Some(size), true);
            }
        }
        if !is_wanted {
            return;
        }
        // Two tasks can find the same logic, each for the targets that wanted it at the time.
        match self.leads.iter_mut().find(|known| (known.truths, known.links) == (lead.truths, lead.links)) {
            Some(known) => {
                known.proves.union_with(&lead.proves);
                known.eliminated |= lead.eliminated;
            }
            None => self.leads.push(lead),
        }
    }
}
