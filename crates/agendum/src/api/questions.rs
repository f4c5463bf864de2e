//! What to ask a person at a step that has no form.

use std::collections::HashSet;

use agendum_core::forms::{Field, describe};
use agendum_expr::{Context, Error, Expression, Text, Value};
use agendum_model::chart::Station;
use agendum_model::{Access, Choice, Definition, Node, NodeIx, NodeKind};
use schemars::JsonSchema;
use serde::Serialize;

use crate::conditions::{distinct, read_after, tests_at};
use crate::view::{access_at, form_of, variables_of};

/// Names that conditions read, and that the engine gives their values.
pub(crate) const SUPPLIED: [&str; 9] = [
    "*",
    "authenticatedUserId",
    "decisions",
    "execution",
    "loopCounter",
    "nrOfActiveInstances",
    "nrOfCompletedInstances",
    "nrOfInstances",
    "task",
];

/// What a person is at a step for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FormPurpose {
    /// To make their own request. Of a start form: the first task is that, and can be submitted with the start.
    Apply,
    /// To approve or reject, as a policy says.
    Decide,
    /// The model does not say.
    #[default]
    Work,
}

pub(crate) struct Questions<'m>(pub &'m Definition);

impl Questions<'_> {
    pub fn purpose(&self, at: NodeIx) -> FormPurpose {
        purpose_of(&self.0[at])
    }

    /// The starter's own step, if the process begins with it.
    pub fn application(&self) -> Option<&Node> {
        let [first] = self.0[self.0.initial()?].outgoing[..] else { return None };
        Some(&self.0[self.0[first].target]).filter(|node| node.policy.as_ref().is_some_and(|policy| policy.starter))
    }

    /// The variables that a step may ask for.
    pub fn names_at(&self, at: NodeIx) -> Vec<Text> {
        let (node, mut names) = (&self.0[at], read_after(self.0, at));
        if self.purpose(at) == FormPurpose::Apply {
            let own = self.application().and_then(form_of).into_iter().flat_map(|form| &form.fields);
            let own = own.filter(|field| field.writable).flat_map(variables_of);
            names = distinct(own.chain(names).chain(self.left_to_the_starter()));
        }
        let beans: Vec<_> = self.tests().flat_map(Expression::receivers).collect();
        names.retain(|name| !SUPPLIED.contains(&name.as_str()) && !beans.contains(name));
        names.retain(|name| access_at(node, name) >= Access::Edit && !set_by_policy(node).any(|set| set == name));
        names
    }

    pub fn at(&self, at: NodeIx, context: &mut dyn Context) -> Result<Vec<Field>, Error> {
        let (node, purpose, tests) = (&self.0[at], self.purpose(at), Vec::from_iter(self.tests()));
        let mut fields = Vec::new();
        for name in self.names_at(at) {
            // A variable of that name would hide the bean.
            if context.bean(&name).is_some() {
                continue;
            }
            let field = self.declared(&name, context)?.map_or_else(|| guessed(&name, &tests, context), Ok)?;
            let step = self.application().filter(|_| purpose == FormPurpose::Apply).unwrap_or(node);
            let required = access_at(step, &name) == Access::Required;
            // An approver judges what the request says, and does not rewrite it.
            let is_open = purpose != FormPurpose::Decide || field.value.is_none();
            fields.extend(is_open.then_some(Field { required, writable: true, ..field }));
        }
        Ok(fields)
    }

    fn tests(&self) -> impl Iterator<Item = &Expression> {
        self.0.nodes.iter().flat_map(|node| tests_at(self.0, node))
    }

    /// What conditions and policies name, and no later step asks for or sets.
    fn left_to_the_starter(&self) -> Vec<Text> {
        let mut answered = HashSet::new();
        for node in self.0.nodes.iter().filter(|node| is_human(node) && purpose_of(node) != FormPurpose::Apply) {
            let fields = form_of(node).map_or(&[][..], |form| &form.fields);
            let written = fields.iter().filter(|field| field.writable).flat_map(variables_of);
            answered.extend(written.filter(|name| access_at(node, name) >= Access::Edit));
            answered.extend(set_by_policy(node).cloned());
            if fields.is_empty() && purpose_of(node) == FormPurpose::Work {
                answered.extend(self.0.find(&node.id).into_iter().flat_map(|at| read_after(self.0, at)));
            }
        }
        let policies = self.0.nodes.iter().flat_map(|node| &node.policy);
        let named = policies.flat_map(|policy| policy.fields.keys().cloned());
        self.tests().flat_map(Expression::names).chain(named).filter(|name| !answered.contains(name)).collect()
    }

    /// The field that some step's form has for a variable.
    fn declared(&self, name: &Text, context: &mut dyn Context) -> Result<Option<Field>, Error> {
        let mut fields = self.0.nodes.iter().filter_map(form_of).flat_map(|form| &form.fields);
        let found = fields.find(|field| field.id == *name && field.variable.is_none() && field.expression.is_none());
        let form = agendum_model::Form { fields: found.into_iter().cloned().collect(), ..Default::default() };
        Ok(describe(&form, context)?.pop())
    }
}

fn guessed(name: &Text, tests: &[&Expression], context: &mut dyn Context) -> Result<Field, Error> {
    let value = context.variable(name)?.filter(|value| !value.is_null());
    let comparands: Vec<_> = tests.iter().flat_map(|test| test.comparands(name)).collect();
    let kind = match value.iter().chain(&comparands).find(|sample| !sample.is_null()) {
        Some(Value::Bool(_)) => "boolean",
        Some(Value::Text(_)) => "string",
        Some(sample) if sample.as_f64().is_some() => "double",
        _ => "any",
    };
    let words = distinct(comparands.iter().filter_map(Value::as_str).filter(|word| !word.is_empty()).map(Text::from));
    let as_typed = |value: Value| if kind == "any" { value.to_json().to_string() } else { value.to_string() };
    Ok(Field {
        id: name.clone(),
        label: None,
        kind: kind.into(),
        value: value.map(as_typed).map(Text::from),
        required: false,
        writable: true,
        date_pattern: None,
        choices: words.into_iter().map(|id| Choice { id, label: None }).collect(),
    })
}

fn purpose_of(node: &Node) -> FormPurpose {
    let is_start = matches!(node.kind, NodeKind::Start(_)) || matches!(node.station(), Some(Station::Start(_)));
    match &node.policy {
        _ if is_start || node.parent.is_none() => FormPurpose::Apply,
        Some(policy) if policy.starter => FormPurpose::Apply,
        Some(policy) if policy.seats_people() || set_by_policy(node).next().is_some() => FormPurpose::Decide,
        _ => FormPurpose::Work,
    }
}

pub(crate) fn is_human(node: &Node) -> bool {
    matches!(node.kind, NodeKind::User(_)) || matches!(node.station(), Some(Station::Tasks(_)))
}

fn set_by_policy(node: &Node) -> impl Iterator<Item = &Text> {
    node.policy.iter().flat_map(|policy| policy.on_approve.iter().chain(&policy.on_reject)).map(|(name, _)| name)
}
