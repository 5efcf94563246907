//! The large named patterns that a puzzle holds once basics have run out.

use std::cmp::Reverse;

use itertools::Itertools;
use truthlink_patterns::Impossible;
use truthlink_rank::Reason;
use truthlink_search::{
    Monitor, Options, SearchError, Technique, Techniques, search_by, simplify, tridagon_guardians,
};
use truthlink_sets::{Candidates, Cells, Digits, NativeSets, Position};

/// The techniques beside the tridagon, each with the fewest truths that count as large. Many an ordinary puzzle has a
/// smaller logic of the same name.
const LARGE: [(&str, usize); 4] = [("exocet", 9), ("sk-loop", 12), ("msls", 12), ("multifish", 12)];

/// One pattern, which `rank` has checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LargePattern {
    /// Its technique.
    pub technique: Technique,
    /// What people call it, such as `Double Exocet`.
    pub name: String,
    /// Its truths. A tridagon's are its twelve cells.
    pub truths: NativeSets,
    /// What it eliminates by itself. A tridagon with scattered guardians eliminates nothing.
    pub eliminated: Candidates,
    /// A tridagon's three digits, and its other candidates, of which one is true.
    pub guarded: Option<(Digits, Candidates)>,
}

/// Of each technique, the pattern that eliminates the most or has the fewest guardians. `None` if the monitor stops the
/// work. Of the options it reads `threads`.
///
/// # Errors
/// If a logic fails its check.
pub fn large_patterns(
    puzzle: &Position,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Option<Vec<LargePattern>>, SearchError> {
    let (position, mut plain) = (simplify(puzzle, Techniques::Basics), Options::default());
    plain.threads = options.threads;
    let by_id = |id| Technique::with_id(id).expect("the ladder has it");
    let mut patterns = Vec::from_iter(tridagon(&position, by_id("tridagon")));
    for (id, fewest_truths) in LARGE.into_iter().filter(|_| !position.is_solved()) {
        let technique = by_id(id);
        let findings = match search_by(&position, technique.into(), &plain, monitor) {
            Err(SearchError::Unsolved) => return Ok(None),
            findings => findings?,
        };
        let large =
            findings.logics.into_iter().filter(|found| found.verified.logic().size() >= fewest_truths);
        let best = large.min_by_key(|found| Reverse(found.verified.eliminated().len()));
        patterns.extend(best.map(|found| LargePattern {
            technique,
            name: found.name.unwrap_or_else(|| technique.name().to_owned()),
            truths: found.verified.logic().truths,
            eliminated: found.verified.eliminated(),
            guarded: None,
        }));
    }
    Ok(Some(patterns).filter(|_| !monitor.stop()))
}

fn tridagon(position: &Position, technique: Technique) -> Option<LargePattern> {
    let by_size = tridagon_guardians(position).into_iter().sorted_by_key(|truth| truth.candidates.len());
    by_size.filter(|truth| truth.is_justified(position)).find_map(|truth| {
        let Some(Reason::Guardians { of: truths }) = truth.because else { return None };
        let Some(Impossible::Tridagon(found)) = Impossible::of(position, truths, truth.candidates) else {
            return None;
        };
        // Most grids have one in which cells lack a digit, and researchers do not count those.
        let is_whole = |cells: Cells| cells.iter().all(|cell| found.digits.is_subset(&position.digits(cell)));
        is_whole(found.cells).then(|| LargePattern {
            technique,
            name: technique.name().to_owned(),
            truths,
            eliminated: position.candidates() & position.rules().rivals_of_all(found.guardians),
            guarded: Some((found.digits, found.guardians)),
        })
    })
}
