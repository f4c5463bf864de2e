//! Layout and drawing of processes.
//!
//! A [`Picture`] comes from a reader, with as much of a layout as its file has. [`lay_out`] supplies the rest, and a
//! [`Drawing`] writes it as SVG with [`Marks`] on top.

mod geometry;
mod layout;
mod marks;
#[cfg(feature = "png")]
mod png;
mod svg;
mod text;

pub use agendum_model::picture::{self, Picture};

pub use self::layout::lay_out;
pub use self::marks::{Heat, Mark, Marks, Stage};
#[cfg(feature = "png")]
pub use self::png::{Png, PngError};

/// A picture in which everything has its place.
#[derive(Clone, Debug)]
pub struct Drawing {
    picture: Picture,
    marks: Marks,
}

impl Drawing {
    /// Keeps the picture's own layout, and lays out what has none.
    pub fn new(mut picture: Picture) -> Self {
        lay_out(&mut picture);
        picture.sheets.iter_mut().for_each(geometry::dock_lines);
        Self { picture, marks: Marks::default() }
    }

    /// The same drawing with these marks on top.
    #[must_use]
    pub fn marked(self, marks: Marks) -> Self {
        Self { marks, ..self }
    }

    /// Where everything is, in the coordinates of each sheet.
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    /// What is drawn on top.
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// An `<svg>` element that can be saved as a file or put into a page. It has no styles, scripts, ids or links.
    pub fn svg(&self) -> String {
        svg::write(&self.picture, &self.marks).markup
    }

    /// The drawing as pixels, in the fonts of this host.
    #[cfg(feature = "png")]
    pub fn png(&self) -> Result<Png, PngError> {
        png::render(&svg::write(&self.picture, &self.marks), &self.picture)
    }
}
