//! What can happen to a family. Events are stored forever: never reuse a number, and make new fields optional.

use agendum_expr::{Text, Value, Variables};
use agendum_model::{FlowIx, NodeIx};
use minicbor::{Decode, Encode};
use schemars::JsonSchema;
use serde::Serialize;

use crate::adoption::Adopted;
use crate::approval::{Act, Verdict};
use crate::migration::Migrated;
use crate::repair::Repaired;
use crate::{
    Ballot, Conclusion, Deed, Delegation, Held, Hold, Instance, Job, Link, LocalId, Mark, Moment, Purpose, Seat,
    Stretch, Subscription, Summons, Task, Wait, Waypoint,
};

/// All that one command did: one row of the journal.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Entry {
    #[n(0)]
    pub at: Moment,
    #[n(1)]
    pub events: Vec<Event>,
    #[n(2)]
    pub actor: Option<Text>,
    /// The account that made the call for the actor.
    #[n(3)]
    pub via: Option<Text>,
}

impl Entry {
    /// Whether it retells what happened in another engine.
    pub fn is_adoption(&self) -> bool {
        matches!(self.events.first(), Some(Event::Dated { .. }))
    }

    /// Each event with its time and its acting user, which are the entry's own except in an adoption.
    pub fn dated(&self) -> impl Iterator<Item = (&Event, Moment, Option<&Text>)> {
        self.events.iter().scan((self.at, self.actor.as_ref()), |now, event| {
            if let Event::Dated { at, actor } = event {
                *now = (*at, actor.as_ref());
            }
            Some((event, now.0, now.1))
        })
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Event {
    /// Also creates the instance's root token, under the same id.
    #[n(0)] InstanceStarted { #[n(0)] id: LocalId, #[n(1)] instance: Box<Instance> },
    #[n(1)] InstanceChanged { #[n(0)] instance: LocalId, #[n(1)] change: InstanceChange },
    /// `node` is where its last token ended.
    #[n(2)] InstanceEnded { #[n(0)] instance: LocalId, #[n(1)] ending: Ending, #[n(2)] node: Option<NodeIx> },

    #[n(3)] TokenCreated {
        #[n(0)] id: LocalId,
        #[n(1)] parent: LocalId,
        #[n(2)] node: NodeIx,
        #[n(3)] purpose: Purpose,
        #[n(4)] trail: Option<LocalId>,
    },
    /// Along a flow or, without one, by a jump.
    #[n(4)] Moved { #[n(0)] token: LocalId, #[n(1)] to: NodeIx, #[n(2)] flow: Option<FlowIx> },
    /// A visit to the token's node begins.
    #[n(5)] Entered { #[n(0)] token: LocalId, #[n(1)] visit: LocalId },
    /// A visit to a repeated activity as a whole begins; each round is a visit of its own.
    #[n(6)] RoundsBegan { #[n(0)] token: LocalId, #[n(1)] visit: LocalId },
    #[n(7)] Waits { #[n(0)] token: LocalId, #[n(1)] wait: Option<Wait> },
    /// The token's visit is complete.
    #[n(8)] Left { #[n(0)] token: LocalId },
    /// A visit that is still open is cancelled. The token's trail flows `into` another token's.
    #[n(9)] TokenEnded { #[n(0)] token: LocalId, #[n(1)] ending: Ending, #[n(2)] into: Option<LocalId> },

    #[n(10)] VariableSet { #[n(0)] owner: LocalId, #[n(1)] name: Text, #[n(2)] value: Held },
    #[n(11)] VariableRemoved { #[n(0)] owner: LocalId, #[n(1)] name: Text },
    /// The token goes on without its variables, which history keeps.
    #[n(12)] LocalsDropped { #[n(0)] owner: LocalId },

    #[n(13)] TaskCreated { #[n(0)] id: LocalId, #[n(1)] task: Box<Task> },
    #[n(14)] TaskChanged { #[n(0)] task: LocalId, #[n(1)] change: TaskChange },
    #[n(15)] TaskEnded {
        #[n(0)] task: LocalId,
        #[n(1)] ending: Ending,
        #[n(2)] by: Option<Text>,
        #[n(3)] verdict: Option<Verdict>,
    },
    #[n(16)] Linked { #[n(0)] owner: LocalId, #[n(1)] link: Link },
    #[n(17)] Unlinked { #[n(0)] owner: LocalId, #[n(1)] link: Link },

