//! The ways to fill a clue's cells, as a layered graph.
//!
//! Each layer is a cell and each edge a digit, so a path from the root to the end is a filling. Nodes with the same
//! future are merged. Propagation is a depth-first walk that remembers its nodes, and stops once every digit below has
//! a path: Cheng and Yap, "An MDD-based generalized arc consistency algorithm" (2010).

use std::borrow::Cow;
use std::cell::RefCell;
use std::hash::Hash;
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::clue::ClueKind;
use crate::{Candidate, Candidates, Cell, Cells, Digit, Indexed};

/// The node from which no path leads on, and the node at which every filling ends.
const DEAD: u32 = 0;
const END: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Node {
    /// By [`Digit::index`]. The tenth is for an empty cell, and is dead.
    next: [u32; Digit::COUNT + 1],
    /// A bit for each digit that leads on.
    digits: u16,
}

#[derive(Clone)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    root: u32,
    /// How many states its automaton passed through.
    states: usize,
}

impl Graph {
    /// Runs an automaton on every row of so many digits. A step is told how many digits came before.
    pub fn unroll<S: Copy + Eq + Hash>(
        length: usize,
        start: S,
        mut step: impl FnMut(&S, usize, Digit) -> Option<S>,
        accepts: impl Fn(&S) -> bool,
    ) -> Self {
        // For now a node's `next` counts the states of the next layer, from one.
        let (mut states, mut layers) = (vec![start], Vec::<Vec<Node>>::new());
        for count in 0..length {
            let (mut numbers, mut following) = (FxHashMap::default(), Vec::new());
            let mut layer = vec![Node::default(); states.len()];
            for (node, state) in layer.iter_mut().zip(&states) {
                for (digit, next) in
                    Digit::all().filter_map(|digit| Some((digit, step(state, count, digit)?)))
                {
                    node.next[digit.index()] = *numbers.entry(next).or_insert_with(|| {
                        following.push(next);
                        following.len() as u32
                    });
                }
            }
            layers.push(layer);
            states = following;
        }
        let mut nodes = vec![Node::default(); 2];
        let mut merged: Vec<u32> =
            states.iter().map(|state| if accepts(state) { END } else { DEAD }).collect();
        for layer in layers.iter().rev() {
            let mut numbers = FxHashMap::from_iter([(Node::default(), DEAD)]);
            let merge = |node: &Node| {
                let next = node.next.map(|state| state.checked_sub(1).map_or(DEAD, |at| merged[at as usize]));
                let digits = next.iter().rev().fold(0, |bits, &to| bits << 1 | u16::from(to != DEAD));
                *numbers.entry(Node { next, digits }).or_insert_with(|| {
                    nodes.push(Node { next, digits });
                    nodes.len() as u32 - 1
                })
            };
            merged = layer.iter().map(merge).collect();
        }
        Self { nodes, root: merged[0], states: layers.iter().map(Vec::len).sum() }
    }
}

/// All that decides a graph. Clues of one shape share theirs, in every puzzle.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Shape {
    /// With its value, its digits, and for each cell but the last whether a stretch in one region ends there.
    Clue(ClueKind, Option<u32>, Vec<Digit>, Vec<bool>),
    /// How many digits are added and how many taken away, and the total.
    Sum(usize, usize, i32),
}

impl Shape {
    pub fn graph(self, make: impl FnOnce() -> Graph) -> Arc<Graph> {
        static ALL: LazyLock<RwLock<FxHashMap<Shape, Arc<Graph>>>> = LazyLock::new(RwLock::default);
        let known = ALL.read().unwrap_or_else(PoisonError::into_inner).get(&self).cloned();
        known.unwrap_or_else(|| {
            let graph = Arc::new(make());
            Arc::clone(ALL.write().unwrap_or_else(PoisonError::into_inner).entry(self).or_insert(graph))
        })
    }
}

/// The ways to fill a clue or a derived sum. Digits are given as bits, the lowest for 1.
#[derive(Clone)]
pub struct Fillings {
    layers: Vec<Cell>,
    cells: Cells,
    graph: Arc<Graph>,
}

