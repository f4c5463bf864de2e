//! What tells one request from another, and one call of a handler from another.
//!
//! Fingerprints outlive a release, in the database and in other systems. So the names and the order here never
//! change, and a field that is added later counts only where it is set.

use std::convert::Infallible;
use std::fmt;

use agendum_core::{
    AddedAction, BusinessError, Command, Element, Id, Input, InstanceAction, JobAction, LocalId, Start, Steering,
    TaskAction, WorkerAction,
};
use agendum_expr::{Value, Variables};
use agendum_model::Placement;
use minicbor::Encode;

/// A 128-bit FNV-1a hash of a sequence of CBOR items. The order of variables does not count.
#[derive(Clone, Copy)]
pub(crate) struct Fingerprint(u128);

impl Fingerprint {
    const BASIS: u128 = 0x6c62272e07bb014262b821756295c58d;
    const PRIME: u128 = 0x0000000001000000000000000000013b;

    pub fn new() -> Self {
        Self(Self::BASIS)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        self.0.to_be_bytes().into()
    }

    pub fn with(mut self, part: impl Encode<()>) -> Self {
        // Only a value that cannot be stored fails to encode, and `value` passes on none.
        _ = minicbor::encode(part, &mut self);
        self
    }

    pub fn id(self, id: Option<Id>) -> Self {
        self.with(id.map(|id| (id.family.0, id.local.0)))
    }

    pub fn variables(self, variables: &Variables) -> Self {
        let mut entries: Vec<_> = variables.iter().collect();
        entries.sort_by_key(|(name, _)| *name);
        let print = self.with(("map", entries.len()));
        entries.into_iter().fold(print, |print, (name, value)| print.with(name).value(value))
    }

    fn value(self, value: &Value) -> Self {
        match value {
            Value::Map(entries) => self.variables(entries),
            Value::List(items) => items.iter().fold(self.with(("list", items.len())), Self::value),
            _ if value.storable().is_err() => self.with(("transient", value.to_string())),
            _ => self.with(value),
        }
    }

    pub fn input(self, Input { variables, local, transient, form, flow }: &Input) -> Self {
        let mut form = form.clone();
        form.iter_mut().for_each(|fields| fields.sort());
        let print = self.variables(variables).variables(local).variables(transient).with(form);
        flow.iter().fold(print, |print, flow| print.with(("flow", flow)))
    }

    pub fn commands(self, commands: &[Command]) -> Self {
        commands.iter().fold(self, Self::command)
    }

    fn command(self, command: &Command) -> Self {
        let numbers = |ids: &[LocalId]| ids.iter().map(|id| id.0).collect::<Vec<_>>();
        match command {
            Command::Start(start) => {
                let Start { definition, event, tenant, business_key, name, serial, department, input, with_task } =
                    &**start;
                let print = if *with_task { self.with("with-task") } else { self };
                let print =
                    if serial.is_some() || department.is_some() { print.with((serial, department)) } else { print };
                print.with(("start", definition.0, event.map(|node| node.0), tenant, business_key, name)).input(input)
            }
            Command::Instance(id, action) => self.with(("instance", id.0)).instance_action(action),
            Command::Task(id, action) => self.with(("task", id.0)).task_action(action),
            Command::Job(id, action) => self.with(("job", id.0)).job_action(action),
            Command::Worker(id, worker, action) => self.with(("worker", id.0, worker)).worker_action(action),
            Command::Trigger(id, input) => self.with(("trigger", id.0)).input(input),
            Command::Message(id, input) => self.with(("message", id.0)).input(input),
            Command::Signal(ids, payload) => self.with(("signal", numbers(ids))).variables(payload),
            Command::SignalLater(ids, payload) => self.with(("signal-later", numbers(ids))).variables(payload),
            Command::SetVariables(id, variables, at) => self.with(("set", id.0, place(*at))).variables(variables),
            Command::RemoveVariables(id, names, at) => self.with(("remove", id.0, place(*at), names)),
            Command::Link(id, link) => self.with(("link", id.0, link)),
            Command::Unlink(id, link) => self.with(("unlink", id.0, link)),
            Command::Comment { on, text, kind } => self.with(("comment", on.0, text, kind)),
            Command::Attach(on, enclosure) => {
                let bytes = enclosure.bytes.clone().map_or(Value::Null, Value::Bytes);
                self.with(("attach", on.0, &enclosure.label)).value(&bytes)
            }
            Command::Retract { on, id } => self.with(("retract", on.0, id.0)),
            Command::StartAdHoc(id, node, locals) if locals.is_empty() => self.with(("start-ad-hoc", id.0, node)),
            Command::StartAdHoc(id, node, locals) => self.with(("start-ad-hoc", id.0, node)).variables(locals),
            Command::Steer(id, steering) => self.with(("steer", id.0)).steering(steering),
            Command::Approval(id, request) => self.with(("approval", id.0)).approval(request),
            Command::Repair(id, repair) => self.with(("repair", id.0)).repair(repair),
            Command::CompleteAdHoc(id) => self.with(("complete-ad-hoc", id.0)),
        }
    }

    pub fn repair(self, repair: &agendum_core::repair::Repair) -> Self {
        self.with((&repair.remedy, &repair.reason)).variables(&repair.variables)
    }