    #[n(18)] JobCreated { #[n(0)] id: LocalId, #[n(1)] job: Box<Job> },
    #[n(19)] JobChanged { #[n(0)] job: LocalId, #[n(1)] change: JobChange },
    #[n(20)] JobEnded { #[n(0)] job: LocalId, #[n(1)] ending: Ending },
    #[n(21)] Subscribed { #[n(0)] id: LocalId, #[n(1)] subscription: Box<Subscription> },
    #[n(22)] Unsubscribed { #[n(0)] subscription: LocalId },
    /// Something came for the catching `node` that `token` had armed.
    #[n(23)] Caught { #[n(0)] token: LocalId, #[n(1)] node: NodeIx },
    /// A signal for the tenant's other families and start events. This family's receivers already have it.
    #[n(24)] Broadcast(#[n(0)] Box<Broadcast>),

    #[n(25)] DeedDone { #[n(0)] id: LocalId, #[n(1)] deed: Box<Deed> },
    #[n(26)] DeedMoved { #[n(0)] deed: LocalId, #[n(1)] owner: LocalId },
    #[n(27)] DeedDropped { #[n(0)] deed: LocalId },

    /// `on` is a task or an instance.
    #[n(28)] Commented { #[n(0)] id: LocalId, #[n(1)] on: LocalId, #[n(2)] text: Text, #[n(3)] kind: Option<Text> },
    /// The texts as they came, for a task or, at its start, an instance.
    #[n(29)] FormSubmitted { #[n(0)] on: LocalId, #[n(1)] values: FormValues },
    /// A file or a link, on a task or an instance. If it has a `size`, its bytes are stored apart, under `id`.
    #[n(80)] Enclosed { #[n(0)] id: LocalId, #[n(1)] on: LocalId, #[n(2)] label: Box<Label>, #[n(3)] size: Option<u64> },
    /// This comment or enclosure is no longer shown.
    #[n(81)] Retracted { #[n(0)] id: LocalId },

    /// Null takes the mark off.
    #[n(30)] Marked { #[n(0)] owner: LocalId, #[n(1)] mark: Mark, #[n(2)] value: Value },
    /// The instance's caller no longer waits for it.
    #[n(31)] Detached { #[n(0)] instance: LocalId },
    /// The instance has ended and left work open. `InstanceEnded` follows when that is done.
    #[n(32)] Concluded { #[n(0)] instance: LocalId, #[n(1)] conclusion: Conclusion },
    /// What follows is part of this stretch, until it is closed or the command ends.
    #[n(33)] Opened { #[n(0)] token: LocalId, #[n(1)] stretch: Stretch },
    /// Closes all stretches but the outermost `depth`. A failure belongs to the outermost that it closes.
    #[n(34)] Closed { #[n(0)] depth: u32, #[n(1)] failure: Option<Text> },

    #[n(60)] Acted(#[n(0)] Box<Act>),
    /// A file that came with the act before it. Its bytes are stored apart, under `id`.
    #[n(61)] Attached { #[n(0)] id: LocalId, #[n(1)] name: Text, #[n(2)] size: u64, #[n(3)] media_type: Option<Text> },
    /// These points of the trail no longer count. An answer's id is that of its task.
    #[n(62)] Superseded { #[n(0)] waypoints: Vec<LocalId> },
    /// The token, if there is one, goes on from this waypoint.
    #[n(63)] Passed { #[n(0)] id: LocalId, #[n(1)] waypoint: Box<Waypoint>, #[n(2)] token: Option<LocalId> },
    #[n(64)] Framed { #[n(0)] token: LocalId, #[n(1)] frame: LocalId, #[n(2)] gathered: Option<LocalId> },
    /// A token that has ended, but stays for now, hands its trail to its parent.
    #[n(65)] Gathered { #[n(0)] token: LocalId },
    #[n(66)] BallotSet { #[n(0)] id: LocalId, #[n(1)] ballot: Box<Ballot> },
    #[n(67)] SeatSet { #[n(0)] id: LocalId, #[n(1)] seat: Box<Seat> },
    #[n(68)] Summoned { #[n(0)] token: LocalId, #[n(1)] summons: Box<Summons> },

    #[n(90)] Repaired(#[n(0)] Box<Repaired>),
    /// The token is taken from its node, and its visit is cancelled.
    #[n(91)] Lifted { #[n(0)] token: LocalId, #[n(1)] ending: Ending },
    /// The instance's later events refer to its new definition.
    #[n(92)] Migrated(#[n(0)] Box<Migrated>),
    /// The token goes on as it is, inside another.
    #[n(93)] Reparented { #[n(0)] token: LocalId, #[n(1)] parent: LocalId },

    /// What follows happened in another engine, at this time and by this user. An adoption begins with one.
    #[n(100)] Dated { #[n(0)] at: Moment, #[n(1)] actor: Option<Text> },
    #[n(101)] Adopted(#[n(0)] Box<Adopted>),
}

