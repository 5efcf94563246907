//! The ways in which a certificate can be wrong.

use std::fmt;

use truthlink_sets::Conclusion;

/// Why a certificate is not a proof. Near-solutions count from 0, as in the leaves, and steps from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each has its sentence below")]
pub enum Flaw {
    AbsentTarget,
    NearSolutionLacksTarget(usize),
    NearSolutionOutside(usize),
    NearSolutionClashes(usize),
    RepeatedSplit(String),
    NotInRules,
    UnjustifiedSum(usize),
    ScaleNotPositive,
    NegativeWeight,
    NoSuchNearSolution(usize),
    WeakLeaf { taken: String, banned: String },
    LogicSize(usize),
    TargetNotEliminated,
    Unproved(Conclusion),
    LogicTooLarge,
    NoSolution,
    InStep(usize, Box<Self>),
    OverRating(usize),
    IdleStep,
    OtherPosition,
    PathUnfinished,
    StuckOutside,
    StuckIsSolved,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AbsentTarget => write!(f, "the position does not have the target"),
            Self::NearSolutionLacksTarget(index) => {
                write!(f, "near-solution {index} does not hold the target")
            }
            Self::NearSolutionOutside(index) => {
                write!(f, "near-solution {index} has a candidate that the position lacks")
            }
            Self::NearSolutionClashes(index) => {
                write!(f, "near-solution {index} has two candidates that are rivals")
            }
            Self::RepeatedSplit(set) => write!(f, "the tree splits on {set} twice in one branch"),
            Self::NotInRules => write!(f, "it names a set, a clue, a sum or a ban that the rules lack"),
            Self::UnjustifiedSum(number) => write!(f, "the sum S{number} is not its houses less its clues"),
            Self::ScaleNotPositive => write!(f, "a leaf's scale is not positive"),
            Self::NegativeWeight => write!(f, "a leaf has a negative weight"),
            Self::NoSuchNearSolution(index) => {
                write!(f, "a leaf weighs near-solution {index}, and there is none")
            }
            Self::WeakLeaf { taken, banned } => {
                write!(f, "the leaf with {{{taken}}} and without {{{banned}}} proves less than the bound")
            }
            Self::LogicSize(truths) => write!(f, "the logic's size is {truths}, which is not the bound"),
            Self::TargetNotEliminated => write!(f, "the target is not among the logic's eliminations"),
            Self::Unproved(conclusion) => write!(f, "the logic does not prove {conclusion}"),
            Self::LogicTooLarge => write!(f, "the logic is past the limit of 5 million steps of enumeration"),
            Self::NoSolution => write!(f, "the solution is not a full grid that meets the rules"),
            Self::InStep(step, flaw) => write!(f, "in step {step} of the path, {flaw}"),
            Self::OverRating(truths) => write!(f, "the logic's size is {truths}, which is over the rating"),
            Self::IdleStep => write!(f, "nothing is removed"),
            Self::OtherPosition => write!(f, "the position is not what the steps before it leave"),
            Self::PathUnfinished => write!(f, "the path does not end in the solution"),
            Self::StuckOutside => write!(f, "the stuck position is not between the puzzle and its solution"),
            Self::StuckIsSolved => write!(f, "the stuck position has no false candidate"),
        }
    }
}

impl std::error::Error for Flaw {}
