//! What commands cost the engine, and a PostgreSQL server on the same Linux machine.

use std::collections::HashMap;

use agendum::postgres::PostgresStore;
use agendum::store::sql::{Cell, Database};
use serde_json::{Value, json};

use crate::Result;

/// The unit of the times in `/proc`.
const TICK_MICROSECONDS: f64 = 10_000.0;

/// Counters that only grow.
pub struct Reading {
    engine_ticks: i64,
    /// By process, since the server's come and go.
    server_ticks: HashMap<i64, i64>,
    wal_bytes: i64,
    transactions: i64,
}

impl Reading {
    pub fn take(store: &PostgresStore) -> Result<Self> {
        let processes = integers(store, "SELECT pid FROM pg_stat_activity")?;
        Ok(Self {
            engine_ticks: ticks(std::process::id().into()).ok_or("`/proc` does not give this process's times")?,
            server_ticks: processes.into_iter().filter_map(|process| Some((process, ticks(process)?))).collect(),
            wal_bytes: integers(store, "SELECT (pg_current_wal_lsn() - '0/0')::bigint")?[0],
            transactions: integers(store, "SELECT pg_snapshot_xmax(pg_current_snapshot())::text::bigint")?[0],
        })
    }

    /// The cost of each command, with its share of the queries, since an earlier reading.
    pub fn since(&self, earlier: &Self, commands: i64) -> Value {
        let each = |total: i64| total as f64 / commands as f64;
        let server =
            self.server_ticks.iter().map(|(process, now)| now - earlier.server_ticks.get(process).unwrap_or(&0));
        json!({
            "engine_us": each(self.engine_ticks - earlier.engine_ticks) * TICK_MICROSECONDS,
            "server_us": each(server.sum()) * TICK_MICROSECONDS,
            "wal_bytes": each(self.wal_bytes - earlier.wal_bytes),
            "batch": 1.0 / each(self.transactions - earlier.transactions),
        })
    }
}

/// How many commands the store has committed.
pub fn commands(store: &PostgresStore) -> Result<i64> {
    Ok(integers(store, "SELECT count(*) FROM journal")?[0])
}

/// The size of the server's write-ahead log.
pub fn log_bytes(store: &PostgresStore) -> Result<u64> {
    Ok(integers(store, "SELECT sum(size)::bigint FROM pg_ls_waldir()")?[0].unsigned_abs())
}

/// The memory that this process holds.
pub fn resident_bytes() -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kib = status.split("VmRSS:").nth(1).and_then(|rest| rest.split_whitespace().next());
    Ok(kib.ok_or("`/proc` does not give this process's memory")?.parse::<u64>()? * 1024)
}

/// The CPU time of this process's present threads, which other work on the machine hardly changes.
pub fn cpu_seconds() -> Result<f64> {
    let nanoseconds = |thread: std::io::Result<std::fs::DirEntry>| {
        std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
    };
    Ok(std::fs::read_dir("/proc/self/task")?.filter_map(nanoseconds).sum::<f64>() / 1e9)
}

/// User and system time.
fn ticks(process: i64) -> Option<i64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?;
    status.rsplit(')').next()?.split_whitespace().skip(11).take(2).map(|time| time.parse::<i64>().ok()).sum()
}

fn integers(store: &PostgresStore, sql: &str) -> Result<Vec<i64>> {
    let mut found = Vec::new();
    let mut note = |row: &[Cell<'_>]| {
        found.extend(if let [Cell::Integer(number)] = row { Some(number) } else { None });
        Ok(())
    };
    store.database().peek(&mut |connection| connection.query(sql, &[], &mut note))?;
    Ok(found)
}
