//! Follows the feed after every step, and holds what it shows against what the clients were told.

use std::collections::{BTreeMap, BTreeSet};

use agendum::core::{Held, JobChange, Work};
use agendum::store::Receiver;
use agendum::{
    DefinitionId, Ending, Engine, Error, Event, FamilyId, FeedEntry, Id, InstanceQuery, JobQuery, LocalId, Phase,
    Position, Result, State, SubscriptionQuery, TaskQuery, Text, Value,
};

use super::processes::{FLEETING, TICKS};
use super::request::{Ask, Reply, Request};

pub struct Witness {
    eyes: Engine,
    processes: BTreeMap<DefinitionId, Text>,
    feed: Vec<FeedEntry>,
    families: BTreeMap<FamilyId, Family>,
    /// The tags that have shown as an actor, a comment, a report or an echo.
    seen: BTreeSet<Text>,
    /// The pings that instances sent, that started an echo, and that the listener got.
    sent: BTreeSet<Text>,
    echoed: Vec<Text>,
    heard: Vec<Text>,
    leases: BTreeSet<(Id, Text)>,
    sendings: BTreeMap<Text, u32>,
    replies: BTreeMap<Text, Reply>,
    /// Those of the requests that failed for good.
    void: BTreeSet<Text>,
}

struct Family {
    process: Text,
    state: State,
    revision: u64,
}

impl Witness {
    pub fn new(eyes: Engine) -> Self {
        let (processes, feed, families, seen, sent, echoed) = Default::default();
        let (heard, leases, sendings, replies, void) = Default::default();
        Self { eyes, processes, feed, families, seen, sent, echoed, heard, leases, sendings, replies, void }
    }

    /// Returns the cursor of the feed, for [`Self::judge`].
    pub fn note_sending(&mut self, request: &Request) -> Position {
        *self.sendings.entry(request.tag.clone()).or_default() += 1;
        self.cursor()
    }

    /// Others run only before an engine's calls to the store, so this sees the store as the request last saw it.
    pub fn judge(&mut self, request: &Request, sent_at: Position, answer: Option<&Result<Reply>>) {
        self.follow();
        let Request { tag, ask, is_keyed, .. } = request;
        match answer {
            None => {}
            Some(Ok(reply)) => self.judge_reply(request, sent_at, reply),
            Some(Err(error)) if error.code() == "unknown-outcome" => {}
            Some(Err(error)) => {
                let is_refusal = matches!(error, Error::Refused(_));
                let is_injected = ["storage", "storage-full", "handler-failed"].contains(&error.code());
                assert!(is_injected || is_refusal, "{tag} met what no caller should: {error}");
                // Only a refusal speaks for the other sendings of the request.
                if ask.leaves_tag() && (is_refusal || self.sendings[tag] == 1) {
                    assert!(!self.has_effect(tag), "{tag} failed, and yet it has taken effect: {error}");
                }
                self.void.extend((!is_keyed).then(|| tag.clone()));
            }
        }
    }

    fn judge_reply(&mut self, Request { tag, ask, .. }: &Request, sent_at: Position, reply: &Reply) {
        match (ask, reply) {
            (Ask::Fetch, Reply::Jobs(jobs)) => {
                let has_ended = |job: &Id| !self.families[&job.family].state.is_running();
                let is_leased = |job: &Id| self.leases.contains(&(*job, tag.clone())) || has_ended(job);
                assert!(jobs.iter().all(is_leased), "{tag} was handed a job without a lease");
            }
            (Ask::Read(instance), Reply::State(state)) => {
                let mut since = self.feed.iter().rev().take_while(|fed| fed.position > sent_at);
                let is_latest = **state == self.families[&instance.family].state;
                assert!(is_latest || since.any(|fed| fed.family == instance.family), "{tag} read a stale state");
            }
            _ if ask.leaves_tag() => {
                assert!(self.has_effect(tag), "{tag} was acknowledged, and has no effect");
                let first = self.replies.entry(tag.clone()).or_insert_with(|| reply.clone());
                assert_eq!(first, reply, "{tag} got two different replies");
            }
            _ => {}
        }
    }

    fn has_effect(&self, tag: &Text) -> bool {
        let is_on_its_way = |delivery: &agendum::Delivery| {
            matches!(delivery.receiver, Receiver::Start(_))
                && delivery.broadcast.variables.get("ping").and_then(Value::as_str) == Some(tag)
        };
        self.seen.contains(tag) || self.eyes.undelivered_signals(u32::MAX).unwrap().iter().any(is_on_its_way)
    }

    fn cursor(&self) -> Position {
        self.feed.last().map(|fed| fed.position).unwrap_or_default()
    }

    pub fn follow(&mut self) {
        let news = self.eyes.store().feed(self.cursor(), u32::MAX).unwrap();
        let changed: BTreeSet<_> = news.iter().map(|fed| fed.family).collect();
        for fed in news {
            self.take_in(&fed);
            self.feed.push(fed);
        }
        changed.into_iter().for_each(|family| self.compare_with_store(family));
    }

