//! A variant's rules by their plain definitions: random puzzles, their solutions, and the recheck of a logic.
//! Candidates and cells are plain numbers, and nothing here asks the engine.

use fastrand::Rng;
use itertools::Itertools;
use truthlink::Verified;
use truthlink::sets::{
    Ban, BanKind, Candidates, Cell, Cells, Clue, ClueKind, Indexed, NativeSet, SetKind, Sum, Variant,
};

use super::definitions::{is_met, random_clue};

/// Each cell's digit, or 0.
pub type Grid = [i32; 81];

fn region(variant: &Variant, cell: usize) -> Option<usize> {
    match &variant.regions {
        Some(regions) => regions.iter().position(|region| region.contains(Cell::from_index(cell))),
        None => Some(cell / 27 * 3 + cell % 9 / 3),
    }
}

fn house(variant: &Variant, kind: SetKind, number: usize) -> Vec<usize> {
    let holds = |&cell: &usize| match kind {
        SetKind::Row => cell / 9 == number,
        SetKind::Column => cell % 9 == number,
        SetKind::Box => region(variant, cell) == Some(number),
        _ => variant.houses[number].contains(Cell::from_index(cell)),
    };
    (0..81).filter(holds).collect()
}

fn members(variant: &Variant, set: NativeSet) -> Vec<usize> {
    match (set.kind(), set.numbers()) {
        (SetKind::Cell, (row, column)) => (0..9).map(|digit| 81 * row + 9 * column + digit).collect(),
        (kind, (digit, number)) => house(variant, kind, number).iter().map(|cell| 9 * cell + digit).collect(),
    }
}

fn pair(one: usize, other: usize) -> Cells {
    [one, other].into_iter().map(Cell::from_index).collect()
}

fn forbids(ban: &Ban, one: usize, other: usize) -> bool {
    let (a, b, value) = (one as u32 % 9 + 1, other as u32 % 9 + 1, ban.value.unwrap_or(0));
    let (down, across) = ((one / 81).abs_diff(other / 81), (one / 9 % 9).abs_diff(other / 9 % 9));
    let is_banned = match ban.kind.name() {
        "anti_knight" => down * across == 2 && a == b,
        "anti_king" => down * across == 1 && a == b,
        "no_difference" => down + across == 1 && a.abs_diff(b) == value,
        "no_ratio" => down + across == 1 && a.max(b) == a.min(b) * value,
        _ => down + across == 1 && a + b == value,
    };
    is_banned && !ban.except.contains(&pair(one / 9, other / 9))
}

/// Rules that a grid meets. Over the seeds they have every kind, in every mix.
pub fn random_variant(grid: &Grid, seed: u64, rng: &mut Rng) -> Variant {
    let mut variant = Variant::default();
    if seed % 3 == 1 {
        // Two cells that hold the same digit can change regions.
        let mut labels = (0..81)
            .map(|cell| region(&variant, cell).filter(|&it| seed.is_multiple_of(2) || it > 0))
            .collect_vec();
        for (one, other) in (0..30).map(|_| (rng.usize(..81), rng.usize(..81))) {
            labels.swap(one, if grid[one] == grid[other] { other } else { one });
        }
        variant.set_regions(|cell| labels[cell.index()]);
    }
    for _ in 0..[0, 2, 0, 12][seed as usize % 4] {
        let place = |digit| rng.choice(Cell::all().filter(|cell| grid[cell.index()] == digit).collect_vec());
        variant.add_house((1..=9).filter_map(place).collect());
    }
    if let Some(&(kind, name)) = BanKind::ALL.get(seed as usize % 7) {
        let mut ban =
            Ban::new(kind, name.starts_with("no").then(|| rng.u32(1..3) + 7 * u32::from(name == "no_sum")));
        let candidates = (0..81).map(|cell| 9 * cell + grid[cell] as usize - 1).tuple_combinations();
        ban.except =
            candidates.filter(|&(a, b)| forbids(&ban, a, b)).map(|(a, b)| pair(a / 9, b / 9)).collect();
        variant.add_ban(ban);
    }
    // Cages along the first rows, some of which hang into the next, give derived sums.
    for row in (0..4).step_by(2).filter(|_| seed % 5 < 2) {
        for cells in [vec![0, 1, 2], vec![3, 4, 13], vec![5, 6, 7]] {
            let cells = cells.iter().map(|at| 9 * row + at).collect_vec();
            let kind = if cells.iter().map(|&cell| grid[cell]).all_unique() {
                ClueKind::Cage
            } else {
                ClueKind::Sum
            };
            let total = cells.iter().map(|&cell| grid[cell] as u32).sum();
            variant.clues.push(Clue::new(
                kind,
                cells.into_iter().map(Cell::from_index).collect(),
                Some(total),
            ));
        }
    }
    for &(kind, _) in
        ClueKind::ALL.iter().cycle().skip(4 * seed as usize % 25).take(if seed % 6 == 5 { 0 } else { 7 })
    {
        let clues = std::iter::repeat_with(|| random_clue(kind, rng)).take(3_000);
        let met = clues.filter(|clue| meets(&variant, clue, grid) == Some(true)).take(2).collect_vec();
        variant.clues.extend(met);
    }
    variant
}