/// What is said of a file that is added to a task or an instance.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
pub struct Label {
    #[n(0)]
    pub name: Text,
    #[n(1)]
    pub description: Option<Text>,
    #[n(2)]
    pub media_type: Option<Text>,
    /// Where it is, if it is kept elsewhere.
    #[n(3)]
    pub url: Option<Text>,
}

/// A form's fields by id, as typed.
pub type FormValues = Vec<(Text, Text)>;

/// How an instance, token, task or job ended.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode, Serialize, JsonSchema)]
#[cbor(flat)]
#[serde(rename_all = "lowercase", tag = "ending", content = "reason")]
#[rustfmt::skip]
pub enum Ending {
    #[n(0)] Completed,
    /// By a terminate event.
    #[n(1)] Terminated,
    /// By an event, or because the work was no longer needed.
    #[n(2)] Interrupted,
    /// By a business error with this code.
    #[n(3)] Failed(#[n(0)] Text),
    /// On request, with the reason given.
    #[n(4)] Cancelled(#[n(0)] Option<Text>),
    /// Because a step was rejected.
    #[n(5)] Rejected,
    /// A seat whose step was decided without it, or that was removed.
    #[n(6)] Unneeded,
    /// Because work was returned, withdrawn or recalled.
    #[n(7)] Returned,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum InstanceChange {
    #[n(0)] Suspended(#[n(0)] bool),
    #[n(1)] Name(#[n(0)] Option<Text>),
    #[n(2)] BusinessKey(#[n(0)] Option<Text>),
    #[n(3)] Verdict(#[n(0)] Option<Verdict>),
    #[n(4)] Urged(#[n(0)] Moment),
    #[n(5)] Material(#[n(0)] LocalId),
    #[n(6)] Irreversible,
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum TaskChange {
    #[n(0)] Assignee(#[n(0)] Option<Text>),
    #[n(1)] Owner(#[n(0)] Option<Text>),
    #[n(2)] Name(#[n(0)] Option<Text>),
    #[n(3)] Description(#[n(0)] Option<Text>),
    #[n(4)] Category(#[n(0)] Option<Text>),
    #[n(5)] FormKey(#[n(0)] Option<Text>),
    #[n(6)] Priority(#[n(0)] i32),
    #[n(7)] Due(#[n(0)] Option<Moment>),
    #[n(8)] FollowUp(#[n(0)] Option<Moment>),
    #[n(9)] Claimed(#[n(0)] Option<Moment>),
    #[n(10)] Delegation(#[n(0)] Option<Delegation>),
    #[n(20)] Hold(#[n(0)] Option<Hold>),
    #[n(21)] Seat(#[n(0)] LocalId),
}

impl TaskChange {
    pub fn apply_to(&self, task: &mut Task) {
        match self.clone() {
            Self::Assignee(user) => task.assignee = user,
            Self::Owner(user) => task.owner = user,
            Self::Name(name) => task.name = name,
            Self::Description(text) => task.description = text,
            Self::Category(category) => task.category = category,
            Self::FormKey(key) => task.form_key = key,
            Self::Priority(priority) => task.priority = priority,
            Self::Due(due) => task.due = due,
            Self::FollowUp(date) => task.follow_up = date,
            Self::Hold(hold) => task.hold = hold,
            Self::Seat(seat) => task.seat = Some(seat),
            Self::Claimed(time) => task.claimed = time,
            Self::Delegation(delegation) => task.delegation = delegation,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum JobChange {
    #[n(0)] Failed { #[n(0)] error: Text, #[n(1)] attempts_left: u32, #[n(2)] due: Moment, #[n(3)] cause: Option<Text> },
    /// An operator gave it new attempts or another time.
    #[n(1)] Rescheduled { #[n(0)] attempts_left: u32, #[n(1)] due: Moment },
    /// Without a worker, the lease is given back. `account` is the user that the worker acts as.
    #[n(2)] Leased { #[n(0)] until: Moment, #[n(1)] worker: Option<Text>, #[n(2)] account: Option<Text> },
    /// The details of the failure before it are stored apart, under this id.
    #[n(3)] Explained(#[n(0)] LocalId),
    /// A worker or an operator said how many attempts are left.
    #[n(4)] Attempts(#[n(0)] u32),
    #[n(5)] Priority(#[n(0)] i64),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
pub struct Broadcast {
    #[n(0)]
    pub signal: Text,
    #[n(1)]
    pub variables: Variables,
    #[n(2)]
    pub tenant: Option<Text>,
    /// For the instances that it starts.
    #[n(3)]
    pub business_key: Option<Text>,
}
