//! The statements that a chain joins: a candidate, a group, or digits locked in some cells.

use std::ops::Range;

use itertools::Itertools;
use truthlink_sets::{Candidates, Cells, Digits, Rules};

use crate::candidate_list::candidates;
use crate::write_candidates;

/// A statement that each of some groups has a true candidate.
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub groups: Vec<Candidates>,
    /// The cells that the text names, with or without these digits.
    pub cells: Cells,
    pub span: Range<usize>,
    /// Whether a mark after it says that later links of a memory chain may use it.
    pub is_remembered: bool,
}

impl Node {
    /// One of the digits is in one of the cells.
    pub fn any(digits: Digits, cells: Cells, span: Range<usize>) -> Self {
        Self { groups: vec![candidates(digits, cells)], cells, span, is_remembered: false }
    }

    /// Each of the digits is in the cells. A single cell holds only one digit, so for a single cell this means any of
    /// the digits.
    pub fn each(digits: Digits, cells: Cells, span: Range<usize>) -> Self {
        if cells.len() == 1 {
            return Self::any(digits, cells, span);
        }
        Self {
            groups: digits.iter().map(|digit| candidates(Digits::of(digit), cells)).collect(),
            cells,
            span,
            is_remembered: false,
        }
    }

    pub fn candidates(&self) -> Candidates {
        self.groups.iter().fold(Candidates::EMPTY, |all, &group| all | group)
    }

    /// The node's cells, if it has as many digits as cells and so fills them.
    pub fn filled(&self) -> Option<Cells> {
        let cells = self.candidates().cells();
        (cells.len() <= self.groups.len()).then_some(cells)
    }

    /// The candidates that are false when the node is true.
    pub fn excluded(&self, rules: &Rules) -> Candidates {
        let crowded = self.filled().map(|cells| candidates(Digits::full(), cells) - self.candidates());
        self.groups.iter().fold(crowded.unwrap_or_default(), |all, &group| all | seen_by(rules, group))
    }

    pub fn name(&self) -> String {
        name(self.candidates())
    }
}

/// The candidates that see all of a group. There are none if the group is empty.
pub(super) fn seen_by(rules: &Rules, group: Candidates) -> Candidates {
    if group.is_empty() { group } else { rules.rivals_of_all(group) }
}

/// Candidates as one word of a message.
pub(super) fn name(group: Candidates) -> String {
    write_candidates(group).split(' ').join("|")
}
