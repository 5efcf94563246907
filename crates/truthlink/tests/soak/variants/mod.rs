//! The soak under every kind of variant rule. Each job's logics are rechecked, compared with the solutions, and read back
//! from their files and posts. Sizes and ratings are certified, and arguments and hints are compared with the solutions.

#[path = "../../../../sets/tests/definitions/mod.rs"]
mod definitions;
mod rules;
mod words;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use fastrand::Rng;
use truthlink::notation::{LogicFile, Markup, read_logic_file};
use truthlink::sets::{
    BanKind, Candidate, Candidates, ClueKind, Conclusion, Indexed, Position, Rules, SetKind, generate,
};
use truthlink::{
    Assumption, CertifyRequest, HintLevel, HintRequest, Ladder, Mode, NishioRequest, SearchRequest,
    SolveRequest, Techniques, Verified, VerifyRequest, VirtualKind, certify_rating, check, hint, nishio,
    rate, search, simplify, solve, verify,
};
use truthlink_reports::verify_post;

use self::rules::{Grid, random_variant, recheck, solutions};
use self::words::check_words;
use super::{MODES, Polls, certify_bounds, some};

/// How many logics were rechecked, by the kinds of rule that they use.
type Tally = BTreeMap<&'static str, usize>;

/// The plain recheck is slow, so a round ends it for a kind of rule after so many logics.
const RECHECKS: usize = 10;
/// A round has so many puzzles.
const ROUND: u64 = 21;

fn candidates(grid: &Grid) -> Candidates {
    (0..81).map(|cell| Candidate::from_index(9 * cell + grid[cell] as usize - 1)).collect()
}

fn judge(verified: &Verified, all: &[Candidates], case: &str, tally: &mut Tally) {
    let agrees = |solution: &Candidates| {
        !verified.eliminated().intersects(solution) && verified.placements().is_subset(solution)
    };
    assert!(all.iter().all(agrees), "a false conclusion of {:?}; {case}", verified.logic());
    let (logic, variant) = (verified.logic(), verified.position().rules().variant());
    let kinds = [
        (!logic.sums.is_empty()).then_some("derived sum"),
        (!logic.virtual_truths.is_empty()).then_some("virtual truth"),
        logic.truths.iter().any(|set| set.kind() == SetKind::House).then_some("extra house"),
        variant.regions.is_some().then_some("regions"),
    ];
    let clues = logic.clues.iter().map(|&at| variant.clues[at].kind.name());
    let bans = logic.bans.iter().map(|&at| variant.bans[at].kind.name());
    let kinds = Vec::from_iter(kinds.into_iter().flatten().chain(clues).chain(bans));
    if kinds.iter().any(|kind| tally.get(kind).is_none_or(|&count| count < RECHECKS)) {
        let outcome = if recheck(verified, case) { kinds } else { vec!["too hard"] };
        outcome.into_iter().for_each(|kind| *tally.entry(kind).or_default() += 1);
    }
}

fn read_back_post(verified: &Verified, case: &str) {
    let mut request = VerifyRequest::default();
    request.post = Some(Markup::BbCode);
    let file = LogicFile::default().with_logic(verified.logic());
    let post = verify(verified.position(), &file, &request, &|| false).written().unwrap();
    let again = verify_post(&post, None, &VerifyRequest::default(), &|| false)
        .unwrap_or_else(|error| panic!("{error}\n{post}"))
        .unwrap();
    assert!(
        again.holds() && again.main().position().rules() == verified.position().rules(),
        "{post}\n{case}"
    );
}

/// The easiest techniques solve it, and a hint leads to a true digit.
fn solve_by_techniques(puzzle: &Position, solution: Candidates, case: &str, tally: &mut Tally) {
    let mut request = SolveRequest::default();
    (request.options.threads, request.techniques) = (Some(NonZeroUsize::MIN), Some(Ladder::default()));
    let report = solve(puzzle, &request, &()).unwrap();
    assert!(report.path().solved, "{case}");
    for step in &report.path().steps {
        judge(&step.verified, &[solution], case, tally);
        *tally.entry(step.technique.id()).or_default() += 1;
    }
    let mut request = HintRequest::default();
    request.level = HintLevel::Move;
    let report = hint(&simplify(puzzle, Techniques::Singles), &request, &()).unwrap();
    if let Some(route) = report.route() {
        assert!(
            solution.contains(route.placement.unwrap()) && !report.hints()[2].contains("too long"),
            "{case}"
        );
    }
}

