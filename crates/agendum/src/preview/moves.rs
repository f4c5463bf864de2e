//! What a rehearsal does about each kind of wait.

use agendum_core::approval::Operation;
use agendum_core::{Command, Delegation, Input, JobAction, LocalId, State, TaskAction, TaskChange, Topic, Wait, Work};
use agendum_expr::Text;

use crate::Note;

/// Answers the tasks that nobody holds.
const SOMEBODY: &str = "(somebody)";

/// Something to do with a task, job, token or subscription.
pub(super) struct Move {
    /// The token that it moves.
    pub token: LocalId,
    pub actor: Option<Text>,
    pub commands: Vec<Command>,
}

impl Move {
    /// Boundary events and timeouts do not come, since everything goes well and in time.
    pub fn ending(wait: LocalId, state: &State) -> Option<Self> {
        let tables = state.tables();
        let is_at = |token, node| tables.tokens.get(&token).is_some_and(|token| token.node == node);
        let by_engine = |token, command| Some(Self { token, actor: None, commands: vec![command] });
        if let Some(task) = tables.tasks.get(&wait) {
            let is_lent = task.delegation == Some(Delegation::Pending);
            let holder = if is_lent { &task.owner } else { &task.assignee };
            let first = match holder {
                _ if is_lent => Some(TaskAction::Resolve(Input::default())),
                None => Some(TaskAction::Change(TaskChange::Assignee(Some(SOMEBODY.into())))),
                Some(_) => None,
            };
            let approval = Command::Approval(wait, Note::from("preview").with(Operation::Approve).into());
            let commands = first.map(|action| Command::Task(wait, action)).into_iter().chain([approval]).collect();
            let actor = holder.clone().or_else(|| Some(SOMEBODY.into()));
            return task.hold.is_none().then_some(Self { token: task.token, actor, commands });
        }
        if let Some(job) = tables.jobs.get(&wait).filter(|job| is_at(job.token, job.node)) {
            return match job.work {
                Work::Enter | Work::Leave(_) | Work::Timer(_) => {
                    by_engine(job.token, Command::Job(wait, JobAction::Run))
                }
                Work::Worker(_) => by_engine(job.token, Command::Trigger(job.token, Input::default())),
                _ => None,
            };
        }
        if let Some(subscription) = tables.subscriptions.get(&wait).filter(|it| is_at(it.token, it.node)) {
            return match subscription.topic {
                Topic::Message(_) => by_engine(subscription.token, Command::Message(wait, Input::default())),
                _ => by_engine(subscription.token, Command::Signal(vec![wait], Default::default())),
            };
        }
        tables.tokens.get(&wait).filter(|token| token.wait == Some(Wait::Trigger))?;
        by_engine(wait, Command::Trigger(wait, Input::default()))
    }
}
