//! Approval policy, laid over the definitions of any format.
//!
//! It comes from a light file's [own permissions](native), from [attributes] and from [side files](side_file). Each
//! key is taken whole from the last of these that has it.

mod attributes;
mod check;
mod forms;
mod mentions;
mod native;
mod problems;
mod setting;
mod side_file;
mod yaml;

use agendum_model::{Definition, Diagnostic, NodeIx, StepPolicy};
use foldhash::HashMap;

pub(crate) use self::attributes::{NAMESPACE, PREFIX};
pub use self::mentions::{Mention, locate_mentions};
use self::problems::*;
use self::setting::Settings;
use self::side_file::Sheet;
use crate::Resource;
use crate::resource::has_suffix;

const SUFFIXES: [&str; 2] = [".policy.yaml", ".policy.yml"];

/// After so many errors, no more time is spent on suggestions.
const MAX_ERRORS: usize = 200;

/// Whether a file of this name holds policies.
pub fn is_policy_file(name: &str) -> bool {
    has_suffix(name, &SUFFIXES)
}

/// The names that the side file of a process file can have: `leave.policy.yaml` for `leave.bpmn20.xml`.
pub fn policy_files_of(name: &str) -> Vec<String> {
    let suffixes = [".bpmn20.xml", ".jpdl.xml", ".bpmn", ".bpmn2", ".jpdl", ".snaker", ".xml", ".json"];
    let suffix = suffixes.into_iter().find(|suffix| has_suffix(name, &[suffix]));
    let stem = suffix.map(|suffix| &name[..name.len() - suffix.len()]);
    stem.into_iter().flat_map(|stem| SUFFIXES.map(|suffix| [stem, suffix].concat())).collect()
}

/// Gives the definitions of a deployment their policies, and says all that is wrong with those.
pub fn apply_policies(definitions: &mut [Definition], resources: &[Resource]) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let mut sheets = side_file::read_all(resources, &mut errors);
    for definition in definitions.iter_mut() {
        apply(definition, sheets.remove(definition.key()), &mut errors);
    }
    let keys = definitions.iter().map(|definition| definition.key().as_str());
    for (key, sheet) in sheets.iter().take(MAX_ERRORS) {
        let message = format!("there is no process `{key:.100}`{}", suggestion(key, keys.clone()));
        errors.push(sheet.origin.error(UNKNOWN_PROCESS, message));
    }
    errors.sort_by(|a, b| (&a.file, a.span).cmp(&(&b.file, b.span)));
    errors
}

/// Like [`apply_policies`], for one definition of a deployment that was accepted once.
pub fn restore_policy(definition: &mut Definition, resources: &[Resource]) -> Result<(), Diagnostic> {
    let mut errors = Vec::new();
    let sheet = side_file::read_all(resources, &mut errors).remove(definition.key());
    apply(definition, sheet, &mut errors);
    errors.into_iter().find(|error| error.code != UNFIT_POLICY.code()).map_or(Ok(()), Err)
}

fn apply(definition: &mut Definition, sheet: Option<Sheet>, errors: &mut Vec<Diagnostic>) {
    let mut by_node = attributes::take(definition, errors);
    if let Some(sheet) = sheet {
        for (node, settings) in place(definition, sheet, errors) {
            by_node.entry(node).or_default().overlay(settings);
        }
    }
    if let Some(settings) = by_node.remove(&NodeIx::PROCESS) {
        definition.policy = settings.read();
        errors.extend(settings.blame(check::process(&definition.policy)));
    }
    let steps = (!by_node.is_empty()).then(|| check::Steps::of(definition));
    for (index, node) in (0..).map(NodeIx).zip(&mut definition.nodes) {
        if let Some((settings, steps)) = by_node.get(&index).zip(steps.as_ref()) {
            let policy: StepPolicy = settings.read();
            errors.extend(settings.blame(steps.check(node, &policy, settings)));
            node.policy = Some(policy.into());
        }
        native::add_permissions(node);
        forms::declare(node);
    }
}

/// Finds the nodes that a side file is about.
fn place(definition: &Definition, sheet: Sheet, errors: &mut Vec<Diagnostic>) -> Vec<(NodeIx, Settings)> {
    let nodes: HashMap<_, _> = definition.indexed().skip(1).map(|(index, node)| (node.id.as_str(), index)).collect();
    let mut placed = vec![(NodeIx::PROCESS, sheet.process)];
    for (id, origin, settings) in sheet.steps {
        match nodes.get(id.as_str()) {
            Some(&node) => placed.push((node, settings)),
            None if errors.len() < MAX_ERRORS => {
                let ids = definition.nodes.iter().skip(1).map(|node| node.id.as_str());
                let message = format!("process `{}` has no node `{id:.100}`{}", definition.key(), suggestion(&id, ids));
                errors.push(origin.error(UNKNOWN_NODE, message));
            }
            None => {}
        }
    }
    placed
}
