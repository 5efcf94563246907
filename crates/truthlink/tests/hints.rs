//! Hints: the player's mistakes first, and then a route to a digit that is told by degrees.

use truthlink::notation::{Colour, read_position};
use truthlink::sets::{Candidates, Cell, Cells, Position, Rules, Solutions, generate};
use truthlink::{HintLevel, HintReport, HintRequest, Mistake, Route, Techniques, hint, simplify};

fn ask(position: &Position, level: HintLevel) -> HintReport {
    let mut request = HintRequest::default();
    request.level = level;
    hint(position, &request, &()).unwrap()
}

fn names_a_cell(text: &str) -> bool {
    text.as_bytes().windows(3).any(|three| three[0] == b'r' && three[1].is_ascii_digit() && three[2] == b'c')
}

#[test]
fn each_planted_mistake_is_named_and_nothing_else() {
    let mut rng = fastrand::Rng::with_seed(1);
    for puzzle in (0..40).map(generate) {
        let (solution, open) = (Solutions::of(&puzzle).possible(), puzzle.open_candidates());
        let mut pick = |among: Candidates| among.iter().nth(rng.usize(..among.len())).unwrap();
        let wrong = pick(open - solution);
        let crossed = pick((open & solution) - Rules::classic().rivals(wrong));
        let played = puzzle.with_placed(wrong).without(Candidates::of(crossed));
        let mut expected = [Mistake::Placed(wrong), Mistake::Removed(crossed)];
        expected.sort_by_key(|mistake| mistake.candidate());
        let report = ask(&played, HintLevel::Move);
        assert_eq!((report.mistakes(), report.hints().len(), report.is_sound()), (&expected[..], 0, false));
    }
}

#[test]
fn bare_pencilmarks_are_judged_by_their_solved_cells() {
    let puzzle = generate(3);
    let is_spare = |x: &truthlink::sets::Candidate| puzzle.digits(x.cell()).len() > 2;
    let crossed = Solutions::of(&puzzle).possible().iter().find(is_spare).unwrap();
    let marks = Position::from_pencilmarks(puzzle.candidates().without(crossed)).unwrap();
    assert_eq!(ask(&marks, HintLevel::Place).mistakes(), [Mistake::Removed(crossed)]);
}

