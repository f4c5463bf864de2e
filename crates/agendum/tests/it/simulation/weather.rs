//! What can go wrong at a call to the store, and when it does.

use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    Read,
    Write,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mishap {
    /// The call fails. A write does so with all its statements run.
    Failure,
    /// So do the engine's next few calls.
    Outage,
    /// The commit does not happen, and the engine cannot tell.
    LostCommit,
    /// The commit happens, and the engine cannot tell.
    LostAnswer,
    CrashBefore,
    CrashAfter,
    /// Of one engine or of all, by up to a day.
    ClockForward,
    ClockBack,
    /// The engine stands still while the others take some steps.
    Overtaking,
}

use Mishap::*;

pub const MISHAPS: [Mishap; 9] =
    [Failure, Outage, LostCommit, LostAnswer, CrashBefore, CrashAfter, ClockForward, ClockBack, Overtaking];

impl Mishap {
    pub fn suits(self, access: Access) -> bool {
        access == Access::Write || !matches!(self, LostCommit | LostAnswer | CrashAfter)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Weather {
    Calm,
    /// At the call with this number.
    Once {
        call: usize,
        mishap: Mishap,
    },
    /// At random, until so many steps have begun.
    Storm {
        steps: u64,
    },
}

impl Weather {
    /// In a storm, one mishap often brings on the next, since it is recovery that is most easily got wrong.
    pub fn mishap(self, rng: &mut Rng, step: u64, call: usize, is_recovering: bool) -> Option<Mishap> {
        match self {
            Self::Once { call: chosen, mishap } if call == chosen => Some(mishap),
            Self::Storm { steps } if step < steps => match rng.u8(..if is_recovering { 6 } else { 24 }) {
                0 | 1 => Some(Overtaking),
                2 | 3 => rng.choice(MISHAPS),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_stormy_at(self, step: u64) -> bool {
        matches!(self, Self::Storm { steps } if step < steps)
    }
}
