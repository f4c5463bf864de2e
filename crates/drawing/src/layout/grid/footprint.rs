//! The room that an item takes, with its label and the events on its border.

use agendum_model::Point;
use agendum_model::picture::{Sheet, Symbol};

use super::sizes::{self, EVENT, even};
use crate::geometry::point;
use crate::layout::nesting::put;

/// Between lines that run side by side.
pub const TRACK: f32 = 12.0;

pub struct Footprint {
    figure: usize,
    size: (f32, f32),
    /// From right to left: each with how far it is from the right border.
    boundaries: Vec<(usize, f32)>,
    /// How far under the middle the labels of those end.
    boundary_depth: f32,
    pub width: f32,
    /// From the middle.
    pub above: f32,
    pub below: f32,
}

impl Footprint {
    pub fn of(sheet: &Sheet, figure: usize, mut size: (f32, f32), events: &[usize]) -> Self {
        let symbol = sheet.figures[figure].symbol;
        let label = sizes::label(if symbol.has_label_outside() { &sheet.figures[figure].label } else { "" });
        let (mut above, mut below) = (size.1 / 2.0, size.1 / 2.0);
        *(if let Symbol::Gateway(_) = symbol { &mut above } else { &mut below }) += even(label.height());

        // An event's label hangs to the left of its flow.
        let (mut boundaries, mut taken, mut boundary_depth) = (Vec::new(), 22.0, 0.0_f32);
        for &event in events {
            let label = sizes::label(&sheet.figures[event].label);
            boundaries.push((event, taken));
            size.0 = size.0.max(taken + 22.0);
            taken += even(label.width + 16.0).max(EVENT + 8.0);
            boundary_depth = boundary_depth.max(even((size.1 + EVENT) / 2.0 + label.height() + 4.0));
        }
        let overhang = (taken - 16.0 - size.0).max(0.0);
        Self {
            figure,
            size,
            boundaries,
            boundary_depth,
            width: even(label.width).max(size.0 + 2.0 * overhang),
            above,
            below: below.max(boundary_depth + events.len() as f32 * TRACK),
        }
    }

    pub fn put(&self, centre: Point, sheet: &mut Sheet) {
        put(sheet, self.figure, centre, self.size);
        for &(event, inset) in &self.boundaries {
            put(
                sheet,
                event,
                point(centre.x + self.size.0 / 2.0 - inset, centre.y + self.size.1 / 2.0),
                (EVENT, EVENT),
            );
        }
    }

    /// How far under the middle a boundary event's flow can turn to the right.
    pub fn turn_of(&self, event: usize) -> f32 {
        self.boundary_depth + (self.boundaries.partition_point(|&(other, _)| other < event) + 1) as f32 * TRACK
    }
}
