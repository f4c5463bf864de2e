//! What the present stays of an adopted family wait for.

use agendum_expr::{Text, Value};
use agendum_model::time::{Recurrence, TimerKind};
use agendum_model::{NodeKind, Reach, ScopeKind, Timer, Trigger};

use super::{Chore, Done, Listening, Standing, Stay, Teller, Toil, node_at};
use crate::migration::is_interrupted;
use crate::step::{ATTEMPTS, At};
use crate::{Deed, Event, Held, Job, Kind, LocalId, Moment, Result, Subscription, Topic, Wait, Work};

impl<'a> Teller<'_, 'a> {
    pub(super) fn wait(&mut self, index: usize) -> Result<()> {
        let (stay, at) = (&self.stays[index], self.at(index)?);
        stay.subscriptions.iter().try_for_each(|listening| self.subscribe(at, listening))?;
        stay.jobs.iter().try_for_each(|chore| self.create_job(at, stay, chore))?;
        let owner = if at.is_whole() { at.scope() } else { at.token };
        stay.deeds.iter().try_for_each(|done| self.remember(index, at, owner, done))?;
        if stay.jobs.iter().any(|chore| matches!(chore.work, Toil::Enter | Toil::Leave(_))) {
            return Ok(());
        }
        self.arm_conditions(at)?;
        match self.wait_of(at, stay)? {
            Some(wait) => self.step.emit(Event::Waits { token: at.token, wait: Some(wait) }),
            None => Ok(()),
        }
    }

    /// Refuses a token that nothing could ever move on.
    fn wait_of(&self, at: At<'a>, stay: &Stay) -> Result<Option<Wait>> {
        let has = |kind| self.step.state.owned(at.token, kind).next().is_some();
        let lack = match &at.node.kind {
            _ if stay.standing != Standing::Inside => "has no job to move it on",
            _ if at.is_whole() && has(Kind::Child) => return Ok(None),
            _ if at.is_whole() => "has no round that runs",
            NodeKind::Parallel | NodeKind::Inclusive(_) => return Ok(Some(Wait::Join)),
            NodeKind::Service(_) if stay.jobs.iter().any(|job| matches!(job.work, Toil::Worker(_))) => return Ok(None),
            NodeKind::Receive(None) | NodeKind::Service(_) => return Ok(Some(Wait::Trigger)),
            NodeKind::Throw(_) if has(Kind::Child) => return Ok(Some(Wait::Compensation)),
            NodeKind::Scope(scope) if has(Kind::Child) || matches!(scope.kind, ScopeKind::AdHoc(_)) => return Ok(None),
            NodeKind::Scope(_) => "has nothing that runs inside it",
            NodeKind::User(_) if !has(Kind::Task) => "has no open task",
            NodeKind::Call(_) if !has(Kind::Callee) => "has no called instance that runs",
            NodeKind::Worker(_) if !has(Kind::Job) => "has no job for a worker",
            NodeKind::User(_) | NodeKind::Call(_) | NodeKind::Worker(_) => return Ok(None),
            NodeKind::Catch(_) | NodeKind::Receive(_) | NodeKind::Race => return Ok(None),
            _ => "is no place to wait",
        };
        Err(at.invalid(format_args!("a token is at `{}`, which {lack}", at.node.id)))
    }

    /// Not every engine keeps rows for these, and the model says all there is to say.
    fn arm_conditions(&mut self, at: At<'a>) -> Result<()> {
        let mut events = if at.is_round() { Vec::new() } else { at.node.boundaries.clone() };
        match &at.node.kind {
            _ if at.is_whole() => {}
            NodeKind::Scope(scope) if !is_interrupted(self.step, at) => events.extend(&scope.event_starts),
            NodeKind::Race => events.extend(at.node.outgoing.iter().map(|&flow| at.definition[flow].target)),
            _ => events.push(at.index),
        }
        events.retain(|&event| matches!(at.definition[event].trigger(), Some(Trigger::Condition(_))));
        events.retain(|&event| event != at.index || matches!(at.node.kind, NodeKind::Catch(_)));
        events.into_iter().try_for_each(|event| self.step.arm(at.on(event)))
    }

    fn subscribe(&mut self, at: At<'a>, Listening { node, name }: &Listening) -> Result<()> {
        let event = node_at(at, *node)?;
        let topic = match event.node.trigger() {
            Some(Trigger::Message(_)) => Topic::Message,
            Some(Trigger::Signal(signal)) if signal.reach == Reach::Instance => Topic::InstanceSignal,
            Some(Trigger::Signal(_)) => Topic::Signal,
            _ => return Err(event.invalid(format_args!("`{}` cannot wait for `{name}`", event.node.id))),
        };
        let subscription =
            Subscription { instance: at.instance, token: at.token, node: *node, topic: topic(name.clone()) };
        self.step.emit(Event::Subscribed { id: self.step.state.next_id(), subscription: Box::new(subscription) })
    }

    fn create_job(&mut self, at: At<'a>, stay: &Stay, chore: &Chore) -> Result<()> {
        let event = node_at(at, chore.node)?;
        let work = self.work(event, stay, chore)?;
        let work = work
            .ok_or_else(|| event.invalid(format_args!("job `{}` does not fit `{}`", chore.former_id, event.node.id)))?;
        let has_failed = chore.error.is_some() || chore.attempts_left == Some(0);
        let job = Box::new(Job {
            instance: at.instance,
            token: at.token,
            node: chore.node,
            work,
            due: chore.due,
            priority: chore.priority,
            attempts_left: chore.attempts_left.unwrap_or(ATTEMPTS),
            failures: has_failed.into(),
            error: chore.error.clone(),
            cause: has_failed.then(|| "failed-before-import".into()),
            holder: chore.holder.clone(),
            account: None,
            details: None,
            has_own_attempts: has_failed && chore.attempts_left.is_some(),
        });
        let id = self.step.state.next_id();
        self.former_ids.push((chore.former_id.clone(), id));
        self.step.emit(Event::JobCreated { id, job })
    }

    fn work(&mut self, at: At<'a>, stay: &Stay, chore: &Chore) -> Result<Option<Work>> {
        let owned = |kind| self.step.owned(at.token, kind).into_iter();
        Ok(match (&chore.work, &at.node.kind) {
            (Toil::Enter, _) => (stay.standing == Standing::Before && at.index == stay.node).then_some(Work::Enter),
            (Toil::Leave(flows), _) => {
                let are_own = flows.iter().flatten().all(|flow| at.node.outgoing.contains(flow));
                (are_own && at.index == stay.node).then(|| Work::Leave(flows.clone()))
            }
            (Toil::Timer { cycle }, _) if let Some(Trigger::Timer(timer)) = at.node.trigger() => {
                Some(Work::Timer(self.recurrence(at, timer, cycle.as_ref(), chore.due)?))
            }
            (Toil::Timeout { listener, cycle }, NodeKind::User(model))
                if let Some(((timer, _), task)) =
                    model.timeouts.get(*listener as usize).zip(owned(Kind::Task).next()) =>
            {
                let recurrence = self.recurrence(at, timer, cycle.as_ref(), chore.due)?;
                Some(Work::Timeout { task, listener: *listener, recurrence })
            }
            (Toil::Worker(topic), NodeKind::Worker(_) | NodeKind::Service(_)) => Some(Work::Worker(topic.clone())),
            (Toil::Deliver, _) => owned(Kind::Subscription)
                .find(|&id| self.step.subscription(id).is_ok_and(|subscription| subscription.node == at.index))
                .map(|subscription| Work::Deliver(subscription, Default::default())),
            _ => None,
        })
    }

    fn recurrence(
        &mut self,
        at: At<'a>,
        timer: &Timer,
        cycle: Option<&Text>,
        due: Moment,
    ) -> Result<Option<Recurrence>> {
        let Some(cycle) = cycle else { return Ok(None) };
        let end = timer.end.as_ref();
        if end.is_some_and(|end| end.names().into_iter().any(|name| self.step.host.has_bean(&name))) {
            return Err(at.invalid("only a bean can tell when this cycle ends, and none is called in an import"));
        }
        let end = end.map(|end| self.step.evaluate(at, end)).transpose()?;
        let (cycle, just_before) = (Value::Text(cycle.clone()), Moment(due.0.saturating_sub(1)).into());
        let schedule = self.step.calendar(at).schedule(TimerKind::Cycle, &cycle, end.as_ref(), just_before);
        Ok(schedule.map_err(|error| at.invalid(error))?.and_then(|schedule| schedule.recurrence))
    }

    fn remember(&mut self, scope: usize, at: At<'a>, owner: LocalId, done: &Done) -> Result<()> {
        let (id, node) = (self.step.state.next_id(), node_at(at, done.node)?.index);
        let stay = self.last_at(scope, node);
        let trail = stay.and_then(|stay| self.told[stay].exit);
        let locals = done.locals.iter().map(|(name, value)| (name.clone(), Held::Here(value.clone()))).collect();
        self.step.emit(Event::DeedDone { id, deed: Box::new(Deed { owner, node, locals, trail }) })?;
        done.inner.iter().try_for_each(|inner| self.remember(stay.unwrap_or(scope), at, id, inner))
    }
}
