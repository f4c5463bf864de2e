//! A sleep that a commit or a clock can cut short.

use std::time::Duration;

use agendum_core::Moment;
use parking_lot::{Condvar, Mutex};

/// Wakes one sleeper. A ring that comes while it is awake cancels its next sleep, so none is lost.
#[derive(Default)]
pub(crate) struct Alarm {
    setting: Mutex<Setting>,
    bell: Condvar,
}

#[derive(Default)]
struct Setting {
    /// The earliest time that the sleeper has been told of since it last woke.
    wanted: Option<Moment>,
    /// When the sleeper will wake anyway; `None` while it is awake.
    sleeps_until: Option<Moment>,
}

impl Alarm {
    /// Wakes the sleeper now.
    pub fn ring(&self) {
        self.ring_by(Moment(i64::MIN));
    }

    /// Makes sure that the sleeper is awake at `time`.
    pub fn ring_by(&self, time: Moment) {
        let mut setting = self.setting.lock();
        setting.wanted = Some(setting.wanted.map_or(time, |wanted| wanted.min(time)));
        if setting.sleeps_until.is_some_and(|until| time < until) {
            self.bell.notify_one();
        }
    }

    /// Sleeps from `now` until `until` at the latest.
    pub fn sleep(&self, now: Moment, until: Moment) {
        let mut setting = self.setting.lock();
        let until = setting.wanted.map_or(until, |wanted| wanted.min(until));
        if until > now {
            setting.sleeps_until = Some(until);
            self.bell.wait_for(&mut setting, Duration::from_millis(until.0.abs_diff(now.0)));
        }
        *setting = Setting::default();
    }
}
