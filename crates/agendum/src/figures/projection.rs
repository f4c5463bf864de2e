//! The tallies of all definitions, kept up to date from the feed.
//!
//! One record, the head, holds the cursor with all that has changed lately, so a step is stored whole or not at all,
//! and of two engines that take the same step one starts again. To keep the head small, what a stored head holds is
//! moved to [`Pages`] from time to time.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use agendum_core::{DefinitionId, FamilyId};
use agendum_store::Shelf;
use serde::{Deserialize, Serialize};

use super::pages::{Pages, Recent};
use super::tally::Tally;
use super::tracker::{Fact, Tracker, What};
use crate::{FeedEntry, InstanceQuery, Position, Result, Store};

const ENTRIES_A_STEP: u32 = 5_000;
/// The name under which the feed is held for them.
const FOLLOWER: &str = "figures";
const MAX_RECENT_FAMILIES: usize = 256;
const MAX_RECENT_DEFINITIONS: usize = 32;

#[derive(Default, Serialize, Deserialize)]
struct Head {
    cursor: Position,
    /// Rises with every change.
    generation: u64,
    families: Recent<Tracker>,
    definitions: Recent<Tally>,
}

/// The tally of a definition, with every commit so far in it.
pub(super) fn tally(store: &Arc<dyn Store>, definition: DefinitionId) -> Result<Tally> {
    if store.follower(FOLLOWER)?.is_none() {
        store.follow(FOLLOWER, Position::default(), None)?;
    }
    let tally = catch_up(store, definition)?;
    let running = store.instances(&InstanceQuery::new().definition(definition).limit(0).counted())?.total;
    if running.is_none_or(|running| running >= tally.running) {
        return Ok(tally);
    }
    // Some have ended this moment, or were erased before their ends were read from the feed.
    let tally = catch_up(store, definition)?;
    if running.is_some_and(|running| running < tally.running) {
        return take_step(store, |step| step.forget_erased(definition).and_then(|()| step.finish(definition)));
    }
    Ok(tally)
}

/// Counts all commits so far, so that their journals can go. Before anyone has asked for figures there are none.
pub(crate) fn keep_up(store: &Arc<dyn Store>) -> Result<()> {
    let Some(held) = store.follower(FOLLOWER)? else { return Ok(()) };
    let end = store.feed_end()?;
    if held < end {
        catch_up(store, DefinitionId::default())?;
        store.follow(FOLLOWER, end, None)?;
    }
    Ok(())
}

fn catch_up(store: &Arc<dyn Store>, definition: DefinitionId) -> Result<Tally> {
    loop {
        let (tally, is_last) = take_step(store, |step| {
            let feed = store.feed(step.head.cursor, ENTRIES_A_STEP)?;
            step.follow(&feed)?;
            Ok((step.finish(definition)?, feed.len() < ENTRIES_A_STEP as usize))
        })?;
        if is_last {
            return Ok(tally);
        }
    }
}

fn take_step<R>(store: &Arc<dyn Store>, work: impl Fn(&mut Step) -> Result<R>) -> Result<R> {
    Shelf::<Head>::new(store.clone(), "figures").update("head", |head| {
        let head = head.get_or_insert_default();
        let (families, definitions) =
            (Pages::new(store, "figures-families", 512), Pages::new(store, "figures-definitions", 1));
        if head.families.len() > MAX_RECENT_FAMILIES {
            families.file(&mut head.families, head.generation)?;
        }
        if head.definitions.len() > MAX_RECENT_DEFINITIONS {
            definitions.file(&mut head.definitions, head.generation)?;
        }
        work(&mut Step { store: &**store, head, families, definitions, tallies: BTreeMap::new() })
    })
}

struct Step<'a> {
    store: &'a dyn Store,
    head: &'a mut Head,
    families: Pages<Tracker>,
    definitions: Pages<Tally>,
    /// Those that this step has changed.
    tallies: BTreeMap<i64, Tally>,
}

impl Step<'_> {
    fn follow(&mut self, feed: &[FeedEntry]) -> Result<()> {
        let mut journals = BTreeMap::<_, Vec<_>>::new();
        feed.iter().for_each(|fed| journals.entry(fed.family.0).or_default().push(&fed.entry));
        for (family, entries) in journals {
            self.head.generation += 1;
            let mut tracker = self.families.get(&self.head.families, family)?.unwrap_or_default();
            let (was_running, mut facts) = (!tracker.is_empty(), Vec::new());
            self.count(tracker.standing(), Tally::take_back)?;
            entries.into_iter().for_each(|entry| tracker.follow(entry, |fact| facts.push(fact)));
            self.count(facts.into_iter().chain(tracker.standing()), Tally::add)?;
            if was_running || !tracker.is_empty() {
                self.head.families.insert(family, Some(tracker).filter(|tracker| !tracker.is_empty()));
            }
        }
        self.head.cursor = feed.last().map_or(self.head.cursor, |last| last.position);
        Ok(())
    }

    fn forget_erased(&mut self, definition: DefinitionId) -> Result<()> {
        for (family, tracker) in self.families.all(&self.head.families)? {
            let is_concerned = tracker.standing().any(|fact| fact.definition == definition.0);
            if is_concerned && self.store.revision(FamilyId(family))?.is_none() {
                self.count(tracker.standing(), Tally::take_back)?;
                self.head.families.insert(family, None);
                self.head.generation += 1;
            }
        }
        Ok(())
    }

    fn count(&mut self, facts: impl Iterator<Item = Fact>, how: fn(&mut Tally, What)) -> Result<()> {
        for Fact { definition, what, .. } in facts {
            let tally = match self.tallies.entry(definition) {
                Entry::Occupied(changed) => changed.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(self.definitions.get(&self.head.definitions, definition)?.unwrap_or_default())
                }
            };
            how(tally, what);
        }
        Ok(())
    }

    /// Gives the tally that was asked for.
    fn finish(&mut self, definition: DefinitionId) -> Result<Tally> {
        let tallies = std::mem::take(&mut self.tallies);
        self.head.definitions.extend(tallies.into_iter().map(|(definition, tally)| (definition, Some(tally))));
        Ok(self.definitions.get(&self.head.definitions, definition.0)?.unwrap_or_default())
    }
}
