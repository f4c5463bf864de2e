//! Tokens that are steered: each waits at a station until a signal sends it along one flow.
//!
//! A signal is a run of [`Move`]s on the agenda, depth first. Between them events are fired, whose routines may plan
//! moves of their own: those come first, and a move that finds its token gone elsewhere lapses.

mod assign;
mod call;
mod ending;
mod events;
mod fork;
mod mail;
mod objects;
mod relocation;
mod rescue;
mod route;
mod script;
mod seats;
mod station;
mod steer;
mod task;
mod timer;
mod travel;

use std::collections::{BTreeMap, BTreeSet};

use agendum_expr::{Text, Value, Variables};
use agendum_model::chart::{Chart, Part};
use agendum_model::{FlowIx, NodeIx};

pub(crate) use assign::reassigned;
pub(crate) use call::{resume, take_back};
pub(crate) use ending::{end_strays, sweep};
pub(crate) use fork::{awaited, is_outrun};
pub(crate) use objects::{call as call_facet, implicit};
pub(crate) use relocation::{add_branch, lift, put_down};
pub(crate) use seats::{answer, can_decide, enter_anew, is_planned, open_for, send_on, task_of};
pub(crate) use steer::{steer, trigger};
pub(crate) use task::complete;

use crate::step::{At, Op};
use crate::{Ending, Errand, Event, Kind, LocalId, Mark, Moment, Result, Step, Stretch, Wait, Work};

/// One step on a steered token's way.
pub(crate) enum Move {
    /// An instance's root makes its first token.
    Begin {
        with_task: bool,
    },
    /// Lapses unless the token is still running, and in this visit.
    During(Option<LocalId>, Stage),
    /// An ended child, at a join, may send its parent on.
    Join,
    /// All that a signal at this node set off has come to rest. The log goes back to `depth`.
    AfterSignal {
        node: NodeIx,
        depth: u32,
    },
    /// All that a routine of this part set off has come to rest. Until then, the part is offered what fails.
    AfterRoutine {
        part: Part,
        depth: u32,
    },
    EndToken,
    EndInstance,
    /// With the flow that it chooses.
    EndTask(LocalId, Ending, Option<FlowIx>),
    /// The instance's own token lets its caller go on.
    Return,
}

/// The moves of one visit, in their order.
pub(crate) enum Stage {
    /// At a new node.
    Enter,
    /// `node-enter` has been fired: the station's work is done now, or in a job.
    Schedule,
    Execute,
    /// Nothing has sent the token on, so it waits for a signal.
    Hold,
    /// The called instance has begun, and gets its inputs.
    Feed(LocalId),
    /// By the flow that has this name, if the token's node has one.
    Ring(Text),
    Signal(FlowIx),
    Leave(FlowIx),
    Take(FlowIx),
}

/// What a command remembers of its steered tokens.
#[derive(Default)]
pub(crate) struct Scratch {
    pub scene: Scene,
    /// The token that an event's routine runs for, which it cannot signal.
    locked: Option<LocalId>,
    /// How many stretches of the log are open.
    depth: u32,
    /// What called instances have handed back, by the calling token.
    returned: BTreeMap<LocalId, Variables>,
    /// Which instance that was.
    callees: BTreeMap<LocalId, LocalId>,
    /// Ended tokens that may no longer be needed.
    ended: BTreeSet<LocalId>,
    /// How many instances had gone when ended tokens were last looked at.
    instances_swept: usize,
    /// The node at which each instance ended.
    last_nodes: BTreeMap<LocalId, NodeIx>,
}

/// What a routine is running for.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    /// The type of the event.
    pub event: Option<Text>,
    /// Where it was fired.
    pub source: Option<Part>,
    /// The name of the timer that is being set, or is due.
    pub timer: Option<Text>,
    /// The instance that a call has started, or that it comes back from.
    pub callee: Option<LocalId>,
    /// The message of the failure that is being dealt with.
    pub failure: Option<Text>,
}

pub(crate) fn perform<'a>(step: &mut Step<'a>, at: At<'a>, next: Move) -> Result<()> {
    make(step, at, next).or_else(|error| rescue::unwind(step, at, error))
}

