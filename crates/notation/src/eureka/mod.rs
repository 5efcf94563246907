//! Writes a logic in Eureka. `chain` reads it.
//!
//! `patterns` finds the proofs, and `text` writes one.
//! Any two candidates that see each other may be linked, so a chain need not keep to the logic's own links.

mod text;

use itertools::Itertools;
use truthlink_patterns::chain::{Graph, MemoryProof, Trees};
use truthlink_rank::{Stop, Verified};
use truthlink_sets::{Candidates, Cells, Position};

use self::text::Layout;
pub use self::text::LineForm;
use crate::read_back::eliminates;
use crate::{chain, write_cells};

/// The limits on a logic's truths and on a proof's cost. A larger logic has too many almost locked sets to try, and a
/// costlier proof is too hard to read.
const MOST_TRUTHS: usize = 30;
const MOST_COST: usize = 600;
/// A named pattern reads as easily as a chain of five strong links.
const PATTERN_COST: usize = 50;
/// The most extra digits of an almost locked set.
const MOST_EXTRA_DIGITS: usize = 2;
/// How many proofs of one elimination are tried, in case the first does not read back.
const TRIED_PROOFS: usize = 5;

/// One chain, loop or kraken.
#[derive(Clone, Debug)]
pub struct EurekaLine {
    /// Its text up to the conclusion.
    text: String,
    /// Those of the logic's eliminations that this line makes.
    pub victims: Candidates,
    /// Its form.
    pub form: LineForm,
    /// How hard it is to read. A strong link is about 10.
    pub cost: usize,
    /// The cells of each term, for a chain or for each of a kraken's branches.
    pub terms: Vec<Vec<Cells>>,
    /// Whether it is a pattern alone, with no link.
    pub is_statement: bool,
    /// Whether it holds only once the lines before it have made their eliminations.
    pub rests_on_earlier: bool,
}

/// `-36 r9c3, -7 r1c5, r46c4`
pub(crate) fn conclusion(victims: Candidates) -> String {
    let digits = |cell| victims.iter().filter(|x| x.cell() == cell).map(|x| x.digit()).join("");
    let by_digits = victims.cells().iter().into_group_map_by(|&cell| digits(cell));
    let term = |(digits, cells): (String, Vec<_>)| {
        format!("-{digits} {}", write_cells(cells.into_iter().collect()).replace(' ', ", "))
    };
    by_digits.into_iter().sorted().map(term).join(", ")
}

impl EurekaLine {
    /// A named pattern that is written in a form of its own.
    pub(crate) fn of_pattern(victims: Candidates) -> Self {
        let (text, form, terms) = (String::new(), LineForm::Plain, Vec::new());
        Self { text, victims, form, cost: PATTERN_COST, terms, is_statement: true, rests_on_earlier: false }
    }

    /// Its text, claiming those of its victims that are among some candidates.
    pub(crate) fn claiming(&self, claimed: Candidates) -> String {
        let lead = if self.rests_on_earlier { "After that: " } else { "" };
        let gap = if self.text.ends_with('\n') { "" } else { " " };
        format!("{lead}{}{gap}=> {}", self.text, conclusion(self.victims & claimed))
    }

    /// Whether our own parser accepts the line, needs no assumption for it, and finds its victims.
    fn reads_back(&self, position: &Position) -> bool {
        let read = chain::read(&self.claiming(self.victims), position, &[]).ok().flatten();
        read.is_some_and(|(file, _)| {
            file.logic().assumptions().is_empty() && eliminates(&file, position, self.victims)
        })
    }
}

/// The easiest line that stands alone for each of some of a logic's eliminations, where it has one.
///
/// `stop` is polled before each elimination, and leaves the rest with no line.
pub(crate) fn lines(verified: &Verified, wanted: Candidates, stop: Stop<'_>) -> Vec<EurekaLine> {
    lines_in(verified, verified.position(), wanted, stop)
}

