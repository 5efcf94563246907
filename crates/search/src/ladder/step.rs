//! One use of a technique, and its check by `rank`.

use truthlink_rank::{Logic, Refusal, Stop, Verified, trim_links, verify};
use truthlink_sets::{Candidates, Conclusion, NativeSets, Position};

use crate::error::SearchError;
use crate::technique::Technique;

/// A logic that a technique allows. It is not yet verified.
#[derive(Clone)]
pub(crate) struct Step {
    pub technique: Technique,
    /// It may have links to spare.
    pub logic: Logic,
    pub eliminated: Candidates,
    /// Whether the links are those to show.
    pub is_trimmed: bool,
}

impl Step {
    pub fn of_verified(technique: Technique, verified: &Verified) -> Self {
        Self {
            technique,
            logic: verified.logic().clone(),
            eliminated: verified.eliminated(),
            is_trimmed: true,
        }
    }

    /// A logic that is not yet known to be of any easier technique.
    pub fn of_any(logic: Logic, eliminated: Candidates) -> Self {
        let technique = Technique::all().next_back().expect("the top technique is any logic");
        Self { technique, logic, eliminated, is_trimmed: false }
    }

    /// The logic with no link to spare, checked by `rank`. `None` if the work was stopped.
    ///
    /// It is an error unless the logic makes its eliminations, and removes only `wrong` candidates.
    pub fn verified(
        &self,
        position: &Position,
        wrong: Candidates,
        stop: Stop<'_>,
    ) -> Result<Option<Verified>, SearchError> {
        let logic =
            if self.is_trimmed { Ok(self.logic.clone()) } else { trim_links(position, &self.logic, stop) };
        match logic.and_then(|logic| verify(position, &logic, stop)) {
            Err(Refusal::Stopped) => Ok(None),
            Ok(verified)
                if self.eliminated.is_subset(&verified.eliminated())
                    && verified.eliminated().is_subset(&wrong) =>
            {
                Ok(Some(verified))
            }
            _ => Err(self.failure(position)),
        }
    }

    /// The same with any spare links left in, which is quicker.
    pub fn with_all_links(
        &self,
        position: &Position,
        wrong: Candidates,
        stop: Stop<'_>,
    ) -> Result<Option<Verified>, SearchError> {
        Self { is_trimmed: true, ..self.clone() }.verified(position, wrong, stop)
    }

    /// What [`verified`](Self::verified) would eliminate, for a step that nobody will read.
    pub fn checked(&self, position: &Position, wrong: Candidates) -> Result<Candidates, SearchError> {
        let rules = position.rules();
        let is_counted_out = |x| {
            let links = rules.sets_of(x).collect::<NativeSets>() - self.logic.truths;
            Logic::new(self.logic.truths, links).is_plain_for(position, x)
        };
        // The rank theorem is enough for one native truth, and far quicker.
        if self.logic.size() == 1
            && self.logic.truths.len() == 1
            && self.eliminated.iter().all(is_counted_out)
        {
            return Ok(self.eliminated);
        }
        let verified = self.with_all_links(position, wrong, &|| false)?;
        verified.map(|verified| verified.eliminated()).ok_or_else(|| self.failure(position))
    }

    fn failure(&self, position: &Position) -> SearchError {
        let mut candidates =
            self.eliminated.iter().chain(self.logic.candidates(position)).chain(position.candidates());
        SearchError::FailedCheck(Conclusion::Elimination(
            candidates.next().expect("a position has a candidate"),
        ))
    }
}
