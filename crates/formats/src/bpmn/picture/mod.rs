//! The picture of a BPMN file, read from its XML so that it need not be executable.
//!
//! All that could be shown is listed in an [`inventory`], and then dealt out to [`sheets`].

mod interchange;
mod inventory;
mod sheets;
mod splice;
mod symbols;

use agendum_model::picture::Picture;

pub use self::interchange::add_layout;
use self::inventory::Inventory;
use crate::xml::Element;

/// The first sheets are the file's planes, in order. `None` if there is nothing to show.
pub fn read(root: Element) -> Option<Picture> {
    let sheets = sheets::deal(&Inventory::take(root), &planes(root));
    (root.is("definitions") && !sheets.is_empty()).then_some(Picture { sheets })
}

fn planes(root: Element<'_>) -> Vec<Element<'_>> {
    root.parts("BPMNDiagram").flat_map(|diagram| diagram.parts("BPMNPlane")).collect()
}
