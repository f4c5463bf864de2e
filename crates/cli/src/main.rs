//! The `agendum` program.

mod arguments;
mod commands;
mod config;
mod error;
mod files;
mod former;
mod job_log;
mod output;
mod setup;
mod standing;
mod stop;
mod stubs;
mod trial;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::error::Error;
use crate::output::Output;
use crate::setup::{Options, Setup};

/// The exit status for arguments that make no sense, as against a command that fails.
const USAGE: u8 = 2;

/// A durable workflow engine that runs the BPMN files of Activiti, Flowable and Camunda 7 unchanged.
#[derive(Parser)]
#[command(name = "agendum", bin_name = "agendum", version)]
struct Invocation {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

fn main() -> ExitCode {
    let Invocation { command, options } = match former::parse() {
        Ok(invocation) => invocation,
        Err(error) => return explain_usage(&error),
    };
    let output = options.output();
    Setup::new(options).and_then(|setup| command.run(&setup)).unwrap_or_else(|error| {
        output.error(&error);
        ExitCode::FAILURE
    })
}

fn explain_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || !std::env::args_os().any(|argument| argument == "--json") {
        error.exit()
    }
    Output::Json.error(&Error::new("usage", error.to_string().trim_start_matches("error: ").trim_end()));
    ExitCode::from(USAGE)
}
