//! The organisation in the database, held in memory until any process replaces it.

use std::sync::Arc;

use agendum_expr::Text;
use foldhash::HashMap;

use super::calendar::Reckoner;
use super::{Circle, Department, Directory, Organisation, User};
use crate::error::damaged;
use crate::runtime::Runtime;
use crate::{Failure, Result};

/// One revision of the organisation, indexed. The default is that of a database that has none.
#[derive(Default)]
pub(crate) struct Loaded {
    revision: u64,
    pub(super) users: HashMap<Text, User>,
    departments: HashMap<Text, Department>,
    by_group: Members,
    by_post: Members,
    by_department: Members,
    pub(super) calendar: Reckoner,
}

type Members = HashMap<Text, Vec<Text>>;

impl Runtime {
    /// The organisation as it is now. While it stays the same, this reads one number.
    pub fn loaded(&self) -> Result<Arc<Loaded>> {
        let revision = self.store.organisation_revision()?;
        let mut loaded = self.organisation.lock();
        if loaded.revision != revision {
            let (revision, organisation) = self.stored_organisation()?;
            *loaded = Arc::new(Loaded::new(revision, organisation));
        }
        Ok(loaded.clone())
    }

    pub fn stored_organisation(&self) -> Result<(u64, Organisation)> {
        let Some((revision, content)) = self.store.organisation()? else { return Ok(Default::default()) };
        Ok((revision, serde_json::from_slice(&content).map_err(damaged)?))
    }

    /// Says whether the `seen` revision, if one is given, was still the latest.
    pub fn store_organisation(&self, organisation: &Organisation, seen: Option<u64>) -> Result<bool> {
        organisation.check()?;
        Ok(self.store.put_organisation(&serde_json::to_vec(organisation).map_err(damaged)?, seen)?)
    }
}

impl Loaded {
    /// The first active users by id whose id or name has this text, in any case.
    pub fn find_users(&self, text: &str, limit: usize) -> Vec<User> {
        let text = text.to_lowercase();
        let fits = |user: &&User| user.name.iter().chain([&user.id]).any(|name| name.to_lowercase().contains(&text));
        let mut found: Vec<_> = self.users.values().filter(|user| user.active).filter(fits).collect();
        found.sort_unstable_by_key(|user| &user.id);
        found.into_iter().take(limit).cloned().collect()
    }

    fn new(revision: u64, Organisation { users, departments, calendar, .. }: Organisation) -> Self {
        Self {
            revision,
            by_group: members(&users, |user| &user.groups),
            by_post: members(&users, |user| &user.posts),
            by_department: members(&users, |user| &user.departments),
            users: users.into_iter().map(|user| (user.id.clone(), user)).collect(),
            departments: departments.into_iter().map(|department| (department.id.clone(), department)).collect(),
            calendar: Reckoner::new(&calendar),
        }
    }
}

fn members(users: &[User], circles_of: fn(&User) -> &Vec<Text>) -> Members {
    let mut members = Members::default();
    for user in users {
        for circle in circles_of(user) {
            members.entry(circle.clone()).or_default().push(user.id.clone());
        }
    }
    members.values_mut().for_each(Vec::dedup);
    members
}

impl Directory for Loaded {
    fn user(&self, id: &str) -> Result<Option<User>, Failure> {
        Ok(self.users.get(id).cloned())
    }

    fn department(&self, id: &str) -> Result<Option<Department>, Failure> {
        Ok(self.departments.get(id).cloned())
    }

    fn members(&self, of: Circle<'_>) -> Result<Vec<Text>, Failure> {
        let members = match of {
            Circle::Group(id) => self.by_group.get(id),
            Circle::Post(id) => self.by_post.get(id),
            Circle::Department(id) => self.by_department.get(id),
        };
        Ok(members.cloned().unwrap_or_default())
    }
}
