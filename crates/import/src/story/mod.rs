//! From the rows of a family to its story.
//!
//! History gives the `past`, and the executions give the `frames` that are there now. Each frame then takes over the
//! row of history that speaks of it, if there is one, and gets its `waits` and `deeds`.

mod deeds;
mod frames;
mod model;
mod papers;
mod past;
mod present;
mod rounds;
mod waits;

use agendum::adoption::{Part, Run, Standing, Stay, Story};
use agendum::model::NodeIx;
use agendum::{Definition, DefinitionId, Ending, Id, Moment};
use foldhash::HashSet;

pub(crate) use model::Models;
pub(crate) use papers::party;
pub(crate) use waits::timer_event;

use crate::page::Page;
use crate::source::Row;
use model::Model;
use past::Past;

/// Why a family cannot be placed.
type Placed<T = ()> = Result<T, String>;

/// Calls that go deeper than this are refused, as the engine would.
const MAX_CALL_DEPTH: usize = 200;

pub(crate) struct Told {
    pub story: Story,
    /// What was left out.
    pub notes: Vec<String>,
}

/// A family's stays, in the order in which they were found.
struct Draft<'p> {
    page: &'p Page,
    stays: Vec<Stay>,
    /// Orders the stays that began at the same time.
    ordinals: Vec<u64>,
    notes: Vec<String>,
    /// The instances that are yet to be told, each with its call.
    callees: Vec<(&'p str, Option<usize>)>,
}

pub(crate) fn of_family<'p>(root: &'p str, page: &'p Page, models: &Models, now: Moment) -> Placed<Told> {
    let mut draft = Draft::new(page);
    let (mut level, mut seen) = (vec![(root, None)], HashSet::default());
    for _ in 0..=MAX_CALL_DEPTH {
        for (id, call) in level.into_iter().filter(|(id, _)| seen.insert(*id)) {
            let told = draft.instance(id, call, models, now);
            told.map_err(
                |reason| if id == root { reason } else { format!("in its called instance `{id}`, {reason}") },
            )?;
        }
        level = std::mem::take(&mut draft.callees);
        if level.is_empty() {
            return Ok(draft.finish());
        }
    }
    Err(format!("its processes call each other more than {MAX_CALL_DEPTH} deep"))
}

/// A task outside any process is the only task of an instance of a built-in one.
pub(crate) fn of_task(
    row: &Row,
    parent: Option<Id>,
    page: &Page,
    definition: DefinitionId,
    model: &Definition,
) -> Placed<Told> {
    let mut draft = Draft::new(page);
    let assignment = draft.assignment(row)?;
    let node = model.indexed().find(|(_, node)| node.is_human()).map(|(index, _)| index).unwrap_or_default();
    let began = assignment.task.created;
    let standing = assignment.end.clone().map_or(Standing::Inside, |(at, ending)| Standing::Over(at, ending));
    let business_key = parent.map(|parent| parent.to_string().into());
    let run = Run { definition, business_key, tenant: row.text("tenant_id"), ..Run::default() };
    let root = Stay { part: Part::Instance(Box::new(run)), began, standing: standing.clone(), ..Stay::default() };
    draft.add(root, 0);
    draft.add(Stay { parent: Some(0), node, began, standing, tasks: vec![assignment], ..Stay::default() }, 1);
    Ok(draft.finish())
}

impl<'p> Draft<'p> {
    fn new(page: &'p Page) -> Self {
        Self { page, stays: Vec::new(), ordinals: Vec::new(), notes: Vec::new(), callees: Vec::new() }
    }

    fn add(&mut self, stay: Stay, ordinal: u64) -> usize {
        self.stays.push(stay);
        self.ordinals.push(ordinal);
        self.stays.len() - 1
    }

    fn instance(&mut self, id: &'p str, call: Option<usize>, models: &Models, now: Moment) -> Placed {
        let page = self.page;
        let (execution, history) =
            (page.executions.of(id).iter().find(|row| row.id() == id), page.histories.of(id).first());
        let rows = || execution.into_iter().chain(history);
        // History may have been cleared of a called instance alone.
        let Some(main) = rows().next() else { return Ok(()) };
        if execution.is_some_and(|row| row.get("super_case_exec").or(row.get("callback_type")).is_some()) {
            return Err("a case waits for it, and cases do not come over".into());
        }
        let model = models.get(main.get("proc_def_id").unwrap_or_default())?;
        let text = |column| rows().find_map(|row| row.text(column));
        let node = |column| model.node(&text(column)?);
        let run = Run {
            definition: model.id,
            start_node: node("start_act_id"),
            end_node: node("end_act_id"),
            starter: text("start_user_id"),
            business_key: text("business_key"),
            name: text("name"),
            tenant: text("tenant_id"),
            suspended: main.is_suspended(),
        };
        let first_task = || {
            page.executions
                .of(id)
                .iter()
                .flat_map(|it| page.tasks.of(it.id()))
                .filter_map(|it| it.time("create_time"))
                .min()
        };
        let began = rows().rev().find_map(|row| row.time("start_time")).or_else(first_task).unwrap_or(now);
        let standing = match execution {
            Some(_) => Standing::Inside,
            None => Standing::Over(main.time("end_time").unwrap_or(began), instance_ending(main, run.end_node, model)),
        };
        let (part, papers) = (Part::Instance(Box::new(run)), self.papers(id, execution.is_some())?);
        let stay = Stay { parent: call, part, began, standing, papers, former_ids: vec![id.into()], ..Stay::default() };
        let root = self.add(stay, main.ordinal());
        let mut past = Past::read(self, id, root, model)?;
        if let Some(execution) = execution {
            self.present(&mut past, execution, root, model)?;
        }
        past.settle(self);
        Ok(())
    }

    /// Puts the stays in the order of their beginnings, but each after the one around it.
    fn finish(self) -> Told {
        let mut order: Vec<_> = (0..self.stays.len()).collect();
        order.sort_by_key(|&index| (self.stays[index].began, self.ordinals[index]));
        let mut places = vec![None; order.len()];
        let (mut unplaced, mut stays) = (self.stays, Vec::with_capacity(order.len()));
        for index in order {
            let outward = std::iter::successors(Some(index), |&index| unplaced[index].parent);
            let line: Vec<_> = outward.take_while(|&index| places[index].is_none()).collect();
            for index in line.into_iter().rev() {
                let stay = std::mem::take(&mut unplaced[index]);
                places[index] = Some(stays.len());
                stays.push(Stay { parent: stay.parent.and_then(|parent| places[parent]), ..stay });
            }
        }
        Told { story: Story { stays }, notes: self.notes }
    }
}

fn instance_ending(history: &Row, end: Option<NodeIx>, model: &Model) -> Ending {
    use agendum::model::{NodeKind, Throw};
    let reason = history.text("delete_reason").filter(|reason| reason != "completed");
    match (end.map(|end| &model[end].kind), history.get("state")) {
        (Some(NodeKind::Throw(Throw::Terminate(_))), _) => Ending::Terminated,
        _ if reason.as_ref().is_some_and(|reason| reason.starts_with("terminate end event")) => Ending::Terminated,
        (_, Some("INTERNALLY_TERMINATED")) => Ending::Interrupted,
        (_, Some("EXTERNALLY_TERMINATED")) => Ending::Cancelled(reason),
        _ => reason.map_or(Ending::Completed, |reason| Ending::Cancelled(Some(reason))),
    }
}
