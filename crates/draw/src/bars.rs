//! How a set is painted: solid for a truth, hollow for a link, and dashed if it is virtual.

use itertools::Itertools;

use crate::font::Font;
use crate::geometry::Point;
use crate::route::Span;
use crate::scene::{Bar, Kind, Look, Role};
use crate::svg::Svg;

const TAG: Font = Font::bold(11.0);

pub fn draw(svg: &mut Svg, bar: &Bar, spans: &[Span]) {
    let role = if bar.look.role == Role::Truth { "truth" } else { "link" };
    let faded = if bar.look.is_faded { r#" data-faded="""# } else { "" };
    svg.group(format_args!(r#"data-{role}="{}"{faded}"#, bar.name), |svg| paint(svg, bar.look, spans));
}

pub fn paint(svg: &mut Svg, look: Look, spans: &[Span]) {
    if spans.is_empty() {
        return;
    }
    let (path, palette) = (spans.iter().join(""), svg.palette);
    let colour = palette.of_kind(look.kind);
    let (width, edge, core) = match look.role {
        Role::Truth => (7.0, colour, None),
        Role::Link => (5.6, palette.tint(colour, 0.12), Some((palette.paper, 3.2))),
        Role::Rank0Link => (6.4, palette.ink, Some((palette.tint(colour, 0.62), 2.6))),
    };
    let shade = |colour| if look.is_faded { palette.faded(colour) } else { colour };
    // A rim of paper shows which of two bars goes over the other.
    if !look.is_faded {
        svg.stroke(&path, palette.paper, width + 2.0);
    }
    let strokes = |svg: &mut Svg| {
        svg.stroke(&path, shade(edge), width);
        if let Some((core, width)) = core {
            svg.stroke(&path, shade(core), width);
        }
    };
    match look.kind {
        Kind::Virtual => svg.group(r#"stroke-dasharray="6 9""#, strokes),
        Kind::Native(_) => strokes(svg),
    }
}

/// Names a virtual set on its longest span, since its place does not say which it is.
pub fn tag(svg: &mut Svg, bar: &Bar, spans: &[Span]) {
    let longest = spans.iter().max_by(|a, b| a.length().total_cmp(&b.length()));
    let Some(span) = longest.filter(|span| span.length() > 80.0) else { return };
    let (at, ink, paper) = (span.middle(), svg.palette.ink, svg.palette.paper);
    let (fill, text) = if bar.look.role == Role::Truth { (ink, paper) } else { (paper, ink) };
    let width = TAG.width(&bar.name).round() + 8.0;
    let Point { x, y } = (at - Point::new(width / 2.0, 8.0)).rounded();
    write!(svg, r#"<rect x="{x}" y="{y}" width="{width}" height="16" rx="4" fill="{fill}" stroke="{ink}"/>"#);
    svg.labels(TAG, text, |svg| svg.label(at, TAG, &bar.name));
}
