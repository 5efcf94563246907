//! A position's open candidates and sets, numbered densely for the hot loops.

use pulp::Arch;
use truthlink_rank::{Logic, VirtualTruth};
use truthlink_sets::{Bits, Candidate, Candidates, Indexed, NativeSet, NativeSets, Position};

use crate::vector::{Table, WORDS, table};

/// A set of the board's sets: its open native ones, then its virtual truths.
pub(crate) type Truths = Bits<8>;
/// A set of the board's candidates.
pub(crate) type Members = Bits<12>;

const CLOSED: u16 = u16::MAX;

pub(crate) struct Board {
    pub position: Position,
    pub arch: Arch,
    pub candidates: Vec<Candidate>,
    pub native: Vec<NativeSet>,
    pub virtual_truths: Vec<VirtualTruth>,
    /// By candidate: its four native sets.
    pub sets_of: Vec<[u16; 4]>,
    /// By set: its candidates.
    pub members: Vec<Members>,
    /// The candidates that have been removed since it was numbered.
    pub gone: Members,
    /// The sets that may be truths, those that are forced among them.
    pub allowed: Truths,
    /// `rivalry[x * padded + y]` is all ones if the candidates differ and share a native set, else 0.
    rivalry: Table<u16>,
    candidate_numbers: [u16; Candidate::COUNT],
}

impl Board {
    pub fn new(
        position: &Position,
        allowed: NativeSets,
        virtual_truths: Vec<VirtualTruth>,
        arch: Arch,
    ) -> Self {
        let candidates: Vec<Candidate> = position.open_candidates().iter().collect();
        let native: Vec<NativeSet> =
            candidates.iter().flat_map(|x| x.sets()).collect::<NativeSets>().iter().collect();
        let mut board = Self {
            position: *position,
            arch,
            allowed: (0..native.len()).filter(|&set| allowed.contains(native[set])).collect(),
            members: vec![Members::EMPTY; native.len()],
            candidate_numbers: numbering(&candidates),
            gone: Members::EMPTY,
            sets_of: Vec::new(),
            rivalry: table(0, 0),
            candidates,
            native,
            virtual_truths,
        };
        let set_numbers: [u16; NativeSet::COUNT] = numbering(&board.native);
        board.sets_of =
            board.candidates.iter().map(|x| x.sets().map(|set| set_numbers[set.index()])).collect();
        for (candidate, sets) in board.sets_of.iter().enumerate() {
            sets.iter().for_each(|&set| board.members[usize::from(set)].insert(candidate));
        }
        let padded = board.padded();
        board.rivalry = table(0, board.candidates.len() * padded);
        for candidate in 0..board.candidates.len() {
            for rival in board.rivals(candidate) {
                board.rivalry[candidate * padded + rival] = u16::MAX;
            }
        }
        for index in 0..board.virtual_truths.len() {
            board.allowed.insert(board.members.len());
            board.members.push(board.numbered(board.virtual_truths[index].candidates));
        }
        board
    }

    /// Moves to a position with fewer candidates, keeping the numbering. Returns all that are gone.
    pub fn narrow(&mut self, position: &Position) -> Members {
        self.gone |= self.numbered(self.position.candidates() - position.candidates());
        self.position = *position;
        self.members.iter_mut().for_each(|members| *members -= self.gone);
        let open = self.numbered(position.open_candidates());
        self.allowed = self.allowed.iter().filter(|&set| self.members[set].intersects(&open)).collect();
        self.gone
    }

    /// How many sets it has, native and virtual.
    pub fn set_count(&self) -> usize {
        self.members.len()
    }

    /// The length of a table of candidates.
    #[inline(always)]
    pub fn padded(&self) -> usize {
        self.candidates.len().next_multiple_of(WORDS)
    }

    #[inline(always)]
    pub fn rivalry(&self, candidate: usize) -> &[u16] {
        &self.rivalry[candidate * self.padded()..][..self.padded()]
    }

    /// The other candidates of a candidate's four sets.
    pub fn rivals(&self, candidate: usize) -> Members {
        let [a, b, c, d] = self.sets_of[candidate].map(|set| self.members[usize::from(set)]);
        (a | b | c | d).without(candidate)
    }

    pub fn candidate_number(&self, candidate: Candidate) -> Option<usize> {
        Some(self.candidate_numbers[candidate.index()]).filter(|&number| number != CLOSED).map(usize::from)
    }

    /// The open ones among some candidates.
    pub fn numbered(&self, candidates: Candidates) -> Members {
        candidates.iter().filter_map(|candidate| self.candidate_number(candidate)).collect()
    }

    pub fn named(&self, members: Members) -> Candidates {
        members.iter().map(|member| self.candidates[member]).collect()
    }

    /// These truths, in the same order, with every other native set as a link.
    pub fn logic(&self, truths: Truths) -> Logic {
        let native: NativeSets = truths.iter().filter_map(|set| self.native.get(set).copied()).collect();
        let mut logic = Logic::new(native, NativeSets::full() - native);
        let indices = truths.iter().filter_map(|set| set.checked_sub(self.native.len()));
        logic.virtual_truths = indices.map(|index| self.virtual_truths[index].clone()).collect();
        logic
    }
}

fn numbering<T: Indexed, const COUNT: usize>(open: &[T]) -> [u16; COUNT] {
    let mut numbers = [CLOSED; COUNT];
    for (number, value) in open.iter().enumerate() {
        numbers[value.index()] = number as u16;
    }
    numbers
}
