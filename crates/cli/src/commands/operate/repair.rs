//! Repairs, and their plans.

use std::process::ExitCode;

use agendum::repair::{Finish, Plan, Remedy, Selection, Spot, Subject};
use agendum::{Id, Move, Repair, Text, Value};
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Subcommand};

use super::{batch, texts};
use crate::arguments::{Vars, variable};
use crate::commands::change;
use crate::error::{Error, Result};
use crate::output::{Table, cell};
use crate::setup::Setup;

#[derive(Subcommand)]
pub enum RepairCommand {
    /// Give incidents new attempts
    Retry {
        #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
        attempts: u32,
        /// Choose the incidents with this cause, as `agendum causes` names it
        #[arg(long, value_name = "CODE")]
        cause: Option<String>,
        #[command(flatten)]
        order: Order,
    },
    /// Set or remove variables
    Set {
        /// Remove a variable
        #[arg(long, value_name = "NAME")]
        remove: Vec<String>,
        /// On the token or task itself
        #[arg(long)]
        local: bool,
        #[command(flatten)]
        order: Order,
    },
    /// Give a task to someone else, or seat people at a step that found nobody
    Reassign {
        /// Hand over this user's seats
        #[arg(long, value_name = "USER")]
        from: Option<String>,
        #[arg(long, value_name = "USER", required = true)]
        to: Vec<String>,
        #[command(flatten)]
        order: Order,
    },
    /// Close work at some steps, and open it at others
    Move {
        /// Close all that stands at this node
        #[arg(long, value_name = "NODE")]
        from: Vec<String>,
        /// Close this token, or that of this task or job
        #[arg(long, value_name = "ID")]
        token: Vec<Id>,
        /// Enter this node
        #[arg(long, value_name = "NODE")]
        to: Vec<String>,
        /// Start inside this token's subprocess or round
        #[arg(long, value_name = "TOKEN")]
        within: Option<Id>,
        /// Run no end listeners for what closes
        #[arg(long)]
        silent: bool,
        #[command(flatten)]
        order: Order,
    },
    /// Stop instances' jobs, and refuse work on them
    Suspend(Order),
    /// Let suspended instances go on
    Resume(Order),
    /// End instances
    Cancel(Order),
}

/// What every repair takes.
#[derive(Args)]
pub struct Order {
    /// Instances, tokens, tasks or jobs. Several, or filters instead, make a batch
    #[arg(value_name = "ID")]
    ids: Vec<Id>,
    /// Choose those of this process
    #[arg(long, value_name = "KEY")]
    process: Option<String>,
    /// Choose those of this version of it
    #[arg(long = "of-version", value_name = "N", requires = "process")]
    version: Option<u32>,
    /// Choose those at this node
    #[arg(long, value_name = "NODE")]
    at: Option<String>,
    /// Choose those with this business key
    #[arg(long, value_name = "KEY")]
    business_key: Option<String>,
    /// Choose those whose variable has this value
    #[arg(long = "where", value_name = "NAME=VALUE", value_parser = variable)]
    matching: Vec<(Text, Value)>,
    /// Choose all, without a filter
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    variables: Vars,
    #[command(flatten)]
    manner: Manner,
}

#[derive(Args)]
pub struct Manner {
    /// Why, for the record
    #[arg(long, value_name = "TEXT", required_unless_present = "dry_run", value_parser = NonEmptyStringValueParser::new())]
    pub reason: Option<String>,
    /// Show what would happen, and change nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Only store the batch, for `agendum serve` or `agendum work` to do
    #[arg(long, conflicts_with = "dry_run")]
    pub background: bool,
}

