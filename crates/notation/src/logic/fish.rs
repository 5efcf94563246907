//! Fish: base sectors are truths, and cover sectors and fin sectors are links.
//!
//! A sector that Obi-Wahn's arithmetic counts twice is one set here, since the permutations of the
//! sets prove all that the count does.

use itertools::Itertools;
use regex::Captures;
use truthlink_grids::{ParseError, pattern, quoted};
use truthlink_rank::{Logic, Verified, verify};
use truthlink_sets::{
    Candidate, Candidates, Cells, Conclusion, Digit, Indexed, NativeSet, NativeSets, SetKind,
};

use super::post::{CELLS, Post, concluded};
use crate::prose::{cells, digits, group};
use crate::{LogicFile, claims, write_cells};

const SECTORS: &str = "(?i:[rcb][1-9]+)+";
const DIGIT: &str = r"(?m)(?<digit>\([1-9]\) *|(?:^|:) *[1-9]:? +|\b[1-9]|\b)(?<base>";
const COVER: &str = r" *(?<cover>(?:[rcbRCB][0-9]+)+(?: *\+ *(?:[rcbRCB][0-9]+)+)*)\b";

/// `r569b2\r1c57b4+c8`, or HoDoKu's `Finned X-Wing: 9 r16 c27 fr1c5`.
pub(super) fn read(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let step = pattern!(
        r"(?i:x-wing|fish|squirmbag|whale|leviathan) *: *(?<digit>[1-9]) +(?<base>",
        SECTORS,
        ") ",
        COVER,
    );
    let found = pattern!(DIGIT, SECTORS, r") *\\", COVER).captures_iter(&post.text);
    let mut all = found.chain(step.captures_iter(&post.text)).peekable();
    // Further covers of the same base, as a Siamese fish has, are more links of one logic.
    let base = |found: &Captures<'_>| (found["digit"].to_owned(), found["base"].to_owned());
    let Some(first) = all.next() else { return Ok(None) };
    let mut file = read_match(post, &first)?;
    while let Some(twin) = all.next_if(|next| base(next) == base(&first)) {
        file.links = file.links.zip(read_match(post, &twin)?.links).map(|(one, other)| one | other);
    }
    post.only([first].into_iter().chain(all))?;
    Ok(Some(file))
}

/// `r569b2/r1c57b4`
pub(super) fn read_slashed(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let is_cell = |text: &str| pattern!(r"(?i)\Ar[1-9]c[1-9]\z").is_match(text);
    let found = pattern!(DIGIT, SECTORS, ") */", COVER).captures_iter(&post.text);
    let found = post.only(found.filter(|found| !(is_cell(&found["base"]) && is_cell(&found["cover"]))))?;
    found.map(|found| read_match(post, &found)).transpose()
}

/// The lists of `Truths: C124B36` and `Links: r25689c89b7`.
pub(super) fn read_shorthand(post: &Post, base: &str, cover: &str) -> Result<LogicFile, ParseError> {
    Fish::new(post, base, cover, Cells::EMPTY)?.file(None)
}

fn read_match(post: &Post, found: &Captures<'_>) -> Result<LogicFile, ParseError> {
    post.mark(found.get_match().as_str());
    let line = post.text[found.get_match().end()..].lines().next().unwrap_or_default();
    let named = pattern!(r"(?i)(?:\be?f|fins?(?: cells?)?[ :=]*)", CELLS, "(?:[, ]+", CELLS, r")*\b");
    let fins = named
        .find_iter(line)
        .map(|list| list.as_str())
        .inspect(|list| post.mark(list))
        .flat_map(cells)
        .collect();
    let fish = Fish::new(post, group(found, "base"), group(found, "cover"), fins)?;
    let mut file = fish.file(digits(&found["digit"]).next())?;
    let digit = digit_of(file.truths);
    // A Kraken fish's fins reach the victim through the chains below it.
    if pattern!("(?i)kraken").is_match(&post.text)
        && let Some(chains) = post.chains()?
    {
        file.truths |= chains.truths;
        file.links = None;
        file.virtual_truths = chains.virtual_truths;
    }
    concluded(file, post, digit)
}

/// The digit of some sets, if they are all houses of one digit.
pub(super) fn digit_of(sets: NativeSets) -> Option<Digit> {
    sets.iter().map(NativeSet::digit).all_equal_value().ok().flatten()
}

/// A fish as written, which may leave its digit unsaid.
struct Fish<'a> {
    post: &'a Post,
    written: &'a str,
    base: Vec<(SetKind, usize)>,
    cover: Vec<(SetKind, usize)>,
    fins: Cells,
}

impl<'a> Fish<'a> {
    fn new(post: &'a Post, base: &'a str, cover: &str, fins: Cells) -> Result<Self, ParseError> {
        Ok(Self { post, written: base, base: sectors(post, base)?, cover: sectors(post, cover)?, fins })
    }

