//! Arming catching events, and what happens when one fires.

use std::sync::Arc;

use agendum_expr::Variables;
use agendum_model::{Boundary, Cancellation, NodeIx, NodeKind, Placement, Reach, Trigger};

use super::cancel::Manner;
use super::{At, Exit, Op};
use crate::element::{race, scope};
use crate::{Ending, Event, Kind, LocalId, Purpose, Result, Step, Subscription, Topic, Work};

impl<'a> Step<'a> {
    /// Makes the token wait for the trigger of the node that it is seen at.
    pub(crate) fn arm(&mut self, at: At<'a>) -> Result<()> {
        let topic = match at.node.trigger() {
            Some(Trigger::Timer(timer)) => return self.start_timer(at, timer, Work::Timer),
            Some(Trigger::Message(name)) => Topic::Message(self.name(at, name)?),
            Some(Trigger::Signal(signal)) => match signal.reach {
                Reach::Tenant => Topic::Signal(self.name(at, &signal.name)?),
                Reach::Instance => Topic::InstanceSignal(self.name(at, &signal.name)?),
            },
            Some(Trigger::Condition(_)) => Topic::Condition,
            // These are looked for in the model when something is thrown.
            Some(Trigger::Error(_) | Trigger::Escalation(_) | Trigger::Cancel | Trigger::Compensation)
            | Some(Trigger::Link)
            | None => return Ok(()),
        };
        let subscription = Box::new(Subscription { instance: at.instance, token: at.token, node: at.index, topic });
        self.emit(Event::Subscribed { id: self.state.next_id(), subscription })
    }

    /// A repeated activity's boundary events belong to the whole.
    pub(crate) fn arm_boundaries(&mut self, at: At<'a>) -> Result<()> {
        at.node
            .boundaries
            .iter()
            .filter(|_| !at.is_round() && at.purpose != Purpose::Detour)
            .try_for_each(|&boundary| self.arm(at.on(boundary)))
    }

    pub(crate) fn disarm(&mut self, token: LocalId) -> Result<()> {
        self.disarm_where(token, |_| true)
    }

    /// Drops the token's jobs and subscriptions for the nodes that `is_meant` picks.
    pub(crate) fn disarm_where(&mut self, token: LocalId, is_meant: impl Fn(NodeIx) -> bool) -> Result<()> {
        for job in self.owned(token, Kind::Job) {
            if is_meant(self.job(job)?.node) {
                self.emit(Event::JobEnded { job, ending: Ending::Interrupted })?;
            }
        }
        for subscription in self.owned(token, Kind::Subscription) {
            if is_meant(self.subscription(subscription)?.node) {
                self.emit(Event::Unsubscribed { subscription })?;
            }
        }
        Ok(())
    }

    pub(crate) fn subscription(&self, id: LocalId) -> Result<&Subscription> {
        self.state.tables().subscriptions.get(&id).ok_or_else(|| self.not_found("subscription", id))
    }

    /// At the node that waits under this subscription, if it still does.
    pub(crate) fn at_subscription(&self, id: LocalId) -> Result<Option<At<'a>>> {
        let subscription = self.state.tables().subscriptions.get(&id);
        subscription.map(|subscription| Ok(self.at(subscription.token)?.on(subscription.node))).transpose()
    }

    pub(crate) fn subscribers_in(&self, instance: LocalId, topic: &Topic) -> Vec<LocalId> {
        let is_inside = |id: &LocalId| self.subscription(*id).is_ok_and(|found| found.instance == instance);
        self.state.subscribers(topic).filter(is_inside).collect()
    }

    pub(crate) fn plan_deliveries(&mut self, subscriptions: &[LocalId], variables: &Arc<Variables>) -> Result<()> {
        for &subscription in subscriptions {
            if let Some(at) = self.at_subscription(subscription)? {
                self.plan(at, Op::Deliver(subscription, variables.clone()));
            }
        }
        Ok(())
    }

    /// An earlier delivery may have cancelled the subscription; then this one lapses.
    pub(crate) fn deliver(&mut self, subscription: LocalId, variables: &Variables) -> Result<()> {
        let Some(at) = self.at_subscription(subscription)? else { return Ok(()) };
        let variables = self.select(at, variables.clone(), &at.node.payload)?;
        self.set_variables(at, variables, Placement::Nearest)?;
        self.fire(at, &Ending::Interrupted).map(drop)
    }

    /// The catching node that `at` is seen at has been triggered. Returns the token that goes on from it.
    pub(crate) fn fire(&mut self, at: At<'a>, ending: &Ending) -> Result<At<'a>> {
        self.emit(Event::Caught { token: at.token, node: at.index })?;
        let holder = self.at(at.token)?;
        match &at.node.kind {
            NodeKind::Boundary(boundary) => return self.fire_boundary(at, boundary, ending),
            NodeKind::Start(start) => return scope::start_event_subprocess(self, at, start, ending),
            _ if holder.index == at.index => {
                self.disarm_where(at.token, |node| node == at.index)?;
                race::cancel_rivals(self, holder)?;
                self.finish_visit(holder, Exit::AsModelled)?;
            }
            _ => race::decide(self, holder, at.index)?,
        }
        Ok(holder)
    }

    fn fire_boundary(&mut self, at: At<'a>, boundary: &Boundary, ending: &Ending) -> Result<At<'a>> {
        // The event may be declared further out than its activity, and then goes on from there.
        let mut victim = self.at(at.token)?;
        while let Some(parent) = victim.parent.filter(|_| victim.node.parent != at.node.parent) {
            victim = self.at(parent)?;
        }
        if victim.is_round() || victim.parent.is_none() {
            victim = self.at(if victim.is_round() { victim.scope() } else { at.token })?;
        }
        let successor = self.spawn(victim.scope(), at.index, Purpose::Flow, at.token)?;
        if boundary.interrupting && at.rules().cancellation == Cancellation::SparesInnerListeners {
            self.emit(Event::Entered { token: successor.token, visit: self.state.next_id() })?;
            self.complete_visit(successor)?;
            if self.token(victim.token)?.visit.is_some() {
                self.run_end_listeners(victim)?;
            }
            self.cancel_as(victim.token, ending, Manner::Silently)?;
            self.plan(successor, Op::Leave(Exit::AsModelled));
            return Ok(successor);
        }
        if boundary.interrupting {
            self.cancel(victim.token, ending)?;
        }
        self.plan(successor, Op::Arrive);
        Ok(successor)
    }
}
