//! A sheet as the text after the `#` of the page's address.
//!
//! Users keep and post these, so a link of any version must open in every later release. Keys may
//! be added to a version; `docs/reference/stored-data.md` lists them.
//!
//! The position is written last. It has a fixed length, so a link that is cut short anywhere is refused.

use itertools::Itertools;
use truthlink::notation::{read_candidates, read_conclusions, write_candidates, write_conclusions};
use truthlink::sets::{Candidate, Candidates, Cell, Cells, Indexed, Position, Rules, Sum};
use truthlink::{Reason, VirtualLink, VirtualTruth};
use truthlink_grids::{read_rule_items, rule_items};
use truthlink_notation::phrases::sum_line;
use truthlink_notation::{read_reason, read_sum_line, write_reason};

use crate::mistake::{Answer, Mistake, read as read_field};
use crate::set_text::{check_names, links_text, read_links, read_truths, truths_text};
use crate::sheet::{MOST_VIRTUAL_SETS, Sheet};

const VERSION: &str = "1";

/// A cell is two of these, which make twelve bits: one for each digit from the lowest up, then these two.
const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const PLACED: usize = 1 << 9;
const GIVEN: usize = 1 << 10;

pub(crate) fn write(sheet: &Sheet) -> String {
    let file = &sheet.file;
    let mut pairs = form_urlencoded::Serializer::new(String::new());
    pairs.append_pair("v", VERSION);
    let mut add = |key, value: String| _ = (!value.is_empty()).then(|| pairs.append_pair(key, &value));
    add("r", rule_items(sheet.position.rules().variant()).join(";"));
    file.sums.iter().for_each(|sum| add("s", sum_line(sum)));
    add("t", truths_text(&file.logic()));
    add("l", file.links.map_or("auto".to_owned(), |_| links_text(&file.logic())));
    let members = |candidates, because: &Option<Reason>| {
        format!("{};{}", write_candidates(candidates), write_reason(because.as_ref()))
    };
    file.virtual_truths.iter().for_each(|truth| add("vt", members(truth.candidates, &truth.because)));
    for link in &file.virtual_links {
        add("vl", format!("{};{}", link.at_most, members(link.candidates, &link.because)));
    }
    add("e", write_conclusions(file.expect.iter().copied()));
    add("title", file.title.clone().unwrap_or_default());
    add("author", file.author.clone().unwrap_or_default());
    add("source", file.source.clone().unwrap_or_default());
    add("constructed", if file.constructed { "1" } else { "" }.to_owned());
    add("n", write_candidates(sheet.pencil.notes));
    add("x", write_candidates(sheet.pencil.crossed));
    add("a", sheet.pencil.shows_all.map(|is_on| u8::from(is_on).to_string()).unwrap_or_default());
    pairs.append_pair("p", &write_position(&sheet.position)).finish()
}

fn is_punctuation(character: char) -> bool {
    !character.is_alphanumeric()
}

/// Reads a link that may have a sentence's marks after it, dropping as many as it can.
pub(crate) fn read_in_sentence(link: &str) -> Answer<Sheet> {
    let bare = link.trim_end_matches(is_punctuation).len();
    // A position may end in one such character.
    let with_one_more = |fault| link.get(..=bare).and_then(|link| read_pairs(link).ok()).ok_or(fault);
    read_pairs(&link[..bare]).or_else(with_one_more).map_err(refusal)
}

fn refusal(fault: Mistake) -> Mistake {
    Mistake::new(format!("this link cannot be opened: {}", fault.message))
}

/// Reads an address. An empty one is the empty grid.
pub(crate) fn read(address: &str) -> Answer<Sheet> {
    if address.is_empty() {
        return Ok(Sheet::blank());
    }
    // A forum may have taken the full stop after a link for part of it.
    read_pairs(address).or_else(|fault| read_in_sentence(address).map_err(|_| refusal(fault)))
}

