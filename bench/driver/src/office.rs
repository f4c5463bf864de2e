//! A company's mixed work: approvals, claims with a group's task and a copy, and orders with a job and a message.

use std::time::Duration;

use agendum::{Builder, Engine, Files, Id, JobQuery, Message, Organisation, Retry, Start, TaskQuery, Variables, vars};

use crate::Result;
use crate::shape::{self, Shape};

const EMPLOYEES: usize = 200;
const MANAGERS: usize = 20;
const ACCOUNTANTS: usize = 7;

/// Begins each text that must be unique. `bench/runner/fill.py` puts another in its place in each copy of a seed.
const MARK: &str = "c000x";

/// A number of steps that ends any instance.
pub const ALL_STEPS: usize = usize::MAX;

#[derive(Clone, Copy)]
pub enum Work {
    Approval,
    Claim,
    /// A claim under a key that is seldom used.
    Trip,
    Order,
    /// An order whose job becomes an incident.
    FailedOrder,
}

pub struct Office {
    pub engine: Engine,
    approval: Shape,
}

impl Office {
    pub fn open(database: &str, settings: impl FnOnce(Builder) -> Builder) -> Result<Self> {
        let (approval, builder) = shape::load("approval")?;
        let engine = settings(builder.index_variable("invoice")).open(database)?;
        let trip = std::fs::read_to_string(shape::model("office/claim.bpmn"))?.replace(r#""claim""#, r#""trip""#);
        let files = Files::at(shape::model("office")).bytes("trip.bpmn", trip);
        engine.deploy(files.path(shape::model("approval.bpmn")).path(shape::model("async.bpmn")))?;
        let accountants = (0..ACCOUNTANTS).map(|number| format!("{{id: accountant{number}, groups: [finance]}}"));
        let others = (0..EMPLOYEES).map(employee).chain((0..MANAGERS).map(manager));
        let others = others.chain(["manager", "auditor", "cashier", "hr"].map(String::from));
        let users: Vec<_> = accountants.chain(others.map(|id| format!("{{id: {id}}}"))).collect();
        engine.load_organisation(&Organisation::from_yaml(&format!("users: [{}]", users.join(", ")))?)?;
        Ok(Self { engine, approval })
    }

    /// Starts an instance, and takes it this many steps.
    pub fn run(&self, work: Work, number: usize, steps: usize) -> Result<Id> {
        let key = format!("{MARK}{number}");
        let start = |process: &str, variables| {
            let start = Start::key(process).business_key(&key).variables(variables);
            self.engine.as_user(employee(number / 7)).start(start).map(|progress| progress.instance)
        };
        match work {
            Work::Approval => {
                let instance = start("approval", self.approval.start.clone())?;
                for step in self.approval.steps.iter().take(steps) {
                    self.answer(instance, number, step.variables.clone())?;
                }
                Ok(instance)
            }
            Work::Claim | Work::Trip => {
                let process = if matches!(work, Work::Claim) { "claim" } else { "trip" };
                let amount = (number * 37 % 5000) as i64;
                let variables = vars! { "manager": manager(number / 3), "amount": amount, "invoice": key.as_str() };
                let instance = start(process, variables)?;
                self.engine.as_user(employee(number / 7)).copy(instance, ["hr"], ())?;
                (0..steps.min(2)).try_for_each(|_| self.answer(instance, number, vars! {}))?;
                Ok(instance)
            }
            Work::Order | Work::FailedOrder => {
                let instance = start("order", vars! { "amount": 250 })?;
                if steps > 0 {
                    let worker = self.engine.worker("biller");
                    let job = self.engine.jobs(JobQuery::new().instance(instance))?.first().ok_or("no job is open")?.id;
                    worker.lease(job, Duration::from_secs(86_400))?;
                    match work {
                        Work::FailedOrder => {
                            worker.fail(job, "the card was declined", Retry { attempts_left: Some(0), after: None })?
                        }
                        _ => drop(worker.complete(job, vars! {})?),
                    }
                }
                if steps > 1 {
                    self.engine.correlate(Message::named("paid").business_key(&key))?;
                }
                Ok(instance)
            }
        }
    }

    /// Completes the open task as its holder, or as one of the group that it is offered to.
    fn answer(&self, instance: Id, number: usize, variables: Variables) -> Result<()> {
        let task = self.engine.tasks(TaskQuery::new().instance(instance))?.items.pop().ok_or("no task is open")?;
        let user = task.assignee.unwrap_or_else(|| format!("accountant{}", number % ACCOUNTANTS).into());
        self.engine.as_user(user).complete(task.id, variables)?;
        Ok(())
    }
}

pub fn employee(number: usize) -> String {
    format!("employee{}", number % EMPLOYEES)
}

pub fn manager(number: usize) -> String {
    format!("manager{}", number % MANAGERS)
}
