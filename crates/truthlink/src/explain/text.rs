//! An explanation as text: a sentence for plain logic, and numbered cases for the rest.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use truthlink_notation::{Role, write_candidates, write_eliminations};
use truthlink_rank::{Link, Proof, Truth, Verified};
use truthlink_sets::{Candidate, Candidates};

use super::cannibal::cannibals;
use super::case::{Case, Region, cases};
use super::{Detail, Explanation};
use crate::text::{Page, SetGroup, counted, grouped, link_list, plural, truth_list};

/// A summary gives every case of a proof that has at most `SHORT`, and `SAMPLE` of the first longer one.
const SHORT: usize = 12;
const SAMPLE: usize = 3;

impl Explanation {
    /// Writes each argument under a heading, with a blank line before it.
    pub fn write(&self, page: &mut Page, verified: &Verified) {
        let mut writer = Writer { page, verified, detail: self.detail, sample: SAMPLE };
        let cannibals = cannibals(verified);
        let is_plain = |&candidate: &Candidate| verified.logic().is_plain_for(verified.position(), candidate);
        let plain: Candidates = (verified.eliminated() - cannibals).iter().filter(is_plain).collect();
        if !plain.is_empty() {
            writer.heading(plain, "");
            writer.plain();
        }
        for (kind, among) in
            [(Kind::Outside, verified.eliminated() - plain - cannibals), (Kind::Cannibal, cannibals)]
        {
            for argument in self.arguments.iter().filter(|argument| argument.candidates.intersects(&among)) {
                let victims = argument.candidates & among;
                match &argument.proof {
                    Ok(proof) => writer.proof(proof, victims, kind),
                    Err(why) => {
                        writer.heading(victims, kind.label(victims));
                        writer.page.prose(1, format_args!("No permutation allows it, but {why}."));
                    }
                }
            }
        }
        for smaller in &self.smaller {
            let heading =
                format!("A smaller logic for {}, with no cannibalism:", write_eliminations(smaller.serves));
            writer.page.line("");
            writer.page.painted(Role::Heading, heading);
            writer.page.sets(smaller.verified.logic());
        }
        writer.placements();
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Outside,
    Cannibal,
}

impl Kind {
    fn label(self, victims: Candidates) -> &'static str {
        match self {
            Self::Outside => "",
            Self::Cannibal => plural(victims.len(), ", a cannibal", ", cannibals"),
        }
    }
}

struct Writer<'a> {
    page: &'a mut Page,
    verified: &'a Verified,
    detail: Detail,
    /// How many cases to give of the next long proof.
    sample: usize,
}

