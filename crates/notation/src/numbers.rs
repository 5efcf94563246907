//! Runs of numbers, such as the `258` of `136C258`, and the merging that makes them.

use std::collections::BTreeMap;
use std::fmt;

use truthlink_sets::{Bits, Digit, Digits, Indexed};

/// Some digits, rows, columns or boxes: from zero here, from one in text.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Numbers(Bits<1>);

impl Numbers {
    /// The run of 1 to 9 that starts the text, if there is one, and the rest of the text.
    pub fn split_off(text: &str) -> Option<(Self, &str)> {
        let rest = text.trim_start_matches(|character| Digit::from_char(character).is_some());
        let run = &text[..text.len() - rest.len()];
        let numbers = run.chars().filter_map(Digit::from_char).map(Digit::index).collect();
        (!run.is_empty()).then_some((Self(numbers), rest))
    }

    pub fn iter(self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter()
    }

    pub fn digits(self) -> Digits {
        self.iter().map(Digit::from_index).collect()
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|number| (number + 1).fmt(f))
    }
}

/// Splits some points into products of runs, each point in exactly one, in order of their least points.
///
/// Points that differ on one axis only are merged, an axis at a time. The order of the axes
/// matters, so each of `orders` is tried, and the first that gives the fewest products wins.
pub(crate) fn compress<const N: usize>(
    points: impl Iterator<Item = [usize; N]>,
    orders: &[[usize; N]],
) -> Vec<[Numbers; N]> {
    let singles: Vec<_> = points.map(|point| point.map(|number| Numbers(Bits::of(number)))).collect();
    if singles.len() < 2 {
        return singles;
    }
    let attempts = orders.iter().map(|order| order.iter().copied().fold(singles.clone(), merge));
    let mut products = attempts.min_by_key(Vec::len).unwrap_or_default();
    products.sort_by_key(|product| product.map(|numbers| numbers.0.first()));
    products
}

fn merge<const N: usize>(products: Vec<[Numbers; N]>, axis: usize) -> Vec<[Numbers; N]> {
    let mut merged = BTreeMap::new();
    for product in products {
        let mut others = product;
        others[axis] = Numbers::default();
        merged.entry(others).or_insert(product)[axis].0 |= product[axis].0;
    }
    merged.into_values().collect()
}
