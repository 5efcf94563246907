//! The engine asks a position for its rules. Here they have regions that are not the 3x3 boxes, so code that assumes
//! the classic rules gives a false elimination or a wrong size.

use fastrand::Rng;
use itertools::Itertools;
use truthlink::notation::Notation;
use truthlink::sets::{
    Candidates, Cell, Indexed, Position, Rules, SolutionCount, Solutions, Variant, generate,
};
use truthlink::{Mode, Options, SearchRequest, Techniques, VirtualKind, search, simplify};

/// A puzzle that singles do not finish, and its solution. With fewer than nine regions, some candidates are in only
/// three sets.
fn jigsaw(seed: u64, region_count: usize) -> (Position, Candidates) {
    let (mut rng, solution) = (Rng::with_seed(seed), Solutions::of(&generate(seed)).possible());
    let digits = solution.iter().map(|x| x.digit()).collect_vec();
    // Two cells that hold the same digit can change regions, and the solution stays one.
    let mut region_of = Cell::all().map(Cell::block).collect_vec();
    for _ in 0..40 {
        let (one, other) = (rng.u8(..81).into(), rng.u8(..81).into());
        if digits.get(one) == digits.get(other) {
            region_of.swap(one, other);
        }
    }
    let mut variant = Variant::default();
    variant.set_regions(|cell| Some(region_of[cell.index()]).filter(|&region| region < region_count));
    let rules = Rules::of(&variant).unwrap();
    let empty = Position::from_pencilmarks(Candidates::full()).unwrap().under(rules);
    let puzzle = |givens: Candidates| givens.iter().fold(empty, Position::with_placed);
    let is_unique = |givens| Solutions::of(&puzzle(givens)).count() == SolutionCount::One;
    let order = solution.iter().sorted_by_cached_key(|_| rng.u32(..));
    let givens = order.fold(solution, |all, x| if is_unique(all.without(x)) { all.without(x) } else { all });
    match simplify(&puzzle(givens), Techniques::Singles) {
        easy if easy.is_solved() || rules.has_square_boxes() => jigsaw(seed + 100, region_count),
        stuck => (stuck, solution),
    }
}

fn jigsaws() -> impl Iterator<Item = (Position, Candidates)> {
    [(0, 9), (1, 9), (2, 9), (3, 7), (4, 6)].into_iter().map(|(seed, regions)| jigsaw(seed, regions))
}

#[test]
fn logics_are_found_argued_and_written_under_other_regions() {
    let mut request = SearchRequest::default();
    (request.in_words, request.notation) = (true, Some(Notation::Eureka));
    request.options.mode = Mode::MaxTruths(5);
    request.options.virtuals = vec![VirtualKind::Uniqueness, VirtualKind::Guardians];
    let mut unsound_in_classic = 0;
    for (position, solution) in jigsaws() {
        let report = search(&position, &request, &()).unwrap();
        assert!(report.findings().complete && !report.json().contains("not put into words"));
        for found in &report.findings().logics {
            assert!(!found.verified.removed().intersects(&solution), "{:?}", found.verified.logic());
            let classic =
                truthlink_rank::verify(&position.under(Rules::classic()), found.verified.logic(), &|| false);
            unsound_in_classic +=
                usize::from(!classic.is_ok_and(|it| it.eliminated() == found.verified.eliminated()));
        }
    }
    assert!(unsound_in_classic > 10, "{unsound_in_classic}");
}

#[test]
fn sizes_are_certified_and_ratings_meet_their_paths_under_other_regions() {
    for (position, _) in jigsaws() {
        // The search hands over a certificate only once the independent checker has accepted it.
        let (write, mut bounds) = (
            |certificate: &truthlink_check::Certificate, _: Option<&_>| certificate.at_least.to_string(),
            Vec::new(),
        );
        let is_whole =
            truthlink_search::certify(&position, 4, &Options::default(), &(), &write, &mut |line| {
                bounds.push(line.to_owned())
            });
        assert!(is_whole.unwrap() && bounds.iter().unique().count() > 1, "{bounds:?}");

        let path = truthlink::solve(&position, &Default::default(), &()).unwrap();
        assert!(path.path().solved);
        assert_eq!(truthlink::rate(&position, &()).unwrap().at_most, path.rating());
    }
}
