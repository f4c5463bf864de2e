//! Going through the source's root instances and standalone tasks, a page at a time.

use agendum::Text;
use agendum::adoption::{FormerKind, Story};

use crate::catalogue::Catalogue;
use crate::error::verdict;
use crate::page::Page;
use crate::source::{Groups, Row, Source, Spool};
use crate::story::{self, Models, Told};
use crate::{Finding, Progress, Report, Result, Run, Tally};

/// As many as share a commit.
const FAMILIES_PER_PAGE: usize = 200;

pub(crate) const ID_TAKEN: &str = "an earlier import has given its id to something that began at another time: \
    that was of another database, or with another time zone";

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Roots {
    Running,
    OpenTasks,
    Ended,
    EndedTasks,
}

impl Roots {
    /// What people wait for comes first.
    pub const ALL: [Self; 4] = [Self::Running, Self::OpenTasks, Self::Ended, Self::EndedTasks];

    pub fn are_open(self) -> bool {
        matches!(self, Self::Running | Self::OpenTasks)
    }

    fn are_tasks(self) -> bool {
        matches!(self, Self::OpenTasks | Self::EndedTasks)
    }

    /// Its name for people, its table, and which of that table's rows it is.
    fn place(self, source: &Source) -> (&'static str, &'static str, String) {
        let outside_cases = |table| {
            let columns = ["scope_id", "case_inst_id"].into_iter().filter(|column| source.has(table, column));
            columns.map(|column| format!(" AND {column}_ IS NULL")).collect::<String>()
        };
        match self {
            Self::Running => ("running instances", "ru_execution", "parent_id_ IS NULL AND super_exec_ IS NULL".into()),
            Self::OpenTasks => ("open tasks", "ru_task", format!("execution_id_ IS NULL{}", outside_cases("ru_task"))),
            // One whose caller's history does not mention it stands for itself.
            Self::Ended => {
                let call = "c.proc_inst_id_ = t.super_process_instance_id_ AND c.call_proc_inst_id_ = t.id_";
                let visits = source.name("hi_actinst").unwrap_or_default();
                let is_root = format!(
                    "t.super_process_instance_id_ IS NULL OR NOT EXISTS (SELECT 1 FROM {visits} c WHERE {call})"
                );
                ("ended instances", "hi_procinst", format!("t.end_time_ IS NOT NULL AND ({is_root})"))
            }
            Self::EndedTasks => {
                let condition =
                    format!("execution_id_ IS NULL AND end_time_ IS NOT NULL{}", outside_cases("hi_taskinst"));
                ("ended tasks", "hi_taskinst", condition)
            }
        }
    }

    fn finding(self, row: &Row, reason: String) -> Finding {
        Finding::new(if self.are_tasks() { "task" } else { "instance" }, row.id(), row.get("proc_def_id"), reason)
    }

    fn tally(self, report: &mut Report) -> &mut Tally {
        match self {
            Self::Running => &mut report.running,
            Self::Ended => &mut report.ended,
            Self::OpenTasks | Self::EndedTasks => &mut report.standalone_tasks,
        }
    }
}

