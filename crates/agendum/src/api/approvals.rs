//! Approval operations.

use agendum_core::{Command, Id};
use agendum_expr::Text;

use crate::approval::{Mode, Operation, OperationKind, Position, Request, Resubmission, Target};
use crate::{Engine, Note, Progress, Result};

/// Where a return leads. A `&str` is a node's id, `previous` or `starter`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Return {
    to: Target,
    mode: Option<Resubmission>,
}

impl Return {
    /// To a node, `previous` or `starter`.
    pub fn to(target: impl Into<Target>) -> Self {
        Self { to: target.into(), mode: None }
    }

    /// Once resubmitted, the request walks forward from the target again.
    pub fn replaying(self) -> Self {
        Self { mode: Some(Resubmission::Replay), ..self }
    }

    /// Once resubmitted, the request comes straight back, and the approvals given so far stand.
    pub fn continuing(self) -> Self {
        Self { mode: Some(Resubmission::Continue), ..self }
    }
}

impl<T: Into<Target>> From<T> for Return {
    fn from(target: T) -> Self {
        Self::to(target)
    }
}

/// People whom a holder adds to a step.
#[derive(Clone, Debug)]
#[must_use]
pub struct Signers {
    users: Vec<Text>,
    position: Position,
    mode: Mode,
}

impl Signers {
    /// The holder waits for them, and their rejection is the holder's.
    pub fn before(users: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::at(Position::Before, users)
    }

    /// The holder waits for them, and decides whatever they say.
    pub fn advising(users: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::at(Position::Advice, users)
    }

    /// The holder approves now, which counts once they approve too.
    pub fn after(users: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::at(Position::After, users)
    }

    /// They get seats like the holder's.
    pub fn parallel(users: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self::at(Position::Parallel, users)
    }

    /// At any position.
    pub fn at(position: Position, users: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        Self { users: names(users), position, mode: Mode::All }
    }

    /// How those before or after decide among themselves. By default all must approve.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }
}

/// Approvals. Each is made by the [acting user](Self::as_user), and refused unless that user may make it now.
///
/// The last argument is a [`Note`]: `()`, a comment, variables, or all of these with attachments.
impl Engine {
    /// Any approval operation, on a task or an instance.
    pub fn act(&self, on: Id, request: impl Into<Request>) -> Result<Progress> {
        let request = request.into();
        self.command(name_of(request.operation.kind()), on, &[Command::Approval(on.local, Box::new(request))])
    }

    /// 同意: votes for the step.
    pub fn approve(&self, task: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Approve))
    }

    /// 拒绝: votes against the step.
    pub fn reject(&self, task: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Reject))
    }

    /// 弃权: takes the seat's weight out of the count.
    pub fn abstain(&self, task: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Abstain))
    }

    /// 退回: sends the request back to an earlier step.
    pub fn return_to(&self, task: Id, target: impl Into<Return>, note: impl Into<Note>) -> Result<Progress> {
        let Return { to, mode } = target.into();
        self.act(task, note.into().with(Operation::Return { to, mode }))
    }

    /// 重新提交: sends a returned or recalled request on again.
    pub fn resubmit(&self, task: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Resubmit))
    }

    /// 撤回: takes back the user's latest answer in an instance, and reopens its seat.
    pub fn withdraw(&self, instance: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Withdraw(None)))
    }

    /// Like [`withdraw`](Self::withdraw), for the answer at one node.
    pub fn withdraw_at(&self, instance: Id, node: impl Into<Text>, note: impl Into<Note>) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Withdraw(Some(node.into()))))
    }

    /// 撤销: the starter ends the instance, as far as its policy allows. [`cancel`](Self::cancel) is for operators.
    pub fn cancel_request(&self, instance: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Cancel))
    }

    /// The starter takes the request back as a draft, to [resubmit](Self::resubmit) it.
    pub fn recall(&self, instance: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Recall))
    }

    /// 加签: adds people to the step.
    pub fn add_sign(&self, task: Id, signers: Signers, note: impl Into<Note>) -> Result<Progress> {
        let Signers { users, position, mode } = signers;
        self.act(task, note.into().with(Operation::AddSign { users, position, mode }))
    }

    /// 减签: drops a user's unanswered seat at a node.
    pub fn remove_sign(
        &self,
        instance: Id,
        node: impl Into<Text>,
        user: impl Into<Text>,
        note: impl Into<Note>,
    ) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::RemoveSign { node: node.into(), user: user.into() }))
    }

    /// 转办: hands the seat over for good.
    pub fn transfer(&self, task: Id, to: impl Into<Text>, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Transfer(to.into())))
    }

    /// 委派: lends the seat for an opinion. Unlike [`delegate`](Self::delegate), only its holder can.
    pub fn delegate_seat(&self, task: Id, to: impl Into<Text>, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Delegate(to.into())))
    }

    /// The delegate gives an opinion, and the seat goes back to its owner.
    pub fn resolve_seat(&self, task: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(task, note.into().with(Operation::Resolve))
    }

    /// 抄送: lets people read the instance.
    pub fn copy(
        &self,
        instance: Id,
        users: impl IntoIterator<Item = impl Into<Text>>,
        note: impl Into<Note>,
    ) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Copy(names(users))))
    }

    /// 催办: the starter nudges those who hold seats.
    pub fn urge(&self, instance: Id, note: impl Into<Note>) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Urge))
    }

    /// An administrator seats people at a step that found nobody. The note's comment is the reason.
    pub fn assign_seats(
        &self,
        instance: Id,
        node: impl Into<Text>,
        users: impl IntoIterator<Item = impl Into<Text>>,
        note: impl Into<Note>,
    ) -> Result<Progress> {
        self.act(instance, note.into().with(Operation::Assign { node: node.into(), users: names(users) }))
    }
}

fn names(users: impl IntoIterator<Item = impl Into<Text>>) -> Vec<Text> {
    users.into_iter().map(Into::into).collect()
}

/// What interceptors are told.
fn name_of(operation: OperationKind) -> &'static str {
    match operation {
        OperationKind::Approve => "approve",
        OperationKind::Reject => "reject",
        OperationKind::Abstain => "abstain",
        OperationKind::Return => "return",
        OperationKind::Resubmit => "resubmit",
        OperationKind::Withdraw => "withdraw",
        OperationKind::Cancel => "cancel-request",
        OperationKind::Recall => "recall",
        OperationKind::AddSign => "add-sign",
        OperationKind::RemoveSign => "remove-sign",
        OperationKind::Transfer => "transfer",
        OperationKind::Delegate => "delegate-seat",
        OperationKind::Resolve => "resolve-seat",
        OperationKind::Copy => "copy",
        OperationKind::Urge => "urge",
        OperationKind::Assign => "assign-seats",
        OperationKind::Remind => "remind",
        OperationKind::Escalate => "escalate",
        OperationKind::Skip => "skip",
    }
}
