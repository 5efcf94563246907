//! What is right and wrong with a setter's draft.

use std::num::NonZeroUsize;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::{Colour, Marks, Role, VariantJson, write_grid};
use truthlink_notation::rule_names::clue_name;
use truthlink_search::{Grading, Monitor, Options, SearchError};
use truthlink_sets::{Candidates, Position};
use truthlink_setter::{Clash, Inspection};
use truthlink_words::phrase::and;

use crate::grades::GradeJson;
use crate::json::{self, names};
use crate::patterns::{self, PatternJson};
use crate::text::{Page, counted, digit_line, one_line};

/// What to ask of an inspection.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct InspectRequest {
    /// How many threads to use: one a core unless given. It never changes the result.
    pub threads: Option<NonZeroUsize>,
}

/// What was found of a draft.
#[derive(Clone, Debug)]
pub struct InspectReport {
    found: Inspection,
    has_entries: bool,
}

/// Counts a draft's solutions, and says what it lacks, what it can spare and how hard it is. Its givens may clash. If
/// `monitor` stops the work, the report has what was found by then.
///
/// ```
/// let draft = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8....";
/// let report = truthlink::inspect(&draft.parse()?, &Default::default(), &())?;
/// assert_eq!(report.inspection().solution_count, Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If a logic fails its check.
pub fn inspect(
    position: &Position,
    request: &InspectRequest,
    monitor: &dyn Monitor,
) -> Result<InspectReport, SearchError> {
    let mut options = Options::default();
    options.threads = request.threads;
    let has_entries = position.givens().is_some_and(|givens| givens != position.filled());
    Ok(InspectReport { found: Inspection::of(position, &options, monitor)?, has_entries })
}

/// A report on a draft. A key is null if it does not apply to so many solutions, or if the time ran out first.
#[derive(Serialize, JsonSchema)]
pub(crate) struct InspectJson {
    /// The puzzle, as 81 givens or else as 729 candidates. A solver's entries are left out.
    position: String,
    /// Its rules, unless they are the classic ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<VariantJson>,
    /// How many givens it has.
    given_count: usize,
    /// The symmetries of its givens, such as `rotational`.
    symmetries: Vec<&'static str>,
    /// How many solutions it has. The count ends at 10,000.
    solution_count: Option<usize>,
    /// The candidates that are in some solution, as 729 characters.
    possible: Option<String>,
    /// With no solution: the fewest givens and clues that were found to clash.
    clash: Option<ClashJson>,
    /// With several: each candidate that, as one more given, leaves one solution, such as `r4c2=5`.
    suggestions: Option<Vec<String>>,
    /// With one: that solution, as 81 digits.
    solution: Option<String>,
    /// With one: the cell of each given that could go, if all the rest stayed.
    redundant_givens: Option<Vec<String>>,
    /// With one: each such clue, as an index into the variant's.
    redundant_clues: Option<Vec<usize>>,
    #[serde(flatten)]
    grade: GradeJson,
    /// With one: its rating or, if that is not `at_least`, the best that was found.
    rating: Option<usize>,
    /// With one: the proved lower bound on its rating.
    at_least: Option<usize>,
    /// With one: how deeply trial and error must be nested, which is Berthier's T&E depth. Singles alone are 0.
    trial_depth: Option<usize>,
    /// With one: the large patterns that it holds after basics.
    patterns: Option<Vec<PatternJson>>,
    /// Whether the time ran out.
    stopped: bool,
}

/// Givens and clues that have no solution together, under the puzzle's houses, bans and pencilmarks.
#[derive(Serialize, JsonSchema)]
struct ClashJson {
    /// The givens, such as `r4c2=5`.
    givens: Vec<String>,
    /// The clues, as indexes into the variant's.
    clues: Vec<usize>,
    /// Whether it is proved that no fewer clash.
    smallest: bool,
}

impl InspectReport {
    /// All that was found.
    pub fn inspection(&self) -> &Inspection {
        &self.found
    }

    fn solution(&self) -> Option<Candidates> {
        self.found.possible.filter(|_| self.found.solution_count == Some(1))
    }

    fn possible(&self) -> Option<Position> {
        let Inspection { puzzle, possible, .. } = self.found;
        possible.map(|possible| puzzle.without(puzzle.candidates() - possible))
    }

    /// The report as one line of JSON.
    pub fn json(&self) -> String {
        let found = &self.found;
        let clash = |clash: &Clash| ClashJson {
            givens: names(clash.givens),
            clues: clash.clues.clone(),
            smallest: clash.is_smallest,
        };
        json::document(InspectJson {
            position: one_line(&found.puzzle),
            variant: VariantJson::of(found.puzzle.rules()),
            given_count: found.puzzle.filled().len(),
            symmetries: found.symmetries.iter().map(|symmetry| symmetry.name()).collect(),
            solution_count: found.solution_count,
            possible: self.possible().map(|possible| possible.to_string()),
            clash: found.clash.as_ref().map(clash),
            suggestions: found.suggestions.map(names),
            solution: self.solution().map(digit_line),
            redundant_givens: found.redundant_givens.map(|givens| names(givens.cells())),
            redundant_clues: found.redundant_clues.clone(),
            grade: found.grading.as_ref().map(GradeJson::new).unwrap_or_default(),
            rating: found.rating.map(|rating| rating.at_most),
            at_least: found.rating.map(|rating| rating.at_least),
            trial_depth: found.trial_depth,
            patterns: found.patterns.as_ref().map(|all| all.iter().map(PatternJson::new).collect()),
            stopped: found.stopped,
        })
    }

