//! Nishio against known solutions, and against singles placed the simple way.

use truthlink::sets::{Candidates, Conclusion, Position, Rules, Solutions, generate};
use truthlink::{Assumption, Monitor, NishioRequest, Step, Techniques, Trace, example, nishio};
use truthlink_search::simplify;

/// Puzzles as set, after singles, and with a row's digits rubbed out so that most have several solutions.
fn positions() -> impl Iterator<Item = Position> {
    (0..4).map(generate).flat_map(|puzzle| {
        let givens = puzzle.candidates().iter().filter(|x| puzzle.filled().contains(x.cell()));
        let fewer = Position::from_digits(givens.filter(|x| x.cell().row() > 0).collect(), Candidates::EMPTY);
        [puzzle, simplify(&puzzle, Techniques::Singles), fewer.unwrap()]
    })
}

fn assumptions(position: &Position) -> impl Iterator<Item = Assumption> + use<> {
    position.open_candidates().iter().flat_map(|x| [Assumption::True(x), Assumption::False(x)])
}

fn assuming(position: &Position, assumption: Assumption) -> Position {
    match assumption {
        Assumption::True(x) => position.with_placed(x),
        Assumption::False(x) => position.without(Candidates::of(x)),
    }
}

/// Whether each set in turn has just its single left, and the last has nothing.
fn refutes(mut position: Position, steps: &[Step]) -> bool {
    let (last, singles) = steps.split_last().unwrap();
    singles.iter().all(|step| {
        let (single, left) = (step.placed.unwrap(), position.members(step.set));
        position = position.with_placed(single);
        left == Candidates::of(single)
    }) && position.members(last.set).is_empty()
}

#[test]
fn a_trace_agrees_with_the_solutions_and_has_no_step_to_spare() {
    let mut seen = [0; 4];
    for position in positions() {
        let possible = Solutions::of(&position).possible();
        for assumption in assumptions(&position) {
            let assumed = assuming(&position, assumption);
            let end = simplify(&assumed, Techniques::Singles);
            let is_broken = Rules::classic().sets().iter().any(|set| end.members(set).is_empty());
            match Trace::follow(&position, assumption).unwrap() {
                Trace::Refuted(steps) => {
                    assert!(possible.is_subset(&(position.candidates() - denied(assumption))));
                    assert!(is_broken && refutes(assumed, &steps), "{position} {assumption:?}");
                    for spare in 0..steps.len() - 1 {
                        assert!(!refutes(assumed, &[&steps[..spare], &steps[spare + 1..]].concat()));
                    }
                    seen[usize::from(steps.last().unwrap().placed.is_some())] += 1;
                }
                Trace::Solved(solution) => {
                    assert!(end.is_solved() && end.candidates() == solution && solution.is_subset(&possible));
                    seen[2] += 1;
                }
                _ => {
                    assert!(!is_broken && !end.is_solved(), "{position} {assumption:?}");
                    seen[3] += 1;
                }
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

/// What no solution may hold if the assumption fails.
fn denied(assumption: Assumption) -> Candidates {
    match assumption {
        Assumption::True(x) => Candidates::of(x),
        Assumption::False(x) => Rules::classic().rivals(x),
    }
}

#[test]
fn a_refutation_is_a_logic_and_the_smallest_is_no_larger() {
    let mut smaller = 0;
    for position in positions() {
        let possible = Solutions::of(&position).possible();
        for assumption in assumptions(&position).step_by(5) {
            let logic = Trace::follow(&position, assumption).unwrap().logic(&position, assumption, &|| false);
            let Some(size) = logic.map(|logic| logic.size()).filter(|&size| size <= 8) else { continue };
            let report = nishio(&position, &NishioRequest::new(assumption), &()).unwrap();
            assert!(!report.stopped() && report.conclusion() == Some(assumption.opposite()));
            for verified in report.logic().into_iter().chain(report.smaller()) {
                assert!(
                    verified.proves(assumption.opposite()) && !verified.eliminated().intersects(&possible)
                );
            }
            assert!(report.smaller().is_none_or(|smaller| smaller.logic().size() < size));
            smaller += usize::from(report.smaller().is_some());
        }
    }
    assert!(smaller > 0);
}

#[test]
fn the_examples_are_the_logics_of_their_traces() {
    for name in ["nishio-contradiction", "nishio-confirmation"] {
        let example = example(name).unwrap();
        let assumption = match example.file().expect[0] {
            Conclusion::Elimination(x) => Assumption::True(x),
            Conclusion::Placement(x) => Assumption::False(x),
        };
        let report = nishio(example.position(), &NishioRequest::new(assumption), &()).unwrap();
        assert_eq!(report.logic(), example.verify(&Default::default(), &|| false).verified().ok());
        assert!(report.json().contains(&format!(r#""outcome":"{}""#, &name["nishio-".len()..])));
    }
}

#[test]
fn work_that_is_cut_short_claims_no_smallest_logic() {
    struct Stopping;
    impl Monitor for Stopping {
        fn stop(&self) -> bool {
            true
        }
    }
    let example = example("nishio-contradiction").unwrap();
    let request = NishioRequest::new(Assumption::True(example.file().expect[0].candidate()));
    let report = nishio(example.position(), &request, &Stopping).unwrap();
    let text = report.text(truthlink::notation::Colour::Off);
    assert!(report.stopped() && text.contains("cut short") && text.contains("not proved smallest"), "{text}");
}
