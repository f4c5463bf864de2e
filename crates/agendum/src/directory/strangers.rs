//! The names in policies that the directory does not know, which are most likely misspelt.

use std::collections::BTreeSet;

use agendum_core::approval::Lookup;
use agendum_formats::{Mention, Resource, locate_mentions};
use agendum_model::{
    Approvers, Definition, Diagnostic, Evidence, IfNobody, Node, Phrase, Severity, StepPolicy, TimeoutAction, phrase,
};
use foldhash::HashMap;

use super::Staff;
use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Name<'p> {
    User(&'p str),
    Group(&'p str),
    Post(&'p str),
    Department(&'p str),
}

impl Staff<'_> {
    /// Only warnings, since people may be added later. A directory that fails must not hold a deployment up.
    pub fn strangers_in(&self, definitions: &[Definition], resources: &[Resource]) -> Vec<Diagnostic> {
        let (mut warnings, mut sought, mut known) = (Vec::new(), Vec::new(), HashMap::default());
        let all = definitions.iter().flat_map(|it| mentions(it).map(move |(node, name)| (it, node, name)));
        for (definition, node, name) in all {
            let Ok(is_known) = known.get(&name).map_or_else(|| self.may_know(name), |&it| Ok(it)) else { break };
            known.insert(name, is_known);
            if !is_known {
                warnings.push(warning(definition, node, name));
                sought.push(as_written(definition, node, name));
            }
        }
        for (warning, place) in warnings.iter_mut().zip(locate_mentions(resources, &sought)) {
            if let Some(place) = place {
                (warning.file, warning.span) = place;
            }
        }
        warnings
    }

    fn may_know(&self, name: Name<'_>) -> Result<bool> {
        Ok(match name {
            _ if !self.knows_people()? => true,
            Name::User(id) => self.user(id)?.is_some(),
            Name::Group(id) => !self.find(Lookup::Group(id))?.is_empty(),
            Name::Post(id) => !self.find(Lookup::Post(id))?.is_empty(),
            Name::Department(id) => self.ask(|directory| directory.department(id))?.is_some(),
        })
    }
}

/// Each name once for each node, of which the process is one.
fn mentions(definition: &Definition) -> impl Iterator<Item = (&Node, Name<'_>)> {
    let copies = definition.policy.copy_at_start.iter().chain(&definition.policy.copy_at_end);
    let of_process = (definition.process(), copies.flat_map(names_in).collect());
    let of_steps = definition.nodes.iter().filter_map(|node| Some((node, names_at(node.policy.as_ref()?))));
    [of_process].into_iter().chain(of_steps).flat_map(|(node, names)| names.into_iter().map(move |name| (node, name)))
}

fn names_at(step: &StepPolicy) -> BTreeSet<Name<'_>> {
    let escalations = step.timeouts.iter().flat_map(|timeout| match &timeout.action {
        TimeoutAction::Escalate(sources) => &sources[..],
        _ => &[],
    });
    let stand_ins = if let IfNobody::Users(users) = &step.if_nobody { &users[..] } else { &[] };
    let users = stand_ins.iter().chain(&step.veto).chain(step.weights.keys()).map(|user| Name::User(user));
    step.approvers.iter().chain(&step.copy).chain(escalations).flat_map(names_in).chain(users).collect()
}

fn names_in(source: &Approvers) -> Vec<Name<'_>> {
    match source {
        Approvers::Users(users) => users.iter().map(|user| Name::User(user)).collect(),
        Approvers::Role(group) => vec![Name::Group(group)],
        Approvers::Post(post) => vec![Name::Post(post)],
        Approvers::Department(id) | Approvers::Head(id) => vec![Name::Department(id)],
        Approvers::Chosen { among, .. } => among.iter().flat_map(names_in).collect(),
        _ => Vec::new(),
    }
}

fn as_written<'p>(definition: &'p Definition, node: &'p Node, name: Name<'p>) -> Mention<'p> {
    let (word, keys): (_, &[&str]) = match name {
        Name::User(id) => (id, &["users", "veto", "weights"]),
        Name::Group(id) => (id, &["role", "group"]),
        Name::Post(id) => (id, &["post"]),
        Name::Department(id) => (id, &["department", "head"]),
    };
    let step = (!std::ptr::eq(node, definition.process())).then_some(node.id.as_str());
    Mention { process: definition.key().as_str(), step, keys, word }
}

/// Placed at the node, which is right for a policy in attributes.
fn warning(definition: &Definition, node: &Node, name: Name<'_>) -> Diagnostic {
    let (Name::User(id) | Name::Group(id) | Name::Post(id) | Name::Department(id)) = name;
    let id = format!("{id:.100}");
    let stranger = match name {
        Name::User(_) => phrase!("unknown-user", "user `{id}`, who is not in the directory", id),
        Name::Group(_) => phrase!("empty-group", "group `{id}`, which has no members in the directory", id),
        Name::Post(_) => phrase!("empty-post", "post `{id}`, which nobody in the directory holds", id),
        Name::Department(_) => phrase!("unknown-department", "department `{id}`, which is not in the directory", id),
    };
    let (step, label) = (&node.id, Phrase::quoted(node.label()));
    let phrase = phrase!("policy-names", "the policy of `{step}` names the {stranger}", step, label, stranger);
    Diagnostic {
        severity: Severity::Warning,
        code: "not-in-directory",
        message: phrase.text.clone(),
        advice: "correct the name, or add it to the directory".into(),
        file: definition.resource.clone(),
        span: node.span,
        evidence: Some(Box::new(Evidence {
            phrase,
            process: definition.key().clone(),
            elements: vec![node.id.clone()],
            run: Vec::new(),
        })),
    }
}
