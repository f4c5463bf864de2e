//! The commands. Each is a struct of its arguments, and knows how to run.

mod accounts;
mod approvals;
mod backup;
mod bench;
mod change;
mod check;
mod completions;
mod copy;
mod demo;
mod deploy;
mod desk;
mod draw;
mod import;
mod instances;
mod jobs;
mod lists;
mod log;
mod messages;
mod operate;
mod people;
mod preview;
mod run;
mod serve;
mod show;
mod tasks;
mod test;
mod why;

use std::process::ExitCode;

use clap::Subcommand;

use crate::error::Result;
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum Command {
    /// Try the web console, with sample processes and people in a scratch database
    Demo(demo::Demo),
    /// Walk through a process in the terminal
    Run(run::Run),
    /// Serve the HTTP APIs
    Serve(serve::Serve),
    /// Report what is wrong with process files
    Check(check::Check),
    /// Draw a file, a deployed process or an instance
    Draw(draw::Draw),
    /// Run scenario files
    Test(test::Test),
    /// Measure how fast instances of a process run to their end
    Bench(bench::Bench),
    /// Store files, and make each process in them the latest version
    Deploy(deploy::Deploy),
    /// Copy a whole database from SQLite to PostgreSQL, and verify the copy
    #[command(name = "copy")]
    CopyDatabase(copy::Transfer),
    /// Bring over the definitions, people, instances and history of an Activiti, Flowable or Camunda 7 database
    Import(import::Import),
    /// Say what the ids of an imported database are now
    #[command(name = "new-id")]
    Successors(import::Successors),
    /// Show the state and history of an instance, or a task with its form
    Show(show::Show),
    /// Say what each token of an instance waits for, and whether it can come
    Why(why::Why),
    /// List the commands on an instance, for `show --at`
    Revisions(why::Revisions),
    /// Write an instance down as a scenario that repeats it
    Record(why::Record),
    /// Show all that happened in an instance, nested by signal, transition and action
    Log(log::Log),
    #[command(flatten)]
    List(lists::List),
    #[command(flatten)]
    Instance(instances::InstanceCommand),
    #[command(flatten)]
    Task(tasks::TaskCommand),
    #[command(flatten)]
    Approval(approvals::ApprovalCommand),
    #[command(flatten)]
    Desk(desk::DeskCommand),
    /// Show the way that a request will take, and change nothing
    Preview(preview::Preview),
    #[command(flatten)]
    People(people::PeopleCommand),
    /// Deliver a message to the instance that waits for it, or start the process that begins with it
    Message(messages::Correlate),
    /// Broadcast a signal
    Signal(messages::Broadcast),
    #[command(flatten)]
    Job(jobs::JobCommand),
    #[command(flatten)]
    Operator(operate::OperatorCommand),
    /// Manage who can sign in to the server
    #[command(subcommand)]
    Account(accounts::AccountCommand),
    #[command(flatten)]
    Backup(backup::BackupCommand),
    /// Print a script that completes these commands in a shell
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        match self {
            Self::Check(check) => return check.run(setup),
            Self::Test(test) => return test.run(setup),
            Self::Operator(command) => return command.run(setup),
            Self::People(command) => return command.run(setup),
            Self::Import(import) => return import.run(setup),
            Self::Successors(successors) => successors.run(setup),
            Self::Demo(demo) => demo.run(setup),
            Self::Run(run) => run.run(setup),
            Self::Serve(serve) => serve.run(setup),
            Self::Account(command) => command.run(setup),
            Self::Backup(command) => command.run(setup),
            Self::Completions(completions) => completions.run(setup),
            Self::Bench(bench) => bench.run(setup),
            Self::Deploy(deploy) => deploy.run(setup),
            Self::CopyDatabase(copy) => copy.run(setup),
            Self::Draw(draw) => draw.run(setup),
            Self::Show(show) => show.run(setup),
            Self::Why(why) => why.run(setup),
            Self::Revisions(revisions) => revisions.run(setup),
            Self::Record(record) => record.run(setup),
            Self::Log(log) => log.run(setup),
            Self::List(list) => list.run(setup),
            Self::Instance(command) => command.run(setup),
            Self::Task(command) => command.run(setup),
            Self::Approval(command) => command.run(setup),
            Self::Desk(command) => command.run(setup),
            Self::Preview(preview) => preview.run(setup),
            Self::Message(message) => message.run(setup),
            Self::Signal(signal) => signal.run(setup),
            Self::Job(command) => command.run(setup),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}
