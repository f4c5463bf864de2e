//! What a measurement showed.

use std::fmt;
use std::time::Duration;

use agendum::Text;
use serde::Serialize;

use super::caller::Log;
use crate::output::counted;

#[derive(Serialize)]
pub struct Figures {
    process: Text,
    instances: usize,
    callers: usize,
    commands: usize,
    seconds: f64,
    instances_per_second: f64,
    commands_per_second: f64,
    p50_ms: f64,
    p99_ms: f64,
}

impl Figures {
    /// Takes one log a caller.
    pub fn of(process: Text, elapsed: Duration, logs: Vec<Log>) -> Self {
        let (callers, instances) = (logs.len(), logs.iter().map(|log| log.instances.len()).sum());
        let mut durations: Vec<_> = logs.into_iter().flat_map(|log| log.durations).collect();
        durations.sort_unstable();
        let (commands, seconds) = (durations.len(), elapsed.as_secs_f64());
        let percentile = |rank: usize| durations.get(commands * rank / 100).map_or(0.0, |it| it.as_secs_f64() * 1000.0);
        Self {
            process,
            instances,
            callers,
            commands,
            seconds,
            instances_per_second: instances as f64 / seconds,
            commands_per_second: commands as f64 / seconds,
            p50_ms: percentile(50),
            p99_ms: percentile(99),
        }
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { process, seconds, instances_per_second, commands_per_second, p50_ms, p99_ms, .. } = self;
        let (instances, callers) = (counted(self.instances, "instance"), counted(self.callers, "caller"));
        writeln!(formatter, "{instances} of {process} ended in {seconds:.2} s, with {callers}.")?;
        writeln!(formatter, "{instances_per_second:.0} instances and {commands_per_second:.0} commands a second.")?;
        write!(formatter, "A command took {p50_ms:.2} ms at the median, and {p99_ms:.2} ms at the 99th percentile.")
    }
}
