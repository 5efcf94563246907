//! A post as a whole: its position, its conclusions, and what was not read of it.

use std::collections::HashSet;
use std::ops::Range;

use itertools::Itertools;
use truthlink_grids::{ParseError, find_positions, pattern, printable, rule_spans, shortened};
use truthlink_sets::{Conclusion, Digit, Indexed, Position};

use super::definitions::{self, Definition};
use super::forms::no_logic;
use super::post::without_markup;
use super::{unread, used};
use crate::claims::{self, Claim, Scanned};
use crate::logic_file::is_ron;
use crate::prose::{blanked, plain};
use crate::write_conclusions;

/// How many places that were not read are named, and how many characters of each are quoted.
const MOST_UNREAD: usize = 20;
const QUOTED: usize = 160;

/// A post with a position and at least one step.
#[derive(Clone, Debug)]
pub struct Solution<'t> {
    pub(super) original: &'t str,
    /// The post as written, with blanks for its grids, tags and asides.
    pub(super) written: String,
    /// The same in ASCII signs, with blanks for its conclusions too.
    pub(super) argument: String,
    pub(super) claims: Vec<Claim>,
    /// The conclusions that the prose mentions in passing. The post as a whole must prove them, but no particular step
    /// must.
    asides: Vec<Claim>,
    /// The text that claims nothing, whichever step it stands in.
    argued: Vec<Range<usize>>,
    pub(super) grids: Vec<Range<usize>>,
    pub(super) definitions: Vec<Definition>,
    position: Position,
}

/// Finds a post's position and its claims. A logic file is no post, and gives `None`.
///
/// The post starts from the position that is given, or else from its first.
///
/// # Errors
/// If there is no position, or a conclusion has a typo.
pub fn read_solution<'t>(
    text: &'t str,
    given: Option<&Position>,
) -> Result<Option<Solution<'t>>, ParseError> {
    let unmarked = without_markup(text);
    if is_ron(&unmarked) {
        return Ok(None);
    }
    let found = match find_positions(&unmarked) {
        // A grid that is not used need not be whole.
        Err(_) if given.is_some() => Vec::new(),
        found => found.map_err(|error| error.aligned(text))?,
    };
    let Some(position) = given.or(found.first().map(|(position, _)| position)).copied() else {
        return Err(ParseError::new("this text has no position for a logic to stand in")
            .with_help("put the grid in the same text as the logic, or give it apart")
            .mended_by(Some("position")));
    };
    let grids = found.into_iter().map(|(_, span)| span).collect_vec();
    let written = blanked(
        &unmarked,
        grids.iter().cloned().chain(rule_spans(&unmarked)).sorted_by_key(|span| span.start).dedup(),
    );
    let definitions = definitions::find(&written, position.rules()).map_err(|error| error.aligned(text))?;
    let written = blanked(&written, definitions.iter().map(|definition| definition.span.clone()));
    let plain = plain(&written);
    // Which digit `X` stands for is known only when its step is read.
    let Scanned { claims: all, mut argued } =
        claims::scan(&plain, Some(Digit::from_index(0))).map_err(|error| error.aligned(text))?;
    let argument = blanked(&plain, all.iter().map(|claim| claim.span.clone()));
    let (mut claims, mut asides, mut from) = (Vec::new(), Vec::new(), 0);
    for claim in all {
        let is_aside =
            claims::is_aside(&argument, from, &claim) && !plain[claim.span.clone()].contains(['x', 'X']);
        from = claim.span.end;
        if is_aside { &mut asides } else { &mut claims }.push(claim);
    }
    claims.extend(unstated(&argument));
    claims.sort_by_key(|claim| claim.span.start);
    argued.extend(used::tridagons(&argument));
    let written = blanked(&written, asides.iter().map(|aside| aside.span.clone()));
    Ok(Some(Solution {
        original: text,
        written,
        argument,
        claims,
        asides,
        argued,
        grids,
        definitions,
        position,
    }))
}

