//! Request keys: telling a repeated request from another, and giving it the first reply.

use std::fmt::{self, Debug, Write};
use std::sync::Arc;

use agendum_core::{BusinessError, Command, Input, InstanceAction, Moment, TaskAction, WorkerAction};
use agendum_expr::{Text, Value, Variables};
use agendum_store::{Rejection, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Runtime;
use crate::clock::later;
use crate::error::damaged;
use crate::{Refusal, Result};

const MAX_KEY_BYTES: usize = 512;

/// A request key whose request has not succeeded yet.
pub(crate) struct Keyed {
    key: Text,
    fingerprint: Vec<u8>,
    expires: Moment,
    /// For the idempotency keys of the request's handlers.
    pub(super) origin: String,
}

impl Keyed {
    pub(super) fn with_reply(&self, reply: &impl Serialize) -> Result<Request> {
        let reply = serde_json::to_vec(reply).map_err(damaged)?;
        Ok(Request { key: self.key.clone(), fingerprint: self.fingerprint.clone(), reply, expires: self.expires })
    }

    fn replay<T: DeserializeOwned>(&self, first: &Request) -> Result<T> {
        if first.fingerprint != self.fingerprint {
            return Err(Refusal::RequestKeyReused(self.key.clone()).into());
        }
        serde_json::from_slice(&first.reply).map_err(damaged)
    }
}

impl Runtime {
    /// Runs `body`, which commits the key with its reply, unless the key has been committed before.
    pub fn once<T: DeserializeOwned>(
        &self,
        key: &Text,
        Fingerprint(print): Fingerprint,
        body: impl FnOnce(Option<&Keyed>) -> Result<T>,
    ) -> Result<T> {
        if key.is_empty() || key.len() > MAX_KEY_BYTES {
            return Err(Refusal::Invalid(format!("a request key must have 1 to {MAX_KEY_BYTES} bytes")).into());
        }
        let keyed = Keyed {
            key: key.clone(),
            fingerprint: print.to_be_bytes().into(),
            expires: later(self.now(), self.settings.request_key_life).into(),
            origin: format!("request:{key}"),
        };
        if let Some(first) = self.store.request(key, self.now().into())? {
            return keyed.replay(&first);
        }
        body(Some(&keyed)).or_else(|error| match error.rejection() {
            Some(Rejection::RequestTaken(first)) => keyed.replay(first),
            // A twin of this request may have come first, and left it nothing to do.
            _ => self
                .store
                .request(key, self.now().into())
                .ok()
                .flatten()
                .map_or(Err(error), |first| keyed.replay(&first)),
        })
    }
}

/// A 128-bit FNV-1a hash of a request. The order of variables does not count.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(u128);

impl Fingerprint {
    const BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
    const PRIME: u128 = 0x0000000001000000000000000000013b;

    pub fn new() -> Self {
        Self(Self::BASIS)
    }

    pub fn with(mut self, part: impl Debug) -> Self {
        _ = write!(self, "{part:?};");
        self
    }

    pub fn variables(self, variables: &Variables) -> Self {
        let mut variables = variables.clone();
        sort(&mut variables);
        self.with(variables)
    }

    pub fn input(self, input: &Input) -> Self {
        let mut input = input.clone();
        sort_input(&mut input);
        self.with(input)
    }

    pub fn commands(self, commands: &[Command]) -> Self {
        commands.iter().cloned().fold(self, |print, mut command| {
            sort_command(&mut command);
            print.with(command)
        })
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl Write for Fingerprint {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(Self::PRIME));
        Ok(())
    }
}

fn sort_command(command: &mut Command) {
    match command {
        Command::Task(_, TaskAction::Resolve(input) | TaskAction::Save(input) | TaskAction::Complete(input))
        | Command::Worker(_, _, WorkerAction::Complete(input))
        | Command::Trigger(_, input)
        | Command::Message(_, input) => sort_input(input),
        Command::Approval(_, request) => sort_input(&mut request.input),
        Command::Task(_, TaskAction::Raise(BusinessError { variables, .. }))
        | Command::Worker(_, _, WorkerAction::Raise(BusinessError { variables, .. }))
        | Command::Instance(_, InstanceAction::EvaluateConditions(variables))
        | Command::Signal(_, variables)
        | Command::SetVariables(_, variables, _) => sort(variables),
        _ => {}
    }
}

fn sort_input(Input { variables, local, transient, form, .. }: &mut Input) {
    [variables, local, transient].into_iter().for_each(sort);
    form.iter_mut().for_each(|fields| fields.sort());
}

fn sort(variables: &mut Variables) {
    let mut entries: Vec<_> = std::mem::take(variables).into_iter().collect();
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    for (_, value) in &mut entries {
        if let Value::Map(map) = value {
            sort(Arc::make_mut(map));
        }
    }
    variables.extend(entries);
}
