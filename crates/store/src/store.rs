//! The contract between the engine and its database. Every call blocks, and every change is durable on return.

use std::any::Any;

use agendum_core::{Broadcast, DefinitionId, Entry, FamilyId, Id, LocalId, Moment, Party};
use agendum_expr::{Text, Value};

use crate::*;

/// All that the engine needs from a database. Several engines, in several processes, may share one.
pub trait Store:
    Families + Followers + Catalogue + Backlog + Queries + Roster + Documents + FormerIds + Any + Send + Sync
{
}

impl<T: Families + Followers + Catalogue + Backlog + Queries + Roster + Documents + FormerIds + Any + Send + Sync> Store
    for T
{
}

/// Is called on a thread of the store's, and says whether it wants to be called again.
pub type Watcher = Box<dyn Fn() -> bool + Send>;

/// The journals of families, and what is written with them.
pub trait Families {
    /// Takes `count` family ids that nobody else will get, and returns the first. The first ever is 1.
    fn reserve_families(&self, count: u32) -> Result<FamilyId>;

    /// Commits in as few transactions as can be and answers for each write, in order. A write that fails leaves nothing and does
    /// not hold back the others.
    fn commit(&self, writes: &[Write]) -> Vec<Result<Receipt>>;

    /// Whether a write that met [`Error::UnknownOutcome`] was committed. If not, it can be sent again.
    ///
    /// Fails in the same way if the evidence has been erased with the family.
    fn has_landed(&self, write: &Write) -> Result<bool>;

    /// Leases a family until the runner's next commit on it, unless another's lease lasts beyond `now`. Meanwhile the
    /// writes of others meet [`Rejection::Held`]. Tells whether the way is clear.
    fn hold(&self, family: FamilyId, lease: Lease, now: Moment) -> Result<bool>;

    /// Ends the runner's lease on a family without a commit.
    fn let_go(&self, family: FamilyId, runner: RunnerId) -> Result<()>;

    /// Calls the watcher soon after other processes have committed, if the database can tell. A call may be missed.
    fn watch(&self, watcher: Watcher);

    /// The revision of a family, running or ended; `None` if it never started or has been erased.
    fn revision(&self, family: FamilyId) -> Result<Option<u64>>;

    /// A family as last committed. The state of an ended one is not running.
    fn load(&self, family: FamilyId) -> Result<Option<Family>>;

    /// Applies what others have committed since `family` was loaded; `None` if it has been erased.
    fn catch_up(&self, family: Family) -> Result<Option<Family>>;

    /// A family's entries after a revision, oldest first. After 0 come all of them.
    fn journal(&self, family: FamilyId, after: u64) -> Result<Vec<Entry>>;

    /// A value that was stored apart.
    fn large_value(&self, family: FamilyId, id: LocalId) -> Result<Value>;

    /// The entries of all families in commit order, from just after a cursor.
    fn feed(&self, after: Position, limit: u32) -> Result<Vec<FeedEntry>>;

    /// A cursor after which the feed has all that is committed from now on.
    fn feed_end(&self) -> Result<Position>;

    /// Whether the feed has ever got as far as this, though its entries may have been erased since.
    fn feed_has_reached(&self, position: Position) -> Result<bool>;

    /// What was committed under a request key, unless it has expired.
    fn request(&self, key: &str, now: Moment) -> Result<Option<Request>>;

    /// Deletes the request keys that have expired, and counts them. Commits with new keys also do so, bit by bit.
    fn forget_requests(&self, now: Moment) -> Result<u64>;

    /// Deletes all trace of a family that has ended, or is too damaged to be loaded.
    fn erase(&self, family: FamilyId) -> Result<()>;

    /// Erases those of these families that have ended, in one transaction, and counts them.
    fn erase_all(&self, families: &[FamilyId]) -> Result<u64>;

    /// Erases the families that ended before a time, in short transactions, and counts them.
    fn erase_ended(&self, before: Moment) -> Result<u64>;
}

/// Readers of the feed for whom it keeps what is erased. Only [`Families::erase`] does not wait for them.
pub trait Followers {
    /// Says that a reader has had the feed up to a position, and that it counts until it `expires`.
    fn follow(&self, name: &str, position: Position, expires: Option<Moment>) -> Result<()>;

    /// Forgets a reader.
    fn unfollow(&self, name: &str) -> Result<()>;

    /// Where a reader stands.
    fn follower(&self, name: &str) -> Result<Option<Position>>;

    /// Whether the journal of any erased family is being kept.
    fn has_departed(&self) -> Result<bool>;

    /// The journal of an erased family, if it is being kept.
    fn departed_journal(&self, family: FamilyId) -> Result<Vec<Entry>>;

    /// Deletes the kept journals that every reader has had, in short transactions.
    fn drop_departed(&self, now: Moment) -> Result<()>;
}

/// Deployments, their definitions, and the triggers that start them.
pub trait Catalogue {
    /// Changes whenever a definition is deployed, deleted, suspended or activated. Read it before what it guards.
    fn catalogue_revision(&self) -> Result<CatalogueRevision>;

