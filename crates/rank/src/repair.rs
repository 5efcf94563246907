//! What a logic lacks, and what it has to spare.

use truthlink_sets::{Candidates, Conclusion, NativeSets};

use crate::links::{Goal, overfilled};
use crate::{Budget, Link, Logic, Permuter, Stop, Stopped, Truth, Verified};

/// The steps spent on advice, which is given without proof of being the best when they run out.
const ADVICE_STEPS: u64 = 2_000_000;
/// What preparing a logic costs, in steps.
const PREPARING_STEPS: u64 = 50;

/// Links that would let a logic reach some conclusions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MissingLinks {
    /// The links to add.
    pub links: NativeSets,
    /// Whether it is proved that no fewer would do.
    pub fewest: bool,
}

impl Verified {
    /// A permutation in which a conclusion is wrong, if the logic does not prove it.
    ///
    /// It holds truths' candidates only, so one that an elimination speaks of may not be in it.
    ///
    /// # Errors
    /// If the work is cancelled.
    #[doc(hidden)]
    pub fn counterexample(
        &self,
        conclusion: Conclusion,
        stop: Stop<'_>,
    ) -> Result<Option<Candidates>, Stopped> {
        let mut permuter = self.permuter();
        let found = counterexample(&mut permuter, &[conclusion], &mut Budget::unlimited(stop))?;
        Ok(found.map(|chosen| chosen & permuter.inside))
    }

    /// The fewest native links to add so that the logic reaches some conclusions, if any would do.
    ///
    /// Each counterexample overfills some sets, of which one must become a link. So the answer is a
    /// smallest hitting set of those, grown until it has no counterexample.
    ///
    /// # Errors
    /// If the work is cancelled.
    #[doc(hidden)]
    pub fn missing_links(
        &self,
        conclusions: &[Conclusion],
        stop: Stop<'_>,
    ) -> Result<Option<MissingLinks>, Stopped> {
        let (own, on_offer) =
            (self.logic().links, self.position().rules().sets() - self.logic().links - self.logic().truths);
        let (mut permuter, budget) = (self.permuter(), &mut Budget::unlimited(stop));
        let is_absent =
            conclusions.iter().any(|conclusion| !self.position().contains(conclusion.candidate()));
        let mut overfilled_with = |added: NativeSets, budget: &mut Budget<'_>| {
            budget.spend(PREPARING_STEPS)?;
            permuter.set_links(own | added);
            Ok(counterexample(&mut permuter, conclusions, budget)?
                .map(|chosen| overfilled(self.position().rules(), chosen) & on_offer))
        };
        if is_absent || overfilled_with(on_offer, budget)?.is_some() {
            return Ok(None);
        }
        let (mut links, mut needs) = (NativeSets::EMPTY, Vec::new());
        let fewest: Result<(), Stopped> = budget.capped(ADVICE_STEPS, |budget| {
            while let Some(mut need) = overfilled_with(links, budget)? {
                for link in need {
                    need = overfilled_with(on_offer - need.without(link), budget)?.unwrap_or(need);
                }
                needs.push(need);
                let mut size = links.len();
                links = loop {
                    match hit(&needs, NativeSets::EMPTY, NativeSets::EMPTY, size, budget)? {
                        Some(links) => break links,
                        None => size += 1,
                    }
                };
            }
            Ok(())
        });
        while let Some(need) = overfilled_with(links, budget)? {
            links.extend(need.first());
        }
        let added = self.logic().with_links(own | links);
        let has_permutation = crate::verify(self.position(), &added, stop).is_ok();
        Ok(has_permutation.then_some(MissingLinks { links, fewest: fewest.is_ok() }))
    }

    /// Sets of which any one could go with no elimination or placement lost.
    ///
    /// The effort is bounded, so a very hard logic may have more than are listed.
    ///
    /// # Errors
    /// If the work is cancelled.
    #[doc(hidden)]
    pub fn unused(&self, stop: Stop<'_>) -> Result<(Vec<Truth>, Vec<Link>), Stopped> {
        let eliminations = self.eliminated().iter().map(Conclusion::Elimination);
        let made: Vec<_> = eliminations.chain(self.placements().iter().map(Conclusion::Placement)).collect();
        let (logic, budget) = (self.logic(), &mut Budget::new(ADVICE_STEPS, stop));
        // A logic that proves nothing has no use for any set, which is not worth saying of each.
        let mut does_without = |rest: &dyn Fn() -> Logic| {
            !made.is_empty() && budget.left() > 0 && self.still_proves(rest(), &made, budget) == Ok(true)
        };
        let truths =
            logic.all_truths().filter(|&truth| does_without(&|| logic.without_truth(truth))).collect();
        let links = logic.all_links().filter(|&link| does_without(&|| logic.without_link(link))).collect();
        if stop() { Err(Stopped) } else { Ok((truths, links)) }
    }

    /// The logic less every truth and link that some of its conclusions do not need.
    ///
    /// # Errors
    /// If the work is cancelled.
    pub fn minimized(&self, conclusions: &[Conclusion], stop: Stop<'_>) -> Result<Logic, Stopped> {
        let (mut logic, budget) = (self.logic().clone(), &mut Budget::unlimited(stop));
        // The last first, so that dropping a virtual set renumbers none that is still to be tried.
        for truth in Vec::from_iter(logic.all_truths()).into_iter().rev() {
            if self.still_proves(logic.without_truth(truth), conclusions, budget)? {
                logic = logic.without_truth(truth);
            }
        }
        for link in Vec::from_iter(logic.all_links()).into_iter().rev() {
            if self.still_proves(logic.without_link(link), conclusions, budget)? {
                logic = logic.without_link(link);
            }
        }
        for ban in logic.bans.clone() {
            if self.still_proves(logic.without_ban(ban), conclusions, budget)? {
                logic = logic.without_ban(ban);
            }
        }
        Ok(logic)
    }

    fn still_proves(
        &self,
        rest: Logic,
        conclusions: &[Conclusion],
        budget: &mut Budget<'_>,
    ) -> Result<bool, Stopped> {
        budget.spend(PREPARING_STEPS + (rest.size() + rest.virtual_links.len()) as u64)?;
        Ok(counterexample(&mut Permuter::new(self.position(), rest), conclusions, budget)?.is_none())
    }
}

