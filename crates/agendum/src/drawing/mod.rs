//! Drawings of files, of deployed definitions and of instances.
//!
//! ```
//! use agendum::{Engine, Files};
//!
//! let drawing = Engine::builder().draw(&Files::at("examples/models/leave.bpmn"))?;
//! assert!(drawing.svg().contains(r#"data-id="review""#));
//! # Ok::<(), agendum::Error>(())
//! ```

mod heat;
mod progress;

pub use agendum_drawing::*;
use agendum_formats::{Format, add_layout, layout_file_of, picture_of};

pub use self::heat::Measure;
use crate::{Builder, DefinitionId, Diagnostic, Engine, Error, Files, Refusal, Report, Resource, Result, Right};

/// A BPMN file with a shape and an edge for all that lacks one. No byte changes outside its diagrams.
pub fn with_layout(name: &str, bytes: &[u8]) -> Result<Vec<u8>> {
    add_layout(&Resource::new(name, bytes), lay_out).map_err(undrawable)
}

impl Builder {
    /// Draws the processes in some files. BPMN need not be executable, or even valid.
    pub fn draw(&self, files: &Files) -> Result<Drawing> {
        self.picture(files).map(Drawing::new)
    }

    /// What there is to [draw](Self::draw), with no more of a layout than the files have.
    pub fn picture(&self, files: &Files) -> Result<Picture> {
        let (resources, problems) = files.gather();
        problems.into_iter().try_for_each(|problem| Err(undrawable(problem)))?;
        let mut sheets = Vec::new();
        for resource in resources.iter().filter(|resource| resources.len() == 1 || Format::of(resource).is_some()) {
            let layout = layout_file_of(&resource.name)
                .and_then(|name| resources.iter().find(|other| other.name == name.as_str()));
            let picture = agendum_formats::picture(resource, layout, &self.extensions.reading_options());
            sheets.extend(picture.map_err(undrawable)?.sheets);
        }
        if sheets.is_empty() {
            return Err(Refusal::Missing("process in these files".into()).into());
        }
        Ok(Picture { sheets })
    }
}

/// Drawings.
impl Engine {
    /// Draws a deployed version of a process, with the pools around it.
    pub fn draw_definition(&self, definition: DefinitionId) -> Result<Drawing> {
        self.require(Right::Browse)?;
        self.admit_to_definition(definition)?;
        self.drawing_of(definition)
    }

    fn drawing_of(&self, id: DefinitionId) -> Result<Drawing> {
        let (store, compiled) = (&self.runtime.store, self.runtime.compiled(id)?);
        let source = store.source(id)?.ok_or_else(|| Refusal::Missing(format!("definition {}", id.0)))?;
        let layout = match layout_file_of(&source.definition.resource) {
            Some(name) => store.resource(compiled.deployment, &name)?.map(|bytes| Resource::new(name, bytes)),
            None => None,
        };
        let resource = Resource::new(source.definition.resource, source.bytes);
        picture_of(&compiled.definition, &resource, layout.as_ref()).map(Drawing::new).map_err(undrawable)
    }
}

fn undrawable(problem: Diagnostic) -> Error {
    Refusal::InvalidFiles(Box::new(Report { diagnostics: vec![problem], ..Report::default() })).into()
}
