//! Searching a position, and the report of what was found.

mod json;
mod one_step;

use truthlink_grids::{Colour, Marks, Role};
use truthlink_notation::{Claims, Markup, Notation, write_conclusions, write_eliminations, write_truths};
use truthlink_rank::{Overtime, Stop, Verified};
use truthlink_search::{
    Findings, Found, Ladder, Monitor, Options, SearchError, Target, Techniques, simplify,
};
use truthlink_sets::{Position, SolutionCount};
use truthlink_words::Argument;

pub(crate) use self::json::SearchJson;
use self::one_step::OneSteps;
use crate::advice::{SettingSpelling, as_in_request};
use crate::essentials::Essentials;
use crate::explain::{Detail, Effort, Explanation};
use crate::html::{Document, Illustrator};
use crate::mistakes::blame;
use crate::summary::Summary;
use crate::text::{Page, labelled, name_and_rank, not_proved_smallest, technique_name};
use crate::words;
use crate::writing::{Writing, chain_cost, logic_file};

/// A logic with more truths than this is listed only by how it differs from one that is nearly the same.
const LARGE: usize = 12;

/// What to search for. The default is every elimination that the default mode reaches.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SearchRequest {
    /// The mode, the targets and the filters.
    pub options: Options,
    /// Allow only these techniques. Of the options, `plain`, `max_rank`, `with`, `alternatives` and `finish` then do
    /// not apply.
    pub techniques: Option<Ladder>,
    /// Techniques to exhaust first. The report is then of the position that they leave.
    pub after: Option<Techniques>,
    /// Say why each logic makes its eliminations.
    pub explain: Option<Detail>,
    /// Argue each logic in plain words.
    pub in_words: bool,
    /// Write each logic in this notation.
    pub notation: Option<Notation>,
    /// Write each logic as a whole post, under its grid. It is in Eureka, unless a notation is given.
    pub post: Option<Markup>,
    /// Write a logic only when it is asked for, with no time limit. This is for a caller that wants only one.
    pub(crate) writes_on_demand: bool,
    /// How the report's advice writes an option, if not as a request does.
    pub(crate) spelling: Option<SettingSpelling>,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct SearchReport {
    position: Position,
    request: SearchRequest,
    findings: Findings,
    /// One for each logic, if they were asked for.
    explanations: Vec<Explanation>,
    arguments: Vec<Argument>,
    written: Vec<String>,
    one_steps: Option<OneSteps>,
    /// The one-step solutions after singles or basics, if there is none before.
    simplified: Option<Box<Self>>,
}

/// Finds a smallest logic for each false candidate of a position, or for those asked for.
///
/// `monitor` hears of progress and may stop the search; `&()` does neither.
///
/// # Errors
/// If a target is not in the position, or is not false; or if uniqueness is asked of a position
/// with several solutions.
pub fn search(
    position: &Position,
    request: &SearchRequest,
    monitor: &dyn Monitor,
) -> Result<SearchReport, SearchError> {
    let position = request.after.map_or(*position, |techniques| simplify(position, techniques));
    let findings = match request.techniques {
        Some(ladder) => truthlink_search::search_by(&position, ladder, &request.options, monitor)?,
        None => truthlink_search::search(&position, &request.options, monitor)?,
    };

    let effort = &mut Effort::default();
    let explain =
        |found: &Found| Some(Explanation::new(&found.verified, request.explain?, effort, &|| monitor.stop()));
    let explanations = findings.logics.iter().filter_map(explain).collect();
    let argued: Vec<&Verified> =
        findings.logics.iter().filter(|_| request.in_words).map(|found| &found.verified).collect();
    let arguments = words::argue_all(&argued, &|| monitor.stop());
    let one_steps = request
        .options
        .finish
        .filter(|_| request.techniques.is_none())
        .map(|techniques| OneSteps::new(&findings.logics, techniques, &|| monitor.stop()));
    let has_none = one_steps.is_some() && findings.logics.is_empty() && !findings.stopped;
    let simplified = has_none.then(|| search_simplified(&position, request, monitor)).flatten().map(Box::new);
    let (request, written) = (request.clone(), Vec::new());
    let mut report =
        SearchReport { position, request, findings, explanations, arguments, written, one_steps, simplified };
    if !report.request.writes_on_demand {
        report.written = report.write_all(&|| monitor.stop());
    }
    Ok(report)
}

