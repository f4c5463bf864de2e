//! Markup in the making, and how far it reaches.

use std::fmt::{self, Display, Write};

use agendum_model::picture::Bounds;

use crate::text::{Block, LEADING};

/// Adds markup to a canvas, as `format!` would make it.
macro_rules! put {
    ($canvas:expr, $($format:tt)*) => {
        $canvas.add(format_args!($($format)*))
    };
}
pub(super) use put;

#[derive(Default)]
pub struct Canvas {
    pub markup: String,
    pub extent: Option<Bounds>,
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    /// In the middle, and read from the bottom up.
    Turned,
}

impl Canvas {
    pub fn add(&mut self, markup: fmt::Arguments) {
        // Writing to a string cannot fail.
        _ = self.markup.write_fmt(markup);
    }

    pub fn cover(&mut self, bounds: Bounds) {
        self.extent = Some(self.extent.map_or(bounds, |extent| extent.union(bounds)));
    }

    pub fn rect(&mut self, bounds: Bounds, radius: f32, attributes: impl Display) {
        let [x, y, width, height] = [bounds.x, bounds.y, bounds.width, bounds.height].map(Short);
        put!(self, r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {attributes}/>"#);
        self.cover(bounds);
    }

    /// Sets a text halfway down an area.
    pub fn text(&mut self, text: &Block, area: Bounds, anchor: Anchor, colour: &str) {
        if text.lines.is_empty() {
            return;
        }
        let centre = area.centre();
        let (x, name, covered) = match anchor {
            Anchor::Start => {
                (area.x, "start", Bounds { x: area.x, ..Bounds::around(centre, text.width, text.height()) })
            }
            Anchor::Middle => (centre.x, "middle", Bounds::around(centre, text.width, text.height())),
            Anchor::Turned => (centre.x, "middle", Bounds::around(centre, text.height(), text.width)),
        };
        put!(self, r#"<text font-size="{}" text-anchor="{name}" fill="{colour}""#, text.size);
        if let Anchor::Turned = anchor {
            put!(self, r#" transform="rotate(-90 {} {})""#, Short(centre.x), Short(centre.y));
        }
        put!(self, ">");
        let first_baseline = centre.y - text.height() / 2.0 + text.size * (LEADING / 2.0 + 0.35);
        for (nth, line) in text.lines.iter().enumerate() {
            let y = first_baseline + nth as f32 * text.size * LEADING;
            put!(self, r#"<tspan x="{}" y="{}">{}</tspan>"#, Short(x), Short(y), Escaped(line));
        }
        put!(self, "</text>");
        self.cover(covered);
    }
}

/// A length to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Short(pub f32);

impl Display for Short {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        ((f64::from(self.0) * 10.0).round() / 10.0).fmt(formatter)
    }
}

/// A user's text, for an attribute or an element. Characters that XML cannot hold become U+FFFD.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '<' | '>' | '&' | '"' | '\'' | '\t' | '\n' | '\r' => write!(formatter, "&#{};", u32::from(letter)),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => formatter.write_char(char::REPLACEMENT_CHARACTER),
            _ => formatter.write_char(letter),
        })
    }
}
