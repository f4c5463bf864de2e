//! Requests to a chart's tokens and tasks. Each is checked at once, and whatever it moves goes on the agenda.

use agendum_expr::{Text, Value};
use agendum_model::chart::{Part, Station, events::TASK_ASSIGN};

use super::{Move, Scene, Stage, assign, events, fork, station, task, travel};
use crate::step::At;
use crate::{
    AddedAction, Duty, Element, Ending, Held, Input, LocalId, Mark, Next, Refusal, Result, Steering, Step, Wait,
};

/// A signal from outside.
pub(crate) fn trigger<'a>(step: &mut Step<'a>, at: At<'a>, input: Input) -> Result<()> {
    let (at, mut name) = (token_for(step, at)?, input.flow.clone());
    step.accept(at, input)?;
    if let (Some(Station::Custom(handler)), None) = (at.node.station(), &name)
        && step.token(at.token)?.wait == Some(Wait::Trigger)
    {
        match step.invoke(at, handler, Duty::Resume)? {
            Next::Leave => {}
            Next::Take(chosen) => name = Some(chosen),
            stay => return station::follow(step, at, stay),
        }
    }
    travel::request_signal(step, at, name.as_deref())
}

/// An instance stands for its first token.
fn token_for<'a>(step: &Step<'a>, at: At<'a>) -> Result<At<'a>> {
    if at.parent.is_none() { step.first_token(at.instance) } else { Ok(at) }
}

pub(crate) fn steer(step: &mut Step<'_>, id: LocalId, steering: Steering) -> Result<()> {
    let at = step.at_owner(id)?;
    if !at.is_steered() {
        return Err(step.wrong_state(id, "is not part of a process that is steered by signals"));
    }
    step.require_active(at.instance)?;
    apply(step, token_for(step, at)?, steering)
}

pub(super) fn apply<'a>(step: &mut Step<'a>, at: At<'a>, steering: Steering) -> Result<()> {
    let task = at.task.ok_or_else(|| step.not_found("open task", at.token));
    match steering {
        Steering::Leave(name) => {
            travel::require_standing(step, at)?;
            step.next(at, Stage::Leave(at.way(name.as_deref())?))
        }
        Steering::Signal(name) => travel::request_signal(step, at, name.as_deref()),
        Steering::Branch { name, flow, locals } => {
            if step.is_over(at.token) || fork::awaited(step, at.token).next().is_none() {
                travel::require_standing(step, at)?;
            }
            fork::branch(step, at, name, at.way(flow.as_deref())?, locals)
        }
        Steering::End if step.is_over(at.token) => Ok(()),
        Steering::End => {
            step.plan_move(at, Move::EndToken);
            Ok(())
        }
        Steering::Fire(event) => fire(step, at, &event),
        Steering::CreateTask { name, actor } => create_task(step, at, &name, actor).map(drop),
        Steering::BeginTask => task::begin(step, at, task?),
        Steering::CancelTask => task.map(|task| step.plan_move(at, Move::EndTask(task, Ending::Cancelled(None), None))),
        Steering::Substitute(actor) => {
            assign::set_actor(step, task.clone()?, actor)?;
            task::fire(step, at, task?, TASK_ASSIGN)
        }
        Steering::AddAction(added) => change_actions(step, at, added, Vec::push),
        Steering::RemoveAction(added) => change_actions(step, at, added, |all, gone| all.retain(|one| *one != gone)),
        Steering::Reach(milestone) => reach(step, at, milestone),
        Steering::Keep(module, value) => match step.hold(&module, value)? {
            Held::Here(value) => step.set_mark(at.instance, Mark::Module(module), value),
            Held::Apart(_) => {
                Err(Refusal::Variable { name: module, problem: "it is too large for a module's data".into() }.into())
            }
        },
    }
}

fn fire<'a>(step: &mut Step<'a>, at: At<'a>, event: &str) -> Result<()> {
    let source =
        at.task.map_or(Ok(Part::Node(at.index)), |id| task::origin(step, at, id).map(|(it, _)| Part::Task(it)))?;
    events::fire_in(step, At { event: None, ..at }, source, event, Scene::default())
}

pub(super) fn create_task<'a>(step: &mut Step<'a>, at: At<'a>, name: &str, actor: Option<Text>) -> Result<LocalId> {
    let chart = at.chart()?;
    let here = chart.tasks.iter().find(|(_, plan)| plan.node == at.index && plan.name.as_deref() == Some(name));
    let mention = here.map(|(&mention, _)| mention).or_else(|| chart.task_named(name));
    let id = task::create(step, at, mention.ok_or_else(|| unknown(at, "task", name))?)?;
    if actor.is_some() {
        assign::set_actor(step, id, actor)?;
        assign::reassigned(step, at, id)?;
    }
    Ok(id)
}

fn unknown(at: At<'_>, what: &str, name: &str) -> crate::Error {
    at.invalid(format_args!("process `{}` has no {what} `{name}`", at.definition.key()))
}

fn change_actions<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    added: AddedAction,
    change: fn(&mut Vec<Value>, Value),
) -> Result<()> {
    let mark = Mark::Added(find(at, &added.on)?, added.event);
    let mut actions = step.marked_items(at.instance, mark.clone());
    change(&mut actions, added.action.into());
    step.set_mark(at.instance, mark, Some(actions).filter(|actions| !actions.is_empty()))
}

fn find(at: At<'_>, element: &Element) -> Result<Part> {
    let node = |id: &Text| {
        let found = at.definition.indexed().skip(1).find(|(_, node)| node.id == *id);
        found.map(|(index, _)| index).ok_or_else(|| unknown(at, "node", id))
    };
    match element {
        Element::Process => Ok(Part::PROCESS),
        Element::Node(id) => node(id).map(Part::Node),
        Element::Flow(source, name) => at.on(node(source)?).way(Some(name)).map(Part::Flow),
        Element::Task(name) => at.chart()?.task_named(name).map(Part::Task).ok_or_else(|| unknown(at, "task", name)),
    }
}

fn reach<'a>(step: &mut Step<'a>, at: At<'a>, milestone: Text) -> Result<()> {
    let waits_for_it = |token: &crate::Token| {
        token.instance == at.instance && token.wait == Some(Wait::Trigger) && {
            let node = &at.definition[token.node];
            matches!(node.station(), Some(Station::Milestone)) && *node.label() == milestone
        }
    };
    let tokens = step.state.tables().tokens.iter();
    let waiting: Vec<_> = tokens.filter(|(_, token)| waits_for_it(token)).map(|(&id, _)| id).collect();
    step.set_mark(at.instance, Mark::Milestone(milestone), true)?;
    waiting.into_iter().try_for_each(|token| station::pass(step, step.at(token)?))
}
