//! Approval operations.

use std::collections::BTreeMap;

use agendum::approval::{Attachment, Mode, Operation, OperationKind, Position, Request as Approval, Resubmission};
use agendum::{Progress, Text, Variables};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Api;
use super::listing::Listing;
use super::remarks::Base64;
use super::shapes::{Data, Nothing};
use crate::web::{Problem, Request, Result};

pub(super) fn declare(api: &mut Api) {
    api.about("Approvals");
    api.on("GET /instances/{instance}/offers", "List what I may do now", |request, _: Nothing| {
        Ok(Listing::from(request.engine.offers(request.param("instance")?)?))
    });
    api.on("POST /tasks/{task}/actions", "Act on a task", |request, action| act(request, "task", action));
    api.on("POST /instances/{instance}/actions", "Act on an instance", |request, action| {
        act(request, "instance", action)
    });
}

/// An approval operation by the acting user.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Action {
    operation: OperationKind,
    /// Says why. An administrator who acts in another's place must.
    comment: Option<Text>,
    /// For `return`: a node's id, `previous` or `starter`. For `transfer` and `delegate`: a user.
    to: Option<Text>,
    /// For `return`: how the request goes on once it is resubmitted.
    resubmission: Option<Resubmission>,
    /// For `addSign`, `copy` and `assign`; exactly one for `removeSign`.
    users: Option<Vec<Text>>,
    /// For `addSign`.
    position: Option<Position>,
    /// For `addSign`: how the added people decide among themselves. By default all must approve.
    mode: Option<Mode>,
    /// For `removeSign` and `assign`, and for `withdraw` if it is not the latest answer.
    node: Option<Text>,
    #[serde(default)]
    variables: Variables,
    /// The fields of the step's form by id, as typed.
    form: Option<BTreeMap<Text, Text>>,
    /// In jPDL, the transition to leave by.
    flow: Option<Text>,
    #[serde(default)]
    attachments: Vec<Enclosed>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Enclosed {
    name: Text,
    media_type: Option<Text>,
    content: Base64,
}

fn act(request: &Request, on: &str, action: Action) -> Result<Progress> {
    Ok(request.engine.act(request.param(on)?, action.checked()?)?)
}

impl Action {
    pub fn checked(self) -> Result<Approval> {
        let Self { operation: kind, to, users, node, position, .. } = self;
        // Many systems say "reject to a step" for a return, but a rejection can end the request for good.
        if to.is_some() && !matches!(kind, OperationKind::Return | OperationKind::Transfer | OperationKind::Delegate) {
            let rule = format_args!("`{}` takes no `to`; `return`, `transfer` and `delegate` do", kind.name());
            return Err(Problem::invalid(rule));
        }
        let lacks = |field| Problem::invalid(format_args!("`{}` needs `{field}`", kind.name()));
        let (to, users) = (to.ok_or_else(|| lacks("to")), users.ok_or_else(|| lacks("users")));
        let operation = match kind {
            OperationKind::Approve => Operation::Approve,
            OperationKind::Reject => Operation::Reject,
            OperationKind::Abstain => Operation::Abstain,
            OperationKind::Return => Operation::Return { to: to?.as_str().into(), mode: self.resubmission },
            OperationKind::Resubmit => Operation::Resubmit,
            OperationKind::Withdraw => Operation::Withdraw(node),
            OperationKind::Cancel => Operation::Cancel,
            OperationKind::Recall => Operation::Recall,
            OperationKind::AddSign => {
                let position = position.ok_or_else(|| lacks("position"))?;
                Operation::AddSign { users: users?, position, mode: self.mode.unwrap_or(Mode::All) }
            }
            OperationKind::RemoveSign => {
                let [user] = users?.try_into().map_err(|_| Problem::invalid("`removeSign` takes one user"))?;
                Operation::RemoveSign { node: node.ok_or_else(|| lacks("node"))?, user }
            }
            OperationKind::Transfer => Operation::Transfer(to?),
            OperationKind::Delegate => Operation::Delegate(to?),
            OperationKind::Resolve => Operation::Resolve,
            OperationKind::Copy => Operation::Copy(users?),
            OperationKind::Urge => Operation::Urge,
            OperationKind::Assign => Operation::Assign { node: node.ok_or_else(|| lacks("node"))?, users: users? },
            _ => return Err(Problem::invalid(format_args!("`{}` cannot be asked for here", kind.name()))),
        };
        let attachment = |Enclosed { name, media_type, content }| Attachment { name, media_type, bytes: content.0 };
        let data = Data { variables: self.variables, form: self.form, flow: self.flow, ..Data::default() };
        let attachments = self.attachments.into_iter().map(attachment).collect();
        Ok(Approval { operation, comment: self.comment, attachments, input: data.into() })
    }
}
