//! Standing proxies, and the chains that they form.

use std::collections::BTreeSet;

use agendum_core::Moment;
use agendum_expr::Text;

use super::{Cell, Connection, cells};
use crate::encoding::{decode, encode};
use crate::{Error, Mandate, Proxy, ProxyId, Result};

/// The end of a proxy that has none.
const NEVER: Moment = Moment(i64::MAX);

pub(super) fn add(connection: &dyn Connection, proxy: &Proxy) -> Result<ProxyId> {
    let Proxy { principal, deputy, from, until, processes, covers_open_tasks, by, tenant, .. } = proxy;
    if chains(connection, Chain::of(proxy))?.iter().any(|chain| chain.principal == *deputy) {
        return Err(Error::ProxyCycle { principal: principal.clone(), deputy: deputy.clone() });
    }
    let sql = "INSERT INTO proxies (principal, deputy, begins, ends, processes, open_tasks, set_by, tenant)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) RETURNING id";
    let processes = encode(processes)?;
    connection.one(sql, cells![principal, deputy, from, until, processes[..], covers_open_tasks, by, tenant], |row| {
        row.take()
    })
}

pub(super) fn find(connection: &dyn Connection, condition: &str, params: &[Cell<'_>]) -> Result<Vec<Proxy>> {
    let columns = "id, principal, deputy, begins, ends, processes, open_tasks, set_by, tenant";
    connection.all(&format!("SELECT {columns} FROM proxies WHERE {condition} ORDER BY id"), params, |row| {
        Ok(Proxy {
            id: row.take()?,
            principal: row.take()?,
            deputy: row.take()?,
            from: row.take()?,
            until: row.take()?,
            processes: decode(row.take()?)?,
            covers_open_tasks: row.take()?,
            by: row.take()?,
            tenant: row.take()?,
        })
    })
}

pub(super) fn mandates(connection: &dyn Connection, deputy: &str, now: Moment) -> Result<Vec<Mandate>> {
    let until = Moment(now.0.saturating_add(1));
    let own =
        Chain { principal: deputy.into(), from: now, until, processes: BTreeSet::new(), since: None, tenant: None };
    let mandate = |Chain { principal, processes, since, tenant, .. }| Mandate {
        principal,
        processes: processes.into_iter().collect(),
        since,
        tenant,
    };
    Ok(chains(connection, own)?.into_iter().filter(|chain| chain.principal != deputy).map(mandate).collect())
}

/// Proxies that lead from a principal to some deputy, with what all of them allow.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Chain {
    principal: Text,
    from: Moment,
    until: Moment,
    /// None stands for all.
    processes: BTreeSet<Text>,
    since: Option<Moment>,
    tenant: Option<Text>,
}

impl Chain {
    fn of(proxy: &Proxy) -> Self {
        Self {
            principal: proxy.principal.clone(),
            from: proxy.from.into(),
            until: proxy.until.map_or(NEVER, Moment::from),
            processes: proxy.processes.iter().cloned().collect(),
            since: (!proxy.covers_open_tasks).then(|| proxy.from.into()),
            tenant: proxy.tenant.clone(),
        }
    }

    /// With a link put before it, unless the two have no process or no tenant in common.
    fn after(&self, link: Self) -> Option<Self> {
        let processes = match self.processes.is_empty() || link.processes.is_empty() {
            true => &self.processes | &link.processes,
            false => Some(&self.processes & &link.processes).filter(|common| !common.is_empty())?,
        };
        let tenant = match (&self.tenant, link.tenant) {
            (Some(own), Some(other)) if *own != other => return None,
            (own, other) => other.or_else(|| own.clone()),
        };
        let (from, until, since) = (self.from.max(link.from), self.until.min(link.until), self.since.max(link.since));
        Some(Self { principal: link.principal, from, until, processes, since, tenant })
    }
}

/// This chain, and all the longer ones that end with it.
fn chains(connection: &dyn Connection, last: Chain) -> Result<BTreeSet<Chain>> {
    let overlaps = "deputy = ?1 AND begins < ?3 AND (ends IS NULL OR ends > ?2)";
    let (mut found, mut pending) = (BTreeSet::new(), vec![last]);
    while let Some(chain) = pending.pop() {
        if !found.contains(&chain) {
            let links = find(connection, overlaps, cells![chain.principal, chain.from, chain.until])?;
            pending.extend(links.iter().filter_map(|link| chain.after(Chain::of(link))));
            found.insert(chain);
        }
    }
    Ok(found)
}
