//! Binding the host's code to the names in files, and to the engine's events.

use std::sync::Arc;

use agendum_core::Notice;
use agendum_expr::{Text, Value};
use agendum_model::Definition;
use jiff::Timestamp;

use super::Builder;
use crate::host::Binding;
use crate::{Behaviour, Call, Engine, Failure, Interceptor, Result, Site};

/// Host code.
///
/// A name to bind is one of these:
///
/// | Name | Stands for |
/// |---|---|
/// | `com.example.Notify` | a class |
/// | `${notify}` or `notify` | a delegate expression, as written or by the bean that it yields |
/// | `mail` | a type of task |
/// | `script:PROCESS/ELEMENT` | a script that the engine cannot run itself |
/// | `node:PROCESS/ELEMENT` | a node, whose own behaviour is replaced |
impl Builder {
    /// Binds a name to a closure, for service tasks and listeners alike.
    pub fn bind<F>(self, name: impl Into<Text>, handler: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.bind_behaviour(name, crate::host::Plain(handler))
    }

    /// Binds a name to code that can also wait, resume and choose the flow.
    pub fn bind_behaviour(mut self, name: impl Into<Text>, behaviour: impl Behaviour) -> Self {
        self.extensions.bindings.insert(name.into(), Binding::Code(Arc::new(behaviour)));
        self
    }

    /// Binds a name to a script in `groovy`, `juel` or `javascript`. One that cannot be run fails the opening.
    pub fn bind_script(mut self, name: impl Into<Text>, language: &str, source: impl Into<Text>) -> Self {
        let name = name.into();
        let binding = Binding::script(&name, language, source.into());
        self.extensions.bindings.insert(name, binding);
        self
    }

    /// Makes the service tasks that use a name wait for a [worker](Engine::worker) on a topic.
    pub fn bind_worker(mut self, name: impl Into<Text>, topic: impl Into<Text>) -> Self {
        self.extensions.bindings.insert(name.into(), Binding::Worker(topic.into()));
        self
    }

    /// Handles every class, delegate expression, task type and script that nothing else does.
    pub fn fallback<F>(mut self, handler: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.extensions.fallback = Some(Binding::Code(Arc::new(crate::host::Plain(handler))));
        self
    }

    /// Lets expressions and scripts call `name.method(arguments)`. Reading `name.size` calls `getSize`.
    pub fn bean<F>(mut self, name: impl Into<Text>, methods: F) -> Self
    where
        F: Fn(&mut Call, &str, &[Value]) -> Result<Value, Failure> + Send + Sync + 'static,
    {
        self.extensions.beans.insert(name.into(), Arc::new(methods));
        self
    }

    /// Gives `${name}` a value in every instance that has no variable of that name.
    pub fn constant(mut self, name: impl Into<Text>, value: impl Into<Value>) -> Self {
        self.extensions.constants.insert(name.into(), value.into());
        self
    }

    /// Tells `currentUserGroups()` the groups of a user.
    pub fn groups(mut self, of_user: impl Fn(&str) -> Result<Vec<Text>, Failure> + Send + Sync + 'static) -> Self {
        self.extensions.groups = Some(Arc::new(of_user));
        self
    }

    /// Listens to the `start` and `end` of every node, and the `take` of every flow.
    pub fn execution_listener<F>(self, listener: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        let name = self.extensions.unused_name();
        self.bind(&name, listener).transform(move |process| crate::catalogue::listen_to_executions(process, &name))
    }

    /// Listens to all events of every user task.
    pub fn task_listener<F>(self, listener: F) -> Self
    where
        F: Fn(&mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        let name = self.extensions.unused_name();
        self.bind(&name, listener).transform(move |process| crate::catalogue::listen_to_tasks(process, &name))
    }

    /// Changes each definition whenever it is compiled. History refers to nodes and flows by their indexes, so a
    /// transform must leave those where they are.
    pub fn transform(mut self, transform: impl Fn(&mut Definition) + Send + Sync + 'static) -> Self {
        self.extensions.transforms.push(Arc::new(transform));
        self
    }

    /// Listens to engine events inside their command, which fails if the listener does.
    pub fn on_event<F>(mut self, listener: F) -> Self
    where
        F: Fn(&Notice, &mut Call) -> Result<(), Failure> + Send + Sync + 'static,
    {
        self.extensions.listeners.push(Arc::new(listener));
        self
    }

    /// Listens to engine events once their command is on disk. A crash can lose these; the [feed](Engine::feed)
    /// loses nothing.
    pub fn after_commit(mut self, listener: impl Fn(&Notice, &Site, &Engine) + Send + Sync + 'static) -> Self {
        self.extensions.late_listeners.push(Arc::new(listener));
        self
    }

    /// Adds a type of form field. The closure converts the submitted text, or says what is wrong with it.
    pub fn form_type<F>(mut self, name: impl Into<Text>, convert: F) -> Self
    where
        F: Fn(&str) -> Result<Value, String> + Send + Sync + 'static,
    {
        self.extensions.form_types.insert(name.into(), Arc::new(convert));
        self
    }

    /// Adds a calendar for `businessCalendarName`. From a timer's value and the time now, it says when that is due.
    pub fn calendar<F>(mut self, name: impl Into<Text>, due: F) -> Self
    where
        F: Fn(&Value, Timestamp) -> Result<Timestamp, String> + Send + Sync + 'static,
    {
        self.extensions.calendars.insert(name.into(), Arc::new(due));
        self
    }

    /// Finds approvers, groups and administrators here, and not in the built-in directory. Proxies and the working
    /// calendar are still kept in the database.
    pub fn directory(mut self, directory: impl crate::Directory) -> Self {
        self.extensions.directory = Some(Arc::new(directory));
        self
    }

    /// Tells light flows which of their actors are groups. The closure gives a group's members, and `None` for a user.
    /// By default the [directory](Self::directory) is asked.
    pub fn members<F>(mut self, members: F) -> Self
    where
        F: Fn(&str) -> Result<Option<Vec<Text>>, Failure> + Send + Sync + 'static,
    {
        self.extensions.members = Some(Arc::new(members));
        self
    }

    /// Adds a language, which a light flow names in `exprLanguage`. The closure evaluates a text in it.
    pub fn language<F>(mut self, name: &str, evaluate: F) -> Self
    where
        F: Fn(&str, &mut Call) -> Result<Value, Failure> + Send + Sync + 'static,
    {
        self.extensions.languages.insert(name.to_lowercase().into(), Arc::new(evaluate));
        self
    }

    /// Reads the decisions of all light flows that name no language in this [one](Self::language).
    pub fn decision_language(mut self, name: impl Into<Text>) -> Self {
        self.extensions.decision_language = Some(name.into());
        self
    }

    /// Wraps every call that changes something, and every job. The first one added is the outermost.
    pub fn interceptor(mut self, interceptor: impl Interceptor) -> Self {
        self.extensions.interceptors.push(Arc::new(interceptor));
        self
    }
}
