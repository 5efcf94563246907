//! The depth-first search for one permutation, on candidates renumbered to fit a few words.
//!
//! A failed branch returns a *nogood*: some truths that have no permutation once some candidates
//! are struck. It does three jobs.
//!
//! - If the last choice struck none of those candidates, its siblings fail too and are skipped.
//!   So independent parts of a logic cost their sum, not their product.
//! - It is remembered, so pigeonhole logics cost their number of states, not of orders.
//! - At the root, its truths are a core: the only ones that the refutation used.

mod clues;

use truthlink_sets::{
    Bits, Candidate, Candidates, Cell, Cells, Fillings, Indexed, NativeSet, NativeSets, Rules,
};

use crate::{Budget, Case, Outcome, Stopped, VirtualLink};

/// A kernel of any width.
pub(crate) trait Search: Send {
    /// Sets which native sets hold at most one candidate, and which bans hold.
    fn limit(&mut self, sets: NativeSets, bans: &[usize]);

    fn search(
        &mut self,
        case: &Case,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Outcome, Stopped>;

    /// Turns toward the truths that have caused dead ends, before a restart.
    fn refocus(&mut self);
}

/// The last of the `truths` stand for the `clues`, and have no candidates.
pub(crate) fn kernel(
    rules: &'static Rules,
    truths: &[Candidates],
    clues: &[Fillings],
    all: Candidates,
    virtual_links: &[VirtualLink],
) -> Box<dyn Search> {
    let cells = clues.iter().fold(Cells::EMPTY, |all, clue| all | clue.cells());
    match all.len().max(truths.len() + cells.len()).div_ceil(64) {
        0..=1 => Box::new(Kernel::<1>::new(rules, truths, clues, all, virtual_links)),
        2 => Box::new(Kernel::<2>::new(rules, truths, clues, all, virtual_links)),
        3..=4 => Box::new(Kernel::<4>::new(rules, truths, clues, all, virtual_links)),
        _ => Box::new(Kernel::<12>::new(rules, truths, clues, all, virtual_links)),
    }
}

/// More than any truth has candidates.
const FILLED: u32 = 1 << 10;

#[derive(Clone, Copy)]
struct Nogood<const W: usize> {
    struck: Bits<W>,
    truths: Bits<W>,
}

struct TruthState<const W: usize> {
    members: Bits<W>,
    dead_ends: u64,
    /// Multiplies its size when a truth is picked. Constant between restarts, so states recur.
    ease: u32,
}

/// A virtual link with room for several.
struct WideLink<const W: usize> {
    index: usize,
    members: Bits<W>,
    room: usize,
}

struct ClueState<const W: usize> {
    fillings: Fillings,
    /// Its index among the truths.
    truth: usize,
    members: Bits<W>,
    /// Some of its candidates, of which it is known to strike none.
    stable: Option<Bits<W>>,
}

struct Kernel<const W: usize> {
    rules: &'static Rules,
    all: Candidates,
    names: Vec<Candidate>,
    numbers: [u16; Candidate::COUNT],
    in_set: [Bits<W>; NativeSet::COUNT],
    narrow_links: Vec<Bits<W>>,
    wide_links: Vec<WideLink<W>>,
    rivals: Vec<Bits<W>>,
    truths: Vec<TruthState<W>>,
    clues: Vec<ClueState<W>>,
    /// The clues that this case must fill, as indexes into `clues`.
    wanted_clues: Vec<usize>,
    /// The clues' cells, which are the last truths.
    cells: Cells,
    nogoods: Vec<Option<Nogood<W>>>,
    restarts: u32,
    /// The truths through each candidate, end to end, and where each candidate's begin.
    through: Vec<u32>,
    starts: Vec<u32>,
    /// By truth: its candidates that are left, plus [`FILLED`] for each one chosen.
    sizes: Vec<u32>,
    /// The truths that have come down to one candidate, in order.
    singles: Vec<u32>,
    wanted: Bits<W>,
    preferred: Bits<W>,
}

impl<const W: usize> Kernel<W> {
    /// Truths from this one on share a bit of a core, which then names them all.
    const LAST_TRUTH: usize = 64 * W - 1;
    const FULL_EASE: u32 = 1 << 16;

