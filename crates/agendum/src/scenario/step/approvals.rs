//! Reading the steps that are about approvals.

use serde::de::DeserializeOwned;
use serde::de::value::{Error, StrDeserializer};

use super::{Action, Reader, Written};
use crate::Text;
use crate::approval::{Mode, Operation};
use crate::scenario::approval::{Approval, Proxy, Subject};

impl Written {
    pub(super) fn take_approvals(&mut self) -> [(&'static str, Option<Text>, Reader); 20] {
        [
            ("approve", self.approve.take(), |node, rest| rest.on_seat(node, Operation::Approve)),
            ("reject", self.reject.take(), |node, rest| rest.on_seat(node, Operation::Reject)),
            ("abstain", self.abstain.take(), |node, rest| rest.on_seat(node, Operation::Abstain)),
            ("return", self.r#return.take(), |node, rest| {
                let to = rest.to.take().as_deref().unwrap_or("previous").into();
                let mode = word("mode", rest.mode.take())?;
                rest.on_seat(node, Operation::Return { to, mode })
            }),
            ("resubmit", self.resubmit.take(), |node, rest| rest.on_seat(node, Operation::Resubmit)),
            ("withdraw", self.withdraw.take(), |node, rest| {
                rest.approval(Subject::Node(node.clone()), Operation::Withdraw(Some(node)))
            }),
            ("cancelRequest", self.cancel_request.take(), |key, rest| {
                rest.approval(Subject::Process(key), Operation::Cancel)
            }),
            ("recall", self.recall.take(), |key, rest| rest.approval(Subject::Process(key), Operation::Recall)),
            ("addSign", self.add_sign.take(), |node, rest| {
                let position = word("position", rest.position.take())?.ok_or("`addSign` needs `position`")?;
                let (users, mode) = (rest.people()?, word("mode", rest.mode.take())?.unwrap_or(Mode::All));
                rest.on_seat(node, Operation::AddSign { users, position, mode })
            }),
            ("removeSign", self.remove_sign.take(), |node, rest| {
                let user = rest.assignee.take().ok_or("`removeSign` needs `assignee`, whose seat is dropped")?;
                rest.approval(Subject::Node(node.clone()), Operation::RemoveSign { node, user })
            }),
            ("transfer", self.transfer.take(), |node, rest| {
                rest.receiver().and_then(|to| rest.on_seat(node, Operation::Transfer(to)))
            }),
            ("delegateSeat", self.delegate_seat.take(), |node, rest| {
                rest.receiver().and_then(|to| rest.on_seat(node, Operation::Delegate(to)))
            }),
            ("resolveSeat", self.resolve_seat.take(), |node, rest| rest.on_seat(node, Operation::Resolve)),
            ("copy", self.copy.take(), |key, rest| {
                rest.people().and_then(|users| rest.approval(Subject::Process(key), Operation::Copy(users)))
            }),
            ("urge", self.urge.take(), |key, rest| rest.approval(Subject::Process(key), Operation::Urge)),
            ("assignSeats", self.assign_seats.take(), |node, rest| {
                let users = rest.people()?;
                rest.approval(Subject::Node(node.clone()), Operation::Assign { node, users })
            }),
            ("proxy", self.proxy.take(), |deputy, rest| {
                Ok(Action::Proxy(Proxy {
                    deputy,
                    from: rest.from.take(),
                    until: rest.until.take(),
                    processes: rest.processes.take().unwrap_or_default(),
                    open_tasks: rest.open_tasks.take().unwrap_or_default(),
                }))
            }),
            ("endProxy", self.end_proxy.take(), |deputy, _| Ok(Action::EndProxy(deputy))),
            ("handOver", self.hand_over.take(), |leaver, rest| {
                Ok(Action::HandOver { leaver, successor: rest.receiver()?, comment: rest.comment.take() })
            }),
            ("read", self.read.take(), |process, _| Ok(Action::Read(process))),
        ]
    }

    fn on_seat(&mut self, node: Text, operation: Operation) -> Result<Action, String> {
        let seat = Subject::Seat(self.choice(node));
        self.approval(seat, operation)
    }

    fn approval(&mut self, on: Subject, operation: Operation) -> Result<Action, String> {
        self.user.as_ref().ok_or("an approval operation needs `as`, the user who makes it")?;
        let (comment, attachments) = (self.comment.take(), self.attachments.take().unwrap_or_default());
        Ok(Action::Approval(Box::new(Approval { on, operation, comment, attachments, form: self.form.take() })))
    }

    fn people(&mut self) -> Result<Vec<Text>, String> {
        self.users.take().ok_or_else(|| "this step needs `users`".into())
    }

    fn receiver(&mut self) -> Result<Text, String> {
        self.to.take().ok_or_else(|| "this step needs `to`, a user".into())
    }
}

fn word<T: DeserializeOwned>(key: &str, text: Option<Text>) -> Result<Option<T>, String> {
    let read = |text: Text| T::deserialize(StrDeserializer::<Error>::new(&text));
    text.map(read).transpose().map_err(|error| format!("`{key}`: {error}"))
}
