//! `truthlink draw`

use std::fs;

use crate::{FATA_MORGANA, command, exocet, run, run_with};

#[test]
fn a_logic_is_drawn_from_any_source() {
    let svg = run(&["draw", "--example", "fata-morgana", "-o", "-"]).report(0);
    assert!(svg.contains("Fata Morgana's exocet") && svg.contains(r#"data-eliminated="r4c2=2""#));
    assert_eq!(run_with(&mut command(&["draw", "-", "-o", "-"]), exocet().as_bytes()).report(0), svg);
    assert_ne!(run(&["draw", exocet(), "--dark", "-o", "-"]).report(0), svg);
    let post = run(&["examples", "fata-morgana", "--notation", "xsudo"]).report(0);
    let posted = run(&["draw", &post, "--position", FATA_MORGANA, "-o", "-"]).report(0);
    assert!(posted.contains(r#"data-eliminated="r4c2=2""#));
}

#[test]
fn the_extension_chooses_the_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, start) in [("a.SVG", &b"<svg"[..]), ("a.Png", b"\x89PNG")] {
        let path = folder.path().join(name);
        fs::write(&path, "an older picture").unwrap();
        assert_eq!(run(&["draw", "--example", "bug", "-o", path.to_str().unwrap()]).report(0), "");
        assert!(fs::read(path).unwrap().starts_with(start));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
    assert!(run(&["draw", "missing.ron", "-o", "a.jpg"]).message(2).contains("ends in .svg, .png or .pdf"));
}

#[test]
fn a_logic_that_fails_is_drawn_with_no_more_than_it_proves() {
    let unmet = exocet().replace("r4c2<>24", "r1c1<>2");
    let empty = format!(
        r#"Logic(position: "{FATA_MORGANA}", truths: "1C2", virtual_truths: [(candidates: "1r1c9")])"#
    );
    for (arguments, reason, eliminations) in [
        (&[unmet.as_str()][..], "not proved: r1c1<>2", 2),
        (&[&empty], "1V1 has no candidate", 0),
        (&[exocet(), "--time-limit", "0"], "stopped before", 0),
    ] {
        let drawn = run(&[&["draw", "-o", "-"], arguments].concat());
        assert!(drawn.status == Some(1) && drawn.stderr.contains(reason), "{}", drawn.stderr);
        assert!(drawn.stdout.contains(r#"data-truth="1C2""#));
        assert_eq!(drawn.stdout.matches("data-eliminated").count(), eliminations);
    }
}

#[test]
fn no_file_is_lost() {
    let folder = tempfile::tempdir().unwrap();
    let draw = |arguments: &[&str]| {
        run_with(command(&["draw"]).args(arguments).current_dir(&folder), b"").message(2)
    };
    let path = folder.path().join("logic.svg");
    fs::write(&path, exocet()).unwrap();
    assert!(draw(&["logic.svg", "-o", "./logic.svg"]).contains("is an input"));
    assert!(draw(&[exocet(), "--position", "logic.svg", "-o", "logic.svg"]).contains("is an input"));
    assert!(draw(&["missing.ron", "-o", "logic.svg"]).contains("no file `missing.ron`"));
    assert!(draw(&["--example", "fata-morgan", "-o", "logic.svg"]).contains("`fata-morgana`"));
    assert!(draw(&[exocet(), "-o", "missing/a.svg"]).contains("cannot write `missing/a.svg`"));
    assert_eq!(fs::read_to_string(path).unwrap(), exocet());
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
