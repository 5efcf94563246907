//! The work on a logic that has a permutation: its repair, its counts and its explanations.

use truthlink_rank::{Logic, Overtime, Refusal, Stop, Verified};
use truthlink_search::{ExtendError, extend};
use truthlink_sets::{Conclusion, NativeSets};
use truthlink_words::{Argument, argue};

use super::diagnosis::Diagnosis;
use super::minimize::minimize;
use super::request::VerifyRequest;
use crate::explain::{Effort, Explanation};
use crate::text::SetGroup;

#[derive(Clone, Debug)]
pub(super) struct Analysis {
    pub verified: Verified,
    pub rank0_links: NativeSets,
    pub permutations: Option<u64>,
    /// What extending added or why it could not, if it was asked for.
    pub added: Option<Result<SetGroup, ExtendError>>,
    /// What minimizing dropped or why it could not be done, if it was asked for.
    pub dropped: Option<Result<SetGroup, &'static str>>,
    pub unused: SetGroup,
    pub diagnosis: Option<Diagnosis>,
    pub explanation: Option<Explanation>,
    pub argument: Option<Argument>,
}

impl Analysis {
    pub fn new(
        mut verified: Verified,
        expect: &[Conclusion],
        request: &VerifyRequest,
        stop: Stop<'_>,
    ) -> Result<Self, Refusal> {
        let added = request.extend.then(|| {
            let extended = extend(&verified, expect, stop)?;
            let (before, after) = (verified.logic(), extended.logic());
            let added = Logic::new(after.truths - before.truths, after.links - before.links);
            verified = extended;
            Ok(SetGroup { truths: added.all_truths().collect(), links: added.all_links().collect() })
        });
        // The logic as it was written is still worth a report when the time for a repair has run out.
        let overtime = Overtime::default();
        let is_over = || overtime.refuses(&|| true, 1);
        let stop = if matches!(added, Some(Err(ExtendError::Stopped(_)))) { &is_over } else { stop };
        let dropped = request.minimize.then(|| {
            let (minimized, dropped) = minimize(&verified, expect, stop)?;
            verified = minimized;
            Ok(dropped)
        });
        let rank0_links =
            if verified.logic().has_rank() { verified.rank0_links(stop)? } else { NativeSets::EMPTY };
        let permutations = verified.count_permutations(stop);
        let is_unmet = |conclusion: &Conclusion| {
            verified.position().contains(conclusion.candidate()) && !verified.proves(*conclusion)
        };
        let unmet: Vec<Conclusion> = expect.iter().copied().filter(is_unmet).collect();
        let diagnosis = (!unmet.is_empty()).then(|| Diagnosis::new(&verified, &unmet, stop));
        let argument = request.in_words.then(|| argue(&verified, stop));
        let explanation =
            request.explain.map(|detail| Explanation::new(&verified, detail, &mut Effort::default(), stop));
        // Do not warn of unused sets while a claim is unproved. Such a set may be just what the finished logic needs.
        let (truths, links) =
            match !request.is_brief && unmet.is_empty() && !verified.eliminations().is_empty() {
                true => verified.unused(stop).unwrap_or_default(),
                false => Default::default(),
            };
        let unused = SetGroup { truths, links };
        Ok(Self {
            verified,
            rank0_links,
            permutations,
            added,
            dropped,
            unused,
            diagnosis,
            explanation,
            argument,
        })
    }
}