fn make<'a>(step: &mut Step<'a>, at: At<'a>, next: Move) -> Result<()> {
    match next {
        Move::Begin { with_task } => travel::begin(step, at, with_task),
        Move::During(visit, _) if step.token(at.token)?.visit != visit || step.is_over(at.token) => Ok(()),
        Move::During(_, Stage::Enter) => travel::enter(step, at),
        Move::During(_, Stage::Schedule) => station::schedule(step, at),
        Move::During(_, Stage::Execute) => station::execute(step, at),
        Move::During(_, Stage::Hold) => station::hold(step, at),
        Move::During(_, Stage::Feed(callee)) => call::feed(step, at, callee),
        Move::During(_, Stage::Ring(name)) => timer::signal(step, at, &name),
        Move::During(_, Stage::Signal(flow)) => travel::signal(step, at, flow),
        Move::During(_, Stage::Leave(flow)) => travel::leave(step, at, flow),
        Move::During(_, Stage::Take(flow)) => travel::take(step, at, flow),
        Move::Join => fork::join(step, at),
        Move::AfterSignal { node, depth } => travel::after_signal(step, at, node, depth),
        Move::AfterRoutine { depth, .. } => step.close_log(depth, None),
        Move::EndToken => ending::end_token(step, at),
        Move::EndInstance => ending::end_instance(step, at),
        Move::EndTask(id, ending, flow) if step.task(id).is_ok() => {
            task::finish(step, at.on_task(id), id, ending, flow)
        }
        Move::EndTask(..) => Ok(()),
        Move::Return => call::hand_back(step, at),
    }
}

/// Does the work of a job that was due at `due`. `at` is seen at the job's node.
pub(crate) fn run_errand<'a>(step: &mut Step<'a>, at: At<'a>, errand: Errand, due: Moment) -> Result<()> {
    let here = step.at(at.token)?;
    step.note_if_over(at.token);
    match errand {
        Errand::Execute => step.next(here, Stage::Execute),
        Errand::Signal(returned) => {
            step.steering.returned.insert(at.token, returned);
            travel::request_signal(step, here, None)
        }
        Errand::Run { routine, task } => {
            let scene = Scene { source: Some(Part::Node(at.index)), ..Scene::default() };
            let here = step.with_open_task(here, task);
            step.in_scene(scene, |step| events::run(step, here, routine, Part::Node(here.index)))
        }
        Errand::Ring(timer) => timer::ring(step, at, timer, due),
    }
}

impl<'a> At<'a> {
    pub(crate) fn is_steered(self) -> bool {
        self.definition.chart().is_some()
    }

    fn chart(self) -> Result<&'a Chart> {
        self.definition.chart().ok_or_else(|| self.invalid("the process is not steered by signals"))
    }

    /// Whether the token has a parent other than its instance.
    fn is_child(self) -> bool {
        self.parent.is_some_and(|parent| parent != self.instance)
    }

    /// The token alone, as it is between events.
    fn plain(self) -> Self {
        Self { task: None, flow: None, event: None, ..self }
    }
}

impl<'a> Step<'a> {
    fn plan_move(&mut self, at: At<'a>, next: Move) {
        self.plan(at, Op::Steer(next));
    }

    /// Plans a stage of the token's present visit.
    fn next(&mut self, at: At<'a>, stage: Stage) -> Result<()> {
        let visit = self.token(at.token)?.visit;
        self.plan_move(at, Move::During(visit, stage));
        Ok(())
    }

    fn is_over(&self, token: LocalId) -> bool {
        self.state.tables().tokens.get(&token).is_none_or(|token| token.wait == Some(Wait::Over))
    }

    fn note_if_over(&mut self, token: LocalId) {
        if self.is_over(token) {
            self.steering.ended.insert(token);
        }
    }

    fn set_wait(&mut self, token: LocalId, wait: Option<Wait>) -> Result<()> {
        if self.token(token)?.wait == wait { Ok(()) } else { self.emit(Event::Waits { token, wait }) }
    }

