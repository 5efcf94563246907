//! Arguments in words: whole, plain, short, and true of the puzzle's solution.

use truthlink::sets::{Candidates, Rules, Solutions, generate};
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

/// An argument that reaches every conclusion, with none of the theory's terms.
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
    assert!(words(&argued(&of_example("double-jexocet"))) <= 600);
}

#[test]
fn patterns_are_told_in_their_own_terms() {
    let expected = [
        ("golden-nugget", "The base is r12c7, and the target pair is r4c8 and r7c9"),
        ("xy-wing", "The pivot r5c2 sees the pincers r5c5 and r8c2"),
        ("finned-swordfish", "Apart from the fin r6c7, its 7s all lie in the cover, rows 1, 4 and 5"),
        ("tridagon", "Suppose they held only 4, 6 and 7"),
        ("tridagon", "an odd number of the four rise"),
        ("aur", "those two digits could be swapped, and the puzzle would have two solutions"),
        ("bug", "every open cell would have two candidates"),
        ("guardians", "A loop of five cannot alternate"),
        ("killer-combinations", "2+7+8, 3+6+8, 4+5+8 or 4+6+7"),
        ("easter-monster", "16 digits in all"),
        ("nishio-confirmation", "r2c5 is 2"),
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
