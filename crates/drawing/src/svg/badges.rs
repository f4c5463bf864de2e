//! Numbers on nodes, and the scale of a heat map.

use agendum_model::picture::{Bounds, Symbol};

use super::canvas::{Anchor, Canvas, put};
use super::palette::{FAILED, HEAT, INK, LIVE, MUTED};
use crate::Mark;
use crate::text::Block;

const HEIGHT: f32 = 17.0;

/// Incidents, tokens and the figure of a heat map. They sit on an activity's upper border, from the right.
pub fn draw(canvas: &mut Canvas, mark: &Mark, symbol: Symbol, bounds: Bounds) {
    let count = |count: u64| (count > 0).then(|| count.to_string());
    let badges = [
        ("incidents", count(mark.incidents).map(|count| format!("! {count}")), FAILED.stroke),
        ("tokens", count(mark.live), LIVE.stroke),
        ("heat", mark.heat.as_ref().map(|heat| heat.caption.clone()), INK),
    ];
    let badges =
        badges.into_iter().filter_map(|(class, text, colour)| Some((class, Block::wrap(&text?, 200.0, 10.5), colour)));
    let badges: Vec<_> = badges.filter(|(_, text, _)| !text.lines.is_empty()).collect();
    let width = |text: &Block| (text.width + 10.0).max(HEIGHT).round();
    let total: f32 = badges.iter().map(|(_, text, _)| width(text) + 2.0).sum();
    // Small figures have a label above or below, so theirs go out to the right.
    let (mut right, y) = match symbol {
        Symbol::Activity(_) => (bounds.right() + 6.0, bounds.y - HEIGHT / 2.0),
        _ => (bounds.right() - bounds.width * 0.3 + total, bounds.y - 4.0),
    };
    for (class, text, colour) in badges {
        let area = Bounds { x: right - width(&text), y, width: width(&text), height: HEIGHT };
        put!(canvas, r#"<g class="badge {class}">"#);
        canvas.rect(area, HEIGHT / 2.0, format_args!(r##"fill="{colour}" stroke="#fff""##));
        canvas.text(&text, area, Anchor::Middle, "#fff");
        put!(canvas, "</g>");
        right = area.x - 2.0;
    }
}

pub fn scale(canvas: &mut Canvas, [coldest, hottest]: &[String; 2], x: f32, y: f32) {
    let [coldest, hottest] = [coldest, hottest].map(|caption| Block::wrap(caption, 400.0, 11.0));
    let mut area = Bounds { x, y, width: 22.0, height: 12.0 };
    put!(canvas, r#"<g class="scale">"#);
    canvas.text(&coldest, area, Anchor::Start, MUTED);
    area.x += coldest.width.ceil() + 6.0;
    for paint in HEAT {
        canvas.rect(area, 2.0, format_args!(r#"fill="{}" stroke="{}" stroke-width="0.5""#, paint.fill, paint.stroke));
        area.x += area.width + 2.0;
    }
    canvas.text(&hottest, Bounds { x: area.x + 4.0, ..area }, Anchor::Start, MUTED);
    put!(canvas, "</g>\n");
}
