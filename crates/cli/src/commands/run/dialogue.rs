//! Questions on the terminal, or answers from a pipe.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal};

use crate::error::{Error, Result};
use crate::output::{Output, one_line};

pub struct Dialogue {
    output: Output,
    /// How many lines have been read.
    pub answers: usize,
}

impl Dialogue {
    pub fn new(output: Output) -> Self {
        Self { output, answers: 0 }
    }

    pub fn say(&self, text: impl Display) -> Result<()> {
        self.output.say(text)
    }

    /// Asks until `read` accepts the answer. What it says against one is shown.
    pub fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        loop {
            self.output.prompt(format_args!("{}: ", one_line(question)))?;
            match read(self.next_line()?.trim()) {
                Ok(answer) => return Ok(answer),
                Err(objection) => self.say(format_args!("  {}", one_line(&objection)))?,
            }
        }
    }

    /// Offers numbered options, and returns the index of the one chosen. Enter takes the first.
    pub fn choose(&mut self, options: &[String]) -> Result<usize> {
        (1..)
            .zip(options)
            .try_for_each(|(number, option)| self.say(format_args!("  {number}) {}", one_line(option))))?;
        self.ask("Choose [1]", |answer| match answer {
            "" => Ok(0),
            _ => index_of(answer, options.len()).ok_or_else(|| format!("Type a number from 1 to {}.", options.len())),
        })
    }

    fn next_line(&mut self) -> Result<String> {
        let line = io::stdin().lock().lines().next().transpose();
        let line = line.map_err(|error| Error::new("unreadable", format_args!("cannot read the answer: {error}")))?;
        // A terminal shows what is typed by itself.
        if line.is_none() || !io::stdin().is_terminal() {
            self.say(one_line(line.as_deref().unwrap_or_default()))?;
        }
        self.answers += 1;
        line.ok_or_else(|| Error::new("input-ended", "the input ended before the process did"))
    }
}

/// The index that a number in a list of `count` options stands for.
pub fn index_of(number: &str, count: usize) -> Option<usize> {
    number.parse::<usize>().ok()?.checked_sub(1).filter(|index| *index < count)
}
