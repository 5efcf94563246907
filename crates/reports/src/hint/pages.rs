//! A hint for a screen: a page at a time, each with what to mark on the grid.

use itertools::Itertools;
use truthlink_rank::{Stop, Verified};
use truthlink_search::{Route, RouteStep};
use truthlink_sets::{Candidate, Candidates, Cells, Digits};
use truthlink_words::{Argument, Illustration};

use super::levels::Telling;
use super::{HintLevel, HintReport};
use crate::mistakes::Mistake;

/// What a hint says at one press, and what it marks. The marks give away no more than the words.
#[derive(Clone, Debug, Default)]
pub struct HintPage {
    /// The level that it belongs to. An argument has a page for each passage.
    pub level: HintLevel,
    /// Its words.
    pub paragraphs: Vec<String>,
    /// The cells to shade.
    pub cells: Cells,
    /// The digits to highlight, all over the grid.
    pub digits: Digits,
    /// The logic whose sets the picture has, if it has any.
    pub step: Option<Verified>,
    /// The sets, marks and labels to draw.
    pub picture: Illustration,
}

/// A whole hint, and the move that its last page names.
#[derive(Clone, Debug, Default)]
pub struct HintPages {
    /// The pages, in order.
    pub pages: Vec<HintPage>,
    /// The candidates that the move removes.
    pub removed: Candidates,
    /// The digit that it places.
    pub placed: Option<Candidate>,
}

fn lines(text: &str) -> Vec<String> {
    text.lines().map(str::to_owned).collect()
}

impl HintPages {
    /// Tells a route that has a step: all its steps if `is_whole`, and else the first.
    pub fn of_route(route: &Route, is_whole: bool, stop: Stop<'_>) -> Self {
        let telling = Telling { route, is_whole, stop };
        let (arguments, told, placed) = (telling.arguments(), telling.told(), telling.placed());
        let place = telling.place(&arguments[0]);
        let at_place = |level, text: &str| HintPage {
            level,
            paragraphs: lines(text),
            cells: place.cells,
            digits: place.digits,
            ..HintPage::default()
        };
        let mut pages = vec![
            at_place(HintLevel::Place, &place.text),
            at_place(HintLevel::Technique, &telling.techniques()),
        ];
        for (at, (step, argument)) in told.iter().zip(&arguments).enumerate() {
            for (text, mut picture) in telling.passages(at, argument) {
                // A passage that only sums up is shown with all that it sums up.
                if picture.truths.is_empty() && picture.on.is_empty() {
                    picture = outcome(step, argument, None).picture;
                }
                if at + 1 == told.len() {
                    picture.victims = Candidates::EMPTY;
                }
                let page =
                    HintPage { level: HintLevel::Argument, paragraphs: vec![text], ..HintPage::default() };
                pages.push(match step.technique.is_single() {
                    true => at_single(step, page),
                    false => HintPage { step: Some(step.verified.clone()), picture, ..page },
                });
            }
        }
        let last = outcome(&told[told.len() - 1], &arguments[told.len() - 1], placed);
        pages.push(HintPage { paragraphs: vec![telling.the_move()], ..last });
        let removing = told.iter().filter(|step| !step.technique.is_single());
        Self { pages, removed: removing.flat_map(|step| step.needed).collect(), placed }
    }
}

impl HintPage {
    /// The first step of a route on one page: its whole argument, and its move.
    pub fn worked_example(route: &Route, stop: Stop<'_>) -> Self {
        let (telling, step) = (Telling { route, is_whole: false, stop }, &route.steps[0]);
        let argument = telling.argue(step, false);
        let texts = telling.passages(0, &argument).into_iter().map(|(text, _)| text);
        let paragraphs = texts.chain([telling.the_move()]).collect();
        Self { paragraphs, ..outcome(step, &argument, telling.placed()) }
    }
}

/// A picture of a single's truth would show its one candidate, so a page marks only its house and digit, or its cell.
fn at_single(step: &RouteStep, page: HintPage) -> HintPage {
    let (rules, sets) = (step.verified.position().rules(), step.verified.logic().truths);
    HintPage {
        cells: sets.iter().flat_map(|set| rules.members(set).cells()).collect(),
        digits: sets.iter().filter_map(|set| set.digit()).collect(),
        ..page
    }
}

/// A page with no words yet, which shows what a step does.
fn outcome(step: &RouteStep, argument: &Argument, placed: Option<Candidate>) -> HintPage {
    let mut page = HintPage { level: HintLevel::Move, ..HintPage::default() };
    if let Some(placed) = placed {
        page.picture.on = Candidates::of(placed);
        return at_single(step, page);
    }
    // The cases of an argument disagree on what is true, so only their sets are shown together.
    let pictures = || argument.passages.iter().map(|passage| &passage.picture);
    page.picture = Illustration {
        truths: pictures().flat_map(|picture| &picture.truths).copied().sorted().dedup().collect(),
        links: pictures().flat_map(|picture| &picture.links).copied().collect(),
        labels: pictures().next().map(|picture| picture.labels.clone()).unwrap_or_default(),
        victims: step.needed,
        ..Illustration::default()
    };
    HintPage { step: Some(step.verified.clone()), ..page }
}

impl HintReport {
    /// Every level of the hint, whichever was asked for.
    ///
    /// A route of at most `most_steps` is told whole. `absence` is what to call a true digit that the marks lack.
    #[doc(hidden)]
    pub fn pages(&self, most_steps: usize, absence: &str, stop: Stop<'_>) -> HintPages {
        let remarks = |level| self.remarks_at(level, absence);
        if !self.route.steps.is_empty() {
            let is_whole = self.route.placement.is_some() && self.route.steps.len() <= most_steps;
            let mut all = HintPages::of_route(&self.route, is_whole, stop);
            all.pages[0].paragraphs.splice(..0, remarks(HintLevel::Place));
            return all;
        }
        let label = |mistake: &Mistake| {
            let word = if matches!(mistake, Mistake::Placed(_)) { "wrong" } else { "missing" };
            (mistake.candidate().cell(), word.to_owned())
        };
        let page = |level| HintPage {
            level,
            paragraphs: remarks(level),
            cells: self.mistakes.iter().map(|mistake| mistake.candidate().cell()).collect(),
            picture: Illustration {
                labels: self.mistakes.iter().filter(|_| level != HintLevel::Place).map(label).collect(),
                ..Illustration::default()
            },
            ..HintPage::default()
        };
        let levels = [HintLevel::Place, HintLevel::Technique, HintLevel::Move].into_iter();
        let pages = levels.take(if self.mistakes.is_empty() { 1 } else { 3 }).map(page).collect();
        HintPages { pages, ..HintPages::default() }
    }
}
