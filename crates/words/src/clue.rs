//! A clue or a sum of a logic, or several taken together: the ways that are left to fill it, and what all of those rule out.

use std::cell::Cell as Counter;

use itertools::Itertools;
use truthlink_rank::{Link, Logic, Premise, Truth};
use truthlink_sets::{
    Candidate, Candidates, Cells, ClueKind, Digit, Digits, Fillings, Indexed, NativeSet, Position, Rules,
};

use crate::phrase::compressed;
use crate::rule_names::{short_name, sum_name};

/// A question about a clue that takes more cases than this is answered as if it had a filling.
const MOST_CASES: usize = 1_000;

#[derive(Clone)]
pub(crate) struct ClueTruth {
    /// One truth, or two that are filled together.
    pub parts: Vec<(Truth, Fillings)>,
    /// The cells of those, and any cells that are truths themselves and are filled with them.
    pub cells: Cells,
    /// The candidates that the position has in its cells.
    pub members: Candidates,
    /// What a sentence calls it, once its rule has been stated.
    pub name: String,
    /// Whether it is a German whisper, whose digits are each low or high.
    pub is_polar: bool,
    /// What its digits add up to, if that is its rule.
    pub total: Option<i32>,
    /// Whether its digits all differ and their order is free, so that players think in its combinations.
    has_combinations: bool,
    rules: &'static Rules,
    /// The logic's bans. Those and every house keep the clue's own cells apart.
    bans: Vec<usize>,
    /// The work that has been done and not yet paid for.
    pub work: Counter<u64>,
}

/// What is known of a clue's cells.
#[derive(Clone, PartialEq)]
pub(crate) struct Known {
    pub alive: Candidates,
    /// Groups of its candidates that each have a true one.
    pub held: Vec<Candidates>,
}

impl ClueTruth {
    pub fn new(position: &Position, logic: &Logic, truth: Truth) -> Option<Self> {
        let (rules, variant) = (position.rules(), position.rules().variant());
        let fillings = logic.fillings_of(rules, truth)?;
        let is_in_house = fillings.is_exact() && rules.houses_of_all(fillings.cells()).next().is_some();
        let (name, is_polar, has_combinations) = match truth {
            Truth::Clue(index) => {
                let (clue, name) = (&variant.clues[index], short_name(logic, variant, index));
                let is_set = matches!(clue.kind, ClueKind::Cage | ClueKind::Renban | ClueKind::Nabner);
                (
                    name,
                    (clue.kind, clue.value) == (ClueKind::Whisper, Some(5)),
                    is_set || clue.kind == ClueKind::Sum && is_in_house,
                )
            }
            Truth::Sum(index) => {
                (sum_name(logic, index), false, is_in_house && logic.sums[index].minus.is_empty())
            }
            _ => return None,
        };
        let total = match truth {
            Truth::Clue(index) => variant.clues[index].total().filter(|_| fillings.is_exact()),
            Truth::Sum(index) => Some(logic.sums[index].value).filter(|_| logic.sums[index].minus.is_empty()),
            _ => None,
        };
        Some(Self {
            total,
            members: logic.truth_members(position, truth),
            name,
            is_polar,
            has_combinations: has_combinations && fillings.cells().len() > 1,
            cells: fillings.cells(),
            parts: vec![(truth, fillings)],
            work: Counter::new(0),
            rules,
            bans: logic.bans.clone(),
        })
    }

    /// Two clues as one, if a candidate of one bears on the other.
    pub fn joined(&self, other: &Self) -> Option<Self> {
        self.members.iter().any(|x| self.rivals(x).intersects(&other.members)).then(|| Self {
            parts: [&self.parts[..], &other.parts].concat(),
            members: self.members | other.members,
            cells: self.cells | other.cells,
            name: format!("{} and {} together", self.name, other.name),
            is_polar: self.is_polar && other.is_polar,
            has_combinations: false,
            total: None,
            ..self.clone()
        })
    }

    /// The same with those of some cells that bear on it, if there are any.
    pub fn with_cells(&self, position: &Position, cells: Cells) -> Option<Self> {
        let members = |cells: Cells| cells.candidates() & position.candidates();
        let near = members(cells - self.cells).iter().filter(|&x| self.rivals(x).intersects(&self.members));
        let near = Some(near.map(Candidate::cell).collect::<Cells>()).filter(|near| !near.is_empty())?;
        Some(Self {
            cells: self.cells | near,
            members: self.members | members(near),
            name: format!("{} with {}", self.name, compressed(near, "and")),
            is_polar: false,
            has_combinations: false,
            total: None,
            ..self.clone()
        })
    }

    /// Whether it is more than one clue or sum.
    pub fn is_joint(&self) -> bool {
        self.parts.len() > 1 || self.cells != self.parts[0].1.cells()
    }

    /// Whether all of its truths are another's.
    pub fn is_part_of(&self, other: &Self) -> bool {
        self.cells.is_subset(&other.cells)
            && self.parts.iter().all(|(own, _)| other.parts.iter().any(|(truth, _)| truth == own))
    }

