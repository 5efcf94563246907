//! The game IDs of Simon Tatham's Solo, such as `3x3:a1d9a7c4_2h9...`.
//!
//! Before the colon are the shape of a box and a letter for each further rule. After it, a letter stands for 1 to 26
//! blanks, and `_` parts two givens.

use truthlink_sets::{Cell, Indexed};

use super::rules::{Shared, other_size};
use super::short_form::read_digits;
use super::unpack::damaged;
use crate::{ParseError, pattern};

pub(super) fn read(id: &str) -> Result<Shared, ParseError> {
    let form = pattern!(
        r"^(?<rows>[0-9]{1,2})(?:x(?<columns>[0-9]{1,2}))?(?<rules>[jkx]*)[a-z0-9]*:(?<cells>[a-z0-9_]+)"
    );
    let found = form.captures(id).ok_or_else(damaged)?;
    let number = |name| found.name(name).and_then(|number| number.as_str().parse().ok()).unwrap_or(1);
    let (rows, side): (usize, usize) = (number("rows"), number("rows") * number("columns"));
    if side != 9 {
        return Err(other_size(side, side));
    }
    let expand = |code: u8| match code {
        b'_' => String::new(),
        b'a'..=b'z' => ".".repeat(usize::from(code - b'a') + 1),
        digit => char::from(digit).to_string(),
    };
    let mut shared =
        read_digits(&found["cells"].bytes().take(3 * Cell::COUNT).map(expand).collect::<String>())?;
    shared.has_other_regions = rows != 3 || found["rules"].contains('j');
    if found["rules"].contains('x') {
        _ = shared.variant.add_named("x");
    }
    if found["rules"].contains('k') {
        shared.refuse("killer cages in Solo's form");
    }
    Ok(shared)
}
