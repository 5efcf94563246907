//! What a check is asked.

use truthlink_notation::{Markup, Notation};

use crate::explain::Detail;

/// What to do beside checking a logic. The default is nothing.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct VerifyRequest {
    /// Say why each elimination follows.
    pub explain: Option<Detail>,
    /// Argue the logic in plain words.
    pub in_words: bool,
    /// Drop every set that the expected conclusions, or else all the eliminations, do not need.
    /// The report is then of the logic that is left.
    pub minimize: bool,
    /// First add the fewest truths, with their links, that meet the `expect`; or with none, that
    /// eliminate anything new. The report is then of the repaired logic.
    pub extend: bool,
    /// Write a logic that holds in this notation.
    pub notation: Option<Notation>,
    /// Write a logic that holds as a whole post, under its grid. It is in Eureka, unless a notation is given.
    pub post: Option<Markup>,
    /// Whether to skip the search for unused sets.
    pub(super) is_brief: bool,
}