impl Run<'_> {
    pub(crate) fn families(&mut self, roots: Roots, catalogue: &Catalogue, spool: &Spool) -> Result<()> {
        let source = self.source;
        let (part, table, condition) = roots.place(source);
        let mut progress = Progress { part, done: 0, total: source.count(table, &condition)? };
        source.scan(("t.*", table, &condition), FAMILIES_PER_PAGE, |mut rows| {
            progress.done += rows.len() as u64;
            rows.sort_by_cached_key(Row::ordinal);
            let rows = self.new_ones(roots, rows)?;
            let told =
                if roots.are_tasks() { self.tell_tasks(&rows, spool)? } else { self.tell(&rows, catalogue, spool)? };
            self.adopt(roots, &rows, told)?;
            (self.progress)(progress);
            Ok(())
        })
    }

    /// Counts and drops those that an earlier import has brought.
    fn new_ones(&mut self, roots: Roots, rows: Vec<Row>) -> Result<Vec<Row>> {
        let ids: Vec<Text> = rows.iter().map(|row| row.id().into()).collect();
        let mut new = Vec::new();
        let successors = self.engine.successors(FormerKind::InFamily, &ids)?;
        // Not every engine says in an execution when it began.
        let is_dateless = |(row, known): &(&Row, &Option<_>)| known.is_some() && began(row).is_none();
        let dateless: Vec<_> = rows.iter().zip(&successors).filter(is_dateless).map(|(row, _)| row.id()).collect();
        let mut histories = Groups::default();
        histories.add(self.source.by("hi_procinst", "id", &dateless)?, |row| row.get("id"));
        for (row, successor) in rows.into_iter().zip(successors) {
            let began = began(&row).or_else(|| began(histories.of(row.id()).first()?));
            match successor {
                None => new.push(row),
                // An execution's time and its history's may differ by a little.
                Some(known) if began.is_some_and(|began| began.0.abs_diff(known.born.0) > 60_000) => {
                    self.fail(roots, &row, ID_TAKEN.into());
                }
                Some(_) => roots.tally(&mut self.report).present += 1,
            }
        }
        Ok(new)
    }

    fn tell(&self, rows: &[Row], catalogue: &Catalogue, spool: &Spool) -> Result<Vec<Result<Told, String>>> {
        let page = Page::of_instances(self.source, spool, rows.iter().map(|row| row.id().into()).collect())?;
        let models = Models::of(&page, catalogue, self.stage)?;
        Ok(rows.iter().map(|row| story::of_family(row.id(), &page, &models, self.engine.now().into())).collect())
    }

    fn tell_tasks(&self, rows: &[Row], spool: &Spool) -> Result<Vec<Result<Told, String>>> {
        if rows.is_empty() {
            return Ok(Vec::new());
        }
        let page = Page::of_tasks(self.source, spool, &crate::page::column(rows, "id"))?;
        let definition = self.stage.standalone_definition()?;
        let model = self.stage.model(definition)?;
        let parents: Vec<_> = rows.iter().map(|row| row.text("parent_task_id").unwrap_or_default()).collect();
        let parents = self.engine.successors(FormerKind::InFamily, &parents)?.into_iter();
        let parents = parents.map(|parent| parent.map(|it| agendum::FamilyId(it.number).id(it.local)));
        Ok(rows
            .iter()
            .zip(parents)
            .map(|(row, parent)| story::of_task(row, parent, &page, definition, &model))
            .collect())
    }

    fn adopt(&mut self, roots: Roots, rows: &[Row], told: Vec<Result<Told, String>>) -> Result<()> {
        let mut stories = Vec::<Story>::new();
        let told: Vec<_> =
            told.into_iter().map(|told| told.map(|Told { story, notes }| (stories.push(story), notes).1)).collect();
        let mut outcomes = match self.report.dry_run {
            true => stories.iter().map(|story| self.stage.rehearse_adoption(story)).collect::<Vec<_>>(),
            false => self.engine.adopt(&stories)?.into_iter().map(|outcome| outcome.map(drop)).collect(),
        }
        .into_iter();
        for (row, told) in rows.iter().zip(told) {
            let outcome = match told {
                Ok(notes) => verdict(outcomes.next().expect("each story has an outcome"))?.map(|()| notes),
                refused => refused,
            };
            match outcome {
                Ok(notes) => {
                    roots.tally(&mut self.report).imported += 1;
                    notes.into_iter().for_each(|note| self.report.note(roots.finding(row, note)));
                }
                Err(reason) => self.fail(roots, row, reason),
            }
        }
        Ok(())
    }

    fn fail(&mut self, roots: Roots, row: &Row, reason: String) {
        roots.tally(&mut self.report).failed += 1;
        self.report.problem(roots.finding(row, reason));
    }
}

fn began(row: &Row) -> Option<agendum::Moment> {
    row.time("start_time").or_else(|| row.time("create_time"))
}
