//! The step that a person would find easiest.

use std::num::NonZeroUsize;

use truthlink_patterns::Qualifier::{Finned, Franken, Grouped, Hidden, Mutant, Sashimi};
use truthlink_patterns::chain::StrongLink;
use truthlink_patterns::{Form, Noun, Pattern, Suffix, pattern};
use truthlink_rank::{Logic, Verified, verify, work_out_links};
use truthlink_search::{Mode, Monitor, Options, SearchError, basic_truths, search};
use truthlink_sets::{Candidate, NativeSet, NativeSets, Position, SetKind};

/// The most truths of a familiar pattern. Up to this size, several logics for each elimination are compared.
const FAMILIAR: usize = 4;
const ALTERNATIVES: usize = 3;
/// The limits that are tried next, before the default search.
const LARGER: [usize; 2] = [6, 8];

pub(super) fn easiest(
    position: &Position,
    options: &Options,
    monitor: &dyn Monitor,
) -> Result<Option<Verified>, SearchError> {
    let stop = &|| monitor.stop();
    let proved = |truths: NativeSets| {
        let logic = work_out_links(position, &Logic::new(truths, NativeSets::EMPTY), stop).ok()?;
        verify(position, &logic, stop).ok()
    };
    if let Some(single) = single(position) {
        return Ok(proved(NativeSets::of(single)));
    }
    let easiest = |steps: Vec<Verified>| {
        steps.into_iter().min_by_key(|step| (difficulty(step), -(step.eliminations().len() as i64)))
    };
    if let Some(basic) = easiest(basic_truths(position).into_iter().filter_map(proved).collect()) {
        return Ok(Some(basic));
    }
    let small = (Mode::MaxTruths(FAMILIAR), NonZeroUsize::new(ALTERNATIVES));
    let larger = LARGER.map(Mode::MaxTruths).into_iter().chain([Mode::Default]).map(|mode| (mode, None));
    for (mode, alternatives) in [small].into_iter().chain(larger) {
        let mut options = options.clone();
        (options.mode, options.alternatives) = (mode, alternatives);
        let findings = search(position, &options, monitor)?;
        if !findings.logics.is_empty() || findings.stopped {
            return Ok(easiest(findings.logics.into_iter().map(|found| found.verified).collect()));
        }
    }
    Ok(None)
}

/// The single that is easiest to see: the last cell of a house, then a hidden one in a box, then in a line, and
/// last a naked one. Among equals, the fuller house comes first.
fn single(position: &Position) -> Option<NativeSet> {
    let is_open = |x: &Candidate| !position.filled().contains(x.cell());
    let is_single = |&set: &NativeSet| {
        position.members(set).len() == 1 && position.members(set).iter().all(|x| is_open(&x))
    };
    position.rules().sets().iter().filter(is_single).min_by_key(|set| {
        let (is_naked, open) =
            (set.kind() == SetKind::Cell, position.rules().members(*set).iter().filter(is_open).count());
        (is_naked || open > 1, is_naked, set.kind() != SetKind::Box, open)
    })
}

/// How hard a step is: ten for each truth, and more the further its technique is from what most solvers learn first.
fn difficulty(step: &Verified) -> usize {
    let strangeness = pattern(step).map_or(60, |Pattern { name, form }| {
        let has = |qualifier| usize::from(name.has(qualifier));
        let usual = match (form, name.noun) {
            (Form::Basic, Noun::Claiming) => 1,
            (Form::Basic, _) => 3 * has(Hidden),
            (Form::Fish(_), _) => 8 * (has(Finned) + has(Sashimi)) + 30 * (has(Franken) + has(Mutant)),
            (_, Noun::XyWing | Noun::RemotePair) => 0,
            (_, Noun::XyzWing | Noun::WWing) => 3,
            (_, Noun::Skyscraper | Noun::Kite) => 4,
            (_, Noun::TurbotFish) => 5,
            (_, Noun::EmptyRectangle) => 6,
            (_, Noun::XChain | Noun::XLoop | Noun::XyChain | Noun::XyLoop) => 8,
            _ if matches!(name.suffix, Some(Suffix::Type(_))) => 10,
            (Form::Virtual | Form::Rectangle { .. }, _) => 30,
            (Form::Chain(chain), _) if chain.strong_links.iter().any(StrongLink::is_als) => 30,
            (Form::Chain(_), _) => 18,
            (Form::BentSubset { .. } | Form::SueDeCoq { .. } | Form::AlmostLocked { .. }, _) => 20,
            (Form::Braid, _) => 45,
            _ => 40,
        };
        usual + 10 * has(Grouped)
    });
    10 * step.logic().size() + strangeness
}
