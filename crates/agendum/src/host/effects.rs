//! What a handler in another program asks for, as JSON gives it.

use agendum_expr::{Text, Value, Variables};
use agendum_model::Placement;
use serde::Deserialize;

use crate::{Call, Failure, Link, Next, TaskPatch};

/// The answer of a remote handler. All of it is optional.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Effects {
    variables: Variables,
    local: Variables,
    transient: Variables,
    remove: Vec<Text>,
    task: TaskPatch,
    links: Vec<Link>,
    pub result: Value,
    error: Option<Raised>,
    flow: Option<Text>,
    wait: bool,
}

/// With a code it is for the model to catch, and without one a technical failure.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Raised {
    code: Option<Text>,
    message: Option<Text>,
}

impl Effects {
    pub fn apply(self, call: &mut Call) -> Result<Next, Failure> {
        let writes = [
            (self.variables, Placement::Nearest),
            (self.local, Placement::Local),
            (self.transient, Placement::Transient),
        ];
        for (variables, placement) in writes {
            variables.into_iter().try_for_each(|(name, value)| call.set_in(placement, name, value))?;
        }
        self.remove.into_iter().try_for_each(|name| call.remove(name))?;
        self.task.changes().try_for_each(|change| call.change_task(change))?;
        self.links.into_iter().try_for_each(|link| call.link_task(link))?;
        call.set_result(self.result);
        match self.error {
            Some(Raised { code: Some(code), message: Some(message) }) => Err(Failure::business_with(code, message)),
            Some(Raised { code: Some(code), message: None }) => Err(Failure::business(code)),
            Some(Raised { code: None, message }) => {
                Err(Failure::new(message.as_deref().unwrap_or("the handler failed")))
            }
            None if self.wait => Ok(Next::Wait),
            None => Ok(self.flow.map_or(Next::Leave, Next::Take)),
        }
    }
}
