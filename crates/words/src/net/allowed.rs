//! What a clue allows, as steps and as a clause: its combinations, the digits that it must hold, and the limits of its cells.

use itertools::Itertools;
use truthlink_rank::{Claim, Condition, Premise};
use truthlink_sets::{Candidates, Cell, Cells, Digit, Digits};

use crate::board::Board;
use crate::clue::{ClueTruth, Known};
use crate::draft::Draft;
use crate::phrase::{a, and, cells, grouped, one_of, or};

/// More combinations than this are not listed.
const MOST_COMBINATIONS: usize = 8;
/// Nor are the ways to fill more cells than this.
const MOST_CELLS: usize = 6;

pub(super) struct Allowed<'a> {
    board: &'a Board<'a>,
    pub clue: &'a ClueTruth,
    known: Known,
    /// What is to be ruled out, in the clue's cells and outside them. If there is none, the clue has no filling.
    pub struck: Candidates,
    /// The candidates that some filling has.
    left: Candidates,
    /// Groups that every filling meets. Each strikes out some of the candidates outside.
    needs: Vec<Candidates>,
}

/// A clause, and whether it states the limits of the cells, so that the next sentence need not repeat them.
pub(super) struct Clause {
    pub text: String,
    pub has_limits: bool,
    /// The digits that it says are placed.
    pub placed: Candidates,
}

impl<'a> Allowed<'a> {
    pub fn new(board: &'a Board<'a>, index: usize, known: Known, struck: Candidates) -> Self {
        let clue = &board.clues[index];
        let ruled_out = |known: &Known, suspects| clue.ruled_out(known, suspects, &|x| board.seen_by(x));
        let left =
            if struck.is_empty() { struck } else { known.alive - struck - ruled_out(&known, known.alive) };
        let groups = (struck - clue.members).iter().map(|x| board.seen_by(x) & left).unique().collect_vec();
        let is_least =
            |group: &Candidates| groups.iter().all(|other| other == group || !other.is_subset(group));
        let needs = groups.iter().copied().filter(is_least).collect();
        Self { board, clue, known, struck, left, needs }
    }

    /// The cells that lose a candidate, or whose one digit strikes out something outside.
    fn limited(&self) -> Cells {
        let lone = self.needs.iter().filter(|group| group.cells().len() == 1).flat_map(|group| group.cells());
        (self.struck & self.clue.members).cells() | lone.collect()
    }

    /// Adds the steps, given what the known facts rest on. Returns the step that rules the struck candidates out.
    pub fn infer(&self, draft: &mut Draft, when: Condition, mut premises: Vec<Premise>) -> usize {
        premises.extend(self.clue.premises());
        if self.struck.is_empty() {
            return draft.infer(Claim::contradiction().when(when), premises);
        }
        let mut infer = |claim: Claim| Premise::Step(draft.infer(claim.when(when), premises.clone()));
        let mut from =
            vec![infer(Claim::none_of((self.known.alive - self.left) | (self.struck & self.clue.members)))];
        for &group in &self.needs {
            from.push(infer(Claim::at_least(1, group)));
            from.extend(self.board.between(group, self.board.struck_by(group) & self.struck));
        }
        let placed = self.limited().iter().map(|cell| self.left & Cells::of(cell).candidates());
        placed
            .filter(|it| it.len() == 1 && !self.needs.contains(it))
            .for_each(|it| _ = infer(Claim::at_least(1, it)));
        draft.infer(Claim::none_of(self.struck).when(when), from)
    }

    /// `is_bare` says that no cause is given before the clause. `is_hidden` keeps back the limits, which are a hint's move.
    pub fn clause(&self, is_bare: bool, is_hidden: bool) -> Clause {
        let name = &self.clue.name;
        if self.struck.is_empty() {
            return Clause {
                text: format!("{name} cannot be filled"),
                has_limits: false,
                placed: Candidates::EMPTY,
            };
        }
        let all = self.clue.combinations(&self.known, MOST_COMBINATIONS);
        let absent = Digits::full() - self.left.digits();
        let wide = self.needs.iter().copied().filter(|group| group.cells().len() > 1).collect_vec();
        let is_shown = |_: &Vec<Digits>| is_hidden || !wide.is_empty() || self.open().len() > 1;
        // Cells that must hold as many digits as they are need no limits of their own.
        let is_full = |group: &Cells| {
            wide.iter().filter(|it| it.cells() == *group && it.digits().len() == 1).count() == group.len()
        };
        let full: Cells = wide.iter().map(|it| it.cells()).filter(is_full).flatten().collect();
        let (mut limited, mut parts) = (self.limited(), Vec::new());
        let lead = match all.filter(is_shown) {
            Some(all) => {
                // A digit that is in no combination needs no more said.
                limited -=
                    (self.struck & self.clue.members).cells() - (self.struck - absent.candidates()).cells();
                limited
                    .extend(self.needs.iter().filter(|it| it.cells().len() == 1).flat_map(|it| it.cells()));
                Some(self.combinations(&all))
            }
            None => self.ways().or_else(|| self.rest()),
        };
        let has_limits = !is_hidden && limited == self.limited();
        limited -= full;
        let (of_digit, mixed): (Vec<Candidates>, Vec<_>) = wide.iter().partition(|it| it.digits().len() == 1);
        if !of_digit.is_empty() {
            parts.push(self.needed(&of_digit));
        }
        if !is_hidden && !limited.is_empty() {
            parts.push(self.limits(limited));
        }
        // A choice is a list itself, so it stands apart from the list of what is certain.
        let choices = mixed.into_iter().map(|group| format!("either {}", one_of(group)));
        let said =
            (!parts.is_empty()).then(|| parts.join(", and ")).into_iter().chain(choices).join("; and ");
        let text = match (lead, said.is_empty()) {
            (Some(lead), true) => lead,
            (Some(lead), false) => format!("{lead}, so {said}"),
            (None, true) => format!("try the ways to fill {name}"),
            (None, false) => format!("{}by {name}, {said}", self.partner(is_bare)),
        };
        let lone = limited
            .iter()
            .map(|cell| self.left & Cells::of(cell).candidates())
            .filter(|left| left.len() == 1);
        Clause { text, has_limits, placed: lone.filter(|_| !is_hidden).flatten().collect() }
    }

