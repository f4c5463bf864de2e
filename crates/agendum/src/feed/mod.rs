//! The feed in words that outside systems can read: ids as files give them, and no indexes.

mod occurrence;

use std::borrow::Cow;
use std::collections::BTreeSet;

use agendum_core::{FamilyId, Id, LocalId, State};
use agendum_expr::{Text, Time};
use foldhash::HashMap;
use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

pub use self::occurrence::{Occurred, Occurrence};
use crate::error::damaged;
use crate::view::{View, Views};
use crate::{Engine, Event, FeedEntry, Position, Refusal, Result, Right};

/// How many running families a reader keeps, so that it need not read their journals again.
const KEPT_FAMILIES: usize = 1024;

/// A future, for any runtime, that resolves at this engine's next commit. See [`Engine::next_commit`].
pub type Committed = event_listener::EventListener;

/// What one command did.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Commit {
    /// Its place in the feed. Read on after it.
    pub position: Position,
    /// When it ran.
    #[schemars(with = "Time")]
    pub at: Timestamp,
    /// The acting user.
    pub actor: Option<Text>,
    /// The account that made the call for them.
    pub via: Option<Text>,
    /// The root instance.
    pub instance: Id,
    /// Counts that instance's commands, from 1.
    pub revision: u64,
    /// The key of its process.
    pub process: Text,
    /// Its business key.
    pub business_key: Option<Text>,
    /// Its tenant.
    pub tenant: Option<Text>,
    /// In order.
    pub events: Vec<Occurrence>,
}

/// Follows the feed. Keep one for as long as you read: a new one must read the journals of running instances again.
pub struct EventReader {
    engine: Engine,
    position: Position,
    types: BTreeSet<&'static str>,
    processes: Vec<Text>,
    families: HashMap<FamilyId, Followed>,
}

struct Followed {
    state: State,
    revision: u64,
    /// The root instance as it last was.
    root: Option<agendum_core::Instance>,
}

/// Events.
impl Engine {
    /// Reads what has happened in the caller's tenant, from just after a position. The default is before the first.
    /// A position that the feed has never reached is refused, since its reader would miss what comes before that.
    pub fn events(&self, after: Position) -> Result<EventReader> {
        self.require(Right::Drive)?;
        if !self.runtime.store.feed_has_reached(after)? {
            let advice = "if the database was restored from a backup, read on from an earlier position";
            return Err(Refusal::Invalid(format!("position {after} is beyond the end of the feed; {advice}")).into());
        }
        let (types, processes, families) = (Occurred::TYPES.into(), Vec::new(), HashMap::default());
        Ok(EventReader { engine: self.clone(), position: after, types, processes, families })
    }

    /// The position to read from, for only what happens from now on.
    pub fn feed_end(&self) -> Result<Position> {
        self.require(Right::Drive)?;
        Ok(self.runtime.store.feed_end()?)
    }

    /// Says that the reader with this name has had the feed up to a position. Until it says so of a later one, the feed
    /// keeps what follows, also of instances that retention or the history level `none` erases. With `until`, a reader
    /// that has not been heard of by then is given up.
    pub fn hold_feed(&self, reader: &str, after: Position, until: Option<Timestamp>) -> Result<()> {
        self.require(Right::Administer)?;
        Ok(self.runtime.store.follow(reader, after, until.map(Into::into))?)
    }

    /// Ends a reader's [hold](Self::hold_feed).
    pub fn release_feed(&self, reader: &str) -> Result<()> {
        self.require(Right::Administer)?;
        Ok(self.runtime.store.unfollow(reader)?)
    }

    /// Make it before a read that may find nothing. Other processes' commits resolve it only where PostgreSQL can tell
    /// of them, so also look again from time to time.
    pub fn next_commit(&self) -> Committed {
        self.runtime.bell.listen()
    }
}

impl EventReader {
    /// Only the events of these [types](Occurred::TYPES), if any are given.
    pub fn of_types(mut self, types: &[Text]) -> Result<Self> {
        if let Some(unknown) = types.iter().find(|name| !Occurred::TYPES.contains(&name.as_str())) {
            let known = Occurred::TYPES.join(", ");
            return Err(Refusal::Invalid(format!("`{unknown}` is none of the types of event {known}")).into());
        }
        self.types.retain(|own| types.is_empty() || types.iter().any(|name| name == own));
        Ok(self)
    }

