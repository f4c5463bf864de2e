//! Applying a migration.

use agendum_model::NodeIx;

use super::{Kind, State, Token, Waypoint};
use crate::LocalId;
use crate::migration::Migrated;

impl State {
    pub(super) fn migrate(&mut self, migrated: &Migrated) -> Option<()> {
        let instance = self.tables.instances.get_mut(&migrated.instance)?;
        (instance.definition, instance.start_node) = (migrated.to, migrated.start_node);
        self.indexes.runs.remove(&(migrated.from, migrated.instance))?;
        self.indexes.runs.insert((migrated.to, migrated.instance), ());
        migrated.nodes.iter().try_for_each(|&(id, node)| self.renumber(id, node))?;
        for (id, flows) in &migrated.flows {
            match self.tables.tokens.get_mut(id) {
                Some(token) => token.via = *flows.first()?,
                None => {
                    let Waypoint::Join { arrivals, .. } = self.tables.trail.get_mut(id)? else { return None };
                    arrivals.iter_mut().zip(flows).for_each(|(arrival, flow)| arrival.via = *flow);
                }
            }
        }
        for (job, work) in &migrated.work {
            self.tables.jobs.get_mut(job)?.work = work.clone();
        }
        for id in &migrated.bygone {
            let waypoint = self.tables.trail.get_mut(id)?;
            *waypoint = Waypoint::Bygone(waypoint.causes());
        }
        Some(())
    }

    fn renumber(&mut self, id: LocalId, node: NodeIx) -> Option<()> {
        let tables = &mut self.tables;
        if tables.tokens.contains(&id) {
            return self.change_token(id, |token| token.node = node);
        }
        let in_trail = tables.trail.get_mut(&id).and_then(|waypoint| match waypoint {
            Waypoint::Answer(answer) => Some(&mut answer.node),
            Waypoint::Join { node, .. } => Some(node),
            Waypoint::Frame(left) => Some(&mut left.node),
            _ => None,
        });
        let place = (tables.tasks.get_mut(&id).map(|task| &mut task.node))
            .or(tables.jobs.get_mut(&id).map(|job| &mut job.node))
            .or(tables.subscriptions.get_mut(&id).map(|subscription| &mut subscription.node))
            .or(tables.deeds.get_mut(&id).map(|deed| &mut deed.node));
        *place.or(in_trail)? = node;
        Some(())
    }

    pub(super) fn reparent(&mut self, id: LocalId, parent: LocalId) -> Option<()> {
        self.indexes.disown(self.tables.tokens.get(&id)?.parent?, Kind::Child, id);
        self.indexes.own(parent, Kind::Child, id);
        self.change_token(id, |token| token.parent = Some(parent))
    }

    /// For a change that its place among the arrivals at joins depends on.
    pub(super) fn change_token(&mut self, id: LocalId, change: impl FnOnce(&mut Token)) -> Option<()> {
        let token = self.tables.tokens.get_mut(&id)?;
        self.indexes.forget_arrival(id, token);
        change(token);
        self.indexes.note_arrival(id, token);
        Some(())
    }
}