    fn logic(&self, digit: Digit) -> Logic {
        let sets = |sectors: &[(SetKind, usize)]| -> NativeSets {
            sectors.iter().map(|&(kind, house)| NativeSet::new(digit.index(), kind, house)).collect()
        };
        Logic::new(sets(&self.base), sets(&self.cover) - sets(&self.base))
    }

    /// The cells of the base candidates that no cover sector holds.
    fn uncovered(&self, logic: &Logic) -> Cells {
        let inside = logic.candidates(&self.post.position).iter();
        inside
            .filter(|&it| logic.links_through(self.post.position.rules(), it).next().is_none())
            .map(Candidate::cell)
            .collect()
    }

    fn file(&self, digit: Option<Digit>) -> Result<LogicFile, ParseError> {
        let mut file = LogicFile::default();
        let digit = digit.map_or_else(|| self.unsaid_digit(), Ok)?;
        let logic = self.logic(digit);
        let inside = logic.candidates(&self.post.position).cells();
        let (stray, unnamed) = (self.fins - inside, self.uncovered(&logic) - self.fins);
        if !stray.is_empty() {
            file.remarks.push(format!("the base has no {digit} at {}, given as a fin", write_cells(stray)));
        }
        if !unnamed.is_empty() {
            let cells = write_cells(unnamed);
            file.remarks.push(format!("no cover sector holds the {digit} at {cells}, taken as a fin"));
        }
        let expect = claims::find(&self.post.text, Some(digit), &self.post.position)?;
        let fins = ((self.fins & inside) | unnamed).iter().map(|cell| Candidate::new(cell, digit));
        file.links = Some(logic.links | self.fin_sectors(&logic, fins.collect(), &expect));
        file.truths = logic.truths;
        Ok(file)
    }

    /// The digit of a fish that names none: the digit of its conclusion, or else the only digit whose candidates fit
    /// the fish.
    fn unsaid_digit(&self) -> Result<Digit, ParseError> {
        let expect = claims::find(&self.post.text, None, &self.post.position).unwrap_or_default();
        if let Ok(digit) = expect.iter().map(|it| it.candidate().digit()).all_equal_value() {
            return Ok(digit);
        }
        let fitting = Digit::all().filter(|&digit| {
            let logic = self.logic(digit);
            self.post.open(logic.truths) == logic.truths && self.uncovered(&logic).is_subset(&self.fins)
        });
        fitting.exactly_one().map_err(|fitting| {
            let fit = match fitting.map(|digit| digit.to_string()).join(", ") {
                list if list.is_empty() => "none".to_owned(),
                list => format!("each of {list}"),
            };
            self.post
                .fault(self.written, format!("this fish does not name its digit, and it fits {fit}"))
                .with_help(r"put the digit first, as in 2r239\c158, or add a conclusion such as => r6c8<>2")
                .in_unknown_wording()
        })
    }

    /// The houses through which the fins see the victims, with none to spare.
    fn fin_sectors(&self, logic: &Logic, fins: Candidates, expect: &[Conclusion]) -> NativeSets {
        let houses = fins
            .iter()
            .flat_map(|x| self.post.position.rules().sets_of(x))
            .filter(|set| set.digit().is_some());
        let mut sectors = houses.collect::<NativeSets>() - logic.truths - logic.links;
        if sectors.is_empty() {
            return sectors;
        }
        let eliminated = |sectors| {
            let verified = verify(&self.post.position, &logic.with_links(logic.links | sectors), &|| false);
            verified.as_ref().map(Verified::eliminated).unwrap_or_default()
        };
        let mut victims = eliminated(sectors);
        if !expect.is_empty() {
            victims &= expect.iter().map(|it| it.candidate()).collect();
        }
        // Boxes come last, so a fin keeps its box where a line would do as well.
        for sector in sectors {
            if victims.is_subset(&eliminated(sectors.without(sector))) {
                sectors.remove(sector);
            }
        }
        sectors
    }
}

/// The distinct houses of `r569b2`, in which a letter applies to all the numbers after it.
fn sectors(post: &Post, text: &str) -> Result<Vec<(SetKind, usize)>, ParseError> {
    let (mut kind, mut sectors) = (None, Vec::new());
    for character in text.chars().filter(|&character| !" ,+".contains(character)) {
        match (SetKind::from_letter(character), kind, Digit::from_char(character)) {
            (Some(next), ..) if !matches!(next, SetKind::Cell | SetKind::House) => kind = Some(next),
            (_, Some(kind), Some(number)) => sectors.push((kind, number.index())),
            _ => return Err(post.fault(text, format!("{} is not sectors such as r569b2", quoted(text)))),
        }
    }
    Ok(sectors.into_iter().unique().collect())
}
