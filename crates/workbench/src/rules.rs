//! The Rules panel: what it shows of a sheet's rules, and the changes that it makes to them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use truthlink::sets::{Ban, BanKind, Cell, Cells, Clue, ClueKind, Digit, Indexed, Rules, Variant};
use truthlink_grids::rule_items;
use truthlink_notation::rule_names::{ban_rule, clue_name, extra_house_name, is_on_border};
use truthlink_words::phrase::capital;

use crate::mistake::{Answer, Mistake};

type Addition = fn(&mut Variant);

/// The rules that need no cells, each with its label and how it is added.
const SWITCHES: [(&str, Addition); 9] = [
    ("Falling diagonal", |variant| variant.add_diagonal(false)),
    ("Rising diagonal", |variant| variant.add_diagonal(true)),
    ("Windoku", |variant| _ = variant.add_named("windoku")),
    ("Disjoint groups", |variant| _ = variant.add_named("disjoint")),
    ("Anti-knight", |variant| _ = variant.add_named("anti-knight")),
    ("Anti-king", |variant| _ = variant.add_named("anti-king")),
    ("Non-consecutive, or all white dots are given", |variant| _ = variant.add_named("non-consecutive")),
    ("All black dots are given", |variant| variant.add_ban(Ban::new(BanKind::NoRatio, Some(2)))),
    ("All X and V are given", |variant| {
        [5, 10].into_iter().for_each(|sum| variant.add_ban(Ban::new(BanKind::NoSum, Some(sum))))
    }),
];
const BOXES: &str = "The usual boxes";

const ALONG: &str = "Choose its cells in order.";
const FROM_EDGE: &str = "Choose the first two cells from the clue's side.";

/// What the form can make: its kind, its label, the label of its value if it has one, that value at first, and how its
/// cells are chosen.
pub(crate) const KINDS: [[&str; 5]; 28] = [
    ["cage", "Killer cage", "Sum", "", "Choose its cells, and give its sum if it has one."],
    ["region", "Region", "", "", "Paint nine cells. Any box or region that they touch goes."],
    ["house", "Extra house", "", "", "Choose nine cells."],
    ["thermo", "Thermometer", "", "", "Choose its cells in order, from the bulb."],
    ["slow_thermo", "Slow thermometer", "", "", "Choose its cells in order, from the bulb."],
    ["arrow", "Arrow", "Cells in the circle", "1", "Choose its cells in order, from the circle."],
    ["difference", "White dot", "Difference", "1", "Choose its two cells."],
    ["ratio", "Black dot", "Ratio", "2", "Choose its two cells."],
    ["sum", "X, V or other sum", "Sum", "", "Choose its cells. An X is 10 and a V is 5."],
    ["little_killer", "Little killer", "Sum", "", FROM_EDGE],
    ["whisper", "Whisper line", "Least gap", "5", ALONG],
    ["renban", "Renban line", "", "", ALONG],
    ["nabner", "Nabner line", "", "", ALONG],
    ["between", "Between line", "", "", ALONG],
    ["lockout", "Lockout line", "Least gap", "4", ALONG],
    ["region_sum", "Region-sum line", "", "", ALONG],
    ["entropic", "Entropic line", "", "", ALONG],
    ["modular", "Modular line", "", "", ALONG],
    ["zipper", "Zipper line", "", "", ALONG],
    ["double_arrow", "Double arrow", "", "", ALONG],
    ["palindrome", "Palindrome, or two equal cells", "", "", ALONG],
    ["quadruple", "Quadruple", "Digits", "", "Choose its four cells."],
    ["odd", "Odd cell", "", "", "Choose the cell."],
    ["even", "Even cell", "", "", "Choose the cell."],
    ["sandwich", "Sandwich", "Sum", "", FROM_EDGE],
    ["x_sum", "X-sum", "Sum", "", FROM_EDGE],
    ["skyscraper", "Skyscraper", "Count", "", FROM_EDGE],
    ["index", "Index cell", "Its place in the line", "", "Choose the first two cells of its row or column."],
];

#[derive(Serialize)]
pub(crate) struct RulesView {
    /// Equal for sheets that have the same rules, and empty for the classic ones.
    text: String,
    /// How far the picture reaches past the usual board, for the clues outside the grid.
    rim: f32,
    /// Each label, and whether it is on.
    switches: Vec<(&'static str, bool)>,
    /// By cell: the number of its box or region.
    regions: Vec<Option<usize>>,
    items: Vec<RuleView>,
}

/// A region, an extra house, a ban or a clue. Its name is such as `B1`, `H1`, `x1` or `K1`.
#[derive(Serialize)]
struct RuleView {
    name: String,
    text: String,
    #[serde(flatten)]
    form: RuleForm,
}

/// A rule as the form has it. A ban has no kind, since the form cannot make one.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct RuleForm {
    rule: String,
    value: String,
    cells: Vec<usize>,
}

