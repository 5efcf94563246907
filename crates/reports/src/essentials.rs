//! Which of a logic's eliminations matter for what singles or basics then do, and how hard they are to follow.

use truthlink_notation::{Claims, EurekaLine, Finish, LineForm, eureka_lines};
use truthlink_rank::{Stop, Verified};
use truthlink_search::{Reading, Techniques, simplify};
use truthlink_sets::{Candidates, Position};

/// The reading cost of each further line, and the cost for each truth of a logic that has no Eureka form.
const FURTHER_LINE: usize = 15;
const UNWRITTEN_TRUTH: usize = 60;
/// What each worse form adds to the difficulty, which outweighs any length. Several lines are worse than any one.
const WORSE_FORM: usize = 1_000;
const SEVERAL_LINES: usize = WORSE_FORM * (LineForm::NestedTwice as usize + 1);
/// A step after which subsets are still needed is a little harder than one that singles finish.
const BASICS_TO_THE_END: usize = 5;

/// A subset of a logic's eliminations that advances the puzzle as far as all of them do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Essentials {
    pub eliminations: Candidates,
    /// What then finishes the puzzle, if anything does.
    pub finish: Option<Finish>,
    /// How hard they are to follow in Eureka. A strong link is about 10.
    pub difficulty: usize,
    /// The form of the one line that makes them, if one does.
    pub form: Option<LineForm>,
}

/// The lines of a logic that are fit to be a step of a post.
pub(crate) fn readings(verified: &Verified, stop: Stop<'_>) -> Vec<Reading> {
    let lines = eureka_lines(verified, stop).into_iter().filter(|line| line.form < LineForm::NestedTwice);
    lines
        .map(|line| Reading { eliminated: line.victims, awkwardness: line.form as usize, cost: line.cost })
        .collect()
}

/// What finishes the puzzle once some candidates are removed, if anything does.
pub(crate) fn finish(position: &Position, removed: Candidates) -> Option<Finish> {
    let finishes = |&(_, techniques): &(Finish, Techniques)| {
        simplify(&position.without(removed), techniques).is_solved()
    };
    let all = [(Finish::Singles, Techniques::Singles), (Finish::Basics, Techniques::Basics)];
    all.into_iter().find(finishes).map(|(finish, _)| finish)
}

impl Essentials {
    /// For a logic that is followed by some techniques, or by singles if they finish the puzzle.
    pub fn of(verified: &Verified, techniques: Techniques) -> Self {
        Self::until(verified, techniques, &|| false)
    }

    /// The same, but once `stop` is true, the remaining eliminations count as having no Eureka form.
    pub fn until(verified: &Verified, techniques: Techniques, stop: Stop<'_>) -> Self {
        let (position, all) = (verified.position(), verified.eliminated());
        let left =
            |removed: Candidates, techniques| simplify(&position.without(removed), techniques).candidates();
        let (lines, goal) = (eureka_lines(verified, stop), left(all, techniques));
        let difficulty_of = |line: &EurekaLine| {
            let needs_basics = finish(position, line.victims) == Some(Finish::Basics);
            WORSE_FORM * line.form as usize + line.cost + if needs_basics { BASICS_TO_THE_END } else { 0 }
        };
        let enough = lines.iter().filter(|line| left(line.victims, techniques) == goal);
        let easiest = enough.min_by_key(|line| difficulty_of(line));
        let among = easiest.map_or(all, |line| line.victims);
        let finish =
            finish(position, among).filter(|&it| it == Finish::Singles || techniques == Techniques::Basics);

        let techniques = if finish == Some(Finish::Singles) { Techniques::Singles } else { techniques };
        let is_enough = |removed: Candidates| !removed.is_empty() && left(removed, techniques) == goal;
        // Each elimination that is enough alone or, if there is none, some that are enough together.
        let alone: Candidates = among.iter().filter(|&x| is_enough(Candidates::of(x))).collect();
        let drop = |kept: Candidates, x| if is_enough(kept.without(x)) { kept.without(x) } else { kept };
        let eliminations = match easiest {
            // A pattern is known by all that it removes.
            Some(line) if line.is_statement => among,
            _ if alone.is_empty() => among.iter().fold(among, drop),
            _ => alone,
        };
        let difficulty = easiest.map(difficulty_of).unwrap_or_else(|| {
            let for_each = eliminations.iter().map(|x| {
                let own = lines.iter().filter(|line| line.victims.contains(x)).map(|line| line.cost).min();
                own.map(|cost| cost + FURTHER_LINE)
            });
            let unwritten = WORSE_FORM + UNWRITTEN_TRUTH * verified.logic().size();
            SEVERAL_LINES + for_each.sum::<Option<usize>>().unwrap_or(unwritten)
        });
        Self { eliminations, finish, difficulty, form: easiest.map(|line| line.form) }
    }

    pub fn claims(&self) -> Claims {
        Claims { needed: self.eliminations, allowed: self.eliminations, finish: self.finish }
    }
}
