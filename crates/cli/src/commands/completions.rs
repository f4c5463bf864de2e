//! `agendum completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Invocation;
use crate::error::Result;
use crate::setup::Setup;

#[derive(Args)]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Invocation::command(), "agendum", &mut script);
        let script = String::from_utf8_lossy(&script);
        setup.output.result(&script, || &script)
    }
}
