//! Checks a text. Each step of a post is checked in order, in the position that the earlier ones leave.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

use truthlink_grids::ParseError;
use truthlink_notation::{Reading, Solution, as_json, is_ron, read_logic, read_solution};
use truthlink_rank::Stop;
use truthlink_search::{Techniques, simplify};
use truthlink_sets::{Conclusion, Position};

use truthlink_words::argue;

use super::post_report::{CheckedStep, PostReport};
use super::step::{Checked, Checker};
use super::{Basis, VerifyReport, VerifyRequest, logic_json, verify};
use crate::words::{POSTED_HEADING, posted_words};

/// The work for checking all of a post's chains as one logic: a second or two.
const WHOLE_POLLS: u32 = 20_000;
/// How much of a step's first line is quoted.
const QUOTED: usize = 90;

/// Checks whatever a text holds, in the position that is given or else in its own. `None` if it is a logic in RON
/// or JSON that has no position.
///
/// # Errors
/// If a post has no position or no logic, a conclusion has a typo, or a link does not hold.
pub fn verify_post(
    text: &str,
    position: Option<&Position>,
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> Result<Option<PostReport>, ParseError> {
    if let Some(json) = as_json(text) {
        return check_json(&json, position, request, stop);
    }
    let told = text.match_indices(POSTED_HEADING).filter(|_| !is_ron(text) && text.contains("Rules:"));
    let told = Vec::from_iter(
        told.map(|(at, _)| at..text[at..].find("\n\n").map_or(text.len(), |length| at + length)),
    );
    if told.is_empty() {
        return check_text(text, position, request, stop);
    }
    // No grammar reads the words of an argument. They are checked only if they are the words of a logic in the post.
    let blank = |(at, sign): (usize, char)| match sign != '\n' && told.iter().any(|span| span.contains(&at)) {
        true => " ".repeat(sign.len_utf8()),
        false => sign.to_string(),
    };
    let rest: String = text.char_indices().map(blank).collect();
    let Some(mut post) = check_text(&rest, position, request, stop).map_err(|error| error.aligned(text))?
    else {
        return Ok(None);
    };
    let logics = post.reports().filter_map(|report| report.verified().ok());
    let own = Vec::from_iter(logics.filter_map(|verified| posted_words(&argue(verified, stop))));
    for span in told {
        if !own.iter().any(|words| words.split_whitespace().eq(text[span.clone()].split_whitespace())) {
            let line = text[..span.start].matches('\n').count() + 1;
            post.main.file.unread.push(format!(
                "line {line} was not read: the words there are not those of a logic in the post"
            ));
        }
    }
    Ok(Some(post))
}

fn check_text(
    text: &str,
    position: Option<&Position>,
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> Result<Option<PostReport>, ParseError> {
    let Some(solution) = read_solution(text, position)? else {
        let file = read_logic(text, position)?;
        return Ok(file.position.map(|position| PostReport::of(verify(&position, &file, request, stop))));
    };
    let checker = Checker { start: *solution.position(), request, stop };
    let stepwise = check_steps(&solution, &checker);
    // Chains that depend on each other can also be checked as one logic, which works even if the post was cut into
    // steps in a wrong place.
    let is_chains = |report: &PostReport| report.reports().all(|report| report.basis == Basis::AsWritten);
    Ok(Some(match stepwise {
        Ok(report) if report.steps.len() + report.left == 1 && report.main.file.unread.is_empty() => report,
        Ok(report) if report.holds() && !is_chains(&report) => report,
        Ok(report) if report.holds() => match check_whole(&solution, &checker) {
            Some(mut main) => {
                main.file.unread.clear();
                PostReport { main, ..report }
            }
            None => report,
        },
        other => match check_whole(&solution, &checker).filter(VerifyReport::holds) {
            Some(whole) => PostReport::of(whole),
            None => other?,
        },
    }))
}

/// Logics in JSON do not rest on each other, so all are checked.
fn check_json(
    text: &str,
    given: Option<&Position>,
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> Result<Option<PostReport>, ParseError> {
    let (mut steps, mut unread) = (Vec::new(), Vec::new());
    for (line, logic) in logic_json::split_logics(text)? {
        let file = logic_json::read_logic(text, logic, given)?;
        let Some(position) = file.position else { return Ok(None) };
        unread.extend(file.unread.iter().map(|key| format!("line {line}: {key}")));
        let checked =
            Checked { reports: vec![verify(&position, &file, request, stop)], ..Checked::default() };
        steps.push(CheckedStep { line, heading: "a logic in JSON".to_owned(), checked });
    }
    Ok(of_steps(steps, 0, unread))
}

/// `None` if there is no step.
fn of_steps(steps: Vec<CheckedStep>, left: usize, unread: Vec<String>) -> Option<PostReport> {
    let failed = steps.iter().flat_map(|step| &step.checked.reports).find(|report| !report.is_proved());
    let mut main = failed.or(steps.last()?.checked.reports.first())?.clone();
    main.file.unread = unread;
    Some(PostReport { start: main.position, main, steps, left })
}

fn check_steps(solution: &Solution<'_>, checker: &Checker<'_>) -> Result<PostReport, ParseError> {
    let (posted, mut position, asides) = (solution.steps()?, *solution.position(), solution.asides());
    let (mut steps, mut used, mut left) = (Vec::<CheckedStep>::new(), Vec::new(), None);
    for (index, step) in posted.iter().enumerate() {
        let may_simplify = index > 0 || solution.starts_after_basics();
        let in_step = |error: ParseError| if index > 0 { error.in_step(steps.len() + 1) } else { error };
        let checked = checker.check(step, &position, may_simplify).map_err(in_step)?;
        // A bare statement that is not proved is reported as unread. As a failed step, it would stop the later steps
        // from being checked.
        let is_step = |checked: &Checked| checked.is_proved() || !step.is_remark() || posted.len() == 1;
        let Some(checked) = checked.filter(is_step) else { continue };
        for report in &checked.reports {
            position = position.without(position.candidates() - after(report, &asides).candidates());
        }
        used.extend(checked.used.iter().cloned());
        let is_proved = checked.is_proved();
        steps.push(CheckedStep { line: step.line(), heading: quoted(step.heading()), checked });
        if !is_proved {
            left = Some(posted.len() - index - 1);
            break;
        }
    }
    let unread = if left.is_none() { unread(solution, &used, &position) } else { Vec::new() };
    let post = of_steps(steps, left.unwrap_or(0), unread).ok_or_else(|| solution.no_logic())?;
    Ok(PostReport { start: *solution.position(), ..post })
}

/// The position after a step's own conclusions, and after those that the prose mentions and the step proves.
fn after(report: &VerifyReport, asides: &[Conclusion]) -> Position {
    let proved =
        asides.iter().filter(|&&aside| report.verified().is_ok_and(|verified| verified.proves(aside)));
    proved.fold(report.position_after(), |position, &aside| {
        position.without(position.rules().removed_by(aside))
    })
}

/// The parts of a post that were not checked. `end` is the position that its steps leave, and the prose may also state
/// what basics then do.
fn unread(solution: &Solution<'_>, used: &[Range<usize>], end: &Position) -> Vec<String> {
    let simplified = std::cell::LazyCell::new(|| simplify(end, Techniques::Basics));
    solution.unread(used, end, |conclusion| end.shows(conclusion) || simplified.shows(conclusion))
}

/// The report on all of a post as one logic, if that proves all the conclusions that were read.
fn check_whole(solution: &Solution<'_>, checker: &Checker<'_>) -> Option<VerifyReport> {
    let position = solution.position();
    let Ok(Reading::Read { file, used, .. }) = solution.whole().read(position) else { return None };
    let polls = AtomicU32::new(0);
    let stop = || polls.fetch_add(1, Ordering::Relaxed) > WHOLE_POLLS || (checker.stop)();
    let logic = match file.links {
        Some(_) => file.logic(),
        None => truthlink_rank::work_out_links(position, &file.logic(), &stop).ok()?,
    };
    let verified = truthlink_rank::verify(position, &logic, &stop).ok()?;
    let is_proved = file.expect.iter().all(|&conclusion| verified.proves(conclusion));
    let mut report = is_proved
        .then(|| checker.verify(position, &file, Basis::AsWritten))
        .filter(VerifyReport::is_proved)?;
    report.file.unread = unread(solution, &used, &after(&report, &solution.asides()));
    Some(report)
}

/// A line of the user's, short enough to quote, and with nothing that a terminal would obey.
fn quoted(line: &str) -> String {
    let shown: String =
        line.chars().take(QUOTED).map(|sign| if sign.is_control() { ' ' } else { sign }).collect();
    if line.chars().nth(QUOTED).is_some() { shown + "..." } else { shown }
}
