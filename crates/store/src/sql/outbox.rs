//! Signals between families. Each is stored once, with a row for each receiver until that has had it.

use std::collections::HashMap;
use std::sync::Arc;

use agendum_core::{Broadcast, FamilyId, LocalId};

use super::{Columns, Connection, cells, triggers};
use crate::encoding::{decode, encode};
use crate::error::unless_damaged;
use crate::{Delivery, DeliveryId, Position, Receiver, Result, StartPoint, SubscriptionKind};

pub(super) const FIND: &str = "SELECT 1 FROM deliveries WHERE position = ?1 AND broadcast = ?2 AND receiver = ?3";

#[derive(Clone, Copy)]
pub(super) struct Sender {
    pub position: Position,
    /// Its own subscriptions have had the signal already.
    pub family: Option<FamilyId>,
    pub hops: u32,
}

pub(super) fn send(connection: &dyn Connection, sender: Sender, broadcasts: &[Broadcast]) -> Result<Vec<Delivery>> {
    let Sender { position, hops, .. } = sender;
    let mut deliveries = Vec::new();
    for (number, broadcast) in (0_u32..).zip(broadcasts) {
        let receivers = receivers(connection, sender, broadcast)?;
        if receivers.is_empty() {
            continue;
        }
        connection.send(
            "INSERT INTO broadcasts (position, broadcast, hops, content) VALUES (?1, ?2, ?3, ?4)",
            cells![position, number, hops, encode(broadcast)?[..]],
        )?;
        let broadcast = Arc::new(broadcast.clone());
        for (place, receiver) in (0..).zip(receivers) {
            let id = DeliveryId { position, broadcast: number, receiver: place };
            insert(connection, id, &receiver)?;
            deliveries.push(Delivery { id, broadcast: broadcast.clone(), hops, receiver });
        }
    }
    Ok(deliveries)
}

/// Waiting families in the order of their oldest subscriptions, then start events.
fn receivers(connection: &dyn Connection, sender: Sender, broadcast: &Broadcast) -> Result<Vec<Receiver>> {
    let tenant = broadcast.tenant.as_deref();
    let subscriptions: Vec<(FamilyId, LocalId)> = connection.all(
        "SELECT s.family, s.local FROM subscriptions s CROSS JOIN instances i
         WHERE s.name = ?1 AND s.kind = ?2 AND i.family = s.family AND i.local = s.instance AND i.tenant = ?3
         ORDER BY s.position, s.local",
        cells![broadcast.signal, SubscriptionKind::Signal, tenant.unwrap_or_default()],
        |row| Ok((row.take()?, row.take()?)),
    )?;
    let (mut families, mut places) = (Vec::new(), HashMap::new());
    for (family, subscription) in subscriptions.into_iter().filter(|(family, _)| Some(*family) != sender.family) {
        let place = *places.entry(family).or_insert_with(|| {
            families.push((family, Vec::new()));
            families.len() - 1
        });
        families[place].1.push(subscription);
    }
    let starts = triggers::starts(connection, SubscriptionKind::Signal, &broadcast.signal, tenant)?;
    let families = families.into_iter().map(|(family, subscriptions)| Receiver::Family(family, subscriptions));
    Ok(families.chain(starts.into_iter().map(Receiver::Start)).collect())
}

fn insert(connection: &dyn Connection, id: DeliveryId, receiver: &Receiver) -> Result<()> {
    let (family, subscriptions, start) = match receiver {
        Receiver::Family(family, subscriptions) => (Some(family), Some(encode(subscriptions)?), None),
        Receiver::Start(start) => (None, None, Some((start.definition, start.node))),
    };
    let (definition, node) = start.unzip();
    let sql = "INSERT INTO deliveries (position, broadcast, receiver, family, subscriptions, definition, node)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)";
    let subscriptions = subscriptions.as_deref();
    connection.send(sql, cells![id.position, id.broadcast, id.receiver, family, subscriptions, definition, node])
}

pub(super) fn pending(connection: &dyn Connection, limit: u32) -> Result<Vec<Delivery>> {
    let sql = "SELECT position, broadcast, receiver, family, subscriptions, definition, node FROM deliveries
        ORDER BY position, broadcast, receiver LIMIT ?1";
    let rows = connection.all(sql, cells![limit], |row| unless_damaged(read_delivery(row)))?;
    let rows: Vec<_> = rows.into_iter().flatten().collect();
    let mut deliveries = Vec::with_capacity(rows.len());
    for group in rows.chunk_by(|(a, _), (b, _)| (a.position, a.broadcast) == (b.position, b.broadcast)) {
        let (first, _) = group[0];
        let read = connection.one(
            "SELECT hops, content FROM broadcasts WHERE position = ?1 AND broadcast = ?2",
            cells![first.position, first.broadcast],
            |row| Ok((row.take()?, Arc::new(decode::<Broadcast>(row.take()?)?))),
        );
        let Some((hops, broadcast)) = unless_damaged(read)? else { continue };
        let delivery = |(id, receiver)| Delivery { id, broadcast: broadcast.clone(), hops, receiver };
        deliveries.extend(group.iter().cloned().map(delivery));
    }
    Ok(deliveries)
}

fn read_delivery(row: &mut Columns<'_>) -> Result<(DeliveryId, Receiver)> {
    let id = DeliveryId { position: row.take()?, broadcast: row.take()?, receiver: row.take()? };
    let receiver = match (row.take()?, row.take()?) {
        (Some(family), Some(subscriptions)) => Receiver::Family(family, decode(subscriptions)?),
        _ => Receiver::Start(StartPoint { definition: row.take()?, node: row.take()? }),
    };
    Ok((id, receiver))
}

pub(super) fn remove(connection: &dyn Connection, id: DeliveryId) -> Result<()> {
    connection.send(
        "DELETE FROM deliveries WHERE position = ?1 AND broadcast = ?2 AND receiver = ?3",
        cells![id.position, id.broadcast, id.receiver],
    )?;
    connection.send(
        "DELETE FROM broadcasts WHERE position = ?1 AND broadcast = ?2
         AND NOT EXISTS (SELECT 1 FROM deliveries WHERE position = ?1 AND broadcast = ?2)",
        cells![id.position, id.broadcast],
    )
}
