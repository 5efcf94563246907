//! Every logic of many searches, against code that shares nothing with truthlink's: its conclusions must
//! agree with the solutions, and must follow from its own sets. A sample of the bounds is certified.
//! `cargo xtask soak` runs the long test.

mod recheck;
mod solver;
mod variants;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use fastrand::Rng;
use truthlink::sets::{Candidates, Conclusion, Digit, Indexed, Position, SetKind, Symmetry, generate};
use truthlink::{
    CertifyRequest, Findings, Mode, Monitor, Options, SearchRequest, SolveRequest, Techniques, VirtualKind,
    certify, check, examples, search, solve,
};

use self::recheck::{Enumerator, recheck};
use self::solver::{MOST_SOLUTIONS, solutions};

fn some(candidates: Candidates, share: f32, rng: &mut Rng) -> Candidates {
    candidates.iter().filter(|_| rng.f32() < share).collect()
}

/// The kinds of position, each made from a generated puzzle or an example.
fn positions(seed: u64, example: &Position) -> [(&'static str, Position); 6] {
    let (rng, puzzle) = (&mut Rng::with_seed(seed), generate(seed));
    let solution = solutions(&puzzle)[0];
    let (givens, wrong) = (solution - puzzle.open_candidates(), puzzle.candidates() - solution);
    let hinted = some(solution - givens, 0.06, rng).iter().fold(puzzle, Position::with_placed);
    let marks = (puzzle.candidates() - some(wrong, 0.15, rng)) | some(Candidates::full(), 0.04, rng);
    let dropped =
        rng.choice(givens.iter().filter(|x| puzzle.filled().contains(x.cell())).collect::<Vec<_>>());
    let loose = Position::from_digits(givens.without(dropped.unwrap()), Candidates::EMPTY).unwrap();
    [
        ("generated", puzzle),
        ("shuffled", Symmetry::seeded(seed).position(&puzzle)),
        ("shuffled example", Symmetry::seeded(seed).position(example)),
        ("partly solved", hinted.without(some(wrong, 0.1, rng))),
        ("pencilmarks only", Position::from_pencilmarks(marks).unwrap()),
        ("a given removed", loose),
    ]
}

type Setting = fn(&mut Options, &mut Rng);

const MODES: [(&str, Setting); 11] = [
    ("default", |options, _| options.mode = Mode::Default),
    ("all", |options, _| options.mode = Mode::All),
    ("max-truths", |options, rng| options.mode = Mode::MaxTruths(rng.usize(3..=8))),
    ("max-rank", |options, rng| options.max_rank = Some(rng.u8(0..=3))),
    ("plain", |options, rng| (options.plain, options.max_rank) = (true, Some(rng.u8(0..=3)))),
    ("sets", |options, rng| options.kinds = Some(rng.choose_multiple(SetKind::ALL, 4))),
    ("uniqueness", |options, _| options.virtuals = vec![VirtualKind::Uniqueness]),
    ("guardians", |options, _| {
        (options.virtuals, options.mode) = (vec![VirtualKind::Guardians], Mode::MaxTruths(3))
    }),
    ("alternatives", |options, _| {
        (options.alternatives, options.mode) = (NonZeroUsize::new(2), Mode::MaxTruths(4))
    }),
    ("finish", |options, _| options.finish = Some(Techniques::Basics)),
    ("digits", |options, rng| {
        options.digits = Some(rng.choose_multiple(Digit::all(), 6).into_iter().collect())
    }),
];

/// In each round of seeds, every mode meets every kind of position once. The cheapest mode has the rest.
const ROUND: u64 = 37;
const CHEAPEST: usize = 2;

/// Stops a search after so many polls, so that hard targets do not take the whole run.
struct Polls(AtomicU64);

impl Monitor for Polls {
    fn stop(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) > 500
    }
}

#[derive(Default)]
struct Tally {
    searches: usize,
    several: usize,
    logics: usize,
    /// The logics that plain backtracking could not recheck in time.
    too_hard: usize,
    /// A candidate counts once a search, however many logics eliminate it.
    eliminations: usize,
    placements: usize,
    certified: usize,
    by_case: BTreeMap<&'static str, usize>,
}

