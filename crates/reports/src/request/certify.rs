//! The request for certificates.

use std::time::Duration;

use truthlink_grids::choose_with_warnings;
use truthlink_search::Techniques;
use truthlink_sets::{Conclusion, Position};

use super::answer::Answer;
use super::error::RequestError;
use super::options::{self, NameOf, Texts, apart, choose, targets, texts};
use super::runner::{Job, Runner};
use super::shared::request;
use super::text;
use crate::certificates::{CertifyRequest, certify, certify_rating};

/// What is said of certificates that were cut short.
pub const CERTIFYING_STOPPED: &str = "it was stopped before every certificate was made";

request! {
    (
        /// Proves that logics are smallest, or that a rating is right, in a form that can be checked with no search.
        "CertifyRequest" Certify
    )
    {
        /// The position, in any form that is read.
        #[cfg_attr(feature = "clap", arg(skip))]
        pub position: String,
    }
    puzzle
    rules
    {
        /// A target with no logic of so many truths gets the proof of that. It is 12 unless given.
        #[schemars(range(min = 1, max = 324))]
        #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
        pub max_truths: Option<usize>,
        /// Only these false candidates, such as `r4c2<>2` or `2r4c2`.
        #[serde(default, deserialize_with = "texts")]
        #[schemars(with = "Texts")]
        #[cfg_attr(feature = "clap", arg(long, value_name = "CANDIDATE"))]
        pub target: Vec<String>,
    }
    after
    {
        /// Certify the puzzle's rating: a path, and the position where smaller logics run out.
        #[serde(default)]
        #[cfg_attr(feature = "clap", arg(long))]
        pub rating: bool,
    }
    threads
    /// The time limit in seconds, after which it makes no more certificates, and warns of that.
    time_limit
}

impl Job for Certify {
    type Options = CertifyRequest;

    fn options(&self) -> Result<CertifyRequest, RequestError> {
        let of_targets = [
            ("max_truths", self.max_truths.is_some()),
            ("target", !self.target.is_empty()),
            ("after", self.after.is_some()),
        ];
        apart(("rating", self.rating), &of_targets)?;
        let elimination = |target| match target {
            Conclusion::Elimination(candidate) => Ok(candidate),
            _ => Err(RequestError::in_option(
                "target",
                format!("{target} is a placement, and only an elimination has a certificate"),
            )),
        };
        let asked = self.target.iter().map(|text| targets(text)).collect::<Result<Vec<_>, _>>()?.concat();
        Ok(CertifyRequest {
            max_truths: options::max_truths(self.max_truths)?,
            targets: asked.into_iter().map(elimination).collect::<Result<_, _>>()?,
            after: choose("after", self.after.as_deref())?,
            threads: options::threads(self.threads)?,
        })
    }

    fn limit(&self) -> Result<Option<Duration>, RequestError> {
        options::time_limit(self.time_limit)
    }
}

impl Runner<'_> {
    /// Gives a sink each certificate for a position, which the caller has read. Returns whether all were made.
    pub fn certify(
        &mut self,
        request: &Certify,
        position: &Position,
        sink: &mut (dyn FnMut(&str) + Send),
    ) -> Result<bool, RequestError> {
        let options = self.start(request)?;
        let position = &options::with_rules(position, &request.rules)?;
        let job = if request.rating { certify_rating } else { certify };
        job(position, &options, self, sink).map_err(|error| RequestError::of_search(&error, position))
    }
}

impl Certify {
    pub(super) fn answer(&self, runner: &mut Runner<'_>) -> Result<Answer, RequestError> {
        self.check()?;
        let (position, mut warnings) = text::position(&self.position, self.puzzle, choose_with_warnings)?;
        let mut json = String::new();
        let is_whole = runner.certify(self, &position, &mut |line| json += line)?;
        warnings.extend((!is_whole).then(|| CERTIFYING_STOPPED.to_owned()));
        Ok(Answer { text: json.clone(), json, warnings, ..Answer::default() })
    }
}
