//! What the clues and sums add to the gains of the tabu walk.
//!
//! A candidate *completes* a clue if the clue would be filled rightly with that candidate in its cell, and all else as
//! it stands. It then earns the clue's price. So lifting a candidate of a clue that is met costs that price, and
//! the walk mends a clue as it mends a hole.

use truthlink_sets::{Bits, Candidate, Cell, Digit, Fillings, Indexed};

use crate::problem::{Board, CandidateId, Grid, Members, NO_DIGIT, SetId};

struct Clue {
    fillings: &'static Fillings,
    /// Where its layers start in `completions`.
    start: usize,
    cover: i32,
    price: i32,
    is_met: bool,
}

pub(super) struct ClueGains<'a> {
    board: &'a Board,
    grid: Grid,
    /// The clues that the walk heeds.
    clues: Vec<Clue>,
    /// By [`Cell::index`]: its clues.
    at_cell: Vec<Bits<7>>,
    /// The clues whose cells have changed.
    stale: Bits<7>,
    /// For each layer of each clue, the digits that complete it.
    completions: Vec<u16>,
    /// The totals over the clues that are not met.
    pub cover: i32,
    pub price: i32,
}

impl<'a> ClueGains<'a> {
    pub fn new(board: &'a Board) -> Self {
        let (clues, at_cell, completions) = (Vec::new(), Vec::new(), Vec::new());
        Self {
            board,
            grid: [NO_DIGIT; Cell::COUNT],
            clues,
            at_cell,
            stale: Bits::EMPTY,
            completions,
            cover: 0,
            price: 0,
        }
    }

    /// Starts from a near-solution, with each clue's cover and price. The next [`update`](Self::update) gives all the gains.
    pub fn restart(&mut self, placed: Members, weight: impl Fn(SetId) -> (u16, u16)) {
        (self.grid, self.cover, self.price) = (self.board.grid(placed), 0, 0);
        self.clues.clear();
        self.completions.clear();
        self.at_cell.clear();
        self.at_cell.resize(Cell::COUNT, Bits::EMPTY);
        for (set, fillings) in self.board.clues() {
            if let (cover, price @ 1..) = weight(set) {
                fillings.cells().iter().for_each(|cell| self.at_cell[cell.index()].insert(self.clues.len()));
                let start = self.completions.len();
                self.clues.push(Clue {
                    fillings,
                    start,
                    cover: cover.into(),
                    price: price.into(),
                    is_met: true,
                });
                self.completions.resize(start + fillings.layers().len(), 0);
            }
        }
        self.stale = (0..self.clues.len()).collect();
    }

    #[inline]
    pub fn toggle(&mut self, candidate: CandidateId, is_placed: bool) {
        let candidate = self.board.candidate(candidate);
        if let Some(&clues) = self.at_cell.get(candidate.cell().index()) {
            self.grid[candidate.cell().index()] =
                if is_placed { candidate.digit().index() as u8 } else { NO_DIGIT };
            self.stale |= clues;
        }
    }

    /// Brings the totals up to date, and tells each change in what a candidate earns. Returns the work done.
    #[inline(always)]
    pub fn update(&mut self, mut earns: impl FnMut(CandidateId, i32)) -> u64 {
        let (mut found, mut work) = ([0; Cell::COUNT], 0);
        for index in std::mem::take(&mut self.stale) {
            let clue = &mut self.clues[index];
            let layers = clue.fillings.layers();
            clue.fillings.completions(&self.grid, &mut found[..layers.len()]);
            for ((&cell, &new), old) in layers.iter().zip(&found).zip(&mut self.completions[clue.start..]) {
                let mut changed = std::mem::replace(old, new) ^ new;
                while changed != 0 {
                    let digit = changed.trailing_zeros() as usize;
                    changed &= changed - 1;
                    if let Some(id) = self.board.candidate_id(Candidate::new(cell, Digit::from_index(digit)))
                    {
                        earns(id, if new >> digit & 1 == 1 { clue.price } else { -clue.price });
                    }
                }
            }
            let is_met = found[0] >> self.grid[layers[0].index()] & 1 == 1;
            let change = i32::from(std::mem::replace(&mut clue.is_met, is_met)) - i32::from(is_met);
            self.cover += change * clue.cover;
            self.price += change * clue.price;
            work += 1 + layers.len().pow(2) as u64 / 8;
        }
        work
    }
}
