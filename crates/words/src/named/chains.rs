//! Chains and loops.

use itertools::Itertools;
use truthlink_patterns::Noun;
use truthlink_patterns::chain::Chain;
use truthlink_sets::{Cells, NativeSet, NativeSets};

use super::wording::{Start, Wording, Writer, split};
use crate::phrase::{and, capital, one_of, or};

impl Writer<'_> {
    pub(super) fn chain(&self, chain: &Chain) -> Wording {
        let (name, links) = (self.name, &chain.strong_links);
        let (Some(first), Some(last)) = (links.first(), links.last()) else { return Wording::default() };
        let digits = self.board.inside.digits();
        if name.noun == Noun::RemotePair {
            let order = links.iter().flat_map(|link| link.left.cells()).collect_vec();
            let ends = (first.left | last.right).cells();
            let victims = digits.iter().flat_map(|digit| self.seeing(self.digit_in(digit, ends))).collect();
            let text = format!(
                "{} are each {}, and each sees the next, so the two digits alternate. There is an even number of \
                 them, so the ends differ and hold both digits. So {}.",
                and(&order),
                or(digits),
                self.board.outcome(victims),
            );
            return Wording::opening(format!("{name} on {}.", and(digits)), Start::Any)
                .with(ends, "end")
                .telling(text, victims);
        }
        let on = digits.iter().exactly_one().map(|digit| format!(" on {digit}")).unwrap_or_default();
        let opening = match chain.is_loop {
            true => {
                format!("{name}{on}: a chain that closes on itself, so it runs one way round or the other.")
            }
            false => format!("{name}{on}: a chain, which shows that {}.", one_of(first.left | last.right)),
        };
        let start =
            [first, last].into_iter().find(|link| !link.is_als()).and_then(|link| link.truths.first());
        let sets: NativeSets =
            links.iter().filter(|link| link.is_als()).flat_map(|link| link.truths).collect();
        let ends = if chain.is_loop { Cells::EMPTY } else { (first.left | last.right).cells() };
        Wording::opening(capital(&opening), start.map_or(Start::Any, split))
            .with(ends, "end")
            .with(sets.iter().filter_map(NativeSet::cell).collect(), "set")
    }
}
