//! Lets every argument that is an id be one of an imported database.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use agendum::{Engine, Id, LocalId};
use clap::{Command, CommandFactory, FromArgMatches};

use crate::Invocation;
use crate::setup::Setup;

/// The arguments say where the database is, so they are read once to find the ids, and again with what those are now.
pub fn parse() -> Result<Invocation, clap::Error> {
    let doubtful = Arc::new(Mutex::new(Vec::new()));
    let noted = doubtful.clone();
    let first = parse_with(move |text: &str| {
        let own = text.parse().ok().filter(|id: &Id| id.local != LocalId::ROOT);
        noted.lock().into_iter().filter(|_| own.is_none()).for_each(|mut noted| noted.push(text.to_owned()));
        Some(own.unwrap_or_default())
    })?;
    let doubtful = doubtful.lock().map(|ids| ids.clone()).unwrap_or_default();
    if doubtful.is_empty() {
        return Ok(first);
    }
    // If the database cannot be opened, the command will say so.
    let engine = Setup::new(first.options).and_then(|setup| setup.open()).ok();
    let new_id = |old: String| Some((engine.as_ref()?.new_id(&old).ok()??, old)).map(|(new, old)| (old, new));
    let known: BTreeMap<_, _> = doubtful.into_iter().filter_map(new_id).collect();
    parse_with(move |text| known.get(text).copied())
}

/// For an argument that is an id or something else, such as a key.
pub fn id_in(engine: &Engine, text: &str) -> agendum::Result<Option<Id>> {
    Ok(engine.new_id(text)?.or_else(|| text.parse().ok()))
}

fn parse_with(find: impl Fn(&str) -> Option<Id> + Clone + Send + Sync + 'static) -> Result<Invocation, clap::Error> {
    Invocation::from_arg_matches_mut(&mut reading_ids(Invocation::command(), &find).try_get_matches()?)
}

fn reading_ids(command: Command, find: &(impl Fn(&str) -> Option<Id> + Clone + Send + Sync + 'static)) -> Command {
    command.mut_subcommands(|inner| reading_ids(inner, find)).mut_args(|argument| {
        let find = find.clone();
        match argument.get_value_parser().type_id() == std::any::TypeId::of::<Id>() {
            true => argument.value_parser(move |text: &str| find(text).map_or_else(|| text.parse(), Ok)),
            false => argument,
        }
    })
}
