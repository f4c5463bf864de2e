//! Moving a running instance to another definition.
//!
//! First all that has no place in the new version is dropped, under the old one. Then one event renumbers what is
//! left. Last, what the new version adds around the waiting tokens is opened and armed.

mod atlas;
mod nesting;
mod plans;
mod request;
mod trail;
mod waits;

use std::collections::BTreeMap;

use agendum_expr::Text;
use agendum_model::{NodeIx, NodeKind, phrase};

pub use atlas::Atlas;
pub use request::*;
pub(crate) use waits::is_interrupted;

use crate::element::{parallel, user_task};
use crate::repair::{Move, moving, unfit};
use crate::step::{At, Manner};
use crate::{Ending, Event, LocalId, Purpose, Result, Step, Summons, TaskChange, Wait, chart};

/// The tokens that keep the place of work that has been closed, each with the node that it is to enter.
type StandIns = BTreeMap<LocalId, NodeIx>;

pub(crate) fn perform<'a>(
    step: &mut Step<'a>,
    root: At<'a>,
    migration: &Migration,
    reason: Option<Text>,
) -> Result<()> {
    moving::require_running(step, root)?;
    // Moves that are planned, and rows that are still to be written, would name nodes by their old numbers.
    if step.state.tables().tokens.changes().next().is_some() || step.state.tables().tasks.changes().next().is_some() {
        return Err(unfit(phrase!("migration-not-first", "a migration must come first in its command")));
    }
    let new = step.host.definition(migration.definition)?;
    let atlas = Atlas::new(root.definition, new, migration)?;
    let (mut stand_ins, mut moves) = (StandIns::new(), Vec::new());
    for mapping in &atlas.restarts {
        let tokens = close_work(step, root, mapping, &Ending::Cancelled(reason.clone()))?;
        stand_ins.extend(tokens.iter().map(|&token| (token, new.find(&mapping.to[0]).unwrap_or_default())));
        moves.push(Move {
            tokens: tokens.into_iter().map(|token| step.id(token)).collect(),
            ..Move::default().to(mapping.to.clone())
        });
    }
    let wrappings = nesting::unwrap(step, root, &atlas, &stand_ins)?;
    let before: Vec<_> = tokens_of(step, root.instance).into_iter().map(|id| step.at(id)).collect::<Result<_>>()?;
    renumber(step, root, &atlas, migration, &before, &stand_ins)?;
    for &old in before.iter().filter(|old| !stand_ins.contains_key(&old.token)) {
        waits::arm_additions(step, &atlas, old)?;
    }
    nesting::wrap(step, wrappings)?;
    for request in moves.iter().filter(|request| !request.tokens.is_empty()) {
        moving::perform(step, step.at(root.token)?, request, reason.clone())?;
    }
    migration.mappings.iter().try_for_each(|mapping| assign(step, root.instance, mapping))?;
    look_at_joins(step, root.instance)
}

fn tokens_of(step: &Step<'_>, instance: LocalId) -> Vec<LocalId> {
    step.state.tables().tokens.iter().filter(|(_, token)| token.instance == instance).map(|(&id, _)| id).collect()
}

/// Leaves a bare token in the place of each that stood at the mapping's sources.
fn close_work<'a>(step: &mut Step<'a>, root: At<'a>, mapping: &Mapping, ending: &Ending) -> Result<Vec<LocalId>> {
    let mut stand_ins = Vec::new();
    for node in mapping.from.iter().filter_map(|id| root.definition.find(id)) {
        for token in moving::tokens_at(step, root, node) {
            // A round has gone with its whole.
            let Ok(at) = step.at(token) else { continue };
            if at.purpose != Purpose::Flow {
                return Err(unfit(phrase!(
                    "cannot-restart",
                    "`{node}` answers a return or compensates, and cannot be restarted",
                    node = at.node.id
                )));
            }
            if at.is_steered() {
                chart::lift(step, at, ending)?;
                stand_ins.push(token);
            } else {
                stand_ins.push(step.spawn(at.scope(), at.index, Purpose::Flow, token)?.token);
                moving::remove(step, at, ending, Manner::ByTheRules)?;
            }
        }
    }
    stand_ins.retain(|&token| step.is_alive(token));
    Ok(stand_ins)
}

