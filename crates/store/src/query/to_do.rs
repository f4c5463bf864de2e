//! The query for what a user can answer now.

use agendum_expr::Text;

use super::tasks::{among, places};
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
        for (Mandate { principal, processes, since }, groups) in acts_for {
            let ((held, parties), keys) = (held_by(principal, groups), places(processes.len()));
            allowed += &format!(" OR {held} AND coalesce(r.created >= ?, TRUE) AND (? OR i.process IN ({keys}))");
            allowed += &format!(" AND {IS_IMPARTIAL}");
            terms.extend(parties.into_iter().chain(params![since, processes.is_empty()]));
            terms.extend(texts(processes).chain(params![user, user]));
            users.push(principal.clone());
            all_groups.extend_from_slice(groups);
        }
        let (found, parties) = inboxes(&users, &all_groups);
        let answerable = self.phase(Phase::Open).active().and("r.hold IS NULL", []);
        answerable.and(&among(&found), parties).and(&format!("({allowed})"), terms)
    }

    /// Those that are in a user's [inbox](Self::inbox), or that they held, own or did.
    pub fn concerning(self, user: &Text, groups: &[Text]) -> Self {
        let (held, parties) = held_by(user, groups);
        self.and(&format!("({held} OR r.owner = ? OR r.doer = ?)"), parties.into_iter().chain(params![user, user]))
    }
}

/// A subquery that finds by index all that may be in these people's inboxes.
fn inboxes(users: &[Text], groups: &[Text]) -> (String, Vec<Param>) {
    let (some_user, some_group) = (places(users.len()), places(groups.len()));
    let offered = "SELECT family, owner FROM links WHERE offered = 1";
    let sql = format!(
        "{offered} AND is_group = 0 AND party IN ({some_user})
         UNION ALL {offered} AND is_group = 1 AND party IN ({some_group})
         UNION ALL SELECT family, local FROM tasks WHERE open = 1 AND assignee IN ({some_user})"
    );
    (sql, [users, groups, users].into_iter().flat_map(texts).collect())
}

/// The test of whether a task is in one user's inbox.
fn held_by(user: &Text, groups: &[Text]) -> (String, Vec<Param>) {
    let sql = format!(
        "coalesce(r.assignee = ?, EXISTS (SELECT 1 FROM links l WHERE l.family = r.family AND l.owner = r.local
         AND l.offered = 1 AND CASE l.is_group WHEN 0 THEN l.party = ? ELSE l.party IN ({}) END))",
        places(groups.len())
    );
    (sql, params![user, user].into_iter().chain(texts(groups)).collect())
}

fn texts(texts: &[Text]) -> impl Iterator<Item = Param> {
    texts.iter().cloned().map(Param::Text)
}
