//! Looks for a logic of the same size that has a name, in place of a large one that has none.
//!
//! The large patterns use the same houses for each of their digits, and a search that only counts truths often
//! lands one digit away from that. So each digit's houses are tried for all the digits, and what that gives is
//! shrunk. No pattern is known here: `patterns` is only asked whether the result has a name.

use itertools::Itertools;
use truthlink_patterns::name;
use truthlink_rank::{Budget, Logic, Outcome, Permuter, Stop, Stopped, Verified, choose_links, verify};
use truthlink_sets::{Candidates, Conclusion, Digits, Indexed, NativeSet, NativeSets};

/// A smaller logic has too few digits and houses for this to find anything.
pub(crate) const LARGE: usize = 10;
/// The steps for all the tries on one logic, and for choosing the links of each: some hundredths of a second.
const STEPS: u64 = 300_000;
const LINK_STEPS: u64 = 20_000;

/// A named logic of allowed truths that makes the same eliminations as a large logic, which has no name.
pub(crate) fn named_variant(
    verified: &Verified,
    conclusions: &[Conclusion],
    allowed: NativeSets,
    max_rank: Option<u8>,
    stop: Stop<'_>,
) -> Option<Verified> {
    let (logic, position) = (verified.logic(), verified.position());
    if logic.size() < LARGE || !logic.virtual_truths.is_empty() || !position.rules().is_classic() {
        return None;
    }
    let budget = &mut Budget::new(STEPS, stop);
    let open = position.open_sets();
    evened(logic.truths).find_map(|truths| {
        let truths = shrunk(verified, truths & allowed & open, conclusions, budget).ok().flatten()?;
        if truths.len() != logic.size() || truths == logic.truths {
            return None;
        }
        let unlinked = Logic::new(truths, NativeSets::EMPTY);
        let linked = choose_links(position, &unlinked, conclusions, max_rank, LINK_STEPS, budget).ok()?;
        verify(position, &linked, stop).ok().filter(|variant| name(variant).is_some())
    })
}

/// The cells of some truths, with all of their digits in the houses that one digit has.
fn evened(truths: NativeSets) -> impl Iterator<Item = NativeSets> {
    let digits: Digits = truths.iter().filter_map(NativeSet::digit).collect();
    let cells: NativeSets = truths.iter().filter(|set| set.cell().is_some()).collect();
    let like = move |model| {
        let houses = truths.iter().filter(|set| set.digit() == Some(model));
        let all = houses
            .cartesian_product(digits)
            .map(|(set, digit)| NativeSet::new(digit.index(), set.kind(), set.numbers().1));
        cells | all.collect()
    };
    digits.iter().map(like).unique().filter(move |even| even.len() >= truths.len())
}

/// Those of some truths that the eliminations need, if with every link they make them all.
fn shrunk(
    verified: &Verified,
    truths: NativeSets,
    conclusions: &[Conclusion],
    budget: &mut Budget<'_>,
) -> Result<Option<NativeSets>, Stopped> {
    let mut permuter =
        Permuter::new(verified.position(), Logic::new(truths, verified.position().rules().sets() - truths));
    let (sets, mut needed) = (truths.iter().collect_vec(), NativeSets::EMPTY);
    for &conclusion in conclusions {
        let Conclusion::Elimination(target) = conclusion else { return Ok(None) };
        let mut case = permuter.occupy(&permuter.start(), target);
        if let Outcome::Permutation(_) = permuter.find(&case, &Candidates::EMPTY, budget)? {
            return Ok(None);
        }
        permuter.shrink(&mut case, u64::MAX, budget)?;
        needed.extend(case.truths.iter().map(|&index| sets[index]));
    }
    Ok(Some(needed))
}
