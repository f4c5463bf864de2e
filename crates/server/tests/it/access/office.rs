//! One tenant's work, in which everything that a route can name is there.

use std::collections::BTreeMap;
use std::fmt::Display;

use agendum::*;

use crate::rig::Rig;

pub const TENANT: &str = "acme";

/// Is in the tenant's names and values, and so in whatever leaks of them.
pub const MARK: &str = "s3cret";

/// Put before a number, it makes one that nothing has.
pub const ABSENT: &str = "9090";

pub const MODEL: &str = include_str!("office.bpmn");

pub struct Office {
    pub rig: Rig,
    things: BTreeMap<&'static str, String>,
}

impl Office {
    /// `mei` has started the process `office`, and holds its task `review`.
    pub fn new() -> Self {
        let outbound = serde_json::from_str(r#"{ "allowed_hosts": ["example.com"] }"#).unwrap();
        let rig = Rig::with(Engine::builder().outbound(outbound), Default::default());
        let engine = rig.engine.clone();
        let files = Files::new().bytes("office.bpmn", MODEL).bytes("form.html", MARK).name(MARK).tenant(TENANT);
        let deployed = engine.deploy(files).unwrap();
        let start = Start::key("office").tenant(TENANT).business_key(MARK).variables(vars! { "note": MARK });
        let instance = engine.as_user("mei").start(start).unwrap().instance;
        let job_at = |node: &str| engine.jobs(JobQuery::new().node(node)).unwrap()[0].id;
        let task_at = |node: &str| engine.tasks(TaskQuery::new().node(node)).unwrap()[0].id;
        let subscription = engine.subscriptions(SubscriptionQuery::new().message("paid")).unwrap()[0].clone();
        let token = engine.tokens(instance).unwrap().into_iter().find(|token| token.node == "wait").unwrap();
        engine.run_job(job_at("broken")).unwrap_err();

        let mut office = Self { rig, things: BTreeMap::new() };
        office.name("deployment", deployed.deployment.id);
        office.name("definition", deployed.definitions[0].id.0);
        office.name("key", "office");
        office.name("instance", instance);
        office.name("task", task_at("review"));
        office.name("pooled", task_at("pooled"));
        office.name("token", token.id);
        office.name("subscription", subscription.id);
        office.name("waiter", subscription.token);
        office.name("job", job_at("later"));
        office.name("timer", job_at("timer"));
        office.name("work", job_at("work"));
        office.name("incident", job_at("broken"));
        office.name("variable", "note");
        office
    }

    pub fn name(&mut self, name: &'static str, thing: impl Display) {
        self.things.insert(name, thing.to_string());
    }

    pub fn id(&self, name: &str) -> Id {
        self.things[name].parse().unwrap()
    }

    pub fn fill(&self, text: &str) -> String {
        self.things.iter().fold(text.into(), |text, (name, thing)| text.replace(&format!("{{{name}}}"), thing))
    }

    /// Like [`fill`](Self::fill), with numbers that nothing has.
    pub fn fill_with_absent(&self, text: &str) -> String {
        let numbered = self.things.iter().filter(|(_, thing)| thing.parse::<Id>().is_ok());
        self.fill(&numbered.fold(text.into(), |text: String, (name, thing)| {
            text.replace(&format!("{{{name}}}"), &format!("{ABSENT}{thing}"))
        }))
    }

    /// All that a stranger must not be able to change.
    pub fn contents(&self) -> String {
        let engine = &self.rig.engine;
        let instances = engine.instances(InstanceQuery::new().phase(Phase::Any).tenant(TENANT)).unwrap();
        let journals: Vec<_> = instances.iter().map(|instance| engine.journal(instance.id).unwrap().len()).collect();
        let definitions = engine.definitions(DefinitionQuery::new().tenant(TENANT)).unwrap();
        format!("{journals:?} {definitions:?} {:?}", engine.organisation().unwrap())
    }
}
