//! Slowing down those who guess passwords.

use std::collections::HashMap;
use std::net::IpAddr;

use agendum::jiff::{SignedDuration, Timestamp};
use axum::http::StatusCode;
use parking_lot::Mutex;

use crate::web::{Problem, Result};

const MAX_FAILURES: u32 = 10;
const PERIOD: SignedDuration = SignedDuration::from_mins(5);

/// More guesses than this cannot be checked in one period anyway.
const MAX_GUESSERS: usize = 100_000;

/// The digest of an account's name, with the caller's address, so that a stranger cannot lock its owner out.
pub(super) type Guesser = (String, Option<IpAddr>);

/// When each guesser's period ends, and their attempts in it.
#[derive(Default)]
pub(super) struct Throttle(Mutex<HashMap<Guesser, (Timestamp, u32)>>);

impl Throttle {
    /// Counts an attempt, or refuses it.
    pub fn attempt(&self, guesser: &Guesser, now: Timestamp) -> Result<()> {
        let mut guessers = self.0.lock();
        if guessers.len() >= MAX_GUESSERS {
            guessers.retain(|_, (end, _)| now < *end);
        }
        let (end, attempts) = guessers.entry(guesser.clone()).or_default();
        if *end <= now {
            (*end, *attempts) = (now.checked_add(PERIOD).unwrap_or(now), 0);
        }
        *attempts += 1;
        if *attempts <= MAX_FAILURES {
            return Ok(());
        }
        let seconds = end.duration_since(now).as_secs() as u32 + 1;
        let message = format_args!("there were too many wrong passwords; try again in {seconds} seconds");
        Err(Problem { retry_after: seconds, ..Problem::new(StatusCode::TOO_MANY_REQUESTS, "throttled", message) })
    }

    pub fn forgive(&self, guesser: &Guesser) {
        self.0.lock().remove(guesser);
    }
}
