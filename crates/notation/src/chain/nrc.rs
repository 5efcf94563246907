//! Denis Berthier's notation: `{N4 N8}R9C1 — N5R6{C1 C8}` at first, `c3n8{r9 r5} - c3n9{r5 .}` today.
//!
//! Each term is a truth, and lists its left-linking and its right-linking candidate. Any other must
//! see the target (a z-candidate) or an earlier right-linking one (a t-candidate), listed or not.

use std::ops::Range;

use itertools::{Itertools, iproduct};
use truthlink_grids::ParseError;
use truthlink_patterns::chain::Braid;
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Conclusion, NativeSet, NativeSets, Rules, SetKind};

use super::conclusion;
use super::draft::{Draft, describe};
use super::node::{Node, name, seen_by};
use super::scan::{Scanned, Scanner};
use crate::numbers::Numbers;
use crate::write_cells;

struct NrcTerm {
    /// The candidates that match the coordinates outside the braces: nine, or more if only one coordinate is given.
    space: Candidates,
    left: Candidates,
    /// Empty for a dot.
    right: Candidates,
    span: Range<usize>,
}

/// Reads the chain that starts here.
pub(super) fn read(scanner: &mut Scanner, draft: &mut Draft) -> Scanned<()> {
    let start = scanner.at;
    let Some(first) = term(scanner) else { return Ok(None) };
    let mut terms = vec![first];
    let joint = |s: &mut Scanner| s.word(",").or_else(|| s.sign().filter(|is_strong| !is_strong).map(drop));
    while let Some(next) = scanner.attempt(|s| joint(s.gap()).and_then(|()| term(s.gap()))) {
        terms.push(next);
    }
    scanner.finished("a term such as c3n8{r9 r5} or {N4 N8}R9C1")?;
    let expect = conclusion::read(scanner)?;
    if terms.len() == 1 && expect.is_empty() {
        return Ok(None);
    }
    let label =
        scanner.text[scanner.text.floor_char_boundary(start.saturating_sub(20))..start].to_lowercase();
    let label = label.rsplit('\n').next().unwrap_or_default();
    if label.contains("oddagon") {
        // An odd loop's truths overlap and need no order.
        for term in &terms {
            let truth = term.truth(draft)?;
            draft.truths.insert(truth);
        }
        draft.targets(&expect, Candidates::EMPTY).iter().for_each(|target| draft.surround(target));
    } else {
        add(terms, label.contains("braid"), draft, &expect)?;
    }
    draft.conclude(expect);
    Ok(Some(()))
}

fn add(
    mut terms: Vec<NrcTerm>,
    is_braid: bool,
    draft: &mut Draft,
    expect: &[Conclusion],
) -> Result<(), ParseError> {
    // The candidates that must be false, each with its term and the links to earlier terms that would do.
    let mut struck: Vec<(Candidate, usize, NativeSets)> = Vec::new();
    let (mut truths, mut rights) = (Vec::new(), Vec::<Candidates>::new());
    for at in 0..terms.len() {
        let before = terms[..at].last().filter(|_| !is_braid).map(|before| before.node(before.right));
        let term = &mut terms[at];
        term.left = draft.restrict(&term.node(term.left), before.as_ref())?.candidates();
        if !term.right.is_empty() {
            term.right = draft.present(term.right, &term.span)?;
        }
        let (term, is_last) = (&terms[at], at + 1 == terms.len());
        if term.right.is_empty() && !is_last {
            return Err(
                draft.fault(term.span.clone(), "only the last term of a chain can end in a dot".to_owned())
            );
        }
        let truth = term.truth(draft)?;
        let mut others =
            (draft.members(truth) | term.left) - if is_last { Candidates::EMPTY } else { term.right };
        if let Some(before) = before {
            draft.weak(&before, &term.node(term.left))?;
            others -= term.left;
        }
        for other in others {
            let links = rights.iter().filter(|right| !right.contains(other));
            struck.push((other, at, links.flat_map(|right| draft.sets_holding(right.with(other))).collect()));
        }
        if !rights.contains(&term.right) {
            rights.push(term.right);
        }
        truths.push(truth);
    }
    draft.truths.extend(truths.iter().copied());

    let loose = || struck.iter().filter(|(_, _, links)| links.is_empty());
    let is_end = |x, at: usize| at == 0 && terms[0].left.contains(x) || terms[at].right.contains(x);
    let ends: Candidates = loose().filter(|&&(x, at, _)| is_end(x, at)).map(|&(x, ..)| x).collect();
    let reach = seen_by(draft.position.rules(), loose().map(|&(x, ..)| x).collect());
    let targets = draft.targets(expect, reach);
    // If a target does not see an end of the chain, the error is in the conclusion, not in the chain.
    let meant = if expect.is_empty() && targets.is_empty() { draft.position.candidates() } else { targets };
    for target in meant & seen_by(draft.position.rules(), ends) {
        if let Some(&(x, at, _)) = loose().find(|(x, ..)| !draft.position.rules().are_rivals(*x, target)) {
            let [x_name, target] = [x, target].map(|x| name(Candidates::of(x)));
            let unseen = format!("sees neither the target {target} nor an earlier right-linking candidate");
            let message = match terms[at].left.contains(x) {
                true => format!("the weak link to {x_name} does not hold: it {unseen}"),
                false => format!(
                    "the strong link does not hold: {} also has {x_name}, which {unseen}",
                    describe(truths[at])
                ),
            };
            return Err(draft.fault(terms[at].span.clone(), message));
        }
    }
    for &(x, _, links) in &struck {
        if targets.is_empty() {
            draft.require(links);
        }
        for target in targets.without(x) {
            draft.require(links | draft.sets_holding(Candidates::of(x).with(target)));
        }
    }
    Ok(())
}

