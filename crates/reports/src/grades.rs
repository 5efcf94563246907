//! The ladder of techniques, and a puzzle's place on it.

use std::collections::BTreeMap;

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_grids::{Colour, Role};
use truthlink_search::{Grading, Technique};

use crate::json;
use crate::text::Page;

/// The techniques of a puzzle's easiest path.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub(crate) struct GradeJson {
    /// `easy`, `medium`, `hard`, `expert` or `extreme`. Null if the techniques or the time ran out before that was known.
    pub grade: Option<String>,
    /// The difficulty of the hardest technique, or null if none applies.
    pub difficulty: Option<f64>,
    /// The id of the hardest technique that is used, or null.
    pub hardest: Option<&'static str>,
    /// The id of each technique that is used, with the number of its steps.
    techniques: BTreeMap<&'static str, usize>,
}

impl GradeJson {
    pub fn new(grading: &Grading) -> Self {
        Self {
            grade: grading.grade().map(|grade| grade.to_string()),
            difficulty: grading.hardest().map(Technique::difficulty),
            hardest: grading.hardest().map(Technique::id),
            techniques: grading
                .techniques
                .iter()
                .map(|(technique, &count)| (technique.id(), count))
                .collect(),
        }
    }
}

/// `hidden-single 41, pointing 2`, easiest first.
pub(crate) fn counts(grading: &Grading) -> String {
    grading.techniques.iter().map(|(technique, count)| format!("{technique} {count}")).join(", ")
}

/// What a solved path says of its puzzle. A path that was hurried may have passed over an easier technique.
pub(crate) fn sentence(grading: &Grading, is_hurried: bool) -> String {
    let Some((grade, hardest)) = grading.grade().zip(grading.hardest()) else {
        return "The grade is easy.".to_owned();
    };
    let doubt = if is_hurried { " The time ran out, so some steps may not be the easiest." } else { "" };
    format!("The grade is {grade}, with difficulty {:.1}.{doubt}", hardest.difficulty())
}

/// The ladder of techniques.
#[derive(Serialize, JsonSchema)]
pub(crate) struct LadderJson {
    /// The techniques, easiest first.
    techniques: Vec<TechniqueJson>,
}

/// One technique.
#[derive(Serialize, JsonSchema)]
struct TechniqueJson {
    /// Its name in a list of techniques, such as `xy-wing`.
    id: &'static str,
    /// What people call it.
    name: &'static str,
    /// A figure that rises along the ladder, and is near Sudoku Explainer's.
    difficulty: f64,
    /// `easy`, `medium`, `hard`, `expert` or `extreme`.
    grade: String,
    /// Whether it holds only in a puzzle with one solution.
    needs_uniqueness: bool,
    /// How it works.
    lesson: &'static str,
}

/// Some techniques as one line of JSON.
pub fn techniques_json(techniques: impl Iterator<Item = Technique>) -> String {
    let entry = |technique: Technique| TechniqueJson {
        id: technique.id(),
        name: technique.name(),
        difficulty: technique.difficulty(),
        grade: technique.grade().to_string(),
        needs_uniqueness: technique.needs_uniqueness(),
        lesson: technique.lesson(),
    };
    json::document(LadderJson { techniques: techniques.map(entry).collect() })
}

/// Some techniques as a table, each with its lesson if that is wanted.
pub fn techniques_text(
    techniques: impl Iterator<Item = Technique>,
    has_lessons: bool,
    colour: Colour,
) -> String {
    let mut page = Page::new(colour);
    page.painted(Role::Heading, "grade    difficulty  id                name");
    for technique in techniques {
        page.line(format_args!(
            "{:7}  {:10.1}  {technique:16}  {}",
            technique.grade(),
            technique.difficulty(),
            technique.name()
        ));
        if has_lessons {
            page.prose(1, technique.lesson());
        }
    }
    page.finish()
}
