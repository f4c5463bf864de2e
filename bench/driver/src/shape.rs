//! The workloads of `models/shapes.json`, which the peers' driver reads too.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use agendum::{Builder, Engine, Variables};
use serde::Deserialize;

use crate::Result;

#[derive(Deserialize)]
struct Workloads {
    fill: Variables,
    shapes: BTreeMap<String, Shape>,
}

#[derive(Deserialize)]
pub struct Shape {
    pub start: Variables,
    people: Option<usize>,
    pub steps: Vec<Step>,
    #[serde(default)]
    pub jobs: bool,
    pub history: Counts,
}

#[derive(Deserialize)]
pub struct Step {
    pub only: Option<String>,
    pub variables: Variables,
}

/// What one instance leaves in history.
#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub service_tasks: usize,
    pub user_tasks: usize,
    pub variables: Option<usize>,
}

pub fn model(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../models").join(name)
}

pub fn people(count: usize) -> Vec<String> {
    (0..count).map(|number| format!("person{number}")).collect()
}

/// A shape, and an engine's builder with the handlers that the models name.
pub fn load(name: &str) -> Result<(Shape, Builder)> {
    let Workloads { fill, mut shapes } = serde_json::from_slice(&std::fs::read(model("shapes.json"))?)?;
    let mut shape = shapes.remove(name).ok_or_else(|| format!("there is no shape `{name}`"))?;
    if let Some(count) = shape.people {
        shape.start.insert("people", people(count));
    }
    let builder = Engine::builder()
        .bind("noop", |_| Ok(()))
        .bind("fill", move |call| fill.iter().try_for_each(|(name, value)| call.set(name.clone(), value.clone())));
    Ok((shape, builder))
}