fn search_one(position: &Position, all: &[Candidates], seed: u64, case: &str, tally: &mut Tally) {
    let (rng, possible) = (&mut Rng::with_seed(seed), all.iter().copied().flatten().collect::<Candidates>());
    for (mode, set) in [MODES[seed as usize % MODES.len()], ("three truths", |_, _| ())] {
        let mut request = SearchRequest::default();
        (request.options.mode, request.options.threads) = (Mode::MaxTruths(3), Some(NonZeroUsize::MIN));
        set(&mut request.options, rng);
        let is_refused = ["plain", "max-rank"].contains(&mode) && !position.rules().has_only_houses()
            || mode == "uniqueness" && all.len() > 1;
        let report = search(position, &request, &Polls(0.into()));
        assert_eq!(report.is_err(), is_refused, "{mode}: {:?}; {case}", report.err());
        let Ok(report) = report else { continue };
        let findings = report.findings();
        let targets = findings.targets.iter().map(|target| target.conclusion);
        assert!(
            mode == "finish"
                || targets.eq((position.candidates() - possible).iter().map(Conclusion::Elimination)),
            "{case}"
        );
        for (index, found) in findings.logics.iter().enumerate() {
            judge(&found.verified, all, case, tally);
            if index % 8 == 0 {
                *tally.entry("statement").or_default() += check_words(&found.verified, all, case);
            }
            if index % 32 == 0 {
                read_back_post(&found.verified, case);
                let file = read_logic_file(&report.ron(index).unwrap()).unwrap();
                let again = verify(&file.position.unwrap(), &file, &Default::default(), &|| false);
                assert!(again.holds() && again.logic() == found.verified.logic(), "{}", again.ron());
                assert_eq!(again.position().candidates(), position.candidates(), "{case}");
            }
        }
        if mode == "three truths" && !findings.stopped && !findings.targets.is_empty() {
            *tally.entry("certified").or_default() += certify_bounds(position, findings, 3, case);
        }
    }
    for x in
        some(position.open_candidates(), 0.03, rng).iter().filter(|x| !position.filled().contains(x.cell()))
    {
        let assumption = if possible.contains(x) { Assumption::False(x) } else { Assumption::True(x) };
        let report = nishio(position, &NishioRequest::new(assumption), &Polls(400.into())).unwrap();
        report.logic().into_iter().for_each(|logic| judge(logic, all, case, tally));
    }
}

fn solve_one(puzzle: &Position, solution: Candidates, case: &str, tally: &mut Tally) {
    let mut request = SolveRequest::default();
    request.options.threads = Some(NonZeroUsize::MIN);
    let report = solve(puzzle, &request, &()).unwrap();
    assert!(report.path().solved, "{case}");
    assert_eq!(rate(puzzle, &()).unwrap().at_most, report.rating(), "{case}");
    let mut lines = String::new();
    certify_rating(puzzle, &CertifyRequest::default(), &(), &mut |line| lines += line).unwrap();
    assert_eq!(check(&lines).unwrap().ratings(), [report.rating()], "{case}");
    request.options.virtuals = vec![VirtualKind::Uniqueness, VirtualKind::Guardians];
    for step in report.path().steps.iter().chain(&solve(puzzle, &request, &()).unwrap().path().steps) {
        judge(&step.verified, &[solution], case, tally);
    }
    *tally.entry(if report.rating() > 1 { "rated above 1" } else { "rated 1" }).or_default() += 1;
}

fn soak(round: u64) -> Tally {
    let mut tally = Tally::new();
    for seed in round * ROUND..(round + 1) * ROUND {
        let (rng, solution) = (&mut Rng::with_seed(seed), super::solutions(&generate(seed))[0]);
        let grid: Grid =
            std::array::from_fn(|cell| solution.iter().nth(cell).unwrap().digit().number().into());
        let variant = random_variant(&grid, seed, rng);
        let rules = Rules::of(&variant).unwrap_or_else(|error| panic!("{error}; seed {seed}"));
        // Ever fewer candidates, until the plain solver can list the solutions.
        let listed = [0.6, 0.5, 0.4, 0.3, 0.2].into_iter().find_map(|share| {
            let marks = solution | some(Candidates::full(), share, rng);
            solutions(&variant, marks).map(|all| (marks, Vec::from_iter(all.iter().map(candidates))))
        });
        let (marks, all) = listed.unwrap();
        let (position, case) =
            (Position::from_pencilmarks(marks).unwrap().under(rules), format!("variant seed {seed}"));
        let stuck = simplify(&position, Techniques::Basics);
        assert!(all.iter().all(|solution| solution.is_subset(&stuck.candidates())), "{case}");
        search_one(&position, &all, seed, &case, &mut tally);
        search_one(&stuck, &all, seed + 1, &case, &mut tally);
        // With few candidates, a clue of nine cells has few enough ways for the plain recheck.
        let few = solution | marks & some(Candidates::full(), 0.25, rng);
        let left = Vec::from_iter(all.iter().copied().filter(|solution| solution.is_subset(&few)));
        search_one(
            &Position::from_pencilmarks(few).unwrap().under(rules),
            &left,
            seed + 2,
            &case,
            &mut tally,
        );
        if all.len() == 1 && (seed % 4 == 0 || !stuck.is_solved()) {
            solve_one(&position, solution, &case, &mut tally);
        }
        if all.len() == 1 {
            solve_by_techniques(&position, solution, &case, &mut tally);
        }
    }
    tally
}

#[test]
fn every_kind_of_rule_gives_sound_and_smallest_logics() {
    let tally = soak(0);
    let kinds = ClueKind::ALL.iter().map(|&(_, name)| name).chain(BanKind::ALL.map(|(_, name)| name));
    for kind in kinds.chain([
        "derived sum",
        "extra house",
        "regions",
        "virtual truth",
        "certified",
        "rated 1",
        "statement",
        "small-clue",
    ]) {
        assert!(tally.contains_key(kind), "no logic used `{kind}`: {tally:?}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_long_soak_under_variant_rules() {
    let mut total = Tally::new();
    (1..=20).flat_map(soak).for_each(|(kind, count)| *total.entry(kind).or_default() += count);
    assert!(total.contains_key("rated above 1"), "{total:?}");
    println!("{total:#?}");
}
