//! Turns a net into steps and passages.
//!
//! Each fact becomes a step, which claims that so many of its candidates are true under the current suppositions. The
//! step cites the fact's truths, its causes, and the links by which the causes strike candidates out. `rank` can check
//! such a step by adding up its premises, so there is no limit on how many it cites.

use std::rc::Rc;

use itertools::Itertools;
use truthlink_rank::{Claim, Condition, Link, Premise, Truth};
use truthlink_sets::{Candidate, Candidates};

use super::allowed::Allowed;
use super::facts::{Cause, Fact, Kind};
use super::sentences::Sentences;
use super::tree::{End, Tree};
use crate::board::Board;
use crate::clue::Known;
use crate::draft::{Draft, Illustration, Method};
use crate::phrase::{all_of, and, cells, none_of, one_of, removes};

/// If this many facts are needed to strike out the victims, the passage does not list those facts.
const SCATTERED: usize = 3;
/// More victims than this are not listed twice.
const MOST_REPEATED: usize = 3;

pub(super) struct Teller<'a> {
    board: &'a Board<'a>,
    victims: Candidates,
    draft: Draft,
    /// The index of the step for each fact that has been written.
    steps: Vec<(Rc<Fact>, usize)>,
    is_scattered: bool,
    /// The suppositions that stand for any one of several candidates.
    shared: Vec<(Rc<Fact>, Candidates)>,
}

/// Where in a tree a case lies.
#[derive(Clone, Copy, Default)]
struct Context {
    when: Condition,
    level: usize,
    depth: usize,
}

/// A case whose steps are written. If the case has no split, its passage is still to be added.
struct Told<'a> {
    step: usize,
    has_failed: bool,
    unsaid: Option<(Sentences<'a>, Illustration)>,
}

impl<'a> Teller<'a> {
    pub fn new(board: &'a Board<'a>, victims: Candidates) -> Self {
        Self {
            board,
            victims,
            draft: Draft::new(board, Method::Chain),
            steps: Vec::new(),
            is_scattered: false,
            shared: Vec::new(),
        }
    }

    /// Writes a tree that supposes nothing at its root.
    pub fn outright(mut self, tree: &Tree) -> Draft {
        if let Some(draft) = self.seen_by_every_case(tree) {
            return draft;
        }
        let causes = tree
            .cases()
            .iter()
            .filter(|(_, case)| matches!(case.end, End::Goal))
            .map(|(_, case)| case.causes.len());
        self.is_scattered = self.board.is_hint || causes.max() >= Some(SCATTERED);
        let told = self.case(tree, Context::default(), self.sentences(), self.picture());
        match told.unsaid {
            Some((sentences, picture)) => sentences.say(&mut self.draft, 0, picture),
            None => {
                let lead = if tree.cases().len() == 2 { "Either way" } else { "In every case" };
                let text = match self.is_scattered {
                    true => self.by_ends(tree),
                    false => format!("{lead}, {}.", self.board.outcome(self.victims)),
                };
                self.draft.say(0, text, self.picture());
            }
        }
        self.draft
    }

    /// Closes a split by saying what each case that can arise has ended in, and the rule by which that removes the victims.
    fn by_ends(&self, tree: &Tree) -> String {
        let cases = tree.cases().iter().filter(|(_, case)| matches!(case.end, End::Goal));
        if cases
            .clone()
            .flat_map(|(_, case)| &case.causes)
            .any(|it| matches!(it.fact.kind, Kind::Clue { .. }))
        {
            return format!("What every case rules out is false, so {}.", self.board.outcome(self.victims));
        }
        let ends = |(_, case): &(Rc<Fact>, Tree)| {
            let facts = case.causes.iter().map(|cause| Rc::clone(&cause.fact));
            facts.filter(|fact| !fact.holds.is_empty()).collect_vec()
        };
        let ends = cases.map(ends).collect_vec();
        let statement = |fact: &Rc<Fact>| match fact.kind {
            Kind::Subset { .. } => {
                format!("{} hold {}", cells(fact.holds.cells(), "and"), and(fact.holds.digits()))
            }
            Kind::Full(_) => all_of(fact.holds),
            _ => one_of(fact.holds),
        };
        let statements = ends.iter().map(|facts| and(facts.iter().map(statement))).unique().collect_vec();
        let outcome = self.board.outcome(self.victims);
        let digits = ends.iter().flatten().fold(self.victims, |all, fact| all | fact.holds).digits();
        let all = if statements.len() == 2 { "both ends" } else { "all of those" };
        let rule = match digits.iter().exactly_one() {
            Ok(digit) => format!("A cell that sees {all} cannot be {digit}"),
            Err(_) => format!("A candidate that {all} rule out is false"),
        };
        match statements.len() {
            1 => format!("That is the only case that is left, so {outcome}."),
            _ if ends.iter().any(|facts| facts.len() > 1) => {
                let numbered =
                    (b'a'..).zip(&statements).map(|(letter, it)| format!("({}) {it}", char::from(letter)));
                format!(
                    "So one of these holds: {}. What each of them rules out is false, so {outcome}.",
                    numbered.format("; ")
                )
            }
            _ => format!("So either {}. {rule}, so {outcome}.", statements.join(", or ")),
        }
    }

