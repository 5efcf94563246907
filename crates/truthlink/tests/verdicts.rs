//! The three verdicts: nothing holds unless all that may be a claim was checked, and what is right passes.

use serde_json::{Value, json};
use truthlink::notation::{Colour, Markup, Notation, read_logic};
use truthlink::sets::{Position, generate};
use truthlink::{
    Mode, SearchRequest, SolveRequest, Techniques, Verdict, VerifyRequest, VirtualKind, example, search,
    solve, verify,
};
use truthlink_reports::verify_post;

/// Here r8c5 is 5, and r1c1 is not 8.
const PUZZLE: &str = ".4.2...3..92....14....4..25...87..9.7.95.6....83.....7.5..2...9..61...7..74..835.";
const CHAIN: &str = "(3=2)r8c2 - (2=1)r5c2 - (1=3)r5c5 => -3 r8c5";

/// The same step as a grammar reads it, as a logic is found for it, and with a body below it.
const STEPS: [&str; 4] = [
    CHAIN,
    "3 Truths = {5N25 8N2}\n4 Links = {1r5 3r8 2c2 3c5}\n1 Elimination --> r8c5<>3",
    "Almost Locked Set XZ-Rule: A=r5c25 {123}, B=r8c2 {23}, X=2, Z=3 => r8c5<>3",
    "Whip[3]: Supposing 3r8c5 will empty r5c2 => r8c5<>3\n3r8c5 - r5c5(3=1) - r8c2(3=2) - r5c2(1=.)",
];

#[track_caller]
fn report_in(position: Option<&Position>, text: &str) -> Value {
    let post = verify_post(text, position, &VerifyRequest::default(), &|| false);
    let report: Value =
        serde_json::from_str(&post.unwrap_or_else(|error| panic!("{error}\n{text}")).unwrap().json())
            .unwrap();
    assert_eq!(report["holds"], report["verdict"] == "holds");
    report
}

#[track_caller]
fn report(text: &str) -> Value {
    report_in(Some(&PUZZLE.parse().unwrap()), text)
}

fn eliminates(report: &Value, wanted: &str) -> bool {
    report["eliminations"].as_array().unwrap().iter().any(|each| each["candidate"] == wanted)
}

#[test]
fn a_claim_that_is_not_read_is_unchecked_and_quoted() {
    let wordings = [
        "Therefore r1c1 is 8.",
        "Remove candidate 5 from r8c5.",
        "• -5r8c5",
        "`-5r8c5`",
        "The 5 in\nr8c5 goes.",
        "So H5 loses its five.",
        "Cross out 5 in row 8, column 5.",
        "In column 5 of row 8 write 9.",
        "If r8c5=5 we get a contradiction.",
        "r8c5&lt;&gt;5",
        "r8c<>5",
        "r8c5=39",
        "7.2, Forcing Chain: r1c1.8 on",
        "所以r8c5不是5",
    ];
    for (step, wording) in itertools::iproduct!(STEPS, wordings) {
        for text in [
            format!("{step}\n{wording}"),
            format!("{wording}\n\n{step}"),
            format!("{step}\n\n{wording}\n{CHAIN}"),
        ] {
            let report = report(&text);
            assert_eq!(report["verdict"], "unchecked", "{text}");
            let quote = wording.replace('\n', " ");
            assert!(
                report["unread"][0].as_str().unwrap().contains(quote.trim_start_matches("7.2, ")),
                "{text}\n{}",
                report["unread"]
            );
            assert!(eliminates(&report, "r8c5<>3"), "{text}");
        }
    }
}

#[test]
fn a_claim_on_the_line_of_a_conclusion_never_passes() {
    for (step, more) in itertools::iproduct!(
        &STEPS[..3],
        [", r8c5/=5", ", ¬5r8c5", " [-5r8c5]", ", as for r1c7", ". So r1c1 is 8"]
    ) {
        assert_ne!(report(&format!("{step}{more}"))["verdict"], "holds", "{step}{more}");
    }
}

#[test]
fn prose_that_claims_nothing_or_only_what_is_proved_holds() {
    let prose = [
        "It took me 2 days. The pivot is r5c2.",
        "See https://example.org/H5/t123",
        "This also removes the 3 from r8c5.",
        "[r5c2]=12, [r8c2]=23",
        "Nice one!",
    ];
    for (step, prose) in itertools::iproduct!(STEPS, prose) {
        for text in [format!("{step}\n\n{prose}"), format!("{prose}\n\n{step}")] {
            assert_eq!(report(&text)["verdict"], "holds", "{text}");
        }
    }
}

