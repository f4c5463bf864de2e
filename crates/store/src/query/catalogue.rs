//! Queries for deployments and definitions.

use agendum_core::DefinitionId;
use agendum_expr::Text;
use jiff::Timestamp;

use super::{Listed, Query};
use crate::sql::{Columns, params};
use crate::{Deployment, DeploymentId, ProcessDefinition, Result};

/// A search for deployments.
pub type DeploymentQuery = Query<Deployment>;

impl DeploymentQuery {
    /// The one with this id.
    pub fn deployment(self, id: DeploymentId) -> Self {
        self.and("r.id = ?", params![id])
    }

    /// With this name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        self.and_text("r.name = ?", name)
    }

    /// In this category.
    pub fn category(self, category: impl Into<Text>) -> Self {
        self.and_text("r.category = ?", category)
    }

    /// Of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        self.and_text("r.tenant = ?", tenant)
    }
}

impl Listed for Deployment {
    const COLUMNS: &str = "r.id AS by_id, r.name, r.category, r.tenant, r.deployed";
    const FROM: &str = "deployments r WHERE r.deleted = 0";
    const AGE: &[&str] = &["by_id"];

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        Ok(Self {
            id: row.take()?,
            name: row.take()?,
            category: row.take()?,
            tenant: row.take_tenant()?,
            deployed: row.take()?,
        })
    }
}

/// A search for definitions.
pub type DefinitionQuery = Query<ProcessDefinition>;

/// What definitions can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefinitionOrder {
    Key,
    Name,
    Version,
}

impl DefinitionQuery {
    /// The one with this id.
    pub fn definition(self, id: DefinitionId) -> Self {
        self.and("r.id = ?", params![id])
    }

    /// The versions of the process with this key.
    pub fn key(self, key: impl Into<Text>) -> Self {
        self.and_text("r.key = ?", key)
    }

    /// With this version number.
    pub fn version(self, version: u32) -> Self {
        self.and("r.version = ?", params![version])
    }

    /// With this version tag.
    pub fn version_tag(self, tag: impl Into<Text>) -> Self {
        self.and_text("r.version_tag = ?", tag)
    }

    /// Only the latest version of each key in each tenant.
    pub fn latest(self) -> Self {
        self.and("r.latest = 1", [])
    }

    /// With this name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        self.and_text("r.name = ?", name)
    }

    /// With a name that fits a pattern, as in [`Is::Like`](super::Is::Like).
    pub fn name_like(self, pattern: impl Into<Text>) -> Self {
        self.and_text(r"r.name LIKE ? ESCAPE '\'", pattern)
    }

    /// In this category.
    pub fn category(self, category: impl Into<Text>) -> Self {
        self.and_text("r.category = ?", category)
    }

    /// Of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        self.and_text("r.tenant = ?", tenant)
    }

    /// Of one deployment.
    pub fn deployment(self, deployment: DeploymentId) -> Self {
        self.and("r.deployment = ?", params![deployment])
    }

    /// In this deployment or an earlier one.
    pub fn deployed_by(self, deployment: DeploymentId) -> Self {
        self.and("r.deployment <= ?", params![deployment])
    }

    /// Those that refuse starts at that time.
    pub fn suspended_at(self, now: Timestamp) -> Self {
        self.and("r.active_from > ?", params![now])
    }

    /// Those that can be started at that time.
    pub fn active_at(self, now: Timestamp) -> Self {
        self.and("r.active_from <= ?", params![now])
    }

    /// Sorts by this, and then by age.
    pub fn order_by(self, order: DefinitionOrder) -> Self {
        let column = match order {
            DefinitionOrder::Key => "by_key",
            DefinitionOrder::Name => "by_name",
            DefinitionOrder::Version => "by_version",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for ProcessDefinition {
    const COLUMNS: &str = "r.id AS by_id, r.key AS by_key, r.version AS by_version, r.name AS by_name, r.description, \
        r.category, r.version_tag, r.tenant, r.dialect, r.deployment, r.resource, r.active_from";
    const FROM: &str = "definitions r WHERE r.deleted = 0";
    const AGE: &[&str] = &["by_id"];

    fn read(row: &mut Columns<'_>) -> Result<Self> {
        Ok(Self {
            id: row.take()?,
            key: row.take()?,
            version: row.take()?,
            name: row.take()?,
            description: row.take()?,
            category: row.take()?,
            version_tag: row.take()?,
            tenant: row.take_tenant()?,
            dialect: row.take()?,
            deployment: row.take()?,
            resource: row.take()?,
            availability: row.take()?,
        })
    }
}
