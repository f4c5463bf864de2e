//! All the code that the host has given the builder.

use std::borrow::Cow;
use std::sync::Arc;

use agendum_core::{Cause, Execution, Next, Notice};
use agendum_expr::{Expression, Object, Text, Value};
use agendum_formats::{NeedKind, Options};
use agendum_model::{Definition, Handler, HandlerKind, Placement};
use foldhash::HashMap;
use jiff::Timestamp;

use super::application::{Delegate, Register};
use super::built_in;
use crate::runtime::Awaiting;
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
    /// Each engine makes its own.
    pub applications: Arc<Register>,
    pub awaiting: Awaiting,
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
        let is_own = self.beans.contains_key(name) || self.bindings.contains_key(name);
        is_own || self.applications.has_bean(name) && !self.constants.contains_key(name)
    }

    pub fn due_by_calendar(&self, calendar: &str, value: &Value, now: Timestamp) -> Option<Result<Timestamp, String>> {
        let due = self.calendars.get(calendar)?;
        Some(super::guarded(|| Ok(due(value, now))).unwrap_or_else(|panic| Err(panic.to_string())))
    }

    /// Whether a name has code of its own, as far as can be told without running anything.
    pub fn provides(&self, name: &str, kind: &NeedKind) -> bool {
        let is_bound = |name: &str| self.bindings.contains_key(name);
        match kind {
            _ if self.applications.provides(name, kind) => true,
            NeedKind::Bean => self.beans.contains_key(name) || self.constants.contains_key(name),
            NeedKind::Class => is_bound(name),
            NeedKind::Script { language, .. } => is_bound(name) || self.languages.contains_key(language),
            NeedKind::Type => is_bound(name) || built_in::TASK_TYPES.contains(&name),
            NeedKind::Delegate => {
                is_bound(name) || Expression::parse(name).is_ok_and(|yields| yields.as_name().is_some_and(is_bound))
            }
        }
    }

    /// The code for a handler: by its name as written, by the bean that it yields, built in, in an application, or
    /// else the fallback.
    pub(super) fn resolve(&self, handler: &Handler, at: &mut Execution) -> agendum_core::Result<Cow<'_, Binding>> {
        if let Some(binding) = self.bindings.get(&handler.name) {
            return Ok(Cow::Borrowed(binding));
        }
        let found = match &handler.kind {
            HandlerKind::Optional => None,
            HandlerKind::Class => self.in_application(&handler.name, None, at),
            HandlerKind::Type => built_in::task_type(&handler.name).map(Cow::Borrowed),
            HandlerKind::Delegate(expression) => match self.yielded(expression, at)? {
                Value::Object(Object::Bean(name)) if let Some(bound) = self.bindings.get(&name) => {
                    Some(Cow::Borrowed(bound))
                }
                Value::Opaque(object) => self.in_application(&object.class.clone(), Some(Value::Opaque(object)), at),
                bean @ Value::Object(Object::Bean(_)) => self.in_application("", Some(bean), at),
                _ => None,
            },
        };
        found.or(self.fallback.as_ref().map(Cow::Borrowed)).ok_or_else(|| Cause::Unbound(handler.name.clone()).into())
    }

    /// Null if it yields nothing that could be code.
    fn yielded(&self, expression: &Expression, execution: &mut Execution) -> agendum_core::Result<Value> {
        if let Some(name) = expression.as_name() {
            let is_bean = self.bindings.contains_key(name) || self.applications.has_bean(name);
            return Ok(match is_bean || !self.applications.has_any() {
                true => Value::Object(Object::Bean(name.into())),
                false => execution.get(name, Placement::Nearest)?.unwrap_or_default(),
            });
        }
        match execution.evaluate_expression(expression) {
            Err(agendum_core::Error::Fault(fault))
                if self.fallback.is_some() || matches!(fault.cause, Cause::UnknownName { .. }) =>
            {
                Ok(Value::Null)
            }
            yielded => yielded,
        }
    }

    fn in_application(&self, class: &str, target: Option<Value>, at: &Execution) -> Option<Cow<'_, Binding>> {
        let tenant = at.instance().ok()?.tenant.as_deref();
        let application = match &target {
            Some(Value::Object(Object::Bean(name))) => self.applications.owner_of(tenant, name),
            _ => self.applications.choose(tenant, class, |_| true),
        }?;
        Some(Cow::Owned(Binding::Code(Arc::new(Delegate { application, target }))))
    }

    pub(super) fn call_bean(&self, call: &mut Call, method: &str, arguments: &[Value]) -> agendum_core::Result<Value> {
        if let Some(bean) = self.beans.get(call.name()) {
            return super::guarded(|| bean(call, method, arguments));
        }
        let owner = self.applications.owner_of(call.site().tenant.as_deref(), call.name());
        let owner = owner.ok_or_else(|| Cause::Unbound(format!("{}.{method}", call.name()).into()))?;
        let operands = [Value::Object(Object::Bean(call.name().into()))].into_iter().chain(arguments.iter().cloned());
        super::guarded(|| owner.invoke(call, method, operands.collect()))
    }
}