    /// Its truths, and the links and bans that keep two of its cells apart.
    pub fn premises(&self) -> impl Iterator<Item = Premise> {
        let (rules, members) = (self.rules, self.members);
        let joins = move |set: &NativeSet| set.cell().is_none() && (rules.members(*set) & members).len() > 1;
        let links =
            rules.sets_of_any(members).into_iter().filter(joins).map(|set| Premise::Link(Link::Native(set)));
        let truths = self.parts.iter().map(|&(truth, _)| Premise::Truth(truth));
        let further = self.parts.iter().fold(self.cells, |rest, (_, fillings)| rest - fillings.cells());
        let further = further.into_iter().map(|cell| Premise::Truth(Truth::Native(NativeSet::of_cell(cell))));
        truths.chain(further).chain(links).chain(self.bans.iter().map(|&ban| Premise::Ban(ban)))
    }

    fn rivals(&self, candidate: Candidate) -> Candidates {
        let rules = self.rules;
        if self.bans.len() == rules.variant().bans.len() {
            return rules.rivals(candidate);
        }
        rules.rivals_by(candidate, &rules.sets(), self.bans.iter().copied())
    }

    /// A filling that does without some candidates. It is empty if there were too many cases to tell.
    pub fn filling(&self, known: &Known, without: Candidates) -> Option<Candidates> {
        self.fill(&known.held, (known.alive & self.members) - without, Candidates::EMPTY, &mut { MOST_CASES })
    }

    fn fill(
        &self,
        held: &[Candidates],
        mut alive: Candidates,
        mut chosen: Candidates,
        cases_left: &mut usize,
    ) -> Option<Candidates> {
        let Some(fewer) = cases_left.checked_sub(1) else { return Some(Candidates::EMPTY) };
        *cases_left = fewer;
        loop {
            for (_, fillings) in &self.parts {
                self.work.update(|work| work + fillings.layers().len() as u64);
                alive -= fillings.unsupported(alive)?;
            }
            let cells =
                self.cells.into_iter().map(|cell| alive & self.rules.members(NativeSet::of_cell(cell)));
            let open =
                held.iter().map(|&group| alive & group).chain(cells).filter(|it| !it.intersects(&chosen));
            let fewest = open.min_set_by_key(Candidates::len);
            let Some(&first) = fewest.first() else { return Some(chosen) };
            if first.len() != 1 {
                return first
                    .iter()
                    .find_map(|x| self.fill(held, alive - self.rivals(x), chosen.with(x), cases_left));
            }
            // A single that another strikes out leaves its cell empty, and the next pass fails.
            for x in fewest.into_iter().flatten() {
                (alive, chosen) = (alive - self.rivals(x), chosen.with(x));
            }
        }
    }

    /// Those of the suspects that leave it no filling. `struck_by` gives what a candidate outside it strikes out.
    pub fn ruled_out(
        &self,
        known: &Known,
        suspects: Candidates,
        struck_by: &dyn Fn(Candidate) -> Candidates,
    ) -> Candidates {
        let (mut fillings, mut fatal) = (Vec::new(), Vec::<Candidates>::new());
        let is_out = |&x: &Candidate| {
            let rivals = self.members & if self.members.contains(x) { self.rivals(x) } else { struck_by(x) };
            if fillings.iter().any(|filling| !rivals.intersects(filling)) {
                return false;
            } else if fatal.iter().any(|fatal| fatal.is_subset(&rivals)) {
                return true;
            }
            let filling = self.filling(known, rivals);
            fillings.extend(filling.filter(|filling| !filling.is_empty()));
            fatal.extend(filling.is_none().then_some(rivals));
            filling.is_none()
        };
        suspects.iter().filter(is_out).collect()
    }

    /// The sets of digits that can fill it, if players think in those and they are at most so many.
    pub fn combinations(&self, known: &Known, most: usize) -> Option<Vec<Digits>> {
        let choices = self.has_combinations.then(|| Digit::all().combinations(self.cells.len()))?;
        let mut all = Vec::new();
        for digits in choices.map(Digits::from_iter) {
            match self.filling(known, Candidates::full() - digits.candidates()) {
                Some(filling) if filling.is_empty() || all.len() == most => return None,
                Some(_) => all.push(digits),
                None => {}
            }
        }
        Some(all)
    }

    /// Each way to fill some of its cells that leaves it a filling, if they are at most so many.
    pub fn ways(&self, known: &Known, cells: Cells, most: usize) -> Option<Vec<Candidates>> {
        cells.iter().try_fold(vec![Candidates::EMPTY], |ways, cell| {
            let longer = ways
                .into_iter()
                .cartesian_product(known.alive & Cells::of(cell).candidates())
                .map(|(way, x)| way.with(x));
            let ways = longer
                .filter(|&way| self.filling(known, way.cells().candidates() - way).is_some())
                .take(most + 1)
                .collect_vec();
            (ways.len() <= most).then_some(ways)
        })
    }
}
