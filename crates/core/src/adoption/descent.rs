//! Which stay led to which. Other engines do not record that, so it is inferred from the model and the order.

use std::collections::{HashMap, HashSet};

use agendum_model::{FlowIx, NodeIx, NodeKind};

use super::{Part, Standing, Stay, Teller};
use crate::step::At;
use crate::{Arrival, Ending, Event, LocalId, Result, Waypoint};

/// How many of the latest stays at a node are tried as the source of a flow.
const LOOK_BACK: usize = 64;

#[derive(Default)]
pub(super) struct Descent {
    /// The stays that have begun, by parent and node.
    at_node: HashMap<(usize, NodeIx), Vec<usize>>,
    /// By parent, the latest past stay that has begun.
    latest: HashMap<usize, usize>,
    /// By parent and join, how many arrivals have been taken in.
    joined: HashMap<(usize, NodeIx), usize>,
    /// By parent, the flows that its present stays have come by.
    occupied: HashSet<(usize, FlowIx)>,
    came_by: HashMap<usize, FlowIx>,
    left_by: HashSet<(usize, FlowIx)>,
    /// Those that can lead to nothing more.
    spent: HashSet<usize>,
}

impl<'a> Teller<'_, 'a> {
    /// The flow by which a stay began, and its trail. What led to it is ended. `at` is its parent, seen at its node.
    pub(super) fn trace(
        &mut self,
        index: usize,
        parent: usize,
        at: At<'a>,
    ) -> Result<(Option<FlowIx>, Option<LocalId>)> {
        let stay = &self.stays[index];
        let (mut flow, mut trail) = (None, self.step.token(at.token)?.trail);
        if !matches!(stay.part, Part::Flow) {
            let is_sequential = at.node.repeat.as_ref().is_some_and(|repeat| match &repeat.kind {
                agendum_model::RepeatKind::Each(each) => each.sequential,
                agendum_model::RepeatKind::While(_) => true,
            });
            self.last_at(parent, at.index).filter(|_| is_sequential).map_or(Ok(()), |round| self.end(round))?;
        } else if let Some((source, by)) = self.source(index, parent, at) {
            (flow, trail) = (Some(by), self.follow(source, parent, at.on(at.definition[by].source), by)?);
        } else if let NodeKind::Boundary(boundary) = &at.node.kind {
            trail = self.last_at(parent, boundary.activity).map_or(trail, |activity| self.told[activity].entry);
        } else if !matches!(at.node.kind, NodeKind::Start(_)) {
            trail = self.after_jump(index, parent)?.unwrap_or(trail);
            flow = self.vacant_flow(parent, at).filter(|_| stay.ended().is_none());
        }
        let descent = &mut self.descent;
        descent.came_by.extend(flow.map(|flow| (index, flow)));
        descent.at_node.entry((parent, at.index)).or_default().push(index);
        match stay.ended() {
            Some(_) => drop(descent.latest.insert(parent, index)),
            None => descent.occupied.extend(flow.map(|flow| (parent, flow))),
        }
        Ok((flow, trail))
    }

    pub(super) fn last_at(&self, parent: usize, node: NodeIx) -> Option<usize> {
        self.descent.at_node.get(&(parent, node))?.last().copied()
    }

    /// The latest stay that had completed, and had not yet taken its flow to this one.
    fn source(&self, index: usize, parent: usize, at: At<'a>) -> Option<(usize, FlowIx)> {
        let (descent, began) = (&self.descent, self.stays[index].began);
        let by_flow = |&flow: &FlowIx| {
            let is_free = |&source: &usize| {
                matches!(self.stays[source].standing, Standing::Over(end, Ending::Completed) if end <= began)
                    && !descent.spent.contains(&source)
                    && !descent.left_by.contains(&(source, flow))
            };
            let sources = descent.at_node.get(&(parent, at.definition[flow].source))?;
            Some((sources.iter().rev().take(LOOK_BACK).copied().find(is_free)?, flow))
        };
        at.node.incoming.iter().filter_map(by_flow).max()
    }

    /// Ends a stay, which is at `from`, and gives the trail with which it left by a flow.
    fn follow(&mut self, source: usize, parent: usize, from: At<'a>, flow: FlowIx) -> Result<Option<LocalId>> {
        self.end(source)?;
        self.descent.left_by.insert((source, flow));
        match from.node.kind {
            NodeKind::Exclusive => drop(self.descent.spent.insert(source)),
            NodeKind::Parallel | NodeKind::Inclusive(_) if from.node.incoming.len() > 1 => {
                self.join(source, parent, from)?;
            }
            _ => {}
        }
        Ok(self.told[source].exit)
    }

    /// The arrivals since the join last fired go on as `last`.
    fn join(&mut self, last: usize, parent: usize, join: At<'a>) -> Result<()> {
        let key = (parent, join.index);
        let (all, taken) = (&self.descent.at_node[&key], self.descent.joined.entry(key).or_default());
        let earlier = all[*taken..].iter().copied().take_while(|&arrival| arrival <= last);
        let mut together: Vec<_> = earlier.take(join.node.incoming.len()).collect();
        *taken += together.len();
        together.retain(|&arrival| arrival != last && self.stays[arrival].ended().is_some());
        together.iter().try_for_each(|&arrival| self.end(arrival))?;
        self.descent.spent.extend(&together);
        if together.iter().all(|&arrival| self.told[arrival].exit == self.told[last].exit) {
            return Ok(());
        }
        let arrival = |stay| Arrival { via: self.descent.came_by.get(&stay).copied(), trail: self.told[stay].exit };
        let arrivals = [last].into_iter().chain(together).map(arrival).collect();
        let (id, within) = (self.step.state.next_id(), self.step.token(join.token)?.frame.unwrap_or(join.instance));
        self.told[last].exit = Some(id);
        let waypoint = Box::new(Waypoint::Join { within, node: join.index, arrivals });
        self.step.emit(Event::Passed { id, waypoint, token: None })
    }

    /// A jump back goes on as the node's earlier stay did, and a jump ahead from where the scope last was.
    fn after_jump(&mut self, index: usize, parent: usize) -> Result<Option<Option<LocalId>>> {
        let Stay { node, began, .. } = self.stays[index];
        let latest = self.descent.latest.get(&parent).copied().filter(|&it| self.stays[it].ended() <= Some(began));
        latest.map_or(Ok(()), |latest| self.end(latest))?;
        let earlier = self.last_at(parent, node).map(|earlier| self.told[earlier].entry);
        Ok(earlier.or(latest.map(|latest| self.told[latest].exit)))
    }

    /// Joins and races ask by which flow a token came, even if no history tells.
    fn vacant_flow(&self, parent: usize, at: At<'a>) -> Option<FlowIx> {
        let is_join = matches!(at.node.kind, NodeKind::Parallel | NodeKind::Inclusive(_));
        at.node.incoming.iter().copied().find(|&flow| match is_join {
            true => !self.descent.occupied.contains(&(parent, flow)),
            false => matches!(at.definition[at.definition[flow].source].kind, NodeKind::Race),
        })
    }
}