fn lines_in(verified: &Verified, position: &Position, wanted: Candidates, stop: Stop<'_>) -> Vec<EurekaLine> {
    if verified.logic().size() > MOST_TRUTHS || stop() {
        return Vec::new();
    }
    let graph =
        Graph::new(position, verified.logic()).with_almost_locked(MOST_EXTRA_DIGITS).with_almost_hidden();
    let (trees, mut lines) = (Trees::new(&graph), Vec::<EurekaLine>::new());
    for victim in (wanted & position.candidates()).iter().take_while(|_| !stop()) {
        let trees =
            trees.proofs(victim).into_iter().map(|(cost, proof)| (cost, Layout::new(&graph, &proof, wanted)));
        let truths = Graph::new(position, verified.logic());
        let with_memory = MemoryProof::all(&truths, victim).into_iter();
        let with_memory = with_memory.map(|(cost, proof)| (cost, Layout::with_memory(&truths, &proof)));
        let proofs = trees
            .chain(with_memory)
            .filter(|&(cost, _)| cost <= MOST_COST)
            .sorted_by_key(|(cost, layout)| (layout.form(), *cost));
        let line = |(cost, layout): (usize, Layout<'_>)| {
            let (text, terms) = layout.write(verified.logic(), position)?;
            let victims = layout.victims & verified.eliminated() & position.candidates();
            Some(EurekaLine {
                text,
                victims,
                form: layout.form(),
                cost,
                terms,
                is_statement: layout.is_statement(),
                rests_on_earlier: false,
            })
        };
        let is_known = |line: &EurekaLine| lines.iter().any(|known| known.text == line.text);
        let best = proofs
            .take(TRIED_PROOFS)
            .filter_map(line)
            .find(|line| is_known(line) || line.is_statement || line.reads_back(position));
        lines.extend(best.filter(|line| !is_known(line)));
    }
    lines
}

/// A small set of easy lines that together make the `needed` eliminations. No line of the set can be left out.
pub(crate) fn covering(verified: &Verified, needed: Candidates, stop: Stop<'_>) -> Option<Vec<EurekaLine>> {
    let (mut position, mut chosen) = (*verified.position(), Vec::new());
    let alone = |wanted| {
        let lines = lines(verified, wanted, stop).into_iter().filter(|line| needed.is_subset(&line.victims));
        lines.min_by_key(|line| (line.form, line.cost))
    };
    // The easiest line for another elimination may make these too.
    let plain = alone(needed).filter(|line| line.form == LineForm::Plain);
    if let Some(line) = plain.or_else(|| alone(verified.eliminated())) {
        return Some(vec![line]);
    }
    while needed.intersects(&position.candidates()) {
        let left = needed & position.candidates();
        let mut found = cheapest_cover(lines_in(verified, &position, left, stop), left);
        if found.is_empty() {
            // What is needed may follow once another of the logic's own candidates has gone.
            let inside = verified.eliminated() & verified.logic().candidates(&position);
            found.push(lines_in(verified, &position, inside, stop).into_iter().min_by_key(|line| line.cost)?);
        }
        let rests_on_earlier = !chosen.is_empty();
        position = position.without(found.iter().flat_map(|line| line.victims).collect());
        chosen.extend(found.into_iter().map(|line| EurekaLine { rests_on_earlier, ..line }));
    }
    Some(chosen)
}

fn cheapest_cover(mut lines: Vec<EurekaLine>, needed: Candidates) -> Vec<EurekaLine> {
    let (mut chosen, mut left) = (Vec::<EurekaLine>::new(), needed);
    lines.sort_by_key(|line| line.cost);
    let price = |line: &EurekaLine, left: Candidates| 100 * line.cost / (line.victims & left).len();
    while let Some(line) =
        lines.iter().filter(|line| line.victims.intersects(&left)).min_by_key(|line| price(line, left))
    {
        left -= line.victims;
        chosen.push(line.clone());
    }
    for at in (0..chosen.len()).rev() {
        let others: Candidates = chosen
            .iter()
            .enumerate()
            .filter(|&(other, _)| other != at)
            .flat_map(|(_, line)| line.victims)
            .collect();
        if (chosen[at].victims & needed).is_subset(&others) {
            chosen.remove(at);
        }
    }
    // A line that removes a candidate which other lines use goes after those lines, so that the lines also hold when
    // applied in order.
    let named: Cells =
        chosen.iter().flat_map(|line| line.terms.iter().flatten()).copied().flatten().collect();
    chosen.sort_by_key(|line| line.victims.cells().intersects(&named));
    chosen
}