fn read_pairs(address: &str) -> Answer<Sheet> {
    let pairs = form_urlencoded::parse(address.as_bytes()).collect_vec();
    let find = |wanted: &str| pairs.iter().find(|(key, _)| key == wanted).map(|(_, value)| value.as_ref());
    match find("v") {
        Some(VERSION) => {}
        Some(_) => return Err(Mistake::new("a later version of truthlink made it")),
        None => return Err(Mistake::new("it is not one of the workbench's")),
    }
    let position = find("p").ok_or_else(|| Mistake::new("it is cut short"))?;
    let rules = find("r")
        .map_or(Ok(Rules::classic()), |items| read_rule_items(items.split(';')))
        .map_err(Mistake::new)?;
    let mut sheet = Sheet::of(read_position(rules, position)?);
    let Sheet { file, pencil, .. } = &mut sheet;
    for (key, value) in &pairs {
        match key.as_ref() {
            "v" | "p" | "r" => {}
            "s" if file.sums.len() < Sum::MOST => file.sums.push(read_field("s", value, read_sum_line)?),
            "t" => read_field("t", value, |text| read_truths(file, text))?,
            "l" if value == "auto" => file.links = None,
            "l" => read_field("l", value, |text| read_links(file, text))?,
            "vt" => {
                let (candidates, because) = read_members(value)?;
                let mut truth = VirtualTruth::new(candidates);
                truth.because = because;
                file.virtual_truths.push(truth);
            }
            "vl" => {
                let (most, members) = value.split_once(';').unwrap_or_default();
                let most = most.parse().map_err(|_| Mistake::new("a virtual link lacks its limit"))?;
                let (candidates, because) = read_members(members)?;
                let mut link = VirtualLink::new(candidates, most);
                link.because = because;
                file.virtual_links.push(link);
            }
            "e" => file.expect = read_field("e", value, read_conclusions)?,
            "title" => file.title = Some(value.to_string()),
            "author" => file.author = Some(value.to_string()),
            "source" => file.source = Some(value.to_string()),
            "constructed" => file.constructed = true,
            "n" => pencil.notes = read_field("n", value, read_candidates)?,
            "x" => pencil.crossed = read_field("x", value, read_candidates)?,
            "a" => pencil.shows_all = Some(value == "1"),
            _ => return Err(Mistake::new("it has a part that this version of truthlink does not know")),
        }
        if file.virtual_truths.len() + file.virtual_links.len() > MOST_VIRTUAL_SETS {
            return Err(Mistake::new(format!("it is over the limit of {MOST_VIRTUAL_SETS} virtual sets")));
        }
    }
    check_names(sheet.position.rules(), sheet.file.logic()).map(|()| sheet)
}

fn read_members(text: &str) -> Answer<(Candidates, Option<Reason>)> {
    let (members, reason) = text.split_once(';').ok_or_else(|| Mistake::new("a virtual set is cut short"))?;
    Ok((read_field("members", members, read_candidates)?, read_field("reason", reason, read_reason)?))
}

fn write_position(position: &Position) -> String {
    let code = |cell: Cell| {
        let digits: usize = position.digits(cell).iter().map(|digit| 1 << digit.index()).sum();
        match position.givens().unwrap_or_default().contains(cell) {
            true => digits | GIVEN,
            false if position.filled().contains(cell) => digits | PLACED,
            false => digits,
        }
    };
    Cell::all().map(code).flat_map(|code| [code >> 6, code & 63]).map(|at| char::from(ALPHABET[at])).collect()
}

