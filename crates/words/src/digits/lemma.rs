//! Writes the proof of a lemma: each sentence with the step that says the same.
//!
//! A step takes for granted the cells that its part of the proof needs to be struck out. The step that joins a split's
//! cases shows that they are.

use itertools::Itertools;
use truthlink_notation::phrases::plural;
use truthlink_rank::{Claim, Condition, Link, Premise, Truth};
use truthlink_sets::{Candidates, Cells, NativeSets, Rules};

use super::layer::{Layer, Part, cells, sets};
use super::proof::{Case, Form, Goal, Proof, Source};
use crate::board::Board;
use crate::draft::{Draft, Illustration};
use crate::phrase::{a, capital, house, houses, none_of, number, one_of, some};
use crate::tally::Names;

pub(super) struct Lemma<'a> {
    pub board: &'a Board<'a>,
    pub layer: &'a Layer,
    pub names: &'a Names,
    /// The supposed candidate, if the lemma counts it.
    pub on: Candidates,
    /// What each passage's picture starts from.
    pub picture: Illustration,
    pub draft: &'a mut Draft,
}

/// Where in a proof a passage lies.
#[derive(Clone, Copy)]
struct Context<'a> {
    goal: Goal,
    /// The clusters, within a denial.
    clusters: Option<&'a [Part]>,
    depth: usize,
}

