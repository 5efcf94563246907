//! The ladder to learn from: an example of each technique, and the check of an answer to a drill.

use serde::{Deserialize, Serialize};
use truthlink::notation::read_position;
use truthlink::sets::{Candidate, Position, Solutions};
use truthlink::{Stop, Technique, Techniques, simplify};
use truthlink_reports::{HintPage, HintPages};
use truthlink_search::lone_step;

use crate::hint::PageView;
use crate::mistake::{Answer, Mistake};
use crate::sheet::{Sheet, with_settled_placed};

/// A line for each technique: its id; the rules to make its puzzles under; and a position that needs it, from
/// `generate --drill` or, for `any`, from Platinum Blonde's path. For a pattern that is too rare to make, the line has `example` and an example's name.
const EXAMPLES: &str = include_str!("lessons.txt");

pub(crate) struct Lesson {
    pub technique: Technique,
    /// As `generate` names them, or `classic`. `None` if `generate` cannot make its puzzles.
    pub rules: Option<&'static str>,
    source: &'static str,
}

#[derive(Serialize)]
pub(crate) struct LessonView {
    id: &'static str,
    name: &'static str,
    grade: &'static str,
    lesson: &'static str,
    /// The variant that its drills are set in, if any.
    rules: Option<&'static str>,
    is_single: bool,
}

/// A question about a drill, which is the sheet.
#[derive(Deserialize)]
pub(crate) struct DrillAsk {
    technique: String,
    /// The candidate to remove or, for a single, to place. With none, a hint is wanted.
    answer: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct DrillView {
    pages: Vec<PageView>,
    is_right: bool,
}

impl Lesson {
    pub fn all() -> impl Iterator<Item = Self> {
        EXAMPLES.lines().filter_map(|line| {
            let (id, rest) = line.split_once(' ')?;
            let (rules, source) = rest.split_once(' ')?;
            Some(Self {
                technique: Technique::with_id(id)?,
                rules: Some(rules).filter(|&it| it != "example"),
                source,
            })
        })
    }

    pub fn of(id: &str) -> Answer<Self> {
        let lesson = Self::all().find(|lesson| lesson.technique.id() == id);
        lesson.ok_or_else(|| Mistake::in_field("technique", "there is no such technique"))
    }

    pub fn variant(&self) -> Option<&'static str> {
        self.rules.filter(|&rules| rules != "classic")
    }

    pub fn view(&self) -> LessonView {
        let Self { technique, .. } = *self;
        LessonView {
            id: technique.id(),
            name: technique.name(),
            grade: technique.grade().name(),
            lesson: technique.lesson(),
            rules: self.variant(),
            is_single: technique.is_single(),
        }
    }

    /// The position of its example.
    pub fn example(&self) -> Answer<Position> {
        Ok(match self.rules {
            Some(_) => read_position(self.source).map_err(Mistake::new)?,
            None => simplify(
                truthlink::example(self.source).map_err(Mistake::new)?.position(),
                Techniques::Basics,
            ),
        })
    }

    /// A position as a drill. One for a single shows no candidates, which would give the answer away.
    pub fn drill(&self, position: Position) -> Sheet {
        let mut sheet =
            Sheet::of(if self.technique.is_single() { position } else { with_settled_placed(position) });
        sheet.pencil.shows_all = Some(!self.technique.is_single());
        sheet.file.title = Some(format!("{} drill", self.technique.name()));
        sheet
    }

    /// Its example, worked through.
    pub fn page(&self, dark: bool, stop: Stop<'_>) -> Answer<PageView> {
        let sheet = self.drill(self.example()?);
        let route = lone_step(&sheet.position, self.technique, None, &stop).map_err(Mistake::new)?;
        match route.steps.is_empty() {
            true => Err(Mistake::new("the time ran out before the example was worked through")),
            false => Ok(page_on(&sheet, HintPage::worked_example(&route, &|| false), dark)),
        }
    }
}

fn page_on(Sheet { position, pencil, .. }: &Sheet, page: HintPage, dark: bool) -> PageView {
    PageView::new(page, position, Some(pencil.shown(position)), dark)
}

/// Any step of the technique is a right answer, and not only the one that a hint tells.
pub(crate) fn drill(sheet: &Sheet, ask: &DrillAsk, dark: bool, stop: Stop<'_>) -> Answer<DrillView> {
    let (position, technique) = (&sheet.position, Lesson::of(&ask.technique)?.technique);
    let answer: Option<Candidate> =
        ask.answer.as_deref().map(str::parse).transpose().map_err(Mistake::new)?;
    let route = lone_step(position, technique, answer, &stop).map_err(Mistake::new)?;
    let is_right = answer.is_some() && !route.steps.is_empty();
    let pages = match answer {
        None if route.steps.is_empty() => {
            return Err(Mistake::new("no step of this technique was found in time"));
        }
        None => HintPages::of_route(&route, false, &|| false).pages,
        Some(_) if is_right => {
            let mut page = HintPage::worked_example(&route, &|| false);
            page.paragraphs.insert(0, "Right.".to_owned());
            vec![page]
        }
        Some(answer) => vec![HintPage {
            paragraphs: vec![miss(position, technique, answer, stop)],
            ..HintPage::default()
        }],
    };
    Ok(DrillView { pages: pages.into_iter().map(|page| page_on(sheet, page, dark)).collect(), is_right })
}

/// Why an answer is not one of the technique's.
fn miss(position: &Position, technique: Technique, answer: Candidate, stop: Stop<'_>) -> String {
    let (cell, digit, name) = (answer.cell(), answer.digit(), technique.name());
    let is_true = Solutions::until(position, stop).map(|solutions| solutions.possible().contains(answer));
    match (technique.is_single(), is_true) {
        _ if position.filled().contains(cell) => {
            "That cell has its digit already. Choose an open one.".to_owned()
        }
        (_, None) => "The time ran out before that answer was checked.".to_owned(),
        (true, Some(true)) => format!("{cell} is {digit}, but not by a {name}. Try another."),
        (true, Some(false)) => format!("No: {cell} is not {digit}. Try again."),
        (false, Some(true)) => format!("No: {digit} is the true digit of {cell}. Try again."),
        _ if !position.contains(answer) => format!("{cell} has no {digit} to remove. Try another."),
        _ => format!(
            "{cell} is not {digit}, but no step of this technique was found that shows it. Try another."
        ),
    }
}
