//! A trial that keeps no state: each call starts afresh in a scratch engine, and replays the choices made so far.

use std::collections::BTreeSet;
use std::fmt::Arguments;
use std::sync::Arc;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Answer, Move, MoveKind, Subject, holder_and_answers, possible_moves, stub_beans, stub_handlers};
use crate::conditions::read_after;
use crate::{
    Builder, Clock, Engine, Files, FormField, HistoryLevel, Id, Input, Jobs, Outcome, Refusal, Result, Right, Start,
    Text, Variables,
};

const MAX_CHOICES: usize = 200;
/// Jobs beyond these are offered as moves, so that an asynchronous loop ends.
const JOBS_PER_CHOICE: usize = 50;

/// What to try.
#[derive(Clone, Debug, Default)]
pub struct Script {
    /// The key of the process. By default the first that no other calls.
    pub process: Option<Text>,
    /// Who starts it.
    pub starter: Option<Text>,
    /// The first is the start.
    pub choices: Vec<Choice>,
}

/// One step of a trial.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// An index into the openings that the choices before it led to.
    pub opening: usize,
    /// What comes with it.
    pub input: Input,
    /// For an approval.
    pub comment: Option<Text>,
}

/// Where some choices lead.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Trial {
    /// How the instance ended, once it has.
    pub outcome: Option<Outcome>,
    /// The nodes that it entered, in order.
    pub path: Vec<Passed>,
    /// The ids of the flows that it took.
    pub flows: Vec<Text>,
    /// Its process variables.
    pub variables: Variables,
    /// The handlers and beans that were called, and did nothing.
    pub stubbed: BTreeSet<String>,
    /// What can happen next, the most ordinary first.
    pub openings: Vec<Opening>,
}

/// A visit to a node.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Passed {
    /// The node's id.
    pub node: Text,
    /// Its name.
    pub name: Option<Text>,
    /// Whether a token is still there.
    pub live: bool,
}

/// Something that can happen next.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Opening {
    /// `start`, `complete`, `approve`, `reject`, `return`, `resubmit`, `trigger`, `run-job`, `retry`, `fire-timer`,
    /// `message`, `signal`, `meet-condition`, `start-ad-hoc` or `end-ad-hoc`.
    pub action: &'static str,
    /// The id of the node at which it happens.
    pub node: Text,
    /// That node's name.
    pub name: Option<Text>,
    /// Who holds the task.
    pub holder: Option<Text>,
    /// The name of the message or signal, or the target of the return.
    pub subject: Option<Text>,
    /// Why the job last failed.
    pub error: Option<Text>,
    /// The form to fill in.
    pub fields: Vec<FormField>,
    /// The variables that the next conditions read.
    pub reads: Vec<Text>,
}

/// A move, and the answer if it is at a step with a policy.
struct Way {
    by: Move,
    answer: Option<(Text, Answer)>,
}

/// Trials.
impl Engine {
    /// Runs files in an engine of their own, in memory. It shares this one's directory, and has none of its
    /// definitions, handlers or connections. A choice that is refused fails the call.
    pub fn try_out(&self, files: Files, script: &Script) -> Result<Trial> {
        self.require(Right::Deploy)?;
        if script.choices.len() > MAX_CHOICES {
            return Err(Refusal::Invalid(format!("a trial has at most {MAX_CHOICES} choices")).into());
        }
        let stubbed = Arc::new(Mutex::new(BTreeSet::new()));
        let scratch = self.scratch(&files, stubbed.clone())?;
        let subject = Subject::among(&scratch, &scratch.deploy(files)?.definitions, script.process.as_deref())?;
        let Some((first, choices)) = script.choices.split_first() else {
            return Ok(Trial { openings: vec![beginning(&scratch, &subject)?], ..Trial::default() });
        };
        let Input { variables, form, .. } = first.input.clone();
        let start = form.into_iter().fold(subject.start.variables(variables), Start::form);
        let starter = script.starter.as_ref().map_or_else(|| scratch.clone(), |user| scratch.as_user(user));
        let instance = starter.start(start)?.instance;
        for (number, choice) in (2..).zip(choices) {
            let ways = ways(&scratch, instance)?;
            let unknown = || Refusal::Invalid(format!("choice {number} has only {} openings to pick from", ways.len()));
            ways.get(choice.opening).ok_or_else(unknown)?.take(&scratch, choice)?;
        }
        let openings = ways(&scratch, instance)?.iter().map(|way| way.describe(&scratch)).collect::<Result<_>>()?;
        Ok(Trial { openings, stubbed: stubbed.lock().clone(), ..progress(&scratch, instance)? })
    }

