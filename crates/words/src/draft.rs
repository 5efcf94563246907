//! Part of an argument: its steps, and the passages that put them into words.

use truthlink_rank::{Claim, Inference, Link, Premise, Truth};
use truthlink_sets::{Candidates, Cell, Cells};

use crate::board::Board;
use crate::tally::Tally;

/// A paragraph of an argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Passage {
    /// The index of the last step that the passage covers.
    pub step: usize,
    /// How many nested cases the passage lies within.
    pub depth: usize,
    /// The sentences, not wrapped.
    pub text: String,
    /// What to show on the grid beside the passage.
    pub picture: Illustration,
}

impl Passage {
    /// Puts some words before the text. If the words end in a comma, the first sentence continues from them.
    pub(crate) fn prefix(&mut self, words: &str) {
        let (first, rest) = self.text.split_at(1);
        let first = if words.ends_with(',') { first.to_lowercase() } else { first.to_owned() };
        self.text = format!("{words} {first}{rest}");
    }

    pub(crate) fn words(&self) -> usize {
        self.text.split(' ').count()
    }
}

/// What a passage shows on the grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Illustration {
    /// The truths that the passage mentions.
    pub truths: Vec<Truth>,
    /// The links that the passage uses.
    pub links: Vec<Link>,
    /// The candidates that are supposed or shown to be true.
    pub on: Candidates,
    /// The candidates that are shown to be false along the way.
    pub off: Candidates,
    /// The candidates that the passage aims to remove.
    pub victims: Candidates,
    /// A word or a number to write on a cell: its role, or its place in a chain.
    pub labels: Vec<(Cell, String)>,
}

impl Illustration {
    /// Adds a label to some cells, after any that they have.
    pub(crate) fn label(&mut self, cells: Cells, label: &str) {
        for cell in cells {
            match self.labels.iter_mut().find(|(known, _)| *known == cell) {
                Some((_, labels)) if labels.split(", ").any(|known| known == label) => {}
                Some((_, labels)) => *labels = format!("{labels}, {label}"),
                None => self.labels.push((cell, label.to_owned())),
            }
        }
    }

    /// Adds the sets that some steps cite.
    pub(crate) fn add_sets_of(&mut self, steps: &[Inference]) {
        for &(premise, _) in steps.iter().flat_map(|step| &step.from) {
            match premise {
                Premise::Truth(truth) if !self.truths.contains(&truth) => self.truths.push(truth),
                Premise::Link(link) if !self.links.contains(&link) => self.links.push(link),
                _ => {}
            }
        }
    }
}

/// How a draft argues, as the plan of a long argument tells it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Method {
    Pattern,
    Singles,
    Chain,
    Count,
    CountByDigits,
    Cases,
}

/// Steps that could come next in an argument.
#[derive(Clone)]
pub(crate) struct Draft {
    /// The index that the draft's first step has in the whole argument.
    pub first: usize,
    pub method: Method,
    pub steps: Vec<Inference>,
    pub passages: Vec<Passage>,
    /// The count by digits that the draft states, if later passages can cite that count.
    pub tally: Option<Tally>,
    /// How many letters have been used for groups of cells, by the end of the draft.
    pub letters: usize,
}

impl Draft {
    pub fn new(board: &Board<'_>, method: Method) -> Self {
        Self {
            first: board.next_step,
            method,
            steps: Vec::new(),
            passages: Vec::new(),
            tally: None,
            letters: board.letters,
        }
    }

    /// Adds a step, and returns its index.
    pub fn push(&mut self, step: Inference) -> usize {
        self.steps.push(step);
        self.first + self.steps.len() - 1
    }

    pub fn infer(&mut self, claim: Claim, premises: impl IntoIterator<Item = Premise>) -> usize {
        self.push(Inference::new(claim, premises))
    }

    /// The premise that a truth has a true candidate. For a cell of a clue that is a step, which rests on the clue.
    pub fn cite(&mut self, board: &Board<'_>, truth: Truth) -> Premise {
        let members = board.logic.truth_members(board.position, truth);
        let is_cell = matches!(truth, Truth::Native(set) if !board.logic.truths.contains(set));
        match board.clues.iter().rfind(|clue| is_cell && members.is_subset(&clue.members)) {
            Some(clue) => {
                Premise::Step(self.infer(Claim::at_least(1, members), [Premise::Truth(clue.parts[0].0)]))
            }
            None => Premise::Truth(truth),
        }
    }

    /// Adds a passage for the steps since the last passage, and adds the sets that those steps cite to the picture.
    pub fn say(&mut self, depth: usize, text: String, mut picture: Illustration) {
        let start = self.passages.last().map_or(0, |last| last.step + 1 - self.first);
        picture.add_sets_of(&self.steps[start..]);
        self.passages.push(Passage { step: self.first + self.steps.len() - 1, depth, text, picture });
    }

    /// Lets the last passage speak for the steps since, with any further sentences.
    pub fn extend_passage(&mut self, more: &str) {
        if let Some(last) = self.passages.last_mut() {
            last.step = self.first + self.steps.len() - 1;
            last.text = format!("{} {more}", last.text).trim_end().to_owned();
        }
    }

    pub fn words(&self) -> usize {
        self.passages.iter().map(Passage::words).sum()
    }

    /// The words, of which those in a case within a case count for more, since the reader must keep both in mind.
    pub fn effort(&self) -> usize {
        self.passages.iter().map(|passage| passage.words() * passage.depth.max(1)).sum()
    }

    /// The candidates that the steps remove under no supposition.
    pub fn removed(&self) -> Candidates {
        self.steps.iter().flat_map(|step| removed_by(&step.claim)).collect()
    }

    /// The candidates that the steps place under no supposition.
    pub fn placed(&self) -> Candidates {
        self.steps.iter().flat_map(|step| placed_by(&step.claim)).collect()
    }
}

pub(crate) fn removed_by(claim: &Claim) -> Candidates {
    if *claim == Claim::none_of(claim.minus) { claim.minus } else { Candidates::EMPTY }
}

pub(crate) fn placed_by(claim: &Claim) -> Candidates {
    if *claim == Claim::at_least(claim.plus.len() as i32, claim.plus) {
        claim.plus
    } else {
        Candidates::EMPTY
    }
}
