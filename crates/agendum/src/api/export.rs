//! History as JSON Lines or CSV, written as it is read.

use std::io::{self, Write};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::unless_gone;
use crate::{Engine, Error, History, Instance, InstanceQuery, Refusal, Result};

/// How many instances are read at once.
const PAGE: u64 = 1_000;

/// A spreadsheet holds whole numbers of this many digits exactly.
const EXACT_DIGITS: usize = 15;

/// What to export, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// What each line is.
    pub records: Records,
    /// How it is written.
    pub format: ExportFormat,
}

/// What each line of an export is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Records {
    /// An instance.
    #[default]
    Instances,
    /// A task.
    Tasks,
    /// A visit to a node.
    Visits,
    /// A variable with its latest value.
    Variables,
    /// Something that a person, a rule or an operator did.
    Timeline,
    /// The whole [`History`] of one instance. This does not fit CSV.
    Histories,
}

/// How an export is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// One JSON document a line, for programs.
    #[default]
    Jsonl,
    /// For spreadsheets: with a byte order mark, and with a `'` before each text that they would take for something else.
    Csv,
}

impl Records {
    /// The fields that CSV has, in order.
    fn columns(self) -> Option<&'static str> {
        Some(match self {
            Self::Instances => {
                "id process definition serial business_key name tenant parent starter started ended outcome ending reason \
                 start_node end_node suspended"
            }
            Self::Tasks => {
                "id instance process business_key node name assignee owner priority created claimed due ended ended_by \
                 ending verdict"
            }
            Self::Visits => "id instance version node name element task called started ended ending",
            Self::Variables => "instance scope name value created updated",
            Self::Timeline => {
                "instance version at what by on_behalf_of rule node node_name task comment repair batch people sources \
                 targets superseded changes"
            }
            Self::Histories => return None,
        })
    }
}

/// Export.
impl Engine {
    /// Writes the records of the instances that a query finds, and counts them. Memory holds one family at a time. The
    /// acting user gets what [`history`](Self::history) would show them. A damaged instance fails the call, but only
    /// once all others are written.
    pub fn export(&self, instances: InstanceQuery, Export { records, format }: Export, out: impl Write) -> Result<u64> {
        let (mut sheet, mut count) = (Sheet::begin(records, format, out)?, 0);
        let mut damage = None;
        let mut write = |instance: &Instance| {
            let found = self.records_of(instance, records).inspect_err(|error| damage = Some(error.clone()));
            crate::error::unless_damaged(found)?.iter().flatten().try_for_each(|record| {
                count += 1;
                sheet.add(record).map_err(cannot_write)
            })
        };
        instances.in_pages(PAGE, |query| self.instances(query), |page| page.iter().try_for_each(&mut write))?;
        sheet.finish().map_err(cannot_write)?;
        damage.map_or(Ok(count), Err)
    }

    fn records_of(&self, instance: &Instance, records: Records) -> Result<Vec<Json>> {
        fn each<T: Serialize>(records: impl IntoIterator<Item = T>) -> Vec<Json> {
            records.into_iter().map(|record| serde_json::json!(record)).collect()
        }
        let history = || -> Result<Option<History>> {
            Ok(unless_gone(self.history(instance.id))?.map(|history| history.of_instances(|id| id == instance.id)))
        };
        Ok(match records {
            Records::Instances => each([instance]),
            Records::Tasks => each(history()?.into_iter().flat_map(|history| history.tasks)),
            Records::Visits => each(history()?.into_iter().flat_map(|history| history.visits)),
            Records::Variables => each(history()?.into_iter().flat_map(|history| history.variables)),
            Records::Timeline => each(history()?.into_iter().flat_map(|history| history.timeline)),
            Records::Histories => each(history()?),
        })
    }
}

fn cannot_write(error: io::Error) -> Error {
    Refusal::Output(error.to_string()).into()
}

enum Sheet<W: Write> {
    Lines(io::BufWriter<W>),
    Table(Box<csv::Writer<W>>, Vec<&'static str>),
}

impl<W: Write> Sheet<W> {
    fn begin(records: Records, format: ExportFormat, mut out: W) -> Result<Self> {
        if format == ExportFormat::Jsonl {
            return Ok(Self::Lines(io::BufWriter::new(out)));
        }
        let unfit = || Refusal::Invalid("whole histories do not fit CSV; choose other records, or JSON Lines".into());
        let columns: Vec<_> = records.columns().ok_or_else(unfit)?.split(' ').collect();
        // Without it, Excel reads Chinese in the system's code page.
        out.write_all("\u{feff}".as_bytes()).map_err(cannot_write)?;
        let mut table = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(out);
        table.write_record(&columns).map_err(|error| cannot_write(error.into()))?;
        Ok(Self::Table(Box::new(table), columns))
    }

    fn add(&mut self, record: &Json) -> io::Result<()> {
        match self {
            Self::Lines(out) => writeln!(out, "{record}"),
            Self::Table(table, columns) => Ok(table.write_record(columns.iter().map(|&name| cell(&record[name])))?),
        }
    }

    fn finish(self) -> io::Result<()> {
        match self {
            Self::Lines(mut out) => out.flush(),
            Self::Table(mut table, _) => table.flush(),
        }
    }
}

fn cell(value: &Json) -> String {
    match value {
        Json::Null => String::new(),
        Json::Array(items) if items.is_empty() => String::new(),
        Json::String(text) if would_be_converted(text) => format!("'{text}"),
        Json::String(text) => text.clone(),
        Json::Number(number) if !number.is_f64() && number.to_string().len() > EXACT_DIGITS => format!("'{number}"),
        other => other.to_string(),
    }
}

/// Whether a spreadsheet would run this text as a formula, or turn it into a date or another number.
fn would_be_converted(text: &str) -> bool {
    let is_formula = text.starts_with(['\t', '\r', '\n'])
        || text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let looks_numeric = text.chars().all(|c| c.is_ascii_digit() || " -/:.,%eE".contains(c))
        && text.contains(|c: char| c.is_ascii_digit());
    let is_kept_exactly =
        text.len() <= EXACT_DIGITS && text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    is_formula || looks_numeric && !is_kept_exactly
}
