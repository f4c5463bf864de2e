//! The stays that history tells of. Only Camunda says which lay inside which, and not every engine has rows for the
//! whole of a repeated activity or for an event subprocess, so much is inferred.

use std::collections::VecDeque;

use agendum::adoption::{Part, Standing, Stay};
use agendum::model::{NodeIx, NodeKind};
use agendum::{Dialect, Ending, Moment};
use foldhash::{HashMap, HashSet};

use super::model::{Model, names_whole};
use super::papers::ending;
use super::{Draft, Placed};
use crate::source::Row;

/// A row of history, or a task that no such row mentions.
#[derive(Clone, Copy)]
struct Visit<'p> {
    row: &'p Row,
    node: NodeIx,
    began: Moment,
    task: Option<&'p Row>,
}

pub(super) struct Past<'p, 'm> {
    model: &'m Model,
    root: usize,
    /// The stays that nothing has said the end of, and whether each is only implied by those inside it.
    pub unended: HashMap<usize, bool>,
    /// By the id of a row, of its task, and (the latest at the node) of its execution.
    pub by_id: HashMap<(&'p str, NodeIx), usize>,
    /// Without wholes.
    pub at_node: HashMap<NodeIx, Vec<usize>>,
    /// By the stay around it and its node, the whole that further rounds belong to, and how many it has.
    pub wholes: HashMap<(usize, NodeIx), (usize, u32)>,
    /// By execution and subprocess, the stay that it was last seen in.
    homes: HashMap<(&'p str, NodeIx), usize>,
    /// By subprocess, the stays whose start event has not come yet.
    unstarted: HashMap<NodeIx, VecDeque<usize>>,
}

impl<'p, 'm> Past<'p, 'm> {
    pub fn read(draft: &mut Draft<'p>, instance: &str, root: usize, model: &'m Model) -> Placed<Self> {
        let (unended, by_id, at_node, wholes, homes, unstarted) = Default::default();
        let mut past = Self { model, root, unended, by_id, at_node, wholes, homes, unstarted };
        for visit in past.visits(draft, instance) {
            past.add(draft, visit)?;
        }
        // Each execution's variables go to the last stay that it had.
        let mut last: Vec<_> = past.by_id.iter().map(|(&(id, _), &stay)| (id, stay)).collect();
        last.sort_by_key(|&(id, stay)| (id, std::cmp::Reverse(stay)));
        last.dedup_by_key(|(id, _)| *id);
        let live: HashSet<_> = draft.page.executions.of(instance).iter().map(Row::id).chain([instance]).collect();
        let is_execution =
            |id| draft.page.past_variables.of(id).first().is_some_and(|row| row.get("task_id").is_none());
        last.retain(|&(id, _)| !live.contains(id) && is_execution(id));
        for (execution, stay) in last {
            if draft.stays[stay].ended().is_some() {
                draft.stays[stay].papers.variables = draft.variables(execution, false)?;
            }
        }
        Ok(past)
    }

    fn visits(&self, draft: &mut Draft<'p>, instance: &str) -> Vec<Visit<'p>> {
        let (page, model) = (draft.page, self.model);
        let open: HashSet<_> =
            page.executions.of(instance).iter().flat_map(|it| page.tasks.of(it.id())).map(Row::id).collect();
        let is_past = |task: &&Row| task.get("execution_id").is_some() && !open.contains(task.id());
        let mut tasks: HashMap<_, _> =
            page.past_tasks.of(instance).iter().filter(is_past).map(|row| (row.id(), row)).collect();
        let mut visits = Vec::new();
        for row in page.visits.of(instance).iter().filter(|row| row.get("act_type") != Some("sequenceFlow")) {
            let id = row.get("act_id").unwrap_or_default();
            let (Some(node), Some(began)) = (model.node(id), row.time("start_time")) else {
                draft.callees.extend(
                    row.get("call_proc_inst_id")
                        .filter(|id| page.executions.of(id).is_empty())
                        .map(|id| (id, Some(self.root))),
                );
                draft.notes.push(format!("a past visit to `{id}` is left out: its definition has no such node"));
                continue;
            };
            visits.push(Visit { row, node, began, task: row.get("task_id").and_then(|task| tasks.remove(task)) });
        }
        let mut bare = HashMap::<_, VecDeque<_>>::default();
        for (index, visit) in visits.iter().enumerate().filter(|(_, visit)| visit.row.get("task_id").is_none()) {
            bare.entry((visit.node, visit.row.get("execution_id"))).or_default().push_back(index);
        }
        for row in page.past_tasks.of(instance).iter().filter(|row| tasks.contains_key(row.id())) {
            let Some(node) = row.get("task_def_key").and_then(|id| model.node(id)) else {
                draft.notes.push(format!("past task `{}` is left out: its definition has no such node", row.id()));
                continue;
            };
            match bare.get_mut(&(node, row.get("execution_id"))).and_then(VecDeque::pop_front) {
                Some(index) => visits[index].task = Some(row),
                None => {
                    visits.push(Visit { row, node, began: row.time("start_time").unwrap_or_default(), task: Some(row) })
                }
            }
        }
        self.drop_unfired(&mut visits);
        visits.sort_by_cached_key(|visit| (visit.began, visit.row.ordinal()));
        visits
    }

    /// Flowable has a row for a boundary event from the time that it is armed. It has fired if something follows it.
    fn drop_unfired(&self, visits: &mut Vec<Visit<'p>>) {
        let model = self.model;
        if !matches!(model.dialect(), Dialect::Flowable | Dialect::Activiti) {
            return;
        }
        let reached: HashSet<_> = visits.iter().map(|visit| visit.node).collect();
        visits.retain_mut(|visit| {
            let NodeKind::Boundary(_) = model[visit.node].kind else { return true };
            let end = visit.row.time("end_time").filter(|_| visit.row.get("delete_reason").is_none());
            visit.began = end.unwrap_or(visit.began);
            end.is_some()
                && model[visit.node].outgoing.iter().any(|&flow| reached.contains(&model.definition[flow].target))
        });
    }

    fn add(&mut self, draft: &mut Draft<'p>, visit: Visit<'p>) -> Placed {
        let Visit { row, node, began, task } = visit;
        let is_whole = row.get("act_id").is_some_and(names_whole);
        let index = self.place(draft, visit, node, is_whole);
        let assignment = task.map(|task| draft.assignment(task)).transpose()?;
        let own = match (row.time("end_time"), row.get("act_inst_state")) {
            (Some(end), Some("2")) => Some((end, Ending::Interrupted)),
            (end, _) => end.map(|end| (end, ending(row.get("delete_reason")))),
        };
        // Some engines say only of the task how it ended, and some leave its visit open.
        let of_task = assignment.as_ref().and_then(|assignment| assignment.end.clone());
        let end = of_task.map(|(time, ending)| (own.as_ref().map_or(time, |own| own.0), ending)).or(own);
        match end {
            Some((time, ending)) => {
                self.unended.remove(&index);
                draft.stays[index].standing = Standing::Over(time.max(began), ending);
            }
            None => drop(self.unended.insert(index, false)),
        }
        draft.stays[index].tasks.extend(assignment);
        let execution = row.get("execution_id").filter(|_| !is_whole);
        let ids = [Some(row.id()), row.get("task_id"), execution].into_iter().flatten();
        self.by_id.extend(ids.map(|id| ((id, node), index)));
        let called = row.get("call_proc_inst_id").filter(|id| draft.page.executions.of(id).is_empty());
        draft.callees.extend(called.map(|id| (id, Some(index))));
        Ok(())
    }

    /// Adds a stay at `node`, which is the visit's own or one around it, with what must lie around that.
    fn place(&mut self, draft: &mut Draft<'p>, visit: Visit<'p>, node: NodeIx, is_whole: bool) -> usize {
        let model = self.model;
        let is_undoing = model.undone_by(node).is_some();
        let mut part = if is_undoing { Part::Undoing } else { Part::Flow };
        let mut parent = if is_undoing { self.root } else { self.home(draft, visit, node) };
        let neighbours = model[node].outgoing.iter().map(|&flow| model.definition[flow].target);
        let neighbours = neighbours.chain(model[node].incoming.iter().map(|&flow| model.definition[flow].source));
        neighbours.for_each(|other| _ = self.wholes.remove(&(parent, other)));
        let mut add = |parent, part| {
            let stay = Stay { parent: Some(parent), node, part, began: visit.began, ..Stay::default() };
            let index = draft.add(stay, visit.row.ordinal());
            self.unended.insert(index, true);
            index
        };
        if is_whole {
            let index = add(parent, part);
            self.wholes.insert((parent, node), (index, 0));
            return index;
        }
        if model[node].repeat.is_some() {
            let (whole, count) = self.wholes.entry((parent, node)).or_insert_with(|| (add(parent, part), 0));
            (parent, part) = (*whole, Part::Round(*count));
            *count += 1;
        }
        let index = add(parent, part);
        self.at_node.entry(node).or_default().push(index);
        if model[node].scope().is_some() && node == visit.node {
            self.unstarted.entry(node).or_default().push_back(index);
        }
        index
    }

    /// The stay at the process or subprocess around a node.
    fn home(&mut self, draft: &mut Draft<'p>, visit: Visit<'p>, node: NodeIx) -> usize {
        let model = self.model;
        let Some(scope) = model.outward(node).nth(1) else { return self.root };
        let execution = visit.row.get("execution_id").unwrap_or_default();
        let stated = visit.row.get("parent_act_inst_id").and_then(|id| self.by_id.get(&(id, scope)).copied());
        let found = if let NodeKind::Start(_) = model[node].kind {
            self.unstarted.get_mut(&scope).and_then(VecDeque::pop_front)
        } else {
            let latest_at = |node| self.at_node.get(&node)?.last().copied();
            let before = model[node].incoming.iter().filter_map(|&flow| latest_at(model.definition[flow].source)).max();
            let beside = before.and_then(|before| {
                let mut outward = std::iter::successors(draft.stays[before].parent, |&stay| draft.stays[stay].parent);
                outward.find(|&stay| draft.stays[stay].node == scope)
            });
            let lasts = |&stay: &usize| draft.stays[stay].ended().is_none_or(|end| end >= visit.began);
            [self.homes.get(&(execution, scope)).copied(), beside, latest_at(scope)].into_iter().flatten().find(lasts)
        };
        let home = stated.or(found).unwrap_or_else(|| self.place(draft, visit, scope, false));
        self.homes.insert((execution, scope), home);
        home
    }

    /// Ends what history left open and no execution stands for: when the last thing inside it ended.
    pub fn settle(self, draft: &mut Draft<'p>) {
        let mut last_inside = HashMap::<usize, Moment>::default();
        for index in (self.root + 1..draft.stays.len()).rev() {
            let stay = &mut draft.stays[index];
            if let Some(&is_implied) = self.unended.get(&index) {
                let time = last_inside.get(&index).copied().unwrap_or(stay.began).max(stay.began);
                stay.standing = Standing::Over(time, if is_implied { Ending::Completed } else { Ending::Interrupted });
            }
            if let Some((parent, end)) = stay.parent.zip(stay.ended()) {
                last_inside.entry(parent).and_modify(|last| *last = end.max(*last)).or_insert(end);
            }
        }
    }
}
