//! One connection, and the calls that wait on it.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};

use agendum_expr::Value;
use foldhash::HashMap;
use parking_lot::Mutex;
use serde::Serialize;
use serde_json::value::RawValue;

use super::wire::{Answer, Reply};

/// Numbers both lines and calls.
static SERIAL: AtomicU64 = AtomicU64::new(1);

thread_local! {
    /// The line, and the request or question on it, that this thread is working for.
    static DURING: Cell<Option<(u64, u64)>> = const { Cell::new(None) };
}

pub(super) struct Line {
    number: u64,
    send: Box<dyn Fn(String) + Send + Sync>,
    /// Absent once it is closed.
    waiting: Mutex<Option<HashMap<u64, Sender<Mail>>>>,
    is_withdrawn: AtomicBool,
}

/// What comes for a call.
pub(super) enum Mail {
    Ask(Owed, Box<RawValue>),
    Work(Box<dyn FnOnce() + Send>),
    Done(Box<RawValue>),
}

/// A call that can get mail.
pub(super) struct Open<'l> {
    line: &'l Line,
    pub number: u64,
    pub mail: Receiver<Mail>,
}

/// A question that gets a reply, even if its call is over.
pub(super) struct Owed {
    line: Arc<Line>,
    pub id: u64,
    pub answer: Option<Answer>,
}

impl Line {
    pub fn new(send: Box<dyn Fn(String) + Send + Sync>) -> Arc<Self> {
        let waiting = Mutex::new(Some(HashMap::default()));
        Arc::new(Self { number: SERIAL.fetch_add(1, Relaxed), send, waiting, is_withdrawn: false.into() })
    }

    /// A call on a closed line finds its mail at an end.
    pub fn open(&self) -> Open<'_> {
        let (number, (sender, mail)) = (SERIAL.fetch_add(1, Relaxed), channel());
        self.waiting.lock().as_mut().map(|waiting| waiting.insert(number, sender));
        Open { line: self, number, mail }
    }

    pub fn send(&self, message: &impl Serialize) -> serde_json::Result<()> {
        Value::exactly(|| serde_json::to_string(message)).map(&self.send)
    }

    pub fn post(&self, call: u64, mail: Mail) {
        let sender = self.waiting.lock().as_ref().and_then(|waiting| waiting.get(&call).cloned());
        sender.map(|sender| sender.send(mail));
    }

    pub fn during<T>(&self, request: u64, work: impl FnOnce() -> T) -> T {
        let outer = DURING.replace(Some((self.number, request)));
        let result = work();
        DURING.set(outer);
        result
    }

    /// The request of this line that this thread is working for.
    pub fn request(&self) -> Option<u64> {
        DURING.get().filter(|(line, _)| *line == self.number).map(|(_, request)| request)
    }

    pub fn withdraw(&self) {
        self.is_withdrawn.store(true, Relaxed);
    }

    pub fn is_withdrawn(&self) -> bool {
        self.is_withdrawn.load(Relaxed)
    }

    pub fn is_busy(&self) -> bool {
        self.waiting.lock().as_ref().is_some_and(|waiting| !waiting.is_empty())
    }

    pub fn is_closed(&self) -> bool {
        self.waiting.lock().is_none()
    }

    pub fn close(&self) {
        self.waiting.lock().take();
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        self.line.waiting.lock().as_mut().map(|waiting| waiting.remove(&self.number));
    }
}

impl Owed {
    pub fn new(line: &Arc<Line>, id: u64) -> Self {
        Self { line: line.clone(), id, answer: None }
    }
}

impl Drop for Owed {
    fn drop(&mut self) {
        let send = |answer| self.line.send(&Reply { reply: self.id, answer });
        let over = || Answer::Error("the command that made this call is over".into());
        _ = send(self.answer.take().unwrap_or_else(over)).or_else(|error| send(Answer::Error(error.to_string())));
    }
}
