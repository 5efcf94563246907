//! The sentences of a net.
//!
//! A fact says what is ruled out, and then what that leaves: `Then r4c6 is not 5, so box 5 has its 5 in r5c4.`
//! What rules a candidate out is the sentence before, unless a bracket names an earlier one.

use std::rc::Rc;

use itertools::Itertools;
use truthlink_notation::rule_names::ban_rule;
use truthlink_notation::write_cells;
use truthlink_rank::{Link, Truth};
use truthlink_sets::{BanKind, Candidates, Cells, NativeSet, NativeSets, Rules, SetKind};

use super::allowed::Allowed;
use super::facts::{Cause, Fact, Kind};
use crate::board::Board;
use crate::draft::{Draft, Illustration};
use crate::phrase::{all_of, and, capital, cells, compressed, grouped, house, houses, none_of, one_of, or};
use crate::virtuals::{failure, link_name, truth_name};

const RESUMING: &str = "Go on without them.";

#[derive(Default)]
struct Prose {
    text: String,
    /// Whether the text ends in an `If ...` that waits for its `then`.
    is_open: bool,
}

impl Prose {
    /// Adds a sentence after a joining word such as "Then". The first sentence of a passage gets no joining word.
    fn add(&mut self, joint: &str, sentence: &str) {
        self.text += &match (self.is_open, self.text.is_empty()) {
            (true, _) => format!(", then {sentence}."),
            (false, true) => format!("{}.", capital(sentence)),
            (false, false) => format!(" {}.", capital(&format!("{joint}{sentence}"))),
        };
        self.is_open = false;
    }

    fn finish(self) -> String {
        self.text + if self.is_open { ", go on as follows." } else { "" }
    }
}

pub(super) struct Sentences<'a> {
    board: &'a Board<'a>,
    prose: Prose,
    previous: Option<Rc<Fact>>,
    /// The candidates whose loss the previous sentence has stated, as the limits of a clue's cells.
    limited: Candidates,
    /// The digits that the clues' sentences have placed so far.
    placed: Candidates,
    /// The suppositions of the form "any one of these candidates". The text must not name one candidate as the supposed
    /// one.
    shared: Vec<Rc<Fact>>,
}

impl<'a> Sentences<'a> {
    pub fn new(board: &'a Board<'a>, shared: Vec<Rc<Fact>>) -> Self {
        Self {
            board,
            prose: Prose::default(),
            previous: None,
            limited: Candidates::EMPTY,
            placed: Candidates::EMPTY,
            shared,
        }
    }

    fn is_empty(&self) -> bool {
        self.prose.text.is_empty()
    }

    /// Whether this passage could be left out with no loss to the next one.
    pub fn is_idle(&self) -> bool {
        self.is_empty() || self.prose.text == RESUMING
    }

    /// Adds these sentences to the draft, as the passage for the steps since its last passage.
    pub fn say(self, draft: &mut Draft, depth: usize, picture: Illustration) {
        draft.say(depth, self.prose.finish(), picture);
    }

    pub fn add(&mut self, sentence: &str) {
        self.prose.add("", sentence);
    }

    fn begin(&mut self, text: String, is_open: bool, fact: &Rc<Fact>) {
        (self.prose, self.previous) = (Prose { text, is_open }, Some(Rc::clone(fact)));
    }

    pub fn suppose(&mut self, supposed: &Rc<Fact>, what: &str) {
        self.begin(format!("Suppose {what}."), false, supposed);
    }

    /// Starts an "If ..." sentence, which supposes that one of `any_of` is true.
    pub fn open_case(&mut self, supposed: &Rc<Fact>, any_of: Candidates) {
        self.begin(format!("If {}", one_of(any_of)), true, supposed);
    }

    /// Continues a case after an aside has refuted some of its candidates.
    pub fn resume(&mut self, fact: &Rc<Fact>) {
        self.begin(RESUMING.to_owned(), false, fact);
    }

    fn is_previous(&self, cause: &Cause) -> bool {
        self.previous.as_ref().is_some_and(|previous| Rc::ptr_eq(previous, &cause.fact))
    }

