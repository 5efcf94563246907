//! One-step lists, paths of the fewest steps, and whole posts.

use std::num::NonZeroUsize;

use itertools::Itertools;
use serde_json::Value;
use truthlink::notation::{Colour, Markup, Notation, read_conclusions, read_position};
use truthlink::sets::{Candidates, Position, Solutions, generate};
use truthlink::{
    Mode, SearchRequest, SolveRequest, Techniques, VerifyRequest, VirtualKind, search, simplify, solve,
};
use truthlink_reports::verify_post;

const ONE_STEP: &str = ".2.4...8.4...8.1.3..813...4.4..6......12...7..6......5...6....7.7.....1.9..8.73.6";

fn hard(count: usize) -> impl Iterator<Item = Position> {
    (0..).map(generate).filter(|puzzle| !simplify(puzzle, Techniques::Basics).is_solved()).take(count)
}

fn one_step(after: Option<Techniques>, most: usize) -> SearchRequest {
    let mut request = SearchRequest::default();
    (request.after, request.notation) = (after, Some(Notation::Eureka));
    (request.options.finish, request.options.mode) = (Some(Techniques::Singles), Mode::MaxTruths(most));
    request
}

fn fewest(most: usize) -> SolveRequest {
    let mut request = SolveRequest::default();
    (request.fewest, request.options.mode) = (true, Mode::MaxTruths(most));
    request
}

