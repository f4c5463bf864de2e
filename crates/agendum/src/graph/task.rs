//! Steps for people.

use std::time::Duration;

use jiff::Timestamp;

use super::{Kind, Node, Onward};

/// A step for people. With no actors, anyone may complete it.
pub type Task = Node<Human>;

#[derive(Clone, Debug)]
pub enum Human {}

impl Kind for Human {
    type Exit = Onward;
}

/// The time of a deadline or a reminder.
#[derive(Clone, Debug)]
pub enum When {
    /// This long after the task is opened, in whole seconds.
    After(Duration),
    /// At this time.
    At(Timestamp),
    /// As this variable says; never, if it is not set.
    Variable(String),
}

impl When {
    fn written(self) -> String {
        match self {
            Self::After(period) => format!("PT{}S", period.as_secs()),
            Self::At(time) => time.to_string(),
            Self::Variable(name) => name,
        }
    }
}

/// How many must answer.
impl Task {
    /// One task, which any of its actors completes (或签).
    pub fn any_sign(id: impl Into<String>) -> Self {
        Self::of("task", id)
    }

    /// A task for each of its actors, all at once (会签).
    pub fn all_sign(id: impl Into<String>) -> Self {
        Self::any_sign(id).with("performType", "ALL")
    }

    /// A task for each of its actors, one after another (依次).
    pub fn in_turn(id: impl Into<String>) -> Self {
        Self::all_sign(id).with("countersignType", "SEQUENTIAL")
    }

    /// Ends an all-sign step early, once a condition such as `#nrOfCompletedInstances >= 2` holds.
    pub fn until(self, condition: &str) -> Self {
        self.with("countersignCompletionCondition", condition)
    }

    /// Lets the process end without it, provided that no line leaves it.
    pub fn advisory(self) -> Self {
        self.with("taskType", "Aidant")
    }
}

/// Who acts. These add up, but a handler counts only without a starter or a variable.
impl Task {
    /// These users, or the host's [groups](crate::Builder::members) of these names.
    pub fn users(self, users: impl IntoIterator<Item: Into<String>>) -> Self {
        self.listing("assigneeUsers", users)
    }

    /// These candidate groups, for an any-sign task.
    pub fn groups(self, groups: impl IntoIterator<Item: Into<String>>) -> Self {
        self.listing("assigneeGroups", groups)
    }

    /// Whoever started the instance.
    pub fn starter(self) -> Self {
        self.listing("assignee", ["applicant"])
    }

    /// Those that a variable names, as a list or as text with commas.
    pub fn users_in(self, variable: &str) -> Self {
        self.listing("assignee", [variable])
    }

    /// Those that a handler gives as its [result](crate::Call::set_result).
    pub fn users_from(self, handler: &str) -> Self {
        self.with("assignmentHandler", handler)
    }
}

/// Forms and time.
impl Task {
    /// Gives it a form key.
    pub fn form(self, key: &str) -> Self {
        self.with("form", key)
    }

    /// Gives it a deadline.
    pub fn due(self, when: When) -> Self {
        self.with("expireTime", when.written())
    }

    /// Calls a handler at its deadline.
    pub fn when_due_call(self, handler: &str) -> Self {
        self.with("callback", handler)
    }

    /// Completes it at its deadline, as `snaker.auto`.
    pub fn when_due_complete(self) -> Self {
        self.with("autoExecute", "Y")
    }

    /// Calls what is bound to `reminder` if it is still open then.
    pub fn remind(self, when: When) -> Self {
        self.with("reminderTime", when.written())
    }

    /// Repeats the reminder at this interval, rounded up to minutes.
    pub fn remind_every(self, interval: Duration) -> Self {
        self.with("reminderRepeat", interval.as_secs().div_ceil(60))
    }
}
