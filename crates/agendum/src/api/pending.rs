//! The engine's calls as futures, for any async runtime.

use std::future::Future;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use parking_lot::Mutex;

use crate::runtime::Inside;
use crate::{Engine, Refusal, Result};

/// The result of [`Engine::spawn`]. Dropping it neither stops nor harms the work.
pub struct Pending<T>(Arc<Mutex<Mailbox<T>>>);

struct Mailbox<T> {
    result: Option<std::thread::Result<Result<T>>>,
    waker: Option<Waker>,
}

impl Engine {
    /// Makes calls on one of the engine's threads, so that async code can await them. The work begins at once.
    ///
    /// ```no_run
    /// # async fn example(engine: agendum::Engine) -> agendum::Result<()> {
    /// let leave = engine.spawn(|engine| engine.start("leave")).await?;
    /// # Ok(()) }
    /// ```
    pub fn spawn<T: Send + 'static>(&self, calls: impl FnOnce(&Engine) -> Result<T> + Send + 'static) -> Pending<T> {
        let (engine, is_inside) = (self.clone(), Inside::is_set());
        // The handle goes first, so that whoever drops theirs after the reply closes the engine.
        let (pending, work) = Pending::of(move || {
            let _inside = is_inside.then(Inside::set);
            calls(&engine)
        });
        if let Err(error) = self.runtime.callers.run(work) {
            pending.deliver(Ok(Err(Refusal::no_thread(error).into())));
        }
        pending
    }
}

impl<T: Send> Pending<T> {
    /// Also returns the work to run, which delivers the result.
    pub(super) fn of(calls: impl FnOnce() -> Result<T> + Send) -> (Self, impl FnOnce() + Send) {
        let pending = Self(Arc::new(Mutex::new(Mailbox { result: None, waker: None })));
        let reply = Self(pending.0.clone());
        (pending, move || reply.deliver(catch_unwind(AssertUnwindSafe(calls))))
    }

    fn deliver(&self, result: std::thread::Result<Result<T>>) {
        let waker = std::mem::replace(&mut *self.0.lock(), Mailbox { result: Some(result), waker: None }).waker;
        waker.into_iter().for_each(Waker::wake);
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let mut mailbox = self.0.lock();
        let Some(result) = mailbox.result.take() else {
            mailbox.waker = Some(context.waker().clone());
            return Poll::Pending;
        };
        Poll::Ready(result.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}
