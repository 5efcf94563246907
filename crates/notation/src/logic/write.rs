//! Writing a logic for a post.

use std::fmt;

use itertools::Itertools;
use truthlink_grids::{Colour, Marks, write_grid, write_rules};
use truthlink_patterns::chain::{Braid, Chain};
use truthlink_patterns::{Form, pattern};
use truthlink_rank::{Stop, Verified};
use truthlink_sets::{Candidate, Candidates, Cells, Conclusion, NativeSet, NativeSets, Position};

use super::forms::{Parsed, read_forms};
use super::post::Post;
use super::{write_fish, write_named};
use crate::eureka::{EurekaLine, LineForm};
use crate::phrases::{counted, definitions, links_and_bans, rule_definitions, truth_list};
use crate::read_back::eliminates;
use crate::{Finish, candidate_list, chain, eureka, write_conclusions};

/// A way to write a logic. Displayed as its name in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Xsudo's block and marked grid. Every logic has this reading.
    Xsudo,
    /// Base and cover sectors: `2r239\c158`.
    Fish,
    /// A Eureka chain: `(1=6)r7c7 - (6)r8c8 = ...`.
    Eureka,
    /// A forbidding chain: `(c8=1)==(f8=1)--...`.
    Forbidding,
    /// Berthier's nrc notation: `c3n8{r9 r5} - ...`.
    Nrc,
}

impl Notation {
    /// Every notation.
    pub const ALL: &[Self] = &[Self::Xsudo, Self::Fish, Self::Eureka, Self::Forbidding, Self::Nrc];

