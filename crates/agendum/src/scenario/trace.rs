//! Follows the engine's feed, to tell what each step added to history.

use std::collections::{BTreeMap, BTreeSet};

use super::rehearsal::Focus;
use crate::model::{NodeKind, Throw};
use crate::{
    Definition, Ending, Engine, Event, History, Id, InstanceQuery, LocalId, Phase, Position, Result, Text, Visit,
};

/// How many entries of the feed are read at once.
const PAGE: u32 = 1000;

pub(super) struct Trace {
    position: Position,
    pub focus: Focus,
    /// The first instance that was started.
    pub first: Option<Id>,
    /// The visits that earlier steps completed.
    completed: BTreeSet<Id>,
}

/// What one step did.
#[derive(Default)]
pub(super) struct Moves {
    /// The nodes entered, in order.
    pub path: Vec<Text>,
    /// How often each task, call activity and plain end event completed.
    pub completed: BTreeMap<Text, u32>,
}

impl Trace {
    /// Begins at the end of what the database holds, so that no step is credited with it.
    pub fn after_the_past(engine: &Engine, focus: Focus) -> Result<Self> {
        let roots = || focus.narrow(InstanceQuery::new().roots());
        let first = engine.instances(roots().phase(Phase::Any).limit(1))?.first().map(|instance| instance.id);
        let mut trace = Self { position: engine.feed_end()?, focus, first, completed: BTreeSet::new() };
        for root in engine.instances(roots())? {
            trace.count_completed(engine, &engine.history(root.id)?, &mut BTreeMap::new())?;
        }
        Ok(trace)
    }

    /// What has happened since the last call.
    pub fn catch_up(&mut self, engine: &Engine) -> Result<Moves> {
        let (roots, entered) = self.read_feed(engine)?;
        let (mut moves, mut nodes) = (Moves::default(), BTreeMap::new());
        for root in roots {
            let history = engine.history(root)?;
            self.count_completed(engine, &history, &mut moves.completed)?;
            // A jPDL token begins at its start-state without entering it.
            let entries = history.visits.into_iter().filter(|visit| visit.element != "start-state");
            nodes.extend(entries.map(|visit| (visit.id, visit.node)));
        }
        moves.path = entered.iter().filter_map(|visit| nodes.remove(visit)).collect();
        Ok(moves)
    }

    /// The root instances that have changed, and the visits that have begun, in order across all of them.
    fn read_feed(&mut self, engine: &Engine) -> Result<(BTreeSet<Id>, Vec<Id>)> {
        let (mut roots, mut entered) = (BTreeSet::new(), Vec::new());
        loop {
            let page = engine.feed(self.position, PAGE)?;
            let Some(last) = page.last() else { return Ok((roots, entered)) };
            self.position = last.position;
            for fed in page.into_iter().filter(|fed| self.focus.includes(fed.family)) {
                let root = fed.family.id(LocalId::ROOT);
                self.first.get_or_insert(root);
                roots.insert(root);
                entered.extend(fed.entry.events.iter().filter_map(|event| match event {
                    Event::Entered { visit, .. } => Some(fed.family.id(*visit)),
                    _ => None,
                }));
            }
        }
    }

    fn count_completed(&mut self, engine: &Engine, history: &History, counts: &mut BTreeMap<Text, u32>) -> Result<()> {
        let definitions: BTreeMap<_, _> = history.instances.iter().map(|run| (run.id, run.definition)).collect();
        for visit in history.visits.iter().filter(|visit| visit.ending == Some(Ending::Completed)) {
            if self.completed.insert(visit.id)
                && let Some(&definition) = definitions.get(&visit.instance)
                && is_counted(visit, &*engine.model(definition)?)
            {
                *counts.entry(visit.node.clone()).or_default() += 1;
            }
        }
        Ok(())
    }
}

fn is_counted(visit: &Visit, definition: &Definition) -> bool {
    match visit.element.as_str() {
        "endEvent" => definition
            .find(&visit.node)
            .is_some_and(|end| matches!(definition[end].kind, NodeKind::Throw(Throw::Nothing))),
        "task" | "callActivity" | "custom" | "subprocess" | "end" => true,
        "task-node" | "process-state" | "end-state" => true,
        element => element.ends_with("Task"),
    }
}
