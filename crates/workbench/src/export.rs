//! A sheet as text to post, or as a picture to save.

use serde::{Deserialize, Serialize};
use truthlink::notation::{
    Markup, Notation, PositionForm, write_conclusions, write_logic, write_position, write_truths,
};
use truthlink::sets::{NativeSets, Position};
use truthlink::{Stop, VerifyRequest};
use truthlink_draw::Diagram;
use truthlink_grids::{write_f_puzzles, write_rules};
use truthlink_reports::verify_post;

use crate::carrier::Reply;
use crate::mistake::{Answer, Mistake};
use crate::sheet::{Sheet, theme};
use crate::verdict::diagram;

/// A text to copy.
#[derive(Serialize)]
pub(crate) struct Shared {
    text: String,
    /// How the text differs from the logic on the grid, if it does.
    note: String,
}

/// `form` is `ron`, `grid`, `sudokupad`, the name of a notation, or for a whole post that and a markup: `eureka bbcode`.
pub(crate) fn text(sheet: &Sheet, form: &str, stop: Stop<'_>) -> Answer<Shared> {
    if form == "sudokupad" {
        return Ok(for_sudokupad(&sheet.position));
    }
    let text = written(sheet, form, stop)?;
    let is_logic = !["ron", "grid"].contains(&form);
    let note = is_logic.then(|| difference(sheet, &text, stop)).flatten().unwrap_or_default();
    Ok(Shared { text, note })
}

/// The puzzle as it was set, if its givens are known.
fn for_sudokupad(position: &Position) -> Shared {
    let (link, lost) = write_f_puzzles(&position.as_given().unwrap_or(*position));
    let data = link.trim_end().split_once("?load=").map_or("", |(_, data)| data);
    let text = format!(
        "https://sudokupad.app/fpuzzles{}",
        form_urlencoded::byte_serialize(data.as_bytes()).collect::<String>()
    );
    let note =
        (!lost.is_empty()).then(|| format!("The link loses or changes these rules: {}.", lost.join(", ")));
    Shared { text, note: note.unwrap_or_default() }
}

/// Reads a text back, and says how its logic differs from the sheet's. A chain may need fewer truths, or use others.
fn difference(sheet: &Sheet, text: &str, stop: Stop<'_>) -> Option<String> {
    let (own, request) = (sheet.proved(&VerifyRequest::default(), stop).ok()?.1, VerifyRequest::default());
    let post = verify_post(text, Some(&sheet.position), &request, stop).ok()??;
    let truths: NativeSets = post.reports().flat_map(|report| report.logic().truths).collect();
    let changes = [("leaves out", own.logic().truths - truths), ("adds", truths - own.logic().truths)];
    let changes = changes.into_iter().filter(|(_, sets)| !sets.is_empty());
    let changes = changes.map(|(verb, sets)| format!("{verb} {}", write_truths(sets))).collect::<Vec<_>>();
    (!changes.is_empty()).then(|| {
        format!("The text does not have the same truths as the grid: it {}.", changes.join(", and "))
    })
}

fn written(sheet: &Sheet, form: &str, stop: Stop<'_>) -> Answer<String> {
    let mut request = VerifyRequest::default();
    let (form, markup) = form.split_once(' ').map_or((form, None), |(form, markup)| (form, Some(markup)));
    match Notation::ALL.iter().find(|notation| notation.name() == form) {
        Some(&notation) if markup.is_some() => {
            let post = Markup::ALL.iter().copied().find(|known| Some(known.name()) == markup);
            (request.notation, request.post) =
                (Some(notation), Some(post.ok_or_else(|| Mistake::new("there is no such markup"))?));
            sheet
                .proved(&request, stop)?
                .0
                .written()
                .ok_or_else(|| Mistake::new("the logic does not prove all that it claims"))
        }
        Some(&notation) => {
            let (report, verified) = sheet.proved(&request, stop)?;
            let (text, unmet) = (write_logic(&verified, notation), write_conclusions(report.unmet()));
            Ok(if unmet.is_empty() { text } else { with_unmet(&text, &unmet) })
        }
        None if form == "grid" => Ok(write_position(&sheet.position, PositionForm::Grid)
            + &write_rules(&sheet.position).unwrap_or_default()),
        // A logic that fails is still worth keeping as a file.
        None if form == "ron" && sheet.has_truths() => Ok(sheet.verify(&request, stop).ron()),
        None if form == "ron" => Err(Mistake::new("a logic file needs at least one truth")),
        None => Err(Mistake::new("there is no such form")),
    }
}

/// Adds what a logic fails to prove, so that a reader of the text sees the failure and `verify` finds it again.
fn with_unmet(text: &str, unmet: &str) -> String {
    let (block, grid) = text.split_once("\n\n").unwrap_or((text.trim_end(), ""));
    // A count of eliminations would be read as a count of both lines.
    let (sets, counted) =
        block.rsplit_once('\n').filter(|(_, last)| last.contains("Elimination")).unwrap_or((block, ""));
    let proved =
        counted.split_once("-->").map(|(_, list)| format!("     Proved -->{list}\n")).unwrap_or_default();
    format!("{sets}\n{proved}     Expected, but not proved --> {unmet}\n\n{grid}")
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Format {
    Svg,
    /// The page makes its own from the SVG, so a browser need not download the rasterizer.
    #[cfg(not(target_family = "wasm"))]
    Png,
}

pub(crate) fn picture(sheet: &Sheet, format: Format, dark: bool, stop: Stop<'_>) -> Reply {
    let report = sheet.verify(&VerifyRequest::default(), stop);
    let puzzle = Diagram::puzzle(&sheet.position).with_title(sheet.file.title.as_deref().unwrap_or_default());
    let diagram = if sheet.has_sets() { diagram(sheet, &report) } else { puzzle }.with_theme(theme(dark));
    let (media_type, body) = match format {
        Format::Svg => ("image/svg+xml", diagram.svg().into_bytes()),
        #[cfg(not(target_family = "wasm"))]
        Format::Png => ("image/png", diagram.png()),
    };
    Reply { status: 200, media_type, body }
}
