//! Arguments in words: whole, plain, short, and true of the puzzle's solution.

mod read_back;

use itertools::Itertools;
use truthlink::sets::{Candidates, Position, Rules, Solutions, generate};
use truthlink::{
    Mode, SearchRequest, Techniques, Verified, VerifyRequest, VirtualKind, example, examples, name, search,
};
use truthlink_words::{Argument, argue};

fn text(argument: &Argument) -> String {
    argument.passages.iter().map(|passage| passage.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn words(argument: &Argument) -> usize {
    text(argument).split_whitespace().count()
}

fn of_example(name: &str) -> Verified {
    example(name).unwrap().verify(&VerifyRequest::default(), &|| false).verified().unwrap().clone()
}

/// An argument that reaches every conclusion, with none of the theory's terms, and whose words are those of its steps.
fn argued(verified: &Verified) -> Argument {
    let argument = argue(verified, &|| false);
    let text = text(&argument);
    assert_eq!(argument.shortfall, None, "{:?} in {}", verified.logic(), verified.position());
    for jargon in
        ["truth", " rank", "triplet", "permutation", "sub-region", "cannibal", "  ", " .", " ,", "()"]
    {
        assert!(!text.contains(jargon), "`{jargon}` in: {text}");
    }
    assert!(argument.passages.iter().all(|passage| passage.text.ends_with('.')), "{text}");
    assert!(argument.passages.is_sorted_by(|one, next| one.step < next.step), "{text}");
    if let Err(fault) = read_back::check(verified, &argument) {
        panic!("{fault}\nin: {text}\nof {:?} in {}", verified.logic(), verified.position());
    }
    argument
}

fn logics(seeds: std::ops::Range<u64>, most: usize, virtuals: &[VirtualKind]) -> Vec<Verified> {
    let mut request = SearchRequest::default();
    (request.options.mode, request.after) = (Mode::MaxTruths(most), Some(Techniques::Singles));
    request.options.virtuals = virtuals.to_vec();
    let found =
        seeds.flat_map(|seed| search(&generate(seed), &request, &()).unwrap().findings().logics.clone());
    found.map(|found| found.verified).collect()
}

#[test]
fn every_example_is_argued() {
    for example in examples().all() {
        assert!(words(&argued(&of_example(example.name()))) > 8, "{}", example.name());
    }
}

#[test]
fn the_exocets_are_short() {
    assert!(words(&argued(&of_example("golden-nugget"))) <= 200);
}

#[test]
fn large_counts_are_argued_and_led_by_a_plan() {
    let puzzle =
        "98.76....75...48....385....87.4..6....9..6.2.....7....63..4.5.........1.........3".parse().unwrap();
    let mut request = SearchRequest::default();
    request.after = Some(Techniques::Basics);
    let report = search(&puzzle, &request, &()).unwrap();
    let texts = report.findings().logics.iter().map(|found| text(&argued(&found.verified))).collect_vec();
    assert!(texts.iter().filter(|text| text.contains("Adding up")).count() > 3);
    for text in &texts {
        let groups =
            text.split("et ").skip(1).filter_map(|rest| rest.split_once(" be ")).map(|(name, _)| name);
        assert!(groups.clone().all_unique(), "{text}");
        assert!(text.split(' ').count() < 400 || text.contains("This shows that"), "{text}");
    }
}

#[test]
fn the_reader_of_sentences_catches_a_changed_house_cell_or_digit() {
    for (name, right, wrong) in [
        ("golden-nugget", "rows 3, 4 and 7 need", "rows 3, 4 and 8 need"),
        ("golden-nugget", "only in columns 2 and 4.", "only in columns 2 and 6."),
        ("golden-nugget", "uses up column 7 and box 3", "uses up column 7 and box 2"),
        ("golden-nugget", "So r7c9 is not 3", "So r7c9 is not 1"),
        ("golden-nugget", "need three 1s", "need two 1s"),
        ("golden-nugget", "as many 1s", "as many 3s"),
        ("link-triplet-hard", "has its 6 in r2c5", "has its 6 in r2c9"),
        ("link-triplet-hard", "box 5 has its", "row 5 has its"),
        ("xy-wing", "r5c5 is not 1", "r5c5 is not 3"),
    ] {
        let verified = of_example(name);
        let mut argument = argued(&verified);
        argument.passages.iter_mut().for_each(|passage| passage.text = passage.text.replace(right, wrong));
        assert!(read_back::check(&verified, &argument).is_err(), "{wrong}");
    }
}

#[test]
fn patterns_are_told_in_their_own_terms() {
    let expected = [
        ("golden-nugget", "The base is r1c7 and r2c7, and the target pair is r4c8 and r7c9"),
        ("golden-nugget", "rows 3, 4 and 7 need three 1s, but have room only in columns 2 and 4"),
        ("xy-wing", "The pivot is r5c2, and the pincers are r5c5 and r8c2"),
        ("finned-swordfish", "the cover is rows 1, 4 and 5, and the fin is r6c7"),
        ("tridagon", "the guardians, as they keep a pattern from forming"),
        ("tridagon", "the same in boxes 6, 8 and 9, where the diagonal falls, and opposite in box 5"),
        ("aur", "those two digits could be swapped, and the puzzle would have two solutions"),
        ("bug", "every open cell would have two candidates"),
        ("guardians", "row 4 has its 7 in r4c2 or r4c4; column 2 has its 7 in r4c2 or r8c2; row 8"),
        ("easter-monster", "16 in all"),
        ("nishio-confirmation", "r2c5 is 2"),
        (
            "killer-locked-digit",
            "The 9 cage at r3c2 can only be {1,3,5} or {2,3,4}, so there is a 3 in r345c2.",
        ),
        (
            "killer-combinations",
            "which could be {2,7,8}, {3,6,8}, {4,5,8} or {4,6,7}, can only be {2,7,8} or {4,6,7}",
        ),
        (
            "killer-outies",
            "Box 1 adds up to 45, and four cages in or across it to 57 (16+15+6+20), so r3c4 and r4c4 add up to 12.",
        ),
        ("thermometer", "Digits rise along the thermometer from r5c4."),
        ("anti-knight", "r8c3 (counting a knight's move)"),
        ("diagonal", "The falling diagonal has its 2 in r6c6 or r9c9."),
        ("jigsaw-leftovers", "The regions at r1c5, r4c4 and r7c4 have their 4s only in columns 4, 5 and 6"),
    ];
    for (name, phrase) in expected {
        let text = text(&argued(&of_example(name)));
        assert!(text.contains(phrase), "{name} lacks `{phrase}`: {text}");
    }
}

#[test]
fn each_step_is_true_of_the_solution_and_most_arguments_are_short() {
    let both = [VirtualKind::Uniqueness, VirtualKind::Guardians];
    let (mut short, mut unconditional) = (0, 0);
    let native = logics(0..40, 8, &[]);
    let all = [native.clone(), logics(40..70, 4, &both)].concat();
    for verified in &all {
        let (argument, solution) = (argued(verified), Solutions::of(verified.position()).possible());
        let count = |candidates: Candidates| (candidates & solution).len() as i32;
        for claim in argument.steps.iter().map(|step| step.claim) {
            if claim.when.on.is_subset(&solution) && !claim.when.off.intersects(&solution) {
                assert!(count(claim.plus) - count(claim.minus) >= claim.at_least, "{claim:?}");
                unconditional += 1;
            }
        }
        short +=
            usize::from(native.contains(verified) && words(&argument) <= 60 + 20 * verified.logic().size());
    }
    assert!(all.len() > 500 && unconditional > all.len(), "{} logics", all.len());
    assert!(10 * short >= 9 * native.len(), "{short} of {}", native.len());
    assert!(all.iter().any(|verified| name(verified).is_none()));
}

#[test]
fn logics_with_every_link_are_argued_too() {
    // These have many eliminations, cannibals and placements, so that later rounds rest on earlier ones.
    let mut placements = 0;
    for verified in logics(0..12, 6, &[]) {
        let logic = verified.logic().with_links(Rules::classic().sets() - verified.logic().truths);
        let linked = truthlink_rank::verify(verified.position(), &logic, &|| false).unwrap();
        argued(&linked);
        placements += linked.placements().len();
    }
    assert!(placements > 20);
}

#[test]
fn an_argument_that_is_cut_short_says_what_it_leaves_out() {
    let verified = of_example("double-jexocet");
    let argument = argue(&verified, &|| true);
    let (left, why) = argument.shortfall.unwrap();
    assert!(argument.is_cut_short && !left.is_empty() && why.contains("time"));
}

#[test]
fn a_cage_that_is_a_reason_is_told_by_its_combinations() {
    let file = truthlink::notation::read_logic_file(r#"Logic(position: ".5.768...28.1349..4.3952...3..8.14.7.184.52...4.6.3.9..2.34971....216..9...587...", truths: "7C8", links: "",
            virtual_links: [(candidates: "3r1c8 5r2c8 7r23c8", because: Cage(cells: "r123c8", sum: 17))])"#).unwrap();
    let verified = truthlink_rank::verify(&file.position.unwrap(), &file.logic(), &|| false).unwrap();
    assert!(text(&argued(&verified)).contains("2+7+8, 3+6+8, 4+5+8 or 4+6+7"));
}

#[test]
fn extra_houses_that_share_a_candidate_are_not_counted_as_a_fish() {
    let houses = [
        "r1c4 r1c6 r2c4 r2c6 r2c8 r5c7 r6c3 r8c5 r8c8",
        "r1c2 r1c3 r4c3 r5c2 r7c9 r8c9 r9c3 r9c6 r9c9",
        "r2c3 r3c3 r4c3 r4c6 r4c8 r5c1 r6c1 r8c2 r9c6",
        "r3c5 r4c3 r7c2 r7c4 r7c5 r7c6 r8c3 r8c6 r9c9",
    ];
    let file = format!(
        r#"Logic(position: "{}", variant: (houses: {houses:?}), truths: "8B1 8H1 8H2 8H4", links: "8r2389 8c2 8b79 8h3")"#,
        ".".repeat(81)
    );
    let file = truthlink::notation::read_logic_file(&file).unwrap();
    let gone = "r1c1234568 r2c1469 r3c7 r4c3468 r5c578 r6c23 r7c3456 r8c14567 r9c37";
    let gone: Candidates = gone
        .split(' ')
        .flat_map(|cells| truthlink::notation::read_candidates(&format!("8{cells}")).unwrap())
        .collect();
    let position = Position::from_pencilmarks(Candidates::full() - gone).unwrap();
    let position = position.under(file.position.unwrap().rules());
    let report = truthlink::verify(&position, &file, &VerifyRequest::default(), &|| false);
    assert_eq!(report.verified().unwrap().eliminated().len(), 5);
    assert_eq!(argue(report.verified().unwrap(), &|| false).shortfall, None);
}
