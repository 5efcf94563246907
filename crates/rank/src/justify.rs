//! Checks that each virtual set's reason justifies it, and that each sum follows from the rules.

use std::cell::LazyCell;
use std::ops::ControlFlow;

use rustc_hash::FxHashMap;
use truthlink_sets::{
    Candidate, Candidates, Cell, Cells, Clue, ClueKind, Digit, Digits, Indexed, NativeSet, NativeSets,
    Position, Rules, SolutionCount, Solutions, Sum,
};

use crate::{
    Budget, Case, Logic, Permuter, Reason, Refusal, Stopped, Truth, Unjustified, VirtualSet, VirtualTruth,
};

/// The most steps spent on listing a pattern's fillings, which are all kept.
const PATTERN_STEPS: u64 = 300_000;

/// A virtual set, as a test of some true candidates.
#[derive(Clone, Copy)]
struct Claim {
    members: Candidates,
    /// `None` for a truth.
    at_most: Option<usize>,
}

impl Claim {
    fn is_met_by(self, chosen: Candidates) -> bool {
        let held = (self.members & chosen).len();
        self.at_most.map_or(held > 0, |most| held <= most)
    }
}

/// Whether a reason justifies its set, unless the check was stopped.
type Checked = Result<Result<(), Unjustified>, Stopped>;

/// Checks every reason that a logic gives.
pub(crate) fn check_reasons(
    position: &Position,
    logic: &Logic,
    budget: &mut Budget<'_>,
) -> Result<(), Refusal> {
    if let Some(index) = logic.sums.iter().position(|sum| !follows(sum, position.rules())) {
        return Err(Refusal::UnjustifiedSum(Truth::Sum(index)));
    }
    let truths = logic.virtual_truths.iter().enumerate().map(|(index, truth)| {
        (VirtualSet::Truth(index), &truth.because, Claim { members: truth.candidates, at_most: None })
    });
    let links = logic.virtual_links.iter().enumerate().map(|(index, link)| {
        (
            VirtualSet::Link(index),
            &link.because,
            Claim { members: link.candidates, at_most: Some(link.at_most.into()) },
        )
    });
    let solutions = LazyCell::new(|| Solutions::of(position).count());
    for (set, reason, claim) in truths.chain(links) {
        let checked = match *reason {
            None => Ok(()),
            Some(Reason::Guardians { .. } | Reason::Bug) if claim.at_most.is_some() => {
                Err(Unjustified::NotATruth)
            }
            Some(Reason::Guardians { of }) => match (of - position.rules().sets()).first() {
                Some(foreign) => return Err(Refusal::NotInRules(foreign.to_string())),
                None => guardians(position, claim.members, of, budget)?,
            },
            Some(Reason::Cage { cells, sum }) => cage(position, claim, cells, sum, budget)?,
            Some(_) if *solutions != SolutionCount::One => Err(Unjustified::NotUnique(*solutions)),
            Some(Reason::Uniqueness { pattern }) => uniqueness(position, claim, pattern, budget)?,
            Some(Reason::Bug) => bug(position, claim.members),
        };
        checked.map_err(|why| Refusal::Unjustified { set, why: Box::new(why) })?;
    }
    Ok(())
}

/// Whether a sum is its houses less its clues. One that lists neither may be any of the rules' own sums.
fn follows(sum: &Sum, rules: &Rules) -> bool {
    if sum.houses.is_empty() && sum.clues.is_empty() {
        return rules.sums().iter().any(|known| known.says_same(sum) && follows(known, rules));
    }
    let (mut times, mut total) = ([0_i64; Cell::COUNT], 0);
    for &named in &sum.houses {
        let Some(house) = rules.houses().find(|house| (house.kind, house.index) == named) else {
            return false;
        };
        house.cells.iter().for_each(|cell| times[cell.index()] += 1);
        total += 45;
    }
    for &index in &sum.clues {
        let clue = rules.variant().clues.get(index).and_then(|clue| Some((&clue.cells, clue.total()?)));
        let Some((cells, value)) = clue else { return false };
        cells.iter().for_each(|cell| times[cell.index()] -= 1);
        total -= i64::from(value);
    }
    let counted = |wanted: i64| Cell::all().filter(|cell| times[cell.index()] == wanted).collect();
    let is_left = |total| Sum::new(counted(1), counted(-1), total).says_same(sum);
    times.iter().all(|times| times.abs() <= 1) && i32::try_from(total).is_ok_and(is_left)
}

