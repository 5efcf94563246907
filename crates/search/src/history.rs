//! How much splitting on each variable has raised the bound: its pseudo-costs.

/// One of the two sides of a split.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    pub variable: usize,
    pub is_taken: bool,
    /// The variable's value, and the LP's objective, before the split.
    pub value: f32,
    pub objective: f32,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    total: f32,
    count: f32,
}

/// The rise in the objective for each unit that a variable was moved: down, and up.
#[derive(Clone, Default)]
pub(crate) struct History {
    by_variable: Vec<[Mean; 2]>,
    overall: [Mean; 2],
}

/// How much a variable's own record is diluted with everyone's.
const PRIOR: f32 = 0.5;
/// Keeps a variable that is already at 1 in the running: banning it may raise the bound a lot.
const UP_FLOOR: f32 = 0.05;

impl History {
    /// Records the objective that one side of a split came to.
    pub fn record(&mut self, side: Side, objective: f32) {
        let distance = if side.is_taken { 1.0 - side.value } else { side.value };
        if self.by_variable.len() <= side.variable {
            self.by_variable.resize(side.variable + 1, Default::default());
        }
        for means in [&mut self.by_variable[side.variable], &mut self.overall] {
            let mean = &mut means[usize::from(side.is_taken)];
            mean.total += (objective - side.objective).max(0.0);
            mean.count += distance;
        }
    }

    /// How good a split promises to be: the product of the rises expected on its two sides.
    pub fn promise(&self, variable: usize, value: f32) -> f32 {
        let own = self.by_variable.get(variable).copied().unwrap_or_default();
        let rate = |side: usize| {
            let usual = (self.overall[side].total + 0.3) / (self.overall[side].count + 1.0);
            (own[side].total + PRIOR * usual) / (own[side].count + PRIOR)
        };
        (rate(0) * value).max(0.0) * (rate(1) * (1.0 - value) + UP_FLOOR)
    }
}
