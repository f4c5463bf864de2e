//! From columns and rows to coordinates.

use std::collections::BTreeMap;

use agendum_model::Point;
use agendum_model::picture::{Bounds, Sheet};

use super::bands::Bands;
use super::ends::End;
use super::footprint::{Footprint, TRACK};
use super::sizes::{self, even};
use super::{Grid, Link, Row};
use crate::geometry::{point, simplified};
use crate::layout::nesting::Nesting;

/// The least room between columns, and half of that between rows of figures.
const CHANNEL: f32 = 48.0;
const PADDING: f32 = 18.0;
/// Unconnected figures are set side by side, in rows at least this long.
const SHELF: f32 = 720.0;

pub fn place(
    grid: &Grid,
    ends: &[[End; 2]],
    bands: &Bands,
    nesting: &Nesting,
    sizes: &[(f32, f32)],
    sheet: &mut Sheet,
) -> (f32, f32) {
    let footprint = |figure: usize| Footprint::of(sheet, figure, sizes[figure], &nesting.boundaries[figure]);
    let footprints: Vec<_> = grid.items.iter().map(|item| footprint(item.figure)).collect();
    let columns = Columns::measure(grid, ends, &footprints, bands.indent(), sheet);
    let mut heights = vec![0.0; bands.count()];
    let rows = measure_rows(grid, &footprints, &mut heights, sheet);
    let (shelved, shelf_end) = shelve(grid, &footprints, &columns, bands.indent(), &mut heights);
    let width = columns.end.max(shelf_end).max(if bands.count() > 1 { 400.0 } else { 0.0 });
    let (tops, height) = bands.stack(&heights, width, sheet);

    let y = |row: Row| tops[row.0] + rows[&row];
    for (item, footprint) in grid.items.iter().zip(&footprints) {
        item.place().into_iter().for_each(|row| footprint.put(point(columns.middles[item.column], y(row)), sheet));
    }
    for (item, centre) in shelved {
        footprints[item].put(point(centre.x, tops[grid.items[item].band] + centre.y), sheet);
    }
    for (link, &ends) in grid.links.iter().zip(ends).filter(|(link, _)| link.connection.is_direct) {
        let course = link.run.and_then(|run| course(link, ends, y(run.row), &columns, &footprints[link.from], sheet));
        sheet.lines[link.connection.line].points = course.unwrap_or_default();
    }
    (width, height)
}

struct Columns {
    starts: Vec<f32>,
    middles: Vec<f32>,
    /// By channel.
    first_tracks: Vec<f32>,
    end: f32,
}

impl Columns {
    fn measure(grid: &Grid, ends: &[[End; 2]], footprints: &[Footprint], indent: f32, sheet: &Sheet) -> Self {
        let (mut widths, mut tracks) = (vec![0.0_f32; grid.columns + 1], vec![0; grid.columns + 1]);
        for (item, footprint) in grid.items.iter().zip(footprints).filter(|(item, _)| item.row.is_some()) {
            widths[item.column] = widths[item.column].max(footprint.width);
        }
        // A label goes after the tracks of the channel that its flow passes first.
        let mut label_rooms = vec![CHANNEL / 2.0; grid.columns + 1];
        for (link, ends) in grid.links.iter().zip(ends) {
            for end in ends {
                if let &End::Channel { channel, track } = end {
                    tracks[channel] = tracks[channel].max(track + 1);
                }
            }
            let (column, label) = (grid.items[link.from].column, &sheet.lines[link.connection.line].label);
            let spare = if matches!(ends[0], End::Upright { .. }) && link.connection.boundary.is_none() {
                widths[column] / 2.0
            } else {
                0.0
            };
            if !link.is_back {
                label_rooms[column + 1] = label_rooms[column + 1].max(even(sizes::label(label).width + 24.0 - spare));
            }
        }
        let mut columns = Self { starts: Vec::new(), middles: Vec::new(), first_tracks: Vec::new(), end: indent };
        for channel in 0..=grid.columns {
            let is_outer = channel == 0 || channel == grid.columns;
            let least = if is_outer { CHANNEL / 2.0 } else { CHANNEL };
            let taken = if tracks[channel] > 0 { CHANNEL / 2.0 + (tracks[channel] - 1) as f32 * TRACK } else { 0.0 };
            columns.first_tracks.push(columns.end + CHANNEL / 2.0);
            columns.end += (taken + label_rooms[channel]).max(least);
            columns.starts.push(columns.end);
            columns.middles.push(columns.end + widths[channel] / 2.0);
            columns.end += widths[channel];
        }
        columns
    }

