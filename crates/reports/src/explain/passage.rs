//! An explanation as data: passages that each say what to show on the grid.

use truthlink_notation::write_eliminations;
use truthlink_rank::{Link, Logic, Proof, Stop, Truth, Verified};
use truthlink_sets::{Candidate, Candidates};

use super::cannibal::{Smaller, cannibals};
use super::case::{Case, cases};
use super::link_ranks::{self, Entry};
use super::wording::{Kind, Wording, assumption};
use super::{Detail, Effort, Explanation};
use crate::text::{Page, grouped};

/// One step of an explanation, which can be shown on the grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Passage {
    /// What is being argued, such as `Why r4c2<>24`. The passages of one argument share it.
    pub heading: String,
    /// If it is one case of several: its number from 1, and how many the proof has.
    pub case: Option<(usize, usize)>,
    /// The prose, not wrapped. A case starts with what it assumes, and does not refer to another.
    pub paragraphs: Vec<String>,
    /// The candidates that are shown to be false.
    pub victims: Candidates,
    /// The triplets that are taken as true, or the candidate that is placed.
    pub occupied: Candidates,
    /// The triplets that are taken as false.
    pub unoccupied: Candidates,
    /// The sub-region's candidates that its links do not cover, which are argued apart.
    pub fins: Candidates,
    /// The truths of the sub-region, or none if the passage speaks of the whole logic. A cannibal's
    /// smaller logic gives its own sets, which the larger one need not have.
    pub truths: Vec<Truth>,
    /// The links of the same. A truth of the logic may serve as one.
    pub links: Vec<Link>,
    /// The candidates of the sub-region's truths that the case rules out.
    #[doc(hidden)]
    pub struck: Candidates,
    /// A cannibal's smaller logic, if the passage gives one.
    #[doc(hidden)]
    pub smaller: Option<Logic>,
}

/// Says why a logic makes each elimination and placement, with every case of every proof.
///
/// `stop` is polled often. An argument that it cuts short gets a passage that says so.
///
/// ```
/// let report = truthlink::example("fata-morgana")?.verify(&Default::default(), &|| false);
///
/// let passages = truthlink::explain(report.verified().unwrap(), &|| false);
/// assert!(passages[1].paragraphs[0].starts_with("Case 1: "));
/// # Ok::<(), truthlink::UnknownExample>(())
/// ```
pub fn explain(verified: &Verified, stop: Stop<'_>) -> Vec<Passage> {
    let explanation = Explanation::new(verified, Detail::AllCases, &mut Effort::default(), stop);
    let sections = explanation.arguments_of(verified, Cases::Every, |cases| cases);
    sections.into_iter().flat_map(Section::passages).collect()
}

/// As [`explain`], but as the reports give it: with empty and repeated cases folded away, and with the rank of
/// each link.
pub fn explain_folded(verified: &Verified, stop: Stop<'_>) -> Vec<Passage> {
    let explanation = Explanation::new(verified, Detail::AllCases, &mut Effort::default(), stop);
    explanation.sections(verified, |cases| cases).into_iter().flat_map(Section::passages).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Cases {
    Every,
    Folded,
}

/// Repeated cases are looked for only in a proof with at most so many, since each must be worded first.
const MOST_COMPARED: usize = 200;
const LINK_RANKS: &str = "The rank of each link";

/// What stands under one heading.
pub(crate) enum Section<'a> {
    /// An argument that needs no split.
    Whole(Passage),
    Split(Box<Split>),
    /// A smaller logic for some cannibals.
    Smaller(Passage, &'a Verified),
    /// The links of each rank and reason.
    LinkRanks(Vec<Passage>),
}

/// A proof by cases, of which only the first may be worded.
pub(crate) struct Split {
    pub opening: Passage,
    pub cases: Vec<Passage>,
    /// How many truths the sub-region of each further case has.
    pub omitted: Vec<usize>,
    pub conclusion: Passage,
}

impl Section<'_> {
    pub fn heading(&self) -> &str {
        match self {
            Self::Whole(passage) | Self::Smaller(passage, _) => &passage.heading,
            Self::Split(split) => &split.opening.heading,
            Self::LinkRanks(_) => LINK_RANKS,
        }
    }

    fn passages(self) -> Vec<Passage> {
        match self {
            Self::Whole(passage) | Self::Smaller(passage, _) => vec![passage],
            Self::LinkRanks(passages) => passages,
            Self::Split(split) => {
                [split.opening].into_iter().chain(split.cases).chain([split.conclusion]).collect()
            }
        }
    }
}

