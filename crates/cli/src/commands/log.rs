//! The nested log of an instance.

use agendum::{Id, LogEntry, Logged};
use clap::Args;

use crate::error::Result;
use crate::output::{Table, cell};
use crate::setup::Setup;

/// Deeper entries are indented no further.
const MAX_INDENT: usize = 20;

#[derive(Args)]
pub struct Log {
    instance: Id,
}

impl Log {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let entries = setup.open_acting()?.log(self.instance)?;
        let row = |entry: &LogEntry| {
            // Cells are trimmed, so depth is shown with dots.
            let what = ". ".repeat(entry.depth.min(MAX_INDENT)) + &describe(&entry.what);
            [setup.time(entry.at).to_string(), entry.token.to_string(), entry.path.to_string(), what]
        };
        setup
            .output
            .result(&entries, || Table::new(["TIME", "TOKEN", "PATH", "WHAT"], entries.iter().map(row)).to_string())
    }
}

fn describe(what: &Logged) -> String {
    match what {
        Logged::InstanceCreated { process } => format!("{process} started"),
        Logged::InstanceEnded => "instance ended".into(),
        Logged::TokenCreated => "token created".into(),
        Logged::TokenEnded => "token ended".into(),
        Logged::Signal { transition } => format!("signal {}", cell(transition.as_ref())),
        Logged::Transition { from, to, .. } => format!("transition {from} -> {to}"),
        Logged::Action { name, failure: None } => format!("action {name}"),
        Logged::Action { name, failure: Some(failure) } => format!("action {name} failed: {failure}"),
        Logged::Node { node, .. } => format!("left {node}"),
        Logged::Called { instance } => format!("called {instance}"),
        Logged::TaskCreated { task, name } => format!("task {task} created {}", cell(name.as_ref())),
        Logged::TaskAssigned { task, new, .. } => {
            format!("task {task} given to {}", new.as_deref().unwrap_or("no one"))
        }
        Logged::TaskEnded { task } => format!("task {task} ended"),
        Logged::VariableCreated { name, value } => format!("{name} = {value}"),
        Logged::VariableUpdated { name, old, new } => format!("{name} = {new}, was {old}"),
        Logged::VariableDeleted { name } => format!("{name} removed"),
        Logged::Message { text } => format!("comment: {text}"),
        Logged::Repaired { action, by, reason, from, to } => {
            let parts = [
                (" from ", from.join(", ")),
                (" to ", to.join(", ")),
                (" by ", cell(by.as_ref())),
                (": ", cell(reason.as_ref())),
            ];
            let given = parts.into_iter().filter(|(_, text)| !text.is_empty());
            given.fold(action.done().into(), |line: String, (word, text)| line + word + &text)
        }
    }
}
