//! Putting a moved token down, and opening the subprocesses, rounds and forks around it.

use std::collections::{BTreeMap, BTreeSet};

use agendum_model::{FlowIx, NodeIx, NodeKind, ScopeKind, phrase};

use super::terrain::Terrain;
use super::{moving, unfit};
use crate::approval::repairs;
use crate::element::{repeat, scope};
use crate::step::{At, Manner, Op};
use crate::{Ending, Event, Kind, LocalId, Purpose, Result, Step, chart};

/// Where one new token goes.
pub(super) struct Landing {
    /// The running token to put it under.
    pub anchor: LocalId,
    /// The anchor is a round that is to begin again, and the path begins with its node.
    pub renews: bool,
    /// The nodes on the way down, and last the target.
    pub path: Vec<NodeIx>,
    pub trail: Option<LocalId>,
}

impl Landing {
    pub fn target(&self) -> Option<NodeIx> {
        self.path.last().copied()
    }
}

/// The landings of one move.
pub(super) struct Descent<'m> {
    terrain: &'m Terrain,
    ending: &'m Ending,
    manner: Manner,
    /// The scopes that this move has opened.
    opened: BTreeSet<LocalId>,
    /// The rounds that it has begun again, by their former tokens.
    renewed: BTreeMap<LocalId, LocalId>,
    /// By anchor, the chart's tokens that have been lifted and wait to be put down.
    lifted: BTreeMap<LocalId, Vec<LocalId>>,
}

impl<'m> Descent<'m> {
    pub fn new(terrain: &'m Terrain, ending: &'m Ending, manner: Manner) -> Self {
        let (opened, renewed, lifted) = Default::default();
        Self { terrain, ending, manner, opened, renewed, lifted }
    }

