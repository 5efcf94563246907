//! The last lines of a search's text: what it found, what it ruled out, and how far it looked.

use itertools::Itertools;
use truthlink_grids::Role;
use truthlink_notation::write_conclusions;
use truthlink_search::{Findings, MOST_TRUTHS, Mode, Options, Target, Techniques};
use truthlink_sets::{Conclusion, Position};
use truthlink_words::phrase::capital;

use crate::advice::{SettingSpelling, advice, filters};
use crate::text::{Page, counted, technique_name};

pub(crate) struct Summary<'a> {
    pub position: &'a Position,
    pub options: &'a Options,
    pub findings: &'a Findings,
    /// Whether only some techniques were allowed.
    pub is_by_techniques: bool,
    /// How many of the logics the text lists.
    pub listed: usize,
    /// Whether the time ran out before the one-step solutions were all compared.
    pub is_hurried: bool,
    pub spelling: SettingSpelling,
}

impl Summary<'_> {
    pub fn write(&self, page: &mut Page) {
        if self.findings.stopped {
            let loss = match self.unserved().next() {
                Some(_) => "this list is incomplete",
                None => "smaller logics may exist",
            };
            page.painted(Role::Warning, format_args!("The search was cut short, so {loss}."));
        }
        let lines =
            self.options.finish.map_or_else(|| self.lines(), |techniques| self.one_step_lines(techniques));
        lines.into_iter().chain(self.alternative_lines()).for_each(|line| page.painted(Role::Heading, line));
        // Advice is not wrapped, so that an option stays on one line with its value.
        if !self.position.is_solved() && !self.is_by_techniques {
            advice(self.options, self.findings, self.spelling).into_iter().for_each(|line| page.line(line));
        }
        self.glossary().into_iter().for_each(|line| page.prose(0, line));
    }

    /// Spells out the abbreviations that the headings use.
    fn glossary(&self) -> Option<String> {
        let terms = [
            (Techniques::Singles, "stte: singles to the end. After that logic, singles finish the puzzle."),
            (
                Techniques::Basics,
                "bte: basics to the end. After that logic, singles, locked candidates and subsets finish it.",
            ),
        ];
        let is_used = |&(techniques, _): &(Techniques, &str)| {
            self.findings.logics.iter().any(|found| found.finishes == Some(techniques))
        };
        Some(terms.into_iter().filter(is_used).map(|(_, meaning)| meaning).join(" "))
            .filter(|line| !line.is_empty())
    }

    fn unserved(&self) -> impl Iterator<Item = &Target> {
        self.findings.targets.iter().filter(|target| target.logic.is_none())
    }

    fn lines(&self) -> Vec<String> {
        let Findings { logics, targets, .. } = self.findings;
        if targets.is_empty() {
            let line = match self.position.is_solved() {
                true => "The position is solved.",
                false => "There is nothing to eliminate: every candidate is in a solution.",
            };
            return vec![line.to_owned()];
        }
        let noun = if self.options.plain { "plain logic" } else { "logic" };
        let is_asked = !self.options.targets.is_empty();
        let all = counted(targets.len(), if is_asked { "target" } else { "false candidate" });
        if self.is_by_techniques {
            return vec![match targets.len() - self.unserved().count() {
                0 => format!("These techniques give no logic for {all}."),
                served => {
                    format!("These techniques give {} for {served} of {all}.", counted(logics.len(), noun))
                }
            }];
        }
        let tiers = self.tiers();
        let found = match (logics.is_empty(), &tiers[..]) {
            (true, [tier]) => {
                return vec![match self.scope(tier) {
                    Some(scope) => format!("No {noun} exists for {all}{scope}."),
                    None => format!("No {noun} was found for {all}."),
                }];
            }
            (true, _) => format!("No {noun} was found for {all}."),
            (false, []) => format!("{} for {all}, {}.", counted(logics.len(), noun), self.proof()),
            (false, _) => {
                let served = targets.len() - self.unserved().count();
                format!("{} for {served} of {all}, {}.", counted(logics.len(), noun), self.proof())
            }
        };
        let ruled_out = tiers.iter().enumerate().map(|(index, tier)| {
            let which = match is_asked {
                true => write_conclusions(tier.iter().map(|target| target.conclusion)),
                false if tiers.len() == 1 => "the rest".to_owned(),
                false if index > 0 => format!("{} more", tier.len()),
                false if logics.is_empty() => format!("{} of them", tier.len()),
                false => format!("{} of the rest", tier.len()),
            };
            match self.scope(tier) {
                Some(scope) => format!("None exists for {which}{scope}."),
                None => format!("The search ended before it could rule out any size of logic for {which}."),
            }
        });
        let sentences = [found].into_iter().chain(ruled_out).collect_vec();
        if tiers.len() > 1 { sentences } else { vec![sentences.join(" ")] }
    }

    fn one_step_lines(&self, techniques: Techniques) -> Vec<String> {
        let (Findings { logics, targets, .. }, name) = (self.findings, technique_name(techniques));
        let mut lines = vec![match self.listed {
            _ if self.position.is_solved() => return self.lines(),
            0 => "No one-step solution was found.".to_owned(),
            count => {
                format!("{}, after which {name} finish the puzzle.", counted(count, "one-step solution"))
            }
        }];
        if self.listed < logics.len() {
            let repeats = counted(logics.len() - self.listed, "more logic");
            lines.push(format!("Not listed: {repeats} with the same ideas."));
        }
        if self.is_hurried {
            lines.push(
                "The time ran out, so the largest solutions are ordered by size and not by ease.".to_owned(),
            );
        }
        if !self.options.targets.is_empty() {
            lines.push("Only logics for the targets that were asked for were tried.".to_owned());
            return lines;
        }
        let placements =
            targets.iter().filter(|target| matches!(target.conclusion, Conclusion::Placement(_))).count();
        let keys = [(targets.len() - placements, "elimination"), (placements, "placement")];
        let keys = keys.iter().filter(|&&(count, _)| count > 0).map(|&(count, noun)| counted(count, noun));
        lines.push(match targets.len() {
            0 => format!("No single elimination or placement would let {name} finish the puzzle."),
            1 => format!("{} would let {name} finish the puzzle.", keys.format(" and ")),
            _ => format!("{} would each let {name} finish the puzzle.", keys.format(" and ")),
        });
        let noun = if self.options.plain { "plain logic" } else { "logic" };
        lines.extend(self.tiers().iter().map(|tier| {
            let which = match (tier.len(), targets.len()) {
                (_, 1) => "this move".to_owned(),
                (some, all) if some == all => format!("these {all} moves"),
                (some, all) => format!("{some} of these {all} moves"),
            };
            match self.scope(tier) {
                Some(scope) => format!("{} cannot be proved by a {noun}{scope}.", capital(&which)),
                None => format!("The search ended before it found a {noun} for {which}."),
            }
        }));
        if logics.is_empty() {
            let doubt =
                "The search can miss a logic that needs several eliminations together to finish the puzzle.";
            lines.push(doubt.to_owned());
        }
        lines
    }

    fn alternative_lines(&self) -> Vec<String> {
        let limit = match self.options.mode {
            Mode::MaxTruths(most) => format!(" within {}", counted(most, "truth")),
            Mode::All => String::new(),
            _ => " within the default limit on truths".to_owned(),
        };
        let listed = self.findings.targets.iter().filter(|target| !target.alternatives.is_empty());
        let line = |is_whole: bool| {
            let which = write_conclusions(
                listed.clone().filter(|target| target.all_listed == is_whole).map(|target| target.conclusion),
            );
            (!which.is_empty()).then(|| match is_whole {
                true => format!("These are all the logics{limit} for {which}."),
                false => format!("There may be more logics for {which}."),
            })
        };
        [true, false].into_iter().filter_map(line).collect()
    }

    fn proof(&self) -> String {
        let logics = &self.findings.logics;
        let firsts = self.findings.targets.iter().filter_map(|target| target.logic).unique();
        match (firsts.filter(|&first| !logics[first].smallest).count(), logics.len()) {
            (0, 2..) if self.options.alternatives.is_some() => "smallest first".to_owned(),
            (0, 1) => "proved smallest".to_owned(),
            (0, _) => "each proved smallest".to_owned(),
            (_, 1) => "not proved smallest".to_owned(),
            (unproved, _) => format!("{unproved} not proved smallest"),
        }
    }

    /// The targets with no logic, in four groups by the sizes that are ruled out: every size, all that the search aimed
    /// for, fewer, and none. So one hard target does not hide what is known of the others.
    fn tiers(&self) -> Vec<Vec<&Target>> {
        let bounds = self.unserved().map(|target| target.at_least).filter(|&least| least <= MOST_TRUTHS);
        let usual = match self.options.mode {
            Mode::MaxTruths(most) => most.saturating_add(1),
            _ => bounds.sorted().dedup_with_count().max().map_or(0, |(_, commonest)| commonest),
        };
        let tier = |target: &&Target| match target.at_least {
            0 | 1 => 3,
            least if least < usual => 2,
            // Under a limit on truths, only the limit was asked about.
            least if least <= MOST_TRUTHS || matches!(self.options.mode, Mode::MaxTruths(_)) => 1,
            _ => 0,
        };
        self.unserved()
            .sorted_by_key(tier)
            .chunk_by(tier)
            .into_iter()
            .map(|(_, tier)| tier.collect())
            .collect()
    }

    /// The limits within which some targets are all proved to have no logic, if there are any.
    fn scope(&self, targets: &[&Target]) -> Option<String> {
        let size = match targets.iter().map(|target| target.at_least).min()? {
            0 | 1 => return None,
            least if least > MOST_TRUTHS => " at any size".to_owned(),
            least => format!(" within {}", counted(least - 1, "truth")),
        };
        let filters = if filters(self.options).is_empty() { "" } else { " under these filters" };
        let virtuals = if self.options.virtuals.is_empty() { "" } else { ", with the virtual truths found" };
        Some(size + filters + virtuals)
    }
}
