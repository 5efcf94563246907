//! Generated puzzles are what was asked for, by tests that share no code with the generator's.

use itertools::Itertools;
use truthlink_search::{Grade, Ladder, Options, Technique, grade, rate, search_by};
use truthlink_sets::{Candidates, Cell, Cells, ClueKind, Position, SolutionCount, Solutions};
use truthlink_setter::{GenerateError, Generator, Puzzle, Symmetry, Wish};

fn wish(set: impl FnOnce(&mut Wish)) -> Wish {
    let mut wish = Wish::default();
    set(&mut wish);
    wish
}

fn under(rules: &str) -> Wish {
    wish(|wish| wish.rules = rules.split_terminator(',').map(str::to_owned).collect())
}

fn technique(id: &str) -> Option<Technique> {
    Technique::all().find(|technique| technique.id() == id)
}

fn made(wish: &Wish, count: u64) -> Vec<Puzzle> {
    let generator = Generator::new(wish, 1).unwrap();
    let puzzles = (1..=count).map(|number| generator.puzzle(number, &()).unwrap().unwrap()).collect_vec();
    for puzzle in &puzzles {
        assert_eq!(Solutions::of(&puzzle.position).possible(), puzzle.solution, "{wish:?}");
    }
    assert!(puzzles.iter().map(|puzzle| puzzle.solution).all_unique());
    puzzles
}

fn can_spare_a_given(puzzle: &Position) -> bool {
    let givens = puzzle.candidates() & puzzle.filled().candidates();
    let without =
        |given| Position::from_digits_under(puzzle.rules(), givens.without(given), Candidates::EMPTY);
    givens.iter().any(|given| Solutions::of(&without(given).unwrap()).count() == SolutionCount::One)
}

#[test]
fn the_givens_are_as_asked() {
    for &symmetry in Symmetry::ALL {
        let puzzles = made(&wish(|wish| wish.symmetry = Some(symmetry)), 3);
        assert!(puzzles.iter().all(|it| symmetry.holds_for(it.position.filled())));
        assert!(
            puzzles.iter().any(|it| !Symmetry::Dihedral.holds_for(it.position.filled()))
                || symmetry == Symmetry::Dihedral
        );
    }
    for (symmetry, rules) in [(None, ""), (Some(Symmetry::Rotational), ""), (None, "x"), (None, "renban")] {
        let minimal = {
            let mut wish = under(rules);
            (wish.minimal, wish.symmetry) = (true, symmetry);
            wish
        };
        assert!(!made(&minimal, 3).iter().any(|puzzle| can_spare_a_given(&puzzle.position)), "{rules}");
    }
    for count in [21, 36, 80] {
        let puzzles = made(&wish(|wish| wish.givens = Some(count..=count)), 2);
        assert!(puzzles.iter().all(|puzzle| puzzle.position.filled().len() == count));
    }
    let pattern = truthlink_sets::generate(3).filled();
    assert!(
        made(&wish(|wish| wish.pattern = Some(pattern)), 2).iter().all(|it| it.position.filled() == pattern)
    );
}

#[test]
fn a_needed_technique_is_needed_and_has_a_step_in_the_drill() {
    for id in ["naked-single", "claiming", "hidden-pair", "x-wing", "unique-rectangle", "xy-chain"] {
        for puzzle in made(&wish(|wish| wish.needs = technique(id)), 2) {
            let ladder = |text: String| text.parse::<Ladder>().unwrap();
            let (easier, options) = (ladder(format!("..{id},no-{id}")), &Options::default());
            let solves = |ladder| grade(&puzzle.position, ladder, options, &()).unwrap().solved;
            assert!(solves(ladder(format!("..{id}"))) && !solves(easier), "{id}");
            let drill = puzzle.grading.as_ref().unwrap().drill.unwrap();
            let has_step = |ladder| !search_by(&drill, ladder, options, &()).unwrap().logics.is_empty();
            assert!(has_step(ladder(id.to_owned())) && !has_step(easier), "{id}");
        }
    }
}

#[test]
fn the_grade_and_the_rating_are_as_asked() {
    let classic = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert].map(|grade| ("", grade));
    for (rules, wanted) in
        classic.into_iter().chain([("killer", Grade::Easy), ("jigsaw,anti-king", Grade::Hard)])
    {
        let mut wish = under(rules);
        wish.grade = Some(wanted);
        for puzzle in made(&wish, 2) {
            let grading = grade(&puzzle.position, Ladder::default(), &Options::default(), &()).unwrap();
            assert_eq!(grading.grade(), Some(wanted));
        }
    }
    for wanted in [1, 2, 5] {
        for puzzle in made(&wish(|wish| wish.rating = Some(wanted)), 2) {
            assert_eq!((rate(&puzzle.position, &()).unwrap().at_most, puzzle.rating), (wanted, Some(wanted)));
        }
    }
}

