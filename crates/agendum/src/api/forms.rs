//! The forms of start events and tasks.

use std::collections::BTreeMap;

use agendum_core::forms::describe;
use agendum_core::{DefinitionId, FormValues, Id, Input, LocalId};
use agendum_expr::{Context, Expression, Text};
use agendum_formats::decode;
use agendum_model::{Access, Definition, Node, NodeIx};
use schemars::JsonSchema;
use serde::Serialize;

pub use agendum_core::forms::Field as FormField;

use super::questions::{FormPurpose, Questions};
use crate::catalogue::Compiled;
use crate::host::{Outside, expression_fault};
use crate::runtime::Stage;
use crate::view::{Sight, Veiled, access_at, form_of, variables_of};
use crate::{Engine, Progress, Refusal, Result, Right};

/// What a form is called in the message of a fault.
const CODE: &str = "the form";

/// Files whose values are escaped as HTML.
const MARKUP_SUFFIXES: [&str; 5] = [".html", ".htm", ".xhtml", ".form", ".xml"];

/// No model, policy or script has one of these.
const FORM_SUFFIXES: [&str; 4] = [".html", ".htm", ".xhtml", ".form"];

/// A form, as a person is to see it.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Form {
    /// Names a form that is kept elsewhere, such as a file of the same deployment.
    pub key: Option<Text>,
    /// The readable fields, with their present values.
    pub fields: Vec<FormField>,
    /// If there are no fields: the variables that the way on depends on, to be given as variables and not as a form.
    /// Their types are guessed from the conditions, and their choices are only those that the conditions name.
    pub variables: Vec<FormField>,
    /// What the person is there for.
    pub purpose: FormPurpose,
    /// What the step's policy says of each variable that it names, whether or not that is a field. `*` is the rest.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub access: BTreeMap<Text, Access>,
}

/// Forms. [`Start::form`](crate::Start::form) submits a start form.
impl Engine {
    /// The form of a definition's start event.
    pub fn start_form(&self, definition: DefinitionId) -> Result<Form> {
        let model = self.model(definition)?;
        let Some((at, start)) = model.initial().map(|at| (at, &model[at])) else { return Ok(Form::default()) };
        let mut outside = Outside::new(&self.runtime, self.actor.clone());
        let key =
            form_of(start).and_then(|form| form.key.as_ref()).map(|key| text_of(key, &mut outside)).transpose()?;
        let form =
            self.form_at(&model, at, &Sight::All, &mut outside).map_err(|error| expression_fault(CODE, error))?;
        let purpose = Questions(&model).application().map_or(FormPurpose::Work, |_| FormPurpose::Apply);
        Ok(Form { key, purpose, ..form })
    }

    /// The form of an open task.
    pub fn task_form(&self, task: Id) -> Result<Form> {
        let view = self.view(task.family)?;
        self.inspect(task, |stage| {
            let (record, compiled) = open_task(stage, task.local)?;
            let (key, model, at) = (record.form_key.clone(), &compiled.definition, record.node);
            let sight = view.at(task.local);
            let form = stage.execution(task.local)?.attempt(CODE, |context| self.form_at(model, at, sight, context))?;
            Ok(Form { key, ..form })
        })
    }

    /// Checks and converts a task's form fields, given by id as typed, and completes the task.
    pub fn submit_form(
        &self,
        task: Id,
        values: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>,
    ) -> Result<Progress> {
        self.complete(task, Input { form: Some(typed(values)), ..Input::default() })
    }

    /// The deployed file that the start event's form key names, with its `${…}` filled in.
    pub fn render_start_form(&self, definition: DefinitionId) -> Result<String> {
        let (key, compiled) = (self.start_form(definition)?.key, self.runtime.compiled(definition)?);
        self.render(file_of(key.as_ref())?, &compiled, &mut Outside::new(&self.runtime, self.actor.clone()))
    }

    /// The deployed file that a task's form key names, with its `${…}` filled in from the task's variables.
    ///
    /// In `.html`, `.htm`, `.xhtml`, `.form` and `.xml` files, the values are escaped.
    pub fn render_task_form(&self, task: Id) -> Result<String> {
        let view = self.view(task.family)?;
        self.inspect(task, |stage| {
            let (record, compiled) = open_task(stage, task.local)?;
            let node = &compiled.definition[record.node];
            let name = self.readable_file_of(record.form_key.as_ref(), node)?.to_owned();
            let shows = &|name: &str| self.shows_at(node, view.at(task.local), name);
            self.render(&name, compiled, &mut Veiled { inner: &mut stage.execution(task.local)?, shows })
        })
    }

