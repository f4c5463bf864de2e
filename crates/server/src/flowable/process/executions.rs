//! Executions: the tokens of running instances, and the events that those have armed on other nodes.

use std::cmp::Ordering;
use std::collections::HashSet;

use agendum::{
    Command, Id, Input, Instance, InstanceQuery, Phase, Right, SubscriptionKind, Test, Text, Token, Waiting,
};
use serde_json::{Value as Json, json};

use super::instance_search::of_processes;
use super::instances::Payload;
use super::variables::live_variables;
use crate::flowable::wire::{Arguments, Paging, Search, Site, ValueFilter, unknown_action};
use crate::vendors::root_of;
use crate::web::{Problem, Reply, Request, Result, Route};

type Order = fn(&Execution, &Execution) -> Ordering;

const SORTS: [(&str, Order); 4] = [
    ("processInstanceId", |a, b| a.instance.id.cmp(&b.instance.id)),
    ("processDefinitionId", |a, b| a.instance.definition.cmp(&b.instance.definition)),
    ("processDefinitionKey", |a, b| a.instance.process.cmp(&b.instance.process)),
    ("tenantId", |a, b| a.instance.tenant.cmp(&b.instance.tenant)),
];

pub(super) fn routes() -> Vec<Route> {
    vec![
        Route::get("/runtime/executions", list),
        Route::post("/query/executions", list),
        Route::get("/runtime/executions/{token}", one),
        Route::put("/runtime/executions/{token}", act),
        Route::get("/runtime/executions/{token}/activities", activities),
    ]
}

pub(super) struct Execution {
    id: Id,
    /// Itself, or the token that armed it.
    pub token: Id,
    pub parent: Option<Id>,
    instance: Instance,
    node: Text,
    /// A token has those of its events too.
    waits: Vec<Waiting>,
}

impl Execution {
    fn all(request: &Request, instances: InstanceQuery) -> Result<Vec<Self>> {
        let mut all = Vec::new();
        for (instance, tokens) in request.engine.tokens_of(instances)? {
            for Token { id: token, parent, node, waits, .. } in tokens.into_iter().filter(|token| !token.ended) {
                let events = waits.iter().filter_map(|wait| Some((event(wait).filter(|it| *it.1 != node)?, wait)));
                let events = events.map(|((id, node), wait)| {
                    let (instance, node, waits) = (instance.clone(), node.clone(), vec![wait.clone()]);
                    Self { id, token, parent: Some(token), instance, node, waits }
                });
                let events: Vec<_> = events.collect();
                all.push(Self { id: token, token, parent, instance: instance.clone(), node, waits });
                all.extend(events);
            }
        }
        Ok(all)
    }

    fn find(request: &Request, id: Id) -> Result<Option<Self>> {
        Ok(Self::all(request, of_processes(Phase::Open).family(id.family))?.into_iter().find(|it| it.id == id))
    }

    /// The one in the path.
    pub fn named(request: &Request) -> Result<Self> {
        let id = request.param("token")?;
        Self::find(request, id)?.ok_or_else(|| Problem::not_found(format_args!("execution {id}")))
    }

    /// Its subscription to a message or a signal, with the catching node.
    fn subscription(&self, kind: SubscriptionKind, wanted: &str) -> Option<(Id, &Text)> {
        let is_meant = |wait: &&Waiting| match (wait, kind) {
            (Waiting::Message { name, .. }, SubscriptionKind::Message)
            | (Waiting::Signal { name, .. }, SubscriptionKind::Signal) => name == wanted,
            _ => false,
        };
        self.waits.iter().find(is_meant).and_then(event)
    }
}

fn event(wait: &Waiting) -> Option<(Id, &Text)> {
    match wait {
        Waiting::Message { subscription, node, .. }
        | Waiting::Signal { subscription, node, .. }
        | Waiting::Condition { subscription, node } => Some((*subscription, node)),
        Waiting::Timer { job, node, .. } => Some((*job, node)),
        _ => None,
    }
}