/// `None` while a cell is empty.
fn meets(variant: &Variant, clue: &Clue, grid: &Grid) -> Option<bool> {
    let digits = clue.cells.iter().map(|cell| grid[cell.index()]).collect_vec();
    (!digits.contains(&0)).then(|| is_met(clue, &|cell| region(variant, cell.index()), &digits))
}

/// Chooses candidates by backtracking, until each truth has one.
struct Enumerator<'a> {
    variant: &'a Variant,
    truths: Vec<Vec<usize>>,
    conflicts: Vec<Vec<usize>>,
    clues: Vec<&'a Clue>,
    sums: &'a [Sum],
    /// By candidate: how many things keep it from being chosen.
    blocks: Vec<u32>,
    is_chosen: Vec<bool>,
    grid: Grid,
    nodes: usize,
}

const MOST_NODES: usize = 4_000;

impl<'a> Enumerator<'a> {
    fn new(
        variant: &'a Variant,
        position: Candidates,
        truths: Vec<Vec<usize>>,
        links: &[Vec<usize>],
        bans: &[usize],
    ) -> Self {
        let mut conflicts = vec![Vec::new(); 729];
        for (&a, &b) in
            links.iter().flat_map(|link| link.iter().cartesian_product(link)).filter(|(a, b)| a != b)
        {
            conflicts[a].push(b);
        }
        for &ban in bans {
            let pairs =
                position.iter().map(Indexed::index).cartesian_product(position.iter().map(Indexed::index));
            pairs.filter(|&(a, b)| forbids(&variant.bans[ban], a, b)).for_each(|(a, b)| conflicts[a].push(b));
        }
        let blocks = (0..729).map(|x| u32::from(!position.contains(Indexed::from_index(x)))).collect();
        Self {
            variant,
            truths,
            conflicts,
            clues: Vec::new(),
            sums: &[],
            blocks,
            is_chosen: vec![false; 729],
            grid: [0; 81],
            nodes: 0,
        }
    }

    fn breaks_a_clue(&self, cell: usize) -> bool {
        let total = |cells: Cells| {
            cells.iter().map(|cell| Some(self.grid[cell.index()]).filter(|&it| it > 0)).sum::<Option<i32>>()
        };
        self.clues
            .iter()
            .filter(|clue| clue.cells.iter().any(|it| it.index() == cell))
            .any(|clue| meets(self.variant, clue, &self.grid) == Some(false))
            || self
                .sums
                .iter()
                .any(|sum| total(sum.plus).zip(total(sum.minus)).is_some_and(|(a, b)| a - b != sum.value))
    }

    /// Visits each way on from a candidate, until the visitor returns true or the nodes run out.
    fn choose(&mut self, x: usize, visit: &mut dyn FnMut(&Grid) -> bool) -> bool {
        let before = std::mem::replace(&mut self.grid[x / 9], x as i32 % 9 + 1);
        self.is_chosen[x] = true;
        self.conflicts[x].iter().for_each(|&other| self.blocks[other] += 1);
        let is_ended = !self.breaks_a_clue(x / 9) && self.finish(visit);
        self.conflicts[x].iter().for_each(|&other| self.blocks[other] -= 1);
        (self.is_chosen[x], self.grid[x / 9]) = (false, before);
        is_ended
    }

