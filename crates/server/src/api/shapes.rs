//! Inputs and answers that many operations share.

use std::collections::BTreeMap;
use std::time::Duration;

use agendum::expr::Time;
use agendum::jiff::Timestamp;
use agendum::{BusinessError, Id, Input, Text, Variables};
use axum::http::StatusCode;
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::catalogue::{Answer, Shape};
use crate::web::Reply;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Nothing {}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub(super) struct At(#[schemars(with = "Time")] pub Timestamp);

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub(super) struct Seconds(pub u32);

impl From<Seconds> for Duration {
    fn from(seconds: Seconds) -> Self {
        Self::from_secs(seconds.0.into())
    }
}

/// The data that comes with a command.
#[derive(Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Data {
    /// Each is set in the nearest scope that has it, or else on the instance.
    pub variables: Variables,
    /// Set on the task or token itself.
    pub local: Variables,
    /// Seen only until the instance next waits.
    pub transient: Variables,
    /// The fields of the step's form by id, as typed. The form checks and converts them.
    pub form: Option<BTreeMap<Text, Text>>,
    /// The id or name of the one flow to leave by.
    pub flow: Option<Text>,
}

impl From<Data> for Input {
    fn from(Data { variables, local, transient, form, flow }: Data) -> Self {
        Self { variables, local, transient, form: form.map(Vec::from_iter), flow }
    }
}

/// An error for the model to catch.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Raised {
    pub code: Text,
    pub message: Option<Text>,
    #[serde(default)]
    pub variables: Variables,
}

impl From<Raised> for BusinessError {
    fn from(Raised { code, message, variables }: Raised) -> Self {
        Self { code, message, variables }
    }
}

/// Something that was made.
#[derive(Serialize, JsonSchema)]
pub(super) struct Made {
    pub id: Id,
}

/// How many records were affected.
#[derive(Serialize, JsonSchema)]
pub(super) struct Counted {
    pub count: u64,
}

/// 201.
pub(super) struct Created<T>(pub T);

impl<T: Answer> Answer for Created<T> {
    fn reply(self) -> Reply {
        self.0.reply().created()
    }

    fn shape() -> Shape {
        Shape { status: StatusCode::CREATED, ..T::shape() }
    }
}

/// The answer of a long poll, and what to wait for, and for how long, if it found nothing.
pub(super) struct Polled<T>(pub T, pub Option<(BoxFuture<'static, ()>, Seconds)>);

impl<T: Answer> Answer for Polled<T> {
    fn reply(self) -> Reply {
        self.1.into_iter().fold(self.0.reply(), |reply, (until, patience)| reply.unless(until, patience.into()))
    }

    fn shape() -> Shape {
        T::shape()
    }
}

/// Content that is not JSON.
pub(super) struct File(pub Reply);

impl Answer for File {
    fn reply(self) -> Reply {
        self.0
    }

    fn shape() -> Shape {
        Shape::of("*/*")
    }
}

/// Applies what a request gave, and passes over what it left out.
pub(super) trait Given: Sized {
    fn given<T>(self, value: Option<T>, apply: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => apply(self, value),
            None => self,
        }
    }

    fn when(self, is_set: Option<bool>, apply: impl FnOnce(Self) -> Self) -> Self {
        if is_set == Some(true) { apply(self) } else { self }
    }

    fn either(self, truth: Option<bool>, yes: impl FnOnce(Self) -> Self, no: impl FnOnce(Self) -> Self) -> Self {
        self.given(truth, |it, truth| if truth { yes(it) } else { no(it) })
    }
}

impl<T> Given for T {}
