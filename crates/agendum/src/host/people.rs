//! The core's [`People`], for one attempt at one command.

use agendum_core::approval::{Lookup, People, Principal};
use agendum_expr::Text;
use jiff::Timestamp;

use super::Liaison;
use crate::{Error, Result, Right};

impl People for Liaison<'_> {
    fn find(&self, lookup: Lookup<'_>) -> Result<Vec<Text>, String> {
        self.explained(self.staff.find(lookup))
    }

    fn is_active(&self, user: &str) -> Result<bool, String> {
        self.explained(self.staff.is_active(user))
    }

    fn groups_of(&self, user: &str) -> Result<Vec<Text>, String> {
        self.explained(self.staff.groups_of(user))
    }

    fn is_administrator(&self, user: &str) -> Result<bool, String> {
        self.explained(self.staff.is_administrator(user))
    }

    fn takes_unoffered(&self) -> bool {
        self.staff.permit.is_none_or(|permit| permit.has(Right::Drive))
    }

    fn principals_of(&self, user: &str, process: &str, tenant: Option<&str>) -> Result<Vec<Principal>, String> {
        let mut mandates = self.explained(self.staff.mandates(user))?;
        mandates.retain(|mandate| mandate.covers(process, tenant));
        // Of several chains from one principal, that which covers the most tasks counts.
        mandates.sort_by_key(|mandate| (mandate.principal.clone(), mandate.since));
        mandates.dedup_by_key(|mandate| mandate.principal.clone());
        Ok(mandates.into_iter().map(|mandate| Principal { user: mandate.principal, since: mandate.since }).collect())
    }

    fn after_working(&self, from: Timestamp, period: &str) -> Result<Timestamp, String> {
        self.explained(self.staff.after_working(from, period))
    }
}

impl Liaison<'_> {
    /// A failure of the database is not the directory's: it voids the attempt, whatever the step makes of it.
    pub(super) fn explained<T>(&self, answer: Result<T>) -> Result<T, String> {
        if let Err(error @ Error::Storage(_)) = &answer {
            self.abort(error.clone());
        }
        answer.map_err(|error| error.to_string())
    }
}
