//! Starting, finding, reading and steering instances.

use std::collections::BTreeMap;

use agendum::expr::given;
use agendum::{
    Command, DefinitionId, Id, Instance, InstanceAction, InstanceChange, InstanceOrder, InstanceQuery, Outcome,
    Progress, Start, Text, Variables,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::{Listing, Paging, State, family_filter};
use super::shapes::{At, Counted, Created, Given, Nothing};
use crate::web::{Problem, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Instances");
    api.on("POST /instances", "Start an instance", |request, start: NewInstance| {
        Ok(Created(request.engine.start(start.checked()?)?))
    });
    api.on("POST /previews", "Preview the route of a draft", |request, start: NewInstance| {
        Ok(Listing::from(request.engine.preview(start.checked()?)?))
    });
    api.list("GET /instances", "List instances", |request, filter: InstanceFilter, paging: Paging| {
        paging.run(filter.query()?, |query| request.engine.instances(query))
    });
    api.on("GET /instances/{instance}", "Get an instance", |request, _: Nothing| {
        Ok(request.engine.instance(id(request)?)?)
    });
    api.on("PATCH /instances/{instance}", "Change an instance", change);
    api.on("POST /instances/{instance}/suspend", "Suspend an instance", |request, _: Nothing| {
        Ok(request.engine.suspend(id(request)?)?)
    });
    api.on("POST /instances/{instance}/resume", "Resume an instance", |request, _: Nothing| {
        Ok(request.engine.resume(id(request)?)?)
    });
    api.on("POST /instances/{instance}/cancel", "Cancel an instance", |request, Cancellation { reason }| {
        Ok(request.engine.cancel(id(request)?, reason.as_deref())?)
    });
    api.on("POST /instances/{instance}/conditions", "Evaluate conditions", |request, Conditions { variables }| {
        Ok(request.engine.evaluate_conditions(id(request)?, variables)?)
    });
    api.on("GET /instances/{instance}/route", "Preview the rest of the route", |request, _: Nothing| {
        Ok(Listing::from(request.engine.preview_instance(id(request)?)?))
    });

    api.about("History");
    api.on("GET /instances/{instance}/history", "Get the history", |request, _: Nothing| {
        Ok(request.engine.history(id(request)?)?)
    });
    api.on("GET /instances/{instance}/timeline", "Get the timeline", |request, _: Nothing| {
        Ok(Listing::from(request.engine.timeline(id(request)?)?))
    });
    api.on("GET /instances/{instance}/log", "Get the log", |request, _: Nothing| {
        Ok(Listing::from(request.engine.log(id(request)?)?))
    });
    api.on("DELETE /instances/{instance}", "Erase an ended instance", |request, _: Nothing| {
        Ok(request.engine.erase(id(request)?)?)
    });
    api.on("POST /erasures", "Erase old instances", |Request { engine, .. }, Erasure { ended_before }| {
        Ok(Counted { count: ended_before.map_or_else(|| engine.erase_expired(), |At(time)| engine.erase_ended(time))? })
    });
}

/// A request to start an instance. It has exactly one of `process`, `definition` and `message`.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct NewInstance {
    /// The key of a process, whose latest version starts.
    process: Option<Text>,
    definition: Option<DefinitionId>,
    /// The name of a start event's message.
    message: Option<Text>,
    tenant: Option<Text>,
    business_key: Option<Text>,
    name: Option<Text>,
    /// The one that the starter acts for, if they are in several.
    department: Option<Text>,
    variables: Variables,
    /// Seen only until the instance first waits.
    transient: Variables,
    /// The fields of the start form by id, as typed.
    form: Option<BTreeMap<Text, Text>>,
    /// Also creates the task of a jPDL start-state, for the acting user.
    with_task: Option<bool>,
    /// Also completes the first task, as the acting user.
    submit: Option<bool>,
}

