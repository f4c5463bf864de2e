//! The history of tokens: the nodes that they visited and the flows that they took.

use agendum_core::{Ending, LocalId};
use agendum_model::{FlowIx, HistoryLevel};

use super::fold::Fold;
use super::{FlowTaken, Visit};
use crate::{Error, Result};

impl Fold<'_> {
    pub fn begin_visit(&mut self, token_id: LocalId, id: LocalId) -> Result<()> {
        let token = self.token(token_id)?;
        if !self.keeps(token.instance, HistoryLevel::Activity) {
            return Ok(());
        }
        let node = self.run(token.instance)?.model.node(token.node)?;
        let visit = Visit {
            id: self.id(id),
            instance: self.id(token.instance),
            token: self.id(token_id),
            version: self.run(token.instance)?.version,
            node: node.id.clone(),
            name: node.name.clone(),
            element: node.element.clone(),
            task: None,
            called: None,
            started: self.now,
            ended: None,
            ending: None,
            end_order: None,
        };
        self.runs.entry(token.instance).and_modify(|run| run.latest_visit = Some(visit.id));
        self.visits.insert(id, visit);
        Ok(())
    }

    pub fn end_visit(&mut self, token: LocalId, ending: &Ending) -> Result<()> {
        let visit = self.token(token)?.visit.and_then(|visit| self.visits.get_mut(&visit));
        if let Some(visit) = visit.filter(|visit| visit.ending.is_none()) {
            (visit.ended, visit.ending) = (Some(self.now), Some(ending.clone()));
            visit.end_order = Some(self.ended_visits);
            self.ended_visits += 1;
        }
        Ok(())
    }

    /// A token that moves on without having completed its visit was taken away from it.
    pub fn leave_node(&mut self, token: LocalId, flow: Option<FlowIx>) -> Result<()> {
        self.end_visit(token, &Ending::Interrupted)?;
        let instance = self.token(token)?.instance;
        if let Some(FlowIx(index)) = flow.filter(|_| self.keeps(instance, HistoryLevel::Activity)) {
            let definition = &self.run(instance)?.model.definition;
            let missing = || Error::Damaged(format!("process `{}` has no flow {index}", definition.key()));
            let flow = definition.flows.get(index as usize).ok_or_else(missing)?.id.clone();
            let (instance, token, before) = (self.id(instance), self.id(token), self.state.next_id());
            self.history.flows.push(FlowTaken { instance, flow, token, before, at: self.now });
        }
        Ok(())
    }

    /// Changes the token's visit, if it has one that history keeps.
    pub fn with_visit(&mut self, token: LocalId, change: impl FnOnce(&mut Visit)) -> Result<()> {
        if let Some(visit) = self.token(token)?.visit {
            self.visits.entry(visit).and_modify(change);
        }
        Ok(())
    }
}
