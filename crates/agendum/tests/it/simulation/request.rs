//! What a client can ask of an engine.

use agendum::approval::Operation;
use agendum::{Engine, Fetch, Id, Message, Note, Progress, Result, Retry, Signal, Start, State, Text, vars};

use super::processes::{self, TOPIC};

#[derive(Clone, Debug)]
pub struct Request {
    /// Such as `#17`. It is the request key, and shows in the journal as the actor, a comment, a report or a ping.
    pub tag: Text,
    pub is_keyed: bool,
    /// For the model's conditions. Some values also bring a variable that is stored apart.
    pub n: i32,
    pub ask: Ask,
}

#[derive(Clone, Debug)]
pub enum Ask {
    Start(&'static str),
    Complete(Id),
    Act { user: Text, on: Id, operation: Operation },
    Trigger(Id),
    Message { instance: Id, name: Text },
    Cancel(Id),
    Retry(Id),
    Report { worker: Text, job: Id, succeeds: bool },
    Ping,
    Signal(Text),
    Fetch,
    RunJobs,
    Deploy,
    Read(Id),
}

pub const KINDS: [&str; 14] = [
    "Start", "Complete", "Act", "Trigger", "Message", "Cancel", "Retry", "Report", "Ping", "Signal", "Fetch",
    "RunJobs", "Deploy", "Read",
];

#[derive(Clone, Debug, PartialEq)]
pub enum Reply {
    Done,
    Progress(Progress),
    Jobs(Vec<Id>),
    State(Box<State>),
}

impl Ask {
    pub fn kind(&self) -> String {
        format!("{self:?}").chars().take_while(char::is_ascii_alphabetic).collect()
    }

    /// Whether it is one command, which takes a request key and leaves its tag behind.
    pub fn leaves_tag(&self) -> bool {
        !matches!(self, Self::Signal(_) | Self::Fetch | Self::RunJobs | Self::Deploy | Self::Read(_))
    }
}

impl Request {
    pub fn send(&self, engine: &Engine) -> Result<Reply> {
        let tag = &self.tag;
        let engine = if self.is_keyed { engine.with_request_key(tag) } else { engine.clone() };
        let (tagged, done) = (engine.as_user(tag), |()| Reply::Done);
        let mut variables = vars! { "n": self.n, "tag": tag.clone() };
        if self.n == 0 {
            variables.insert("scan", tag.repeat(5000));
        }
        match &self.ask {
            Ask::Start(key) => tagged.start(Start::key(*key).variables(variables)).map(Reply::Progress),
            Ask::Complete(task) => tagged.complete(*task, variables).map(Reply::Progress),
            Ask::Act { user, on, operation } => {
                engine.as_user(user).act(*on, Note::new().comment(tag).with(operation.clone())).map(Reply::Progress)
            }
            Ask::Trigger(token) => tagged.trigger(*token, variables).map(Reply::Progress),
            Ask::Message { instance, name } => {
                tagged.correlate(Message::named(name).instance(*instance).oldest()).map(Reply::Progress)
            }
            Ask::Cancel(instance) => tagged.cancel(*instance, None).map(done),
            Ask::Retry(job) => tagged.retry_job(*job, 2).map(done),
            Ask::Report { worker, job, succeeds: true } => {
                engine.worker(worker).complete(*job, vars! { "report": tag.clone() }).map(Reply::Progress)
            }
            Ask::Report { worker, job, .. } => {
                let retry = Retry { attempts_left: Some(self.n.unsigned_abs() % 2), after: None };
                engine.worker(worker).fail(*job, tag.as_str(), retry).map(done)
            }
            Ask::Ping => engine.signal(Signal::named("ping").variables(vars! { "ping": tag.clone() })).map(done),
            Ask::Signal(name) => engine.signal(name.as_str()).map(done),
            Ask::Fetch => {
                let jobs = engine.worker(tag).fetch(Fetch::topic(TOPIC).limit(3))?;
                Ok(Reply::Jobs(jobs.iter().map(|job| job.id).collect()))
            }
            Ask::RunJobs => engine.run_due_jobs().map(|_| Reply::Done),
            Ask::Deploy => engine.deploy(processes::tour()).map(|_| Reply::Done),
            Ask::Read(instance) => engine.state(*instance).map(|state| Reply::State(state.into())),
        }
    }
}
