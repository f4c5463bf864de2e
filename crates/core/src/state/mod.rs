//! All that is known about a running family. It changes only by [`State::apply`].

mod apply;
mod ballots;
mod index;
mod records;
mod renumber;
mod steered;
mod table;
mod trail;

use agendum_expr::{Text, Value};
use agendum_model::NodeIx;
use minicbor::{Decode, Encode};

pub use apply::Mismatch;
pub use ballots::*;
pub(crate) use index::Kind;
pub use records::*;
pub use steered::*;
pub use table::{Change, Table};
pub use trail::*;

use crate::{DefinitionId, Entry, FamilyId, LocalId, Refusal};
use index::Indexes;
use table::Undo;

/// A family's tables. Each also tells what has changed since the last [`State::commit`].
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Tables {
    #[n(0)]
    pub instances: Table<LocalId, Instance>,
    #[n(1)]
    pub tokens: Table<LocalId, Token>,
    /// By the token or task that owns them, and name.
    #[n(2)]
    pub variables: Table<(LocalId, Text), Held>,
    #[n(3)]
    pub tasks: Table<LocalId, Task>,
    /// By the task or instance that they are on.
    #[n(4)]
    pub links: Table<(LocalId, Link), ()>,
    #[n(5)]
    pub jobs: Table<LocalId, Job>,
    #[n(6)]
    pub subscriptions: Table<LocalId, Subscription>,
    #[n(7)]
    pub deeds: Table<LocalId, Deed>,
    #[n(8)]
    pub trail: Table<LocalId, Waypoint>,
    /// By the instance, token or task that they are on.
    #[n(9)]
    pub marks: Table<(LocalId, Mark), Value>,
    /// The waypoints that a return or a withdrawal has taken back.
    #[n(10)]
    pub superseded: Table<LocalId, ()>,
    #[n(11)]
    pub ballots: Table<LocalId, Ballot>,
    #[n(12)]
    pub seats: Table<LocalId, Seat>,
    /// By token.
    #[n(13)]
    pub summonses: Table<LocalId, Summons>,
}

/// The running state of one family.
#[derive(Clone, Debug, PartialEq)]
pub struct State {
    family: FamilyId,
    next_id: u32,
    committed_next_id: u32,
    tables: Tables,
    indexes: Indexes,
}

impl State {
    /// A family that has not started yet.
    pub fn new(family: FamilyId) -> Self {
        Self { family, next_id: 0, committed_next_id: 0, tables: Tables::default(), indexes: Indexes::default() }
    }

    pub fn family(&self) -> FamilyId {
        self.family
    }

    pub fn tables(&self) -> &Tables {
        &self.tables
    }

    pub fn is_running(&self) -> bool {
        !self.tables.instances.is_empty()
    }

    /// The refusal for an id that is no `what`. If it is something else that is live, it says so.
    pub fn not_found(&self, what: &'static str, local: LocalId) -> Refusal {
        let (tables, id) = (&self.tables, self.family.id(local));
        let actual = match tables.jobs.get(&local).map(|job| &job.work) {
            Some(Work::Timer(_) | Work::Timeout { .. } | Work::Alarm(..)) => "a timer",
            Some(Work::Worker(_)) => "a worker's job",
            Some(_) => "a job",
            None if tables.instances.contains(&local) => "an instance",
            None if tables.tasks.contains(&local) => "a task",
            None if tables.tokens.contains(&local) => "a token",
            None if tables.subscriptions.contains(&local) => "a subscription",
            None => return Refusal::NotFound { what, id },
        };
        Refusal::WrongKind { what, id, actual }
    }

    /// Applies a journal entry for good.
    pub fn fold(&mut self, entry: &Entry) -> Result<(), Mismatch> {
        entry.events.iter().try_for_each(|event| self.apply(event))?;
        self.commit();
        Ok(())
    }

    /// Keeps the events applied since the last commit, and forgets what they changed.
    pub fn commit(&mut self) {
        self.committed_next_id = self.next_id;
        self.undoable().into_iter().for_each(Undo::commit);
    }

    /// Undoes the events applied since the last commit.
    pub fn roll_back(&mut self) {
        self.next_id = self.committed_next_id;
        self.undoable().into_iter().for_each(Undo::roll_back);
    }

    fn undoable(&mut self) -> [&mut dyn Undo; 18] {
        let Tables {
            instances,
            tokens,
            variables,
            tasks,
            links,
            jobs,
            subscriptions,
            deeds,
            trail,
            marks,
            superseded,
            ballots,
            seats,
            summonses,
        } = &mut self.tables;
        let Indexes { owned, arrivals, topics, runs } = &mut self.indexes;
        [
            instances,
            tokens,
            variables,
            tasks,
            links,
            jobs,
            subscriptions,
            deeds,
            trail,
            marks,
            superseded,
            ballots,
            seats,
            summonses,
            owned,
            arrivals,
            topics,
            runs,
        ]
    }

