//! The groups of sets that each scope leaves in a position.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use truthlink_rank::{Reason, VirtualTruth};
use truthlink_sets::{
    Candidate, Candidates, Cell, Cells, Digit, Digits, House, Indexed, NativeSet, NativeSets, Position,
    SetKind,
};

use crate::technique::{HOUSES, LINES, Scope};
use crate::techniques::virtuals::{bug_guardians, familiar_rectangles};

/// The most candidates of a cell in a Sue de Coq, and of an exocet's two base cells together.
const CROSSING_DIGITS: usize = 6;
const BASE_DIGITS: usize = 4;
/// The most places of a line that one box holds.
const MOST_FINS: usize = 3;
/// The most lines of the law of leftovers. A longer run from an edge says the same as the rest of the grid.
const LONGEST_RUN: usize = 4;

/// Sets from which a logic may take its truths.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub truths: NativeSets,
    /// The sets that may be links, the group's own among them. With `None`, any may.
    pub links: Option<NativeSets>,
    /// Whether every set of a victim may be a link too.
    pub has_fins: bool,
    /// Whether the variant's bans may be links too. With no `links` they always may.
    pub has_bans: bool,
    /// A virtual truth that every logic has.
    pub guardians: Option<VirtualTruth>,
}

impl Group {
    fn of(truths: NativeSets) -> Self {
        Self { truths, ..Self::default() }
    }

    pub fn linked(truths: NativeSets, links: NativeSets) -> Self {
        Self { truths, links: Some(links | truths), ..Self::default() }
    }
}

/// A position's open sets, by their size.
pub(super) struct Sets {
    pub position: Position,
    has_unique_givens: bool,
    /// By [`NativeSet::index`]: how many open candidates it has, and those.
    members: Vec<(usize, [Candidate; Digit::COUNT])>,
    /// By a number of candidates: the sets that may be truths, and have no more.
    within: [NativeSets; Digit::COUNT + 1],
}

impl Sets {
    pub fn new(position: &Position, allowed: NativeSets, has_unique_givens: bool) -> Self {
        let mut members = vec![(0, [Candidate::from_index(0); Digit::COUNT]); NativeSet::COUNT];
        for candidate in position.open_candidates() {
            for set in position.rules().sets_of(candidate) {
                let (count, own) = &mut members[set.index()];
                own[*count] = candidate;
                *count += 1;
            }
        }
        let mut within = [NativeSets::EMPTY; Digit::COUNT + 1];
        allowed.iter().for_each(|set| within[members[set.index()].0].insert(set));
        within[0] = NativeSets::EMPTY;
        for count in 1..within.len() {
            let fewer = within[count - 1];
            within[count] |= fewer;
        }
        Self { position: *position, has_unique_givens, members, within }
    }

    pub fn without(&self, removed: Candidates) -> Self {
        Self::new(&self.position.without(removed), self.within[Digit::COUNT], self.has_unique_givens)
    }

    pub fn members(&self, set: NativeSet) -> &[Candidate] {
        let (count, own) = &self.members[set.index()];
        &own[..*count]
    }

    /// The sets of two candidates or more, and of at most so many.
    pub fn upto(&self, most: usize) -> NativeSets {
        self.within[most.min(Digit::COUNT)] - self.within[1]
    }

    fn digits(&self, cell: NativeSet) -> Digits {
        self.members(cell).iter().map(|x| x.digit()).collect()
    }