fn distance(one: Cell, other: Cell) -> usize {
    one.row().abs_diff(other.row()).pow(2) + one.column().abs_diff(other.column()).pow(2)
}

fn is_connected(cells: Cells) -> bool {
    let grow = |reached: Cells, _| {
        cells.iter().filter(|&cell| reached.iter().any(|other| distance(cell, other) <= 1)).collect()
    };
    cells.iter().fold(cells.first().into_iter().collect(), grow) == cells
}

#[test]
fn made_up_cages_and_regions_look_as_a_setters_do() {
    for puzzle in made(&under("killer,jigsaw"), 4) {
        let variant = puzzle.position.rules().variant();
        let cages =
            variant.clues.iter().map(|clue| clue.cells.iter().copied().collect::<Cells>()).collect_vec();
        assert!(cages.iter().all(|&cage| (2..=5).contains(&cage.len()) && is_connected(cage)));
        assert_eq!(
            cages.iter().copied().flatten().sorted().collect_vec(),
            Cells::full().iter().collect_vec()
        );
        assert!(variant.regions.as_ref().unwrap().iter().all(|&region| is_connected(region)));
        assert!(puzzle.position.filled().is_empty());
    }
}

#[test]
fn every_rule_can_be_asked_for_and_lines_never_cross() {
    let is_line = |kind| {
        !matches!(
            kind,
            ClueKind::Cage
                | ClueKind::Sum
                | ClueKind::Difference
                | ClueKind::Ratio
                | ClueKind::Quadruple
                | ClueKind::Sandwich
        )
    };
    for rules in Wish::rule_names().filter(|&name| name != "no-sums").chain(["thermo,arrow,whisper"]) {
        let position = made(&under(rules), 1)[0].position;
        assert!(!position.rules().is_classic(), "{rules}");
        let lines = position.rules().variant().clues.iter().filter(|clue| is_line(clue.kind));
        let steps = lines
            .clone()
            .flat_map(|line| line.cells.iter().copied().tuple_windows::<(Cell, Cell)>())
            .collect_vec();
        assert!(lines.flat_map(|line| &line.cells).all_unique(), "{rules}");
        assert!(steps.iter().all(|&(from, to)| distance(from, to) <= 2), "{rules}");
        // Two steps that cross have the same middle.
        assert!(
            steps.iter().map(|(from, to)| (from.row() + to.row(), from.column() + to.column())).all_unique()
        );
    }
}

#[test]
fn a_climb_reaches_a_higher_rating_and_refuses_a_bad_start() {
    let start = made(&wish(|wish| wish.rating = Some(3)), 1)[0].position;
    let generator = Generator::new(&wish(|wish| wish.rating = Some(5)), 1).unwrap();
    let puzzle = generator.climb(1, &start, &()).unwrap().unwrap();
    assert_eq!(rate(&puzzle.position, &()).unwrap().at_most, 5);
    let empty = ".".repeat(81).parse().unwrap();
    assert!(matches!(generator.climb(1, &empty, &()), Err(GenerateError::Search(_))));
    assert!(generator.climb(1, &start, &|| true).unwrap().is_none());
}

#[test]
fn a_wish_that_is_known_to_be_impossible_is_refused() {
    let six_rows: Cells =
        (0..6).cartesian_product(0..9).map(|(row, column)| Cell::new(row, column)).collect();
    for (wish, option, cause) in [
        (wish(|wish| wish.givens = Some(0..=16)), "givens", "fewer than 17"),
        (wish(|wish| wish.givens = Some(81..=90)), "givens", "at most 80"),
        (
            wish(|wish| (wish.givens, wish.symmetry) = (Some(26..=27), Some(Symmetry::Quarter))),
            "givens",
            "symmetry",
        ),
        (wish(|wish| (wish.givens, wish.rules) = (Some(7..=7), vec!["x".into()])), "givens", "fewer than 8"),
        (wish(|wish| wish.pattern = Some(six_rows)), "pattern", "two empty lines"),
        (
            wish(|wish| (wish.pattern, wish.symmetry) = (Some(six_rows), Some(Symmetry::Flip))),
            "symmetry",
            "pattern",
        ),
        (
            wish(|wish| (wish.needs, wish.grade) = (technique("x-wing"), Some(Grade::Easy))),
            "grade",
            "is hard",
        ),
        (wish(|wish| (wish.rating, wish.grade) = (Some(2), Some(Grade::Easy))), "rating", "rates 1"),
        (wish(|wish| wish.needs = technique("leftovers")), "needs", "no steps"),
        (under("kiler"), "rules", "not one of"),
        (under("x,windoku,disjoint,anti-knight,anti-king,non-consecutive"), "rules", "no grid"),
    ] {
        let refusal = Generator::new(&wish, 1).map_err(GenerateError::from).and_then(|it| it.puzzle(1, &()));
        let Err(GenerateError::Wish(error)) = refusal else { panic!("{wish:?} was not refused") };
        assert!(error.option == option && error.to_string().contains(cause), "{error}");
    }
}
