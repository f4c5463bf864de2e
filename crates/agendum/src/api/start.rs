//! Starting instances.

use agendum_core::{Command, DefinitionId, Input, LocalId, TaskAction};
use agendum_expr::{Text, Variables};
use agendum_model::phrase;

use crate::catalogue::{Chosen, Lookup};
use crate::host::Outside;
use crate::runtime::{Fingerprint, Keyed, Stage, Target};
use crate::{Engine, Operation, Progress, Result, Right, StateRefusal};

/// A request to start an instance. A `&str` is one by key, with no data.
#[derive(Clone, Debug)]
#[must_use]
pub struct Start {
    process: Process,
    tenant: Option<Text>,
    falls_back: bool,
    business_key: Option<Text>,
    name: Option<Text>,
    department: Option<Text>,
    input: Input,
    with_task: bool,
    submits: bool,
}

#[derive(Clone, Debug)]
enum Process {
    Key(Text),
    Id(DefinitionId),
    Message(Text),
}

impl Start {
    /// The latest version of the process with this key.
    pub fn key(key: impl Into<Text>) -> Self {
        Self::of(Process::Key(key.into()))
    }

    /// One version of a process.
    pub fn definition(id: DefinitionId) -> Self {
        Self::of(Process::Id(id))
    }

    /// The process that has a start event for this message.
    pub fn message(name: impl Into<Text>) -> Self {
        Self::of(Process::Message(name.into()))
    }

    fn of(process: Process) -> Self {
        let input = Input::default();
        Self {
            process,
            tenant: None,
            falls_back: false,
            business_key: None,
            name: None,
            department: None,
            input,
            submits: false,
            with_task: false,
        }
    }

    /// Looks for the process in this tenant, and not among those without one.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        Self { tenant: self::tenant(tenant), ..self }
    }

    /// If the tenant has no such process, takes the one without a tenant. The instance still belongs to the tenant.
    pub fn or_default_tenant(self) -> Self {
        Self { falls_back: true, ..self }
    }

    /// Ties the instance to a record of yours. Business keys need not be unique.
    pub fn business_key(self, key: impl Into<Text>) -> Self {
        Self { business_key: Some(key.into()), ..self }
    }

    /// Names the instance.
    pub fn name(self, name: impl Into<Text>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Says which department the starter acts for. One who is in several must, if approvers are found by it.
    pub fn department(self, department: impl Into<Text>) -> Self {
        Self { department: Some(department.into()), ..self }
    }

    /// Sets process variables.
    pub fn variables(mut self, variables: Variables) -> Self {
        self.input.variables = variables;
        self
    }

    /// Sets variables that are seen only until the instance first waits.
    pub fn transient(mut self, variables: Variables) -> Self {
        self.input.transient = variables;
        self
    }

    /// Submits the start form: its fields by id, as typed.
    pub fn form(mut self, values: impl IntoIterator<Item = (impl Into<Text>, impl Into<Text>)>) -> Self {
        self.input.form = Some(super::forms::typed(values));
        self
    }

    /// Also creates the task of a jPDL start-state, for the acting user. Completing it signals the instance.
    pub fn with_task(self) -> Self {
        Self { with_task: true, ..self }
    }

    /// Also completes the first task, as the acting user: in approval flows, that is the application itself.
    pub fn and_submit(self) -> Self {
        Self { submits: true, ..self }
    }

    /// Where to look for its definition, in order.
    pub(crate) fn lookups(&self) -> Vec<Lookup> {
        let fallback = self.falls_back.then(|| self.lookup(None));
        [self.lookup(self.tenant.clone())].into_iter().chain(fallback).collect()
    }

    pub(crate) fn command(&self, chosen: Chosen) -> Command {
        Command::Start(Box::new(agendum_core::Start {
            definition: chosen.id,
            event: chosen.event,
            tenant: chosen.tenant.or_else(|| self.tenant.clone()),
            business_key: self.business_key.clone(),
            name: self.name.clone(),
            serial: None,
            department: self.department.clone(),
            input: self.input.clone(),
            with_task: self.with_task,
        }))
    }

    fn lookup(&self, tenant: Option<Text>) -> Lookup {
        match &self.process {
            Process::Key(key) => Lookup::latest(key.clone(), tenant),
            Process::Id(id) => Lookup::Id(*id),
            Process::Message(name) => Lookup::Message { name: name.clone(), tenant },
        }
    }

    pub(super) fn describe(&self, print: Fingerprint) -> Fingerprint {
        let print = match &self.process {
            Process::Key(key) => print.with(("key", key)),
            Process::Id(id) => print.with(("id", id.0)),
            Process::Message(name) => print.with(("message", name)),
        };
        let flags = [(self.with_task, "with-task"), (self.submits, "submit")];
        let print = flags.into_iter().filter(|(is_set, _)| *is_set).fold(print, |print, (_, flag)| print.with(flag));
        let print = self.department.iter().fold(print, |print, department| print.with(("department", department)));
        print.with((&self.tenant, self.falls_back, &self.business_key, &self.name)).input(&self.input)
    }
}