fn assert_pastes_back(post: &str) {
    let report = verify_post(post, None, &VerifyRequest::default(), &|| false).unwrap().unwrap();
    assert!(report.holds() && !report.json().contains(r#""read":false"#), "{post}");
}

#[test]
fn a_one_step_list_has_each_idea_once_and_the_easiest_first() {
    let report =
        search(&read_position(ONE_STEP).unwrap(), &one_step(Some(Techniques::Basics), 8), &()).unwrap();
    let (listed, logics) = (report.listed(), &report.findings().logics);
    assert!(listed.len() > 1 && listed.len() < logics.len() / 2);
    let truths = listed.iter().map(|&index| logics[index].verified.logic().truths);
    assert!(truths.permutations(2).all(|pair| !pair[0].is_subset(&pair[1])));
    assert_eq!(
        report.written(listed[0]).unwrap(),
        "(7=63)r38c1 - r7c1 = (3-1)r7c6 = r6c6 - (1=7)r6c5 - r1c5 = r1c7 => -7 r3c7; stte\n"
    );
    let json: Value = serde_json::from_str(&report.json()).unwrap();
    for (entry, found) in json["logics"].as_array().unwrap().iter().zip_eq(logics) {
        let names =
            entry["finishing"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).join(", ");
        let finishing: Candidates =
            read_conclusions(&names).unwrap().iter().map(|it| it.candidate()).collect();
        assert!(finishing.is_subset(&found.verified.eliminated()));
        assert!(simplify(&report.position().without(finishing), Techniques::Singles).is_solved());
    }
}

#[test]
fn a_one_step_solution_that_needs_basics_first_is_shown() {
    let report = search(&read_position(ONE_STEP).unwrap(), &one_step(None, 6), &()).unwrap();
    assert!(report.findings().logics.is_empty());
    let text = report.text(Colour::Off);
    assert!(
        text.starts_with("No one-step solution was found as the position stands, but there is one after")
    );
    assert!(text.contains("Solution 1") && report.json().contains(r#""simplified":{"after":"#), "{text}");
}

#[test]
fn a_path_of_the_fewest_steps_is_sound_and_no_longer_than_the_usual_one() {
    let (mut ours, mut usual) = (0, 0);
    for puzzle in hard(8) {
        let (report, solution) =
            (solve(&puzzle, &fewest(6), &()).unwrap(), Solutions::of(&puzzle).possible());
        let mut position = puzzle;
        for step in &report.path().steps {
            assert_eq!(step.verified.position().candidates(), position.candidates());
            assert!(step.verified.logic().size() <= 6 && !step.verified.eliminated().intersects(&solution));
            let left = simplify(&position, Techniques::Basics).candidates();
            assert_eq!(step.basic, !step.verified.eliminated().intersects(&left));
            position = position.without(step.verified.eliminated());
        }
        assert!(position.is_solved() && report.path().solved);
        let steps = report.path().steps.iter().filter(|step| !step.basic).count();
        let count = &serde_json::from_str::<Value>(&report.json()).unwrap()["fewest"];
        assert!(count["steps"] == steps && count["at_least"].as_u64().unwrap() <= steps as u64);
        let path = solve(&puzzle, &SolveRequest::default(), &()).unwrap();
        (ours, usual) = (ours + steps, usual + path.path().steps.iter().filter(|step| !step.basic).count());
    }
    assert!(2 * ours < usual, "{ours} against {usual}");
}

#[test]
fn the_fewest_steps_do_not_depend_on_threads_and_a_low_limit_is_named() {
    for puzzle in hard(3) {
        let on = |threads| {
            let mut request = fewest(4);
            request.options.threads = NonZeroUsize::new(threads);
            solve(&puzzle, &request, &()).unwrap().json()
        };
        assert_eq!(on(1), on(3));
        let report = solve(&puzzle, &fewest(1), &()).unwrap();
        assert!(!report.path().solved && report.summary().contains("no logic of at most 1 truth"));
    }
}

#[test]
fn posts_paste_back_in_each_markup_and_notation() {
    for (at, puzzle) in hard(6).enumerate() {
        let (post, notation) = (Markup::ALL[at % 2], Notation::ALL[at % Notation::ALL.len()]);
        let mut request = fewest(6);
        request.post = Some(post);
        let text = solve(&puzzle, &request, &()).unwrap().text(Colour::Off);
        assert!(text.starts_with("Step 1") && text.contains(["\n[code]\n", "\n```\n"][at % 2]), "{text}");
        assert!(text.contains("te\n") && text.ends_with(" and basics.\n"), "{text}");
        assert_pastes_back(&text);

        let mut request = SearchRequest::default();
        (request.after, request.options.mode) = (Some(Techniques::Basics), Mode::MaxTruths(5));
        (request.post, request.notation) = (Some(post), Some(notation));
        let report = search(&puzzle, &request, &()).unwrap();
        report.listed().into_iter().for_each(|index| assert_pastes_back(&report.written(index).unwrap()));
    }
}

fn post_of_fewest(puzzle: &str, virtuals: &[VirtualKind]) -> (truthlink::SolveReport, String) {
    let mut request = SolveRequest::default();
    (request.fewest, request.post, request.options.virtuals) =
        (true, Some(Markup::Markdown), virtuals.to_vec());
    let report = solve(&puzzle.parse().unwrap(), &request, &()).unwrap();
    let text = report.text(Colour::Off);
    assert!(
        verify_post(&text, None, &VerifyRequest::default(), &|| false).unwrap().unwrap().holds(),
        "{text}"
    );
    let steps = report.path().steps.iter().filter(|step| !step.basic).count();
    assert!(report.path().solved && !text.contains(['[', '{']), "{text}");
    assert_eq!((text.matches("=> ").count(), text.matches("Step ").count()), (steps, steps), "{text}");
    (report, text)
}

#[test]
fn with_no_limit_on_truths_each_step_is_one_chain_and_a_shorter_path_is_pointed_to() {
    let puzzle = ".2..56....5.18...6..9..2.1......3.9.5.....4.7....67...........16.....8...14.3.625";
    let (report, text) = post_of_fewest(puzzle, &[]);
    assert!(text.ends_with("Solved in 2 steps and basics.\n") && !text.contains("emory"), "{text}");
    assert!(report.advice().unwrap().contains("at most 1 step"));
    let shorter = solve(&puzzle.parse().unwrap(), &fewest(10), &()).unwrap();
    assert_eq!((shorter.path().steps.iter().filter(|step| !step.basic).count(), shorter.advice()), (1, None));
}

#[test]
fn a_tridagon_is_a_step_of_its_own() {
    let loki = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
    let (_, text) = post_of_fewest(loki, &[]);
    assert!(text.contains(": Tridagon\n") && text.contains("\nTH(357)"), "{text}");
}

#[test]
fn a_memory_chain_needs_its_marks() {
    let mut request = SearchRequest::default();
    (request.after, request.post) = (Some(Techniques::Basics), Some(Markup::BbCode));
    request.options.mode = Mode::MaxTruths(7);
    let reports = hard(40).map(|puzzle| search(&puzzle, &request, &()).unwrap());
    let mut posts =
        reports.flat_map(|report| report.listed().into_iter().filter_map(move |at| report.written(at)));
    let post = posts.find(|post| post.contains("[/code]\nMemory chain: ")).unwrap();
    assert_pastes_back(&post);
    let bare = post.replace("Memory chain: ", "").replace('*', "");
    let error = verify_post(&bare, None, &VerifyRequest::default(), &|| false).unwrap_err();
    assert!(error.to_string().contains("the weak link between"), "{error}");
}

#[test]
fn rectangles_have_terms_that_paste_back() {
    let mut request = SearchRequest::default();
    (request.after, request.post) = (Some(Techniques::Basics), Some(Markup::BbCode));
    (request.options.mode, request.options.virtuals) = (Mode::MaxTruths(3), vec![VirtualKind::Uniqueness]);
    let reports = hard(40).map(|puzzle| search(&puzzle, &request, &()).unwrap());
    let posts =
        reports.flat_map(|report| report.listed().into_iter().filter_map(move |at| report.written(at)));
    let posts = posts.filter(|post| post.contains("=UR(") || post.contains("Kraken UR(")).collect_vec();
    assert!(posts.len() >= 10, "{}", posts.len());
    posts.iter().for_each(|post| assert_pastes_back(post));
}

#[test]
fn nearly_the_same_large_logic_is_listed_by_its_differences() {
    let mut request = SearchRequest::default();
    request.after = Some(Techniques::Basics);
    let report = search(
        &read_position(".2....7.9...1...36.....74....5..8.....4.7.....9.6....3.3.2...9.........1..8..5...")
            .unwrap(),
        &request,
        &(),
    )
    .unwrap();
    let text = report.text(Colour::Off);
    assert_eq!((text.matches("Truths = ").count(), report.findings().logics.len()), (1, 3), "{text}");
    assert!(text.contains("Nearly logic 1, with {3N8}."), "{text}");
}
