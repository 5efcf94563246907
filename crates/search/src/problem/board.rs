//! A position's open candidates and sets, numbered densely for the hot loops.

use truthlink_rank::{Logic, VirtualTruth};
use truthlink_sets::{
    Candidate, Candidates, Cell, Digits, Fillings, Indexed, Mask, NativeSet, NativeSets, Position, Rules,
};
use typed_index_collections::{TiSlice, TiVec};

use crate::id::id_type;
use crate::mip::Variable;
use crate::options::Options;
use crate::simd::{Aligned, WORDS, aligned, bits_of};
use crate::techniques::virtuals;

id_type!(
    /// An open candidate's number on a board.
    CandidateId < Candidate::COUNT
);

id_type!(
    /// A set's number on a board. The open native sets come first, then the virtual truths, and then the open clues and sums.
    SetId < 1024
);

/// Some of a board's candidates.
pub(crate) type Members = Mask<CandidateId, 12>;
/// Some of a board's sets.
pub(crate) type Truths = Mask<SetId, 16>;

/// Virtual truths bring a board up to at most so many sets.
const MOST_WITH_VIRTUAL: usize = 512;

/// Each cell's [`Digit::index`](truthlink_sets::Digit), or [`NO_DIGIT`].
pub(crate) type Grid = [u8; Cell::COUNT];
pub(crate) const NO_DIGIT: u8 = 9;

impl CandidateId {
    /// Stands for no candidate, in tables where an `Option` would double the width.
    pub const NONE: Self = Self(u16::MAX);
}

impl SetId {
    /// The variable that makes this set a truth. Every model starts with one for each set.
    #[inline(always)]
    pub fn truth_variable(self) -> Variable {
        Variable::from_index(self.index())
    }

    /// The inverse of [`truth_variable`](Self::truth_variable).
    #[inline(always)]
    pub fn of_truth_variable(variable: Variable) -> Self {
        Self::from_index(variable.index())
    }
}

pub(crate) struct Board {
    pub position: Position,
    /// The sets that may be truths, the forced ones among them.
    pub allowed: Truths,
    /// The candidates that have been removed since the board was numbered.
    pub gone: Members,
    candidates: TiVec<CandidateId, Candidate>,
    /// By [`Candidate::index`]: its number, or `NONE` if it is not open.
    candidate_ids: [CandidateId; Candidate::COUNT],
    native: TiVec<SetId, NativeSet>,
    virtual_truths: Vec<VirtualTruth>,
    /// The open clues and sums, each with its place among the rules' clue truths.
    clues: Vec<(usize, &'static Fillings)>,
    /// The digits that were settled when the board was numbered.
    settled: Grid,
    /// By candidate: all its rivals. It is empty under the classic rules, where the sets give them as quickly.
    rivals: TiVec<CandidateId, Members>,
    /// The native sets of each candidate, end to end, and where each candidate's begin.
    sets_of: Vec<SetId>,
    starts: Vec<u16>,
    /// By candidate: its first four sets. One that has only three repeats the last.
    first_sets_of: TiVec<CandidateId, [SetId; 4]>,
    has_four_sets: bool,
    members: TiVec<SetId, Members>,
    /// A row of [`rival_mask`](Self::rival_mask) for each candidate.
    rival_masks: Aligned<u16>,
}

impl Board {
    /// The board with the sets that some options allow, and the virtual truths that they ask for.
    pub fn for_options(position: &Position, options: &Options) -> Self {
        let virtual_truths = virtuals::find(position, options, MOST_WITH_VIRTUAL);
        let mut board = Self::new(position, options.allowed(position), virtual_truths);
        board.add_clues(options.digits.unwrap_or_else(Digits::full));
        board
    }

    /// Adds the open clues and sums, and allows those whose candidates have only some digits.
    fn add_clues(&mut self, digits: Digits) {
        for (place, fillings) in self.rules().clue_truths().iter().enumerate() {
            let members = self.numbered(fillings.cells().candidates());
            if !members.is_empty() {
                let set = self.members.push_and_get_key(members);
                self.allowed.extend(self.named(members).digits().is_subset(&digits).then_some(set));
                self.clues.push((place, fillings));
            }
        }
    }