    fn new(
        rules: &'static Rules,
        truths: &[Candidates],
        clues: &[Fillings],
        all: Candidates,
        virtual_links: &[VirtualLink],
    ) -> Self {
        let cells = clues.iter().fold(Cells::EMPTY, |all, clue| all | clue.cells());
        let mut kernel = Self {
            rules,
            all,
            names: Vec::with_capacity(64 * W),
            numbers: [0; Candidate::COUNT],
            in_set: [Bits::EMPTY; NativeSet::COUNT],
            narrow_links: Vec::new(),
            wide_links: Vec::new(),
            rivals: Vec::new(),
            truths: Vec::new(),
            clues: Vec::new(),
            wanted_clues: Vec::new(),
            cells,
            nogoods: Vec::new(),
            restarts: 0,
            through: Vec::new(),
            starts: Vec::new(),
            sizes: vec![0; truths.len() + cells.len()],
            singles: Vec::with_capacity(truths.len()),
            wanted: Bits::EMPTY,
            preferred: Bits::EMPTY,
        };
        for (number, candidate) in all.iter().enumerate() {
            kernel.names.push(candidate);
            kernel.numbers[candidate.index()] = number as u16;
            rules.sets_of(candidate).for_each(|set| kernel.in_set[set.index()].insert(number));
        }
        let state = |members| TruthState { members, dead_ends: 0, ease: Self::FULL_EASE };
        let of_cell = |cell: Cell| kernel.in_set[NativeSet::of_cell(cell).index()];
        let clue_state = |(clue, truth): (&Fillings, usize)| {
            let members = clue.cells().iter().fold(Bits::EMPTY, |all, cell| all | of_cell(cell));
            ClueState { fillings: clue.clone(), truth, members, stable: None }
        };
        kernel.clues = clues.iter().zip(truths.len() - clues.len()..).map(clue_state).collect();
        let members = truths.iter().map(|truth| kernel.local(truth)).chain(cells.iter().map(of_cell));
        kernel.truths = members.map(state).collect();
        kernel.index_truths();
        for (index, link) in virtual_links.iter().enumerate() {
            let members = kernel.local(&link.candidates);
            match link.at_most {
                1 => kernel.narrow_links.push(members),
                _ => kernel.wide_links.push(WideLink { index, members, room: 0 }),
            }
        }
        kernel
    }

    fn local(&self, candidates: &Candidates) -> Bits<W> {
        (*candidates & self.all)
            .iter()
            .map(|candidate| usize::from(self.numbers[candidate.index()]))
            .collect()
    }