    /// How a sentence that follows from some causes is joined to the one before.
    fn joint(&self, causes: &[Cause]) -> &'static str {
        match causes.iter().any(|cause| self.is_previous(cause)) {
            true => "then ",
            false if causes.is_empty() => "now ",
            false => "also, ",
        }
    }

    /// The causes that the text must still mention. An earlier passage or the supposition has stated the others.
    fn unsaid(&self, causes: &[Cause]) -> Vec<Cause> {
        let is_said = |cause: &Cause| match cause.fact.kind {
            Kind::Gone => true,
            Kind::Supposed(_) => cause.fact.holds.is_empty() && self.is_previous(cause) && causes.len() == 1,
            Kind::Clue { .. } => self.is_previous(cause) && cause.struck.is_subset(&self.limited),
            _ => false,
        };
        causes.iter().filter(|cause| !is_said(cause)).cloned().collect()
    }

    /// Why a cause's candidates are out, in brackets, unless the last sentence has just said so.
    fn reason(&self, cause: &Cause) -> String {
        let Fact { kind, holds, .. } = &*cause.fact;
        let links = self.board.links_between(*holds, cause.struck);
        let rule = links.into_iter().find(|link| matches!(link, Link::Virtual(_)));
        let rule = rule.map(|link| format!("by {}", link_name(self.board, link)));
        let is_shared = self.shared.iter().any(|shared| Rc::ptr_eq(shared, &cause.fact));
        let ban = self.ban_of(cause).map(|ban| &self.board.rules().variant().bans[ban]);
        let rule = match ban.map(|ban| (ban, ban.kind)) {
            Some((_, kind @ (BanKind::AntiKnight | BanKind::AntiKing))) => {
                let piece = if kind == BanKind::AntiKing { "king" } else { "knight" };
                if holds.len() == 1 && !is_shared {
                    return format!(" (a {piece}'s move from {})", and(holds.cells()));
                }
                Some(format!("counting a {piece}'s move"))
            }
            Some((ban, _)) => Some(ban_rule(ban)),
            None => rule,
        };
        let fact = match kind {
            _ if self.is_previous(cause) => None,
            Kind::Clue { index, .. } => Some(format!("by {}", self.board.clues[*index].name)),
            Kind::Refuted => Some("see above".to_owned()),
            _ if holds.is_empty() || is_shared => Some("as supposed".to_owned()),
            Kind::Full(link) => Some(format!("by {}", link_name(self.board, *link))),
            _ if holds.len() == 1 => Some(holds.iter().join("")),
            Kind::Subset { .. } => Some(format!("{} in {}", and(holds.digits()), write_cells(holds.cells()))),
            _ => Some(format!("{} in {}", or(holds.digits()), self.places(holds.cells()))),
        };
        match fact.into_iter().chain(rule).join(", ") {
            reason if reason.is_empty() => reason,
            reason => format!(" ({reason})"),
        }
    }

    /// The ban that a cause needs in order to strike out the first of its candidates.
    fn ban_of(&self, Cause { fact, struck }: &Cause) -> Option<usize> {
        let first = Candidates::from_iter(
            struck.first().filter(|_| matches!(fact.kind, Kind::Supposed(_) | Kind::Forced(_))),
        );
        self.board
            .logic
            .bans
            .iter()
            .copied()
            .find(|&ban| !self.board.banned_by(ban, fact.holds, first).is_empty())
    }

    /// Parts a cause by the ban that each of its candidates needs, since each part has its own reason.
    fn by_ban(&self, cause: &Cause) -> Vec<Cause> {
        let part = |struck| Cause { fact: Rc::clone(&cause.fact), struck };
        let bans = cause.struck.iter().map(|x| (self.ban_of(&part(Candidates::of(x))), x));
        grouped(bans).into_iter().map(|(_, struck)| part(struck.into_iter().collect())).collect()
    }

    fn places(&self, cells: Cells) -> String {
        if self.board.is_hint { or(cells) } else { write_cells(cells) }
    }

    /// What some causes rule out: `r3c4 is not 2 or 7 (r1c4=7)`.
    fn ruled_out(&self, causes: &[Cause]) -> String {
        let causes = causes.iter().flat_map(|cause| self.by_ban(cause)).collect_vec();
        let struck: Candidates = causes.iter().flat_map(|cause| cause.struck).collect();
        // A bracket at the very end would seem to speak for the whole list.
        let ordered = causes.iter().sorted_by_key(|cause| self.reason(cause).is_empty());
        let each = |part: &dyn Fn(Candidates) -> String| {
            ordered.clone().map(|cause| part(cause.struck) + &self.reason(cause)).collect_vec()
        };
        match (struck.cells().iter().exactly_one(), struck.digits().iter().exactly_one()) {
            (Ok(cell), _) => format!("{cell} is not {}", or(each(&|part| or(part.digits())))),
            (_, Ok(digit)) if causes.len() > 1 => {
                format!("{digit} is not in {}", or(each(&|part| self.board.places(part.cells()))))
            }
            (_, Ok(digit)) => format!(
                "{} are not {digit}{}",
                compressed(struck.cells(), "and"),
                causes.iter().map(|cause| self.reason(cause)).join("")
            ),
            _ => and(each(&none_of)),
        }
    }

    /// Words what is left of a truth: one candidate, a group, the choices of a split, or nothing. If `is_bare`, the
    /// clause stands alone. Otherwise it follows a clause that says what is ruled out.
    fn clause(&self, truth: Truth, left: Candidates, is_bare: bool) -> String {
        let (places, name) = (self.board.places(left.cells()), truth_name(self.board, truth));
        match truth {
            Truth::Virtual(_) if left.is_empty() => failure(self.board, truth).to_owned(),
            Truth::Virtual(_) | Truth::Clue(_) | Truth::Sum(_) => format!("by {name}, {}", one_of(left)),
            Truth::Native(set) => match (set.digit(), left.len()) {
                (None, 0) if is_bare => format!("{} has no digit left", house(self.board.rules(), set)),
                (None, 0) => "it has no digit left".to_owned(),
                (None, _) if is_bare => one_of(left),
                (None, _) => format!("it is {}", or(left.digits())),
                (Some(digit), 0) => format!("{} has no place for {digit}", house(self.board.rules(), set)),
                (Some(digit), _) => format!("{} has its {digit} in {places}", house(self.board.rules(), set)),
            },
        }
    }

    /// The whole sentence, with what is ruled out.
    fn reasoned(&self, causes: &[Cause], clause: impl Fn(bool) -> String) -> String {
        match &self.unsaid(causes)[..] {
            [] => clause(true),
            causes => format!("{}, so {}", self.ruled_out(causes), clause(false)),
        }
    }

    /// Says what ends a case: the choices of a split, or an emptied truth.
    pub fn left_in(&mut self, truth: Truth, left: Candidates, causes: &[Cause]) {
        let sentence = match truth {
            Truth::Native(set) if set.digit().is_some() && causes.is_empty() && !left.is_empty() => {
                format!(
                    "{} has its {} in {}",
                    house(self.board.rules(), set),
                    and(left.digits()),
                    or(left.cells())
                )
            }
            _ => self.reasoned(causes, |is_bare| self.clause(truth, left, is_bare)),
        };
        self.prose.add(self.joint(causes), &sentence);
    }

    /// Says what a clue allows, after what has happened in its cells. `is_hidden` keeps back a hint's move.
    pub fn clue(&mut self, fact: &Rc<Fact>, allowed: &Allowed<'_>, is_hidden: bool) {
        let is_inside = |Cause { fact, struck }: &Cause| {
            let is_placed =
                fact.holds.len() == 1 && self.shared.iter().all(|shared| !Rc::ptr_eq(shared, fact));
            struck.is_empty() || is_placed && fact.holds.is_subset(&allowed.clue.members)
        };
        // A supposition that strikes out other digits of its own cell has said so.
        let is_said = |cause: &Cause| {
            self.is_previous(cause) && (is_inside(cause) || cause.struck.cells() == cause.fact.holds.cells())
        };
        let unsaid = self.unsaid(&fact.causes).into_iter().filter(|cause| !is_said(cause));
        let (inside, outside): (Vec<_>, Vec<_>) = unsaid.partition(is_inside);
        let given = inside.iter().map(|cause| one_of(cause.fact.holds));
        let reasons = and(given.chain((!outside.is_empty()).then(|| self.ruled_out(&outside))));
        let clause =
            allowed.clause(fact.causes.iter().all(|it| matches!(it.fact.kind, Kind::Gone)), is_hidden);
        // The opening has given the digit of a sum of one cell.
        if self.board.logic.sums.is_empty() || allowed.clue.cells.len() > 1 || self.board.logic.size() > 1 {
            let sentence = if reasons.is_empty() {
                clause.text
            } else {
                format!("{reasons}, so {}", clause.text.replacen(", so ", ". So ", 1))
            };
            self.prose.add(self.joint(&fact.causes), &sentence);
        }
        self.placed |= clause.placed;
        self.limited =
            if clause.has_limits { allowed.struck & allowed.clue.members } else { Candidates::EMPTY };
        self.previous = Some(Rc::clone(fact));
    }

    pub fn fact(&mut self, fact: &Rc<Fact>) {
        if matches!(fact.kind, Kind::Forced(_)) && fact.holds.len() == 1 && fact.holds.is_subset(&self.placed)
        {
            // A clue's sentence has named the digit. Unless that is all it named, what follows must say which it uses.
            if fact.causes.iter().any(|cause| self.is_previous(cause))
                && self.limited.cells() == fact.holds.cells()
            {
                self.pass_over(fact);
            }
            return;
        }
        let clause = |is_bare: bool| match fact.kind {
            Kind::Forced(truth) => self.clause(truth, fact.holds, is_bare),
            Kind::Subset { truths, ref covers } => {
                let struck: Cells =
                    self.unsaid(&fact.causes).iter().flat_map(|cause| cause.struck.cells()).collect();
                subset(
                    self.board.rules(),
                    truths,
                    covers,
                    fact.holds,
                    !is_bare && struck == fact.holds.cells(),
                )
            }
            Kind::Full(link) => {
                format!("{}, which is all that {} allows", all_of(fact.holds), link_name(self.board, link))
            }
            Kind::Gone | Kind::Supposed(_) | Kind::Refuted | Kind::Clue { .. } => String::new(),
        };
        let causes = if matches!(fact.kind, Kind::Full(_)) { &[][..] } else { &fact.causes };
        self.prose.add(self.joint(causes), &self.reasoned(causes, clause));
        self.previous = Some(Rc::clone(fact));
    }

    /// Marks a fact as already stated by the previous passage.
    pub fn pass_over(&mut self, fact: &Rc<Fact>) {
        self.previous = Some(Rc::clone(fact));
    }

    /// Says that the victims are struck out.
    pub fn reach(&mut self, causes: &[Cause]) {
        let unsaid = causes.iter().map(|cause| {
            match self.is_previous(cause) && matches!(cause.fact.kind, Kind::Clue { .. }) {
                true => Cause { struck: cause.struck - self.limited, ..cause.clone() },
                false => cause.clone(),
            }
        });
        match &unsaid.filter(|cause| !cause.struck.is_empty()).collect_vec()[..] {
            [] if self.is_empty() => self.add("its other candidates go"),
            [] => {}
            causes => self.conclude(&self.ruled_out(causes)),
        }
    }

    pub fn conclude(&mut self, outcome: &str) {
        match self.is_empty() {
            true => self.add(&format!("that means that {outcome}")),
            false => self.prose.add("so ", outcome),
        }
    }

    /// Says which house holds a group, where that is all there is to an argument.
    pub fn confine(&mut self, link: NativeSet) {
        self.add(&format!("those cells all lie in {}", house(self.board.rules(), link)));
    }
}

/// Words a subset or a fish. `is_named` says that the sentence has just named all of its cells.
fn subset(
    rules: &Rules,
    truths: NativeSets,
    covers: &[NativeSets],
    holds: Candidates,
    is_named: bool,
) -> String {
    let (digits, own) = (and(holds.digits()), cells(holds.cells(), "and"));
    let links: NativeSets = covers.iter().copied().flatten().collect();
    let has_cell = |sets: NativeSets| sets.iter().any(|set| set.kind() == SetKind::Cell);
    if has_cell(truths) {
        format!(
            "{} can hold only {digits}, and take those from {}",
            if is_named { "they" } else { &own },
            houses(rules, links)
        )
    } else if has_cell(links) {
        format!("{} has {digits} only in {own}, which they fill", houses(rules, truths))
    } else {
        format!(
            "{} have their {digits}s only in {}, and use those up",
            houses(rules, truths),
            houses(rules, covers.first().copied().unwrap_or_default())
        )
    }
}
