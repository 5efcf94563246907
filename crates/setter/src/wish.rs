//! What a puzzle is asked to be, and the wishes that are known not to be possible.

use std::ops::RangeInclusive;

use itertools::Itertools;
use truthlink_search::{Grade, Ladder, MOST_TRUTHS, Technique};
use truthlink_sets::{Cell, Cells, Clue, ClueKind, Indexed, Rules, Variant};

use crate::clues::{STYLES, Style};
use crate::solver::{Tables, propagated};
use crate::symmetry::Symmetry;

const JIGSAW: &str = "jigsaw";
/// No classic puzzle has fewer givens: McGuire, Tugemann and Civario, "There is no 16-clue Sudoku" (2014).
pub const FEWEST_GIVENS: usize = 17;

/// What to ask of a puzzle. The default is any classic puzzle.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Wish {
    /// Its grade.
    pub grade: Option<Grade>,
    /// The hardest technique of its easiest path: the ladder up to this solves it, and the easier ones do not.
    pub needs: Option<Technique>,
    /// Its rating.
    pub rating: Option<usize>,
    /// How many givens it has.
    pub givens: Option<RangeInclusive<usize>>,
    /// The symmetry of its givens.
    pub symmetry: Option<Symmetry>,
    /// Exactly the cells that are given.
    pub pattern: Option<Cells>,
    /// Whether it must have no given to spare.
    pub minimal: bool,
    /// Its rules, each one of [`rule_names`](Self::rule_names).
    pub rules: Vec<String>,
}

/// Why no puzzle can meet a wish. It is displayed as the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct WishError {
    /// The field of the wish that is at fault.
    pub option: &'static str,
    cause: String,
}

impl WishError {
    pub(crate) fn new(option: &'static str, cause: impl ToString) -> Self {
        Self { option, cause: cause.to_string() }
    }
}

/// A wish that has been checked, in the terms that the generator works in.
pub(crate) struct Plan {
    /// The rules that need no making up.
    pub rules: &'static Rules,
    pub is_jigsaw: bool,
    pub styles: Vec<&'static Style>,
    pub no_sums: bool,
    /// The groups of cells that are given together. Under a pattern there are no others.
    pub orbits: Vec<Cells>,
    pub has_pattern: bool,
    pub givens: RangeInclusive<usize>,
    pub minimal: bool,
    /// The techniques of which one must be the hardest.
    pub hardest: Option<Ladder>,
    pub rating: Option<usize>,
}

