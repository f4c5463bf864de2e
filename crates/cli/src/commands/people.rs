//! The directory, standing proxies, and handing a leaver's seats over.

use std::path::PathBuf;
use std::process::ExitCode;

use agendum::jiff::Timestamp;
use agendum::{NewProxy, Organisation, Proxy, ProxyId, Text, User};
use clap::{Args, Subcommand};
use serde_json::json;

use super::desk::listed;
use crate::error::Result;
use crate::output::{Table, cell, counted};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum PeopleCommand {
    /// Replace the directory of users, departments and working days or, without FILE, list its users
    Directory { file: Option<PathBuf> },
    /// Let someone act for you while you are away
    #[command(subcommand)]
    Proxy(ProxyCommand),
    /// Transfer all seats of someone who leaves
    HandOver {
        leaver: String,
        successor: String,
        /// Say why
        #[arg(long, short = 'm', value_name = "TEXT")]
        comment: Option<String>,
    },
}

#[derive(Subcommand)]
pub enum ProxyCommand {
    /// Appoint a deputy
    Add(Appointment),
    /// End a rule
    Remove { id: i64 },
    /// List the rules that name you
    List,
}

#[derive(Args)]
pub struct Appointment {
    deputy: String,
    /// For this user and not for you, as an administrator
    #[arg(long = "for", value_name = "USER")]
    principal: Option<String>,
    /// From this time, such as 2027-02-01T00:00:00+08:00 [default: now]
    #[arg(long, value_name = "TIME")]
    from: Option<Timestamp>,
    /// Until this time [default: until it is removed]
    #[arg(long, value_name = "TIME")]
    until: Option<Timestamp>,
    /// Only in this process
    #[arg(long = "process", value_name = "KEY")]
    processes: Vec<String>,
    /// Also for the tasks that are already open
    #[arg(long)]
    open_tasks: bool,
}

impl PeopleCommand {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        match self {
            Self::Directory { file: Some(file) } => {
                let organisation = Organisation::read(file)?;
                setup.acting(&setup.create()?).load_organisation(&organisation)?;
                let (users, departments) = (organisation.users.len(), organisation.departments.len());
                setup.output.result(&json!({ "users": users, "departments": departments }), || {
                    format!("Loaded {} and {}.", counted(users, "user"), counted(departments, "department"))
                })
            }
            Self::Directory { file: None } => {
                let organisation = setup.open()?.organisation()?;
                setup.output.result(&organisation, || users_table(&organisation.users).or("The directory is empty."))
            }
            Self::Proxy(command) => command.run(setup),
            Self::HandOver { leaver, successor, comment } => return hand_over(setup, &leaver, &successor, comment),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

/// Fails if a seat stays with the leaver.
fn hand_over(setup: &Setup, leaver: &str, successor: &str, comment: Option<String>) -> Result<ExitCode> {
    setup.user()?;
    let seats = setup.open_acting()?.hand_over(leaver, successor, comment.map(Text::from))?;
    let seats =
        Vec::from_iter(seats.iter().map(|seat| (seat.task, seat.result.as_ref().err().map(ToString::to_string))));
    let data = Vec::from_iter(seats.iter().map(|(task, error)| json!({ "task": task, "error": error })));
    let rows = seats.iter().map(|(task, error)| [task.to_string(), error.as_deref().unwrap_or("transferred").into()]);
    setup.output.result(&data, || Table::new(["TASK", "RESULT"], rows).or("They hold no seats."))?;
    Ok(if seats.iter().all(|(_, error)| error.is_none()) { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

impl ProxyCommand {
    fn run(self, setup: &Setup) -> Result<()> {
        let (user, engine) = (setup.user()?, setup.open_acting()?);
        match self {
            Self::Add(appointment) => {
                let proxy = engine.add_proxy(appointment.rule(user))?;
                setup.output.result(&proxy, || proxies_table(setup, std::slice::from_ref(&proxy)))
            }
            Self::Remove { id } => {
                engine.remove_proxy(ProxyId(id))?;
                setup.output.result(&json!({ "id": id }), || format!("Removed proxy {id}."))
            }
            Self::List => {
                let proxies = engine.proxies(user)?;
                setup.output.result(&proxies, || proxies_table(setup, &proxies).or("There are no proxies."))
            }
        }
    }
}

impl Appointment {
    fn rule(self, user: &str) -> NewProxy {
        let rule = NewProxy::new(self.principal.as_deref().unwrap_or(user), self.deputy).processes(self.processes);
        let rule = self
            .until
            .into_iter()
            .fold(self.from.into_iter().fold(rule, |rule, time| rule.from(time)), NewProxy::until);
        if self.open_tasks { rule.with_open_tasks() } else { rule }
    }
}

fn users_table(users: &[User]) -> Table<7> {
    let row = |it: &User| {
        [
            it.id.to_string(),
            cell(it.name.as_ref()),
            listed(&it.departments),
            listed(&it.groups),
            listed(&it.posts),
            cell(it.manager.as_ref()),
            cell((!it.active).then_some("inactive").or(it.administrator.then_some("administrator"))),
        ]
    };
    Table::new(["USER", "NAME", "DEPARTMENTS", "GROUPS", "POSTS", "MANAGER", "STATE"], users.iter().map(row))
}

fn proxies_table(setup: &Setup, proxies: &[Proxy]) -> Table<6> {
    let row = |it: &Proxy| {
        [
            it.id.0.to_string(),
            it.principal.to_string(),
            it.deputy.to_string(),
            setup.time(it.from),
            cell(it.until.map(|time| setup.time(time))),
            listed(&it.processes),
        ]
    };
    Table::new(["ID", "FOR", "DEPUTY", "FROM", "UNTIL", "PROCESSES"], proxies.iter().map(row))
}
