//! Lists of truths and links: Xsudo's blocks, the bracket form and the oldest form.

use itertools::{Itertools, iproduct};
use truthlink_grids::{ParseError, pattern, quoted};
use truthlink_sets::{Indexed, NativeSet, NativeSets, SetKind};

use super::post::{Post, Reader, concluded, miscount};
use super::{fish, virtuals};
use crate::LogicFile;
use crate::prose::{digits, group};
use crate::set_list::read_sets;

/// The sets of one list.
#[derive(Default)]
pub(super) struct List<'a> {
    pub sets: NativeSets,
    pub repeated: NativeSets,
    /// The names of its virtual sets, as slices of the post.
    pub virtuals: Vec<&'a str>,
    /// The names of its clues, sums and bans.
    pub rules: Vec<&'a str>,
}

impl<'a> List<'a> {
    /// Reads Xsudo's names. Marks of triplets, such as `(T)`, are skipped.
    pub fn read(post: &Post, list: &'a str) -> Result<Self, ParseError> {
        let mut all = Self::default();
        for word in pattern!(r"\([TL][^()\s]*\)|\(?[^\s,;(]+|\(").find_iter(list).map(|word| word.as_str()) {
            if pattern!(r"\A1?[Vv][0-9]+\z").is_match(word) {
                all.virtuals.push(word);
            } else if pattern!(r"\A[KSx][1-9][0-9]{0,2}\z").is_match(word) {
                all.rules.push(word);
            } else if !(word.starts_with("(T") || word.starts_with("(L")) {
                all.add(read_sets(word).map_err(|error| error.within(&post.text, word))?);
            }
        }
        Ok(all)
    }

    /// Reads the oldest names, which have the house before the digit: `r21`, `c5(139)`, `n1(28)`.
    fn read_oldest(post: &Post, list: &'a str) -> Result<Self, ParseError> {
        let name = pattern!(r"(?i)\A([rcnb])([1-9]|\([1-9]{1,9}\))([1-9]|\([1-9]{1,9}\))\z");
        let mut all = Self::default();
        for word in list.split([' ', ',', '\n']).filter(|word| !word.is_empty()) {
            let found = name.captures(word);
            let (Some(found), Some(kind)) = (found, word.chars().next().and_then(SetKind::from_letter))
            else {
                return Err(post
                    .fault(word, format!("{} is not the name of a set", quoted(word)))
                    .with_help("in this form r21 is digit 1 in row 2, and n1(28) is r1c2 and r1c8"));
            };
            let sets = iproduct!(digits(&found[2]), digits(&found[3])).map(|(first, second)| match kind {
                SetKind::Cell => NativeSet::new(first.index(), kind, second.index()),
                _ => NativeSet::new(second.index(), kind, first.index()),
            });
            all.add(sets.collect());
        }
        Ok(all)
    }

    fn add(&mut self, sets: NativeSets) {
        self.repeated |= self.sets & sets;
        self.sets |= sets;
    }

    fn len(&self) -> usize {
        self.sets.len() + self.virtuals.len() + self.rules.len()
    }
}

pub(super) fn read(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let forms: [Reader; 5] = [read_braces, read_oldest, read_brackets, read_lines, read_by_case];
    let Some(mut file) = forms.iter().find_map(|read| read(post).transpose()).transpose()? else {
        return Ok(None);
    };
    let logic = file.logic();
    if let Some(found) = pattern!(r"\b([0-9]+) (?:Candidates|Nodes)\b").captures(&post.text) {
        file.remarks.extend(miscount(
            &found[1],
            "truths' candidates",
            logic.candidates(&post.position).len(),
        ));
    }
    let rank = logic.links.len() as i32 - logic.size() as i32;
    if let Some(found) = pattern!(r"(?m)\bRank:? (-?[0-9]{1,3}) *(?:[:,(=]|$)").captures(&post.text)
        && file.links.is_some()
        && ![rank, logic.raw_rank()].iter().any(|rank| rank.to_string() == found[1])
    {
        file.remarks.push(format!("the text gives rank {}, but links less truths is {rank}", &found[1]));
    }
    let digit = fish::digit_of(file.truths);
    concluded(file, post, digit).map(Some)
}

/// `11 Sets = {1C258 ...}`. The label decides, since early blocks have truths in small letters.
fn read_braces(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    const LIST: &str = r") *[=:]?\s*(?<open>\{)(?<list>[^{}]*)(?<close>\})?";
    const COUNT: &str = r"(?i)\b(?:(?<count>[0-9]+) +)?(?:";
    let Some(truths) = post.only(pattern!(COUNT, "truths?|sets?", LIST).captures_iter(&post.text))? else {
        return Ok(None);
    };
    let links = post.only(pattern!(COUNT, "links?|linksets?", LIST).captures_iter(&post.text))?;
    let read = |found| match group(found, "close") {
        "" => Err(post.fault(group(found, "open"), "this list has no closing brace")),
        _ => List::read(post, group(found, "list")),
    };
    let counts = [group(&truths, "count"), links.as_ref().map_or("", |links| group(links, "count"))];
    let whole = truths.get_match().as_str();
    assemble(post, whole, read(&truths)?, links.as_ref().map(read).transpose()?, counts)
}