#[test]
fn a_step_may_have_a_header_or_run_over_several_lines() {
    let steps = [
        format!("XY-Wing (123)r5c25,r8c2\n{CHAIN}"),
        "ALS XY-Wing:\nA = r5c2 {12}\nB = r5c5 {13}\nC = r8c2 {23}\n=> r8c5<>3".to_owned(),
        "r5c2=1 -> r5c5=3 -> r8c5<>3\nr5c2=2 -> r8c2=3 -> r8c5<>3".to_owned(),
        "+3[H5]-3[H2]+2[H2]-2[E2]+1[E2]-1[E5]+3[E5]-3[H5]\n\
         - Contradiction: When H5 is set to 3 the chain implies it cannot be 3"
            .to_owned(),
    ];
    for step in steps {
        assert_eq!(report(&step)["verdict"], "holds", "{step}");
    }
}

#[test]
fn a_remark_does_not_hide_the_logic_round_it() {
    let remarks =
        ["Someone asked whether r8c5<>5 is possible.", "Can we remove 5 from r8c5?", "My aim: r8c5<>5"];
    for remark in remarks {
        for text in [format!("{remark}\n{CHAIN}"), format!("Hidden Single: r3c2=1\n{remark}\n{CHAIN}")] {
            let report = report(&text);
            assert_eq!(report["verdict"], "unchecked", "{text}");
            assert!(
                eliminates(&report, "r8c5<>3") && report["unread"].to_string().contains("r8c5<>5"),
                "{text}"
            );
        }
    }
}

#[test]
fn the_library_reads_a_post_to_the_same_verdict() {
    let position = PUZZLE.parse().unwrap();
    for (more, verdict) in
        [("", Verdict::Holds), ("\nSo r1c1 is 8.", Verdict::Unchecked), (", r8c5<>5", Verdict::Fails)]
    {
        let file = read_logic(&format!("{CHAIN}{more}"), Some(&position)).unwrap();
        let report = verify(&position, &file, &VerifyRequest::default(), &|| false);
        assert_eq!(report.verdict(), verdict);
        assert_eq!(report.text(Colour::Off).contains("The logic holds"), verdict == Verdict::Holds);
    }
}

