//! How large figures are when we choose.

use agendum_model::picture::{Figure, Symbol};

use crate::text::{Block, SIZE};

pub const EVENT: f32 = 36.0;
/// The strip of a pool or a lane that holds its name.
pub const BAND_HEADER: f32 = 30.0;
/// What an activity's icon or markers take from its border inwards.
pub const ICON_ROOM: f32 = 22.0;
/// How wide a label outside a figure may be.
const LABEL_ROOM: f32 = 104.0;

/// Width and height, both even so that the middle is a whole number.
pub fn of(figure: &Figure) -> (f32, f32) {
    match figure.symbol {
        Symbol::Event(_) => (EVENT, EVENT),
        Symbol::Gateway(_) => (50.0, 50.0),
        Symbol::Data(_) => (36.0, 50.0),
        Symbol::Store => (50.0, 50.0),
        Symbol::Annotation => {
            let text = Block::loose(&figure.label, 160.0);
            (even(text.width + 16.0).max(40.0), even(text.height() + 12.0).max(30.0))
        }
        _ => {
            let fitted = |width: f32| (width, Block::wrap(&figure.label, width - 16.0, SIZE));
            let mut tries = [116.0, 140.0, 170.0, 210.0].into_iter().map(fitted);
            let found = tries.find(|(width, text)| !text.splits_word && text.height() <= width * 0.4);
            let (width, text) = found.unwrap_or_else(|| fitted(260.0));
            (width, even(text.height() + 2.0 * ICON_ROOM).max(76.0))
        }
    }
}

/// The label of an event, a gateway, data or a line.
pub fn label(text: &str) -> Block {
    Block::loose(text, LABEL_ROOM)
}

/// How long a pool or a lane must be across, for its name to fit in two lines.
pub fn band(figure: &Figure) -> f32 {
    let lengths = std::iter::successors(Some(60.0), |length| Some(even(length * 1.25))).take(14);
    let fits = |length: &f32| {
        let text = Block::wrap(&figure.label, length - 12.0, SIZE);
        !text.splits_word && text.lines.len() <= if *length < 160.0 { 1 } else { 2 }
    };
    lengths.into_iter().find(fits).unwrap_or(1200.0)
}

pub fn even(length: f32) -> f32 {
    (length / 2.0).ceil() * 2.0
}