    fn track(&self, channel: usize, track: i32) -> f32 {
        self.first_tracks[channel] + track as f32 * TRACK
    }
}

/// How far each row is from the top of its band. Adds the rows to the heights of the bands.
fn measure_rows(grid: &Grid, footprints: &[Footprint], heights: &mut [f32], sheet: &Sheet) -> BTreeMap<Row, f32> {
    let figures = grid.items.iter().zip(footprints);
    let figures = figures.filter_map(|(item, room)| Some((item.place()?, room.above + PADDING, room.below + PADDING)));
    let runs = grid.links.iter().filter_map(|link| {
        Some((link.run?.row, even(sizes::label(&sheet.lines[link.connection.line].label).height()) + 10.0, 8.0))
    });
    let mut extents = BTreeMap::<Row, (f32, f32)>::new();
    for (row, above, below) in figures.chain(runs) {
        let extent = extents.entry(row).or_default();
        *extent = (extent.0.max(above), extent.1.max(below));
    }
    let stacked = extents.into_iter().map(|(row, (above, below))| {
        heights[row.0] += above + below;
        (row, heights[row.0] - below)
    });
    stacked.collect()
}

/// Sets the items that have no row under the rows of their bands. Gives their middles, and how far right they reach.
fn shelve(
    grid: &Grid,
    footprints: &[Footprint],
    columns: &Columns,
    indent: f32,
    heights: &mut [f32],
) -> (Vec<(usize, Point)>, f32) {
    // Flows from one band to another pass under the rows, so there the shelf begins to the right of them all.
    let ends = grid.links.iter().map(|link| (&grid.items[link.from], &grid.items[link.to]));
    let (mut lowest, mut clear) = (0, indent);
    for (from, to) in ends.filter(|(from, to)| from.band != to.band) {
        lowest = lowest.max(from.band).max(to.band);
        clear = clear.max(columns.starts[from.column.max(to.column) + 1]);
    }
    let left = |band: usize| if band < lowest { clear } else { indent };
    let mut cursors: Vec<_> = heights.iter().enumerate().map(|(band, &height)| point(left(band), height)).collect();
    let (mut centres, mut end) = (Vec::new(), 0.0_f32);
    for (at, (item, room)) in grid.items.iter().zip(footprints).enumerate().filter(|(_, (item, _))| item.row.is_none())
    {
        let (cursor, width) = (&mut cursors[item.band], room.width + CHANNEL);
        if cursor.x + width > columns.end.max(left(item.band) + SHELF) {
            *cursor = point(left(item.band), heights[item.band]);
        }
        let centre = point(cursor.x + width / 2.0, cursor.y + PADDING + room.above);
        centres.push((at, centre));
        cursor.x += width;
        end = end.max(cursor.x);
        heights[item.band] = heights[item.band].max(centre.y + room.below + PADDING);
    }
    (centres, end)
}

/// `y` is that of the link's run.
fn course(
    link: &Link,
    ends: [End; 2],
    y: f32,
    columns: &Columns,
    host: &Footprint,
    sheet: &Sheet,
) -> Option<Vec<Point>> {
    let connection = link.connection;
    let [from, to] = [connection.from, connection.to].map(|figure| sheet.figures[figure].bounds);
    let (from, to) = (from?, to?);
    // From a figure to the run.
    let reach = |end: End, bounds: Bounds, side: f32| {
        let centre = bounds.centre();
        match end {
            End::Level => vec![point(side, y)],
            End::Upright { shift } => {
                let x = centre.x + shift;
                vec![point(x, if y > centre.y { bounds.bottom() } else { bounds.y }), point(x, y)]
            }
            End::Channel { channel, track } => {
                let x = columns.track(channel, track);
                vec![point(side, centre.y), point(x, centre.y), point(x, y)]
            }
        }
    };
    let start = match (connection.boundary, ends[0]) {
        (None, end) => reach(end, from, from.right()),
        (Some(event), End::Channel { channel, track }) => {
            let (bounds, turn) = (sheet.figures[event].bounds?, from.centre().y + host.turn_of(event));
            let (down, x) = (bounds.centre().x, columns.track(channel, track));
            vec![point(down, bounds.bottom()), point(down, turn), point(x, turn), point(x, y)]
        }
        (Some(event), end) => reach(end, sheet.figures[event].bounds?, from.right()),
    };
    Some(simplified(start.into_iter().chain(reach(ends[1], to, to.x).into_iter().rev())))
}