fn added_by(add: Addition) -> Variant {
    let mut variant = Variant::default();
    add(&mut variant);
    variant
}

fn is_alike(one: &Ban, other: &Ban) -> bool {
    (one.kind, one.value) == (other.kind, other.value)
}

fn has_all(variant: &Variant, part: &Variant) -> bool {
    part.houses.iter().all(|house| variant.houses.contains(house))
        && part.bans.iter().all(|ban| variant.bans.iter().any(|own| is_alike(own, ban)))
}

impl RulesView {
    pub fn new(rules: &Rules) -> Self {
        let variant = rules.variant();
        let view = |letter: char, at: usize, text: String, form| RuleView {
            name: format!("{letter}{}", at + 1),
            text: capital(&text),
            form,
        };
        let of_cells = |rule: &str, cells: Cells| RuleForm {
            rule: rule.to_owned(),
            cells: cells.iter().map(Cell::index).collect(),
            ..RuleForm::default()
        };
        let regions = variant.regions.iter().flatten().enumerate().map(|(at, &cells)| {
            view(
                'B',
                at,
                format!("the region at {}", cells.iter().take(1).join("")),
                of_cells("region", cells),
            )
        });
        let houses = variant
            .houses
            .iter()
            .enumerate()
            .map(|(at, &cells)| view('H', at, extra_house_name(variant, at), of_cells("house", cells)));
        let bans = variant
            .bans
            .iter()
            .enumerate()
            .map(|(at, ban)| view('x', at, ban_rule(ban), RuleForm::default()));
        let clues = variant.clues.iter().enumerate().map(|(at, clue)| {
            let value = clue.value.map_or_else(|| clue.digits.iter().join(""), |value| value.to_string());
            let cells = clue.cells.iter().map(|cell| cell.index()).collect();
            view(
                'K',
                at,
                clue_name(variant, at),
                RuleForm { rule: clue.kind.name().to_owned(), value, cells },
            )
        });
        let switches = SWITCHES.map(|(label, add)| (label, has_all(variant, &added_by(add))));
        Self {
            text: rule_items(variant).join(";"),
            rim: truthlink_draw::rim(rules),
            switches: [(BOXES, rules.has_square_boxes())].into_iter().chain(switches).collect(),
            regions: Cell::all().map(|cell| Some(variant.region_of(cell)? + 1)).collect(),
            items: regions.chain(houses).chain(bans).chain(clues).collect(),
        }
    }
}

#[derive(Deserialize)]
#[serde(tag = "change", rename_all = "snake_case")]
pub(crate) enum RuleEdit {
    Switch {
        label: String,
    },
    /// Adds a rule, in place of the one that is named.
    Set {
        replaces: Option<String>,
        #[serde(flatten)]
        form: RuleForm,
    },
    Remove {
        name: String,
    },
}

impl RuleEdit {
    pub fn apply(self, before: &Variant) -> Answer<&'static Rules> {
        let mut variant = before.clone();
        match self {
            Self::Switch { label } if label == BOXES => {
                variant.regions = variant.regions.is_none().then(Vec::new)
            }
            Self::Switch { label } => {
                let &(_, add) = SWITCHES
                    .iter()
                    .find(|(known, _)| *known == label)
                    .ok_or_else(|| Mistake::new("there is no such rule"))?;
                let part = added_by(add);
                variant.houses.retain(|house| !part.houses.contains(house));
                variant.bans.retain(|own| !part.bans.iter().any(|ban| is_alike(own, ban)));
                if !has_all(before, &part) {
                    variant.houses.extend(part.houses);
                    let with_marks = |mut ban: Ban| {
                        ban.except = marked(before, ban.kind);
                        ban
                    };
                    variant.bans.extend(part.bans.into_iter().map(with_marks));
                }
            }
            Self::Set { replaces, form } => {
                replaces.into_iter().try_for_each(|name| remove(&mut variant, &name))?;
                form.add_to(&mut variant)?;
            }
            Self::Remove { name } => remove(&mut variant, &name)?,
        }
        // A ban does not bind the cells at a dot, an X or a V, so its exceptions follow those.
        for at in 0..variant.bans.len() {
            let [old, new] = [before, &variant].map(|rules| marked(rules, variant.bans[at].kind));
            let except = &mut variant.bans[at].except;
            except.retain(|pair| new.contains(pair) || !old.contains(pair));
            except.extend(new.into_iter().filter(|pair| !old.contains(pair)));
        }
        variant.no_sums &= !variant.clues.is_empty();
        Rules::of(&variant).map_err(Mistake::new)
    }
}

