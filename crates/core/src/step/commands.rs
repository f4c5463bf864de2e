//! From a command to the part of the core that carries it out.

use std::sync::Arc;

use agendum_expr::{Value, Variables};
use agendum_model::Placement;

use super::{At, Then};
use crate::chart;
use crate::element::{ad_hoc, condition, service, user_task, worker};
use crate::{
    Command, Enclosure, Ending, Event, InstanceAction, InstanceChange, LocalId, Party, Result, Step, TaskAction, Topic,
    Work,
};

impl Command {
    /// What the command is addressed to; a start has nothing yet.
    pub fn target(&self) -> Option<LocalId> {
        match self {
            Self::Start(_) => None,
            Self::Signal(subscriptions, _) | Self::SignalLater(subscriptions, _) => subscriptions.first().copied(),
            Self::Instance(id, _)
            | Self::Task(id, _)
            | Self::Job(id, _)
            | Self::Worker(id, ..)
            | Self::Trigger(id, _)
            | Self::Message(id, _)
            | Self::SetVariables(id, ..)
            | Self::RemoveVariables(id, ..)
            | Self::Link(id, _)
            | Self::Unlink(id, _)
            | Self::Comment { on: id, .. }
            | Self::Attach(id, _)
            | Self::Retract { on: id, .. }
            | Self::Approval(id, _)
            | Self::StartAdHoc(id, ..)
            | Self::Steer(id, _)
            | Self::Repair(id, _)
            | Self::CompleteAdHoc(id) => Some(*id),
        }
    }

    /// Whether it can move or remove tokens, which must not happen under a running handler's feet.
    pub(crate) fn moves_tokens(&self) -> bool {
        !matches!(
            self,
            Self::Steer(..)
                | Self::SetVariables(..)
                | Self::RemoveVariables(..)
                | Self::Link(..)
                | Self::Unlink(..)
                | Self::Comment { .. }
                | Self::Attach(..)
                | Self::Retract { .. }
                | Self::Instance(_, InstanceAction::Change(InstanceChange::Name(_) | InstanceChange::BusinessKey(_)))
                | Self::Task(_, TaskAction::Change(_) | TaskAction::Claim(_) | TaskAction::Unclaim)
                | Self::Task(_, TaskAction::Delegate(_) | TaskAction::Resolve(_) | TaskAction::Save(_))
        )
    }
}

