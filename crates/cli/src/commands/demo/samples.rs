//! A small company and its last few days. The files hold each text as `«English¦中文»`.

use std::collections::BTreeMap;

use agendum::approval::{Attachment, Operation, Request};
use agendum::jiff::SignedDuration;
use agendum::{
    AccountRole, Builder, Clock, Engine, Failure, Files, Input, Organisation, Permit, Start, TaskQuery, Text, Variables,
};
use agendum_server::{AccountChange, Accounts, Guest};
use clap::ValueEnum;
use serde::Deserialize;

use crate::error::{Error, Result};

macro_rules! samples {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("samples/", $name)))),*] };
}

const PROCESSES: [[(&str, &str); 2]; 4] = [
    samples!("leave.bpmn", "leave.policy.yaml"),
    samples!("expense.bpmn", "expense.policy.yaml"),
    samples!("purchase.bpmn", "purchase.policy.yaml"),
    samples!("seal.snaker", "seal.policy.yaml"),
];

/// In the order of the console's first page.
const GUESTS: [(&str, &str); 9] = [
    ("mei", "«Employee¦员工»"),
    ("chen", "«Her manager¦部门经理»"),
    ("wang", "«Director¦总监»"),
    ("zhao", "«Accountant¦会计»"),
    ("sun", "«Accountant¦会计»"),
    ("zhou", "«Compliance¦合规»"),
    ("wu", "«Cashier¦出纳»"),
    ("he", "«Human resources¦人事»"),
    ("admin", "«Operations, modelling and administration¦运维、建模与系统管理»"),
];

const BETWEEN_ANSWERS: SignedDuration = SignedDuration::from_mins(37);

#[derive(Clone, Copy, ValueEnum)]
pub enum Language {
    En,
    Zh,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Story {
    hours_ago: i64,
    by: Text,
    process: Text,
    name: Text,
    form: Option<BTreeMap<Text, Text>>,
    #[serde(default)]
    variables: Variables,
    #[serde(default)]
    answers: Vec<Answer>,
}

/// Who, what, and with which comment. A resubmission brings a receipt.
#[derive(Deserialize)]
struct Answer(Text, Deed, Option<Text>);

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Deed {
    Approve,
    Reject,
    Return,
    Resubmit,
}

impl Language {
    /// The supplier `Globex` is unknown to the ordering system, which leaves an incident to repair.
    pub fn builder(self) -> Builder {
        Engine::builder().bind("com.example.PlaceOrder", move |call| match call.get("supplier")?.as_str() {
            Some("Globex") => {
                Err(Failure::new(self.of("«the supplier Globex is not registered¦供应商 Globex 未登记»")))
            }
            _ => Ok(()),
        })
    }

    pub fn guests(self) -> Vec<Guest> {
        let users = self.organisation().map(|organisation| organisation.users).unwrap_or_default();
        let name_of = |id: &str| users.iter().find(|user| user.id == id)?.name.clone();
        let guest = |(account, about): (&str, &str)| Guest {
            account: account.into(),
            name: name_of(account).unwrap_or_default(),
            about: self.of(about).into(),
        };
        GUESTS.map(guest).into()
    }

    pub fn furnish(self, engine: &Engine, clock: &Clock) -> Result<()> {
        let (now, accounts, organisation) = (clock.now(), Accounts::of(engine), self.organisation()?);
        clock.set(now - SignedDuration::from_hours(24 * 30));
        engine.load_organisation(&organisation)?;
        for user in &organisation.users {
            let roles = user.administrator.then(|| vec![AccountRole::Admin]);
            let tenant = user.administrator.then(|| Some(Permit::ALL_TENANTS.into()));
            accounts.put(&user.id, AccountChange { roles, tenant, ..AccountChange::default() })?;
        }
        for files in PROCESSES {
            engine.deploy(
                files.iter().fold(Files::new().name(files[0].0), |all, (name, text)| all.bytes(*name, self.of(text))),
            )?;
        }
        let stories = serde_saphyr::from_str::<Vec<Story>>(&self.of(include_str!("samples/requests.yaml")));
        for story in stories.map_err(|error| Error::new("invalid-file", error))? {
            clock.set(now - SignedDuration::from_hours(story.hours_ago));
            story.play(engine, clock)?;
        }
        Ok(())
    }

    fn organisation(self) -> Result<Organisation> {
        Ok(Organisation::from_yaml(&self.of(include_str!("samples/company.yaml")))?)
    }

    /// Keeps one side of each `«English¦中文»`.
    fn of(self, text: &str) -> String {
        let parts = text.split(['«', '¦', '»']).enumerate();
        parts.filter(|(at, _)| [0, self as usize + 1].contains(&(at % 3))).map(|(_, part)| part).collect()
    }
}

impl Story {
    fn play(self, engine: &Engine, clock: &Clock) -> Result<()> {
        let start = Start::key(self.process).name(self.name).variables(self.variables);
        let start = if let Some(form) = self.form { start.form(form) } else { start.and_submit() };
        let instance = engine.as_user(self.by).start(start)?.instance;
        for Answer(by, deed, comment) in self.answers {
            clock.advance(BETWEEN_ANSWERS);
            let (operation, attachments) = match deed {
                Deed::Approve => (Operation::Approve, Vec::new()),
                Deed::Reject => (Operation::Reject, Vec::new()),
                Deed::Return => (Operation::Return { to: "starter".into(), mode: None }, Vec::new()),
                Deed::Resubmit => (Operation::Resubmit, vec![receipt()]),
            };
            let person = engine.as_user(by);
            for task in person.to_do(TaskQuery::new().instance(instance))?.items {
                let (operation, comment, attachments) = (operation.clone(), comment.clone(), attachments.clone());
                person.act(task.id, Request { operation, comment, attachments, input: Input::default() })?;
            }
            engine.run_due_jobs()?;
        }
        Ok(())
    }
}

fn receipt() -> Attachment {
    Attachment {
        name: "receipt.txt".into(),
        media_type: Some("text/plain".into()),
        bytes: b"No. 20417\n".as_slice().into(),
    }
}
