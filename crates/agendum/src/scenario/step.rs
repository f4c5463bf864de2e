//! One step of a scenario, as a file writes it and as the runner takes it.

mod approvals;

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use jiff::{Span, Timestamp};
use serde::Deserialize;

use super::approval::{Approval, Directory, Proxy};
use super::expect::Expectations;
use crate::{Text, Variables};

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Step {
    pub action: Action,
    /// The action's key and its value, such as `complete: review`.
    pub title: String,
    pub user: Option<Text>,
    pub variables: Variables,
    /// The flow that a completion or a trigger leaves by.
    pub transition: Option<Text>,
    pub expect: Expectations,
}

/// Texts by the ids of a form's fields.
pub(super) type Form = BTreeMap<Text, Text>;

#[derive(Clone, Debug)]
pub(super) enum Action {
    Start { process: Text, business_key: Option<Text>, department: Option<Text>, form: Option<Form>, with_task: bool },
    Complete(TaskChoice, Option<Form>),
    Claim(TaskChoice, Text),
    Unclaim(TaskChoice),
    Delegate(TaskChoice, Text),
    Resolve(TaskChoice),
    Trigger(Text),
    Message(Text),
    Signal(Text),
    Advance(Span),
    Set(Variables),
    Deploy(Vec<PathBuf>),
    Cancel(Text),
    AddTask { name: Text, actors: Option<Text> },
    Finish(Text),
    Suspend(Text),
    Resume(Text),
    Retry(Text),
    Fail { node: Text, error: Text, retries: Option<u32> },
    Raise { node: Text, code: Text },
    Approval(Box<Approval>),
    Directory(Directory),
    Proxy(Proxy),
    EndProxy(Text),
    HandOver { leaver: Text, successor: Text, comment: Option<Text> },
    Read(Text),
}

/// Which open task a step means.
#[derive(Clone, Debug)]
pub(super) struct TaskChoice {
    pub node: Text,
    pub assignee: Option<Text>,
    pub name: Option<Text>,
}

impl fmt::Display for TaskChoice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "open task at `{}`", self.node)?;
        self.name.iter().try_for_each(|name| write!(formatter, " named \"{name}\""))?;
        self.assignee.iter().try_for_each(|user| write!(formatter, " held by {user}"))
    }
}

/// Every key that a step may have.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Written {
    start: Option<Text>,
    complete: Option<Text>,
    claim: Option<Text>,
    unclaim: Option<Text>,
    delegate: Option<Text>,
    resolve: Option<Text>,
    trigger: Option<Text>,
    message: Option<Text>,
    signal: Option<Text>,
    advance: Option<Text>,
    set: Option<Variables>,
    deploy: Option<Vec<PathBuf>>,
    cancel: Option<Text>,
    add_task: Option<Text>,
    finish: Option<Text>,
    suspend: Option<Text>,
    resume: Option<Text>,
    retry: Option<Text>,
    fail: Option<Text>,
    raise: Option<Text>,
    approve: Option<Text>,
    reject: Option<Text>,
    abstain: Option<Text>,
    r#return: Option<Text>,
    resubmit: Option<Text>,
    withdraw: Option<Text>,
    cancel_request: Option<Text>,
    recall: Option<Text>,
    add_sign: Option<Text>,
    remove_sign: Option<Text>,
    transfer: Option<Text>,
    delegate_seat: Option<Text>,
    resolve_seat: Option<Text>,
    copy: Option<Text>,
    urge: Option<Text>,
    assign_seats: Option<Text>,
    proxy: Option<Text>,
    end_proxy: Option<Text>,
    hand_over: Option<Text>,
    read: Option<Text>,
    directory: Option<Directory>,

    business_key: Option<Text>,
    form: Option<Form>,
    start_task: Option<bool>,
    assignee: Option<Text>,
    task: Option<Text>,
    to: Option<Text>,
    transition: Option<Text>,
    error: Option<Text>,
    retries: Option<u32>,
    department: Option<Text>,
    comment: Option<Text>,
    attachments: Option<BTreeMap<Text, Text>>,
    mode: Option<Text>,
    users: Option<Vec<Text>>,
    position: Option<Text>,
    from: Option<Timestamp>,
    until: Option<Timestamp>,
    processes: Option<Vec<Text>>,
    open_tasks: Option<bool>,

    #[serde(rename = "as")]
    user: Option<Text>,
    #[serde(default)]
    variables: Variables,
    #[serde(default)]
    expect: Expectations,
}

/// Makes an action from its key's value, and takes the other keys that belong to it.
type Reader = fn(Text, &mut Written) -> Result<Action, String>;

impl TryFrom<Written> for Step {
    type Error = String;

