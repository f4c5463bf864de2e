//! The stays that go on now: one for each frame.

use agendum::Text;
use agendum::adoption::{Part, Standing, Stay, Toil};
use agendum::model::NodeKind;
use foldhash::{HashMap, HashSet};

use super::frames::{Frame, Frames, Role};
use super::model::Model;
use super::past::Past;
use super::{Draft, Placed, rounds, waits};
use crate::source::Row;

impl<'p> Draft<'p> {
    pub(super) fn present(
        &mut self,
        past: &mut Past<'p, '_>,
        execution: &'p Row,
        root: usize,
        model: &Model,
    ) -> Placed {
        let frames = Frames::read(self.page, execution, model)?;
        if frames.all.len() == 1 {
            return Err("none of its executions is at a node".into());
        }
        let mut now: Vec<_> = frames.all.iter().map(|frame| self.stay_of(frame, model)).collect::<Placed<_>>()?;
        for &(execution, frame) in &frames.innermost {
            now[frame].former_ids.extend(execution.get("parent_id").map(|_| Text::from(execution.id())));
            for task in self.page.tasks.of(execution.id()) {
                let mut assignment = self.assignment(task)?;
                let history = self.page.past_tasks.of(task.get("proc_inst_id").unwrap_or_default());
                complete_from_elsewhere(&mut assignment.task, task, history, &model[now[frame].node]);
                now[frame].tasks.push(assignment);
            }
            waits::add(self, execution, frame, &frames, &mut now, model)?;
        }
        super::deeds::add(self, &frames, &mut now, model)?;
        rounds::count(&frames.all, &mut now, model)?;

        let places = self.graft(past, &frames.all, now, root, model);
        for &(execution, frame) in &frames.innermost {
            self.callees
                .extend(self.page.callees.of(execution.id()).iter().map(|callee| (callee.id(), Some(places[frame]))));
        }
        Ok(())
    }

    fn stay_of(&mut self, frame: &Frame<'p>, model: &Model) -> Placed<Stay> {
        let part = if model.undone_by(frame.node).is_some() { Part::Undoing } else { Part::Flow };
        let mut stay = Stay { node: frame.node, part, ..Stay::default() };
        for execution in &frame.executions {
            stay.papers.variables.extend(self.variables(execution.id(), true)?);
            stay.shares.extend(rounds::shares(self.page, execution.id(), frame.node, model)?);
        }
        Ok(stay)
    }

    /// Puts each frame's stay in the place of the one that history has for it, and returns the places.
    fn graft(
        &mut self,
        past: &mut Past<'p, '_>,
        frames: &[Frame<'p>],
        now: Vec<Stay>,
        root: usize,
        model: &Model,
    ) -> Vec<usize> {
        let told = self.find_in_history(past, frames, &now, model);
        let mut places = vec![root];
        let mut now = now.into_iter();
        let Stay { subscriptions, jobs, deeds, .. } = now.next().unwrap_or_default();
        let instance = &mut self.stays[root];
        (instance.subscriptions, instance.jobs, instance.deeds) = (subscriptions, jobs, deeds);
        let latest = self.stays[root..].iter().map(|stay| stay.ended().unwrap_or(stay.began)).max().unwrap_or_default();
        for ((frame, mut stay), told) in frames[1..].iter().zip(now).zip(&told[1..]) {
            let last = frame.standing.or(frame.executions.last().copied());
            let began = stay.tasks.first().map(|it| it.task.created).or(last.and_then(|it| it.time("start_time")));
            let place = told.unwrap_or_else(|| {
                // An execution that has moved on is older than its stay.
                let began =
                    if self.stays.len() > root + 1 && stay.tasks.is_empty() { latest } else { began.unwrap_or(latest) };
                self.add(Stay { began, ..Stay::default() }, u64::MAX / 2 + last.map_or(0, Row::ordinal) / 2)
            });
            past.unended.remove(&place);
            let old = std::mem::take(&mut self.stays[place]);
            if let Standing::Left(time) = &mut stay.standing {
                *time = old.ended().unwrap_or(latest);
            }
            stay.tasks.splice(..0, old.tasks);
            self.stays[place] = Stay { parent: Some(places[frame.parent]), began: old.began, ..stay };
            places.push(place);
        }
        places
    }

    /// From the innermost outward, since a stay that is found also tells which the one around it is.
    fn find_in_history(
        &self,
        past: &Past<'p, '_>,
        frames: &[Frame<'p>],
        now: &[Stay],
        model: &Model,
    ) -> Vec<Option<usize>> {
        let (mut found, mut hints, mut taken) =
            (vec![None; frames.len()], vec![None; frames.len()], HashSet::default());
        let mut untried = HashMap::default();
        for (index, (frame, stay)) in frames.iter().zip(now).enumerate().skip(1).rev() {
            let is_join = matches!(model[frame.node].kind, NodeKind::Parallel | NodeKind::Inclusive(_));
            let is_leaving = stay.jobs.iter().any(|job| matches!(job.work, Toil::Leave(_)));
            let fits = |&told: &usize| {
                let is_whole = model[frame.node].repeat.is_some() && !matches!(self.stays[told].part, Part::Round(_));
                (is_join || is_leaving || past.unended.contains_key(&told))
                    && (self.stays[told].node, is_whole) == (frame.node, frame.role == Role::Whole)
                    && !taken.contains(&told)
            };
            let executions = || frame.standing.iter().chain(frame.executions.iter().rev());
            let exact = stay
                .tasks
                .iter()
                .map(|task| task.former_id.as_str())
                .chain(executions().filter_map(|it| it.get("act_inst_id")));
            let mut by_id =
                exact.chain(executions().map(|it| it.id())).filter_map(|id| past.by_id.get(&(id, frame.node)).copied());
            let any = || match frame.role {
                Role::Whole => past.wholes.values().map(|whole| whole.0).filter(fits).max(),
                _ => untried
                    .entry(frame.node)
                    .or_insert_with(|| past.at_node.get(&frame.node).into_iter().flatten().copied().rev())
                    .find(fits),
            };
            if stay.standing != Standing::Before {
                found[index] = by_id.find(fits).or(hints[index].filter(fits)).or_else(any);
            }
            taken.extend(found[index]);
            hints[frame.parent] = hints[frame.parent].or(found[index].and_then(|told: usize| self.stays[told].parent));
        }
        found
    }
}

/// Activiti keeps the time of a claim in history alone, and Camunda reads a form's key from the model.
fn complete_from_elsewhere(task: &mut agendum::core::Task, row: &Row, history: &[Row], node: &agendum::model::Node) {
    let twin = history.binary_search_by_key(&row.ordinal(), Row::ordinal).ok().map(|place| &history[place]);
    let claimed =
        twin.filter(|twin| twin.id() == row.id() && task.assignee.is_some()).and_then(|twin| twin.time("claim_time"));
    task.claimed = task.claimed.or(claimed);
    if let (None, NodeKind::User(model)) = (&task.form_key, &node.kind) {
        let key = model.form.key.as_ref().map(|key| key.source());
        task.form_key = key.filter(|key| !key.contains("${") && !key.contains("#{")).map(Into::into);
    }
}
