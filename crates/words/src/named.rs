//! What a named pattern adds to an argument: the labels of its parts, and where to start.

use itertools::Itertools;
use truthlink_notation::phrases::plural;
use truthlink_patterns::chain::Chain;
use truthlink_patterns::{Form, Guarded, Pattern};
use truthlink_rank::Truth;
use truthlink_sets::{Candidates, Cells, NativeSet, NativeSets};

use crate::board::Board;
use crate::phrase::{and, capital, cells, houses};
use crate::tally::Weights;

/// How an argument should start.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Start {
    #[default]
    Any,
    /// By splitting on this truth.
    Split(Truth),
    /// By supposing the victim.
    Refutation,
    Count,
    /// By a count by digits, with an exocet's base and targets as its groups.
    Exocet(Weights),
    /// By a count by digits in these cells.
    Digits(Cells),
    Tridagon(Guarded),
}

#[derive(Default)]
pub(crate) struct Parts {
    name: String,
    /// Each part as a clause: `the pivot is r5c2`.
    clauses: Vec<String>,
    /// The labels for the pictures.
    pub labels: Vec<(Cells, &'static str)>,
    pub start: Start,
}

impl Parts {
    pub fn of(board: &Board<'_>, Pattern { name, form }: &Pattern) -> Self {
        let split = |set: NativeSet| Start::Split(Truth::Native(set));
        let digit = board.inside.digits().iter().exactly_one().ok().filter(|_| *form != Form::Basic);
        let name = digit.map_or_else(|| name.to_string(), |digit| format!("{name} on {digit}"));
        let (from, truths) = (|start| Self { name, start, ..Self::default() }, board.logic.truths);
        match *form {
            Form::Basic => from(Start::Any),
            Form::Rectangle => from(truths.first().map_or(Start::Any, split)),
            Form::Virtual => from(board.truths.last().map_or(Start::Any, |&(truth, _)| Start::Split(truth))),
            Form::RoofedSubset { partners } => from(Start::Count).each(partners, "partner"),
            Form::Fish(ref covers) => {
                let parts = from(Start::Count).houses(board, truths, "base");
                covers.iter().take(1).fold(parts, |parts, it| {
                    parts.houses(board, it.sets, "cover").each(it.fins.cells(), "fin")
                })
            }
            Form::Turbot { joint, ends } => {
                let fewest = truths.iter().min_by_key(|&set| board.position.members(set).len());
                from(fewest.map_or(Start::Any, split))
                    .houses(board, NativeSets::of(joint), "joint")
                    .each(ends.cells(), "end")
            }
            Form::Wing { pivot, pincers } => {
                from(split(NativeSet::of_cell(pivot))).each(Cells::of(pivot), "pivot").each(pincers, "pincer")
            }
            Form::WWing { pincers, bridge } => from(split(bridge))
                .each(pincers, "pincer")
                .whole(board.position.members(bridge).cells(), "bridge"),
            Form::BentSubset { digit } => {
                let ends: Candidates = board.inside.iter().filter(|x| x.digit() == digit).collect();
                from(Start::Count).each(ends.cells(), "pincer")
            }
            Form::AlmostLocked { sets: [one, other], restricted } => {
                let start = if restricted.len() > 1 { Start::Count } else { Start::Refutation };
                from(start).whole(one, "1st set").whole(other, "2nd set")
            }
            Form::DeathBlossom { stem, ref petals } => {
                let parts = from(split(NativeSet::of_cell(stem))).each(Cells::of(stem), "stem");
                parts.each(petals.iter().copied().flatten().collect(), "petal cell")
            }
            Form::SueDeCoq { crossing, line, block } => {
                from(Start::Count).whole(crossing, "core").whole(line, "line part").whole(block, "box part")
            }
            Form::Firework { corner, wings } => {
                from(Start::Digits(wings.with(corner))).each(Cells::of(corner), "corner").each(wings, "wing")
            }
            Form::SkLoop { pivots } => from(Start::Count).each(pivots, "pivot"),
            Form::Msls | Form::Multifish => from(Start::Count),
            Form::Exocets(ref exocets) => {
                let filled: Cells = exocets.iter().flat_map(|exocet| exocet.base).collect();
                let limited: Cells = exocets.iter().flat_map(|exocet| exocet.targets).collect();
                match exocets.len() {
                    1 => from(Start::Exocet(Weights { filled, limited }))
                        .whole(filled, "base")
                        .whole(limited, "target pair"),
                    _ => from(Start::Any).each(filled, "base cell").each(limited, "target"),
                }
            }
            Form::Tridagon(pattern) => from(Start::Tridagon(pattern)),
            Form::Chain(ref chain) => {
                from(start_of(chain).map_or(Start::Any, split)).each(ends_of(chain), "end")
            }
            Form::Kraken(truth) => from(split(truth)),
            Form::KrakenFish { base, cover, fins } => from(Start::Refutation)
                .houses(board, base, "base")
                .houses(board, cover, "cover")
                .each(fins.cells(), "fin"),
            Form::Braid => from(Start::Refutation),
        }
    }

    /// The words before the first passage, if there is a pattern.
    pub fn opening(&self) -> Option<String> {
        let sentences = [self.name.clone(), capital(&and(&self.clauses))];
        let sentences =
            sentences.iter().filter(|sentence| !sentence.is_empty()).map(|sentence| format!("{sentence}."));
        Some(sentences.format(" ").to_string()).filter(|opening| !opening.is_empty())
    }

    fn with(mut self, group: Cells, label: &'static str, clause: String) -> Self {
        if !group.is_empty() {
            self.clauses.push(clause);
            // The first word is enough on a grid.
            self.labels.push((group, label.split(' ').next().unwrap_or(label)));
        }
        self
    }

    /// Cells that each have a role.
    fn each(self, group: Cells, role: &'static str) -> Self {
        self.with(
            group,
            role,
            format!("the {role}{} {}", plural(group.len(), " is", "s are"), cells(group, "and")),
        )
    }

    /// Cells that have a role together.
    fn whole(self, group: Cells, role: &'static str) -> Self {
        self.with(group, role, format!("the {role} is {}", cells(group, "and")))
    }

    fn houses(mut self, board: &Board<'_>, sets: NativeSets, role: &str) -> Self {
        self.clauses.push(format!("the {role} is {}", houses(board.rules(), sets)));
        self
    }
}

/// A truth at an end of a chain that is no part of an almost locked set.
fn start_of(chain: &Chain) -> Option<NativeSet> {
    let ends = [chain.strong_links.first()?, chain.strong_links.last()?];
    ends.into_iter().find(|link| !link.is_als())?.truths.first()
}

fn ends_of(chain: &Chain) -> Cells {
    let ends = chain.strong_links.first().zip(chain.strong_links.last()).filter(|_| !chain.is_loop);
    ends.map(|(first, last)| (first.left | last.right).cells()).unwrap_or_default()
}
