//! The tasks of adopted stays, and what is kept with stays and tasks.

use agendum_expr::{Text, Value};

use super::{Content, Papers, Part, Standing, Teller};
use crate::element::repeat::share_name;
use crate::{Enclosure, Event, LocalId, Moment, Result, Task};

impl Teller<'_, '_> {
    pub(super) fn open_tasks(&mut self, index: usize) -> Result<()> {
        for assignment in &self.stays[index].tasks {
            let at = self.at(index)?;
            let (id, visit) = (self.step.state.next_id(), self.step.step_visit(at)?);
            let (instance, token, node) = (at.instance, at.token, at.index);
            let task = Task { instance, token, node, visit, seat: None, hold: None, ..assignment.task.clone() };
            self.step.emit(Event::TaskCreated { id, task: Box::new(task) })?;
            let people = [&assignment.task.assignee, &assignment.task.owner];
            people.into_iter().flatten().try_for_each(|user| self.step.involve(instance, user))?;
            self.told[index].tasks.push(id);
            self.former_ids.push((assignment.former_id.clone(), id));
        }
        Ok(())
    }

    /// Gives a stay and its tasks their papers as they were at `time`, and ends the tasks that are over.
    pub(super) fn file(&mut self, index: usize, time: Moment) -> Result<()> {
        let stay = &self.stays[index];
        let with_stay =
            if let Standing::Over(at, ending) = &stay.standing { Some((*at, ending.clone())) } else { None };
        for (assignment, task) in stay.tasks.iter().zip(std::mem::take(&mut self.told[index].tasks)) {
            let end = assignment.end.clone().or(with_stay.clone());
            self.add_remarks(task, &assignment.papers)?;
            self.date(end.as_ref().map_or(time, |end| end.0), assignment.ended_by.as_ref())?;
            self.add_variables(task, &assignment.papers)?;
            if let Some((_, ending)) = end {
                self.step.emit(Event::TaskEnded { task, ending, by: assignment.ended_by.clone(), verdict: None })?;
            }
        }
        let token = self.at(index)?.token;
        if let Part::Instance(_) = stay.part {
            self.add_remarks(token, &stay.papers)?;
        }
        self.date(time, None)?;
        for share in &stay.shares {
            self.set_variable(token, share_name(share.aggregation, share.round), &share.value)?;
        }
        self.add_variables(token, &stay.papers)
    }

    fn add_variables(&mut self, owner: LocalId, papers: &Papers) -> Result<()> {
        papers.variables.iter().try_for_each(|(name, value)| self.set_variable(owner, name.clone(), value))
    }

    fn set_variable(&mut self, owner: LocalId, name: Text, value: &Value) -> Result<()> {
        let value = self.step.hold(&name, value.clone())?;
        self.step.emit(Event::VariableSet { owner, name, value })
    }

    fn add_remarks(&mut self, on: LocalId, papers: &Papers) -> Result<()> {
        papers.links.iter().try_for_each(|link| self.step.link(on, link.clone()))?;
        for remark in &papers.remarks {
            self.date(remark.at, remark.by.as_ref())?;
            let id = self.step.state.next_id();
            let event = match remark.content.clone() {
                Content::Comment { text, kind } => Event::Commented { id, on, text, kind },
                Content::File(Enclosure { label, bytes }) => {
                    let size = bytes.as_ref().map(|bytes| bytes.len() as u64);
                    bytes.map(|bytes| self.step.store_apart(&label.name, Value::Bytes(bytes))).transpose()?;
                    Event::Enclosed { id, on, label: Box::new(label), size }
                }
            };
            self.step.emit(event)?;
        }
        Ok(())
    }
}
