//! What the core asks of its host.

use std::sync::Arc;

use agendum_core::{Cause, DefinitionId, Duty, Execution, Host, Invocation, LocalId, Next, Notice, Result};
use agendum_expr::{Opaque, Outcome, Text, Value};
use agendum_model::{Definition, ForeignScript, HandlerKind, Timing};
use jiff::Timestamp;

use super::Liaison;
use crate::catalogue::Lookup;
use crate::host::call::{Callee, View};
use crate::host::snapshot::Snapshot;
use crate::host::{Call, Deferred, NameKind, deferred, guarded};
use crate::runtime::Setback;
use crate::{Error, Refusal};

impl Host for Liaison<'_> {
    fn definition(&self, id: DefinitionId) -> Result<&Definition> {
        self.compiled(id).map(|compiled| &*compiled.definition).map_err(|error| self.abort(error))
    }

    fn definition_name(&self, id: DefinitionId) -> Result<Text> {
        self.compiled(id).map(|compiled| compiled.long_id(id)).map_err(|error| self.abort(error))
    }

    fn callee(&self, callee: &agendum_core::Callee) -> Result<DefinitionId> {
        let beside = |id| self.compiled(id).map(|compiled| compiled.deployment);
        let lookups = Lookup::for_callee(callee, beside).map_err(|error| self.abort(error))?;
        let problem = match self.runtime().choose(&lookups, &mut self.choices.borrow_mut()) {
            Ok(chosen) => return Ok(chosen.id),
            Err(Error::Refused(Refusal::Missing(_))) => "is not deployed",
            Err(Error::Refused(Refusal::DefinitionSuspended(_))) => "is suspended",
            Err(error) => return Err(self.abort(error)),
        };
        Err(Cause::Callee(format!("`{}` {problem}", callee.target)).into())
    }

    fn large_value(&self, id: LocalId) -> Result<Value> {
        let value = match self.given.large.get(&id) {
            Some(value) => value.clone(),
            None => self.runtime().store.large_value(self.given.family, id).map_err(|error| self.abort(error))?,
        };
        self.large.borrow_mut().insert(id, value.clone());
        Ok(value)
    }

    fn journal(&self) -> Result<Vec<agendum_core::Entry>> {
        let journal = self.runtime().store.journal(self.given.family, 0).map_err(|error| self.abort(error))?;
        // Another engine may have erased it.
        if journal.len() as u64 >= self.given.revision { Ok(journal) } else { Err(self.abort(Setback::Behind)) }
    }

    fn people(&self) -> &dyn agendum_core::approval::People {
        self
    }

    fn invoke(&self, invocation: &Invocation<'_>, execution: &mut Execution<'_, '_>) -> Result<Next> {
        let &Invocation { handler, duty, occurrence, .. } = invocation;
        if matches!(handler.kind, HandlerKind::Optional)
            && !self.runtime().extensions.bindings.contains_key(&handler.name)
        {
            return Ok(Next::Leave);
        }
        self.call_out(execution)?;
        let binding = self.runtime().extensions.resolve(handler, execution)?;
        let node = &execution.node().id;
        let key = || self.keys.key("handler", occurrence, node, &handler.name);
        if handler.timing != Timing::Now {
            let snapshot = Snapshot::of(execution, &handler.fields)?;
            let listener =
                deferred::Listener { binding: binding.into_owned(), handler: handler.clone(), snapshot, key: key() };
            self.deferred.borrow_mut().push(Deferred::Listener(Box::new(listener)));
            return Ok(Next::Leave);
        }
        let view = View::Live(execution, self);
        let mut call = Call::new(self.runtime(), Callee::handler(handler, duty, &key), view);
        match (duty, self.given.turn) {
            (Duty::AsyncTask, Some(turn)) => self.run_aside(&binding, turn, call),
            _ => {
                let (next, result) = (binding.run(&mut call), call.result);
                execution.answer(result);
                next
            }
        }
    }

    fn run_script(&self, script: &ForeignScript, execution: &mut Execution<'_, '_>) -> Result<Outcome> {
        self.run_foreign(script, execution)
    }

    fn members_of(&self, group: &str) -> Result<Option<Vec<Text>>> {
        guarded(|| match &self.runtime().extensions.members {
            Some(members) => members(group),
            None => self.explained(self.staff.as_group(group)).map_err(crate::Failure::new),
        })
    }

    fn has_bean(&self, name: &str) -> bool {
        self.runtime().extensions.has_bean(name)
    }

    fn call_bean(&self, bean: &str, method: &str, arguments: &[Value], from: &mut Execution<'_, '_>) -> Result<Value> {
        self.call_out(from)?;
        self.call(bean, NameKind::Bean, from, |call| self.runtime().extensions.call_bean(call, method, arguments))
    }

    fn call_opaque(&self, object: &Arc<Opaque>, method: &str, given: &[Value], from: &mut Execution) -> Result<Value> {
        let (class, applications) = (&object.class, &self.runtime().extensions.applications);
        let application = applications.choose(from.instance()?.tenant.as_deref(), class, |_| true);
        let application = application.ok_or_else(|| Cause::Unbound(format!("{class}.{method}").into()))?;
        let operands = [Value::Opaque(object.clone())].into_iter().chain(given.iter().cloned()).collect();
        self.call_out(from)?;
        self.call(class, NameKind::Bean, from, |call| guarded(|| application.invoke(call, method, operands)))
    }

    fn latest(&self, object: Arc<Opaque>) -> Arc<Opaque> {
        self.successors.latest(object)
    }

    fn constant(&self, name: &str) -> Option<Value> {
        self.runtime().extensions.constants.get(name).cloned()
    }

    fn groups(&self, user: &str) -> Option<Result<Vec<Text>, String>> {
        let Some(groups) = &self.runtime().extensions.groups else { return Some(self.people().groups_of(user)) };
        Some(guarded(|| groups(user)).map_err(|failure| failure.to_string()))
    }

    fn random(&self) -> Result<u128, String> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| error.to_string())?;
        Ok(u128::from_be_bytes(bytes))
    }

    fn convert_field(&self, kind: &str, text: &str) -> Option<Result<Value, String>> {
        let convert = self.runtime().extensions.form_types.get(kind)?;
        Some(guarded(|| Ok(convert(text))).unwrap_or_else(|panic| Err(panic.to_string())))
    }

    fn due_by_calendar(&self, calendar: &str, value: &Value, now: Timestamp) -> Option<Result<Timestamp, String>> {
        self.runtime().extensions.due_by_calendar(calendar, value, now)
    }

    fn is_listening(&self) -> bool {
        let extensions = &self.runtime().extensions;
        !extensions.listeners.is_empty()
            || !extensions.late_listeners.is_empty()
            || extensions.applications.is_listening()
    }

    fn notice(&self, notice: &Notice, execution: &mut Execution<'_, '_>) -> Result<()> {
        let extensions = &self.runtime().extensions;
        if !extensions.late_listeners.is_empty() {
            self.deferred.borrow_mut().push(Deferred::Notice(notice.clone(), crate::Site::of(execution).into()));
        }
        extensions.listeners.iter().try_for_each(|listener| {
            self.confirm()?;
            self.call(notice.kind.name(), NameKind::Listener, execution, |call| guarded(|| listener(notice, call)))
        })?;
        let (kind, tenant) = (notice.kind.name(), execution.instance().ok().and_then(|it| it.tenant.as_deref()));
        let hearing = extensions.applications.all(tenant, |it| it.events.contains(kind) || it.events.contains("*"));
        hearing.iter().try_for_each(|application| {
            self.confirm()?;
            self.call(kind, NameKind::Listener, execution, |call| guarded(|| application.tell(call, notice)))
        })
    }
}
