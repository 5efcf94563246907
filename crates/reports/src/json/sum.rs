//! A derived sum in JSON, as logics and certificates have it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use truthlink_notation::phrases::sum_reason;
use truthlink_notation::read_sum;
use truthlink_sets::Sum;

use super::names::names;

/// The digits of some cells, less those of others, make a value. It is some houses, less some cages and `sum` clues.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SumJson {
    /// The cells that are added.
    #[serde(default)]
    plus: Vec<String>,
    /// The cells that are taken away.
    #[serde(default)]
    minus: Vec<String>,
    /// The total.
    value: i32,
    /// The houses, such as `r1`, `c1`, `b1` and `h1`. `verify` can do without them and the clues.
    #[serde(default)]
    houses: Vec<String>,
    /// The clues, as indexes into the variant's.
    #[serde(default)]
    clues: Vec<usize>,
}

impl SumJson {
    pub fn all(sums: &[Sum]) -> Vec<Self> {
        let new = |sum: &Sum| Self {
            plus: names(sum.plus),
            minus: names(sum.minus),
            value: sum.value,
            houses: names(sum_reason(sum)[0].split_whitespace()),
            clues: sum.clues.clone(),
        };
        sums.iter().map(new).collect()
    }

    pub fn read(all: &[Self]) -> Result<Vec<Sum>, String> {
        if all.len() > Sum::MOST {
            return Err(format!("`sums` is over the limit of {}", Sum::MOST));
        }
        let read = |it: &Self| {
            read_sum(
                &it.plus.join(" "),
                &it.minus.join(" "),
                it.value,
                &it.houses.join(" "),
                it.clues.clone(),
            )
        };
        all.iter().map(read).collect::<Result<_, _>>().map_err(|error| format!("`sums`: {error}"))
    }
}
