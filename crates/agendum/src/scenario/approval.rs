//! The steps that are approval operations, or about the people who make them.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::Deserialize;

use super::act::{Actor, missing};
use super::step::{Form, TaskChoice};
use crate::approval::Operation;
use crate::{
    Id, InstanceQuery, NewProxy, Note, Organisation, Phase, Refusal, Result, Task, TaskQuery, Text, Variables,
};

/// An operation with all that comes with it.
#[derive(Clone, Debug)]
pub(super) struct Approval {
    pub on: Subject,
    pub operation: Operation,
    pub comment: Option<Text>,
    /// Texts by file name.
    pub attachments: BTreeMap<Text, Text>,
    pub form: Option<Form>,
}

/// What an operation is addressed to.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// An open task at a node; the acting user's, if they have one.
    Seat(TaskChoice),
    /// The instance that has a node.
    Node(Text),
    /// The oldest instance of a process; a running one, if there is one.
    Process(Text),
}

/// A standing rule of the acting user.
#[derive(Clone, Debug)]
pub(super) struct Proxy {
    pub deputy: Text,
    pub from: Option<Timestamp>,
    pub until: Option<Timestamp>,
    pub processes: Vec<Text>,
    pub open_tasks: bool,
}

/// A scenario's people.
#[derive(Clone, Debug)]
pub(super) enum Directory {
    File(PathBuf),
    Inline(Box<Organisation>),
}

impl<'de> Deserialize<'de> for Directory {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> serde::de::Visitor<'de> for Either {
            type Value = Directory;

            fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                formatter.write_str("a file's name, or a map with `users`")
            }

            fn visit_str<E>(self, path: &str) -> Result<Directory, E> {
                Ok(Directory::File(path.into()))
            }

            fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<Directory, A::Error> {
                Box::deserialize(serde::de::value::MapAccessDeserializer::new(map)).map(Directory::Inline)
            }
        }
        deserializer.deserialize_any(Either)
    }
}

impl Actor<'_> {
    pub(super) fn operate(&self, approval: &Approval, variables: Variables) -> Result<()> {
        let note = approval.comment.iter().fold(Note::from(variables), Note::comment);
        let note = approval.form.iter().fold(note, Note::form);
        let note =
            approval.attachments.iter().fold(note, |note, (name, text)| note.attach(name, None, text.as_bytes()));
        let on = match &approval.on {
            Subject::Seat(choice) => self.seat(choice)?.id,
            Subject::Node(node) => self.instance_with(node)?,
            Subject::Process(process) => self.instance_of(process)?,
        };
        self.engine.act(on, note.with(approval.operation.clone())).map(drop)
    }

    pub(super) fn load(&self, directory: &Directory) -> Result<()> {
        match directory {
            Directory::Inline(organisation) => self.engine.load_organisation(organisation),
            Directory::File(path) => {
                self.engine.load_organisation(&Organisation::read(self.scenario.folder.join(path))?)
            }
        }
    }

    pub(super) fn appoint(&self, proxy: &Proxy) -> Result<()> {
        let rule = NewProxy::new(self.user()?, &proxy.deputy).processes(&proxy.processes);
        let rule = proxy
            .until
            .into_iter()
            .fold(proxy.from.into_iter().fold(rule, |rule, time| rule.from(time)), NewProxy::until);
        self.engine.add_proxy(if proxy.open_tasks { rule.with_open_tasks() } else { rule }).map(drop)
    }

    pub(super) fn dismiss(&self, deputy: &Text) -> Result<()> {
        let user = self.user()?;
        let rules = self.engine.proxies(user)?;
        let rule = rules.iter().find(|rule| rule.principal == *user && rule.deputy == *deputy);
        self.engine.remove_proxy(rule.ok_or_else(|| missing(format_args!("proxy of {user} to {deputy}")))?.id)
    }

    /// The seats that could be handed over are, whether or not the others fail.
    pub(super) fn hand_over(&self, leaver: &Text, successor: &Text, comment: Option<Text>) -> Result<()> {
        self.engine.hand_over(leaver, successor, comment)?.into_iter().try_for_each(|seat| seat.result.map(drop))
    }

    /// Someone with no seat there is pointed at another's, for the engine to refuse.
    fn seat(&self, choice: &TaskChoice) -> Result<Task> {
        let query = || self.focus.narrow(choice.query()).limit(1);
        let own = match self.user {
            Some(user) if choice.assignee.is_none() => match self.engine.tasks(query().assignee(user))?.items.pop() {
                None => self.engine.to_do(query())?.items.pop(),
                held => held,
            },
            _ => None,
        };
        own.or(self.engine.tasks(query())?.items.pop()).ok_or_else(|| missing(choice))
    }

    fn instance_with(&self, node: &Text) -> Result<Id> {
        let instances = |phase| self.engine.instances(self.focus.narrow(InstanceQuery::new()).phase(phase));
        for instance in instances(Phase::Open)?.into_iter().chain(instances(Phase::Ended)?) {
            if self.engine.model(instance.definition)?.find(node).is_some() {
                return Ok(instance.id);
            }
        }
        Err(missing(format_args!("instance with a node `{node}`")))
    }

    pub(super) fn instance_of(&self, process: &Text) -> Result<Id> {
        let oldest = |phase| {
            self.engine.instances(self.focus.narrow(InstanceQuery::new()).process(process).phase(phase).limit(1))
        };
        let found = oldest(Phase::Open)?.items.pop().or(oldest(Phase::Ended)?.items.pop());
        found.map(|instance| instance.id).ok_or_else(|| missing(format_args!("instance of `{process}`")))
    }

    fn user(&self) -> Result<&Text> {
        self.user.ok_or_else(|| Refusal::Invalid("this step needs `as`".into()).into())
    }
}

impl TaskChoice {
    pub fn query(&self) -> TaskQuery {
        let query = self.assignee.iter().fold(TaskQuery::new().node(&self.node), TaskQuery::assignee);
        self.name.iter().fold(query, TaskQuery::name)
    }
}
