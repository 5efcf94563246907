//! New puzzles and drills.

use serde::Deserialize;
use truthlink::sets::{Position, Symmetry};
use truthlink_reports::Generated;
use truthlink_reports::request::{Generate, Runner};
use truthlink_words::phrase::capital;

use crate::carrier::Carrier;
use crate::game::as_game;
use crate::lessons::Lesson;
use crate::mistake::{Answer, Mistake};
use crate::sheet::Sheet;

/// In seconds: for a puzzle of a grade; and for one of a technique, which then has its example to fall back on.
const TIME_LIMIT: f64 = 30.0;
const TECHNIQUE_TIME_LIMIT: f64 = 3.0;
const VARIANT_TECHNIQUE_TIME_LIMIT: f64 = 10.0;
/// Singles are hard to see on a sparse grid, so an easy classic has as many givens as a newspaper's.
const EASY_GIVENS: usize = 36;

#[derive(Deserialize)]
pub(crate) struct Order {
    /// The page draws the seed, since the site's engine has no source of chance.
    seed: u32,
    #[serde(flatten)]
    wanted: Wanted,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Wanted {
    /// `rules` is empty for classic Sudoku.
    Grade {
        grade: String,
        rules: String,
    },
    Technique {
        technique: String,
    },
    Drill {
        technique: String,
    },
}

/// What people call a variant that `generate` names so.
pub(crate) fn variant_name(rules: &str) -> String {
    match rules {
        "" => "Sudoku".to_owned(),
        "x" => "Sudoku X".to_owned(),
        "xv" => "XV Sudoku".to_owned(),
        "windoku" => "Windoku".to_owned(),
        _ => format!("{} Sudoku", capital(rules)),
    }
}

impl Order {
    pub fn make(&self, carrier: &dyn Carrier) -> Answer<Sheet> {
        match &self.wanted {
            Wanted::Grade { grade, rules } => {
                let mut request = self.request(Some(rules.as_str()).filter(|it| !it.is_empty()), TIME_LIMIT);
                request.grade = Some(grade.clone());
                if rules.is_empty() {
                    request.symmetry = (grade != "extreme").then(|| "rotational".to_owned());
                    request.min_givens = (grade == "easy").then_some(EASY_GIVENS);
                }
                let late = || {
                    Mistake::new(format!(
                        "no such puzzle was found in {TIME_LIMIT} seconds. Try again, or try another grade"
                    ))
                };
                let position = generate(&request, carrier)?.ok_or_else(late)?.position();
                Ok(titled(position, format!("{} {}", capital(grade), variant_name(rules))))
            }
            Wanted::Technique { technique } => {
                let lesson = Lesson::of(technique)?;
                let mut puzzle = as_game(&Sheet::of(self.position_for(&lesson, carrier)?));
                puzzle.restart();
                Ok(titled(puzzle.position, format!("{} puzzle", lesson.technique.name())))
            }
            Wanted::Drill { technique } => {
                let lesson = Lesson::of(technique)?;
                Ok(lesson.drill(self.position_for(&lesson, carrier)?))
            }
        }
    }

    fn request(&self, rules: Option<&str>, seconds: f64) -> Generate {
        let mut request = Generate::default();
        (request.seed, request.time_limit) = (Some(self.seed.into()), Some(seconds));
        request.rules = Vec::from_iter(rules.map(str::to_owned));
        request
    }

    /// A position that needs a technique. If none is made in time it is the example, shuffled where the rules allow.
    fn position_for(&self, lesson: &Lesson, carrier: &dyn Carrier) -> Answer<Position> {
        let variant = lesson.variant();
        let seconds = if variant.is_some() { VARIANT_TECHNIQUE_TIME_LIMIT } else { TECHNIQUE_TIME_LIMIT };
        let mut request = self.request(variant, seconds);
        request.needs = Some(lesson.technique.id().to_owned());
        let made = if lesson.rules.is_some() { generate(&request, carrier)? } else { None };
        Ok(match made.and_then(|made| made.drill()) {
            Some(drill) => drill,
            None if variant.is_some() => lesson.example()?,
            None => Symmetry::seeded(self.seed.into()).position(&lesson.example()?),
        })
    }
}

fn generate(request: &Generate, carrier: &dyn Carrier) -> Answer<Option<Generated>> {
    let (clock, stop) = (|| carrier.elapsed(), || carrier.is_stopped());
    let mut runner = Runner::new(&clock, &stop);
    let batch = runner.batch(request)?;
    Ok(runner.generate(&batch, 1, false)?)
}

fn titled(position: Position, title: String) -> Sheet {
    let mut sheet = Sheet::of(position);
    (sheet.file.title, sheet.file.links) = (Some(title), None);
    sheet
}
