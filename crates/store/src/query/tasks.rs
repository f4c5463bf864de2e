//! Queries for tasks.

use agendum_core::approval::Verdict;
use agendum_core::{Delegation, FamilyId, Id};
use agendum_expr::Text;
use jiff::Timestamp;

use super::to_do::held_by;
use super::ways::Kind::{OfferedToGroup, OfferedToUser};
use super::{InFamily, Is, Listed, Phase, Query, VariableFilter};
use crate::sql::{Columns, Param, params};
use crate::{Result, Task};

/// A search for tasks: the open ones, unless it is given another [`Phase`].
pub type TaskQuery = Query<Task>;

/// What tasks can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskOrder {
    Name,
    Priority,
    Assignee,
    Due,
    Ended,
    Created,
    FollowUp,
    Duration,
    Description,
    Owner,
    Node,
    Reason,
    Instance,
    Definition,
    Tenant,
}

impl InFamily for Task {}

impl TaskQuery {
    /// Open ones, ended ones or both.
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    /// Short for [`Phase::Ended`].
    pub fn ended(self) -> Self {
        self.phase(Phase::Ended)
    }

    /// Of this instance, and not of those that it called.
    pub fn instance(self, instance: Id) -> Self {
        self.of_instance(instance)
    }

    /// That this token waits for.
    pub fn token(self, token: Id) -> Self {
        self.of_token(token)
    }

    /// At the node with this id.
    pub fn node(self, node: impl Into<Text>) -> Self {
        self.and_text("r.node = ?", node)
    }

