//! Chooses what to ask next. In a storm that is anything; otherwise it is what brings the instances to their end.

use agendum::approval::Operation;
use agendum::jiff::{SignedDuration, Timestamp};
use agendum::{Delegation, Engine, Id, InstanceQuery, Task, Text, Waiting};
use fastrand::Rng;

use super::processes::FLEETING;
use super::request::{Ask, Reply, Request};
use super::world::World;
use crate::approvals::generated::operation_for;

/// So few that engines often meet at one.
const MAX_RUNNING: usize = 3;

/// What a job is due at while its work is paused.
const NEVER: Timestamp = Timestamp::constant(4_000_000_000, 0);

pub struct Client {
    rng: Rng,
    /// Sees the store as it is, without mishaps.
    eyes: Engine,
    opening: Vec<Ask>,
    /// Requests with keys that are to be sent again.
    repeats: Vec<Request>,
    /// The jobs that workers believe they hold.
    fetched: Vec<(Text, Id)>,
}

impl Client {
    pub fn new(seed: u64, eyes: Engine) -> Self {
        let opening = vec![Ask::Ping, Ask::Start("instant"), Ask::Start("fleeting"), Ask::Start("tour")];
        Self { rng: Rng::with_seed(!seed), eyes, opening, repeats: Vec::new(), fetched: Vec::new() }
    }

    /// `None` once all has ended.
    pub fn choose(&mut self, world: &World, step: u64) -> Option<Request> {
        let is_stormy = world.is_stormy();
        if !self.repeats.is_empty() && (!is_stormy || self.rng.bool()) {
            return Some(self.repeats.swap_remove(self.rng.usize(..self.repeats.len())));
        }
        let ask =
            self.opening.pop().or_else(|| if is_stormy { Some(self.anything(world)) } else { self.finish(world) })?;
        let (is_keyed, n) = (ask.leaves_tag() && self.rng.u8(..3) > 0, self.rng.i32(0..5));
        let request = Request { tag: format!("#{step}").into(), is_keyed, n, ask };
        if is_keyed && is_stormy && self.rng.u8(..4) == 0 {
            // An impatient caller, whose second try may overtake the first.
            self.repeats.push(request.clone());
        }
        Some(request)
    }

    /// Without an answer, the engine has crashed.
    pub fn hear(&mut self, request: Request, answer: Option<agendum::Result<Reply>>) {
        match answer {
            Some(Ok(Reply::Jobs(jobs))) => self.fetched.extend(jobs.into_iter().map(|job| (request.tag.clone(), job))),
            None | Some(Err(agendum::Error::Storage(_))) if request.is_keyed => self.repeats.push(request),
            _ => {}
        }
    }

    fn anything(&mut self, world: &World) -> Ask {
        let running = self.running();
        let instance = self.rng.choice(&running).map(|instance| (instance.id, FLEETING.contains(&&*instance.process)));
        let ask = match (self.rng.u8(..32), instance) {
            (0, _) => Some(self.rng.choice([Ask::Deploy, Ask::Ping, Ask::Ping, Ask::Start("instant")]).unwrap()),
            (1..4, _) => Some(Ask::RunJobs),
            (4..8, _) => self.report(),
            (8..14, _) | (_, None) if running.len() < MAX_RUNNING => {
                self.rng.choice(["main", "main", "tour", "fleeting", "fleeting", "instant"]).map(Ask::Start)
            }
            (14, Some((instance, false))) if self.rng.u8(..3) == 0 => Some(Ask::Cancel(instance)),
            (15, Some((instance, _))) => Some(Ask::Read(instance)),
            (16..20, Some((instance, false))) => self.approval(instance),
            _ => None,
        };
        ask.or_else(|| Some(self.move_on(world, instance?.0, true))).unwrap_or(Ask::Fetch)
    }

