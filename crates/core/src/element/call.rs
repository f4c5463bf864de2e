//! Call activity: runs another process in the same family, and waits for its end.

use agendum_expr::{Text, Value, Variables};
use agendum_model::{Binding, Call, Handler, NodeKind, Placement};

use crate::chart;
use crate::step::{At, Then};
use crate::{Callee, Caller, Cause, DefinitionId, Duty, Input, Result, Start, Step, Version};

/// A local of the call: the variables that the called instance began with.
const GIVEN: Text = Text::from_static("calledWith");

pub(super) fn enter<'a>(step: &mut Step<'a>, at: At<'a>, call: &'a Call) -> Result<Then> {
    if step.is_skipped(at)? {
        return Ok(Then::LEAVE);
    }
    let (definition, tenant) = find(step, at, call)?;
    let inherited_key = step.instance(at.instance)?.business_key.clone().filter(|_| call.inherits_business_key);
    let mut input = step.gather(at, &call.inputs)?;
    if let Some(mapper) = &call.mapper {
        input
            .variables
            .extend(step.with_transient(at, Variables::new(), |step| map(step, at, mapper, Duty::MapInput))?);
    }
    if at.rules().calls_return_changes {
        step.write(at.token, GIVEN, Value::Map(input.variables.clone().into()))?;
    }
    let start = Start {
        definition,
        event: None,
        tenant,
        with_task: false,
        business_key: step.text(at, call.business_key.as_ref())?.or(inherited_key),
        name: step.text(at, call.instance_name.as_ref())?,
        serial: None,
        department: step.instance(at.instance)?.department.clone(),
        input,
    };
    let instance = step.start_instance(start, Some(Caller { instance: at.instance, token: at.token }))?;
    if let Some(variable) = step.text(at, call.id_variable.as_ref())? {
        step.set_variable(at, variable, step.id(instance).to_string().into(), Placement::Nearest)?;
    }
    Ok(Then::Wait)
}

/// The definition to start, and the tenant to start it in.
pub(crate) fn find<'a>(step: &mut Step<'a>, at: At<'a>, call: &Call) -> Result<(DefinitionId, Option<Text>)> {
    check_depth(step, at)?;
    let callee = callee(step, at, call)?;
    Ok((step.host.callee(&callee).map_err(|error| at.locate(error))?, callee.tenant))
}

fn callee<'a>(step: &mut Step<'a>, at: At<'a>, call: &Call) -> Result<Callee> {
    let version = match &call.binding {
        Binding::Latest => Version::Latest,
        Binding::Deployment => Version::Beside(step.instance(at.instance)?.definition),
        Binding::Version(number) => Version::Number(step.integer(at, number)?.try_into().unwrap_or(0)),
        Binding::VersionTag(tag) => Version::Tag(step.name(at, tag)?),
        Binding::Early => Version::AsOf(step.instance(at.instance)?.definition),
        Binding::Id => Version::Id,
    };
    let tenant = match &call.tenant {
        Some(tenant) => step.text(at, Some(tenant))?,
        None => step.instance(at.instance)?.tenant.clone(),
    };
    let target = step.name(at, &call.target)?;
    Ok(Callee { target, version, tenant, falls_back_to_default_tenant: call.falls_back_to_default_tenant })
}

fn check_depth(step: &Step<'_>, at: At<'_>) -> Result<()> {
    let caller_of = |id: &_| Some(step.instance(*id).ok()?.caller?.instance);
    let limit = step.occasion.limits.call_depth;
    match std::iter::successors(Some(at.instance), caller_of).nth(limit as usize) {
        Some(_) => Err(at.fault(Cause::Limit(format!("processes call each other more than {limit} deep")))),
        None => Ok(()),
    }
}

/// Carries variables from a called instance, which is about to end, back to its caller.
pub(crate) fn map_outputs<'a>(step: &mut Step<'a>, callee: At<'a>, caller: At<'a>) -> Result<()> {
    if caller.is_steered() {
        return chart::take_back(step, callee, caller);
    }
    let NodeKind::Call(call) = &caller.node.kind else { return Ok(()) };
    let Input { mut variables, transient, .. } = step.gather(callee, &call.outputs)?;
    if caller.rules().calls_return_changes
        && let Some(Value::Map(given)) = step.own_variable(caller.token, GIVEN)?
    {
        // What is unchanged must not undo the work of the caller's other branches.
        let theirs = step.variables(callee, Placement::Nearest)?;
        variables.extend(theirs.into_iter().filter(|(name, value)| given.get(name) != Some(value)));
    }
    step.set_variables(caller, variables, if call.outputs_are_local { Placement::Local } else { Placement::Nearest })?;
    step.set_variables(caller, transient, Placement::Transient)?;
    if let Some(mapper) = &call.mapper {
        let theirs = step.variables(callee, Placement::Nearest)?;
        step.with_transient(caller, theirs, |step| map(step, caller, mapper, Duty::MapOutput))?;
    }
    Ok(())
}

fn map<'a>(step: &mut Step<'a>, at: At<'a>, mapper: &Handler, duty: Duty<'_>) -> Result<()> {
    step.invoke(at, mapper, duty).map(drop)
}
