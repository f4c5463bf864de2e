//! Which nodes and flows of two definitions are the same.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::discriminant;

use agendum_expr::Text;
use agendum_model::{Definition, FlowIx, Node, NodeIx, NodeKind, Phrase, RepeatKind, phrase};

use super::{Mapping, Migration};
use crate::Result;
use crate::repair::terrain::Terrain;
use crate::repair::unfit;

/// The way from an old definition to a new one.
pub struct Atlas<'a> {
    pub old: &'a Definition,
    pub new: &'a Definition,
    pub old_terrain: Terrain,
    pub new_terrain: Terrain,
    /// The mappings under which work closes and begins anew.
    pub restarts: Vec<&'a Mapping>,
    /// By old index.
    same: Vec<Option<NodeIx>>,
}

impl<'a> Atlas<'a> {
    pub fn new(old: &'a Definition, new: &'a Definition, migration: &'a Migration) -> Result<Self> {
        let (from, to) = (old.key(), new.key());
        if from != to && !migration.across_processes {
            return Err(unfit(phrase!(
                "other-process",
                "`{from}` and `{to}` are different processes, and that must be allowed",
                from,
                to
            )));
        }
        if old.chart().is_some() != new.chart().is_some() {
            return Err(unfit(phrase!("other-format", "an instance cannot move between jPDL and another format")));
        }
        let ids =
            |definition: &'a Definition| definition.indexed().skip(1).map(|(index, node)| (&node.id, index)).collect();
        let (old_ids, new_ids): (BTreeMap<_, _>, BTreeMap<_, _>) = (ids(old), ids(new));
        let mut mapped = BTreeSet::new();
        for Mapping { from, to, .. } in &migration.mappings {
            check_side(from, &old_ids, phrase!("old", "old"))?;
            check_side(to, &new_ids, phrase!("new", "new"))?;
            if let Some(twice) = from.iter().find(|&id| !mapped.insert(id)) {
                return Err(unfit(phrase!("mapped-twice", "`{node}` is mapped twice", node = twice)));
            }
        }
        let namesake = |node: &Node| new_ids.get(&node.id).copied().filter(|&index| are_alike(node, &new[index]));
        let mut same: Vec<_> = old.nodes.iter().map(namesake).collect();
        same[0] = Some(NodeIx::PROCESS);
        let unmapped = old.nodes.iter().zip(&same).filter(|(node, _)| !mapped.contains(&node.id));
        let (mut taken, mut restarts): (BTreeSet<_>, _) =
            (unmapped.filter_map(|(_, twin)| *twin).collect(), Vec::new());
        let mut renamed = Vec::new();
        for mapping in &migration.mappings {
            let (from, to) = (old_ids[&mapping.from[0]], new_ids[&mapping.to[0]]);
            let is_one_to_one = mapping.from.len() == 1 && mapping.to.len() == 1 && !mapping.restart;
            match is_one_to_one && are_alike(&old[from], &new[to]) && taken.insert(to) {
                true => renamed.push((from, to)),
                false => restarts.push(mapping),
            }
        }
        let starts = old.initial().zip(new.initial()).filter(|&(from, to)| are_alike(&old[from], &new[to]));
        renamed.splice(..0, starts.filter(|&(from, to)| same[from.0 as usize].is_none() && !taken.contains(&to)));
        for (from, to) in renamed {
            same.iter_mut().filter(|twin| **twin == Some(to)).for_each(|twin| *twin = None);
            same[from.0 as usize] = Some(to);
        }
        Ok(Self { old, new, old_terrain: Terrain::of(old), new_terrain: Terrain::of(new), restarts, same })
    }

    /// The new node at which the work of an old one goes on.
    pub fn node(&self, old: NodeIx) -> Option<NodeIx> {
        self.same.get(old.0 as usize).copied().flatten()
    }

    /// The flow that leaves the same node, with the same id or for the same target.
    pub(super) fn way_out(&self, old: FlowIx) -> Option<FlowIx> {
        let flow = &self.old[old];
        let ways = || self.node(flow.source).into_iter().flat_map(|source| &self.new[source].outgoing).copied();
        let by_target = || ways().find(|&way| Some(self.new[way].target) == self.node(flow.target));
        ways().find(|&way| self.new[way].id == flow.id).or_else(by_target)
    }

    /// The flow into the same node that ends the same branch, though steps were added to that or taken out of it.
    pub(super) fn way_in(&self, old: FlowIx) -> Option<FlowIx> {
        let ways = &self.new[self.node(self.old[old].target)?].incoming;
        if let Some(way) = self.way_out(old).filter(|way| ways.contains(way)) {
            return Some(way);
        }
        let before = self.old_terrain.up_to(self.old[old].source);
        let passed: Vec<_> =
            self.old.indexed().filter(|&(it, _)| before.contains(it)).filter_map(|(it, _)| self.node(it)).collect();
        let likeness = |way: FlowIx| {
            let before = self.new_terrain.up_to(self.new[way].source);
            (passed.iter().filter(|&&node| before.contains(node)).count(), way)
        };
        let mut ranked: Vec<_> = ways.iter().copied().map(likeness).collect();
        ranked.sort();
        let (best, way) = ranked.pop()?;
        ranked.last().is_none_or(|&(second, _)| second < best).then_some(way)
    }
}

fn check_side(ids: &[Text], known: &BTreeMap<&Text, NodeIx>, version: Phrase) -> Result<()> {
    match ids.iter().find(|id| !known.contains_key(id)) {
        Some(id) => Err(unfit(phrase!("not-in-version", "the {version} version has no node `{id}`", version, id))),
        None if ids.is_empty() => {
            Err(unfit(phrase!("empty-mapping", "a mapping must name a node of the {version} version", version)))
        }
        None => Ok(()),
    }
}

/// Whether what waits at one node can wait at the other.
fn are_alike(old: &Node, new: &Node) -> bool {
    let shape = |node: &Node| {
        let has_seats = node.policy.as_ref().is_some_and(|policy| policy.seats_people());
        let rounds = node.repeat.as_ref().filter(|_| !has_seats).map(|repeat| match &repeat.kind {
            RepeatKind::Each(each) => Some(each.sequential),
            RepeatKind::While(_) => None,
        });
        let thrown = if let NodeKind::Throw(thrown) = &node.kind { Some(discriminant(thrown)) } else { None };
        let scope = node.scope().map(|scope| discriminant(&scope.kind));
        (
            discriminant(&node.kind),
            node.station().map(discriminant),
            node.trigger().map(discriminant),
            thrown,
            scope,
            rounds,
        )
    };
    shape(old) == shape(new)
}
