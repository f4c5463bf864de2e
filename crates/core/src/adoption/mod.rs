//! Adopting a family that ran in another engine.
//!
//! Its [`Story`] is retold as the events that would have led to it here, so that history, queries and the trail need
//! to know nothing of its origin. No listener, handler or condition runs.

mod descent;
mod papers;
mod story;
mod waits;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use agendum_expr::Text;
use agendum_model::{NodeIx, NodeKind};
use minicbor::{Decode, Encode};

pub use story::*;

use crate::approval::trail;
use crate::step::At;
use crate::{Caller, Cause, Ending, Event, Instance, LocalId, Moment, Purpose, Result, Step};
use descent::Descent;

/// Closes the events of an adoption.
#[derive(Clone, Debug, PartialEq, Encode, Decode)]
#[rustfmt::skip]
pub struct Adopted {
    /// When the root instance started.
    #[n(0)] pub started: Moment,
    /// What instances, tokens, tasks and jobs used to be called.
    #[n(1)] pub former_ids: Vec<(Text, LocalId)>,
}

impl Step<'_> {
    /// Gives a family that has not started yet the past and the present of a story.
    pub fn adopt(&mut self, story: &Story) -> Result<()> {
        if self.state.next_id() != LocalId::ROOT {
            return Err(self.wrong_state(LocalId::ROOT, "has already been started"));
        }
        self.fall_silent();
        let mut teller = Teller::new(self, &story.stays)?;
        for (index, stay) in story.stays.iter().enumerate() {
            teller.end_those_before(stay.began)?;
            teller.begin(index)?;
        }
        teller.end_those_before(Moment(i64::MAX))?;
        teller.finish()
    }
}

struct Teller<'s, 'a> {
    step: &'s mut Step<'a>,
    stays: &'s [Stay],
    told: Vec<Told>,
    /// The past stays that have begun, by their end and then innermost first.
    ending: BinaryHeap<(Reverse<Moment>, usize)>,
    descent: Descent,
    dated: Option<(Moment, Option<Text>)>,
    former_ids: Vec<(Text, LocalId)>,
}

/// What has been told of a stay.
#[derive(Clone, Default)]
struct Told {
    children: Vec<usize>,
    token: Option<LocalId>,
    tasks: Vec<LocalId>,
    is_over: bool,
    /// Its trail as it began, and as it ended.
    entry: Option<LocalId>,
    exit: Option<LocalId>,
}

impl<'s, 'a> Teller<'s, 'a> {
    fn new(step: &'s mut Step<'a>, stays: &'s [Stay]) -> Result<Self> {
        if !matches!(stays.first(), Some(Stay { parent: None, part: Part::Instance(_), .. })) {
            return Err(garbled("it does not begin with an instance"));
        }
        let mut told = vec![Told::default(); stays.len()];
        for (index, stay) in stays.iter().enumerate().skip(1) {
            let parent = stay.parent.filter(|&parent| parent < index);
            let parent = parent.ok_or_else(|| garbled("a stay comes before the one around it"))?;
            if stay.ended().is_none() && stays[parent].standing != Standing::Inside {
                return Err(garbled("something runs inside a stay that does not"));
            }
            told[parent].children.push(index);
        }
        let (ending, descent, dated, former_ids) = Default::default();
        Ok(Self { step, stays, told, ending, descent, dated, former_ids })
    }

