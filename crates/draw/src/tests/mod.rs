//! The pictures, read back as XML.

mod bars;
mod marks;
mod text;

use std::sync::LazyLock;

use itertools::Itertools;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;
use truthlink_notation::{read_logic_file, read_sets};
use truthlink_rank::{Logic, Verified, verify, work_out_links};
use truthlink_sets::{Candidates, NativeSets, Position};

use crate::{Diagram, Theme, legend, png};

struct Example {
    name: &'static str,
    verified: Verified,
    rank0_links: NativeSets,
}

impl Example {
    fn named(name: &str) -> &'static Self {
        EXAMPLES.iter().find(|example| example.name == name).unwrap()
    }

    fn diagram(&self) -> Diagram<'_> {
        Diagram::new(&self.verified, self.rank0_links)
    }
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    let example = |fixture: &truthlink_fixtures::Fixture| {
        let file = read_logic_file(fixture.ron).unwrap();
        let (position, mut logic) = (file.position.unwrap(), file.logic());
        if file.links.is_none() {
            logic = work_out_links(&position, &logic, &|| false).unwrap();
        }
        let verified = verify(&position, &logic, &|| false).unwrap();
        Example { name: fixture.name, rank0_links: verified.rank0_links(&|| false).unwrap(), verified }
    };
    truthlink_fixtures::ALL.iter().map(example).collect()
});

fn empty_grid() -> Position {
    Position::from_pencilmarks(Candidates::full()).unwrap()
}

fn truths(text: &str) -> Logic {
    Logic::new(read_sets(text).unwrap(), NativeSets::EMPTY)
}

/// The values of an attribute, sorted.
fn values(svg: &str, attribute: &str) -> Vec<String> {
    names(Document::parse(svg).unwrap().descendants().filter_map(|node| node.attribute(attribute)))
}

fn names(items: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).sorted().collect()
}

fn texts(svg: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let texts = document.descendants().filter(|node| node.has_tag_name("text"));
    texts.filter_map(|node| node.text()).map(str::to_owned).collect()
}

#[test]
fn every_fixture_draws_as_svg_and_png() {
    for example in EXAMPLES.iter() {
        let pixmap = Pixmap::decode_png(&png::render(&example.diagram().svg(), 0.125)).unwrap();
        let coloured = pixmap.pixels().iter().filter(|pixel| pixel.red().abs_diff(pixel.green()) > 25);
        assert!(coloured.count() > 10, "{}", example.name);
    }
}

#[test]
fn a_png_has_its_text() {
    let (position, logic) = (*Example::named("bug").verified.position(), Logic::default());
    let png = Diagram::unproved(&position, &logic).with_title("MMMM").png();
    let pixmap = Pixmap::decode_png(&png).unwrap();
    let heading = &pixmap.pixels()[..pixmap.width() as usize * 70];
    assert!(heading.iter().filter(|pixel| pixel.red() < 64).count() > 500);
    assert!(pixmap.pixels().iter().all(|pixel| pixel.is_opaque()));
}

#[test]
fn what_stands_inline_has_no_style_or_id() {
    let diagram = Example::named("tridagon").diagram();
    let swatches = legend(Theme::Dark).into_iter().map(|(swatch, _)| swatch);
    for svg in swatches.chain([diagram.board(), diagram.inline_svg()]) {
        assert!(!svg.contains("style") && values(&svg, "id").is_empty(), "{svg}");
    }
    assert!(diagram.svg().contains(&crate::font_faces()));
}
