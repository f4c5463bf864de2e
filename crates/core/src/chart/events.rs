//! Firing events, and running the routines that listen to them.

use agendum_expr::Text;
use agendum_model::Handler;
use agendum_model::chart::{Body, Mention, Part, Routine, Station};

use super::rescue::{self, Thrown};
use super::{Move, Scene, mail, script, station, timer};
use crate::step::At;
use crate::{Duty, Errand, Mark, Next, Result, Step, Stretch};

pub(super) fn fire<'a>(step: &mut Step<'a>, at: At<'a>, source: Part, event: &'static str) -> Result<()> {
    fire_in(step, at.during(event), source, event, Scene::default())
}

/// Runs the listeners of the source, and then those of each part around it. `scene` says what else they are told.
pub(super) fn fire_in<'a>(step: &mut Step<'a>, at: At<'a>, source: Part, event: &str, scene: Scene) -> Result<()> {
    let (chart, event) = (at.chart()?, Text::new(event));
    let scene = Scene { event: Some(event.clone()), source: Some(source), ..scene };
    for part in std::iter::successors(Some(source), |&part| at.definition.around(part)) {
        let listeners = chart.reactions(part).into_iter().flat_map(|reactions| &reactions.listeners);
        for &(_, mention) in listeners.filter(|(when, _)| *when == event) {
            listen(step, at, mention, part, &scene)?;
        }
        for name in step.marked_items(at.instance, Mark::Added(part, event.clone())) {
            let name = Text::from(name.to_string());
            match chart.named_routines.get(&name) {
                Some(&mention) => listen(step, at, mention, part, &scene)?,
                None => locked(step, at, &scene, |step| run_added(step, at, name, part))?,
            }
        }
    }
    Ok(())
}

fn listen<'a>(step: &mut Step<'a>, at: At<'a>, mention: Mention, owner: Part, scene: &Scene) -> Result<()> {
    match routine(at, mention)? {
        Routine { is_local: true, .. } if scene.source != Some(owner) => Ok(()),
        Routine { is_asynchronous: true, .. } => {
            step.send_errand(at, Errand::Run { routine: mention, task: at.task }, step.now())
        }
        _ => locked(step, at, scene, |step| run(step, at, mention, owner)),
    }
}

fn locked<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    scene: &Scene,
    work: impl FnOnce(&mut Step<'a>) -> Result<()>,
) -> Result<()> {
    let outer = step.steering.locked.replace(at.token);
    let result = step.in_scene(scene.clone(), |step| step.nested(at, work));
    step.steering.locked = outer;
    result
}

pub(super) fn routine(at: At<'_>, mention: Mention) -> Result<&Routine> {
    at.chart()?.routines.get(&mention).ok_or_else(|| at.invalid("the definition no longer has this action"))
}

/// Runs a routine, and offers its failure to the part that owns it.
pub(super) fn run<'a>(step: &mut Step<'a>, at: At<'a>, mention: Mention, owner: Part) -> Result<()> {
    attempt(step, at, mention, owner).or_else(|thrown| rescue::offer(step, at, owner, thrown))
}

pub(super) fn attempt<'a>(step: &mut Step<'a>, at: At<'a>, mention: Mention, owner: Part) -> Result<(), Thrown> {
    logged(step, at, Stretch::Routine(mention), owner, |step| perform(step, at, mention))
}

fn run_added<'a>(step: &mut Step<'a>, at: At<'a>, name: Text, owner: Part) -> Result<()> {
    let handler = Handler { name: name.clone(), ..Handler::default() };
    let call = |step: &mut Step<'a>| Ok(step.invoke(at, &handler, Duty::Listener).map(drop)?);
    logged(step, at, Stretch::Handler(name), owner, call).or_else(|thrown| rescue::offer(step, at, owner, thrown))
}

/// The stretch of work that sets tokens moving lasts until they rest.
fn logged<'a>(
    step: &mut Step<'a>,
    at: At<'a>,
    stretch: Stretch,
    part: Part,
    work: impl FnOnce(&mut Step<'a>) -> Result<(), Thrown>,
) -> Result<(), Thrown> {
    let (depth, planned) = (step.open_log(at, stretch)?, step.planned());
    let result = work(step);
    match &result {
        Ok(()) if step.planned() > planned && step.steering.scene.event.is_none() => {
            step.plan_move(at, Move::AfterRoutine { part, depth });
        }
        _ => step.close_log(depth, result.as_ref().err().map(Thrown::message))?,
    }
    result
}

fn perform<'a>(step: &mut Step<'a>, at: At<'a>, mention: Mention) -> Result<(), Thrown> {
    let is_own_work = matches!(at.node.station(), Some(&Station::Act(own)) if own == mention) && at.event.is_none();
    let mention = if let Body::Shared(shared) = routine(at, mention)?.body { shared } else { mention };
    match &routine(at, mention)?.body {
        Body::Nothing | Body::Shared(_) => {}
        // Returning is not leaving: a station's routine has to ask for that.
        Body::Handler(handler) if is_own_work => match step.invoke(at, handler, Duty::Task)? {
            Next::Leave | Next::Wait => {}
            next => station::follow(step, at, next)?,
        },
        Body::Handler(handler) => drop(step.invoke(at, handler, Duty::Listener)?),
        Body::Expression(expression) => drop(step.evaluate(at, expression)?),
        Body::Script(scripted) => script::run(step, at, scripted).map_err(Thrown::wrapped)?,
        Body::SetTimer(plan) => timer::set(step, at, mention, plan)?,
        Body::CancelTimers(name) => timer::cancel(step, at, name)?,
        Body::Mail(model) => mail::send(step, at, model)?,
    }
    Ok(())
}