fn read_position(rules: &'static Rules, text: &str) -> Answer<Position> {
    let values: Option<Vec<usize>> =
        text.bytes().map(|byte| ALPHABET.iter().position(|&known| known == byte)).collect();
    let values = values.filter(|values| values.len() == 2 * Cell::COUNT);
    let values = values.ok_or_else(|| Mistake::new("its position is cut short or damaged"))?;
    let code = |cell: Cell| values[2 * cell.index()] << 6 | values[2 * cell.index() + 1];
    let marked = |mark: usize| Cell::all().filter(|&cell| code(cell) & mark != 0).collect::<Cells>();
    let is_left = |candidate: &Candidate| code(candidate.cell()) >> candidate.digit().index() & 1 == 1;
    let marks: Candidates = Candidate::all().filter(is_left).collect();
    let digits =
        |cells: Cells| marks.iter().filter(|mark| cells.contains(mark.cell())).collect::<Candidates>();
    let (givens, filled) = (Some(marked(GIVEN)).filter(|givens| !givens.is_empty()), marked(GIVEN | PLACED));
    // Digits that are being entered may clash, or leave a cell with no candidate.
    let is_entered = !filled.is_empty() && filled.iter().all(|cell| digits(Cells::of(cell)).len() == 1);
    match is_entered {
        true => Ok(Position::unchecked(Some(marks), givens.map(digits), digits(filled)).under(rules)),
        false => Position::from_pencilmarks(marks)
            .and_then(|position| position.under(rules).with_filled(givens, filled))
            .map_err(Mistake::new),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_comes_back_from_its_address() {
        for example in truthlink::examples().all() {
            let mut sheet = Sheet::of_example(example);
            (sheet.file.shows, sheet.file.position) = (None, None);
            let read = read(&write(&sheet)).unwrap();
            assert_eq!(read.file, sheet.file, "{}", example.name());
            assert_eq!(read.position.candidates(), sheet.position.candidates());
            assert_eq!(read.position.rules(), sheet.position.rules());
            assert_eq!(read.position.filled(), sheet.position.filled());
            assert_eq!(
                read.position.givens().unwrap_or_default(),
                sheet.position.givens().unwrap_or_default()
            );
        }
    }

    #[test]
    fn a_title_keeps_its_last_character_alone_and_in_a_sentence() {
        for last in (' '..='~').chain(['é', '。']) {
            let mut sheet = Sheet::blank();
            sheet.file.title = Some(format!("Wing{last}"));
            let address = write(&sheet);
            assert_eq!(read(&address).unwrap().file, sheet.file);
            assert_eq!(read_in_sentence(&format!("{address}).")).unwrap().file, sheet.file);
        }
    }

    #[test]
    fn a_link_that_is_cut_short_anywhere_is_refused() {
        let whole = write(&Sheet::of_example(&truthlink::example("killer-outies").unwrap()));
        assert!((1..whole.len()).all(|end| read(&whole[..end]).is_err()));
    }

    /// This text must never change: it stands for the links that users have kept.
    #[test]
    fn a_link_of_version_1_opens_whole() {
        let sheet = read(concat!(
            "v=1&p=DiQBBiQIBUBWDEC0UADCDIUAQgBUBWDMQBBQQQQEBoUAQBSABIAoQCQBFAQQBESAQgQCEEQICGCIAOQBUA",
            "AMQQRAQgHEQgBMQQQCBMGEGEQBBkQQBlBEQIUABBQCSAQIFASAQCBQQBQgEQQEFEQCBFSAQgBUFJEYBQ",
            "&t=7C9&l=7r29&vt=7r2c2+7r9c6%3Bguardians+of+7R48+7C24+7B8&vl=2%3B37r1c1+8r1c3%3Bassumed",
            "&e=r2c5%3C%3E7&title=A+%26+B",
        ))
        .unwrap();
        let guardians = truthlink::example("guardians").unwrap();
        assert_eq!(&sheet.position, guardians.position());
        assert_eq!((sheet.file.truths, sheet.file.links), (guardians.file().truths, guardians.file().links));
        assert_eq!(sheet.file.virtual_truths, guardians.file().virtual_truths);
        assert_eq!(sheet.file.virtual_links, [VirtualLink::new(read_candidates("37r1c1 8r1c3").unwrap(), 2)]);
        assert_eq!(sheet.file.expect, read_conclusions("r2c5<>7").unwrap());
        assert_eq!(sheet.file.title.as_deref(), Some("A & B"));
    }

    /// Nor must this one.
    #[test]
    fn a_link_with_rules_opens_whole() {
        let rules = "x1%3A+anti_king%3BK1%3A+cage+38%2C+r1c1+r1c2+r1c3+r1c4+r1c5+r1c6+r1c7+r1c8";
        let position = "H_".repeat(81);
        let sheet =
            read(&format!("v=1&p={position}&r={rules}&s=r1c9+%3D+7%2C+from+r1+less+K1&t=K1+S1&l=7c9+x1"))
                .unwrap();
        let (variant, file) = (sheet.position.rules().variant(), &sheet.file);
        assert_eq!((variant.bans[0].to_string(), variant.clues[0].value), ("anti_king".to_owned(), Some(38)));
        assert_eq!(
            (&file.clues[..], &file.bans[..], &file.sums[..]),
            (&[0][..], &[0][..], &sheet.position.rules().sums()[..1])
        );
    }

    #[test]
    fn a_damaged_link_is_refused_with_the_cause() {
        let whole = write(&Sheet::blank());
        for (address, cause) in [
            (whole[..100].to_owned(), "cut short"),
            (whole.replace("v=1", "v=2"), "later version"),
            ("section-2".to_owned(), "not one of"),
            (format!("{whole}&t=5X4"), "`5X4` is not"),
            (format!("{whole}&vt=1r1c1"), "cut short"),
            (format!("{whole}&t=K1"), "rules have no K1"),
            (format!("{whole}&r=K2%3A+odd%2C+r1c1"), "K2 comes where K1 should"),
            (format!("{whole}&z=1"), "does not know"),
            (whole.replacen("H_", "AA", 1), "r1c1 has no candidate"),
            (whole.clone() + &"&vt=1r1c1;assumed".repeat(101), "limit of 100"),
        ] {
            let message = read(&address).unwrap_err().message;
            assert!(message.contains(cause), "{message}");
        }
    }
}
