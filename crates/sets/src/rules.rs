//! The rules of a game: its houses, the sets that those make, which candidates are rivals, and its clues.
//!
//! No other code may assume how many sets a candidate is in, or which cells a box has.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use crate::variant::derived_sums;
use crate::{
    Candidate, Candidates, Cell, Cells, Conclusion, Fillings, House, Indexed, NativeSet, NativeSets, SetKind,
    Sum, Variant, VariantError,
};

/// Which sets and clues a solution must fill, and which candidates it cannot hold together. Each
/// [`Position`](crate::Position) has its rules.
pub struct Rules {
    variant: Variant,
    tables: Tables,
    /// The derived sums, and the fillings of each clue and then of each sum.
    clue_truths: OnceLock<(Vec<Sum>, Vec<Fillings>)>,
    /// The last position that was shown to have just one solution, and that solution.
    pub(crate) solved: Mutex<Option<(Candidates, Candidates)>>,
}

/// What the houses and bans decide. Rules that differ only in their clues share these.
#[derive(Clone, Copy)]
struct Tables {
    houses: &'static [House],
    sets: NativeSets,
    /// By [`NativeSet::index`].
    members: &'static [Candidates],
    /// By [`Candidate::index`].
    sets_of: &'static [Vec<NativeSet>],
    rivals: &'static [Candidates],
    /// By ban, and then by [`Candidate::index`].
    banned: &'static [Vec<Candidates>],
    most_sets: usize,
}

impl Tables {
    fn new(variant: &Variant) -> Self {
        let houses = variant.all_houses();
        let mut members = vec![Candidates::EMPTY; NativeSet::COUNT];
        let mut sets_of = Vec::new();
        for candidate in Candidate::all() {
            let holders = houses.iter().filter(|house| house.holds(candidate.cell()));
            let mut sets = Vec::from_iter(holders.map(|house| house.set(candidate.digit())));
            sets.push(NativeSet::of_cell(candidate.cell()));
            sets.sort_unstable();
            sets.iter().for_each(|set| members[set.index()].insert(candidate));
            sets_of.push(sets);
        }
        let banned: Vec<Vec<Candidates>> =
            variant.bans.iter().map(|ban| Candidate::all().map(|x| ban.rivals(x)).collect()).collect();
        let rivals = |(candidate, sets): (Candidate, &Vec<NativeSet>)| {
            let by_bans = banned.iter().map(|ban| ban[candidate.index()]);
            let parts = sets.iter().map(|set| members[set.index()]).chain(by_bans);
            parts.fold(Candidates::EMPTY, |all, part| all | part).without(candidate)
        };
        Self {
            sets: sets_of.iter().flatten().copied().collect(),
            rivals: Vec::from_iter(Candidate::all().zip(&sets_of).map(rivals)).leak(),
            most_sets: sets_of.iter().map(Vec::len).max().unwrap_or(0),
            houses: houses.leak(),
            members: members.leak(),
            sets_of: sets_of.leak(),
            banned: banned.leak(),
        }
    }
}

