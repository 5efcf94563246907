//! Xsudo's lists of sets: `136C258 5N46` is every pairing of the numbers round each letter.

use itertools::{Itertools, iproduct};
use truthlink_grids::{ParseError, quoted};
use truthlink_sets::{NativeSet, NativeSets, SetKind};

use crate::numbers::{Numbers, compress};

/// Reads a list of sets, split by blanks or commas. Braces and the case of the letters are ignored.
///
/// # Errors
/// At the first word that names no sets.
pub fn read_sets(text: &str) -> Result<NativeSets, ParseError> {
    read_sets_and_repeats(text).map(|(sets, _)| sets)
}

/// A list's sets, and those of them that it names more than once.
pub(crate) fn read_sets_and_repeats(text: &str) -> Result<(NativeSets, NativeSets), ParseError> {
    let words = text.split(|character: char| character.is_whitespace() || ",{}".contains(character));
    let (mut sets, mut repeats) = (NativeSets::EMPTY, NativeSets::EMPTY);
    for word in words.filter(|word| !word.is_empty()) {
        let named = read_name(word).ok_or_else(|| unknown_set(text, word))?;
        repeats |= sets & named;
        sets |= named;
    }
    Ok((sets, repeats))
}

fn read_name(word: &str) -> Option<NativeSets> {
    let (firsts, rest) = Numbers::split_off(word)?;
    let mut rest = rest.chars();
    let kind = SetKind::from_letter(rest.next()?)?;
    if kind == SetKind::House {
        // An extra house has one number, which may pass 9.
        let named = |digit: usize| format!("{}H{}", digit + 1, rest.as_str()).parse::<NativeSet>().ok();
        return firsts.iter().map(named).collect();
    }
    let (seconds, "") = Numbers::split_off(rest.as_str())? else { return None };
    Some(iproduct!(firsts.iter(), seconds.iter()).map(|(a, b)| NativeSet::new(a, kind, b)).collect())
}

fn unknown_set(text: &str, word: &str) -> ParseError {
    let help = match word.parse() {
        Ok(cell) => format!("the cell {cell} is the set {}", NativeSet::of_cell(cell)),
        Err(_) => "1R3, 1C3 and 1B3 are digit 1 in row, column and box 3; 5N4 is the cell r5c4".to_owned(),
    };
    ParseError::at(text, word, format!("{} is not the name of a set", quoted(word))).with_help(help)
}

/// Writes sets as truths, compressed: `136C258 5N46`.
pub fn write_truths(sets: NativeSets) -> String {
    let (extra, classic): (Vec<_>, Vec<_>) = sets.iter().partition(|set| set.kind() == SetKind::House);
    let names = SetKind::ALL.into_iter().flat_map(|kind| {
        let numbers = classic.iter().filter(|set| set.kind() == kind).map(|set| set.numbers().into());
        let products = compress(numbers, &[[1, 0], [0, 1]]).into_iter();
        products.map(move |[firsts, seconds]| format!("{firsts}{}{seconds}", kind.letter()))
    });
    let of_house = |sets: &[NativeSet]| {
        format!("{}H{}", sets.iter().flat_map(|set| set.digit()).join(""), sets[0].numbers().1 + 1)
    };
    names.chain(extra.chunk_by(|one, other| one.numbers().1 == other.numbers().1).map(of_house)).join(" ")
}

/// Writes sets as links, compressed: `1r159 136b5`.
pub fn write_links(sets: NativeSets) -> String {
    write_truths(sets).to_ascii_lowercase()
}
