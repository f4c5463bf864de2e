//! The ways in which a waiting instance can be moved on. A person chooses among them, or a rule.

use crate::approval::{Operation, OperationKind};
use crate::conditions::{read_after, watched_by};
use crate::model::{Node, NodeKind};
use crate::{Command, Definition, Engine, Id, Input, Note, Offer, Result, Text, Token, Waiting};

/// Takes a pooled task where no user is named.
const WALKER: &str = "you";

/// One way to end a wait.
#[derive(Clone, Debug)]
pub struct Move {
    /// What it does.
    pub kind: MoveKind,
    /// The task, token, job or subscription that it acts on.
    pub target: Id,
    /// The token that waits.
    pub token: Id,
    /// The instance of that token.
    pub instance: Id,
    /// The node from which the instance then goes on.
    pub node: Text,
    /// Whether that is some other node than the token's, such as an event on its boundary.
    pub is_aside: bool,
}

/// From the most ordinary to the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum MoveKind {
    Complete,
    Trigger,
    RunJob,
    StartAdHoc,
    Message(Text),
    Signal(Text),
    FireTimer,
    EndAdHoc,
    MeetCondition,
    Retry,
}

/// What the holder of a seat can say.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub enum Answer {
    Approve,
    Resubmit,
    Reject,
    Return(Text),
}

/// What can be done with these tokens, the most ordinary first.
pub fn possible_moves(tokens: &[Token]) -> Vec<Move> {
    let mut moves: Vec<_> =
        tokens.iter().flat_map(|token| token.waits.iter().flat_map(|wait| ending(token, wait))).collect();
    moves.sort_by(|a, b| (a.is_aside, &a.kind).cmp(&(b.is_aside, &b.kind)));
    moves
}

/// The moves that end one wait.
fn ending(token: &Token, wait: &Waiting) -> Vec<Move> {
    let at = |kind, target: &Id, node: &Text| Move {
        kind,
        target: *target,
        token: token.id,
        instance: token.instance,
        node: node.clone(),
        is_aside: *node != token.node,
    };
    vec![match wait {
        Waiting::Task { task } => at(MoveKind::Complete, task, &token.node),
        Waiting::Trigger | Waiting::Worker { .. } => at(MoveKind::Trigger, &token.id, &token.node),
        Waiting::Job { job, .. } => at(MoveKind::RunJob, job, &token.node),
        Waiting::Timer { job, node, .. } => at(MoveKind::FireTimer, job, node),
        Waiting::Incident { job, node, .. } => at(MoveKind::Retry, job, node),
        Waiting::Message { subscription, node, name } => at(MoveKind::Message(name.clone()), subscription, node),
        Waiting::Signal { subscription, node, name } => at(MoveKind::Signal(name.clone()), subscription, node),
        Waiting::Condition { node, .. } => at(MoveKind::MeetCondition, &token.id, node),
        Waiting::AdHoc { nodes } => {
            let end = Move { is_aside: true, ..at(MoveKind::EndAdHoc, &token.id, &token.node) };
            return nodes.iter().map(|node| at(MoveKind::StartAdHoc, &token.id, node)).chain([end]).collect();
        }
        _ => return Vec::new(),
    }]
}

/// Who holds the task of a step that has a policy, and the answers that they are offered, if any. A pooled task is
/// first assigned to `user`.
pub fn holder_and_answers(engine: &Engine, of: &Move, user: Option<&str>) -> Result<Option<(Text, Vec<Answer>)>> {
    let (model, task) = (engine.model(engine.instance(of.instance)?.definition)?, of.target);
    let is_governed = |node: &Node| node.policy.is_some() || matches!(node.kind, NodeKind::Start(_));
    if of.kind != MoveKind::Complete || !model.find(&of.node).is_some_and(|node| is_governed(&model[node])) {
        return Ok(None);
    }
    let holder = match engine.task(task)?.assignee {
        Some(holder) => holder,
        None => engine.assign(task, user.unwrap_or(WALKER)).map(|()| user.unwrap_or(WALKER).into())?,
    };
    let offers = engine.as_user(&holder).offers(task)?;
    let answers: Vec<_> = offers.iter().filter(|offer| offer.on == task).flat_map(answers).collect();
    Ok((!answers.is_empty()).then_some((holder, answers)))
}

fn answers(offer: &Offer) -> Vec<Answer> {
    match offer.operation {
        OperationKind::Approve => vec![Answer::Approve],
        OperationKind::Resubmit => vec![Answer::Resubmit],
        OperationKind::Reject => vec![Answer::Reject],
        OperationKind::Return => offer.targets.iter().cloned().map(Answer::Return).collect(),
        _ => Vec::new(),
    }
}

impl Answer {
    /// Whether it sends the request on, and so comes with the step's form.
    pub fn goes_on(&self) -> bool {
        matches!(self, Self::Approve | Self::Resubmit)
    }

    /// Gives it as the acting user.
    pub fn give(&self, engine: &Engine, task: Id, input: Input, comment: Option<&str>) -> Result<()> {
        let operation = match self {
            Self::Approve => Operation::Approve,
            Self::Resubmit => Operation::Resubmit,
            Self::Reject => Operation::Reject,
            Self::Return(to) => Operation::Return { to: to.as_str().into(), mode: None },
        };
        engine.act(task, comment.into_iter().fold(input.into(), Note::comment).with(operation)).map(drop)
    }
}

impl Move {
    /// The variables on which its outcome depends.
    pub fn deciding(&self, model: &Definition) -> Vec<Text> {
        match (&self.kind, model.find(&self.node)) {
            (MoveKind::StartAdHoc, _) | (_, None) => Vec::new(),
            (MoveKind::MeetCondition, Some(event)) => watched_by(&model[event]),
            (_, Some(node)) => read_after(model, node),
        }
    }

    /// Does it.
    pub fn make(&self, engine: &Engine, input: Input) -> Result<()> {
        let target = self.target;
        match &self.kind {
            MoveKind::Complete => engine.complete(target, input).map(drop),
            MoveKind::Trigger => engine.trigger(target, input).map(drop),
            MoveKind::Message(_) => engine.deliver_message(target, input).map(drop),
            // A broadcast would reach other instances too.
            MoveKind::Signal(_) => {
                engine.execute(target, &[Command::Signal(vec![target.local], input.variables)]).map(drop)
            }
            MoveKind::MeetCondition => engine.evaluate_conditions(self.instance, input.variables),
            // The rest carry no data of their own.
            _ if !input.variables.is_empty() => {
                engine.set_variables(self.token, input.variables).and_then(|()| self.make(engine, Input::default()))
            }
            MoveKind::RunJob | MoveKind::FireTimer | MoveKind::Retry => engine.run_job(target),
            MoveKind::StartAdHoc => engine.start_ad_hoc(target, &self.node).map(drop),
            MoveKind::EndAdHoc => engine.complete_ad_hoc(target).map(drop),
        }
    }
}
