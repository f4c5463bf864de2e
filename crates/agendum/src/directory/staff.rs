//! Questions about people, answered from whichever directory the engine has.

use std::cell::OnceCell;
use std::sync::Arc;

use agendum_core::approval::Lookup;
use agendum_expr::Text;
use agendum_model::{Approvers, Definition, IfStarter};
use agendum_store::Mandate;
use foldhash::HashSet;
use jiff::Timestamp;

use super::{Circle, Department, Directory, Loaded, User};
use crate::host::guarded;
use crate::runtime::Runtime;
use crate::{Failure, Permit, Refusal, Result, Right};

/// The organisation as one call sees it. Nothing is read until something is asked.
pub(crate) struct Staff<'a> {
    runtime: &'a Runtime,
    /// That of the caller.
    pub permit: Option<&'a Permit>,
    loaded: OnceCell<Arc<Loaded>>,
}

impl<'a> Staff<'a> {
    pub fn new(runtime: &'a Runtime, permit: Option<&'a Permit>) -> Self {
        Self { runtime, permit, loaded: OnceCell::new() }
    }

    pub fn user(&self, id: &str) -> Result<Option<User>> {
        self.ask(|directory| directory.user(id))
    }

    /// One whom the directory does not know counts as active.
    pub fn is_active(&self, user: &str) -> Result<bool> {
        Ok(self.user(user)?.is_none_or(|user| user.active))
    }

    /// Without a directory, groups are the host's own affair.
    pub fn knows_people(&self) -> Result<bool> {
        Ok(self.runtime.extensions.directory.is_some() || !self.loaded()?.users.is_empty())
    }

    pub fn is_administrator(&self, user: &str) -> Result<bool> {
        let is_by_role = self.permit.is_some_and(|permit| permit.account == user && permit.has(Right::Drive));
        Ok(is_by_role || self.user(user)?.is_some_and(|user| user.active && user.administrator))
    }

    /// One who has left is in none.
    pub fn groups_of(&self, user: &str) -> Result<Vec<Text>> {
        Ok(self.user(user)?.filter(|user| user.active).map(|user| user.groups).unwrap_or_default())
    }

    /// For whom a user may act now. One who has left acts for nobody.
    pub fn mandates(&self, deputy: &str) -> Result<Vec<Mandate>> {
        let mandates = self.runtime.store.mandates(deputy, self.runtime.now().into())?;
        Ok(if mandates.is_empty() || self.is_active(deputy)? { mandates } else { Vec::new() })
    }

    /// The active members, if this is a group's name and no user's.
    pub fn as_group(&self, name: &str) -> Result<Option<Vec<Text>>> {
        let members = self.find(Lookup::Group(name))?;
        if members.is_empty() || self.user(name)?.is_some() {
            return Ok(None);
        }
        let if_active = |user: Text| self.is_active(&user).map(|is_active| is_active.then_some(user)).transpose();
        members.into_iter().filter_map(if_active).collect::<Result<_>>().map(Some)
    }

    pub fn find(&self, lookup: Lookup<'_>) -> Result<Vec<Text>> {
        let members = |circle| self.ask(|directory| directory.members(circle));
        match lookup {
            Lookup::Group(group) => members(Circle::Group(group)),
            Lookup::Post(post) => members(Circle::Post(post)),
            Lookup::Members(id) => self.department(id).and_then(|_| members(Circle::Department(id))),
            Lookup::Head(id) => Ok(self.department(id)?.head.into_iter().collect()),
            Lookup::HeadOf { user, department } => match department_of(&self.known(user)?, department)? {
                Some(department) => self.find(Lookup::Head(&department)),
                None => Ok(Vec::new()),
            },
            Lookup::Managers { user, department, levels } => self.managers(self.known(user)?, department, levels),
        }
    }

    /// Refuses a start that names a department wrongly, or that would later be stuck for lack of one.
    pub fn admit_starter(&self, starter: &str, department: Option<&str>, needs: Needs) -> Result<()> {
        if department.is_none() && needs == Needs::Nothing {
            return Ok(());
        }
        // A directory that fails is for the step that needs it to report, as an incident.
        let Ok(Some(user)) = self.user(starter) else { return Ok(()) };
        if department.is_some() || needs == Needs::Department || user.manager.is_none() {
            department_of(&user, department)?;
        }
        Ok(())
    }

