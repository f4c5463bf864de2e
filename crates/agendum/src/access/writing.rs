//! Holding the data of someone who is only a `user` to what their step is there for.

use agendum_core::approval::DECISIONS;
use agendum_core::{Input, LocalId, Step, forms};
use agendum_expr::{Context, Text, Value};
use agendum_model::{Access, Definition, NodeIx, NodeKind, Placement, phrase};

use super::Permit;
use super::remit::Leeway;
use crate::api::questions::Questions;
use crate::catalogue::Compiled;
use crate::error::not_found;
use crate::host::Liaison;
use crate::view::form_of;
use crate::{Error, Result, StateRefusal};

/// One variable that a person sets or, with no value, removes.
pub(super) struct Writing<'w> {
    name: &'w Text,
    value: Option<Value>,
}

impl<'w> Writing<'w> {
    pub fn set((name, value): (&'w Text, &Value)) -> Self {
        Self { name, value: Some(value.clone()) }
    }

    pub fn remove(name: &'w Text) -> Self {
        Self { name, value: None }
    }

    /// The form checks its own fields, and stores any other text as a variable.
    pub fn all_in(input: &'w Input, model: &Definition, at: NodeIx) -> Vec<Self> {
        let fields = form_of(&model[at]).map_or(&[][..], |form| &form.fields);
        let loose = input.form.iter().flatten().filter(|(id, _)| fields.iter().all(|field| field.id != *id));
        let texts = loose.map(|(name, text)| Self { name, value: Some(Value::Text(text.clone())) });
        input.variables.iter().chain(&input.local).chain(&input.transient).map(Self::set).chain(texts).collect()
    }
}

impl Permit {
    /// A person may give their own name where the engine would put it.
    pub(crate) fn admit_starting(
        &self,
        starter: &Text,
        input: &Input,
        (compiled, event): (&Compiled, Option<NodeIx>),
        outside: &mut dyn Context,
    ) -> Result<()> {
        let model = &*compiled.definition;
        let at = event.or(model.initial()).unwrap_or(NodeIx::PROCESS);
        let questions = Questions(model);
        let steps = [Some(&model[at]), questions.application()];
        let policies = || steps.iter().flatten().flat_map(|step| &step.policy);
        for writing @ Writing { name, value } in &Writing::all_in(input, model, at) {
            if is_kept_by_engine(model, name) {
                if value.as_ref().and_then(Value::as_str) != Some(starter) {
                    return Err(self.forgery(name));
                }
            } else if !policies().any(|policy| !policy.fields.is_empty() && policy.access(name) >= Access::Edit) {
                admit(writing, compiled, at, None, outside)?;
            }
        }
        Ok(())
    }

    pub(super) fn admit_writings<'w>(
        &self,
        task: LocalId,
        (step, liaison): (&mut Step, &Liaison),
        writings: impl FnOnce(&Definition, NodeIx) -> Vec<Writing<'w>>,
    ) -> Result<()> {
        let (tables, id) = (step.state().tables(), step.state().family().id(task));
        let place = tables.tasks.get(&task).and_then(|task| Some((tables.instances.get(&task.instance)?, task.node)));
        let (instance, at) = place.ok_or_else(|| not_found("task", id))?;
        let compiled = liaison.compiled(instance.definition)?;
        let (model, writings) = (&*compiled.definition, writings(&compiled.definition, at));
        if !writings.is_empty() {
            // Before any value is compared, or the refusal would tell others whether they had guessed it.
            step.require_holder(task)?;
        }
        let has_permissions = model[at].policy.as_ref().is_some_and(|policy| !policy.fields.is_empty());
        let mut execution = step.execution(task)?;
        for writing in &writings {
            let is_kept = is_kept_by_engine(model, writing.name);
            // The core holds every caller to field permissions.
            if has_permissions && !is_kept {
                continue;
            }
            match (execution.get(writing.name, Placement::Nearest)?, &writing.value) {
                // A form may send back what it showed.
                (Some(old), Some(new)) if old.same_as(new) => {}
                _ if is_kept => return Err(self.forgery(writing.name)),
                (old, _) => admit(writing, compiled, at, old, &mut execution)?,
            }
        }
        Ok(())
    }

    fn forgery(&self, name: &str) -> Error {
        self.refusal(format_args!("may not change `{name}`, which the engine keeps"))
    }
}

fn admit(
    writing: &Writing,
    compiled: &Compiled,
    at: NodeIx,
    old: Option<Value>,
    scope: &mut dyn Context,
) -> Result<()> {
    let (model, name) = (&*compiled.definition, writing.name);
    let problem = match compiled.remits.leeway(model, at, name) {
        Leeway::None => phrase!(
            "not-asked-for",
            "is not asked for here; a user can give it if the step's form or its policy's `fields` name it"
        ),
        Leeway::Fill if old.is_some_and(|old| !old.is_null()) => {
            phrase!(
                "has-its-value",
                "has its value; a user can change it here if the step's form or its policy's `fields` name it"
            )
        }
        _ if scope.bean(name).is_some() => phrase!("hides-bean", "would hide the bean of that name"),
        _ => {
            let form = form_of(&model[at]).zip(writing.value.as_ref());
            return Ok(form.map_or(Ok(()), |(form, value)| forms::check_variable(form, name, value))?);
        }
    };
    Err(StateRefusal::Field { field: name.clone(), problem: problem.into() }.into())
}

/// Who started a request and what its steps decided are what later steps trust.
fn is_kept_by_engine(definition: &Definition, name: &str) -> bool {
    let start = definition.initial().map(|start| &definition[start].kind);
    name == DECISIONS || matches!(start, Some(NodeKind::Start(start)) if start.initiator.as_deref() == Some(name))
}
