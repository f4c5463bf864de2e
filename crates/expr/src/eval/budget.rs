//! Counting the time, memory and stack of a run.

use std::sync::Arc;

use super::{Item, Machine};
use crate::{
    Error, Text, Value,
    limits::{MAX_BYTES, MAX_EVALUATION_DEPTH, MAX_STEPS},
};

/// How much text is copied or searched in about the time of one step.
const BYTES_PER_STEP: usize = 256;

/// From this length on, a string stops counting once nothing uses it. `text += line` in a loop depends on that.
const LONG_TEXT_BYTES: usize = 256;

#[derive(Default)]
pub(crate) struct Budget {
    steps: usize,
    bytes: usize,
    depth: usize,
    long_texts: Vec<Arc<str>>,
}

impl Budget {
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > MAX_STEPS { Err(too_long()) } else { Ok(()) }
    }

    /// Pays for going through `bytes` of text.
    pub fn scan(&mut self, bytes: usize) -> Result<(), Error> {
        self.spend(bytes / BYTES_PER_STEP)
    }

    /// Refuses to start on `bytes` that could not be kept.
    pub fn check_room(&mut self, bytes: usize) -> Result<(), Error> {
        if bytes > MAX_BYTES - self.bytes {
            self.spend(self.long_texts.len())?;
            let unused = self.long_texts.extract_if(.., |text| Arc::strong_count(text) == 1);
            self.bytes -= unused.map(|text| text.len()).sum::<usize>();
        }
        if bytes > MAX_BYTES - self.bytes {
            return Err(Error::limit(format_args!("the evaluation built more than {} MiB of data", MAX_BYTES >> 20)));
        }
        Ok(())
    }

    pub fn build(&mut self, bytes: usize) -> Result<(), Error> {
        self.check_room(bytes)?;
        self.bytes += bytes;
        self.scan(bytes)
    }

    pub fn build_items(&mut self, count: usize) -> Result<(), Error> {
        self.build(count.saturating_mul(size_of::<Item>()))
    }

    pub fn build_text(&mut self, text: &str) -> Result<Text, Error> {
        self.build(text.len())?;
        if text.len() < LONG_TEXT_BYTES {
            return Ok(text.into());
        }
        let text = Arc::<str>::from(text);
        self.long_texts.push(text.clone());
        Ok(Text::shared(text))
    }
}

fn too_long() -> Error {
    Error::limit(format_args!("the evaluation took more than {MAX_STEPS} steps"))
}

fn too_deep() -> Error {
    Error::limit(format_args!("calls and operations are nested more than {MAX_EVALUATION_DEPTH} levels deep"))
}

impl Machine<'_> {
    /// Takes a step, and does `work` that many `levels` further down the stack.
    pub fn nested<T>(&mut self, levels: usize, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.budget.spend(1)?;
        if self.budget.depth + levels > MAX_EVALUATION_DEPTH {
            return Err(too_deep());
        }
        self.budget.depth += levels;
        let result = work(self);
        self.budget.depth -= levels;
        result
    }

    /// A newly built string.
    pub fn string(&mut self, text: impl AsRef<str>) -> Result<Item, Error> {
        self.budget.build_text(text.as_ref()).map(Item::from)
    }

    /// A newly computed number. Exact ones cost by their digits.
    pub fn number(&mut self, number: Value) -> Result<Item, Error> {
        if matches!(number, Value::Decimal(_) | Value::BigInteger(_)) {
            self.budget.spend(number.weight())?;
            self.budget.build(number.weight())?;
        }
        Ok(Item::Plain(number))
    }
}