/// The same search after the simplest techniques that give it a logic.
fn search_simplified(
    position: &Position,
    request: &SearchRequest,
    monitor: &dyn Monitor,
) -> Option<SearchReport> {
    let helps =
        |&techniques: &Techniques| simplify(position, techniques).candidates() != position.candidates();
    let after = [Techniques::Singles, Techniques::Basics].into_iter().find(helps);
    // An error here only means that the techniques remove a target, or solve a truth that was asked for.
    let report = search(position, &SearchRequest { after: Some(after?), ..request.clone() }, monitor).ok()?;
    if report.findings.logics.is_empty() { report.simplified.map(|report| *report) } else { Some(report) }
}

impl SearchReport {
    /// The position that was searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The logics, and how far each target was settled.
    pub fn findings(&self) -> &Findings {
        &self.findings
    }

    /// The report that has the logics to show: this one, or that of the one-step solutions after singles or basics.
    pub fn shown(&self) -> &Self {
        self.simplified.as_deref().unwrap_or(self)
    }

    /// The indexes of the logics that the text lists, in order.
    pub fn listed(&self) -> Vec<usize> {
        self.one_steps
            .as_ref()
            .map_or_else(|| (0..self.findings.logics.len()).collect(), |list| list.listed.clone())
    }

    fn essentials(&self, index: usize) -> Option<&Essentials> {
        self.one_steps.as_ref().map(|one_steps| &one_steps.essentials[index])
    }

    fn writing(&self) -> Option<Writing> {
        Writing::new(self.request.notation, self.request.post)
    }

    /// One of [`Findings::logics`] in the notation or as the post that was asked for, if there is one with this index.
    ///
    /// It has the lines that the logic's targets need or, for a one-step solution, that finish the puzzle.
    pub fn written(&self, index: usize) -> Option<String> {
        self.written.get(index).cloned().or_else(|| self.write_one(index, &|| false))
    }

    /// Writes every logic, smallest first, so that a large one cannot use up the time of those that are easy to read.
    fn write_all(&self, stop: Stop<'_>) -> Vec<String> {
        let (overtime, logics) = (Overtime::default(), self.findings.logics.iter().enumerate());
        logics
            .map_while(|(index, found)| {
                self.write_one(index, &|| overtime.refuses(stop, chain_cost(&found.verified)))
            })
            .collect()
    }

    fn write_one(&self, index: usize, stop: Stop<'_>) -> Option<String> {
        let (writing, verified) = (self.writing()?, &self.findings.logics.get(index)?.verified);
        let is_served = |target: &&Target| {
            target.logic == Some(index) || target.alternatives.binary_search(&index).is_ok()
        };
        let served = self.findings.targets.iter().filter(is_served).map(|target| target.conclusion);
        let claims = self.essentials(index).map_or_else(|| Claims::of(verified, served), Essentials::claims);
        let after = self.request.after.filter(|_| self.request.post.is_some());
        let lead =
            after.map(|techniques| format!("After {}:\n", technique_name(techniques))).unwrap_or_default();
        Some(lead + &writing.write_until(verified, claims, true, stop))
    }

    /// One of [`Findings::logics`] as a RON file that expects all that it proves, if there is one
    /// with this index.
    pub fn ron(&self, index: usize) -> Option<String> {
        Some(logic_file(&self.findings.logics.get(index)?.verified))
    }