impl Fillings {
    pub(super) fn new(layers: Vec<Cell>, graph: Arc<Graph>) -> Self {
        Self { cells: layers.iter().copied().collect(), layers, graph }
    }

    /// Its cells.
    pub fn cells(&self) -> Cells {
        self.cells
    }

    /// Its cells in the order in which they are read. A line may pass through a cell twice.
    pub fn layers(&self) -> &[Cell] {
        &self.layers
    }

    /// Whether [`narrow`](Self::narrow) finds all that it can in one call. Otherwise a cell is read twice.
    pub fn is_exact(&self) -> bool {
        self.layers.len() == self.cells.len()
    }

    pub(super) fn cost(&self) -> usize {
        self.graph.states
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.graph.root == DEAD
    }

    /// Whether some filling takes only the digits that each cell has. If so, `strike` is told those that none takes.
    #[inline]
    pub fn narrow(&self, digits_of: impl Fn(Cell) -> u16, mut strike: impl FnMut(Candidate)) -> bool {
        WALK.with_borrow_mut(|walk| {
            walk.start(self, digits_of);
            walk.marks[END as usize] = walk.stamp + 1;
            if !walk.leads_to_end(&self.graph.nodes, self.graph.root as usize, 0) {
                return false;
            }
            for (&cell, &unseen) in self.layers.iter().zip(&walk.unseen).take(walk.all_seen_from) {
                each_bit(unseen).for_each(|digit| strike(Candidate::new(cell, Digit::from_index(digit))));
            }
            true
        })
    }

    /// Those of some candidates that lie in its cells and in no filling from them. `None` if there is no filling.
    pub fn unsupported(&self, among: Candidates) -> Option<Candidates> {
        let mut struck = Candidates::EMPTY;
        self.narrow(|cell| among.nine_from(9 * cell.index()), |x| struck.insert(x)).then_some(struck)
    }

    /// The digits that every filling from some candidates has.
    pub(crate) fn required(&self, among: Candidates) -> u16 {
        WALK.with_borrow_mut(|walk| {
            walk.start(self, |cell| among.nine_from(9 * cell.index()));
            walk.required_below(&self.graph.nodes, self.graph.root as usize, 0, self.layers.len())
        })
    }

    /// Whether some candidates, at most one in each cell, fill it rightly.
    pub fn is_met_by(&self, grid: Candidates) -> bool {
        self.accepts(|cell| grid.nine_from(9 * cell.index()).trailing_zeros().min(9) as u8)
    }

    /// The same, given each cell's [`Digit::index`], or 9 if it is empty.
    #[inline]
    pub fn accepts(&self, digit_in: impl Fn(Cell) -> u8) -> bool {
        let next =
            |node: u32, &cell: &Cell| self.graph.nodes[node as usize].next[usize::from(digit_in(cell))];
        self.layers.iter().fold(self.graph.root, next) == END
    }

    /// For each layer, the digits that would fill it rightly if only that layer were changed.
    #[inline]
    pub fn completions(&self, digit_in: &[u8; Cell::COUNT], found: &mut [u16]) {
        let (nodes, mut node) = (&self.graph.nodes[..], self.graph.root);
        found.fill(0);
        for (at, cell) in self.layers.iter().enumerate() {
            let mut ends = nodes[node as usize].next;
            for later in &self.layers[at + 1..] {
                let digit = usize::from(digit_in[later.index()]);
                ends[..Digit::COUNT].iter_mut().for_each(|end| *end = nodes[*end as usize].next[digit]);
            }
            // Past the last layer a node is 0 or 1.
            found[at] = ends.iter().rev().fold(0, |bits, &end| bits << 1 | end as u16);
            node = nodes[node as usize].next[usize::from(digit_in[cell.index()])];
            if node == DEAD {
                break;
            }
        }
    }

