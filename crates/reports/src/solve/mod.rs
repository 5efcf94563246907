//! Solving a puzzle, and the report of its path.

mod json;
mod outcome;

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, Role};
use truthlink_notation::{Claims, Finish, LineForm, Markup, Notation, write_eliminations};
use truthlink_patterns::{Form, Pattern};
use truthlink_rank::{Stop, Verified};
use truthlink_search::{Grading, Ladder, Mode, Monitor, Options, Path, PathStep, SearchError, Techniques};
use truthlink_sets::{Candidate, Candidates, Position, Solutions};
use truthlink_words::Argument;

pub(crate) use self::json::SolveJson;
use self::outcome::{Count, PathRules};
use crate::advice::{SettingSpelling, as_in_request};
use crate::essentials::{Essentials, readings};
use crate::explain::{Detail, Effort, Explanation};
use crate::grades;
use crate::html::{Document, Illustrator};
use crate::text::{Page, counted, labelled, not_proved_smallest, plural};
use crate::words;
use crate::writing::Writing;

/// How to solve a puzzle. The default uses any native logic.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveRequest {
    /// Of these, `max_rank`, `virtuals` and `threads` apply.
    pub options: Options,
    /// Allow only these techniques, and take the easiest at each step unless `fewest` is set. `max_rank` then does not
    /// apply.
    pub techniques: Option<Ladder>,
    /// Take the fewest steps beyond basics that can be found, and not the smallest. Each is one chain, one
    /// kraken or one named pattern, if any will do. With [`Mode::MaxTruths`] in the options, it is any logic of that size.
    pub fewest: bool,
    /// Say why each logic makes its eliminations.
    pub explain: Option<Detail>,
    /// Argue each logic in plain words.
    pub in_words: bool,
    /// Write each logic in this notation.
    pub notation: Option<Notation>,
    /// Write each step under its own grid, and make the text a whole post. It is in Eureka, unless a notation is given.
    pub post: Option<Markup>,
    /// How the report's advice writes an option, if not as a request does.
    pub(crate) spelling: Option<SettingSpelling>,
}

/// A whole path, with a smallest logic at each step or with few steps.
#[derive(Clone, Debug)]
pub struct SolveReport {
    puzzle: Position,
    path: Path,
    rules: PathRules,
    /// Whether the path was given up before its end.
    is_abandoned: bool,
    fewest: Option<Count>,
    /// Whether the fewest steps were to be fit to post.
    is_for_readers: bool,
    is_by_techniques: bool,
    writing: Option<Writing>,
    spelling: SettingSpelling,
    detail: Option<Detail>,
    /// One for each step, if they were asked for.
    explanations: Vec<Explanation>,
    arguments: Vec<Argument>,
}

/// Solves a puzzle. If `monitor` stops it, it still finishes, with logics that may not be smallest,
/// unless it [is abandoned](Monitor::is_abandoned). A search for the fewest steps gives the best path so far.
///
/// # Errors
/// If the puzzle does not have exactly one solution.
pub fn solve(
    puzzle: &Position,
    request: &SolveRequest,
    monitor: &dyn Monitor,
) -> Result<SolveReport, SearchError> {
    let (path, fewest) = if request.fewest {
        let difficulty = |verified: &Verified| Essentials::of(verified, Techniques::Basics).difficulty;
        let found = truthlink_search::solve_in_fewest(
            puzzle,
            request.techniques,
            &request.options,
            &difficulty,
            &|verified| readings(verified, &|| monitor.is_abandoned()),
            monitor,
        )?;
        let steps = found.path.steps.iter().filter(|step| !step.basic).count();
        let (max_truths, at_least, least) =
            (found.max_truths, found.at_least, found.path.solved && found.at_least == steps);
        (found.path, Some(Count { steps, max_truths, at_least, least, shorter: found.shorter }))
    } else if let Some(ladder) = request.techniques {
        (truthlink_search::solve_easiest(puzzle, ladder, &request.options, monitor)?, None)
    } else {
        (truthlink_search::solve(puzzle, &request.options, monitor)?, None)
    };
    let is_abandoned = monitor.is_abandoned() || request.fewest && path.stopped;
    let effort = &mut Effort::default();
    let stop = &|| monitor.stop() || monitor.is_abandoned();
    let argued = path.steps.iter().filter(|_| request.in_words).map(|step| &step.verified).collect_vec();
    let arguments = words::argue_all(&argued, stop);
    let explain = |step: &PathStep| Some(Explanation::new(&step.verified, request.explain?, effort, stop));
    let explanations = path.steps.iter().filter_map(explain).collect();
    Ok(SolveReport {
        puzzle: *puzzle,
        path,
        rules: PathRules::of(&request.options),
        is_abandoned,
        fewest,
        is_for_readers: request.fewest
            && puzzle.rules().is_classic()
            && !matches!(request.options.mode, Mode::MaxTruths(_)),
        is_by_techniques: request.techniques.is_some(),
        writing: Writing::new(request.notation, request.post),
        spelling: request.spelling.unwrap_or(as_in_request),
        detail: request.explain,
        explanations,
        arguments,
    })
}

