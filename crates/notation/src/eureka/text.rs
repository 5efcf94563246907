//! A proof as Eureka's text: a chain, a loop, a kraken's branches, chains within a chain, or a memory chain.

use itertools::Itertools;
use truthlink_patterns::Impossible;
use truthlink_patterns::chain::{Branch, Clause, ClauseKind, Fork, Graph, MemoryProof, Statement, Trail};
use truthlink_rank::{Logic, Reason, Truth};
use truthlink_sets::{Candidates, Cells, Digit, Digits, Position, SetKind};

use crate::candidate_list::candidates;
use crate::write_cells;

/// A term or a chain in brackets. Strong and weak links alternate between the items of a row.
#[derive(Clone)]
enum Item<'a> {
    Term(Statement, &'a Clause),
    Nested(Vec<Item<'a>>),
}

fn reversed(row: Vec<Item<'_>>) -> Vec<Item<'_>> {
    row.into_iter()
        .rev()
        .map(|item| if let Item::Nested(inner) = item { Item::Nested(reversed(inner)) } else { item })
        .collect()
}

/// A branch from its head on, which starts with a weak link.
fn onward<'a>(branch: &Branch<'a>, clause: &'a Clause) -> Vec<Item<'a>> {
    let mut row = vec![Item::Term(branch.head, clause)];
    if let Some((left, fork)) = &branch.next {
        row.push(Item::Term(*left, fork.clause));
        row.extend(either(&fork.branches, fork.clause));
    }
    row
}

/// What follows a strong link: one branch, or a chain in brackets that has them all.
fn either<'a>(branches: &[Branch<'a>], clause: &'a Clause) -> Vec<Item<'a>> {
    match branches {
        [only] => onward(only, clause),
        _ => vec![Item::Nested(chain(branches, clause))],
    }
}

fn chain<'a>(branches: &[Branch<'a>], clause: &'a Clause) -> Vec<Item<'a>> {
    let Some((first, rest)) = branches.split_first() else { return Vec::new() };
    [reversed(onward(first, clause)), either(rest, clause)].concat()
}

fn depth(row: &[Item<'_>]) -> usize {
    row.iter()
        .map(|item| if let Item::Nested(inner) = item { 1 + depth(inner) } else { 0 })
        .max()
        .unwrap_or(0)
}

/// Whether a term stands twice in a row of terms, other than at both ends.
fn comes_back(row: &[Item<'_>]) -> bool {
    let terms = row.iter().filter_map(|item| if let Item::Term(node, _) = item { Some(node) } else { None });
    !terms.dropping_back(1).map(|node| (node.members, node.is_locked)).all_unique()
}

/// The form of a line, the most welcome in a post first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LineForm {
    /// A chain, a loop, a kraken or a named pattern. A chain may recall two terms.
    Plain,
    /// A kraken with memory, a chain that recalls more, or one that comes back to a term.
    Memory,
    /// It has a chain within a chain.
    Nested,
    /// It has a chain within that.
    NestedTwice,
}

/// A proof, laid out in rows.
pub(super) struct Layout<'a> {
    root: &'a Clause,
    /// One row that starts with a strong link, or a kraken's branches, which each start with a weak one.
    rows: Vec<Vec<Item<'a>>>,
    pub victims: Candidates,
    is_loop: bool,
    /// By row, the items that are remembered and those that recall them.
    marked: Vec<Vec<usize>>,
    /// Whether the first item of a row is taken as true, so that its link is weak.
    starts_weak: bool,
}

impl<'a> Layout<'a> {
    /// `wanted` are the eliminations that would be worth closing a loop for.
    pub fn new(graph: &Graph, proof: &Fork<'a>, wanted: Candidates) -> Self {
        let Fork { clause, branches } = proof;
        let rows = match branches.len() {
            2 => vec![chain(branches, clause)],
            _ => branches.iter().map(|branch| onward(branch, clause)).collect(),
        };
        let (victims, starts_weak, marked) = (proof.victims(), rows.len() > 1, vec![Vec::new(); rows.len()]);
        let mut layout = Self { root: clause, rows, victims, is_loop: false, marked, starts_weak };
        if let Some(further) =
            layout.by_loop(graph).filter(|&further| !(further & wanted).is_subset(&layout.victims))
        {
            (layout.victims, layout.is_loop) = (layout.victims | further, true);
        }
        layout
    }

