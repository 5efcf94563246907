//! What to try after a search that found nothing. Each front end has its own way to write an option.

use truthlink_search::{Findings, MOST_TRUTHS, Mode, Options, Techniques};
use truthlink_sets::SolutionCount;
use truthlink_words::phrase::or;

/// Gives an option of a request, and any value, as its user writes them: `--finish basics` or `finish="basics"`.
pub type SettingSpelling = fn(&str, Option<&str>) -> String;

/// An option as a request has it in JSON.
pub(crate) fn as_in_request(option: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("`{option}`"), |value| format!("`{option}: {value:?}`"))
}

/// The filters that a search has, by their names in a request.
pub(crate) fn filters(options: &Options) -> Vec<&'static str> {
    let filters = [
        ("max_rank", options.max_rank.is_some()),
        ("digits", options.digits.is_some()),
        ("sets", options.kinds.is_some()),
        ("with", !options.with.is_empty()),
        ("without", !options.without.is_empty()),
    ];
    filters.into_iter().filter_map(|(name, is_given)| is_given.then_some(name)).collect()
}

/// A sentence for each change that could give the search a logic.
pub(crate) fn advice(options: &Options, findings: &Findings, spell: SettingSpelling) -> Vec<String> {
    let Options { mode, plain, finish, virtuals, .. } = options;
    if !findings.logics.is_empty() || findings.targets.is_empty() && finish.is_none() {
        return Vec::new();
    }
    let may_be_larger = findings.targets.iter().any(|target| target.at_least <= MOST_TRUTHS);
    let may_finish = finish.is_some() && findings.solutions == SolutionCount::One;
    let (name, filters) = (|option| spell(option, None), filters(options));
    let sentences = [
        findings.stopped.then(|| format!("To search for longer, raise {}.", name("time_limit"))),
        (matches!(mode, Mode::MaxTruths(_)) && may_be_larger)
            .then(|| format!("To allow larger logics, raise {}.", name("max_truths"))),
        (*mode == Mode::Default && may_be_larger && !findings.stopped)
            .then(|| format!("To allow logics of any size, try {}.", name("all"))),
        (!filters.is_empty())
            .then(|| format!("To filter less, leave out {}.", or(filters.iter().copied().map(name)))),
        plain.then(|| format!("To allow logics that need a case split, leave out {}.", name("plain"))),
        (may_finish && *finish == Some(Techniques::Singles)).then(|| {
            format!(
                "To let locked candidates and subsets help to finish, try {}.",
                spell("finish", Some("basics"))
            )
        }),
        (may_finish && virtuals.is_empty()).then(|| {
            format!("To use unique rectangles and BUGs too, try {}.", spell("virtual", Some("uniqueness")))
        }),
        may_finish.then(|| "For a path of several steps, use solve in place of search.".to_owned()),
    ];
    sentences.into_iter().flatten().collect()
}
