//! What a node depends on, and the changes that let a rehearsal get on without it.

use agendum_expr::Text;
use agendum_model::chart::Station;
use agendum_model::{Action, Approvers, Code, Definition, Node, NodeIx, NodeKind, StepPolicy};

use super::Prospect;

/// Names in expressions that are no variables.
const IMPLICIT: [&str; 5] = ["execution", "task", "variableContainer", "authenticatedUserId", "currentTenantId"];

/// In rising order of how much is given up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Amendment {
    /// The step asks for no field, comment or person in particular.
    Relax,
    /// The step has one task, for nobody.
    Unstaff,
    /// Tokens stay at the node.
    Park,
}

impl Amendment {
    pub fn apply(self, node: &mut Node) {
        if let Some(policy) = &mut node.policy {
            policy.fields.clear();
            policy.disabled.clear();
        }
        match (self, &mut node.kind) {
            (Self::Relax, _) => {}
            (Self::Unstaff, NodeKind::User(task)) => {
                (**task, node.repeat) = (Default::default(), None);
                let on_approve = node.policy.take().map(|policy| policy.on_approve).unwrap_or_default();
                node.policy = Some(StepPolicy { on_approve, ..StepPolicy::default() }.into());
            }
            (Self::Unstaff | Self::Park, kind) => {
                let kind = match kind {
                    NodeKind::Station(_) => NodeKind::Station(Station::Wait.into()),
                    _ => NodeKind::Receive(None),
                };
                let Node { id, name, parent, incoming, outgoing, .. } = std::mem::take(node);
                *node = Node { id, name, parent, incoming, outgoing, kind, ..Node::default() };
            }
        }
    }
}

/// Why the way from a node is not known, if it reads a name that is not.
pub(super) fn unknown_way(model: &Definition, node: NodeIx, is_known: impl Fn(&str) -> bool) -> Option<Prospect> {
    let chooser = match &model[node].kind {
        NodeKind::Decision(decision) if let Some(Action::Code { code, .. }) = &decision.chooser => Some(code),
        _ => None,
    };
    let conditions = model[node].outgoing.iter().filter_map(|&flow| model[flow].condition.as_ref());
    let names = chooser.into_iter().chain(conditions).flat_map(|code| match code {
        Code::Expression(expression) => expression.names(),
        Code::Script(_) | Code::Foreign(_) => Vec::new(),
    });
    first_unknown(names, &is_known)
}

/// The same for a step's people.
pub(super) fn unknown_people(node: &Node, is_known: impl Fn(&str) -> bool) -> Option<Prospect> {
    let NodeKind::User(task) = &node.kind else { return None };
    let Some(policy) = node.policy.as_ref().filter(|policy| policy.starter || !policy.approvers.is_empty()) else {
        let named = task.assignee.iter().chain(task.links.iter().map(|link| &link.names));
        return first_unknown(named.flat_map(|expression| expression.receivers()), &is_known);
    };
    policy.approvers.iter().find_map(|source| match source {
        Approvers::Chosen { field, .. } if !is_known(field) => Some(Prospect::Choice { field: field.clone() }),
        Approvers::Field(name) => first_unknown([name.clone()], &is_known),
        Approvers::Expression(expression) => first_unknown(expression.names(), &is_known),
        _ => None,
    })
}

fn first_unknown(names: impl IntoIterator<Item = Text>, is_known: &impl Fn(&str) -> bool) -> Option<Prospect> {
    names.into_iter().find(|name| !IMPLICIT.contains(&name.as_str()) && !is_known(name)).map(|name| lacking(&name))
}

pub(super) fn lacking(name: &str) -> Prospect {
    Prospect::Undetermined { reason: format!("`{name}` is not known yet") }
}
