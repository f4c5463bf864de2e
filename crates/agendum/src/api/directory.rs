//! The organisation, and handing over a leaver's work.

use agendum_core::approval::{Operation as Approval, Request};
use agendum_core::{Command, Id};
use agendum_expr::Text;
use jiff::Timestamp;

use crate::directory::Staff;
use crate::error::not_found;
use crate::runtime::Target;
use crate::{Delegation, Engine, Operation, Organisation, Refusal, Result, Right, TaskQuery, User};

/// What became of one of a leaver's seats.
#[derive(Clone, Debug)]
pub struct Handover {
    /// The seat.
    pub task: Id,
    /// If this is an error, the seat is as it was.
    pub result: Result<()>,
}

/// People.
impl Engine {
    /// Replaces the built-in directory and the working calendar, for all engines on the database.
    /// Seats that are open stay with their holders, and deadlines stay as they are.
    pub fn load_organisation(&self, organisation: &Organisation) -> Result<()> {
        self.perform_unkeyed(Operation::new("load-organisation"), || {
            self.runtime.store_organisation(organisation, None).map(drop)
        })
    }

    /// Changes the built-in directory. If another engine changed it meanwhile, `edit` is called again, so no change is
    /// lost. The cost follows the size of the organisation.
    pub fn edit_organisation<T>(&self, mut edit: impl FnMut(&mut Organisation) -> Result<T>) -> Result<T> {
        self.perform_unkeyed(Operation::new("edit-organisation"), || {
            loop {
                let (revision, mut organisation) = self.runtime.stored_organisation()?;
                let reply = edit(&mut organisation)?;
                if self.runtime.store_organisation(&organisation, Some(revision))? {
                    return Ok(reply);
                }
            }
        })
    }

    /// What was last [loaded](Self::load_organisation), or else an empty organisation.
    pub fn organisation(&self) -> Result<Organisation> {
        self.require(Right::Administer)?;
        Ok(self.runtime.stored_organisation()?.1)
    }

    /// A user, from the host's directory or else the built-in one.
    pub fn user(&self, id: &str) -> Result<Option<User>> {
        self.require(Right::Browse)?;
        self.staff().user(id)
    }

    /// The groups that a user is in. One who has left, or is unknown, is in none.
    pub fn groups_of(&self, user: &str) -> Result<Vec<Text>> {
        self.require(Right::Browse)?;
        self.staff().groups_of(user)
    }

    /// When an ISO period such as `P2D` will have passed on the working calendar.
    pub fn after_working(&self, from: Timestamp, period: &str) -> Result<Timestamp> {
        self.staff().after_working(from, period)
    }

    /// Transfers every open seat of a leaver, each as a command of its own. The acting user is the leaver, or an
    /// administrator who gives a comment. Calling it again tries the seats that are left.
    pub fn hand_over(&self, leaver: &str, successor: &str, comment: Option<Text>) -> Result<Vec<Handover>> {
        let request = Request { comment, ..Approval::Transfer(successor.into()).into() };
        self.perform_unkeyed(
            Operation { subject: Some(leaver), ..Operation::needing(Right::Participate, "hand-over") },
            || {
                self.acting_for(leaver, "hand over the seats")?;
                let lent = TaskQuery::new().owner(leaver).delegation(Delegation::Pending);
                let mut seats = self.own_tasks(TaskQuery::new().assignee(leaver))?.items;
                seats.extend(self.own_tasks(lent)?);
                let request = &request;
                let transfer = |task: Id| {
                    self.order(None, Target::Running(task), move |stage| {
                        // An administrator's transfer would otherwise take it from whoever has got it since.
                        let seat = stage.state().tables().tasks.get(&task.local);
                        if seat.is_none_or(|seat| ![&seat.assignee, &seat.owner].contains(&&Some(leaver.into()))) {
                            return Err(not_found("seat of the leaver", task));
                        }
                        stage.run(Command::Approval(task.local, Box::new(request.clone())))
                    })
                };
                let results = self.runtime.execute_all(seats.iter().map(|seat| transfer(seat.id)));
                Ok(seats.iter().zip(results).map(|(seat, result)| Handover { task: seat.id, result }).collect())
            },
        )
    }

    pub(crate) fn staff(&self) -> Staff<'_> {
        Staff::new(&self.runtime, self.permit())
    }

    /// The acting user, for a call that makes no sense without one.
    pub(crate) fn acting_user(&self) -> Result<&Text> {
        Ok(self.actor.as_ref().ok_or_else(|| Refusal::Invalid("this call needs an acting user".into()))?)
    }

    /// The acting user, if that is `user` or an administrator.
    pub(super) fn acting_for(&self, user: &str, deed: &str) -> Result<&Text> {
        let actor = self.acting_user()?;
        if actor == user || self.staff().is_administrator(actor)? {
            return Ok(actor);
        }
        Err(crate::StateRefusal::Forbidden(format!("`{actor}` is no administrator, and cannot {deed} of `{user}`"))
            .into())
    }
}
