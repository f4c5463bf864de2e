//! All the code that the host has given the builder.

use std::sync::Arc;

use agendum_core::{Cause, Execution, Next, Notice};
use agendum_expr::{Expression, Object, Text, Value};
use agendum_formats::{NeedKind, Options};
use agendum_model::{Definition, Handler, HandlerKind};
use foldhash::HashMap;
use jiff::Timestamp;

use super::built_in;
use crate::{Behaviour, Call, Engine, Failure, Interceptor, Refusal, Site};

type Bean = dyn Fn(&mut Call, &str, &[Value]) -> Result<Value, Failure> + Send + Sync;
type Members = dyn Fn(&str) -> Result<Option<Vec<Text>>, Failure> + Send + Sync;
type Language = dyn Fn(&str, &mut Call) -> Result<Value, Failure> + Send + Sync;
type Groups = dyn Fn(&str) -> Result<Vec<Text>, Failure> + Send + Sync;
type Transform = dyn Fn(&mut Definition) + Send + Sync;
type Listener = dyn Fn(&Notice, &mut Call) -> Result<(), Failure> + Send + Sync;
type LateListener = dyn Fn(&Notice, &Site, &Engine) + Send + Sync;
type FormType = dyn Fn(&str) -> Result<Value, String> + Send + Sync;
type Calendar = dyn Fn(&Value, Timestamp) -> Result<Timestamp, String> + Send + Sync;

#[derive(Clone, Default)]
pub(crate) struct Extensions {
    pub bindings: HashMap<Text, Binding>,
    pub fallback: Option<Binding>,
    pub beans: HashMap<Text, Arc<Bean>>,
    pub constants: HashMap<Text, Value>,
    pub groups: Option<Arc<Groups>>,
    pub transforms: Vec<Arc<Transform>>,
    pub listeners: Vec<Arc<Listener>>,
    pub late_listeners: Vec<Arc<LateListener>>,
    pub form_types: HashMap<Text, Arc<FormType>>,
    pub directory: Option<Arc<dyn crate::Directory>>,
    /// Becomes the directory once there is a way out.
    #[cfg(feature = "outbound")]
    pub remote_directory: Option<crate::Remote>,
    pub calendars: HashMap<Text, Arc<Calendar>>,
    pub interceptors: Vec<Arc<dyn Interceptor>>,
    pub members: Option<Arc<Members>>,
    pub languages: HashMap<Text, Arc<Language>>,
    pub decision_language: Option<Text>,
    pub node_elements: Vec<Text>,
    pub action_elements: Vec<Text>,
}

/// What a name is bound to.
#[derive(Clone)]
pub(crate) enum Binding {
    Code(Arc<dyn Behaviour>),
    Worker(Text),
    /// A script that cannot be run, and why.
    Broken(String),
}

impl Binding {
    pub fn script(name: &str, language: &str, source: Text) -> Self {
        built_in::script(language, source).map_or_else(
            |reason| Self::Broken(format!("the script bound to `{name}` cannot run: {reason}")),
            Self::Code,
        )
    }

    pub(super) fn run(&self, call: &mut Call) -> agendum_core::Result<Next> {
        super::guarded(|| match self {
            Self::Code(code) if call.is_resuming() => code.resume(call),
            Self::Code(code) => code.enter(call),
            Self::Worker(_) if call.is_resuming() => Ok(Next::Leave),
            Self::Worker(topic) if call.is_task() => Ok(Next::Worker(topic.clone())),
            Self::Worker(_) => {
                Err(Failure::new(format_args!("`{}` is bound to a worker, but only a task can wait", call.name())))
            }
            Self::Broken(reason) => Err(Failure::new(reason)),
        })
    }
}

impl Extensions {
    pub fn validate(&self) -> Result<(), Refusal> {
        self.bindings.values().try_for_each(|binding| match binding {
            Binding::Broken(reason) => Err(Refusal::Invalid(reason.clone())),
            Binding::Code(_) | Binding::Worker(_) => Ok(()),
        })
    }

    /// A name for a listener that the host attaches, which no file would use.
    pub fn unused_name(&self) -> Text {
        format!("listener:{}", self.transforms.len()).into()
    }

    /// What readers must know of the host.
    pub fn reading_options(&self) -> Options {
        Options {
            decision_language: self.decision_language.clone(),
            node_elements: self.node_elements.clone(),
            action_elements: self.action_elements.clone(),
            ..Options::default()
        }
    }

    pub fn has_bean(&self, name: &str) -> bool {
        self.beans.contains_key(name) || self.bindings.contains_key(name)
    }

    pub fn due_by_calendar(&self, calendar: &str, value: &Value, now: Timestamp) -> Option<Result<Timestamp, String>> {
        let due = self.calendars.get(calendar)?;
        Some(super::guarded(|| Ok(due(value, now))).unwrap_or_else(|panic| Err(panic.to_string())))
    }

    /// Whether a name has code of its own, as far as can be told without running anything.
    pub fn provides(&self, name: &str, kind: &NeedKind) -> bool {
        let is_bound = |name: &str| self.bindings.contains_key(name);
        match kind {
            NeedKind::Bean => self.beans.contains_key(name) || self.constants.contains_key(name),
            NeedKind::Class => is_bound(name),
            NeedKind::Script { language, .. } => is_bound(name) || self.languages.contains_key(language),
            NeedKind::Type => is_bound(name) || built_in::TASK_TYPES.contains(&name),
            NeedKind::Delegate => {
                is_bound(name) || Expression::parse(name).is_ok_and(|yields| yields.as_name().is_some_and(is_bound))
            }
        }
    }

    /// The code for a handler: by its name as written, by the bean that it yields, built in, or else the fallback.
    pub(super) fn resolve(&self, handler: &Handler, execution: &mut Execution) -> agendum_core::Result<&Binding> {
        if let Some(binding) = self.bindings.get(&handler.name) {
            return Ok(binding);
        }
        let found = match &handler.kind {
            HandlerKind::Class | HandlerKind::Optional => None,
            HandlerKind::Type => built_in::task_type(&handler.name),
            HandlerKind::Delegate(expression) => self.yielded(expression, execution)?,
        };
        found.or(self.fallback.as_ref()).ok_or_else(|| Cause::Unbound(handler.name.clone()).into())
    }

    fn yielded(&self, expression: &Expression, execution: &mut Execution) -> agendum_core::Result<Option<&Binding>> {
        if let Some(name) = expression.as_name() {
            return Ok(self.bindings.get(name));
        }
        match execution.evaluate_expression(expression) {
            Ok(Value::Object(Object::Bean(name))) => Ok(self.bindings.get(&name)),
            Ok(_) => Ok(None),
            Err(agendum_core::Error::Fault(fault))
                if self.fallback.is_some() || matches!(fault.cause, Cause::UnknownName { .. }) =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }

    pub(super) fn call_bean(&self, call: &mut Call, method: &str, arguments: &[Value]) -> agendum_core::Result<Value> {
        let bean =
            self.beans.get(call.name()).ok_or_else(|| Cause::Unbound(format!("{}.{method}", call.name()).into()))?;
        super::guarded(|| bean(call, method, arguments))
    }
}
