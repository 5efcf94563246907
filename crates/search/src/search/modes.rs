//! The phases that make up each mode of the search.

use crate::options::{Mode, Options};
use crate::plain;
use crate::problem::Board;
use crate::schedule::{Goal, Incumbents, Method, Phase, Scheduler};

/// The default mode's limits: for any logic, and for plain logic of rank 0.
const DEFAULT_TRUTHS: usize = 12;
const DEFAULT_RANK0_TRUTHS: usize = 24;
/// The limit when only plain logic is asked for.
const PLAIN_TRUTHS: usize = 30;
/// What the default mode gives one target in one phase: a few tenths of a second.
const DEFAULT_STEPS: u64 = 2_000_000;
/// A variant's position may have 600 targets, most of which need large logics. So the default mode takes these limits
/// in turn, and ends with the first that leaves it with a logic and past so many steps.
const RISING_TRUTHS: [usize; 7] = [1, 2, 3, 4, 6, 8, DEFAULT_TRUTHS];
const RISING_STEPS: u64 = 600_000;
/// While the default mode has found nothing, it tries these limits in turn, with far fewer steps.
const FALLBACK_TRUTHS: [usize; 4] = [14, 16, 18, 20];
const FALLBACK_STEPS: u64 = 100_000;

/// Runs the phases of a mode that end by themselves. Those of the default mode come first under `--all` too, so
/// that it is never behind.
pub(super) fn open(scheduler: &Scheduler<'_>, options: &Options) -> Incumbents {
    let problem = &scheduler.context.problem;
    let mut incumbents = Incumbents::new(problem.targets.len());
    if options.plain || matches!(options.mode, Mode::MaxTruths(_)) {
        scheduler.run(main_phase(problem.board, options), &mut incumbents);
        return incumbents;
    }
    if problem.board.rules().is_classic() || !options.targets.is_empty() {
        scheduler.run(Phase::new(Method::Smallest, DEFAULT_TRUTHS).capped(DEFAULT_STEPS), &mut incumbents);
    } else {
        for most in RISING_TRUTHS {
            scheduler.run(Phase::new(Method::Smallest, most).capped(FALLBACK_STEPS), &mut incumbents);
            if incumbents.steps > RISING_STEPS && !incumbents.logics.is_empty() {
                return incumbents;
            }
        }
    }
    scheduler.add_prolific(&mut incumbents);
    if plain::fits(problem.board) {
        add_rank0_logics(scheduler, &mut incumbents);
    }
    let larger = FALLBACK_TRUTHS.map(|most| Phase::new(Method::Smallest, most).capped(FALLBACK_STEPS));
    let any_logic = Phase::new(Method::FirstLogic, problem.board.set_count()).until(Goal::AnyLogic);
    // A prolific logic is seldom smallest, so it does not stand in for a smaller one.
    for phase in larger {
        if incumbents.logics.iter().all(|logic| logic.is_prolific && logic.size() > phase.max_truths) {
            scheduler.run(phase, &mut incumbents);
        }
    }
    if incumbents.logics.is_empty() {
        scheduler.run(any_logic, &mut incumbents);
    }
    incumbents
}

/// Whether a mode goes on after [`open`].
pub(super) fn is_endless(options: &Options) -> bool {
    options.mode == Mode::All && !options.plain
}

/// Gives every target a logic, and then ever smaller ones.
pub(super) fn go_on(scheduler: &Scheduler<'_>, incumbents: &mut Incumbents) {
    let any_size = scheduler.context.problem.board.set_count();
    scheduler.run(Phase::new(Method::Counted, any_size), incumbents);
    scheduler.run(Phase::new(Method::FirstLogic, any_size), incumbents);
    // The trees are too large to finish, so it is the heuristics that make the logics smaller.
    scheduler.run(Phase { heuristics_period: 1, ..Phase::new(Method::Smallest, any_size) }, incumbents);
}

/// The phase that looks for a smallest logic within a mode's limit.
pub(super) fn main_phase(board: &Board, options: &Options) -> Phase {
    let (method, default_truths) = match options.plain {
        true => (Method::Plain { max_raw_rank: options.max_rank }, PLAIN_TRUTHS),
        false => (Method::Smallest, DEFAULT_TRUTHS),
    };
    match options.mode {
        Mode::MaxTruths(most) => Phase::new(method, most.min(board.set_count())),
        Mode::Default => Phase::new(method, default_truths).capped(DEFAULT_STEPS),
        Mode::All => Phase::new(method, board.set_count()),
    }
}

/// The phase for alternatives of any size, where they must not hold up the rest.
pub(super) fn brief_phase(board: &Board) -> Phase {
    Phase::new(Method::Smallest, board.set_count()).capped(FALLBACK_STEPS)
}

/// Adds plain logics of rank 0, such as SK loops and MSLS, for the targets that have no small logic.
///
/// The lower bounds that this proves hold for plain logic only, so it works on a copy of the bounds.
fn add_rank0_logics(scheduler: &Scheduler<'_>, incumbents: &mut Incumbents) {
    let mut plain = Incumbents { bounds: incumbents.bounds.clone(), ..Incumbents::new(0) };
    for bounds in &mut plain.bounds {
        if bounds.at_most.is_some_and(|size| size <= DEFAULT_TRUTHS) {
            // This counts as settled, so it is passed over.
            bounds.at_least = DEFAULT_TRUTHS;
        }
    }
    let phase = Phase::new(Method::Plain { max_raw_rank: Some(0) }, DEFAULT_RANK0_TRUTHS);
    scheduler.run(phase.capped(DEFAULT_STEPS), &mut plain);
    incumbents.stopped |= plain.stopped;
    plain.logics.into_iter().for_each(|logic| incumbents.offer(logic));
}
