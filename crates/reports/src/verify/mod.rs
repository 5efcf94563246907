//! Verifying a logic that someone wrote, and the report of what it proves.

mod analysis;
mod assume;
mod assumptions;
mod diagnosis;
mod json;
mod lines;
mod logic_json;
mod minimize;
mod post;
mod post_report;
mod request;
mod step;
mod text;
mod verdict;
mod warnings;

use truthlink_notation::{Claims, Finish, LogicFile, write_logic_file};
use truthlink_rank::{Logic, Refusal, Stop, Verified, work_out_links};
use truthlink_search::{ExtendError, Techniques, simplify};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Position};

use self::analysis::Analysis;
pub(crate) use self::assume::CaseJson;
pub use self::assume::{AssumeError, CaseReport, assume};
pub(crate) use self::json::CheckedLogicJson;
pub(crate) use self::lines::LineJson;
pub use self::lines::{LineAnswer, verify_line};
pub(crate) use self::logic_json::LogicLine;
pub use self::post::verify_post;
pub use self::post_report::PostReport;
pub(crate) use self::post_report::VerifyJson;
pub use self::request::VerifyRequest;
pub use self::verdict::Verdict;
use self::warnings::Warnings;
use crate::essentials;
use crate::text::SetGroup;
use crate::writing::Writing;

/// What a logic proves, or why it proves nothing.
#[derive(Clone, Debug)]
pub struct VerifyReport {
    file: LogicFile,
    position: Position,
    logic: Logic,
    analysis: Result<Analysis, Refusal>,
    warnings: Warnings,
    basis: Basis,
    /// Whether singles or basics fail to finish the puzzle after it, though its text says that they do.
    is_unfinished: bool,
    writing: Option<Writing>,
}

/// Where a logic came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Basis {
    AsWritten,
    /// A step's wording was not read, and this was found among the sets that it names.
    Found,
    /// A step places digits that singles place after it, and these are their cells.
    Singles,
}

fn finish_name(finish: Finish) -> &'static str {
    if finish == Finish::Singles { "stte" } else { "bte" }
}

fn techniques(finish: Finish) -> Techniques {
    if finish == Finish::Singles { Techniques::Singles } else { Techniques::Basics }
}

/// Works out all that a logic proves in a position, and whether that meets its `expect`.
///
/// Links that the file leaves out are worked out. The file's own position is not consulted, so
/// that a logic can be tried in another. Nothing is proved if no solution of the position meets the logic's assumptions.
/// `stop` is polled often, and cancels the work.
///
/// ```
/// let file = truthlink::notation::read_logic_file(truthlink::example("fata-morgana")?.ron())?;
/// let request = truthlink::VerifyRequest::default();
///
/// let report = truthlink::verify(&file.position.unwrap(), &file, &request, &|| false);
/// assert!(report.holds());
/// assert_eq!(report.permutations(), Some(96));
///
/// let cancelled = truthlink::verify(&file.position.unwrap(), &file, &request, &|| true);
/// assert!(!cancelled.holds());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify(
    position: &Position,
    file: &LogicFile,
    request: &VerifyRequest,
    stop: Stop<'_>,
) -> VerifyReport {
    let linked = match file.links {
        _ if stop() => Err(Refusal::Stopped),
        Some(_) => Ok(file.logic()),
        None => work_out_links(position, &file.logic(), stop),
    };
    let written = linked.clone().unwrap_or_else(|_| file.logic());
    let analysis = linked
        .and_then(|logic| truthlink_rank::verify(position, &logic, stop))
        .and_then(|verified| assumptions::check(position, verified.logic(), stop).map(|()| verified))
        .and_then(|verified| Analysis::new(verified, &file.expect, request, stop));
    let (logic, unused) = match &analysis {
        Ok(analysis) => (analysis.verified.logic().clone(), analysis.unused.clone()),
        Err(_) => (written, SetGroup::default()),
    };
    let warnings = Warnings::new(position, file, &logic, &unused, analysis.as_ref().err());
    let (file, position, basis) = (file.clone(), *position, Basis::AsWritten);
    let mut report = VerifyReport {
        file,
        position,
        logic,
        analysis,
        warnings,
        basis,
        is_unfinished: false,
        writing: Writing::new(request.notation, request.post),
    };
    if let Some(finish) = report.file.finish.filter(|_| report.is_proved()) {
        report.is_unfinished = !simplify(&report.position_after(), techniques(finish)).is_solved();
    }
    report
}

impl VerifyReport {
    /// The logic with all that it proves, or why it proves nothing.
    pub fn verified(&self) -> Result<&Verified, &Refusal> {
        self.analysis.as_ref().map(|analysis| &analysis.verified)
    }

