//! Whatever is written, in any notation, reads back to a logic that makes the same eliminations. Its truths may make
//! more, since a chain need not keep to the links that it was written from.

use truthlink::notation::{Notation, read_logic, write_logic};
use truthlink::sets::{Candidates, generate};
use truthlink::{Mode, SearchRequest, Techniques, Verified, VerifyRequest, examples, search, verify};

/// Checks each notation, and counts those in which the logic has a reading.
fn read_back(verified: &Verified, readings: &mut [usize]) {
    for (&notation, readings) in Notation::ALL.iter().zip(readings) {
        let text = write_logic(verified, notation);
        *readings += usize::from(!text.starts_with("As sets"));
        // A grid does not mark its givens, which a proof of uniqueness may need.
        let has_grid =
            notation == Notation::Xsudo && verified.logic().size() == verified.logic().truths.len();
        let file = read_logic(&text, (!has_grid).then_some(verified.position()));
        let file = file.unwrap_or_else(|error| panic!("{error}\n{text}"));
        let position = file.position.unwrap();
        assert_eq!(position.candidates(), verified.position().candidates());
        let report = verify(&position, &file, &VerifyRequest::default(), &|| false);
        let again = report.verified().unwrap();
        let claimed: Candidates = file.expect.iter().map(|it| it.candidate()).collect();
        assert_eq!(
            claimed - again.placements() - verified.placements(),
            verified.eliminated(),
            "{text}{position}"
        );
        assert_eq!(again.logic().assumptions().len(), verified.logic().assumptions().len(), "{text}");
        assert!(file.remarks.is_empty(), "{:?}\n{text}", file.remarks);
        assert!(!file.expect.is_empty() && file.expect.iter().all(|&it| again.proves(it)), "{text}");
    }
}

#[test]
fn the_examples_read_back() {
    let mut readings = vec![0; Notation::ALL.len()];
    // A post holds no variant's rules.
    for example in examples().all() {
        let report = verify(example.position(), example.file(), &VerifyRequest::default(), &|| false);
        read_back(report.verified().unwrap(), &mut readings);
    }
    assert!(readings.iter().all(|&count| count > 0), "{readings:?}");
}

#[test]
fn found_logics_read_back() {
    let mut readings = vec![0; Notation::ALL.len()];
    let mut request = SearchRequest::default();
    request.after = Some(Techniques::Singles);
    request.options.mode = Mode::MaxTruths(5);
    for seed in 0..20 {
        let report = search(&generate(seed), &request, &()).unwrap();
        report.findings().logics.iter().for_each(|found| read_back(&found.verified, &mut readings));
    }
    assert!(readings.iter().all(|&count| count >= 20), "{readings:?}");
}
