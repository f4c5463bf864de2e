//! What there is to draw in a file.

use agendum_model::picture::{Picture, Sheet};
use agendum_model::{Definition, Diagnostic};

use crate::report::Problem;
use crate::xml::Element;
use crate::{Format, Options, Resource, Validation, bpmn, jpdl, source};

const NOTHING_TO_DRAW: Problem = Problem::fatal("nothing-to-draw", "name a file that holds a process");

/// The picture of a file. BPMN need only be well-formed, and the other formats must compile. `layout` is the
/// [file beside it](layout_file_of), if there is one.
pub fn picture(resource: &Resource, layout: Option<&Resource>, options: &Options) -> Result<Picture, Diagnostic> {
    if is_bpmn(resource) {
        return with_root(resource, bpmn::picture::read)?.ok_or_else(|| nothing_to_draw(resource));
    }
    let reading = crate::read(resource, &Options { validation: Validation::OFF, ..options.clone() });
    let error = reading.diagnostics.into_iter().find(Diagnostic::is_error);
    let definition = reading.definitions.first().ok_or_else(|| error.unwrap_or_else(|| nothing_to_draw(resource)))?;
    picture_of(definition, resource, layout)
}

/// The picture of one process that was compiled from `resource`.
pub fn picture_of(
    definition: &Definition,
    resource: &Resource,
    layout: Option<&Resource>,
) -> Result<Picture, Diagnostic> {
    if is_bpmn(resource) {
        let mut whole = picture(resource, None, &Options::default())?;
        whole.keep_process(definition.key());
        return Ok(whole);
    }
    let mut sheet = Sheet::of(definition);
    if let Some(layout) = layout {
        with_root(layout, |root| jpdl::gpd::apply(root, &mut sheet))?;
    }
    Ok(Picture { sheets: vec![sheet] })
}

/// The name of the file in which jBPM's designer keeps the layout of the process file with this name.
pub fn layout_file_of(name: &str) -> Option<String> {
    let (folder, file) = name.split_at(name.rfind('/').map_or(0, |slash| slash + 1));
    match file {
        "processdefinition.xml" => Some(format!("{folder}gpd.xml")),
        _ => file.strip_suffix(".jpdl.xml").map(|stem| format!("{folder}.{stem}.gpd.xml")),
    }
}

/// A BPMN file with the shapes and edges that `lay_out` gives its picture. No other byte changes.
pub fn add_layout(resource: &Resource, lay_out: impl FnOnce(&mut Picture)) -> Result<Vec<u8>, Diagnostic> {
    with_root(resource, |root| bpmn::picture::add_layout(root, &resource.bytes, lay_out))?
        .ok_or_else(|| NOTHING_TO_DRAW.of(resource, "the file holds no BPMN process"))
}

fn is_bpmn(resource: &Resource) -> bool {
    Format::of(resource).is_none_or(|format| format == Format::Bpmn)
}

fn nothing_to_draw(resource: &Resource) -> Diagnostic {
    NOTHING_TO_DRAW.of(resource, "the file holds no process")
}

/// Only a file that is no XML fails: a picture is wanted most when something is wrong with the model.
fn with_root<T>(resource: &Resource, read: impl FnOnce(Element) -> T) -> Result<T, Diagnostic> {
    let mut result = None;
    source::read(resource, Validation::OFF, |root| {
        result = Some(read(root));
        Vec::new()
    })?;
    result.ok_or_else(|| nothing_to_draw(resource))
}
