//! What the page is sent after each edit.

use serde::Serialize;
use truthlink::notation::write_conclusions;
use truthlink::sets::Indexed;
use truthlink_draw::Diagram;

use crate::carrier::Carrier;
use crate::game::{GameView, Look};
use crate::rules::RulesView;
use crate::set_text::{links_text, truths_text};
use crate::sheet::{Sheet, set_names, theme};
use crate::verdict::Verdict;
use crate::virtuals::{self, VirtualView};
use crate::{address, digits};

/// A sheet as the page's fields and grid show it.
#[derive(Serialize)]
pub(crate) struct SheetView {
    address: String,
    /// Equal for sheets that have the same candidates.
    candidates: String,
    rules: RulesView,
    filled: Vec<usize>,
    game: GameView,
    /// The cells whose digits break a rule, and those with no candidate.
    clashes: Vec<usize>,
    title: String,
    author: String,
    source: String,
    truths: String,
    /// None if they are worked out.
    links: Option<String>,
    expect: String,
    /// Each clue and native set by its name, a truth's in upper case and a link's in lower.
    sets: Vec<String>,
    virtuals: Vec<VirtualView>,
    /// None in a game, or if it is slow. The page then asks for it, and shows the picture of the sets meanwhile.
    verdict: Option<Verdict>,
    picture: Option<String>,
    /// What is to be said of a text that was just opened.
    notes: Vec<String>,
}

impl SheetView {
    pub fn new(sheet: &Sheet, notes: Vec<String>, look: Look, carrier: &dyn Carrier) -> Self {
        let (file, logic) = (&sheet.file, sheet.file.logic());
        let Look { dark, plays } = look;
        let verdict = if plays { None } else { Verdict::if_quick(sheet, dark, carrier) };
        Self {
            address: address::write(sheet),
            candidates: sheet.position.to_string(),
            rules: RulesView::new(sheet.position.rules()),
            filled: sheet.position.filled().iter().map(Indexed::index).collect(),
            game: GameView::new(sheet, look),
            title: file.title.clone().unwrap_or_default(),
            author: file.author.clone().unwrap_or_default(),
            source: file.source.clone().unwrap_or_default(),
            clashes: digits::clashes(&sheet.position).iter().map(Indexed::index).collect(),
            truths: truths_text(&logic),
            links: file.links.map(|_| links_text(&logic)),
            expect: write_conclusions(file.expect.iter().copied()),
            sets: set_names(&logic),
            virtuals: virtuals::views(file),
            picture: (verdict.is_none() && !plays)
                .then(|| Diagram::unproved(&sheet.position, &logic).with_theme(theme(dark)).board()),
            verdict,
            notes,
        }
    }
}