/// The true candidates of a permutation that defies one of the conclusions, with the one assumed.
fn counterexample(
    permuter: &mut Permuter,
    conclusions: &[Conclusion],
    budget: &mut Budget<'_>,
) -> Result<Option<Candidates>, Stopped> {
    for &conclusion in conclusions {
        let denial = Goal::new(permuter.position.rules(), conclusion)
            .denial(permuter, permuter.logic.truths | permuter.logic.links);
        if let Some(chosen) = permuter.permutation(&denial, budget)? {
            return Ok(Some(if let Conclusion::Elimination(assumed) = conclusion {
                chosen.with(assumed)
            } else {
                chosen
            }));
        }
    }
    Ok(None)
}

/// At most `size` links, those taken among them and none that is barred, that meet every need.
fn hit(
    needs: &[NativeSets],
    taken: NativeSets,
    mut barred: NativeSets,
    size: usize,
    budget: &mut Budget<'_>,
) -> Result<Option<NativeSets>, Stopped> {
    budget.spend(1 + needs.len() as u64 / 4)?;
    let unmet = needs.iter().filter(|need| !need.intersects(&taken)).map(|&need| need - barred);
    let Some(tightest) = unmet.clone().min_by_key(NativeSets::len) else { return Ok(Some(taken)) };
    let apart = |(count, seen): (usize, NativeSets), need: NativeSets| {
        if need.intersects(&seen) { (count, seen) } else { (count + 1, seen | need) }
    };
    if unmet.fold((taken.len(), NativeSets::EMPTY), apart).0 <= size {
        for link in tightest {
            if let Some(links) = hit(needs, taken.with(link), barred, size, budget)? {
                return Ok(Some(links));
            }
            barred.insert(link);
        }
    }
    Ok(None)
}