fn renumber<'a>(
    step: &mut Step<'a>,
    root: At<'a>,
    atlas: &Atlas<'_>,
    migration: &Migration,
    tokens: &[At<'a>],
    stand_ins: &StandIns,
) -> Result<()> {
    let record = step.instance(root.instance)?;
    let start_node = atlas.node(record.start_node).or(atlas.new.initial()).unwrap_or_default();
    let (instance, from, to) = (root.instance, record.definition, migration.definition);
    let mut event = Migrated { instance, from, to, start_node, ..Migrated::default() };
    for at in tokens {
        // Only a token that has ended can be without a place by now.
        let node = stand_ins.get(&at.token).copied().or(atlas.node(at.index)).unwrap_or_default();
        event.nodes.push((at.token, node));
        event.flows.extend(step.token(at.token)?.via.map(|flow| (at.token, vec![atlas.way_in(flow)])));
        waits::carry_over(step, atlas, *at, node, &mut event)?;
        plans::carry_over_marks(step, atlas, at.token)?;
    }
    let mut renamed = Vec::new();
    for task in tokens.iter().flat_map(|at| step.owned(at.token, crate::Kind::Task)).collect::<Vec<_>>() {
        let (old, name) = step.task(task).map(|task| (task.node, task.name.clone()))?;
        let new = atlas.node(old).unwrap_or_default();
        event.nodes.push((task, new));
        plans::carry_over_marks(step, atlas, task)?;
        let is_plain = |name: &&Text| !name.contains('{') && matches!(atlas.new[new].kind, NodeKind::User(_));
        let new_name = atlas.new[new].name.as_ref().filter(is_plain).filter(|_| name == atlas.old[old].name);
        renamed.extend(new_name.map(|name| (task, TaskChange::Name(Some(name.clone())))));
    }
    trail::carry_over_deeds(step, atlas, tokens, &mut event)?;
    trail::carry_over(step, atlas, &mut event);
    step.emit(Event::Migrated(Box::new(Migrated { id: step.state.next_id(), ..event })))?;
    step.attend_to(atlas.new);
    renamed.into_iter().try_for_each(|(task, change)| user_task::change(step, task, change))
}

fn assign(step: &mut Step<'_>, instance: LocalId, mapping: &Mapping) -> Result<()> {
    let Some(user) = &mapping.assignee else { return Ok(()) };
    for token in tokens_of(step, instance) {
        let at = step.at(token)?;
        if !mapping.to.contains(&at.node.id) || !at.node.is_human() {
            continue;
        }
        match step.owned(token, crate::Kind::Task)[..] {
            [] if step.token(token)?.visit.is_none() && !at.is_whole() => {
                let summons = Box::new(Summons { people: vec![user.clone()], ..Summons::default() });
                step.emit(Event::Summoned { token, summons })?;
            }
            [task] if !at.is_round() => {
                user_task::update(step, at.on_task(task), task, [TaskChange::Assignee(Some(user.clone()))])?
            }
            _ => {
                return Err(unfit(phrase!(
                    "not-one-task",
                    "`{node}` has not one task, so it cannot have one assignee",
                    node = at.node.id
                )));
            }
        }
    }
    Ok(())
}

/// A join may have fewer branches to wait for than it had.
fn look_at_joins(step: &mut Step<'_>, instance: LocalId) -> Result<()> {
    for token in tokens_of(step, instance).into_iter().rev() {
        if step.token(token).is_ok_and(|token| token.wait == Some(Wait::Join)) {
            let at = step.at(token)?;
            match at.node.kind {
                NodeKind::Parallel => parallel::look_again(step, at)?,
                _ if step.require_active(instance).is_ok() => step.stir(at.scope()),
                _ => {}
            }
        }
    }
    Ok(())
}
