//! What every changing call goes through: the interceptors, then its request key.

use agendum_core::{Command, Id, LocalId, State};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::error::not_found;
use crate::runtime::{Fingerprint, Keyed, Order, Stage, Target};
use crate::{Engine, Operation, Refusal, Result, Right};

/// Where a command left an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Progress {
    /// The instance that was started, or that the command was about.
    pub instance: Id,
    /// Whether it has ended.
    pub ended: bool,
}

impl Progress {
    pub(crate) fn of(instance: LocalId, state: &State) -> Self {
        Self {
            instance: state.family().id(instance),
            ended: state.tables().instances.get(&instance).is_none_or(|it| it.conclusion.is_some()),
        }
    }
}

impl Engine {
    /// Runs commands on the family of `target`, as one.
    pub(crate) fn command(&self, name: &'static str, target: Id, commands: &[Command]) -> Result<Progress> {
        let operation = Operation { target: Some(target), commands, ..Operation::needing(Right::Enter, name) };
        self.perform(operation, |print| print.commands(commands), |key| self.run_commands(key, target, commands))
    }

    pub(crate) fn run_commands(&self, key: Option<&Keyed>, target: Id, commands: &[Command]) -> Result<Progress> {
        self.runtime.execute(self.order(key, Target::Running(target), |stage| {
            let instance = instance_of(stage.state(), target.local).unwrap_or(LocalId::ROOT);
            commands.iter().try_for_each(|command| stage.run(command.clone()))?;
            Ok(Progress::of(instance, stage.state()))
        }))
    }

    pub(crate) fn order<'a, T>(
        &self,
        key: Option<&'a Keyed>,
        target: Target,
        work: impl FnMut(&mut Stage) -> Result<T> + 'a,
    ) -> Order<'a, T> {
        Order { actor: self.actor.clone(), permit: self.permit.clone(), key, ..Order::new(target, work) }
    }

    /// Runs `body`, unless the request key says that it has been run. `describe` tells this request from others.
    pub(crate) fn perform<T: DeserializeOwned>(
        &self,
        operation: Operation<'_>,
        describe: impl Fn(Fingerprint) -> Fingerprint,
        mut body: impl FnMut(Option<&Keyed>) -> Result<T>,
    ) -> Result<T> {
        self.require(operation.right)?;
        if let Some(permit) = self.permit() {
            operation.commands.iter().try_for_each(|command| permit.admit_kind(command))?;
        }
        let operation =
            Operation { actor: self.actor.as_deref(), request_key: self.request_key.as_deref(), ..operation };
        let outcome = self.runtime.intercept(&operation, || match &self.request_key {
            None => body(None),
            Some(key) => {
                let print = Fingerprint::new().with((operation.name, operation.actor)).id(operation.target);
                self.runtime.once(key, self.permit().map(|permit| &permit.account), describe(print), &mut body)
            }
        });
        outcome.map_err(|error| self.discreet(&operation, error))
    }

    /// For the calls that have no place to store a request key. A repeat must do no more than the first call did, or
    /// else the call must [refuse a key](Self::refuse_request_key).
    pub(crate) fn perform_unkeyed<T>(&self, operation: Operation<'_>, body: impl FnMut() -> Result<T>) -> Result<T> {
        self.require(operation.right)?;
        self.runtime
            .intercept(&Operation { actor: self.actor.as_deref(), ..operation }, body)
            .map_err(|error| self.discreet(&operation, error))
    }

    /// Refuses a handle with a [request key](Self::with_request_key), for a deed that a repeat would do again.
    pub fn refuse_request_key(&self, deed: &str) -> Result<()> {
        match self.request_key {
            Some(_) => Err(Refusal::Invalid(format!("{deed} takes no request key")).into()),
            None => Ok(()),
        }
    }

    /// Looks at the running family of `target`.
    pub(crate) fn inspect<T>(&self, target: Id, look: impl FnMut(&mut Stage) -> Result<T>) -> Result<T> {
        if !self.may(Right::Drive) {
            self.admit_reader(target)?;
        }
        let seen = self.runtime.inspect(self.order(None, Target::Running(target), look));
        seen.map_err(|error| self.veil_error(target.family, error))
    }
}

/// The instance that a token, task, job or subscription belongs to.
pub(crate) fn instance_of(state: &State, id: LocalId) -> Result<LocalId> {
    let tables = state.tables();
    (tables.tasks.get(&id).map(|task| task.instance))
        .or_else(|| tables.tokens.get(&id).map(|token| token.instance))
        .or_else(|| tables.jobs.get(&id).map(|job| job.instance))
        .or_else(|| tables.subscriptions.get(&id).map(|subscription| subscription.instance))
        .ok_or_else(|| not_found("instance, token or task", state.family().id(id)))
}
