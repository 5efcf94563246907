//! Forbidding chains: `(c8=1)==(f8=1)--(e9=1)==(e4=1) forbids c4=1`.
//!
//! Cells are named as in chess: a1 is the bottom left one, r9c1.

use itertools::{Itertools, iproduct};
use truthlink_patterns::chain::Chain;
use truthlink_sets::{Candidate, Candidates, Cell, Cells};

use super::conclusion;
use super::draft::Draft;
use super::node::Node;
use super::path::Path;
use super::scan::{Scanned, Scanner};

const FILES: [char; 9] = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i'];

/// `c8`, `ab8`, `c78`, `c1d1` or `c5,c7`.
fn squares(scanner: &mut Scanner) -> Option<Cells> {
    let product = |s: &mut Scanner| {
        let file = || FILES.iter().position(|file| s.one_of(&[*file, file.to_ascii_uppercase()]).is_some());
        let columns = std::iter::from_fn(file).take(3).collect_vec();
        let ranks = s.numbers().filter(|_| !columns.is_empty())?;
        Some(
            iproduct!(ranks.iter(), columns)
                .map(|(rank, column)| Cell::new(8 - rank, column))
                .collect::<Cells>(),
        )
    };
    let mut cells = scanner.attempt(product)?;
    while let Some(more) = scanner.attempt(|s| product(s.skip(|character| character == ','))) {
        cells |= more;
    }
    Some(cells)
}

/// Reads the chain that starts here.
pub(super) fn read(scanner: &mut Scanner, draft: &mut Draft) -> Scanned<()> {
    let Some(first) = node(scanner) else { return Ok(None) };
    let mut path = Path { nodes: vec![first], ..Path::default() };
    while let Some((sign, node)) = scanner.attempt(|s| Some((s.gap().sign()?, node(s.gap())?))) {
        path.push(sign, node);
    }
    scanner.finished("a candidate such as (c8=1)")?;
    if !path.has_strong_link() {
        return Ok(None);
    }
    let expect = conclusion::read(scanner)?;
    path.add(draft, &expect)?;
    draft.conclude(expect);
    Ok(Some(()))
}

fn node(scanner: &mut Scanner) -> Option<Node> {
    let start = scanner.at;
    scanner.word("(")?;
    let cells = squares(scanner.blanks())?;
    scanner.blanks().word("=")?;
    let digits = scanner.blanks().digits()?;
    scanner.blanks().word(")")?;
    Some(Node::each(digits, cells, scanner.since(start)))
}

/// Writes a chain, unless it has a group or an almost locked set. A loop ends where it starts.
pub(crate) fn write(chain: &Chain) -> Option<String> {
    let name = |x: Candidate| format!("{}{}={}", FILES[x.cell().column()], 9 - x.cell().row(), x.digit());
    let side = |side: Candidates| format!("({})", side.iter().map(name).format(""));
    let links = &chain.strong_links;
    if links.iter().any(|link| link.is_als() || link.is_grouped()) {
        return None;
    }
    let closing = links.first().filter(|_| chain.is_loop).map(|first| side(first.left));
    let terms = links.iter().map(|link| format!("{}=={}", side(link.left), side(link.right))).chain(closing);
    Some(format!("{} forbids {}", terms.format("--"), chain.eliminations.iter().map(name).format(", ")))
}