/// The pairs of cells with a sign between them, of the signs that go with a kind of ban.
fn marked(variant: &Variant, ban: BanKind) -> Vec<Cells> {
    let signs: &[ClueKind] = match ban {
        BanKind::NoDifference | BanKind::NoRatio => &[ClueKind::Difference, ClueKind::Ratio],
        BanKind::NoSum => &[ClueKind::Sum],
        _ => &[],
    };
    let clues = variant.clues.iter().filter(|clue| signs.contains(&clue.kind) && is_on_border(clue));
    clues.map(|clue| clue.cells.iter().copied().collect()).unique().collect()
}

fn remove(variant: &mut Variant, name: &str) -> Answer<()> {
    fn take<T>(list: &mut Vec<T>, number: &str) -> Option<()> {
        let at = number.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < list.len())?;
        list.remove(at);
        Some(())
    }
    let removed = match name.split_at_checked(1).unwrap_or_default() {
        ("B", number) => variant.regions.as_mut().and_then(|regions| take(regions, number)),
        ("H", number) => take(&mut variant.houses, number),
        ("x", number) => take(&mut variant.bans, number),
        ("K", number) => take(&mut variant.clues, number),
        _ => None,
    };
    removed.ok_or_else(|| Mistake::new("that rule is no longer there"))
}

impl RuleForm {
    fn add_to(self, variant: &mut Variant) -> Answer<()> {
        let cells = Cell::all().collect_vec();
        let cells: Option<Vec<Cell>> = self.cells.iter().map(|&at| cells.get(at).copied()).collect();
        let cells = cells
            .filter(|cells| !cells.is_empty())
            .ok_or_else(|| Mistake::new("choose its cells on the grid first"))?;
        let (area, text): (Cells, _) = (cells.iter().copied().collect(), self.value.trim());
        let value = || match text {
            "" => Ok(None),
            _ => text.parse().map(Some).map_err(|_| Mistake::in_field("value", "expected a whole number")),
        };
        let name = if self.rule == "little_killer" { "sum" } else { &self.rule };
        let kind = ClueKind::ALL.iter().find(|(_, known)| *known == name).map(|&(kind, _)| kind);
        let clue = match (self.rule.as_str(), kind) {
            ("region" | "house", _) if area.len() != Digit::COUNT => {
                return Err(Mistake::new(format!("it needs nine cells, and has {}", area.len())));
            }
            ("region", _) => {
                let before = variant.clone();
                let is_touched = |region| area.iter().any(|cell| before.region_of(cell) == Some(region));
                let kept = |cell| before.region_of(cell).filter(|&region| !is_touched(region));
                variant.set_regions(|cell| if area.contains(cell) { Some(usize::MAX) } else { kept(cell) });
                return Ok(());
            }
            ("house", _) => {
                variant.add_house(area);
                return Ok(());
            }
            ("cage", _) if area.len() == 1 && text.is_empty() => {
                return Err(Mistake::in_field("value", "a cage of one cell needs its sum"));
            }
            ("cage", _) => {
                variant.add_cage(area.iter().collect(), value()?);
                return Ok(());
            }
            ("quadruple", Some(kind)) => {
                let mut clue = Clue::new(kind, cells, None);
                let digits: Option<Vec<_>> =
                    text.chars().filter(|sign| !" ,".contains(*sign)).map(Digit::from_char).collect();
                clue.digits = digits
                    .filter(|it| !it.is_empty())
                    .ok_or_else(|| Mistake::in_field("value", "expected up to four digits"))?;
                clue
            }
            ("little_killer" | "sandwich" | "x_sum" | "skyscraper" | "index", Some(kind)) => {
                Clue::new(kind, across_grid(&cells, kind == ClueKind::Sum)?, value()?)
            }
            (_, Some(kind)) => Clue::new(kind, cells, value()?),
            (_, None) => return Err(Mistake::new("there is no such kind of rule")),
        };
        variant.clues.push(clue);
        Ok(())
    }
}

/// The line or the diagonal that starts with two cells, from one edge of the grid to the other.
fn across_grid(cells: &[Cell], is_diagonal: bool) -> Answer<Vec<Cell>> {
    let place = |cell: &Cell| (cell.row() as i32, cell.column() as i32);
    let ((row, column), Some((next_row, next_column))) = (place(&cells[0]), cells.get(1).map(place)) else {
        return if is_diagonal {
            Ok(cells.to_vec())
        } else {
            Err(Mistake::new("choose a second cell, to show which way it runs"))
        };
    };
    let (down, across) = (next_row - row, next_column - column);
    let at = |steps: i32| {
        let [row, column] = [row + steps * down, column + steps * across]
            .map(|at| usize::try_from(at).ok().filter(|&at| at < 9));
        Some(Cell::new(row?, column?))
    };
    match down.abs().max(across.abs()) == 1 && (down * across != 0) == is_diagonal && at(-1).is_none() {
        true => Ok((0..).map_while(at).collect()),
        false => Err(Mistake::new(format!(
            "start at the edge of the grid, and then choose the next cell along the {}",
            if is_diagonal { "diagonal" } else { "row or column" }
        ))),
    }
}
