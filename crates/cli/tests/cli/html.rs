//! `--html`.

use std::fs;

use crate::{FATA_MORGANA, command, exocet, run, run_with};

const EASY: &str = "..9.7.....8.4.......3....281.....67..2..13.4..4...78..6...3.....1.............284";

/// The page of a command, whose usual output the flag must not change.
fn page(arguments: &[&str], status: i32) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let printed = run(&[arguments, &["--html", path.to_str().unwrap()]].concat()).report(status);
    assert_eq!(printed, run(arguments).report(status));
    let page = fs::read_to_string(path).unwrap();
    for tag in ["div", "section", "details", "figure", "svg"] {
        assert_eq!(
            page.matches(&format!("<{tag}")).count(),
            page.matches(&format!("</{tag}>")).count(),
            "{tag}"
        );
    }
    assert!(!page.contains("<script") && !page.contains("src=") && !page.contains("href=\"http"));
    page
}

#[test]
fn a_verified_logic_is_drawn_and_explained_case_by_case() {
    let page = page(&["verify", exocet()], 0);
    assert!(page.contains("<h3>Why r4c2&lt;&gt;24</h3>") && page.contains("The logic holds"));
    assert_eq!(
        page.matches("<figure>").count(),
        1 + page.matches("<li value").count() + page.matches("<p>Case ").count()
    );
    assert!(page.contains("<h3>In words</h3>") && page.contains("The rank of each link"));
    assert!(page.contains("<p>Case 2: ") && !page.contains("<nav"));
}

#[test]
fn a_page_in_words_has_no_cases() {
    let page = page(&["verify", exocet(), "--in-words"], 0);
    assert!(
        page.contains("The base is r5c4 and r5c6") && page.contains("data-role") && !page.contains("<h3>Why")
    );
}

#[test]
fn a_refused_logic_is_drawn_and_its_credits_stay_text() {
    let hostile = "</title><script>&";
    let logic = format!(
        r#"Logic(title: "{hostile}", author: "{hostile}", source: "{hostile}", shows: "{hostile}",
        position: "{FATA_MORGANA}", truths: "5N456", links: "",
        virtual_links: [(candidates: "136r5c46", at_most: 1)])"#
    );
    let page = page(&["verify", &logic], 1);
    assert_eq!(page.matches("&lt;/title&gt;&lt;script&gt;&amp;").count(), 5);
    assert!(page.contains("Nothing is proved") && page.contains("<figure>"));
}

#[test]
fn each_logic_and_step_is_listed_and_singles_are_folded() {
    for (arguments, label) in
        [(&["search", EASY, "--max-truths", "1"][..], "Logic "), (&["solve", EASY], "Step ")]
    {
        let (page, text) = (page(arguments, 0), run(arguments).report(0));
        let titles: Vec<&str> = text.lines().filter(|line| line.starts_with(label)).collect();
        for (number, title) in (1..).zip(&titles) {
            assert!(page.contains(&format!("<a href=\"#logic-{number}\">{title}</a>")));
            assert!(page.contains(&format!("<section id=\"logic-{number}\">\n<h2>{title}</h2>")));
        }
        assert!(titles.len() > 1 && page.contains(text.lines().last().unwrap()));
        assert_eq!(page.matches("<figure>").count(), 1 + titles.len() + page.matches("<li value").count());
        assert_eq!(page.matches("<p>Single").count(), text.matches("\nSingle").count());
    }
}

#[test]
fn a_page_has_time_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.html");
    let puzzle = ".69..1.......4......5..6.1.2..4..9.8.31...2......3........6..297.359.........83..";
    run(&["solve", puzzle, "--time-limit", "0", "--explain", "--html", path.to_str().unwrap()]).report(0);
    let page = fs::read_to_string(path).unwrap();
    assert!(page.contains("The search was cut short. Step") && page.contains("<p>Case 1: "));
}

#[test]
fn a_bad_destination_is_refused_and_no_file_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let grid = folder.path().join("grid.txt");
    fs::write(&grid, FATA_MORGANA).unwrap();
    let refusal = |arguments: &[&str], stdin: &[u8]| {
        run_with(command(arguments).current_dir(folder.path()), stdin).message(2)
    };
    for arguments in
        [&["search", "grid.txt"][..], &["solve", "grid.txt"], &["verify", exocet(), "--position", "grid.txt"]]
    {
        for (file, cause) in [
            ("./grid.txt", "not overwritten"),
            ("no/page.html", "cannot write"),
            (".", "cannot write"),
            ("-", "name"),
        ] {
            assert!(refusal(&[arguments, &["--html", file]].concat(), b"").contains(cause));
        }
    }
    assert!(refusal(&["verify", "-", "--html", "page.html"], b"{\"truths\": []}\n").contains("--html"));
    assert!(
        refusal(&["search", "grid.txt", "--target", "1r1c9", "--html", "page.html"], b"").contains("target")
    );
    assert_eq!(fs::read_to_string(grid).unwrap(), FATA_MORGANA);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
