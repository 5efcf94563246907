//! Further logics for targets that already have one.
//!
//! Each round bans, for each target, every superset of its logics so far, and finds the smallest
//! that is left. That has no truth to spare, since a part of it that would do is smaller and not banned.

use crate::board::Truths;
use crate::campaign::Stage;
use crate::context::Context;
use crate::findings::Share;
use crate::ledger::Ledger;
use crate::strategy::Strategy;

/// Adds up to `count - 1` more logics for each served target. Returns, for each target, whether its
/// logics are then proved to be all within the stage's limit, and whether the search was stopped.
pub(crate) fn add_alternatives(
    strategy: &Strategy<'_>,
    stage: Stage,
    count: usize,
    first: &Ledger,
    shares: &mut Vec<Share>,
) -> (Vec<bool>, bool) {
    let mut known: Vec<Vec<Truths>> = vec![Vec::new(); first.records.len()];
    for share in shares.iter() {
        share.served.iter().for_each(|&target| known[target].push(share.lead.truths));
    }
    let mut bounds: Vec<usize> = first.records.iter().map(|record| record.at_least).collect();
    let (mut batches, mut stopped) = (first.batches, false);
    // One round more than is listed tells whether the list is whole.
    for round in 1..=count {
        let mut ledger = Ledger { batches, ..Ledger::new(known.len()) };
        for (target, record) in ledger.records.iter_mut().enumerate() {
            record.at_least = if known[target].len() == round { bounds[target] } else { usize::MAX };
        }
        let context = Context { known: &known, previewer: None, ..strategy.context.clone() };
        Strategy { context: &context, workers: strategy.workers }.campaign(&mut ledger, stage);
        (batches, stopped) = (ledger.batches, stopped | ledger.stopped);
        for (target, record) in
            ledger.records.iter().enumerate().filter(|(_, record)| record.at_least < usize::MAX)
        {
            bounds[target] = record.at_least;
            let Some(lead) = ledger.lead_for(target).filter(|_| round < count) else { continue };
            known[target].push(lead.truths);
            let is_same =
                |share: &&mut Share| (share.lead.truths, share.lead.links) == (lead.truths, lead.links);
            match shares.iter_mut().find(is_same) {
                Some(share) => share.served.push(target),
                None => shares.push(Share::new(lead.clone(), vec![target])),
            }
        }
        if known.iter().all(|logics| logics.len() <= round) {
            break;
        }
    }
    shares.sort_by_key(|share| share.lead.truths.len());
    let is_whole = |(logics, &bound): (&Vec<Truths>, &usize)| {
        bound > stage.max_truths && logics.iter().all(|logic| logic.len() <= stage.max_truths)
    };
    (known.iter().zip(&bounds).map(is_whole).collect(), stopped)
}
