//! What all measurements use.

use std::thread;

use agendum::{Engine, InstanceQuery};

use crate::Result;

/// Runs this many callers, each with its number, and gives what they return.
pub fn side_by_side<T: Send>(callers: usize, call: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let call = &call;
    thread::scope(|scope| {
        let callers: Vec<_> = (0..callers).map(|number| scope.spawn(move || call(number))).collect();
        callers.into_iter().map(|caller| caller.join().map_err(|_| "a caller panicked")?).collect()
    })
}

/// Does something for each number below `count`, on enough threads to share commits.
pub fn for_each_number(count: usize, work: impl Fn(usize) -> Result<()> + Sync) -> Result<()> {
    const CALLERS: usize = 32;
    side_by_side(CALLERS, |caller| (caller..count).step_by(CALLERS).try_for_each(&work)).map(drop)
}

pub fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

pub fn count(engine: &Engine, query: InstanceQuery) -> Result<usize> {
    Ok(engine.instances(query.limit(0).counted())?.total.unwrap_or_default() as usize)
}

/// Fails unless all the work was done.
pub fn expect(what: &str, found: usize, expected: usize) -> Result<()> {
    if found == expected { Ok(()) } else { Err(format!("{what}: there are {found}, and not {expected}").into()) }
}
