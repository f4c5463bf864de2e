//! From SVG to pixels.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock};

use agendum_model::picture::Picture;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Style, Weight};
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};

use crate::svg::Svg;

/// Twice the size of the SVG is sharp on dense screens.
const SCALE: f32 = 2.0;
const MAX_PIXELS: f32 = 32e6;
const MAX_SIDE: f32 = 32_000.0;
/// Any smaller, and the labels cannot be read.
const MIN_SCALE: f32 = 0.5;

/// A character that the main font lacks is taken from the first face that has it, so plain sans-serif ones go first.
static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let (mut installed, mut fonts) = (Database::new(), Database::new());
    installed.load_system_fonts();
    let mut faces: Vec<_> = installed.faces().cloned().collect();
    faces.sort_by_cached_key(|face| {
        let name = face.post_script_name.to_lowercase();
        let is_plain = face.weight == Weight::NORMAL && face.style == Style::Normal && !face.monospaced;
        (!is_plain, !["sans", "hei", "pingfang"].iter().any(|kind| name.contains(kind)), !name.contains("sc-"), name)
    });
    // A text none of whose families is there would be left out.
    if let Some((family, _)) = faces.first().and_then(|face| face.families.first()) {
        fonts.set_sans_serif_family(family);
    }
    faces.into_iter().for_each(|face| _ = fonts.push_face_info(face));
    fonts.into()
});

/// A drawing as a PNG file.
#[derive(Clone, Debug)]
pub struct Png {
    pub bytes: Vec<u8>,
    /// The characters of the labels that no font on this host has. They are left out or shown as boxes.
    pub missing: BTreeSet<char>,
}

/// Why there is no PNG.
#[derive(Clone, Debug, thiserror::Error)]
pub enum PngError {
    #[error("the drawing is {width:.0} by {height:.0} pixels, which is too large for PNG; ask for SVG")]
    TooLarge { width: f32, height: f32 },
    #[error("the drawing cannot be rendered: {0}")]
    Renderer(String),
}

pub fn render(&Svg { ref markup, width, height }: &Svg, picture: &Picture) -> Result<Png, PngError> {
    let failed = |error: &dyn ToString| PngError::Renderer(error.to_string());
    let scale = SCALE.min((MAX_PIXELS / (width * height)).sqrt()).min(MAX_SIDE / width.max(height));
    let pixmap = (scale >= MIN_SCALE).then(|| Pixmap::new((width * scale) as u32, (height * scale) as u32));
    let mut pixmap = pixmap.flatten().ok_or(PngError::TooLarge { width, height })?;
    let font = &FontdbResolver::new(|| FONTS.clone());
    let tree = Tree::from_str(markup, &Options::default(), &Resolvers { font, ..Resolvers::default() });
    let tree = tree.map_err(|error| failed(&error))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());

    let mut missing = BTreeSet::new();
    note_missing(tree.root(), &mut missing);
    for sheet in picture.sheets.iter().filter(|_| FONTS.is_empty()) {
        let labels = sheet.figures.iter().map(|figure| &figure.label).chain(sheet.lines.iter().map(|line| &line.label));
        missing.extend(labels.flat_map(|label| label.chars()));
    }
    missing.retain(|letter| !letter.is_whitespace());
    Ok(Png { bytes: pixmap.encode_png().map_err(|error| failed(&error))?, missing })
}

/// Glyph 0 is what a font shows for a character that it lacks.
fn note_missing(group: &Group, missing: &mut BTreeSet<char>) {
    for node in group.children() {
        match node {
            Node::Group(group) => note_missing(group, missing),
            Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                missing.extend(glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()));
            }
            _ => {}
        }
    }
}
