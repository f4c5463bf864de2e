//! Filters on variables: `{name, operation, value, type}`.

use agendum::{Is, Text, Value};
use serde::Deserialize;
use serde_json::Value as Json;

use super::Variable;

pub(in crate::flowable) struct ValueFilter {
    /// Empty for any variable.
    pub name: Text,
    pub test: Is,
    operation: Operation,
    value: Value,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Operation {
    Equals,
    NotEquals,
    EqualsIgnoreCase,
    NotEqualsIgnoreCase,
    Like,
    LikeIgnoreCase,
    GreaterThan,
    GreaterThanOrEquals,
    LessThan,
    LessThanOrEquals,
    NotLike,
    Exists,
}

#[derive(Deserialize)]
struct Written {
    operation: Operation,
    #[serde(flatten)]
    variable: Variable,
}

impl ValueFilter {
    pub(super) fn parse(json: &Json) -> Result<Self, String> {
        let Written { operation, variable } = Written::deserialize(json).map_err(|error| error.to_string())?;
        let (name, value) = (variable.name.clone().unwrap_or_default(), variable.read().map_err(|it| it.message)?);
        if value.is_null() && operation != Operation::Exists {
            return Err(format!("that on `{name}` has no value"));
        }
        if name.is_empty() && operation != Operation::Equals {
            return Err("one without a name takes only `equals`".into());
        }
        let text = || value.as_str().ok_or_else(|| format!("that on `{name}` needs a text"));
        let test = match operation {
            Operation::Equals => Is::Equal(value.clone()),
            Operation::NotEquals => Is::NotEqual(value.clone()),
            Operation::EqualsIgnoreCase => Is::LikeIgnoringCase(Is::literally(text()?)),
            Operation::NotEqualsIgnoreCase => Is::NotLikeIgnoringCase(Is::literally(text()?)),
            Operation::Like => Is::Like(text()?.into()),
            Operation::LikeIgnoreCase => Is::LikeIgnoringCase(text()?.into()),
            Operation::GreaterThan => Is::Greater(value.clone()),
            Operation::GreaterThanOrEquals => Is::AtLeast(value.clone()),
            Operation::LessThan => Is::Less(value.clone()),
            Operation::LessThanOrEquals => Is::AtMost(value.clone()),
            Operation::NotLike => Is::NotLike(text()?.into()),
            Operation::Exists => Is::Set,
        };
        Ok(Self { name, test, operation, value })
    }

    /// Whether [`admits`](Self::admits) can apply it.
    pub fn is_equality(&self) -> bool {
        use Operation::{Equals, EqualsIgnoreCase, Exists, NotEquals, NotEqualsIgnoreCase};
        matches!(self.operation, Equals | NotEquals | EqualsIgnoreCase | NotEqualsIgnoreCase | Exists)
    }

    /// Tests a variable that has no row in the database.
    pub fn admits(&self, name: &str, value: &Value) -> bool {
        let is_same_number = match (value.as_i64(), self.value.as_i64()) {
            (Some(own), Some(wanted)) => own == wanted,
            _ => value.as_f64().is_some_and(|own| Some(own) == self.value.as_f64()),
        };
        let is_same_text =
            value.as_str().zip(self.value.as_str()).map(|(own, wanted)| own.eq_ignore_ascii_case(wanted));
        let passes = match self.operation {
            Operation::Equals => is_same_number || *value == self.value,
            Operation::NotEquals => !is_same_number && *value != self.value,
            Operation::EqualsIgnoreCase => is_same_text == Some(true),
            Operation::NotEqualsIgnoreCase => is_same_text == Some(false),
            Operation::Exists => true,
            _ => false,
        };
        passes && (self.name.is_empty() || self.name == name)
    }
}
