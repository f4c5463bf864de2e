//! Which variables may be written at a step, and which must be.

use agendum_expr::{Text, Value};
use agendum_model::{Access, Definition, NodeKind, Phrase, phrase};

use super::{answered, policy, tasks};
use crate::step::At;
use crate::{Command, Event, Input, InstanceChange, LocalId, Refusal, Result, Step, TaskAction};

/// Holds a caller's command to the step's field permissions, whichever way it comes. Handlers are the model's own.
pub(crate) fn guard(step: &mut Step<'_>, command: &Command) -> Result<()> {
    match command {
        Command::Task(id, TaskAction::Complete(input) | TaskAction::Save(input) | TaskAction::Resolve(input)) => {
            let at = step.at_task(*id)?;
            tasks::require_free(step, *id)?;
            check_writes(step, at, input)
        }
        Command::Task(id, TaskAction::Raise(error)) => {
            check_writes(step, step.at_task(*id)?, &error.variables.clone().into())
        }
        Command::SetVariables(owner, variables, _) => {
            let names = variables.iter().map(|(name, value)| (name, Some(value)));
            check_direct(step, step.at_owner(*owner)?, names)
        }
        Command::RemoveVariables(owner, names, _) => {
            check_direct(step, step.at_owner(*owner)?, names.iter().map(|name| (name, None)))
        }
        _ => Ok(()),
    }
}

/// Without an acting user it is the host itself that writes. Others write only through a task, or as an administrator.
fn check_direct<'a, 'w>(
    step: &mut Step<'a>,
    at: At<'a>,
    mut writes: impl Iterator<Item = (&'w Text, Option<&'w Value>)>,
) -> Result<()> {
    let Some(actor) = step.occasion.actor.as_ref().filter(|_| has_permissions(at.definition)) else { return Ok(()) };
    if answered(step.host.people().is_administrator(actor))? {
        return Ok(());
    }
    let Some(task) = at.task else {
        return writes.next().map_or(Ok(()), |(name, _)| {
            Err(refuse(name, phrase!("guarded-field", "can be changed only at a step that allows it")))
        });
    };
    super::authority::as_holder(step, at, task)?;
    writes.try_for_each(|(name, value)| check_write(step, at, name, value))
}

fn has_permissions(definition: &Definition) -> bool {
    definition.nodes.iter().any(|node| node.policy.as_ref().is_some_and(|policy| !policy.fields.is_empty()))
}

pub(super) fn check_writes<'a>(step: &mut Step<'a>, at: At<'a>, input: &Input) -> Result<()> {
    if policy(at).fields.is_empty() {
        return Ok(());
    }
    for (name, value) in input.variables.iter().chain(&input.local).chain(&input.transient) {
        check_write(step, at, name, Some(value))?;
    }
    input
        .form
        .iter()
        .flatten()
        .try_for_each(|(id, text)| check_write(step, at, &variable_of(at, id), Some(&Value::Text(text.clone()))))
}

/// The variable behind a form's field.
fn variable_of(at: At<'_>, id: &Text) -> Text {
    let NodeKind::User(task) = &at.node.kind else { return id.clone() };
    let field = task.form.fields.iter().find(|field| field.id == *id);
    field.and_then(|field| field.variable.clone()).unwrap_or_else(|| id.clone())
}

/// A form may send back what it showed. For a hidden field even that is refused, or it could be guessed.
fn check_write<'a>(step: &mut Step<'a>, at: At<'a>, name: &Text, value: Option<&Value>) -> Result<()> {
    match policy(at).access(name) {
        Access::Edit | Access::Required => Ok(()),
        Access::Read
            if value.is_some_and(|new| {
                step.variable(at.owner(), name).is_ok_and(|old| old.is_some_and(|old| old.same_as(new)))
            }) =>
        {
            Ok(())
        }
        Access::Read | Access::Hidden => Err(refuse(name, phrase!("read-only-here", "cannot be changed at this step"))),
    }
}

/// Call once an answer's input has been taken in. Neither a rejection nor a rule's answer has to fill anything.
pub(crate) fn check_required<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    by: Option<&Text>,
    verdict: Option<super::Verdict>,
) -> Result<()> {
    let must_fill = verdict.is_none_or(|verdict| verdict == super::Verdict::Approved && by.is_some());
    let fields = at.node.policy.iter().filter(|_| must_fill).flat_map(|policy| &policy.fields);
    for (name, _) in fields.filter(|(_, field)| field.access == Access::Required) {
        if step
            .variable(at.owner(), name)?
            .is_none_or(|value| value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty()))
        {
            return Err(refuse(name, phrase!("required-here", "is required at this step")));
        }
    }
    Ok(())
}

fn refuse(field: &Text, problem: Phrase) -> crate::Error {
    Refusal::Field { field: field.clone(), problem: problem.into() }.into()
}

/// Call before a variable is set: approvals from before a material change do not stand for later steps.
pub(crate) fn note_change(step: &mut Step<'_>, at: At<'_>, name: &Text, value: &Value) -> Result<()> {
    if at.definition.policy.material.contains(name)
        && step.variable(at.owner(), name)?.is_some_and(|old| !old.same_as(value))
    {
        let change = InstanceChange::Material(step.state.next_id());
        step.emit(Event::InstanceChanged { instance: LocalId::ROOT, change })?;
    }
    Ok(())
}
