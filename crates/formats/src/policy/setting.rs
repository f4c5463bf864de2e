//! The keys given for a process or a step, each with where it stands.

use std::fmt::Display;
use std::ops::Range;

use agendum_expr::Text;
use agendum_model::{Diagnostic, Span};
use serde::de::DeserializeOwned;

use super::check::Misfit;
use super::problems::*;
use super::yaml::{self, Yaml};
use crate::report::Problem;

#[derive(Clone)]
pub struct Origin {
    pub file: Text,
    pub span: Span,
}

impl Origin {
    pub fn error(&self, problem: Problem, message: impl Display) -> Diagnostic {
        problem.at(&self.file, self.span, message)
    }
}

pub struct Setting {
    key: Yaml,
    value: Yaml,
    origin: Origin,
}

/// Each key once, and only those whose values can be read.
#[derive(Default)]
pub struct Settings {
    sound: Vec<Setting>,
    /// Keys that were given and refused.
    unsound: Vec<String>,
}

impl Settings {
    /// Adds a key of a `T`. Each is read alone, so that one error does not hide the next.
    pub fn add<T: DeserializeOwned>(
        &mut self,
        (key, value): (Yaml, Yaml),
        locate: impl Fn(Range<usize>) -> Origin,
    ) -> Result<(), Diagnostic> {
        if let Err(flaw) = T::deserialize(yaml::map([(&key, &value)].into_iter())) {
            self.unsound.extend(key.as_str().map(String::from));
            return Err(locate(flaw.place.unwrap_or(key.place)).error(BAD_POLICY, flaw.message));
        }
        self.put(Setting { origin: locate(key.place.clone()), key, value });
        Ok(())
    }

    pub fn overlay(&mut self, later: Self) {
        later.sound.into_iter().for_each(|setting| self.put(setting));
        self.unsound.extend(later.unsound);
    }

    fn put(&mut self, setting: Setting) {
        self.sound.retain(|earlier| earlier.key.as_str() != setting.key.as_str());
        self.sound.push(setting);
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.sound.iter().filter_map(|setting| setting.key.as_str())
    }

    /// Whether the key was given, even with a value that was refused.
    pub fn mentions(&self, key: &str) -> bool {
        self.keys().chain(self.unsound.iter().map(String::as_str)).any(|given| given == key)
    }

    pub fn read<T: DeserializeOwned + Default>(&self) -> T {
        let entries = self.sound.iter().map(|setting| (&setting.key, &setting.value));
        T::deserialize(yaml::map(entries)).unwrap_or_default()
    }

    /// Puts each misfit at its key.
    pub fn blame(&self, misfits: Vec<Misfit>) -> impl Iterator<Item = Diagnostic> {
        misfits.into_iter().filter_map(|Misfit { key, message }| {
            let setting = self.sound.iter().find(|setting| setting.key.as_str() == Some(&key))?;
            Some(setting.origin.error(UNFIT_POLICY, message))
        })
    }
}
