//! How much the server takes on at once. What does not fit is refused, never queued.

use std::sync::Arc;
use std::time::Duration;

use agendum::{Engine, Right};
use axum::body::{Body, Bytes, HttpBody};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::{Problem, Result};
use crate::Limits;

/// How long a body may pause before its request is given up.
const BODY_PATIENCE: Duration = Duration::from_secs(30);

/// Each holds a thread for as long as its client reads.
const MAX_EXPORTS: usize = 4;

pub(crate) struct Capacity {
    limits: Limits,
    requests: Arc<Semaphore>,
    waiters: Arc<Semaphore>,
    exports: Arc<Semaphore>,
    bytes: Semaphore,
}

impl Capacity {
    pub fn new(limits: Limits) -> Self {
        let counting = |count: usize| Semaphore::new(count.min(Semaphore::MAX_PERMITS));
        let [requests, waiters, exports] =
            [limits.requests, limits.waiters, MAX_EXPORTS].map(|count| Arc::new(counting(count)));
        Self { limits, requests, waiters, exports, bytes: counting(limits.buffer_bytes) }
    }

    pub fn request(&self) -> Result<OwnedSemaphorePermit> {
        self.requests.clone().try_acquire_owned().map_err(|_| Problem::overloaded("requests"))
    }

    /// For a long poll or a stream, which holds no thread.
    pub fn waiter(&self) -> Result<OwnedSemaphorePermit> {
        self.waiters.clone().try_acquire_owned().map_err(|_| Problem::overloaded("waiting requests"))
    }

    pub fn export(&self) -> Result<OwnedSemaphorePermit> {
        self.exports.clone().try_acquire_owned().map_err(|_| Problem::overloaded("exports under way"))
    }

    /// How many requests and how many waiters there are.
    pub fn in_use(&self) -> (usize, usize) {
        let Self { limits, requests, waiters, .. } = self;
        (limits.requests - requests.available_permits(), limits.waiters - waiters.available_permits())
    }

    /// A body, and its share of the memory for all bodies.
    pub(super) async fn read(&self, caller: &Engine, head: &Parts, body: Body) -> Result<(Bytes, SemaphorePermit<'_>)> {
        let is_upload =
            head.headers.get(header::CONTENT_TYPE).is_some_and(|it| it.as_bytes().starts_with(b"multipart"));
        let limit = match () {
            () if !caller.may(Right::Enter) => 0,
            () if is_upload && caller.may(Right::Deploy) => self.limits.upload_bytes,
            () => self.limits.body_bytes,
        };
        let too_large = || {
            Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", format_args!("a body may have {limit} bytes here"))
        };
        let too_slow = |_| Problem::new(StatusCode::REQUEST_TIMEOUT, "too-slow", "the rest of the body did not come");
        if body.size_hint().lower() > limit as u64 {
            return Err(too_large());
        }
        let take = |size| self.bytes.try_acquire_many(size).map_err(|_| Problem::overloaded("bytes of requests"));
        let (mut chunks, mut bytes, mut room) = (body.into_data_stream(), Vec::new(), take(0)?);
        while let Some(chunk) = timeout(BODY_PATIENCE, chunks.next()).await.map_err(too_slow)? {
            let chunk = chunk.map_err(Problem::invalid)?;
            let size = u32::try_from(chunk.len()).ok().filter(|_| bytes.len() + chunk.len() <= limit);
            room.merge(take(size.ok_or_else(too_large)?)?);
            bytes.extend_from_slice(&chunk);
        }
        Ok((bytes.into(), room))
    }
}
