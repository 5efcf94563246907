//! A hint for someone who is stuck: their mistakes or, if there are none, the way to the next digit.

mod json;
mod levels;
mod pages;

use itertools::Itertools;
use truthlink_grids::{Colour, Role};
use truthlink_rank::{Stop, Verified};
use truthlink_search::{Ladder, Monitor, Options, Route, SearchError, Techniques, route, simplify};
use truthlink_sets::{Candidates, Cell, Cells, Position, SolutionCount, Solutions};
use truthlink_setter::FEWEST_GIVENS;
use truthlink_words::Argument;
use truthlink_words::phrase::and;

pub(crate) use self::json::HintJson;
use self::levels::Telling;
pub use self::pages::{HintPage, HintPages};
use crate::mistakes::{Mistake, blame, clashes, digits_in, lone_cells, mistakes, solutions_as_set};
use crate::text::{Page, counted, plural, technique_name};

/// How much a hint gives away. Each level includes those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum HintLevel {
    /// Where to look, with no cell named.
    #[default]
    Place,
    /// The technique.
    Technique,
    /// The argument, short of its conclusion.
    Argument,
    /// The move.
    Move,
}

impl HintLevel {
    /// The level with this number, from 1 to 4.
    pub fn numbered(number: usize) -> Option<Self> {
        [Self::Place, Self::Technique, Self::Argument, Self::Move].get(number.checked_sub(1)?).copied()
    }
}

/// What kind of hint to give. The default says only where to look.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HintRequest {
    /// How much to give away.
    pub level: HintLevel,
    /// Techniques to exhaust first.
    pub after: Option<Techniques>,
    /// The techniques that the steps may use.
    pub techniques: Ladder,
    /// Lead to this cell's digit, and not to the next digit.
    pub cell: Option<Cell>,
    /// Whether the player has full pencilmarks even if none is crossed out, and so needs only the first step.
    pub has_marks: bool,
    /// Of these, `threads` applies, and `virtuals` applies to the technique `any`.
    pub options: Options,
}

/// A player's mistakes, or a hint. It holds nothing beyond the level that was asked for.
#[derive(Clone, Debug)]
pub struct HintReport {
    solutions: SolutionCount,
    position: Position,
    after: Option<Techniques>,
    mistakes: Vec<Mistake>,
    /// Why there is no hint, or what there is in place of one.
    message: Option<String>,
    tidied: usize,
    hints: Vec<String>,
    /// The true digits, where the mistakes are known.
    solution: Candidates,
    route: Route,
    /// At the level of the move, the argument of every step.
    arguments: Vec<Argument>,
    level: HintLevel,
}

/// Names a player's mistakes or, if there are none, hints at the way to the next digit.
///
/// With no pencilmarks it tells every step of that route. With full ones it tells the first.
///
/// The position may have cells with no candidate, as [`Position::without`] can leave them.
///
/// ```
/// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
/// let report = truthlink::hint(&puzzle.parse()?, &Default::default(), &())?;
/// assert!(report.mistakes().is_empty() && report.hints()[0].starts_with("Look at box"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the monitor stops it before a variant's solutions are known, or the search fails its own check.
pub fn hint(
    position: &Position,
    request: &HintRequest,
    monitor: &dyn Monitor,
) -> Result<HintReport, SearchError> {
    let stop = || monitor.stop();
    let solutions = Solutions::until(position, &stop).ok_or(SearchError::Unsolved)?;
    let mut report = HintReport {
        solutions: solutions.count(),
        position: *position,
        after: None,
        mistakes: Vec::new(),
        message: None,
        tidied: 0,
        hints: Vec::new(),
        solution: Candidates::EMPTY,
        route: Route::default(),
        arguments: Vec::new(),
        level: request.level,
    };
    match solutions.count() {
        SolutionCount::Zero => report.find_mistakes(&stop).ok_or(SearchError::Unsolved)?,
        SolutionCount::Several if is_blank(position) => {
            report.message = Some("The grid is empty. Enter the puzzle's digits first.".to_owned());
        }
        SolutionCount::Several => {
            report.message = Some(several(
                "The puzzle has several solutions, so it cannot be finished by logic.",
                position,
                &solutions,
            ))
        }
        SolutionCount::One => report.find_route(request, monitor)?,
    }
    Ok(report)
}

