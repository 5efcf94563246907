//! The vocabulary of set logic: the 729 candidates, the native sets, the rules that join them, and positions.
//!
//! Rows, columns and boxes count from zero in code, and from one in text.
//!
//! ```
//! use truthlink_sets::{Candidate, NativeSet, Rules};
//!
//! let candidate: Candidate = "r5c4=1".parse()?;
//! let names = Rules::classic().sets_of(candidate).map(|set: NativeSet| set.to_string());
//! assert!(names.eq(["1R5", "1C4", "5N4", "1B5"]));
//! # Ok::<(), truthlink_sets::NameError>(())
//! ```

mod candidate;
mod generate;
mod house;
mod index;
mod mask;
mod name;
mod native;
mod position;
mod random;
mod rules;
mod solutions;
mod symmetry;
mod templates;
mod variant;

pub use candidate::{Candidate, Candidates, Cell, Cells, Conclusion, Digit, Digits};
pub use house::House;
pub use index::Indexed;
pub use mask::Mask;
pub use name::NameError;
pub use native::{NativeSet, NativeSets, SetKind};
pub use position::{Position, PositionError};
pub use rules::Rules;
pub use solutions::{SolutionCount, Solutions};
pub use variant::{Ban, BanKind, Clue, ClueKind, Sum, Variant, VariantError};

// For truthlink's other crates, which are released together with this one. Not promised to programs.
#[doc(hidden)]
pub use self::{
    generate::generate,
    mask::Bits,
    random::{random_below, shuffle},
    symmetry::Symmetry,
    templates::Templates,
    variant::Fillings,
};
