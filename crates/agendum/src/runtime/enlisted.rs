//! Commands in a transaction of the host's. They pass by the queues, the cache and group commit, and what would follow
//! their commit waits for the host's.

use std::cell::RefCell;

use agendum_model::Timing;

type Sequel = Box<dyn FnOnce(Timing)>;

thread_local! {
    static SEQUELS: RefCell<Option<Vec<Sequel>>> = const { RefCell::new(None) };
}

/// Marks this thread as working in a host's transaction, until it is dropped.
pub(crate) struct Enlisted(());

impl Enlisted {
    pub fn is_set() -> bool {
        SEQUELS.with_borrow(Option::is_some)
    }

    /// Keeps this until the transaction has ended, and then tells it how.
    pub fn afterwards(sequel: impl FnOnce(Timing) + 'static) {
        SEQUELS.with_borrow_mut(|sequels| sequels.get_or_insert_default().push(Box::new(sequel)));
    }

    /// For what must outlast a rollback.
    pub fn apart<T>(work: impl FnOnce() -> T) -> T {
        #[cfg(feature = "postgres")]
        let work = || agendum_postgres::Guest::outside(work);
        work()
    }
}

#[cfg(feature = "postgres")]
impl Enlisted {
    pub fn set() -> Self {
        SEQUELS.set(Some(Vec::new()));
        Self(())
    }

    pub fn end(self, ending: Timing) {
        SEQUELS.take().into_iter().flatten().for_each(|sequel| sequel(ending));
    }
}

impl Drop for Enlisted {
    fn drop(&mut self) {
        SEQUELS.take();
    }
}