fn list(request: &Request) -> Result<Reply> {
    let (arguments, site) = (Arguments::of(request)?, Site::of(request));
    let paging = Paging::new(&arguments, &SORTS)?;
    let instances = Search::new(&arguments, of_processes(Phase::Open))
        .with("processInstanceId", InstanceQuery::id)
        .with("id parentId", |query, id: Id| query.family(id.family))
        .test("processInstanceBusinessKey processBusinessKey", Instance::BUSINESS_KEY, Test::Equal)
        .definition("processDefinitionId", InstanceQuery::definition)
        .text("processDefinitionKey", Instance::PROCESS)
        .with("messageEventSubscriptionName signalEventSubscriptionName", |query, name: Text| query.waiting_for(name))
        .process_variables("processInstanceVariables")
        .tenant(Instance::TENANT)
        .refuse("processInstanceIds")
        .finish()?;
    let waits_itself =
        |it: &Execution, kind, name: &str| it.subscription(kind, name).is_some_and(|own| *own.1 == it.node);
    // Only an instance's own execution has a business key, but a search for what waits is meant for those inside.
    let looks_inside = arguments.flag("includeChildExecutions")?
        || arguments.text("id parentId activityId messageEventSubscriptionName signalEventSubscriptionName")?.is_some();
    let mut found = Search::new(&arguments, Execution::all(request, instances)?)
        .keep("id", |it, id: &Id| it.id == *id)
        .keep("onlyChildExecutions", |it, only: &bool| !only || it.parent.is_some())
        .keep("onlyProcessInstanceExecutions", |it, only: &bool| !only || it.parent.is_none())
        .keep("parentId", |it, id| it.parent.as_ref() == Some(id))
        .keep("activityId", |it, node: &Text| it.parent.is_some() && it.node == *node)
        .keep("processInstanceBusinessKey processBusinessKey", |it, _: &Text| looks_inside || it.parent.is_none())
        .keep("messageEventSubscriptionName", |it, name: &Text| waits_itself(it, SubscriptionKind::Message, name))
        .keep("signalEventSubscriptionName", |it, name: &Text| waits_itself(it, SubscriptionKind::Signal, name))
        .try_with("variables", |all, filters: Vec<ValueFilter>| with_variables(request, all, &filters))
        .finish()?;
    found.sort_by(paging.order);
    paging.of_sorted(found, |execution| show(request, &site, execution))
}

fn with_variables(request: &Request, all: Vec<Execution>, filters: &[ValueFilter]) -> Result<Vec<Execution>> {
    if !filters.iter().all(ValueFilter::is_equality) {
        return Err(Problem::invalid("an execution's own variables can only be tested for being equal or not"));
    }
    let mut kept = Vec::new();
    for execution in all {
        let own = live_variables(request, execution.id)?;
        if filters.iter().all(|filter| own.iter().any(|(name, value)| filter.admits(name, value))) {
            kept.push(execution);
        }
    }
    Ok(kept)
}

fn one(request: &Request) -> Result<Reply> {
    Ok(Reply::json(&show(request, &Site::of(request), &Execution::named(request)?)?))
}

fn act(request: &Request) -> Result<Reply> {
    request.engine.require(Right::Drive)?;
    let (execution, arguments, payload) =
        (Execution::named(request)?, Arguments::of(request)?, request.json::<Payload>()?);
    let input = Input { transient: payload.transient_variables.read()?, ..payload.variables.read()?.into() };
    let subscription = |argument, kind| {
        let name: Text = arguments.require(argument)?;
        let missing = || Problem::conflict(format_args!("execution {} does not wait for `{name}`", execution.id));
        execution.subscription(kind, &name).map(|(id, _)| id.local).ok_or_else(missing)
    };
    let command = match arguments.text("action")?.as_deref() {
        Some("trigger" | "signal") => Command::Trigger(execution.id.local, input),
        Some("messageEventReceived") => {
            Command::Message(subscription("messageName", SubscriptionKind::Message)?, input)
        }
        Some("signalEventReceived") => {
            Command::Signal(vec![subscription("signalName", SubscriptionKind::Signal)?], input.variables)
        }
        action => {
            return Err(unknown_action(action, "`trigger`, `signal`, `messageEventReceived` or `signalEventReceived`"));
        }
    };
    request.engine.execute(execution.token, &[command])?;
    match Execution::find(request, execution.id)? {
        Some(execution) => Ok(Reply::json(&show(request, &Site::of(request), &execution)?)),
        None => Ok(Reply::empty()),
    }
}

/// The nodes at which it, and those inside it, stand.
fn activities(request: &Request) -> Result<Reply> {
    let top = Execution::named(request)?;
    let (mut inside, mut nodes) = (HashSet::from([top.id]), Vec::new());
    // A parent comes before its children.
    for execution in Execution::all(request, InstanceQuery::new().id(top.instance.id))? {
        if execution.parent.is_some_and(|parent| execution.id == top.id || inside.contains(&parent)) {
            inside.insert(execution.id);
            nodes.push(execution.node);
        }
    }
    Ok(Reply::json(&nodes))
}

fn show(request: &Request, site: &Site, execution: &Execution) -> Result<Json> {
    let Execution { id, parent, instance, .. } = execution;
    let called = Waiting::Called { instance: *id };
    let family = instance.parent.filter(|_| parent.is_none()).map(|_| request.engine.tokens(*id)).transpose()?;
    let caller = family.iter().flatten().find(|token| token.waits.contains(&called)).map(|token| token.id);
    let shown = json!({
        "id": id,
        "url": site.execution(*id),
        "parentId": parent,
        "parentUrl": parent.map(|parent| site.execution(parent)),
        "superExecutionId": caller,
        "superExecutionUrl": caller.map(|caller| site.execution(caller)),
        "processInstanceId": instance.id,
        "processInstanceUrl": site.instance(instance.id),
        "suspended": instance.suspended,
        "activityId": parent.map(|_| &execution.node),
        "tenantId": instance.tenant.as_deref().unwrap_or_default(),
    });
    Ok(site.detail(shown, || {
        json!({ "ended": false, "processDefinitionKey": instance.process, "rootProcessInstanceId": root_of(instance.id) })
    }))
}
