//! The ladder of techniques: each finds what the full search finds under its limit, and paths and grades agree.

use itertools::Itertools;
use truthlink::sets::{Candidates, NativeSet, NativeSets, Position, Solutions, generate};
use truthlink::{
    Findings, Grade, Ladder, LadderError, Mode, Options, SearchRequest, SolveRequest, Technique, Techniques,
    example, grade, search, simplify, solve,
};

fn ladder(list: &str) -> Ladder {
    list.parse().unwrap()
}

fn by_techniques(position: &Position, techniques: Ladder) -> Findings {
    let mut request = SearchRequest::default();
    request.techniques = Some(techniques);
    search(position, &request, &()).unwrap().findings().clone()
}

fn sizes(findings: &Findings) -> Vec<Option<usize>> {
    findings
        .targets
        .iter()
        .map(|target| Some(findings.logics[target.logic?].verified.logic().size()))
        .collect()
}

fn stuck(count: usize) -> impl Iterator<Item = Position> {
    (0..)
        .map(|seed| simplify(&generate(seed), Techniques::Basics))
        .filter(|rest| !rest.is_solved())
        .take(count)
}

#[test]
fn difficulty_rises_and_each_technique_has_its_own_lesson() {
    for (easier, harder) in Technique::all().tuple_windows() {
        assert!(easier.difficulty() < harder.difficulty() && easier.grade() <= harder.grade(), "{easier}");
    }
    assert!(
        Technique::all().map(Technique::id).all_unique()
            && Technique::all().map(Technique::lesson).all_unique()
    );
}

#[test]
fn a_list_has_ids_groups_ranges_and_exceptions() {
    for (list, ids) in [
        ("singles", "hidden-single,naked-single"),
        ("XY-Wing, kite", "kite,xy-wing"),
        ("..pointing,no-singles,bug", "small-clue,innie,pointing,bug"),
        ("uniqueness,no-bug", "unique-rectangle"),
        ("no-..multifish", "any"),
        ("basics,all", "all"),
    ] {
        assert_eq!(ladder(list).to_string(), ids);
    }
    assert_eq!("basics,..xwing".parse::<Ladder>(), Err(LadderError::Unknown("xwing".to_owned())));
    assert_eq!("kite,no-kite".parse::<Ladder>(), Err(LadderError::Empty));
}

/// The full search is given only the sets of the technique's scope.
#[test]
fn listing_and_chains_reach_the_targets_that_the_integer_program_does() {
    let mut served = 0;
    for position in stuck(12) {
        let pairs: NativeSets =
            position.rules().sets().iter().filter(|&set| position.members(set).len() == 2).collect();
        let full = |keep: &dyn Fn(&NativeSet) -> bool, most| {
            let mut request = SearchRequest::default();
            request.options.without = position.rules().sets() - pairs.iter().filter(keep).collect();
            request.options.mode = Mode::MaxTruths(most);
            sizes(search(&position, &request, &()).unwrap().findings())
        };
        let reached = |sizes: Vec<Option<usize>>| sizes.iter().map(Option::is_some).collect_vec();
        assert_eq!(
            sizes(&by_techniques(&position, ladder("turbot-fish"))),
            full(&|set| set.cell().is_none(), 2)
        );
        let of_cells = reached(full(&|set| set.cell().is_some(), 40));
        assert_eq!(reached(sizes(&by_techniques(&position, ladder("xy-chain")))), of_cells);
        served += of_cells.iter().filter(|&&is_reached| is_reached).count();
    }
    assert!(served > 20, "{served}");
}

#[test]
fn a_technique_makes_only_sound_logics_of_its_own_kind_or_an_easier_one() {
    let mut seen = Vec::new();
    for position in stuck(25).chain((0..4).map(generate)) {
        let solution = Solutions::of(&position).possible();
        for technique in ladder("..death-blossom").iter() {
            for found in by_techniques(&position, ladder(technique.id())).logics {
                assert!(!found.verified.removed().intersects(&solution), "{technique} in {position}");
                let is_pattern = technique.grade() <= Grade::Hard && !technique.needs_uniqueness();
                assert!(!is_pattern || found.verified.logic().size() <= 4, "{technique} in {position}");
                assert_eq!(
                    found.verified.logic().virtual_truths.len(),
                    usize::from(technique.needs_uniqueness())
                );
                seen.extend((Technique::of(&found.verified) == technique).then_some(technique.id()));
            }
        }
    }
    for id in "hidden-pair skyscraper kite xy-wing w-wing unique-rectangle finned-x-wing aic als-xz als-chain"
        .split(' ')
    {
        assert!(seen.contains(&id), "{id}");
    }
}

