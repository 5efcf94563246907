//! The prover against the checker, and the checker against broken proofs.

mod common;

use common::*;
use fastrand::Rng;
use truthlink_rank::*;
use truthlink_sets::*;

fn exocet() -> Verified {
    let truths = sets("1C2 1C5 1C8 3C2 3C5 3C8 6C2 6C5 6C8 5N4 5N6");
    let links = sets("1r1 1r5 1r9 3r2 3r5 3r9 6r1 6r5 6r8 4n2 6n8 1b5 3b5 6b5");
    verify(&FATA_MORGANA.parse().unwrap(), &Logic::new(truths, links), NEVER).unwrap()
}

#[test]
fn the_exocet_takes_ten_cases_shared_by_both_eliminations() {
    let arguments = exocet().explain(NEVER);
    assert_eq!(arguments.len(), 1);
    assert_eq!(arguments[0].candidates, candidates("2r4c2 4r4c2"));
    assert_eq!(arguments[0].proof.as_ref().map(Proof::cases), Ok(10));
}

#[test]
fn every_elimination_gets_a_proof_that_proves_nothing_else() {
    let mut splits = 0;
    for seed in 0..500 {
        let rng = &mut Rng::with_seed(seed);
        let (position, _) = thinned_position(rng);
        let logic = random_logic(rng, &position, seed % 2 == 1);
        let Ok(verified) = verify(&position, &logic, NEVER) else { continue };
        let mut explained = Candidates::EMPTY;
        for argument in verified.explain(NEVER) {
            let proof = argument.proof.unwrap_or_else(|why| panic!("seed {seed}: {why}"));
            let accepted: Candidates = position
                .open_candidates()
                .iter()
                .filter(|&x| check_proof(&position, &logic, x, &proof).is_ok())
                .collect();
            assert!(
                argument.candidates.is_subset(&accepted) && accepted.is_subset(&verified.eliminated()),
                "seed {seed}"
            );
            assert!(
                proof.cases() == 1 || argument.candidates.iter().all(|x| !logic.is_plain_for(&position, x))
            );
            explained |= argument.candidates;
            splits += proof.cases() - 1;
        }
        assert_eq!(explained, verified.eliminated());
    }
    assert!(splits > 20, "only {splits} splits were tested");
}

#[test]
fn the_checker_refuses_each_kind_of_broken_proof() {
    let exocet = exocet();
    let name = |text: &str| text.parse::<Candidate>().unwrap();
    let set = |text: &str| text.parse::<NativeSet>().unwrap();
    let region = |truths: &str, links: &str| {
        Proof::SubRegion(SubRegion::new(
            sets(truths).iter().map(Truth::Native).collect(),
            sets(links).iter().map(Link::Native).collect(),
        ))
    };
    let split = |triplet: &str, occupied: Proof| Proof::Split {
        triplet: name(triplet),
        occupied: occupied.into(),
        unoccupied: region("", "").into(),
    };
    let flaw =
        |proof: Proof| check_proof(exocet.position(), exocet.logic(), name("2r4c2"), &proof).unwrap_err();

    assert_eq!(flaw(split("1r9c2", region("", ""))), Flaw::NotATriplet(name("1r9c2")));
    assert_eq!(flaw(split("1r5c4", split("1r5c4", region("", "")))), Flaw::Decided(name("1r5c4")));
    assert_eq!(flaw(region("2C2", "")), Flaw::ForeignTruth(Truth::Native(set("2C2"))));
    assert_eq!(flaw(region("1C2", "1b4")), Flaw::ForeignLink(Link::Native(set("1b4"))));
    assert_eq!(flaw(split("1r5c4", region("5N4", ""))), Flaw::Occupied(Truth::Native(set("5N4"))));
    assert_eq!(flaw(region("1C2 1C5 1C8", "1r5 1r9")), Flaw::Uncovered(name("1r1c5")));
    assert_eq!(flaw(region("1C2", "1r5 1r9")), Flaw::EnoughRoom { room: 2, truths: 1 });
    let twice = SubRegion::new(
        vec![Truth::Native(set("1C2")); 3],
        sets("1r5 1r9").iter().map(Link::Native).collect(),
    );
    assert_eq!(flaw(Proof::SubRegion(twice)), Flaw::EnoughRoom { room: 2, truths: 1 });
    let Ok(Proof::Split { triplet, occupied, .. }) = exocet.explain(NEVER).remove(0).proof else {
        panic!("no split")
    };
    assert_eq!(
        flaw(Proof::Split { triplet, occupied, unoccupied: region("", "").into() }),
        Flaw::EnoughRoom { room: 0, truths: 0 }
    );
}