    /// With this name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        self.and_text("r.name = ?", name)
    }

    /// With a name that fits a pattern, as in [`Is::Like`].
    pub fn name_like(self, pattern: impl Into<Text>) -> Self {
        self.and_text(r"r.name LIKE ? ESCAPE '\'", pattern)
    }

    /// In this category.
    pub fn category(self, category: impl Into<Text>) -> Self {
        self.and_text("r.category = ?", category)
    }

    /// Held by this user.
    pub fn assignee(self, user: impl Into<Text>) -> Self {
        self.and_text("r.assignee = ?", user)
    }

    /// Held by nobody.
    pub fn unassigned(self) -> Self {
        self.and("r.assignee IS NULL", [])
    }

    /// Owned by this user.
    pub fn owner(self, user: impl Into<Text>) -> Self {
        self.and_text("r.owner = ?", user)
    }

    /// In this state of delegation.
    pub fn delegation(self, state: Delegation) -> Self {
        self.and("r.delegation = ?", params![state])
    }

    /// Open, held by nobody, and offered to this user or to one of these groups.
    pub fn candidate(self, user: impl Into<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (user, groups) = (user.into(), texts(groups));
        let (offered, parties) = is_offered(Some(user.clone()), &groups);
        self.unassigned().and(&offered, parties).found_by(&[(OfferedToUser, &[user]), (OfferedToGroup, &groups)])
    }

    /// Open, held by nobody, and offered to one of these groups.
    pub fn candidate_groups(self, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let groups = texts(groups);
        let (offered, parties) = is_offered(None, &groups);
        self.unassigned().and(&offered, parties).found_by(&[(OfferedToGroup, &groups)])
    }

    /// A user's inbox: the open tasks that they hold, and those for which they are a [candidate](Self::candidate).
    pub fn inbox(self, user: impl Into<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (user, groups) = (user.into(), texts(groups));
        let (held, parties) = held_by(&user, &groups);
        self.and(&held, parties).in_inboxes(&[user], &groups)
    }

    /// Those that this user answered, returned or completed, for themselves or for another, in the order of that.
    pub fn done_by(self, user: impl Into<Text>) -> Self {
        let sorted = if self.order.is_some() { self } else { self.order_by(TaskOrder::Ended) };
        sorted.ended().and_text("r.doer = ?", user)
    }

    /// Answered with this verdict.
    pub fn verdict(self, verdict: Verdict) -> Self {
        self.ended().and("r.verdict = ?", params![verdict])
    }

    /// Those that this user holds, owns or is linked to in any role.
    pub fn involving(self, user: impl Into<Text>) -> Self {
        let user = user.into();
        self.and(
            "(r.assignee = ? OR r.owner = ? OR EXISTS (SELECT 1 FROM links l
              WHERE l.family = r.family AND l.owner = r.local AND l.is_group = 0 AND l.party = ?))",
            params![user, user, user],
        )
    }

    /// Those that have this user or one of these groups as a candidate, whoever holds them and whether or not they
    /// have ended. Unlike [`candidate`](Self::candidate), this looks at each task that the other filters leave.
    pub fn offered_to(self, user: Option<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (is_party, parties) = is_party(user, groups);
        self.and(&format!("EXISTS ({CANDIDATES} AND {is_party})"), parties)
    }

    /// Those that this user holds, and those [offered](Self::offered_to) to them whoever holds them.
    pub fn held_by_or_offered_to(self, user: Text, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (is_party, parties) = is_party(Some(user.clone()), groups);
        self.and(
            &format!("(r.assignee = ? OR EXISTS ({CANDIDATES} AND {is_party}))"),
            params![user].into_iter().chain(parties),
        )
    }

    /// All but those that ended without being completed.
    pub fn open_or_completed(self) -> Self {
        self.and("coalesce(r.ending, 0) = 0", [])
    }

    /// Those that have a candidate group.
    pub fn with_candidate_groups(self) -> Self {
        self.and(&format!("EXISTS ({CANDIDATES} AND l.is_group = 1)"), [])
    }

    /// Those that have none.
    pub fn without_candidate_groups(self) -> Self {
        self.and(&format!("NOT EXISTS ({CANDIDATES} AND l.is_group = 1)"), [])
    }

    /// All but the tasks of those instances of this process that have a business key.
    pub fn except_keyed(self, process: impl Into<Text>) -> Self {
        self.and_text("(i.process <> ? OR i.business_key IS NULL)", process)
    }

    /// With a priority in this range.
    pub fn priority(self, range: std::ops::RangeInclusive<i32>) -> Self {
        self.and("r.priority BETWEEN ? AND ?", params![range.start(), range.end()])
    }

    /// Due before this time.
    pub fn due_before(self, time: Timestamp) -> Self {
        self.and("r.due < ?", params![time])
    }

    /// Due at this time or later.
    pub fn due_since(self, time: Timestamp) -> Self {
        self.and("r.due >= ?", params![time])
    }

    /// Those whose follow-up date is before this time, or that have none.
    pub fn not_deferred_at(self, time: Timestamp) -> Self {
        self.and("coalesce(r.follow_up < ?, TRUE)", params![time])
    }

    /// Created before this time.
    pub fn created_before(self, time: Timestamp) -> Self {
        self.and("r.created < ?", params![time])
    }

    /// Created at this time or later.
    pub fn created_since(self, time: Timestamp) -> Self {
        self.and("r.created >= ?", params![time])
    }

    /// Ended before this time.
    pub fn ended_before(self, time: Timestamp) -> Self {
        self.ended().and("r.ended < ?", params![time])
    }

    /// Ended at this time or later.
    pub fn ended_since(self, time: Timestamp) -> Self {
        self.ended().and("r.ended >= ?", params![time])
    }

    /// Those that have such a variable of their own.
    pub fn local_variable(mut self, name: impl Into<Text>, test: Is) -> Self {
        self.variables.push(VariableFilter { owner: "r.local", name: name.into(), test });
        self
    }

    /// Sorts by this, and then by age. Those that lack it come last.
    pub fn order_by(self, order: TaskOrder) -> Self {
        let column = match order {
            TaskOrder::Name => "by_name",
            TaskOrder::Priority => "by_priority",
            TaskOrder::Assignee => "by_assignee",
            TaskOrder::Due => "by_due",
            TaskOrder::Ended => "by_ended",
            TaskOrder::Created => "by_created",
            TaskOrder::FollowUp => "by_follow_up",
            TaskOrder::Duration => "by_duration",
            TaskOrder::Description => "by_description",
            TaskOrder::Owner => "by_owner",
            TaskOrder::Node => "by_node",
            TaskOrder::Reason => "by_reason",
            TaskOrder::Instance => "by_family",
            TaskOrder::Definition => "by_definition",
            TaskOrder::Tenant => "by_tenant",
        };
        Self { order: Some(column), ..self }
    }
}

