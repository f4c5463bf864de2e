//! Who sits at a human step and what they have said. A step with one plain task needs none of this.

use agendum_expr::Text;
use agendum_model::{Mode, Threshold};
use minicbor::{Decode, Encode};

use super::{Held, Kind, State};
use crate::approval::{Position, Verdict};
use crate::{LocalId, Moment};

/// Seats that decide something together: a step, or what one of its seats waits for. It outlives the step, so that a
/// withdrawal can reopen it.
#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Ballot {
    #[n(0)] pub token: LocalId,
    #[n(1)] pub visit: LocalId,
    #[n(2)] pub rule: VotingRule,
    #[n(3)] pub tally: Tally,
    #[n(4)] pub is_open: bool,
    /// The seat whose holder added these people.
    #[n(5)] pub serves: Option<(LocalId, Position)>,
    /// Absent while it is open, and if it was cancelled.
    #[n(6)] pub result: Option<Verdict>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct VotingRule {
    #[n(0)] pub mode: Mode,
    #[n(1)] pub strict: bool,
    #[n(2)] pub hears_all: bool,
    #[n(3)] pub threshold: Option<Threshold>,
}

/// Sums of weights, kept as seats change so that an answer costs the same however many seats there are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Tally {
    #[n(0)] pub unanswered: i64,
    /// Those who approved, or completed their task without a verdict.
    #[n(1)] pub consenting: i64,
    #[n(2)] pub approving: i64,
    #[n(3)] pub rejecting: i64,
    /// These two count seats.
    #[n(4)] pub unanswered_vetoes: i64,
    #[n(5)] pub vetoes: i64,
}

/// One approver's place in a ballot.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Seat {
    #[n(0)] pub ballot: LocalId,
    #[n(1)] pub status: SeatStatus,
    #[n(2)] pub weight: u32,
    #[n(3)] pub has_veto: bool,
    /// While its task is open, the task knows better.
    #[n(4)] pub holder: Option<Text>,
    /// In a sequence, the seat after it.
    #[n(5)] pub next: Option<LocalId>,
    #[n(6)] pub added_by: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum SeatStatus {
    /// Its turn has not come.
    #[n(0)] Queued,
    /// With its task.
    #[n(1)] Open(#[n(0)] LocalId),
    /// Its holder has approved, provided that the people added after do.
    #[n(2)] Provisional,
    /// Without a verdict, its task was simply completed.
    #[n(3)] Answered(#[n(0)] Option<Verdict>),
    #[n(4)] Unneeded,
    #[n(5)] Removed,
}

impl SeatStatus {
    pub fn is_unanswered(self) -> bool {
        matches!(self, Self::Queued | Self::Open(_) | Self::Provisional)
    }
}

impl Tally {
    /// Adds a seat's share or, with a `sign` of -1, takes it away. One that was not needed still counts as unanswered.
    pub(super) fn count(&mut self, seat: &Seat, sign: i64) {
        let (weight, veto) = (sign * i64::from(seat.weight), sign * i64::from(seat.has_veto));
        match seat.status {
            SeatStatus::Queued | SeatStatus::Open(_) | SeatStatus::Provisional | SeatStatus::Unneeded => {
                self.unanswered += weight;
                self.unanswered_vetoes += veto;
            }
            SeatStatus::Answered(None) => self.consenting += weight,
            SeatStatus::Answered(Some(Verdict::Approved)) => {
                self.consenting += weight;
                self.approving += weight;
            }
            SeatStatus::Answered(Some(Verdict::Rejected)) => {
                self.rejecting += weight;
                self.vetoes += veto;
            }
            SeatStatus::Answered(Some(Verdict::Abstained)) | SeatStatus::Removed => {}
        }
    }

    pub fn total(&self) -> i64 {
        self.unanswered + self.consenting + self.rejecting
    }
}

/// Why a token is at a human step, when the model did not bring it there. It lasts for one visit.
#[derive(Clone, Debug, Default, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Summons {
    /// If there are none, they are found as usual.
    #[n(0)] pub people: Vec<Text>,
    /// The step is the target of a return.
    #[n(1)] pub is_return: bool,
    /// A withdrawal reopens this seat, and with it its ballot.
    #[n(2)] pub reopens: Option<LocalId>,
    #[n(3)] pub pause: Option<Box<Pause>>,
    /// Who added this round to a repeated task.
    #[n(4)] pub added_by: Option<Text>,
}

/// The work that waits while a return that is to continue is answered.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Pause {
    #[n(0)] pub since: Moment,
    #[n(1)] pub tasks: Vec<LocalId>,
    /// Each with the time at which it was due.
    #[n(2)] pub jobs: Vec<(LocalId, Moment)>,
    /// As they were, to tell what the resubmission changes.
    #[n(3)] pub variables: Vec<(Text, Held)>,
    /// The answer that was returned to; without one, the beginning.
    #[n(4)] pub target: Option<LocalId>,
}

impl Ballot {
    /// It belongs to its token or to the seat that it serves, while it is open.
    pub(super) fn owner(&self) -> Option<LocalId> {
        self.is_open.then(|| self.serves.map_or(self.token, |(seat, _)| seat))
    }
}

impl State {
    pub(super) fn set_ballot(&mut self, id: LocalId, ballot: Ballot) {
        if let Some(owner) = self.tables.ballots.get(&id).and_then(Ballot::owner) {
            self.indexes.disown(owner, Kind::Ballot, id);
        }
        ballot.owner().into_iter().for_each(|owner| self.indexes.own(owner, Kind::Ballot, id));
        self.tables.ballots.insert(id, ballot);
    }

    pub(super) fn set_seat(&mut self, id: LocalId, seat: &Seat) -> Option<()> {
        let tally = &mut self.tables.ballots.get_mut(&seat.ballot)?.tally;
        self.tables.seats.get(&id).into_iter().for_each(|before| tally.count(before, -1));
        tally.count(seat, 1);
        self.indexes.own(seat.ballot, Kind::Seat, id);
        self.tables.seats.insert(id, seat.clone());
        Some(())
    }
}
