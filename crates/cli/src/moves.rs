//! The ways in which a waiting instance can be moved on. In `run` a person chooses among them, in `bench` a rule.

use agendum::{Command, Engine, Id, Input, Text, Token, Waiting};

#[derive(Clone, Debug)]
pub struct Move {
    pub kind: MoveKind,
    /// The task, token, job or subscription that it acts on.
    pub target: Id,
    /// The token that waits.
    pub token: Id,
    pub instance: Id,
    /// The node from which the instance then goes on.
    pub node: Text,
    /// Whether that is some other node than the token's, such as an event on its boundary.
    pub is_aside: bool,
}

/// From the most ordinary to the least.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// What can be done with these tokens, the most ordinary first.
pub fn possible(tokens: &[Token]) -> Vec<Move> {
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

impl Move {
    pub fn make(&self, engine: &Engine, input: Input) -> agendum::Result<()> {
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
