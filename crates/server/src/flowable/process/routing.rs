//! Routes that several kinds of thing have alike.

use crate::web::{Reply, Request, Result, Route};

/// Looks up the thing that a path names.
pub(super) type Find<T> = fn(&Request) -> Result<T>;

/// A method, a path, and what to do with the thing.
pub(super) type Call<T> = (&'static str, &'static str, fn(&Request, &T) -> Result<Reply>);

pub(super) fn about<T: 'static, const N: usize>(find: Find<T>, calls: [Call<T>; N]) -> [Route; N] {
    calls.map(|(method, path, call)| Route::new(method, path, move |request| call(request, &find(request)?)))
}

/// The paths that begin with the first text and go on with each of the others.
macro_rules! paths {
    ($base:literal, $($rest:literal),+) => {
        [$(concat!($base, $rest)),+]
    };
}
pub(super) use paths;
