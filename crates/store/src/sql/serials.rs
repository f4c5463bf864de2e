//! Serial numbers. One is drawn only for a start that is being committed, so none is lost and no start runs twice.

use agendum_core::{Entry, Event};
use agendum_expr::Text;
use agendum_model::Series;

use super::{Connection, cells};
use crate::encoding::{decode, encode};
use crate::{Error, Result};

const COUNT: &str = "INSERT INTO serials (tenant, prefix, suffix, last) VALUES (?1, ?2, ?3, 1)
    ON CONFLICT (tenant, prefix, suffix) DO UPDATE SET last = serials.last + 1 RETURNING last";

/// Numbers the instance that a family's first entry starts, and returns the number with the entry that has it.
pub(super) fn number(connection: &dyn Connection, series: &Series, entry: &[u8]) -> Result<(Text, Vec<u8>)> {
    let mut entry: Entry = decode(entry)?;
    let root = entry.events.iter_mut().find_map(|event| match event {
        Event::InstanceStarted { instance, .. } => Some(instance),
        _ => None,
    });
    let root = root.ok_or_else(|| Error::Damaged("a serial number is wanted, but nothing starts".into()))?;
    let serial = draw(connection, series, root.tenant.as_deref().unwrap_or_default())?;
    root.serial = Some(serial.clone());
    Ok((serial, encode(&entry)?))
}

/// Two series can spell the same number, as `A1{0}` and `A{00}` do. The second to reach it passes over it.
fn draw(connection: &dyn Connection, series: &Series, tenant: &str) -> Result<Text> {
    loop {
        let serial = series.nth(connection.one(COUNT, cells![tenant, series.prefix, series.suffix], |row| row.take())?);
        if !connection.exists("SELECT 1 FROM instances WHERE serial = ?1 AND tenant = ?2", cells![serial, tenant])? {
            return Ok(serial);
        }
    }
}
