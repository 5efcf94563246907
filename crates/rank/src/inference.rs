//! An argument as a list of inferences, each a linear claim that follows from a few premises.

use truthlink_sets::Candidates;

use crate::{Link, Truth};

/// Candidates that are taken to be true, and others that are taken to be false.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Condition {
    /// Those taken to be true.
    pub on: Candidates,
    /// Those taken to be false.
    pub off: Candidates,
}

impl Condition {
    /// Whether it takes nothing for granted.
    pub fn is_empty(&self) -> bool {
        self.on.is_empty() && self.off.is_empty()
    }

    /// Both conditions at once.
    #[must_use]
    pub fn and(self, other: Self) -> Self {
        Self { on: self.on | other.on, off: self.off | other.off }
    }
}

/// When the condition holds, the true candidates in `plus` outnumber those in `minus` by `at_least`
/// or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Claim {
    /// What is taken for granted.
    pub when: Condition,
    /// The candidates that count for one.
    pub plus: Candidates,
    /// The candidates that count for minus one.
    pub minus: Candidates,
    /// The least that the sum can be.
    pub at_least: i32,
}

impl Claim {
    /// None of these is true.
    pub fn none_of(minus: Candidates) -> Self {
        Self { minus, ..Self::default() }
    }

    /// At least so many of these are true.
    pub fn at_least(at_least: i32, plus: Candidates) -> Self {
        Self { plus, at_least, ..Self::default() }
    }

    /// What can never be.
    pub fn contradiction() -> Self {
        Self::at_least(1, Candidates::EMPTY)
    }

    /// The same claim under a condition.
    #[must_use]
    pub fn when(self, when: Condition) -> Self {
        Self { when, ..self }
    }
}

/// What an inference may rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Premise {
    /// An earlier inference, by its index.
    Step(usize),
    /// One of the logic's truths.
    Truth(Truth),
    /// One of its links, or a native truth that serves as one.
    Link(Link),
    /// A ban, as an index into the variant's.
    Ban(usize),
}

/// A claim, and what it follows from.
///
/// If it is a count, the premises and the claim's denial add up to a contradiction when each is taken as
/// often as its weight says (a Farkas certificate). Otherwise the weights mean nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inference {
    /// What follows.
    pub claim: Claim,
    /// The premises, each with its weight.
    pub from: Vec<(Premise, u32)>,
    /// The weight of the claim's denial.
    pub denial: u32,
}

impl Inference {
    /// An inference in which a premise weighs as much as it is repeated, and the denial weighs one.
    pub fn new(claim: Claim, premises: impl IntoIterator<Item = Premise>) -> Self {
        let mut from: Vec<(Premise, u32)> = Vec::new();
        for premise in premises {
            match from.iter_mut().find(|(known, _)| *known == premise) {
                Some((_, weight)) => *weight += 1,
                None => from.push((premise, 1)),
            }
        }
        from.sort_unstable();
        Self { claim, from, denial: 1 }
    }
}
