//! The acting user's four lists.

use std::collections::HashMap;

use agendum::{CarbonCopy, CopyQuery, Id, Instance, InstanceQuery, LocalId, Phase, Task, Text};
use schemars::JsonSchema;
use serde::Serialize;

use super::Api;
use super::instances::InstanceFilter;
use super::listing::{Listing, Paging, family_filter};
use super::shapes::{Given, Nothing};
use super::tasks::TaskFilter;
use crate::web::{Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Inbox");
    api.list("GET /me/to-do", "List my to-do", |request, filter: TaskFilter, paging: Paging| {
        with_requests(request, paging.run(filter.query(request)?, |query| request.engine.to_do(query))?)
    });
    api.list("GET /me/done", "List what I have done", |request, filter: TaskFilter, paging: Paging| {
        with_requests(request, paging.run(filter.query(request)?, |query| request.engine.done(query))?)
    });
    api.list("GET /me/started", "List what I started", |request, filter: InstanceFilter, paging: Paging| {
        paging.run(filter.query()?, |query| request.engine.started_by_me(query))
    });
    api.list("GET /me/copies", "List my copies", |request, filter: CopyFilter, paging: Paging| {
        paging.run(filter.query()?, |query| request.engine.copied_to_me(query))
    });
    api.on("POST /me/copies/{instance}/read", "Mark my copy as read", |request, _: Nothing| {
        Ok(request.engine.mark_read(request.param("instance")?)?)
    });
    api.list("GET /copies", "List copies", |request, filter: CopyFilter, paging: Paging| {
        paging.run(filter.query()?, |query| request.engine.copies(query))
    });
}

/// A task, with what a list shows of its request.
#[derive(Serialize, JsonSchema)]
struct Item {
    #[serde(flatten)]
    task: Task,
    /// The root instance.
    request: Option<Instance>,
}

family_filter!(
    CarbonCopy,
    struct CopyFilter {
        /// Who has the copy.
        user: Option<Text>,
        /// True for those that have not been read. False does not filter.
        unread: Option<bool>,
    }
);

impl CopyFilter {
    fn query(self) -> Result<CopyQuery> {
        Ok(self.shared()?.given(self.user, CopyQuery::user).when(self.unread, CopyQuery::unread))
    }
}

/// Whoever may see a task has a part in its request, so the host reads those.
fn with_requests(request: &Request, tasks: Listing<Task>) -> Result<Listing<Item>> {
    let root_of = |task: &Task| task.id.family.id(LocalId::ROOT);
    let roots = InstanceQuery::new().phase(Phase::Any).ids(&Vec::from_iter(tasks.items.iter().map(root_of)));
    let roots: HashMap<Id, Instance> = request.app.engine.instances(roots)?.into_iter().map(|it| (it.id, it)).collect();
    Ok(tasks.map(|task| Item { request: roots.get(&root_of(&task)).cloned(), task }))
}
