//! Runs a command beside a throwaway server. Each argument `{url}` becomes the server's URL.

use std::process::{Command, ExitCode};

fn main() -> ExitCode {
    let Some(server) = agendum_test_postgres::Server::start(&["fsync=off"]) else { return ExitCode::FAILURE };
    let mut words = std::env::args().skip(1).map(|word| word.replace("{url}", &server.url()));
    let program = words.next().expect("usage: with-postgres COMMAND [ARGUMENT]...");
    let status = Command::new(program).args(words).status().expect("the command can be run");
    if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
