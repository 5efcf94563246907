//! Chooses where a net splits into cases.
//!
//! Each possible split is scored by following its cases one level down. A first tree always takes the best
//! score, and a beam search with a bound then tries to beat it.

use std::rc::Rc;

use itertools::Itertools;
use truthlink_rank::{Budget, MOST_CITED, Stopped, Truth};
use truthlink_sets::{Candidate, Candidates, SetKind};

use super::facts::{Cause, Fact, Goal, State};
use crate::board::Board;

/// The most cases that one step can combine. `rank` limits what such a step cites, and the split truth is one of those.
const MOST_JOINED: usize = MOST_CITED - 1;
/// Rough costs in words: of a fact, of each of its causes, and of opening and closing a case.
const FACT_COST: usize = 7;
const CAUSE_COST: usize = 3;
const CASE_COST: usize = 8;
/// Nobody would read a longer net.
const MOST_COST: usize = 20_000;
/// How many splits the beam search tries at each of the first levels, and its budget.
const BEAM: [usize; 3] = [5, 3, 2];
const BEAM_STEPS: u64 = 12_000;
/// How many asides the beam search tries at each of the first levels.
const ASIDES: [usize; 6] = [2, 2, 2, 1, 1, 1];

/// Whether a net may split into cases.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Splits {
    None,
    Any,
}

/// How a case ends, and the facts that directly cause that end.
pub(super) struct Tree {
    pub end: End,
    pub causes: Vec<Cause>,
    cost: usize,
}

pub(super) enum End {
    /// The causes strike out the victims.
    Goal,
    /// The causes leave this truth with no candidate.
    Emptied(Truth),
    /// The causes leave these candidates in a truth, and each case supposes some of them.
    Split { truth: Truth, left: Candidates, cases: Vec<(Rc<Fact>, Tree)> },
    /// The first case supposes any one of the `refuted` candidates, and reaches a contradiction. The second case
    /// continues without them. A split would repeat the same chain for each candidate.
    Aside { refuted: Candidates, cases: Vec<(Rc<Fact>, Tree)> },
}

impl Tree {
    fn new(end: End, causes: Vec<Cause>, level: usize) -> Self {
        let mut tree = Self { end, causes, cost: 0 };
        let own = tree.facts_behind().into_iter().filter(|fact| fact.level == level);
        tree.cost = own.map(|fact| FACT_COST + CAUSE_COST * fact.causes.len()).sum::<usize>()
            + CASE_COST
            + CAUSE_COST * tree.causes.len()
            + tree.cases().iter().map(|(_, case)| case.cost).sum::<usize>();
        tree
    }

    /// The leaf for a state that has met its goal or emptied a truth. If the state has done both, the shorter one to
    /// tell.
    pub fn closed(board: &Board<'_>, state: &State, goal: Goal) -> Option<Self> {
        let met = match goal {
            Goal::AllOf(victims) if state.meets(goal) => Some((End::Goal, state.causes(board, victims))),
            _ => None,
        };
        let failed = state.emptied(board).map(|truth| (End::Emptied(truth), state.causes_in(board, truth)));
        let trees = met.into_iter().chain(failed).map(|(end, causes)| Self::new(end, causes, state.level));
        trees.min_by_key(|tree| tree.cost)
    }

    pub fn cases(&self) -> &[(Rc<Fact>, Self)] {
        match &self.end {
            End::Split { cases, .. } | End::Aside { cases, .. } => cases,
            _ => &[],
        }
    }

    /// The causes of this case's end, and of the end of every case below it.
    fn all_causes(&self) -> Vec<&Cause> {
        self.causes.iter().chain(self.cases().iter().flat_map(|(_, case)| case.all_causes())).collect()
    }