    fn finish(&mut self, visit: &mut dyn FnMut(&Grid) -> bool) -> bool {
        self.nodes += 1;
        let open = self.truths.iter().filter(|truth| !truth.iter().any(|&x| self.is_chosen[x]));
        let free = |truth: &Vec<usize>| truth.iter().copied().filter(|&x| self.blocks[x] == 0).collect_vec();
        match open.min_by_key(|truth| truth.iter().filter(|&&x| self.blocks[x] == 0).count()).map(free) {
            _ if self.nodes > MOST_NODES => true,
            Some(choices) => choices.into_iter().any(|x| self.choose(x, visit)),
            None => visit(&self.grid),
        }
    }
}

/// Every solution, unless they are too many or too slow to list.
pub fn solutions(variant: &Variant, position: Candidates) -> Option<Vec<Grid>> {
    let exists = |set: &NativeSet| match (set.kind(), set.numbers().1) {
        (SetKind::Box, number) => !house(variant, SetKind::Box, number).is_empty(),
        (kind, number) => kind != SetKind::House || number < variant.houses.len(),
    };
    let sets = NativeSet::all().filter(exists).map(|set| members(variant, set)).collect_vec();
    let mut enumerator =
        Enumerator::new(variant, position, sets.clone(), &sets, &(0..variant.bans.len()).collect_vec());
    enumerator.clues = variant.clues.iter().collect();
    enumerator.nodes = MOST_NODES - 1_000;
    let mut all = Vec::new();
    let is_cut_short = enumerator.finish(&mut |grid| {
        all.push(*grid);
        all.len() > 50
    });
    (!is_cut_short).then_some(all)
}

/// Asserts that each conclusion follows from a logic's own parts. Returns false if that took too long to tell.
pub fn recheck(verified: &Verified, case: &str) -> bool {
    let (logic, position) = (verified.logic(), verified.position());
    let variant = position.rules().variant();
    for sum in &logic.sums {
        let times = |cell: usize| {
            let in_houses =
                sum.houses.iter().filter(|&&(kind, at)| house(variant, kind, at).contains(&cell)).count();
            let in_clues =
                sum.clues.iter().flat_map(|&at| &variant.clues[at].cells).filter(|it| it.index() == cell);
            in_houses as i32 - in_clues.count() as i32
        };
        let total = 45 * sum.houses.len() as i32
            - sum.clues.iter().map(|&at| variant.clues[at].value.unwrap() as i32).sum::<i32>();
        let own = |cell: Cell| i32::from(sum.plus.contains(cell)) - i32::from(sum.minus.contains(cell));
        let follows = |sign: i32| {
            total == sign * sum.value && Cell::all().all(|cell| times(cell.index()) == sign * own(cell))
        };
        assert!(follows(1) || follows(-1), "{sum:?}; {case}");
    }
    let clues = logic.clues.iter().map(|&at| &variant.clues[at]).collect_vec();
    let cells = clues
        .iter()
        .flat_map(|clue| clue.cells.clone())
        .chain(logic.sums.iter().flat_map(|sum| sum.plus | sum.minus));
    let ways = cells.clone().unique().map(|cell| position.digits(cell).len() as f64).product::<f64>();
    if ways > MOST_NODES as f64 {
        return false;
    }
    let mut truths =
        cells.map(NativeSet::of_cell).chain(logic.truths).map(|set| members(variant, set)).collect_vec();
    let links =
        truths.iter().cloned().chain(logic.links.iter().map(|set| members(variant, set))).collect_vec();
    truths.extend(
        logic.virtual_truths.iter().map(|truth| truth.candidates.iter().map(Indexed::index).collect()),
    );
    let used = truths.iter().flatten().map(|&x| Indexed::from_index(x)).collect::<Candidates>();
    let candidates = position.candidates() & (used | verified.eliminated());
    let mut enumerator = Enumerator {
        clues,
        sums: &logic.sums,
        ..Enumerator::new(variant, candidates, truths, &links, &logic.bans)
    };
    let mut refute = |_: &Grid| panic!("a conclusion does not follow from {logic:?}; {case}");
    for x in verified.eliminated() {
        enumerator.choose(x.index(), &mut refute);
    }
    for x in verified.placements() {
        enumerator.blocks[x.index()] += 1;
        enumerator.finish(&mut refute);
        enumerator.blocks[x.index()] -= 1;
    }
    enumerator.nodes <= MOST_NODES
}
