//! Who gets which events, and how far they have got.

use agendum::expr::Time;
use agendum::jiff::{SignedDuration, Timestamp};
use agendum::outbound::SigningKey;
use agendum::store::Shelf;
use agendum::{Engine, Permit, Position, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use url::Url;

const FIRST_WAIT: SignedDuration = SignedDuration::from_secs(1);
const LONGEST_WAIT: SignedDuration = SignedDuration::from_mins(10);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Subscriber {
    pub id: String,
    pub channel: Channel,
    /// As in a permit.
    pub tenant: Option<Text>,
    pub types: Vec<Text>,
    pub processes: Vec<Text>,
    pub standing: Standing,
    /// Where the message that last failed began and ended. It is sent again as it was, so that its id stays.
    pub unanswered: Option<(Position, Position)>,
    /// The node that serves it, and until when.
    pub lease: Option<(u64, Timestamp)>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Channel {
    Webhook { url: Url, key: Box<SigningKey> },
    Mail,
}

#[derive(Clone, Default, Serialize, Deserialize, JsonSchema)]
pub(crate) struct Standing {
    /// All up to here has been delivered.
    pub position: Position,
    pub paused: bool,
    /// In a row. It never gives up, and nothing is skipped.
    pub failures: u32,
    /// Of the last failure.
    pub error: Option<String>,
    #[schemars(with = "Option<Time>")]
    pub next_try: Option<Timestamp>,
}

pub(crate) fn shelf(engine: &Engine) -> Shelf<Subscriber> {
    Shelf::new(engine.store(), "subscribers")
}

impl Subscriber {
    /// To all events of all tenants.
    pub fn new(id: &str, channel: Channel, position: Position) -> Self {
        let (tenant, standing) = (Some(Permit::ALL_TENANTS.into()), Standing { position, ..Standing::default() });
        Self {
            id: id.into(),
            channel,
            tenant,
            types: Vec::new(),
            processes: Vec::new(),
            standing,
            unanswered: None,
            lease: None,
        }
    }

    pub(super) fn is_free_for(&self, node: u64, now: Timestamp) -> bool {
        !self.standing.paused
            && self.standing.next_try.is_none_or(|time| time <= now)
            && self.lease.is_none_or(|(holder, end)| holder == node || end <= now)
    }
}

impl Standing {
    pub(super) fn advance(&mut self, position: Position) {
        *self = Self { position, paused: self.paused, ..Self::default() };
    }

    pub(super) fn fail(&mut self, error: &str, now: Timestamp) {
        let wait = (FIRST_WAIT * (1 << self.failures.min(20))).min(LONGEST_WAIT);
        self.failures = self.failures.saturating_add(1);
        (self.error, self.next_try) = (Some(error.into()), now.checked_add(wait).ok());
    }
}