impl RepairCommand {
    pub fn run(self, setup: &Setup) -> Result<ExitCode> {
        let of = |of| Selection { of, ..Selection::default() };
        let (remedy, chosen, order) = match self {
            Self::Retry { attempts, cause, order } => (
                Remedy::Retry { attempts },
                Selection { cause: cause.map(Into::into), ..of(Subject::Incidents) },
                order,
            ),
            Self::Set { remove, local, order } => {
                (Remedy::SetVariables { remove: texts(&remove), local }, of(Subject::Instances), order)
            }
            Self::Reassign { from, to, order } => {
                let from = from.map(Text::from);
                let chosen = match &from {
                    _ if !order.ids.is_empty() => Selection::default(),
                    Some(_) => Selection { assignee: from.clone(), ..of(Subject::Tasks) },
                    None => Selection { cause: Some("no-approver".into()), ..of(Subject::Incidents) },
                };
                (Remedy::Reassign { from, to: texts(&to) }, chosen, order)
            }
            Self::Move { from, token, to, within, silent, order } => {
                let request = Move { from: texts(&from), tokens: token, to: texts(&to), within, silent };
                (Remedy::Move(request), of(Subject::Instances), order)
            }
            Self::Suspend(order) => (Remedy::Suspend {}, of(Subject::Instances), order),
            Self::Resume(order) => (Remedy::Resume {}, of(Subject::Instances), order),
            Self::Cancel(order) => (Remedy::Cancel {}, of(Subject::Instances), order),
        };
        order.carry_out(setup, remedy, chosen)
    }
}

impl Order {
    fn carry_out(self, setup: &Setup, remedy: Remedy, chosen: Selection) -> Result<ExitCode> {
        let repair = Repair {
            reason: self.manner.reason.as_ref().map(Into::into),
            ..Repair::from(remedy).variables(self.variables.get())
        };
        let bare = Selection {
            of: chosen.of,
            ids: self.ids,
            tenant: setup.options.tenant.as_ref().map(Into::into),
            ..Selection::default()
        };
        let selection = Selection {
            process: self.process.map(Into::into),
            version: self.version,
            node: self.at.map(Into::into),
            business_key: self.business_key.map(Into::into),
            variables: self.matching.into_iter().collect(),
            all: self.all,
            cause: chosen.cause,
            assignee: chosen.assignee,
            ..bare.clone()
        };
        match (&selection.ids[..], self.manner.dry_run) {
            (&[id], true) if selection == bare => {
                let plan = setup.open_acting()?.plan_repair(id, repair)?;
                setup.output.result(&plan, || describe(&plan))
            }
            (&[id], false) if selection == bare && !self.manner.background => {
                let done = format!("Repaired {id} ({})", repair.remedy.kind().done());
                change::moving(setup, done, |engine| engine.repair(id, repair))
            }
            (_, true) => {
                Err(Error::new("usage", "a repair is planned for one id").help("try it on one instance first"))
            }
            (_, false) => return batch::start(setup, selection, repair, &self.manner),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

fn describe(plan: &Plan) -> String {
    let row = |what: &str, it: &Spot| {
        [what.into(), it.node.to_string(), cell(it.name.as_ref()), cell(it.token), it.people.join(", ")]
    };
    let rows = plan.closes.iter().map(|it| row("closes", it)).chain(plan.opens.iter().map(|it| row("opens", it)));
    let finish = match &plan.finish {
        _ if plan.ends => "The instance would end.".into(),
        Finish::Sure => "The instance could still finish.".into(),
        Finish::Possible { reason, .. } => format!("warning: the instance might not finish: {reason}"),
        Finish::Impossible { reason, .. } => format!("warning: the instance could never finish: {reason}"),
        Finish::NotProven => "It is not proven that the instance could finish.".into(),
    };
    let doubt =
        cell(plan.undetermined.as_ref().map(|why| format!("Where it would go from there is not known: {why}\n")));
    let table = Table::new(["WHAT", "STEP", "NAME", "TOKEN", "PEOPLE"], rows).or("No step would close or open.");
    format!("{table}\n\n{doubt}{finish}\nNothing has been changed.")
}