    /// Its name in small letters.
    pub fn name(self) -> &'static str {
        match self {
            Self::Xsudo => "xsudo",
            Self::Fish => "fish",
            Self::Eureka => "eureka",
            Self::Forbidding => "forbidding",
            Self::Nrc => "nrc",
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The eliminations that a text is to make.
#[derive(Clone, Copy, Debug)]
pub struct Claims {
    /// The eliminations that the text must make. No line is written that these do not need.
    pub needed: Candidates,
    /// Further eliminations, which the lines also claim where they can.
    pub allowed: Candidates,
    /// What finishes the puzzle afterwards, if that is to be said.
    pub finish: Option<Finish>,
}

impl Claims {
    /// The claims for some of a logic's conclusions or, if none is given, for all its eliminations. To claim a
    /// placement, the text must eliminate its rivals.
    pub fn of(verified: &Verified, conclusions: impl IntoIterator<Item = Conclusion>) -> Self {
        let (allowed, inside) = (verified.eliminated(), verified.logic().candidates(verified.position()));
        let needs = |conclusion| match conclusion {
            Conclusion::Elimination(x) => Candidates::of(x),
            Conclusion::Placement(x) => {
                let truths = verified
                    .position()
                    .rules()
                    .sets_of(x)
                    .filter(|&set| verified.logic().truths.contains(set));
                truths
                    .map(|set| verified.position().rules().members(set) & inside)
                    .min_by_key(Candidates::len)
                    .unwrap_or_else(|| verified.position().rules().rivals(x))
            }
        };
        let needed = conclusions.into_iter().flat_map(needs).collect::<Candidates>() & allowed;
        Self { needed: if needed.is_empty() { allowed } else { needed }, allowed, finish: None }
    }
}

/// A logic in a notation, or else as sets.
#[derive(Clone, Debug)]
pub struct Written {
    /// Whole lines.
    pub text: String,
    /// The eliminations that they claim.
    pub claimed: Candidates,
    /// The cells of each term, for each chain or branch.
    pub terms: Vec<Vec<Cells>>,
    /// Whether it is a pattern with no link, which only a search among what it names can check.
    is_statement: bool,
}

impl Written {
    /// Whether the notation that was asked for has no reading of the logic.
    pub fn is_as_sets(&self) -> bool {
        self.text.starts_with(AS_SETS)
    }
}

/// Writes a logic as whole lines, which [`read_logic`](crate::read_logic) reads back to a logic that makes the
/// same eliminations. One with no reading in the notation is written as sets, under a line on why.
pub fn write_logic(verified: &Verified, notation: Notation) -> String {
    match write_claims(verified, notation, Claims::of(verified, [])) {
        Written { is_statement: true, .. } => as_sets(verified, notation, "it is one pattern, with no link"),
        Written { text, .. } if notation == Notation::Xsudo => format!("{text}\n{}", grid(verified)),
        Written { text, .. } => text,
    }
}

/// As [`write_logic`], for only some eliminations, and with no grid.
pub fn write_claims(verified: &Verified, notation: Notation, claims: Claims) -> Written {
    write_claims_until(verified, notation, claims, &|| false)
}

/// As [`write_claims`], but as sets if `stop` is true before a reading is found.
pub fn write_claims_until(
    verified: &Verified,
    notation: Notation,
    claims: Claims,
    stop: Stop<'_>,
) -> Written {
    let sets =
        |text| Written { text, claimed: verified.eliminated(), terms: Vec::new(), is_statement: false };
    let plain = verified.under_regions_only();
    let verified = plain.as_deref().unwrap_or(verified);
    let written = match notation {
        Notation::Xsudo => Ok(sets(block(verified))),
        _ if claims.needed.is_empty() => Err("it eliminates nothing"),
        _ if verified.logic().has_clues() => Err("it uses a clue or a sum"),
        _ if plain.is_none() && notation != Notation::Eureka => Err("it uses a ban or an extra house"),
        _ if stop() => Err(OUT_OF_TIME),
        Notation::Fish => write_fish::write(verified, claims.needed, claims.allowed)
            .map(|(text, claimed)| Written { claimed, ..sets(text) }),
        Notation::Eureka => {
            in_eureka(verified, claims, stop).map_err(|why| if stop() { OUT_OF_TIME } else { why })
        }
        Notation::Forbidding | Notation::Nrc => in_turn(verified, notation, claims),
    };
    let mut written = written.unwrap_or_else(|why| sets(as_sets(verified, notation, why)));
    let finish =
        claims.finish.map_or("", |finish| if finish == Finish::Singles { "; stte" } else { "; bte" });
    written.text = format!("{}{finish}\n", written.text.trim_end());
    written
}

const AS_SETS: &str = "As sets, for it has no";
const OUT_OF_TIME: &str = "the time ran out before one was found";

fn as_sets(verified: &Verified, notation: Notation, why: &str) -> String {
    format!("{AS_SETS} {notation} reading: {why}.\n{}", block(verified))
}

/// The easiest line that stands alone for each of a logic's eliminations, where it has one. A pattern that has a form of
/// its own is one line for them all.
///
/// `stop` is polled before each elimination, and leaves the rest with no line.
pub fn eureka_lines(verified: &Verified, stop: Stop<'_>) -> Vec<EurekaLine> {
    let plain = verified.under_regions_only();
    let verified = plain.as_deref().unwrap_or(verified);
    match as_pattern(verified, verified.eliminated()) {
        _ if verified.logic().has_clues() => Vec::new(),
        Some(written) => vec![EurekaLine::of_pattern(written.claimed)],
        None => eureka::lines(verified, verified.eliminated(), stop),
    }
}

/// An exocet, an SK loop, an MSLS, or a fish that no plain chain or kraken holds.
fn as_pattern(verified: &Verified, claimed: Candidates) -> Option<Written> {
    verified.under_regions_only()?;
    let (position, truths) = (verified.position(), verified.logic().truths);
    let (text, terms) = match write_named::write(verified) {
        Some((pattern, cells)) => (format!("{pattern} => {}", eureka::conclusion(claimed)), vec![cells]),
        None => {
            let is_parallel = truths.len() > 2 && truths.iter().map(NativeSet::kind).all_equal();
            let is_fish =
                is_parallel && pattern(verified).is_some_and(|pattern| matches!(pattern.form, Form::Fish(_)));
            let is_plain =
                |line: &EurekaLine| line.form == LineForm::Plain && claimed.is_subset(&line.victims);
            let has_no_chain = is_fish && !eureka::lines(verified, claimed, &|| false).iter().any(is_plain);
            let (text, _) = has_no_chain.then(|| write_fish::write(verified, claimed, claimed).ok())??;
            (Some(text).filter(|text| !text.trim_end().contains('\n'))?, Vec::new())
        }
    };
    reads_back(&text, position, claimed).then_some(Written { text, claimed, terms, is_statement: false })
}

fn in_eureka(verified: &Verified, claims: Claims, stop: Stop<'_>) -> Result<Written, &'static str> {
    if let Some(written) = as_pattern(verified, claims.allowed) {
        return Ok(written);
    }
    let lines = eureka::covering(verified, claims.needed, stop).ok_or(match verified.logic().size() == verified.logic().truths.len() && verified.logic().virtual_links.is_empty() {
        true => "it takes cases within cases, which no chain or kraken of readable length can hold",
        false => "no chain was found, and Eureka has terms only for the guardians of rectangles, BUGs and tridagons",
    })?;
    let (mut claimed, mut texts) = (Candidates::EMPTY, Vec::new());
    for (at, line) in lines.iter().enumerate() {
        // A line that a later one rests on must claim all that it removes.
        let is_built_on = lines[at + 1..].iter().any(|later| later.rests_on_earlier);
        let own = if is_built_on { line.victims } else { line.victims & claims.allowed } - claimed;
        texts.push(line.claiming(own));
        claimed |= own;
    }
    let is_statement = lines.iter().any(|line| line.is_statement);
    Ok(Written {
        text: texts.join("\n"),
        claimed,
        terms: lines.into_iter().flat_map(|line| line.terms).collect(),
        is_statement,
    })
}

/// Forbidding chains or Berthier's, each in the position that those before it leave.
fn in_turn(verified: &Verified, notation: Notation, claims: Claims) -> Result<Written, &'static str> {
    if !verified.logic().virtual_truths.is_empty() || !verified.logic().virtual_links.is_empty() {
        return Err("it has a virtual set, for which it has no term");
    }
    let cells = |group: Candidates| group.iter().map(Candidate::cell).collect::<Cells>();
    let mut lines: Vec<(String, Candidates, NativeSets, Vec<Cells>)> = Vec::new();
    if notation == Notation::Nrc {
        let braids = Braid::covering(verified, claims.needed, claims.allowed);
        for braid in braids
            .ok_or("no way was found to fill its truths one after another, as a whip or a braid does")?
        {
            let terms = braid.terms.iter().map(|term| cells(term.right.with(term.left))).collect();
            lines.push((
                chain::write_nrc(&braid),
                braid.eliminations,
                braid.terms.iter().map(|term| term.truth).collect(),
                terms,
            ));
        }
    } else {
        let chains = Chain::covering(verified, claims.needed, claims.allowed);
        for found in chains.ok_or("its truths do not form a chain of strong and weak links in turn")? {
            let text = chain::write_forbidding(&found).ok_or(
                "its chain has a group or an almost locked set, and a forbidding chain has single candidates",
            )?;
            let terms = found
                .strong_links
                .iter()
                .flat_map(|link| [cells(link.left), cells(link.right)])
                .dedup()
                .collect();
            lines.push((
                text,
                found.eliminations,
                found.strong_links.iter().flat_map(|link| link.truths).collect(),
                terms,
            ));
        }
    }
    let mut written =
        Written { text: String::new(), claimed: Candidates::EMPTY, terms: Vec::new(), is_statement: false };
    for (text, victims, truths, terms) in lines {
        let rests_on_earlier = truths
            .iter()
            .any(|truth| verified.position().rules().members(truth).intersects(&written.claimed));
        written.text += &format!("{}{text}\n", if rests_on_earlier { "After that: " } else { "" });
        written.claimed |= victims;
        written.terms.push(terms);
    }
    let is_read = reads_back(&written.text, verified.position(), written.claimed);
    is_read.then_some(written).ok_or("its chain would not be read back as it was meant")
}

/// Whether a text is read as a logic that makes some eliminations.
fn reads_back(text: &str, position: &Position, claimed: Candidates) -> bool {
    let read = read_forms(&Post::new(text.to_owned(), *position));
    matches!(read, Ok(Some(Parsed { file, .. })) if eliminates(&file, position, claimed))
}

fn conclusions(verified: &Verified) -> String {
    write_conclusions(candidate_list::conclusions(verified.eliminated(), verified.placements()))
}

/// Xsudo's paste command takes all that is in braces for sets, so virtual members stand outside any.
fn block(verified: &Verified) -> String {
    let logic = verified.logic();
    let defined = definitions(logic).map(|each| format!("{} = {each}", each.set));
    let defined = defined.chain(
        rule_definitions(logic, verified.position().rules())
            .into_iter()
            .map(|(name, text)| format!("{name}: {text}")),
    );
    let members: String = defined.map(|line| format!("     {line}\n")).collect();
    let rank = if logic.has_rank() { format!(", Raw Rank = {}", logic.raw_rank()) } else { String::new() };
    let (links, link_count) = links_and_bans(logic);
    let mut proved = counted(verified.eliminations().len(), "Elimination");
    if !verified.placements().is_empty() {
        proved += &format!(", {}", counted(verified.placements().len(), "Assignment"));
    }
    let list = conclusions(verified);
    if !list.is_empty() {
        proved += &format!(" --> {list}");
    }
    format!(
        "{}{rank}\n     {} = {{{}}}\n     {} = {{{links}}}\n{members}     {proved}\n",
        counted(logic.candidates(verified.position()).len(), "Candidate"),
        counted(logic.size(), "Truth"),
        truth_list(logic.all_truths()),
        counted(link_count, "Link"),
    )
}

fn grid(verified: &Verified) -> String {
    let truths = verified.logic().candidates(verified.position());
    write_grid(verified.position(), &Marks { truths, eliminated: verified.eliminated() }, Colour::Off)
        + &write_rules(verified.position()).unwrap_or_default()
}
