//! Starting and ending instances.

use agendum_expr::{Text, Value};
use agendum_model::{NodeIx, NodeKind};

use super::{At, Op};
use crate::chart::{self, Move};
use crate::element::{call, condition, scope};
use crate::{
    Caller, Cause, Ending, Event, Instance, Link, LocalId, Party, Purpose, Refusal, Result, Role, Start, Step,
};

impl<'a> Step<'a> {
    pub(crate) fn start_instance(&mut self, start: Start, caller: Option<Caller>) -> Result<LocalId> {
        let Start {
            definition: definition_id,
            event,
            tenant,
            business_key,
            name,
            serial,
            department,
            input,
            with_task,
        } = start;
        let definition = self.host.definition(definition_id)?;
        let start_node = event
            .or(definition.initial())
            .ok_or_else(|| Cause::Model(format!("process `{}` has no start event", definition.key())))?;
        let (id, started, starter) = (self.state.next_id(), self.now(), self.occasion.actor.clone());
        let instance = Box::new(Instance {
            definition: definition_id,
            started,
            start_node,
            suspended: false,
            starter: starter.clone(),
            business_key,
            name,
            tenant,
            caller,
            serial,
            department,
            verdict: None,
            urged: None,
            material_change: None,
            is_irreversible: false,
            former_caller: None,
            conclusion: None,
        });
        self.attend_to(definition);
        self.emit(Event::InstanceStarted { id, instance })?;

        let root = self.at(id)?;
        if let NodeKind::Start(event) = &definition[start_node].kind
            && let Some(initiator) = &event.initiator
        {
            self.write(id, initiator.clone(), starter.clone().map_or(Value::Null, Value::Text))?;
        }
        if let Some(user) = starter.filter(|_| root.rules().links_starter) {
            self.link(id, Link { role: Role::Starter, party: Party::User(user) })?;
        }
        scope::create_data(self, root)?;
        self.accept(root.on(start_node), input)?;
        crate::approval::copy_at_start(self, root)?;
        let is_steered = root.is_steered();
        self.plan(root, if is_steered { Op::Steer(Move::Begin { with_task }) } else { Op::Begin(start_node) });
        Ok(id)
    }

    pub(super) fn begin(&mut self, root: At<'a>, start: NodeIx) -> Result<()> {
        let first = self.spawn(root.token, start, Purpose::Flow, root.token)?;
        scope::arm_event_starts(self, root)?;
        condition::note_start_variables(self, root);
        // Through the first token, so that an event subprocess can catch what a listener raises.
        self.guarded(first, |step| step.listen_all(root.on(start).during("start"), &root.node.hooks.start))?;
        if self.is_alive(first.token) && condition::survives_opening(self, root, first)? {
            self.guarded(first, |step| step.arrive(first))?;
        }
        Ok(())
    }

    /// The instance's last token has ended at `last`; a caller goes on.
    pub(crate) fn complete_instance(&mut self, root: At<'a>, ending: Ending, last: Option<NodeIx>) -> Result<()> {
        let caller = self.above(root)?;
        crate::approval::copy_at_end(self, root)?;
        self.release(root, &ending)?;
        self.listen_all(root.on(last.unwrap_or(root.index)).during("end"), &root.node.hooks.end)?;
        if let Some(caller) = caller {
            self.require_active(caller.instance)?;
            call::map_outputs(self, root, caller)?;
        }
        chart::end_strays(self, root)?;
        self.emit(Event::InstanceEnded { instance: root.token, ending, node: last })?;
        caller.map_or(Ok(()), |caller| self.go_on(caller, super::Then::LEAVE))
    }

    pub(crate) fn require_active(&self, instance: LocalId) -> Result<()> {
        match self.instance(instance)?.suspended {
            true => Err(Refusal::Suspended(self.id(instance)).into()),
            false => Ok(()),
        }
    }

    /// Adds a link unless it is there.
    pub(crate) fn link(&mut self, owner: LocalId, link: Link) -> Result<()> {
        let key = (owner, link);
        match self.state.tables().links.contains(&key) {
            true => Ok(()),
            false => self.emit(Event::Linked { owner, link: key.1 }),
        }
    }

    pub(crate) fn unlink(&mut self, owner: LocalId, link: Link) -> Result<()> {
        let key = (owner, link);
        match self.state.tables().links.contains(&key) {
            true => self.emit(Event::Unlinked { owner, link: key.1 }),
            false => Ok(()),
        }
    }

    /// Whoever has to do with a task has to do with its instance.
    pub(crate) fn involve(&mut self, instance: LocalId, user: &Text) -> Result<()> {
        self.link(instance, Link { role: Role::Participant, party: Party::User(user.clone()) })
    }
}