impl Lemma<'_> {
    /// Writes a proof after some opening words, and returns the step that has its goal. That step takes for granted only
    /// what the proof needs and the argument has not removed.
    pub fn write(mut self, proof: &Proof, goal: Goal, opening: String) -> Premise {
        let mut text = opening;
        match proof.form {
            Form::Count { .. } => {}
            Form::Denial { .. } => add(&mut text, &self.claim(goal)),
            _ => add(&mut text, &format!("{}, as follows", self.claim(goal))),
        }
        let picture = self.picture.clone();
        let step = self.tell(proof, Context { goal, clusters: None, depth: 0 }, text, picture);
        let gone = self.board.cite_gone(self.layer.candidates(proof.needs));
        gone.map_or(step, |gone| self.join(goal, proof.needs & self.layer.alive, [step, gone]))
    }

    fn tell(
        &mut self,
        proof: &Proof,
        context: Context<'_>,
        mut text: String,
        mut picture: Illustration,
    ) -> Premise {
        let Context { goal, depth, .. } = context;
        picture.off |= self.layer.candidates(proof.needs) - picture.victims;
        let (claim, truths, cover) = match &proof.form {
            Form::Count { truths, cover, open } => {
                match context.clusters {
                    Some(clusters) => self.crowded(&mut text, truths, clusters.len(), cover),
                    None => self.count(&mut text, truths, cover, *open, context),
                }
                (goal, truths, cover)
            }
            Form::Crowded { truths, cover } => {
                self.crowded(&mut text, truths, 0, cover);
                (Goal::not_all(&[]), truths, cover)
            }
            Form::Denial { known, clusters, rest } => {
                let held =
                    Goal { plus: cells(known) - proof.needs, minus: Cells::EMPTY, least: known.len() as i32 };
                let held = (!known.is_empty()).then(|| self.infer(held, proof.needs, as_truths(known)));
                self.deny(&mut text, known, clusters, context);
                let inner = Context { goal: Goal::not_all(clusters), clusters: Some(clusters), depth };
                let rest = self.tell(rest, inner, text, picture);
                return self.join(
                    goal,
                    proof.needs,
                    held.into_iter().chain([rest]).chain(as_links(sets(clusters))),
                );
            }
            &Form::Split { source, left, ref cases } => {
                let premises = self.split(source, left, cases, context, text, picture);
                return self.join(goal, proof.needs, premises);
            }
        };
        let step = self.infer(claim, proof.needs, as_truths(truths).chain(as_links(sets(cover))));
        self.draft.say(depth, text, picture);
        step
    }

    /// Writes a split, and returns the premises from which the goal follows.
    fn split(
        &mut self,
        source: Source,
        left: Cells,
        cases: &[Case],
        context: Context<'_>,
        mut text: String,
        picture: Illustration,
    ) -> Vec<Premise> {
        let (digit, places) = (self.layer.digit, self.board.places(left));
        let (mut premises, own, statement) = match source {
            Source::Truth(truth) => {
                let held = Goal { plus: left, minus: Cells::EMPTY, least: 1 };
                let step = self.infer(held, truth.cells - left, as_truths(&[truth]));
                (
                    vec![step],
                    Some(truth.set),
                    format!("{} has its {digit} in {places}", house(self.board.rules(), truth.set)),
                )
            }
            Source::Cluster(_) => {
                let clusters = context.clusters.unwrap_or_default();
                let which = match clusters.len() {
                    1 if text.ends_with("has none.") => format!("that {digit}"),
                    1 => format!("the {digit} of {}", self.names.filled),
                    _ => format!("one {digit} of {}", self.names.filled),
                };
                (as_links(sets(clusters)).collect(), None, format!("{which} is in {places}"))
            }
            Source::Optional => {
                (Vec::new(), None, format!("there may or may not be {} in {places}", a(digit)))
            }
        };
        premises.extend(cases.iter().flat_map(|case| as_links(case.links)));
        let clears = |case: &Case| {
            rules_out(self.board.rules(), own.map_or(case.links, |set| case.links.without(set)))
        };
        if let [case] = cases {
            add(&mut text, &(statement + &clears(case)));
            premises.push(self.tell(&case.proof, context, text, picture));
            return premises;
        }
        add(&mut text, &statement);
        if own.is_none() {
            // Every passage needs a step, and this one only states the cases.
            self.draft.infer(Claim::default(), []);
        }
        self.draft.say(context.depth, text, picture);
        for case in cases {
            let mut picture = self.picture.clone();
            picture.label(case.group, "if");
            picture.links.extend(case.links.iter().map(Link::Native));
            let text = match case.group.is_empty() {
                true => format!("Say {}.", none_of(self.layer.candidates(left))),
                false => format!("Say {}{}.", one_of(self.layer.candidates(case.group)), clears(case)),
            };
            premises.push(self.tell(
                &case.proof,
                Context { depth: context.depth + 1, ..context },
                text,
                picture,
            ));
        }
        premises
    }

    fn infer(&mut self, goal: Goal, off: Cells, premises: impl IntoIterator<Item = Premise>) -> Premise {
        let of = |cells| self.layer.candidates(cells);
        let when = Condition { on: self.on, off: of(off) };
        let claim = Claim { when, plus: of(goal.plus), minus: of(goal.minus), at_least: goal.least };
        Premise::Step(self.draft.infer(claim, premises))
    }

    /// Adds a step for which the last passage speaks.
    fn join(&mut self, goal: Goal, off: Cells, premises: impl IntoIterator<Item = Premise>) -> Premise {
        let step = self.infer(goal, off, premises);
        self.draft.extend_passage("");
        step
    }

    fn claim(&self, goal: Goal) -> String {
        let (Names { filled, limited }, digit) = (self.names, self.layer.digit);
        let count = goal.least.unsigned_abs() as usize;
        let more = some(count, format_args!("more {digit}"));
        match goal.least {
            _ if goal.minus.is_empty() => format!("{limited} has at least {}", some(count, digit)),
            0 if goal.plus.is_empty() => format!("{filled} has no {digit}"),
            _ if goal.plus.is_empty() => format!("{filled} has at most {}", some(count, digit)),
            0 => format!("{limited} has at least as many {digit}s as {filled}"),
            1.. => format!("{limited} has at least {more} than {filled}"),
            _ => format!("{filled} has at most {more} than {limited}"),
        }
    }

    /// `row 2 needs a 5`, `rows 2 and 4 need two 5s`
    fn needs(&self, truths: &[Part]) -> String {
        let (digit, named) = (self.layer.digit, houses(self.board.rules(), sets(truths)));
        match truths {
            [one] if one.set.cell().is_some() => format!("{named} is {digit}"),
            [_] => format!("{named} needs {}", a(digit)),
            _ if truths.iter().map(|truth| truth.set.kind()).all_equal() => {
                format!("{named} need {}", some(truths.len(), digit))
            }
            _ => format!("{named} need {}", some(truths.len(), format_args!("separate {digit}"))),
        }
    }

    /// Within a denial, the filled cells need the digit once for each of their clusters.
    fn crowded(&self, text: &mut String, truths: &[Part], clusters: usize, cover: &[Part]) {
        let (filled, digit, room) =
            (&self.names.filled, self.layer.digit, houses(self.board.rules(), sets(cover)));
        let sentence = match (truths, clusters) {
            ([], _) if cover.is_empty() => format!("{filled} has no place for {digit}"),
            (_, 0) if cover.is_empty() => {
                format!("{} has no place for {digit}", houses(self.board.rules(), sets(truths)))
            }
            ([], _) => format!("{filled} needs {}, but has room only in {room}", some(clusters, digit)),
            (_, 0) => format!("{}, but have room only in {room}", self.needs(truths)),
            _ => format!(
                "{}, and {filled} needs {} more, but they have room only in {room}",
                self.needs(truths),
                number(clusters)
            ),
        };
        add(text, &format!("{} {sentence}", if cover.is_empty() { "but then" } else { "then" }));
    }

    /// `open` has the cells of the goal that the count meets.
    fn count(&self, text: &mut String, truths: &[Part], cover: &[Part], open: Goal, context: Context<'_>) {
        let (Names { filled, limited }, digit) = (self.names, self.layer.digit);
        let (those, lie) = if truths.len() == 1 { ("that", "lies") } else { ("those", "lie") };
        let outside = if open.plus.is_empty() { String::new() } else { format!("outside {limited}, ") };
        let (within, room) = (houses(self.board.rules(), sets(cover)), number(cover.len()));
        let holds = if cover.len() > 1 { format!(", which have room for {room}") } else { String::new() };
        let reason = match (truths.is_empty(), open.minus.is_empty()) {
            (true, true) => String::new(),
            (true, false) => format!("the {digit}s of {filled} all lie in {within}"),
            (false, true) if cover.is_empty() => format!("{those} {lie} in {limited}"),
            (false, true) => format!("{outside}there is room for only {room} of those, in {within}"),
            (false, false) => format!("{outside}{those} and any {digit} of {filled} lie in {within}{holds}"),
        };
        if open.minus.is_empty() && !context.goal.minus.is_empty() {
            add(text, &format!("{filled} has no place left for {digit}"));
        }
        // A supposed cell alone has just been stated.
        if truths.len() > 1
            || truths.iter().any(|truth| truth.set.cell().is_none())
            || context.depth > 0 && !truths.is_empty()
        {
            add(text, &self.needs(truths));
        }
        let claim = self.claim(context.goal);
        if !reason.is_empty() {
            add(text, &format!("{reason}, so {claim}"));
        } else if !context.goal.plus.is_empty() || context.goal.least != 0 {
            add(text, &format!("so {claim}"));
        }
    }

    fn deny(&self, text: &mut String, known: &[Part], clusters: &[Part], context: Context<'_>) {
        let (Names { filled, limited }, digit) = (self.names, self.layer.digit);
        let in_filled = match clusters {
            [] => None,
            [_] => Some(format!("{filled} has {}", a(digit))),
            _ => Some(format!(
                "{filled} has {}, one in each of {}",
                some(clusters.len(), digit),
                houses(self.board.rules(), sets(clusters))
            )),
        };
        let in_limited = match known {
            _ if context.goal.plus.is_empty() => None,
            [] if clusters.is_empty() => Some(format!("{limited} has no {digit}")),
            [] => Some(format!("{limited} has none")),
            _ => Some(format!(
                "{limited} has only the {digit}{} of {}",
                plural(known.len(), "", "s"),
                houses(self.board.rules(), sets(known))
            )),
        };
        let is_next = text.ends_with(&format!("{}.", capital(&self.claim(context.goal))));
        let joint = if is_next { "if not," } else { "if the count fails here," };
        add(text, &format!("{joint} {}", in_filled.into_iter().chain(in_limited).format(", and ")));
    }
}

