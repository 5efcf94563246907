//! `truthlink examples`

use crate::run;

#[test]
fn every_example_holds() {
    let count = truthlink_fixtures::ALL.len();
    assert!(
        run(&["examples", "--check"]).report(0).ends_with(&format!("{count} examples checked, 0 failed.\n"))
    );
    let one = run(&["examples", "fata-morgana", "--check", "--json"]).json(0);
    assert_eq!(
        one["examples"],
        serde_json::json!([{"name": "fata-morgana", "permutations": 96, "fault": null}])
    );
}

#[test]
fn the_list_is_a_table_of_contents() {
    insta::assert_snapshot!(run(&["examples"]).report(0));
    let list = run(&["examples", "--json"]).json(0);
    assert_eq!(list["examples"].as_array().unwrap().len(), truthlink_fixtures::ALL.len());
}

#[test]
fn an_example_is_its_file_explained() {
    let file = run(&["examples", "Fata Morgana", "--ron"]).report(0);
    assert_eq!(run(&["examples", "fata-morgana"]).report(0), run(&["verify", &file, "--explain"]).report(0));
}

#[test]
fn an_unknown_name_suggests_the_nearest() {
    for (asked, nearest) in
        [("fata-morgna", "fata-morgana"), ("nugget", "golden-nugget"), ("xwing", "x-wing")]
    {
        assert!(run(&["examples", asked]).message(2).contains(&format!("the nearest is `{nearest}`")));
    }
}