    pub fn with_memory(graph: &Graph, proof: &MemoryProof<'a>) -> Self {
        let first = &proof.trails[0];
        let root = proof.root.unwrap_or_else(|| first.links[0].clause);
        // A chain that starts from the victim need not name the victim, unless a later link recalls it.
        let starts_weak = proof.root.is_some() || first.recalls().iter().any(|&(_, term)| term == 0);
        let skipped = usize::from(!starts_weak);
        let row = |trail: &Trail<'a>| {
            let links = trail.links.iter().flat_map(|link| {
                [graph.any(link.left), link.right].map(|node| Item::Term(node, link.clause))
            });
            [Item::Term(trail.head, root)].into_iter().chain(links).skip(skipped).collect()
        };
        let marks = |trail: &Trail<'a>| {
            trail
                .recalls()
                .into_iter()
                .flat_map(|(link, term)| [2 * link + 1 - skipped, 2 * term - skipped])
                .collect()
        };
        let start = match proof.root {
            Some(_) => Candidates::full(),
            None if starts_weak => first.head.members,
            None => graph.any(first.links[0].left).excluded,
        };
        let ends = proof.trails.iter().filter_map(|trail| trail.true_terms().pop());
        let victims = ends.fold(start, |all, end| all & end.excluded);
        let (rows, marked) = proof.trails.iter().map(|trail| (row(trail), marks(trail))).unzip();
        Self { root, rows, victims, is_loop: false, marked, starts_weak }
    }

    /// What the chain eliminates as a loop, if it is one.
    fn by_loop(&self, graph: &Graph) -> Option<Candidates> {
        let [row] = &self.rows[..] else { return None };
        let term = |item: &Item<'a>| {
            if let Item::Term(node, clause) = *item { Some((node, clause)) } else { None }
        };
        graph.loop_victims(&row.iter().map(term).collect::<Option<Vec<_>>>()?)
    }

    pub fn form(&self) -> LineForm {
        // Each recall marks two items.
        let recalls = self.marked.iter().map(Vec::len).sum::<usize>() / 2;
        match self.rows.iter().map(|row| depth(row)).max() {
            Some(2..) => LineForm::NestedTwice,
            Some(1) => LineForm::Nested,
            _ if self.rows.iter().any(|row| comes_back(row)) => LineForm::Memory,
            _ if recalls > if self.rows.len() == 1 { 2 } else { 0 } => LineForm::Memory,
            _ => LineForm::Plain,
        }
    }

    /// Whether it is one term with no link, as a rectangle of type 1 is.
    pub fn is_statement(&self) -> bool {
        matches!(&self.rows[..], [row] if row.len() == 1)
    }

    /// Its text up to the conclusion, and the cells of each term, by row.
    pub fn write(&self, logic: &Logic, position: &Position) -> Option<(String, Vec<Vec<Cells>>)> {
        let mut writer = Writer { logic, position, carried: None, terms: Vec::new() };
        if self.is_statement() {
            return Some((writer.pattern(self.root)?, vec![vec![self.root.loose.cells()]]));
        }
        let (mut rows, mut terms) = (Vec::new(), Vec::new());
        for (row, marked) in self.rows.iter().zip(&self.marked) {
            writer.carried = None;
            rows.push(writer.row(row, !self.starts_weak, marked)?);
            terms.push(std::mem::take(&mut writer.terms));
        }
        let has_memory = self.marked.iter().any(|marked| !marked.is_empty());
        Some(match &rows[..] {
            [row] if has_memory => (format!("Memory chain: {row}"), terms),
            [row] => (format!("{row}{}", if self.is_loop { " loop" } else { "" }), terms),
            _ => {
                let (heading, memory) =
                    (writer.heading(self.root)?, if has_memory { ", with memory" } else { "" });
                (format!("Kraken {heading}{memory}\n{}\n", rows.join("\n||\n")), terms)
            }
        })
    }
}

struct Writer<'a> {
    logic: &'a Logic,
    position: &'a Position,
    /// The digit of the previous term, which a term with no digit of its own takes.
    carried: Option<Digit>,
    terms: Vec<Cells>,
}

fn joined(cells: Cells) -> String {
    let (block, lines) = (cells.iter().map(|cell| cell.block()).all_equal_value(), write_cells(cells));
    match block {
        Ok(block) if lines.contains(' ') => {
            format!(
                "b{}p{}",
                block + 1,
                cells.iter().map(|cell| cell.row() % 3 * 3 + cell.column() % 3 + 1).join("")
            )
        }
        _ => lines.replace(' ', "|"),
    }
}