    /// Writes a split as one sentence, if each of its cases sees the victims directly.
    fn seen_by_every_case(&self, tree: &Tree) -> Option<Draft> {
        let End::Split { truth, left, cases } = &tree.end else { return None };
        let is_seen =
            |(supposed, _): &(Rc<Fact>, Tree)| self.victims.is_subset(&self.board.struck_by(supposed.holds));
        let (is_restated, is_locked) =
            (self.is_restated(*truth), self.victims.is_subset(&self.board.struck_by(*left)));
        if !cases.iter().all(is_seen) || is_locked && !is_restated {
            return None;
        }
        let (mut draft, mut sentences) = (Draft::new(self.board, Method::Chain), self.sentences());
        let mut premises = self.board.between_each(*left, self.victims);
        premises.extend(self.board.gone_step.filter(|_| !tree.causes.is_empty()).map(Premise::Step));
        premises.push(draft.cite(self.board, *truth));
        draft.infer(Claim::none_of(self.victims), premises);
        if !is_restated {
            sentences.left_in(*truth, *left, &tree.causes);
        }
        sentences.add(&format!("whichever it is, {}", self.board.outcome(self.victims)));
        sentences.say(&mut draft, 0, self.picture());
        Some(draft)
    }

    /// Whether the one passage so far has just stated this truth.
    fn is_restated(&self, truth: Truth) -> bool {
        matches!(truth, Truth::Virtual(_)) && self.board.next_step == 2
    }

    /// Writes a tree that supposes one of the victims, and reaches a contradiction.
    pub fn refutation(mut self, tree: &Tree, supposed: &Rc<Fact>) -> Draft {
        let (victims, context) = (self.victims, Context { level: 1, ..Context::default() });
        let (told, _) = self.refute(tree, supposed, victims, context, |sentences| {
            sentences.suppose(supposed, &one_of(victims))
        });
        let is_long = victims.len() > MOST_REPEATED && told.unsaid.is_some();
        let outcome =
            if is_long { "the supposed candidates all go".to_owned() } else { self.board.outcome(victims) };
        self.close(told, &outcome, Candidates::EMPTY)
    }

    /// Writes a tree that supposes a candidate false, and reaches a contradiction.
    pub fn confirmation(mut self, tree: &Tree, supposed: &Rc<Fact>, placed: Candidate) -> Draft {
        let (placed, mut sentences, mut picture) = (Candidates::of(placed), self.sentences(), self.picture());
        sentences.suppose(supposed, &none_of(placed));
        picture.label(placed.cells(), "if not");
        let when = Condition { off: placed, ..Condition::default() };
        let told = self.case(tree, Context { when, level: 1, depth: 0 }, sentences, picture);
        let (step, mut outcome) =
            (self.draft.infer(Claim::at_least(1, placed), [Premise::Step(told.step)]), all_of(placed));
        if !self.victims.is_empty() {
            let links = self.board.between(placed, self.victims).into_iter();
            self.draft.infer(Claim::none_of(self.victims), links.chain([Premise::Step(step)]));
            outcome += &removes(self.victims);
        }
        self.close(told, &outcome, placed)
    }

