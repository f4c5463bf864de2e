//! Which step of a scenario does what one entry of the journal did.

use agendum_core::approval::Act;
use agendum_core::repair::RepairKind;
use agendum_core::{Delegation, Entry, Instance, JobChange, Task, Topic, Wait, Work};
use agendum_model::{NodeIx, NodeKind, OperationKind, Trigger};
use serde_json::{Map, Value as Json, json};

use super::stand_ins::way_taken;
use crate::api::Models;
use crate::{Ending, Engine, Event, InstanceChange, LocalId, Result, State, TaskChange, Text};

pub(super) enum Told {
    /// The last takes the variables.
    Steps(Vec<Map<String, Json>>),
    /// The engine ran a job, as the scenario's will.
    Job,
    /// Nothing that a scenario could tell, such as a comment or a lease.
    Aside,
    /// What it was.
    Unknown(&'static str),
}

struct Teller<'t> {
    engine: &'t Engine,
    /// As it was before the entry.
    state: &'t State,
    models: Models,
    entry: &'t Entry,
}

pub(super) fn tell(engine: &Engine, state: &State, entry: &Entry) -> Result<Told> {
    if entry.is_adoption() {
        return Ok(Told::Unknown("an import"));
    }
    let teller = Teller { engine, state, models: engine.models_of(state)?, entry };
    if let Some(Event::InstanceStarted { id: LocalId::ROOT, instance }) = entry.events.first() {
        return teller.start(instance);
    }
    let sets_variables = entry.events.iter().any(|event| matches!(event, Event::VariableSet { .. }));
    Ok(match entry.events.iter().find_map(|event| teller.by_event(event)) {
        Some(told) => told,
        None if sets_variables => teller.step(json!({ "set": {} })),
        None => Told::Aside,
    })
}

