//! Every state that the core can bring a model to: each task and message in each order, with each fall of the coin.

use std::collections::{BTreeMap, BTreeSet};

use agendum_analysis::{Fate, Standing};
use agendum_core::{Command, Event, FamilyId, Input, Limits, LocalId, Occasion, Start, State, Step, TaskAction, Wait};
use agendum_model::{Definition, FlowIx, NodeIx};
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::host::Tosser;

const MAX_STATES: usize = 400;

#[derive(Default)]
pub struct Runs {
    /// The first is the one before the start.
    states: Vec<Known>,
    pub entered: BTreeSet<NodeIx>,
}

#[derive(Default)]
struct Known {
    tokens: Vec<Standing>,
    next: Vec<usize>,
    has_ended: bool,
    /// Two tasks are open at one node.
    is_doubled: bool,
}

impl Runs {
    /// `None` if there are too many states.
    pub fn of(model: &Definition) -> Option<Self> {
        let first = Known { tokens: Vec::from_iter(model.initial().map(Standing::at)), ..Known::default() };
        let (mut runs, mut numbers) = (Self { states: vec![first], ..Self::default() }, BTreeMap::new());
        let mut pending = vec![(0, State::new(FamilyId(1)))];
        while let Some((number, state)) = pending.pop() {
            for after in
                commands(&state).iter().flat_map(|command| runs.outcomes(model, &state, command)).collect::<Vec<_>>()
            {
                let next = *numbers.entry(marking(&after)).or_insert(runs.states.len());
                runs.states[number].next.push(next);
                if next == runs.states.len() {
                    let nodes: BTreeSet<_> = after.tables().tasks.iter().map(|(_, task)| task.node).collect();
                    let (has_ended, is_doubled) = (!after.is_running(), nodes.len() < after.tables().tasks.len());
                    let tokens = Standing::all_in(&after, LocalId::ROOT);
                    runs.states.push(Known { tokens, next: Vec::new(), has_ended, is_doubled });
                    pending.extend((!has_ended && !is_doubled).then_some((next, after)));
                }
            }
            if runs.states.len() > MAX_STATES {
                return None;
            }
        }
        Some(runs)
    }

    pub fn can_double(&self) -> bool {
        self.states.iter().any(|state| state.is_doubled)
    }

    pub fn can_deadlock(&self) -> bool {
        self.states.iter().any(|state| state.next.is_empty() && !state.has_ended)
    }

    pub fn can_loop_for_ever(&self) -> bool {
        self.leading_to(|number| self.states[number].next.is_empty()).contains(&false)
    }

    /// The tokens of the first state and of some later ones, each with what can become of them.
    pub fn fates(&self) -> impl Iterator<Item = (&[Standing], Fate)> {
        let can_finish = self.leading_to(|number| self.states[number].has_ended);
        let can_stick = self.leading_to(|number| !can_finish[number]);
        self.states.iter().enumerate().step_by(1 + self.states.len() / 10).map(move |(number, state)| {
            let fate = match (can_finish[number], can_stick[number]) {
                (true, false) => Fate::Finishes,
                (true, true) => Fate::MayStick,
                (false, _) => Fate::Stuck,
            };
            (&state.tokens[..], fate)
        })
    }

    /// For each state, whether some run from it comes to a goal.
    fn leading_to(&self, is_goal: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut leads: Vec<_> = (0..self.states.len()).map(is_goal).collect();
        loop {
            let grown = self.states.iter().zip(&leads).map(|(it, &own)| own || it.next.iter().any(|&next| leads[next]));
            let grown: Vec<_> = grown.collect();
            if grown == std::mem::replace(&mut leads, grown.clone()) {
                return leads;
            }
        }
    }

    fn outcomes(&mut self, model: &Definition, state: &State, command: &Command) -> Vec<State> {
        let (mut outcomes, mut untried) = (Vec::new(), vec![Vec::new()]);
        while let Some(told) = untried.pop() {
            let (host, mut after) = (Tosser { model, told, tossed: Default::default() }, state.clone());
            let occasion =
                Occasion { now: Timestamp::UNIX_EPOCH, zone: TimeZone::UTC, actor: None, limits: Limits::default() };
            let mut step = Step::new(&mut after, &host, occasion);
            step.run(command.clone()).unwrap();
            self.entered.extend(step.finish().entry.events.iter().filter_map(|event| match event {
                Event::TokenCreated { node, .. } | Event::Moved { to: node, .. } => Some(*node),
                _ => None,
            }));
            after.commit();
            outcomes.push(after);
            let tossed = host.tossed.take();
            untried.extend((host.told.len()..tossed.len()).map(|turned| [&tossed[..turned], &[true]].concat()));
        }
        outcomes
    }
}

fn commands(state: &State) -> Vec<Command> {
    let tasks = state.tables().tasks.iter().map(|(&id, _)| Command::Task(id, TaskAction::Complete(Input::default())));
    let messages = state.tables().subscriptions.iter().map(|(&id, _)| Command::Message(id, Input::default()));
    tasks.chain(messages).chain((!state.is_running()).then(|| Command::Start(Box::<Start>::default()))).collect()
}

/// All that matters of a state: where its tokens are and, at a join, by which flow they came.
fn marking(state: &State) -> Vec<(NodeIx, Option<FlowIx>)> {
    let tokens = state.tables().tokens.iter().map(|(_, it)| (it.node, it.via.filter(|_| it.wait == Some(Wait::Join))));
    let mut tokens: Vec<_> = tokens.collect();
    tokens.sort();
    tokens
}