    fn open(&self) -> Cells {
        self.clue.cells.iter().filter(|&cell| self.digits(self.known.alive, cell).len() > 1).collect()
    }

    fn digits(&self, candidates: Candidates, cell: Cell) -> Digits {
        (candidates & Cells::of(cell).candidates()).digits()
    }

    /// Of a clue with two cells, what the position has in the cell that limits the other.
    fn partner(&self, is_bare: bool) -> String {
        match (self.clue.cells - self.limited()).iter().exactly_one() {
            Ok(cell)
                if is_bare
                    && self.clue.cells.len() == 2
                    && self.digits(self.known.alive, cell).len() <= 4 =>
            {
                format!("{cell} is {}, so ", or(self.digits(self.known.alive, cell)))
            }
            _ => String::new(),
        }
    }

    /// The combinations that are left and, if they were only a few more, those that the position alone allows.
    fn combinations(&self, left: &[Digits]) -> String {
        let written = |all: &[Digits]| {
            all.iter().map(|digits| format!("{{{}}}", digits.iter().join(","))).collect_vec()
        };
        let (name, unheld) = (&self.clue.name, Known { held: Vec::new(), ..self.known.clone() });
        match self.clue.combinations(&unheld, MOST_COMBINATIONS).filter(|all| all.len() > left.len()) {
            Some(all) => {
                format!("{name}, which could be {}, can only be {}", or(written(&all)), or(written(left)))
            }
            None => format!("{name} can only be {}", or(written(left))),
        }
    }

    /// The arithmetic for the last open cell of a total.
    fn rest(&self) -> Option<String> {
        let (total, placed) = (self.clue.total?, self.known.alive - self.open().candidates());
        let rest: i32 = placed.iter().map(|x| i32::from(x.digit().number())).sum();
        let name = &self.clue.name;
        (self.open().len() == 1 && placed.len() > 1)
            .then(|| format!("the other cells of {name} make {rest} of its {total}"))
    }

    /// The ways to fill clues that are taken together, if those are few.
    fn ways(&self) -> Option<String> {
        let open = Some(self.open())
            .filter(|open| self.clue.is_joint() && (2..=MOST_CELLS).contains(&open.len()))?;
        let ways = self.clue.ways(&self.known, open, MOST_COMBINATIONS)?;
        let ways = ways.iter().map(|way| way.iter().map(|x| x.digit()).join(""));
        Some(format!("by {}, the cells {} can only read {}", self.clue.name, open.iter().join("-"), or(ways)))
    }

    /// `there is a 3 in r3c2 or r4c2`
    fn needed(&self, groups: &[Candidates]) -> String {
        let places = groups
            .iter()
            .flat_map(|group| Some((group.cells(), group.digits().first()?)))
            .sorted_by_key(|&(_, digit)| digit);
        let placed = grouped(places).into_iter().map(|(group, digits)| match digits[..] {
            [digit] => format!("there is {} in {}", a(digit), self.board.places(group)),
            _ if digits.len() == group.len() => format!("{} hold {}", cells(group, "and"), and(digits)),
            _ => format!("there are {} among {}", and(digits.into_iter().map(a)), cells(group, "and")),
        });
        and(placed)
    }

    /// `r1c2 is at least 3, and r1c3 is 7 or 8`
    fn limits(&self, limited: Cells) -> String {
        let limit = |cell: Cell| {
            let (left, struck) = (self.digits(self.left, cell), self.digits(self.struck, cell));
            let (least, most) = left.iter().map(Digit::number).minmax().into_option().unwrap_or_default();
            let lies = |is_out: &dyn Fn(u8) -> bool| struck.iter().all(|digit| is_out(digit.number()));
            match left.len() {
                1 => or(left),
                _ if self.clue.is_polar && most < 5 && lies(&|digit| digit >= 5) => "low".to_owned(),
                _ if self.clue.is_polar && least > 5 && lies(&|digit| digit <= 5) => "high".to_owned(),
                2 => or(left),
                _ if struck.is_empty() => or(left),
                _ if lies(&|digit| digit < least) => format!("at least {least}"),
                _ if lies(&|digit| digit > most) => format!("at most {most}"),
                _ if lies(&|digit| digit < least || digit > most) => format!("from {least} to {most}"),
                count if count <= struck.len() => or(left),
                _ => format!("not {}", or(struck)),
            }
        };
        let clause = |(limit, group): (String, Vec<Cell>)| {
            let verb = if group.len() == 1 { "is" } else { "are" };
            format!("{} {verb} {limit}", cells(group.into_iter().collect(), "and"))
        };
        and(grouped(limited.iter().map(|cell| (limit(cell), cell))).into_iter().map(clause))
    }
}