    /// The report as text: the grid, each logic from the smallest up, and a summary. Of one-step solutions it
    /// lists each idea once, the easiest to read first.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        self.write_detour(&mut page);
        self.shown().write(&mut page);
        page.finish()
    }

    fn write(&self, page: &mut Page) {
        if self.request.post.is_none() || self.findings.logics.is_empty() {
            self.write_after(page);
        }
        if !self.writing().is_some_and(Writing::has_grid) || self.findings.logics.is_empty() {
            page.grid(&self.position, &Marks::default());
        }
        for (number, index) in (1..).zip(self.listed()) {
            let found = &self.findings.logics[index];
            page.painted(Role::Heading, self.title(number, index));
            match (self.written(index), self.nearly_the_same(index)) {
                (Some(written), _) => page.line(written.trim_end()),
                (None, Some(earlier)) => {
                    self.write_difference(page, index, earlier);
                    continue;
                }
                (None, None) => self.write_found(page, index),
            }
            if let Some(argument) = self.arguments.get(index) {
                words::write(page, argument);
            }
            if let Some(explanation) = self.explanations.get(index) {
                explanation.write(page, &found.verified);
            }
            page.line("");
        }
        self.write_summary(page);
    }

    /// The report as one self-contained web page, with each logic's picture and explanation.
    ///
    /// It explains whether or not the request asked for that, until `stop` is true.
    #[doc(hidden)]
    pub fn html(&self, illustrator: &dyn Illustrator, stop: Stop<'_>) -> String {
        let (shown, listed) = (self.shown(), self.shown().listed());
        let logics: Vec<&Verified> =
            listed.iter().map(|&index| &shown.findings.logics[index].verified).collect();
        let titles: Vec<String> =
            (1..).zip(&listed).map(|(number, &index)| shown.title(number, index)).collect();
        let mut document =
            Document::new("Logics of a position", illustrator, self.request.explain, self.request.in_words);
        let exhibits = document.prepare(
            &logics,
            |at| (shown.arguments.get(listed[at]), shown.explanations.get(listed[at])),
            stop,
        );
        self.write_detour(&mut document.page);
        shown.write_after(&mut document.page);
        document.opening(&shown.position, &titles, &logics);
        for ((&index, exhibit), title) in listed.iter().zip(&exhibits).zip(&titles) {
            document.logic(Some(title), exhibit, shown.written(index), |page| shown.write_found(page, index));
        }
        document.summary(|page| shown.write_summary(page));
        document.finish()
    }

    /// What the text says of one of [`Findings::logics`] after its number, if there is one with this
    /// index: `Exocet, raw rank 3, stte`.
    #[doc(hidden)]
    pub fn heading(&self, index: usize) -> Option<String> {
        let logic = self.findings.logics.get(index)?.verified.logic();
        Some(name_and_rank(self.findings.logics[index].name.as_deref(), logic) + &self.remarks(index))
    }

    /// The closing lines of the text: what was found, what was ruled out, and any warning.
    pub fn summary(&self) -> String {
        Page::unwrapped(|page| {
            self.write_detour(page);
            self.shown().write_summary(page);
        })
    }

    fn summarized(&self) -> Summary<'_> {
        let (position, options, findings) = (&self.position, &self.request.options, &self.findings);
        let is_hurried = self.one_steps.as_ref().is_some_and(|one_steps| one_steps.is_hurried);
        let spelling = self.request.spelling.unwrap_or(as_in_request);
        let is_by_techniques = self.request.techniques.is_some();
        Summary {
            position,
            options,
            findings,
            is_by_techniques,
            listed: self.listed().len(),
            is_hurried,
            spelling,
        }
    }

    /// What is said if there is a one-step solution only after singles or basics.
    #[doc(hidden)]
    pub fn detour(&self) -> Option<String> {
        let name = technique_name(self.simplified.as_ref()?.request.after?);
        Some(format!("No one-step solution was found as the position stands, but there is one after {name}."))
    }

    fn write_detour(&self, page: &mut Page) {
        self.detour().into_iter().for_each(|line| page.painted(Role::Heading, line));
    }

    fn write_after(&self, page: &mut Page) {
        if let Some(techniques) = self.request.after {
            page.line(format_args!("After {}:", technique_name(techniques)));
        }
    }

    /// A one-step solution keeps its number among the logics, by which it is chosen.
    fn title(&self, number: usize, index: usize) -> String {
        let label = match self.one_steps {
            Some(_) => format!("Solution {number} (logic {})", index + 1),
            None => format!("Logic {number}"),
        };
        let logic = self.findings.logics[index].verified.logic();
        labelled(label, self.findings.logics[index].name.as_deref(), logic) + &self.remarks(index)
    }

    /// What follows a logic's rank in its heading, each part after a comma.
    fn remarks(&self, index: usize) -> String {
        let (found, targets) = (&self.findings.logics[index], &self.findings.targets);
        let finishes = found
            .finishes
            .map(|techniques| if techniques == Techniques::Singles { "stte" } else { "bte" }.to_owned());
        let served = targets.iter().filter(|target| target.logic == Some(index));
        let doubt = served
            .map(|target| target.at_least)
            .min()
            .filter(|_| !found.smallest && found.technique.is_none());
        let is_alternative = |target: &&Target| {
            target.logic != Some(index) && target.alternatives.binary_search(&index).is_ok()
        };
        let also = write_conclusions(targets.iter().filter(is_alternative).map(|target| target.conclusion));
        let also = (!also.is_empty()).then(|| format!("another way to {also}"));
        let remarks = [finishes, doubt.map(not_proved_smallest), also].into_iter().flatten();
        remarks.fold(String::new(), |all, remark| all + ", " + &remark)
    }

    fn write_summary(&self, page: &mut Page) {
        match self.findings.solutions {
            SolutionCount::Zero => {
                page.painted(Role::Warning, "The position has no solution, so nothing was searched.");
                return page.line(blame(&self.position));
            }
            SolutionCount::One => {}
            SolutionCount::Several => page.painted(
                Role::Warning,
                "The position has several solutions. Only candidates that are in none are false.",
            ),
        }
        self.summarized().write(page);
    }

    /// An earlier large logic that has three quarters of this one's truths, and is listed in full.
    fn nearly_the_same(&self, index: usize) -> Option<usize> {
        let logic = |index: usize| self.findings.logics[index].verified.logic();
        let is_like = |one: usize, other: usize| {
            let (one, other) = (logic(one), logic(other));
            one.size() > LARGE
                && one.virtual_truths == other.virtual_truths
                && 4 * (one.truths & other.truths).len() >= 3 * other.size()
        };
        let is_asked_for = self.one_steps.is_some() || self.request.options.alternatives.is_some();
        let first = |index: usize| (0..index).find(|&earlier| is_like(earlier, index));
        first(index).filter(|&earlier| !is_asked_for && first(earlier).is_none())
    }

    fn write_difference(&self, page: &mut Page, index: usize, earlier: usize) {
        let [own, other] = [index, earlier].map(|index| &self.findings.logics[index].verified);
        let (truths, others) = (own.logic().truths, other.logic().truths);
        let changes = [("with", truths - others), ("without", others - truths)]
            .into_iter()
            .filter(|(_, sets)| !sets.is_empty());
        let changes =
            changes.map(|(word, sets)| format!(", {word} {{{}}}", write_truths(sets))).collect::<String>();
        page.prose(1, format_args!("Nearly logic {}{changes}.", earlier + 1));
        let more = own.eliminated() - other.eliminated();
        if !more.is_empty() {
            page.entry("It also eliminates -->", Role::Elimination, write_eliminations(more));
        }
        page.line("");
    }

    fn write_found(&self, page: &mut Page, index: usize) {
        let found = &self.findings.logics[index];
        page.sets(found.verified.logic(), found.verified.position().rules());
        if let Some(essentials) = self.essentials(index) {
            return page.entry(
                "Finishing -->",
                Role::Elimination,
                write_eliminations(essentials.eliminations),
            );
        }
        page.conclusions(&found.verified);
        if !found.further.is_empty() {
            let label = format_args!("{} more with further links -->", found.further.len());
            page.entry(label, Role::Elimination, write_eliminations(found.further));
        }
    }
}
