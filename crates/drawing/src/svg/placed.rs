//! Figures in the order in which they are drawn, with what their neighbours mean for them.

use agendum_model::picture::{Bounds, Figure, Sheet, Symbol};

pub struct Placed<'a> {
    pub figure: &'a Figure,
    pub bounds: Bounds,
    pub holds_others: bool,
    /// How far the events on its lower border reach into it.
    pub covered: f32,
}

impl<'a> Placed<'a> {
    /// From back to front.
    pub fn all(sheet: &'a Sheet) -> Vec<Self> {
        let placed =
            |figure: &'a Figure| Some(Self { figure, bounds: figure.bounds?, holds_others: false, covered: 0.0 });
        let mut all: Vec<_> = sheet.figures.iter().map(placed).collect();
        for figure in &sheet.figures {
            if let Some(parent) = figure.parent.and_then(|parent| all[parent].as_mut()) {
                parent.holds_others = true;
            }
            if let Some((host, event)) = figure.host.and_then(|host| all[host].as_mut()).zip(figure.bounds)
                && event.bottom() > host.bounds.bottom()
            {
                host.covered = host.covered.max(host.bounds.bottom() - event.y);
            }
        }
        let mut all: Vec<_> = all.into_iter().flatten().collect();
        all.sort_by_key(|placed| match placed.figure.symbol {
            Symbol::Group => (1, 0),
            _ if placed.is_backdrop() => (0, -((placed.bounds.width * placed.bounds.height) as i64)),
            _ => (2, i64::from(placed.figure.host.is_some())),
        });
        all
    }

    /// Whether lines are drawn over it.
    pub fn is_backdrop(&self) -> bool {
        self.figure.symbol.is_expanded() || !self.figure.symbol.is_solid()
    }
}
