//! What is searched: a position in dense numbers, what it means to deny a target, and the exact test.
//!
//! This is the one place that knows which sets a candidate is in. The layers below ask the [`Board`].

mod assumption;
mod board;
mod oracle;
mod targets;

use truthlink_sets::{Candidates, Conclusion, Position, SolutionCount, Solutions};
use typed_index_collections::TiSlice;

pub(crate) use self::assumption::Assumption;
pub(crate) use self::board::{Board, CandidateId, Grid, Members, NO_DIGIT, SetId, Truths};
pub(crate) use self::oracle::Oracle;
pub(crate) use self::targets::{TargetId, TargetSet};

use crate::error::SearchError;
use crate::monitor::Monitor;

/// A position's solutions, unless the monitor stops a long search for them.
pub(crate) fn solutions(position: &Position, monitor: &dyn Monitor) -> Result<Solutions, SearchError> {
    Solutions::until(position, &|| monitor.stop()).ok_or(SearchError::Unsolved)
}

/// The same, for work that needs exactly one.
pub(crate) fn only_solution(position: &Position, monitor: &dyn Monitor) -> Result<Solutions, SearchError> {
    let found = solutions(position, monitor)?;
    match found.count() {
        SolutionCount::One => Ok(found),
        count => Err(SearchError::NotOneSolution(count)),
    }
}

/// What every task of a search reads, and none changes.
#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub board: &'a Board,
    pub solutions: &'a Solutions,
    /// The open candidates of one solution.
    pub solution: Members,
    pub targets: &'a TiSlice<TargetId, Conclusion>,
    /// The limit on each elimination's rank. A plain search has its own limit, on raw rank.
    pub max_rank: Option<u8>,
    /// Truths that every logic must have.
    pub forced: Truths,
    /// When alternatives are sought: each target's logics so far, of which no superset is wanted.
    pub listed: Option<&'a TiSlice<TargetId, Vec<Truths>>>,
}

impl<'a> Problem<'a> {
    /// A problem with no limit on rank, no forced truths and no logics listed.
    pub fn new(board: &'a Board, solutions: &'a Solutions, targets: &'a [Conclusion]) -> Self {
        Self {
            board,
            solutions,
            solution: board.numbered(solutions.first().unwrap_or_default()),
            targets: TiSlice::from_ref(targets),
            max_rank: None,
            forced: Truths::EMPTY,
            listed: None,
        }
    }

    /// The candidates that are in no solution, whether or not they are targets.
    pub fn false_candidates(&self) -> Candidates {
        self.board.position.candidates() - self.solutions.possible()
    }

    pub fn conclusions(&self, targets: impl IntoIterator<Item = TargetId>) -> Vec<Conclusion> {
        targets.into_iter().map(|target| self.targets[target]).collect()
    }

    pub fn listed_for(&self, target: TargetId) -> &'a [Truths] {
        self.listed.map_or(&[], |listed| &listed[target])
    }
}