impl Passage {
    fn new(heading: String, victims: Candidates, paragraphs: Vec<String>) -> Self {
        Self {
            heading,
            case: None,
            paragraphs,
            victims,
            occupied: Candidates::EMPTY,
            unoccupied: Candidates::EMPTY,
            fins: Candidates::EMPTY,
            truths: Vec::new(),
            links: Vec::new(),
            struck: Candidates::EMPTY,
            smaller: None,
        }
    }
}

impl Explanation {
    /// The arguments in the order in which they are told. `shown` is given the number of cases of each
    /// proof that splits, and says how many of them to word.
    pub(crate) fn sections(
        &self,
        verified: &Verified,
        shown: impl FnMut(usize) -> usize,
    ) -> Vec<Section<'_>> {
        let mut sections = self.arguments_of(verified, Cases::Folded, shown);
        let passage = |Entry { sentence, truths, links }| Passage {
            truths,
            links,
            ..Passage::new(LINK_RANKS.to_owned(), Candidates::EMPTY, vec![sentence])
        };
        let ranks: Vec<Passage> =
            link_ranks::entries(verified, &self.link_ranks).into_iter().map(passage).collect();
        sections.extend((!ranks.is_empty()).then_some(Section::LinkRanks(ranks)));
        sections
    }

    fn arguments_of(
        &self,
        verified: &Verified,
        which: Cases,
        mut shown: impl FnMut(usize) -> usize,
    ) -> Vec<Section<'_>> {
        let (wording, cannibals, mut sections) = (Wording { verified }, cannibals(verified), Vec::new());
        let outside = verified.eliminated() - cannibals;
        let is_plain = |&candidate: &Candidate| verified.logic().is_plain_for(verified.position(), candidate);
        let plain: Candidates = outside.iter().filter(is_plain).collect();
        if !plain.is_empty() {
            sections.push(Section::Whole(Passage::new(
                Kind::Outside.heading(plain),
                plain,
                vec![wording.plain()],
            )));
        }
        for (kind, among) in [(Kind::Outside, outside - plain), (Kind::Cannibal, cannibals)] {
            for argument in self.arguments.iter().filter(|argument| argument.candidates.intersects(&among)) {
                let claim = Claim { wording: &wording, victims: argument.candidates & among, kind };
                sections.push(match &argument.proof {
                    Ok(proof) => claim.proved(proof, which, &mut shown),
                    Err(why) => {
                        Section::Whole(claim.passage(vec![format!("No permutation allows it, but {why}.")]))
                    }
                });
            }
        }
        sections.extend(self.smaller.iter().map(|smaller| smaller_logic(smaller, verified.logic())));
        sections.extend(verified.placements().iter().map(|placed| placement(&wording, placed)));
        sections
    }
}

/// Some eliminations that share an argument.
struct Claim<'a> {
    wording: &'a Wording<'a>,
    victims: Candidates,
    kind: Kind,
}