impl From<&str> for Start {
    fn from(key: &str) -> Self {
        Self::key(key)
    }
}

/// The empty tenant is none.
pub(super) fn tenant(name: impl Into<Text>) -> Option<Text> {
    Some(name.into()).filter(|name| !name.is_empty())
}

impl Engine {
    /// Starts an instance, and runs it until it waits or ends.
    pub fn start(&self, start: impl Into<Start>) -> Result<Progress> {
        self.start_then(start.into(), |_| Ok(()))
    }

    /// `look` sees what the step has done, before it is committed.
    pub(super) fn start_then(&self, start: Start, mut look: impl FnMut(&mut Stage) -> Result<()>) -> Result<Progress> {
        let start = self.admit_start(start)?;
        let subject = match &start.process {
            Process::Key(name) | Process::Message(name) => Some(name.as_str()),
            Process::Id(_) => None,
        };
        let operation = Operation { subject, ..Operation::needing(Right::Participate, "start") };
        self.perform(operation, |print| start.describe(print), |key| self.run_start(key, &start, &mut look))
    }

    /// Keeps a start within the caller's tenant.
    pub(crate) fn admit_start(&self, start: Start) -> Result<Start> {
        if self.confinement().is_none() {
            return Ok(start);
        }
        self.require(Right::Participate)?;
        if let Process::Id(id) = start.process {
            self.admit_to_definition(id)?;
        }
        Ok(Start { tenant: self.tenant_for(start.tenant.as_deref())?, falls_back: false, ..start })
    }

    pub(super) fn run_start(
        &self,
        key: Option<&Keyed>,
        start: &Start,
        mut look: impl FnMut(&mut Stage) -> Result<()>,
    ) -> Result<Progress> {
        let lookups = start.lookups();
        self.runtime.execute(self.order(key, Target::New, |stage| {
            let chosen = stage.choose(&lookups)?;
            if let Some(starter) = &self.actor {
                if let Some(person) = self.permit().filter(|permit| !permit.has(Right::Drive)) {
                    self.require_offered(starter, &chosen, stage)?;
                    let (compiled, outside) =
                        (self.runtime.compiled(chosen.id)?, &mut Outside::new(&self.runtime, None));
                    person.admit_starting(starter, &start.input, (&compiled, chosen.event), outside)?;
                }
                stage.admit_starter(chosen.id, starter, start.department.as_deref())?;
            }
            stage.run(start.command(chosen))?;
            if start.submits
                && let Some(first) = stage.state().tables().tasks.iter().map(|(id, _)| *id).min()
            {
                stage.run(Command::Task(first, TaskAction::Complete(Input::default())))?;
            }
            look(stage)?;
            Ok(Progress::of(LocalId::ROOT, stage.state()))
        }))
    }

    /// An earlier version is offered to nobody, since it may lack an approval that has been added since.
    fn require_offered(&self, starter: &Text, chosen: &Chosen, stage: &Stage) -> Result<()> {
        let problem = if !self.may_start(starter, chosen.id)? {
            phrase!("not-offered", "this process is not offered to `{user}`", user = starter)
        } else if stage.choose(&[Lookup::latest(chosen.key.clone(), chosen.tenant.clone())])?.id != chosen.id {
            phrase!("later-version", "process `{process}` has a later version; start that one", process = chosen.key)
        } else {
            return Ok(());
        };
        Err(StateRefusal::Forbidden(problem.into()).into())
    }
}