    /// Every fact that the tree needs. Each comes after its own causes, and longer chains come before shorter ones.
    pub fn facts_behind(&self) -> Vec<Rc<Fact>> {
        fn visit<'a>(causes: impl IntoIterator<Item = &'a Cause>, order: &mut Vec<Rc<Fact>>) {
            for Cause { fact, .. } in causes.into_iter().sorted_by_key(|cause| cause.fact.length).rev() {
                if !order.iter().any(|known| Rc::ptr_eq(known, fact)) {
                    visit(&fact.causes, order);
                    order.push(Rc::clone(fact));
                }
            }
        }
        let mut order = Vec::new();
        visit(self.all_causes(), &mut order);
        order
    }

    /// Each use that the tree makes of a fact.
    pub fn uses(&self) -> Vec<Cause> {
        let facts = self.facts_behind();
        facts.iter().flat_map(|fact| &fact.causes).chain(self.all_causes()).cloned().collect()
    }

    /// The candidates that the tree needs the supposition to strike out. `None` if the tree also relies on the supposed
    /// candidate itself being true.
    pub fn struck_by(&self, supposed: &Rc<Fact>) -> Option<Candidates> {
        let mut own = self.uses().into_iter().filter(|cause| Rc::ptr_eq(&cause.fact, supposed));
        own.try_fold(Candidates::EMPTY, |all, cause| (!cause.struck.is_empty()).then(|| all | cause.struck))
    }

    /// The supposed candidate, and each of `others` that the same tree refutes, because it strikes out all the
    /// candidates that the tree needs struck.
    pub fn also_refutes(&self, board: &Board<'_>, supposed: &Rc<Fact>, others: Candidates) -> Candidates {
        let Some(struck) = self.struck_by(supposed) else { return supposed.holds };
        others.iter().filter(|&other| struck.is_subset(&board.seen_by(other))).collect::<Candidates>()
            | supposed.holds
    }
}

/// One way to split a truth, with each case followed as far as it goes.
struct Split {
    truth: Truth,
    left: Candidates,
    cases: Vec<(Rc<Fact>, State)>,
}

