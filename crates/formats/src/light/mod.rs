//! The readers of the light approval formats: Snaker's XML and LogicFlow's JSON.
//!
//! The two have the same nodes and nearly the same attributes. Each is first read into a [`sketch`], and one compiler
//! turns that into a [`graph`].

mod code;
mod diagram;
pub mod free_flow;
mod graph;
mod json;
mod node;
mod problems;
mod reach;
mod sketch;
mod submission;
mod task;
mod xml;

use agendum_model::{Definition, Diagnostic};

use crate::lines::Lines;
use crate::report::Report;
use crate::xml::Element;
use crate::{Options, Reading, Resource, source};

pub fn read_xml(root: Element, options: &Options) -> Vec<Definition> {
    xml::sketch(root).and_then(|sketch| graph::compile(sketch, options)).into_iter().collect()
}

pub fn read_json(resource: &Resource, options: &Options) -> Result<Reading, Diagnostic> {
    let text = source::text_of(resource)?;
    let (lines, report) = (Lines::new(&text), Report::new(resource.name.clone(), options.validation));
    let mut definition = json::sketch(&text, &lines, &report).and_then(|sketch| graph::compile(sketch, options));
    // A file that speaks of the variable routes on it by its own lines.
    definition.iter_mut().filter(|_| !text.contains(submission::VARIABLE)).for_each(submission::give_meaning);
    Ok(report.finish(definition.into_iter().collect()))
}