    fn approval(self, request: &agendum_core::approval::Request) -> Self {
        use agendum_core::approval::Operation::*;
        let print = self.with((request.operation.kind(), &request.comment)).input(&request.input);
        let print = request.attachments.iter().fold(print, |print, file| {
            print.with((&file.name, &file.media_type)).value(&Value::Bytes(file.bytes.clone()))
        });
        match &request.operation {
            Approve | Reject | Abstain | Resubmit | Resolve | Cancel | Recall | Urge => print,
            Return { to, mode } => print.with((to.name(), mode.map(|mode| mode.name()))),
            AddSign { users, position, mode } => print.with((users, position, mode)),
            Transfer(user) | Delegate(user) => print.with(user),
            Withdraw(node) => print.with(node),
            RemoveSign { node, user } => print.with((node, user)),
            Copy(users) => print.with(users),
            Assign { node, users } => print.with((node, users)),
        }
    }

    fn steering(self, steering: &Steering) -> Self {
        match steering {
            Steering::Leave(flow) => self.with(("leave", flow)),
            Steering::Signal(flow) => self.with(("signal", flow)),
            Steering::Branch { name, flow, locals } => self.with(("branch", name, flow)).variables(locals),
            Steering::End => self.with("end"),
            Steering::Fire(event) => self.with(("fire", event)),
            Steering::CreateTask { name, actor } => self.with(("create-task", name, actor)),
            Steering::BeginTask => self.with("begin-task"),
            Steering::CancelTask => self.with("cancel-task"),
            Steering::Substitute(actor) => self.with(("substitute", actor)),
            Steering::AddAction(added) => self.with("add-action").added_action(added),
            Steering::RemoveAction(added) => self.with("remove-action").added_action(added),
            Steering::Reach(milestone) => self.with(("reach", milestone)),
            Steering::Keep(module, value) => self.with(("keep", module)).value(value),
        }
    }

    fn added_action(self, AddedAction { on, event, action }: &AddedAction) -> Self {
        let print = self.with((event, action));
        match on {
            Element::Process => print.with("process"),
            Element::Node(id) => print.with(("node", id)),
            Element::Flow(source, name) => print.with(("flow", source, name)),
            Element::Task(name) => print.with(("task", name)),
        }
    }

    fn instance_action(self, action: &InstanceAction) -> Self {
        match action {
            InstanceAction::Change(change) => self.with(("change", change)),
            InstanceAction::Cancel(reason) => self.with(("cancel", reason)),
            InstanceAction::EvaluateConditions(variables) => self.with("evaluate").variables(variables),
        }
    }

    fn task_action(self, action: &TaskAction) -> Self {
        match action {
            TaskAction::Claim(user) => self.with(("claim", user)),
            TaskAction::Unclaim => self.with("unclaim"),
            TaskAction::Change(change) => self.with(("change", change)),
            TaskAction::Delegate(user) => self.with(("delegate", user)),
            TaskAction::Resolve(input) => self.with("resolve").input(input),
            TaskAction::Save(input) => self.with("save").input(input),
            TaskAction::Complete(input) => self.with("complete").input(input),
            TaskAction::Raise(error) => self.error(error),
        }
    }

    fn job_action(self, action: &JobAction) -> Self {
        match action {
            JobAction::Discard => self.with("discard"),
            JobAction::Run => self.with("run"),
            JobAction::Fail { error, .. } => self.with(("fail", error)),
            JobAction::Retry(attempts) => self.with(("retry", attempts)),
            JobAction::Reschedule(due) => self.with(("reschedule", due)),
            JobAction::SetAttempts(attempts) => self.with(("set-attempts", attempts)),
            JobAction::Prioritise(priority) => self.with(("prioritise", priority)),
            JobAction::Unlock => self.with("unlock"),
        }
    }

    fn worker_action(self, action: &WorkerAction) -> Self {
        match action {
            WorkerAction::Lease(until) => self.with(("lease", until)),
            WorkerAction::Renew(until) => self.with(("renew", until)),
            WorkerAction::Release => self.with("release"),
            WorkerAction::Complete(input) => self.with("complete").input(input),
            WorkerAction::HandIn(input) => self.with("hand-in").input(input),
            WorkerAction::Fail { error, attempts_left, retry_at } => {
                self.with(("fail", &error.message, &error.details, attempts_left, retry_at)).input(&error.input)
            }
            WorkerAction::Raise(error) => self.error(error),
        }
    }

    fn error(self, BusinessError { code, message, variables }: &BusinessError) -> Self {
        self.with(("raise", code, message)).variables(variables)
    }
}

fn place(placement: Placement) -> &'static str {
    match placement {
        Placement::Nearest => "nearest",
        Placement::Local => "local",
        Placement::Transient => "transient",
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:032x}", self.0)
    }
}

impl minicbor::encode::Write for Fingerprint {
    type Error = Infallible;

    fn write_all(&mut self, bytes: &[u8]) -> Result<(), Infallible> {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u128::from(byte)).wrapping_mul(Self::PRIME));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use agendum_expr::vars;

    use super::*;

    #[test]
    fn a_fingerprint_is_the_same_in_every_release() {
        let complete = Command::Task(LocalId(7), TaskAction::Complete(vars! { "b": true, "a": "是" }.into()));
        assert_eq!(Fingerprint::new().commands(&[complete]).to_string(), "7e48f033e177e03b3e29a5ccd6de9107");
    }
}
