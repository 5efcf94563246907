//! What a diagram shows: a bar for each set, and the marks on each candidate.

use itertools::Itertools;
use truthlink_rank::{Link, Reason, Truth, Verified};
use truthlink_sets::{Candidate, Candidates, Cell, Cells, Rules, Sum};
use truthlink_words::Illustration;

use crate::look::{Kind, Look, Mark, Role};
use crate::{Diagram, Focus};

/// More virtual truths than this, or more virtual links, would only black out the grid.
pub const MOST_VIRTUAL: usize = 12;

/// A set, and the candidates that it is drawn through.
pub struct Bar {
    pub name: String,
    pub look: Look,
    pub members: Candidates,
}

/// What a logic or a passage takes from a variant's clues.
#[derive(Default)]
pub struct Used {
    /// The cells of its clues and sums.
    pub cells: Cells,
    /// Its clues, and those that its sums come from.
    pub clues: Vec<usize>,
    /// For each sum, the cells of the houses that it adds up.
    pub areas: Vec<Cells>,
}

pub struct Scene {
    pub rules: &'static Rules,
    /// Truths, and then links.
    pub bars: Vec<Bar>,
    /// The digits that are drawn small.
    pub pencilmarks: Candidates,
    pub givens: Candidates,
    pub placed: Candidates,
    /// The solved cells of a position whose givens are not known.
    pub solved: Candidates,
    pub marks: Vec<(Mark, Candidates)>,
    /// The cells of the patterns and cages that its virtual sets rest on.
    pub pattern: Cells,
    pub used: Used,
    /// Whether it is a puzzle with no pencilmarks.
    pub is_unmarked: bool,
    /// Whether it is a game, whose digits and pencilmarks must be easy to read.
    pub is_played: bool,
    /// The roles that a passage in words gives to cells.
    pub labels: Vec<(Cell, String)>,
    /// Whether it is of such a passage, so that its legend must be plain too.
    pub is_in_words: bool,
}

impl Scene {
    pub fn new(diagram: &Diagram<'_>) -> Self {
        let position = diagram.position;
        let (bars, marks, labels) = match diagram.passage {
            Some((picture, _)) => {
                (bars_of_passage(diagram, picture), marks_of_passage(picture), picture.labels.clone())
            }
            None => (bars(diagram), marks(diagram), Vec::new()),
        };
        let marks = marks.into_iter().map(|(mark, on)| (mark, on & position.candidates())).collect();
        let (none, pattern) = (Candidates::EMPTY, pattern(diagram));
        let mut scene = Self {
            rules: position.rules(),
            bars,
            marks,
            pattern,
            used: used(diagram),
            is_unmarked: false,
            is_played: diagram.notes.is_some(),
            labels,
            is_in_words: diagram.passage.is_some(),
            pencilmarks: none,
            givens: none,
            placed: none,
            solved: none,
        };
        let in_logic = scene.in_logic();
        for candidate in position.candidates() {
            let cell = candidate.cell();
            let is_solved =
                position.filled().contains(cell) || !scene.is_played && position.is_settled(candidate);
            match position.givens() {
                _ if !is_solved || in_logic.contains(candidate) => &mut scene.pencilmarks,
                Some(givens) if givens.contains(cell) => &mut scene.givens,
                None if !scene.is_played => &mut scene.solved,
                _ => &mut scene.placed,
            }
            .insert(candidate);
        }
        scene.pencilmarks &= diagram.notes.unwrap_or_else(Candidates::full);
        let by_digits =
            Candidates::full() - scene.rules.rivals_of_any(scene.givens | scene.placed | scene.solved);
        if diagram.is_bare && position.candidates() == by_digits {
            // A cell that the digits leave one candidate is still the solver's to fill.
            let empty = (Cells::full() - position.filled()).candidates();
            let hidden = if position.filled().is_empty() { Candidates::EMPTY } else { empty };
            (scene.pencilmarks, scene.placed, scene.is_unmarked) = (none, scene.placed - hidden, true);
        }
        scene
    }