impl<'a> Step<'a> {
    /// Does what the command asks at once, and leaves the moves that follow on the agenda.
    pub(crate) fn dispatch(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Start(_) if self.state.next_id() != LocalId::ROOT => {
                Err(self.wrong_state(LocalId::ROOT, "has already been started"))
            }
            Command::Start(start) => self.start_instance(*start, None).map(drop),
            Command::Instance(id, action) => self.manage_instance(id, action),
            Command::Task(id, action) => {
                self.on_active(self.at_task(id)?, |step, at| user_task::act(step, at, id, action))
            }
            Command::Job(id, action) => self.manage_job(id, action),
            Command::Worker(job, name, action) => worker::act(self, job, name, action),
            Command::Trigger(token, input) => {
                self.on_active(self.at(token)?, |step, at| service::resume(step, at, input))
            }
            Command::Message(id, mut input) => {
                if !matches!(self.subscription(id)?.topic, Topic::Message(_)) {
                    return Err(self.wrong_state(id, "does not wait for a message"));
                }
                self.on_active(self.at(self.subscription(id)?.token)?, |step, at| {
                    let variables = std::mem::take(&mut input.variables);
                    step.accept(at, input)?;
                    crate::approval::trail::work(step, at.on(step.subscription(id)?.node))?;
                    step.deliver(id, &variables)
                })
            }
            Command::Signal(subscriptions, variables) => self.signal(subscriptions, variables),
            Command::SignalLater(subscriptions, variables) => self.signal_later(&subscriptions, &variables),
            Command::SetVariables(owner, variables, placement) => {
                self.on_active(self.at_owner(owner)?, |step, at| step.set_variables(at, variables, placement))
            }
            Command::RemoveVariables(owner, names, placement) => self.on_active(self.at_owner(owner)?, |step, at| {
                names.into_iter().try_for_each(|name| step.remove_variable(at, name, placement))
            }),
            Command::Link(owner, link) => self.on_active(self.at_task_or_instance(owner)?, |step, at| {
                if let (Party::User(user), Some(_)) = (&link.party, at.task) {
                    step.involve(at.instance, user)?;
                }
                step.link(owner, link)
            }),
            Command::Unlink(owner, link) => {
                self.on_active(self.at_task_or_instance(owner)?, |step, _| step.unlink(owner, link))
            }
            Command::Comment { on, text, kind } => self.on_active(self.at_task_or_instance(on)?, |step, _| {
                step.emit(Event::Commented { id: step.state.next_id(), on, text, kind })
            }),
            Command::Attach(on, enclosure) => self.on_active(self.at_task_or_instance(on)?, |step, _| {
                let Enclosure { label, bytes } = *enclosure;
                let (id, size) = (step.state.next_id(), bytes.as_ref().map(|bytes| bytes.len() as u64));
                bytes.map(|bytes| step.store_apart(&label.name, Value::Bytes(bytes))).transpose()?;
                step.emit(Event::Enclosed { id, on, label: Box::new(label), size })
            }),
            Command::Retract { on, id } => {
                self.on_active(self.at_task_or_instance(on)?, |step, _| step.emit(Event::Retracted { id }))
            }
            Command::StartAdHoc(token, node, locals) => {
                self.on_active(self.at(token)?, |step, at| ad_hoc::start(step, at, &node, locals))
            }
            Command::Approval(id, request) => crate::approval::perform(self, id, *request),
            Command::Steer(id, steering) => chart::steer(self, id, steering),
            Command::Repair(id, repair) => crate::repair::perform(self, id, *repair),
            Command::CompleteAdHoc(token) => self.on_active(self.at(token)?, ad_hoc::complete),
        }
    }

    /// Does work that a suspended instance refuses, and that the model's catchers guard.
    pub(crate) fn on_active(&mut self, at: At<'a>, work: impl FnOnce(&mut Self, At<'a>) -> Result<()>) -> Result<()> {
        self.require_active(at.instance)?;
        self.guarded(at, |step| work(step, at))
    }

    pub(crate) fn at_task_or_instance(&self, id: LocalId) -> Result<At<'a>> {
        match self.instance(id) {
            Ok(_) => self.at(id),
            Err(_) => self.at_task(id).map_err(|_| self.not_found("running instance or open task", id)),
        }
    }

    fn manage_instance(&mut self, id: LocalId, action: InstanceAction) -> Result<()> {
        let suspended = self.instance(id)?.suspended;
        let root = self.at(id)?;
        match action {
            InstanceAction::Change(InstanceChange::Suspended(wanted)) if wanted == suspended => Ok(()),
            InstanceAction::Change(change) => self.emit(Event::InstanceChanged { instance: id, change }),
            InstanceAction::Cancel(reason) => {
                let caller = self.above(root)?;
                caller.map_or(Ok(()), |caller| self.require_active(caller.instance))?;
                self.cancel(id, &Ending::Cancelled(reason))?;
                caller.map_or(Ok(()), |caller| self.guarded(caller, |step| step.go_on(caller, Then::LEAVE)))
            }
            InstanceAction::EvaluateConditions(variables) => self.on_active(root, |step, root| {
                step.set_variables(root, variables, Placement::Nearest)?;
                condition::test_all(step, id)
            }),
        }
    }

    /// A suspended receiver gets the signal once it is resumed.
    pub(crate) fn signal(&mut self, subscriptions: Vec<LocalId>, variables: Variables) -> Result<()> {
        let is_suspended =
            |id: &LocalId| self.subscription(*id).is_ok_and(|s| self.require_active(s.instance).is_err());
        let (later, now): (Vec<_>, Vec<_>) = subscriptions.into_iter().partition(is_suspended);
        self.signal_later(&later, &variables)?;
        self.plan_deliveries(&now, &Arc::new(variables))
    }

    pub(crate) fn signal_later(&mut self, subscriptions: &[LocalId], variables: &Variables) -> Result<()> {
        for &subscription in subscriptions {
            if let Some(at) = self.at_subscription(subscription)? {
                self.create_job(at, Work::Deliver(subscription, variables.clone()), self.now())?;
            }
        }
        Ok(())
    }
}