/// `Rank 1(4+5), [9r3 2r7 16n2]x[129c2 2c3 3n3]`
fn read_brackets(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let form = pattern!(r"(?i)\[(?<truths>\s*[1-9]+[rcnbv][^\[\]]*)\]\s*[x,]\s*\[(?<links>[^\[\]]*)\]");
    let Some(found) = post.only(form.captures_iter(&post.text))? else { return Ok(None) };
    let sum = pattern!(r"Rank -?[0-9]+ *\((?<truths>[0-9]+)\+(?<links>[0-9]+)\)");
    let difference = pattern!(r"Rank -?[0-9]+ *= *(?<links>[0-9]+) *- *(?<truths>[0-9]+)");
    let header = sum.captures(&post.text).or_else(|| difference.captures(&post.text));
    let counts = header.map_or([""; 2], |header| [group(&header, "truths"), group(&header, "links")]);
    let read = |name| List::read(post, group(&found, name));
    assemble(post, found.get_match().as_str(), read("truths")?, Some(read("links")?), counts)
}

/// `S[r2(12) n1(28)], L[r1(67) b12]`
fn read_oldest(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let form = pattern!(r"\bS\[(?<truths>[^\[\]]*)\][\s,]*L\[(?<links>[^\[\]]*)\]");
    let Some(found) = post.only(form.captures_iter(&post.text))? else { return Ok(None) };
    let read = |name| List::read_oldest(post, group(&found, name));
    assemble(post, found.get_match().as_str(), read("truths")?, Some(read("links")?), [""; 2])
}

/// `Truths: 1R25` and `Links: 1c37`, or for one digit `Truths: C124B36` and `Links: r25689c89b7`.
fn read_lines(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    const LABEL: &str = r"(?im)^ *(?:(?<count>[0-9]+) +)?";
    const LIST: &str = r"s? *[:=] *(?<list>[1-9]*[rcnb][1-9](?:[,;]\s*[1-9]+[rcnb][1-9]+\b|[0-9a-z, ])*)";
    let Some(truths) = post.only(pattern!(LABEL, "truth", LIST).captures_iter(&post.text))? else {
        return Ok(None);
    };
    let links = post.only(pattern!(LABEL, "link", LIST).captures_iter(&post.text))?;
    let counts = [group(&truths, "count"), links.as_ref().map_or("", |links| group(links, "count"))];
    let (truths, links) = (group(&truths, "list"), links.map(|links| group(&links, "list")));
    if truths.starts_with(char::is_alphabetic) {
        // Cells, with links that name their digits, are an MSLS.
        let is_shorthand = |links: &&str| links.starts_with(char::is_alphabetic);
        return links.filter(is_shorthand).map(|links| fish::read_shorthand(post, truths, links)).transpose();
    }
    let links = links.map(|links| List::read(post, links)).transpose()?;
    assemble(post, truths, List::read(post, truths)?, links, counts)
}

/// `{1R25} {1c37}`, as Xsudo's paste command reads it: capitals are truths.
fn read_by_case(post: &Post) -> Result<Option<LogicFile>, ParseError> {
    let (mut truths, mut links) = (List::default(), List::default());
    for list in pattern!(r"(?i)\{\s*[1-9]+[rcnb][1-9]+[\s,}][^{}]*").find_iter(&post.text) {
        let list = list.as_str().split('}').next().unwrap_or_default();
        for word in list[1..].split([' ', ',', '\n']) {
            let sets = read_sets(word).map_err(|error| error.within(&post.text, word))?;
            if word.contains(char::is_uppercase) { &mut truths } else { &mut links }.add(sets);
        }
    }
    if truths.len() == 0 {
        return Ok(None);
    }
    assemble(post, &post.text, truths, (links.len() > 0).then_some(links), [""; 2])
}

/// `counts` are those printed for the truths and the links, or empty.
fn assemble(
    post: &Post,
    whole: &str,
    truths: List<'_>,
    links: Option<List<'_>>,
    counts: [&str; 2],
) -> Result<Option<LogicFile>, ParseError> {
    if truths.len() == 0 {
        return Err(post.fault(whole, "a logic needs at least one truth"));
    }
    let mut file =
        LogicFile { truths: truths.sets, repeated_truths: truths.repeated, ..LogicFile::default() };
    file.remarks.extend(miscount(counts[0], "truths", truths.len()));
    if let Some(links) = &links {
        (file.links, file.repeated_links) = (Some(links.sets), links.repeated);
        file.remarks.extend(miscount(counts[1], "links", links.len()));
    }
    let variant = post.position.rules().variant();
    for &name in truths.rules.iter().chain(links.iter().flat_map(|links| &links.rules)).unique() {
        let number: usize = name[1..].parse().expect("the pattern has a short number");
        match (&name[..1], post.sums.iter().find(|(defined, _)| *defined == number)) {
            ("K", _) if number <= variant.clues.len() => file.clues.push(number - 1),
            ("x", _) if number <= variant.bans.len() => file.bans.push(number - 1),
            ("S", Some((_, sum))) => file.sums.push(sum.clone()),
            ("S", None) => return Err(post.fault(name, format!("no line says what the sum {name} is"))),
            _ => {
                let help = "keep the lines that start with `Rules:` under the grid";
                return Err(post.fault(name, format!("the puzzle's rules have no {name}")).with_help(help));
            }
        }
    }
    virtuals::read(post, &truths.virtuals, &links.unwrap_or_default().virtuals, &mut file)?;
    Ok(Some(file))
}
