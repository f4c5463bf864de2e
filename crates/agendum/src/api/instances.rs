//! Steering instances, and their variables.

use agendum_core::{Command, Id, Input, InstanceAction, InstanceChange};
use agendum_expr::{Text, Value, Variables};
use agendum_model::Placement;

use crate::runtime::Target;
use crate::{Engine, Instance, InstanceQuery, Operation, Phase, Progress, Result, Right};

/// How many instances are listed at a time, to be suspended or resumed.
const AT_ONCE: u64 = 1_000;

/// Instances.
impl Engine {
    /// Stops an instance's jobs, and refuses work on it until it is resumed.
    pub fn suspend(&self, instance: Id) -> Result<()> {
        self.manage("suspend", instance, InstanceAction::Change(InstanceChange::Suspended(true)))
    }

    /// Lets a suspended instance go on.
    pub fn resume(&self, instance: Id) -> Result<()> {
        self.manage("resume", instance, InstanceAction::Change(InstanceChange::Suspended(false)))
    }

    /// Suspends the running instances that a query finds, each as a command of its own, and counts them.
    pub fn suspend_all(&self, instances: InstanceQuery) -> Result<u64> {
        self.set_all_suspended("suspend-all", &instances.active(), true)
    }

    /// Resumes the suspended instances that a query finds, and counts them.
    pub fn resume_all(&self, instances: InstanceQuery) -> Result<u64> {
        self.set_all_suspended("resume-all", &instances.suspended(), false)
    }

    /// Ends an instance and those that it called. Its history stays.
    pub fn cancel(&self, instance: Id, reason: Option<&str>) -> Result<()> {
        self.manage("cancel", instance, InstanceAction::Cancel(reason.map(Text::from)))
    }

    /// Changes an instance's name or business key.
    pub fn change_instance(&self, instance: Id, change: InstanceChange) -> Result<()> {
        self.manage("change-instance", instance, InstanceAction::Change(change))
    }

    /// Sets variables, and then tests the conditional events that the instance waits for.
    pub fn evaluate_conditions(&self, instance: Id, variables: Variables) -> Result<()> {
        self.manage("evaluate-conditions", instance, InstanceAction::EvaluateConditions(variables))
    }

    /// Resumes a [token](Self::tokens) that waits at a receive task, for a worker, or in a
    /// [behaviour](crate::Behaviour).
    pub fn trigger(&self, token: Id, input: impl Into<Input>) -> Result<Progress> {
        self.command("trigger", token, &[Command::Trigger(token.local, input.into())])
    }

    /// Starts the node with this id inside the ad-hoc subprocess that a token stands on.
    pub fn start_ad_hoc(&self, token: Id, node: impl Into<Text>) -> Result<Progress> {
        self.command("start-ad-hoc", token, &[Command::StartAdHoc(token.local, node.into(), Variables::new())])
    }

    /// Ends the ad-hoc subprocess that a token stands on.
    pub fn complete_ad_hoc(&self, token: Id) -> Result<Progress> {
        self.command("complete-ad-hoc", token, &[Command::CompleteAdHoc(token.local)])
    }

    /// Those that are done drop out of the query.
    fn set_all_suspended(&self, name: &'static str, remaining: &InstanceQuery, suspended: bool) -> Result<u64> {
        let order = |instance: &Instance| {
            let (id, action) = (instance.id, InstanceAction::Change(InstanceChange::Suspended(suspended)));
            self.order(None, Target::Running(id), move |stage| stage.run(Command::Instance(id.local, action.clone())))
        };
        self.perform_unkeyed(Operation::needing(Right::Drive, name), || {
            let mut changed = 0;
            loop {
                let page = self.instances(remaining.clone().phase(Phase::Open).unpaged().limit(AT_ONCE))?;
                for result in self.runtime.execute_all(page.iter().map(order)) {
                    changed += result.map(|()| 1).or_else(|error| if error.is_gone() { Ok(0) } else { Err(error) })?;
                }
                if (page.len() as u64) < AT_ONCE {
                    return Ok(changed);
                }
            }
        })
    }

    fn manage(&self, name: &'static str, instance: Id, action: InstanceAction) -> Result<()> {
        self.command(name, instance, &[Command::Instance(instance.local, action)]).map(drop)
    }
}

/// Variables. Each call takes a running instance, a token or an open task; after the end, see [`Engine::history`].
impl Engine {
    /// All the variables that are visible from there.
    pub fn variables(&self, of: Id) -> Result<Variables> {
        self.seen_variables(of, Placement::Nearest)
    }

    /// The nearest variable with this name.
    pub fn variable(&self, of: Id, name: &str) -> Result<Option<Value>> {
        let value = self.inspect(of, |stage| Ok(stage.execution(of.local)?.get(name, Placement::Nearest)?))?;
        let view = self.view(of.family)?;
        Ok(value.filter(|_| view.at(of.local).shows(name)))
    }

    /// Only its own variables.
    pub fn local_variables(&self, of: Id) -> Result<Variables> {
        self.seen_variables(of, Placement::Local)
    }

    /// Sets each variable in the nearest scope that has it, or else on the instance.
    pub fn set_variables(&self, on: Id, variables: Variables) -> Result<()> {
        self.command("set-variables", on, &[Command::SetVariables(on.local, variables, Placement::Nearest)]).map(drop)
    }

    /// Sets variables on the token or task itself.
    pub fn set_local_variables(&self, on: Id, variables: Variables) -> Result<()> {
        self.command("set-variables", on, &[Command::SetVariables(on.local, variables, Placement::Local)]).map(drop)
    }

    /// Removes the nearest variables with these names, or only local ones.
    pub fn remove_variables(&self, from: Id, names: &[&str], placement: Placement) -> Result<()> {
        let names = names.iter().map(Text::new).collect();
        self.command("remove-variables", from, &[Command::RemoveVariables(from.local, names, placement)]).map(drop)
    }

    fn seen_variables(&self, of: Id, placement: Placement) -> Result<Variables> {
        let variables = self.inspect(of, |stage| Ok(stage.execution(of.local)?.variables(placement)?))?;
        Ok(self.view(of.family)?.at(of.local).keep(variables))
    }
}
