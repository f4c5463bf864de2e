//! What is behind the tokens: the steps that can be returned to, and the deeds that can be undone.

use std::collections::{BTreeMap, BTreeSet};

use agendum_model::{NodeIx, NodeKind};

use super::{Atlas, Migrated};
use crate::step::At;
use crate::{Event, Kind, LeftFrame, LocalId, Result, Step, Waypoint, approval};

/// A deed whose activity is gone cannot be undone any more. Those inside it stay.
pub(super) fn carry_over_deeds(
    step: &mut Step<'_>,
    atlas: &Atlas<'_>,
    tokens: &[At<'_>],
    event: &mut Migrated,
) -> Result<()> {
    let mut deeds: Vec<_> = tokens.iter().flat_map(|at| step.state.owned(at.token, Kind::Deed)).collect();
    while let Some((id, deed)) = deeds.pop().and_then(|id| Some((id, step.state.tables().deeds.get(&id)?))) {
        let (owner, node, inner) = (deed.owner, atlas.node(deed.node), step.owned(id, Kind::Deed));
        deeds.extend(&inner);
        if let Some(node) = node {
            event.nodes.push((id, node));
            continue;
        }
        inner.into_iter().try_for_each(|deed| step.emit(Event::DeedMoved { deed, owner }))?;
        step.emit(Event::DeedDropped { deed: id })?;
    }
    Ok(())
}

/// A step can be returned to if it is still there, in the same scope and among the same branches.
pub(super) fn carry_over(step: &Step<'_>, atlas: &Atlas<'_>, event: &mut Migrated) {
    let tables = step.state.tables();
    let (own, mut cut_off) = (own_frames(step, atlas, event.instance), BTreeSet::new());
    let in_place = |old: NodeIx| {
        let new = atlas.node(old)?;
        let is_in_same_scope =
            atlas.old.chart().is_some() || atlas.old[old].parent.and_then(|it| atlas.node(it)) == atlas.new[new].parent;
        let is_as_deep = atlas.old_terrain.forks_around(old).len() == atlas.new_terrain.forks_around(new).len();
        (is_in_same_scope && is_as_deep).then_some(new)
    };
    let mut places = BTreeMap::new();
    for (&id, waypoint) in tables.trail.iter() {
        let stands = |within| own.contains(within) && !tables.superseded.contains(&id);
        let place = match waypoint {
            Waypoint::Answer(answer) if answer.instance == event.instance => in_place(answer.node),
            Waypoint::Frame(left) if stands(&left.within) => in_place(left.node),
            Waypoint::Join { within, node, arrivals } if stands(within) => {
                let has_same_branches =
                    |&new: &NodeIx| atlas.new[new].incoming.len() == atlas.old[*node].incoming.len();
                let place = in_place(*node).filter(has_same_branches);
                match place {
                    Some(_) => event.flows.push((id, arrivals.iter().map(|it| atlas.way_in(it.via?)).collect())),
                    None => cut_off.extend(approval::repairs::on_branches(step, arrivals.iter().map(|it| it.trail))),
                }
                place
            }
            _ => continue,
        };
        places.insert(id, place);
    }
    for (id, place) in places {
        match place.filter(|_| !cut_off.contains(&id)) {
            Some(node) => event.nodes.push((id, node)),
            None => event.bygone.push(id),
        }
    }
}

/// The frames of an instance that a return can reach: those that its tokens hold, and those left inside them.
fn own_frames(step: &Step<'_>, atlas: &Atlas<'_>, instance: LocalId) -> BTreeSet<LocalId> {
    let tables = step.state.tables();
    let mut left = BTreeMap::<_, Vec<&LeftFrame>>::new();
    for (_, waypoint) in tables.trail.iter().filter(|(id, _)| !tables.superseded.contains(id)) {
        if let Waypoint::Frame(frame) = waypoint {
            left.entry(frame.within).or_default().push(frame);
        }
    }
    // The frame of a call is that of the instance that it called. Only the whole of a repeated call is the caller's.
    let is_own = |node: NodeIx, is_whole: bool| {
        let node = &atlas.old[node];
        is_whole
            || !matches!(node.kind, NodeKind::Call(_))
                && !matches!(node.station(), Some(agendum_model::chart::Station::Call(..)))
    };
    let held = tables.tokens.iter().filter(|(_, token)| token.instance == instance);
    let held = held.filter(|(_, token)| is_own(token.node, token.wait == Some(crate::Wait::Rounds)));
    let mut unvisited: Vec<_> = held.filter_map(|(_, token)| Some((token.frame?, token.node))).collect();
    let mut frames = BTreeSet::new();
    while let Some((frame, node)) = unvisited.pop() {
        frames.insert(frame);
        let inside = left.remove(&frame).unwrap_or_default().into_iter();
        let own = inside.filter(|it| is_own(it.node, atlas.old[it.node].repeat.is_some() && it.node != node));
        unvisited.extend(own.map(|it| (it.frame, it.node)));
    }
    frames
}
