//! Logic as text: sets, candidates, chains, posts and the RON logic file.
//!
//! Programs use this crate through `truthlink::notation`, and only what that shows is promised.
//!
//! ```
//! use truthlink_notation::{read_sets, write_truths};
//!
//! let truths = read_sets("5N46 1C258 3C258 6C258")?;
//! assert_eq!(truths.len(), 11);
//! assert_eq!(write_truths(truths), "136C258 5N46");
//! # Ok::<(), truthlink_grids::ParseError>(())
//! ```

mod candidate_list;
mod chain;
mod claims;
mod deadly;
mod eureka;
mod filters;
mod logic;
mod logic_file;
mod numbers;
pub mod phrases;
mod posting;
mod prose;
mod read_back;
mod reason;
pub mod rule_names;
mod scope;
mod set_list;

pub use candidate_list::{
    read_candidates, read_conclusions, write_candidates, write_cells, write_conclusions, write_eliminations,
    write_placements,
};
pub use eureka::{EurekaLine, LineForm};
pub use filters::{read_digits, read_kinds};
pub use logic::{Claims, Notation, Written, eureka_lines, write_claims, write_claims_until, write_logic};
pub use logic::{Reading, Solution, Step, as_json, own_position, read_logic, read_solution, read_sum_line};
pub use logic_file::{
    Finish, LogicFile, is_ron, read_logic_file, read_sets_and, read_sum, take_names, write_logic_file,
};
pub use posting::{Markup, write_post};
pub use reason::{read_reason, write_reason};
pub use scope::Scope;
pub use set_list::{read_sets, write_links, write_truths};
