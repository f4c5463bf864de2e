//! The messages of a call. Their values are in the exact form.

use agendum_expr::{Text, Value, Variables};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{Failure, Id, Site};

#[derive(Serialize)]
pub(super) struct Opening<'a> {
    pub call: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub during: Option<u64>,
    #[serde(flatten)]
    pub subject: &'a Subject<'a>,
    pub key: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub actor: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tenant: Option<&'a str>,
    #[serde(flatten)]
    pub scope: Scope<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fields: Vec<Field<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub event: Option<Event<'a>>,
}

/// What to run.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Subject<'a> {
    /// An object of the class with this name, or else the target.
    Delegate {
        name: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        target: Option<&'a Value>,
        duty: &'static str,
    },
    /// The first of the operands has the method, and the others are its arguments.
    Method {
        method: &'a str,
        operands: &'a [Value],
    },
    Script {
        language: &'a str,
        source: &'a str,
    },
    /// The listeners that the application has for all processes.
    Listeners,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Scope<'a> {
    Live {
        execution: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        task: Option<u32>,
        /// Answers to what this code has asked at other times.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        known: Vec<(Method, Value)>,
    },
    Frozen {
        site: &'a Site,
        variables: Variables,
    },
}

#[derive(Serialize)]
pub(super) struct Field<'a> {
    pub name: &'a str,
    pub text: Option<&'a str>,
    /// Only of a constant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<&'a Value>,
}

#[derive(Serialize)]
pub(super) struct Event<'a> {
    #[serde(rename = "type")]
    pub kind: &'static str,
    pub entity: &'static str,
    pub subject: Id,
    pub name: Option<&'a str>,
}

/// An execution or a task, one of its methods, and the arguments.
pub(super) type Method = (Value, Text, Vec<Value>);

/// Something that the code has done. It goes with the next message, since nothing comes back.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Deed {
    Invoke(Method),
    /// An object was changed in place, so its variable is to be written wherever it is.
    Keep(Text, Value),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Question {
    pub deeds: Vec<Deed>,
    pub invoke: Option<Method>,
    pub field: Option<Text>,
}

#[derive(Serialize)]
pub(super) struct Reply {
    pub reply: u64,
    #[serde(flatten)]
    pub answer: Answer,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Answer {
    Value(Value),
    /// There is no method of this name for such arguments.
    Unknown(Text),
    Error(String),
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Ending {
    pub deeds: Vec<Deed>,
    pub result: Value,
    /// What a script assigned without declaring it.
    pub assigned: Variables,
    /// The operands that a method changed in place, by position.
    pub changed: Vec<(usize, Value)>,
    pub error: Option<Thrown>,
}

/// With a code it is for the model to catch.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Thrown {
    code: Option<Text>,
    message: Option<Text>,
    #[serde(default)]
    classes: Vec<Text>,
}

impl Thrown {
    pub fn into_failure(self) -> Failure {
        match (self.code, self.message) {
            (Some(code), Some(message)) => Failure::business_with(code, message),
            (Some(code), None) => Failure::business(code),
            (None, message) => Failure::of_class(self.classes, message.unwrap_or_default()),
        }
    }
}

pub(super) fn read<T: DeserializeOwned>(message: &RawValue) -> Result<T, Failure> {
    Value::exactly(|| serde_json::from_str(message.get()))
        .map_err(|error| Failure::new(format_args!("what the application said cannot be used: {error}")))
}
