//! Showing one instance or one task.

use std::collections::HashMap;
use std::fmt::Display;
use std::slice;

use agendum::{
    Comment, Engine, Form, FormField, Happening, History, Id, Instance, Link, Party, Task, TimelineEntry,
    VariableScope, Variables, Visit,
};
use clap::Args;
use serde::Serialize;

use super::desk::listed;
use super::lists::{instances_table, tasks_table};
use crate::error::{Error, Result};
use crate::output::{Table, cell};
use crate::setup::Setup;
use crate::standing::{Standing, describe_ending, unless_gone};

#[derive(Args)]
pub struct Show {
    /// An instance or a task
    id: Id,
    /// Show the instance as it was after this command, counted from 1
    #[arg(long, value_name = "REVISION")]
    at: Option<u64>,
}

#[derive(Serialize)]
struct InstanceView {
    #[serde(flatten)]
    instance: Instance,
    variables: Variables,
    state: Standing,
    history: History,
}

#[derive(Serialize)]
struct TaskView {
    #[serde(flatten)]
    task: Task,
    links: Vec<Link>,
    variables: Variables,
    form: Form,
    comments: Vec<Comment>,
}

impl Show {
    pub fn run(self, setup: &Setup) -> Result<()> {
        if let Some(revision) = self.at {
            return super::why::show_at(setup, self.id, revision);
        }
        let (engine, id) = (setup.open_acting()?, self.id);
        if let Some(instance) = unless_gone(engine.instance(id))? {
            let view = InstanceView::of(&engine, instance)?;
            return setup.output.result(&view, || view.describe(setup));
        }
        let missing = || Error::new("not-found", format_args!("there is no instance or task {id}"));
        let view = TaskView::of(&engine, unless_gone(engine.task(id))?.ok_or_else(missing)?)?;
        setup.output.result(&view, || view.describe(setup))
    }
}

impl InstanceView {
    fn of(engine: &Engine, instance: Instance) -> Result<Self> {
        let history = engine.history(instance.id)?;
        let variables = variables_of(engine, &history, instance.id)?;
        Ok(Self { variables, state: Standing::of(engine, instance.id)?, instance, history })
    }

    fn describe(&self, setup: &Setup) -> String {
        let others: Vec<_> = self.history.instances.iter().filter(|it| it.id != self.instance.id).cloned().collect();
        let errors = self
            .state
            .jobs
            .iter()
            .filter_map(|job| Some(format!("\n\nJob {} failed: {}", job.id, job.error.as_ref()?)));
        [
            instances_table(setup, slice::from_ref(&self.instance)).to_string(),
            section("Waiting", self.state.table(setup)),
            errors.collect(),
            section("Variables", variables_table(&self.variables)),
            section("Related instances", instances_table(setup, &others)),
            section("Timeline", timeline_table(setup, &self.history.timeline)),
            section("History", self.visits_table(setup)),
            section("Comments", comments_table(setup, &self.history.comments)),
        ]
        .concat()
    }

    fn visits_table(&self, setup: &Setup) -> Table<7> {
        let tasks: HashMap<_, _> = self.history.tasks.iter().map(|task| (task.id, task)).collect();
        let row = |visit: &Visit| {
            let task = visit.task.and_then(|task| tasks.get(&task));
            [
                setup.time(visit.started),
                cell((self.history.instances.len() > 1).then_some(visit.instance)),
                visit.node.to_string(),
                cell(task.map_or(&visit.name, |task| &task.name).as_ref()),
                visit.element.to_string(),
                cell(task.and_then(
                    |task| if task.ended.is_some() { task.ended_by.as_ref() } else { task.assignee.as_ref() },
                )),
                visit.ending.as_ref().map_or_else(|| "open".into(), describe_ending),
            ]
        };
        Table::new(
            ["ENTERED", "INSTANCE", "NODE", "NAME", "ELEMENT", "USER", "STATE"],
            self.history.visits.iter().map(row),
        )
    }
}

impl TaskView {
    fn of(engine: &Engine, task: Task) -> Result<Self> {
        let mut comments = engine.history(task.instance)?.comments;
        comments.retain(|comment| comment.task == Some(task.id));
        Ok(Self {
            links: unless_gone(engine.links(task.id))?.unwrap_or_default(),
            variables: unless_gone(engine.variables(task.id))?.unwrap_or_default(),
            form: unless_gone(engine.task_form(task.id))?.unwrap_or_default(),
            task,
            comments,
        })
    }