impl Teller<'_> {
    /// Drops the keys that are null, and adds the acting user.
    fn fields(&self, step: Json) -> Map<String, Json> {
        let Json::Object(mut fields) = step else { return Map::new() };
        fields.retain(|_, value| !value.is_null());
        fields.entry("as").or_insert(json!(self.entry.actor));
        fields.retain(|_, value| !value.is_null());
        fields
    }

    fn step(&self, step: Json) -> Told {
        Told::Steps(vec![self.fields(step)])
    }

    fn node_id(&self, instance: LocalId, node: NodeIx) -> Option<&Text> {
        Some(&self.models.get(&instance)?[node].id)
    }

    fn key(&self, instance: LocalId) -> Option<&Text> {
        self.node_id(instance, NodeIx::PROCESS)
    }

    fn start(&self, instance: &Instance) -> Result<Told> {
        let model = self.engine.model(instance.definition)?;
        let is_start_task =
            |event: &Event| matches!(event, Event::TaskCreated { task, .. } if task.node == instance.start_node);
        Ok(match model[instance.start_node].trigger().filter(|_| model.initial() != Some(instance.start_node)) {
            None => self.step(json!({
                "start": model.key(),
                "businessKey": instance.business_key,
                "department": instance.department,
                "startTask": self.entry.events.iter().any(is_start_task).then_some(true),
            })),
            Some(Trigger::Message(name)) => self.step(json!({ "message": name.source() })),
            Some(Trigger::Signal(signal)) => self.step(json!({ "signal": signal.name.source() })),
            Some(_) => Told::Unknown("a start by a timer or a condition"),
        })
    }

    /// `None` if this event does not show what the command was.
    fn by_event(&self, event: &Event) -> Option<Told> {
        let tables = self.state.tables();
        match event {
            Event::Repaired(repair) if repair.kind == RepairKind::Move => Some(Told::Unknown("a move of tokens")),
            Event::Repaired(repair) if repair.kind == RepairKind::Migrate => Some(Told::Unknown("a migration")),
            Event::Acted(act) if act.rule.is_none() => self.approval(act),
            Event::TaskEnded { task, ending: Ending::Completed, .. } => self.completion(*task),
            Event::TaskChanged { task, change } => self.change_of_task(*task, change),
            Event::JobEnded { job, ending: Ending::Cancelled(_) } if tables.jobs.contains(job) => {
                Some(Told::Unknown("a dropped job"))
            }
            Event::JobEnded { job, ending: ending @ (Ending::Completed | Ending::Failed(_)) } => {
                let job = tables.jobs.get(job)?;
                let node = self.node_id(job.instance, job.node);
                Some(match (&job.work, ending) {
                    (Work::Worker(_), Ending::Failed(code)) => self.step(json!({ "raise": node, "error": code })),
                    (Work::Worker(_), _) => self.step(json!({ "trigger": node })),
                    _ if job.is_incident() => self.step(json!({ "retry": node })),
                    _ if job.due > self.entry.at => Told::Unknown("a job that was run before its time"),
                    _ => Told::Job,
                })
            }
            Event::JobChanged { job, change } => self.change_of_job(*job, change),
            Event::Caught { token, node } => self.catch(*token, *node),
            Event::Waits { token, wait: None } | Event::Opened { token, .. } | Event::Left { token } => {
                self.trigger(*token)
            }
            Event::InstanceChanged { instance, change: InstanceChange::Suspended(is_suspended) } => {
                Some(self.step(json!({ if *is_suspended { "suspend" } else { "resume" }: self.key(*instance) })))
            }
            Event::TaskEnded { ending: Ending::Cancelled(_), .. }
            | Event::TokenEnded { ending: Ending::Cancelled(_), .. }
            | Event::InstanceEnded { ending: Ending::Cancelled(_), .. } => {
                let cancelled = self.entry.events.iter().rev().find_map(|event| match event {
                    Event::InstanceEnded { instance, ending: Ending::Cancelled(_), .. } => self.key(*instance),
                    _ => None,
                });
                Some(cancelled.map_or(Told::Unknown("a cancelled task"), |key| self.step(json!({ "cancel": key }))))
            }
            Event::TokenCreated { .. } => {
                Some(self.added_task().unwrap_or(Told::Unknown("a step that was started on request")))
            }
            Event::InstanceEnded { instance, .. } => Some(self.step(json!({ "finish": self.key(*instance) }))),
            Event::Moved { .. } | Event::TokenEnded { .. } => Some(Told::Unknown("a move of tokens")),
            _ => None,
        }
    }

    /// The keys that pick a task: the oldest that fits is meant.
    fn on_task(&self, action: &str, id: LocalId) -> Option<(&Task, Json)> {
        let tasks = &self.state.tables().tasks;
        let task = tasks.get(&id)?;
        let older: Vec<_> = tasks
            .iter()
            .take_while(|(other, _)| **other < id)
            .map(|(_, it)| it)
            .filter(|it| self.node_id(it.instance, it.node) == self.node_id(task.instance, task.node))
            .collect();
        let step = json!({
            action: self.node_id(task.instance, task.node),
            "assignee": task.assignee.as_ref().filter(|_| older.iter().any(|it| it.assignee != task.assignee)),
            "task": task.name.as_ref().filter(|_| older.iter().any(|it| it.name != task.name)),
        });
        Some((task, step))
    }

    fn completion(&self, id: LocalId) -> Option<Told> {
        let (task, mut step) = self.on_task("complete", id)?;
        step["transition"] = json!(way_taken(&self.models[&task.instance], task.token, &self.entry.events));
        Some(self.step(step))
    }

    fn change_of_task(&self, id: LocalId, change: &TaskChange) -> Option<Told> {
        let all = || self.entry.events.iter();
        // Listeners change a task while it is completed, and approvals say for themselves what they were.
        if all().any(|event| matches!(event, Event::TaskEnded { .. } | Event::Acted(_))) {
            return None;
        }
        let TaskChange::Assignee(holder) = change else { return None };
        let delegation = all().find_map(|event| match event {
            Event::TaskChanged { change: TaskChange::Delegation(delegation), .. } => *delegation,
            _ => None,
        });
        let with = |action, key: &str, user: &Option<Text>| {
            let (_, mut step) = self.on_task(action, id)?;
            step[key] = json!(user);
            Some(self.fields(step))
        };
        let is_held = self.state.tables().tasks.get(&id)?.assignee.is_some();
        Some(Told::Steps(match delegation {
            Some(Delegation::Pending) => vec![with("delegate", "to", holder)?],
            Some(Delegation::Resolved) => vec![with("resolve", "to", &None)?],
            None => {
                let mut claim = holder.as_ref().and_then(|_| with("claim", "as", holder));
                claim.iter_mut().for_each(|claim| drop(claim.shift_remove("assignee")));
                with("unclaim", "to", &None).filter(|_| is_held).into_iter().chain(claim).collect()
            }
        }))
    }

    fn change_of_job(&self, id: LocalId, change: &JobChange) -> Option<Told> {
        let job = self.state.tables().jobs.get(&id)?;
        let (node, is_workers) = (self.node_id(job.instance, job.node), matches!(job.work, Work::Worker(_)));
        match change {
            // A worker's failure matters only if it makes an incident.
            JobChange::Failed { error, attempts_left: 0, .. } if is_workers => {
                Some(self.step(json!({ "fail": node, "error": error, "retries": 0 })))
            }
            JobChange::Failed { .. } if !is_workers => Some(Told::Job),
            JobChange::Rescheduled { attempts_left: 1.., .. } | JobChange::Attempts(1..) if job.is_incident() => {
                Some(self.step(json!({ "retry": node })))
            }
            JobChange::Rescheduled { .. } if !is_workers => Some(Told::Unknown("a job that was given another time")),
            _ => None,
        }
    }

    fn catch(&self, token: LocalId, node: NodeIx) -> Option<Told> {
        let tables = self.state.tables();
        let subscription = tables.subscriptions.iter().find(|(_, it)| (it.token, it.node) == (token, node));
        Some(match subscription.map(|(_, subscription)| &subscription.topic) {
            Some(Topic::Message(name)) => self.step(json!({ "message": name })),
            Some(Topic::Signal(name) | Topic::InstanceSignal(name)) => self.step(json!({ "signal": name })),
            Some(Topic::Condition) => self.step(json!({ "set": {} })),
            None => {
                let raised = self.entry.events.iter().find_map(|event| match event {
                    Event::TaskEnded { task, ending: Ending::Failed(code), .. } => {
                        Some((tables.tasks.get(task)?, code))
                    }
                    _ => None,
                });
                match raised {
                    Some((task, code)) => {
                        self.step(json!({ "raise": self.node_id(task.instance, task.node), "error": code }))
                    }
                    None => self.trigger(token)?,
                }
            }
        })
    }

    fn trigger(&self, id: LocalId) -> Option<Told> {
        let token = self.state.tables().tokens.get(&id)?;
        let model = &self.models[&token.instance];
        // A chart's task runs its actions before it ends.
        let completed = self.entry.events.iter().find_map(|event| match event {
            Event::TaskEnded { task, ending: Ending::Completed, .. } => self.completion(*task),
            Event::Moved { .. } => Some(Told::Aside),
            _ => None,
        });
        match completed {
            Some(completion @ Told::Steps(_)) => Some(completion),
            _ if token.wait == Some(Wait::Trigger) || model.chart().is_some() => Some(self.step(json!({
                "trigger": model[token.node].id,
                "transition": way_taken(model, id, &self.entry.events),
            }))),
            _ => None,
        }
    }

    /// A task of a free flow, whose step is only a pattern.
    fn added_task(&self) -> Option<Told> {
        let created = self.entry.events.iter().filter_map(|event| match event {
            Event::TaskCreated { task, .. } => Some(task),
            _ => None,
        });
        let task = created
            .into_iter()
            .next()
            .filter(|_| self.models.get(&LocalId::ROOT).is_some_and(|it| it.flows.is_empty()))?;
        let candidates = self.entry.events.iter().filter_map(|event| match event {
            Event::Linked {
                link: crate::Link { role: crate::Role::Candidate, party: crate::Party::User(user) },
                ..
            } => Some(user.as_str()),
            Event::TaskChanged { change: TaskChange::Assignee(user), .. } => user.as_deref(),
            _ => None,
        });
        let actors: Vec<_> = task.assignee.as_deref().into_iter().chain(candidates).collect();
        Some(self.step(json!({ "addTask": task.name, "assignee": (!actors.is_empty()).then(|| actors.join(",")) })))
    }

    /// Whoever acted for another is written as that other, since the scenario knows of no proxies or accounts.
    fn approval(&self, act: &Act) -> Option<Told> {
        use OperationKind::*;
        let (key, node) = (self.key(act.instance), act.node.and_then(|node| self.node_id(act.instance, node)));
        let on_seat = |action, extra: Json| {
            let (_, mut step) = self.on_task(action, act.task?)?;
            extra.as_object().into_iter().flatten().for_each(|(key, value)| step[key] = value.clone());
            Some(step)
        };
        let mut step = match act.operation {
            Reject | Return if self.is_coded(act) => return self.completion(act.task?),
            Approve => on_seat("approve", Json::Null)?,
            Reject => on_seat("reject", Json::Null)?,
            Abstain => on_seat("abstain", Json::Null)?,
            Resubmit => on_seat("resubmit", Json::Null)?,
            Resolve => on_seat("resolveSeat", Json::Null)?,
            Transfer => on_seat("transfer", json!({ "to": act.people.first() }))?,
            Delegate => on_seat("delegateSeat", json!({ "to": act.people.first() }))?,
            Return => {
                let model = self.models.get(&LocalId::ROOT)?;
                let is_start =
                    |id: &str| model.find(id).is_some_and(|node| matches!(model[node].kind, NodeKind::Start(_)));
                let to = act.targets.first().filter(|_| act.targets.len() == 1);
                let to = to.map(|id| if is_start(id) { "starter" } else { id.as_str() });
                let mode = if act.because.is_some() { Some("continue") } else { act.manner.as_deref() };
                on_seat("return", json!({ "to": to, "mode": mode }))?
            }
            AddSign => {
                let mode = self.entry.events.iter().find_map(|event| match event {
                    Event::BallotSet { ballot, .. } if ballot.serves.is_some() => Some(ballot.rule.mode),
                    _ => None,
                });
                on_seat("addSign", json!({ "users": act.people, "position": act.manner, "mode": mode }))?
            }
            Withdraw => json!({ "withdraw": node }),
            RemoveSign => json!({ "removeSign": node, "assignee": act.people.first() }),
            Assign => json!({ "assignSeats": node, "users": act.people }),
            Cancel => json!({ "cancelRequest": key }),
            Recall => json!({ "recall": key }),
            Urge => json!({ "urge": key }),
            Copy => json!({ "copy": key, "users": act.people }),
            Remind | Escalate | Skip => return None,
        };
        (step["as"], step["comment"]) = (json!(act.on_behalf_of), json!(act.comment));
        Some(self.step(step))
    }

    /// Whether the act was a completion whose variables stood for it.
    fn is_coded(&self, act: &Act) -> bool {
        let Some(NodeKind::User(task)) = act.node.map(|node| &self.models[&act.instance][node].kind) else {
            return false;
        };
        let is_code = |name: &Text| task.coded_answers.iter().any(|coded| coded.variable == *name);
        self.entry.events.iter().any(|event| matches!(event, Event::VariableSet { name, .. } if is_code(name)))
    }
}