/// What a proof says but for its digit, its cells and its last cover. Lemmas of one shape share a passage.
pub(super) fn shape(proof: &Proof, goal: Goal) -> Option<impl PartialEq + use<>> {
    Some((goal.least, goal.plus.is_empty(), goal.minus.is_empty(), outline(proof)?))
}

fn outline(proof: &Proof) -> Option<String> {
    let places = |sets: NativeSets| {
        sets.iter().map(|set| format!("{}{}", set.kind().letter(), set.numbers().1)).join("")
    };
    let named = |parts: &[Part]| places(sets(parts));
    Some(match &proof.form {
        Form::Count { truths, cover, open } => {
            format!("count {} {} {}", named(truths), cover.len(), open.minus.is_empty())
        }
        Form::Crowded { truths, cover } => format!("crowded {} {}", named(truths), cover.len()),
        Form::Denial { known, clusters, rest } => {
            format!("{} {} {}", named(known), clusters.len(), outline(rest)?)
        }
        Form::Split { source: Source::Cluster(_), cases, .. } if cases.len() == 1 => {
            format!("{} {}", places(cases[0].links), outline(&cases[0].proof)?)
        }
        Form::Split { .. } => return None,
    })
}

/// The words that name the cover which a proof with a shape ends in, if it has one.
pub(super) fn with_room(rules: &Rules, proof: &Proof) -> String {
    match &proof.form {
        Form::Count { cover, .. } | Form::Crowded { cover, .. } if cover.is_empty() => String::new(),
        Form::Count { cover, .. } | Form::Crowded { cover, .. } => {
            format!(", with room in {}", houses(rules, sets(cover)))
        }
        Form::Denial { rest, .. } => with_room(rules, rest),
        Form::Split { cases, .. } => with_room(rules, &cases[0].proof),
    }
}

fn add(text: &mut String, sentence: &str) {
    *text += &format!("{}{}.", if text.is_empty() { "" } else { " " }, capital(sentence));
}

/// What follows a place of the digit, to name the links by which that strikes others out.
pub(super) fn rules_out(rules: &Rules, links: NativeSets) -> String {
    if links.is_empty() { String::new() } else { format!(", which uses up {}", houses(rules, links)) }
}

/// A lone cell needs no premise, as a truth or as a link.
fn as_truths(parts: &[Part]) -> impl Iterator<Item = Premise> + use<> {
    sets(parts).into_iter().filter(|set| set.cell().is_none()).map(|set| Premise::Truth(Truth::Native(set)))
}

pub(super) fn as_links(sets: NativeSets) -> impl Iterator<Item = Premise> {
    sets.into_iter().filter(|set| set.cell().is_none()).map(|set| Premise::Link(Link::Native(set)))
}
