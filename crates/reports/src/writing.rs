//! A report's logics in a notation: alone, as a post under the grid, or as a file.

use truthlink_notation::{
    Claims, LogicFile, Markup, Notation, write_claims_until, write_logic, write_logic_file, write_post,
};
use truthlink_rank::{Stop, Verified};
use truthlink_sets::Conclusion;
use truthlink_words::argue;

use crate::words::posted_words;

/// A logic as a RON file that has its position, and expects all that it proves.
pub(crate) fn logic_file(verified: &Verified) -> String {
    let mut file = LogicFile::default().with_logic(verified.logic());
    file.position = Some(*verified.position());
    file.expect.extend(verified.eliminated().iter().map(Conclusion::Elimination));
    file.expect.extend(verified.placements().iter().map(Conclusion::Placement));
    write_logic_file(&file)
}

/// The cost in overtime of finding the chain for one of a logic's eliminations.
pub(crate) fn chain_cost(verified: &Verified) -> u64 {
    verified.logic().size().pow(2).div_ceil(30) as u64
}

/// How logics are written for a forum.
#[derive(Clone, Copy, Debug)]
pub struct Writing {
    notation: Notation,
    post: Option<Markup>,
}

impl Writing {
    /// `None` if neither is asked for. A post is in Eureka, unless it is given a notation.
    pub fn new(notation: Option<Notation>, post: Option<Markup>) -> Option<Self> {
        Some(Self { notation: notation.or(post.map(|_| Notation::Eureka))?, post })
    }

    /// The same, but as sets where it would be in Eureka.
    pub(crate) fn without_chains(self) -> Self {
        Self {
            notation: if self.notation == Notation::Eureka { Notation::Xsudo } else { self.notation },
            ..self
        }
    }

    pub(crate) fn is_post(self) -> bool {
        self.post.is_some()
    }

    /// Whether each logic comes with its grid.
    pub(crate) fn has_grid(self) -> bool {
        self.post.is_some() || self.notation == Notation::Xsudo
    }

    /// One logic as whole lines. Only the first of a post has the puzzle's givens.
    pub fn write(self, verified: &Verified, claims: Claims, is_first: bool) -> String {
        self.write_until(verified, claims, is_first, &|| false)
    }

    /// The same, but as sets if `stop` is true before a reading is found.
    pub(crate) fn write_until(
        self,
        verified: &Verified,
        claims: Claims,
        is_first: bool,
        stop: Stop<'_>,
    ) -> String {
        let written = || write_claims_until(verified, self.notation, claims, stop);
        match self.post {
            None if self.notation == Notation::Xsudo => write_logic(verified, self.notation),
            None => written().text,
            Some(markup) => {
                let written = written();
                // A variant's players do not read lists of sets.
                let needs_words = written.is_as_sets() && !verified.position().rules().is_classic();
                let words = needs_words.then(|| posted_words(&argue(verified, stop))).flatten();
                write_post(verified, &written, markup, is_first) + &words.unwrap_or_default()
            }
        }
    }
}