#[test]
fn the_large_patterns_are_found_by_their_own_techniques() {
    for (name, id) in [
        ("fata-morgana", "exocet"),
        ("easter-monster", "sk-loop"),
        ("msls", "msls"),
        ("tridagon", "tridagon"),
        ("jellyfish", "jellyfish"),
    ] {
        let position = truthlink::notation::read_position(example(name).unwrap().ron()).unwrap();
        let logics = by_techniques(&simplify(&position, Techniques::Singles), ladder(id)).logics;
        assert!(logics.iter().any(|found| Technique::of(&found.verified).id() == id), "{name}");
    }
}

#[test]
fn a_bug_finishes_some_puzzle_that_basics_do_not() {
    let is_solved =
        |position| grade(&position, ladder("basics,bug"), &Options::default(), &()).unwrap().solved;
    assert!(stuck(300).any(is_solved));
}

#[test]
fn a_path_takes_the_easiest_technique_and_its_counts_are_the_grade() {
    let (mut request, mut grades) = (SolveRequest::default(), Vec::new());
    request.techniques = Some(Ladder::default());
    for puzzle in (0..30).map(generate) {
        let report = solve(&puzzle, &request, &()).unwrap();
        let mut position = puzzle;
        for step in &report.path().steps {
            assert_eq!(step.verified.position().candidates(), position.candidates());
            if step.technique.grade() > Grade::Easy {
                let easier = Ladder::default().only(|technique| technique < step.technique);
                assert!(
                    by_techniques(&position, easier).logics.is_empty(),
                    "{} in {position}",
                    step.technique
                );
            }
            position = position.without(step.verified.eliminated());
        }
        assert_eq!(position.candidates(), Solutions::of(&puzzle).possible());
        let grading = grade(&puzzle, Ladder::default(), &Options::default(), &()).unwrap();
        assert_eq!(report.grading().as_ref(), Some(&grading));
        assert_eq!(grading.grade() == Some(Grade::Easy), simplify(&puzzle, Techniques::Singles).is_solved());
        assert_eq!(grading.grade() <= Some(Grade::Medium), simplify(&puzzle, Techniques::Basics).is_solved());
        grades.extend(grading.grade());
    }
    assert!(
        [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert].iter().all(|grade| grades.contains(grade))
    );
}

#[test]
fn techniques_that_run_out_or_are_stopped_give_no_grade() {
    let position = stuck(1).next().unwrap();
    let run_out = grade(&position, ladder("basics"), &Options::default(), &()).unwrap();
    assert_eq!((run_out.grade(), run_out.solved, run_out.stopped), (None, false, false));
    let stopped = grade(&position, Ladder::default(), &Options::default(), &|| true).unwrap();
    assert_eq!((stopped.grade(), stopped.solved, stopped.stopped), (None, false, true));
}

#[test]
fn the_fewest_steps_keep_to_the_techniques_that_are_allowed() {
    let mut request = SolveRequest::default();
    request.fewest = true;
    for (position, list) in stuck(4).cartesian_product(["basics,aic,grouped-aic", "singles,pointing,als-aic"])
    {
        request.techniques = Some(ladder(list));
        let report = solve(&position, &request, &()).unwrap();
        let removed: Candidates =
            report.path().steps.iter().flat_map(|step| step.verified.eliminated()).collect();
        assert!(report.path().solved && position.without(removed).is_solved(), "{list} in {position}");
        assert!(
            report.path().steps.iter().all(|step| ladder(list).contains(step.technique)),
            "{list} in {position}"
        );
    }
}

#[test]
fn each_of_a_variants_techniques_finds_its_example_and_no_easier_one_does() {
    for (name, id) in [
        ("thermometer", "large-clue"),
        ("black-dot", "small-clue"),
        ("killer-locked-digit", "clue-digit"),
        ("killer-outies", "innies-outies"),
        ("killer-combinations", "clue-house"),
        ("anti-knight", "rule-pointing"),
        ("non-consecutive", "rule-pointing"),
        ("diagonal", "rule-pointing"),
        ("jigsaw-leftovers", "leftovers"),
    ] {
        let example = example(name).unwrap();
        let verified = example.verify(&Default::default(), &|| false).verified().unwrap().clone();
        let removed = |list: &str| -> Candidates {
            by_techniques(example.position(), ladder(list))
                .logics
                .iter()
                .flat_map(|it| it.verified.eliminated())
                .collect()
        };
        assert!(verified.eliminated().is_subset(&removed(id)), "{name}");
        if id != "leftovers" {
            assert_eq!(Technique::of(&verified).id(), id);
            assert!(!verified.eliminated().is_subset(&removed(&format!("..{id},no-{id}"))), "{name}");
        }
    }
}
