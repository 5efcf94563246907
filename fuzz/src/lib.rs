//! What the fuzz targets share: their seeds, the check of an error, and a limit on work.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{env, fs};

use truthlink::notation::{Colour, ParseError};
use truthlink::{Example, Verified, VerifyRequest};

/// Writes a target's seeds into the folder that `FUZZ_SEEDS` names, if it is set.
pub fn sow<Seed: AsRef<[u8]>>(seeds: fn() -> Vec<Seed>) {
    let Some(folder) = env::var_os("FUZZ_SEEDS") else { return };
    for (index, seed) in seeds().iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("seed-{index}")), seed).expect("the folder is writable");
    }
}

/// The seeds that each example gives.
pub fn from_examples<Seeds: IntoIterator>(seeds: impl FnMut(&Example) -> Seeds) -> Vec<Seeds::Item> {
    truthlink::examples().all().iter().flat_map(seeds).collect()
}

/// What an example proves.
pub fn verified(example: &Example) -> Verified {
    example.verify(&VerifyRequest::default(), &|| false).verified().expect("each example holds").clone()
}

/// The code spans and blocks of a page of the manual, which show the forms that are read but not written.
pub fn samples(page: &str) -> impl Iterator<Item = String> {
    let code = page.split('`').skip(1).step_by(2).filter(|code| !code.is_empty());
    code.map(|code| code.trim_start_matches("text\n").replace("\\|", "|"))
}

/// What was read from a text. An error must point at whole characters of it, and must render.
pub fn accepted<T>(text: &str, read: Result<T, ParseError>) -> Option<T> {
    read.inspect_err(|error| {
        assert!(
            error.span().is_none_or(|span| text.get(span).is_some()),
            "{error:?} points outside its text"
        );
        assert!(error.render(text, "input", Colour::Off).starts_with("error: input"));
    })
    .ok()
}

/// Stops work at its twentieth poll, so that a hard logic is no hang and each run repeats.
pub fn step_limit() -> impl Fn() -> bool + Sync {
    let polls = AtomicU32::new(0);
    move || polls.fetch_add(1, Ordering::Relaxed) >= 20
}
