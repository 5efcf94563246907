//! Making and checking certificates.

use crate::{FATA_MORGANA, command, puzzle, run, run_with};

#[test]
fn a_certificate_holds_however_it_was_saved_and_a_forged_one_fails() {
    let lines = run(&["certify", FATA_MORGANA, "--target", "24r4c2", "--target", "2r1c1"]).report(0);
    let check = |bytes: &[u8]| run_with(&mut command(&["check", "-"]), bytes);
    let report = check(lines.as_bytes()).report(0);
    insta::assert_snapshot!(report);
    let utf16: Vec<u8> = format!("\u{feff}{}", lines.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(check(&utf16).report(0), report);
    let forged = check(lines.replacen(r#""at_least":11"#, r#""at_least":12"#, 1).as_bytes()).report(1);
    assert!(
        forged.contains("Line 2, r4c2<>2, fails: ") && forged.contains("Of 3 certificates, 1 failed."),
        "{forged}"
    );
    assert!(check(&lines.as_bytes()[..lines.len() - 5]).message(2).contains("line 3 of `standard input`"));
    assert!(check(b"").message(2).contains("no certificate"));
}

#[test]
fn a_rating_is_confirmed() {
    let puzzle = puzzle(3);
    let (lines, row) =
        (run(&["certify", &puzzle, "--rating"]).report(0), run(&["rate", &puzzle, "--json"]).json(0));
    let checked = run_with(&mut command(&["check", "-", "--json"]), lines.as_bytes()).json(0);
    assert_eq!(
        (&checked["ratings"][0]["puzzle"], &checked["ratings"][0]["rating"]),
        (&row["puzzle"], &row["rating"])
    );
}

#[test]
fn what_has_no_certificate_is_refused() {
    let refusal = |flags: &str, status| {
        run(&["certify", FATA_MORGANA].into_iter().chain(flags.split(' ')).collect::<Vec<_>>())
            .message(status)
    };
    for flags in ["--plain", "--virtual uniqueness", "--max-rank 0 --digits 136"] {
        assert!(refusal(flags, 2).contains("no filter and no virtual truths"));
    }
    assert!(refusal("--target r4c2=5", 2).contains("placement"));
    assert!(refusal("--rating --max-truths 9", 2).contains("--max-truths"));
    assert!(refusal("--target 3r1c9", 1).contains("in a solution"));
    assert!(refusal("--time-limit 0", 1).contains("stopped"));
    assert!(run(&["certify", &".".repeat(81), "--rating"]).message(1).contains("several solutions"));
}

/// The files in `stored` were written by an earlier release, and must never change.
const TARGET: &str = include_str!("stored/target.jsonl");
const RATING: &str = include_str!("stored/rating.jsonl");

#[test]
fn stored_certificates_hold() {
    let check = |lines: &str| run_with(&mut command(&["check", "-"]), lines.as_bytes()).report(0);
    assert!(check(TARGET).contains("The smallest logic has 2 truths: r2c6<>7"));
    assert!(check(RATING).contains(" is 2.\n"));
}

#[test]
fn a_report_that_is_printed_in_parts_is_the_librarys() {
    let forged = TARGET.replace(r#""at_least":"#, r#""at_least":1"#);
    let unfinished = RATING.split_inclusive('\n').next().unwrap();
    for parts in [&[TARGET][..], &[&forged], &[RATING, &forged, unfinished, TARGET, RATING, TARGET]] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, parts.concat()).unwrap();
        let (report, path) = (truthlink::check(&parts.concat()).unwrap(), file.path().to_str().unwrap());
        let status = i32::from(!report.holds());
        assert_eq!(run(&["check", path]).report(status), report.text());
        assert_eq!(run(&["check", path, "--json"]).report(status), report.json());
    }
}

#[test]
fn a_certificate_about_a_variant_is_not_judged_as_classic() {
    for stored in [TARGET, RATING] {
        let variant = stored.replacen('{', r#"{"variant":{"bans":[{"kind":"anti_knight"}]},"#, 1);
        let refusal = run_with(&mut command(&["check", "-"]), variant.as_bytes()).message(2);
        assert!(refusal.contains("line 1") && refusal.contains("just if its format is 2"), "{refusal}");
    }
}