    /// The candidates that have a bar or a mark.
    pub fn in_logic(&self) -> Candidates {
        let all = self.bars.iter().map(|bar| bar.members).chain(self.marks.iter().map(|&(_, on)| on));
        all.fold(Candidates::EMPTY, |all, some| all | some)
    }

    pub fn marks_on(&self, candidate: Candidate) -> Vec<Mark> {
        self.marks.iter().filter(|(_, on)| on.contains(candidate)).map(|&(mark, _)| mark).collect()
    }

    /// The look of the most prominent bar through a candidate.
    pub fn look_at(&self, candidate: Candidate) -> Option<Look> {
        let looks = self.bars.iter().filter(|bar| bar.members.contains(candidate)).map(|bar| bar.look);
        looks.max_by_key(|look| (!look.is_faded, look.role, look.kind != Kind::Virtual))
    }
}

fn bars(diagram: &Diagram<'_>) -> Vec<Bar> {
    let Diagram { position, logic, .. } = *diagram;
    let focus = diagram.focus.filter(|focus| !focus.truths.is_empty() || !focus.links.is_empty());
    let shows_truth = |truth: Truth| focus.is_none_or(|focus| focus.truths.contains(&truth));
    let shows_link = |link: Link| focus.is_none_or(|focus| focus.links.contains(&link));
    let chosen = |count: usize, is_shown: &dyn Fn(usize) -> bool| {
        (0..count).sorted_by_cached_key(|&index| !is_shown(index)).take(MOST_VIRTUAL).sorted()
    };
    let truths = chosen(logic.virtual_truths.len(), &|index| shows_truth(Truth::Virtual(index)));
    let links = chosen(logic.virtual_links.len(), &|index| shows_link(Link::Virtual(index)));

    let mut bars = Vec::new();
    for truth in logic.truths.iter().map(Truth::Native).chain(truths.map(Truth::Virtual)) {
        let (kind, as_link) = match truth {
            Truth::Native(set) => (Kind::Native(set.kind()), Some(Link::Native(set))),
            _ => (Kind::Virtual, None),
        };
        let (name, role, is_faded) = match as_link {
            Some(link) if !shows_truth(truth) && shows_link(link) => (link.to_string(), Role::Link, false),
            _ => (truth.to_string(), Role::Truth, !shows_truth(truth)),
        };
        let members = logic.truth_members(position, truth);
        bars.push(Bar { name, look: Look { kind, role, is_faded }, members });
    }
    let reached = logic.candidates(position) | diagram.verified.map(Verified::eliminated).unwrap_or_default();
    for link in logic.links.iter().map(Link::Native).chain(links.map(Link::Virtual)) {
        let (kind, is_rank0) = match link {
            Link::Native(set) => (Kind::Native(set.kind()), diagram.rank0_links.contains(set)),
            Link::Virtual(_) => (Kind::Virtual, false),
        };
        let role = if is_rank0 { Role::Rank0Link } else { Role::Link };
        // A link that joins nothing yet is drawn whole, or it could not be seen.
        let all = logic.link_members(position, link);
        let members = if (all & reached).len() > 1 { all & reached } else { all };
        let look = Look { kind, role, is_faded: !shows_link(link) };
        bars.push(Bar { name: link.to_string(), look, members });
    }
    bars
}

