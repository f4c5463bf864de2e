//! Deployments, and the definitions in them.

use agendum::adoption::{FormerDefinition, FormerDeployment, FormerKind, FormerTimer};
use agendum::{DefinitionId, Dialect, Files, Text, Validation};
use foldhash::HashMap;

use crate::error::verdict;
use crate::source::{Groups, Row};
use crate::story::{party, timer_event};
use crate::{Finding, Progress, Result, Run, cycle};

/// By the source's id, what each definition is here, or why it is not.
pub(crate) type Catalogue = HashMap<Text, Result<DefinitionId, String>>;

/// The rows that describe definitions.
#[derive(Default)]
struct Descriptions {
    by_deployment: Groups,
    starters: Groups,
    /// By definition or, from engines too old to say that, by key.
    timers: Groups,
    timer_events: Groups,
}

impl Run<'_> {
    pub(crate) fn deployments(&mut self) -> Result<Catalogue> {
        let descriptions = self.descriptions()?;
        let files = self.source.name("ge_bytearray").unwrap_or_default();
        let has_files = format!("EXISTS (SELECT 1 FROM {files} f WHERE f.deployment_id_ = t.id_)");
        let mut deployments = self.source.select("*", "re_deployment", &has_files)?;
        deployments.sort_by_cached_key(|row| (row.time("deploy_time"), row.ordinal()));
        let ids: Vec<Text> = deployments.iter().map(|row| row.id().into()).collect();
        let successors = self.engine.successors(FormerKind::Deployment, &ids)?;
        let mut catalogue = Catalogue::default();
        for (done, (row, successor)) in (1..).zip(deployments.iter().zip(successors)) {
            let former = descriptions.of(row, self.source.dialect);
            let outcome = match successor {
                Some(known) if known.born != former.deployed.into() => Err(crate::families::ID_TAKEN.into()),
                Some(_) if !self.report.dry_run => Ok(()),
                _ => self.deploy(row, &former, descriptions.by_deployment.of(row.id()))?,
            };
            let ids: Vec<_> = former.definitions.iter().map(|definition| definition.id.clone()).collect();
            for (id, found) in ids.iter().zip(self.stage.successors(FormerKind::Definition, &ids)?) {
                let found = found.filter(|_| outcome.is_ok()).map(|found| DefinitionId(found.number));
                let lack = || format!("definition `{id}` has not come over with deployment `{}`", row.id());
                catalogue.insert(id.clone(), found.ok_or_else(lack));
            }
            match outcome {
                Ok(()) if successor.is_some() => self.report.deployments.present += 1,
                Ok(()) => self.report.deployments.imported += 1,
                Err(reason) => {
                    self.report.deployments.failed += 1;
                    self.report.problem(Finding::new("deployment", row.id(), row.get("name"), reason));
                }
            }
            (self.progress)(Progress { part: "deployments", done, total: Some(deployments.len() as u64) });
        }
        Ok(catalogue)
    }

    fn descriptions(&self) -> Result<Descriptions> {
        let (source, mut all) = (self.source, Descriptions::default());
        all.by_deployment.add(source.select("*", "re_procdef", "1 = 1")?, |row| row.get("deployment_id"));
        if source.has("ru_identitylink", "proc_def_id") {
            let starters = source.select("*", "ru_identitylink", "proc_def_id_ IS NOT NULL AND task_id_ IS NULL")?;
            all.starters.add(starters, |row| row.get("proc_def_id"));
        }
        for table in ["ru_job", "ru_timer_job", "ru_suspended_job"] {
            let timers = source.select("*", table, "handler_type_ = 'timer-start-event'")?;
            all.timer_events
                .add(source.by("ru_jobdef", "id", &crate::page::column(&timers, "job_def_id"))?, |row| row.get("id"));
            all.timers
                .add(timers, |row| row.get("proc_def_id").or(row.get("process_def_id")).or(row.get("handler_cfg")));
        }
        Ok(all)
    }

    fn deploy(&mut self, row: &Row, former: &FormerDeployment, definitions: &[Row]) -> Result<Result<(), String>> {
        // Activiti 6 and Flowable can run the definitions of Activiti 5 beside their own.
        let is_old = definitions.iter().any(|it| matches!(it.get("engine_version"), Some("v5" | "activiti-5")));
        let dialect = if is_old { Dialect::Activiti5 } else { self.source.dialect };
        let mut files = Files::new().dialect(dialect).validation(Validation::OFF);
        files = row.get("name").into_iter().fold(files, Files::name);
        files = row.get("category").into_iter().fold(files, Files::category);
        files = row.get("tenant_id").into_iter().fold(files, Files::tenant);
        let mut resources = self.source.by("ge_bytearray", "deployment_id", &[row.id()])?;
        resources.sort_by(|a, b| (a.get("name"), a.is("generated")).cmp(&(b.get("name"), b.is("generated"))));
        resources.dedup_by(|a, b| a.get("name") == b.get("name"));
        for resource in &resources {
            files =
                files.bytes(resource.get("name").unwrap_or(resource.id()), resource.bytes("bytes").unwrap_or_default());
        }
        let deployed = match verdict(self.stage.adopt_deployment(&files, former))? {
            Ok(deployed) => deployed,
            Err(reason) => return Ok(Err(reason)),
        };
        for old in &former.definitions {
            match deployed.definitions.iter().find(|new| new.key == old.key) {
                None => self.report.problem(Finding::new(
                    "definition",
                    &old.id,
                    None,
                    "its file has no such process that can run",
                )),
                Some(new) if new.version != old.version => {
                    let reason =
                        format!("it is version {} here, since the engine had this process already", new.version);
                    self.report.note(Finding::new("definition", &old.id, None, reason));
                }
                Some(_) => {}
            }
        }
        Ok(Ok(()))
    }
}

impl Descriptions {
    fn of(&self, deployment: &Row, dialect: Dialect) -> FormerDeployment {
        let definitions = self.by_deployment.of(deployment.id()).iter().map(|row| self.definition(row, dialect));
        let deployed = deployment.time("deploy_time").unwrap_or_default().into();
        FormerDeployment { id: deployment.id().into(), deployed, definitions: definitions.collect() }
    }

    fn definition(&self, row: &Row, dialect: Dialect) -> FormerDefinition {
        let key = row.text("key").unwrap_or_default();
        let by_key = self.timers.of(&key).iter().filter(|job| job.get("tenant_id") == row.get("tenant_id"));
        let timers = self.timers.of(row.id()).iter().chain(by_key).filter_map(|job| {
            let declared = self.timer_events.of(job.get("job_def_id").unwrap_or_default()).first();
            let node = declared.and_then(|it| it.text("act_id")).or(timer_event(job).filter(|node| *node != key));
            let due = job.time("duedate")?;
            Some(FormerTimer { node, due: due.into(), cycle: cycle::remaining(job, due, dialect) })
        });
        FormerDefinition {
            id: row.id().into(),
            version: row.number("version").unwrap_or(1),
            category: row.text("category"),
            suspended: row.is_suspended(),
            starters: self.starters.of(row.id()).iter().filter_map(party).collect(),
            timers: timers.collect(),
            key,
        }
    }
}
