//! Finding a task's people. A swimlane finds them once for an instance, and remembers.

use agendum_expr::{Expression, Text, Value};
use agendum_model::Handler;
use agendum_model::chart::{Assignment, DIRECTORY_BEAN, Hop, Origin, Part, Station, events::TASK_ASSIGN};

use super::{names_in, rescue, task};
use crate::element::user_task;
use crate::step::{At, to_text};
use crate::{Cause, Duty, Execution, Link, LocalId, Mark, Party, Result, Role, Step, TaskChange};

/// `at` is at the new task.
pub(super) fn assign<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<()> {
    let (mention, plan) = task::origin(step, at, id)?;
    if matches!(at.definition[plan.node].station(), Some(Station::Start(_))) {
        set_actor(step, id, step.occasion.actor.clone())?;
        return reassigned(step, at, id);
    }
    let names_actor = match (&plan.lane, &plan.assignment) {
        (Some(lane), _) => from_lane(step, at, id, lane).map(|()| true),
        (None, Some(assignment)) => apply(step, at, id, assignment),
        (None, None) => Ok(false),
    };
    match names_actor {
        Ok(true) => task::fire(step, at, id, TASK_ASSIGN),
        Ok(false) => Ok(()),
        Err(error) => rescue::offer(step, at, Part::Task(mention), error.into()),
    }
}

/// The task's actor has been set, and its swimlane follows.
pub(crate) fn reassigned<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId) -> Result<()> {
    if let Some(lane) = &task::origin(step, at, id)?.1.lane {
        remember(step, at, id, lane)?;
    }
    task::fire(step, at, id, TASK_ASSIGN)
}

pub(super) fn set_actor(step: &mut Step<'_>, task: LocalId, actor: Option<Text>) -> Result<()> {
    user_task::change(step, task, TaskChange::Assignee(actor.filter(|actor| !actor.is_empty())))
}

pub(super) fn offer<'a>(step: &mut Step<'a>, at: At<'a>, party: Party) -> Result<()> {
    Execution::new(step, at).link_task(Link { role: Role::Candidate, party })
}

pub(super) fn offer_to_users<'a>(step: &mut Step<'a>, at: At<'a>, users: Value) -> Result<()> {
    names_in(users, &[',']).into_iter().try_for_each(|user| offer(step, at, Party::User(user)))
}

fn from_lane<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, lane: &Text) -> Result<()> {
    let Ok([users, groups]) = <[_; 2]>::try_from(step.marked_items(at.instance, Mark::LanePool(lane.clone()))) else {
        if let Some(Some(assignment)) = at.chart()?.lanes.get(lane) {
            apply(step, at, id, assignment)?;
        }
        return remember(step, at, id, lane);
    };
    offer_to_users(step, at, users)?;
    names_in(groups, &[]).into_iter().try_for_each(|group| offer(step, at, Party::Group(group)))?;
    set_actor(step, id, lane_actor(step, at, lane))
}

pub(super) fn lane_actor(step: &Step<'_>, at: At<'_>, lane: &Text) -> Option<Text> {
    to_text(step.state.mark(at.instance, Mark::LaneActor(lane.clone()))?.clone())
}

/// Makes a task's people those of a swimlane.
fn remember<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, lane: &Text) -> Result<()> {
    let (mut users, mut groups) = (Vec::new(), Vec::new());
    for link in step.state.links(id).filter(|link| link.role == Role::Candidate) {
        match link.party.clone() {
            Party::User(user) => users.push(user),
            Party::Group(group) => groups.push(group),
        }
    }
    step.set_mark(at.instance, Mark::LanePool(lane.clone()), [users, groups])?;
    step.set_mark(at.instance, Mark::LaneActor(lane.clone()), step.task(id)?.assignee.clone())
}

/// Says whether it has set the actor, even to no one.
fn apply<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, assignment: &Assignment) -> Result<bool> {
    match assignment {
        Assignment::Given { actor, pool } => {
            if actor.is_some() {
                let actor = step.text(at, actor.as_ref())?;
                set_actor(step, id, actor)?;
            }
            pool.iter().try_for_each(|pool| offer_to_pool(step, at, pool))?;
            Ok(actor.is_some())
        }
        Assignment::Path(origin, hops) => match walk(step, at, origin, hops)? {
            Party::User(user) => set_actor(step, id, Some(user)).map(|()| true),
            group => offer(step, at, group).map(|()| false),
        },
        Assignment::Handler(handler) => ask(step, at, id, handler),
    }
}

fn offer_to_pool<'a>(step: &mut Step<'a>, at: At<'a>, pool: &Expression) -> Result<()> {
    match step.evaluate(at, pool)? {
        Value::Null => Err(at.wrong_value(pool.source(), "a collection of actors, or text with commas", &Value::Null)),
        users => offer_to_users(step, at, users),
    }
}

fn ask<'a>(step: &mut Step<'a>, at: At<'a>, id: LocalId, handler: &Handler) -> Result<bool> {
    let before = step.task(id)?.assignee.clone();
    step.invoke(at, handler, Duty::Question)?;
    match std::mem::take(&mut step.answer) {
        Value::Null => Ok(step.task(id)?.assignee != before),
        pool if pool.items().is_some() => offer_to_users(step, at, pool).map(|()| false),
        actor => set_actor(step, id, to_text(actor)).map(|()| true),
    }
}

fn walk<'a>(step: &mut Step<'a>, at: At<'a>, origin: &Origin, hops: &[Hop]) -> Result<Party> {
    let nobody = || at.invalid("the assignment expression finds no one");
    let first = match origin {
        Origin::Actor => step.occasion.actor.clone().map(Party::User),
        Origin::Lane(lane) => lane_actor(step, at, lane).map(Party::User),
        Origin::Variable(name) => step.variable(at.token, name)?.and_then(to_text).map(Party::User),
        Origin::User(name) => Some(Party::User(name.clone())),
        Origin::Group(name) => Some(Party::Group(name.clone())),
    };
    hops.iter().try_fold(first.ok_or_else(nobody)?, |party, hop| {
        let next = match (party, hop) {
            (Party::User(user), Hop::Group(kind)) => look_up(step, at, "group", user, kind)?.map(Party::Group),
            (Party::Group(group), Hop::Member(role)) => look_up(step, at, "member", group, role)?.map(Party::User),
            _ => return Err(at.invalid("in an assignment, `group` must follow a user, and `member` a group")),
        };
        next.ok_or_else(nobody)
    })
}

fn look_up<'a>(step: &mut Step<'a>, at: At<'a>, method: &str, of: Text, which: &Text) -> Result<Option<Text>> {
    let host = step.host;
    if !host.has_bean(DIRECTORY_BEAN) {
        return Err(at.fault(Cause::Unbound(DIRECTORY_BEAN.into())));
    }
    let arguments = [of.into(), which.clone().into()];
    host.call_bean(DIRECTORY_BEAN, method, &arguments, &mut Execution::new(step, at)).map(to_text)
}