    fn at(&self, index: usize) -> Result<At<'a>> {
        self.step.at(self.told[index].token.unwrap_or(LocalId::LAST))
    }

    fn date(&mut self, at: Moment, actor: Option<&Text>) -> Result<()> {
        let wanted = Some((at, actor.cloned()));
        if self.dated == wanted {
            return Ok(());
        }
        self.dated = wanted;
        self.step.emit(Event::Dated { at, actor: actor.cloned() })
    }

    fn begin(&mut self, index: usize) -> Result<()> {
        let stay = &self.stays[index];
        if self.told[index].token.is_some() {
            return Ok(());
        }
        let token = match (&stay.part, stay.parent) {
            (Part::Instance(run), _) => self.start_instance(stay, run)?,
            (_, parent) => self.enter(index, parent.unwrap_or_default())?,
        };
        (self.told[index].token, self.told[index].entry) = (Some(token), self.step.token(token)?.trail);
        self.former_ids.extend(stay.former_ids.iter().map(|id| (id.clone(), token)));
        self.ending.extend(stay.ended().map(|end| (Reverse(end), index)));
        self.open_tasks(index)
    }

    fn start_instance(&mut self, stay: &Stay, run: &Run) -> Result<LocalId> {
        let Run { definition, starter, business_key, name, tenant, .. } = run.clone();
        let model = self.step.host.definition(definition)?;
        if model.chart().is_some() {
            return Err(garbled("a chart cannot be adopted"));
        }
        if [run.start_node, run.end_node].iter().flatten().any(|node| node.0 as usize >= model.nodes.len()) {
            return Err(garbled("an instance starts or ends at a node that its process lacks"));
        }
        let call = stay.parent.map(|parent| self.at(parent)).transpose()?;
        let instance = Box::new(Instance {
            definition,
            started: stay.began,
            start_node: run.start_node.or(model.initial()).unwrap_or(NodeIx::PROCESS),
            suspended: run.suspended && stay.ended().is_none(),
            starter,
            business_key,
            name,
            tenant,
            caller: call.map(|call| Caller { instance: call.instance, token: call.token }),
            former_caller: None,
            conclusion: None,
            serial: None,
            department: None,
            verdict: None,
            urged: None,
            material_change: None,
            is_irreversible: false,
        });
        self.date(stay.began, run.starter.as_ref())?;
        let id = self.step.state.next_id();
        self.step.emit(Event::InstanceStarted { id, instance }).map(|()| id)
    }

    fn enter(&mut self, index: usize, parent: usize) -> Result<LocalId> {
        let (stay, around) = (&self.stays[index], self.at(parent)?);
        let at = node_at(around, stay.node)?;
        let (purpose, fits) = match stay.part {
            Part::Round(round) => (Purpose::Round(round), around.is_whole() && around.index == at.index),
            Part::Undoing => (Purpose::Compensate, true),
            _ => (Purpose::Flow, !around.is_whole() && at.node.parent == Some(around.index)),
        };
        if !fits {
            return Err(at.invalid(format_args!("`{}` cannot run inside `{}`", at.node.id, around.node.id)));
        }
        let (flow, trail) = self.trace(index, parent, at)?;
        self.date(stay.began, None)?;
        let token = self.step.state.next_id();
        self.step.emit(Event::TokenCreated { id: token, parent: around.token, node: stay.node, purpose, trail })?;
        if flow.is_some() {
            self.step.emit(Event::Moved { token, to: stay.node, flow })?;
        }
        let visit = self.step.state.next_id();
        match stay.standing {
            Standing::Before => {}
            _ if self.step.at(token)?.is_whole() => self.step.emit(Event::RoundsBegan { token, visit })?,
            _ => self.step.emit(Event::Entered { token, visit })?,
        }
        Ok(token)
    }

    fn end_those_before(&mut self, time: Moment) -> Result<()> {
        while let Some(&(_, index)) = self.ending.peek().filter(|(Reverse(end), _)| *end < time) {
            self.ending.pop();
            self.end(index)?;
        }
        Ok(())
    }

    /// Ends a past stay, after all that lies inside it, whatever the clocks of the time said.
    fn end(&mut self, index: usize) -> Result<()> {
        let stay = &self.stays[index];
        let Standing::Over(time, ending) = &stay.standing else { return Ok(()) };
        if std::mem::replace(&mut self.told[index].is_over, true) {
            return Ok(());
        }
        let children = std::mem::take(&mut self.told[index].children);
        children.iter().try_for_each(|&child| self.begin(child))?;
        children.iter().try_for_each(|&child| self.end(child))?;
        self.file(index, *time)?;
        let (at, ending) = (self.at(index)?, ending.clone());
        if let Part::Instance(run) = &stay.part {
            return self.step.emit(Event::InstanceEnded { instance: at.token, ending, node: run.end_node });
        }
        let is_complete = ending == Ending::Completed;
        if is_complete {
            self.leave(at)?;
        }
        self.told[index].exit = self.step.token(at.token)?.trail;
        let is_last = at.is_round() || at.purpose == Purpose::Flow && at.node.outgoing.is_empty();
        self.step.emit(Event::TokenEnded {
            token: at.token,
            ending,
            into: at.parent.filter(|_| is_complete && is_last),
        })
    }

    fn leave(&mut self, at: At<'a>) -> Result<()> {
        trail::leave_frame(self.step, at)?;
        if matches!(at.node.kind, NodeKind::Service(_) | NodeKind::Worker(_)) {
            trail::work(self.step, at)?;
        }
        self.step.emit(Event::Left { token: at.token })
    }

    fn finish(mut self) -> Result<()> {
        let (stays, now) = (self.stays, self.step.now());
        let present = || stays.iter().enumerate().filter(|(_, stay)| stay.ended().is_none());
        for (index, stay) in present() {
            self.file(index, now)?;
            if let Standing::Left(time) = stay.standing {
                self.date(time, None)?;
                self.leave(self.at(index)?)?;
            }
        }
        self.date(now, None)?;
        present().try_for_each(|(index, _)| self.wait(index))?;
        self.step.emit(Event::Adopted(Box::new(Adopted { started: stays[0].began, former_ids: self.former_ids })))
    }
}

fn node_at(at: At<'_>, node: NodeIx) -> Result<At<'_>> {
    let is_known = (node.0 as usize) < at.definition.nodes.len();
    is_known.then(|| at.on(node)).ok_or_else(|| garbled("it names a node that its process lacks"))
}

fn garbled(problem: &str) -> crate::Error {
    Cause::Model(format!("the story cannot be told: {problem}")).into()
}
