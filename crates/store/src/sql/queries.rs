//! [`Queries`] in SQL.

use super::{Connection, Database, SqlStore, cells};
use crate::*;

impl<D: Database> Queries for SqlStore<D> {
    fn deployments(&self, query: &DeploymentQuery) -> Result<Page<Deployment>> {
        self.list(query)
    }

    fn definitions(&self, query: &DefinitionQuery) -> Result<Page<ProcessDefinition>> {
        self.list(query)
    }

    fn instances(&self, query: &InstanceQuery) -> Result<Page<Instance>> {
        self.list(query)
    }

    fn tasks(&self, query: &TaskQuery) -> Result<Page<Task>> {
        self.list(query)
    }

    fn jobs(&self, query: &JobQuery) -> Result<Page<Job>> {
        self.list(query)
    }

    fn subscriptions(&self, query: &SubscriptionQuery) -> Result<Page<Subscription>> {
        self.list(query)
    }

    fn incident_groups(&self, query: &JobQuery) -> Result<Vec<IncidentGroup>> {
        self.read(|connection| query.incident_groups(connection))
    }

    fn copies(&self, query: &CopyQuery) -> Result<Page<CarbonCopy>> {
        self.list(query)
    }

    fn index_variable(&self, name: &str) -> Result<()> {
        // Every engine asks as it starts, and should not hold up the writers for nothing.
        if self.peek(|connection| connection.exists("SELECT 1 FROM indexed_variables WHERE name = ?1", cells![name]))? {
            return Ok(());
        }
        self.write(|connection| {
            let sql = "INSERT INTO indexed_variables (name) VALUES (?1) ON CONFLICT DO NOTHING";
            if connection.execute(sql, cells![name])? > 0 {
                connection.execute("UPDATE variables SET indexed_name = name WHERE name = ?1", cells![name])?;
            }
            Ok(())
        })
    }
}

impl<D: Database> SqlStore<D> {
    /// A page and its total must agree.
    pub(super) fn list<R: Listed>(&self, query: &Query<R>) -> Result<Page<R>> {
        let run = |connection: &dyn Connection| query.run(connection);
        match (query.is_counted(), query.is_within_family()) {
            (true, _) => self.read(run),
            (false, true) => self.glance(run),
            (false, false) => self.peek(run),
        }
    }
}