impl Writer<'_> {
    fn row(&mut self, row: &[Item<'_>], starts_strong: bool, marked: &[usize]) -> Option<String> {
        let is_strong = |after: usize| after.is_multiple_of(2) == starts_strong;
        let (mut text, mut at) = (String::new(), 0);
        while let Some(item) = row.get(at) {
            if let Some(before) = at.checked_sub(1) {
                text +=
                    &if is_strong(before) { self.strong_sign(&row[before], item)? } else { " - ".to_owned() };
            }
            let Item::Term(..) = item else {
                let Item::Nested(inner) = item else { return None };
                self.carried = None;
                text += &format!("[{}]", self.row(inner, true, &[])?);
                (self.carried, at) = (None, at + 1);
                continue;
            };
            // Neighbours share brackets if they are in one cell, or are the two sides of one almost locked set.
            let cells = self.cells(item)?;
            let shares = |next: usize| {
                let is_labelled = is_strong(next - 1)
                    && self.strong_sign(&row[next - 1], &row[next]).as_deref() != Some(" = ");
                self.cells(&row[next]) == Some(cells)
                    && !is_labelled
                    && (cells.len() == 1 || is_strong(next - 1))
            };
            let end = (at + 1..row.len()).find(|&next| !shares(next)).unwrap_or(row.len());
            let mut inside = String::new();
            for index in at..end {
                inside += if index == at {
                    ""
                } else if is_strong(index - 1) {
                    "="
                } else {
                    "-"
                };
                let leads_on = index + 1 < row.len() && !is_strong(index);
                let neighbour = if leads_on {
                    row.get(index + 1)
                } else {
                    index.checked_sub(1).and_then(|before| row.get(before))
                };
                inside += &digits(&row[index], neighbour, leads_on);
            }
            let is_repeated = self.carried.is_some_and(|digit| inside == digit.to_string());
            self.carried = inside.chars().next_back().and_then(Digit::from_char);
            // A star follows a true term that is remembered, and leads a false one that recalls it.
            let star = |is_false: bool| {
                if (at..end).any(|index| marked.contains(&index) && is_strong(index) == is_false) {
                    "*"
                } else {
                    ""
                }
            };
            let digits = if is_repeated { String::new() } else { format!("({inside})") };
            text += &format!("{}{digits}{}{}", star(true), joined(cells), star(false));
            self.terms.push(cells);
            at = end;
        }
        Some(text)
    }

    /// The cells that a term is written with: all those of its almost locked set, if that says the same.
    fn cells(&self, item: &Item<'_>) -> Option<Cells> {
        let Item::Term(node, clause) = item else { return None };
        Some(match clause.kind {
            ClauseKind::Naked(cells)
                if candidates(node.members.digits(), cells) & self.position.candidates() == node.members =>
            {
                cells
            }
            _ => node.members.cells(),
        })
    }

    /// A strong link that rests on a pattern names it.
    fn strong_sign(&self, left: &Item<'_>, right: &Item<'_>) -> Option<String> {
        match (left, right) {
            (Item::Term(_, clause), Item::Term(..))
                if matches!(clause.kind, ClauseKind::Truth(Truth::Virtual(_))) =>
            {
                Some(format!(" ={}= ", self.pattern(clause)?))
            }
            _ => Some(" = ".to_owned()),
        }
    }

    /// `UR(12)r48c12`, `BUG+3`, or the same for another pattern that has a term.
    fn pattern(&self, clause: &Clause) -> Option<String> {
        let ClauseKind::Truth(Truth::Virtual(index)) = clause.kind else { return None };
        let truth = &self.logic.virtual_truths[index];
        let named = |label: &str, digits: Digits, cells: Cells| {
            format!("{label}({}){}", digits.iter().join(""), write_cells(cells).replace(' ', ","))
        };
        match *truth.because.as_ref()? {
            Reason::Uniqueness { pattern } => Some(named(
                if pattern.cells().len() == 4 { "UR" } else { "DP" },
                pattern.digits(),
                pattern.cells(),
            )),
            Reason::Bug => Some(format!("BUG+{}", truth.candidates.cells().len())),
            Reason::Guardians { of } => match Impossible::of(self.position, of, truth.candidates)? {
                Impossible::Tridagon(pattern) => Some(named("TH", pattern.digits, pattern.cells)),
                _ => None,
            },
            _ => None,
        }
    }

    /// `row (7)r3c156`
    fn heading(&self, clause: &Clause) -> Option<String> {
        let all = clause.loose | clause.locked.map_or(Candidates::EMPTY, |set| set.members);
        let noun = match clause.kind {
            ClauseKind::Truth(Truth::Native(set)) => match set.kind() {
                SetKind::Row => "row",
                SetKind::Column => "column",
                SetKind::Cell => "cell",
                SetKind::Box => "box",
                SetKind::House => "house",
            },
            ClauseKind::Truth(_) => return self.pattern(clause),
            ClauseKind::Naked(_) | ClauseKind::Hidden => return None,
        };
        Some(format!("{noun} ({}){}", all.digits().iter().join(""), joined(all.cells())))
    }
}

/// A term's digits. In a locked set, the digit that links the term to its neighbour is written on the neighbour's side.
fn digits(item: &Item<'_>, neighbour: Option<&Item<'_>>, is_neighbour_after: bool) -> String {
    let Item::Term(node, _) = item else { return String::new() };
    let linking =
        if let Some(Item::Term(other, _)) = neighbour { other.members.digits() } else { Digits::EMPTY };
    let ordered = node
        .members
        .digits()
        .iter()
        .sorted_by_key(|&digit| node.is_locked && linking.contains(digit) == is_neighbour_after);
    ordered.format(if node.is_locked { "" } else { "|" }).to_string()
}