    /// Lifts a chart's token if there is a landing under its parent, and says whether there is.
    pub fn takes_along<'a>(&mut self, step: &mut Step<'a>, at: At<'a>, landings: &[Landing]) -> Result<bool> {
        let is_wanted = at.purpose == Purpose::Flow && landings.iter().any(|it| Some(it.anchor) == at.parent);
        if is_wanted {
            chart::lift(step, at, self.ending)?;
            self.lifted.entry(at.scope()).or_default().insert(0, at.token);
        }
        Ok(is_wanted)
    }

    pub fn land_all(mut self, step: &mut Step<'_>, mut landings: Vec<Landing>) -> Result<()> {
        // A token at a join takes a flow that no other can come by, so the others must be there first.
        landings
            .sort_by_key(|it| step.at(it.anchor).ok().zip(it.target()).is_some_and(|(at, node)| is_join(at.on(node))));
        for Landing { anchor, renews, path, trail } in landings {
            match step.at(self.renewed.get(&anchor).copied().unwrap_or(anchor))? {
                round if renews && round.token == anchor => {
                    let round = self.renew(step, round)?;
                    self.proceed(step, round, &path[1..], trail)?;
                }
                at => self.descend(step, at, &path[usize::from(renews)..], trail)?,
            }
        }
        self.lifted.into_values().flatten().try_for_each(|spare| step.cancel(spare, self.ending))
    }

    fn renew<'a>(&mut self, step: &mut Step<'a>, old: At<'a>) -> Result<At<'a>> {
        let new = step.spawn(old.scope(), old.index, old.purpose, old.scope())?;
        for (name, value) in step.held_locals(old.token) {
            step.emit(Event::VariableSet { owner: new.token, name, value })?;
        }
        self.renewed.insert(old.token, new.token);
        moving::remove(step, old, self.ending, self.manner).map(|()| new)
    }

    fn descend<'a>(
        &mut self,
        step: &mut Step<'a>,
        parent: At<'a>,
        path: &[NodeIx],
        trail: Option<LocalId>,
    ) -> Result<()> {
        let Some((&node, below)) = path.split_first() else { return Ok(()) };
        let running = if below.is_empty() { Vec::new() } else { self.running(step, parent, node)? };
        if !running.is_empty() {
            return running.into_iter().try_for_each(|inside| self.descend(step, inside, below, trail));
        }
        let at = match self.lifted.get_mut(&parent.token).and_then(Vec::pop) {
            Some(token) => chart::put_down(step, step.at(token)?, node, path.last().copied().unwrap_or(node))?,
            None if parent.is_steered() => chart::add_branch(step, parent, path, self.terrain)?,
            None => step.spawn(parent.token, node, Purpose::Flow, parent.token)?,
        };
        repairs::continue_trail(step, at, trail)?;
        step.stir(parent.token);
        self.proceed(step, at, below, trail)
    }

    /// The tokens under `parent` that are inside this node already.
    fn running<'a>(&self, step: &Step<'a>, parent: At<'a>, node: NodeIx) -> Result<Vec<At<'a>>> {
        let is_ad_hoc = parent.on(node).node.scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::AdHoc(_)));
        let inside = |parent: LocalId| -> Vec<At<'a>> {
            let children = step.state.owned(parent, Kind::Child).filter_map(|child| step.at(child).ok());
            let is_open = |at: &At<'_>| {
                self.opened.contains(&at.token)
                    || chart::awaited(step, at.token).next().is_some()
                    || is_ad_hoc && step.token(at.token).is_ok_and(|token| token.visit.is_some())
            };
            children.filter(|at| at.index == node && at.purpose != Purpose::Revisit).filter(is_open).collect()
        };
        let found: Vec<_> = inside(parent.token)
            .into_iter()
            .flat_map(|at| if at.is_whole() { inside(at.token) } else { vec![at] })
            .collect();
        if found.len() > 1 && found.iter().any(|at| !self.opened.contains(&at.token)) {
            let ids: Vec<_> = found.iter().take(10).map(|at| step.id(at.token).to_string()).collect();
            let (scope, count, ids) = (&parent.on(node).node.id, found.len(), ids.join(", "));
            return Err(unfit(phrase!(
                "which-token",
                "`{scope}` runs {count} times; say within which token to start: {ids}",
                scope,
                count,
                ids
            )));
        }
        Ok(found)
    }

    /// The token stands before its node, which is the target if nothing is `below`.
    fn proceed<'a>(&mut self, step: &mut Step<'a>, at: At<'a>, below: &[NodeIx], trail: Option<LocalId>) -> Result<()> {
        if below.is_empty() {
            return self.arrive(step, at);
        }
        self.opened.insert(at.token);
        if at.is_steered() {
            return self.descend(step, at, below, trail);
        }
        scope::open_empty(step, at)?;
        if !at.is_whole() {
            return self.descend(step, at, below, trail);
        }
        let rounds = repeat::first_rounds(step, at)?;
        if rounds.is_empty() {
            return Err(unfit(phrase!(
                "no-rounds",
                "`{node}` would have no rounds, so nothing can start inside it",
                node = at.node.id
            )));
        }
        rounds.into_iter().try_for_each(|round| self.proceed(step, round, below, trail))
    }

    fn arrive<'a>(&self, step: &mut Step<'a>, at: At<'a>) -> Result<()> {
        if at.is_steered() {
            return chart::enter_anew(step, at);
        }
        if let Some(flow) = self.vacant_flow(step, at) {
            step.emit(Event::Moved { token: at.token, to: at.index, flow: Some(flow) })?;
        }
        step.plan(at, Op::Arrive);
        Ok(())
    }

    /// A flow into a join that no other token has come by, or still can.
    fn vacant_flow(&self, step: &Step<'_>, at: At<'_>) -> Option<FlowIx> {
        let siblings = || step.state.owned(at.scope(), Kind::Child).filter(|&id| id != at.token);
        at.node.incoming.iter().copied().filter(|_| is_join(at)).find(|&flow| {
            let before = self.terrain.up_to(at.definition[flow].source);
            siblings().filter_map(|id| step.token(id).ok()).all(|it| it.via != Some(flow) && !before.contains(it.node))
        })
    }
}

fn is_join(at: At<'_>) -> bool {
    matches!(at.node.kind, NodeKind::Parallel) && at.node.incoming.len() > 1
}