fn size(step: &PathStep) -> usize {
    step.verified.logic().size()
}

fn write_sets(page: &mut Page, verified: &Verified) {
    page.sets(verified.logic(), verified.position().rules());
    page.conclusions(verified);
}

/// A run of singles, or of basics in a path of the fewest steps, and the index of the step that follows it, unless the path ends there.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// The position before the singles.
    pub position: Position,
    /// The digits that are placed, in order.
    pub singles: Vec<Candidate>,
    /// The locked candidates and subsets among them, each with its eliminations.
    pub basics: Vec<String>,
    /// An index into [`Path::steps`].
    pub step: Option<usize>,
}

impl Stretch {
    fn write_singles(&self, page: &mut Page) {
        if !self.basics.is_empty() {
            page.prose(0, format_args!("Basics: {}", self.basics.join("; ")));
        }
        if !self.singles.is_empty() {
            let label = plural(self.singles.len(), "Single", "Singles");
            page.prose(0, format_args!("{label}: {}", self.singles.iter().join(" ")));
        }
        if !self.basics.is_empty() || !self.singles.is_empty() {
            page.line("");
        }
    }
}

impl SolveReport {
    /// The steps.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The size of the largest step, or 1 if there is none. It is the puzzle's rating only under the usual
    /// rules: with no limit on rank, and no virtual truths.
    pub fn rating(&self) -> usize {
        self.path.steps.iter().map(size).max().unwrap_or(1)
    }

    /// The index of the first step that has the hardest technique or, in a path that goes by size, the most truths.
    pub fn hardest(&self) -> Option<usize> {
        let hardness = |step: &PathStep| (Some(step.technique).filter(|_| self.is_by_techniques), size(step));
        self.path.steps.iter().position_min_by_key(|step| std::cmp::Reverse(hardness(step)))
    }

    /// The techniques of a path that takes the easiest.
    pub fn grading(&self) -> Option<Grading> {
        (self.is_by_techniques && self.fewest.is_none()).then(|| Grading::of(&self.path))
    }

    fn solution(&self) -> String {
        Solutions::of(&self.puzzle).possible().iter().map(Candidate::digit).join("")
    }

    /// Some step needed this many truths, by proof, so no path does with fewer.
    fn at_least(&self) -> usize {
        self.path.steps.iter().map(|step| step.at_least).max().unwrap_or(1)
    }

    /// The report as text: the grid, the steps with singles folded into lines, and the rating.
    pub fn text(&self, colour: Colour) -> String {
        if self.writing.is_some_and(Writing::is_post) && self.numbered().next().is_some() {
            return self.post();
        }
        let mut page = Page::new(colour);
        page.grid(&self.puzzle, &Marks::default());
        for (number, stretch) in (1..).zip(self.stretches()) {
            stretch.write_singles(&mut page);
            if let Some(index) = stretch.step {
                self.write_step(&mut page, index, number);
            }
        }
        self.write_doubts(&mut page);
        if !self.path.solved {
            page.grid(&self.end(), &Marks::default());
        }
        self.write_outcome(&mut page);
        page.finish()
    }

    /// Each step under its grid. The grids show what the singles or basics between them do.
    fn post(&self) -> String {
        let step = |(number, stretch): (usize, Stretch)| {
            let (index, easy) = (stretch.step?, if stretch.basics.is_empty() { "singles" } else { "basics" });
            let PathStep { verified, .. } = &self.path.steps[index];
            let after = if *verified.position() == stretch.position {
                String::new()
            } else {
                format!(", after {easy}")
            };
            // A chain shows what it is. A pattern is called by its name.
            let is_named = |pattern: &Pattern| {
                use Form::{Exocets, Fish, Msls, Multifish, SkLoop};
                let is_large =
                    matches!(pattern.form, Fish(_) | Exocets(_) | SkLoop { .. } | Msls | Multifish);
                is_large || !verified.logic().virtual_truths.is_empty()
            };
            let name = truthlink_patterns::pattern(verified).filter(is_named);
            let name = name.map(|pattern| format!(" {}", pattern.name)).unwrap_or_default();
            Some(format!("Step {number}{after}:{name}\n{}\n", self.written(index)?))
        };
        let steps = (1..).zip(self.stretches()).filter_map(step).join("");
        let easy = if self.fewest.is_some() { "basics" } else { "singles" };
        match self.path.solved {
            true => format!("{steps}Solved in {} and {easy}.\n", counted(self.numbered().count(), "step")),
            false => steps + &Page::plain(|page| self.write_outcome(page)),
        }
    }