#[test]
fn hints_alone_solve_a_puzzle_with_pencilmarks_and_give_away_only_what_is_asked() {
    let mut techniques = Vec::new();
    for puzzle in (0..25).map(generate) {
        let (solution, mut position) = (Solutions::of(&puzzle).possible(), puzzle);
        while let Some(step) = ask(&position, HintLevel::Move).route().map(|route| route.steps[0].clone()) {
            let (needed, placed) = (step.needed, step.verified.placements());
            assert!(!needed.intersects(&solution) && placed.is_subset(&solution));
            let (first, third) = (ask(&position, HintLevel::Place), ask(&position, HintLevel::Argument));
            assert_eq!((first.hints().len(), third.hints().len()), (1, 3));
            assert!(
                first.step().is_none() && third.step().is_none() && third.json().contains(r#""step":null"#)
            );
            assert!(!names_a_cell(&first.text(Colour::Off)) && !names_a_cell(&third.hints()[1]));
            position = if needed.is_empty() {
                placed.iter().fold(position, Position::with_placed)
            } else {
                position.without(needed)
            };
            techniques.push(step.technique.id());
        }
        assert!(position.is_solved());
    }
    assert!(
        ["hidden-single", "naked-single", "pointing", "naked-pair", "aic"]
            .iter()
            .all(|id| techniques.contains(id))
    );
}

/// The route of a position with no pencilmarks, checked step by step.
fn checked_route(position: &Position, cell: Option<Cell>) -> (Route, HintReport) {
    let mut request = HintRequest::default();
    (request.level, request.cell) = (HintLevel::Move, cell);
    let report = hint(position, &request, &()).unwrap();
    let route = report.route().unwrap().clone();
    let (placement, mut now) = (route.placement.unwrap(), *position);
    assert!(
        Solutions::of(position).possible().contains(placement)
            && !position.filled().contains(placement.cell())
    );
    for step in &route.steps {
        assert_eq!(step.verified.position().candidates(), now.candidates());
        assert!(step.needed.is_subset(&step.verified.eliminated()));
        now = now.without(step.needed);
    }
    let (single, before) = route.steps.split_last().unwrap();
    assert!(single.verified.placements().contains(placement) && single.verified.logic().size() == 1);
    for left_out in 0..before.len() {
        let mut now = *position;
        for (_, step) in before.iter().enumerate().filter(|&(at, _)| at != left_out) {
            let again = truthlink_rank::verify(&now, step.verified.logic(), &|| false);
            now = now.without(again.map(|verified| verified.eliminated()).unwrap_or_default());
        }
        assert!(
            now.rules().sets_of(placement).all(|set| now.members(set).len() > 1),
            "step {left_out} in {position}"
        );
    }
    (route, report)
}

#[test]
fn with_no_pencilmarks_each_hint_is_a_whole_route_with_no_step_to_spare() {
    let mut longest = 0;
    for mut position in (0..40).map(generate) {
        loop {
            // A player writes in the singles, and nothing else.
            position = simplify(&position, Techniques::Singles);
            if position.is_solved() {
                break;
            }
            let (route, report) = checked_route(&position, None);
            let (placement, reasons) = (route.placement.unwrap(), &report.hints()[2]);
            assert_eq!(reasons.matches("Step ").count(), route.steps.len() - 1, "{reasons}");
            assert!(
                !reasons.contains(&format!("So {} is {}.", placement.cell(), placement.digit())),
                "{reasons}"
            );
            assert!(!reasons.contains("go no further") && !reasons.contains("too long"), "{reasons}");
            let is_compressed =
                |word: &str| word.starts_with('r') && word.bytes().filter(u8::is_ascii_digit).count() > 2;
            assert!(!reasons.split([' ', '=']).any(is_compressed), "{reasons}");
            assert_eq!(report.hints()[3], format!("Place {} in {}.", placement.digit(), placement.cell()));
            (position, longest) = (position.with_placed(placement), longest.max(route.steps.len()));
        }
    }
    assert!(longest > 3);
}

#[test]
fn a_route_leads_to_the_cell_that_is_asked_for() {
    for puzzle in (0..8).map(generate) {
        for cell in (Cells::full() - puzzle.filled()).iter().step_by(25) {
            assert_eq!(checked_route(&puzzle, Some(cell)).0.placement.unwrap().cell(), cell);
        }
    }
}

#[test]
fn one_rectangle_is_preferred_to_many_steps_and_is_said_to_rest_on_uniqueness() {
    let puzzle = ".2.4..7.94.....2..8..7..15..7.......39..2......1...36....3.85....56.49...4.......";
    let (route, report) = checked_route(&simplify(&puzzle.parse().unwrap(), Techniques::Singles), None);
    assert_eq!((route.steps.len(), route.steps[0].technique.id()), (2, "unique-rectangle"));
    assert!(report.hints()[1].contains("only one solution"));
}

#[test]
fn where_the_techniques_run_out_there_is_no_digit() {
    let stuck =
        (0..).map(|seed| simplify(&generate(seed), Techniques::Basics)).find(|rest| !rest.is_solved());
    let mut request = HintRequest::default();
    (request.level, request.techniques) = (HintLevel::Move, "basics".parse().unwrap());
    let report = hint(&stuck.unwrap(), &request, &()).unwrap();
    assert!(report.route().is_none() && report.remarks()[0].contains("these techniques run out"));
}

#[test]
fn stale_pencilmarks_are_tidied_and_are_no_technique() {
    let puzzle = generate(5);
    let open: Candidates =
        Candidates::full().iter().filter(|x| !puzzle.filled().contains(x.cell())).collect();
    let untidy = Position::from_pencilmarks(puzzle.candidates() | open).unwrap();
    let report = ask(&untidy, HintLevel::Move);
    assert_eq!(report.hints(), ask(&puzzle, HintLevel::Move).hints());
    assert!(report.text(Colour::Off).contains("taken out first"));
}

#[test]
fn several_solutions_are_shown_by_two_cells() {
    let two = "295743861431865900876192543387459216612387495549216738763524189928671354154938600";
    let text = ask(&read_position(two).unwrap(), HintLevel::Move).text(Colour::Off).replace('\n', " ");
    assert!(
        text.contains("several solutions")
            && text.contains("r2c8=2 and r2c9=7")
            && text.contains("r2c8=7 and r2c9=2"),
        "{text}"
    );
}
