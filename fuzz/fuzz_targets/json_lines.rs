//! A line of `verify --lines`, and a row of a rating's results.

#![cfg_attr(fuzzing, no_main)]

use serde_json::{Value, json};
use truthlink::notation::{PositionForm, write_conclusions, write_position, write_truths};
use truthlink::sets::{Candidates, Position};
use truthlink::{RateRequest, VerifyRequest};
use truthlink_fuzz::{from_examples, step_limit};
use truthlink_reports::{Columns, ListLine, Place, RowFormat, verify_line};

truthlink_fuzz::target!(seeds, |bytes| {
    let text = &String::from_utf8_lossy(bytes);
    check_logic(text);
    check_reading(text);
    // The position in a logic's line would be sifted on each run, to no purpose.
    if !text.contains("position") {
        check_writing(text);
    }
});

const COLUMNS: Columns = Columns { grade: false, hardest_step: false, trial_depth: true, patterns: true };
const FORMATS: [RowFormat; 4] =
    [RowFormat::Table, RowFormat::Csv(COLUMNS), RowFormat::Json, RowFormat::NumberedList];
const PLACE: Place = Place { line: 7, number: 5 };

fn answer(text: &str) -> Value {
    let position = Position::from_pencilmarks(Candidates::full()).ok();
    let line = verify_line(1, text, position.as_ref(), &VerifyRequest::default(), &step_limit()).json;
    assert_eq!(line.lines().count(), 1);
    serde_json::from_str(&line).expect("the answer is JSON")
}

/// An answer can be asked again as it stands.
fn check_logic(text: &str) {
    let first = answer(text);
    if first["holds"].is_null() || !first["refusal"].is_null() {
        return;
    }
    let second = answer(&first.to_string());
    if second["stopped"] != true {
        for key in ["position", "truths", "links", "eliminations"] {
            assert_eq!(first[key], second[key], "{second}");
        }
    }
}

/// A line's row. A whole rating takes seconds, so this only asks whether singles solve the puzzle.
fn row(text: &str, format: RowFormat) -> Option<String> {
    let mut request = RateRequest::default();
    request.above = Some(1);
    Some(ListLine::read(PLACE, text)?.rate(&request, &())?.write(format))
}

fn check_reading(text: &str) {
    assert!(
        RowFormat::of(text).is_none_or(|format| !format.header().is_empty() || format.read(text).is_some())
    );
    for format in FORMATS {
        assert!(format.read(text).is_none_or(|row| text.starts_with(row.text)));
    }
}

/// Whatever a list's line holds, its row is one line that gives back its place.
fn check_writing(text: &str) {
    let format = FORMATS[text.len() % FORMATS.len()];
    if let Some(row) = row(text, format) {
        assert_eq!(row.lines().count(), 1);
        assert_eq!(format.read(row.trim_end_matches('\n')).map(|row| row.place), Some(PLACE), "{row}");
    }
}

fn seeds() -> Vec<String> {
    let mut seeds = from_examples(|example| {
        let (file, position) = (example.file(), write_position(example.position(), PositionForm::Hodoku));
        let (truths, expect) = (write_truths(file.truths), write_conclusions(file.expect.clone()));
        let question = json!({ "id": 1, "position": position, "truths": truths, "expect": expect });
        [question.to_string(), example.verify(&VerifyRequest::default(), &|| false).json()]
    });
    seeds.push(
        r#"{"truths":["1R1"],"links":"1b1","virtual_links":[{"candidates":"1r1c45","at_most":1}]}"#.into(),
    );
    let hard = truthlink::example("fata-morgana").expect("it is an example");
    let puzzle = write_position(hard.position(), PositionForm::Line).replace('\n', ";a name");
    seeds.extend(FORMATS.iter().filter_map(|&format| row(&puzzle, format)));
    seeds.push(puzzle);
    seeds
}
