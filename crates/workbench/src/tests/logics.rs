//! What an edit keeps of a logic, and what is said of it.

use serde_json::{Value, json};

use super::{EASY, ask, paste};

fn edit(sheet: &Value, edit: Value) -> Value {
    ask("edit", &sheet["address"], edit)
}

fn wing(more: &str) -> Value {
    let position = truthlink::example("xy-wing").unwrap().position().to_string();
    paste(&format!(r#"Logic(position: "{position}", {more})"#))
}

#[test]
fn clear_and_a_pasted_logic_keep_the_title() {
    let sheet = wing(r#"title: "Mine", truths: "1N1""#);
    let pasted = |text: &str| edit(&sheet, json!({"kind": "paste", "text": text, "number": ""}));
    assert_eq!(edit(&sheet, json!({"kind": "clear_logic"}))["title"], "Mine");
    assert_eq!(pasted("(3=2)r8c2 - (2=1)r5c2 - (1=3)r5c5 => -3 r8c5")["title"], "Mine");
    assert_eq!(
        [&pasted(r#"Logic(title: "Yours", truths: "5N2")"#)["title"], &pasted(EASY)["title"]],
        ["Yours", ""]
    );
}

#[test]
fn minimize_and_extend_go_on_working_out_the_links() {
    for (kind, truths) in [("minimize", "5N25 8N2 1N9"), ("extend", "5N25")] {
        let sheet = edit(&wing(&format!(r#"truths: "{truths}", expect: "r8c5<>3""#)), json!({"kind": kind}));
        assert_eq!((&sheet["truths"], &sheet["links"]), (&json!("5N25 8N2"), &Value::Null));
    }
}

#[test]
fn a_link_that_a_line_end_cuts_is_joined_or_refused() {
    let sheet = ask("edit", &json!(""), json!({"kind": "example", "name": "fata-morgana-aur"}));
    let address = sheet["address"].as_str().unwrap();
    let link = format!("https://example.org/#{address}");
    for width in [30, 72, 76, link.len() - 1] {
        let lines: Vec<&str> = link.as_bytes().chunks(width).map(|it| str::from_utf8(it).unwrap()).collect();
        for text in [lines.join("\n") + "\nThanks", format!("> {} is mine.", lines.join("\r\n> "))] {
            let opened = paste(&text);
            assert!(
                opened["address"] == address && opened["notes"].to_string().contains("read on"),
                "{text}: {opened}"
            );
        }
        assert!(paste(lines[0])["message"].as_str().unwrap().contains("cut short"));
    }
    // Earlier releases wrote the position first.
    let (_, position) = address.split_once("&p=").unwrap();
    assert_eq!(paste(&format!("#v=1&p={position}&t=136C2\n58+5N46&l=auto"))["truths"], "136C258 5N46");
    assert_eq!(paste(&format!("#v=1&p={position}&title=Mine\nThanks"))["title"], "Mine");
}

#[test]
fn the_text_of_a_failing_logic_fails_too() {
    for truths in ["5N25 8N2", "5N25"] {
        let sheet = wing(&format!(r#"truths: "{truths}", expect: "r8c5<>3 r1c1<>5""#));
        let opened = paste(ask("text", &sheet["address"], json!("xsudo"))["text"].as_str().unwrap());
        assert_eq!((&opened["expect"], &opened["notes"]), (&sheet["expect"], &json!([])));
        assert_eq!(opened["verdict"]["conclusion"], sheet["verdict"]["conclusion"]);
    }
}

#[test]
fn a_verdict_has_no_key_of_a_file_and_no_line_break_inside_a_sentence() {
    let assumed = wing(r#"truths: "5N2", virtual_truths: [(candidates: "1r1c1 5r1c1 6r1c1 8r1c1")]"#);
    let said = assumed["verdict"]["conclusion"].as_str().unwrap();
    assert!(said.contains("assumption") && !said.contains('`'), "{said}");
    // The terminal would wrap the sentence that lists all these.
    let expect = "r1c2<>4 r1c4<>2 r1c8<>3 r2c2<>9 r2c3<>2 r2c8<>1 r2c9<>4 r8c5<>1256789 r1c1<>1568 r1c3<>1578 r1c5<>15689";
    let failing = wing(&format!(r#"truths: "5N25 8N2", expect: "{expect}""#));
    let said = failing["verdict"]["conclusion"].as_str().unwrap();
    assert!(said.lines().any(|line| line.len() > 100 && line.ends_with("says otherwise.")), "{said}");
}

#[test]
fn several_sets_are_added_at_once_but_none_that_is_solved() {
    let add = |names: Value| edit(&wing(r#"truths: "5N2""#), json!({"kind": "add_sets", "names": names}));
    assert_eq!(add(json!(["5N2", "5N5", "8N2", "1N2"]))["truths"], "5N25 8N2");
    assert_eq!(add(json!(["1N2"]))["message"], "choose some sets that are not solved yet");
}
