//! The campaigns that make up each mode of the search.

use truthlink_sets::Conclusion;

use crate::balance::Balance;
use crate::board::Members;
use crate::campaign::{Aim, Campaign, Method, Stage};
use crate::context::Context;
use crate::ledger::Ledger;
use crate::pipeline::Workers;
use crate::{Mode, Options};

const DEFAULT_TRUTHS: usize = 12;
const DEFAULT_PLAIN_TRUTHS: usize = 24;
/// How far a plain search goes unless it is told.
const PLAIN_TRUTHS: usize = 30;
/// The most steps that the default search gives one target in one campaign: a few tenths of a second.
const CAP: u64 = 2_000_000;
/// When nothing has been found, the limit rises by so many truths at a time, with this cap.
const RISE: usize = 2;
const RISING_CAP: u64 = 100_000;
/// Past this size, any logic will do.
const LAST_RISE: usize = 20;
const SWEEPS: usize = 800;

pub(crate) struct Strategy<'a> {
    pub context: &'a Context<'a>,
    pub workers: &'a Workers,
}

impl Strategy<'_> {
    pub fn run(&self, options: &Options) -> Ledger {
        let mut ledger = Ledger::new(self.context.targets.len());
        let any_size = self.context.board.set_count();
        match options.mode {
            Mode::MaxTruths(_) => self.campaign(&mut ledger, self.first_stage(options)),
            _ if options.plain => self.campaign(&mut ledger, self.first_stage(options)),
            Mode::Default => self.default(&mut ledger),
            Mode::All => {
                self.campaign(&mut ledger, Stage::new(Method::Smallest, DEFAULT_TRUTHS).capped(0));
                self.campaign(&mut ledger, Stage::new(Method::FirstLogic, any_size));
                self.borrow_plain(&mut ledger);
                self.campaign(
                    &mut ledger,
                    Stage { improve_from: 1, ..Stage::new(Method::Smallest, any_size) },
                );
            }
        }
        ledger
    }

    /// The campaign that looks for a smallest logic within a mode's limit.
    pub fn first_stage(&self, options: &Options) -> Stage {
        let any_size = self.context.board.set_count();
        let method =
            if options.plain { Method::Plain { max_rank: options.max_rank } } else { Method::Smallest };
        match options.mode {
            Mode::MaxTruths(most) => Stage::new(method, most.min(any_size)),
            Mode::Default => {
                Stage::new(method, if options.plain { PLAIN_TRUTHS } else { DEFAULT_TRUTHS }).capped(CAP)
            }
            Mode::All => Stage::new(method, any_size),
        }
    }

    fn default(&self, ledger: &mut Ledger) {
        self.campaign(ledger, Stage::new(Method::Smallest, DEFAULT_TRUTHS).capped(CAP));
        self.borrow_plain(ledger);
        let rises = (DEFAULT_TRUTHS + RISE..=LAST_RISE)
            .step_by(RISE)
            .map(|most| Stage::new(Method::Smallest, most).capped(RISING_CAP));
        for stage in rises.chain([Stage::new(Method::FirstLogic, self.context.board.set_count())]) {
            if ledger.leads.is_empty() {
                self.campaign(
                    ledger,
                    Stage {
                        aim: if stage.method == Method::FirstLogic { Aim::Any } else { Aim::Each },
                        ..stage
                    },
                );
            }
        }
    }

    /// Adds plain rank 0 logics for the targets that have no small logic. Their bounds hold for plain
    /// logic only, and are left behind.
    fn borrow_plain(&self, ledger: &mut Ledger) {
        let mut plain = Ledger::new(ledger.records.len());
        for (own, known) in plain.records.iter_mut().zip(&ledger.records) {
            let is_served = known.size.is_some_and(|size| size <= DEFAULT_TRUTHS);
            (own.size, own.at_least) = (known.size, if is_served { DEFAULT_TRUTHS } else { known.at_least });
        }
        self.campaign(
            &mut plain,
            Stage::new(Method::Plain { max_rank: Some(0) }, DEFAULT_PLAIN_TRUTHS).capped(CAP),
        );
        ledger.stopped |= plain.stopped;
        plain.leads.into_iter().for_each(|lead| ledger.enter(lead));
    }

    /// At rank 0 any weight at all on a candidate bounds its logics, so one balance serves every target.
    fn clear_rank0(&self, ledger: &mut Ledger) {
        let Context { board, targets, .. } = *self.context;
        let bounds = Balance::new(board, Members::EMPTY).bounds(0, SWEEPS, |_| false);
        for (record, target) in ledger.records.iter_mut().zip(targets) {
            if let (Conclusion::Elimination(_), Some(candidate)) =
                (target, board.candidate_number(target.candidate()))
            {
                record.at_least = record.at_least.max(bounds[candidate]);
            }
        }
    }

    pub fn campaign(&self, ledger: &mut Ledger, stage: Stage) {
        if stage.method == (Method::Plain { max_rank: Some(0) }) && !self.context.monitor.stop() {
            self.clear_rank0(ledger);
        }
        let mut campaign = Campaign::new(self.context, ledger, stage);
        self.workers.run(&mut campaign, |task| task.perform(self.context));
        campaign.finish();
    }
}
