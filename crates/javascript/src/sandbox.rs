//! QuickJS runtimes, kept for reuse by each thread, and the limits that they run under.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use agendum_expr::Error;
use rquickjs::context::intrinsic::{Date, Eval, Json, MapSet, Promise, Proxy, RegExp};
use rquickjs::{Context, Ctx, Runtime};

use crate::Limits;

/// The stack that a run shares with all runs nested in it, in bytes.
const STACK: usize = 512 << 10;

/// The stack that a nested run needs to get started, in bytes.
const STACK_TO_START: usize = 64 << 10;

/// The language without typed arrays, which bring blocking waits, and without a real clock.
type Intrinsics = (Date, Eval, Json, MapSet, Promise, Proxy, RegExp);

thread_local! {
    static IDLE: RefCell<Vec<Sandbox>> = const { RefCell::new(Vec::new()) };
    /// The lowest stack address that the runs under way may reach.
    static STACK_FLOOR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Runs `task` with fresh globals and built-ins.
pub fn enter<T>(limits: &Limits, task: impl FnOnce(Ctx<'_>, Rc<Watch>) -> Result<T, Error>) -> Result<T, Error> {
    let stack = StackShare::take()?;
    // A runtime measures the stack from where it was made, so one that was made far from here is of no use.
    let nearby = stack.floor + 1..stack.floor + 2 * STACK;
    let idle = IDLE.with_borrow_mut(Vec::pop).filter(|sandbox| nearby.contains(&sandbox.stack_top));
    let sandbox = idle.map_or_else(Sandbox::new, Ok)?;
    let result = sandbox.run(limits, stack.floor, task);
    // Promise jobs never run, and would keep their script's data alive.
    if !sandbox.runtime.is_job_pending() && !matches!(result, Err(Error::Limit(_))) {
        sandbox.runtime.run_gc();
        IDLE.with_borrow_mut(|idle| idle.push(sandbox));
    }
    result
}

struct Sandbox {
    runtime: Runtime,
    stack_top: usize,
}

impl Sandbox {
    fn new() -> Result<Self, Error> {
        Ok(Self { runtime: Runtime::new().map_err(Error::failed)?, stack_top: stack_position() })
    }

    fn run<T>(
        &self,
        limits: &Limits,
        stack_floor: usize,
        task: impl FnOnce(Ctx<'_>, Rc<Watch>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.runtime.set_max_stack_size(self.stack_top - stack_floor);
        self.runtime.set_memory_limit(usize::MAX);
        let context = Context::custom::<Intrinsics>(&self.runtime).map_err(Error::failed)?;
        // QuickJS takes a limit of zero for none.
        self.runtime.set_memory_limit(limits.memory.max(1));

        let watch = Rc::new(Watch { limits: limits.clone(), started: Instant::now(), stop: OnceCell::new() });
        let polled = watch.clone();
        self.runtime.set_interrupt_handler(Some(Box::new(move || polled.check().is_err())));
        let result = context.with(|ctx| task(ctx, watch.clone()));
        watch.stop.get().cloned().map_or(result, Err)
    }
}

/// Decides when a run must end, whatever its script catches.
pub struct Watch {
    pub limits: Limits,
    started: Instant,
    stop: OnceCell<Error>,
}

impl Watch {
    /// Ends the run with `error`, unless it has been ended before.
    pub fn stop(&self, error: Error) {
        self.stop.get_or_init(|| error);
    }

    /// Fails once the run has been ended or is out of time.
    pub fn check(&self) -> Result<(), Error> {
        if self.started.elapsed() > self.limits.time {
            self.stop(Error::Limit(format!("the script ran for longer than {:?}", self.limits.time).into()));
        }
        self.stop.get().cloned().map_or(Ok(()), Err)
    }

    pub fn out_of_memory(&self) -> Error {
        Error::Limit(format!("the script needed more than {} bytes of memory", self.limits.memory).into())
    }
}

pub fn out_of_stack() -> Error {
    Error::Limit("the script's calls are nested too deeply".into())
}

/// A run's claim on the stack that the outermost run set aside.
struct StackShare {
    floor: usize,
    outer_floor: Option<usize>,
}

impl StackShare {
    fn take() -> Result<Self, Error> {
        let (position, outer_floor) = (stack_position(), STACK_FLOOR.get());
        let floor = outer_floor.unwrap_or(position.saturating_sub(STACK));
        if position < floor + STACK_TO_START {
            return Err(out_of_stack());
        }
        STACK_FLOOR.set(Some(floor));
        Ok(Self { floor, outer_floor })
    }
}

impl Drop for StackShare {
    fn drop(&mut self) {
        STACK_FLOOR.set(self.outer_floor);
    }
}

fn stack_position() -> usize {
    let local = 0_u8;
    std::ptr::from_ref(std::hint::black_box(&local)).addr()
}
