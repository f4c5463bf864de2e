//! From a tree of executions to a tree of frames, each of which becomes a token.
//!
//! In Flowable and Activiti 6 nearly every execution is one. Activiti 5 and Camunda keep as few executions as they can,
//! and only the innermost say where they are, so there the frames come from the model.

use agendum::Dialect;
use agendum::model::{NodeIx, NodeKind, ScopeKind, Throw};
use foldhash::HashMap;

use super::Placed;
use super::model::{Model, names_whole};
use super::waits::is_continuation;
use crate::page::Page;
use crate::source::Row;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Plain,
    Whole,
    Round,
}

/// The first is the instance's, and each comes after its parent.
pub(super) struct Frame<'p> {
    pub parent: usize,
    pub node: NodeIx,
    pub role: Role,
    /// Those whose variables it holds, outermost first.
    pub executions: Vec<&'p Row>,
    /// The one that stands at its node, if one does.
    pub standing: Option<&'p Row>,
}

pub(super) struct Frames<'p, 'm> {
    page: &'p Page,
    model: &'m Model,
    pub all: Vec<Frame<'p>>,
    /// Each execution that is in use, with the innermost frame that it has to do with.
    pub innermost: Vec<(&'p Row, usize)>,
    children: HashMap<&'p str, Vec<&'p Row>>,
    known: HashMap<(usize, NodeIx, Role, &'p str), usize>,
    reached: HashMap<&'p str, usize>,
}

impl<'p, 'm> Frames<'p, 'm> {
    pub fn read(page: &'p Page, root: &'p Row, model: &'m Model) -> Placed<Self> {
        let mut children = HashMap::<_, Vec<_>>::default();
        for row in page.executions.of(root.id()).iter().filter(|row| row.id() != root.id()) {
            children.entry(row.get("parent_id").unwrap_or_default()).or_default().push(row);
        }
        let instance =
            Frame { parent: 0, node: NodeIx::PROCESS, role: Role::Plain, executions: Vec::new(), standing: None };
        let (innermost, known, reached) = Default::default();
        let mut frames = Self { page, model, all: vec![instance], innermost, children, known, reached };
        frames.reach(root, 0);
        match model.dialect() {
            Dialect::Activiti5 | Dialect::Camunda7 => frames.find_leaves(&mut vec![root])?,
            _ => frames.descend(root, 0, 0)?,
        }
        let is_lost = |row: &&Row| {
            !frames.reached.contains_key(row.id()) && (frames.is_busy(row) || !page.jobs.of(row.id()).is_empty())
        };
        match page.executions.of(root.id()).iter().find(is_lost) {
            Some(lost) => Err(format!("execution `{}` has work, but no place in the process", lost.id())),
            None => Ok(frames),
        }
    }

    fn inside(&self, execution: &Row) -> Vec<&'p Row> {
        self.children.get(execution.id()).cloned().unwrap_or_default()
    }

    fn reach(&mut self, execution: &'p Row, frame: usize) {
        let place = *self.reached.entry(execution.id()).or_insert(self.innermost.len());
        match self.innermost.get_mut(place) {
            Some(known) => known.1 = frame,
            None => self.innermost.push((execution, frame)),
        }
    }

    fn add(&mut self, parent: usize, node: NodeIx, role: Role, executions: &[&'p Row]) -> usize {
        self.all.push(Frame { parent, node, role, executions: executions.into(), standing: None });
        executions.iter().for_each(|execution| self.reach(execution, self.all.len() - 1));
        self.all.len() - 1
    }

    /// Whether it has work of its own at its node.
    fn is_busy(&self, execution: &Row) -> bool {
        let (page, id) = (self.page, execution.id());
        !page.tasks.of(id).is_empty() || !page.callees.of(id).is_empty() || self.is_queued(execution)
    }

    fn is_queued(&self, execution: &Row) -> bool {
        self.page.jobs.of(execution.id()).iter().any(is_continuation)
    }

    /// A finished round stays as an inactive execution until the others have finished too.
    fn waits(&self, execution: &Row, node: NodeIx) -> bool {
        let is_join = matches!(self.model[node].kind, NodeKind::Parallel | NodeKind::Inclusive(_));
        let is_event = matches!(self.model[node].kind, NodeKind::Catch(_) | NodeKind::Race);
        is_join || is_event || execution.is("is_active") || self.is_busy(execution)
    }

    /// For Flowable and Activiti 6.
    fn descend(&mut self, execution: &'p Row, frame: usize, depth: usize) -> Placed {
        check_depth(depth)?;
        for child in self.inside(execution) {
            let Some(node) = self.node_of(child, depth)? else { continue };
            let around = &self.all[frame];
            let is_armed =
                matches!(self.model[node].kind, NodeKind::Boundary(_) | NodeKind::Start(_)) && !self.is_queued(child);
            if is_armed {
                self.reach(child, frame);
                continue;
            }
            let role = match around.role {
                _ if child.is("is_event_scope") => continue,
                Role::Whole => Role::Round,
                _ if around.node == node => {
                    self.all[frame].executions.push(child);
                    self.reach(child, frame);
                    self.descend(child, frame, depth + 1)?;
                    continue;
                }
                _ if self.model[node].repeat.is_some() => Role::Whole,
                _ => Role::Plain,
            };
            let (reached, own) = (self.innermost.len(), self.add(frame, node, role, &[child]));
            self.all[own].standing = Some(child);
            self.descend(child, own, depth + 1)?;
            if self.all.len() == own + 1 && !self.waits(child, node) {
                self.all.pop();
                self.innermost.drain(reached..).for_each(|(execution, _)| _ = self.reached.remove(execution.id()));
            }
        }
        Ok(())
    }

    /// A subprocess need not have an id. Then it is known by what runs inside it.
    fn node_of(&self, execution: &Row, depth: usize) -> Placed<Option<NodeIx>> {
        check_depth(depth)?;
        if let Some(id) = execution.get("act_id") {
            return self.model.require(id).map(Some);
        }
        let Some(child) = self.inside(execution).into_iter().find(|it| !it.is("is_event_scope")) else {
            return Ok(None);
        };
        Ok(self.node_of(child, depth + 1)?.and_then(|inner| self.model.outward(inner).nth(1)))
    }

    /// For Activiti 5 and Camunda. `line` leads from the instance to an execution.
    fn find_leaves(&mut self, line: &mut Vec<&'p Row>) -> Placed {
        check_depth(line.len())?;
        let execution = line[line.len() - 1];
        let mut children = self.inside(execution);
        children.retain(|child| !child.is("is_event_scope"));
        if let Some(id) = execution.get("act_id").filter(|_| children.is_empty() || self.is_busy(execution)) {
            let node = self.model.require(id)?;
            if self.waits(execution, node) {
                self.place(line, node)?;
            }
        }
        for child in children {
            line.push(child);
            self.find_leaves(line)?;
            line.pop();
        }
        Ok(())
    }

    /// Makes the frames down to a node, and shares the executions of the line out among them.
    fn place(&mut self, line: &[&'p Row], node: NodeIx) -> Placed<usize> {
        let (model, leaf) = (self.model, line[line.len() - 1]);
        let mut nodes: Vec<_> = model.outward(node).collect();
        let (mut frame, mut rest) = (0, &line[1..]);
        let thrower = |place: usize| {
            let node = model.node(line[place].get("act_id")?)?;
            matches!(model[node].kind, NodeKind::Throw(Throw::Compensation(_) | Throw::Cancel)).then_some((place, node))
        };
        if let Some(handler) = nodes.iter().position(|&node| model.undone_by(node).is_some())
            && let Some((place, throw)) = (0..line.len() - 1).rev().find_map(thrower)
        {
            nodes.truncate(handler + 1);
            (frame, rest) = (self.place(&line[..=place], throw)?, &line[place + 1..]);
        }
        let roles =
            |node: NodeIx| if model[node].repeat.is_some() { &[Role::Whole, Role::Round][..] } else { &[Role::Plain] };
        let mut steps: Vec<_> =
            nodes.iter().rev().flat_map(|&node| roles(node).iter().map(move |&role| (node, role))).collect();
        let is_at_whole = match model.dialect() {
            Dialect::Camunda7 => leaf.get("act_id").is_some_and(names_whole),
            _ => model[node].repeat.is_some() && self.is_queued(leaf),
        };
        steps.truncate(steps.len() - usize::from(is_at_whole));
        for (place, &(node, role)) in steps.iter().enumerate() {
            let is_last = place + 1 == steps.len();
            let scope =
                rest.iter().position(|execution| execution.is("is_scope")).filter(|_| self.has_scope(node, role));
            let own = rest
                .split_off(..if is_last { rest.len() } else { scope.map_or(0, |scope| scope + 1) })
                .unwrap_or_default();
            let key = (frame, node, role, if is_last { leaf.id() } else { own.last().map_or("", |row| row.id()) });
            frame = self.known.get(&key).copied().unwrap_or_else(|| self.add(frame, node, role, own));
            self.known.insert(key, frame);
        }
        self.all[frame].standing = Some(leaf);
        self.reach(leaf, frame);
        Ok(frame)
    }

    /// Whether the engine gives a frame that has others inside it an execution of its own.
    fn has_scope(&self, node: NodeIx, role: Role) -> bool {
        match role {
            _ if self.model.dialect() == Dialect::Camunda7 => true,
            Role::Whole => true,
            Role::Round => self.model.rounds(node).is_some_and(|each| !each.sequential),
            Role::Plain => !self.model[node].scope().is_some_and(|scope| matches!(scope.kind, ScopeKind::Event)),
        }
    }
}

fn check_depth(depth: usize) -> Placed {
    const MAX_DEPTH: usize = 500;
    if depth > MAX_DEPTH { Err(format!("its executions lie more than {MAX_DEPTH} deep")) } else { Ok(()) }
}
