//! An argument in words, as JSON.

use itertools::Itertools;
use schemars::JsonSchema;
use serde::Serialize;
use truthlink_rank::{Claim, Inference, Premise};
use truthlink_words::Argument;

use super::names::{elimination_names, names};

/// A claim that, when its `if` holds, the true candidates in `plus` outnumber those in `minus` by `at_least` or more. So `minus`
/// alone removes candidates, `plus` with `at_least` 1 says that one is true, and `at_least` 1 alone is a contradiction.
/// A step cites at most six truths and steps, or else it is a count, which holds even for fractional values. In a logic with a clue, a sum or a ban it may cite more, but at most two clues and sums.
#[derive(Serialize, JsonSchema)]
pub(super) struct ArgumentStepJson {
    /// The words. It is empty where the next text speaks for this step too.
    text: String,
    /// With a text: its number in the printed argument.
    #[serde(skip_serializing_if = "Option::is_none")]
    passage: Option<usize>,
    /// With a text: how many cases it lies within.
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<usize>,
    /// The logic's sets that it uses, and earlier steps by their index from 0. A truth in lower case serves only as a link. `K1`, `S1` and `x1` are the first clue, sum and ban.
    from: Vec<Source>,
    /// Literals such as `r5c4=1` and `r4c2<>2`.
    #[serde(rename = "if", skip_serializing_if = "Vec::is_empty")]
    when: Vec<String>,
    /// The candidates that count 1 if true.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    plus: Vec<String>,
    /// The candidates that count -1 if true.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    minus: Vec<String>,
    /// The least that they add up to.
    at_least: i32,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Source {
    Step(usize),
    Set(String),
}

impl ArgumentStepJson {
    pub fn all(argument: &Argument) -> Vec<Self> {
        let source = |&(premise, _): &(Premise, u32)| match premise {
            Premise::Step(index) => Source::Step(index),
            Premise::Truth(truth) => Source::Set(truth.to_string()),
            Premise::Link(link) => Source::Set(link.to_string()),
            Premise::Ban(ban) => Source::Set(format!("x{}", ban + 1)),
        };
        let step = |(index, step): (usize, &Inference)| {
            let Claim { when, plus, minus, at_least } = step.claim;
            let passage = argument.passages.iter().find_position(|passage| passage.step == index);
            Self {
                text: passage.map(|(_, passage)| passage.text.clone()).unwrap_or_default(),
                passage: passage.map(|(at, _)| at + 1),
                depth: passage.map(|(_, passage)| passage.depth),
                from: step.from.iter().map(source).collect(),
                when: [names(when.on), elimination_names(when.off)].concat(),
                plus: names(plus),
                minus: names(minus),
                at_least,
            }
        };
        argument.steps.iter().enumerate().map(step).collect()
    }
}
