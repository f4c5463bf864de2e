//! A chart's tasks, timers and actions. They are known by their places in the file, which differ between versions.

use std::mem::discriminant;

use agendum_expr::Value;
use agendum_model::chart::{Body, Mention, Part};
use agendum_model::{Definition, NodeIx, phrase};

use super::Atlas;
use crate::repair::unfit;
use crate::{Errand, Event, LocalId, Mark, NamedTimer, Result, Step};

/// The task of the same node with the same name or, if names were changed, in the same place.
fn same_task(atlas: &Atlas<'_>, old: Mention) -> Option<Mention> {
    let (before, after) = (&atlas.old.chart()?.tasks, &atlas.new.chart()?.tasks);
    let (plan, node) = before.get(&old).and_then(|plan| Some((plan, atlas.node(plan.node)?)))?;
    let siblings = || before.iter().filter(|(_, it)| it.node == plan.node);
    let heirs = || after.iter().filter(|(_, it)| it.node == node);
    let nth = siblings().filter(|(_, it)| it.name == plan.name).position(|(&it, _)| it == old)?;
    let renamed = || {
        let heir = heirs().nth(siblings().position(|(&it, _)| it == old)?)?;
        siblings().all(|(_, it)| it.name != heir.1.name).then_some(heir)
    };
    heirs().filter(|(_, it)| it.name == plan.name).nth(nth).or_else(renamed).map(|(&mention, _)| mention)
}

fn same_part(atlas: &Atlas<'_>, old: Part) -> Option<Part> {
    match old {
        Part::Node(node) => atlas.node(node).map(Part::Node),
        Part::Flow(flow) => atlas.way_out(flow).map(Part::Flow),
        Part::Task(task) => same_task(atlas, task).map(Part::Task),
    }
}

fn parts(definition: &Definition) -> impl Iterator<Item = Part> {
    let flows = (0..definition.flows.len() as u32).map(|index| Part::Flow(agendum_model::FlowIx(index)));
    let tasks = definition.chart().into_iter().flat_map(|chart| chart.tasks.keys().copied().map(Part::Task));
    definition.indexed().map(|(index, _)| Part::Node(index)).chain(flows).chain(tasks)
}

/// The routine at the same event of the same part: the one that does the same, or else the one in its place.
fn same_routine(atlas: &Atlas<'_>, old: Mention) -> Option<Mention> {
    let (before, after) = (atlas.old.chart()?, atlas.new.chart()?);
    let routine = before.routines.get(&old)?;
    if let Some(&named) = routine.name.as_ref().and_then(|name| after.named_routines.get(name)) {
        return after
            .routines
            .get(&named)
            .filter(|it| discriminant(&it.body) == discriminant(&routine.body))
            .map(|_| named);
    }
    let listening =
        |part| before.reactions(part)?.listeners.iter().find(|(_, it)| *it == old).map(|(event, _)| (part, event));
    let (part, event) = parts(atlas.old).find_map(listening)?;
    let [siblings, heirs] = [(before, Some(part)), (after, same_part(atlas, part))].map(|(chart, part)| {
        let listeners = part.and_then(|part| chart.reactions(part)).into_iter().flat_map(|it| &it.listeners);
        let bodies =
            listeners.filter(|(own, _)| own == event).filter_map(|&(_, it)| Some((it, &chart.routines.get(&it)?.body)));
        bodies.filter(|(_, body)| discriminant(*body) == discriminant(&routine.body)).collect::<Vec<_>>()
    });
    let does_the_same = |(_, body): &&(Mention, &Body)| match (&routine.body, body) {
        (Body::SetTimer(old), Body::SetTimer(new)) => old.name == new.name,
        (Body::Handler(old), Body::Handler(new)) => old.name == new.name,
        _ => false,
    };
    let in_its_place =
        || heirs.get(siblings.iter().position(|&(it, _)| it == old)?).filter(|_| heirs.len() == siblings.len());
    heirs.iter().find(does_the_same).or_else(in_its_place).map(|&(mention, _)| mention)
}

/// `None` for a timer that the new version does not have. An action that is still to run must be there.
pub(super) fn same_errand(atlas: &Atlas<'_>, errand: Errand, node: NodeIx) -> Result<Option<Errand>> {
    Ok(match errand {
        Errand::Ring(timer) => same_routine(atlas, timer.setter).map(|setter| {
            Errand::Ring(NamedTimer {
                setter,
                source: same_part(atlas, timer.source).unwrap_or(Part::PROCESS),
                ..timer
            })
        }),
        Errand::Run { routine, task } => {
            let missing = || {
                unfit(phrase!(
                    "action-gone",
                    "an action of `{node}` has yet to run, and is not in the new version",
                    node = atlas.old[node].id
                ))
            };
            Some(Errand::Run { routine: same_routine(atlas, routine).ok_or_else(missing)?, task })
        }
        Errand::Execute | Errand::Signal(_) => Some(errand),
    })
}

/// Rewrites the marks of a token or a task that name parts of the definition.
pub(super) fn carry_over_marks(step: &mut Step<'_>, atlas: &Atlas<'_>, owner: LocalId) -> Result<()> {
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for (mark, value) in step.state.marks(owner) {
        let heir = match mark {
            Mark::Arrivals(join) => atlas.node(*join).map(|join| (Mark::Arrivals(join), value.clone())),
            Mark::Added(part, event) => {
                same_part(atlas, *part).map(|it| (Mark::Added(it, event.clone()), value.clone()))
            }
            Mark::Plan => {
                let plan = value.as_i64().and_then(|number| same_task(atlas, Mention(number as u32)));
                let name = step.task(owner)?.name.clone().unwrap_or_default();
                let plan = plan.ok_or_else(|| {
                    unfit(phrase!("task-gone", "the open task `{name}` is not in the new version", name))
                })?;
                Some((Mark::Plan, plan.0.into()))
            }
            _ => continue,
        };
        removed.push((mark.clone(), Value::Null));
        added.extend(heir);
    }
    removed.into_iter().chain(added).try_for_each(|(mark, value)| step.emit(Event::Marked { owner, mark, value }))
}
