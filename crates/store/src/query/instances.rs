//! Queries for instances.

use agendum_core::{Ending, FamilyId, Id, LocalId};
use agendum_expr::Text;
use jiff::Timestamp;

use super::{InFamily, Listed, Phase, Query};
use crate::sql::{Columns, ending_cells, params};
use crate::{Instance, Outcome, Result};

/// A search for instances: the running ones, unless it is given another [`Phase`].
pub type InstanceQuery = Query<Instance>;

/// What instances can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstanceOrder {
    Ended,
    Name,
    BusinessKey,
    Process,
    Started,
    Duration,
    Definition,
    Tenant,
}

impl InFamily for Instance {
    const INSTANCE: &str = "r";
    const INSTANCE_ID: &str = "r.local";
}

impl InstanceQuery {
    /// Running ones, ended ones or both.
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }

    /// Short for [`Phase::Ended`].
    pub fn ended(self) -> Self {
        self.phase(Phase::Ended)
    }

    /// Those that no other instance called.
    pub fn roots(self) -> Self {
        self.and("r.parent IS NULL", [])
    }

    /// Those that this instance called.
    pub fn parent(self, parent: Id) -> Self {
        self.family(parent.family).and("r.parent = ?", params![parent.local])
    }

    /// The one that called this instance.
    pub fn caller_of(self, called: Id) -> Self {
        let parent = "r.local = (SELECT parent FROM instances WHERE family = ? AND local = ?)";
        self.family(called.family).and(parent, params![called.family, called.local])
    }

    /// Those that another instance called.
    pub fn called(self) -> Self {
        self.and("r.parent IS NOT NULL", [])
    }

    /// With this name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        self.and_text("r.name = ?", name)
    }

    /// With a name that fits a pattern, as in [`Is::Like`](super::Is::Like).
    pub fn name_like(self, pattern: impl Into<Text>) -> Self {
        self.and_text(r"r.name LIKE ? ESCAPE '\'", pattern)
    }

    /// The one with this serial number, running or ended.
    pub fn serial(self, serial: impl Into<Text>) -> Self {
        self.phase(Phase::Any).and_text("r.serial = ?", serial)
    }

    /// With a serial number that fits a pattern, as in [`Is::Like`](super::Is::Like).
    pub fn serial_like(self, pattern: impl Into<Text>) -> Self {
        self.and_text(r"r.serial LIKE ? ESCAPE '\'", pattern)
    }

    /// Ended with this outcome.
    pub fn outcome(self, outcome: Outcome) -> Self {
        self.ended().and("r.outcome = ?", params![outcome])
    }

    /// Ended in one of these ways, whatever the reason or the code.
    pub fn endings(self, endings: &[Ending]) -> Self {
        let kinds = endings.iter().flat_map(|ending| params![ending_cells(Some(ending)).0]);
        self.ended().and(&format!("r.ending IN ({})", super::tasks::places(endings.len())), kinds)
    }

    /// The root instances that this user started. Unless a phase has been named, ended ones are among them.
    pub fn started_by(self, user: impl Into<Text>) -> Self {
        Self { phase: self.phase.or(Some(Phase::Any)), ..self }.roots().starter(user)
    }

    /// Started by this user.
    pub fn starter(self, user: impl Into<Text>) -> Self {
        self.and_text("r.starter = ?", user)
    }

    /// Those that this user is linked to, in any role.
    pub fn involving(self, user: impl Into<Text>) -> Self {
        self.and_text(
            "EXISTS (SELECT 1 FROM links l
             WHERE l.family = r.family AND l.owner = r.local AND l.is_group = 0 AND l.party = ?)",
            user,
        )
    }

    /// Those in which this user holds a task, or held one when it ended.
    pub fn with_task_of(self, user: impl Into<Text>) -> Self {
        self.and_text(
            "(r.family, r.local) IN (SELECT family, instance FROM tasks WHERE open IN (0, 1) AND assignee = ?)",
            user,
        )
    }

    /// Those that wait for a message or a signal with this name.
    pub fn waiting_for(self, name: impl Into<Text>) -> Self {
        self.and_text("(r.family, r.local) IN (SELECT family, instance FROM subscriptions WHERE name = ?)", name)
    }

    /// Those in whose family this user has a seat that waits for its turn.
    pub fn with_queued_seat(self, user: impl Into<Text>) -> Self {
        self.and_text(
            "r.family IN
             (SELECT family FROM links WHERE offered = 1 AND is_group = 0 AND party = ? AND role = 'queued')",
            user,
        )
    }

    /// Those that have a job that has used up its attempts.
    pub fn with_incident(self) -> Self {
        self.and("(r.family, r.local) IN (SELECT family, instance FROM jobs WHERE attempts_left = 0)", [])
    }

    /// Those that have no incident.
    pub fn without_incident(self) -> Self {
        let sql = "NOT EXISTS (SELECT 1 FROM jobs j WHERE j.family = r.family AND j.instance = r.local
            AND j.attempts_left = 0)";
        self.and(sql, [])
    }

    /// Started before this time.
    pub fn started_before(self, time: Timestamp) -> Self {
        self.and("r.started < ?", params![time])
    }

    /// Started at this time or later.
    pub fn started_since(self, time: Timestamp) -> Self {
        self.and("r.started >= ?", params![time])
    }

    /// That had not ended before this time.
    pub fn running_since(self, time: Timestamp) -> Self {
        self.and("coalesce(r.ended >= ?, TRUE)", params![time])
    }

    /// Ended before this time.
    pub fn ended_before(self, time: Timestamp) -> Self {
        self.ended().and("r.ended < ?", params![time])
    }

    /// Ended at this time or later.
    pub fn ended_since(self, time: Timestamp) -> Self {
        self.ended().and("r.ended >= ?", params![time])
    }

    /// Sorts by this, and then by age. Those that lack it come last.
    pub fn order_by(self, order: InstanceOrder) -> Self {
        let column = match order {
            InstanceOrder::Ended => "by_ended",
            InstanceOrder::Name => "by_name",
            InstanceOrder::BusinessKey => "by_business_key",
            InstanceOrder::Process => "by_process",
            InstanceOrder::Started => "by_started",
            InstanceOrder::Duration => "by_duration",
            InstanceOrder::Definition => "by_definition",
            InstanceOrder::Tenant => "by_tenant",
        };
        Self { order: Some(column), ..self }
    }
}

