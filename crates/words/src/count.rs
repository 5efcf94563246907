//! The rank theorem in words: the truths need so many digits, and the links have room for only so many.

use itertools::Itertools;
use truthlink_notation::phrases::plural;
use truthlink_rank::{Claim, Inference, Link, Premise, Truth};
use truthlink_sets::{Candidate, Candidates, Cells, NativeSets};

use crate::board::Board;
use crate::draft::{Draft, Illustration, Method, Passage};
use crate::phrase::{a, all_of, and, by_digits, capital, cells, grouped, houses, number, removes, some, the};
use crate::virtuals::{link_name, truth_name};

/// Counts all the truths against the links that still matter. Also returns how many more digits the links have room
/// for.
pub(crate) fn count(board: &Board<'_>, wanted: Candidates, unplaced: Candidates) -> Option<(Draft, usize)> {
    let (logic, inside) = (Some(board.logic).filter(|logic| logic.has_rank())?, board.inside - board.gone);
    let links = logic.all_links().filter(|&link| board.members(link).intersects(&inside)).collect_vec();
    let room: usize = links.iter().map(|&link| usize::from(logic.room(link))).sum();
    let spare = room.checked_sub(logic.size())?;
    let used = |x: Candidate| {
        logic.links_through(board.rules(), x).filter(|link| links.contains(link)).collect_vec()
    };
    let met = |x: Candidate| logic.truths_through(board.rules(), x);
    let victims: Candidates = wanted.iter().filter(|&x| used(x).len() > met(x) + spare).collect();
    if victims.is_empty() || inside.iter().any(|x| used(x).len() < met(x)) {
        return None;
    }
    let mut draft = Draft::new(board, Method::Count);
    // A candidate that is gone may be in any number of the truths.
    let gone_weight = (board.inside & board.gone).iter().map(met).max().unwrap_or(0);
    let premises = |left_out: Option<Link>| {
        (logic.all_truths().map(Premise::Truth))
            .chain(links.iter().copied().filter(move |&link| Some(link) != left_out).map(Premise::Link))
            .chain(board.cite_gone(board.inside).into_iter().cycle().take(gone_weight))
    };
    draft.push(Inference {
        denial: spare as u32 + 1,
        ..Inference::new(Claim::none_of(victims), premises(None))
    });

    let is_fish = inside.digits().len() == 1 && links.iter().all(|&link| is_house(link));
    let (listed, room) = (places(board, &links, is_fish), number(room));
    let mut sentences = vec![format!("{}: {} in all", needs(board), number(logic.size()))];
    sentences.push(match is_fish {
        true => {
            format!("those all lie in {listed}, which {} room for {room}", plural(links.len(), "has", "have"))
        }
        false => format!("each must be one of these {room}, and none of these can serve twice: {listed}"),
    });
    if inside.iter().any(|x| met(x) > 1) {
        sentences.push("a candidate that meets two needs at once also uses two of them".to_owned());
    }
    sentences.push(match spare {
        0 => "so they are all used up, and none is left for another candidate".to_owned(),
        _ => format!("that is {} to spare", number(spare)),
    });
    let wasteful = victims.iter().filter(|&x| spare > 0 || met(x) > 0).map(|x| ((used(x).len(), met(x)), x));
    for ((count, met), group) in grouped(wasteful) {
        let named = group.iter().map(|&x| used(x)).all_equal_value().ok().filter(|_| !board.is_outline);
        let named = named.map(|links| format!(" ({})", places(board, &links, is_fish))).unwrap_or_default();
        let (who, each) = match board.is_outline {
            true => ("some candidate".to_owned(), ""),
            false => (the(group.iter().copied().collect()), plural(group.len(), "", " each")),
        };
        let needs =
            if met == 0 { "none of the needs".to_owned() } else { format!("only {}", some(met, "need")) };
        sentences.push(format!(
            "{who} would{each} use {} of them{named} and meet {needs}, which leaves too few",
            number(count)
        ));
    }
    sentences.push(format!("so {}", board.outcome(victims)));
    let text = sentences.iter().map(|sentence| capital(sentence) + ".").join(" ");
    draft.say(0, text, Illustration { victims, ..Illustration::default() });

    // With none to spare, a link that has one candidate left in the truths places that candidate.
    for &link in
        links.iter().filter(|link| spare == 0 && !board.is_outline && matches!(link, Link::Native(_)))
    {
        let on = board.members(link) & (inside - victims);
        if on.len() == 1 && on.is_subset(&(unplaced - draft.placed())) {
            let placed = Premise::Step(draft.infer(Claim::at_least(1, on), premises(Some(link))));
            let victims = (board.struck_by(on) & wanted) - draft.removed();
            let links = board.links_between(on, victims).into_iter().map(Premise::Link);
            draft.infer(Claim::none_of(victims), links.chain([placed]));
            let (place, outcome) = (places(board, &[link], false), all_of(on) + &removes(victims));
            draft.extend_passage(&format!(
                "Of the candidates that meet a need, only one is left to use up {place}, so {outcome}."
            ));
            if let Some(Passage { picture, .. }) = draft.passages.last_mut() {
                (picture.victims, picture.on) = (picture.victims | victims, picture.on | on);
            }
        }
    }
    Some((draft, spare))
}

fn is_house(link: Link) -> bool {
    matches!(link, Link::Native(set) if set.digit().is_some())
}

fn needs(board: &Board<'_>) -> String {
    let truths = board.logic.truths;
    let own: Cells = truths.iter().filter_map(|set| set.cell()).collect();
    let each = |count: usize| if count == 1 { "needs" } else { "each need" };
    let of_cells = (!own.is_empty()).then(|| format!("{} {} a digit", cells(own, "and"), each(own.len())));
    let of_houses = by_digits(truths).into_iter().map(|(digits, sets)| {
        format!("{} {} {}", houses(board.rules(), sets), each(sets.len()), and(digits.iter().map(a)))
    });
    let virtuals = board.truths.iter().filter(|(truth, _)| matches!(truth, Truth::Virtual(_)));
    let virtuals = virtuals
        .map(|&(truth, members)| format!("by {}, {}", truth_name(board, truth), board.one_guardian(members)));
    of_cells.into_iter().chain(of_houses).chain(virtuals).join("; ")
}

/// Lists some links. In a fish the digit goes without saying.
fn places(board: &Board<'_>, links: &[Link], is_fish: bool) -> String {
    let native: NativeSets = links
        .iter()
        .filter_map(|&link| if let Link::Native(set) = link { Some(set) } else { None })
        .collect();
    if is_fish {
        return houses(board.rules(), native);
    }
    let own: Cells = native.iter().filter_map(|set| set.cell()).collect();
    let each = |count: usize| plural(count, "", "each of ");
    let of_houses = by_digits(native).into_iter().map(|(digits, sets)| {
        format!("the {} of {}{}", and(digits), each(sets.len()), houses(board.rules(), sets))
    });
    let of_cells =
        (!own.is_empty()).then(|| format!("the digit of {}{}", each(own.len()), cells(own, "and")));
    let virtuals = links.iter().filter(|link| matches!(link, Link::Virtual(_)));
    let virtuals = virtuals
        .map(|&link| format!("{} from {}", number(board.logic.room(link).into()), link_name(board, link)));
    of_houses.chain(of_cells).chain(virtuals).join("; ")
}