impl Writer<'_> {
    fn heading(&mut self, victims: Candidates, label: &str) {
        self.page.line("");
        self.page.painted(Role::Heading, format_args!("Why {}{label}:", write_eliminations(victims)));
    }

    fn plain(&mut self) {
        let logic = self.verified.logic();
        let (truths, links, rank) = (logic.size(), logic.all_links().count(), logic.raw_rank());
        let room = room_note(links, logic.all_links().map(|link| usize::from(logic.room(link))).sum());
        let twice = if self.verified.truth_triplets().is_empty() {
            ""
        } else {
            " (a truth triplet once for each of its truths)"
        };
        let reach = if rank == 0 { "a link".to_owned() } else { format!("{} links", rank + 1) };
        let sentence = format!(
            "{} {} covered by {}{room}{twice}, which is rank {rank}, so by the rank theorem every \
             candidate that is in {reach} and in no truth is false.",
            counted(truths, "truth"),
            plural(truths, "is", "are"),
            counted(links, "link"),
        );
        self.page.prose(1, sentence);
    }

    fn proof(&mut self, proof: &Proof, victims: Candidates, kind: Kind) {
        self.heading(victims, kind.label(victims));
        let cases = cases(self.verified, proof);
        let eliminations = write_eliminations(victims);
        if let [case] = cases[..] {
            let mut sentences = self.endings(&case, victims, kind);
            if kind == Kind::Outside {
                sentences = vec![format!("{} Hence {eliminations}.", sentences.join(" "))];
            }
            return sentences.into_iter().for_each(|sentence| self.page.prose(1, sentence));
        }
        let triplets = cases.iter().fold(Candidates::EMPTY, |all, case| all | case.occupied);
        self.page.prose(
            1,
            format_args!(
                "{} cases cover every state of the {} {}.",
                cases.len(),
                plural(triplets.len(), "triplet", "triplets"),
                write_candidates(triplets),
            ),
        );
        let shown = if self.detail == Detail::Summary && cases.len() > SHORT {
            std::mem::take(&mut self.sample)
        } else {
            cases.len()
        };
        let mut told: BTreeMap<Vec<String>, usize> = BTreeMap::new();
        for (number, case) in (1..).zip(&cases[..shown]) {
            self.page.prose(1, format_args!("Case {number}: {}.", states(case)));
            let sentences =
                self.reduction(case).into_iter().chain(self.endings(case, victims, kind)).collect_vec();
            match *told.entry(sentences.clone()).or_insert(number) {
                first if first < number => {
                    self.page.prose(2, format_args!("The argument of case {first} applies."))
                }
                _ => sentences.iter().for_each(|sentence| self.page.prose(2, sentence)),
            }
        }
        if let Some(largest) = cases[shown..].iter().map(|case| case.region().truths.len()).max() {
            self.page.prose(
                1,
                format_args!(
                    "Cases {} to {} each end in a sub-region of at most {}. --all-cases shows them.",
                    shown + 1,
                    cases.len(),
                    counted(largest, "truth"),
                ),
            );
        }
        let conclusion = match self.always_rank0(&cases, victims).filter(|_| kind == Kind::Outside) {
            Some(link) => format!("So {link} is rank 0 in every possible case, and {eliminations}."),
            None => format!("So in every possible case, {eliminations}."),
        };
        self.page.prose(1, conclusion);
    }

    /// A link through all the victims that each possible case shows to be rank 0.
    fn always_rank0(&self, cases: &[Case<'_>], victims: Candidates) -> Option<Link> {
        let (logic, first) = (self.verified.logic(), victims.first()?);
        let shows = |case: &Case<'_>, link| {
            let region = case.region();
            let is_open = victims.iter().all(|victim| case.blocker(victim).is_none());
            let is_rank0 =
                is_open && region.rank() == 0 && region.links.contains(&link) && case.fins().is_empty();
            case.is_impossible() || case.room(link) == 0 || is_rank0
        };
        logic.links_through(first).find(|&link| {
            victims.is_subset(&logic.link_members(self.verified.position(), link))
                && cases.iter().all(|case| shows(case, link))
        })
    }

    /// What a case's occupied triplets take out of the logic, and what is left.
    fn reduction(&self, case: &Case<'_>) -> Option<String> {
        if case.occupied.is_empty() {
            return None;
        }
        let logic = self.verified.logic();
        let (filled, empty): (Vec<Truth>, Vec<Truth>) =
            logic.all_truths().partition(|&truth| case.fills(truth));
        let (full, free): (Vec<Link>, Vec<Link>) = logic.all_links().partition(|&link| case.room(link) == 0);
        Some(format!(
            "That fills {}, and leaves {} and {}{}.",
            SetGroup { truths: filled, links: full },
            counted(empty.len(), "truth"),
            counted(free.len(), "link"),
            room_note(free.len(), free.iter().map(|&link| case.room(link)).sum()),
        ))
    }

    /// The sentences in which a case rules out the victims.
    fn endings(&self, case: &Case<'_>, victims: Candidates, kind: Kind) -> Vec<String> {
        if case.is_impossible() {
            return vec![format!("{}, so this case is impossible.", self.region(&case.region(), "The"))];
        }
        let (mut blocked, mut open) = (BTreeMap::<Link, Candidates>::new(), Candidates::EMPTY);
        for victim in victims {
            case.blocker(victim).map_or(&mut open, |link| blocked.entry(link).or_default()).insert(victim);
        }
        let filled = |(link, group)| format!("As {link} is filled, {}.", write_eliminations(group));
        let mut sentences = blocked.into_iter().map(filled).collect_vec();
        match kind {
            Kind::Cannibal => {
                let effects = grouped(open.iter().map(|cannibal| (self.assumed(case, cannibal), cannibal)));
                sentences.extend(effects.into_iter().map(|(effect, group)| {
                    let (one, group) =
                        (plural(group.len(), "", "one of "), write_candidates(group.into_iter().collect()));
                    format!("If {one}{group} were true, it would {effect}.")
                }));
            }
            Kind::Outside if open.is_empty() => {}
            Kind::Outside => sentences.push(self.ranked(case, open)),
        }
        sentences
    }

    /// What follows if one of the candidates that the sub-region's links do not cover is occupied.
    fn fins(&self, case: &Case<'_>, fins: Candidates, victims: Candidates) -> String {
        let (logic, position) = (self.verified.logic(), self.verified.position());
        let noun = match fins.is_subset(&self.verified.truth_triplets()) {
            true => plural(fins.len(), "the truth triplet ", "one of the truth triplets "),
            false => plural(fins.len(), "", "one of "),
        };
        let holds_all = |&link: &Link| {
            case.room(link) == 1 && (fins | victims).is_subset(&logic.link_members(position, link))
        };
        let effect = match logic.all_links().find(holds_all) {
            Some(link) => format!("{link}, which is then rank 0"),
            None => format!(
                "a link through {}{}",
                plural(victims.len(), "", "each of "),
                write_candidates(victims)
            ),
        };
        format!("If {noun}{} is occupied, it fills {effect}.", write_candidates(fins))
    }

    /// The argument from the sub-region's rank, for candidates that are in no truth.
    fn ranked(&self, case: &Case<'_>, victims: Candidates) -> String {
        let (region, fins) = (case.region(), case.fins());
        let opening = match fins.is_empty() {
            true => self.region(&region, "The"),
            false => format!("{} {}", self.fins(case, fins, victims), self.region(&region, "If not, the")),
        };
        let through: BTreeSet<Link> = victims.iter().flat_map(|victim| case.links_through(victim)).collect();
        let (count, links) = (through.len(), link_list(through));
        let consequence = match region.rank() {
            ..0 => return format!("{opening}, which is impossible."),
            0 => format!("{links} {} rank 0", plural(count, "is", "are")),
            rank => format!(
                "{links} are rank {rank}, and {}{} is in {}{} of them",
                plural(victims.len(), "", "each of "),
                write_candidates(victims),
                if victims.iter().all(|victim| case.links_through(victim).count() == rank as usize + 1) {
                    ""
                } else {
                    "at least "
                },
                rank + 1,
            ),
        };
        format!("{opening}, so {consequence}.")
    }

    /// What a cannibal would do if it were true, which is how the guide argues against one.
    fn assumed(&self, case: &Case<'_>, victim: Candidate) -> String {
        let (logic, assumed) = (self.verified.logic(), case.assuming(victim));
        let truths: Vec<Truth> =
            logic.all_truths().filter(|&truth| assumed.fills(truth) && !case.fills(truth)).collect();
        let (full, shared): (Vec<Link>, Vec<Link>) =
            logic.links_through(victim).partition(|&link| assumed.room(link) == 0);
        let effects = [
            (!truths.is_empty() || !full.is_empty())
                .then(|| format!("fill {}", SetGroup { truths, links: full })),
            (!shared.is_empty()).then(|| format!("take a place in {}", link_list(shared))),
        ];
        format!(
            "{}. {}, which is impossible",
            effects.into_iter().flatten().join(", and "),
            self.region(&assumed.region(), "Then the"),
        )
    }

    /// A sub-region and its rank, as the start of a sentence. `the` is its first words.
    fn region(&self, region: &Region, the: &str) -> String {
        let Region { truths, links, room } = region;
        let (count, rank, listed) = (truths.len(), region.rank(), truth_list(truths.iter().copied()));
        if links.is_empty() {
            return format!(
                "{the} {} {listed} {} no candidate left: a sub-region of rank {rank}",
                plural(count, "truth", "truths"),
                plural(count, "has", "have")
            );
        }
        let logic = self.verified.logic();
        let serving = links.iter().filter_map(|&link| match link {
            Link::Native(set) if !logic.links.contains(set) => Some(Truth::Native(set)),
            _ => None,
        });
        let serving = match serving.collect_vec() {
            truths if truths.is_empty() => String::new(),
            truths => {
                let role = plural(truths.len(), "serves as a link", "serve as links");
                format!(", in which {} {role},", SetGroup { truths, links: Vec::new() })
            }
        };
        format!(
            "{the} sub-region of {} {{{listed}}} and {} {{{}}}{}{serving} is rank {rank}",
            counted(count, "truth"),
            counted(links.len(), "link"),
            link_list(links.iter().copied()),
            room_note(links.len(), *room),
        )
    }

    fn placements(&mut self) {
        let (logic, position) = (self.verified.logic(), self.verified.position());
        let eliminated = self.verified.eliminated();
        for placed in self.verified.placements() {
            let alone =
                |&truth: &Truth| logic.truth_members(position, truth) - eliminated == Candidates::of(placed);
            self.page.line("");
            self.page.painted(Role::Heading, format_args!("Why {placed}:"));
            self.page.prose(
                1,
                match logic.all_truths().find(alone) {
                    Some(truth) => format!("It is the only candidate left in the truth {truth}."),
                    None => "It is true in every permutation.".to_owned(),
                },
            );
        }
    }
}

/// Which triplets a case takes as occupied, and which as not. Those that the former strike go without saying.
fn states(case: &Case<'_>) -> String {
    let unoccupied = case.unoccupied.iter().filter(|&triplet| case.blocker(triplet).is_none()).collect();
    let clause = |(triplets, state): (Candidates, &str)| {
        (!triplets.is_empty())
            .then(|| format!("{} {} {state}", listed(triplets), plural(triplets.len(), "is", "are")))
    };
    let clauses = [(case.occupied, "occupied"), (unoccupied, "unoccupied")].into_iter().filter_map(clause);
    clauses.collect_vec().join("; ")
}

/// `1r5c4, 3r5c6 and 6r4c2`
fn listed(candidates: Candidates) -> String {
    let text = write_candidates(candidates);
    match text.rsplit_once(' ') {
        Some((most, last)) => format!("{} and {last}", most.replace(' ', ", ")),
        None => text,
    }
}

/// Rank counts places, which are more than the links once a virtual link has room for several.
fn room_note(links: usize, room: usize) -> String {
    if room == links { String::new() } else { format!(" with room for {room}") }
}
