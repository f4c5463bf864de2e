//! Turns a step's action into calls of the engine. Where several things fit, it takes the oldest.

use std::path::PathBuf;

use super::Scenario;
use super::observe::{all_tokens, waiting_tokens};
use super::rehearsal::Focus;
use super::step::{Action, Form, TaskChoice};
use crate::core::WorkerAction;
use crate::{
    BusinessError, Command, Engine, Error, Files, Id, Input, InstanceQuery, JobKind, JobQuery, Message, NewTask,
    Refusal, Result, Signal, Start, SubscriptionQuery, TaskQuery, Text, Token, Variables,
};

/// The name under which a scenario does workers' jobs.
const WORKER: &str = "scenario";

pub(super) struct Actor<'a> {
    pub scenario: &'a Scenario,
    /// Acts as the step's user.
    pub engine: Engine,
    pub user: Option<&'a Text>,
    /// The first instance that was started.
    pub first: Option<Id>,
    pub focus: Focus,
}

impl Actor<'_> {
    pub fn act(&self, action: &Action, variables: Variables, flow: Option<Text>) -> Result<()> {
        let engine = &self.engine;
        match action {
            Action::Start { process, business_key, department, form, with_task } => {
                let start = business_key.iter().fold(Start::key(process).variables(variables), Start::business_key);
                let start = if *with_task { start.with_task() } else { start };
                let start = department.iter().fold(start, Start::department);
                engine.start(form.iter().fold(start, Start::form)).map(drop)
            }
            Action::Complete(task, form) => {
                engine.complete(self.task(task)?, Input { flow, ..input(variables, form) }).map(drop)
            }
            Action::Resolve(task) => engine.resolve(self.task(task)?, variables),
            Action::Trigger(node) => engine.trigger(self.token(node)?, Input { flow, ..variables.into() }).map(drop),
            Action::Message(name) => engine.correlate(self.message(name)?.variables(variables)).map(drop),
            Action::Signal(name) => engine.signal(Signal::named(name).variables(variables)),
            Action::Raise { node, code } => {
                self.raise(node, BusinessError { code: code.clone(), message: None, variables })
            }
            Action::Set(given) => self.set(variables.into_iter().chain(given.clone()).collect()),
            Action::Approval(approval) => self.operate(approval, variables),
            // The rest carry no data of their own.
            _ if !variables.is_empty() => self.set(variables).and_then(|()| self.act(action, Variables::new(), None)),
            Action::Claim(task, user) => engine.claim(self.task(task)?, user),
            Action::Unclaim(task) => engine.unclaim(self.task(task)?),
            Action::Delegate(task, user) => engine.delegate(self.task(task)?, user),
            Action::Directory(directory) => self.load(directory),
            Action::Proxy(proxy) => self.appoint(proxy),
            Action::EndProxy(deputy) => self.dismiss(deputy),
            Action::HandOver { leaver, successor, comment } => self.hand_over(leaver, successor, comment.clone()),
            Action::Read(process) => engine.mark_read(self.instance_of(process)?),
            Action::Deploy(paths) => self.deploy(paths),
            Action::Cancel(process) => engine.cancel(self.instance("running", process, InstanceQuery::new())?, None),
            Action::AddTask { name, actors } => {
                let task = NewTask::any_of(name, actors.iter().flat_map(|list| list.split(',')).map(str::trim));
                engine.add_task(self.first.ok_or_else(|| missing("instance to add a task to"))?, task).map(drop)
            }
            Action::Finish(process) => {
                engine.finish(self.instance("running", process, InstanceQuery::new())?).map(drop)
            }
            Action::Suspend(process) => {
                engine.suspend(self.instance("active", process, InstanceQuery::new().active())?)
            }
            Action::Resume(process) => {
                engine.resume(self.instance("suspended", process, InstanceQuery::new().suspended())?)
            }
            Action::Retry(node) => engine.retry_job(self.job("incident", node, JobQuery::new().incidents())?, 1),
            Action::Fail { node, error, retries } => self.work(
                node,
                WorkerAction::Fail { error: error.clone().into(), attempts_left: *retries, retry_at: None },
            ),
            // Time passes while the jobs are run, after the action.
            Action::Advance(_) => Ok(()),
        }
    }

    fn deploy(&self, paths: &[PathBuf]) -> Result<()> {
        let files = paths.iter().map(|path| self.scenario.folder.join(path)).fold(Files::new(), Files::path);
        self.engine.deploy(self.scenario.dialect.into_iter().fold(files, Files::dialect)).map(drop)
    }

    fn set(&self, variables: Variables) -> Result<()> {
        self.engine.set_variables(self.first.ok_or_else(|| missing("instance to set variables on"))?, variables)
    }

    fn message(&self, name: &Text) -> Result<Message> {
        let message = Message::named(name).oldest();
        if !self.focus.is_narrow() {
            return Ok(message);
        }
        let found = self.engine.subscriptions(self.focus.narrow(SubscriptionQuery::new()).message(name).limit(1))?;
        let receiver = found.first().ok_or_else(|| missing(format_args!("subscription to the message `{name}`")))?;
        Ok(message.instance(receiver.instance))
    }

    fn raise(&self, node: &Text, error: BusinessError) -> Result<()> {
        match self.engine.tasks(self.focus.narrow(TaskQuery::new()).node(node).limit(1))?.first() {
            Some(task) => self.engine.raise(task.id, error).map(drop),
            None => self.work(node, WorkerAction::Raise(error)),
        }
    }

    /// Leases a worker's job and reports on it, as one command.
    fn work(&self, node: &Text, report: WorkerAction) -> Result<()> {
        let job = self.job("worker's job", node, JobQuery::new().kind(JobKind::Worker).pending())?;
        let actions = [WorkerAction::Lease(self.engine.now().into()), report];
        let commands = actions.map(|action| Command::Worker(job.local, WORKER.into(), action));
        self.engine.execute(job, &commands).map(drop)
    }

    fn task(&self, choice: &TaskChoice) -> Result<Id> {
        self.engine
            .tasks(self.focus.narrow(choice.query()).limit(1))?
            .first()
            .map(|task| task.id)
            .ok_or_else(|| missing(choice))
    }

    fn token(&self, node: &Text) -> Result<Id> {
        let mut token = waiting_tokens(&self.engine, self.focus)?.into_iter().find(|token| token.node == *node);
        if token.is_none() {
            // In jPDL, a token that waits for tasks or for a called process can be signalled too.
            let is_held = |token: &Token| {
                !token.ended && matches!(token.element.as_str(), "task-node" | "process-state" | "start-state")
            };
            token =
                all_tokens(&self.engine, self.focus)?.into_iter().find(|token| token.node == *node && is_held(token));
        }
        token.map(|token| token.id).ok_or_else(|| missing(format_args!("token that waits at `{node}`")))
    }

    fn instance(&self, state: &str, process: &Text, query: InstanceQuery) -> Result<Id> {
        let found = self.engine.instances(self.focus.narrow(query).process(process).limit(1))?;
        found
            .first()
            .map(|instance| instance.id)
            .ok_or_else(|| missing(format_args!("{state} instance of `{process}`")))
    }

    fn job(&self, what: &str, node: &Text, query: JobQuery) -> Result<Id> {
        let found = self.engine.jobs(self.focus.narrow(query).node(node).limit(1))?;
        found.first().map(|job| job.id).ok_or_else(|| missing(format_args!("{what} at `{node}`")))
    }
}

fn input(variables: Variables, form: &Option<Form>) -> Input {
    Input { variables, form: form.clone().map(Vec::from_iter), ..Input::default() }
}

pub(super) fn missing(what: impl ToString) -> Error {
    Refusal::Missing(what.to_string()).into()
}