    fn take_in(&mut self, FeedEntry { family: id, revision, entry, .. }: &FeedEntry) {
        if let Some(Event::InstanceStarted { id: LocalId::ROOT, instance }) = entry.events.first() {
            let look_up = || self.eyes.definition(instance.definition).unwrap().key;
            let process = self.processes.entry(instance.definition).or_insert_with(look_up).clone();
            let earlier = self.families.insert(*id, Family { process, state: State::new(*id), revision: 0 });
            assert!(earlier.is_none(), "family {id:?} started twice");
        }
        let family = self.families.get_mut(id).filter(|family| family.revision + 1 == *revision);
        let family = family.unwrap_or_else(|| panic!("the feed has a gap before revision {revision} of {id:?}"));
        let mut tag =
            entry.actor.clone().filter(|actor| actor.starts_with('#') && !FLEETING.contains(&&*family.process));
        for event in &entry.events {
            match event {
                Event::Acted(act) => tag = act.comment.clone().filter(|comment| comment.starts_with('#')).or(tag),
                Event::Broadcast(signal) if let Some(ping) = signal.variables.get("ping") => {
                    assert!(self.sent.insert(ping.to_string().into()), "the call with key {ping} took effect twice");
                }
                Event::VariableSet { name, value: Held::Here(ping), .. } if name == "ping" => {
                    let ping = Text::from(ping.to_string());
                    match &*family.process {
                        "echo" => self.echoed.push(tag.insert(ping).clone()),
                        _ => self.heard.push(ping),
                    }
                }
                Event::JobChanged { job, change: JobChange::Leased { worker: Some(worker), .. } } => {
                    assert!(family.state.tables().jobs.get(job).unwrap().due <= entry.at, "two workers hold a job");
                    self.leases.insert((id.id(*job), worker.clone()));
                }
                // A called instance inherits the variable later.
                Event::VariableSet { name, value: Held::Here(report), owner }
                    if name == "report" && family.state.tables().tokens.get(owner).is_some() =>
                {
                    tag = Some(report.to_string().into());
                }
                Event::JobChanged { change: JobChange::Failed { error, .. }, .. } if error.starts_with('#') => {
                    tag = Some(error.clone());
                }
                Event::JobEnded { job, ending: Ending::Completed } => {
                    let job = family.state.tables().jobs.get(job).filter(|job| matches!(job.work, Work::Timer(_)));
                    assert!(job.is_none_or(|timer| timer.due <= entry.at), "a timer of {id:?} fired early");
                }
                _ => {}
            }
        }
        if let Some(tag) = tag {
            assert!(!self.void.contains(&tag), "{tag} failed, and yet it took effect later");
            assert!(self.seen.insert(tag.clone()), "{tag} took effect twice");
        }
        family.state.fold(entry).unwrap();
        family.revision = *revision;
    }

    /// The stored state and the rows that queries read are what the feed folds to.
    fn compare_with_store(&self, id: FamilyId) {
        let Family { state, process, .. } = &self.families[&id];
        if process == "echo" {
            return;
        }
        let (eyes, tables) = (&self.eyes, state.tables());
        assert_eq!(&eyes.store().load(id).unwrap().unwrap().state, state, "the stored state is not the journal's");
        let same = |what: &str, rows: Vec<Id>, wanted: BTreeSet<&LocalId>| {
            let own: BTreeSet<_> = rows.iter().filter(|row| row.family == id).map(|row| &row.local).collect();
            assert_eq!(own, wanted, "the rows of {what} of {id:?} are not its state's");
        };
        macro_rules! compare {
            ($($table:ident by $query:ident),*) => {$(
                let rows = eyes.$table($query::new()).unwrap().iter().map(|row| row.id).collect();
                same(stringify!($table), rows, tables.$table.iter().map(|(id, _)| id).collect());
            )*};
        }
        compare!(instances by InstanceQuery, tasks by TaskQuery, jobs by JobQuery, subscriptions by SubscriptionQuery);
    }

    /// For when all has ended.
    pub fn conclude(&mut self) {
        self.follow();
        assert!(self.replies.keys().all(|tag| self.seen.contains(tag)), "a request was acknowledged, and lost later");
        assert!(self.sent.iter().all(|ping| self.seen.contains(ping)), "a signal did not start its process");
        self.echoed.sort();
        self.heard.sort();
        assert_eq!(self.heard, self.echoed, "the listener did not get each signal once");

        let all = self.eyes.instances(InstanceQuery::new().phase(Phase::Any)).unwrap().items;
        assert_eq!(all.iter().filter(|it| it.process == "ticker").count(), TICKS, "the number of ticks is wrong");
        let serials: Vec<usize> = all.iter().filter_map(|it| it.serial.as_ref()?.parse().ok()).collect();
        let tours = all.iter().filter(|it| it.process == "tour").count();
        assert_eq!(serials, (1..=tours).collect::<Vec<_>>(), "the serial numbers have a gap or a repeat");

        let kept = self.feed.iter().filter(|fed| !FLEETING.contains(&&*self.families[&fed.family].process));
        let feed = self.eyes.store().feed(Position::default(), u32::MAX).unwrap();
        assert!(feed.iter().eq(kept), "the feed has changed behind its reader");
    }
}
