//! Small logics found by singles alone, in a few microseconds each.
//!
//! Suppose a target true, and place the singles that follow until some set is empty. That set and the singles that it
//! rests on are a logic, which Berthier calls a braid: "Pattern-Based Constraint Satisfaction and Logic Puzzles" (2012).
//! The single that rests on the fewest others is placed first, as in Dijkstra's algorithm, so the braid is short. It need
//! not be the shortest, and it bounds nothing from below.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use truthlink_sets::Indexed;
use typed_index_collections::TiVec;

use crate::problem::{Board, CandidateId, Members, SetId, Truths};

/// A bit for each single that has been placed, by its turn.
type Singles = u64;

/// The count of a set that is filled, and so must never be taken for a single.
const FILLED: u16 = u16::MAX;

/// What is left of a native set.
#[derive(Clone, Copy, Default)]
struct Rest {
    count: u16,
    /// The sum of the numbers of its candidates, which names the last of them.
    sum: u16,
}

pub(super) struct Braids<'a> {
    board: &'a Board,
    whole: TiVec<SetId, Rest>,
    rest: TiVec<SetId, Rest>,
    /// By set: the singles that have struck its candidates, with all that those rest on.
    needs: TiVec<SetId, Singles>,
    struck: Members,
    /// The sets of the singles, by turn.
    singles: Vec<SetId>,
    /// The sets that have one candidate left, each with the number of singles that it needs in its upper half.
    waiting: BinaryHeap<Reverse<u32>>,
    /// The sets that the latest single has left with one candidate or none, some of them twice.
    touched: Vec<SetId>,
    touched_count: usize,
    /// The empty set that needs the fewest singles, if fewer than `fewest`, with those singles.
    empty: Option<(SetId, Singles)>,
    fewest: u32,
}

impl<'a> Braids<'a> {
    pub fn new(board: &'a Board) -> Self {
        let rest = |set: SetId| {
            let add =
                |rest: Rest, x: CandidateId| Rest { count: rest.count + 1, sum: rest.sum + x.index() as u16 };
            board.members(set).iter().fold(Rest::default(), add)
        };
        let whole: TiVec<SetId, Rest> = board.native_sets().map(rest).collect();
        Self {
            board,
            rest: whole.clone(),
            needs: vec![0; whole.len()].into(),
            touched: vec![SetId::from_index(0); 2 * whole.len() + 1],
            touched_count: 0,
            whole,
            struck: Members::EMPTY,
            singles: Vec::new(),
            waiting: BinaryHeap::new(),
            empty: None,
            fewest: 0,
        }
    }

    /// The truths of a braid that eliminates a candidate, if one of at most so many is found.
    pub fn against(&mut self, target: CandidateId, most_truths: usize) -> Option<Truths> {
        self.rest.raw.copy_from_slice(&self.whole.raw);
        self.needs.raw.fill(0);
        self.singles.clear();
        self.waiting.clear();
        (self.struck, self.empty, self.fewest) = (self.board.gone, None, most_truths as u32);
        self.place(target, 0);
        while self.singles.len() < Singles::BITS as usize
            && let Some(Reverse(next)) = self.waiting.pop()
        {
            let (count, set) = (next >> 16, SetId::from_index(next as usize & 0xffff));
            if count + 1 >= self.fewest {
                break;
            } else if self.rest[set].count == 1 {
                let needs = self.needs[set] | 1 << self.singles.len();
                self.singles.push(set);
                self.place(CandidateId::from_index(self.rest[set].sum.into()), needs);
            }
        }
        let (empty, needs) = self.empty?;
        let needed = self.singles.iter().enumerate().filter(|(turn, _)| needs >> turn & 1 == 1);
        Some(needed.map(|(_, &set)| set).chain([empty]).collect())
    }

    fn place(&mut self, candidate: CandidateId, needs: Singles) {
        let board = self.board;
        board.sets_of(candidate).iter().for_each(|&set| self.rest[set].count = FILLED);
        let rivals = board.rivals(candidate) - self.struck;
        self.struck |= rivals;
        for rival in rivals {
            // A fixed number of sets lets the loop be unrolled.
            match <&[SetId; 4]>::try_from(board.sets_of(rival)) {
                Ok(four) => self.strike(rival, four, needs),
                Err(_) => self.strike(rival, board.sets_of(rival), needs),
            }
        }
        for &set in &self.touched[..std::mem::take(&mut self.touched_count)] {
            let count = self.needs[set].count_ones();
            if self.rest[set].count == 0 && count < self.fewest {
                (self.empty, self.fewest) = (Some((set, self.needs[set])), count);
            } else if count + 1 < self.fewest {
                self.waiting.push(Reverse(count << 16 | set.index() as u32));
            }
        }
    }

    #[inline(always)]
    fn strike(&mut self, candidate: CandidateId, sets: &[SetId], needs: Singles) {
        for &set in sets {
            let rest = &mut self.rest[set];
            (rest.count, rest.sum) = (rest.count - 1, rest.sum - candidate.index() as u16);
            self.needs[set] |= needs;
            // Most strikes leave no single, and this lists those that do with no branch to mispredict.
            self.touched[self.touched_count] = set;
            self.touched_count += usize::from(rest.count <= 1);
        }
    }
}
