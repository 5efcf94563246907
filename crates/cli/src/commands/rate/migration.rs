//! What opens the results of an earlier release, which counted a list's puzzles in another way.
//!
//! A run is resumed with the numbering that its record names, since that decides which puzzles its shard has. Each of
//! those puzzles is read and rated as in a new run.

use std::path::Path;

use serde::{Deserialize, Serialize};
use truthlink_grids::{ListItem, ListSplitter, Regrouper, is_list_entry};

use crate::failure::Failure;
use crate::input::Source;
use crate::lines::Lines;

/// What counts as one of a list's puzzles.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Numbering {
    /// Each line that is neither blank nor a comment, as in the first release, whose records name none.
    #[default]
    Lines,
    /// Each puzzle, on however many lines, and each bad line. Headers and wrappers are not counted.
    /// A line with several puzzles counts as one, and so does a solution that stands alone.
    Puzzles,
    /// The same, but each puzzle of a line counts, and a solution that follows its puzzle does not. A new run has this.
    Regrouped,
}

impl Numbering {
    pub fn is_by_lines(&self) -> bool {
        *self == Self::Lines
    }

    pub fn lines(self, source: Source) -> Result<Lines, Failure> {
        if self.is_by_lines() { Lines::new(source) } else { Lines::new(source)?.or_tags() }
    }

    pub fn push_line(self, splitter: &mut ListSplitter, number: u64, text: String) {
        if !self.is_by_lines() {
            splitter.push_line(number, &text);
        } else if is_list_entry(&text) {
            splitter.push_item(number, Ok(text));
        }
    }

    pub fn pop(self, splitter: &mut ListSplitter, regrouper: &mut Regrouper) -> Option<ListItem> {
        if self == Self::Regrouped { regrouper.pop(splitter) } else { splitter.pop() }
    }

    /// The refusal to merge a shard with others whose numbering gave the list other rows.
    pub fn refusal(path: &Path) -> Failure {
        Failure::bad_input(format!(
            "`{}` has another numbering than the files before it: an earlier release counted this list's puzzles in \
             another way; rate again, into new files, the shards whose record lacks `\"numbering\":\"regrouped\"`",
            path.display()
        ))
    }
}
