//! Taking the feed to webhooks and to people's mail, in order and at least once.
//!
//! Each subscriber's place in the feed is stored, with a lease, so that one node at a time serves it and any can go on.

mod courier;
mod holds;
mod mail;
mod subscriber;

pub(crate) use courier::Couriers;
pub(crate) use holds::Bookmarks;
pub(crate) use subscriber::{Channel, Standing, Subscriber, shelf};