    /// The variables of one token or task, by name.
    pub fn locals(&self, owner: LocalId) -> impl Iterator<Item = (&Text, &Held)> {
        let from_first = self.tables.variables.range((owner, Text::default())..);
        from_first.take_while(move |((id, _), _)| *id == owner).map(|((_, name), held)| (name, held))
    }

    /// The marks on one instance, token or task.
    pub fn marks(&self, owner: LocalId) -> impl Iterator<Item = (&Mark, &Value)> {
        let from_first = self.tables.marks.range((owner, Mark::Name)..);
        from_first.take_while(move |((id, _), _)| *id == owner).map(|((_, mark), value)| (mark, value))
    }

    pub fn mark(&self, owner: LocalId, mark: Mark) -> Option<&Value> {
        self.tables.marks.get(&(owner, mark))
    }

    /// The names of a token and those above it, such as `/payment/check`. Without names it is `/`.
    pub fn path(&self, token: LocalId) -> Text {
        let names = self.lineage(token).filter_map(|id| self.mark(id, Mark::Name)?.as_str());
        let mut names: Vec<_> = names.collect();
        names.reverse();
        format!("/{}", names.join("/")).into()
    }

    /// The links on one task or instance.
    pub fn links(&self, owner: LocalId) -> impl Iterator<Item = &Link> {
        let first = Link { role: Role::Candidate, party: Party::User(Text::default()) };
        self.tables
            .links
            .range((owner, first)..)
            .take_while(move |((id, _), _)| *id == owner)
            .map(|((_, link), _)| link)
    }

    /// A task or token and those whose variables it sees, from itself outward to its instance.
    pub fn lineage(&self, owner: LocalId) -> impl Iterator<Item = LocalId> {
        std::iter::successors(Some(owner), |id| match self.tables.tokens.get(id) {
            Some(token) => token.parent,
            None => self.tables.tasks.get(id).map(|task| task.token),
        })
    }

    /// The subscriptions to a topic, oldest first.
    pub fn subscribers(&self, topic: &Topic) -> impl Iterator<Item = LocalId> {
        self.indexes.topics.range((topic.clone(), LocalId::ROOT)..=(topic.clone(), LocalId::LAST)).map(|(key, _)| key.1)
    }

    /// The definitions that the family's instances run, each once.
    pub fn definitions(&self) -> impl Iterator<Item = DefinitionId> {
        let first_from =
            |id: i64| self.indexes.runs.range((DefinitionId(id), LocalId::ROOT)..).next().map(|(key, _)| key.0);
        std::iter::successors(first_from(i64::MIN), move |previous| first_from(previous.0.checked_add(1)?))
    }

    /// What belongs to a token, oldest first.
    pub(crate) fn owned(&self, owner: LocalId, kind: Kind) -> impl DoubleEndedIterator<Item = LocalId> {
        self.indexes.owned.range((owner, kind, LocalId::ROOT)..=(owner, kind, LocalId::LAST)).map(|(key, _)| key.2)
    }

    /// The tokens that wait at the joins of a scope, by join and then oldest first.
    pub(crate) fn arrivals(&self, scope: LocalId, from: NodeIx) -> impl Iterator<Item = (NodeIx, LocalId)> {
        let keys = (scope, from, LocalId::ROOT)..=(scope, NodeIx(u32::MAX), LocalId::LAST);
        self.indexes.arrivals.range(keys).map(|(&(_, join, token), _)| (join, token))
    }

    /// The id that the next new thing gets.
    pub fn next_id(&self) -> LocalId {
        LocalId(self.next_id)
    }
}

impl<C> Encode<C> for State {
    fn encode<W: minicbor::encode::Write>(
        &self,
        encoder: &mut minicbor::Encoder<W>,
        context: &mut C,
    ) -> Result<(), minicbor::encode::Error<W::Error>> {
        (self.family, self.next_id, &self.tables).encode(encoder, context)
    }
}

impl<'b, C> Decode<'b, C> for State {
    fn decode(decoder: &mut minicbor::Decoder<'b>, context: &mut C) -> Result<Self, minicbor::decode::Error> {
        let (family, next_id, tables) = Decode::decode(decoder, context)?;
        let mut state = Self { family, next_id, committed_next_id: next_id, indexes: Indexes::of(&tables), tables };
        state.commit();
        Ok(state)
    }
}