impl Rules {
    /// Each row, column and 3x3 box has each digit once.
    pub fn classic() -> &'static Self {
        static CLASSIC: LazyLock<&Rules> = LazyLock::new(|| Rules::interned(&Variant::default()));
        &CLASSIC
    }

    /// The rules of a variant. They are made once for each different variant, and kept until the program ends, so
    /// that a position can be copied freely.
    ///
    /// # Errors
    /// If a house, a ban or a clue is broken in itself, or the variant is past a limit.
    pub fn of(variant: &Variant) -> Result<&'static Self, VariantError> {
        variant.check().map(|()| Self::interned(variant))
    }

    fn interned(variant: &Variant) -> &'static Self {
        static ALL: LazyLock<Mutex<FxHashMap<&Variant, &Rules>>> = LazyLock::new(Mutex::default);
        let shared = (!variant.clues.is_empty())
            .then(|| Self::interned(&Variant { clues: Vec::new(), ..variant.clone() }).tables);
        let mut all = ALL.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(variant).copied().unwrap_or_else(|| {
            let rules: &Self = Box::leak(Box::new(Self {
                variant: variant.clone(),
                tables: shared.unwrap_or_else(|| Tables::new(variant)),
                clue_truths: OnceLock::new(),
                solved: Mutex::default(),
            }));
            all.insert(&rules.variant, rules);
            rules
        })
    }

    /// What they add to the classic rules, or change in them.
    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Whether they are the classic rules.
    pub fn is_classic(&self) -> bool {
        self == Self::classic()
    }

    /// The same rows, columns and regions, with no other rule.
    pub fn regions_only(&self) -> &'static Self {
        Self::interned(&Variant { regions: self.variant.regions.clone(), ..Variant::default() })
    }

    /// Whether every rule is a house, so that every logic has a rank.
    pub fn has_only_houses(&self) -> bool {
        self.variant.bans.is_empty() && self.variant.clues.is_empty()
    }

    fn sums_and_fillings(&self) -> &(Vec<Sum>, Vec<Fillings>) {
        self.clue_truths.get_or_init(|| {
            let sums = derived_sums(&self.variant);
            let of_clues = self.variant.clues.iter().map(|clue| self.variant.fillings(clue));
            let fillings = of_clues.chain(sums.iter().map(Sum::fillings)).collect();
            (sums, fillings)
        })
    }

    /// The sums that the search may use as truths, those of the fewest cells first.
    pub fn sums(&self) -> &[Sum] {
        &self.sums_and_fillings().0
    }

    /// The fillings of each *clue truth*: the clues, and then the [`sums`](Self::sums).
    #[doc(hidden)]
    pub fn clue_truths(&self) -> &[Fillings] {
        &self.sums_and_fillings().1
    }

    /// The candidates that one ban forbids together with a candidate.
    ///
    /// # Panics
    /// If the variant has no ban with this index.
    #[inline]
    pub fn banned(&self, ban: usize, candidate: Candidate) -> Candidates {
        self.tables.banned[ban][candidate.index()]
    }

    /// All the native sets.
    #[inline]
    pub fn sets(&self) -> NativeSets {
        self.tables.sets
    }

    /// A set's nine candidates on an empty grid.
    #[inline]
    pub fn members(&self, set: NativeSet) -> Candidates {
        self.tables.members[set.index()]
    }

    /// The native sets that hold a candidate, in order.
    #[inline]
    pub fn sets_of(&self, candidate: Candidate) -> impl DoubleEndedIterator<Item = NativeSet> + Clone {
        self.tables.sets_of[candidate.index()].iter().copied()
    }

    /// The native set of one kind that holds a candidate, if there is one.
    pub fn set_of(&self, candidate: Candidate, kind: SetKind) -> Option<NativeSet> {
        self.sets_of(candidate).find(|set| set.kind() == kind)
    }

    /// The native sets that hold any of some candidates.
    pub fn sets_of_any(&self, candidates: Candidates) -> NativeSets {
        candidates.iter().flat_map(|candidate| self.sets_of(candidate)).collect()
    }

    /// The native sets that hold all of some candidates, in order. There are none if there is no candidate.
    pub fn sets_of_all(&self, candidates: Candidates) -> impl Iterator<Item = NativeSet> + Clone {
        let sets = candidates.first().into_iter().flat_map(|first| self.sets_of(first));
        sets.filter(move |&set| candidates.is_subset(&self.members(set)))
    }

    /// The highest rank that an elimination can have: one less than the most sets that hold a candidate.
    pub fn highest_rank(&self) -> usize {
        self.tables.most_sets - 1
    }

    /// The candidates that cannot be true together with this one.
    #[inline]
    pub fn rivals(&self, candidate: Candidate) -> Candidates {
        self.tables.rivals[candidate.index()]
    }

    /// Those of a candidate's rivals that are so by one of some sets or bans.
    #[doc(hidden)]
    #[inline]
    pub fn rivals_by(
        &self,
        candidate: Candidate,
        links: &NativeSets,
        bans: impl IntoIterator<Item = usize>,
    ) -> Candidates {
        let in_sets = self.sets_of(candidate).filter(|&set| links.contains(set)).map(|set| self.members(set));
        let banned = bans.into_iter().map(|ban| self.banned(ban, candidate));
        in_sets.chain(banned).fold(Candidates::EMPTY, |all, part| all | part).without(candidate)
    }

    /// The index of the first ban that forbids two candidates together.
    #[doc(hidden)]
    pub fn ban_between(&self, one: Candidate, other: Candidate) -> Option<usize> {
        self.tables.banned.iter().position(|banned| banned[one.index()].contains(other))
    }

    /// Whether two different candidates cannot both be true. Players say that they see each other.
    #[inline]
    pub fn are_rivals(&self, one: Candidate, other: Candidate) -> bool {
        self.tables.rivals[one.index()].contains(other)
    }

    /// The candidates that are false if all of a group are true.
    pub fn rivals_of_any(&self, group: Candidates) -> Candidates {
        group.iter().fold(Candidates::EMPTY, |all, candidate| all | self.rivals(candidate))
    }

    /// The candidates that are false whichever one of a group is true. For an empty group, that is all of them.
    pub fn rivals_of_all(&self, group: Candidates) -> Candidates {
        let rivals = group.iter().map(|candidate| self.rivals(candidate));
        rivals.reduce(|all, rivals| all & rivals).unwrap_or_else(Candidates::full)
    }

    /// The candidates that a conclusion rules out.
    pub fn removed_by(&self, conclusion: Conclusion) -> Candidates {
        match conclusion {
            Conclusion::Elimination(candidate) => Candidates::of(candidate),
            Conclusion::Placement(candidate) => self.rivals(candidate),
        }
    }

    /// The houses: rows, then columns, then boxes or regions, then any extra ones.
    pub fn houses(&self) -> impl Iterator<Item = House> + Clone {
        self.tables.houses.iter().copied()
    }

    /// The house of a set that is not a cell.
    pub fn house(&self, set: NativeSet) -> Option<House> {
        self.houses().find(|house| (house.kind, house.index) == (set.kind(), set.numbers().1))
    }

    /// The houses that hold a cell, in order.
    pub fn houses_of(&self, cell: Cell) -> impl Iterator<Item = House> + Clone {
        self.houses_of_all(Cells::of(cell))
    }

    /// The houses that hold all of some cells, in order. There are none if there is no cell.
    pub fn houses_of_all(&self, cells: Cells) -> impl Iterator<Item = House> + Clone {
        self.houses().filter(move |house| !cells.is_empty() && cells.is_subset(&house.cells))
    }

    /// Whether the boxes are the usual 3x3 ones, which patterns such as the exocet and the tridagon rest on.
    pub fn has_square_boxes(&self) -> bool {
        self.variant.regions.is_none()
    }
}

// Equal variants have one value between them.
impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.variant.clues.len().hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_classic() {
            true => f.write_str("Classic"),
            false => f.debug_tuple("Rules").field(&self.variant).finish(),
        }
    }
}