    /// The fillings from some candidates in which no two are rivals, or some more if those are too many to list.
    pub(crate) fn without_rivals(
        &self,
        rivals: impl Fn(Candidate) -> Candidates,
        among: Candidates,
    ) -> Cow<'_, Self> {
        /// So many later cells have their struck digits remembered, nine bits each.
        const AHEAD: usize = 14;
        const MOST_STEPS: usize = 40_000;
        let strikes = |(at, &cell): (usize, &Cell)| {
            std::array::from_fn::<u128, 9, _>(|digit| {
                let rivals = rivals(Candidate::new(cell, Digit::from_index(digit))) & among;
                let later = self.layers[at + 1..].iter().take(AHEAD).rev();
                later.fold(0, |bits, cell| bits << 9 | u128::from(rivals.nine_from(9 * cell.index())))
            })
        };
        let (strikes, mut steps): (Vec<_>, usize) =
            (self.layers.iter().enumerate().map(strikes).collect(), 0);
        let step = |&(node, struck): &(u32, u128), at: usize, digit: Digit| {
            let next = self.graph.nodes[node as usize].next[digit.index()];
            let is_free =
                struck >> digit.index() & 1 == 0 && among.contains(Candidate::new(self.layers[at], digit));
            steps += 1;
            (next != DEAD && is_free && steps < MOST_STEPS)
                .then(|| (next, struck >> 9 | strikes[at][digit.index()]))
        };
        let graph = Graph::unroll(self.layers.len(), (self.graph.root, 0), step, |_| true);
        match steps < MOST_STEPS {
            true => Cow::Owned(Self::new(self.layers.clone(), Arc::new(graph))),
            false => Cow::Borrowed(self),
        }
    }
}

fn each_bit(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

thread_local!(static WALK: RefCell<Walk> = const { RefCell::new(Walk::NEW) });

/// The memory of one propagation, which the next reuses.
struct Walk {
    /// By layer: the digits that it has, and those of them that no filling has taken yet.
    digits: [u16; Cell::COUNT],
    unseen: [u16; Cell::COUNT],
    all_seen_from: usize,
    /// By node: less than `stamp` if this walk has not met it, and else `stamp` plus what was found there.
    marks: Vec<u64>,
    stamp: u64,
}

impl Walk {
    const NEW: Self = Self {
        digits: [0; Cell::COUNT],
        unseen: [0; Cell::COUNT],
        all_seen_from: 0,
        marks: Vec::new(),
        stamp: 0,
    };

    #[inline]
    fn start(&mut self, fillings: &Fillings, digits_of: impl Fn(Cell) -> u16) {
        for (at, &cell) in fillings.layers.iter().enumerate() {
            self.digits[at] = digits_of(cell);
            self.unseen[at] = self.digits[at];
        }
        if self.marks.len() < fillings.graph.nodes.len() {
            self.marks.resize(fillings.graph.nodes.len(), 0);
        }
        (self.stamp, self.all_seen_from) = (self.stamp + (1 << 16), fillings.layers.len());
    }

    /// The digits on every path from a node. If there is no path, that is all 16 bits.
    fn required_below(&mut self, nodes: &[Node], node: usize, layer: usize, layers: usize) -> u16 {
        if layer == layers {
            return 0;
        } else if self.marks[node] >= self.stamp {
            return self.marks[node] as u16;
        }
        let mut required = u16::MAX;
        for digit in each_bit(nodes[node].digits & self.digits[layer]) {
            required &=
                1 << digit | self.required_below(nodes, nodes[node].next[digit] as usize, layer + 1, layers);
            if required == 0 {
                break;
            }
        }
        self.marks[node] = self.stamp + u64::from(required);
        required
    }

    fn leads_to_end(&mut self, nodes: &[Node], node: usize, layer: usize) -> bool {
        let (mut untried, mut leads) = (nodes[node].digits & self.digits[layer], false);
        while untried != 0 {
            let digit = untried.trailing_zeros() as usize;
            untried &= untried - 1;
            let next = nodes[node].next[digit] as usize;
            let mark = self.marks[next];
            if mark > self.stamp || mark < self.stamp && self.leads_to_end(nodes, next, layer + 1) {
                leads = true;
                self.unseen[layer] &= !(1 << digit);
                if self.all_seen_from <= layer + 1 {
                    untried &= self.unseen[layer];
                    if self.unseen[layer] == 0 {
                        self.all_seen_from = self.all_seen_from.min(layer);
                    }
                }
            }
        }
        self.marks[node] = self.stamp + u64::from(leads);
        leads
    }
}
