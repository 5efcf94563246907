//! The puzzles that benchmarks are run on. They do not come from the command `generate`, so that figures stay comparable
//! when that changes.

use truthlink_sets::{Cell, Indexed, generate};

/// The 81 characters of a seed's puzzle.
pub fn line(seed: u64) -> String {
    let puzzle = generate(seed);
    let mark = |cell| match puzzle.digits(cell).iter().next() {
        Some(digit) if puzzle.filled().contains(cell) => char::from(b'0' + digit.number()),
        _ => '.',
    };
    Cell::all().map(mark).collect()
}
