//! Telling other nodes that this one has committed, and hearing the same from them.
//!
//! Transactions that `NOTIFY` commit one at a time across the whole server, so the news goes out afterwards, on a
//! connection of its own. Behind a pooler nobody can listen.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use agendum_store::Watcher;
use parking_lot::Mutex;
use tokio::sync::Notify;
use tokio::time::{sleep, timeout};
use tokio_postgres::Client;

use crate::dialler::{Dialler, Role};

/// One piece of news stands for all the commits of this long.
const INTERVAL: Duration = Duration::from_millis(20);

/// How soon a lost connection is noticed, and how often it is then sought again.
const CHECK: Duration = Duration::from_secs(1);

pub(crate) struct News {
    desk: Arc<Desk>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

struct Desk {
    dialler: Arc<Dialler>,
    /// Tells our own news from that of others.
    name: String,
    watchers: Mutex<Vec<Watcher>>,
    has_news: AtomicBool,
    is_closed: AtomicBool,
    bell: Notify,
}

impl News {
    pub fn new(dialler: Arc<Dialler>) -> Self {
        let (watchers, has_news, is_closed, bell) = Default::default();
        let name = fastrand::u64(..).to_string();
        Self { desk: Arc::new(Desk { dialler, name, watchers, has_news, is_closed, bell }), thread: Mutex::default() }
    }

    pub fn watch(&self, watcher: Watcher) {
        // Also clears out those whose engines are gone.
        self.desk.tell_watchers();
        self.desk.watchers.lock().push(watcher);
        self.start();
    }

    pub fn spread(&self) {
        if !self.desk.has_news.swap(true, Ordering::AcqRel) {
            self.desk.bell.notify_one();
            self.start();
        }
    }

    fn start(&self) {
        let (mut running, desk) = (self.thread.lock(), self.desk.clone());
        if running.is_none() {
            *running = thread::Builder::new().name("agendum-news".into()).spawn(move || desk.serve()).ok();
        }
    }
}

/// A program that ends right after its commit still tells of it.
impl Drop for News {
    fn drop(&mut self) {
        self.desk.is_closed.store(true, Ordering::Release);
        self.desk.bell.notify_one();
        // A watcher may have held the last handle of its engine.
        if let Some(running) = self.thread.get_mut().take_if(|running| running.thread().id() != thread::current().id())
        {
            running.thread().unpark();
            _ = running.join();
        }
    }
}

impl Desk {
    fn serve(self: Arc<Self>) {
        loop {
            let desk = self.clone();
            let socket = self.dialler.dial(Role::Reader, move |news| {
                if news.payload() != desk.name {
                    desk.tell_watchers();
                }
            });
            _ = socket.map(|socket| socket.reactor.block_on(self.converse(&socket.client)));
            if self.is_closed.load(Ordering::Acquire) {
                return;
            }
            thread::park_timeout(CHECK);
        }
    }

    /// Until the connection is lost or the store is closed.
    async fn converse(&self, client: &Client) -> Result<(), tokio_postgres::Error> {
        let channel = &self.dialler.address.schema;
        if !self.dialler.address.is_pooled {
            client.batch_execute(&format!("LISTEN \"{channel}\"")).await?;
            // Of whatever happened while nobody listened.
            self.tell_watchers();
        }
        while !client.is_closed() {
            let is_closed = self.is_closed.load(Ordering::Acquire);
            let has_news = self.has_news.swap(false, Ordering::AcqRel);
            if has_news {
                client.batch_execute(&format!("NOTIFY \"{channel}\", '{}'", self.name)).await?;
            }
            match (is_closed, has_news) {
                (true, _) => break,
                (_, true) => sleep(INTERVAL).await,
                (_, false) => _ = timeout(CHECK, self.bell.notified()).await,
            }
        }
        Ok(())
    }

    fn tell_watchers(&self) {
        self.watchers.lock().retain(|watcher| watcher());
    }
}