impl Split {
    /// A truth's candidates one by one, and also grouped by each kind of link that holds several.
    fn all(
        board: &Board<'_>,
        state: &State,
        (truth, left): (Truth, Candidates),
        goal: Goal,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Self>, Stopped> {
        let by_kind = |kind: SetKind| {
            let group = |x: Candidate| match board.rules().set_of(x, kind) {
                Some(set) if board.limits.contains(set) => left & board.rules().members(set),
                _ => Candidates::of(x),
            };
            left.iter().map(group).unique().collect_vec()
        };
        let mut partitions = vec![left.iter().map(Candidates::of).collect_vec()];
        if matches!(truth, Truth::Native(_)) {
            partitions.extend(SetKind::ALL.map(by_kind));
        }
        // Single candidates that all fail can be combined by counting, so `MOST_JOINED` does not apply to them.
        let can_join = |groups: &Vec<Candidates>| {
            (2..=MOST_JOINED).contains(&groups.len())
                || goal == Goal::Contradiction && groups.len() == left.len()
        };
        let split = |groups: Vec<Candidates>| {
            budget.spend(groups.len() as u64 * board.case_steps())?;
            let case = |group| {
                let mut state = state.clone();
                let supposed = state.suppose_case(board, left, group);
                state.propagate(board, goal);
                (supposed, state)
            };
            Ok(Self { truth, left, cases: groups.into_iter().map(case).collect() })
        };
        partitions.into_iter().unique().filter(can_join).map(split).collect()
    }

    /// An estimate of the words that the split would take.
    fn score(&self, board: &Board<'_>) -> usize {
        let of_case = |(_, state): &(Rc<Fact>, State)| match Tree::closed(board, state, Goal::Contradiction) {
            Some(tree) => tree.cost,
            None => guess(board, state),
        };
        self.cases.iter().map(of_case).sum()
    }

    fn join(&self, board: &Board<'_>, state: &State, cases: Vec<(Rc<Fact>, Tree)>) -> Tree {
        let end = End::Split { truth: self.truth, left: self.left, cases };
        Tree::new(end, state.causes_in(board, self.truth), state.level)
    }
}

/// An estimate of the words that an unfinished case would take, which grows with the choices left in it.
fn guess(board: &Board<'_>, state: &State) -> usize {
    100 + state.open(board).map(|(_, left)| left.len().saturating_sub(1)).sum::<usize>().pow(2)
}

/// Several candidates that fail by the same chain, and the state without them.
struct Aside {
    refuted: Candidates,
    failure: (Rc<Fact>, Tree),
    rest: (Rc<Fact>, State),
}

impl Aside {
    fn all(board: &Board<'_>, state: &State, budget: &mut Budget<'_>) -> Result<Vec<Self>, Stopped> {
        let open: Candidates = state.open(board).flat_map(|(_, left)| left).collect();
        let mut asides: Vec<Self> = Vec::new();
        for candidate in open {
            budget.spend(board.case_steps())?;
            let mut case = state.clone();
            let supposed = case.suppose_true(board, candidate);
            case.propagate(board, Goal::Contradiction);
            let Some(tree) = Tree::closed(board, &case, Goal::Contradiction) else { continue };
            // Group only candidates of one digit, since a mixture of digits and cells is hard to hold in mind.
            let alike = open.iter().filter(|x| x.digit() == candidate.digit()).collect();
            let refuted = tree.also_refutes(board, &supposed, alike);
            if refuted.len() > 1 && asides.iter().all(|known| known.refuted != refuted) {
                let mut rest = state.clone();
                let fact = rest.refute(refuted);
                rest.propagate(board, Goal::Contradiction);
                asides.push(Self { refuted, failure: (supposed, tree), rest: (fact, rest) });
            }
        }
        asides.sort_by_cached_key(|aside| aside.failure.1.cost + guess(board, &aside.rest.1));
        Ok(asides)
    }
}

/// The trees that split a truth once, each with the wanted candidates that all of its cases remove.
pub(super) fn split_once(
    board: &Board<'_>,
    truth: Truth,
    wanted: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Vec<(Tree, Candidates)>, Stopped> {
    let state = State::new(board);
    let left = board.logic.truth_members(board.position, truth) & state.alive;
    let close = |split: Split| {
        let possible = split.cases.iter().filter(|(_, case)| case.emptied(board).is_none());
        let victims = possible.fold(wanted, |victims, (_, case)| victims - case.alive);
        let case = |(supposed, case): &(Rc<Fact>, State)| {
            Some((Rc::clone(supposed), Tree::closed(board, case, Goal::AllOf(victims))?))
        };
        let cases = split.cases.iter().map(case).collect::<Option<_>>().filter(|_| !victims.is_empty())?;
        Some((split.join(board, &state, cases), victims))
    };
    Ok(Split::all(board, &state, (truth, left), Goal::AllOf(wanted), budget)?
        .into_iter()
        .filter_map(close)
        .collect())
}

/// A tree in which every case of a state fails, unless it would be too long.
pub(super) fn refute(
    board: &Board<'_>,
    mut state: State,
    splits: Splits,
    budget: &mut Budget<'_>,
) -> Result<Option<Tree>, Stopped> {
    budget.spend(board.case_steps())?;
    state.propagate(board, Goal::Contradiction);
    if splits == Splits::None {
        return Ok(Tree::closed(board, &state, Goal::Contradiction));
    }
    let mut best = None;
    search(board, &state, usize::MAX, MOST_COST, &mut best, budget)?;
    if let Some(bound) = best.as_ref().map(|first| first.cost) {
        // If this budget runs out, keep the best tree so far.
        _ = budget.capped(BEAM_STEPS, |budget| search(board, &state, 0, bound, &mut best, budget));
    }
    Ok(best)
}

/// Searches for a tree that costs less than `bound`, and keeps the cheapest in `best`. Below the levels that `BEAM`
/// lists, the search follows only the split with the best score.
fn search(
    board: &Board<'_>,
    state: &State,
    depth: usize,
    mut bound: usize,
    best: &mut Option<Tree>,
    budget: &mut Budget<'_>,
) -> Result<(), Stopped> {
    if let Some(tree) = Tree::closed(board, state, Goal::Contradiction) {
        if tree.cost < bound {
            *best = Some(tree);
        }
        return Ok(());
    }
    let deeper = depth.saturating_add(1);
    if let Some(&width) = ASIDES.get(depth) {
        for Aside { refuted, failure, rest: (fact, rest) } in
            Aside::all(board, state, budget)?.into_iter().take(width)
        {
            let mut found = None;
            search(board, &rest, deeper, bound.saturating_sub(failure.1.cost), &mut found, budget)?;
            let is_needed = |tree: &Tree| tree.facts_behind().iter().any(|used| Rc::ptr_eq(used, &fact));
            let Some(tree) = found.filter(is_needed) else { continue };
            let tree = Tree::new(
                End::Aside { refuted, cases: vec![failure, (fact, tree)] },
                Vec::new(),
                state.level,
            );
            if tree.cost < bound {
                bound = tree.cost;
                *best = Some(tree);
            }
        }
    }
    let mut splits = Vec::new();
    for open in state.open(board) {
        splits.extend(Split::all(board, state, open, Goal::Contradiction, budget)?);
    }
    splits.sort_by_cached_key(|split| split.score(board));
    let width = BEAM.get(depth).copied().unwrap_or(1);
    'splits: for split in splits.iter().take(width) {
        let (mut cases, mut spent) = (Vec::new(), CASE_COST);
        for (supposed, case) in &split.cases {
            let mut found = None;
            if spent + CASE_COST < bound {
                search(board, case, deeper, bound - spent, &mut found, budget)?;
            }
            let Some(tree) = found else { continue 'splits };
            spent += tree.cost;
            cases.push((Rc::clone(supposed), tree));
        }
        cases.sort_by_key(|(_, tree)| tree.cost);
        let tree = split.join(board, state, cases);
        if tree.cost < bound {
            bound = tree.cost;
            *best = Some(tree);
        }
    }
    Ok(())
}
