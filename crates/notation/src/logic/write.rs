//! Writing a logic for a post.

use std::fmt;

use truthlink_rank::Verified;

use super::fish;
use crate::chain::{self, Style};
use crate::phrases::{counted, definitions, link_list, truth_list};
use crate::{Colour, Marks, candidate_list, write_conclusions, write_grid};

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

/// Writes a logic as whole lines, which [`read_logic`](crate::read_logic) reads back to the same
/// eliminations. One with no reading in the notation is written as sets, under a line on why.
pub fn write_logic(verified: &Verified, notation: Notation) -> String {
    let chain = |style| chain::write(verified, style).map_err(|why| why.to_string());
    let written = match notation {
        Notation::Xsudo => Ok(format!("{}\n{}", block(verified), grid(verified))),
        Notation::Fish => {
            fish::write(verified).map_err(str::to_owned).map(|fish| match conclusions(verified) {
                list if list.is_empty() => fish,
                list => format!("{fish} => {list}"),
            })
        }
        Notation::Eureka => chain(Style::Eureka),
        Notation::Forbidding => chain(Style::Forbidding),
        Notation::Nrc => chain(Style::Nrc),
    };
    match written {
        Ok(text) => format!("{}\n", text.trim_end()),
        Err(why) => format!("As sets, for it has no {notation} reading: {why}.\n{}", block(verified)),
    }
}

fn conclusions(verified: &Verified) -> String {
    write_conclusions(candidate_list::conclusions(verified.eliminated(), verified.placements()))
}

/// Xsudo's paste command takes all that is in braces for sets, so virtual members stand outside any.
fn block(verified: &Verified) -> String {
    let logic = verified.logic();
    let members: String = definitions(logic).map(|each| format!("     {} = {each}\n", each.set)).collect();
    let mut proved = counted(verified.eliminations().len(), "Elimination");
    if !verified.placements().is_empty() {
        proved += &format!(", {}", counted(verified.placements().len(), "Assignment"));
    }
    let list = conclusions(verified);
    if !list.is_empty() {
        proved += &format!(" --> {list}");
    }
    format!(
        "{}, Raw Rank = {}\n     {} = {{{}}}\n     {} = {{{}}}\n{members}     {proved}\n",
        counted(logic.candidates(verified.position()).len(), "Candidate"),
        logic.raw_rank(),
        counted(logic.size(), "Truth"),
        truth_list(logic.all_truths()),
        counted(logic.all_links().count(), "Link"),
        link_list(logic.all_links()),
    )
}

fn grid(verified: &Verified) -> String {
    let truths = verified.logic().candidates(verified.position());
    write_grid(verified.position(), &Marks { truths, eliminated: verified.eliminated() }, Colour::Off)
}
