//! Changes to a task, as JSON gives them.

use agendum_expr::{Text, Time, given};
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Moment, TaskChange};

/// What to set of a task. What is left out stays as it is, and null clears.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct TaskPatch {
    #[serde(deserialize_with = "given")]
    name: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    description: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    category: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    form_key: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    assignee: Option<Option<Text>>,
    #[serde(deserialize_with = "given")]
    owner: Option<Option<Text>>,
    priority: Option<i32>,
    #[serde(deserialize_with = "given")]
    #[schemars(with = "Option<Time>")]
    due: Option<Option<Timestamp>>,
    #[serde(deserialize_with = "given")]
    #[schemars(with = "Option<Time>")]
    follow_up: Option<Option<Timestamp>>,
}

impl TaskPatch {
    /// For [`Engine::change_task`](crate::Engine::change_task).
    pub fn changes(self) -> impl Iterator<Item = TaskChange> {
        let changes = [
            self.name.map(TaskChange::Name),
            self.description.map(TaskChange::Description),
            self.category.map(TaskChange::Category),
            self.form_key.map(TaskChange::FormKey),
            self.owner.map(TaskChange::Owner),
            self.assignee.map(TaskChange::Assignee),
            self.priority.map(TaskChange::Priority),
            self.due.map(|time| TaskChange::Due(time.map(Moment::from))),
            self.follow_up.map(|time| TaskChange::FollowUp(time.map(Moment::from))),
        ];
        changes.into_iter().flatten()
    }
}