impl NrcTerm {
    /// The first notation leaves a box unnamed, as in `N5{R7C1 R9C3}`.
    fn truth(&self, draft: &Draft) -> Result<NativeSet, ParseError> {
        let named = self.left | self.right;
        let sets = draft
            .sets_holding(named)
            .iter()
            .filter(|set| draft.position.rules().members(*set).is_subset(&self.space));
        sets.min_by_key(|&set| draft.members(set).len()).ok_or_else(|| {
            let message = format!(
                "the strong link does not hold: no cell, row, column or box has all of {}",
                name(named)
            );
            draft.fault(self.span.clone(), message)
        })
    }

    fn node(&self, group: Candidates) -> Node {
        Node {
            is_remembered: false,
            groups: vec![group],
            cells: group.iter().map(Candidate::cell).collect(),
            span: self.span.clone(),
        }
    }
}

fn term(scanner: &mut Scanner) -> Option<NrcTerm> {
    let start = scanner.at;
    let before = coordinates(scanner);
    scanner.word("{")?;
    let left = coordinates(scanner.blanks())?;
    let right = match scanner.blanks().word(".") {
        Some(()) => Candidates::EMPTY,
        None => coordinates(scanner)?,
    };
    // The position says what the further candidates are, so their list and its marks add nothing.
    scanner.skip(|character| character.is_ascii_alphanumeric() || " #*()@,".contains(character)).word("}")?;
    scanner.word("@");
    let space = before.into_iter().chain(coordinates(scanner)).reduce(|a, b| a & b)?;
    let is_subset = scanner.rest().starts_with('{');
    let is_sane = |side: Candidates| (1..=9).contains(&(side & space).len());
    (!is_subset && is_sane(left) && (right.is_empty() || is_sane(right))).then(|| NrcTerm {
        space,
        left: left & space,
        right: right & space,
        span: scanner.since(start),
    })
}

/// The candidates that match a run of coordinates, such as `b7n5` or `c456`.
fn coordinates(scanner: &mut Scanner) -> Option<Candidates> {
    let coordinate = |s: &mut Scanner| {
        let letter = s.one_of(&['n', 'r', 'c', 'b', 'N', 'R', 'C', 'B'])?;
        let numbers: Numbers = s.numbers()?;
        let sets = iproduct!(0..9, numbers.iter()).map(|(any, number)| match SetKind::from_letter(letter) {
            Some(SetKind::Cell) | None => NativeSet::new(number, SetKind::Row, any),
            Some(house) => NativeSet::new(any, house, number),
        });
        Some(sets.fold(Candidates::EMPTY, |all, set| all | Rules::classic().members(set)))
    };
    std::iter::from_fn(|| scanner.attempt(coordinate)).reduce(|a, b| a & b)
}

/// Writes a braid in today's notation.
pub(crate) fn write(braid: &Braid) -> String {
    let terms = braid.terms.iter().map(|term| {
        let (first, second) = term.truth.numbers();
        let truth = match term.truth.cell() {
            Some(cell) => cell.to_string(),
            None => {
                format!("{}{}n{}", term.truth.kind().letter().to_ascii_lowercase(), second + 1, first + 1)
            }
        };
        let [left, right] = [Candidates::of(term.left), term.right].map(|side| within(term.truth, side));
        format!("{truth}{{{left} {right}}}")
    });
    let victims = braid.eliminations.iter().map(|x| format!("{} ≠ {}", x.cell(), x.digit()));
    format!("{}[{}]: {} ==> {}", braid.kind, braid.terms.len(), terms.format(" - "), victims.format(", "))
}

/// The coordinates that tell some of a truth's candidates from the rest.
fn within(truth: NativeSet, side: Candidates) -> String {
    let numbers = |of: fn(Cell) -> usize| side.iter().map(|x| of(x.cell()) + 1).join("");
    match truth.kind() {
        _ if side.is_empty() => ".".to_owned(),
        SetKind::Cell => format!("n{}", side.iter().map(Candidate::digit).format("")),
        SetKind::Row => format!("c{}", numbers(Cell::column)),
        SetKind::Column => format!("r{}", numbers(Cell::row)),
        SetKind::Box | SetKind::House => write_cells(side.iter().map(Candidate::cell).collect::<Cells>()),
    }
}
