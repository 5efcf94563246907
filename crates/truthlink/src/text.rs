//! The text that reports share: a logic as a block in Xsudo's manner.

use std::collections::BTreeMap;
use std::fmt::{Display, Write};

use truthlink_notation::{
    Colour, Marks, Role, write_candidates, write_eliminations, write_grid, write_links, write_placements,
    write_truths,
};
use truthlink_rank::{Link, Logic, Truth, Verified};
use truthlink_sets::{Candidates, Position};

/// A number and its noun: `1 truth`, `2 truths`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A report's text, built a line at a time.
pub(crate) struct Page {
    text: String,
    colour: Colour,
}

impl Page {
    pub fn new(colour: Colour) -> Self {
        Self { text: String::new(), colour }
    }

    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    pub fn painted(&mut self, role: Role, line: impl Display) {
        self.line(self.colour.paint(role, line));
    }

    /// A heading from the user's file, whose control characters must not reach a terminal.
    pub fn title(&mut self, title: &str) {
        self.painted(Role::Heading, title.replace(char::is_control, " "));
    }

    pub fn grid(&mut self, position: &Position, marks: &Marks) {
        self.line(write_grid(position, marks, self.colour));
    }

    /// An indented line of a block: `2 Eliminations --> r4c2<>24`.
    pub fn entry(&mut self, label: impl Display, role: Role, list: impl Display) {
        let list = self.colour.paint(role, list);
        self.line(format_args!("  {label} {list}"));
    }

    /// A logic's truths and links.
    pub fn sets(&mut self, logic: &Logic) {
        let virtual_truths = (0..logic.virtual_truths.len()).map(Truth::Virtual);
        let virtual_links = (0..logic.virtual_links.len()).map(Link::Virtual);
        let truths = braced(write_truths(logic.truths), virtual_truths.clone());
        let links = braced(write_links(logic.links), virtual_links.clone());
        self.entry(counted(logic.size(), "Truth") + " =", Role::Truth, truths);
        self.entry(counted(logic.all_links().count(), "Link") + " =", Role::Link, links);
        for (name, truth) in virtual_truths.zip(&logic.virtual_truths) {
            self.entry(
                format_args!("{name} = at least 1 of"),
                Role::Truth,
                write_candidates(truth.candidates),
            );
        }
        for (name, link) in virtual_links.zip(&logic.virtual_links) {
            let label = format_args!("{name} = at most {} of", link.at_most);
            self.entry(label, Role::Link, write_candidates(link.candidates));
        }
    }

    /// What a logic proves: its eliminations by rank, with cannibals apart, and its placements.
    pub fn conclusions(&mut self, verified: &Verified) {
        let mut groups: BTreeMap<(bool, u8), Candidates> = BTreeMap::new();
        for elimination in verified.eliminations() {
            groups.entry((elimination.cannibal, elimination.rank)).or_default().insert(elimination.candidate);
        }
        if groups.is_empty() {
            self.line("  0 Eliminations");
        }
        for ((cannibal, rank), group) in groups {
            let count = counted(group.len(), if cannibal { "Cannibal" } else { "Elimination" });
            self.entry(
                format_args!("{count} of rank {rank} -->"),
                Role::Elimination,
                write_eliminations(group),
            );
        }
        let placements = verified.placements();
        if !placements.is_empty() {
            let label = counted(placements.len(), "Placement") + " -->";
            self.entry(label, Role::Placement, write_placements(placements));
        }
    }
}

fn braced(native: String, virtuals: impl Iterator<Item: Display>) -> String {
    let all = virtuals.fold(native, |list, name| format!("{list} {name}"));
    format!("{{{}}}", all.trim_start())
}
