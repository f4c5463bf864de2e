//! Roles and tenants, decided once for every interface. A handle without a [`Permit`] is the host's own, and may do all.
//!
//! | A call that | Is checked by |
//! |---|---|
//! | Changes something | `perform`, for the right of its `Operation`, which is `Administer` unless it names another |
//! | Runs commands on a family | `Engine::order` for the tenant, and `Stage::run` for each command |
//! | Carries a person's data | `writing`, against the step's `remit` |
//! | Looks at a running family | `Engine::inspect` |
//! | Reads a family from the store | `Engine::admit_reader`, which it must call |
//! | Lists records of families | `Engine::search` |
//! | Does anything else | [`Engine::require`] and one of the `admit_to_…` for the tenant, which it must call |

mod commands;
mod permit;
mod reading;
mod remit;
mod writing;

use std::sync::Arc;

use agendum_expr::Text;

pub use permit::{AccountRole, Permit, Right};
pub(crate) use remit::Remits;

use crate::{Engine, Result};

/// Access.
impl Engine {
    /// A handle whose calls are made by an account, and held to its roles, tenant and topics.
    ///
    /// [`as_user`](Self::as_user) on that handle gives a `service` or an `admin` the rights of that user alone, and
    /// records both names. Other accounts are left with no rights by it.
    #[must_use]
    pub fn with_permit(&self, permit: impl Into<Arc<Permit>>) -> Self {
        let (mut engine, permit) = (self.clone(), permit.into());
        (engine.actor, engine.permit) = (Some(permit.account.clone()), Some(permit));
        engine
    }

    /// The permit that this handle is held to.
    pub fn permit(&self) -> Option<&Permit> {
        self.permit.as_deref()
    }

    /// The acting user.
    pub fn actor(&self) -> Option<&Text> {
        self.actor.as_ref()
    }

    /// Whether this handle has a right.
    pub fn may(&self, right: Right) -> bool {
        self.permit().is_none_or(|permit| permit.has(right))
    }

    /// Refuses unless this handle has a right.
    pub fn require(&self, right: Right) -> Result<()> {
        self.permit().map_or(Ok(()), |permit| permit.require(right))
    }

    /// The tenant that this handle is confined to, which is the empty text for none.
    pub fn confinement(&self) -> Option<&str> {
        self.permit()?.confinement()
    }

    /// The tenant that a request is for: the one that it names, which must be in reach, or else the account's.
    pub fn tenant_for(&self, named: Option<&str>) -> Result<Option<Text>> {
        let named = named.filter(|tenant| !tenant.is_empty());
        match self.permit() {
            Some(permit) if named.is_some() && !permit.reaches(named) => {
                Err(permit.refusal(format_args!("does not work in tenant `{}`", named.unwrap_or_default())))
            }
            _ => Ok(named.or(self.confinement()).filter(|tenant| !tenant.is_empty()).map(Text::from)),
        }
    }

    /// Narrows a query to the tenant that this handle is confined to.
    pub(crate) fn confined<Q>(&self, query: Q, to_tenant: impl FnOnce(Q, Text) -> Q) -> Q {
        match self.confinement() {
            Some(tenant) => to_tenant(query, tenant.into()),
            None => query,
        }
    }
}
