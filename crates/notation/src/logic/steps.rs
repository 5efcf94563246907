//! The steps of a post. Each is read in the position that the steps before it leave.

use std::ops::Range;

use truthlink_grids::{ParseError, marked_cells, pattern};
use truthlink_sets::{Candidate, Cells, Conclusion, NativeSets, Position};

use super::cut::cut;
use super::forms::{Parsed, read_forms};
use super::jexocet::mirror_sets;
use super::post::Post;
use super::solution::Solution;
use super::used;
use crate::LogicFile;
use crate::claims::{self, Claim};
use crate::logic_file::Finish;
use crate::scope::{Scope, named_cells};

/// The most steps of a post. No real solution has so many.
const MOST_STEPS: usize = 2_000;

/// One step of a [`Solution`], or all of it as one.
#[derive(Clone, Debug)]
pub struct Step<'s> {
    solution: &'s Solution<'s>,
    span: Range<usize>,
    line: usize,
    /// The text of the last tridagon that the post described, if this step rests on it without naming its cells.
    pattern: Range<usize>,
}

/// What the grammars make of a step.
#[derive(Clone, Debug)]
pub enum Reading {
    /// A grammar read a logic in the step.
    Read {
        /// The logic, which expects all of the step's conclusions.
        file: Box<LogicFile>,
        /// The text of the post that this reading uses.
        used: Vec<Range<usize>>,
        /// The truths that its pattern may use without naming them.
        implied: NativeSets,
        /// Whether the step may say more than was read.
        may_lack_truths: bool,
    },
    /// No grammar knows the step. If one began to read it and failed, this is the error.
    Unread(Option<ParseError>),
}

impl Solution<'_> {
    /// All of its text, as one step.
    pub fn whole(&self) -> Step<'_> {
        Step { solution: self, span: 0..self.written.len(), line: 1, pattern: 0..0 }
    }

    /// Its steps, in order.
    ///
    /// # Errors
    /// If they are too many.
    pub fn steps(&self) -> Result<Vec<Step<'_>>, ParseError> {
        let (mut steps, mut line, mut pattern) = (Vec::new(), 1, 0..0);
        for span in cut(&self.argument, &self.claims) {
            let text = &self.argument[span.clone()];
            if let Some(found) = used::tridagons(text).last() {
                pattern = span.start + found.start..span.start + found.end;
            }
            let rests_on_it = pattern!(r"(?i)trid|\bOR[0-9]").is_match(text);
            let step = Step {
                solution: self,
                span,
                line,
                pattern: if rests_on_it { pattern.clone() } else { 0..0 },
            };
            if steps.len() == MOST_STEPS {
                return Err(step.fault(format!("this is over the limit of {MOST_STEPS} steps")));
            }
            line += text.matches('\n').count();
            steps.push(step);
        }
        Ok(steps)
    }
}