fn guardians(position: &Position, guardians: Candidates, of: NativeSets, budget: &mut Budget<'_>) -> Checked {
    let mut permuter =
        Permuter::new(position, Logic::new(of, NativeSets::EMPTY).with_every_link(position.rules()));
    let escape = permuter.permutation(&Case { struck: guardians, ..permuter.start() }, budget)?;
    Ok(escape.map_or(Ok(()), |permutation| Err(Unjustified::Unguarded(permutation))))
}

fn bug(position: &Position, guardians: Candidates) -> Result<(), Unjustified> {
    let (variant, open_cells) = (position.rules().variant(), position.open_candidates().cells());
    if !variant.bans.is_empty()
        || variant.clues.iter().flat_map(|clue| &clue.cells).any(|&cell| open_cells.contains(cell))
    {
        return Err(Unjustified::RulesForbidSwap);
    }
    let open = position.open_sets();
    let mut sizes = open.iter().map(|set| (set, (position.members(set) - guardians).len()));
    sizes.find(|&(_, size)| size != 2).map_or(Ok(()), |(set, size)| Err(Unjustified::NotBivalue(set, size)))
}

fn uniqueness(position: &Position, claim: Claim, pattern: Candidates, budget: &mut Budget<'_>) -> Checked {
    let cells = pattern.cells();
    if let Some(given) = (cells & position.givens().unwrap_or_default()).first() {
        return Ok(Err(Unjustified::Given(given)));
    }
    let mut fillings = Vec::new();
    let listed = budget.capped(PATTERN_STEPS, |budget| {
        let mut keep = |filling| {
            fillings.push(filling);
            ControlFlow::<()>::Continue(())
        };
        fill(
            cells,
            pattern,
            Candidates::EMPTY,
            &|x| position.rules().rivals(x),
            &|_, _| true,
            &mut keep,
            budget,
        )
    });
    match listed {
        Err(Stopped) if budget.left() > 0 => Ok(Err(Unjustified::TooLarge)),
        listed => listed
            .map(|_| is_deadly(position, &fillings).and_then(|()| forbids(position, claim, pattern, cells))),
    }
}

/// Whether each filling that the position allows has a twin: another that rules out the same candidates of other
/// cells, and looks the same to each clue. Swapping the twins in a solution then breaks no rule.
fn is_deadly(position: &Position, fillings: &[Candidates]) -> Result<(), Unjustified> {
    if fillings.iter().all(Candidates::is_empty) {
        return Err(Unjustified::NoFilling);
    }
    let footprint = |filling: &Candidates| {
        let (cells, rivals) = (filling.cells(), position.rules().rivals_of_any(*filling));
        let seen_by = |clue: &Clue| {
            let mut digits = Vec::from_iter(
                clue.cells.iter().flat_map(|&cell| (*filling & Cells::of(cell).candidates()).digits()),
            );
            if matches!(clue.kind, ClueKind::Cage | ClueKind::Sum | ClueKind::Renban | ClueKind::Quadruple) {
                digits.sort_unstable();
            }
            digits
        };
        (
            rivals - cells.candidates(),
            Vec::from_iter(position.rules().variant().clues.iter().flat_map(seen_by)),
        )
    };
    let mut twins: FxHashMap<_, Vec<Candidates>> = FxHashMap::default();
    fillings.iter().for_each(|filling| twins.entry(footprint(filling)).or_default().push(*filling));
    let is_present = |filling: &Candidates| filling.is_subset(&position.candidates());
    // A twin outside the position is a second solution of the puzzle that the givens make.
    let givens_are_unique = LazyCell::new(|| {
        // A variant's givens alone may take minutes to solve, and this cannot be stopped.
        position
            .as_given()
            .filter(|_| position.rules().is_classic())
            .is_some_and(|puzzle| Solutions::of(&puzzle).count() == SolutionCount::One)
    });
    for filling in fillings.iter().filter(|filling| is_present(filling)) {
        let mut others = twins[&footprint(filling)].iter().filter(|&other| other != filling);
        let first = others.clone().next().ok_or(Unjustified::NoSwap(*filling))?;
        if !others.any(is_present) && !*givens_are_unique {
            return Err(Unjustified::NeedsGivens(*first - position.candidates()));
        }
    }
    Ok(())
}

/// Whether the only way to break a claim is to fill all of a pattern's cells from it.
fn forbids(position: &Position, claim: Claim, pattern: Candidates, cells: Cells) -> Result<(), Unjustified> {
    let contents = cells.iter().map(|cell| position.members(NativeSet::of_cell(cell)));
    let Some(at_most) = claim.at_most else {
        let missing =
            contents.fold(Candidates::EMPTY, |all, members| all | members) - pattern - claim.members;
        return if missing.is_empty() { Ok(()) } else { Err(Unjustified::MissingGuardians(missing)) };
    };
    let filled_anyway =
        contents.filter(|members| members.is_subset(&pattern) && !members.intersects(&claim.members));
    let is_inside = (claim.members & position.candidates()).is_subset(&pattern);
    if is_inside && at_most + 1 + filled_anyway.count() >= cells.len() {
        Ok(())
    } else {
        Err(Unjustified::LooseLink)
    }
}