impl Claim<'_> {
    fn passage(&self, paragraphs: Vec<String>) -> Passage {
        Passage::new(self.kind.heading(self.victims), self.victims, paragraphs)
    }

    fn in_case(&self, case: &Case<'_>, paragraphs: Vec<String>) -> Passage {
        let region = case.region();
        let (fins, struck) = match self.kind {
            Kind::Outside => (case.fins(), case.struck()),
            // A cannibal is assumed true, which strikes out the fins and more.
            Kind::Cannibal => {
                let by_each = self.victims.iter().map(|victim| case.assuming(victim).struck());
                (Candidates::EMPTY, by_each.reduce(|by_all, by_one| by_all & by_one).unwrap_or_default())
            }
        };
        Passage {
            occupied: case.occupied,
            unoccupied: case.stated_unoccupied(),
            fins,
            struck: struck - self.victims,
            truths: region.truths,
            links: region.links,
            ..self.passage(paragraphs)
        }
    }

    fn proved(&self, proof: &Proof, which: Cases, shown: impl FnOnce(usize) -> usize) -> Section<'static> {
        let Self { wording, victims, kind } = *self;
        let cases = cases(wording.verified, proof);
        if let [case] = &cases[..] {
            return Section::Whole(self.in_case(case, wording.only_case(case, victims, kind)));
        }
        let folds = which == Cases::Folded && !cases.iter().all(Case::is_empty);
        let kept = cases.iter().filter(|case| !(folds && case.is_empty()));
        let (empty, is_compared) =
            (cases.len() - kept.clone().count(), folds && cases.len() <= MOST_COMPARED);
        let alike: Vec<Vec<&Case<'_>>> = match is_compared {
            true => grouped(kept.map(|case| (wording.argument(case, victims, kind), case)))
                .into_iter()
                .map(|(_, alike)| alike)
                .collect(),
            false => kept.map(|case| vec![case]).collect(),
        };
        let (worded, omitted) = alike.split_at(shown(alike.len()).min(alike.len()));
        let numbered = |(number, group): (usize, &Vec<&Case<'_>>)| {
            let paragraphs =
                [vec![assumption(number, group)], wording.argument(group[0], victims, kind)].concat();
            Passage { case: Some((number, alike.len())), ..self.in_case(group[0], paragraphs) }
        };
        Section::Split(Box::new(Split {
            opening: self.passage(vec![wording.opening(&cases, empty, alike.len())]),
            cases: (1..).zip(worded).map(numbered).collect(),
            omitted: omitted.iter().map(|group| group[0].region().truths.len()).collect(),
            conclusion: self.passage(vec![wording.conclusion(&cases, victims, kind)]),
        }))
    }
}

fn smaller_logic<'a>(smaller: &'a Smaller, larger: &Logic) -> Section<'a> {
    let logic = smaller.verified.logic();
    let heading = format!("A smaller logic for {}, with no cannibalism", write_eliminations(smaller.serves));
    let lines = Page::plain(|page| page.sets(logic, smaller.verified.position().rules()))
        .lines()
        .map(|line| line.trim_start().to_owned())
        .collect();
    // Its virtual sets are some of the larger logic's, and the grid knows them by their numbers there.
    let virtual_truths =
        logic.virtual_truths.iter().filter_map(|own| larger.virtual_truths.iter().position(|set| set == own));
    let virtual_links =
        logic.virtual_links.iter().filter_map(|own| larger.virtual_links.iter().position(|set| set == own));
    let passage = Passage {
        truths: logic.truths.iter().map(Truth::Native).chain(virtual_truths.map(Truth::Virtual)).collect(),
        links: logic.links.iter().map(Link::Native).chain(virtual_links.map(Link::Virtual)).collect(),
        smaller: Some(logic.clone()),
        ..Passage::new(heading, smaller.serves, lines)
    };
    Section::Smaller(passage, &smaller.verified)
}

fn placement(wording: &Wording<'_>, placed: Candidate) -> Section<'static> {
    let (sentence, truth) = wording.placement(placed);
    Section::Whole(Passage {
        occupied: Candidates::of(placed),
        truths: truth.into_iter().collect(),
        ..Passage::new(format!("Why {placed}"), Candidates::EMPTY, vec![sentence])
    })
}