/// What an [`Instance`] is read from.
macro_rules! instance_columns {
    () => {
        "r.family, r.local AS by_local, r.definition AS by_definition, r.process AS by_process, r.name AS by_name, \
        r.business_key AS by_business_key, r.tenant AS by_tenant, r.parent, r.starter, r.started AS by_started, \
        r.start_node, r.suspended, r.ended AS by_ended, r.ending, r.reason, r.end_node, r.outcome, r.serial"
    };
}
pub(super) use instance_columns;

impl Listed for Instance {
    const COLUMNS: &str =
        concat!(instance_columns!(), ", r.ended - r.started AS by_duration, r.position AS by_position");
    const FROM: &str = "instances r WHERE TRUE";
    const ENDS: bool = true;

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        let family: FamilyId = row.take()?;
        Ok(Self {
            id: family.id(row.take()?),
            definition: row.take()?,
            process: row.take()?,
            name: row.take()?,
            business_key: row.take()?,
            tenant: row.take_tenant()?,
            parent: row.take::<Option<LocalId>>()?.map(|parent| family.id(parent)),
            starter: row.take()?,
            started: row.take()?,
            start_node: row.take()?,
            suspended: row.take()?,
            ended: row.take()?,
            ending: row.take_ending()?,
            end_node: row.take()?,
            outcome: row.take()?,
            serial: row.take()?,
        })
    }
}
