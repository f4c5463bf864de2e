//! [`Roster`] in SQL.

use agendum_core::{FamilyId, Id, Moment};

use super::{Database, Lock, SqlStore, cells, proxies};
use crate::{Error, Mandate, Proxy, ProxyId, Reading, Result, Roster};

impl<D: Database> Roster for SqlStore<D> {
    fn organisation_revision(&self) -> Result<u64> {
        self.glance(|connection| connection.one("SELECT revision FROM organisation", cells![], |row| row.take()))
    }

    fn organisation(&self) -> Result<Option<(u64, Vec<u8>)>> {
        let sql = "SELECT revision, content FROM organisation WHERE content IS NOT NULL";
        self.peek(|connection| connection.optional(sql, cells![], |row| Ok((row.take()?, row.take::<&[u8]>()?.into()))))
    }

    fn put_organisation(&self, content: &[u8], seen: Option<u64>) -> Result<bool> {
        let sql = "UPDATE organisation SET revision = revision + 1, content = ?1 WHERE coalesce(revision = ?2, TRUE)";
        self.write(|connection| Ok(connection.execute(sql, cells![content, seen])? > 0))
    }

    fn add_proxy(&self, proxy: &Proxy) -> Result<ProxyId> {
        self.write(|connection| proxies::add(connection, proxy))
    }

    fn proxy(&self, id: ProxyId) -> Result<Proxy> {
        let found = self.peek(|connection| proxies::find(connection, "id = ?1", cells![id]))?.pop();
        found.ok_or(Error::NotFound { what: "proxy", id: id.0 })
    }

    fn remove_proxy(&self, id: ProxyId) -> Result<()> {
        self.write(|connection| connection.execute("DELETE FROM proxies WHERE id = ?1", cells![id]).map(drop))
    }

    fn proxies(&self, user: &str) -> Result<Vec<Proxy>> {
        self.peek(|connection| proxies::find(connection, "principal = ?1 OR deputy = ?1", cells![user]))
    }

    fn mandates(&self, deputy: &str, now: Moment) -> Result<Vec<Mandate>> {
        self.glance(|connection| proxies::mandates(connection, deputy, now))
    }

    fn mark_read(&self, instance: Id, user: &str, now: Moment) -> Result<bool> {
        const FIND: &str = "SELECT 1 FROM copies WHERE family = ?1 AND instance = ?2 AND reader = ?3";
        const MARK: &str =
            "UPDATE copies SET read = ?4 WHERE family = ?1 AND instance = ?2 AND reader = ?3 AND read IS NULL";
        const NOTE: &str = "INSERT INTO readings (family, instance, reader, read, revision)
            SELECT ?1, ?2, ?3, ?4, revision FROM families WHERE family = ?1";
        let row = cells![instance.family, instance.local, user, now];
        self.write_beside(|connection| {
            connection.lock([Lock::family(instance.family)])?;
            if connection.execute(MARK, row)? > 0 {
                connection.execute(NOTE, row)?;
            }
            connection.exists(FIND, &row[..3])
        })
    }

    fn readings(&self, family: FamilyId) -> Result<Vec<Reading>> {
        let sql = "SELECT instance, reader, read, revision FROM readings WHERE family = ?1 ORDER BY revision, read";
        self.peek(|connection| {
            connection.all(sql, cells![family], |row| {
                Ok(Reading {
                    instance: family.id(row.take()?),
                    user: row.take()?,
                    at: row.take()?,
                    revision: row.take()?,
                })
            })
        })
    }
}
