//! Adds up the lemmas for two groups of cells.

use itertools::Itertools;
use truthlink_rank::{Budget, Claim, Condition, Link, Premise, Stopped, Truth};
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Digit, Indexed, NativeSet, NativeSets};

use super::layer::Layer;
use super::lemma::{Lemma, as_links, rules_out, shape, with_room};
use super::proof::{Goal, Proof, Prover};
use crate::board::Board;
use crate::draft::{Draft, Illustration, Method};
use crate::net::left_after;
use crate::phrase::{a, and, capital, compressed, grouped, number, one_of, or, some};
use crate::tally::{Names, Tally, Weights};

/// A new count, for those of `wanted` that it removes. Groups that have no names yet get letters.
pub(crate) fn count(
    board: &Board<'_>,
    weights: Weights,
    names: Option<Names>,
    wanted: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Option<Draft>, Stopped> {
    let least = |digit| Some((least(&Layer::new(board, digit), None, weights)?, None));
    let Some(lemmas) = Digit::all().map(least).collect() else { return Ok(None) };
    let is_defined = names.is_some();
    let (names, used) = names.map_or_else(|| letters(weights, board.letters), |names| (names, board.letters));
    let draft = go_on(board, Tally { weights, names, is_defined, lemmas, is_exact: false }, wanted, budget)?;
    Ok(draft.map(|draft| Draft { letters: used, ..draft }))
}

/// Goes on with a count, and proves only the lemmas that it still lacks.
pub(crate) fn go_on(
    board: &Board<'_>,
    tally: Tally,
    wanted: Candidates,
    budget: &mut Budget<'_>,
) -> Result<Option<Draft>, Stopped> {
    let layers = Digit::all().map(|digit| Layer::new(board, digit)).collect_vec();
    let goals = layers
        .iter()
        .zip(&tally.lemmas)
        .map(|(layer, &(least, _))| goal(layer, None, tally.weights, least))
        .collect();
    let mut count =
        Count { board, layers: &layers, goals, tally, draft: Draft::new(board, Method::CountByDigits) };
    let is_done = count.run(wanted, budget)? && !count.draft.removed().is_empty();
    Ok(is_done.then_some(Draft { tally: Some(count.tally), ..count.draft }))
}

/// The least weight of a way to place a digit. `None` if there is no way, or there are too many.
fn least(layer: &Layer, supposed: Option<Cell>, weights: Weights) -> Option<i32> {
    layer.ways(supposed, weights.filled)?.into_iter().map(|way| weights.of_all(way)).min()
}

/// The lemma that a digit weighs `least`. It leaves out the limited cells if it can do without them.
fn goal(layer: &Layer, supposed: Option<Cell>, weights: Weights, least: i32) -> Goal {
    let without = self::least(layer, supposed, Weights { limited: Cells::EMPTY, ..weights });
    let plus = if without >= Some(least) { Cells::EMPTY } else { weights.limited & layer.alive };
    Goal { plus, minus: weights.filled & layer.alive, least }
}

/// Candidates of one digit, any one of which would make the lemmas exceed the cells' capacity.
struct Excess {
    victims: Candidates,
    goal: Goal,
    proof: Proof,
}

struct Count<'a> {
    board: &'a Board<'a>,
    layers: &'a [Layer],
    /// By digit: its lemma, with nothing supposed.
    goals: Vec<Goal>,
    tally: Tally,
    draft: Draft,
}