    fn close(mut self, told: Told<'_>, outcome: &str, on: Candidates) -> Draft {
        match told.unsaid {
            Some((mut sentences, picture)) => {
                sentences.add(&format!("that is impossible, so {outcome}"));
                sentences.say(&mut self.draft, 0, picture);
            }
            None => self.draft.say(
                0,
                format!("Every case fails, so {outcome}."),
                Illustration { on, ..self.picture() },
            ),
        }
        self.draft
    }

    fn sentences(&self) -> Sentences<'a> {
        Sentences::new(self.board, self.shared.iter().map(|(fact, _)| Rc::clone(fact)).collect())
    }

    fn picture(&self) -> Illustration {
        Illustration { victims: self.victims, ..Illustration::default() }
    }

    fn case(
        &mut self,
        tree: &Tree,
        context: Context,
        mut sentences: Sentences<'a>,
        mut picture: Illustration,
    ) -> Told<'a> {
        let is_own = |fact: &Rc<Fact>| {
            fact.level == context.level
                && !matches!(fact.kind, Kind::Gone | Kind::Supposed(_) | Kind::Refuted)
        };
        let facts = tree.facts_behind().into_iter().filter(is_own).collect_vec();
        for (number, fact) in (1..).zip(&facts) {
            match (self.infer_fact(tree, fact, context.when), &fact.kind) {
                (Some(allowed), _) => {
                    let is_move = context.level == 0 && allowed.struck.intersects(&self.victims);
                    sentences.clue(fact, &allowed, self.board.is_outline && is_move);
                }
                (_, &Kind::Forced(truth))
                    if context.level == 0 && self.is_restated(truth) && fact.causes.is_empty() =>
                {
                    sentences.pass_over(fact)
                }
                _ => sentences.fact(fact),
            }
            self.illustrate(&mut picture, &fact.causes);
            if fact.holds.len() == 1 {
                picture.on |= fact.holds;
            }
            if facts.len() > 1 || context.level > 0 {
                picture.label(fact.holds.cells(), &format!("#{number}"));
            }
        }
        self.illustrate(&mut picture, &tree.causes);
        let mut premises = self.premises(&tree.causes, context.when);
        let (claim, has_failed) = match &tree.end {
            End::Goal => {
                if let ([fact], 0) = (&facts[..], context.level) {
                    self.name_house(fact, &mut sentences);
                }
                // Where several facts share out many victims, the last passage speaks for every case.
                if self.board.is_outline && context.level == 0 {
                    sentences.conclude(&self.board.outcome(self.victims));
                } else if context.level == 0 || !self.is_scattered {
                    sentences.reach(&tree.causes);
                } else if facts.is_empty() {
                    // The case is an end as it stands, and the closing passage says so.
                    let step = self.draft.infer(Claim::none_of(self.victims).when(context.when), premises);
                    return Told { step, has_failed: false, unsaid: None };
                }
                (Claim::none_of(self.victims), false)
            }
            &End::Emptied(truth) => {
                // A clue's own fact has said that it cannot be filled.
                if matches!(truth, Truth::Native(_) | Truth::Virtual(_)) {
                    sentences.left_in(truth, Candidates::EMPTY, &tree.causes);
                    picture.label(self.board.logic.truth_members(self.board.position, truth).cells(), "none");
                    premises.push(self.draft.cite(self.board, truth));
                }
                (Claim::contradiction(), true)
            }
            &End::Aside { refuted, ref cases } => {
                if facts.is_empty() {
                    // Every passage needs a step, and this one has only a supposition to state.
                    self.draft.infer(Claim::default().when(context.when), []);
                }
                if !sentences.is_idle() {
                    sentences.say(&mut self.draft, context.depth, picture);
                }
                return self.aside(refuted, cases, context);
            }
            &End::Split { truth, left, ref cases } => {
                sentences.left_in(truth, left, &tree.causes);
                premises.push(self.draft.cite(self.board, truth));
                let choice = self.draft.infer(Claim::at_least(1, left).when(context.when), premises);

                if context.level > 0 || !self.is_restated(truth) {
                    sentences.say(&mut self.draft, context.depth, picture);
                }
                return self.split(truth, choice, cases, context);
            }
        };
        let step = self.draft.infer(claim.when(context.when), premises);
        Told { step, has_failed, unsaid: Some((sentences, picture)) }
    }

    /// Names the second house of a pointing or claiming step, since the step depends on that house.
    fn name_house(&self, fact: &Fact, sentences: &mut Sentences<'_>) {
        if let (Kind::Forced(Truth::Native(_)), 2..) = (&fact.kind, fact.holds.len())
            && let [Premise::Link(Link::Native(link))] = self.board.between(fact.holds, self.victims)[..]
        {
            sentences.confine(link);
        }
    }

    fn split(
        &mut self,
        truth: Truth,
        choice: usize,
        cases: &[(Rc<Fact>, Tree)],
        context: Context,
    ) -> Told<'a> {
        let (mut premises, mut has_failed) = (vec![Premise::Step(choice)], true);
        for (supposed, tree) in cases {
            let Kind::Supposed(condition) = supposed.kind else { continue };
            let inner = Context {
                when: context.when.and(condition),
                level: context.level + 1,
                depth: context.depth + 1,
            };
            let (mut sentences, mut picture) = (self.sentences(), self.picture());
            sentences.open_case(supposed, supposed.holds);
            picture.label(supposed.holds.cells(), "if");
            picture.truths.push(truth);
            picture.on |= inner.when.on - self.victims;
            if let (Truth::Native(set), 2..) = (truth, supposed.holds.len()) {
                let group = self
                    .draft
                    .infer(Claim::at_least(1, supposed.holds).when(inner.when), [Premise::Step(choice)]);
                self.steps.push((Rc::clone(supposed), group));
                premises.push(Premise::Link(Link::Native(set)));
            }
            let told = self.case(tree, inner, sentences, picture);
            if let Some((mut sentences, picture)) = told.unsaid {
                if told.has_failed && context.level == 0 {
                    sentences.add("so this case cannot arise");
                }
                sentences.say(&mut self.draft, inner.depth, picture);
            }
            has_failed &= told.has_failed;
            premises.push(Premise::Step(told.step));
        }
        let claim = if has_failed { Claim::contradiction() } else { Claim::none_of(self.victims) };
        Told { step: self.draft.infer(claim.when(context.when), premises), has_failed, unsaid: None }
    }

    fn aside(&mut self, refuted: Candidates, cases: &[(Rc<Fact>, Tree)], context: Context) -> Told<'a> {
        let [(supposed, failure), (fact, rest)] = cases else { unreachable!("an aside has two cases") };
        let inner = Context { level: context.level + 1, depth: context.depth + 1, ..context };
        let (told, step) = self
            .refute(failure, supposed, refuted, inner, |sentences| sentences.open_case(supposed, refuted));
        if let Some((mut sentences, mut picture)) = told.unsaid {
            sentences.add(if refuted.len() == 2 { "so both of those go" } else { "so those all go" });
            picture.victims = refuted;
            sentences.say(&mut self.draft, inner.depth, picture);
        }
        self.steps.push((Rc::clone(fact), step));
        let mut sentences = self.sentences();
        sentences.resume(fact);
        self.case(rest, Context { depth: context.depth, ..inner }, sentences, self.picture())
    }

    /// Supposes any one of some candidates, words the contradiction, and adds the step that removes them all.
    fn refute(
        &mut self,
        tree: &Tree,
        supposed: &Rc<Fact>,
        any_of: Candidates,
        context: Context,
        open: impl FnOnce(&mut Sentences<'a>),
    ) -> (Told<'a>, usize) {
        let (mut when, mut links) = (Condition { on: any_of, ..Condition::default() }, Vec::new());
        if let Some(struck) = tree.struck_by(supposed).filter(|_| any_of.len() > 1) {
            // A step's condition cannot say "one of these is true". So the steps suppose instead that the candidates
            // which all of them strike out are false.
            when = Condition { off: struck, ..Condition::default() };
            links = self.board.between_each(any_of, struck);
            self.shared.push((Rc::clone(supposed), any_of));
        }
        let (mut sentences, mut picture) = (self.sentences(), self.picture());
        open(&mut sentences);
        picture.label(any_of.cells(), "if");
        let told = self.case(tree, Context { when: context.when.and(when), ..context }, sentences, picture);
        let premises = links.into_iter().chain([Premise::Step(told.step)]);
        let step = self.draft.infer(Claim::none_of(any_of).when(context.when), premises);
        (told, step)
    }

    /// Adds a fact's steps. For a clue's fact it returns what the clue allows.
    fn infer_fact(&mut self, tree: &Tree, fact: &Rc<Fact>, when: Condition) -> Option<Allowed<'a>> {
        let mut premises = self.premises(&fact.causes, when);
        let (count, truths) = match fact.kind {
            Kind::Forced(truth) => (1, vec![truth]),
            Kind::Subset { truths, .. } => (truths.len(), truths.iter().map(Truth::Native).collect()),
            Kind::Clue { index, ref known, .. } => {
                // The reader knows the digits that are placed in the clue, though less would do.
                let is_placed = |it: &&Cause| {
                    it.fact.holds.len() == 1
                        && self.shared.iter().all(|(shared, _)| !Rc::ptr_eq(shared, &it.fact))
                };
                let mut alive = known.alive;
                for Cause { fact, .. } in fact.causes.iter().filter(is_placed) {
                    alive -= fact.holds.cells().candidates() - fact.holds;
                    premises.extend(self.step_of(fact));
                }
                let uses = tree.uses().into_iter().filter(|it| Rc::ptr_eq(&it.fact, fact));
                let struck = uses.flat_map(|it| it.struck).collect();
                let allowed = Allowed::new(self.board, index, Known { alive, ..known.clone() }, struck);
                self.steps.push((Rc::clone(fact), allowed.infer(&mut self.draft, when, premises)));
                return Some(allowed);
            }
            _ => (fact.holds.len(), Vec::new()),
        };
        premises.extend(truths.into_iter().map(|truth| self.draft.cite(self.board, truth)));
        let step = self.draft.infer(Claim::at_least(count as i32, fact.holds).when(when), premises);
        self.steps.push((Rc::clone(fact), step));
        None
    }

    fn step_of(&self, fact: &Rc<Fact>) -> Option<Premise> {
        self.steps.iter().find(|(known, _)| Rc::ptr_eq(known, fact)).map(|&(_, step)| Premise::Step(step))
    }

    fn premises(&self, causes: &[Cause], when: Condition) -> Vec<Premise> {
        let of_cause = |Cause { fact, struck }: &Cause| {
            let step = self.step_of(fact);
            let with_links =
                |links: Vec<Link>| step.into_iter().chain(links.into_iter().map(Premise::Link)).collect_vec();
            match fact.kind {
                Kind::Gone => self.board.cite_gone(*struck).into_iter().collect(),
                _ if struck.is_empty() => with_links(Vec::new()),
                Kind::Refuted | Kind::Clue { .. } => with_links(Vec::new()),
                Kind::Subset { ref covers, .. } => {
                    let used = covers.iter().filter(|cover| {
                        cover.iter().any(|set| self.board.rules().members(set).intersects(struck))
                    });
                    used.flat_map(|cover| with_links(cover.iter().map(Link::Native).collect())).collect()
                }
                Kind::Full(link) => with_links(vec![link]),
                Kind::Supposed(_) | Kind::Forced(_) => {
                    let links = self.board.between(fact.holds, *struck - when.off);
                    links.into_iter().flat_map(|link| step.into_iter().chain([link])).collect()
                }
            }
        };
        causes.iter().flat_map(of_cause).collect()
    }

    fn illustrate(&self, picture: &mut Illustration, causes: &[Cause]) {
        for Cause { fact, struck } in causes {
            picture.off |= *struck - self.victims;
            if fact.holds.len() == 1 && self.shared.iter().all(|(shared, _)| !Rc::ptr_eq(shared, fact)) {
                picture.on |= fact.holds - self.victims;
            }
            if let Some((_, any_of)) = self.shared.iter().find(|(shared, _)| Rc::ptr_eq(shared, fact)) {
                let links = any_of.iter().flat_map(|x| self.board.links_between(Candidates::of(x), *struck));
                picture.links.extend(links.unique());
            }
        }
    }
}