/// Looks for any filling of a cage, and then for one that breaks the claim.
fn cage(position: &Position, claim: Claim, cells: Cells, sum: u8, budget: &mut Budget<'_>) -> Checked {
    if !(1..=9).contains(&cells.len()) {
        return Ok(Err(Unjustified::NoFilling));
    }
    let rivals = |chosen: Candidate| {
        let same_digit: Candidates = cells.iter().map(|cell| Candidate::new(cell, chosen.digit())).collect();
        (position.rules().rivals(chosen) | same_digit).without(chosen)
    };
    let contents: Candidates =
        cells.iter().flat_map(|cell| position.members(NativeSet::of_cell(cell))).collect();
    // A link's members outside the cage might all be true, whatever the filling.
    let outside = match claim.at_most {
        Some(_) => (claim.members & position.candidates()) - contents,
        None => Candidates::EMPTY,
    };
    let mut first_filling = |is_wanted: &dyn Fn(Candidates, Candidates) -> bool| {
        let is_possible = |chosen: Candidates, alive: Candidates| {
            is_wanted(chosen, alive & contents)
                && can_reach_sum(chosen, alive & contents, cells.len(), sum)
                && position.rules().sets().iter().all(|set| position.rules().members(set).intersects(&alive))
        };
        let (alive, visit) = (position.candidates(), &mut ControlFlow::Break);
        fill(cells, alive, Candidates::EMPTY, &rivals, &is_possible, visit, budget)
            .map(ControlFlow::break_value)
    };
    if first_filling(&|_, _| true)?.is_none() {
        return Ok(Err(Unjustified::NoFilling));
    }
    let may_escape = |chosen: Candidates, left: Candidates| match claim.at_most {
        None => !claim.is_met_by(chosen) && can_reach_sum(chosen, left - claim.members, cells.len(), sum),
        Some(most) => {
            // A filling has one candidate for each of its cells, and one for each of its digits.
            let members = left & claim.members;
            let digits = members.digits();
            let places = members.cells();
            outside.len() + digits.len().min(places.len()) > most
        }
    };
    Ok(first_filling(&may_escape)?.map_or(Ok(()), |filling| Err(Unjustified::Escapes(filling))))
}

/// Whether a cage's chosen digits and some others that are left might make its sum.
fn can_reach_sum(chosen: Candidates, left: Candidates, size: usize, sum: u8) -> bool {
    let taken = chosen.digits();
    let free = left.iter().map(Candidate::digit).collect::<Digits>() - taken;
    let (so_far, wanted) = (taken.iter().map(Digit::number).sum::<u8>(), size - chosen.len());
    let numbers = || free.iter().map(Digit::number);
    let Some(spare) = free.len().checked_sub(wanted) else { return false };
    (so_far + numbers().take(wanted).sum::<u8>()..=so_far + numbers().skip(spare).sum::<u8>()).contains(&sum)
}

/// Visits each way to give some cells a candidate apiece, with no two rivals, until the visitor breaks.
fn fill<B>(
    cells: Cells,
    alive: Candidates,
    chosen: Candidates,
    rivals: &impl Fn(Candidate) -> Candidates,
    is_possible: &impl Fn(Candidates, Candidates) -> bool,
    visit: &mut impl FnMut(Candidates) -> ControlFlow<B>,
    budget: &mut Budget<'_>,
) -> Result<ControlFlow<B>, Stopped> {
    budget.spend(1)?;
    let Some(cell) = cells.first() else { return Ok(visit(chosen)) };
    for candidate in Digit::all().map(|digit| Candidate::new(cell, digit)).filter(|&x| alive.contains(x)) {
        let (chosen, alive) = (chosen.with(candidate), alive - rivals(candidate));
        if is_possible(chosen, alive) {
            let flow = fill(cells.without(cell), alive, chosen, rivals, is_possible, visit, budget)?;
            if flow.is_break() {
                return Ok(flow);
            }
        }
    }
    Ok(ControlFlow::Continue(()))
}

impl VirtualTruth {
    /// Whether its reason holds in a position.
    #[doc(hidden)]
    pub fn is_justified(&self, position: &Position) -> bool {
        let logic = Logic { virtual_truths: vec![self.clone()], ..Logic::default() };
        check_reasons(position, &logic, &mut Budget::unlimited(&|| false)).is_ok()
    }
}