    /// The report as the command prints it.
    pub fn text(&self, colour: Colour) -> String {
        let (found, mut page) = (&self.found, Page::new(colour));
        page.prose(0, self.description());
        match (found.solution_count, &found.clash) {
            (_, Some(clash)) => self.no_solution(&mut page, clash),
            (Some(1), _) => self.one_solution(&mut page),
            _ => self.several_solutions(&mut page),
        }
        if found.stopped {
            page.painted(Role::Warning, "The time ran out, so the report is not complete.");
        }
        page.finish()
    }

    fn description(&self) -> String {
        let Inspection { puzzle, symmetries, .. } = &self.found;
        let (givens, clues) = (puzzle.filled().len(), puzzle.rules().variant().clues.len());
        let clues = if clues == 0 { String::new() } else { format!(" and {}", counted(clues, "clue")) };
        let symmetry = match symmetries.is_empty() {
            true if givens == 0 => String::new(),
            true => " The givens have no symmetry.".to_owned(),
            false => format!(" The givens have {} symmetry.", and(symmetries)),
        };
        let aside = match puzzle.as_given() {
            _ if self.has_entries => " The entered digits and the pencilmarks are left out.",
            Some(bare) if bare.candidates() != puzzle.candidates() => " Its pencilmarks count as part of it.",
            _ => "",
        };
        format!("The puzzle has {}{clues}.{symmetry}{aside}", counted(givens, "given"))
    }

    /// Some givens and clues, as a list.
    fn parts(&self, page: &mut Page, givens: Candidates, clues: &[usize]) {
        if !givens.is_empty() {
            page.prose(1, givens.iter().join(" "));
        }
        clues.iter().for_each(|&clue| page.prose(1, clue_name(self.found.puzzle.rules().variant(), clue)));
    }

    fn no_solution(&self, page: &mut Page, Clash { givens, clues, is_smallest, .. }: &Clash) {
        page.painted(Role::Warning, "It has no solution.");
        let least = if *is_smallest {
            "No smaller set clashes."
        } else {
            "A smaller set may clash too, since the search for one ran out."
        };
        match givens.len() + clues.len() {
            0 => page
                .prose(0, "Its houses, bans and pencilmarks have none, whatever its givens and clues are."),
            1 => page.prose(0, "This cannot hold, even by itself:"),
            count => page.prose(0, format_args!("These {count} cannot all hold, so change one of them.")),
        }
        self.parts(page, *givens, clues);
        if givens.len() + clues.len() > 1 {
            page.prose(0, least);
        }
    }

    fn several_solutions(&self, page: &mut Page) {
        let Some(possible) = self.possible() else { return };
        let count = match self.found.solution_count {
            Some(Inspection::MOST_SOLUTIONS) => format!("{} or more", Inspection::MOST_SOLUTIONS),
            count => count.map_or_else(|| "several".to_owned(), |count| count.to_string()),
        };
        page.painted(Role::Warning, format_args!("It has {count} solutions."));
        page.prose(0, "These candidates are in at least one of them:");
        page.block(write_grid(&possible, &Marks::default(), Colour::Off).trim_end());
        match self.found.suggestions {
            Some(none) if none.is_empty() => page.prose(0, "No single given would leave it one solution."),
            Some(givens) => {
                page.prose(0, "Any one of these, as a further given, would leave it one solution:");
                self.parts(page, givens, &[]);
            }
            None => {}
        }
    }

    fn one_solution(&self, page: &mut Page) {
        let found = &self.found;
        page.painted(Role::Heading, "It has one solution.");
        self.solution().into_iter().for_each(|solution| page.prose(1, digit_line(solution)));
        let (givens, clues) = (found.redundant_givens.unwrap_or_default(), found.redundant_clues.as_deref());
        if !givens.is_empty() || clues.is_some_and(|clues| !clues.is_empty()) {
            page.prose(0, "It can spare any one of these, though perhaps no two together:");
            self.parts(page, givens, clues.unwrap_or_default());
        } else if found.redundant_givens.and(clues).is_some() {
            page.prose(0, "It is minimal: it has nothing to spare.");
        }
        match found
            .grading
            .as_ref()
            .map(|grading| (grading.grade(), Grading::hardest(grading), grading.solved))
        {
            Some((Some(grade), Some(hardest), true)) => {
                let (name, difficulty) = (hardest.name(), hardest.difficulty());
                page.prose(0, format_args!("The grade is {grade}, with difficulty {difficulty:.1}: {name}."));
            }
            Some((Some(grade), ..)) => page.prose(0, format_args!("The grade is {grade}.")),
            _ => {}
        }
        match found.rating.map(|rating| (rating.at_least, rating.at_most)) {
            Some((least, most)) if least == most => page.prose(0, format_args!("The rating is {most}.")),
            Some((least, most)) => page.prose(0, format_args!("The rating is from {least} to {most}.")),
            None => {}
        }
        if let Some(depth) = found.trial_depth {
            page.prose(0, format_args!("The trial-and-error depth is {depth}."));
        }
        match found.patterns.as_deref() {
            Some([]) => page.prose(0, "No large pattern was found after basics."),
            Some(all) => {
                page.prose(0, "It holds these large patterns after basics:");
                all.iter().for_each(|pattern| page.prose(1, patterns::sentence(pattern)));
            }
            None => {}
        }
    }
}