    /// How to get a shorter path, if one was found that is harder to read. The text has this too, unless it is a post.
    pub fn advice(&self) -> Option<String> {
        let Count { shorter, max_truths, .. } = self.fewest?;
        let (steps, option) = (counted(shorter?, "step"), (self.spelling)("max_truths", None));
        Some(format!("For a path of at most {steps} that is harder to read, set {option} to {max_truths}."))
    }

    /// Whether a step is simple enough to share one line of the text with its neighbours.
    fn is_folded(&self, step: &PathStep) -> bool {
        if self.fewest.is_some() { step.basic } else { step.single().is_some() }
    }

    /// A step in the notation or as the part of a post that was asked for, unless it is folded.
    fn written(&self, index: usize) -> Option<String> {
        let (writing, steps) = (self.writing?, &self.path.steps);
        let verified = &Some(&steps[index]).filter(|step| !self.is_folded(step))?.verified;
        let is_last = self.path.solved && steps[index + 1..].iter().all(|step| step.single().is_some());
        let (writing, claims) = match self.fewest.map(|_| Essentials::of(verified, Techniques::Basics)) {
            Some(it) if self.is_for_readers && it.form == Some(LineForm::NestedTwice) => {
                (writing.without_chains(), it.claims())
            }
            Some(essentials) => (writing, essentials.claims()),
            None => {
                (writing, Claims { finish: is_last.then_some(Finish::Singles), ..Claims::of(verified, []) })
            }
        };
        Some(writing.write(verified, claims, steps[..index].iter().all(|step| self.is_folded(step))))
    }

    /// The report as one self-contained web page, with each step's picture and explanation, and with
    /// singles folded into lines.
    ///
    /// It explains whether or not the request asked for that, until `stop` is true.
    #[doc(hidden)]
    pub fn html(&self, illustrator: &dyn Illustrator, stop: Stop<'_>) -> String {
        let stretches = self.stretches();
        let steps = stretches.iter().filter_map(|stretch| stretch.step).collect_vec();
        let logics: Vec<&Verified> = steps.iter().map(|&index| &self.path.steps[index].verified).collect();
        let titles = (1..).zip(&steps).map(|(number, &index)| self.title(index, number)).collect_vec();
        let mut document =
            Document::new("Solution of a puzzle", illustrator, self.detail, !self.arguments.is_empty());
        let exhibits = document.prepare(
            &logics,
            |at| (self.arguments.get(steps[at]), self.explanations.get(steps[at])),
            stop,
        );
        document.opening(&self.puzzle, &titles, &logics);
        for (at, stretch) in stretches.iter().enumerate() {
            stretch.write_singles(&mut document.page);
            if let Some(exhibit) = exhibits.get(at) {
                document.logic(Some(&titles[at]), exhibit, self.written(steps[at]), |page| {
                    write_sets(page, logics[at])
                });
            }
        }
        if !self.path.solved {
            document.position(&self.end());
        }
        document.summary(|page| self.write_summary(page));
        document.finish()
    }

    /// The closing lines of the text, with no grid: the steps in doubt, the solution and the rating.
    pub fn summary(&self) -> String {
        Page::unwrapped(|page| self.write_summary(page))
    }

    /// The path, cut after each step that is not folded. Every cell that the path fills is listed among the singles.
    #[doc(hidden)]
    pub fn stretches(&self) -> Vec<Stretch> {
        let settled = |position: &Position| position.candidates() - position.open_candidates();
        // Bare pencilmarks do not say which cells are filled, so there a lone digit is taken for placed.
        let is_placed =
            |x: &Candidate| self.puzzle.filled().is_empty() || self.puzzle.filled().contains(x.cell());
        let mut placed: Candidates = settled(&self.puzzle).iter().filter(is_placed).collect();
        // A digit whose rivals have all gone has nothing to eliminate, so no step of the path places it.
        let mut newly_placed = |single: Option<Candidate>, position: &Position| {
            let digits = single.into_iter().chain(settled(position));
            let new = digits.filter(|&digit| !placed.contains(digit)).unique().collect_vec();
            placed.extend(new.iter().copied());
            new
        };
        let mut stretches = Vec::new();
        let mut last = Stretch {
            position: self.puzzle,
            singles: newly_placed(None, &self.puzzle),
            basics: Vec::new(),
            step: None,
        };
        for (index, step) in self.path.steps.iter().enumerate() {
            let after = step.verified.position().without(step.verified.eliminated());
            if !self.is_folded(step) {
                let next = Stretch { position: after, singles: Vec::new(), basics: Vec::new(), step: None };
                stretches.push(Stretch { step: Some(index), ..std::mem::replace(&mut last, next) });
            } else if step.single().is_none() {
                let name = truthlink_patterns::name(&step.verified).unwrap_or_default();
                last.basics.push(format!("{name} {}", write_eliminations(step.verified.eliminated())));
            }
            last.singles.extend(newly_placed(step.single(), &after));
        }
        stretches.push(last);
        stretches
    }

