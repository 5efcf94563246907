//! The share of a run that one machine takes.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// Every `of`th puzzle, from the `first`.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Shard {
    pub first: u64,
    pub of: u64,
}

impl Shard {
    /// How many of a run's first `puzzles` puzzles are in this shard.
    pub fn among(self, puzzles: u64) -> u64 {
        puzzles.checked_sub(self.first).map_or(0, |rest| rest / self.of + 1)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let shard = text
            .split_once('/')
            .and_then(|(first, of)| Some(Self { first: first.parse().ok()?, of: of.parse().ok()? }));
        shard
            .filter(|shard| (1..=shard.of).contains(&shard.first))
            .ok_or("expected K/N with K from 1 to N, such as 2/8")
    }
}
