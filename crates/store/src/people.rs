//! What is kept about people: the organisation, standing proxies and copies.

use agendum_core::{FamilyId, Id, Moment};
use agendum_expr::Text;
use agendum_expr::Time;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Instance, Result};

/// The organisation, standing proxies and the read state of copies.
pub trait Roster {
    /// Changes whenever the organisation is replaced. It is 0 until there is one.
    fn organisation_revision(&self) -> Result<u64>;

    /// The organisation as it was put, with its revision.
    fn organisation(&self) -> Result<Option<(u64, Vec<u8>)>>;

    /// Replaces the organisation.
    /// Given a `seen` revision, it does so only if that is still the latest, and says whether it was.
    fn put_organisation(&self, content: &[u8], seen: Option<u64>) -> Result<bool>;

    /// Stores a proxy under a new id. One that would close a cycle is [refused](crate::Error::ProxyCycle).
    fn add_proxy(&self, proxy: &Proxy) -> Result<ProxyId>;

    /// The proxy with this id.
    fn proxy(&self, id: ProxyId) -> Result<Proxy>;

    /// Deletes a proxy.
    fn remove_proxy(&self, id: ProxyId) -> Result<()>;

    /// The proxies that name a user on either side, oldest first.
    fn proxies(&self, user: &str) -> Result<Vec<Proxy>>;

    /// For whom a user may act at a time, chains followed.
    fn mandates(&self, deputy: &str, now: Moment) -> Result<Vec<Mandate>>;

    /// Marks a user's copy of an instance as read, unless it is. False if they have none.
    fn mark_read(&self, instance: Id, user: &str, now: Moment) -> Result<bool>;

    /// When the copies of a family were read, oldest first.
    fn readings(&self, family: FamilyId) -> Result<Vec<Reading>>;
}

/// The id of a [`Proxy`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ProxyId(pub i64);

agendum_core::shown_as_text!(ProxyId);

/// 代理: a standing rule that lets a deputy act for a principal.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Proxy {
    pub id: ProxyId,
    pub principal: Text,
    pub deputy: Text,
    #[schemars(with = "Time")]
    pub from: Timestamp,
    /// The first moment at which it no longer holds.
    #[schemars(with = "Option<Time>")]
    pub until: Option<Timestamp>,
    /// The keys of the processes that it is for. None stands for all.
    pub processes: Vec<Text>,
    /// Whether it also covers the tasks that were created before `from`.
    pub covers_open_tasks: bool,
    /// Who set it.
    pub by: Text,
    /// The only tenant in which it holds, which is the empty text for none: that of the account that set it.
    pub tenant: Option<Text>,
}

/// What a proxy, or a chain of them, allows a deputy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mandate {
    pub principal: Text,
    /// As in [`Proxy::processes`].
    pub processes: Vec<Text>,
    /// Only tasks created from then on are covered; without it, all are.
    pub since: Option<Moment>,
    /// As in [`Proxy::tenant`].
    pub tenant: Option<Text>,
}

impl Mandate {
    /// Whether it holds in the process with this key, in a tenant.
    pub fn covers(&self, process: &str, tenant: Option<&str>) -> bool {
        self.tenant.as_deref().is_none_or(|own| own == tenant.unwrap_or_default())
            && (self.processes.is_empty() || self.processes.iter().any(|key| key == process))
    }
}

/// 抄送: an instance that a user was given to read. Another copy to the same user takes its place.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct CarbonCopy {
    pub instance: Instance,
    pub user: Text,
    /// Absent if the policy sent it.
    pub by: Option<Text>,
    #[schemars(with = "Time")]
    pub at: Timestamp,
    #[schemars(with = "Option<Time>")]
    pub read: Option<Timestamp>,
}

/// A user opened a copy. This is not in the journal, which is closed once a family has ended.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub instance: Id,
    pub user: Text,
    pub at: Timestamp,
    /// How many entries the family's journal had.
    pub revision: u64,
}
