//! The request for a picture.

use std::num::NonZeroUsize;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Serialize;
use truthlink_draw::{Diagram, Theme};
use truthlink_notation::write_conclusions;
use truthlink_rank::Refusal;
use truthlink_search::Monitor;
use truthlink_words::argue;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, Texts, count, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text::Posted;
use super::verify::{ONE_OF_SEVERAL, TIME_LIMIT};
use crate::examples::example;
use crate::json;
use crate::verify::{Verdict, VerifyReport, VerifyRequest};
use crate::words::shortfall;

request! {
    (
        /// Draws a logic on its grid, with no more than it proves, or else a bare puzzle.
        "DrawRequest" Draw
    )
    {
        /// A logic in RON or JSON, a post, or a puzzle in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub logic: Option<String>,
        /// Draw this built-in example, such as `fata-morgana`, in place of a logic.
        #[cfg_attr(feature = "clap", arg(long, value_name = "NAME"))]
        pub example: Option<String>,
        /// The position to take in place of the logic's own.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: Option<String>,
    }
    puzzle
    rules
    {
        /// Draw only this step of the argument in words, counting from 1.
        #[schemars(range(min = 1))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub step: Option<usize>,
        /// Draw light on dark.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub dark: bool,
    }
    /// The time limit in seconds: 60 unless given. Of a logic that is not checked by then, only the sets are drawn.
    time_limit
}

/// A picture of a logic.
#[derive(Serialize, JsonSchema)]
pub(crate) struct DrawJson<'a> {
    /// The picture, with its font inside it.
    svg: &'a str,
    /// Whether the logic proves all that it claims.
    holds: bool,
    /// If not, why, and what was drawn.
    refusal: Option<String>,
}

impl Job for Draw {
    /// The step to draw.
    type Options = Option<NonZeroUsize>;

    fn options(&self) -> Result<Self::Options, RequestError> {
        count("step", self.step, usize::MAX)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

/// What a request for a picture gives.
pub struct Drawn<T> {
    /// What the caller made of the diagram.
    pub picture: T,
    /// What to tell the user about the text.
    pub notes: Vec<String>,
    /// Why the picture does not show all that the text claims.
    pub refusal: Option<String>,
}

impl Runner<'_> {
    /// Has `render` draw the logic that stands for a text, which the caller has read.
    pub fn draw<T>(
        &mut self,
        request: &Draw,
        posted: &Posted,
        render: impl FnOnce(&Diagram<'_>) -> T,
    ) -> Result<Drawn<T>, RequestError> {
        let step = self.start(request)?;
        let theme = if request.dark { Theme::Dark } else { Theme::Light };
        if let Some((puzzle, notes)) = posted.bare_puzzle(request.puzzle) {
            if step.is_some() {
                return Err(RequestError::in_option("step", "the text has no logic, and so no steps"));
            }
            let puzzle = options::with_rules(&puzzle, &request.rules)?;
            return Ok(Drawn {
                picture: render(&Diagram::puzzle(&puzzle).with_theme(theme)),
                notes,
                refusal: None,
            });
        }
        let post = posted.with_rules(&request.rules)?.verify(&VerifyRequest::default(), &|| self.stop())?;
        let report = post.main();
        let mut diagram = match report.verified() {
            Ok(verified) => Diagram::new(verified, report.rank0_links()),
            Err(_) => Diagram::unproved(report.position(), report.logic()),
        };
        let argument = step.and(report.verified().ok()).map(|verified| argue(verified, &|| self.stop()));
        if let Some((number, argument)) = step.zip(argument.as_ref()) {
            let passage = argument.passages.get(number.get() - 1).ok_or_else(|| {
                let why = shortfall(argument).map(|sentence| format!(". {sentence}")).unwrap_or_default();
                let steps = argument.passages.len();
                RequestError::in_option(
                    "step",
                    format!("there is no step {number}: the argument has {steps}{why}"),
                )
            })?;
            diagram = diagram.with_passage(&passage.picture, &passage.text);
        }
        diagram = diagram.with_theme(theme);
        let picture =
            render(&report.file().title.as_deref().map_or(diagram, |title| diagram.with_title(title)));
        let mut notes = Vec::from_iter(post.has_steps().then(|| ONE_OF_SEVERAL.to_owned()));
        notes.extend_from_slice(&report.file().remarks);
        Ok(Drawn { picture, notes, refusal: refusal(report) })
    }
}

/// Why a logic's picture does not show all that it claims.
fn refusal(report: &VerifyReport) -> Option<String> {
    Some(match report.verified() {
        Ok(_) if report.holds() => return None,
        Ok(_) if report.verdict() == Verdict::Unchecked => {
            format!("the text may claim more than is drawn: {}", report.file().unread.join("; "))
        }
        Ok(_) if report.unmet().is_empty() => {
            "the logic does not finish the puzzle, as its text says".to_owned()
        }
        Ok(_) => format!(
            "expected, but not proved: {}; the picture shows what is proved, and `verify` says more",
            write_conclusions(report.unmet())
        ),
        Err(stopped @ Refusal::Stopped) => {
            format!("{stopped}; only its sets are drawn, and a longer time limit may get further")
        }
        Err(refusal) => format!("{refusal}; only its sets are drawn"),
    })
}

impl Draw {
    fn posted(&self) -> Result<Posted, RequestError> {
        let others = [("logic", self.logic.is_some()), ("position", self.position.is_some())];
        options::apart(("example", self.example.is_some()), &others)?;
        let text = match (&self.logic, &self.example) {
            (Some(logic), _) => logic.as_str(),
            (_, Some(name)) => {
                example(name).map_err(|error| RequestError::in_option("example", error))?.ron()
            }
            _ => self
                .position
                .as_deref()
                .ok_or_else(|| RequestError::naming("logic", "give one, or a puzzle, or", "example"))?,
        };
        let given = self.position.as_deref().filter(|_| self.logic.is_some());
        Posted::read(text, given, self.puzzle.filter(|_| given.is_some()), true)
    }

    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let posted = self.posted()?;
        let Drawn { picture: svg, notes, refusal } = runner.draw(self, &posted, |diagram| diagram.svg())?;
        let warnings = posted.warnings.iter().chain(&notes).chain(&refusal).cloned().collect();
        let json = json::document(DrawJson { svg: &svg, holds: refusal.is_none(), refusal });
        let json = json::with_input_warnings(json, &posted.warnings);
        Ok(Answer { json, text: svg, warnings, ..Answer::default() })
    }
}
