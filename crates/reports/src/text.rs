//! The text that reports share: a logic as a block in Xsudo's manner.

use std::fmt::{self, Display, Write};

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, PositionForm, Role, write_grid, write_position, write_rules};
use truthlink_notation::phrases::{
    Definition, definitions, eliminations_by_rank, links_and_bans, rule_definitions,
};
pub(crate) use truthlink_notation::phrases::{
    counted, link_list, name_and_rank, plural, rank_or_size, truth_list,
};
use truthlink_notation::{write_candidates, write_links, write_placements};
use truthlink_rank::{Link, Logic, Truth, Verified, VirtualSet};
use truthlink_search::{Techniques, VirtualKind};
use truthlink_sets::{Candidates, NativeSets, Position, Rules};
pub(crate) use truthlink_words::phrase::grouped;

/// Prose is wrapped to fit a terminal, or a forum's code box.
const WIDTH: usize = 100;

pub(crate) fn technique_name(techniques: Techniques) -> &'static str {
    if techniques == Techniques::Singles { "singles" } else { "basics" }
}

pub(crate) fn virtual_kind_name(kind: VirtualKind) -> &'static str {
    match kind {
        VirtualKind::Uniqueness => "uniqueness",
        VirtualKind::Tridagons => "tridagons",
        _ => "guardians",
    }
}

/// A position's candidates on one line: as 81 characters if those say it all, and else as 729.
pub(crate) fn one_line(position: &Position) -> String {
    let line = write_position(position, PositionForm::Line).trim_end().to_owned();
    let is_whole = Position::parse_under(position.rules(), &line)
        .is_ok_and(|read| read.candidates() == position.candidates());
    if is_whole { line } else { position.to_string() }
}

/// A full grid as 81 digits.
pub(crate) fn digit_line(grid: Candidates) -> String {
    grid.iter().map(|candidate| candidate.digit()).join("")
}

/// The note on a logic that is not proved smallest. No logic has fewer than `at_least` truths.
pub(crate) fn not_proved_smallest(at_least: usize) -> String {
    format!("not proved smallest (lower bound: {})", counted(at_least, "truth"))
}

/// The same after a label: `Logic 1: Exocet, raw rank 3`, or `Logic 1, raw rank 3`.
pub(crate) fn labelled(label: impl Display, name: Option<&str>, logic: &Logic) -> String {
    let name = name.map(|name| format!(": {name}")).unwrap_or_default();
    format!("{label}{name}, {}", rank_or_size(logic))
}

/// Some of a logic's truths and links. Displayed as `the truth 5N4 and the links 1r5 1b5`.
#[derive(Clone, Debug, Default)]
pub(crate) struct SetGroup {
    pub truths: Vec<Truth>,
    pub links: Vec<Link>,
}

impl SetGroup {
    pub fn len(&self) -> usize {
        self.truths.len() + self.links.len()
    }

    /// Each set's name, truths first.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.truths.iter().map(Truth::to_string).chain(self.links.iter().map(Link::to_string))
    }
}

impl Display for SetGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            |count, noun, list| (count > 0).then(|| format!("the {noun}{} {list}", plural(count, "", "s")));
        let kinds = [
            named(self.truths.len(), "truth", truth_list(self.truths.iter().copied())),
            named(self.links.len(), "link", link_list(self.links.iter().copied())),
        ];
        f.write_str(&kinds.into_iter().flatten().join(" and "))
    }
}

/// Text that stays text in an HTML element or a double-quoted attribute.
pub(crate) fn escaped(text: impl Display) -> String {
    html_escape::encode_double_quoted_attribute(&text.to_string()).into_owned()
}

/// A report's text, built a line at a time: for a terminal, or as HTML with a paragraph for each line.
pub(crate) struct Page {
    text: String,
    medium: Medium,
}

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Terminal(Colour),
    /// Plain text for the workbench, which wraps its own lines.
    Unwrapped,
    Html,
}

impl Medium {
    fn paint(self, role: Option<Role>, text: &dyn Display) -> String {
        let class = match (self, role) {
            (Self::Terminal(colour), Some(role)) => return colour.paint(role, text).to_string(),
            (Self::Terminal(_), None) | (Self::Unwrapped, _) => return text.to_string(),
            (Self::Html, Some(Role::Heading)) => "heading",
            (Self::Html, Some(Role::Truth)) => "truth",
            (Self::Html, Some(Role::Link)) => "link",
            (Self::Html, Some(Role::Elimination)) => "elimination",
            (Self::Html, Some(Role::Placement)) => "placement",
            (Self::Html, Some(Role::Warning)) => "warning",
            (Self::Html, _) => return escaped(text),
        };
        format!(r#"<span class="{class}">{}</span>"#, escaped(text))
    }
}

impl Page {
    pub fn new(colour: Colour) -> Self {
        Self { text: String::new(), medium: Medium::Terminal(colour) }
    }

    pub fn html() -> Self {
        Self { text: String::new(), medium: Medium::Html }
    }

    /// The plain text, with no colour, of the lines that `write` adds.
    pub fn plain(write: impl FnOnce(&mut Self)) -> String {
        let mut page = Self::new(Colour::Off);
        write(&mut page);
        page.finish()
    }

    /// The same with a line for each paragraph, however long.
    pub fn unwrapped(write: impl FnOnce(&mut Self)) -> String {
        let mut page = Self { text: String::new(), medium: Medium::Unwrapped };
        write(&mut page);
        page.finish()
    }

    pub fn finish(self) -> String {
        self.text
    }

