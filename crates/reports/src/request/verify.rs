//! The request for a check of a logic.

use std::time::Duration;

use truthlink_grids::Colour;
use truthlink_notation::{Markup, Notation, read_conclusions};
use truthlink_search::Monitor;
use truthlink_sets::Conclusion;

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, apart, choose, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text::Posted;
use crate::json::with_input_warnings;
use crate::verify::{CaseReport, PostReport, VerifyReport, VerifyRequest, assume};
use crate::writing::logic_file;

/// A logic of hundreds of sets can be as hard as any puzzle, so even a plain check needs an end.
pub(super) const TIME_LIMIT: Duration = Duration::from_secs(60);

/// What is said when an output has room for one logic, and the text has several.
pub const ONE_OF_SEVERAL: &str = "the text has several steps, and this is the first that fails, or else all its chains as one logic, or else the last";

request! {
    (
        /// Checks a logic, and shows all that it proves.
        "VerifyRequest" Verify
    )
    {
        /// A logic in RON or JSON, or a post with one step or a whole solution.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub logic: String,
        /// The position to take in place of the logic's own.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: Option<String>,
    }
    puzzle
    rules
    {
        /// Drop every truth and link that the expected eliminations, or else all, do not need.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub minimize: bool,
        /// Add the fewest truths, with their links, that prove what is expected, or else anything new.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub extend: bool,
        /// Take triplets as occupied (`r5c4=1`) or unoccupied (`r5c4<>1`), and report the logic that is left.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "STATE"))]
        pub assume: Vec<String>,
    }
    telling
    /// The time limit in seconds: 60 unless given. A logic that is not checked by then proves nothing.
    time_limit
}

impl Job for Verify {
    type Options = VerifyRequest;

    fn options(&self) -> Result<VerifyRequest, RequestError> {
        let explaining =
            [("in_words", self.in_words), ("explain", self.explain), ("all_cases", self.all_cases)];
        let writing = [("notation", self.notation.is_some()), ("post", self.post.is_some())];
        writing.into_iter().try_for_each(|option| apart(option, &explaining))?;
        apart(("assume", !self.states()?.is_empty()), &writing)?;
        let mut request = VerifyRequest::default();
        (request.minimize, request.extend) = (self.minimize, self.extend);
        (request.explain, request.in_words) = (options::detail(self.explain, self.all_cases), self.in_words);
        request.notation = choose("notation", self.notation.as_deref())?;
        request.post = choose("post", self.post.as_deref())?;
        Ok(request)
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        Ok(options::time_limit(self.time_limit)?.or(Some(TIME_LIMIT)))
    }
}

/// What a request to verify gives.
pub struct Checked {
    /// The logic or the steps that the text holds.
    pub post: PostReport,
    /// The case that was asked for, which is reported in place of the whole logic.
    pub case: Option<CaseReport>,
    /// What to tell the user about that case.
    pub note: Option<&'static str>,
}

impl Runner<'_> {
    /// Checks a text, which the caller has read.
    pub fn verify(&mut self, request: &Verify, posted: &Posted) -> Result<Checked, RequestError> {
        let options = self.start(request)?;
        let post = posted.with_rules(&request.rules)?.verify(&options, &|| self.stop())?;
        // A claim that fails gets its usual report, and is never passed over for one case.
        let (case, note) = match post.main().verified() {
            _ if request.assume.is_empty() => (None, None),
            Ok(verified) if post.holds() => {
                let case = assume(verified, &request.states()?, &options, &|| self.stop())
                    .map_err(|error| RequestError::in_option("assume", error))?;
                (Some(case), post.has_steps().then_some(ONE_OF_SEVERAL))
            }
            _ => (None, Some("nothing was assumed, since the logic does not hold")),
        };
        Ok(Checked { post, case, note })
    }
}

impl Verify {
    /// `1r5c4` is refused: it could be either state.
    fn states(&self) -> Result<Vec<Conclusion>, RequestError> {
        let read = |text: &String| {
            let has_signs = text.split([',', ' ']).all(|term| term.is_empty() || term.contains(['=', '<']));
            read_conclusions(text).ok().filter(|states| has_signs && !states.is_empty())
        };
        let expected = "expected r5c4=1 for an occupied triplet, or 'r5c4<>1' for an unoccupied one";
        let states = self.assume.iter().map(read).collect::<Option<Vec<_>>>();
        Ok(states.ok_or_else(|| RequestError::in_option("assume", expected))?.concat())
    }

    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let posted = Posted::read(&self.logic, self.position.as_deref(), self.puzzle, false)?;
        let Checked { post, case, note } = runner.verify(self, &posted)?;
        let mut warnings = posted.warnings.clone();
        warnings.extend(note.map(str::to_owned));
        if let Some(case) = case {
            let left = case.left().ok().map(logic_file);
            let (json, text, logic_files) = (
                with_input_warnings(case.json(), &posted.warnings),
                case.text(Colour::Off),
                left.iter().cloned().collect(),
            );
            return Ok(Answer { json, text, logic_files, main_logic: left, warnings });
        }
        let written = post.written();
        // The usual text has these, and a notation has no room for them.
        warnings.extend(post.main().file().remarks.iter().filter(|_| written.is_some()).cloned());
        Ok(Answer {
            json: with_input_warnings(post.json(), &posted.warnings),
            text: written.unwrap_or_else(|| post.text(Colour::Off)),
            logic_files: post.reports().map(VerifyReport::ron).collect(),
            main_logic: Some(post.main().ron()),
            warnings,
        })
    }
}