    fn try_from(mut written: Written) -> Result<Self, String> {
        let (title, action) = match <[_; 1]>::try_from(written.take_actions()?) {
            Ok([only]) => only,
            Err(none) if none.is_empty() => return Err("a step needs an action, such as `start` or `complete`".into()),
            Err(many) => return Err(format!("a step has one action, not `{}` and `{}`", many[0].0, many[1].0)),
        };
        if let Some(key) = written.leftover() {
            return Err(format!("`{title}` does not take `{key}`"));
        }
        let Written { user, variables, transition, expect, .. } = written;
        if transition.is_some() && !matches!(action, Action::Complete(..) | Action::Trigger(_)) {
            return Err(format!("`{title}` does not take `transition`"));
        }
        Ok(Self { action, title, user, variables, transition, expect })
    }
}

impl Written {
    fn take_actions(&mut self) -> Result<Vec<(String, Action)>, String> {
        let mut actions = Vec::new();
        for (key, value, read) in self.take_named_actions().into_iter().chain(self.take_approvals()) {
            if let Some(value) = value {
                actions.push((format!("{key}: {value}"), read(value, self)?));
            }
        }
        actions.extend(self.set.take().map(|variables| ("set".into(), Action::Set(variables))));
        actions.extend(self.deploy.take().map(|files| ("deploy".into(), Action::Deploy(files))));
        actions.extend(self.directory.take().map(|people| ("directory".into(), Action::Directory(people))));
        Ok(actions)
    }

    fn take_named_actions(&mut self) -> [(&'static str, Option<Text>, Reader); 18] {
        [
            ("start", self.start.take(), |process, rest| {
                let with_task = rest.start_task.take() == Some(true);
                Ok(Action::Start {
                    process,
                    business_key: rest.business_key.take(),
                    department: rest.department.take(),
                    form: rest.form.take(),
                    with_task,
                })
            }),
            ("complete", self.complete.take(), |node, rest| Ok(Action::Complete(rest.choice(node), rest.form.take()))),
            ("claim", self.claim.take(), |node, rest| {
                Ok(Action::Claim(
                    rest.choice(node),
                    rest.user.clone().ok_or("`claim` needs `as`, the user who claims")?,
                ))
            }),
            ("unclaim", self.unclaim.take(), |node, rest| Ok(Action::Unclaim(rest.choice(node)))),
            ("delegate", self.delegate.take(), |node, rest| {
                Ok(Action::Delegate(rest.choice(node), rest.to.take().ok_or("`delegate` needs `to`, a user")?))
            }),
            ("resolve", self.resolve.take(), |node, rest| Ok(Action::Resolve(rest.choice(node)))),
            ("trigger", self.trigger.take(), |node, _| Ok(Action::Trigger(node))),
            ("message", self.message.take(), |name, _| Ok(Action::Message(name))),
            ("signal", self.signal.take(), |name, _| Ok(Action::Signal(name))),
            ("advance", self.advance.take(), |text, _| duration(&text).map(Action::Advance)),
            ("cancel", self.cancel.take(), |process, _| Ok(Action::Cancel(process))),
            ("addTask", self.add_task.take(), |name, rest| Ok(Action::AddTask { name, actors: rest.assignee.take() })),
            ("finish", self.finish.take(), |process, _| Ok(Action::Finish(process))),
            ("suspend", self.suspend.take(), |process, _| Ok(Action::Suspend(process))),
            ("resume", self.resume.take(), |process, _| Ok(Action::Resume(process))),
            ("retry", self.retry.take(), |node, _| Ok(Action::Retry(node))),
            ("fail", self.fail.take(), |node, rest| {
                let error = rest.error.take().unwrap_or_else(|| "the worker failed".into());
                Ok(Action::Fail { node, error, retries: rest.retries.take() })
            }),
            ("raise", self.raise.take(), |node, rest| {
                Ok(Action::Raise { node, code: rest.error.take().ok_or("`raise` needs `error`, the error's code")? })
            }),
        ]
    }

    fn choice(&mut self, node: Text) -> TaskChoice {
        TaskChoice { node, assignee: self.assignee.take(), name: self.task.take() }
    }

    /// A key that belongs to some other action.
    fn leftover(&self) -> Option<&'static str> {
        let keys = [
            ("businessKey", self.business_key.is_some()),
            ("startTask", self.start_task.is_some()),
            ("form", self.form.is_some()),
            ("assignee", self.assignee.is_some()),
            ("task", self.task.is_some()),
            ("to", self.to.is_some()),
            ("error", self.error.is_some()),
            ("retries", self.retries.is_some()),
            ("department", self.department.is_some()),
            ("comment", self.comment.is_some()),
            ("attachments", self.attachments.is_some()),
            ("mode", self.mode.is_some()),
            ("users", self.users.is_some()),
            ("position", self.position.is_some()),
            ("from", self.from.is_some()),
            ("until", self.until.is_some()),
            ("processes", self.processes.is_some()),
            ("openTasks", self.open_tasks.is_some()),
        ];
        keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key))
    }
}

fn duration(text: &str) -> Result<Span, String> {
    let span = text.parse().ok().filter(|span: &Span| !span.is_negative());
    span.ok_or_else(|| format!("`advance` needs an ISO 8601 duration such as PT15M or P2D, not \"{text}\""))
}