impl Wish {
    /// The rules that may be asked for: first those that need only a name, and then those whose layout is made up.
    pub fn rule_names() -> impl Iterator<Item = &'static str> {
        Variant::NAMES.into_iter().chain([JIGSAW]).chain(STYLES.iter().map(|style| style.name).dedup())
    }

    pub(crate) fn plan(&self) -> Result<Plan, WishError> {
        let has = |name: &str| self.rules.iter().any(|own| own == name);
        if let Some(unknown) = self.rules.iter().find(|&own| !Self::rule_names().any(|name| name == own)) {
            let (quoted, names) =
                (unknown.chars().take(40).collect::<String>(), Self::rule_names().join(", "));
            return Err(WishError::new(
                "rules",
                format!("`{}` is not one of {names}", quoted.escape_debug()),
            ));
        }
        let mut variant = Variant::default();
        Variant::NAMES.into_iter().filter(|name| has(name)).for_each(|name| _ = variant.add_named(name));
        let orbit = |cell| self.symmetry.map_or(Cells::of(cell), |symmetry| symmetry.orbit(cell));
        let plan = Plan {
            rules: Rules::of(&variant).map_err(|error| WishError::new("rules", error))?,
            is_jigsaw: has(JIGSAW),
            styles: STYLES.iter().filter(|style| has(style.name)).collect(),
            no_sums: has("no-sums"),
            orbits: self.pattern.unwrap_or_else(Cells::full).iter().map(orbit).unique().collect(),
            has_pattern: self.pattern.is_some(),
            givens: self.givens.clone().unwrap_or(0..=Cell::COUNT - 1),
            minimal: self.minimal,
            hardest: self.hardest()?,
            rating: self.rating,
        };
        self.check_rating(&plan)?;
        self.check_givens(&plan)?;
        Ok(plan)
    }

    fn hardest(&self) -> Result<Option<Ladder>, WishError> {
        match (self.needs, self.grade) {
            (Some(needs), Some(grade)) if needs.grade() != grade => {
                Err(WishError::new("grade", format!("a puzzle that needs `{needs}` is {}", needs.grade())))
            }
            (Some(needs), _) => Ok(Some(needs.into())),
            (None, grade) => Ok(grade.map(|grade| Ladder::default().only(|it| it.grade() == grade))),
        }
    }

    fn check_rating(&self, plan: &Plan) -> Result<(), WishError> {
        let Some(rating) = self.rating else { return Ok(()) };
        if !(1..=MOST_TRUTHS).contains(&rating) {
            return Err(WishError::new("rating", format!("expected a whole number from 1 to {MOST_TRUTHS}")));
        }
        let grade = plan.hardest.and_then(|ladder| ladder.iter().next()).map(Technique::grade);
        let cause = match grade {
            Some(Grade::Easy) if rating > 1 => "every easy puzzle rates 1",
            Some(Grade::Medium) if rating > 4 => "no medium puzzle rates more than 4",
            Some(Grade::Hard | Grade::Expert | Grade::Extreme) if rating == 1 => {
                "a puzzle that rates 1 is easy or medium"
            }
            _ => return Ok(()),
        };
        Err(WishError::new("rating", cause))
    }

    fn check_givens(&self, plan: &Plan) -> Result<(), WishError> {
        if self.pattern.zip(self.symmetry).is_some_and(|(cells, symmetry)| !symmetry.holds_for(cells)) {
            return Err(WishError::new("symmetry", "the pattern does not have this symmetry"));
        }
        // Bit N says whether the orbits can make N givens.
        let sizes = plan.orbits.iter().map(Cells::len);
        let counts =
            sizes.fold(1_u128, |counts, size| counts << size | if plan.has_pattern { 0 } else { counts });
        let most = (0..Cell::COUNT).rfind(|count| plan.givens.contains(count) && counts >> count & 1 == 1);
        let option = if plan.has_pattern { "pattern" } else { "givens" };
        let treats_digits_alike = plan.rules.variant().bans.iter().all(|ban| ban.value.is_none());
        let cause = match (most, self.pattern) {
            (None, Some(cells)) if cells.len() < Cell::COUNT => {
                format!("it has {} cells, which is not the number of givens that is asked for", cells.len())
            }
            (None, _) if *plan.givens.start() < Cell::COUNT && !plan.has_pattern => {
                "no such number of givens has this symmetry".to_owned()
            }
            (None, _) => "a puzzle has at most 80 givens".to_owned(),
            (Some(..FEWEST_GIVENS), _) if plan.is_classic() => {
                format!("no classic puzzle with one solution has fewer than {FEWEST_GIVENS} givens")
            }
            (Some(..8), _) if plan.styles.is_empty() && treats_digits_alike => {
                "with fewer than 8 givens two digits can change places, so there are several solutions"
                    .to_owned()
            }
            (_, Some(cells)) if plan.is_classic() && has_two_empty_lines(cells) => {
                "two empty lines through the same boxes can change places, so there are several solutions"
                    .to_owned()
            }
            _ => return Ok(()),
        };
        Err(WishError::new(option, cause))
    }
}

fn has_two_empty_lines(cells: Cells) -> bool {
    [Cell::row, Cell::column].into_iter().any(|line_of| {
        let empty = (0..9).filter(|&line| cells.iter().all(|cell| line_of(cell) != line));
        !empty.map(|line| line / 3).all_unique()
    })
}

impl Plan {
    pub fn is_classic(&self) -> bool {
        self.rules.is_classic() && !self.is_jigsaw && self.styles.is_empty()
    }

    /// The solver's tables, for these rules or for the same with regions.
    pub fn tables(&self, rules: &Rules) -> Tables {
        let mut tables = Tables::new(rules);
        // The solver's only sums at the easiest effort are innies, which such a wish does not allow.
        let is_below_innies = self.hardest.is_some_and(|ladder| ladder.iter().all(|it| it < propagated()));
        tables.areas.retain(|_| !self.no_sums && !is_below_innies);
        tables
    }

    /// Refuses a technique that has no steps under the rules. A climb does not ask, since its start brings rules too.
    pub fn check_techniques(&self) -> Result<(), WishError> {
        // A technique asks only whether the rules have clues or regions, so any will stand for those to be made up.
        let mut variant = self.rules.variant().clone();
        if !self.styles.is_empty() {
            variant.clues.push(Clue::new(ClueKind::Odd, vec![Cell::new(0, 0)], None));
        }
        if self.is_jigsaw {
            variant.set_regions(|cell| Some(cell.row()));
        }
        let rules = Rules::of(&variant).map_err(|error| WishError::new("rules", error))?;
        match self.hardest.filter(|ladder| !ladder.iter().any(|technique| technique.applies(rules))) {
            Some(idle) => Err(WishError::new("needs", format!("`{idle}` has no steps under these rules"))),
            None => Ok(()),
        }
    }
}
