//! Where something happens: a token, and the node that it is seen at.

use agendum_model::{Asynchrony, Definition, FlowIx, Node, NodeIx, Rules};

use crate::{Cause, Error, LocalId, Place, Purpose, Result, Step};

#[derive(Clone, Copy)]
pub(crate) struct At<'a> {
    pub token: LocalId,
    pub parent: Option<LocalId>,
    pub purpose: Purpose,
    pub instance: LocalId,
    pub definition: &'a Definition,
    pub index: NodeIx,
    pub node: &'a Node,
    pub task: Option<LocalId>,
    /// The flow that is being tested or taken.
    pub flow: Option<FlowIx>,
    /// The event at which a listener runs.
    pub event: Option<&'a str>,
}

impl<'a> At<'a> {
    /// The same token, seen from another node: a boundary event, say.
    pub fn on(self, index: NodeIx) -> Self {
        Self { index, node: &self.definition[index], ..self }
    }

    pub fn on_flow(self, flow: FlowIx) -> Self {
        Self { flow: Some(flow), ..self }
    }

    pub fn on_task(self, task: LocalId) -> Self {
        Self { task: Some(task), ..self }
    }

    pub fn during(self, event: &'a str) -> Self {
        Self { event: Some(event), ..self }
    }

    pub fn rules(self) -> &'a Rules {
        &self.definition.rules
    }

    /// Whose variables come first.
    pub fn owner(self) -> LocalId {
        self.task.unwrap_or(self.token)
    }

    /// The token of the enclosing scope. An instance's root is its own.
    pub fn scope(self) -> LocalId {
        self.parent.unwrap_or(self.token)
    }

    pub fn is_round(self) -> bool {
        matches!(self.purpose, Purpose::Round(_))
    }

    /// Whether the token stands for all rounds of a repeated activity.
    pub fn is_whole(self) -> bool {
        self.node.repeat.is_some() && !self.is_round() && !self.has_seats()
    }

    /// Whether the policy says who sits here. Its seats then stand in for the rounds of a repeated task.
    pub fn has_seats(self) -> bool {
        self.node.policy.as_ref().is_some_and(|policy| policy.seats_people())
    }

    pub fn asynchrony(self) -> Asynchrony {
        match &self.node.repeat {
            Some(repeat) if self.is_round() => repeat.asynchrony,
            _ => self.node.asynchrony,
        }
    }

    pub fn fault(self, cause: Cause) -> Error {
        self.locate(cause.into())
    }

    pub fn invalid(self, problem: impl ToString) -> Error {
        self.fault(Cause::Model(problem.to_string()))
    }

    /// Gives a fault this place, unless it has one.
    pub fn locate(self, mut error: Error) -> Error {
        if let Error::Fault(fault) = &mut error {
            let (element, span) = match self.flow.map(|flow| &self.definition[flow]) {
                Some(flow) => (&flow.id, flow.span),
                None => (&self.node.id, self.node.span),
            };
            let file = &self.definition.resource;
            fault.place.get_or_insert_with(|| Place { file: file.clone(), span, element: element.clone() });
        }
        error
    }
}

impl<'a> Step<'a> {
    pub(crate) fn at(&self, id: LocalId) -> Result<At<'a>> {
        let token = self.token(id)?;
        let definition = self.host.definition(self.instance(token.instance)?.definition)?;
        Ok(At {
            token: id,
            parent: token.parent,
            purpose: token.purpose,
            instance: token.instance,
            definition,
            index: token.node,
            node: &definition[token.node],
            task: None,
            flow: None,
            event: None,
        })
    }

    /// The visit that a task here belongs to: all rounds of a repeated task share one.
    pub(crate) fn step_visit(&self, at: At<'_>) -> Result<LocalId> {
        Ok(self.token(if at.is_round() { at.scope() } else { at.token })?.visit.unwrap_or_default())
    }

    pub(crate) fn at_task(&self, id: LocalId) -> Result<At<'a>> {
        Ok(self.at(self.task(id)?.token)?.on_task(id))
    }

    /// At an instance, a token or a task.
    pub(crate) fn at_owner(&self, id: LocalId) -> Result<At<'a>> {
        match self.is_alive(id) {
            true => self.at(id),
            false => self.at_task(id).map_err(|_| self.not_found("running instance, token or open task", id)),
        }
    }

    /// The token above this one: its parent or, for a called instance's root, the call activity's.
    pub(crate) fn above(&self, at: At<'a>) -> Result<Option<At<'a>>> {
        let caller = self.instance(at.instance)?.caller.map(|caller| caller.token);
        at.parent.or(caller).map(|token| self.at(token)).transpose()
    }
}
