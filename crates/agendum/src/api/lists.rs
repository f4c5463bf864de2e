//! The acting user's four lists.

use agendum_store::Mandate;

use crate::{
    CarbonCopy, CopyQuery, Engine, Id, Instance, InstanceQuery, Operation, Page, Refusal, Result, Right, Task,
    TaskQuery,
};

/// Lists for the [acting user](Engine::as_user). The query narrows, sorts and pages each.
impl Engine {
    /// 待办: their seats, the pooled tasks of their groups, and the same of those they are a proxy for. Tasks that
    /// are held or suspended are left out.
    pub fn to_do(&self, query: TaskQuery) -> Result<Page<Task>> {
        let (user, staff) = (self.acting_user()?, self.staff());
        let with_groups = |mandate: Mandate| staff.groups_of(&mandate.principal).map(|groups| (mandate, groups));
        let acts_for = staff.mandates(user)?.into_iter().map(with_groups).collect::<Result<Vec<_>>>()?;
        self.own_tasks(query.to_do(user, &staff.groups_of(user)?, &acts_for))
    }

    /// 已办: the tasks that they answered, returned or completed, in the order in which they did.
    pub fn done(&self, query: TaskQuery) -> Result<Page<Task>> {
        self.own_tasks(query.done_by(self.acting_user()?))
    }

    /// 我发起的: their requests, running and ended unless the query names a phase.
    pub fn started_by_me(&self, query: InstanceQuery) -> Result<Page<Instance>> {
        self.own_instances(query.started_by(self.acting_user()?))
    }

    /// 抄送我的: their copies.
    pub fn copied_to_me(&self, query: CopyQuery) -> Result<Page<CarbonCopy>> {
        self.search_copies(Right::Participate, query.user(self.acting_user()?))
    }

    /// Lists anyone's copies.
    pub fn copies(&self, query: CopyQuery) -> Result<Page<CarbonCopy>> {
        self.search_copies(Right::Drive, query)
    }

    fn search_copies(&self, right: Right, query: CopyQuery) -> Result<Page<CarbonCopy>> {
        let mut page = self.search(right, query, agendum_store::Queries::copies, |copy| copy.instance.id)?;
        self.veil_endings(page.items.iter_mut().map(|copy| (copy.instance.id, &mut copy.instance.ending)))?;
        Ok(page)
    }

    /// Marks their copy of an instance as read, which the timeline shows. The instance may have ended.
    pub fn mark_read(&self, instance: Id) -> Result<()> {
        self.perform_unkeyed(
            Operation { target: Some(instance), ..Operation::needing(Right::Participate, "mark-read") },
            || {
                let user = self.acting_user()?;
                self.admit_to_tenant(instance)?;
                match self.runtime.store.mark_read(instance, user, self.now().into())? {
                    true => Ok(()),
                    false => Err(Refusal::Missing(format!("copy of instance {instance} for `{user}`")).into()),
                }
            },
        )
    }
}
