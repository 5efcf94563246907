//! Asks whether a logic still has a permutation in some case.

use truthlink_sets::{Candidate, Candidates, Cells, Fillings, NativeSet, NativeSets, Position};

use crate::kernel::{Search, kernel};
use crate::{Budget, Case, Link, Logic, Outcome, Stopped};

/// A logic on a position, prepared for many questions.
pub struct Permuter {
    pub(crate) position: Position,
    pub(crate) logic: Logic,
    /// Each truth's candidates. No one candidate fills a clue or a sum, so those have none here.
    pub(crate) members: Vec<Candidates>,
    /// The candidates of all the truths.
    pub(crate) inside: Candidates,
    /// The clues and the sums, which are the last truths, and all their cells.
    pub(crate) clues: Vec<Fillings>,
    pub(crate) clue_cells: Cells,
    kernel: Box<dyn Search>,
}

impl Permuter {
    /// Most questions take fewer steps than this. The others earn counting, memory and restarts.
    const FIRST_TRY: u64 = 300;

    /// Prepares a logic.
    pub fn new(position: &Position, logic: Logic) -> Self {
        let clues = logic.fillings(position.rules());
        let clue_cells = clues.iter().fold(Cells::EMPTY, |all, clue| all | clue.cells());
        let sets = logic.all_truths().take(logic.size() - clues.len());
        let mut members: Vec<Candidates> = sets.map(|truth| logic.truth_members(position, truth)).collect();
        members.resize(logic.size(), Candidates::EMPTY);
        let in_clues = clue_cells.iter().map(|cell| position.members(NativeSet::of_cell(cell)));
        let inside =
            members.iter().copied().chain(in_clues).fold(Candidates::EMPTY, |all, truth| all | truth);
        let kernel = kernel(position.rules(), &members, &clues, inside, &logic.virtual_links);
        let mut permuter = Self { position: *position, logic, members, inside, clues, clue_cells, kernel };
        permuter.set_links(permuter.logic.links);
        permuter
    }

    /// The logic that it asks about.
    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    /// Changes the native links, and takes in any change to the bans.
    pub(crate) fn set_links(&mut self, links: NativeSets) {
        self.logic.links = links;
        self.kernel.limit(self.limits(), &self.logic.bans);
    }

    /// The native sets that hold at most one candidate. A clue's cells are among them.
    fn limits(&self) -> NativeSets {
        self.logic.truths | self.logic.links | self.clue_cells.iter().map(NativeSet::of_cell).collect()
    }

    /// The case in which nothing is assumed.
    pub fn start(&self) -> Case {
        let room = self.logic.virtual_links.iter().map(|link| link.at_most).collect();
        Case {
            truths: (0..self.members.len()).collect(),
            struck: Candidates::EMPTY,
            placed: Candidates::EMPTY,
            room,
        }
    }

    /// A case with one more candidate true. It must not be struck.
    pub fn occupy(&self, case: &Case, candidate: Candidate) -> Case {
        self.occupy_in(case, candidate, self.logic.limits_through(self.position.rules(), candidate))
    }

    /// A case in which a candidate fills its truths and meets the bans, but takes a place in these limits only.
    pub(crate) fn occupy_in(
        &self,
        case: &Case,
        candidate: Candidate,
        limits: impl Iterator<Item = Link>,
    ) -> Case {
        let mut case = case.clone();
        case.truths.retain(|&truth| !self.members[truth].contains(candidate));
        case.struck |= self.logic.banned(self.position.rules(), candidate).with(candidate);
        if self.clue_cells.contains(candidate.cell()) {
            case.struck |= self.position.members(NativeSet::of_cell(candidate.cell()));
            case.placed.insert(candidate);
        }
        for link in limits {
            if let Link::Virtual(index) = link {
                case.room[index] -= 1;
                if case.room[index] > 0 {
                    continue;
                }
            }
            case.struck |= self.logic.link_members(&self.position, link);
        }
        case
    }

    /// Looks for a permutation of a case, trying the preferred candidates first.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn find(
        &mut self,
        case: &Case,
        preferred: &Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Outcome, Stopped> {
        let mut steps = Self::FIRST_TRY;
        loop {
            let outcome = budget.capped(steps, |budget| self.kernel.search(case, preferred, budget));
            if outcome.is_ok() || budget.left() == 0 {
                return outcome;
            }
            if steps == Self::FIRST_TRY && self.clues.is_empty() && self.is_outnumbered(case) {
                return Ok(Outcome::Refuted(case.truths.clone()));
            }
            self.kernel.refocus();
            steps = steps.saturating_mul(4);
        }
    }

