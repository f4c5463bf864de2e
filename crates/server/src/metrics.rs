//! Figures for Prometheus.

use std::time::Duration;

use axum::http::StatusCode;
use prometheus_client::encoding::text::{encode, encode_registry};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::ConstGauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Registry, Unit};

type RouteLabels = [(&'static str, &'static str); 3];

pub(crate) struct Metrics {
    registry: Registry,
    requests: Family<[(&'static str, u16); 1], Counter>,
    durations: Family<RouteLabels, Histogram>,
}

impl Metrics {
    pub fn new() -> Self {
        let (mut registry, requests) = (Registry::with_prefix("agendum"), Family::default());
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(0.001, 4.0, 8));
        let durations = Family::new_with_constructor(histogram);
        registry.register("http_responses", "Responses by status", requests.clone());
        registry.register_with_unit("http_duration", "Time to answer, by route", Unit::Seconds, durations.clone());
        Self { registry, requests, durations }
    }

    /// With levels that are read at the time, each by its name and its meaning.
    pub fn render(&self, levels: &[(&str, &str, f64)]) -> Result<String, std::fmt::Error> {
        let (mut text, mut now) = (String::new(), Registry::with_prefix("agendum"));
        levels.iter().for_each(|&(name, help, level)| now.register(name, help, ConstGauge::new(level)));
        encode_registry(&mut text, &self.registry)?;
        encode(&mut text, &now).map(|()| text)
    }

    pub fn count(&self, status: StatusCode) {
        self.requests.get_or_create(&[("status", status.as_u16())]).inc();
    }

    pub fn time(&self, protocol: &'static str, method: &'static str, route: &'static str, taken: Duration) {
        let labels = [("protocol", protocol), ("method", method), ("route", route)];
        self.durations.get_or_create(&labels).observe(taken.as_secs_f64());
    }
}
