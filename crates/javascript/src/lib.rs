//! The library's requests as WebAssembly. Each function takes JSON, and gives JSON or throws a refusal in JSON.
//!
//! `cargo xtask npm` builds it beside the site's engine. It is a module of its own because the site would
//! otherwise download the reports' text and JSON, which it never uses. The package is in `package/`.

use std::time::Duration;

use serde::Serialize;
use truthlink::request::{Rate, Request, RequestError};
use truthlink_reports::request::{Runner, puzzles_of, puzzles_of_item};
use truthlink_reports::{ListLine, ListThreads, Place};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn clock() -> Duration {
    Duration::from_micros((now() * 1000.0) as u64)
}

fn camel_case(option: &str) -> String {
    let mut words = option.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |mut name, word| {
        let mut letters = word.chars();
        name.extend(letters.next().map(|letter| letter.to_ascii_uppercase()));
        name + letters.as_str()
    })
}

fn setting(option: &str, value: Option<&str>) -> String {
    format!("`{}{}`", camel_case(option), value.map(|value| format!(": {value:?}")).unwrap_or_default())
}

fn reply(result: Result<impl Serialize, RequestError>) -> Result<String, String> {
    let value = result.map_err(|error| error.json(&camel_case))?;
    Ok(serde_json::to_string(&value).expect("an answer has no maps"))
}

fn rating(request: &str) -> Result<Rate, RequestError> {
    match Request::from_json(request)? {
        Request::Rate(rate) => Ok(rate),
        _ => unreachable!("the package splits only lists"),
    }
}

/// Answers a request.
#[wasm_bindgen]
pub fn run(request: &str) -> Result<String, String> {
    let mut runner = Runner::new(&clock, &());
    runner.spelling = setting;
    reply(Request::from_json(request).and_then(|request| runner.answer(&request)))
}

/// Checks a request to rate, and gives the puzzles of its list.
#[wasm_bindgen]
pub fn entries(request: &str) -> Result<String, String> {
    reply(rating(request).and_then(|rate| puzzles_of(&rate)))
}

/// The puzzles of an iterable's next item, and the place to go on from.
#[wasm_bindgen(js_name = entriesOfItem)]
pub fn entries_of_item(item: &str, last: &str) -> Result<String, String> {
    let mut last =
        serde_json::from_str::<Option<Place>>(last).expect("this module wrote it").unwrap_or_default();
    reply(Ok((puzzles_of_item(item, &mut last), last)))
}

/// Rates one of those puzzles.
#[wasm_bindgen]
pub fn row(request: &str, entry: &str) -> Result<String, String> {
    let entry: ListLine = serde_json::from_str(entry).expect("this module wrote it");
    let threads = &ListThreads::new(Some(std::num::NonZeroUsize::MIN)).into();
    reply(rating(request).and_then(|rate| Runner::new(&clock, &()).answer_row(&rate, &entry, threads)))
}