impl Count<'_> {
    /// Writes the count. Returns whether every lemma that it needs has a proof.
    fn run(&mut self, wanted: Candidates, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        let spare =
            self.tally.weights.total() - self.tally.lemmas.iter().map(|&(least, _)| least).sum::<i32>();
        let is_uncounted = |x: &Candidate| {
            self.tally.weights.limited.contains(x.cell()) && self.goals[x.digit().index()].plus.is_empty()
        };
        let crowded: Candidates =
            wanted.iter().filter(is_uncounted).filter(|_| spare == 0 && !self.tally.is_exact).collect();
        let mut excesses = self.excesses(wanted - crowded, spare, budget)?;
        // What singles and subsets remove after the others needs no lemma.
        let mut removed = crowded;
        excesses.retain(|excess| {
            let is_needed = !left_after(self.board, removed, excess.victims).is_empty();
            removed |= if is_needed { excess.victims } else { Candidates::EMPTY };
            is_needed
        });
        if spare == 0 && !self.tally.is_exact && (!crowded.is_empty() || excesses.len() > 1) {
            if !self.prove_all_but(None, budget)? {
                return Ok(false);
            }
            self.draft.infer(Claim::none_of(crowded), self.premises(None));
            let outcome = if crowded.is_empty() {
                String::new()
            } else {
                format!(" So {}.", self.board.outcome(crowded))
            };
            self.draft.say(0, self.sum(None) + &outcome, self.picture(crowded));
            self.tally.is_exact = true;
        }
        let is_exact = self.tally.is_exact;
        let key = |(at, excess): (usize, Excess)| {
            (shape(&excess.proof, excess.goal).filter(|_| is_exact).ok_or(at), excess)
        };
        for (_, alike) in grouped(excesses.into_iter().enumerate().map(key)) {
            for (at, excess) in alike.iter().enumerate() {
                if !self.prove_all_but(excess.victims.digits().first(), budget)? {
                    return Ok(false);
                }
                self.refute(excess, at > 0);
            }
        }
        Ok(true)
    }

    /// The victims that would raise their digit's lemma by more than can be spared, the largest group first.
    fn excesses(
        &self,
        mut left: Candidates,
        spare: i32,
        budget: &mut Budget<'_>,
    ) -> Result<Vec<Excess>, Stopped> {
        let mut all: Vec<Excess> = Vec::new();
        while let Some(victim) = left.first() {
            left.remove(victim);
            let (layer, cell) = (&self.layers[victim.digit().index()], victim.cell());
            let needed = self.tally.lemmas[victim.digit().index()].0 + spare + 1;
            budget.spend(1)?;
            if least(layer, Some(cell), self.tally.weights) < Some(needed) {
                continue;
            }
            let goal = goal(layer, Some(cell), self.tally.weights, needed);
            let Some(proof) = Prover::prove(layer, goal, Some(cell), budget)? else { continue };
            let shares = |x: &Candidate| {
                x.digit() == victim.digit()
                    && (proof.needs & layer.alive).is_subset(&layer.struck_by(Cells::of(x.cell())))
            };
            let victims =
                left.iter().filter(shares).filter(|_| !goal.plus.contains(cell)).collect::<Candidates>();
            left -= victims;
            all.push(Excess { victims: victims.with(victim), goal, proof });
        }
        all.sort_by_key(|excess| std::cmp::Reverse(excess.victims.len()));
        Ok(all)
    }

    /// Writes the lemmas that are still to be proved, but for one digit's. Returns whether each has a proof.
    fn prove_all_but(&mut self, skipped: Option<Digit>, budget: &mut Budget<'_>) -> Result<bool, Stopped> {
        let mut proofs = Vec::new();
        for layer in self.layers.iter().filter(|layer| Some(layer.digit) != skipped) {
            let goal = self.goals[layer.digit.index()];
            if self.tally.lemmas[layer.digit.index()].1.is_some() || goal.least == 0 && goal.minus.is_empty()
            {
                continue;
            }
            let Some(proof) = Prover::prove(layer, goal, None, budget)? else { return Ok(false) };
            proofs.push((shape(&proof, goal).ok_or(layer.digit), (layer, goal, proof)));
        }
        for (_, alike) in grouped(proofs) {
            for (at, (layer, goal, proof)) in alike.iter().enumerate() {
                let step = self.write(layer, Candidates::EMPTY, proof, *goal, "");
                self.tally.lemmas[layer.digit.index()].1 = Some(step);
                if at > 0 {
                    self.draft.passages.pop();
                    self.draft.extend_passage(&format!(
                        "The same goes for {}{}.",
                        layer.digit,
                        with_room(self.board.rules(), proof)
                    ));
                }
            }
        }
        Ok(true)
    }

    fn write(
        &mut self,
        layer: &Layer,
        victims: Candidates,
        proof: &Proof,
        goal: Goal,
        opening: &str,
    ) -> Premise {
        let Tally { weights, names, .. } = &self.tally;
        let groups = [(&names.filled, weights.filled), (&names.limited, weights.limited)];
        let groups = groups.into_iter().filter(|(_, group)| !group.is_empty() && !self.tally.is_defined);
        let named =
            groups.map(|(name, group)| format!("let {name} be {}", compressed(group, "and"))).join(", and ");
        let definition = if named.is_empty() { named } else { capital(&named) + "." };
        let opening = [&definition, opening].into_iter().filter(|part| !part.is_empty()).join(" ");
        self.tally.is_defined = true;
        let (board, picture, on) = (self.board, self.picture(victims), counted(victims, goal));
        Lemma { board, layer, names: &self.tally.names, on, picture, draft: &mut self.draft }
            .write(proof, goal, opening)
    }

    /// `is_repeat` says that the last passage refuted other victims by a proof of the same shape.
    fn refute(&mut self, &Excess { victims, goal, ref proof }: &Excess, is_repeat: bool) {
        let Some(digit) = victims.digits().first() else { return };
        let layer = &self.layers[digit.index()];
        let struck = proof.needs & layer.alive;
        let links =
            victims.cells().iter().map(|cell| layer.links_between(Cells::of(cell), struck)).collect_vec();
        let effect = match links.iter().all_equal_value() {
            Ok(&links) => rules_out(self.board.rules(), links),
            Err(_) => format!(", which rules {digit} out of {}", compressed(struck, "and")),
        };
        let step = self.write(layer, victims, proof, goal, &format!("Suppose {}{effect}.", one_of(victims)));
        let when = Condition { on: counted(victims, goal), off: layer.candidates(struck) };
        let failed = self
            .draft
            .infer(Claim::contradiction().when(when), self.premises(Some(digit)).into_iter().chain([step]));
        let links = as_links(links.into_iter().flatten().collect::<NativeSets>());
        self.draft.infer(Claim::none_of(victims), links.chain([Premise::Step(failed)]));
        if is_repeat {
            self.draft.passages.pop();
            self.draft.passages.last_mut().into_iter().for_each(|last| last.picture.victims |= victims);
            let (place, room) = (compressed(victims.cells(), "or"), with_room(self.board.rules(), proof));
            return self.draft.extend_passage(&format!(
                "The same argument removes {} in {place}{effect}{room}.",
                a(digit)
            ));
        }
        let reason = match self.tally.is_exact {
            true => {
                format!("That beats the first count of {digit}s, and the sum had none to spare.")
            }
            false => self.sum(Some((digit, goal.least))),
        };
        let text = format!("{reason} So {}.", self.board.outcome(victims));
        match self.tally.is_exact && self.draft.passages.last().is_some_and(|last| last.depth == 0) {
            true => self.draft.extend_passage(&text),
            false => self.draft.say(0, text, self.picture(victims)),
        }
    }

    /// Words the sum of the lemmas, with one digit's replaced by a stronger one.
    fn sum(&self, raised: Option<(Digit, i32)>) -> String {
        let Tally { weights, names: Names { filled, limited }, lemmas, .. } = &self.tally;
        let least = |digit: Digit| {
            raised.filter(|&(own, _)| own == digit).map_or(lemmas[digit.index()].0, |(_, least)| least)
        };
        let terms = |sign: i32| {
            let digits = Digit::all().filter(|&digit| least(digit).signum() == sign);
            and(digits.map(|digit| some(least(digit).unsigned_abs() as usize, digit)))
        };
        let (to_fill, room, gain) =
            (weights.filled.len(), weights.limited.len(), Digit::all().map(least).sum::<i32>());
        let (group, cells) = if room == 0 { (filled, to_fill) } else { (limited, room) };
        let verdict = match (room, raised) {
            (0, Some(_)) => format!("But {group} has"),
            (_, Some(_)) => format!("But {group} has only"),
            (_, None) => format!("{} has just", capital(group)),
        };
        let in_filled = self
            .layers
            .iter()
            .filter(|layer| layer.alive.intersects(&weights.filled))
            .map(|layer| layer.digit);
        let holds = format!("{filled} holds {}, from {}", some(to_fill, "digit"), and(in_filled));
        let needed = usize::try_from(to_fill as i32 + gain).unwrap_or(0);
        let sum = match (to_fill, room) {
            (_, 0) if gain == 0 => format!("{filled} has no digit left"),
            (_, 0) => format!(
                "{filled} holds at most {}: {}",
                some(gain.unsigned_abs() as usize, "digit"),
                terms(-1)
            ),
            (0, _) => format!("{limited} holds at least {}: {}", some(needed, "digit"), terms(1)),
            _ => {
                let changes = [(", plus ", terms(1)), (", less ", terms(-1))]
                    .into_iter()
                    .filter(|(_, terms)| !terms.is_empty());
                let changes = changes.map(|(word, terms)| word.to_owned() + &terms).join("");
                let total = if changes.is_empty() {
                    changes
                } else {
                    format!("{changes}, which makes {}", number(needed))
                };
                format!("{holds}. So {limited} holds at least as many{total}")
            }
        };
        let counted = Digit::all().filter(|&digit| !self.goals[digit.index()].plus.is_empty());
        let exact = match (raised, room) {
            (Some(_), _) => String::new(),
            (None, 0) => ", so there is none to spare".to_owned(),
            (None, _) => format!(", so there is none to spare, and it holds only {}", or(counted)),
        };
        format!("Adding up, {sum}. {verdict} {}{exact}.", some(cells, "cell"))
    }

    fn picture(&self, victims: Candidates) -> Illustration {
        let mut picture = Illustration { victims, ..Illustration::default() };
        let Tally { weights, names, .. } = &self.tally;
        // A group with a longer name is a part of a pattern, and has that label.
        for (group, name) in [(weights.filled, &names.filled), (weights.limited, &names.limited)] {
            picture.label(if name.contains(' ') { Cells::EMPTY } else { group }, name);
        }
        picture
    }

    /// What the sum rests on: the lemmas but for one digit's, and the truths and links of the cells in the two groups.
    fn premises(&self, skipped: Option<Digit>) -> Vec<Premise> {
        let Tally { weights, lemmas, .. } = &self.tally;
        let lemmas =
            Digit::all().filter(|&digit| Some(digit) != skipped).filter_map(|digit| lemmas[digit.index()].1);
        let filled =
            weights.filled.iter().map(|cell| Premise::Truth(Truth::Native(NativeSet::of_cell(cell))));
        let limited =
            weights.limited.iter().map(|cell| Premise::Link(Link::Native(NativeSet::of_cell(cell))));
        lemmas.chain(filled).chain(limited).chain(self.board.cite_gone(weights.filled.candidates())).collect()
    }
}

/// The supposed victim, if a lemma counts it. Such a victim shares its proof with no other.
fn counted(victims: Candidates, goal: Goal) -> Candidates {
    if victims.len() == 1 { victims & goal.plus.candidates() } else { Candidates::EMPTY }
}

/// The next letters that no group of the argument has had, and how many are then used.
fn letters(weights: Weights, mut used: usize) -> (Names, usize) {
    let mut next = |group: Cells| {
        let (letter, lap) = (char::from(b'A' + (used % 26) as u8), used / 26);
        used += usize::from(!group.is_empty());
        format!("{letter}{}", "'".repeat(lap))
    };
    (Names { filled: next(weights.filled), limited: next(weights.limited) }, used)
}