    pub(crate) fn permutation(
        &mut self,
        case: &Case,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Candidates>, Stopped> {
        Ok(match self.find(case, &Candidates::EMPTY, budget)? {
            Outcome::Permutation(permutation) => Some(permutation),
            Outcome::Refuted(_) => None,
        })
    }

    /// The candidates that a case's truths have left.
    pub(crate) fn alive(&self, case: &Case) -> Candidates {
        case.truths.iter().fold(Candidates::EMPTY, |all, &truth| all | self.members[truth]) - case.struck
    }

    /// How many of a case's truths hold a candidate.
    pub(crate) fn open_truths_through(&self, case: &Case, candidate: Candidate) -> usize {
        case.truths.iter().filter(|&&truth| self.members[truth].contains(candidate)).count()
    }

    /// The links that hold a candidate which a case's truths have left.
    pub(crate) fn links_in_use(&self, case: &Case) -> impl Iterator<Item = Link> {
        let alive = self.alive(case);
        self.logic
            .all_links()
            .filter(move |&link| self.logic.link_members(&self.position, link).intersects(&alive))
    }

    /// The rank theorem: the links cover the truths, and have room for fewer.
    pub(crate) fn is_outnumbered(&self, case: &Case) -> bool {
        let (alive, room) =
            (self.alive(case), self.links_in_use(case).map(|link| case.room_in(link)).sum::<usize>());
        room < case.truths.len()
            && alive.iter().all(|x| {
                self.logic.links_through(self.position.rules(), x).count()
                    >= self.open_truths_through(case, x)
            })
    }

    /// Shrinks a refuted case to truths with none to spare, trying to drop the first ones first.
    /// A truth stays if testing the case without it takes more than `patience` steps.
    ///
    /// # Errors
    /// If the budget runs out. The case is then smaller or unchanged, and still refuted.
    pub fn shrink(&mut self, case: &mut Case, patience: u64, budget: &mut Budget<'_>) -> Result<(), Stopped> {
        let mut needed = 0;
        while let Some(&truth) = case.truths.get(needed) {
            match budget
                .capped(patience, |budget| self.find(&case.without_truth(truth), &Candidates::EMPTY, budget))
            {
                // A core keeps the order.
                Ok(Outcome::Refuted(core)) => {
                    needed = core.iter().take_while(|kept| case.truths[..needed].contains(kept)).count();
                    case.truths = core;
                }
                Err(Stopped) if budget.left() == 0 => return Err(Stopped),
                _ => needed += 1,
            }
        }
        Ok(())
    }

    /// Those of the suspects that no permutation allows to be true.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn eliminated(
        &mut self,
        mut suspects: Candidates,
        budget: &mut Budget<'_>,
    ) -> Result<Candidates, Stopped> {
        let (start, mut eliminated, mut unseen) = (self.start(), Candidates::EMPTY, self.inside);
        while let Some(suspect) = suspects.first() {
            suspects.remove(suspect);
            match self.find(&self.occupy(&start, suspect), &unseen, budget)? {
                Outcome::Refuted(_) => eliminated.insert(suspect),
                Outcome::Permutation(rest) => {
                    let permutation = if self.inside.contains(suspect) { rest.with(suspect) } else { rest };
                    suspects &= self.ruled_out_by(permutation);
                    unseen -= permutation;
                }
            }
        }
        Ok(eliminated)
    }

    /// The candidates that cannot be added to a permutation.
    fn ruled_out_by(&self, permutation: Candidates) -> Candidates {
        let limits = self.limits();
        let native = permutation
            .iter()
            .flat_map(|x| self.position.rules().sets_of(x))
            .filter(|&set| limits.contains(set));
        let full = self
            .logic
            .virtual_links
            .iter()
            .filter(|link| (link.candidates & permutation).len() >= usize::from(link.at_most));
        let members =
            native.map(|set| self.position.rules().members(set)).chain(full.map(|link| link.candidates));
        let banned = permutation.iter().take_while(|_| !self.logic.bans.is_empty());
        let banned = banned.map(|x| self.logic.banned(self.position.rules(), x));
        members.chain(banned).fold(Candidates::EMPTY, |all, members| all | members) - permutation
    }
}
