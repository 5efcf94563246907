//! Positions as text: lines, grids, links, other programs' files, and lists of those.
//!
//! Readers take text, which [`decode`] makes from a file's bytes. They fail with a [`ParseError`] that points into
//! that text. Programs use this crate through `truthlink::notation`, and only what that shows is promised.
//!
//! `prefilter` skips the text that cannot be a position, `scan` reads each line or `block` of rows that is left, and
//! `puzzles` joins those that show one puzzle. `list` divides a stream of lines into puzzles, and `warnings` tells
//! what was not read. `characters`, `found`, `saved`, `played` and `blame` are what the readers share. Most of the
//! other modules know one form each.

mod blame;
mod block;
mod cells;
mod characters;
mod choose;
mod colour;
mod decode;
mod diagram;
mod error;
mod found;
mod grid;
mod grid_row;
mod hodoku;
mod links;
mod list;
mod list_line;
mod marked_grid;
mod marks;
mod moves;
mod noted;
mod one_line;
mod opensudoku;
mod played;
mod prefilter;
mod puzzles;
mod regexes;
mod regroup;
mod saved;
mod scan;
mod sheet;
mod spaced;
mod sudokuwiki;
mod variant;
mod warnings;
mod write;
mod written_rules;

pub use choose::{
    Chosen, choose_position, choose_with_warnings, find_positions, has_link, read_position, rule_spans,
};
pub use colour::{Colour, Role};
pub use decode::{decode, tidy};
pub use error::{ParseError, printable, quoted, read_part, shortened, span_of};
pub use links::{VariantJson, read_variant};
pub use list::{ListItem, ListSplitter};
pub use list_line::{ListEntry, is_list_entry, read_list_line};
pub use marked_grid::{Marks, write_grid, write_lettered_grid};
pub use marks::marked_cells;
pub use regroup::Regrouper;
pub use variant::{read_position_under, with_named_rules, write_f_puzzles, write_json};
pub use warnings::notes_in;
pub use write::{PositionForm, write_givens, write_library_line, write_position};
pub use written_rules::{read_rule_items, rule_items, write_rules};