/// Only the sets that a passage uses, and of a link only the candidates that it joins there.
fn bars_of_passage(diagram: &Diagram<'_>, picture: &Illustration) -> Vec<Bar> {
    let Diagram { position, logic, .. } = *diagram;
    let bar =
        |name: String, kind, role, members| Bar { name, look: Look { kind, role, is_faded: false }, members };
    let truths = picture.truths.iter().filter(|truth| !matches!(truth, Truth::Clue(_) | Truth::Sum(_))).map(
        |&truth| {
            let kind = if let Truth::Native(set) = truth { Kind::Native(set.kind()) } else { Kind::Virtual };
            bar(truth.to_string(), kind, Role::Truth, logic.truth_members(position, truth))
        },
    );
    let mut bars = truths.collect_vec();
    let mut shown =
        bars.iter().fold(picture.on | picture.off | picture.victims, |all, bar| all | bar.members);
    let labelled: Cells = picture.labels.iter().map(|&(cell, _)| cell).collect();
    shown.extend(logic.candidates(position).iter().filter(|x| labelled.contains(x.cell())));
    for &link in picture.links.iter().unique() {
        let (kind, is_truth) = match link {
            Link::Native(set) => (Kind::Native(set.kind()), picture.truths.contains(&Truth::Native(set))),
            Link::Virtual(_) => (Kind::Virtual, false),
        };
        let all = logic.link_members(position, link);
        let members = if kind == Kind::Virtual { all } else { all & shown };
        bars.extend((!is_truth).then(|| bar(link.to_string(), kind, Role::Link, members)));
    }
    bars
}

fn marks_of_passage(picture: &Illustration) -> Vec<(Mark, Candidates)> {
    vec![(Mark::Elimination, picture.victims), (Mark::Occupied, picture.on), (Mark::Unoccupied, picture.off)]
}

fn marks(diagram: &Diagram<'_>) -> Vec<(Mark, Candidates)> {
    let mut marks = Vec::new();
    if let Some(verified) = diagram.verified {
        let (eliminated, placed) = match diagram.focus {
            Some(focus) => (verified.eliminated() & focus.victims, Candidates::EMPTY),
            None => (verified.eliminated(), verified.placements()),
        };
        // Only the rank theorem makes anything of an elimination inside a truth.
        let inside = if diagram.logic.has_rank() {
            diagram.logic.candidates(diagram.position)
        } else {
            Candidates::EMPTY
        };
        marks.extend([
            (Mark::TruthTriplet, verified.truth_triplets()),
            (Mark::LinkTriplet, verified.link_triplets()),
            (Mark::Elimination, eliminated - inside),
            (Mark::Cannibal, eliminated & inside),
            (Mark::Placement, placed),
        ]);
    }
    if let Some(&Focus { occupied, unoccupied, fins, .. }) = diagram.focus {
        marks.extend([(Mark::Occupied, occupied), (Mark::Unoccupied, unoccupied), (Mark::Fin, fins)]);
    }
    marks
}

fn used(diagram: &Diagram<'_>) -> Used {
    let (Diagram { position, logic, .. }, mut used) = (*diagram, Used::default());
    for truth in
        diagram.passage.map_or_else(|| logic.all_truths().collect(), |(picture, _)| picture.truths.clone())
    {
        match truth {
            Truth::Clue(clue) => used.clues.push(clue),
            Truth::Sum(index) => {
                let Sum { houses, clues, .. } = &logic.sums[index];
                let own =
                    position.rules().houses().filter(|house| houses.contains(&(house.kind, house.index)));
                used.areas.push(own.flat_map(|house| house.cells).collect());
                used.clues.extend(clues);
            }
            _ => continue,
        }
        used.cells |= logic.truth_members(position, truth).cells();
    }
    used
}

fn pattern(diagram: &Diagram<'_>) -> Cells {
    let Diagram { position, logic, .. } = *diagram;
    let truths = logic.virtual_truths.iter().map(|truth| (&truth.because, truth.candidates));
    let links = logic.virtual_links.iter().map(|link| (&link.because, link.candidates));
    let mut pattern = Cells::EMPTY;
    for (because, members) in truths.take(MOST_VIRTUAL).chain(links.take(MOST_VIRTUAL)) {
        match *because {
            Some(Reason::Guardians { of }) => {
                pattern
                    .extend(of.iter().flat_map(|set| position.members(set) - members).map(Candidate::cell));
            }
            Some(Reason::Uniqueness { pattern: deadly }) => {
                pattern.extend(deadly.iter().map(Candidate::cell))
            }
            Some(Reason::Cage { cells, .. }) => pattern |= cells,
            _ => {}
        }
    }
    pattern
}
