//! Sending messages and signals.

use agendum::{Id, Message, Signal, Text, Value};
use clap::Args;
use serde_json::json;

use super::change;
use crate::arguments::{Vars, variable};
use crate::error::Result;
use crate::setup::Setup;

#[derive(Args)]
pub struct Correlate {
    /// The name that the model gives the message
    name: String,
    /// Only for this instance
    #[arg(long, value_name = "ID")]
    instance: Option<Id>,
    /// Only for an instance with this business key. One that the message starts gets the key
    #[arg(long, value_name = "KEY")]
    business_key: Option<String>,
    /// Only for an instance whose variable has this value
    #[arg(long = "where", value_name = "NAME=VALUE", value_parser = variable)]
    matching: Vec<(Text, Value)>,
    /// If several instances fit, take the one that has waited longest
    #[arg(long)]
    oldest: bool,
    #[command(flatten)]
    variables: Vars,
}

#[derive(Args)]
pub struct Broadcast {
    /// The name that the model gives the signal
    name: String,
    #[command(flatten)]
    variables: Vars,
}

impl Correlate {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let message = Message::named(&self.name).tenant(setup.tenant()).variables(self.variables.get());
        let message = self.instance.into_iter().fold(message, Message::instance);
        let message = self.business_key.into_iter().fold(message, Message::business_key);
        let message = self.matching.into_iter().fold(message, |message, (name, value)| message.matching(name, value));
        let message = if self.oldest { message.oldest() } else { message };
        change::moving(setup, format_args!("Delivered {}", self.name), |engine| engine.correlate(message))
    }
}

impl Broadcast {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let engine = setup.open()?;
        let signal = Signal::named(&self.name).tenant(setup.tenant()).variables(self.variables.get());
        setup.requesting(&engine).signal(signal)?;
        setup.run_due_jobs(&engine);
        setup.output.result(&json!({ "signal": self.name }), || format!("Broadcast {}.", self.name))
    }
}
