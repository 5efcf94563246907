//! A verified logic's report as text, and as a web page.

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, Role, printable};
use truthlink_notation::{write_candidates, write_conclusions, write_placements};
use truthlink_rank::{Link, Refusal, Stop, Truth, Verified};
use truthlink_search::simplify;
use truthlink_sets::{Candidate, Candidates};
use truthlink_words::Argument;

use super::{Analysis, Basis, VerifyReport, finish_name, techniques};
use crate::explain::Explanation;
use crate::html::{Document, Illustrator};
use crate::mistakes::blame;
use crate::text::{Page, SetGroup, counted, name_and_rank, plural, technique_name};

impl VerifyReport {
    /// The report as text: the marked grid, the logic, what it proves, and the verdict.
    pub fn text(&self, colour: Colour) -> String {
        let mut page = Page::new(colour);
        self.write(&mut page);
        page.finish()
    }

    pub(super) fn is_explained(&self) -> bool {
        self.analysis
            .as_ref()
            .is_ok_and(|analysis| analysis.explanation.is_some() || analysis.argument.is_some())
    }

    pub(super) fn write(&self, page: &mut Page) {
        if let Some(title) = &self.file.title {
            page.painted(Role::Heading, printable(title));
        }
        self.write_credits(page);
        let marks = Marks {
            truths: self.logic.candidates(&self.position),
            eliminated: self.verified().map(Verified::eliminated).unwrap_or_default(),
        };
        page.grid(&self.position, &marks);
        self.write_findings(page);
    }

    /// The text that follows the grid, with no colour: the logic, what it proves, any warnings, and
    /// whether it holds.
    #[doc(hidden)]
    pub fn findings(&self) -> String {
        Page::plain(|page| self.write_findings(page))
    }

    /// The same in two parts: whether it holds and what that rests on, and then all else.
    #[doc(hidden)]
    pub fn conclusion_and_details(&self) -> [String; 2] {
        let details = |page: &mut Page| {
            match &self.analysis {
                Ok(analysis) => self.write_analysis(page, analysis),
                Err(_) => page.sets(&self.logic, self.position.rules()),
            }
            self.write_warnings(page);
        };
        [Page::unwrapped(|page| self.write_conclusion(page)), Page::unwrapped(details)]
    }

    /// The report as one self-contained web page, with the logic's picture and explanation.
    ///
    /// It explains whether or not the request asked for that, until `stop` is true.
    #[doc(hidden)]
    pub fn html(&self, illustrator: &dyn Illustrator, stop: Stop<'_>) -> String {
        let title = self.file.title.as_deref().map(printable).filter(|title| !title.trim().is_empty());
        let mut document = self.document(title.as_deref().unwrap_or("A logic"), illustrator);
        self.write_credits(&mut document.page);
        Self::exhibit(&mut document, &[(None, self)], stop);
        document.finish()
    }