    /// Completes the token's visit, if it is in one.
    fn end_visit(&mut self, token: LocalId) -> Result<()> {
        if self.token(token)?.visit.is_none() {
            return Ok(());
        }
        let at = self.at(token)?;
        crate::approval::trail::leave_frame(self, at)?;
        if at.node.policy.as_ref().is_some_and(|policy| policy.irreversible) {
            crate::approval::trail::work(self, at)?;
        }
        self.emit(Event::Left { token })
    }

    fn set_mark(&mut self, owner: LocalId, mark: Mark, value: impl Into<Value>) -> Result<()> {
        let value = value.into();
        let is_known = *self.state.mark(owner, mark.clone()).unwrap_or(&Value::Null) == value;
        if is_known { Ok(()) } else { self.emit(Event::Marked { owner, mark, value }) }
    }

    fn marked_items(&self, owner: LocalId, mark: Mark) -> Vec<Value> {
        self.state.mark(owner, mark).and_then(Value::as_list).unwrap_or_default().to_vec()
    }

    /// The token that an instance began with.
    fn first_token(&self, instance: LocalId) -> Result<At<'a>> {
        let first = self.state.owned(instance, Kind::Child).next();
        self.at(first.ok_or_else(|| self.wrong_state(instance, "has no token"))?)
    }

    fn running_children(&self, token: LocalId) -> impl Iterator<Item = LocalId> {
        self.state.owned(token, Kind::Child).filter(|&child| !self.is_over(child))
    }

    fn with_open_task(&self, at: At<'a>, task: Option<LocalId>) -> At<'a> {
        At { task: task.filter(|&task| self.task(task).is_ok()), ..at }
    }

    fn send_errand(&mut self, at: At<'a>, errand: Errand, due: Moment) -> Result<()> {
        self.create_job(at, Work::Errand(Box::new(errand)), due)
    }

    /// The token's jobs that `is_meant` picks.
    fn jobs_where(&self, token: LocalId, is_meant: impl Fn(&Work) -> bool) -> Vec<LocalId> {
        self.state.owned(token, Kind::Job).filter(|&job| self.job(job).is_ok_and(|job| is_meant(&job.work))).collect()
    }

    fn drop_jobs(&mut self, token: LocalId, is_meant: impl Fn(&Work) -> bool) -> Result<()> {
        let mut jobs = self.jobs_where(token, is_meant).into_iter();
        jobs.try_for_each(|job| self.emit(Event::JobEnded { job, ending: Ending::Interrupted }))
    }

    /// Returns the depth at which to close the stretch.
    fn open_log(&mut self, at: At<'a>, stretch: Stretch) -> Result<u32> {
        self.emit(Event::Opened { token: at.token, stretch })?;
        self.steering.depth += 1;
        Ok(self.steering.depth - 1)
    }

    fn close_log(&mut self, depth: u32, failure: Option<Text>) -> Result<()> {
        self.steering.depth = depth;
        self.emit(Event::Closed { depth, failure })
    }

    fn in_scene<T>(&mut self, scene: Scene, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.steering.scene, scene);
        let result = work(self);
        self.steering.scene = outer;
        result
    }
}

impl Work {
    fn errand(&self) -> Option<&Errand> {
        if let Self::Errand(errand) = self { Some(errand) } else { None }
    }

    /// Whether it is what its token's visit waits for.
    fn continues_visit(&self) -> bool {
        matches!(self, Self::Worker(_)) || matches!(self.errand(), Some(Errand::Execute | Errand::Signal(_)))
    }
}

/// The items of a collection, or of a text with these separators, without the blank ones.
fn names_in(value: Value, separators: &[char]) -> Vec<Text> {
    let names: Vec<Text> = match value.items() {
        Some(items) => items.iter().cloned().filter_map(crate::step::to_text).collect(),
        None if value.is_null() => Vec::new(),
        None => value.to_string().split(separators).map(|name| name.trim().into()).collect(),
    };
    names.into_iter().filter(|name| !name.is_empty()).collect()
}
