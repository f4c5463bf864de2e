//! The query for what a user can answer now.

use agendum_expr::Text;

use super::tasks::{is_offered, places};
use super::ways::Kind::{Held, OfferedToGroup, OfferedToUser};
use super::{Phase, TaskQuery};
use crate::Mandate;
use crate::sql::{Param, params};

/// A deputy does not act where they are the starter, or have a seat of their own.
const IS_IMPARTIAL: &str = "NOT EXISTS (SELECT 1 FROM instances root
        WHERE root.family = r.family AND root.local = 0 AND root.starter = ?)
    AND NOT EXISTS (SELECT 1 FROM tasks own WHERE own.family = r.family AND own.visit = r.visit
        AND own.assignee = ? AND (own.open = 1 OR own.ending = 0))";

impl TaskQuery {
    /// A user's [inbox](Self::inbox) and those of the principals they act for, without held and suspended tasks.
    /// Each of these people comes with their groups.
    pub fn to_do(self, user: &Text, groups: &[Text], acts_for: &[(Mandate, Vec<Text>)]) -> Self {
        let (mut allowed, mut terms) = held_by(user, groups);
        let (mut users, mut all_groups) = (vec![user.clone()], groups.to_vec());
        for (Mandate { principal, processes, since, tenant }, groups) in acts_for {
            let ((held, parties), keys) = (held_by(principal, groups), places(processes.len()));
            allowed += &format!(" OR {held} AND coalesce(r.created >= ?, TRUE) AND (? OR i.process IN ({keys}))");
            allowed += &format!(" AND coalesce(i.tenant = ?, TRUE) AND {IS_IMPARTIAL}");
            terms.extend(parties.into_iter().chain(params![since, processes.is_empty()]));
            terms.extend(texts(processes).chain(params![tenant, user, user]));
            users.push(principal.clone());
            all_groups.extend_from_slice(groups);
        }
        all_groups.sort_unstable();
        all_groups.dedup();
        let answerable = self.phase(Phase::Open).active().and("r.hold IS NULL", []);
        answerable.and(&format!("({allowed})"), terms).in_inboxes(&users, &all_groups)
    }

    /// Says that every match is in the inbox of one of these people.
    pub(super) fn in_inboxes(self, users: &[Text], groups: &[Text]) -> Self {
        self.found_by(&[(Held, users), (OfferedToUser, users), (OfferedToGroup, groups)])
    }

    /// Those that are in a user's [inbox](Self::inbox), or that they held, own or did.
    pub fn concerning(self, user: &Text, groups: &[Text]) -> Self {
        let (held, parties) = held_by(user, groups);
        self.and(&format!("({held} OR r.owner = ? OR r.doer = ?)"), parties.into_iter().chain(params![user, user]))
    }
}

/// The test of whether a task is in one user's inbox.
pub(super) fn held_by(user: &Text, groups: &[Text]) -> (String, Vec<Param>) {
    let (offered, parties) = is_offered(Some(user.clone()), groups);
    (format!("coalesce(r.assignee = ?, {offered})"), params![user].into_iter().chain(parties).collect())
}

fn texts(texts: &[Text]) -> impl Iterator<Item = Param> {
    texts.iter().cloned().map(Param::Text)
}
