//! The console with sample processes and people, in a database that goes when the program ends.

mod samples;

use agendum::jiff::Timestamp;
use agendum::{Clock, Jobs};
use agendum_server::{Listener, Server, Settings};
use clap::Args;
use serde_json::json;

use self::samples::Language;
use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::stop::stop_signal;

#[derive(Args)]
pub struct Demo {
    /// The address and port, on loopback [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The language of the samples [default: zh if $LANG is Chinese, else en]
    #[arg(long, value_enum)]
    language: Option<Language>,
}

impl Demo {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let is_chinese = std::env::var("LANG").is_ok_and(|locale| locale.starts_with("zh"));
        let language = self.language.unwrap_or(if is_chinese { Language::Zh } else { Language::En });
        let busy = |error| Error::new("busy", error);
        let runtime = tokio::runtime::Runtime::new().map_err(busy)?;
        let settings = Settings { listen: self.listen, guests: language.guests(), ..Settings::default() };
        let listener = runtime.block_on(Listener::bind(&settings))?;
        let stop = runtime.block_on(async { stop_signal() }).map_err(busy)?;

        let scratch = tempfile::tempdir().map_err(busy)?;
        let clock = Clock::fake(Timestamp::now());
        let past =
            language.builder().clock(clock.clone()).jobs(Jobs::Manual).open_file(scratch.path().join("demo.db"))?;
        language.furnish(&past, &clock)?;
        let server = Server::new(language.builder().jobs(Jobs::Background).open_store(past.store())?, settings)?;

        let url = listener.url();
        setup.output.result(&json!({ "url": url }), || {
            format!("The demo is at {url}\nOpen it, and pick a person. Ctrl-C ends it, and nothing is kept.")
        })?;
        runtime.block_on(listener.serve(&server, stop));
        Ok(())
    }
}
