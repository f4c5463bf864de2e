//! Policy inside a process file: attributes in our namespace, each of whose values is YAML.

use agendum_model::{Definition, Diagnostic, Extension, NodeIx, Policy, StepPolicy};
use foldhash::HashMap;

use super::problems::*;
use super::setting::{Origin, Settings};
use super::yaml::{self, Yaml};

pub const NAMESPACE: &str = "urn:agendum";

/// Stands for the namespace in JSON.
pub const PREFIX: &str = "agendum:";

/// Takes them out of the extensions, which are for what the engine does not act on.
pub fn take(definition: &mut Definition, errors: &mut Vec<Diagnostic>) -> HashMap<NodeIx, Settings> {
    let mut by_node = HashMap::<_, Settings>::default();
    for (index, node) in (0..).map(NodeIx).zip(&mut definition.nodes) {
        let origin = Origin { file: definition.resource.clone(), span: node.span };
        node.extensions.retain(|extension| {
            let Some(key) = key_of(extension) else { return true };
            errors.extend(add(by_node.entry(index).or_default(), index, key, &extension.text, &origin).err());
            false
        });
    }
    by_node
}

fn key_of(extension: &Extension) -> Option<&str> {
    if extension.namespace == NAMESPACE { Some(&extension.name) } else { extension.name.strip_prefix(PREFIX) }
}

fn add(settings: &mut Settings, node: NodeIx, key: &str, text: &str, origin: &Origin) -> Result<(), Diagnostic> {
    let mut documents = yaml::parse(text).map_err(|flaw| origin.error(BAD_YAML, format_args!("in `{key}`: {flaw}")))?;
    let entry = (Yaml::text(key), documents.pop().unwrap_or_default());
    match node {
        NodeIx::PROCESS => settings.add::<Policy>(entry, |_| origin.clone()),
        _ => settings.add::<StepPolicy>(entry, |_| origin.clone()),
    }
}