    pub fn after_working(&self, from: Timestamp, period: &str) -> Result<Timestamp> {
        Ok(self.loaded()?.calendar.after(from, period, &self.runtime.settings.zone).map_err(Refusal::Invalid)?)
    }

    /// The chain ends at the top, or where it would come back to someone.
    fn managers(&self, mut user: User, department: Option<&str>, levels: u32) -> Result<Vec<Text>> {
        let mut department = if user.manager.is_some() { None } else { department_of(&user, department)? };
        let (mut chain, mut seen) = (Vec::new(), HashSet::from_iter([user.id.clone()]));
        for _ in 0..levels {
            let next = match user.manager {
                Some(manager) => Some((manager, None)),
                None => self.head_above(&user.id, department.or_else(|| user.departments.first().cloned()))?,
            };
            let Some((manager, led)) = next.filter(|(manager, _)| seen.insert(manager.clone())) else { break };
            (user, department) = (self.known(&manager)?, led);
            chain.push(manager);
        }
        Ok(chain)
    }

    /// The nearest head other than this user, from a department upwards, with the department that they lead.
    fn head_above(&self, user: &Text, mut next: Option<Text>) -> Result<Option<(Text, Option<Text>)>> {
        let mut seen = HashSet::default();
        while let Some(id) = next.filter(|id| seen.insert(id.clone())) {
            let Department { head, parent, .. } = self.department(&id)?;
            if let Some(head) = head.filter(|head| head != user) {
                return Ok(Some((head, Some(id))));
            }
            next = parent;
        }
        Ok(None)
    }

    /// A name that leads nowhere is an error, since "nobody" may approve a step.
    fn known(&self, user: &str) -> Result<User> {
        Ok(self.user(user)?.ok_or_else(|| Refusal::Missing(format!("user `{user}` in the directory")))?)
    }

    fn department(&self, id: &str) -> Result<Department> {
        let found = self.ask(|directory| directory.department(id))?;
        Ok(found.ok_or_else(|| Refusal::Missing(format!("department `{id}` in the directory")))?)
    }

    pub(super) fn ask<T>(&self, question: impl FnOnce(&dyn Directory) -> Result<T, Failure>) -> Result<T> {
        let directory: &dyn Directory = match &self.runtime.extensions.directory {
            Some(directory) => &**directory,
            None => self.loaded()?,
        };
        Ok(guarded(|| question(directory)).map_err(|error| Refusal::NoDirectory(error.to_string()))?)
    }

    fn loaded(&self) -> Result<&Loaded> {
        if let Some(loaded) = self.loaded.get() {
            return Ok(loaded);
        }
        let loaded = self.runtime.loaded()?;
        Ok(self.loaded.get_or_init(|| loaded))
    }
}

/// The chosen department, which must be the user's, or else their only one.
fn department_of(user: &User, chosen: Option<&str>) -> Result<Option<Text>> {
    match (chosen, &user.departments[..]) {
        (Some(chosen), own) if own.iter().any(|id| id == chosen) => Ok(Some(chosen.into())),
        (Some(chosen), _) => Err(Refusal::Invalid(format!("`{}` is not in department `{chosen}`", user.id)).into()),
        (None, [] | [_]) => Ok(user.departments.first().cloned()),
        (None, own) => Err(Refusal::WhichDepartment { user: user.id.clone(), departments: own.into() }.into()),
    }
}

/// What a process must know of its starter to find its approvers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Needs {
    Nothing,
    Manager,
    Department,
}

pub(crate) fn needs_of_starter(definition: &Definition) -> Needs {
    let steps = definition.nodes.iter().filter_map(|node| node.policy.as_deref());
    let of_steps = steps.flat_map(|step| {
        let own = if step.if_starter == IfStarter::Manager { Needs::Manager } else { Needs::Nothing };
        [own, needs_of(&step.approvers), needs_of(&step.copy)]
    });
    let of_process = needs_of(&definition.policy.copy_at_start).max(needs_of(&definition.policy.copy_at_end));
    of_steps.fold(of_process, Ord::max)
}

fn needs_of(sources: &[Approvers]) -> Needs {
    let of_source = |source: &Approvers| match source {
        Approvers::StarterHead => Needs::Department,
        Approvers::Manager(_) | Approvers::Managers(_) => Needs::Manager,
        Approvers::Chosen { among, .. } => needs_of(among),
        _ => Needs::Nothing,
    };
    sources.iter().map(of_source).fold(Needs::Nothing, Ord::max)
}