fn is_blank(position: &Position) -> bool {
    position.candidates() == Candidates::full() && position.rules().variant().clues.is_empty()
}

/// A message with two cells in which two solutions differ.
fn several(lead: &str, position: &Position, solutions: &Solutions) -> String {
    let first = solutions.first().unwrap_or_default();
    let other =
        (solutions.possible() - first).first().and_then(|x| Solutions::of(&position.with_placed(x)).first());
    let second = other.unwrap_or(first);
    let cells: Cells = (first - second).cells().iter().take(2).collect();
    let say = |solution: Candidates| solution.iter().filter(|x| cells.contains(x.cell())).join(" and ");
    let digits = position.filled().len();
    let cause = match position.rules().is_classic() && (1..FEWEST_GIVENS).contains(&digits) {
        true => format!("A puzzle has at least {FEWEST_GIVENS} givens, and this grid has {digits}."),
        false => "A given may be missing.".to_owned(),
    };
    format!("{lead} One has {}, and another {}. {cause}", say(first), say(second))
}

impl HintReport {
    /// `None` if the work was stopped.
    fn find_mistakes(&mut self, stop: Stop<'_>) -> Option<()> {
        let as_set = solutions_as_set(&self.position, stop).ok()?;
        self.mistakes = as_set.map(|as_set| mistakes(&self.position, &as_set)).unwrap_or_default();
        self.solution = as_set.map(|as_set| as_set.possible()).unwrap_or_default();
        self.message = Some(match as_set {
            None => format!("The puzzle has no solution. {}", blame(&self.position)),
            Some(_) if !self.mistakes.is_empty() => {
                format!("The grid has {}.", counted(self.mistakes.len(), "mistake"))
            }
            Some(as_set) => {
                let lead = "The marks leave no solution, and no one mistake can be named, since the givens have several.";
                let puzzle = Position::from_pencilmarks(as_set.possible())
                    .map_or(self.position, |it| it.under(self.position.rules()));
                several(lead, &puzzle, &as_set)
            }
        });
        Some(())
    }

    fn find_route(&mut self, request: &HintRequest, monitor: &dyn Monitor) -> Result<(), SearchError> {
        // Bare pencilmarks do not say which cells are filled, so there a lone digit is taken for placed.
        let given = self.position;
        let filled = if given.filled().is_empty() { lone_cells(&given) } else { given.filled() };
        let tidy = digits_in(&given, filled).iter().fold(given, Position::with_placed);
        self.tidied = (given.candidates() - tidy.candidates()).len();
        (self.position, self.after) =
            (request.after.map_or(tidy, |after| simplify(&tidy, after)), request.after);
        if let Some(cell) = request.cell.filter(|&cell| filled.contains(cell)) {
            self.message = Some(format!("There is no mistake, and {cell} has its digit already."));
            return Ok(());
        } else if self.position.filled() == Cells::full() {
            self.message = Some(match self.after.take().filter(|_| filled != Cells::full()) {
                Some(after) => {
                    format!("There is no mistake, and {} finish the puzzle.", technique_name(after))
                }
                None => "The puzzle is solved, with no mistake.".to_owned(),
            });
            return Ok(());
        }
        self.route = route(&self.position, request.techniques, request.cell, &request.options, monitor)?;
        let cause =
            if monitor.stop() { "the time ran out before" } else { "these techniques run out before" };
        if self.route.placement.is_none() {
            let found = if self.route.steps.is_empty() {
                "any step"
            } else {
                "a digit. The hint is for the easiest step"
            };
            self.message = Some(format!("There is no mistake, but {cause} {found}."));
        }
        if self.route.steps.is_empty() {
            return Ok(());
        }
        // A grid in which nothing is crossed out is taken to have no pencilmarks.
        let by_digits = Candidates::full() - given.rules().rivals_of_any(digits_in(&given, filled));
        let is_unmarked = given.filled() == filled && given.candidates() == by_digits;
        let is_whole =
            is_unmarked && !request.has_marks && request.after.is_none() && self.route.placement.is_some();
        let telling = Telling { route: &self.route, is_whole, stop: &|| monitor.is_abandoned() };
        let mut arguments = telling.arguments();
        let hints = [
            telling.place(&arguments[0]).text,
            telling.techniques(),
            telling.reasons(&arguments),
            telling.the_move(),
        ];
        self.hints = hints.into_iter().take(self.level as usize + 1).collect();
        if self.level == HintLevel::Move {
            arguments.pop();
            arguments
                .extend(self.route.steps[arguments.len()..].iter().map(|step| telling.argue(step, false)));
            self.arguments = arguments;
        }
        Ok(())
    }

