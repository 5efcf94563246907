//! The check that a written logic, once read again, makes what it claims.

use truthlink_rank::verify;
use truthlink_sets::{Candidates, Position};

use crate::LogicFile;

/// Whether a logic that was read makes some eliminations. Links that it leaves out may be any.
pub(crate) fn eliminates(file: &LogicFile, position: &Position, claimed: Candidates) -> bool {
    let logic = file.logic();
    let linked = if file.links.is_some() { logic } else { logic.with_every_link(position.rules()) };
    verify(position, &linked, &|| false).is_ok_and(|again| claimed.is_subset(&again.eliminated()))
}