    fn finish(&mut self, world: &World) -> Option<Ask> {
        let running = self.running();
        if let Some(instance) = self.rng.choice(running) {
            return self.report().or_else(|| Some(self.move_on(world, instance.id, false)));
        }
        let is_undelivered = !self.eyes.undelivered_signals(1).unwrap().is_empty();
        let due = self.eyes.next_due().unwrap().or(is_undelivered.then_some(Timestamp::MIN))?;
        Some(run_jobs_at(world, due))
    }

    fn running(&self) -> Vec<agendum::Instance> {
        let all = self.eyes.instances(InstanceQuery::new()).unwrap().into_iter();
        all.filter(|instance| instance.parent.is_none() && instance.process != "listener").collect()
    }

    fn report(&mut self) -> Option<Ask> {
        let (worker, job) = self.fetched.pop()?;
        Some(Ask::Report { worker, job, succeeds: self.rng.u8(..4) > 0 })
    }

    /// Gives the instance one of the things that it waits for. Side events can add work for ever.
    fn move_on(&mut self, world: &World, instance: Id, with_side_events: bool) -> Ask {
        let tokens = self.eyes.tokens(instance).unwrap();
        let waits = tokens.iter().flat_map(|token| token.waits.iter().map(move |wait| (token, wait)));
        let open = waits.filter(|(_, wait)| match wait {
            Waiting::Task { task } => self.eyes.task(*task).unwrap().hold.is_none(),
            Waiting::Job { due, .. } | Waiting::Timer { due, .. } => *due < NEVER,
            Waiting::Message { node, .. } | Waiting::Signal { node, .. } => {
                with_side_events || node.starts_with("catch")
            }
            Waiting::Trigger | Waiting::Worker { .. } | Waiting::Incident { .. } => true,
            _ => false,
        });
        let open: Vec<_> = open.collect();
        let (token, wait) = self.rng.choice(open).unwrap_or_else(|| panic!("instance {instance} hangs: {tokens:#?}"));
        match wait.clone() {
            Waiting::Task { task } => answer(self.eyes.task(task).unwrap()),
            Waiting::Job { due, .. } | Waiting::Timer { due, .. } => run_jobs_at(world, due),
            Waiting::Message { name, .. } => Ask::Message { instance: token.instance, name },
            Waiting::Signal { name, .. } => Ask::Signal(name),
            Waiting::Incident { job, .. } => Ask::Retry(job),
            Waiting::Worker { .. } => {
                pass_time(world, Timestamp::MIN);
                Ask::Fetch
            }
            _ => Ask::Trigger(token.id),
        }
    }

    /// Something that is offered to the starter or to one who has had a task.
    fn approval(&mut self, instance: Id) -> Option<Ask> {
        let assignees = self.eyes.tasks(agendum::TaskQuery::new().instance(instance).phase(agendum::Phase::Any));
        let assignees = assignees.unwrap().into_iter().filter_map(|task| task.assignee);
        let user =
            self.rng.choice(assignees.chain(self.eyes.instance(instance).unwrap().starter).collect::<Vec<_>>())?;
        let offer = self.rng.choice(self.eyes.as_user(&user).offers(instance).unwrap())?;
        let newcomer = format!("guest{}", self.rng.u16(..)).into();
        Some(Ask::Act { user, on: offer.on, operation: operation_for(&offer, &mut self.rng, &newcomer) })
    }
}

fn answer(task: Task) -> Ask {
    let operation = if task.delegation == Some(Delegation::Pending) { Operation::Resolve } else { Operation::Approve };
    task.assignee.map_or(Ask::Complete(task.id), |user| Ask::Act { user, on: task.id, operation })
}

fn run_jobs_at(world: &World, due: Timestamp) -> Ask {
    pass_time(world, due);
    Ask::RunJobs
}

/// Leases and rests run out this way. In a storm, clocks stay apart.
fn pass_time(world: &World, due: Timestamp) {
    if !world.is_stormy() {
        world.wait_until(due);
    }
    world.advance(SignedDuration::from_mins(if world.is_stormy() { 1 } else { 6 }));
}
