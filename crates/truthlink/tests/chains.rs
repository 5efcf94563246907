//! What the search finds is written as chains that read back to the same eliminations.

use truthlink_notation::{Notation, read_logic, write_logic};
use truthlink_rank::{Verified, verify};
use truthlink_search::{Mode, Options, Techniques, search, simplify};
use truthlink_sets::generate;

fn found() -> Vec<Verified> {
    let mut options = Options::default();
    options.mode = Mode::MaxTruths(6);
    let positions = (0..).map(|seed| simplify(&generate(seed), Techniques::Singles));
    let logics = positions.filter(|position| !position.is_solved()).take(12);
    logics
        .flat_map(|position| search(&position, &options, &()).unwrap().logics)
        .map(|found| found.verified)
        .collect()
}

#[test]
fn written_chains_read_back() {
    let logics = found();
    for (notation, least_percent, forms) in [
        (Notation::Eureka, 30, &[" loop", "|"][..]),
        (Notation::Forbidding, 15, &["--"]),
        (Notation::Nrc, 90, &["biv-chain[", "z-chain[", "whip[", "braid[", "g-whip["]),
    ] {
        let mut chains = Vec::new();
        for verified in &logics {
            let text = write_logic(verified, notation);
            let file = read_logic(&text, Some(verified.position())).unwrap();
            let again = verify(verified.position(), &file.logic(), &|| false).unwrap();
            assert_eq!(again.eliminated(), verified.eliminated(), "{text}");
            assert!(file.expect.iter().all(|&conclusion| again.proves(conclusion)), "{text}");
            if !text.starts_with("As sets") {
                assert_eq!(file.expect.len(), verified.eliminations().len(), "{text}");
                chains.push(text);
            }
        }
        // Sets always read back, so the test has force only while enough is written as chains.
        assert!(
            chains.len() * 100 >= logics.len() * least_percent,
            "{notation}: {} of {}",
            chains.len(),
            logics.len()
        );
        for form in forms {
            assert!(chains.iter().any(|text| text.contains(form)), "{notation} wrote no {form}");
        }
    }
}
