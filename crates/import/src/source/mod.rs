//! The old engine's database, as it was when the import began. Nothing here writes, and the server would refuse it.

mod address;
mod mysql;
mod postgres;
mod row;
mod spool;

use std::rc::Rc;

use agendum::Dialect;
use agendum::jiff::tz::TimeZone;
use foldhash::{HashMap, HashSet};

pub(crate) use row::{Groups, Row};
pub(crate) use spool::{Spool, task_or_instance};

use crate::Result;
use crate::error::unreadable;
pub use address::zone_named;
use address::{Address, Product};
use row::Shape;

/// How many keys one query asks for. Few enough that planners use the index.
const KEYS_PER_QUERY: usize = 200;

/// Column names, and rows.
type Answer = (Vec<String>, Vec<Vec<Option<Vec<u8>>>>);

trait Snapshot {
    fn ask(&self, sql: &str) -> Result<Answer>;
}

/// Tables go by their names in lower case, without `ACT_`. One that is not there has no rows.
pub(crate) struct Source {
    snapshot: Box<dyn Snapshot>,
    tables: HashMap<String, Table>,
    pub zone: TimeZone,
    pub dialect: Dialect,
}

#[derive(Default)]
struct Table {
    /// As SQL must spell it.
    name: String,
    columns: HashSet<String>,
}

impl Source {
    pub fn open(url: &str, zone: Option<&TimeZone>) -> Result<Self> {
        let address = Address::parse(url)?;
        let zone = zone.cloned().map_or_else(|| address.zone(), |zone| Ok(Some(zone)))?;
        let (snapshot, schema, quote): (Box<dyn Snapshot>, _, _) = match address.product {
            Product::Postgres => (Box::new(postgres::take(&address)?), "current_schema()", '"'),
            Product::Mysql => (Box::new(mysql::Mysql::take(&address)?), "database()", '`'),
        };
        let zone = zone.ok_or(crate::Error::NoZone)?;
        let mut source = Self { snapshot, tables: HashMap::default(), zone, dialect: Dialect::Standard };
        let sql =
            format!("SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = {schema}");
        for row in source.ask("", &sql)? {
            let (name, column) =
                (row.get("table_name").unwrap_or_default(), row.get("column_name").unwrap_or_default());
            if let Some(short) = name.to_lowercase().strip_prefix("act_") {
                let table = source.tables.entry(short.into()).or_default();
                table.name = format!("{quote}{name}{quote}");
                table.columns.insert(plain(column));
            }
        }
        source.dialect = source.recognise()?;
        Ok(source)
    }

    fn recognise(&self) -> Result<Dialect> {
        if ["ru_execution", "re_procdef", "ge_bytearray", "ru_task"].iter().any(|table| !self.has(table, "id")) {
            return Err(unreadable(
                "this user sees no ACT_ tables there; on PostgreSQL, `?schema=NAME` says where they are",
            ));
        }
        // Flowable's first columns of its own came with 6.0 and 6.2.
        let is_flowable = self.has("id_property", "name") || self.has("ru_execution", "callback_id");
        Ok(match () {
            () if self.has("ru_execution", "act_inst_id") => Dialect::Camunda7,
            () if !self.has("ru_execution", "is_mi_root") => Dialect::Activiti5,
            () if is_flowable => Dialect::Flowable,
            () => Dialect::Activiti,
        })
    }

    pub fn has(&self, table: &str, column: &str) -> bool {
        self.tables.get(table).is_some_and(|table| table.columns.contains(column))
    }

    /// How SQL names a table, if it is there.
    pub fn name(&self, table: &str) -> Option<&str> {
        self.tables.get(table).map(|table| table.name.as_str())
    }

    pub fn property(&self, name: &str) -> Result<Option<String>> {
        let rows = self.by("ge_property", "name", &[name])?;
        Ok(rows.first().and_then(|row| row.get("value")).map(Into::into))
    }

    /// In `rest`, which follows `WHERE`, the table is called `t`.
    pub fn select(&self, columns: &str, table: &'static str, rest: &str) -> Result<Vec<Row>> {
        let Some(name) = self.name(table) else { return Ok(Vec::new()) };
        self.ask(table, &format!("SELECT {columns} FROM {name} t WHERE {rest}"))
    }

    /// The rows that have one of these values in a column, which must have an index.
    pub fn by(&self, table: &'static str, column: &str, keys: &[impl AsRef<str>]) -> Result<Vec<Row>> {
        let mut rows = Vec::new();
        for keys in keys.chunks(KEYS_PER_QUERY).filter(|_| self.has(table, column)) {
            let list: Vec<_> = keys.iter().map(|key| quoted(key.as_ref())).collect();
            rows.extend(self.select("*", table, &format!("{column}_ IN ({})", list.join(",")))?);
        }
        Ok(rows)
    }

    /// Shows the rows that meet a condition in pages, by their ids.
    pub fn scan(
        &self,
        (columns, table, condition): (&str, &'static str, &str),
        size: usize,
        mut visit: impl FnMut(Vec<Row>) -> Result<()>,
    ) -> Result<()> {
        let mut after = String::new();
        loop {
            let rest = format!("{condition} AND t.id_ > {} ORDER BY t.id_ LIMIT {size}", quoted(&after));
            let rows = self.select(columns, table, &rest)?;
            let Some(last) = rows.last() else { return Ok(()) };
            after = last.id().into();
            visit(rows)?;
        }
    }

    fn ask(&self, table: &'static str, sql: &str) -> Result<Vec<Row>> {
        let (names, rows) = self.snapshot.ask(sql)?;
        let columns = names.iter().map(|name| plain(name)).zip(0..).collect();
        let shape = Rc::new(Shape { table, columns, zone: self.zone.clone() });
        Ok(rows.into_iter().map(|cells| Row { shape: shape.clone(), cells }).collect())
    }
}

fn plain(column: &str) -> String {
    column.trim_end_matches('_').to_lowercase()
}

/// Both sessions are set to give a backslash no meaning.
fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', "''"))
}
