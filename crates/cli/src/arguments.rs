//! Arguments that several commands share.

use std::path::PathBuf;

use agendum::store::Query;
use agendum::{Dialect, Files, Input, Phase, Text, Value, Variables};
use clap::Args;

#[derive(Args)]
pub struct Vars {
    /// Set a variable. The value is JSON, or else text
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = variable)]
    variables: Vec<(Text, Value)>,
}

impl Vars {
    pub fn get(&self) -> Variables {
        self.variables.iter().cloned().collect()
    }
}

/// What comes with a start or a completion.
#[derive(Args)]
pub struct Data {
    #[command(flatten)]
    variables: Vars,
    /// Fill in a field of the form, which checks and converts the text
    #[arg(long = "form", value_name = "FIELD=TEXT", value_parser = field)]
    fields: Vec<(Text, Text)>,
}

impl Data {
    pub fn input(&self) -> Input {
        Input { form: Some(self.fields.clone()).filter(|fields| !fields.is_empty()), ..self.variables.get().into() }
    }
}

/// The files of one deployment.
#[derive(Args)]
pub struct Sources {
    /// Process files, folders, or .zip and .bar archives
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Behave as this engine does: standard, activiti5, activiti, flowable or camunda7 [default: guessed]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// Refuse conditions on jPDL transitions that do not leave a decision
    #[arg(long)]
    strict: bool,
}

impl Sources {
    pub fn files(&self) -> Files {
        self.read_as_told(self.paths.iter().fold(Files::new(), Files::path))
    }

    pub fn read_as_told(&self, files: Files) -> Files {
        self.dialect.into_iter().fold(if self.strict { files.strict() } else { files }, Files::dialect)
    }
}

/// Which part of a list to show.
#[derive(Args)]
pub struct Paging {
    /// Show at most this many
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// Skip this many
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,
    /// Show the newest first
    #[arg(long)]
    newest: bool,
}

impl Paging {
    pub fn apply<R>(&self, query: Query<R>) -> Query<R> {
        let query = self.limit.map(u64::from).into_iter().fold(query.offset(self.offset.into()), Query::limit);
        if self.newest { query.descending() } else { query }
    }
}

#[derive(Args)]
#[group(multiple = false)]
pub struct Phases {
    /// Only those that have ended
    #[arg(long)]
    ended: bool,
    /// Also those that have ended
    #[arg(long)]
    all: bool,
}

impl Phases {
    pub fn get(&self) -> Phase {
        match self {
            Self { all: true, .. } => Phase::Any,
            Self { ended: true, .. } => Phase::Ended,
            _ => Phase::Open,
        }
    }
}

/// Reads `NAME=VALUE`.
pub fn variable(argument: &str) -> Result<(Text, Value), String> {
    let (name, text) = field(argument)?;
    Ok((name, Value::as_typed(&text)?))
}

fn field(argument: &str) -> Result<(Text, Text), String> {
    let (name, text) = argument.split_once('=').filter(|(name, _)| !name.is_empty()).ok_or("expected NAME=VALUE")?;
    Ok((name.into(), text.into()))
}

#[derive(Args)]
pub struct Way {
    /// Leave by the one flow with this name or id
    #[arg(long, value_name = "NAME")]
    transition: Option<String>,
}

impl Way {
    pub fn chosen(&self, input: impl Into<Input>) -> Input {
        Input { flow: self.transition.as_deref().map(Into::into), ..input.into() }
    }
}
