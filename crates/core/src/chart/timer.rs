//! Named timers. They belong to a token, wherever it goes, until a routine cancels them.

use agendum_expr::{Text, Value};
use agendum_model::chart::{Body, Deadline, Mention, Part, TimerPlan, events::*};
use jiff::Timestamp;

use super::{Scene, Stage, events, travel};
use crate::step::At;
use crate::{Errand, Moment, NamedTimer, Result, Step};

pub(super) fn set<'a>(step: &mut Step<'a>, at: At<'a>, setter: Mention, plan: &TimerPlan) -> Result<()> {
    let due = due(step, at, &plan.due)?;
    let repeat = match step.text(at, plan.repeat.as_ref())? {
        Some(word) if is_one_of(&word, ["true", "yes", "on"]) => Some(plan.due.lapse.clone()),
        word => word.filter(|word| !is_one_of(word, ["false", "no", "off"])),
    };
    let source = step.steering.scene.source.unwrap_or(Part::Node(at.index));
    events::fire_in(step, at.during(TIMER_CREATE), source, TIMER_CREATE, scene(plan))?;
    step.send_errand(at, Errand::Ring(NamedTimer { setter, source, task: at.task, repeat }), due)
}

fn is_one_of(text: &str, words: [&str; 3]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn scene(plan: &TimerPlan) -> Scene {
    Scene { timer: Some(plan.name.clone()), ..Scene::default() }
}

pub(super) fn due<'a>(step: &mut Step<'a>, at: At<'a>, deadline: &Deadline) -> Result<Moment> {
    let now = step.occasion.now;
    let Some(base) = &deadline.base else { return add(step, at, now, &deadline.lapse).map(Moment::from) };
    let base = match step.evaluate(at, base)? {
        Value::Null => return Err(at.wrong_value(base.source(), "a date", &Value::Null)),
        Value::Text(lapse) if lapse.parse::<agendum_model::time::Lapse>().is_ok() => add(step, at, now, &lapse)?,
        date => step.calendar(at).due_date(&date, now).map_err(|problem| at.invalid(problem))?,
    };
    Ok(if deadline.lapse.is_empty() { base } else { add(step, at, base, &deadline.lapse)? }.into())
}

fn add(step: &Step<'_>, at: At<'_>, from: Timestamp, lapse: &str) -> Result<Timestamp> {
    at.chart()?.working_time.add(from, lapse, &step.occasion.zone).map_err(|problem| at.invalid(problem))
}

pub(super) fn cancel<'a>(step: &mut Step<'a>, at: At<'a>, name: &Text) -> Result<()> {
    step.drop_jobs(at.token, |work| match work.errand() {
        Some(Errand::Ring(timer)) => plan_of(at, timer).is_ok_and(|plan| plan.name == *name),
        _ => false,
    })
}

fn plan_of<'a>(at: At<'a>, timer: &NamedTimer) -> Result<&'a TimerPlan> {
    match &events::routine(at, timer.setter)?.body {
        Body::SetTimer(plan) => Ok(plan),
        _ => Err(at.invalid("the definition no longer has this timer")),
    }
}

/// The next turn is set first, so that whatever follows can cancel it.
pub(super) fn ring<'a>(step: &mut Step<'a>, set_at: At<'a>, timer: NamedTimer, due: Moment) -> Result<()> {
    let (plan, source) = (plan_of(set_at, &timer)?, timer.source);
    let at = step.with_open_task(step.at(set_at.token)?, timer.task);
    if let Some(lapse) = &timer.repeat {
        let next = Moment::from(add(step, set_at, due.into(), lapse)?);
        if next <= due {
            return Err(set_at.invalid(format_args!("a timer cannot repeat after \"{lapse}\"")));
        }
        step.send_errand(set_at, Errand::Ring(timer), next)?;
    }
    events::fire_in(step, at.during(TIMER), source, TIMER, scene(plan))?;
    if let Some(routine) = plan.routine {
        let scene = Scene { source: Some(source), ..scene(plan) };
        step.in_scene(scene, |step| events::run(step, at, routine, source))?;
    }
    plan.flow.clone().map_or(Ok(()), |name| step.next(at, Stage::Ring(name)))
}

/// A token that has no such flow where it stands stays there.
pub(super) fn signal<'a>(step: &mut Step<'a>, at: At<'a>, name: &str) -> Result<()> {
    match at.way_named(name) {
        Some(flow) if travel::require_standing(step, at).is_ok() => travel::signal(step, at, flow),
        _ => Ok(()),
    }
}
