//! All the rows of some families, read with a number of queries that does not depend on how many they are.

use foldhash::HashSet;

use crate::Result;
use crate::source::{Groups, Row, Source, Spool, task_or_instance};

/// Flowable's and Activiti 6's, beside `ru_job`, and Camunda's external tasks.
const MORE_JOB_TABLES: [&str; 4] = ["ru_timer_job", "ru_suspended_job", "ru_deadletter_job", "ru_ext_task"];

#[derive(Default)]
pub(crate) struct Page {
    // By instance.
    pub histories: Groups,
    pub executions: Groups,
    pub visits: Groups,
    pub past_tasks: Groups,
    // By execution.
    pub tasks: Groups,
    pub callees: Groups,
    pub subscriptions: Groups,
    pub jobs: Groups,
    /// The variables in which Flowable keeps what finished rounds have gathered.
    pub shares: Groups,
    // By task, or else by execution or instance.
    pub variables: Groups,
    pub past_variables: Groups,
    pub links: Groups,
    pub past_links: Groups,
    pub remarks: Groups,
    contents: Groups,
}

impl Page {
    pub fn of_instances(source: &Source, spool: &Spool, roots: Vec<String>) -> Result<Self> {
        let mut page = Self::default();
        let mut known: HashSet<_> = roots.iter().cloned().collect();
        let mut level = roots;
        while !level.is_empty() {
            level = page.add_instances(source, &level)?;
            level.retain(|callee| known.insert(callee.clone()));
        }
        let instances: Vec<_> = known.into_iter().collect();
        let (running, executions) =
            (column(page.executions.all(), "proc_inst_id"), column(page.executions.all(), "id"));
        page.past_tasks.add(source.by("hi_taskinst", "proc_inst_id", &instances)?, |row| row.get("proc_inst_id"));
        page.tasks.add(source.by("ru_task", "proc_inst_id", &running)?, of_execution);
        page.subscriptions.add(source.by("ru_event_subscr", "execution_id", &executions)?, of_execution);
        page.jobs.add(spool.rows(source, "ru_job", &running)?, of_execution);
        page.jobs.add(spool.rows(source, "ru_external_job", &running)?, of_execution);
        for table in MORE_JOB_TABLES {
            page.jobs.add(source.by(table, "execution_id", &executions)?, of_execution);
        }
        page.variables.add(source.by("ru_variable", "proc_inst_id", &running)?, task_or_execution);
        page.shares.add(source.by("ru_variable", "scope_id", &running)?, |row| {
            row.get("sub_scope_id").filter(|_| row.get("scope_type") == Some("bpmnVariableAggregation"))
        });
        page.past_variables.add(source.by("hi_varinst", "proc_inst_id", &instances)?, task_or_execution);
        let tasks = column(page.tasks.all().chain(page.past_tasks.all()), "id");
        page.add_papers(source, spool, &instances, &tasks).map(|()| page)
    }

    pub fn of_tasks(source: &Source, spool: &Spool, tasks: &[String]) -> Result<Self> {
        let mut page = Self::default();
        page.variables.add(source.by("ru_variable", "task_id", tasks)?, task_or_execution);
        page.past_variables.add(source.by("hi_varinst", "task_id", tasks)?, task_or_execution);
        page.add_papers(source, spool, &[], tasks).map(|()| page)
    }

    /// The bytes that a column of a row points to.
    pub fn content(&self, row: &Row, column: &str) -> Option<&[u8]> {
        self.contents.of(row.get(column)?).first()?.bytes("bytes")
    }

    /// Returns the instances that these have called.
    fn add_instances(&mut self, source: &Source, ids: &[String]) -> Result<Vec<String>> {
        let executions = source.by("ru_execution", "proc_inst_id", ids)?;
        let callees = source.by("ru_execution", "super_exec", &column(&executions, "id"))?;
        let visits = source.by("hi_actinst", "proc_inst_id", ids)?;
        let called = [column(&callees, "id"), column(&visits, "call_proc_inst_id")].concat();
        self.histories.add(source.by("hi_procinst", "id", ids)?, |row| row.get("id"));
        self.executions.add(executions, |row| row.get("proc_inst_id"));
        self.callees.add(callees, |row| row.get("super_exec"));
        self.visits.add(visits, |row| row.get("proc_inst_id"));

        // Flowable keeps the visits of running instances even with history off.
        let untold: Vec<_> = ids.iter().filter(|id| self.visits.of(id).is_empty()).collect();
        self.visits.add(source.by("ru_actinst", "proc_inst_id", &untold)?, |row| row.get("proc_inst_id"));
        Ok(called)
    }

    fn add_papers(&mut self, source: &Source, spool: &Spool, instances: &[String], tasks: &[String]) -> Result<()> {
        for (links, table) in [(&mut self.links, "ru_identitylink"), (&mut self.past_links, "hi_identitylink")] {
            links.add(source.by(table, "task_id", tasks)?, task_or_instance);
            let of_instances = source.by(table, "proc_inst_id", instances)?;
            links.add(of_instances, |row| row.get("proc_inst_id").filter(|_| row.get("task_id").is_none()));
        }
        for table in ["hi_comment", "hi_attachment"] {
            self.remarks.add(spool.rows(source, table, &[instances, tasks].concat())?, task_or_instance);
        }
        let is_superseded =
            |row: &&Row| task_or_execution(row).is_some_and(|owner| !self.variables.of(owner).is_empty());
        let variables = self
            .variables
            .all()
            .chain(self.shares.all())
            .chain(self.past_variables.all().filter(|row| !is_superseded(row)));
        let contents = [column(variables, "bytearray_id"), column(self.remarks.all(), "content_id")].concat();
        self.contents.add(source.by("ge_bytearray", "id", &contents)?, |row| row.get("id"));
        Ok(())
    }
}

/// The distinct values of a column.
pub(crate) fn column<'r>(rows: impl IntoIterator<Item = &'r Row>, name: &str) -> Vec<String> {
    let mut values: Vec<_> = rows.into_iter().filter_map(|row| row.get(name)).map(String::from).collect();
    values.sort();
    values.dedup();
    values
}

fn of_execution(row: &Row) -> Option<&str> {
    row.get("execution_id")
}

fn task_or_execution(row: &Row) -> Option<&str> {
    row.get("task_id").or(row.get("execution_id")).or(row.get("proc_inst_id"))
}
