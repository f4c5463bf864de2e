//! Queries for copies.

use agendum_core::Id;
use agendum_expr::Text;

use super::instances::instance_columns;
use super::{InFamily, Listed, Query};
use crate::sql::Columns;
use crate::{CarbonCopy, Instance, Result};

/// A search for copies, of running and ended instances alike. They are as old as the last time they were sent.
pub type CopyQuery = Query<CarbonCopy>;

impl InFamily for CarbonCopy {
    const INSTANCE: &str = Instance::INSTANCE;
    const INSTANCE_ID: &str = Instance::INSTANCE_ID;
}

impl CopyQuery {
    /// Of this instance.
    pub fn instance(self, instance: Id) -> Self {
        self.id(instance)
    }

    /// Sent to this user.
    pub fn user(self, user: impl Into<Text>) -> Self {
        self.and_text("c.reader = ?", user)
    }

    /// Not opened since they were last sent.
    pub fn unread(self) -> Self {
        self.and("c.read IS NULL", [])
    }
}

impl Listed for CarbonCopy {
    const COLUMNS: &str = concat!(
        instance_columns!(),
        ", c.reader, c.sender, c.sent, c.read, c.position AS by_position, c.instance AS by_instance"
    );
    const FROM: &str =
        "copies c CROSS JOIN instances r WHERE r.family = c.family AND r.local = c.instance AND r.open >= 0";
    const AGE: &[&str] = &["by_position", "by_instance"];

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        Ok(Self {
            instance: Instance::read(row)?,
            user: row.take()?,
            by: row.take()?,
            at: row.take()?,
            read: row.take()?,
        })
    }
}
