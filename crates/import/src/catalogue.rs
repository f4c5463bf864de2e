//! Deployments, and the definitions in them.

use agendum::adoption::{FormerDefinition, FormerDeployment, FormerKind, FormerTimer};
use agendum::{DefinitionId, Dialect, Files, Refusal, Text, Validation};
use foldhash::HashMap;

use crate::error::{located, verdict};
use crate::source::{Groups, Row};
use crate::story::{party, timer_event};
use crate::{Finding, Progress, Result, Run, cycle};

/// By the source's id, what each definition is here, or why it is not.
pub(crate) type Catalogue = HashMap<Text, Result<DefinitionId, String>>;

/// By name, why files were left out of a deployment.
type Refusals = HashMap<Text, String>;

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
            let (former, definitions) =
                (descriptions.of(row, self.source.dialect), descriptions.by_deployment.of(row.id()));
            let outcome = match successor {
                Some(known) if known.born != former.deployed.into() => Err(crate::families::ID_TAKEN.into()),
                Some(_) if !self.report.dry_run => Ok(Refusals::default()),
                _ => self.deploy(row, &former, definitions)?,
            };
            let ids: Vec<_> = definitions.iter().map(|definition| definition.id().into()).collect();
            for (old, found) in definitions.iter().zip(self.stage.successors(FormerKind::Definition, &ids)?) {
                if let (Ok(refusals), None) = (&outcome, found) {
                    let reason = old.get("resource_name").and_then(|file| refusals.get(file));
                    let reason = reason.map_or("its file has no such process that can run", String::as_str);
                    self.report.problem(Finding::new("definition", old.id(), None, reason));
                }
                let found = found.filter(|_| outcome.is_ok()).map(|found| DefinitionId(found.number));
                let lack = || format!("definition `{}` has not come over with deployment `{}`", old.id(), row.id());
                catalogue.insert(old.id().into(), found.ok_or_else(lack));
            }
            match outcome {
                Ok(_) if successor.is_some() => self.report.deployments.present += 1,
                Ok(_) => self.report.deployments.imported += 1,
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

    /// Spring deploys all of an application's files as one, so a refused file must not keep out the others.
    fn deploy(
        &mut self,
        row: &Row,
        former: &FormerDeployment,
        definitions: &[Row],
    ) -> Result<Result<Refusals, String>> {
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
        let mut refusals = Refusals::default();
        let deployed = loop {
            let named = resources.iter().map(|it| (it.get("name").unwrap_or(it.id()), it.bytes("bytes")));
            let files = named
                .filter(|(name, _)| !refusals.contains_key(*name))
                .fold(files.clone(), |files, (name, bytes)| files.bytes(name, bytes.unwrap_or_default()));
            let (outcome, known) = (self.stage.adopt_deployment(&files, former), refusals.len());
            if let Err(agendum::Error::Refused(Refusal::InvalidFiles(report))) = &outcome {
                for error in report.diagnostics.iter().filter(|diagnostic| diagnostic.is_error()) {
                    refusals.entry(error.file.clone()).or_insert_with(|| located(error));
                }
            }
            let is_left = |old: &Row| old.get("resource_name").is_some_and(|file| !refusals.contains_key(file));
            match verdict(outcome)? {
                Ok(deployed) => break deployed,
                Err(_) if refusals.len() > known && definitions.iter().any(is_left) => {}
                Err(reason) => return Ok(Err(reason)),
            }
        };
        for old in &former.definitions {
            if let Some(new) = deployed.definitions.iter().find(|new| new.key == old.key && new.version != old.version)
            {
                let reason = format!("it is version {} here, since the engine had this process already", new.version);
                self.report.note(Finding::new("definition", &old.id, None, reason));
            }
        }
        Ok(Ok(refusals))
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