    /// The deployed file that a task's form key names, as it is.
    pub fn task_form_file(&self, task: Id) -> Result<Vec<u8>> {
        self.inspect(task, |stage| {
            let (record, compiled) = open_task(stage, task.local)?;
            let name = self.readable_file_of(record.form_key.as_ref(), &compiled.definition[record.node])?;
            self.deployed_file(compiled.deployment, name)
        })
    }

    /// A key that the model does not spell out may come from a user, so it opens only forms to those who may not read
    /// the deployment.
    fn readable_file_of<'k>(&self, key: Option<&'k Text>, node: &Node) -> Result<&'k str> {
        let (name, written) = (file_of(key)?, form_of(node).and_then(|form| form.key.as_ref()));
        let is_spelt_out = written.zip(key).is_some_and(|(written, key)| written.source() == key.as_str());
        match is_spelt_out || has_suffix(name, &FORM_SUFFIXES) || self.may(Right::ReadFiles) {
            true => Ok(name),
            false => Err(Refusal::Missing(format!("form `{name}`")).into()),
        }
    }

    /// A user's form leaves out what its step hides, even if they see that elsewhere.
    fn shows_at(&self, node: &Node, sight: &Sight, name: &str) -> bool {
        self.restricted_user().is_none() || sight.shows(name) && access_at(node, name) != Access::Hidden
    }

    /// All but the key.
    fn form_at(
        &self,
        model: &Definition,
        at: NodeIx,
        sight: &Sight,
        inner: &mut dyn Context,
    ) -> Result<Form, agendum_expr::Error> {
        let (node, questions, none) = (&model[at], Questions(model), agendum_model::Form::default());
        let declared = form_of(node).unwrap_or(&none);
        let shows = &|name: &str| self.shows_at(node, sight, name);
        let described = describe(declared, &mut Veiled { inner, shows })?;
        let mut fields = Vec::new();
        for (mut field, declared) in described.into_iter().zip(declared.fields.iter().filter(|field| field.readable)) {
            let names = variables_of(declared);
            let access = names.iter().map(|name| access_at(node, name)).min().unwrap_or_default();
            field.writable &= access >= Access::Edit;
            field.required = field.required && field.writable || access == Access::Required;
            fields.extend(names.iter().all(|name| shows(name)).then_some(field));
        }
        let mut variables =
            if fields.is_empty() { questions.at(at, &mut Veiled { inner, shows })? } else { Vec::new() };
        variables.retain(|variable| shows(&variable.id));
        let named = node.policy.iter().flat_map(|policy| &policy.fields);
        let access = named.map(|(name, field)| (name.clone(), field.access)).collect();
        Ok(Form { key: None, fields, variables, purpose: questions.purpose(at), access })
    }

    fn render(&self, name: &str, compiled: &Compiled, context: &mut dyn Context) -> Result<String> {
        let unusable =
            |reason: &dyn std::fmt::Display| Refusal::Invalid(format!("form `{name}` cannot be used: {reason}"));
        let bytes = self.deployed_file(compiled.deployment, name)?;
        let template = decode(&bytes).map_err(|error| unusable(&error))?;
        let template = Expression::template(&template).map_err(|error| unusable(&error))?;
        let escape = if has_suffix(name, &MARKUP_SUFFIXES) { escape_html } else { str::to_owned };
        Ok(template.render(context, &escape).map_err(|error| expression_fault(name, error))?)
    }
}

fn file_of(key: Option<&Text>) -> Result<&str> {
    let key = key.ok_or_else(|| Refusal::Missing("form key to name a file".into()))?.as_str();
    Ok(key.split_once("deployment:").map_or(key, |(_, name)| name))
}

fn has_suffix(name: &str, suffixes: &[&str]) -> bool {
    suffixes.iter().any(|suffix| name.to_ascii_lowercase().ends_with(suffix))
}

fn open_task<'s, 'a>(stage: &'s Stage<'a, '_>, id: LocalId) -> Result<(&'s agendum_core::Task, &'a Compiled)> {
    let task = stage.state().tables().tasks.get(&id).ok_or_else(|| stage.state().not_found("task", id))?;
    Ok((task, stage.instance(task.instance)?.1))
}

fn text_of(expression: &Expression, context: &mut dyn Context) -> Result<Text> {
    let value = expression.evaluate(context).map_err(|error| expression_fault(expression.source(), error))?;
    Ok(value.to_string().into())
}

fn escape_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

pub(super) fn typed(values: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>) -> FormValues {
    values.into_iter().map(|(field, text)| (field.into(), text.into())).collect()
}
