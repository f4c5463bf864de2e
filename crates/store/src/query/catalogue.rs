//! Queries for deployments and definitions.

use agendum_core::DefinitionId;
use agendum_expr::Text;
use jiff::Timestamp;

use super::tasks::is_party;
use super::{Listed, Query};
use crate::sql::{Columns, params};
use crate::{Availability, Deployment, DeploymentId, ProcessDefinition, Result};

/// A search for deployments.
pub type DeploymentQuery = Query<Deployment>;

/// What deployments can be sorted by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeploymentOrder {
    Name,
    Deployed,
    Tenant,
}

impl DeploymentQuery {
    /// The one with this id.
    pub fn deployment(self, id: DeploymentId) -> Self {
        self.and("r.id = ?", params![id])
    }

    /// With this name.
    pub fn name(self, name: impl Into<Text>) -> Self {
        self.and_text("r.name = ?", name)
    }

    /// With another name, or none.
    pub fn except_named(self, name: impl Into<Text>) -> Self {
        self.and_text("coalesce(r.name <> ?, TRUE)", name)
    }

    /// In another category, or in none.
    pub fn except_in_category(self, category: impl Into<Text>) -> Self {
        self.and_text("coalesce(r.category <> ?, TRUE)", category)
    }

    /// In this category.
    pub fn category(self, category: impl Into<Text>) -> Self {
        self.and_text("r.category = ?", category)
    }

    /// Of this tenant or, given the empty text, of none.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        self.and_text("r.tenant = ?", tenant)
    }

    /// Sorts by this, and then by age.
    pub fn order_by(self, order: DeploymentOrder) -> Self {
        let column = match order {
            DeploymentOrder::Name => "by_name",
            DeploymentOrder::Deployed => "by_deployed",
            DeploymentOrder::Tenant => "by_tenant",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for Deployment {
    const COLUMNS: &str =
        "r.id AS by_id, r.name AS by_name, r.category, r.tenant AS by_tenant, r.deployed AS by_deployed";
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
    Category,
    Deployment,
    Tenant,
    VersionTag,
}

const STARTERS: &str = "SELECT 1 FROM starters l WHERE l.definition = r.id";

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

    /// Those that have a later version.
    pub fn superseded(self) -> Self {
        self.and("r.latest = 0", [])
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

    /// In another category, or in none.
    pub fn except_in_category(self, category: impl Into<Text>) -> Self {
        self.and_text("coalesce(r.category <> ?, TRUE)", category)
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
        self.and("(r.active_from > ? OR r.active_to <= ?)", params![now, now])
    }

    /// Those that can be started at that time.
    pub fn active_at(self, now: Timestamp) -> Self {
        self.and("r.active_from <= ? AND coalesce(r.active_to > ?, TRUE)", params![now, now])
    }

    /// Those that have this user, or one of these groups, as a candidate starter.
    pub fn offered_to(self, user: impl Into<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (is_party, parties) = is_party(Some(user.into()), groups);
        self.and(&format!("EXISTS ({STARTERS} AND {is_party})"), parties)
    }

    /// Those [offered](Self::offered_to) to them, and those that have no candidate starters.
    pub fn startable_by(self, user: impl Into<Text>, groups: impl IntoIterator<Item: Into<Text>>) -> Self {
        let (is_party, parties) = is_party(Some(user.into()), groups);
        self.and(&format!("(NOT EXISTS ({STARTERS}) OR EXISTS ({STARTERS} AND {is_party}))"), parties)
    }

    /// Sorts by this, and then by age.
    pub fn order_by(self, order: DefinitionOrder) -> Self {
        let column = match order {
            DefinitionOrder::Key => "by_key",
            DefinitionOrder::Name => "by_name",
            DefinitionOrder::Version => "by_version",
            DefinitionOrder::Category => "by_category",
            DefinitionOrder::Deployment => "by_deployment",
            DefinitionOrder::Tenant => "by_tenant",
            DefinitionOrder::VersionTag => "by_version_tag",
        };
        Self { order: Some(column), ..self }
    }
}

impl Listed for ProcessDefinition {
    const COLUMNS: &str = "r.id AS by_id, r.key AS by_key, r.version AS by_version, r.name AS by_name, r.description, \
        r.category AS by_category, r.version_tag AS by_version_tag, r.tenant AS by_tenant, r.dialect, \
        r.deployment AS by_deployment, r.resource, r.active_from, r.active_to";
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
            availability: Availability::between(row.take()?, row.take()?),
        })
    }
}
