//! A variant's rules. Each text is also packed as a link, since a fuzzer could hardly change what a link holds.

#![cfg_attr(fuzzing, no_main)]

use data_encoding::BASE32HEX_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use truthlink::notation::read_position;
use truthlink::sets::Solutions;
use truthlink_fuzz::{accepted, step_limit};
use truthlink_grids::{write_f_puzzles, write_json, write_rules};

const LINKS: &str = include_str!("../links.txt");

truthlink_fuzz::target!(seeds, check);

fn check(bytes: &[u8]) {
    let Ok(text) = str::from_utf8(bytes) else { return };
    let f_puzzles = format!("https://f-puzzles.com/?load={}", lz_str::compress_to_base64(text));
    let coach = format!("SCv7_32_{}", BASE32HEX_NOPAD.encode(&compress_to_vec_zlib(bytes, 1)).to_lowercase());
    for text in [text, &f_puzzles, &coach] {
        let Some(puzzle) = accepted(text, read_position(text)) else { continue };
        let (rules, json) = (puzzle.rules(), write_json(&puzzle));
        assert!(rules.is_classic() || read_position(&json).map(|read| read.rules()) == Ok(rules), "{json}");
        let stated = write_rules(&puzzle).filter(|_| read_position(&json).is_ok());
        assert!(
            stated.iter().all(|text| read_position(text).map(|read| read.rules()) == Ok(rules)),
            "{json}"
        );
        assert!(write_f_puzzles(&puzzle).0.starts_with("https://"));
        if let Some(solution) = Solutions::until(&puzzle, &step_limit()).and_then(|all| all.first()) {
            assert!(rules.clue_truths().iter().all(|clue| clue.is_met_by(solution)), "{json}");
        }
    }
}

fn unpacked(link: &str) -> Option<String> {
    if let Some(start) = link.find("N4") {
        return String::from_utf16(&lz_str::decompress_from_base64(&link[start..])?).ok();
    }
    let mut digits = link[link.find("f2e")?..].to_uppercase().into_bytes();
    digits.resize(digits.len().next_multiple_of(8), b'0');
    String::from_utf8(decompress_to_vec_zlib(&BASE32HEX_NOPAD.decode(&digits).ok()?).ok()?).ok()
}

fn seeds() -> Vec<String> {
    let written = LINKS
        .lines()
        .filter_map(|link| read_position(link).ok())
        .flat_map(|it| [write_f_puzzles(&it).0, write_rules(&it).unwrap_or_default()]);
    let links = LINKS.lines().map(str::to_owned).chain(written);
    links.map(|link| unpacked(&link).unwrap_or(link)).collect()
}
