//! Brings the database of Activiti 5 or 6, Flowable or Camunda 7 into an Agendum engine.
//!
//! ```no_run
//! let engine = agendum::Engine::builder().jobs(agendum::Jobs::Manual).open("office.db")?;
//! let report = agendum_import::Import::new("jdbc:mysql://db.example.com/oa?serverTimezone=UTC").run(&engine, |_| ())?;
//! for problem in &report.problems {
//!     eprintln!("{} {}: {}", problem.what, problem.id, problem.reason);
//! }
//! # Ok::<(), agendum_import::Error>(())
//! ```
//!
//! All that is known of the vendors' tables ends here: the engine is given a [`Story`](agendum::adoption::Story) for
//! each family.

mod catalogue;
mod cycle;
mod error;
mod families;
mod page;
mod people;
mod report;
mod roots;
mod source;
mod story;
mod value;

use agendum::jiff::tz::TimeZone;
use agendum::{Engine, Jobs};

pub use error::{Error, Result};
pub use report::{Finding, MAX_FINDINGS, Progress, Report, Tally};
pub use source::zone_named;

use roots::{Kind, Phase};
use source::Source;

/// An import to run. It has no `Debug`, since its URL may hold a password.
#[derive(Clone)]
#[must_use]
pub struct Import {
    url: String,
    zone: Option<TimeZone>,
    is_dry: bool,
    wants_ended: bool,
}

impl Import {
    /// From a `postgres://`, `mysql://` or `mariadb://` URL, or the JDBC URL of such a database.
    pub fn new(url: impl Into<String>) -> Self {
        Self { url: url.into(), zone: None, is_dry: false, wants_ended: true }
    }

    /// The zone in which the old engine wrote its times. It must be given, unless a JDBC URL names it.
    pub fn zone(self, zone: TimeZone) -> Self {
        Self { zone: Some(zone), ..self }
    }

    /// Only finds out what would happen.
    pub fn dry_run(self) -> Self {
        Self { is_dry: true, ..self }
    }

    /// Leaves out the instances and tasks that have ended. Running instances still bring their past.
    pub fn running_only(self) -> Self {
        Self { wants_ended: false, ..self }
    }

    /// Brings over all that the engine does not have yet.
    pub fn run(&self, engine: &Engine, mut progress: impl FnMut(Progress)) -> Result<Report> {
        let source = Source::open(&self.url, self.zone.as_ref())?;
        let scratch = || Engine::builder().jobs(Jobs::Manual).zone(engine.zone().clone()).in_memory();
        let scratch = self.is_dry.then(scratch).transpose()?;
        let report = Report { engine: source.dialect, dry_run: self.is_dry, ..Report::default() };
        let stage = scratch.as_ref().unwrap_or(engine);
        let mut run = Run { source: &source, engine, stage, report, progress: &mut progress };
        run.make_room()?;
        let catalogue = run.deployments()?;
        run.people()?;
        let spool = source::Spool::of(&source)?;
        let phases = if self.wants_ended { &[Phase::Open, Phase::Ended][..] } else { &[Phase::Open] };
        for kind in [Kind::Instance, Kind::Task] {
            run.families(kind, phases, &catalogue, &spool)?;
        }
        Ok(run.report)
    }
}

/// An import at work.
struct Run<'a> {
    source: &'a Source,
    engine: &'a Engine,
    /// Where definitions are deployed: the engine or, in a dry run, a scratch one.
    stage: &'a Engine,
    report: Report,
    progress: &'a mut dyn FnMut(Progress),
}

impl Run<'_> {
    /// The old engines count their ids, unless they use UUIDs, and so does this one.
    fn make_room(&mut self) -> Result<()> {
        let next = self.source.property("next.dbid")?.and_then(|next| next.parse::<u32>().ok());
        let Some(last) = next.filter(|&next| next > 1) else { return Ok(()) };
        let has_own = |phase| self.engine.instances(agendum::InstanceQuery::new().phase(phase).limit(1));
        if !self.engine.has_imports()? && !has_own(agendum::Phase::Any)?.is_empty() {
            let reason = "the engine has instances of its own; where an old id equals one of theirs, it means theirs";
            self.report.note(Finding::new("database", "", None, reason));
        }
        Ok(self.stage.number_instances_above(last)?)
    }
}
