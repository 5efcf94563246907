//! The ladder: every technique, easiest first.
//!
//! It is ordered by grade, and a special case comes before whatever covers it. A difficulty is near Sudoku Explainer's
//! figure, where that order allows.

use std::fmt;

use truthlink_patterns::Noun::{self, *};
use truthlink_patterns::Qualifier::{self, *};
use truthlink_sets::SetKind;

use super::limit::Limit::{self, *};
use super::limit::{ClueLimit, HOUSES, LINES, NET_TRUTHS, Scope};

/// How hard a technique is, or the hardest that a puzzle needs. Displayed in small letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// Singles, and a variant's small clues.
    Easy,
    /// Locked candidates, subsets, and all that one clue or sum gives alone.
    Medium,
    /// Basic fish, patterns of two truths of one digit, wings, rectangles and BUGs.
    Hard,
    /// Larger finned fish, chains and almost locked sets.
    Expert,
    /// Anything else.
    Extreme,
}

impl Grade {
    /// Its name in options and in JSON.
    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert", "extreme"][self as usize]
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

pub(super) struct Rung {
    /// Its id, its name, its difficulty in tenths, and its grade.
    pub title: (&'static str, &'static str, u8, Grade),
    pub limit: Limit,
    /// Its logics are called by one of these nouns, with no qualifier but these.
    pub names: (&'static [Noun], &'static [Qualifier]),
    pub lesson: &'static str,
}

pub(super) const RUNGS: &[Rung] = &[
    Rung {
        title: ("hidden-single", "Hidden Single", 15, Grade::Easy),
        limit: List(Scope::Single(HOUSES), 1),
        names: (&[Single], &[Hidden]),
        lesson: "A digit has only one place left in a row, a column or a box.",
    },
    Rung {
        title: ("naked-single", "Naked Single", 23, Grade::Easy),
        limit: List(Scope::Single(&[SetKind::Cell]), 1),
        names: (&[Single], &[Naked]),
        lesson: "A cell sees every digit but one.",
    },
    Rung {
        title: ("small-clue", "Small Clue", 24, Grade::Easy),
        limit: Clue(ClueLimit { open: (4, 0), is_inward: true }),
        names: (&[], &[]),
        lesson: "A cage, a line or a dot with at most four open cells can be filled in only a few ways. A \
                 digit that none of those puts in a cell goes from that cell.",
    },
    Rung {
        title: ("innie", "Innie or Outie", 25, Grade::Easy),
        limit: Clue(ClueLimit { open: (0, 1), is_inward: true }),
        names: (&[], &[]),
        lesson: "Each row, column and box adds up to 45. If cages cover some of those but for one open \
                 cell, inside or outside, the difference of the totals gives that cell.",
    },
    Rung {
        title: ("pointing", "Pointing", 26, Grade::Medium),
        limit: List(Scope::Locked(&[SetKind::Box]), 1),
        names: (&[Pointing], &[]),
        lesson: "All of a box's places for a digit lie in one line. The digit then goes from the rest of that \
                 line.",
    },
    Rung {
        title: ("clue-digit", "Digit Held by a Clue", 27, Grade::Medium),
        limit: Clue(ClueLimit { open: (4, 0), is_inward: false }),
        names: (&[], &[]),
        lesson: "Every way to fill a small cage, line or dot has a certain digit. A cell that sees all of \
                 its places for that digit does not have the digit.",
    },
    Rung {
        title: ("claiming", "Claiming", 28, Grade::Medium),
        limit: List(Scope::Locked(LINES), 1),
        names: (&[Claiming], &[]),
        lesson: "All of a line's places for a digit lie in one box. The digit then goes from the rest of that \
                 box.",
    },
    Rung {
        title: ("rule-pointing", "Pointing Through a Rule", 29, Grade::Medium),
        limit: List(Scope::AnySet, 1),
        names: (&[], &[]),
        lesson: "The puzzle's own rules, such as a knight's move or a diagonal, let a candidate clash \
                 with every place that a house has for a digit, or with every digit of a cell. That \
                 candidate is false.",
    },
    Rung {
        title: ("naked-pair", "Naked Pair", 30, Grade::Medium),
        limit: List(Scope::Naked(2), 2),
        names: (&[Pair], &[Naked]),
        lesson: "Two cells of a house have only the same two candidates. Those digits then go from the rest \
                 of the house.",
    },
    Rung {
        title: ("innies-outies", "Innies and Outies", 31, Grade::Medium),
        limit: Clue(ClueLimit { open: (0, 3), is_inward: false }),
        names: (&[], &[]),
        lesson: "Some rows, columns or boxes, less the cages in them, leave two or three open cells with \
                 a known sum or difference. Those cells then work as a cage does, though a digit may \
                 repeat where the rules allow.",
    },
    Rung {
        title: ("hidden-pair", "Hidden Pair", 32, Grade::Medium),
        limit: List(Scope::Hidden(2), 2),
        names: (&[Pair], &[Hidden]),
        lesson: "Two digits fit in only the same two cells of a house. Those cells then hold no other digit.",
    },
    Rung {
        title: ("large-clue", "Large Clue", 33, Grade::Medium),
        limit: Clue(ClueLimit { open: (81, 81), is_inward: false }),
        names: (&[], &[]),
        lesson: "A cage, a line or a sum has many open cells, and still rules something out by itself. \
                 Work out the least and the most that each cell can be, and the digits that it must hold.",
    },
    Rung {
        title: ("naked-triple", "Naked Triple", 34, Grade::Medium),
        limit: List(Scope::Naked(3), 3),
        names: (&[Triple], &[Naked]),
        lesson: "Three cells of a house have only three candidates between them. Those digits then go from \
                 the rest of the house.",
    },
    Rung {
        title: ("hidden-triple", "Hidden Triple", 35, Grade::Medium),
        limit: List(Scope::Hidden(3), 3),
        names: (&[Triple], &[Hidden]),
        lesson: "Three digits fit in only three cells of a house. Those cells then hold no other digit.",
    },
    Rung {
        title: ("naked-quad", "Naked Quad", 36, Grade::Medium),
        limit: List(Scope::Naked(4), 4),
        names: (&[Quad], &[Naked]),
        lesson: "Four cells of a house have only four candidates between them. Those digits then go from the \
                 rest of the house.",
    },
    Rung {
        title: ("hidden-quad", "Hidden Quad", 37, Grade::Medium),
        limit: List(Scope::Hidden(4), 4),
        names: (&[Quad], &[Hidden]),
        lesson: "Four digits fit in only four cells of a house. Those cells then hold no other digit.",
    },
    Rung {
        title: ("x-wing", "X-Wing", 38, Grade::Hard),
        limit: List(Scope::Fish(2), 2),
        names: (&[XWing], &[]),
        lesson: "Two rows have a digit only in the same two columns, so the digit goes from the rest of those \
                 columns. Rows and columns may change places.",
    },
    Rung {
        title: ("swordfish", "Swordfish", 39, Grade::Hard),
        limit: List(Scope::Fish(3), 3),
        names: (&[Swordfish], &[]),
        lesson: "Three rows have a digit only in the same three columns, so the digit goes from the rest of \
                 those columns. Rows and columns may change places.",
    },
    Rung {
        title: ("skyscraper", "Skyscraper", 40, Grade::Hard),
        limit: Named(Scope::DigitPairs(&[&[SetKind::Row], &[SetKind::Column]]), 2),
        names: (&[Skyscraper], &[]),
        lesson: "Two parallel lines each have two places for a digit, and one place of each lies on the same \
                 cross line. One of the other two places has the digit, so a cell that sees both does not.",
    },
    Rung {
        title: ("kite", "2-String Kite", 41, Grade::Hard),
        limit: Named(Scope::DigitPairs(&[LINES]), 2),
        names: (&[Kite], &[]),
        lesson: "A row and a column each have two places for a digit, and one place of each lies in the same \
                 box. One of the two far ends has the digit, so the cell that sees both does not.",
    },
    Rung {
        title: ("xy-wing", "XY-Wing", 42, Grade::Hard),
        limit: Named(Scope::CellsOfDigits(3, 2), 3),
        names: (&[XyWing], &[]),
        lesson: "A cell with the candidates x and y sees one cell with x and z, and another with y and z. One \
                 of those two is z, so a cell that sees both is not.",
    },
    Rung {
        title: ("turbot-fish", "Turbot Fish", 43, Grade::Hard),
        limit: List(Scope::DigitPairs(&[HOUSES]), 2),
        names: (&[TurbotFish], &[]),
        lesson: "Two houses each have two places for a digit, and a place of one sees a place of the other. \
                 One of the other two places has the digit, so a cell that sees both does not.",
    },
    Rung {
        title: ("xyz-wing", "XYZ-Wing", 44, Grade::Hard),
        limit: Named(Scope::CellsOfDigits(3, 3), 3),
        names: (&[XyzWing], &[]),
        lesson: "A cell with the candidates x, y and z sees one cell with x and z, and another with y and z. \
                 One of the three is z, so a cell that sees them all is not.",
    },
    Rung {
        title: ("unique-rectangle", "Unique Rectangle", 45, Grade::Hard),
        limit: Named(Scope::Rectangles, 4),
        names: (&[UniqueRectangle, AvoidableRectangle, Rectangle], &[Hidden]),
        lesson: "Four cells in two rows, two columns and two boxes cannot hold just two digits, since those \
                 could be swapped to give a second solution.",
    },
    Rung {
        title: ("empty-rectangle", "Empty Rectangle", 46, Grade::Hard),
        limit: Named(Scope::Digit, 2),
        names: (&[EmptyRectangle, TurbotFish, Kite], &[]),
        lesson: "A box has a digit only in one of its rows and one of its columns. One of those lines meets \
                 an end of a line with two places for the digit. The cell where the other meets the far end \
                 does not have the digit.",
    },
    Rung {
        title: ("w-wing", "W-Wing", 47, Grade::Hard),
        limit: Named(Scope::Bridged, 3),
        names: (&[WWing], &[]),
        lesson: "Two cells each have only x and z, and a house's two places for x each see one of them. They \
                 cannot both be x, so a cell that sees both is not z.",
    },
    Rung {
        title: ("finned-x-wing", "Finned X-Wing", 48, Grade::Hard),
        limit: List(Scope::FinnedFish(2), 2),
        names: (&[XWing], &[Finned, Sashimi]),
        lesson: "Two lines would make an X-Wing but for some extra places, the fins, in one box. The digit \
                 goes from the X-Wing's cross lines within that box.",
    },
    Rung {
        title: ("clue-house", "Clue Against a House", 49, Grade::Hard),
        limit: ClueAndSet,
        names: (&[], &[]),
        lesson: "A house has a digit only inside one clue, or has a cell whose few candidates the clue \
                 could use up. Some ways to fill the clue are then impossible, and what all the others \
                 rule out is false.",
    },
    Rung {
        title: ("leftovers", "Law of Leftovers", 50, Grade::Hard),
        limit: List(Scope::Leftovers, 4),
        names: (&[], &[]),
        lesson: "Some neighbouring lines hold the same digits as an equal number of regions. So the cells \
                 that are only in the lines hold the same digits as those that are only in the regions, \
                 and a digit that one part lacks goes from the other.",
    },
    Rung {
        title: ("jellyfish", "Jellyfish", 52, Grade::Hard),
        limit: List(Scope::Fish(4), 4),
        names: (&[Jellyfish], &[]),
        lesson: "Four rows have a digit only in the same four columns, so the digit goes from the rest of \
                 those columns. Rows and columns may change places.",
    },
    Rung {
        title: ("rule-pair", "Two Things Together", 55, Grade::Hard),
        limit: UnderRules(2),
        names: (&[], &[]),
        lesson: "Two clues, cells or houses leave each other only a few choices under the puzzle's own \
                 rules. What all of those choices rule out is false.",
    },
    Rung {
        title: ("bug", "BUG", 56, Grade::Hard),
        limit: List(Scope::Graves, 4),
        names: (&[Bug], &[]),
        lesson: "If every open cell had two candidates, and every digit two places in each house, there could \
                 not be just one solution. So one of the few extra candidates is true.",
    },
    Rung {
        title: ("remote-pair", "Remote Pair", 57, Grade::Expert),
        limit: Chain(Scope::CellsOfDigits(2, 2)),
        names: (&[RemotePair], &[]),
        lesson: "Cells with the same two candidates make a chain, in which the digits alternate. A cell that \
                 sees both ends of an even number of them holds neither digit.",
    },
    Rung {
        title: ("finned-swordfish", "Finned Swordfish", 58, Grade::Expert),
        limit: List(Scope::FinnedFish(3), 3),
        names: (&[Swordfish], &[Finned, Sashimi]),
        lesson: "Three lines would make a Swordfish but for some extra places, the fins, in one box. The \
                 digit goes from the Swordfish's cross lines within that box.",
    },
    Rung {
        title: ("sue-de-coq", "Sue de Coq", 60, Grade::Expert),
        limit: Core(Scope::Crossing),
        names: (&[SueDeCoq], &[]),
        lesson: "Cells where a line crosses a box, with some more in each, have just as many digits as there \
                 are cells. Each digit is used up in the line or in the box, and goes from the rest of that \
                 house.",
    },
    Rung {
        title: ("finned-jellyfish", "Finned Jellyfish", 62, Grade::Expert),
        limit: List(Scope::FinnedFish(4), 4),
        names: (&[Jellyfish], &[Finned, Sashimi]),
        lesson: "Four lines would make a Jellyfish but for some extra places, the fins, in one box. The digit \
                 goes from the Jellyfish's cross lines within that box.",
    },
    Rung {
        title: ("x-chain", "X-Chain", 65, Grade::Expert),
        limit: Chain(Scope::DigitPairs(&[HOUSES])),
        names: (&[XChain, XLoop], &[]),
        lesson: "Houses with two places for one digit follow each other, end to end. If the first place lacks \
                 the digit the last has it, so a cell that sees both ends does not.",
    },
    Rung {
        title: ("xy-chain", "XY-Chain", 66, Grade::Expert),
        limit: Chain(Scope::Within(2, 0)),
        names: (&[XyChain, XyLoop], &[]),
        lesson: "Cells with two candidates follow each other, and each forces the next. If the first is not \
                 some digit the last is, so a cell that sees both ends is not.",
    },
    Rung {
        title: ("aic", "Alternating Inference Chain", 70, Grade::Expert),
        limit: Chain(Scope::Within(2, 2)),
        names: (&[Aic, ContinuousLoop, MWing, SWing, LWing, HWing, BivalueChain], &[]),
        lesson: "Cells with two candidates, and digits with two places, force each other in turn. If one end \
                 is false the other is true, so a candidate that both ends rule out is false.",
    },
    Rung {
        title: ("grouped-aic", "Grouped AIC", 73, Grade::Expert),
        limit: Chain(Scope::Within(2, 9)),
        names: (&[Aic, ContinuousLoop, MWing, SWing, LWing, HWing, WWing, XChain, XLoop, Kite], &[Grouped]),
        lesson: "This is a chain in which a digit's places in one line and one box may act together. A \
                 candidate that both ends rule out is false.",
    },
    Rung {
        title: ("als-xz", "ALS-XZ", 75, Grade::Expert),
        limit: SetChain(Scope::Within(9, 0), 2),
        names: (&[AlsXz, WxyzWing], &[DoublyLinked]),
        lesson: "An almost locked set is some cells of a house with one digit too many. If only one of two \
                 such sets can hold x, the other holds all its other digits. So a cell that sees every z of \
                 both is not z.",
    },
    Rung {
        title: ("als-xy-wing", "ALS-XY-Wing", 77, Grade::Expert),
        limit: SetChain(Scope::Within(9, 0), 3),
        names: (&[AlsXyWing], &[]),
        lesson: "Three almost locked sets, each with one digit more than it has cells, take digits from each \
                 other in turn. One of the outer two holds z, so a cell that sees every z of both is not z.",
    },
    Rung {
        title: ("als-chain", "ALS Chain", 78, Grade::Expert),
        limit: SetChain(Scope::Within(9, 0), usize::MAX),
        names: (&[AlsChain, AlsLoop], &[]),
        lesson: "Almost locked sets, each with one digit more than it has cells, make a chain. A set that \
                 loses a digit holds all its others, and takes one from the next set.",
    },
    Rung {
        title: ("als-aic", "AIC with ALS", 80, Grade::Expert),
        limit: SetChain(Scope::Within(9, 9), usize::MAX),
        names: (&[AicWithAls, ContinuousLoopWithAls], &[]),
        lesson: "This is a chain that also passes through almost locked sets: cells of a house with one digit \
                 too many, which hold all their other digits once they lose one.",
    },
    Rung {
        title: ("death-blossom", "Death Blossom", 82, Grade::Expert),
        limit: Blossom,
        names: (&[DeathBlossom], &[]),
        lesson: "Each candidate of one cell takes a digit from a group of cells that has only one to spare. \
                 Whichever it is, a group then holds z, so a cell that sees every z of the groups is not z.",
    },
    Rung {
        title: ("rule-net", "Short Net", 83, Grade::Expert),
        limit: UnderRules(4),
        names: (&[], &[]),
        lesson: "Suppose that a candidate is true, and follow what it forces through up to four clues, \
                 cells and houses. If one of them cannot be filled, the candidate is false.",
    },
    Rung {
        title: ("forcing-net", "Forcing Net", 85, Grade::Extreme),
        limit: Smallest(NET_TRUTHS),
        names: (&[], &[]),
        lesson: "Suppose that a candidate is true, and follow all that it forces through up to ten cells and \
                 houses. If something is left with no choice, the candidate is false.",
    },
    Rung {
        title: ("tridagon", "Tridagon", 95, Grade::Extreme),
        limit: Tridagons,
        names: (&[Tridagon], &[Extended]),
        lesson: "Twelve cells, on diagonals of four boxes, cannot be filled with just three digits. So one of \
                 their other candidates is true.",
    },
    Rung {
        title: ("exocet", "Exocet", 100, Grade::Extreme),
        limit: Core(Scope::CrossLines),
        names: (&[Exocet], &[Double]),
        lesson: "Whichever digits two base cells of one box hold, three cross lines force the same digits \
                 into two target cells. The targets then hold nothing else.",
    },
    Rung {
        title: ("sk-loop", "SK Loop", 102, Grade::Extreme),
        limit: Core(Scope::RoundPivots),
        names: (&[SkLoop], &[]),
        lesson: "Sixteen cells run round two rows, two columns and four boxes, and pass pairs of digits on. \
                 The digits are used up, and go from the rest of those houses.",
    },
    Rung {
        title: ("msls", "MSLS", 104, Grade::Extreme),
        limit: Rank0(&[SetKind::Cell]),
        names: (&[Msls], &[]),
        lesson: "A block of cells needs exactly as many digits as its rows, columns and boxes can supply. \
                 Those digits then go from the rest of those houses.",
    },
    Rung {
        title: ("multifish", "Multifish", 106, Grade::Extreme),
        limit: Rank0(LINES),
        names: (&[Multifish], &[]),
        lesson: "A few digits each need several lines, and together they have just enough cross lines and \
                 cells. Nothing else fits in those.",
    },
    Rung {
        title: ("any", "Any Logic", 110, Grade::Extreme),
        limit: Smallest(usize::MAX),
        names: (&[], &[]),
        lesson: "No common pattern is left. Some cells and houses, taken together, cannot all be filled if a \
                 certain candidate is true.",
    },
];
