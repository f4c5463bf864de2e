//! `*.policy.yaml`: one document for each process, with its steps by node id.

use std::ops::Range;

use agendum_expr::Text;
use agendum_model::{Diagnostic, Policy, StepPolicy};
use foldhash::HashMap;

use super::problems::*;
use super::setting::{Origin, Settings};
use super::yaml::{self, Yaml};
use crate::Resource;
use crate::lines::Lines;
use crate::source::text_of;

/// One document.
pub struct Sheet {
    pub origin: Origin,
    pub process: Settings,
    pub steps: Vec<(Text, Origin, Settings)>,
}

/// By the key of the process.
pub fn read_all(resources: &[Resource], errors: &mut Vec<Diagnostic>) -> HashMap<Text, Sheet> {
    let mut sheets = HashMap::<Text, Sheet>::default();
    for resource in resources.iter().filter(|resource| super::is_policy_file(&resource.name)) {
        let Ok(text) = text_of(resource).map_err(|error| errors.push(error)) else { continue };
        for (key, sheet) in (Reader { file: &resource.name, text: &text, lines: Lines::new(&text) }).sheets(errors) {
            match sheets.get(&key) {
                Some(first) => {
                    let message = format!("process `{key}` already has a policy in {}", first.origin.file);
                    errors.push(sheet.origin.error(DUPLICATE_POLICY, message));
                }
                None => drop(sheets.insert(key, sheet)),
            }
        }
    }
    sheets
}

struct Reader<'a> {
    file: &'a Text,
    text: &'a str,
    lines: Lines<'a>,
}

impl Reader<'_> {
    fn sheets(&self, errors: &mut Vec<Diagnostic>) -> Vec<(Text, Sheet)> {
        match yaml::parse(self.text) {
            // Deployed as it is, a file that lost its content would lift every rule.
            Ok(documents) if documents.is_empty() => {
                errors.push(self.locate(0..0).error(NO_POLICY, "the file is empty"))
            }
            Ok(documents) => return documents.iter().filter_map(|document| self.sheet(document, errors)).collect(),
            Err(flaw) => errors.push(self.locate(flaw.place.unwrap_or_default()).error(BAD_YAML, flaw.message)),
        }
        Vec::new()
    }

    fn sheet(&self, document: &Yaml, errors: &mut Vec<Diagnostic>) -> Option<(Text, Sheet)> {
        let (mut named, mut process, mut steps) = (None, Settings::default(), Vec::new());
        for entry @ (key, value) in self.entries(document, "a policy", errors) {
            match key.as_str() {
                Some("process") => named = value.as_str().map(|name| (name.into(), self.locate(value.place.clone()))),
                Some("steps") => steps = self.steps(value, errors),
                Some(word) if let Some(meant) = ["process", "steps"].into_iter().find(|own| is_slip(word, own)) => {
                    let message = format!("there is no key `{word}`; did you mean `{meant}`?");
                    errors.push(self.locate(key.place.clone()).error(BAD_POLICY, message));
                }
                _ => errors.extend(process.add::<Policy>(entry.clone(), |place| self.locate(place)).err()),
            }
        }
        if named.is_none() {
            let message = "a policy needs `process`, the key of its process";
            errors.push(self.locate(document.place.clone()).error(BAD_POLICY, message));
        }
        named.map(|(key, origin)| (key, Sheet { origin, process, steps }))
    }

    fn steps(&self, steps: &Yaml, errors: &mut Vec<Diagnostic>) -> Vec<(Text, Origin, Settings)> {
        let entries = self.entries(steps, "`steps`", errors);
        let step = |(id, keys): &(Yaml, Yaml)| {
            let mut settings = Settings::default();
            for entry in self.entries(keys, "a step", errors) {
                errors.extend(settings.add::<StepPolicy>(entry.clone(), |place| self.locate(place)).err());
            }
            (id.as_str().unwrap_or_default().into(), self.locate(id.place.clone()), settings)
        };
        entries.iter().map(step).collect()
    }

    fn entries<'y>(&self, map: &'y Yaml, what: &str, errors: &mut Vec<Diagnostic>) -> &'y [(Yaml, Yaml)] {
        map.entries().unwrap_or_else(|| {
            errors.push(self.locate(map.place.clone()).error(BAD_POLICY, format_args!("{what} must be a map")));
            &[]
        })
    }

    fn locate(&self, place: Range<usize>) -> Origin {
        let [start, end] = [place.start, place.end].map(|offset| self.text.floor_char_boundary(offset));
        Origin { file: self.file.clone(), span: self.lines.span(start..end) }
    }
}

fn is_slip(word: &str, meant: &str) -> bool {
    word.len() <= meant.len() + 2 && strsim::damerau_levenshtein(word, meant) <= 2
}
