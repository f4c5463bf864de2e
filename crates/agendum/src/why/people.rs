//! Who can act on a task.

use agendum_core::approval::Lookup;
use agendum_core::{Hold, Job, Party, Role, Task};
use agendum_model::{Phrase, phrase};

use super::{Finding, Here, Inquiry, NAMED, ReasonKind};
use crate::{Id, Result, TaskQuery, Text};

fn no_approver() -> Phrase {
    phrase!("no-approver", "has no active approver")
}

impl Inquiry<'_> {
    pub(super) fn of_task(&self, here: Here<'_>, id: Id, task: &Task) -> Result<Finding> {
        let candidates = self.state.links(id.local).filter(|link| link.role == Role::Candidate);
        let parties: Vec<_> = match &task.assignee {
            Some(holder) => vec![Party::User(holder.clone())],
            None => candidates.map(|link| link.party.clone()).collect(),
        };
        let mut able = Vec::new();
        for party in &parties {
            able.extend(self.acting_for(party, id)?);
        }
        let finding = match task.hold {
            Some(Hold::Waiting) => {
                self.on_hold(here, phrase!("until-added-answer", "until those who were added before have answered"))
            }
            Some(Hold::Paused) => {
                self.on_hold(here, phrase!("until-resubmitted", "until the returned request is resubmitted"))
            }
            None if parties.is_empty() => self.finding(
                here,
                ReasonKind::Task,
                phrase!("for-nobody", "waits to be completed, and has no assignee and no candidates"),
            ),
            None if able.is_empty() => {
                let gone = parties.iter().map(|party| match party {
                    Party::User(user) => phrase!("inactive", "{user} is inactive", user),
                    Party::Group(group) => phrase!("group-inactive", "the group {group} has no active member", group),
                });
                let vacancy = self.finding(
                    here,
                    ReasonKind::NoApprover,
                    phrase!(
                        "vacant-since",
                        "{vacancy}: {gone}",
                        vacancy = no_approver(),
                        gone = Phrase::all_of(gone, NAMED)
                    ),
                );
                Finding { predicate: no_approver(), ..vacancy }
                    .needing_operator(format_args!("give task {id} to someone else"))
            }
            None => self.finding(
                here,
                ReasonKind::Task,
                phrase!("awaits-people", "waits for {people}", people = Phrase::any_of(able, NAMED)),
            ),
        };
        let name_of = |(Party::User(name) | Party::Group(name))| name;
        Ok(finding.with(|reason| {
            (reason.id, reason.due) = (Some(id), task.due.map(Into::into));
            reason.people = parties.into_iter().map(name_of).collect();
        }))
    }

    /// A step that found nobody, or whose directory could not answer.
    pub(super) fn of_vacancy(&self, here: Here<'_>, job: &Job) -> Finding {
        let predicate = match self.view.job_error(job).filter(|error| !error.ends_with("has no approver")) {
            Some(problem) => phrase!("approvers-not-found", "could not find its approvers: {problem}"),
            None => no_approver(),
        };
        let advice = "assign approvers to the step, or correct the directory and retry its job";
        self.finding(here, ReasonKind::NoApprover, predicate).needing_operator(advice)
    }

    fn on_hold(&self, here: Here<'_>, until: Phrase) -> Finding {
        Finding {
            is_own: false,
            ..self.finding(here, ReasonKind::Task, phrase!("on-hold", "has a task on hold {until}", until))
        }
    }

    /// The words for those who can act for a user or a group, if any can.
    fn acting_for(&self, party: &Party, task: Id) -> Result<Option<Phrase>> {
        Ok(match party {
            Party::User(user) if self.staff.is_active(user)? => Some(phrase!("person", "{user}", user)),
            Party::User(user) => {
                self.deputy(user, task)?.map(|deputy| phrase!("as-proxy", "{deputy}, as proxy of {user}", deputy, user))
            }
            Party::Group(group) => {
                let mut is_staffed = !self.staff.knows_people()?;
                for member in self.staff.find(Lookup::Group(group))? {
                    is_staffed = is_staffed || self.staff.is_active(&member)?;
                }
                is_staffed.then(|| phrase!("member-of", "a member of {group}", group))
            }
        })
    }

    fn deputy(&self, principal: &Text, task: Id) -> Result<Option<Text>> {
        let mut host = self.engine.clone();
        (host.actor, host.permit) = (None, None);
        for proxy in host.proxies(principal)?.into_iter().filter(|proxy| proxy.principal == *principal) {
            let to_do = host.as_user(&proxy.deputy).to_do(TaskQuery::new().family(task.family))?;
            if to_do.iter().any(|offered| offered.id == task) {
                return Ok(Some(proxy.deputy));
            }
        }
        Ok(None)
    }
}