    /// Only the commits whose root instance is of one of these processes, if any are given.
    #[must_use]
    pub fn of_processes(self, keys: &[Text]) -> Self {
        Self { processes: keys.into(), ..self }
    }

    /// Where it has got to. That moves on even past commits of which it shows nothing.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Looks at up to `limit` more commits, and gives those that have wanted events. After an error it has not moved.
    pub fn read(&mut self, limit: u32) -> Result<Vec<Commit>> {
        let feed = self.engine.runtime.store.feed(self.position, limit)?;
        let (engine, mut commits) = (self.engine.clone(), Vec::new());
        let mut views = Views::new(&engine);
        for fed in &feed {
            match views.of(fed.family).and_then(|view| self.tell(fed, view)) {
                Err(error) if matches!(error.code(), "damaged" | "not-found") => {
                    tracing::error!(instance = fed.family.0, %error, "the feed passes over a commit that cannot be read");
                }
                commit => commits.extend(commit?),
            }
        }
        self.position = feed.last().map_or(self.position, |last| last.position);
        Ok(commits)
    }

    fn tell(&mut self, fed: &FeedEntry, view: &View) -> Result<Option<Commit>> {
        let is_wanted = |event: &Event| Occurred::type_of(event).is_some_and(|name| self.types.contains(name));
        let kept = self.families.remove(&fed.family).filter(|kept| kept.revision + 1 == fed.revision);
        if fed.entry.is_adoption() || kept.is_none() && !fed.entry.events.iter().any(is_wanted) {
            return Ok(None);
        }
        let Some(mut family) = kept.map_or_else(|| self.before(fed), |kept| Ok(Some(kept)))? else { return Ok(None) };
        let mut events = Vec::new();
        for event in &fed.entry.events {
            let mut seen = Cow::Borrowed(event);
            if is_wanted(event) && (view.is_whole() || view.lets_through(seen.to_mut(), fed.entry.actor.as_ref())) {
                events.extend(Occurrence::of(&seen, &family.state, &self.engine.runtime)?);
            }
            family.apply(event)?;
        }
        family.state.commit();
        let root = family.root.clone().ok_or_else(|| damaged("a journal does not begin with a start"))?;
        if family.state.is_running() {
            if self.families.len() >= KEPT_FAMILIES {
                self.families.clear();
            }
            self.families.insert(fed.family, Followed { revision: fed.revision, ..family });
        }
        let process = self.engine.runtime.compiled(root.definition)?.definition.key().clone();
        let is_shown = !events.is_empty()
            && (self.processes.is_empty() || self.processes.contains(&process))
            && self.engine.permit().is_none_or(|permit| permit.reaches(root.tenant.as_deref()));
        Ok(is_shown.then(|| Commit {
            position: fed.position,
            at: fed.entry.at.into(),
            actor: fed.entry.actor.clone(),
            via: fed.entry.via.clone(),
            instance: fed.family.id(LocalId::ROOT),
            revision: fed.revision,
            process,
            business_key: root.business_key,
            tenant: root.tenant,
            events,
        }))
    }

    /// The family as an entry found it; `None` if it has been erased since.
    fn before(&self, fed: &FeedEntry) -> Result<Option<Followed>> {
        let earlier = fed.revision as usize - 1;
        let store = &self.engine.runtime.store;
        let mut journal = if earlier > 0 { store.journal(fed.family, 0)? } else { Vec::new() };
        if journal.len() < earlier {
            journal = store.departed_journal(fed.family)?;
        }
        let Some(journal) = journal.get(..earlier) else { return Ok(None) };
        let mut family = Followed { state: State::new(fed.family), revision: 0, root: None };
        for entry in journal {
            entry.events.iter().try_for_each(|event| family.apply(event))?;
            family.state.commit();
        }
        Ok(Some(family))
    }
}

impl Followed {
    fn apply(&mut self, event: &Event) -> Result<()> {
        self.state.apply(event).map_err(damaged)?;
        if let Some(root) =
            self.state.tables().instances.get(&LocalId::ROOT).filter(|&root| self.root.as_ref() != Some(root))
        {
            self.root = Some(root.clone());
        }
        Ok(())
    }
}
