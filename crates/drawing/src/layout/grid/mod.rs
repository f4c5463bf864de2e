//! One level of a sheet, set in columns and rows.
//!
//! Nodes get [`columns`] in the order of the flow, and [`rows`] path by path. A flow runs along one row, in cells that
//! are kept free for it. Its [`ends`] reach that row through free cells or through the channel between two columns, so
//! no flow can cross a node. Only then are lengths [`measure`]d.

mod bands;
mod columns;
mod ends;
mod footprint;
mod measure;
mod rows;
mod skyline;

use agendum_model::picture::{Event, EventRole, LineKind, Sheet, Symbol};
use foldhash::HashMap;

use self::bands::Bands;
use super::nesting::Nesting;
use super::sizes;

/// A line as one level sees it, between the figures that are or that hold its ends.
#[derive(Clone, Copy)]
pub struct Connection {
    pub line: usize,
    pub from: usize,
    pub to: usize,
    /// The event on the border of `from` at which it begins.
    pub boundary: Option<usize>,
    /// Whether both ends are on this level.
    pub is_direct: bool,
}

/// A band, and a row in it. The main path is on row 0, and loops go above it.
type Row = (usize, i32);

/// A figure that takes a cell.
struct Item {
    figure: usize,
    symbol: Symbol,
    band: usize,
    column: usize,
    /// Those that nothing connects get none, and are set under the rows.
    row: Option<i32>,
    has_boundaries: bool,
    /// For an artifact, the node that it belongs to.
    partner: Option<usize>,
    is_connected: bool,
    /// Its links, in file order.
    outgoing: Vec<usize>,
    /// How much of the process lies ahead.
    promise: i32,
}

/// A sequence flow between items.
struct Link {
    connection: Connection,
    from: usize,
    to: usize,
    is_back: bool,
    run: Option<Run>,
}

/// The level part of a link.
#[derive(Clone, Copy)]
struct Run {
    row: Row,
    /// Whether it has the cell in the column of its source, and in that of its target.
    corners: [bool; 2],
}

struct Grid {
    items: Vec<Item>,
    links: Vec<Link>,
    /// Between items. They are drawn later, and only line up their ends.
    messages: Vec<(usize, usize)>,
    columns: usize,
}

/// Places the figures and flows of a level from the corner (0, 0), and gives the size of it all.
pub fn arrange(sheet: &mut Sheet, nesting: &Nesting, level: Option<usize>, sizes: &[(f32, f32)]) -> (f32, f32) {
    let bands = Bands::of(sheet, nesting, level);
    let mut grid = Grid::new(sheet, nesting, level, &bands);
    columns::assign(&mut grid);
    rows::assign(&mut grid, bands.count());
    measure::place(&grid, &ends::choose(&grid), &bands, nesting, sizes, sheet)
}

impl Grid {
    fn new(sheet: &Sheet, nesting: &Nesting, level: Option<usize>, bands: &Bands) -> Self {
        let item = |&(figure, band): &(usize, usize)| Item {
            figure,
            symbol: sheet.figures[figure].symbol,
            band,
            column: 0,
            row: None,
            has_boundaries: !nesting.boundaries[figure].is_empty(),
            partner: None,
            is_connected: false,
            outgoing: Vec::new(),
            promise: 0,
        };
        let items = bands.members.iter().map(item).collect();
        let mut grid = Self { items, links: Vec::new(), messages: Vec::new(), columns: 0 };
        let places: HashMap<_, _> = bands.members.iter().zip(0..).map(|(&(figure, _), item)| (figure, item)).collect();
        for &connection in nesting.connections(level) {
            let Some((&from, &to)) = places.get(&connection.from).zip(places.get(&connection.to)) else { continue };
            let kind = sheet.lines[connection.line].kind;
            match (grid.items[from].symbol.is_node(), grid.items[to].symbol.is_node()) {
                (true, true) => grid.connect(connection, from, to, kind),
                (true, false) => _ = grid.items[to].partner.get_or_insert(from),
                (false, true) => _ = grid.items[from].partner.get_or_insert(to),
                (false, false) => {}
            }
        }
        grid
    }

    fn connect(&mut self, connection: Connection, from: usize, to: usize, kind: LineKind) {
        (self.items[from].is_connected, self.items[to].is_connected) = (true, true);
        if kind == LineKind::Message {
            return self.messages.push((from, to));
        }
        self.items[from].outgoing.push(self.links.len());
        self.links.push(Link { connection, from, to, is_back: false, run: None });
    }

    /// Whether a link would rather leave upwards or downwards than to the right, if it has to change rows.
    fn turns_out(&self, link: &Link) -> bool {
        link.is_back || link.connection.boundary.is_some() || self.items[link.from].is_gateway()
    }

    fn turns_in(&self, link: &Link) -> bool {
        let target = &self.items[link.to];
        link.is_back
            || target.is_gateway()
            || matches!(target.symbol, Symbol::Event(Event { role: EventRole::End, .. }))
    }
}

impl Item {
    fn is_gateway(&self) -> bool {
        matches!(self.symbol, Symbol::Gateway(_))
    }

    fn place(&self) -> Option<Row> {
        Some((self.band, self.row?))
    }
}
