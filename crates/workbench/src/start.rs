//! The facts that the page starts from.

use serde::Serialize;
use truthlink::Wish;
use truthlink::sets::{Candidate, Indexed};
use truthlink_draw::{BOARD_SIDE, CANDIDATE_PITCH, PHONE_STYLE, Theme, centre, font_faces, legend};

use crate::carrier::REQUEST_LIMIT;
use crate::lessons::{Lesson, LessonView};
use crate::puzzles::variant_name;
use crate::rules::KINDS;

/// What the page needs once: the grid's geometry, the legend, the examples and the lessons.
#[derive(Serialize)]
pub(crate) struct Start {
    side: f32,
    pitch: f32,
    centres: Vec<(f32, f32)>,
    light_legend: Vec<(String, &'static str)>,
    dark_legend: Vec<(String, &'static str)>,
    examples: Vec<ExampleView>,
    lessons: Vec<LessonView>,
    /// The variants that can be made, each with its name.
    variants: Vec<(&'static str, String)>,
    rule_kinds: &'static [[&'static str; 5]],
    /// The CSS that the pictures need.
    style: String,
    request_limit: usize,
}

#[derive(Serialize)]
struct ExampleView {
    name: &'static str,
    topic: &'static str,
    title: Option<String>,
    shows: Option<String>,
    author: Option<String>,
    constructed: bool,
}

impl Start {
    pub fn new() -> Self {
        let view = |example: &truthlink::Example| ExampleView {
            name: example.name(),
            topic: example.topic(),
            title: example.file().title.clone(),
            shows: example.file().shows.clone(),
            author: example.file().author.clone(),
            constructed: example.file().constructed,
        };
        Self {
            side: BOARD_SIDE,
            pitch: CANDIDATE_PITCH,
            centres: Candidate::all().map(centre).collect(),
            light_legend: legend(Theme::Light),
            dark_legend: legend(Theme::Dark),
            examples: truthlink::examples().all().iter().map(view).collect(),
            lessons: Lesson::all().map(|lesson| lesson.view()).collect(),
            // `no-sums` only limits the techniques of other rules.
            variants: Wish::rule_names()
                .filter(|&it| it != "no-sums")
                .map(|it| (it, variant_name(it)))
                .collect(),
            rule_kinds: &KINDS,
            style: font_faces() + PHONE_STYLE,
            request_limit: REQUEST_LIMIT,
        }
    }
}