    pub fn groups(&self, scope: Scope) -> Vec<Group> {
        let (houses, all) = (self.position.rules().houses(), self.upto(Digit::COUNT));
        let fish = |most: usize, has_fins: bool| {
            let lines = iproduct!(Digit::all(), [(0, 1), (1, 0)]).map(|(digit, (base, cover))| {
                let [base, cover] = [base, cover].map(|at| of_digit(digit, &LINES[at..=at]));
                Group { has_fins, ..Group::linked(base & self.upto(most), cover) }
            });
            lines.collect()
        };
        match scope {
            Scope::Single(kinds) => {
                alone(kinds, self.within[1]).map(|set| Group::of(NativeSets::of(set))).collect()
            }
            Scope::Locked(kinds) => {
                let rules = self.position.rules();
                let holders = |set| rules.sets_of_all(self.members(set).iter().copied().collect()).collect();
                let groups = alone(kinds, self.within[Digit::COUNT])
                    .map(|set| Group::linked(NativeSets::of(set), holders(set)));
                groups.filter(|group| group.links != Some(group.truths)).collect()
            }
            Scope::AnySet => all.iter().map(|set| Group::of(NativeSets::of(set))).collect(),
            Scope::Leftovers => self.leftovers(),
            Scope::Naked(most) => houses
                .map(|house| Group::linked(cell_sets(house.cells) & self.upto(most), digit_sets(house)))
                .collect(),
            Scope::Hidden(most) => houses
                .map(|house| Group::linked(digit_sets(house) & self.upto(most), cell_sets(house.cells)))
                .collect(),
            Scope::Fish(most) => fish(most, false),
            Scope::FinnedFish(most) => fish(most + MOST_FINS, true),
            Scope::DigitPairs(kinds) => iproduct!(Digit::all(), kinds)
                .map(|(digit, kinds)| Group::of(of_digit(digit, kinds) & self.upto(2)))
                .collect(),
            Scope::Digit => Digit::all().map(|digit| Group::of(of_digit(digit, HOUSES) & all)).collect(),
            Scope::CellsOfDigits(count, most) => {
                self.cells_of_digits(count, most).map(|(_, cells)| Group::of(cells)).collect()
            }
            Scope::Bridged => {
                let bridged = |(digits, cells): (Digits, NativeSets)| {
                    digits.iter().map(move |digit| Group::of(cells | of_digit(digit, HOUSES) & self.upto(2)))
                };
                self.cells_of_digits(2, 2).flat_map(bridged).collect()
            }
            Scope::Within(in_cell, in_house) => {
                let cells = cell_sets(Cells::full());
                vec![Group::of(self.upto(in_cell) & cells | (self.upto(in_house) - cells))]
            }
            Scope::Crossing => self.crossings().filter_map(|pair| self.crossing(pair)).collect(),
            Scope::Rectangles => {
                self.beside_each(familiar_rectangles(&self.position, self.has_unique_givens))
            }
            Scope::Graves => self.beside_each(bug_guardians(&self.position)),
            Scope::CrossLines | Scope::RoundPivots if !self.position.rules().has_square_boxes() => Vec::new(),
            Scope::CrossLines => self.crossings().flat_map(|pair| self.cross_lines(pair)).collect(),
            Scope::RoundPivots => self.round_pivots(),
        }
    }

    /// Each choice of so many digits, with the cells of at most `most` candidates that have no other digit. There are
    /// at least as many cells as digits.
    fn cells_of_digits(&self, count: usize, most: usize) -> impl Iterator<Item = (Digits, NativeSets)> {
        let cells = (self.upto(most) & cell_sets(Cells::full()))
            .iter()
            .map(|cell| (cell, self.digits(cell)))
            .collect_vec();
        let choices = (0..1_usize << Digit::COUNT).filter(move |mask| mask.count_ones() as usize == count);
        choices.filter_map(move |mask| {
            let digits: Digits = Digit::all().filter(|digit| mask >> digit.index() & 1 == 1).collect();
            let inside = cells.iter().filter(|(_, own)| own.is_subset(&digits)).map(|&(cell, _)| cell);
            (inside.clone().count() >= count).then(|| (digits, inside.collect()))
        })
    }

    /// Each line with each box that it crosses.
    fn crossings(&self) -> impl Iterator<Item = (House, House)> {
        let houses = self.position.rules().houses();
        let (boxes, lines) = (
            houses.clone().filter(|it| it.kind == SetKind::Box),
            houses.filter(|it| it.kind != SetKind::Box),
        );
        iproduct!(lines, boxes).filter(|(line, block)| line.cells.intersects(&block.cells))
    }

    /// The crossing must have two more digits than cells, if only two of its cells are taken.
    fn crossing(&self, (line, block): (House, House)) -> Option<Group> {
        let usable = self.upto(CROSSING_DIGITS);
        let core = cell_sets(line.cells & block.cells) & usable;
        let digits = core.iter().fold(Digits::EMPTY, |all, cell| all | self.digits(cell));
        (core.len() >= 2 && digits.len() >= 4).then(|| {
            Group::linked(cell_sets(line.cells | block.cells) & usable, digit_sets(line) | digit_sets(block))
        })
    }

    /// The finders of deadly patterns know only houses. A ban or a clue may spoil a pattern, which `rank` can tell.
    fn beside_each(&self, guardians: Vec<VirtualTruth>) -> Vec<Group> {
        let holds = |it: &VirtualTruth| self.position.rules().is_classic() || it.is_justified(&self.position);
        guardians.into_iter().filter(holds).flat_map(|it| self.beside(it)).collect()
    }

    /// The guardians with the pairs of places that lie within their pattern, and with the cells of each house that has
    /// them all.
    fn beside(&self, guardians: VirtualTruth) -> Vec<Group> {
        let (rules, roof) = (self.position.rules(), guardians.candidates.cells());
        let pattern = match guardians.because {
            Some(Reason::Uniqueness { pattern }) => pattern,
            _ => roof.candidates() - guardians.candidates,
        };
        let lies_within =
            |set: &NativeSet| set.cell().is_none() && self.members(*set).iter().all(|&x| pattern.contains(x));
        let pairs = (rules.sets_of_any(pattern) & self.upto(2)).iter().filter(lies_within).collect();
        let subset = |house: House| {
            Group::linked(cell_sets(house.cells - pattern.cells()) & self.upto(4), digit_sets(house))
        };
        let subsets = rules.houses_of_all(roof).filter(|_| roof.len() > 1).map(subset);
        let groups = [Group::of(pairs)].into_iter().chain(subsets);
        groups.map(|group| Group { guardians: Some(guardians.clone()), ..group }).collect()
    }

