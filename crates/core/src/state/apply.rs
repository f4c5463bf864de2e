//! What each event does to the state. No definition is read here, so a journal folds without one.

use agendum_model::NodeIx;

use super::{Held, Instance, Kind, Purpose, State, Token, Wait};
use crate::{Ending, Event, InstanceChange, JobChange, LocalId};

/// An event names something that the state does not have: the journal or the snapshot is damaged.
#[derive(Clone, Debug, thiserror::Error)]
#[error("an event does not fit the state: {0:?}")]
pub struct Mismatch(Box<Event>);

impl State {
    /// The only way in which a state changes. It can be undone until the next commit.
    pub fn apply(&mut self, event: &Event) -> Result<(), Mismatch> {
        self.try_apply(event).ok_or_else(|| Mismatch(Box::new(event.clone())))
    }

    fn try_apply(&mut self, event: &Event) -> Option<()> {
        if let Some(id) = new_id(event) {
            self.next_id = self.next_id.max(id.0.checked_add(1)?);
        }
        let Self { tables, indexes, .. } = self;
        match event {
            Event::InstanceStarted { id, instance } => self.start_instance(*id, instance)?,
            Event::InstanceChanged { instance, change } => {
                let instance = tables.instances.get_mut(instance)?;
                match change.clone() {
                    InstanceChange::Suspended(suspended) => instance.suspended = suspended,
                    InstanceChange::Name(name) => instance.name = name,
                    InstanceChange::BusinessKey(key) => instance.business_key = key,
                    InstanceChange::Verdict(verdict) => instance.verdict = verdict,
                    InstanceChange::Urged(time) => instance.urged = Some(time),
                    InstanceChange::Material(from) => instance.material_change = Some(from),
                    InstanceChange::Irreversible => instance.is_irreversible = true,
                }
            }
            Event::InstanceEnded { instance, .. } => self.end_instance(*instance)?,

            &Event::TokenCreated { id, parent, node, purpose, trail } => {
                let Token { instance, frame, .. } = *tables.tokens.get(&parent)?;
                if frame.is_none() {
                    tables.tokens.get_mut(&parent)?.frame = Some(id);
                }
                tables.tokens.insert(id, Token { parent: Some(parent), purpose, ..new_token(instance, node, trail) });
                indexes.own(parent, Kind::Child, id);
            }
            &Event::Moved { token, to, flow } => {
                let token = tables.tokens.get_mut(&token)?;
                (token.node, token.via, token.frame, token.gathered) = (to, flow, None, None);
            }
            &Event::Entered { token, visit } => tables.tokens.get_mut(&token)?.visit = Some(visit),
            &Event::RoundsBegan { token, visit } => self.set_wait(token, Some(Wait::Rounds))?.visit = Some(visit),
            &Event::Waits { token, wait } => _ = self.set_wait(token, wait)?,
            &Event::Left { token } | &Event::Lifted { token, .. } => {
                tables.summonses.remove(&token);
                let token = self.set_wait(token, None)?;
                (token.visit, token.frame, token.gathered) = (None, None, None);
            }
            &Event::TokenEnded { token, into, .. } => self.end_token(token, into)?,

            Event::VariableSet { owner, name, value } => tables.variables.insert((*owner, name.clone()), value.clone()),
            Event::VariableRemoved { owner, name } => _ = tables.variables.remove(&(*owner, name.clone()))?,
            Event::LocalsDropped { owner } => self.drop_locals(*owner),

            Event::TaskCreated { id, task } => {
                tables.tasks.insert(*id, (**task).clone());
                indexes.own(task.token, Kind::Task, *id);
            }
            Event::TaskChanged { task, change } => change.apply_to(tables.tasks.get_mut(task)?),
            Event::TaskEnded { task: id, ending, by, verdict } => {
                let task = tables.tasks.remove(id)?.clone();
                indexes.disown(task.token, Kind::Task, *id);
                if *ending == Ending::Completed {
                    self.note_answer(*id, &task, by.clone(), *verdict)?;
                }
                self.drop_locals(*id);
                self.drop_links(*id);
                self.drop_marks(*id);
            }
            Event::Linked { owner, link } => tables.links.insert((*owner, link.clone()), ()),
            Event::Unlinked { owner, link } => _ = tables.links.remove(&(*owner, link.clone()))?,

            Event::JobCreated { id, job } => {
                tables.jobs.insert(*id, (**job).clone());
                job.owners().for_each(|owner| indexes.own(owner, Kind::Job, *id));
            }
            Event::JobChanged { job, change } => self.change_job(*job, change.clone())?,
            Event::JobEnded { job, .. } => {
                tables.jobs.remove(job)?.owners().for_each(|owner| indexes.disown(owner, Kind::Job, *job))
            }
            Event::Subscribed { id, subscription } => {
                tables.subscriptions.insert(*id, (**subscription).clone());
                indexes.own(subscription.token, Kind::Subscription, *id);
                indexes.topics.insert((subscription.topic.clone(), *id), ());
            }
            Event::Unsubscribed { subscription: id } => {
                let subscription = tables.subscriptions.remove(id)?;
                indexes.disown(subscription.token, Kind::Subscription, *id);
                indexes.topics.remove(&(subscription.topic.clone(), *id));
            }

            Event::DeedDone { id, deed } => {
                tables.deeds.insert(*id, (**deed).clone());
                indexes.own(deed.owner, Kind::Deed, *id);
            }
            &Event::DeedMoved { deed, owner } => {
                let previous = std::mem::replace(&mut tables.deeds.get_mut(&deed)?.owner, owner);
                indexes.disown(previous, Kind::Deed, deed);
                indexes.own(owner, Kind::Deed, deed);
            }
            Event::DeedDropped { deed } => indexes.disown(tables.deeds.remove(deed)?.owner, Kind::Deed, *deed),

            Event::Marked { owner, mark, value } if value.is_null() => _ = tables.marks.remove(&(*owner, mark.clone())),
            Event::Marked { owner, mark, value } => tables.marks.insert((*owner, mark.clone()), value.clone()),
            Event::Detached { instance } => self.detach(*instance)?,
            Event::Concluded { instance, conclusion } => {
                tables.instances.get_mut(instance)?.conclusion = Some(*conclusion);
            }

            Event::Superseded { waypoints } => waypoints.iter().for_each(|&id| tables.superseded.insert(id, ())),
            Event::Passed { id, waypoint, token } => {
                tables.trail.insert(*id, (**waypoint).clone());
                if let Some(token) = token {
                    tables.tokens.get_mut(token)?.trail = Some(*id);
                }
            }
            &Event::Framed { token, frame, gathered } => {
                let token = tables.tokens.get_mut(&token)?;
                (token.frame, token.gathered) = (Some(frame), gathered);
            }
            &Event::Gathered { token: id } => {
                let token = *tables.tokens.get(&id)?;
                self.gather(id, token.trail, token.parent)?;
            }
            Event::BallotSet { id, ballot } => self.set_ballot(*id, **ballot),
            Event::SeatSet { id, seat } => self.set_seat(*id, seat)?,
            Event::Summoned { token, summons } => tables.summonses.insert(*token, (**summons).clone()),

            Event::Migrated(migrated) => self.migrate(migrated)?,
            &Event::Reparented { token, parent } => self.reparent(token, parent)?,

            // These matter to history and to listeners alone.
            Event::Opened { .. } | Event::Closed { .. } | Event::Acted(_) | Event::Attached { .. } => {}
            Event::Dated { .. } | Event::Adopted(_) => {}
            Event::Enclosed { .. } | Event::Retracted { .. } | Event::Repaired(_) => {}
            Event::Caught { .. } | Event::Broadcast(_) | Event::Commented { .. } | Event::FormSubmitted { .. } => {}
        }
        Some(())
    }

