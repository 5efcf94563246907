//! The passage that leads a long argument: what it shows, and how.

use itertools::Itertools;
use truthlink_sets::Candidates;

use crate::draft::Method;
use crate::phrase::{all_of, none_of};

/// `methods` has the method of each passage that follows. Those are numbered from 2.
pub(crate) fn plan(eliminated: Candidates, placed: Candidates, methods: &[Method]) -> String {
    let mut next = 2;
    let part = |(count, method): (usize, &Method)| {
        let words = match method {
            Method::Pattern => "sets out a pattern",
            Method::Singles => "places singles",
            Method::Chain => "follows what is forced",
            Method::Count => "counts what is needed against the room for it",
            Method::CountByDigits => "counts digit by digit",
            Method::Cases => "tries every case",
        };
        let first = next;
        next += count;
        match count {
            1 => format!("{words} (step {first})"),
            _ => format!("{words} (steps {first} to {})", next - 1),
        }
    };
    let results = [(placed, all_of(placed)), (eliminated, none_of(eliminated))];
    let results =
        results.into_iter().filter(|(candidates, _)| !candidates.is_empty()).map(|(_, result)| result);
    let parts = methods.iter().dedup_with_count().map(part).join(". Then it ");
    format!("This shows that {}. The argument {parts}.", results.format(", and that "))
}