    fn index_truths(&mut self) {
        self.starts = vec![0; self.names.len() + 1];
        self.truths.iter().flat_map(|truth| truth.members).for_each(|member| self.starts[member] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.through = vec![0; total as usize];
        for (index, truth) in self.truths.iter().enumerate() {
            for member in truth.members {
                self.starts[member] -= 1;
                self.through[self.starts[member] as usize] = index as u32;
            }
        }
    }

    /// Chooses a candidate and strikes others. Returns a truth that this leaves empty.
    #[inline(always)]
    fn choose(&mut self, member: Option<usize>, struck: Bits<W>) -> Option<usize> {
        let truths_of =
            |member: usize| &self.through[self.starts[member] as usize..self.starts[member + 1] as usize];
        member.map_or(&[][..], truths_of).iter().for_each(|&truth| self.sizes[truth as usize] += FILLED);
        let mut emptied = None;
        for rival in struck {
            for &truth in truths_of(rival) {
                self.sizes[truth as usize] -= 1;
                match self.sizes[truth as usize] {
                    0 => emptied = Some(truth as usize),
                    1 => self.singles.push(truth),
                    _ => {}
                }
            }
        }
        emptied
    }

    #[inline(always)]
    fn take_back(&mut self, member: Option<usize>, struck: Bits<W>) {
        let truths_of =
            |member: usize| &self.through[self.starts[member] as usize..self.starts[member + 1] as usize];
        member.map_or(&[][..], truths_of).iter().for_each(|&truth| self.sizes[truth as usize] -= FILLED);
        for rival in struck {
            truths_of(rival).iter().for_each(|&truth| self.sizes[truth as usize] += 1);
        }
    }

    /// Fills the open truths, none of them empty, from `singles[next]` on. Chosen candidates stay in `alive`.
    fn descend(
        &mut self,
        next: usize,
        alive: Bits<W>,
        chosen: Bits<W>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Bits<W>, Nogood<W>>, Stopped> {
        budget.spend(1)?;
        if let Some(at) =
            (next..self.singles.len()).find(|&at| self.sizes[self.singles[at] as usize] < FILLED)
        {
            return self.branch(self.singles[at] as usize, at + 1, alive, chosen, budget);
        }
        if !self.wanted_clues.is_empty() {
            let mut work = 0;
            let narrowing = self.narrowing(alive, &mut work);
            budget.spend(work)?;
            if let Some(narrowing) = narrowing {
                return self.descend_after_clue(narrowing, self.singles.len(), alive, chosen, budget);
            }
        }
        let (next, mut best) = (self.singles.len(), u64::MAX);
        for (index, (&size, truth)) in self.sizes.iter().zip(&self.truths).enumerate() {
            let score = u64::from(size.wrapping_sub(1).wrapping_mul(truth.ease)) << 32 | index as u64;
            best = best.min(if size < FILLED { score } else { u64::MAX });
        }
        let pick = best as u32 as usize;
        if best == u64::MAX {
            return Ok(Ok(chosen));
        } else if self.nogoods.is_empty() {
            return self.branch(pick, next, alive, chosen, budget);
        }
        // A filled truth has only its chosen candidate left, or if it is virtual, spoils a hit at worst.
        let slot = (alive - chosen).fingerprint() as usize & (self.nogoods.len() - 1);
        Ok(match self.nogoods[slot] {
            Some(known) if !known.struck.intersects(&alive) && known.truths.is_subset(&self.wanted) => {
                Err(known)
            }
            _ => self
                .branch(pick, next, alive, chosen, budget)?
                .inspect_err(|new| self.nogoods[slot] = Some(*new)),
        })
    }

    /// That a truth cannot be filled, if its candidates that are struck were all that it had.
    #[inline(always)]
    fn blame(&self, truth: usize, alive: Bits<W>) -> Nogood<W> {
        Nogood { struck: self.truths[truth].members - alive, truths: Bits::of(truth.min(Self::LAST_TRUTH)) }
    }

    #[inline(always)]
    fn branch(
        &mut self,
        pick: usize,
        next: usize,
        alive: Bits<W>,
        chosen: Bits<W>,
        budget: &mut Budget<'_>,
    ) -> Result<Result<Bits<W>, Nogood<W>>, Stopped> {
        let (mut nogood, mut untried) = (self.blame(pick, alive), self.truths[pick].members & alive);
        while let Some(member) = (untried & self.preferred).first().or_else(|| untried.first()) {
            untried.remove(member);
            let chosen = chosen.with(member);
            let (mut struck, mut in_wide_link) = (self.rivals[member], false);
            for link in self.wide_links.iter().filter(|link| link.members.contains(member)) {
                in_wide_link = true;
                if (link.members & chosen).len() >= link.room {
                    struck |= link.members - chosen;
                }
            }
            let singles = self.singles.len();
            let below = match self.choose(Some(member), struck & alive) {
                Some(emptied) => {
                    self.truths[emptied].dead_ends += 1;
                    self.blame(emptied, alive - struck)
                }
                None => match self.descend(next, alive - struck, chosen, budget)? {
                    Ok(permutation) => return Ok(Ok(permutation)),
                    Err(below) => below,
                },
            };
            self.take_back(Some(member), struck & alive);
            self.singles.truncate(singles);
            // A place taken in a wide link may have helped a later choice to strike.
            if !in_wide_link && !below.struck.intersects(&(struck & alive)) {
                return Ok(Err(below));
            }
            nogood.struck |= below.struck - struck;
            nogood.truths |= below.truths;
        }
        self.truths[pick].dead_ends += 1;
        Ok(Err(nogood))
    }
}

impl<const W: usize> Search for Kernel<W> {
    fn limit(&mut self, sets: NativeSets, bans: &[usize]) {
        self.nogoods.clear();
        self.restarts = 0;
        self.rivals.clear();
        self.rivals.extend(self.names.iter().enumerate().map(|(number, candidate)| {
            let native = self.rules.sets_of(*candidate).filter(|&set| sets.contains(set));
            let narrow = self.narrow_links.iter().copied().filter(|link| link.contains(number));
            let limits = native.map(|set| self.in_set[set.index()]).chain(narrow);
            limits.fold(Bits::EMPTY, |rivals, members| rivals | members).without(number)
        }));
        for &ban in bans {
            for (number, &candidate) in self.names.iter().enumerate() {
                let banned = self.local(&self.rules.banned(ban, candidate));
                self.rivals[number] |= banned;
            }
        }
    }

    fn search(
        &mut self,
        case: &Case,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Outcome, Stopped> {
        let first_clue = self.truths.len() - self.cells.len() - self.clues.len();
        self.wanted_clues.clear();
        self.wanted_clues.extend(case.truths.iter().filter_map(|truth| truth.checked_sub(first_clue)));
        let open = Vec::from_iter(self.wanted_cells().map(|(_, truth)| truth));
        self.wanted = case.truths.iter().chain(&open).map(|&truth| truth.min(Self::LAST_TRUTH)).collect();
        self.preferred = self.local(preferred);
        let placed = self.local(&case.placed);
        for link in &mut self.wide_links {
            link.room = usize::from(case.room[link.index]) + (link.members & placed).len();
        }
        let open = case.truths.iter().filter(|&&truth| truth < first_clue).chain(&open);
        let members = open.clone().fold(Bits::EMPTY, |all, &truth| all | self.truths[truth].members);
        let alive = (members - self.local(&case.struck)) | placed;
        // A truth that is not wanted counts as filled, however many of its candidates are struck.
        self.sizes.fill(2 * FILLED);
        self.singles.clear();
        let mut outcome = None;
        for &truth in open {
            let members = self.truths[truth].members;
            self.sizes[truth] =
                (members & alive).len() as u32 + if members.intersects(&placed) { FILLED } else { 0 };
            match self.sizes[truth] {
                0 if truth < first_clue => return Ok(Outcome::Refuted(vec![truth])),
                0 => outcome = Some(Err(self.blame(truth, alive))),
                1 => self.singles.push(truth as u32),
                _ => {}
            }
        }
        Ok(match outcome.map_or_else(|| self.descend(0, alive, placed, budget), Ok)? {
            Ok(chosen) => {
                Outcome::Permutation((chosen - placed).iter().map(|number| self.names[number]).collect())
            }
            Err(nogood) => Outcome::Refuted(self.core(case, nogood)),
        })
    }

    fn refocus(&mut self) {
        let mean = self.truths.iter().map(|truth| truth.dead_ends).sum::<u64>() / self.truths.len() as u64;
        let prior = 1 + mean / 2;
        for truth in &mut self.truths {
            truth.ease = 1 + (u64::from(Self::FULL_EASE) * prior / (prior + truth.dead_ends)) as u32;
        }
        // A nogood does not record places taken in wide links, nor which of the last truths it used.
        if self.wide_links.is_empty() && self.truths.len() <= Self::LAST_TRUTH {
            self.restarts += 1;
            self.nogoods.resize(1 << (7 + 2 * self.restarts).min(17 - W.ilog2()), None);
        }
    }
}