    /// The true digits that were crossed out, and the wrong ones that were entered.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// One text for each level up to the one asked for, or none if there is no step.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    /// The route to the digit, if the move was asked for and there is a step.
    pub fn route(&self) -> Option<&Route> {
        Some(&self.route).filter(|route| self.level == HintLevel::Move && !route.steps.is_empty())
    }

    /// The route's first step, if the move was asked for.
    pub fn step(&self) -> Option<&Verified> {
        self.steps().next()
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = &Verified> {
        self.route().into_iter().flat_map(|route| &route.steps).map(|step| &step.verified)
    }

    /// The number of the next level that says more, if there is one.
    pub fn next_level(&self) -> Option<usize> {
        match self.level {
            HintLevel::Move => None,
            HintLevel::Technique if !self.mistakes.is_empty() => Some(4),
            level => (!self.hints.is_empty() || !self.mistakes.is_empty()).then_some(level as usize + 2),
        }
    }

    /// Whether the grid has exactly one solution.
    pub fn is_sound(&self) -> bool {
        self.solutions == SolutionCount::One
    }

    /// What is said before the hints, or in place of them, a sentence each.
    pub fn remarks(&self) -> Vec<String> {
        self.remarks_at(self.level, "crossed out")
    }

    fn remarks_at(&self, level: HintLevel, absence: &str) -> Vec<String> {
        let marks = plural(
            self.tidied,
            "pencilmark that a placed digit rules out was",
            "pencilmarks that a placed digit rules out were",
        );
        let tidied = (self.tidied > 0).then(|| format!("{} {marks} taken out first.", self.tidied));
        let after = self.after.map(|after| format!("After {}:", technique_name(after)));
        tidied
            .into_iter()
            .chain(after)
            .chain(self.message.clone())
            .chain(if self.solutions == SolutionCount::Zero { clashes(&self.position) } else { Vec::new() })
            .chain(self.mistakes_told(level, absence))
            .collect()
    }

    /// The cells of the mistakes, then what is wrong in each, and last its true digit.
    fn mistakes_told(&self, level: HintLevel, absence: &str) -> Vec<String> {
        let cells: Cells = self.mistakes.iter().map(|mistake| mistake.candidate().cell()).collect();
        let describe = |&mistake: &Mistake| {
            let (cell, digit) = (mistake.candidate().cell(), mistake.candidate().digit());
            let truth = (self.solution & Cells::of(cell).candidates()).iter().exactly_one().ok();
            match (mistake, truth.filter(|_| level == HintLevel::Move)) {
                (Mistake::Removed(_), None) => format!("{cell}: its true digit is {absence}."),
                (Mistake::Removed(_), Some(_)) => {
                    format!("{cell}: {digit} is {absence}, but it is the true digit.")
                }
                (Mistake::Placed(_), None) => format!("{cell}: the {digit} entered there is wrong."),
                (Mistake::Placed(_), Some(x)) => {
                    format!("{cell}: the {digit} entered there is wrong. The true digit is {}.", x.digit())
                }
            }
        };
        match level {
            HintLevel::Place if !cells.is_empty() => vec![format!("Look again at {}.", and(cells))],
            _ => self.mistakes.iter().map(describe).collect(),
        }
    }

    /// The report as text.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        self.remarks().iter().for_each(|remark| page.prose(0, remark));
        if self.after.is_some() && !self.hints.is_empty() {
            page.grid(&self.position, &Default::default());
        }
        for (heading, hint) in
            ["Where to look:", "The technique:", "The argument:", "The move:"].iter().zip(&self.hints)
        {
            page.painted(Role::Heading, heading);
            hint.lines().for_each(|line| page.prose(1, line));
        }
        if let Some(level) = self.next_level() {
            page.line(format_args!("\nLevel {level} says more."));
        }
        page.finish()
    }
}
