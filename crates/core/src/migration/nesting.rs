//! Steps that the new version has taken out of a subprocess, or put into one.

use std::collections::{BTreeMap, BTreeSet};

use agendum_model::{Node, NodeIx, ScopeKind, phrase};

use super::{Atlas, StandIns, tokens_of};
use crate::approval::repairs;
use crate::element::scope;
use crate::repair::unfit;
use crate::step::{At, Manner};
use crate::{Ending, Event, Kind, LocalId, Purpose, Refusal, Result, Step, Wait};

/// By token, the subprocesses of the new version that are missing between its parent and itself, outermost first.
pub(super) type Wrappings = BTreeMap<LocalId, Vec<NodeIx>>;

/// Whether tokens can be put into it, or taken out, while they wait.
fn is_plain_scope(node: &Node) -> bool {
    node.repeat.is_none() && node.scope().is_some_and(|it| matches!(it.kind, ScopeKind::Plain | ScopeKind::Transaction))
}

/// Refuses unless all work has a place, and takes each token out of the subprocesses that no longer hold it.
pub(super) fn unwrap<'a>(
    step: &mut Step<'a>,
    root: At<'a>,
    atlas: &Atlas<'_>,
    stand_ins: &StandIns,
) -> Result<Wrappings> {
    let tokens: Vec<_> =
        tokens_of(step, root.instance).into_iter().skip(1).map(|id| step.at(id)).collect::<Result<_>>()?;
    let can_open = |at: At<'_>| at.purpose == Purpose::Flow && is_plain_scope(at.node) && step.has_children(at.token);
    let is_gone = |at: At<'_>| atlas.node(at.index).is_none() && !stand_ins.contains_key(&at.token);
    let is_over = |at: At<'_>| step.token(at.token).is_ok_and(|token| token.wait == Some(Wait::Over));
    let stranded = tokens.iter().filter(|&&at| is_gone(at) && !can_open(at) && !is_over(at)).map(|at| at.index);
    let tasks = step.state.tables().tasks.iter().filter(|(_, task)| task.instance == root.instance);
    let unmapped: BTreeSet<_> =
        stranded.chain(tasks.map(|(_, task)| task.node).filter(|&it| atlas.node(it).is_none())).collect();
    if !unmapped.is_empty() {
        return Err(Refusal::Unmapped(unmapped.into_iter().map(|node| atlas.old[node].id.clone()).collect()).into());
    }

    let (mut lifted, mut wrappings) = (Vec::new(), Wrappings::new());
    for &at in tokens.iter().filter(|&&at| !at.is_steered() && !is_gone(at)) {
        let node = atlas.node(at.index).filter(|_| at.purpose == Purpose::Flow && !stand_ins.contains_key(&at.token));
        let around: Vec<_> = node.into_iter().flat_map(|node| atlas.new.outward(node).skip(1)).collect();
        let holds = |above: At<'_>| atlas.node(above.index).is_some_and(|it| node.is_none() || around.contains(&it));
        let mut above = step.at(at.scope())?;
        while !holds(above) {
            if !can_open(above) {
                return Err(unfit(phrase!(
                    "cannot-leave",
                    "`{node}` cannot leave `{scope}` while it waits; restart it",
                    node = at.node.id,
                    scope = above.node.id
                )));
            }
            above = step.at(above.scope())?;
        }
        let mut missing: Vec<_> =
            around.iter().copied().take_while(|&it| Some(it) != atlas.node(above.index)).collect();
        if let Some(&scope) = missing.iter().find(|&&scope| !is_plain_scope(&atlas.new[scope])) {
            let (own, scope) = (&at.node.id, &atlas.new[scope].id);
            return Err(unfit(phrase!(
                "cannot-enter",
                "`{node}` cannot enter `{scope}` while it waits; restart it",
                node = own,
                scope
            )));
        }
        missing.reverse();
        lifted.extend((above.token != at.scope()).then_some((at, above.token)));
        wrappings.extend((!missing.is_empty()).then_some((at.token, missing)));
    }
    for &(at, parent) in &lifted {
        step.emit(Event::Reparented { token: at.token, parent })?;
    }
    lifted.into_iter().try_for_each(|(at, _)| close_if_empty(step, at.scope()))?;
    wrappings.retain(|&token, _| step.is_alive(token));
    Ok(wrappings)
}

/// What a subprocess that is left empty held goes to the scope around it.
fn close_if_empty(step: &mut Step<'_>, mut token: LocalId) -> Result<()> {
    while let Some(parent) = step.token(token).ok().and_then(|it| it.parent).filter(|_| !step.has_children(token)) {
        for (name, value) in step.held_locals(token) {
            if !step.state.tables().variables.contains(&(parent, name.clone())) {
                step.emit(Event::VariableSet { owner: parent, name, value })?;
            }
        }
        step.owned(token, Kind::Deed)
            .into_iter()
            .try_for_each(|deed| step.emit(Event::DeedMoved { deed, owner: parent }))?;
        step.cancel_as(token, &Ending::Unneeded, Manner::Silently)?;
        token = parent;
    }
    Ok(())
}

/// Opens the missing subprocesses, or joins those that run, and puts the tokens inside.
pub(super) fn wrap(step: &mut Step<'_>, wrappings: Wrappings) -> Result<()> {
    let mut wrappings: Vec<_> = wrappings.into_iter().collect();
    // A subprocess that runs must be in its new place before others look for it there.
    wrappings.sort_by_key(|(_, scopes)| scopes.len());
    let parent_of = |step: &Step<'_>, token| step.at(token).map(At::scope);
    let origins: Vec<_> = wrappings.iter().map(|(token, _)| parent_of(step, *token)).collect::<Result<_>>()?;
    for ((token, scopes), &origin) in wrappings.iter().zip(&origins) {
        let mut parent = origin;
        for &node in scopes {
            let is_it = |&child: &LocalId| step.token(child).is_ok_and(|it| it.node == node && it.frame.is_some());
            let running = step.state.owned(parent, Kind::Child).find(is_it);
            let fellows =
                wrappings.iter().zip(&origins).filter(|((_, its), from)| **from == origin && its.contains(&node));
            parent = running.map_or_else(|| open(step, parent, node, fellows.map(|((token, _), _)| *token)), Ok)?;
        }
        step.emit(Event::Reparented { token: *token, parent })?;
    }
    Ok(())
}

fn open(step: &mut Step<'_>, parent: LocalId, node: NodeIx, inside: impl Iterator<Item = LocalId>) -> Result<LocalId> {
    let (id, trail) = (step.state.next_id(), repairs::shared_trail(step, inside));
    step.emit(Event::TokenCreated { id, parent, node, purpose: Purpose::Flow, trail })?;
    // The visit's id names the frame, since no first child comes to do that.
    let frame = step.state.next_id();
    scope::open_empty(step, step.at(id)?)?;
    step.emit(Event::Framed { token: id, frame, gathered: None }).map(|()| id)
}
