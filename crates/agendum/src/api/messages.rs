//! Messages, which go to one receiver, and signals, which go to all.

use agendum_core::{Broadcast, Command, Id, Input};
use agendum_expr::{Text, Value, Variables};
use agendum_store::Consumed;

use crate::runtime::{Fingerprint, Keyed};
use crate::{
    Delivery, DeliveryId, Engine, Error, Is, Operation, Progress, Refusal, Result, Right, Start, StateRefusal,
    Subscription, SubscriptionQuery,
};

/// A message, and how to find its receiver. A `&str` is one with just a name.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Message {
    name: Text,
    tenant: Option<Text>,
    business_key: Option<Text>,
    instance: Option<Id>,
    matching: Variables,
    takes_oldest: bool,
    input: Input,
}

impl Message {
    /// A message with the name that the model gives it.
    pub fn named(name: impl Into<Text>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// For this tenant, and not for the instances without one.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        Self { tenant: super::start::tenant(tenant), ..self }
    }

    /// For an instance with this business key. One that the message starts gets the key.
    pub fn business_key(self, key: impl Into<Text>) -> Self {
        Self { business_key: Some(key.into()), ..self }
    }

    /// For this instance. The message then starts none.
    pub fn instance(self, instance: Id) -> Self {
        Self { instance: Some(instance), ..self }
    }

    /// For an instance whose process variable has this value.
    pub fn matching(mut self, variable: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.matching.insert(variable, value);
        self
    }

    /// If several receivers fit, takes the one that has waited longest instead of refusing.
    pub fn oldest(self) -> Self {
        Self { takes_oldest: true, ..self }
    }

    /// The payload.
    pub fn variables(self, input: impl Into<Input>) -> Self {
        Self { input: input.into(), ..self }
    }

    fn receivers(&self) -> SubscriptionQuery {
        let mut query = SubscriptionQuery::new().message(&self.name);
        if let Some(instance) = self.instance {
            query = query.instance(instance);
        }
        if self.tenant.is_some() || self.instance.is_none() {
            query = query.tenant(self.tenant.clone().unwrap_or_default());
        }
        if let Some(key) = &self.business_key {
            query = query.business_key(key);
        }
        self.matching.iter().fold(query, |query, (name, value)| query.variable(name, Is::Equal(value.clone())))
    }

    fn start(&self) -> Start {
        let start = Start::message(&self.name).tenant(self.tenant.clone().unwrap_or_default());
        let start = start.variables(self.input.variables.clone()).transient(self.input.transient.clone());
        self.business_key.iter().fold(start, Start::business_key)
    }

    fn describe(&self, print: Fingerprint) -> Fingerprint {
        let print = print.with((&self.name, &self.tenant, &self.business_key, self.takes_oldest)).id(self.instance);
        print.variables(&self.matching).input(&self.input)
    }
}

impl From<&str> for Message {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

/// A signal. A `&str` is one with just a name.
#[derive(Clone, Debug)]
#[must_use]
pub struct Signal(pub(crate) Broadcast);

impl Signal {
    /// A signal with the name that the model gives it.
    pub fn named(name: impl Into<Text>) -> Self {
        Self(Broadcast { signal: name.into(), variables: Variables::new(), tenant: None, business_key: None })
    }

    /// For this tenant, and not for the instances without one.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        Self(Broadcast { tenant: super::start::tenant(tenant), ..self.0 })
    }

    /// The payload.
    pub fn variables(self, variables: Variables) -> Self {
        Self(Broadcast { variables, ..self.0 })
    }

    /// The business key of the instances that it starts.
    pub fn business_key(self, key: impl Into<Text>) -> Self {
        Self(Broadcast { business_key: Some(key.into()), ..self.0 })
    }
}

impl From<&str> for Signal {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}

/// Messages and signals. Neither is kept for a receiver that comes later.
impl Engine {
    /// Hands a message to the instance that waits for it or, if none does, starts the process that begins with it.
    pub fn correlate(&self, message: impl Into<Message>) -> Result<Progress> {
        let mut message = message.into();
        message.tenant = self.tenant_for(message.tenant.as_deref())?;
        let operation = Operation { subject: Some(&message.name), ..Operation::needing(Right::Drive, "correlate") };
        self.perform(operation, |print| message.describe(print), |key| self.run_correlation(key, &message))
    }

    /// Hands a message to one [subscription](Self::subscriptions).
    pub fn deliver_message(&self, subscription: Id, input: impl Into<Input>) -> Result<Progress> {
        self.command("deliver-message", subscription, &[Command::Message(subscription.local, input.into())])
    }

    /// Hands a signal to every instance and start event that listens, each in a command of its own.
    ///
    /// A receiver that fails does not fail this call. It gets the signal as a job, and in the end an incident.
    pub fn signal(&self, signal: impl Into<Signal>) -> Result<()> {
        let Signal(mut broadcast) = signal.into();
        broadcast.tenant = self.tenant_for(broadcast.tenant.as_deref())?;
        let Broadcast { signal, variables, tenant, business_key } = &broadcast;
        let operation = Operation { subject: Some(signal), ..Operation::needing(Right::Drive, "signal") };
        let describe = |print: Fingerprint| print.with((signal, tenant, business_key)).variables(variables);
        self.perform(operation, describe, |key| self.runtime.broadcast(&broadcast, key))
    }

    /// Signals that have yet to reach a receiver, oldest first. One stays here while the instance that it should
    /// start keeps failing.
    pub fn undelivered_signals(&self, limit: u32) -> Result<Vec<Delivery>> {
        self.require(Right::Administer)?;
        Ok(self.runtime.store.outbox(limit)?)
    }

    /// Gives up on an undelivered signal.
    pub fn discard_signal(&self, delivery: DeliveryId) -> Result<()> {
        self.perform_unkeyed(Operation::new("discard-signal"), || self.runtime.consume(&Consumed::Delivery(delivery)))
    }

    fn run_correlation(&self, key: Option<&Keyed>, message: &Message) -> Result<Progress> {
        let mut lost = None;
        while let Some(receiver) = self.receiver(message)? {
            match self.run_commands(key, receiver.id, &[Command::Message(receiver.id.local, message.input.clone())]) {
                // Something else reached it first.
                Err(error) if error.is_gone() && lost != Some(receiver.id) => lost = Some(receiver.id),
                result => return result,
            }
        }
        let nobody = || Refusal::Missing(format!("instance or start event that waits for message `{}`", message.name));
        if message.instance.is_some() {
            return Err(nobody().into());
        }
        self.run_start(key, &message.start(), |_| Ok(())).map_err(|error| match error {
            Error::Refused(Refusal::Missing(_)) => nobody().into(),
            other => other,
        })
    }

    fn receiver(&self, message: &Message) -> Result<Option<Subscription>> {
        let mut active = self.subscriptions(message.receivers().active().limit(2))?.items;
        if active.len() > 1 && !message.takes_oldest {
            return Err(Refusal::Ambiguous(message.name.clone()).into());
        }
        if !active.is_empty() {
            return Ok(Some(active.swap_remove(0)));
        }
        let suspended = self.subscriptions(message.receivers().suspended().limit(1))?;
        suspended.first().map_or(Ok(None), |receiver| Err(StateRefusal::Suspended(receiver.instance).into()))
    }
}