    /// An empty page, which explains as this report does.
    pub(super) fn document<'a>(&self, title: &str, illustrator: &'a dyn Illustrator) -> Document<'a> {
        let (argument, explanation) = self.reasons();
        Document::new(title, illustrator, explanation.map(Explanation::detail), argument.is_some())
    }

    fn reasons(&self) -> (Option<&Argument>, Option<&Explanation>) {
        self.analysis
            .as_ref()
            .map_or((None, None), |analysis| (analysis.argument.as_ref(), analysis.explanation.as_ref()))
    }

    /// Adds some reports to a page, each under its title if it has one.
    pub(super) fn exhibit(document: &mut Document<'_>, reports: &[(Option<String>, &Self)], stop: Stop<'_>) {
        let (proved, logics): (Vec<&Self>, Vec<&Verified>) =
            reports.iter().filter_map(|&(_, report)| Some((report, report.verified().ok()?))).unzip();
        let mut exhibits = document.prepare(&logics, |at| proved[at].reasons(), stop).into_iter();
        for (title, report) in reports {
            match report.analysis.as_ref().ok().and_then(|analysis| Some((analysis, exhibits.next()?))) {
                Some((analysis, exhibit)) => {
                    document.logic(
                        title.as_deref(),
                        &exhibit.with_rank0_links(analysis.rank0_links),
                        None,
                        |page| {
                            report.write_analysis(page, analysis);
                            report.write_outcome(page, analysis);
                        },
                    );
                }
                None => document.unproved(title.as_deref(), &report.position, &report.logic, |page| {
                    report.write_findings(page)
                }),
            }
        }
    }

    fn write_findings(&self, page: &mut Page) {
        match &self.analysis {
            Ok(analysis) if self.logic.size() == 0 && self.basis == Basis::Found => {
                self.write_outcome(page, analysis)
            }
            Ok(analysis) => {
                self.write_analysis(page, analysis);
                if let Some(argument) = &analysis.argument {
                    crate::words::write(page, argument);
                }
                if let Some(explanation) = &analysis.explanation {
                    explanation.write(page, &analysis.verified);
                }
                page.line("");
                self.write_outcome(page, analysis);
            }
            Err(_) => {
                page.sets(&self.logic, self.position.rules());
                page.line("");
                self.write_warnings(page);
                self.write_conclusion(page);
            }
        }
    }

    fn write_outcome(&self, page: &mut Page, analysis: &Analysis) {
        match &analysis.added {
            Some(Ok(added)) if added.len() == 0 => page.line("Extended: nothing needed adding."),
            Some(Ok(added)) => page.line(format_args!("Extended: added {added}. No fewer truths would do.")),
            Some(Err(why)) => page.painted(Role::Warning, format_args!("Not extended: {why}.")),
            None => {}
        }
        match &analysis.dropped {
            Some(Ok(dropped)) => write_dropped(page, dropped),
            Some(Err(why)) => page.painted(Role::Warning, format_args!("Not minimized: {why}.")),
            None => {}
        }
        self.write_warnings(page);
        self.write_conclusion(page);
    }

    pub(super) fn write_conclusion(&self, page: &mut Page) {
        match &self.analysis {
            Ok(analysis) => {
                self.write_verdict(page, analysis);
                self.write_assumptions(page);
            }
            Err(refusal) => {
                page.painted(Role::Warning, format_args!("Nothing is proved: {refusal}."));
                match refusal {
                    Refusal::NoSolution => page.line(blame(&self.position)),
                    Refusal::Contradicted(_) if !self.file.expect.is_empty() => {
                        let expected = write_conclusions(self.unmet());
                        page.painted(Role::Warning, format_args!("Expected, but not proved: {expected}."));
                    }
                    _ => {}
                }
            }
        }
        write_unread(page, &self.file.unread);
    }

    fn write_credits(&self, page: &mut Page) {
        let file = &self.file;
        for (label, text) in [("", &file.shows), ("Author: ", &file.author), ("Source: ", &file.source)] {
            if let Some(text) = text {
                page.line(format_args!("{label}{}", printable(text)));
            }
        }
        if file.constructed {
            page.line("The position was constructed for this example, and is not the author's.");
        }
    }

    pub(super) fn write_remarks(&self, page: &mut Page) {
        for remark in &self.file.remarks {
            page.painted(Role::Warning, format_args!("Warning: {}.", printable(remark)));
        }
    }

    fn write_warnings(&self, page: &mut Page) {
        self.write_remarks(page);
        self.warnings.write(page);
    }

    fn write_analysis(&self, page: &mut Page, analysis: &Analysis) {
        let Analysis { verified, rank0_links, permutations, .. } = analysis;
        let permutations = match permutations {
            Some(1) => "1 permutation".to_owned(),
            Some(count) => format!("{count} permutations"),
            None => "too many permutations to count".to_owned(),
        };
        let links = if self.file.links.is_none() { ", links worked out" } else { "" };
        let lead = name_and_rank(truthlink_patterns::name(verified).as_deref(), &self.logic);
        page.painted(Role::Heading, format_args!("{lead}, {permutations}{links}"));
        page.sets(&self.logic, self.position.rules());
        page.conclusions(verified);
        page.regions(verified, *rank0_links);
        if !self.uncovered().is_empty() {
            page.entry(
                "In no link, so raw rank proves nothing:",
                Role::Warning,
                write_candidates(self.uncovered()),
            );
        }
    }

    fn write_verdict(&self, page: &mut Page, analysis: &Analysis) {
        let (present, absent): (Vec<_>, Vec<_>) =
            self.unmet().into_iter().partition(|conclusion| self.position.contains(conclusion.candidate()));
        if let Some(diagnosis) = &analysis.diagnosis {
            page.painted(
                Role::Warning,
                format_args!("Expected, but not proved: {}.", write_conclusions(present)),
            );
            if self.basis == Basis::Found {
                page.prose(1, "The step's wording was not read, and no logic among the cells and houses that it names does that.");
                diagnosis.write_contradicted(page);
            } else {
                diagnosis.write(page, self.uncovered());
            }
        }
        if let Some(finish) = self.file.finish.filter(|_| self.is_unfinished) {
            let (name, techniques) = (finish_name(finish), techniques(finish));
            let open = simplify(&self.position_after(), techniques).open_candidates();
            let cells = counted(open.iter().map(|candidate| candidate.cell()).dedup().count(), "cell");
            let proved = write_conclusions(self.claimed());
            let lead = if proved.is_empty() {
                "The".to_owned()
            } else {
                format!("The logic proves {proved}, but the")
            };
            let techniques = technique_name(techniques);
            page.painted(
                Role::Warning,
                format_args!("{lead} {name} is wrong: {techniques} leave {cells} open."),
            );
        }
        if !absent.is_empty() {
            let absent = write_conclusions(absent);
            page.painted(
                Role::Warning,
                format_args!("Expected, but not a candidate of the position: {absent}."),
            );
        }
        if self.is_proved() {
            let is_new = |placed: &Candidate| !self.position.filled().contains(placed.cell());
            let placed: Candidates = analysis.verified.placements().iter().filter(is_new).collect();
            let expected = match write_conclusions(self.file.expect.iter().copied()) {
                list if !list.is_empty() => format!(", and proves {list} as expected"),
                _ if !analysis.verified.eliminations().is_empty() => String::new(),
                _ if placed.is_empty() => ", but eliminates nothing".to_owned(),
                _ => format!(", and places {}", write_placements(placed)),
            };
            if self.basis == Basis::Found {
                page.line("The step's wording was not read. This logic was found among the cells and houses that it names.");
            }
            let subject = if self.holds() { "The logic holds" } else { "What was read is sound" };
            page.painted(Role::Heading, format_args!("{subject}{expected}."));
            if let Some(finish) = self.file.finish {
                page.line(format_args!(
                    "After it, {} finish the puzzle.",
                    technique_name(techniques(finish))
                ));
            }
        }
    }

    pub(super) fn write_assumptions(&self, page: &mut Page) {
        let assumed = self.logic.assumptions();
        let names = crate::json::names(&assumed);
        if !names.is_empty() {
            let noun = plural(names.len(), "assumption", "assumptions");
            let why = match self.basis {
                Basis::Found => {
                    ": that the pattern is deadly. It has lost a candidate, and the grid does not say which cells are givens"
                }
                _ if assumed.iter().any(|&set| self.logic.reason(set).is_some()) => {
                    ", since a cage that is given as a reason is taken on trust"
                }
                _ => ", given with no reason",
            };
            page.painted(
                Role::Warning,
                format_args!("The result rests on the {noun} {}{why}.", names.join(" ")),
            );
        }
    }
}

/// Lists what keeps a text from holding, though nothing is known to be wrong with it.
pub(super) fn write_unread(page: &mut Page, unread: &[String]) {
    if !unread.is_empty() {
        page.painted(Role::Warning, "Unchecked: the text may claim more than was checked.");
        unread.iter().for_each(|place| page.prose(1, place));
    }
}

fn write_dropped(page: &mut Page, dropped: &SetGroup) {
    let renumbered = dropped.truths.iter().any(|truth| matches!(truth, Truth::Virtual(_)))
        || dropped.links.iter().any(|link| matches!(link, Link::Virtual(_)));
    let note = if renumbered { ", as the file numbers its virtual sets" } else { "" };
    match dropped.len() {
        0 => page.line("Minimized: every set is needed."),
        _ => page.line(format_args!("Minimized: dropped {dropped}{note}.")),
    }
}