    /// Adds a line as it stands. In HTML, any text in it must be escaped already.
    pub fn markup(&mut self, line: impl Display) {
        writeln!(self.text, "{line}").expect("a string takes any text");
    }

    pub fn line(&mut self, line: impl Display) {
        self.spans(0, &[(None, &line)]);
    }

    pub fn painted(&mut self, role: Role, line: impl Display) {
        self.spans(0, &[(Some(role), &line)]);
    }

    /// A line indented by so many steps, of pieces that may each have a role.
    fn spans(&mut self, depth: usize, spans: &[(Option<Role>, &dyn Display)]) {
        let line = spans.iter().map(|&(role, text)| self.medium.paint(role, text)).join("");
        match self.medium {
            Medium::Terminal(_) | Medium::Unwrapped => {
                self.markup(format_args!("{}{line}", "  ".repeat(depth)))
            }
            Medium::Html if line.is_empty() => {}
            Medium::Html if depth == 0 => self.markup(format_args!("<p>{line}</p>")),
            Medium::Html => self.markup(format_args!(r#"<p class="entry">{line}</p>"#)),
        }
    }

    /// Sentences, indented by so many steps and wrapped. A short list in braces is not broken, and
    /// nor is a rank from its number.
    pub fn prose(&mut self, depth: usize, text: impl Display) {
        self.hanging(depth, "", text);
    }

    /// The same as a numbered item of a list.
    pub fn item(&mut self, depth: usize, number: usize, text: impl Display) {
        self.hanging(depth, &format!("{number}. "), text);
    }

    fn hanging(&mut self, depth: usize, lead: &str, text: impl Display) {
        match self.medium {
            Medium::Html => return self.line(format_args!("{lead}{text}")),
            Medium::Unwrapped => return self.spans(depth, &[(None, &lead), (None, &text)]),
            Medium::Terminal(_) => {}
        }
        let first = "  ".repeat(depth) + lead;
        let (text, indent) = (text.to_string(), " ".repeat(first.len()));
        let pieces = text.split(' ').map(str::to_owned).coalesce(|piece, word| {
            let is_open = piece.contains('{') && !piece.contains('}') && piece.len() < WIDTH / 2;
            if is_open || piece == "rank" { Ok(format!("{piece} {word}")) } else { Err((piece, word)) }
        });
        let lines = pieces.coalesce(|line, piece| match indent.len() + line.len() + piece.len() < WIDTH {
            true => Ok(format!("{line} {piece}")),
            false => Err((line, piece)),
        });
        for (index, line) in lines.enumerate() {
            self.line(format_args!("{}{line}", if index == 0 { &first } else { &indent }));
        }
    }

    pub fn grid(&mut self, position: &Position, marks: &Marks) {
        let colour = if let Medium::Terminal(colour) = self.medium { colour } else { Colour::Off };
        self.block(&write_grid(position, marks, colour));
        write_rules(position).into_iter().for_each(|rules| self.block(&rules));
    }

    /// Lines whose breaks and spaces matter.
    pub fn block(&mut self, lines: &str) {
        match self.medium {
            Medium::Terminal(_) | Medium::Unwrapped => self.markup(lines),
            Medium::Html => self.markup(format_args!("<pre>{}</pre>", escaped(lines))),
        }
    }

    /// An indented line of a block: `2 Eliminations --> r4c2<>24`.
    pub fn entry(&mut self, label: impl Display, role: Role, list: impl Display) {
        self.spans(1, &[(None, &label), (None, &" "), (Some(role), &list)]);
    }

    /// A logic's truths and links.
    pub fn sets(&mut self, logic: &Logic, rules: &Rules) {
        let (truths, (links, link_count)) = (truth_list(logic.all_truths()), links_and_bans(logic));
        self.entry(counted(logic.size(), "Truth") + " =", Role::Truth, format_args!("{{{truths}}}"));
        self.entry(counted(link_count, "Link") + " =", Role::Link, format_args!("{{{links}}}"));
        for (name, text) in rule_definitions(logic, rules) {
            self.spans(1, &[(None, &name), (None, &": "), (None, &text)]);
        }
        for Definition { set, bound, members, reason } in definitions(logic) {
            let role = if matches!(set, VirtualSet::Truth(_)) { Role::Truth } else { Role::Link };
            let (lead, reason) = (format!("{set} = {bound} of "), format!(" ({reason})"));
            self.spans(1, &[(None, &lead), (Some(role), &members), (None, &reason)]);
        }
    }

    /// A logic's rank 0 links and its triplets.
    pub fn regions(&mut self, verified: &Verified, rank0_links: NativeSets) {
        let details = [
            ("Rank 0 links:", Role::Link, write_links(rank0_links)),
            ("Truth triplets:", Role::Truth, write_candidates(verified.truth_triplets())),
            ("Link triplets:", Role::Link, write_candidates(verified.link_triplets())),
        ];
        for (label, role, list) in
            details.into_iter().filter(|(_, _, list)| !list.is_empty() && verified.logic().has_rank())
        {
            self.entry(label, role, list);
        }
    }

    /// What a logic proves: its eliminations by rank, with cannibals apart, and its placements.
    pub fn conclusions(&mut self, verified: &Verified) {
        if verified.eliminations().is_empty() {
            self.spans(1, &[(None, &"0 Eliminations")]);
        }
        for (label, list) in eliminations_by_rank(verified) {
            self.entry(label + " -->", Role::Elimination, list);
        }
        let placements = verified.placements();
        if !placements.is_empty() {
            let label = counted(placements.len(), "Placement") + " -->";
            self.entry(label, Role::Placement, write_placements(placements));
        }
    }
}
