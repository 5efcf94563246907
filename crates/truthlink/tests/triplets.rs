//! Each link's rank, and the logic that is left in one case, against plain enumeration.

use itertools::Itertools;
use truthlink::sets::{Candidate, Candidates, Conclusion, NativeSet, NativeSets, Rules};
use truthlink::{Verified, VerifyRequest, example, examples};
use truthlink_reports::assume;

fn verified(name: &str) -> Verified {
    example(name).unwrap().verify(&VerifyRequest::default(), &|| false).verified().unwrap().clone()
}

fn small_native_examples() -> Vec<Verified> {
    let all = examples().all().iter().map(|example| verified(example.name())).collect_vec();
    let is_wanted =
        |it: &Verified| it.logic().size() == it.logic().truths.len() && it.logic().virtual_links.is_empty();
    all.into_iter().filter(|it| is_wanted(it) && it.logic().size() <= 11).collect()
}

fn permutations(verified: &Verified) -> Vec<Candidates> {
    let (logic, mut all) = (verified.logic(), vec![Candidates::EMPTY]);
    for truth in logic.truths {
        let extend =
            |chosen: Candidates| verified.position().members(truth).iter().map(move |x| chosen.with(x));
        let is_legal = |chosen: &Candidates| {
            (logic.truths | logic.links).iter().all(|set| (Rules::classic().members(set) & *chosen).len() < 2)
        };
        all = all.into_iter().flat_map(extend).filter(is_legal).unique().collect();
    }
    all
}

#[test]
fn a_links_rank_is_that_of_the_smallest_group_that_needs_it() {
    let mut seen = Vec::new();
    for verified in small_native_examples().into_iter().filter(|it| it.position().rules().is_classic()) {
        let (permutations, links) = (permutations(&verified), verified.logic().links);
        let can_be_empty = |group: NativeSets| {
            permutations
                .iter()
                .any(|chosen| group.iter().all(|link| !Rules::classic().members(link).intersects(chosen)))
        };
        let is_minimal = |&group: &NativeSets| {
            !can_be_empty(group) && group.iter().all(|link| can_be_empty(group.without(link)))
        };
        let groups = (1..=4)
            .flat_map(|size| links.iter().combinations(size))
            .map(NativeSets::from_iter)
            .filter(is_minimal)
            .collect_vec();
        let ranks = verified.link_ranks(&|| false);
        for link in links {
            let found = ranks.groups.iter().find(|group| group.ranked.contains(link));
            let expected = groups.iter().find(|group| group.contains(link)).map(|group| group.len() - 1);
            assert_eq!(
                found.map(|group| group.links.len() - 1),
                expected,
                "{link:#} of {:?}",
                verified.logic()
            );
            assert!(found.is_none_or(|group| group.proof.is_some()));
            seen.push(expected);
        }
    }
    assert!([0, 1, 2].iter().all(|&rank| seen.contains(&Some(rank))));
}

#[test]
fn the_guides_hard_truth_triplet_has_two_links_of_rank_0_and_two_of_rank_1() {
    let ranks = verified("truth-triplet-hard").link_ranks(&|| false);
    let rank = |name: &str| {
        ranks
            .groups
            .iter()
            .find(|group| group.ranked.contains(name.parse::<NativeSet>().unwrap()))
            .map(|group| group.links.len() - 1)
    };
    assert_eq!(["1r2", "1r4", "1r6", "1r8"].map(rank), [0, 0, 1, 1].map(Some));
}

#[test]
fn what_is_left_has_the_permutations_of_its_case() {
    let mut impossible = 0;
    for whole in small_native_examples() {
        let states = |x: Candidate| [Conclusion::Placement(x), Conclusion::Elimination(x)];
        for state in (whole.truth_triplets() | whole.link_triplets()).iter().flat_map(states) {
            let (triplet, is_occupied) = (state.candidate(), matches!(state, Conclusion::Placement(_)));
            let in_case =
                permutations(&whole).into_iter().filter(|chosen| chosen.contains(triplet) == is_occupied);
            let expected = in_case.map(|chosen| chosen.without(triplet)).sorted().collect_vec();
            let case = assume(&whole, &[state], &VerifyRequest::default(), &|| false).unwrap();
            let left = case.left().map(permutations).unwrap_or_default();
            assert_eq!(left.into_iter().sorted().collect_vec(), expected, "{state} in {:?}", whole.logic());
            impossible += usize::from(expected.is_empty());
        }
    }
    assert!(impossible > 0);
}