    fn start_instance(&mut self, id: LocalId, instance: &Instance) -> Option<()> {
        let mut trail = None;
        if let Some(caller) = instance.caller {
            let call = self.tables.tokens.get_mut(&caller.token)?;
            (trail, call.frame) = (call.trail, Some(id));
            self.indexes.own(caller.token, Kind::Callee, id);
        }
        self.indexes.runs.insert((instance.definition, id), ());
        self.tables.instances.insert(id, instance.clone());
        self.tables.tokens.insert(id, Token { frame: Some(id), ..new_token(id, NodeIx::PROCESS, trail) });
        Some(())
    }

    fn end_instance(&mut self, id: LocalId) -> Option<()> {
        let instance = self.tables.instances.remove(&id)?;
        self.indexes.runs.remove(&(instance.definition, id));
        let caller = instance.caller.map(|caller| caller.token);
        if let Some(caller) = caller {
            self.indexes.disown(caller, Kind::Callee, id);
        }
        self.drop_links(id);
        self.end_token(id, caller)
    }

    fn end_token(&mut self, id: LocalId, into: Option<LocalId>) -> Option<()> {
        let token = *self.tables.tokens.remove(&id)?;
        self.indexes.forget_arrival(id, &token);
        if let Some(parent) = token.parent {
            self.indexes.disown(parent, Kind::Child, id);
        }
        self.drop_locals(id);
        self.drop_marks(id);
        self.tables.summonses.remove(&id);
        self.gather(id, if token.parent.is_some() { token.trail } else { token.gathered }, into)
    }

