//! A smaller logic for each cannibal, in which it is no cannibal.
//!
//! There always is one. Assumed true, a cannibal fills the truths that hold it, which then serve only
//! as links. That logic stands in where the search runs out of effort or needs the virtual sets.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};

use truthlink_rank::{Stop, Verified, verify};
use truthlink_search::{Mode, Options, search};
use truthlink_sets::{Candidate, Candidates, Conclusion, NativeSets};

/// The work limits for one search and for one report, counted in calls to `stop`. On one thread that count is the same
/// in every run, which a time limit would not be.
const POLLS_PER_SEARCH: u64 = 2_000;
const POLLS_PER_REPORT: u64 = 20_000;

/// The work that a report has left for searching for cannibals' smaller logics.
pub(crate) struct Effort(u64);

impl Default for Effort {
    fn default() -> Self {
        Self(POLLS_PER_REPORT)
    }
}

/// A logic, and the cannibals of a larger one that it eliminates from outside its truths.
#[derive(Clone, Debug)]
pub(super) struct Smaller {
    pub verified: Verified,
    pub serves: Candidates,
}

pub(super) fn cannibals(verified: &Verified) -> Candidates {
    if !verified.logic().has_rank() {
        return Candidates::EMPTY;
    }
    verified.eliminated() & verified.logic().candidates(verified.position())
}

pub(super) fn smaller(larger: &Verified, effort: &mut Effort, stop: Stop<'_>) -> Vec<Smaller> {
    let (mut left, mut all) = (cannibals(larger), Vec::new());
    while let Some(cannibal) = left.first().filter(|_| !stop()) {
        if let Some(verified) =
            find(larger, cannibal, effort, stop).or_else(|| demote(larger, cannibal, stop))
        {
            let serves = (verified.eliminated() - cannibals(&verified)) & left;
            left -= serves;
            all.push(Smaller { verified, serves });
        }
        left.remove(cannibal);
    }
    all
}

/// A smallest logic of native sets, if it has fewer truths than the larger one.
fn find(larger: &Verified, cannibal: Candidate, effort: &mut Effort, stop: Stop<'_>) -> Option<Verified> {
    let (most, limit) = (larger.logic().size() - 1, effort.0.min(POLLS_PER_SEARCH));
    if most == 0 || limit == 0 {
        return None;
    }
    let mut options = Options::default();
    options.mode = Mode::MaxTruths(most);
    options.targets = vec![Conclusion::Elimination(cannibal)];
    options.threads = Some(NonZeroUsize::MIN);
    let polls = AtomicU64::new(0);
    let findings =
        search(larger.position(), &options, &|| polls.fetch_add(1, Ordering::Relaxed) >= limit || stop());
    let polls = polls.into_inner();
    effort.0 -= polls.min(limit);
    // The result of a stopped search depends on the clock, so it is discarded.
    let found = findings.ok().filter(|_| polls <= limit)?.logics.into_iter().next()?;
    Some(found.verified).filter(|verified| !cannibals(verified).contains(cannibal))
}

/// The logic with the cannibal's truths turned into links, and with the sets that are then needless dropped.
fn demote(larger: &Verified, cannibal: Candidate, stop: Stop<'_>) -> Option<Verified> {
    let mut logic = larger.logic().clone();
    let own = logic.truths & larger.position().rules().sets_of(cannibal).collect::<NativeSets>();
    logic.truths -= own;
    logic.links |= own;
    logic.virtual_truths.retain(|truth| !truth.candidates.contains(cannibal));
    let demoted = verify(larger.position(), &logic, stop).ok()?;
    let minimized = demoted.minimized(&[Conclusion::Elimination(cannibal)], stop).ok()?;
    verify(larger.position(), &minimized, stop).ok()
}