    fn describe(&self, setup: &Setup) -> String {
        [
            tasks_table(setup, slice::from_ref(&self.task)).to_string(),
            cell(self.task.description.as_ref().map(|description| format!("\n\n{description}"))),
            section("People", Table::new(["ROLE", "USER", "GROUP"], self.links.iter().map(link_row))),
            section("Form", form_table(&self.form)),
            section("Variables", variables_table(&self.variables)),
            section("Comments", comments_table(setup, &self.comments)),
        ]
        .concat()
    }
}

/// The process variables of an instance: as they are or, after its end, as history has them.
pub fn variables_of(engine: &Engine, history: &History, instance: Id) -> Result<Variables> {
    let recorded = history.variables.iter().filter(|it| it.instance == instance && it.scope == VariableScope::Process);
    let recorded = recorded.map(|variable| (&variable.name, variable.value.clone()));
    Ok(unless_gone(engine.local_variables(instance))?.unwrap_or_else(|| recorded.collect()))
}

/// A table under a title, after an empty line; nothing if it has no rows.
pub fn section<const COLUMNS: usize>(title: impl Display, table: Table<COLUMNS>) -> String {
    if table.is_empty() { String::new() } else { format!("\n\n{title}\n  {}", table.to_string().replace('\n', "\n  ")) }
}

pub fn variables_table(variables: &Variables) -> Table<3> {
    let rows =
        variables.iter().map(|(name, value)| [name.to_string(), value.type_name().into(), value.to_json().to_string()]);
    Table::new(["NAME", "TYPE", "VALUE"], rows)
}

/// Empty unless there was an approval operation or a repair, since the history says the rest.
fn timeline_table(setup: &Setup, timeline: &[TimelineEntry]) -> Table<7> {
    let row = |it: &TimelineEntry| {
        let by = it.rule.as_ref().map(|rule| format!("rule: {rule}")).unwrap_or_else(|| cell(it.by.as_ref()));
        let files = it.attachments.iter().map(|file| format!("{} ({})", file.name, file.id));
        let details = [listed(&it.people), listed(&it.targets), cell(it.manner.as_ref()), cell(it.because.as_ref())];
        let details: Vec<_> = details.into_iter().chain(files).filter(|detail| !detail.is_empty()).collect();
        [
            setup.time(it.at),
            by + &cell(it.on_behalf_of.as_ref().map(|user| format!(" for {user}"))),
            it.what.name().into(),
            cell(it.node_name.as_ref().or(it.node.as_ref())),
            details.join("; "),
            cell(it.comment.as_ref()),
            cell(it.superseded.then_some("superseded")),
        ]
    };
    let has_acts = timeline.iter().any(|entry| matches!(entry.what, Happening::Act(_) | Happening::Repair(_)));
    Table::new(
        ["TIME", "WHO", "WHAT", "STEP", "DETAILS", "COMMENT", "STATE"],
        timeline.iter().filter(|_| has_acts).map(row),
    )
}

fn comments_table(setup: &Setup, comments: &[Comment]) -> Table<4> {
    let row = |it: &Comment| [setup.time(it.at), cell(it.by.as_ref()), cell(it.task), it.text.to_string()];
    Table::new(["TIME", "USER", "TASK", "TEXT"], comments.iter().map(row))
}

fn link_row(link: &Link) -> [String; 3] {
    match &link.party {
        Party::User(user) => [link.role.name().into(), user.to_string(), String::new()],
        Party::Group(group) => [link.role.name().into(), String::new(), group.to_string()],
    }
}

fn form_table(form: &Form) -> Table<6> {
    let row = |field: &FormField| {
        let choices: Vec<_> = field.choices.iter().map(|choice| choice.id.as_str()).collect();
        [
            field.id.to_string(),
            cell(field.label.as_ref()),
            field.kind.to_string(),
            choices.join(", ") + &cell(field.date_pattern.as_ref()),
            cell(field.value.as_ref()),
            cell((!field.writable).then_some("read-only").or(field.required.then_some("required"))),
        ]
    };
    Table::new(["FIELD", "LABEL", "TYPE", "TAKES", "VALUE", "RULE"], form.fields.iter().map(row))
}