    /// A board with no clue or sum.
    pub fn new(position: &Position, allowed: NativeSets, virtual_truths: Vec<VirtualTruth>) -> Self {
        let candidates: TiVec<CandidateId, Candidate> = position.open_candidates().iter().collect();
        let native: TiVec<SetId, NativeSet> = position.open_sets().iter().collect();
        let mut candidate_ids = [CandidateId::NONE; Candidate::COUNT];
        candidates.iter_enumerated().for_each(|(id, candidate)| candidate_ids[candidate.index()] = id);
        let mut set_ids = [SetId(0); NativeSet::COUNT];
        native.iter_enumerated().for_each(|(id, set)| set_ids[set.index()] = id);
        let (mut sets_of, mut starts, mut first_sets_of) = (Vec::new(), vec![0], TiVec::new());
        for &candidate in &candidates {
            let start = sets_of.len();
            sets_of.extend(position.rules().sets_of(candidate).map(|set| set_ids[set.index()]));
            first_sets_of.push(std::array::from_fn(|at| sets_of[(start + at).min(sets_of.len() - 1)]));
            starts.push(sets_of.len() as u16);
        }
        let mut board = Self {
            position: *position,
            allowed: native.keys().filter(|&set| allowed.contains(native[set])).collect(),
            gone: Members::EMPTY,
            has_four_sets: starts.windows(2).all(|ends| ends[1] - ends[0] == 4),
            sets_of,
            first_sets_of,
            starts,
            members: vec![Members::EMPTY; native.len()].into(),
            rival_masks: aligned(0, 0),
            candidates,
            candidate_ids,
            native,
            virtual_truths,
            clues: Vec::new(),
            settled: [NO_DIGIT; Cell::COUNT],
            rivals: TiVec::new(),
        };
        let rules = position.rules();
        for candidate in
            position.candidates().iter().filter(|&x| candidate_ids[x.index()] == CandidateId::NONE)
        {
            board.settled[candidate.cell().index()] = candidate.digit().index() as u8;
        }
        if !rules.is_classic() {
            board.rivals = board.candidates.iter().map(|&x| board.numbered(rules.rivals(x))).collect();
        }
        for candidate in board.candidates() {
            for at in board.starts[candidate.index()]..board.starts[candidate.index() + 1] {
                board.members[board.sets_of[usize::from(at)]].insert(candidate);
            }
        }
        let width = board.padded_candidate_count();
        board.rival_masks = aligned(0, board.candidates.len() * width);
        for candidate in board.candidates() {
            for rival in board.rivals(candidate) {
                board.rival_masks[candidate.index() * width + rival.index()] = u16::MAX;
            }
        }
        for index in 0..board.virtual_truths.len() {
            let members = board.numbered(board.virtual_truths[index].candidates);
            board.allowed.insert(board.members.push_and_get_key(members));
        }
        board
    }

    /// Moves to a position with fewer candidates, keeping the numbering.
    pub fn narrow(&mut self, position: &Position) {
        self.gone |= self.numbered(self.position.candidates() - position.candidates());
        self.position = *position;
        self.members.iter_mut().for_each(|members| *members -= self.gone);
        let open = self.numbered(position.open_candidates());
        self.allowed = self.allowed.iter().filter(|&set| self.members[set].intersects(&open)).collect();
    }

    pub fn rules(&self) -> &'static Rules {
        self.position.rules()
    }

    pub fn candidate_count(&self) -> usize {
        self.candidates.len()
    }

    /// The length of a table of candidates for the vector kernels.
    #[inline(always)]
    pub fn padded_candidate_count(&self) -> usize {
        self.candidates.len().next_multiple_of(WORDS)
    }

    /// How many sets it has, of every kind.
    pub fn set_count(&self) -> usize {
        self.members.len()
    }

    pub fn native_count(&self) -> usize {
        self.native.len()
    }

    pub fn candidates(&self) -> impl Iterator<Item = CandidateId> + use<> {
        (0..self.candidate_count()).map(CandidateId::from_index)
    }

    pub fn sets(&self) -> impl Iterator<Item = SetId> + Clone + use<> {
        (0..self.set_count()).map(SetId::from_index)
    }

    pub fn native_sets(&self) -> impl Iterator<Item = SetId> + Clone + use<> {
        (0..self.native_count()).map(SetId::from_index)
    }

    #[inline(always)]
    pub fn virtual_sets(&self) -> impl Iterator<Item = SetId> + Clone + use<> {
        (self.native_count()..self.set_count() - self.clues.len()).map(SetId::from_index)
    }

    /// The open clues and sums.
    #[inline(always)]
    pub fn clues(&self) -> impl ExactSizeIterator<Item = (SetId, &'static Fillings)> {
        let first = self.set_count() - self.clues.len();
        self.clues
            .iter()
            .enumerate()
            .map(move |(at, &(_, fillings))| (SetId::from_index(first + at), fillings))
    }

    #[inline(always)]
    pub fn has_clues(&self) -> bool {
        !self.clues.is_empty()
    }

    /// A clue's or a sum's place among the rules' clue truths.
    pub fn clue_place(&self, set: SetId) -> Option<usize> {
        (set.index() + self.clues.len()).checked_sub(self.set_count()).map(|at| self.clues[at].0)
    }

    /// The settled digits, and those of some candidates.
    pub fn grid(&self, placed: Members) -> Grid {
        let mut grid = self.settled;
        placed
            .iter()
            .map(|id| self.candidates[id])
            .for_each(|x| grid[x.cell().index()] = x.digit().index() as u8);
        grid
    }

    #[inline(always)]
    pub fn members(&self, set: SetId) -> Members {
        self.members[set]
    }