    fn detach(&mut self, id: LocalId) -> Option<()> {
        let instance = self.tables.instances.get_mut(&id)?;
        let caller = instance.caller.take()?;
        instance.former_caller = Some(caller);
        self.indexes.disown(caller.token, Kind::Callee, id);
        self.gather(id, self.tables.tokens.get(&id)?.gathered, Some(caller.token))
    }

    fn set_wait(&mut self, id: LocalId, wait: Option<Wait>) -> Option<&mut Token> {
        self.change_token(id, |token| token.wait = wait)?;
        self.tables.tokens.get_mut(&id)
    }

    fn change_job(&mut self, id: LocalId, change: JobChange) -> Option<()> {
        let job = self.tables.jobs.get_mut(&id)?;
        match change {
            JobChange::Failed { error, attempts_left, due, cause } => {
                (job.error, job.attempts_left, job.due, job.holder) = (Some(error), attempts_left, due, None);
                (job.account, job.details, job.has_own_attempts) = (None, None, true);
                (job.failures, job.cause) = (job.failures.saturating_add(1), cause);
            }
            JobChange::Rescheduled { attempts_left, due } => (job.attempts_left, job.due) = (attempts_left, due),
            JobChange::Leased { until, worker, account } => {
                (job.due, job.holder, job.account) = (until, worker, account)
            }
            JobChange::Explained(details) => job.details = Some(details),
            JobChange::Attempts(attempts) => (job.attempts_left, job.has_own_attempts) = (attempts, true),
            JobChange::Priority(priority) => job.priority = priority,
        }
        Some(())
    }

    fn drop_locals(&mut self, owner: LocalId) {
        let names: Vec<_> = self.locals(owner).map(|(name, _)| name.clone()).collect();
        for name in names {
            self.tables.variables.remove(&(owner, name));
        }
    }

    fn drop_marks(&mut self, owner: LocalId) {
        let marks: Vec<_> = self.marks(owner).map(|(mark, _)| mark.clone()).collect();
        for mark in marks {
            self.tables.marks.remove(&(owner, mark));
        }
    }

    fn drop_links(&mut self, owner: LocalId) {
        let links: Vec<_> = self.links(owner).cloned().collect();
        for link in links {
            self.tables.links.remove(&(owner, link));
        }
    }
}

fn new_token(instance: LocalId, node: NodeIx, trail: Option<LocalId>) -> Token {
    Token {
        instance,
        parent: None,
        node,
        purpose: Purpose::Flow,
        via: None,
        visit: None,
        wait: None,
        trail,
        frame: None,
        gathered: None,
    }
}

/// The id that an event uses up.
fn new_id(event: &Event) -> Option<LocalId> {
    match *event {
        Event::InstanceStarted { id, .. }
        | Event::TokenCreated { id, .. }
        | Event::Entered { visit: id, .. }
        | Event::RoundsBegan { visit: id, .. }
        | Event::VariableSet { value: Held::Apart(id), .. }
        | Event::TaskCreated { id, .. }
        | Event::JobCreated { id, .. }
        | Event::JobChanged { change: JobChange::Explained(id), .. }
        | Event::Subscribed { id, .. }
        | Event::DeedDone { id, .. }
        | Event::Attached { id, .. }
        | Event::Enclosed { id, .. }
        | Event::Passed { id, .. }
        | Event::BallotSet { id, .. }
        | Event::SeatSet { id, .. }
        | Event::Commented { id, .. } => Some(id),
        Event::Migrated(ref migrated) => Some(migrated.id),
        _ => None,
    }
}
