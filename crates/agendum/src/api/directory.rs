//! The organisation, and handing over a leaver's work.

use agendum_core::approval::{Operation as Approval, Request};
use agendum_core::{Command, Id};
use agendum_expr::Text;
use agendum_model::phrase;
use jiff::Timestamp;

use crate::directory::Staff;
use crate::error::not_found;
use crate::runtime::{Order, Target};
use crate::{
    Delegation, Engine, InstanceQuery, Operation, Organisation, Refusal, Repair, Result, Right, TaskQuery, User,
};

/// What became of one of a leaver's seats.
#[derive(Clone, Debug)]
pub struct Handover {
    /// The seat's task. A seat whose turn has not come has an id of its own.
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

    /// Whether the host supplies a directory, or the built-in one has users.
    pub fn has_directory(&self) -> Result<bool> {
        self.require(Right::Enter)?;
        self.staff().knows_people()
    }

    /// A user, from the host's directory or else the built-in one.
    pub fn user(&self, id: &str) -> Result<Option<User>> {
        self.require(Right::Browse)?;
        self.staff().user(id)
    }

    /// Up to `limit` active users of the built-in directory whose id or name has this text, in any case.
    pub fn find_users(&self, text: &str, limit: usize) -> Result<Vec<User>> {
        self.require(Right::Browse)?;
        Ok(self.runtime.loaded()?.find_users(text, limit))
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

    /// Hands over every unanswered seat of a leaver: open, queued, lent and borrowed. Each is a command of its own. The
    /// acting user is the leaver, or an administrator who gives a comment. Calling it again tries the seats that are left.
    pub fn hand_over(&self, leaver: &str, successor: &str, comment: Option<Text>) -> Result<Vec<Handover>> {
        let transfer = &Request { comment: comment.clone(), ..Approval::Transfer(successor.into()).into() };
        let repair = &Repair { reason: comment, ..Repair::hand_over(leaver, successor) };
        let operation = Operation { subject: Some(leaver), ..Operation::needing(Right::Participate, "hand-over") };
        self.perform_unkeyed(operation, || {
            let needs_reason = self.acting_for(leaver, "hand over the seats")? != leaver && repair.reason.is_none();
            let seats = self.seats_of(leaver)?;
            let hand_over = |seat: Id| {
                let order = self.order(None, Target::Running(seat), move |stage| {
                    match stage.state().tables().tasks.get(&seat.local) {
                        Some(task) if task.delegation != Some(Delegation::Pending) => match &task.assignee {
                            Some(holder) if holder == leaver => {
                                stage.run(Command::Approval(seat.local, transfer.clone().into()))
                            }
                            // An administrator's transfer would otherwise take it from whoever has got it since.
                            _ => Err(not_found("seat of the leaver", seat)),
                        },
                        _ if needs_reason => {
                            let lack =
                                phrase!("needs-comment", "`{operation}` needs a comment here", operation = "transfer");
                            Err(crate::StateRefusal::NotNow(lack.into()).into())
                        }
                        _ => stage.run(Command::Repair(seat.local, repair.clone().into())),
                    }
                });
                // The seats are the leaver's own and in the account's tenant, so no role is needed for them.
                Order { permit: None, ..order }
            };
            let results = self.runtime.execute_all(seats.iter().copied().map(hand_over));
            Ok(seats.into_iter().zip(results).map(|(task, result)| Handover { task, result }).collect())
        })
    }

    /// The tasks that a user holds or has lent, and the seats at which they are queued.
    fn seats_of(&self, user: &str) -> Result<Vec<Id>> {
        let mut tasks = self.own_tasks(TaskQuery::new().assignee(user))?.items;
        tasks.extend(self.own_tasks(TaskQuery::new().owner(user).delegation(Delegation::Pending))?);
        let mut seats: Vec<_> = tasks.iter().map(|task| task.id).collect();
        let queued = self.confined(InstanceQuery::new().roots().with_queued_seat(user), InstanceQuery::tenant);
        for family in self.runtime.store.instances(&queued)?.iter().map(|root| root.id.family) {
            for loaded in self.runtime.store.load(family)?.iter() {
                let own = loaded
                    .state
                    .tables()
                    .seats
                    .iter()
                    .filter(|(_, it)| it.queued_holder().is_some_and(|it| it == user));
                seats.extend(own.map(|(&seat, _)| family.id(seat)));
            }
        }
        Ok(seats)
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
        let lack = phrase!("not-ones-own", "`{actor}` is no administrator, and cannot {deed} of `{user}`", user);
        Err(crate::StateRefusal::Forbidden(lack.into()).into())
    }
}
