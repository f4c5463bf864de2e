//! Stand-ins for an execution, where code runs outside a step.

use std::sync::Arc;

use agendum_core::{Cause, Execution, Result};
use agendum_expr::{self as expr, Context, Object, Text, Value, Variables};
use agendum_model::{Field, Placement};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::call::{Callee, View};
use super::recording::Act;
use super::{Call, Failure, NameKind, Site};
use crate::runtime::Runtime;

/// What a listener would have seen, had it run at once.
#[derive(Clone, Default)]
pub(crate) struct Snapshot {
    pub site: Site,
    variables: Variables,
    fields: Vec<Result<Value>>,
}

impl Snapshot {
    pub(super) fn of(execution: &mut Execution, fields: &[Field]) -> Result<Self> {
        let fields = fields.iter().map(|field| execution.evaluate(&field.value)).collect();
        Ok(Self { site: Site::of(execution), variables: visible(execution)?, fields })
    }

    pub(super) fn answer(&self, act: &Act) -> Result<Option<Value>> {
        match act {
            Act::Get(name) => Ok(self.variables.get(name).cloned()),
            Act::GetAll => Ok(Some(Value::Map(Arc::new(self.variables.clone())))),
            Act::Field(index) => self.fields.get(*index).cloned().transpose(),
            _ => Err(Failure::new(READ_ONLY).0),
        }
    }
}

const READ_ONLY: &str = "code that runs outside a step, such as a deferred listener, cannot change the instance";

/// The stored and the transient variables that can be seen from an execution.
pub(super) fn visible(execution: &mut Execution) -> Result<Variables> {
    let mut variables = execution.variables(Placement::Nearest)?;
    variables.extend(execution.variables(Placement::Transient)?);
    Ok(variables)
}

/// The context of expressions that belong to a definition and not to an instance, and of deferred scripts.
pub(crate) struct Outside<'r> {
    runtime: &'r Arc<Runtime>,
    snapshot: Snapshot,
}

impl<'r> Outside<'r> {
    pub fn new(runtime: &'r Arc<Runtime>, actor: Option<Text>) -> Self {
        Self::at(runtime, Snapshot { site: Site { actor, ..Site::default() }, ..Snapshot::default() })
    }

    pub(super) fn at(runtime: &'r Arc<Runtime>, snapshot: Snapshot) -> Self {
        Self { runtime, snapshot }
    }
}

impl Context for Outside<'_> {
    fn variable(&mut self, name: &str) -> Result<Option<Value>, expr::Error> {
        Ok(self.snapshot.variables.get(name).cloned())
    }

    fn set_variable(&mut self, _: &str, _: Value) -> Result<(), expr::Error> {
        Err(expr::Error::failed(READ_ONLY))
    }

    fn implicit(&mut self, name: &str) -> Option<Value> {
        (name == "authenticatedUserId").then(|| self.snapshot.site.actor.clone().into())
    }

    fn bean(&mut self, name: &str) -> Option<Value> {
        self.runtime.extensions.has_bean(name).then(|| Value::Object(Object::Bean(name.into())))
    }

    fn call(&mut self, object: &Object, method: &str, arguments: &[Value]) -> Result<Value, expr::Error> {
        let Object::Bean(bean) = object else { return Err(expr::Error::failed(READ_ONLY)) };
        let key = || format!("{:032x}", fastrand::u128(..));
        let mut call = Call::new(self.runtime, Callee::named(bean, NameKind::Bean, &key), View::Frozen(&self.snapshot));
        self.runtime.extensions.call_bean(&mut call, method, arguments).map_err(expr::Error::failed)
    }

    fn now(&self) -> Timestamp {
        self.runtime.now()
    }

    fn zone(&self) -> TimeZone {
        self.runtime.settings.zone.clone()
    }
}

/// The fault of code that failed outside a step.
pub(crate) fn expression_fault(code: &str, error: expr::Error) -> agendum_core::Error {
    Cause::Expression { code: code.into(), problem: error.to_string() }.into()
}
