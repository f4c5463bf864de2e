//! An instance as it was after any command.

use agendum_core::{Entry, Event, FamilyId, Held, Hold, Id, LocalId, State};
use agendum_expr::{Text, Time, Value, Variables};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use super::tokens_in;
use crate::error::{damaged, not_found};
use crate::{DefinitionId, Engine, Refusal, Result, Token};

/// One command on an instance, on those that called it, or on those that they called.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Revision {
    /// Counted from 1, which is the start.
    pub number: u64,
    /// When it ran.
    #[schemars(with = "Time")]
    pub at: Timestamp,
    /// The acting user.
    pub by: Option<Text>,
    /// The ids of the nodes that tokens entered, in order.
    pub entered: Vec<Text>,
}

/// An instance after one command.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct InstanceAt {
    /// The instance.
    pub instance: Id,
    /// The definition that it ran then.
    pub definition: DefinitionId,
    /// That command.
    pub revision: Revision,
    /// How many commands there have been by now.
    pub revisions: u64,
    /// Whether it had ended.
    pub ended: bool,
    /// Whether it was suspended.
    pub suspended: bool,
    /// As [`Engine::tokens`] gave them.
    pub tokens: Vec<Token>,
    /// The open tasks of the same instances.
    pub tasks: Vec<TaskAt>,
    /// Its process variables, as far as the acting user may see them.
    pub variables: Variables,
}

/// An open task, as it was.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct TaskAt {
    /// The task.
    pub id: Id,
    /// The instance that it belongs to.
    pub instance: Id,
    /// The id of its node.
    pub node: Text,
    /// Its name.
    pub name: Option<Text>,
    /// Who held it.
    pub assignee: Option<Text>,
    /// Who had lent it.
    pub owner: Option<Text>,
    /// When it was due.
    #[schemars(with = "Option<Time>")]
    pub due: Option<Timestamp>,
    /// Why it could not be answered.
    pub hold: Option<Hold>,
}

/// Looking back.
impl Engine {
    /// The commands on an instance, on those that called it and on those that they called, oldest first.
    pub fn revisions(&self, instance: Id) -> Result<Vec<Revision>> {
        let mut past = Past::new(self, instance);
        (1..).zip(&self.whole_journal(instance)?).map(|(number, entry)| past.fold(number, entry)).collect()
    }

    /// An instance as it was after one of its [revisions](Self::revisions).
    pub fn instance_at(&self, instance: Id, revision: u64) -> Result<InstanceAt> {
        let (journal, mut past) = (self.whole_journal(instance)?, Past::new(self, instance));
        let revisions = journal.len() as u64;
        if !(1..=revisions).contains(&revision) {
            let problem = format!("instance {instance} has the revisions 1 to {revisions}, and not {revision}");
            return Err(Refusal::Invalid(problem).into());
        }
        let mut last = None;
        for (number, entry) in (1..=revision).zip(&journal) {
            last = Some(past.fold(number, entry)?);
        }
        let unborn = || Refusal::Missing(format!("instance {instance} at revision {revision}"));
        let (state, (revision, own)) = (&past.state, last.zip(past.own()).ok_or_else(unborn)?);
        let (models, family) = (self.models_of(state)?, instance.family);
        let task = |(&id, task): (&LocalId, &agendum_core::Task)| TaskAt {
            id: family.id(id),
            instance: family.id(task.instance),
            node: models[&task.instance][task.node].id.clone(),
            name: task.name.clone(),
            assignee: task.assignee.clone(),
            owner: task.owner.clone(),
            due: task.due.map(Timestamp::from),
            hold: task.hold,
        };
        let view = self.view(family)?;
        let seen = own.variables.iter().filter(|(name, _)| view.at(instance.local).shows(name));
        Ok(InstanceAt {
            instance,
            definition: own.record.definition,
            revision,
            revisions,
            ended: !state.tables().instances.contains(&instance.local) || own.record.conclusion.is_some(),
            suspended: own.record.suspended,
            tokens: tokens_in(state, &models, &view),
            tasks: state.tables().tasks.iter().map(task).collect(),
            variables: seen.map(|(name, held)| Ok((name.clone(), self.load(family, held)?))).collect::<Result<_>>()?,
        })
    }

    /// With what the acting user may not see, since it would not fold otherwise.
    pub(crate) fn whole_journal(&self, instance: Id) -> Result<Vec<Entry>> {
        self.admit_reader(instance)?;
        let journal = self.runtime.store.journal(instance.family, 0)?;
        let starts_it = |event: &Event| matches!(event, Event::InstanceStarted { id, .. } if *id == instance.local);
        match journal.iter().flat_map(|entry| &entry.events).any(starts_it) {
            true => Ok(journal),
            false => Err(not_found("instance", instance)),
        }
    }

    pub(crate) fn load(&self, family: FamilyId, held: &Held) -> Result<Value> {
        match held {
            Held::Here(value) => Ok(value.clone()),
            Held::Apart(id) => Ok(self.runtime.store.large_value(family, *id)?),
        }
    }
}

struct Past<'e> {
    engine: &'e Engine,
    state: State,
    instance: LocalId,
    /// The instance as it was at its end, which took it out of the state.
    remains: Option<Own>,
}

#[derive(Clone)]
struct Own {
    record: agendum_core::Instance,
    variables: Vec<(Text, Held)>,
}

impl<'e> Past<'e> {
    fn new(engine: &'e Engine, instance: Id) -> Self {
        Self { engine, state: State::new(instance.family), instance: instance.local, remains: None }
    }

    fn own(&self) -> Option<Own> {
        let Some(record) = self.state.tables().instances.get(&self.instance) else { return self.remains.clone() };
        let variables = self.state.locals(self.instance).map(|(name, held)| (name.clone(), held.clone()));
        Some(Own { record: record.clone(), variables: variables.collect() })
    }

    fn fold(&mut self, number: u64, entry: &Entry) -> Result<Revision> {
        let mut entered = Vec::new();
        for event in &entry.events {
            match *event {
                Event::InstanceEnded { instance, .. } if instance == self.instance => self.remains = self.own(),
                Event::Entered { token, .. } => {
                    let (model, node) = self.engine.place_of(&self.state, token)?;
                    entered.push(model[node].id.clone());
                }
                _ => {}
            }
            self.state.apply(event).map_err(damaged)?;
        }
        self.state.commit();
        Ok(Revision { number, at: entry.at.into(), by: entry.actor.clone(), entered })
    }
}
