//! The trail: the human steps that led to each token, and all that is needed to walk back over them.
//!
//! Waypoints form a graph that only grows. Until a first task is completed there are none, and nothing is recorded.

use agendum_expr::Text;
use agendum_model::{FlowIx, NodeIx};
use minicbor::{Decode, Encode};

use super::{Held, Purpose, State, Task};
use crate::LocalId;
use crate::approval::Verdict;

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[cbor(flat)]
#[rustfmt::skip]
pub enum Waypoint {
    /// A task was completed. The waypoint has the task's id.
    #[n(0)] Answer(#[n(0)] Box<Answer>),
    /// Two tokens of one scope have ended. The waypoint has the id of the second.
    #[n(1)] Merge(#[n(0)] LocalId, #[n(1)] LocalId),
    /// A join has fired.
    #[n(2)] Join { #[n(0)] within: LocalId, #[n(1)] node: NodeIx, #[n(2)] arrivals: Vec<Arrival> },
    #[n(3)] Frame(#[n(0)] Box<LeftFrame>),
    /// Something was done outside the engine.
    #[n(4)] Work { #[n(0)] after: LocalId, #[n(1)] node: Text, #[n(2)] irreversible: bool },
    /// Rounds of a repeated task that were not needed, each with its holder. No token's trail leads here.
    #[n(5)] Spared { #[n(0)] within: LocalId, #[n(1)] rounds: Vec<(u32, Option<Text>)> },
    /// What a migration has left of a waypoint that has no place in the new version: those that came before it.
    #[n(6)] Bygone(#[n(0)] Vec<LocalId>),
}

#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Answer {
    #[n(0)] pub instance: LocalId,
    #[n(1)] pub node: NodeIx,
    /// The step. It stays the same when a withdrawal reopens it.
    #[n(2)] pub visit: LocalId,
    /// The [frame](super::Token::frame) in which its token stood.
    #[n(3)] pub within: LocalId,
    #[n(4)] pub after: Option<LocalId>,
    #[n(5)] pub by: Option<Text>,
    #[n(6)] pub holder: Option<Text>,
    #[n(7)] pub verdict: Option<Verdict>,
    #[n(8)] pub seat: Option<LocalId>,
    #[n(9)] pub round: Option<u32>,
}

impl Answer {
    /// Whether a rule gave it, and not a person.
    pub fn is_automatic(&self) -> bool {
        self.by.is_none() && self.verdict.is_some()
    }

    /// Whose answer it is.
    pub fn person(&self) -> Option<&Text> {
        self.holder.as_ref().or(self.by.as_ref())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Arrival {
    #[n(0)] pub via: Option<FlowIx>,
    #[n(1)] pub trail: Option<LocalId>,
}

/// A subprocess, call, fork or repeated activity that has finished with human steps inside.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct LeftFrame {
    #[n(0)] pub frame: LocalId,
    #[n(1)] pub within: LocalId,
    #[n(2)] pub node: NodeIx,
    /// The trail at its beginning.
    #[n(3)] pub entry: Option<LocalId>,
    /// Where the trails inside it ended.
    #[n(4)] pub inner: LocalId,
    /// Otherwise a return into it starts it afresh.
    #[n(5)] pub can_reopen: bool,
    #[n(6)] pub locals: Vec<(Text, Held)>,
}

impl Waypoint {
    /// Those that came just before it.
    pub fn causes(&self) -> Vec<LocalId> {
        match self {
            Self::Answer(answer) => answer.after.into_iter().collect(),
            &Self::Merge(first, second) => vec![first, second],
            Self::Join { arrivals, .. } => arrivals.iter().filter_map(|arrival| arrival.trail).collect(),
            Self::Frame(frame) => frame.entry.into_iter().chain([frame.inner]).collect(),
            &Self::Work { after, .. } => vec![after],
            Self::Spared { .. } => Vec::new(),
            Self::Bygone(causes) => causes.clone(),
        }
    }
}

impl State {
    /// The frame that a token stands in.
    pub(crate) fn frame_around(&self, token: LocalId) -> Option<LocalId> {
        let tokens = &self.tables.tokens;
        tokens.get(&tokens.get(&token)?.parent?)?.frame
    }

    pub(super) fn note_answer(
        &mut self,
        id: LocalId,
        task: &Task,
        by: Option<Text>,
        verdict: Option<Verdict>,
    ) -> Option<()> {
        let within = self.frame_around(task.token).unwrap_or(task.instance);
        let ballot = task.seat.and_then(|seat| self.tables.ballots.get(&self.tables.seats.get(&seat)?.ballot));
        let visit = ballot.map_or(task.visit, |ballot| ballot.visit);
        let token = self.tables.tokens.get_mut(&task.token)?;
        let answer = Answer {
            instance: task.instance,
            node: task.node,
            visit,
            within,
            after: token.trail.replace(id),
            by,
            holder: task.assignee.clone(),
            verdict,
            seat: task.seat,
            round: if let Purpose::Round(round) = token.purpose { Some(round) } else { None },
        };
        self.tables.trail.insert(id, Waypoint::Answer(Box::new(answer)));
        Some(())
    }

    /// Adds the trail of a token that has ended to those that its heir has gathered.
    pub(super) fn gather(&mut self, ended: LocalId, trail: Option<LocalId>, heir: Option<LocalId>) -> Option<()> {
        let (Some(heir), Some(theirs)) = (heir, trail) else { return Some(()) };
        if self.tables.tokens.get(&heir)?.trail == trail {
            return Some(());
        }
        let heir = self.tables.tokens.get_mut(&heir)?;
        if let Some(ours) = heir.gathered.replace(theirs).filter(|&ours| ours != theirs) {
            heir.gathered = Some(ended);
            self.tables.trail.insert(ended, Waypoint::Merge(ours, theirs));
        }
        Some(())
    }
}
