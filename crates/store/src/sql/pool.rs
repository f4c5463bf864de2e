//! A bounded number of connections, lent out in turn.

use std::ops::{Deref, DerefMut};

use parking_lot::{Condvar, Mutex};

/// Places for connections, each empty until a borrower fills it.
#[derive(Debug)]
pub struct Pool<T> {
    /// The last is taken first, so a place gets a connection only when all earlier ones are busy.
    free: Mutex<Vec<Option<T>>>,
    returned: Condvar,
}

/// A place in a [`Pool`], which goes back when this is dropped.
pub struct Loan<'a, T> {
    place: Option<T>,
    pool: &'a Pool<T>,
}

impl<T> Pool<T> {
    pub fn new(places: usize) -> Self {
        Self { free: Mutex::new((0..places).map(|_| None).collect()), returned: Condvar::new() }
    }

    /// Waits for a free place.
    pub fn borrow(&self) -> Loan<'_, T> {
        let mut free = self.free.lock();
        self.returned.wait_while(&mut free, |free| free.is_empty());
        Loan { place: free.pop().flatten(), pool: self }
    }
}

impl<T> Deref for Loan<'_, T> {
    type Target = Option<T>;

    fn deref(&self) -> &Option<T> {
        &self.place
    }
}

impl<T> DerefMut for Loan<'_, T> {
    fn deref_mut(&mut self) -> &mut Option<T> {
        &mut self.place
    }
}

impl<T> Drop for Loan<'_, T> {
    fn drop(&mut self) {
        self.pool.free.lock().push(self.place.take());
        self.pool.returned.notify_one();
    }
}