const CANDIDATES: &str =
    "SELECT 1 FROM links l WHERE l.family = r.family AND l.owner = r.local AND l.role = 'candidate'";

/// Whether the row `l` names a user or one of some groups.
pub(super) fn is_party(user: Option<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> (String, Vec<Param>) {
    let parties: Vec<_> =
        params![user].into_iter().chain(groups.into_iter().map(|it| Param::Text(it.into()))).collect();
    (format!("CASE l.is_group WHEN 0 THEN l.party = ? ELSE l.party IN ({}) END", places(parties.len() - 1)), parties)
}

/// A list of parameters, which may be none.
pub(super) fn places(count: usize) -> String {
    format!("NULL{}", ", ?".repeat(count))
}

/// Whether the task is open and offered to a user or to one of some groups.
pub(super) fn is_offered(user: Option<Text>, groups: &[Text]) -> (String, Vec<Param>) {
    let (is_party, parties) = is_party(user, groups.iter().cloned());
    // The sum and the offset keep a planner from reading all offers to test one task.
    let offers = "SELECT 1 FROM links l WHERE l.family = r.family AND l.owner = r.local AND l.offered + 0 = 1";
    (format!("EXISTS ({offers} AND {is_party} /*+ OFFSET 0 */)"), parties)
}

fn texts(texts: impl IntoIterator<Item: Into<Text>>) -> Vec<Text> {
    texts.into_iter().map(Into::into).collect()
}

impl Listed for Task {
    const COLUMNS: &str = "r.family AS by_family, r.local AS by_local, r.instance, r.token, \
        i.definition AS by_definition, i.process, i.business_key, i.tenant AS by_tenant, i.suspended * r.open, \
        r.node AS by_node, r.created AS by_created, r.name AS by_name, r.description AS by_description, r.category, \
        r.form_key, r.priority AS by_priority, r.assignee AS by_assignee, r.owner AS by_owner, r.delegation, \
        r.claimed, r.due AS by_due, r.follow_up AS by_follow_up, r.ended AS by_ended, r.ending, \
        r.reason AS by_reason, r.ended_by, r.hold, r.verdict, r.ended - r.created AS by_duration, \
        r.position AS by_position";
    const FROM: &str = "tasks r CROSS JOIN instances i WHERE i.family = r.family AND i.local = r.instance";
    const ALONE: &str = "tasks r WHERE TRUE";
    const ENDS: bool = true;

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            instance: family.id(row.take()?),
            token: family.id(row.take()?),
            definition: row.take()?,
            process: row.take()?,
            business_key: row.take()?,
            tenant: row.take_tenant()?,
            suspended: row.take()?,
            node: row.take()?,
            created: row.take()?,
            name: row.take()?,
            description: row.take()?,
            category: row.take()?,
            form_key: row.take()?,
            priority: row.take()?,
            assignee: row.take()?,
            owner: row.take()?,
            delegation: row.take()?,
            claimed: row.take()?,
            due: row.take()?,
            follow_up: row.take()?,
            ended: row.take()?,
            ending: row.take_ending()?,
            ended_by: row.take()?,
            hold: row.take()?,
            verdict: row.take()?,
        })
    }
}