    /// A candidate's native sets.
    #[inline(always)]
    pub fn sets_of(&self, candidate: CandidateId) -> &[SetId] {
        &self.sets_of[self.starts[candidate.index()].into()..self.starts[candidate.index() + 1].into()]
    }

    /// Whether each candidate is in just four sets, and there is no ban or clue. The hot loops are then quicker.
    #[inline(always)]
    pub fn has_just_four_sets(&self) -> bool {
        self.has_four_sets && self.rules().variant().bans.is_empty() && !self.has_clues()
    }

    #[inline(always)]
    pub fn first_sets_of(&self) -> &TiSlice<CandidateId, [SetId; 4]> {
        &self.first_sets_of
    }

    /// Visits a candidate's native sets, in an unrolled loop where it can.
    #[inline(always)]
    pub fn for_each_set_of(&self, candidate: CandidateId, visit: impl FnMut(SetId)) {
        match self.has_four_sets {
            true => self.first_sets_of[candidate].iter().copied().for_each(visit),
            false => self.sets_of(candidate).iter().copied().for_each(visit),
        }
    }

    /// A candidate's native sets, and then its virtual truths.
    pub fn sets_holding(&self, candidate: CandidateId) -> impl Iterator<Item = SetId> + Clone {
        let virtual_sets = self.virtual_sets().filter(move |&set| self.members[set].contains(candidate));
        self.sets_of(candidate).iter().copied().chain(virtual_sets)
    }

    /// The candidates that cannot be true with one, by its native sets and the bans.
    #[inline(always)]
    pub fn rivals(&self, candidate: CandidateId) -> Members {
        if let Some(&rivals) = self.rivals.get(candidate) {
            return rivals - self.gone;
        }
        let mut rivals = Members::EMPTY;
        self.for_each_set_of(candidate, |set| rivals |= self.members[set]);
        rivals.without(candidate)
    }

    /// The same for the vector kernels: by candidate, all ones for a rival and else zero.
    #[inline(always)]
    pub fn rival_mask(&self, candidate: CandidateId) -> &[u16] {
        let width = self.padded_candidate_count();
        &self.rival_masks[candidate.index() * width..][..width]
    }

    /// The sets that some candidates leave empty, and the clues and sums that they do not fill rightly.
    pub fn holes(&self, placed: Members) -> Truths {
        const ROOM: usize = NativeSet::COUNT.next_power_of_two();
        let mut is_empty = [0; ROOM];
        is_empty[..self.native_count()].fill(1);
        for candidate in placed {
            self.for_each_set_of(candidate, |set| is_empty[set.index() % ROOM] = 0);
        }
        let mut holes: Truths =
            self.virtual_sets().filter(|&set| !self.members[set].intersects(&placed)).collect();
        for (block, &flags) in
            is_empty.as_chunks::<64>().0.iter().take(self.native_count().div_ceil(64)).enumerate()
        {
            let mut bits = bits_of(flags);
            while bits != 0 {
                holes.insert(SetId::from_index(block * 64 + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        if self.has_clues() {
            let grid = self.grid(placed);
            holes.extend(
                self.clues().filter(|(_, clue)| !clue.accepts(|cell| grid[cell.index()])).map(|(set, _)| set),
            );
        }
        holes
    }

    pub fn candidate(&self, id: CandidateId) -> Candidate {
        self.candidates[id]
    }

    /// A candidate's number, if it is open.
    pub fn candidate_id(&self, candidate: Candidate) -> Option<CandidateId> {
        Some(self.candidate_ids[candidate.index()]).filter(|&id| id != CandidateId::NONE)
    }

    /// A native set's number, if it is open.
    pub fn set_id(&self, set: NativeSet) -> Option<SetId> {
        self.native.binary_search(&set).ok()
    }

    /// The native set with a number, unless the number is of another kind of set.
    pub fn native_set(&self, set: SetId) -> Option<NativeSet> {
        self.native.get(set).copied()
    }

    /// The open ones among some candidates.
    pub fn numbered(&self, candidates: Candidates) -> Members {
        candidates.iter().filter_map(|candidate| self.candidate_id(candidate)).collect()
    }

    pub fn named(&self, members: Members) -> Candidates {
        members.iter().map(|member| self.candidates[member]).collect()
    }

    /// The native ones among some sets.
    pub fn named_sets(&self, sets: Truths) -> NativeSets {
        sets.iter().filter_map(|set| self.native_set(set)).collect()
    }

    /// These truths, in the same order, with every other native set as a link, and every ban.
    pub fn logic(&self, truths: Truths) -> Logic {
        let mut logic = Logic::new(self.named_sets(truths), NativeSets::EMPTY).with_every_link(self.rules());
        for set in truths.iter().filter(|set| set.index() >= self.native_count()) {
            match self.clue_place(set) {
                Some(place) => logic.add_clue_truth(self.rules(), place),
                None => {
                    logic.virtual_truths.push(self.virtual_truths[set.index() - self.native_count()].clone())
                }
            }
        }
        logic
    }
}