    fn leftovers(&self) -> Vec<Group> {
        let of_kind = |kind| self.position.rules().houses().filter(|it| it.kind == kind).collect_vec();
        let (lines, regions, mut groups) =
            ([SetKind::Row, SetKind::Column].map(of_kind), of_kind(SetKind::Box), Vec::new());
        for run in iproduct!(&lines, 2..=LONGEST_RUN).flat_map(|(lines, length)| lines.windows(length)) {
            let area = run.iter().fold(Cells::EMPTY, |all, line| all | line.cells);
            let nearest = regions
                .iter()
                .copied()
                .sorted_by_key(|region| (region.cells - area).len())
                .take(run.len())
                .collect_vec();
            for digit in Digit::all().filter(|_| nearest.len() == run.len()) {
                let [lines, regions] = [run, &nearest]
                    .map(|houses| houses.iter().map(|it| it.set(digit)).collect::<NativeSets>());
                let open = self.within[Digit::COUNT];
                groups.extend([Group::linked(lines & open, regions), Group::linked(regions & open, lines)]);
            }
        }
        groups
    }

    fn cross_lines(&self, (line, block): (House, House)) -> Vec<Group> {
        let (kind, across): (_, fn(Cell) -> usize) = if line.kind == SetKind::Row {
            (SetKind::Column, Cell::column)
        } else {
            (SetKind::Row, Cell::row)
        };
        let (segment, mut groups) = (line.cells & block.cells, Vec::new());
        let others = (line.cells - segment).iter().map(across).collect_vec();
        for third in segment {
            let base = cell_sets(segment.without(third));
            let digits = base.iter().fold(Digits::EMPTY, |all, cell| all | self.digits(cell));
            if !base.is_subset(&self.upto(BASE_DIGITS)) || !(3..=BASE_DIGITS).contains(&digits.len()) {
                continue;
            }
            for (&one, &other) in iproduct!(&others[..3], &others[3..]) {
                let lines = iproduct!(digits, [across(third), one, other]);
                let lines =
                    lines.map(|(digit, at)| NativeSet::new(digit.index(), kind, at)).collect::<NativeSets>();
                groups.push(Group::of(base | lines & self.within[Digit::COUNT]));
            }
        }
        groups
    }

    fn round_pivots(&self) -> Vec<Group> {
        let apart = (0..9).tuple_combinations::<(usize, usize)>().filter(|(one, other)| one / 3 != other / 3);
        let group = |((top, bottom), (left, right))| {
            let (mut cells, mut links) = (Cells::EMPTY, NativeSets::EMPTY);
            for pivot in iproduct!([top, bottom], [left, right]).map(|(row, column)| Cell::new(row, column)) {
                self.members(NativeSet::of_cell(pivot)).is_empty().then_some(())?;
                let (row, column, block) = self.position.rules().houses_of(pivot).next_tuple()?;
                cells |= block.among(row.cells | column.cells);
                links |= digit_sets(row) | digit_sets(column) | digit_sets(block);
            }
            Some(Group::linked(cell_sets(cells) & self.within[Digit::COUNT], links))
        };
        iproduct!(apart.clone(), apart).filter_map(group).collect()
    }

    /// The candidates of a group's truths.
    pub fn candidates(&self, group: &Group) -> Candidates {
        group.truths.iter().flat_map(|set| self.members(set)).copied().collect()
    }
}

/// Those of some sets that are of some kinds, in the order of the kinds.
fn alone(kinds: &[SetKind], sets: NativeSets) -> impl Iterator<Item = NativeSet> {
    kinds.iter().flat_map(move |&kind| sets.iter().filter(move |set| set.kind() == kind))
}

fn cell_sets(cells: Cells) -> NativeSets {
    cells.iter().map(NativeSet::of_cell).collect()
}

fn digit_sets(house: House) -> NativeSets {
    Digit::all().map(|digit| house.set(digit)).collect()
}

/// A digit's sets in the houses of some kinds.
fn of_digit(digit: Digit, kinds: &[SetKind]) -> NativeSets {
    static ALL: LazyLock<[[NativeSets; SetKind::ALL.len()]; Digit::COUNT]> = LazyLock::new(|| {
        let mut all = [[NativeSets::EMPTY; SetKind::ALL.len()]; Digit::COUNT];
        for (set, digit) in NativeSet::all().filter_map(|set| Some((set, set.digit()?))) {
            all[digit.index()][set.kind() as usize].insert(set);
        }
        all
    });
    kinds.iter().fold(NativeSets::EMPTY, |sets, &kind| sets | ALL[digit.index()][kind as usize])
}
