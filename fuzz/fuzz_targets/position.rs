//! A file's bytes as a position, one of several, or a list.

#![cfg_attr(fuzzing, no_main)]

use std::num::NonZeroUsize;

use itertools::Itertools;
use truthlink::notation::PositionForm::{Grid, Hodoku, Line, Sukaku};
use truthlink::notation::{choose_position, decode, read_position, write_position};
use truthlink::sets::Position;
use truthlink_fuzz::{accepted, from_examples, samples};
use truthlink_grids::{ListSplitter, choose_with_warnings, read_list_line};

/// One link of each kind. They are packed, so a fuzzer could hardly come upon them.
const LINKS: &str = include_str!("../links.txt");

truthlink_fuzz::target!(seeds, check);

fn check(bytes: &[u8]) {
    let Some(text) = accepted("", decode(bytes)) else { return };
    let line = text.lines().next().unwrap_or_default();
    let positions = [
        accepted(&text, choose_with_warnings(&text, None)).map(|(position, _)| position),
        accepted(&text, choose_position(&text, NonZeroUsize::new(2))),
        accepted(line, read_list_line(line)).flatten().map(|entry| entry.position),
        line.parse().map_err(|error| format!("{error}")).ok(),
    ];
    positions.iter().flatten().filter(|it| it.rules().is_classic()).unique().for_each(reads_back);
    check_list(&text, ListSplitter::push_line);
    check_list(&text, ListSplitter::push_tag);
}

/// A list's items come in the order of their lines, and each is one line that can be read or refused.
fn check_list(text: &str, push: fn(&mut ListSplitter, u64, &str)) {
    let mut splitter = ListSplitter::default();
    (1..).zip(text.lines()).for_each(|(number, line)| push(&mut splitter, number, line));
    splitter.finish();
    let items = std::iter::from_fn(|| splitter.pop()).collect_vec();
    assert!(items.is_sorted_by_key(|item| item.line));
    for line in items.iter().flat_map(|item| &item.text) {
        assert!(!line.contains('\n') && accepted(line, read_list_line(line)) != Some(None), "{line}");
    }
}

fn reads_back(position: &Position) {
    assert_eq!(
        position.to_string().parse().map(|read: Position| read.candidates()),
        Ok(position.candidates())
    );
    for form in [Sukaku, Grid, Hodoku] {
        let written = write_position(position, form);
        let read = read_position(&written).unwrap_or_else(|error| panic!("{error}\n{written}"));
        assert_eq!(read.candidates(), position.candidates(), "{written}");
    }
    let line = write_position(position, Line);
    assert_eq!(read_position(&line).map(|read| write_position(&read, Line)), Ok(line));
}

fn seeds() -> Vec<Vec<u8>> {
    let forms = [Sukaku, Grid, Hodoku, Line];
    let mut texts = from_examples(|example| forms.map(|form| write_position(example.position(), form)));
    texts.extend(samples(include_str!("../../docs/reference/formats.md")));

    let puzzle = truthlink::sets::generate(1);
    let (line, grid) = (write_position(&puzzle, Line), write_position(&puzzle, Grid));
    let zeros = line.trim().replace('.', "0");
    let rows = |between| zeros.chars().chunks(9).into_iter().map(|mut row| row.join(between)).join("\n");
    texts.extend(["", " ", ",", "\t"].map(rows));
    texts.extend([
        format!("{line}\n[code]\n{}\n[/code]\n{grid}", rows(" ")),
        format!("{line}{}", texts[3]),
        format!("{}\nI352\nE62003\n", rows("")),
        format!("sudoku.htm?bd=S9B{}", zeros.chars().map(|value| format!("0{value}")).join("")),
        format!("<opensudoku><game data=\"{zeros}\"/></opensudoku>"),
        zeros.chars().map(|value| format!("{value}|-|{}|", u8::from(value == '0'))).join(""),
    ]);
    let version_4 = zeros.chars().map(|value| format!("{value}|0|0|{}|", u8::from(value == '0'))).join("");
    let sheet = rows(",")
        .replace('0', "")
        .lines()
        .zip('A'..)
        .map(|(row, label)| format!("{label},{row},"))
        .join("\n");
    let spaced = rows(" │ ").replace('0', " ").lines().map(|row| format!("│ {row} │")).join("\n");
    texts.extend([
        format!("<?xml version='1.0'?><opensudoku><game data='version: 4&#10;{version_4}'/></opensudoku>"),
        format!(",1,2,3,4,5,6,7,8,9,\n{sheet}"),
        spaced,
        rows("").replace('0', " "),
        rows(" ").replacen('\n', "   a note\n", 2),
        format!("Grid 01\n{0}\nGrid 02\n{0}", rows("")),
        format!("id,puzzle\n1,{zeros}|r1c1-=2"),
    ]);
    texts.extend(LINKS.lines().map(str::to_owned));
    let utf16 = format!("\u{feff}{line}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    texts.into_iter().map(String::into_bytes).chain([utf16]).collect()
}