    /// Stores a deployment whole. Each definition gets the next version of its key and takes over the key's triggers.
    fn deploy(&self, deployment: &NewDeployment) -> Result<Deployed>;

    /// The names of a deployment's resources, in order.
    fn resource_names(&self, deployment: DeploymentId) -> Result<Vec<Text>>;

    /// The bytes of one resource.
    fn resource(&self, deployment: DeploymentId, name: &str) -> Result<Option<Vec<u8>>>;

    /// What a definition is compiled from. A deleted definition has one for as long as history refers to it.
    fn source(&self, definition: DefinitionId) -> Result<Option<Source>>;

    /// Suspends or activates a definition, or changes its category or its starters.
    fn change_definition(&self, definition: DefinitionId, change: &DefinitionChange) -> Result<()>;

    /// The users and then the groups that a definition is offered to.
    fn starters(&self, definition: DefinitionId) -> Result<Vec<Party>>;

    /// The start event that a message leads to in a tenant.
    fn message_start(&self, message: &str, tenant: Option<&str>) -> Result<Option<StartPoint>>;

    /// The start events that a signal leads to in a tenant, oldest definition first.
    fn signal_starts(&self, signal: &str, tenant: Option<&str>) -> Result<Vec<StartPoint>>;

    /// The definitions that would be the latest of their keys again if this deployment were deleted.
    fn predecessors(&self, deployment: DeploymentId) -> Result<Vec<DefinitionId>>;

    /// Deletes a deployment and gives its [predecessors](Catalogue::predecessors) their triggers back.
    fn delete_deployment(&self, removal: &Removal) -> Result<()>;
}

/// Work that waits for an engine: jobs, start timers and deliveries.
///
/// Incidents and the jobs of suspended instances are never due.
pub trait Backlog {
    /// Leases up to `limit` jobs and start timers that are due and not leased, those due longest first.
    fn lease(&self, now: Moment, lease: Lease, limit: u32) -> Result<Vec<Due>>;

    /// Extends the leases that the runner still has on these jobs.
    fn renew(&self, jobs: &[Id], lease: Lease) -> Result<()>;

    /// Whether a runner other than this one has a lease on the job that lasts beyond `now`.
    fn is_leased_elsewhere(&self, job: Id, runner: RunnerId, now: Moment) -> Result<bool>;

    /// Gives back the runner's leases on these.
    fn release(&self, work: &[Due], runner: RunnerId) -> Result<()>;

    /// Shows a job as an incident and stops offering it, though its family is too damaged to record that.
    fn set_aside(&self, job: Id, error: &Error, now: Moment) -> Result<()>;

    /// When [`Backlog::lease`] will next find something.
    fn next_due(&self) -> Result<Option<Moment>>;

    /// Up to `limit` of the jobs that a query for one topic finds and that a worker can lease now, in this order.
    fn worker_jobs(&self, query: &JobQuery, order: FetchOrder, now: Moment, limit: u32) -> Result<Vec<JobOffer>>;

    /// When a job on this topic can next be leased. That may be long past.
    fn next_offer(&self, topic: &str) -> Result<Option<Moment>>;

    /// The start timers of the latest definitions, soonest first, those that have used up their attempts included.
    fn start_timers(&self) -> Result<Vec<StartTimer>>;

    /// Puts a signal from outside any family in the outbox, for all who listen now.
    fn broadcast(&self, broadcast: &Broadcast, request: Option<&Request>, now: Moment) -> Result<Vec<Delivery>>;

    /// The deliveries that have not been applied, oldest first.
    fn outbox(&self, limit: u32) -> Result<Vec<Delivery>>;

    /// Uses up a delivery or a firing that led to no command. Fails with [`Rejection::Taken`] the second time.
    fn consume(&self, work: &Consumed) -> Result<()>;
}

/// Lists. Each sees every commit that has been acknowledged.
pub trait Queries {
    /// Runs a query for deployments.
    fn deployments(&self, query: &DeploymentQuery) -> Result<Page<Deployment>>;

    /// Runs a query for definitions.
    fn definitions(&self, query: &DefinitionQuery) -> Result<Page<ProcessDefinition>>;

    /// Runs a query for instances.
    fn instances(&self, query: &InstanceQuery) -> Result<Page<Instance>>;

    /// Runs a query for tasks.
    fn tasks(&self, query: &TaskQuery) -> Result<Page<Task>>;

    /// Runs a query for jobs.
    fn jobs(&self, query: &JobQuery) -> Result<Page<Job>>;

    /// Runs a query for subscriptions.
    fn subscriptions(&self, query: &SubscriptionQuery) -> Result<Page<Subscription>>;

    /// Runs a query for copies.
    fn copies(&self, query: &CopyQuery) -> Result<Page<CarbonCopy>>;

    /// Counts the incidents among a query's matches.
    fn incident_groups(&self, query: &JobQuery) -> Result<Vec<crate::IncidentGroup>>;

    /// From now on keeps an index of the variables with this name, old ones included.
    fn index_variable(&self, name: &str) -> Result<()>;
}
