//! When a tally decides.

use agendum_model::{Mode, StepPolicy, Threshold};

use super::Verdict;
use crate::{Tally, VotingRule};

impl VotingRule {
    pub(super) fn of(policy: &StepPolicy) -> Self {
        Self {
            mode: policy.mode.unwrap_or_default(),
            strict: policy.strict,
            hears_all: policy.hear_all,
            threshold: policy.threshold,
        }
    }

    pub(super) fn plain(mode: Mode) -> Self {
        Self { mode, ..Self::default() }
    }

    /// `None` while it could still go either way.
    pub(super) fn decide(self, tally: Tally) -> Option<Verdict> {
        let Tally { unanswered, consenting, rejecting, .. } = tally;
        let is_heard = !self.hears_all || unanswered == 0;
        let (passes, fails) = match self.mode {
            Mode::Any => (consenting > 0, consenting == 0 && rejecting > 0 && is_heard),
            Mode::All | Mode::Sequential => (unanswered == 0 && rejecting == 0, rejecting > 0 && is_heard),
            Mode::Vote => {
                (self.is_met(consenting, tally.total()), !self.is_met(consenting + unanswered, tally.total()))
            }
        };
        if fails || tally.vetoes > 0 || tally.total() == 0 {
            return Some(Verdict::Rejected);
        }
        (passes && tally.unanswered_vetoes == 0).then_some(Verdict::Approved)
    }

    /// Whole numbers on both sides keep fractions exact. Without a threshold, a majority decides.
    fn is_met(self, weight: i64, total: i64) -> bool {
        let (weight, total) = (i128::from(weight), i128::from(total));
        let (reached, needed) = match self.threshold {
            Some(Threshold::Weight(needed)) => (weight, needed.into()),
            Some(Threshold::Share(part, whole)) => (weight * i128::from(whole), total * i128::from(part)),
            None => return 2 * weight > total,
        };
        reached > needed || reached == needed && !self.strict
    }
}