    /// The logic that was checked, with any links that were worked out, even if it was refused.
    pub fn logic(&self) -> &Logic {
        &self.logic
    }

    /// The links that hold a true candidate in every permutation. A refused logic has none.
    pub fn rank0_links(&self) -> NativeSets {
        self.analysis.as_ref().map_or(NativeSets::EMPTY, |analysis| analysis.rank0_links)
    }

    /// Whether the verdict is that it holds.
    pub fn holds(&self) -> bool {
        self.verdict() == Verdict::Holds
    }

    /// It holds if it has a permutation, meets all of its `expect`, was extended if that was asked, and its
    /// text has nothing unread that may be a claim. If its text says `stte` or `bte`, that must be true too.
    pub fn verdict(&self) -> Verdict {
        match self.verified() {
            Err(Refusal::Stopped) => Verdict::Unchecked,
            _ if !self.is_proved() => Verdict::Fails,
            _ if !self.file.unread.is_empty() => Verdict::Unchecked,
            _ => Verdict::Holds,
        }
    }

    /// Whether all that was read of it holds.
    fn is_proved(&self) -> bool {
        self.analysis.is_ok()
            && self.unmet().is_empty()
            && self.not_extended().is_none()
            && !self.is_unfinished
    }

    /// The logic as its text gave it, or as it was found for a step.
    pub fn file(&self) -> &LogicFile {
        &self.file
    }

    /// The position that it was checked in.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What its text claims or, if that is nothing, all that it eliminates.
    fn claimed(&self) -> Vec<Conclusion> {
        match self.verified() {
            Ok(verified) if self.file.expect.is_empty() => {
                verified.eliminated().iter().map(Conclusion::Elimination).collect()
            }
            _ => self.file.expect.clone(),
        }
    }

    /// The position after only the claimed conclusions. A logic may eliminate more than its author noticed, and the
    /// author's later steps still use those candidates.
    fn position_after(&self) -> Position {
        self.claimed().into_iter().fold(self.position, |position, conclusion| {
            position.without(position.rules().removed_by(conclusion))
        })
    }

    /// Why the logic could not be extended, if that was asked.
    pub fn not_extended(&self) -> Option<&ExtendError> {
        self.analysis.as_ref().ok()?.added.as_ref()?.as_ref().err()
    }

    /// Why the logic could not be minimized, if that was asked.
    #[doc(hidden)]
    pub fn not_minimized(&self) -> Option<&str> {
        self.analysis.as_ref().ok()?.dropped.as_ref()?.as_ref().err().copied()
    }

    /// What was expected and is not proved.
    pub fn unmet(&self) -> Vec<Conclusion> {
        let proved = |conclusion| self.verified().is_ok_and(|verified| verified.proves(conclusion));
        self.file.expect.iter().copied().filter(|&conclusion| !proved(conclusion)).collect()
    }

    /// How many permutations the logic has, unless they were not counted to the end.
    pub fn permutations(&self) -> Option<u64> {
        match &self.analysis {
            Ok(analysis) => analysis.permutations,
            Err(Refusal::EmptyTruth(_) | Refusal::NoPermutation) => Some(0),
            Err(_) => None,
        }
    }

    /// The truths' candidates that are in no link.
    fn uncovered(&self) -> Candidates {
        let inside = self.logic.candidates(&self.position).iter().filter(|_| self.logic.has_rank());
        inside
            .filter(|&candidate| self.logic.links_through(self.position.rules(), candidate).next().is_none())
            .collect()
    }

    /// The logic in the notation or as the post that was asked for, with the lines that its `expect` needs.
    /// `None` if it does not hold, so that it is not posted.
    pub fn written(&self) -> Option<String> {
        self.written_in_post(true)
    }

    fn written_in_post(&self, is_first: bool) -> Option<String> {
        let (writing, verified) = (self.writing?, self.verified().ok().filter(|_| self.holds())?);
        let claims = Claims::of(verified, self.file.expect.iter().copied());
        // An author's further steps may speak of candidates that the logic could have removed too.
        let allowed = if self.file.expect.is_empty() { claims.allowed } else { claims.needed };
        // The text claims at least what is needed, and removing more never undoes a finish.
        let finish = self
            .file
            .finish
            .or_else(|| essentials::finish(&self.position, claims.needed).filter(|_| writing.is_post()));
        Some(writing.write(verified, Claims { allowed, finish, ..claims }, is_first))
    }

    /// The logic as a RON file, with the position that it was checked in and any links worked out.
    pub fn ron(&self) -> String {
        let mut file = self.file.clone();
        if self.analysis.is_ok() {
            file = file.with_logic(&self.logic);
        }
        file.position = Some(self.position);
        write_logic_file(&file)
    }
}