family_filter!(
    Instance,
    struct InstanceFilter {
        /// By default a list has the running ones, and an export all.
        state: Option<State>,
        /// True for those that no other instance called, false for those that one did.
        roots: Option<bool>,
        /// Those that this instance called.
        parent: Option<Id>,
        name: Option<Text>,
        name_like: Option<Text>,
        serial: Option<Text>,
        serial_like: Option<Text>,
        outcome: Option<Outcome>,
        starter: Option<Text>,
        /// A user who is linked to it in any way.
        involving: Option<Text>,
        /// True for those with an incident, false for those without.
        with_incident: Option<bool>,
        started_since: Option<At>,
        started_before: Option<At>,
        ended_since: Option<At>,
        ended_before: Option<At>,
        sort: Option<Sort>,
    }
);

#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(inline)]
enum Sort {
    Ended,
    Name,
    BusinessKey,
    Process,
    Duration,
}

/// What to set of a running instance. What is left out stays as it is, and null clears.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
struct InstancePatch {
    #[serde(deserialize_with = "given")]
    name: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    business_key: Option<Option<Text>>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Cancellation {
    reason: Option<Text>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Conditions {
    /// Set before the conditional events are tested.
    #[serde(default)]
    variables: Variables,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Erasure {
    /// Without it, those that have outlived their retention are erased.
    ended_before: Option<At>,
}

pub(super) fn id(request: &Request) -> Result<Id> {
    request.param("instance")
}

impl NewInstance {
    pub fn checked(self) -> Result<Start> {
        let start = match (self.process, self.definition, self.message) {
            (Some(key), None, None) => Start::key(key),
            (None, Some(id), None) => Start::definition(id),
            (None, None, Some(name)) => Start::message(name),
            _ => return Err(Problem::invalid("give exactly one of `process`, `definition` and `message`")),
        };
        Ok(start
            .given(self.tenant, Start::tenant)
            .given(self.business_key, Start::business_key)
            .given(self.name, Start::name)
            .given(self.department, Start::department)
            .given(self.form, Start::form)
            .when(self.with_task, Start::with_task)
            .when(self.submit, Start::and_submit)
            .variables(self.variables)
            .transient(self.transient))
    }
}

impl InstanceFilter {
    /// Ended ones too, unless it names a state.
    pub fn of_any_state(self) -> Self {
        Self { state: self.state.or(Some(State::Any)), ..self }
    }

    pub fn query(self) -> Result<InstanceQuery> {
        Ok(self
            .shared()?
            .either(self.roots, InstanceQuery::roots, InstanceQuery::called)
            .given(self.parent, InstanceQuery::parent)
            .given(self.name, InstanceQuery::name)
            .given(self.name_like, InstanceQuery::name_like)
            .given(self.serial, InstanceQuery::serial)
            .given(self.serial_like, InstanceQuery::serial_like)
            .given(self.outcome, InstanceQuery::outcome)
            .given(self.starter, InstanceQuery::starter)
            .given(self.involving, InstanceQuery::involving)
            .either(self.with_incident, InstanceQuery::with_incident, InstanceQuery::without_incident)
            .given(self.started_since, |query, At(time)| query.started_since(time))
            .given(self.started_before, |query, At(time)| query.started_before(time))
            .given(self.ended_since, |query, At(time)| query.ended_since(time))
            .given(self.ended_before, |query, At(time)| query.ended_before(time))
            .given(self.state, |query, state| query.phase(state.into()))
            .given(self.sort, |query, sort| {
                query.order_by(match sort {
                    Sort::Ended => InstanceOrder::Ended,
                    Sort::Name => InstanceOrder::Name,
                    Sort::BusinessKey => InstanceOrder::BusinessKey,
                    Sort::Process => InstanceOrder::Process,
                    Sort::Duration => InstanceOrder::Duration,
                })
            }))
    }
}

fn change(request: &Request, patch: InstancePatch) -> Result<Progress> {
    let (id, changes) =
        (id(request)?, [patch.name.map(InstanceChange::Name), patch.business_key.map(InstanceChange::BusinessKey)]);
    request.engine.require(agendum::Right::Drive)?;
    let command = |change| Command::Instance(id.local, InstanceAction::Change(change));
    Ok(request.engine.execute(id, &Vec::from_iter(changes.into_iter().flatten().map(command)))?)
}