impl<'s> Step<'s> {
    fn argument(&self) -> &'s str {
        &self.solution.argument[self.span.clone()]
    }

    fn claims(&self) -> &'s [Claim] {
        let claims = &self.solution.claims;
        let before = |at: usize| claims.partition_point(|claim| claim.span.start < at);
        &claims[before(self.span.start)..before(self.span.end)]
    }

    /// The offset, within the step, of its first line that is not prose.
    fn first_line(&self) -> usize {
        let first_claim = self.claims().first().map(|claim| claim.span.start - self.span.start);
        let first_name = pattern!(r"(?i)[rcb][1-9]|[1-9][nv][1-9]|\[[A-J][1-9]").find(self.argument());
        let first = first_claim.into_iter().chain(first_name.map(|name| name.start())).min().unwrap_or(0);
        self.argument()[..first].rfind('\n').map_or(0, |end| end + 1)
    }

    /// The line on which it starts, counting from one.
    pub fn line(&self) -> usize {
        self.line + self.argument()[..self.first_line()].matches('\n').count()
    }

    /// The text of the step's first line.
    pub fn heading(&self) -> &'s str {
        let rest = &self.solution.written[self.span.clone()];
        rest[rest.ceil_char_boundary(self.first_line())..].lines().next().unwrap_or_default().trim()
    }

    fn fault(&self, message: String) -> ParseError {
        ParseError::at(&self.solution.written, self.heading(), message).aligned(self.solution.original)
    }

    /// Its conclusions. Those that no arrow marks are left out if they only recall what the position shows.
    pub fn conclusions(&self, position: &Position) -> Vec<Conclusion> {
        claims::news(self.claims(), position)
    }

    /// Whether the step gives a pattern but states no conclusion.
    pub fn is_unconcluded(&self) -> bool {
        !self.claims().is_empty() && claims::conclusions_of(self.claims()).is_empty()
    }

    /// Whether the step has only conclusions, with no arrow, no argument and no mention of singles.
    pub fn is_remark(&self) -> bool {
        self.is_bare()
            && self.claims().iter().all(|claim| !claim.is_marked)
            && !pattern!("(?i)single|full house").is_match(self.argument())
    }

    /// The techniques that the step says will then finish the puzzle.
    pub fn finish(&self) -> Option<Finish> {
        claims::finish(self.argument())
    }

    /// Whether it starts with the name of a technique, as a solver's step does.
    pub fn is_named(&self) -> bool {
        let opening = &self.argument()
            [..self.claims().first().map_or(self.span.end, |claim| claim.span.start) - self.span.start];
        pattern!(r"(?m)^[ 0-9.)]*[A-Za-z][^:\n=]*[A-Za-z]{2}[^:\n=]*(?::|=+>)").is_match(opening)
    }

    /// Whether it names no cell, house or set beside its conclusions.
    pub fn is_bare(&self) -> bool {
        !pattern!(r"(?i)[rcb][1-9]").is_match(self.argument())
    }

    /// The cells that it names beside its conclusions.
    pub fn cells(&self) -> Cells {
        named_cells(self.argument())
    }

    /// The sets in which to look for a logic, if no grammar reads the step.
    pub fn scope(&self, conclusions: &[Conclusion], position: &Position) -> Scope {
        let argument = [self.argument(), &self.solution.argument[self.pattern.clone()]].join("\n");
        let grids = &self.solution.grids;
        let grid = grids.iter().rfind(|grid| grid.start < self.span.end).or(grids.first());
        let marked = grid
            .and_then(|grid| self.solution.original.get(grid.clone()))
            .map(|grid| marked_cells(grid, &argument));
        Scope::of(&argument, marked.unwrap_or_default(), conclusions, position)
    }

    /// The spans that count as read when no grammar knows the step's wording, but a search finds a logic for the step.
    pub fn wording(&self) -> Vec<Range<usize>> {
        let first = self.claims().first().map(|claim| claim.span.start - self.span.start);
        self.with_body(first.map(|end| used::wording(self.argument(), end)))
    }

    /// Converts spans of the step into spans of the post, and adds the spans of the step's conclusions and body.
    fn with_body(&self, own: impl IntoIterator<Item = Range<usize>>) -> Vec<Range<usize>> {
        let in_post = |span: Range<usize>| self.span.start + span.start..self.span.start + span.end;
        let own = own.into_iter().chain(used::bodies(self.argument())).map(in_post);
        own.chain(self.claims().iter().map(|claim| claim.span.clone())).collect()
    }

    /// Reads the step by whichever grammar knows its form.
    ///
    /// # Errors
    /// If a grammar knows the form, and one of the step's links or patterns does not hold in the position.
    pub fn read(&self, position: &Position) -> Result<Reading, ParseError> {
        let Solution { written, original, .. } = self.solution;
        let text = &written[self.span.clone()];
        // These rest on more than their links say, so a grammar may blame a link that is not at fault.
        let remembers =
            pattern!(r"partial-|\bOR[0-9]|(?i:memory|dynamic|forcing net)|[0-9)][*^#][^\n]*[0-9)][*^#]");
        let remembers = remembers.is_match(self.argument());
        let mut post = Post::new(text.to_owned(), *position);
        let own =
            self.solution.definitions.iter().filter(|definition| self.span.contains(&definition.span.start));
        post.sums.extend(own.filter_map(|definition| definition.sum.clone()));
        let Parsed { file, lists_sets, mut read } = match read_forms(&post) {
            Ok(Some(form)) => form,
            Ok(None) => return Ok(Reading::Unread(None)),
            Err(error) => {
                let error = error.within(written, text).aligned(original);
                let may_be_right = error.is_unknown_wording() || remembers;
                return if may_be_right { Ok(Reading::Unread(Some(error))) } else { Err(error) };
            }
        };
        let inside =
            file.logic().candidates(position).iter().chain(file.expect.iter().map(|it| it.candidate()));
        let patterns = file.virtual_links.iter().flat_map(|link| link.candidates);
        let own: Cells = inside.chain(patterns).map(Candidate::cell).collect();
        let open = position.open_candidates().cells();
        let names_more = !(self.cells() & open).is_subset(&own);
        let has_branches = pattern!(r"(?i)kraken|forc|blossom").is_match(self.argument());

        read.sort_by_key(|span| span.start);
        let ends = std::iter::once(0).chain(read.iter().map(|span| span.end));
        let headers = ends.zip(&read).flat_map(|(from, logic)| {
            let before = self.argument().get(from..logic.start).unwrap_or_default();
            used::headers(before, own).into_iter().map(move |header| from + header.start..from + header.end)
        });
        read.extend(Vec::from_iter(headers));
        // Solvers put details between a pattern and its conclusion, such as an exocet's cross cells.
        if let Some(end) = self.claims().first().map(|claim| claim.span.start - self.span.start) {
            let line = self.argument()[..end].rfind('\n').map_or(0, |before| before + 1);
            read.extend(
                read.iter()
                    .map(|span| span.end)
                    .filter(|at| (line..end).contains(at))
                    .max()
                    .map(|at| at..end),
            );
        }
        Ok(Reading::Read {
            file: Box::new(file),
            used: self.with_body(read),
            implied: mirror_sets(&post),
            may_lack_truths: (names_more || remembers) && !lists_sets || has_branches,
        })
    }
}
