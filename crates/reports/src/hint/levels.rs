//! A route, told by degrees: where to look, the techniques, the arguments, and the move.

use itertools::Itertools;
use truthlink_notation::rule_names::clue_name;
use truthlink_rank::{Stop, Truth};
use truthlink_search::{Route, RouteStep};
use truthlink_sets::{Candidate, Candidates, Cells, Digit, Digits, Indexed, NativeSet, SetKind};
use truthlink_words::phrase::{and, capital, grouped, house, houses, number, some};
use truthlink_words::{Argument, Hinted, Illustration, argue_for_hint};

/// More digits than this are no help in finding a pattern.
const MOST_DIGITS: usize = 4;

/// A route that has a step, and how much of it is told.
pub(super) struct Telling<'a> {
    pub route: &'a Route,
    /// Whether every step is told. A player with full pencilmarks is told only the first.
    pub is_whole: bool,
    pub stop: Stop<'a>,
}

/// Where to look: in words, and as the cells and the digits that those name.
pub(super) struct Place {
    pub text: String,
    pub cells: Cells,
    pub digits: Digits,
}

impl Telling<'_> {
    pub fn told(&self) -> &[RouteStep] {
        &self.route.steps[..if self.is_whole { self.route.steps.len() } else { 1 }]
    }

    /// A step's argument for what the route needs of it.
    pub fn argue(&self, step: &RouteStep, is_outline: bool) -> Argument {
        let RouteStep { verified, technique, needed, .. } = step;
        let is_single = verified.logic().size() == 1 && verified.logic().truths.len() == 1;
        let placed = if is_single { verified.placements() } else { Candidates::EMPTY };
        let hinted = Hinted { pattern: technique.pattern(verified), eliminated: *needed, placed, is_outline };
        argue_for_hint(verified, hinted, self.stop)
    }

    /// The arguments of the steps that are told. The last of those is the move, and is only outlined.
    pub fn arguments(&self) -> Vec<Argument> {
        let told = self.told();
        (1..).zip(told).map(|(number, step)| self.argue(step, number == told.len())).collect()
    }

    /// Says where the first argument starts, naming a cell only to point at a clue or a region, and how long the route is.
    pub fn place(&self, first: &Argument) -> Place {
        let step = &self.route.steps[0].verified;
        let (rules, inside) = (step.position().rules(), step.logic().candidates(step.position()));
        let truths = first.passages.iter().flat_map(|passage| &passage.picture.truths).copied();
        let start = truths.chain(step.logic().all_truths()).next();
        let members = start.map_or(inside, |truth| step.logic().truth_members(step.position(), truth));
        let own =
            start.and_then(|truth| if let Truth::Native(set) = truth { rules.house(set) } else { None });
        let around = rules.houses_of_all(inside.cells()).last();
        let in_box = || {
            members.first().and_then(|x| rules.houses_of(x.cell()).find(|house| house.kind == SetKind::Box))
        };
        let home = own.or(around).or_else(in_box);
        let home_name =
            home.map_or("the grid".to_owned(), |home| house(rules, home.set(Digit::from_index(0))));
        let (home_cells, digits) = (home.map(|home| home.cells).unwrap_or_default(), inside.digits());
        let truths = first.passages.iter().flat_map(|passage| &passage.picture.truths).copied();
        let clue = truths.chain(step.logic().all_truths()).find_map(|truth| match truth {
            Truth::Clue(index) => {
                let cells = rules.variant().clues[index].cells.iter().copied().collect();
                Some((format!("look at {}", clue_name(rules.variant(), index)), cells))
            }
            Truth::Sum(index) => {
                let sets = || step.logic().sums[index].house_sets();
                let cells = sets().into_iter().flat_map(|set| rules.members(set).cells()).collect();
                Some((format!("add up the totals in {}", houses(rules, sets())), cells))
            }
            _ => None,
        });
        let (look, cells, digits) = match (clue, digits.len()) {
            (Some((look, cells)), _) => (look, cells, Digits::EMPTY),
            _ if around.is_some() => (format!("look at {home_name}"), home_cells, Digits::EMPTY),
            (_, 1) => (format!("look at the {}s, starting in {home_name}", and(digits)), home_cells, digits),
            (_, ..=MOST_DIGITS) => {
                (format!("look at the digits {}, starting in {home_name}", and(digits)), home_cells, digits)
            }
            _ => (format!("start in {home_name}"), home_cells, Digits::EMPTY),
        };
        let text = match self.told().len() - 1 {
            0 => format!("{}.", capital(&look)),
            1 => format!("The digit needs one step first. For that step, {look}."),
            before => format!("The digit needs {} first. To begin, {look}.", some(before, "step")),
        };
        Place { text, cells, digits }
    }

    /// Each technique's name and its lesson, with nothing about this grid.
    pub fn techniques(&self) -> String {
        let told = self.told();
        let line = |(at, step): (usize, &RouteStep)| {
            let (technique, is_new) =
                (step.technique, told[..at].iter().all(|before| before.technique != step.technique));
            let proviso = match technique.needs_uniqueness() {
                true => " This step rests on the puzzle having only one solution, which has been checked.",
                false => "",
            };
            match is_new {
                true => format!("{}{}. {}{proviso}", self.label(at), technique.name(), technique.lesson()),
                false => format!("{}{} again.", self.label(at), technique.name()),
            }
        };
        told.iter().enumerate().map(line).join("\n")
    }

    fn label(&self, at: usize) -> String {
        match self.told().len() {
            1 => String::new(),
            count if at + 1 == count => "Then: ".to_owned(),
            _ => format!("Step {}: ", at + 1),
        }
    }

    /// The passages of one step's argument, each with its picture.
    pub fn passages(&self, at: usize, argument: &Argument) -> Vec<(String, Illustration)> {
        let own = argument.passages.iter().map(|passage| (passage.text.clone(), passage.picture.clone()));
        let mut passages = own.collect_vec();
        if argument.shortfall.is_some() || passages.is_empty() {
            let too_long = "The argument is too long to put into words in full.";
            passages.push((too_long.to_owned(), Illustration::default()));
            // Later steps rest on this one, so its result must still be told.
            if at + 1 < self.told().len() {
                let victims = self.route.steps[at].needed;
                let picture = Illustration { victims, ..Illustration::default() };
                passages.push((format!("It removes {}.", removals(victims)), picture));
            }
        }
        passages[0].0.insert_str(0, &self.label(at));
        passages
    }

    pub fn reasons(&self, arguments: &[Argument]) -> String {
        let passages = arguments.iter().enumerate().flat_map(|(at, argument)| self.passages(at, argument));
        passages.map(|(text, _)| text).join("\n")
    }

    /// The digit that the move places, unless the move only removes candidates.
    pub fn placed(&self) -> Option<Candidate> {
        let first = &self.route.steps[0].verified;
        let only_member = |set: NativeSet| first.position().members(set).iter().exactly_one().ok();
        match self.is_whole {
            true => self.route.placement,
            false => first.logic().truths.iter().exactly_one().ok().and_then(only_member),
        }
    }

    pub fn the_move(&self) -> String {
        let (steps, first) = (&self.route.steps, &self.route.steps[0]);
        let said = match self.placed() {
            Some(x) => format!("Place {} in {}.", x.digit(), x.cell()),
            None => format!("Remove {}.", removals(first.needed)),
        };
        match steps.len() - self.told().len() {
            0 => said,
            1 => format!("{said} A digit can then be placed."),
            2 => format!("{said} One more step then leads to a digit."),
            more => format!("{said} {} more steps then lead to a digit.", capital(&number(more - 1))),
        }
    }
}

/// `3 from r9c4 and r9c5; 7 from r1c1`
fn removals(removed: Candidates) -> String {
    let cells = Digit::all().map(|digit| ((removed & digit.candidates()).cells(), digit));
    let groups = grouped(cells.filter(|(cells, _)| !cells.is_empty()));
    groups.into_iter().map(|(cells, digits)| format!("{} from {}", and(digits), and(cells))).join("; ")
}
