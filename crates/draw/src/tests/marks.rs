//! The marks say what was verified, and no more.

use truthlink_notation::{read_candidates, read_sets};
use truthlink_rank::{Link, Truth};
use truthlink_sets::{Candidates, Position};

use super::{EXAMPLES, Example, names, texts, truths, values};
use crate::scene::Scene;
use crate::{Diagram, Focus, centre};

#[test]
fn the_marks_are_those_of_the_verified_logic() {
    // A clue has shaded cells, and no bar.
    for example in EXAMPLES.iter().filter(|example| example.verified.logic().has_rank()) {
        let (verified, board) = (&example.verified, example.diagram().board());
        let cannibals = verified.eliminations().iter().filter(|made| made.cannibal);
        for (hook, expected) in [
            ("data-truth", names(verified.logic().all_truths())),
            ("data-link", names(verified.logic().all_links())),
            ("data-eliminated", names(verified.eliminated())),
            ("data-cannibal", names(cannibals.map(|made| made.candidate))),
            ("data-placed", names(verified.placements())),
            ("data-truth-triplet", names(verified.truth_triplets())),
            ("data-link-triplet", names(verified.link_triplets())),
            ("data-faded", Vec::new()),
        ] {
            assert_eq!(values(&board, hook), expected, "{}: {hook}", example.name);
        }
    }
}

#[test]
fn a_mark_stands_at_its_candidate() {
    let (x, y) = centre("r4c2=2".parse().unwrap());
    assert_eq!((x, y), (168.0, 330.0));
    let board = Example::named("fata-morgana").diagram().board();
    assert!(board.contains(r#"transform="translate(168 330)" data-bead="" data-eliminated="r4c2=2""#));
}

#[test]
fn an_unproved_logic_concludes_nothing() {
    let verified = &Example::named("fata-morgana").verified;
    let svg = Diagram::unproved(verified.position(), verified.logic()).inline_svg();
    assert_eq!(values(&svg, "data-truth").len(), 11);
    assert!(!svg.contains("data-eliminated") && !svg.contains("Elimination") && svg.contains("Not verified"));
}

#[test]
fn a_focus_fades_the_rest_and_marks_only_proved_victims() {
    let candidates = |text| read_candidates(text).unwrap();
    let mut focus = Focus {
        victims: candidates("2r4c2 2r1c1"),
        occupied: candidates("1r5c4"),
        unoccupied: candidates("3r5c6"),
        fins: candidates("6r1c2"),
        ..Focus::default()
    };
    let diagram = Example::named("fata-morgana").diagram();
    let board = diagram.with_focus(&focus).board();
    let marked =
        ["eliminated", "occupied", "unoccupied", "fin"].map(|hook| values(&board, &format!("data-{hook}")));
    assert_eq!(marked, [["r4c2=2"], ["r5c4=1"], ["r5c6=3"], ["r1c2=6"]]);
    assert!(!board.contains("data-faded"));

    focus.truths = read_sets("1C28").unwrap().iter().map(Truth::Native).chain([Truth::Virtual(7)]).collect();
    focus.links = read_sets("4n2 5n4").unwrap().iter().map(Link::Native).collect();
    let board = diagram.with_focus(&focus).board();
    assert_eq!(values(&board, "data-faded").len(), 11 + 14 - 4);
    assert!(board.contains(r#"<g data-link="5n4">"#) && board.contains(r#"<g data-truth="1C2">"#));
}

#[test]
fn a_solved_digit_in_the_logic_is_drawn_as_a_candidate() {
    let (given, placed) = (read_candidates("1r1c1 2r1c2").unwrap(), read_candidates("3r1c3").unwrap());
    let position =
        Position::from_digits(given, placed).unwrap().without(read_candidates("9r9c123456789").unwrap());
    let logic = truths("2R1 9R9");
    let diagram = Diagram::unproved(&position, &logic);
    let scene = Scene::new(&diagram);
    assert_eq!((scene.givens, scene.placed), (Candidates::of("r1c1=1".parse().unwrap()), placed));
    assert!(scene.pencilmarks.contains("r1c2=2".parse().unwrap()));
    assert_eq!(values(&diagram.board(), "data-truth"), ["2R1", "9R9"]);
}

#[test]
fn the_legend_has_only_the_marks_used() {
    let texts = texts(&Example::named("fata-morgana").diagram().inline_svg());
    let labels = crate::legend(crate::Theme::Light).into_iter().map(|(_, label)| label);
    assert_eq!(
        labels.filter(|label| texts.iter().any(|text| text == label)).collect::<Vec<_>>(),
        ["Column truth", "Cell truth", "Row link", "Box link", "Rank 0 link", "Link triplet", "Elimination"]
    );
}
