//! Rewriting a position in another form.

use std::fmt;

use truthlink_grids::{PositionForm, read_position, write_position};
use truthlink_sets::{Cells, Position};

/// A position in some form, and what the form does not keep.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conversion {
    /// The position, with a newline at the end.
    pub text: String,
    /// How the text reads back differently. It is empty if nothing is lost.
    pub losses: Vec<Loss>,
}

/// Something that a form does not keep. `Display` says it in a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// So many removed candidates come back.
    Pencilmarks(usize),
    /// The givens are no longer told from the other digits.
    Givens,
    /// The variant's rules are left out.
    Rules,
    /// The position is impossible, and its text will be refused.
    Unreadable,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pencilmarks(1) => {
                f.write_str("this form has no pencilmarks, so 1 removed candidate comes back")
            }
            Self::Pencilmarks(count) => {
                write!(f, "this form has no pencilmarks, so {count} removed candidates come back")
            }
            Self::Givens => {
                f.write_str("this form loses which digits were given, and uniqueness logic uses that")
            }
            Self::Rules => f.write_str("this form has no rules, so it will be read as classic Sudoku"),
            Self::Unreadable => f.write_str("the position is impossible, so this text will not read back"),
        }
    }
}

/// Writes a position in a form, and reads it back to see what is lost.
///
/// ```
/// use truthlink::notation::{PositionForm, read_position};
/// use truthlink::{Loss, convert};
///
/// let puzzle = "........3..1..56...9..4..7......9.5.7...5...8.5.4.2....8..2..9...35..1..6........";
/// let position = read_position(puzzle)?;
/// assert_eq!(convert(&position, PositionForm::Line).text.trim_end(), puzzle);
/// assert_eq!(convert(&position, PositionForm::Grid).losses, [Loss::Givens]);
/// # Ok::<(), truthlink::notation::ParseError>(())
/// ```
pub fn convert(position: &Position, form: PositionForm) -> Conversion {
    let text = write_position(position, form);
    if !position.rules().is_classic() {
        return Conversion { text, losses: vec![Loss::Rules] };
    }
    let Ok(read) = read_position(&text) else { return Conversion { text, losses: vec![Loss::Unreadable] } };
    let restored = (read.candidates() - position.candidates()).len();
    let keeps = |givens: Cells| read.givens().unwrap_or_default() == givens;
    let losses = [
        (restored > 0).then_some(Loss::Pencilmarks(restored)),
        (!position.givens().is_none_or(keeps)).then_some(Loss::Givens),
    ];
    Conversion { text, losses: losses.into_iter().flatten().collect() }
}
