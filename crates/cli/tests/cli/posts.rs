//! Posts in, and posts out.

use crate::{FATA_MORGANA, command, position_without, run, run_with};

#[test]
fn an_xsudo_post_is_verified_with_its_own_grid() {
    let post = run(&["examples", "fata-morgana", "--notation", "xsudo"]).report(0);
    assert!(post.contains("11 Truths = {136C258 5N46}") && post.contains("(136)-24"), "{post}");
    let report = run_with(&mut command(&["verify", "-"]), post.as_bytes()).report(0);
    assert!(report.contains("proves r4c2<>24 as expected"), "{report}");
}

#[test]
fn a_logic_with_no_reading_is_written_as_sets() {
    let text = run(&["examples", "fata-morgana", "--notation", "fish"]).report(0);
    assert!(text.contains("not all houses of one digit") && text.contains("11 Truths"), "{text}");
}

#[test]
fn one_found_logic_can_be_posted_back() {
    let position = &position_without("2r15c1345689");
    let search = ["search", position, "--digits", "2", "--sets", "RCB", "--notation", "fish"];
    let fish = run(&[&search[..], &["--logic", "1"]].concat()).report(0);
    assert!(fish.contains('\\') && run(&search).report(0).contains(&fish), "{fish}");
    assert_eq!(run(&["verify", fish.trim(), "--position", position, "--notation", "fish"]).report(0), fish);
    run(&["search", FATA_MORGANA, "--notation", "fish", "--ron"]).message(2);
}

/// JC Van Hay's MSLS, whose post has r5c8 for r5c9.
#[test]
fn a_mistyped_victim_is_named() {
    let position = &truthlink::example("msls").unwrap().position().to_string();
    let post = "9 Truths = {579N148}\n9 Links = {1r7, 2r5, 5r79, 8r59, 3c4, 4c8, 7c1}\n\
                15 Eliminations -> 1r7c35, 8r5c38";
    let report = run(&["verify", post, "--position", position]).report(1);
    assert!(report.contains("Expected, but not proved: r5c8<>8."), "{report}");
    assert!(report.contains("counts its eliminations as 15, but they are 4"), "{report}");
}

/// An MSLS that was published with the link 1c8 for 1c7.
#[test]
fn a_mistyped_link_is_named_with_the_one_that_was_meant() {
    let post = "
        47   1467   1467  8    579  1457    159   3     2
        9    2378   178   235  6    2357    158   1458  145
        234  12348  5     14   239  1234    189   7     6
        2467 5      3     26   278  278     1278  12489 1479
        8    247    47    235  1    9       6     245   3457
        267  19     19    2356 4    23578   23578 258   357
        1    3678   678   9    2358 23568   4     256   357
        345  3469   2     7    35   13456   135   1569  8
        3457 346789 46789 14   2358 1234568 12357 12569 13579
        MSLS r4c14567, r8c157:
        8 cell Truths, 8 Links: 4c1, 1c8, 2678r4, 35r8
        7 eliminations: -4r139c1, -1r1239c7";
    let report = run(&["verify", post]).report(1);
    assert!(report.contains("the link 1c8 is apart from the logic"), "{report}");
    assert!(report.contains("add 1 link, the fewest that will do: 1c7"), "{report}");
    run(&["verify", &post.replace("1c8", "1c7")]).report(0);
}