    /// The steps that get a number: all but the folded ones.
    fn numbered(&self) -> impl Iterator<Item = (usize, &PathStep)> {
        (1..).zip(self.path.steps.iter().filter(|step| !self.is_folded(step)))
    }

    /// The position after the last step.
    pub fn end(&self) -> Position {
        let after = |last: &PathStep| last.verified.position().without(last.verified.eliminated());
        self.path.steps.last().map_or(self.puzzle, after)
    }

    fn title(&self, index: usize, number: usize) -> String {
        let step = &self.path.steps[index];
        let is_marked = self.fewest.is_none() && (self.is_by_techniques || self.rating() > 1);
        let mark = if is_marked && self.hardest() == Some(index) { " (the hardest)" } else { "" };
        let name = match self.is_by_techniques {
            true => step.technique.pattern(&step.verified).map(|pattern| pattern.name.to_string()),
            false => truthlink_patterns::name(&step.verified),
        };
        let title = labelled(format_args!("Step {number}{mark}"), name.as_deref(), step.verified.logic());
        match self.is_in_doubt(step) {
            true => format!("{title}, {}", not_proved_smallest(step.at_least)),
            false => title,
        }
    }

    /// Whether a step was to be smallest, and is not proved so.
    pub fn is_in_doubt(&self, step: &PathStep) -> bool {
        self.fewest.is_none() && !self.is_by_techniques && step.at_least < size(step)
    }

    fn write_step(&self, page: &mut Page, index: usize, number: usize) {
        let step = &self.path.steps[index];
        if self.fewest.is_some() && index > 0 && !self.writing.is_some_and(Writing::has_grid) {
            page.grid(step.verified.position(), &Marks::default());
        }
        page.painted(Role::Heading, self.title(index, number));
        match self.written(index) {
            Some(written) => page.line(written.trim_end()),
            None => write_sets(page, &step.verified),
        }
        if let Some(argument) = self.arguments.get(index) {
            words::write(page, argument);
        }
        if let Some(explanation) = self.explanations.get(index) {
            explanation.write(page, &step.verified);
        }
        page.line("");
    }

    fn write_summary(&self, page: &mut Page) {
        self.write_doubts(page);
        self.write_outcome(page);
    }

    fn write_doubts(&self, page: &mut Page) {
        let in_doubt = self.numbered().filter(|(_, step)| self.is_in_doubt(step));
        let unproved = in_doubt.map(|(number, _)| number).collect_vec();
        if !unproved.is_empty() {
            let cause = if self.path.stopped { "The search was cut short. " } else { "" };
            let which = format!("{} {}", plural(unproved.len(), "Step", "Steps"), unproved.iter().join(", "));
            page.prose(
                0,
                format_args!("{cause}{which} {} not proved smallest.", plural(unproved.len(), "is", "are")),
            );
        }
    }

    fn write_outcome(&self, page: &mut Page) {
        let steps = self.numbered().count();
        if !self.path.solved {
            let cause = match self.fewest {
                _ if self.is_abandoned => "the search was cut short. More time gets further".to_owned(),
                Some(count) if self.is_by_techniques => format!(
                    "these techniques have no step of at most {} here",
                    counted(count.max_truths, "truth")
                ),
                None if self.is_by_techniques => "these techniques go no further".to_owned(),
                Some(count) => format!(
                    "no logic of at most {} was found here. A higher limit gets further",
                    counted(count.max_truths, "truth")
                ),
                None => "no logic within the limit on rank eliminates anything here".to_owned(),
            };
            return page.painted(Role::Warning, format_args!("Not solved: {cause}."));
        }
        page.line(format_args!("Solution: {}", self.solution()));
        if let Some(count) = self.fewest {
            page.painted(Role::Heading, count.sentences());
            return self.advice().into_iter().for_each(|advice| page.line(advice));
        }
        let rating = match self.at_least() {
            least if least == self.rating() => least.to_string(),
            least => format!("between {least} and {}", self.rating()),
        };
        let how = if steps == 0 {
            "by singles".to_owned()
        } else {
            format!("in {} and singles", counted(steps, "step"))
        };
        if let Some(grading) = self.grading() {
            page.painted(
                Role::Heading,
                format_args!("Solved {how}. {}", grades::sentence(&grading, self.path.stopped)),
            );
            return page.prose(0, format_args!("Techniques: {}.", grades::counts(&grading)));
        }
        page.painted(Role::Heading, format_args!("Solved {how}. {} {rating}.", self.rules.rating_phrase()));
    }
}