    fn scratch(&self, files: &Files, stubbed: Arc<Mutex<BTreeSet<String>>>) -> Result<Engine> {
        let (settings, note) = (&self.runtime.settings, move |name: Arguments<'_>| {
            stubbed.lock().insert(name.to_string());
        });
        let mut builder = Builder::default()
            .jobs(Jobs::Manual)
            .clock(Clock::fake(self.now()))
            .zone(settings.zone.clone())
            .limits(settings.limits)
            .history(HistoryLevel::Full)
            .transform(|process| process.history_level = None);
        builder.extensions.directory = match &self.runtime.extensions.directory {
            Some(directory) => Some(directory.clone()),
            None => Some(self.runtime.loaded()?),
        };
        let report = builder.check(files);
        stub_beans(stub_handlers(builder, ["http", "mail"], note.clone()), &report, note).in_memory()
    }
}

fn beginning(engine: &Engine, Subject { record, model, start_event, .. }: &Subject) -> Result<Opening> {
    let node = start_event.map_or(model.process(), |event| &model[event]);
    Ok(Opening {
        action: "start",
        node: node.id.clone(),
        name: record.name.clone(),
        fields: engine.start_form(record.id)?.fields,
        reads: start_event.map(|event| read_after(model, event)).unwrap_or_default(),
        ..Opening::default()
    })
}

/// Runs the jobs that are due, and finds what can be done then.
fn ways(engine: &Engine, instance: Id) -> Result<Vec<Way>> {
    engine.run_jobs(JOBS_PER_CHOICE)?;
    let mut ways = Vec::new();
    if engine.instance(instance)?.ended.is_some() {
        return Ok(ways);
    }
    for by in possible_moves(&engine.tokens(instance)?) {
        if by.kind == MoveKind::Complete && engine.task(by.target)?.hold.is_some() {
            continue;
        }
        match holder_and_answers(engine, &by, None)? {
            Some((holder, answers)) => ways.extend(
                answers.into_iter().map(|answer| Way { by: by.clone(), answer: Some((holder.clone(), answer)) }),
            ),
            None => ways.push(Way { by, answer: None }),
        }
    }
    Ok(ways)
}

fn progress(engine: &Engine, instance: Id) -> Result<Trial> {
    let history = engine.history(instance)?;
    let passed = |visit: &crate::Visit| Passed {
        node: visit.node.clone(),
        name: visit.name.clone(),
        live: visit.ended.is_none(),
    };
    let own =
        history.variables.iter().filter(|it| it.instance == instance && it.scope == crate::VariableScope::Process);
    Ok(Trial {
        outcome: engine.instance(instance)?.outcome,
        path: history.visits.iter().map(passed).collect(),
        flows: history.flows.iter().map(|taken| taken.flow.clone()).collect(),
        variables: own.map(|variable| (variable.name.clone(), variable.value.clone())).collect(),
        ..Trial::default()
    })
}

impl Way {
    fn take(&self, engine: &Engine, Choice { input, comment, .. }: &Choice) -> Result<()> {
        let Some((holder, answer)) = &self.answer else { return self.by.make(engine, input.clone()) };
        answer.give(&engine.as_user(holder), self.by.target, input.clone(), comment.as_deref())
    }

    fn describe(&self, engine: &Engine) -> Result<Opening> {
        let (by, answer) = (&self.by, self.answer.as_ref().map(|(_, answer)| answer));
        let model = engine.model(engine.instance(by.instance)?.definition)?;
        let (action, subject) = match (&by.kind, answer) {
            (_, Some(Answer::Return(to))) => ("return", Some(to.clone())),
            (_, Some(Answer::Reject)) => ("reject", None),
            (_, Some(Answer::Resubmit)) => ("resubmit", None),
            (_, Some(Answer::Approve)) => ("approve", None),
            (MoveKind::Complete, _) => ("complete", None),
            (MoveKind::Trigger, _) => ("trigger", None),
            (MoveKind::RunJob, _) => ("run-job", None),
            (MoveKind::Retry, _) => ("retry", None),
            (MoveKind::FireTimer, _) => ("fire-timer", None),
            (MoveKind::Message(name), _) => ("message", Some(name.clone())),
            (MoveKind::Signal(name), _) => ("signal", Some(name.clone())),
            (MoveKind::MeetCondition, _) => ("meet-condition", None),
            (MoveKind::StartAdHoc, _) => ("start-ad-hoc", None),
            (MoveKind::EndAdHoc, _) => ("end-ad-hoc", None),
        };
        let (is_task, is_job) = (by.kind == MoveKind::Complete, matches!(by.kind, MoveKind::RunJob | MoveKind::Retry));
        let has_form = is_task && answer.is_none_or(Answer::goes_on);
        Ok(Opening {
            action,
            subject,
            node: by.node.clone(),
            name: model.find(&by.node).and_then(|node| model[node].name.clone()),
            holder: if is_task { engine.task(by.target)?.assignee } else { None },
            error: if is_job { engine.job(by.target)?.error } else { None },
            fields: if has_form { engine.task_form(by.target)?.fields } else { Vec::new() },
            // A policy sets what its step's lines read.
            reads: if answer.is_none() { by.deciding(&model) } else { Vec::new() },
        })
    }
}
