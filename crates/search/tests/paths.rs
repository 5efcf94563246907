//! Paths and ratings, against the plain search and against each other.

mod common;

use common::*;
use truthlink_search::*;
use truthlink_sets::*;

struct AtOnce;

impl Monitor for AtOnce {
    fn stop(&self) -> bool {
        true
    }
}

fn hardest(path: &Path) -> usize {
    path.steps.iter().map(|step| step.verified.logic().size()).max().unwrap()
}

fn assert_solves(puzzle: &Position, path: &Path) {
    let end = path.steps.iter().fold(*puzzle, |position, step| {
        assert_eq!(step.verified.position().candidates(), position.candidates());
        position.without(step.verified.eliminated())
    });
    assert!(path.solved && end.candidates() == Solutions::of(puzzle).possible());
}

#[test]
fn each_step_is_smallest_and_the_hardest_is_the_rating() {
    let mut ratings = Vec::new();
    for seed in 0..24 {
        let puzzle = generate(seed);
        let path = solve(&puzzle, &Options::default(), &()).unwrap();
        assert_solves(&puzzle, &path);
        for step in path.steps.iter().filter(|step| step.verified.logic().size() > 1) {
            assert_eq!(step.at_least, step.verified.logic().size());
            let smaller = options(Mode::MaxTruths(step.at_least - 1), |_| ());
            assert!(
                search(step.verified.position(), &smaller, &()).unwrap().logics.is_empty(),
                "seed {seed}"
            );
        }
        let (rating, shuffled) = (hardest(&path), Symmetry::seeded(seed).position(&puzzle));
        for puzzle in [puzzle, shuffled] {
            assert_eq!(
                rate(&puzzle, &()).map(|rating| (rating.at_least, rating.at_most)),
                Ok((rating, rating)),
                "seed {seed}"
            );
            assert_eq!(rates_at_most(&puzzle, rating, &()), Ok(Some(true)));
            assert_eq!(rates_at_most(&puzzle, rating - 1, &()), Ok(Some(false)));
        }
        ratings.push(rating);
    }
    assert!(ratings.contains(&1) && ratings.iter().any(|&rating| rating >= 4), "{ratings:?}");
}

#[test]
fn stopped_work_still_finishes_the_puzzle() {
    let puzzle = (0..).map(generate).find(|puzzle| rates_at_most(puzzle, 3, &()) == Ok(Some(false))).unwrap();
    let path = solve(&puzzle, &Options::default(), &AtOnce).unwrap();
    assert_solves(&puzzle, &path);
    let (exact, bounds) = (rate(&puzzle, &()).unwrap().at_most, rate(&puzzle, &AtOnce).unwrap());
    assert!(path.stopped && bounds.at_least < exact && exact <= bounds.at_most && exact <= hardest(&path));
    assert_eq!(rates_at_most(&puzzle, exact - 1, &AtOnce), Ok(None));
}

#[test]
fn the_bounds_of_a_rating_hold_wherever_it_is_stopped() {
    let puzzle = FATA_MORGANA.parse().unwrap();
    let counter = StopAfter(usize::MAX.into());
    assert_eq!(rate(&puzzle, &counter).map(|rating| (rating.at_least, rating.at_most)), Ok((16, 16)));
    let polls = usize::MAX - counter.0.into_inner();
    for quarters in 1..4 {
        let bounds = rate(&puzzle, &StopAfter((polls * quarters / 4).into())).unwrap();
        assert!(2 < bounds.at_least && bounds.at_least <= 16 && 16 <= bounds.at_most, "{bounds:?}");
    }
}

#[test]
fn limits_on_rank_and_virtual_truths_are_honoured() {
    let mut virtual_steps = 0;
    for puzzle in (0..16).map(generate) {
        let path =
            solve(&puzzle, &options(Mode::Default, |o| o.virtuals = vec![VirtualKind::Uniqueness]), &())
                .unwrap();
        assert_solves(&puzzle, &path);
        virtual_steps +=
            path.steps.iter().filter(|step| !step.verified.logic().virtual_truths.is_empty()).count();
        let path = solve(&puzzle, &options(Mode::Default, |o| o.max_rank = Some(0)), &()).unwrap();
        assert_solves(&puzzle, &path);
        assert!(path.steps.iter().all(|step| step.verified.eliminations().iter().any(|made| made.rank == 0)));
    }
    assert!(virtual_steps > 0);
}

#[test]
fn only_proper_puzzles_are_rated() {
    let open: Position = ".".repeat(81).parse().unwrap();
    assert_eq!(rate(&open, &()), Err(SearchError::NotOneSolution(SolutionCount::Several)));
    let puzzle = generate(0);
    let broken = puzzle.without(Candidates::of(
        (Solutions::of(&puzzle).possible() & puzzle.open_candidates()).first().unwrap(),
    ));
    assert_eq!(rate(&broken, &()), Err(SearchError::NotOneSolution(SolutionCount::Zero)));
    assert!(solve(&broken, &Options::default(), &()).is_err());
}