#[test]
fn what_no_solution_meets_proves_nothing() {
    let empty = ".".repeat(81);
    let cases = [
        (PUZZLE, r#"virtual_truths: [(candidates: "39r8c5")]"#, "meets what is assumed: 1V1"),
        (
            PUZZLE,
            r#"virtual_truths: [(candidates: "9r8c5", because: Cage(cells: "r8c5", sum: 9))]"#,
            "assumed: 1V1",
        ),
        // The set is true, and the cage is not.
        (
            PUZZLE,
            r#"virtual_truths: [(candidates: "359r8c5", because: Cage(cells: "r8c5", sum: 9))]"#,
            "assumed: 1V1",
        ),
        (
            &empty,
            r#"virtual_truths: [(candidates: "1r1c1"), (candidates: "1r1c2")], links: """#,
            "assumed: 1V1 1V2",
        ),
        (
            &PUZZLE.replacen('.', "1", 1),
            r#"virtual_truths: [(candidates: "23r8c2")]"#,
            "the position has no solution",
        ),
    ];
    for (position, keys, cause) in cases {
        let report = report_in(None, &format!(r#"Logic(position: "{position}", truths: "", {keys})"#));
        assert_eq!((&report["verdict"], &report["eliminations"]), (&json!("fails"), &json!([])), "{keys}");
        assert!(report["refusal"].as_str().unwrap().contains(cause), "{}", report["refusal"]);
    }
    let cage = report_in(
        None,
        r#"Logic(position: ".5.768...28.1349..4.3952...3..8.14.7.184.52...4.6.3.9..2.34971....216..9...587...", truths: "7C8", links: "",
            virtual_links: [(candidates: "3r1c8 5r2c8 7r23c8", because: Cage(cells: "r123c8", sum: 17))])"#,
    );
    assert_eq!((&cage["verdict"], &cage["assumptions"]), (&json!("holds"), &json!(["1v1"])));
}

#[test]
fn a_kraken_that_lacks_its_true_branch_fails_even_if_its_conclusion_is_true() {
    let puzzle =
        "1.9.....8.4...91....6.1592.........1.1..62.45.6.174...82...1.....13...........519".parse().unwrap();
    let kraken =
        "Kraken UR(59)r47c45\n(8-5)r4c4 = r4c5\n||\n(3|8-9)r4c5 = r7c5\n||\n(4|6|7-9)r7c4 = r7c5\n=> -5 r7c5";
    let report = report_in(Some(&truthlink::simplify(&puzzle, Techniques::Basics)), kraken);
    assert_eq!((&report["verdict"], &report["unmet"]), (&json!("fails"), &json!(["r7c5<>5"])));
}

#[test]
fn json_is_read_as_json_however_it_is_laid_out() {
    let logic = |expect: &str| json!({"position": PUZZLE, "truths": ["58N2", "5N5"], "eliminations": [{"candidate": expect}]});
    let (right, wrong) = (logic("r8c5<>3"), logic("r8c5<>5"));
    let no_reason = json!({"position": PUZZLE, "truths": "1N1", "expect": "r8c5<>3"});
    let texts = [
        (format!("{right:#}"), "holds"),
        (format!("```json\n{:#}\n```", json!([right, right])), "holds"),
        (format!("{wrong:#}"), "fails"),
        (format!("{wrong:#}\n{right:#}"), "fails"),
        (json!([right, no_reason]).to_string(), "fails"),
        (right.to_string().replace("eliminations", "removes"), "unchecked"),
        (right.to_string().replace("\"candidate\"", "\"also\":\"r8c5<>5\",\"candidate\""), "unchecked"),
    ];
    for (text, verdict) in texts {
        assert_eq!(report_in(None, &text)["verdict"], verdict, "{text}");
    }
    for broken in [format!("My logic:\n{right}"), format!("[{right},"), "[{\"id\": 1}]".to_owned()] {
        let error = verify_post(&broken, None, &VerifyRequest::default(), &|| false).unwrap_err();
        assert!(error.span().is_some() && !error.is_no_logic(), "{error}");
    }
}

#[test]
fn a_step_of_sudoku_explainers_proves_what_its_cells_do() {
    let steps = [
        ("xy-wing", "4.2, XY-Wing: Cells r5c2,r5c5,r8c2 on value 3", "r8c5<>3"),
        ("x-wing", "3.2, X-Wing: Cells R2C1,R2C5,R5C1,R5C5: 1 in 2 columns and 2 rows", "r2c4<>1"),
        ("naked-pair", "Naked Pair: Cells r7c1,r8c1: 7,8 in block", "r7c2<>7"),
    ];
    for (name, step, conclusion) in steps {
        let report = report_in(Some(example(name).unwrap().position()), step);
        assert!(report["holds"] == true && eliminates(&report, conclusion), "{step}\n{report}");
    }
    assert_eq!(report("1.2, Hidden Single: r3c2: 1 in block")["placements"], json!(["r3c2=1"]));
    assert_eq!(report("1.2, Hidden Single: r1c1: 8 in block")["verdict"], "fails");
    assert_eq!(
        report(&format!("{CHAIN}\n3.0, Naked Pair: Cells r1c1,r9c9: 1,6 in row"))["verdict"],
        "unchecked"
    );
}

#[test]
fn cells_may_be_named_by_the_letters_in_the_grid() {
    let marked = |(at, cell): (usize, &[u8])| {
        let letter =
            [(64, "a"), (37, "b"), (40, "c")].iter().find(|(own, _)| *own == at).map_or("", |own| own.1);
        format!(
            "{letter}{}{}",
            String::from_utf8_lossy(cell).replace('.', ""),
            if at % 9 == 8 { '\n' } else { ' ' }
        )
    };
    let slots = PUZZLE.parse::<Position>().unwrap().to_string();
    let grid: String = slots.as_bytes().chunks(9).enumerate().map(marked).collect();
    for (cells, verdict) in [("a-b-c", "holds"), ("abc", "holds"), ("a-c", "holds"), ("a-b", "fails")] {
        assert_eq!(
            report_in(None, &format!("{grid}XY chain {cells} => -3 r8c5"))["verdict"],
            verdict,
            "{cells}"
        );
    }
}

#[test]
fn branches_claim_only_what_they_all_end_in() {
    let branches = "r5c2=1 => r5c5=3 => r8c5<>3\n[r5c2]=2 => [r8c2]=3 => [r8c5]<>3";
    let contradiction = "r8c5=3 => r5c5=1 => r5c2=2 => r8c2=3";
    for text in [
        branches.to_owned(),
        format!("{branches}\nSo r8c5<>3."),
        format!("{contradiction} => r8c5<>3"),
        format!("{contradiction}\n=> r8c5<>3"),
    ] {
        let report = report(&text);
        assert!(report["holds"] == true && eliminates(&report, "r8c5<>3"), "{text}\n{report}");
    }
    assert_eq!(report(&branches.replace("<>3", "<>5"))["verdict"], "fails");
}

#[test]
fn an_exocets_targets_may_be_pairs_and_a_chains_term_a_rectangle() {
    let exocet =
        "Junior Exocet: Base Cells-r1c7,r2c7; Target Cells-r4c8,r4c9/r7c8,r7c9; Cross Cells-r347c123456";
    let report =
        report_in(Some(example("golden-nugget").unwrap().position()), &format!("{exocet} => r7c9<>3"));
    assert_eq!((&report["holds"], report.get("read")), (&json!(true), None));
    let report =
        report_in(Some(example("aur").unwrap().position()), "+3[D3]-3(UR[D1])+3[H2]-3[H7]+3[D7]-3[D3]");
    assert!(
        report["holds"] == true && report["virtual_links"][0]["because"]["kind"] == "uniqueness",
        "{report}"
    );
}

#[test]
fn every_solution_that_is_posted_reads_back() {
    for (seed, &markup) in (0..14).zip(Markup::ALL.iter().cycle()) {
        let notations = Notation::ALL.iter().map(|&notation| (Some(notation), false));
        for (notation, fewest) in notations.chain([(None, true)]) {
            let mut request = SolveRequest::default();
            (request.notation, request.fewest, request.post) = (notation, fewest, Some(markup));
            request.options.mode = if fewest { Mode::MaxTruths(5) } else { Mode::Default };
            let post = solve(&generate(seed), &request, &()).unwrap().text(Colour::Off);
            assert_eq!(report_in(None, &post)["verdict"], "holds", "{post}");
        }
    }
}

#[test]
fn a_posted_bug_is_a_step_of_its_own() {
    let puzzle =
        "..345..8....7.9.23....1...4......8.7.8...4...9.51..6.....5.7...5.2....3..193.....".parse().unwrap();
    let mut request = SolveRequest::default();
    (request.post, request.options.virtuals) =
        (Some(Markup::BbCode), vec![VirtualKind::Uniqueness, VirtualKind::Guardians]);
    let post = solve(&puzzle, &request, &()).unwrap().text(Colour::Off);
    assert!(post.contains("\nBUG+1 =>"));
    assert_eq!(report_in(None, &post)["verdict"], "holds");
}

#[test]
fn every_example_reads_back_from_each_form_that_is_written() {
    for example in truthlink::examples().all().iter().filter(|example| example.file().logic().size() <= 12) {
        let checked = example.verify(&VerifyRequest::default(), &|| false);
        let posts = Notation::ALL.iter().map(|&notation| {
            let mut request = VerifyRequest::default();
            (request.notation, request.post) = (Some(notation), Some(Markup::BbCode));
            example.verify(&request, &|| false).written().unwrap()
        });
        // Only RON and JSON hold a variant's rules.
        let texts = posts.chain([checked.findings()]);
        for text in texts.chain([checked.ron(), checked.json()]) {
            assert_eq!(report_in(Some(example.position()), &text)["verdict"], "holds", "{text}");
        }
    }
}

#[test]
fn every_logic_in_a_document_reads_back() {
    let (puzzle, mut request) = (PUZZLE.parse().unwrap(), SearchRequest::default());
    (request.options.mode, request.explain, request.in_words) =
        (Mode::MaxTruths(3), Some(truthlink::Detail::Summary), true);
    let found = search(&puzzle, &request, &()).unwrap().json();
    let path = solve(&puzzle, &SolveRequest::default(), &()).unwrap().json();
    for (document, key) in [(found, "logics"), (path, "steps")] {
        let logics = serde_json::from_str::<Value>(&document).unwrap()[key].to_string();
        let given = Some(&puzzle).filter(|_| key == "logics");
        assert_eq!(report_in(given, &logics).get("unread"), None);
        assert_eq!(report_in(given, &logics)["verdict"], "holds");
    }
}
