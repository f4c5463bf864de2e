//! Ways into the tables that are derived from them, and so are not stored.

use agendum_model::NodeIx;

use super::{Table, Tables, Token, Topic, Wait};
use crate::{DefinitionId, LocalId};

/// The kinds of thing that can belong to a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Child,
    Callee,
    Task,
    Job,
    Subscription,
    Deed,
    Ballot,
    Seat,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Indexes {
    pub owned: Table<(LocalId, Kind, LocalId), ()>,
    /// Scope, join and waiting token.
    pub arrivals: Table<(LocalId, NodeIx, LocalId), ()>,
    pub topics: Table<(Topic, LocalId), ()>,
    /// The instances of each definition.
    pub runs: Table<(DefinitionId, LocalId), ()>,
}

impl Indexes {
    pub fn of(tables: &Tables) -> Self {
        let mut indexes = Self::default();
        for (&id, token) in tables.tokens.iter() {
            if let Some(parent) = token.parent {
                indexes.own(parent, Kind::Child, id);
            }
            indexes.note_arrival(id, token);
        }
        for (&id, instance) in tables.instances.iter() {
            indexes.runs.insert((instance.definition, id), ());
            if let Some(caller) = instance.caller {
                indexes.own(caller.token, Kind::Callee, id);
            }
        }
        for (&id, subscription) in tables.subscriptions.iter() {
            indexes.own(subscription.token, Kind::Subscription, id);
            indexes.topics.insert((subscription.topic.clone(), id), ());
        }
        tables.tasks.iter().for_each(|(&id, task)| indexes.own(task.token, Kind::Task, id));
        for (&id, job) in tables.jobs.iter() {
            job.owners().for_each(|owner| indexes.own(owner, Kind::Job, id));
        }
        for (&id, ballot) in tables.ballots.iter() {
            ballot.owner().into_iter().for_each(|owner| indexes.own(owner, Kind::Ballot, id));
        }
        tables.seats.iter().for_each(|(&id, seat)| indexes.own(seat.ballot, Kind::Seat, id));
        tables.deeds.iter().for_each(|(&id, deed)| indexes.own(deed.owner, Kind::Deed, id));
        indexes
    }

    pub fn own(&mut self, owner: LocalId, kind: Kind, id: LocalId) {
        self.owned.insert((owner, kind, id), ());
    }

    pub fn disown(&mut self, owner: LocalId, kind: Kind, id: LocalId) {
        self.owned.remove(&(owner, kind, id));
    }

    pub fn note_arrival(&mut self, id: LocalId, token: &Token) {
        if let (Some(scope), Some(Wait::Join)) = (token.parent, token.wait) {
            self.arrivals.insert((scope, token.node, id), ());
        }
    }

    pub fn forget_arrival(&mut self, id: LocalId, token: &Token) {
        if let (Some(scope), Some(Wait::Join)) = (token.parent, token.wait) {
            self.arrivals.remove(&(scope, token.node, id));
        }
    }
}