/// Certifies the sizes of a search with no filter, and returns how many.
fn certify_bounds(position: &Position, findings: &Findings, most: usize, case: &str) -> usize {
    let (mut request, mut lines) = (CertifyRequest::default(), String::new());
    (request.max_truths, request.threads) = (Some(most), Some(NonZeroUsize::MIN));
    certify(position, &request, &(), &mut |line| lines += line)
        .unwrap_or_else(|error| panic!("{error}; {case}"));
    assert!(check(&lines).unwrap().holds(), "{case}");
    assert_eq!(lines.lines().count(), findings.targets.len(), "{case}");
    for (line, target) in lines.lines().zip(&findings.targets) {
        assert!(line.contains(&format!(r#""at_least":{},"#, target.at_least.min(most + 1))), "{case}");
    }
    findings.targets.len()
}

fn soak_one(seed: u64, example: &Position, tally: &Mutex<Tally>) {
    let rng = &mut Rng::with_seed(!seed);
    for (index, (kind, position)) in positions(seed, example).into_iter().enumerate() {
        let solutions = solutions(&position);
        let in_turn = (seed as usize + index) % MODES.len();
        let (mode, set) = MODES[if seed % ROUND < MODES.len() as u64 { in_turn } else { CHEAPEST }];
        if solutions.len() > MOST_SOLUTIONS || mode == "uniqueness" && solutions.len() != 1 {
            continue;
        }
        let mut request = SearchRequest::default();
        (request.options.mode, request.options.threads) = (Mode::MaxTruths(6), Some(NonZeroUsize::MIN));
        set(&mut request.options, rng);
        let case = format!("seed {seed}, {kind}, {mode}: {position}");
        // A logic that the search's own check refuses is an error, and so fails here too.
        let report =
            search(&position, &request, &Polls(0.into())).unwrap_or_else(|error| panic!("{error}; {case}"));
        let (findings, possible) =
            (report.findings(), solutions.iter().copied().flatten().collect::<Candidates>());
        assert_eq!(findings.solutions as usize, solutions.len().min(2), "{case}");
        let eliminated: Candidates =
            findings.logics.iter().flat_map(|found| found.verified.eliminated()).collect();
        let further: Candidates = findings.logics.iter().flat_map(|found| found.further).collect();
        let placed: Candidates =
            findings.logics.iter().flat_map(|found| found.verified.placements()).collect();
        assert!(!(eliminated | further).intersects(&possible), "a false elimination; {case}");
        assert!(solutions.iter().all(|solution| placed.is_subset(solution)), "a false placement; {case}");
        if mode != "finish" && !solutions.is_empty() {
            let targets = findings.targets.iter().map(|target| target.conclusion);
            assert!(
                targets.eq((position.candidates() - possible).iter().map(Conclusion::Elimination)),
                "{case}"
            );
        }
        let rechecked = findings.logics.iter().map(|found| recheck(&found.verified, found.further, &case));
        let too_hard = rechecked.filter(Result::is_err).count();
        let is_sampled =
            mode == "max-truths" && (seed % ROUND < MODES.len() as u64 || seed.is_multiple_of(8));
        let certified = match request.options.mode {
            Mode::MaxTruths(most) if is_sampled && !findings.stopped && !findings.targets.is_empty() => {
                certify_bounds(&position, findings, most, &case)
            }
            _ => 0,
        };

        let mut tally = tally.lock().unwrap();
        tally.certified += certified;
        tally.searches += 1;
        if tally.searches.is_multiple_of(500) {
            eprintln!("{} eliminations so far", tally.eliminations);
        }
        tally.several += usize::from(solutions.len() > 1);
        tally.too_hard += too_hard;
        tally.logics += findings.logics.len();
        tally.eliminations += eliminated.len();
        tally.placements += placed.len();
        for name in [kind, mode] {
            *tally.by_case.entry(name).or_default() += eliminated.len();
        }
    }
}

fn soak(eliminations: usize, least_seeds: u64) -> Tally {
    let (tally, next, examples) = (Mutex::new(Tally::default()), AtomicU64::new(0), examples());
    // Some examples are diagrams with millions of solutions, and are passed over like any such position.
    let classic =
        Vec::from_iter(examples.all().iter().map(|it| it.position()).filter(|it| it.rules().is_classic()));
    let example = |seed: u64| classic[seed as usize % classic.len()];
    let work = || loop {
        let seed = next.fetch_add(1, Ordering::Relaxed);
        if seed >= least_seeds && tally.lock().unwrap().eliminations >= eliminations {
            break;
        }
        if let Err(panic) = std::panic::catch_unwind(|| soak_one(seed, example(seed), &tally)) {
            // The other threads would go on for minutes.
            tally.lock().unwrap().eliminations = eliminations;
            std::panic::resume_unwind(panic);
        }
    };
    thread::scope(|scope| {
        (0..thread::available_parallelism().map_or(1, NonZeroUsize::get)).for_each(|_| _ = scope.spawn(work))
    });
    tally.into_inner().unwrap()
}

#[test]
fn each_mode_is_sound_on_each_kind_of_position() {
    let tally = soak(0, MODES.len() as u64);
    assert!(tally.eliminations > 1_000 && tally.several > 0 && tally.placements > 0 && tally.certified > 300);
    assert!(
        tally.too_hard * 100 <= tally.logics,
        "{} of {} were not rechecked",
        tally.too_hard,
        tally.logics
    );
}

#[test]
fn each_logic_eliminates_exactly_what_backtracking_finds() {
    let mut sizes = Vec::new();
    for seed in 0..12 {
        let puzzle = generate(seed);
        let mut request = SearchRequest::default();
        request.options.mode = Mode::MaxTruths(10);
        let (report, path) =
            (search(&puzzle, &request, &()).unwrap(), solve(&puzzle, &SolveRequest::default(), &()));
        let found = report.findings().logics.iter().map(|found| &found.verified);
        for verified in found.chain(path.as_ref().unwrap().path().steps.iter().map(|step| &step.verified)) {
            let mut enumerator = Enumerator::new(verified.position(), verified.logic());
            let candidates = verified.position().candidates().iter();
            let eliminated: Candidates =
                candidates.filter(|&x| !enumerator.allows_true(x).unwrap()).collect();
            assert_eq!(verified.eliminated(), eliminated, "seed {seed}, {:?}", verified.logic());
            sizes.push(verified.logic().size());
        }
    }
    assert!((1..=10).all(|size| sizes.contains(&size)));
}

#[test]
#[ignore = "takes minutes; `cargo xtask soak` runs it"]
fn a_million_eliminations_are_sound() {
    let Tally { searches, several, logics, too_hard, eliminations, placements, certified, by_case } =
        soak(1_000_000, 0);
    by_case.iter().for_each(|(case, count)| println!("{count:9} {case}"));
    println!(
        "{eliminations} eliminations and {placements} placements, by {logics} logics in {searches} searches."
    );
    println!("{several} positions had several solutions. Nothing was false.");
    println!("Each logic was rechecked, but for {too_hard} that were too hard.");
    println!("{certified} bounds were certified and checked.");
    assert!(by_case.len() == MODES.len() + 6 && by_case.values().all(|&count| count > 1_000));
}
