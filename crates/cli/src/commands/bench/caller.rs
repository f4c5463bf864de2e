//! One caller, who starts an instance and does whatever it waits for until it ends.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use agendum::trial::{Move, MoveKind, Subject, possible_moves};
use agendum::{Engine, Id, Input, Task, TaskQuery, Text, Token, Variables, Waiting};

use super::Bench;
use crate::error::{Error, Result};
use crate::output;
use crate::standing::{self, unless_gone};
use crate::stop::Stop;
use crate::trial::missing_variable;

/// An instance that comes back to one node more often than this, besides the rounds of a multi-instance activity, is
/// taken to go round in circles.
const MAX_RETURNS: i64 = 1000;

pub struct Caller<'a> {
    engine: &'a Engine,
    subject: &'a Subject,
    bench: &'a Bench,
    variables: Variables,
    /// How often the instance at hand has been moved on from each node.
    turns: HashMap<Text, i64>,
    pub log: Log,
}

#[derive(Default)]
pub struct Log {
    pub instances: Vec<Id>,
    /// Of each command.
    pub durations: Vec<Duration>,
}

#[derive(PartialEq)]
enum State {
    Running,
    Ended,
}

impl<'a> Caller<'a> {
    pub fn new(engine: &'a Engine, subject: &'a Subject, bench: &'a Bench) -> Self {
        Self {
            engine,
            subject,
            bench,
            variables: bench.trial.variables.get(),
            turns: HashMap::new(),
            log: Log::default(),
        }
    }

    pub fn run_instance(&mut self, stop: &Stop) -> Result<()> {
        stop.check()?;
        let began = Instant::now();
        let started = self.engine.start(self.subject.start.clone().variables(self.variables.clone()))?;
        self.acknowledge(began, "started", started.instance);
        self.log.instances.push(started.instance);
        self.turns.clear();
        while !started.ended && self.take_turn(started.instance)? == State::Running {
            stop.check()?;
        }
        Ok(())
    }

    fn take_turn(&mut self, instance: Id) -> Result<State> {
        let tasks = self.engine.tasks(TaskQuery::new().family(instance.family))?;
        let Some(first) = tasks.first() else { return self.make_other_moves(instance) };
        self.count_turn(&first.node, first.token)?;
        self.complete(instance, &tasks)
    }

    fn complete(&mut self, instance: Id, tasks: &[Task]) -> Result<State> {
        for task in tasks {
            let progress = self.attempt("completed", task.id, |engine, input| engine.complete(task.id, input))?;
            if progress.is_some_and(|progress| progress.ended && progress.instance == instance) {
                return Ok(State::Ended);
            }
        }
        Ok(State::Running)
    }

    /// Makes all the moves that tokens wait for where they stand. Only if there are none does it take one aside.
    fn make_other_moves(&mut self, instance: Id) -> Result<State> {
        let tokens = standing::tokens(self.engine, instance)?;
        if tokens.is_empty() {
            return Ok(State::Ended);
        }
        if let Some(incident) = tokens.iter().flat_map(|token| &token.waits).find_map(as_error) {
            return Err(incident);
        }
        let mut moves = possible_moves(&tokens);
        // No rule can guess what would make a condition true.
        moves.retain(|it| it.kind != MoveKind::MeetCondition);
        let (aside, mut chosen): (Vec<Move>, Vec<Move>) = moves.into_iter().partition(|it| it.is_aside);
        if chosen.is_empty() {
            chosen.extend(aside.into_iter().min_by_key(|it| self.turns.get(&it.node)));
        }
        let first = chosen.first().ok_or_else(|| stuck(instance, &tokens))?;
        self.count_turn(&first.node, first.token)?;
        for next in chosen {
            self.attempt("moved", next.target, |engine, input| next.make(engine, input))?;
        }
        Ok(State::Running)
    }

    /// `None` if the target has gone, as when one task's completion cancels another.
    fn attempt<T>(
        &mut self,
        what: &str,
        target: Id,
        call: impl Fn(&Engine, Input) -> agendum::Result<T>,
    ) -> Result<Option<T>> {
        let began = Instant::now();
        let result = match call(self.engine, Input::default()) {
            // A called process does not see the variables that its caller was started with.
            Err(error) if missing_variable(&error).is_some_and(|name| self.variables.contains_key(name)) => {
                call(self.engine, self.variables.clone().into())
            }
            result => result,
        };
        Ok(unless_gone(result)?.inspect(|_| self.acknowledge(began, what, target)))
    }

    fn acknowledge(&mut self, began: Instant, what: &str, id: Id) {
        self.log.durations.push(began.elapsed());
        if self.bench.trace {
            output::note(format_args!("{what} {id}"));
        }
    }

    fn count_turn(&mut self, node: &Text, token: Id) -> Result<()> {
        let turns = self.turns.entry(node.clone()).or_default();
        *turns += 1;
        let rounds = || self.engine.variable(token, "nrOfInstances").ok()??.as_i64();
        if *turns <= MAX_RETURNS || *turns - MAX_RETURNS <= rounds().unwrap_or(0) {
            return Ok(());
        }
        let message = format!("an instance came back to `{node}` {MAX_RETURNS} times and does not end");
        Err(Error::new("endless", message).help("pass --var with values that lead out of the loop"))
    }
}

/// Trying an incident again would fail in the same way.
fn as_error(wait: &Waiting) -> Option<Error> {
    let Waiting::Incident { node, error, .. } = wait else { return None };
    let message = format!("an instance has an incident at `{node}`: {}", error.as_deref().unwrap_or_default());
    Some(
        Error::new("stuck", message).help("if it needs people, pass --as, and --db with a copy that has the directory"),
    )
}

fn stuck(instance: Id, tokens: &[Token]) -> Error {
    let nodes: Vec<_> =
        tokens.iter().filter(|token| !token.waits.is_empty()).map(|token| token.node.as_str()).collect();
    Error::new(
        "stuck",
        format_args!("instance {instance} waits at `{}`, where no caller can move it on", nodes.join("`, `")),
    )
    .help("pass --var with values that meet its conditions, or that bring every token to the join")
}
