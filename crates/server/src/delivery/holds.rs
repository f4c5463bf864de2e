//! Holding the feed for subscribers and readers, so that no erasure takes from it what they have yet to get.

use std::collections::HashMap;

use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{Position, Text};
use parking_lot::Mutex;

use super::Channel;
use crate::server::App;
use crate::web::Result;

/// How long one who may never come back is waited for. A webhook is until it is deleted.
const PATIENCE: SignedDuration = SignedDuration::from_hours(7 * 24);

/// How often the place of an account's readers is stored.
const RENEWAL: SignedDuration = SignedDuration::from_mins(1);

/// By account, when its place was last stored, and the earliest that its readers have asked for since.
#[derive(Default)]
pub(crate) struct Bookmarks(Mutex<HashMap<Text, (Timestamp, Position)>>);

impl App {
    /// Call after a subscriber has been added, moved or deleted.
    pub fn hold_feed_for_subscriber(&self, id: &str) -> Result<()> {
        let place = || -> Result<_> {
            Ok(self.subscribers.get(id)?.map(|it| (it.standing.position, matches!(it.channel, Channel::Mail))))
        };
        let (name, mut wanted) = (format!("subscriber:{id}"), place()?);
        loop {
            match wanted {
                Some((after, is_mail)) => self.engine.hold_feed(&name, after, self.deadline().filter(|_| is_mail))?,
                None => self.engine.release_feed(&name)?,
            }
            // Another request may have changed it meanwhile, and stored its hold first.
            if std::mem::replace(&mut wanted, place()?) == wanted {
                return Ok(());
            }
        }
    }

    /// An account reads the feed from a position. Of its several readers, the one that is furthest behind counts.
    pub fn hold_feed_for_account(&self, account: &Text, after: Position) -> Result<()> {
        let (now, mut bookmarks) = (self.engine.now(), self.bookmarks.0.lock());
        let (stored, earliest) = bookmarks.entry(account.clone()).or_insert((Timestamp::MIN, after));
        *earliest = after.min(*earliest);
        if now.duration_since(*stored).abs() < RENEWAL {
            return Ok(());
        }
        let place = std::mem::replace(earliest, after);
        *stored = now;
        drop(bookmarks);
        Ok(self.engine.hold_feed(&format!("account:{account}"), place, self.deadline())?)
    }

    fn deadline(&self) -> Option<Timestamp> {
        self.engine.now().checked_add(PATIENCE).ok()
    }
}