/// Sudoku Explainer's steps give only a pattern's cells and digits. This puts an empty conclusion at the end of each,
/// so that the post is cut there.
fn unstated(argument: &str) -> impl Iterator<Item = Claim> {
    const HOUSES: &str = "(?:[2-9] )?(?:block|row|column)s?";
    let step = pattern!(
        r"(?im): cells? r[1-9]c[1-9](?:, ?r[1-9]c[1-9])+",
        r"(?:: [1-9](?:, ?[1-9])* (?:of [a-z]+ )?in ",
        HOUSES,
        "(?: and ",
        HOUSES,
        r")?|:? on (?:values? )?[1-9](?:, ?[1-9])*) *$",
    );
    step.find_iter(argument).map(|step| Claim {
        span: step.end() - 1..step.end(),
        is_marked: true,
        ..Claim::default()
    })
}

impl Solution<'_> {
    /// The position that it starts from.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The error for a text in which nothing was recognised.
    pub fn no_logic(&self) -> ParseError {
        no_logic(&self.written).aligned(self.original)
    }

    /// Whether the first step may apply after singles or basics: the post says so, or gives no pencilmarks.
    pub fn starts_after_basics(&self) -> bool {
        let digits = self.position.candidates().iter().filter(|x| self.position.filled().contains(x.cell()));
        let unmarked =
            Position::from_digits_under(self.position.rules(), digits.collect(), Default::default());
        let opening =
            &self.argument[..self.claims.first().map_or(self.argument.len(), |claim| claim.span.start)];
        pattern!(r"(?i)\b(?:basics?|singles|lcls|ssts)\b").is_match(opening)
            || unmarked.is_ok_and(|unmarked| unmarked.candidates() == self.position.candidates())
    }

    /// The conclusions that its prose mentions outside any step.
    pub fn asides(&self) -> Vec<Conclusion> {
        claims::conclusions_of(&self.asides)
    }

    /// A message for each part of the post that may be a claim, and that was not checked.
    ///
    /// `used` is the text that its steps used, and `end` the position that they leave. A conclusion outside
    /// that text is checked if it `is_proved`.
    pub fn unread(
        &self,
        used: &[Range<usize>],
        end: &Position,
        is_proved: impl Fn(Conclusion) -> bool,
    ) -> Vec<String> {
        let spans: HashSet<&Range<usize>> = used.iter().collect();
        let mentioned =
            self.asides.iter().chain(self.claims.iter().filter(|claim| !spans.contains(&claim.span)));
        let unproved = mentioned.filter_map(|claim| {
            let open = claims::conclusions_of([claim]).into_iter().filter(|&it| !is_proved(it)).collect_vec();
            (!open.is_empty()).then(|| (claim.span.clone(), open))
        });
        let all = self.claims.iter().merge_by(&self.asides, |one, other| one.span.start < other.span.start);
        let left = unread::sentences(
            &self.argument,
            &[used, &self.argued].concat(),
            &all.cloned().collect_vec(),
            end,
        );
        let places = unproved.chain(left.into_iter().map(|span| (span, Vec::new())));
        let places = places.sorted_by_key(|(span, _)| span.start).collect_vec();
        let more = places.len().checked_sub(MOST_UNREAD).filter(|&more| more > 0);
        let messages = places.into_iter().take(MOST_UNREAD).map(|(span, open)| self.describe(span, open));
        messages.chain(more.map(|more| format!("and {more} more"))).collect()
    }

    fn describe(&self, span: Range<usize>, open: Vec<Conclusion>) -> String {
        let text = self.original;
        let span = text.floor_char_boundary(span.start)..text.ceil_char_boundary(span.end);
        let line = text[..span.start].matches('\n').count() + 1;
        match open.is_empty() {
            true => {
                let sentence = text[span].split_whitespace().join(" ");
                format!("line {line} was not read: `{}`", printable(&shortened(&sentence, QUOTED)))
            }
            false => format!("line {line} mentions {}, which no step proves", write_conclusions(open)),
        }
    }
}
