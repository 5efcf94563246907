//! The short lists that narrow a search: digits, and kinds of set.

use truthlink_grids::ParseError;
use truthlink_sets::{Digit, Digits, SetKind};

/// Reads one or more digits, such as `136`. Commas and spaces between them are ignored.
///
/// # Errors
/// If there is none, or at the first character that is no digit from 1 to 9.
pub fn read_digits(text: &str) -> Result<Digits, ParseError> {
    read_letters(text, Digit::from_char, "expected digits from 1 to 9, such as 136")
}

/// Reads one or more kinds of set, such as `RCB`. Commas and spaces between them are ignored.
///
/// # Errors
/// If there is none, or at the first character that is not one of R, C, B, N and H in either case.
pub fn read_kinds(text: &str) -> Result<Vec<SetKind>, ParseError> {
    read_letters(text, SetKind::from_letter, "expected some of the letters R, C, B, N and H")
}

fn read_letters<T, List: FromIterator<T>>(
    text: &str,
    read: fn(char) -> Option<T>,
    expected: &str,
) -> Result<List, ParseError> {
    let mut letters = text.matches(|character| !", ".contains(character)).peekable();
    letters.peek().ok_or_else(|| ParseError::new(expected))?;
    letters
        .map(|letter| letter.chars().find_map(read).ok_or_else(|| ParseError::at(text, letter, expected)))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_are_ignored_and_a_stray_character_is_pointed_at() {
        assert_eq!(read_digits("1, 36").map(|digits| digits.len()), Ok(3));
        assert_eq!(read_kinds("r,N"), Ok(vec![SetKind::Row, SetKind::Cell]));
        assert_eq!(read_digits("1é0").unwrap_err().span(), Some(1..3));
        assert_eq!(read_kinds(" ,").unwrap_err().span(), None);
    }
}
