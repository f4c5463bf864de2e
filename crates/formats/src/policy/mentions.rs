//! Where a side file has a word, for faults that show only once the policy has been read.

use std::ops::Range;

use agendum_expr::Text;
use agendum_model::Span;
use foldhash::HashMap;

use super::yaml::{self, Shape, Yaml};
use crate::Resource;
use crate::lines::Lines;
use crate::source::text_of;

/// A word in the policy of a process or of one of its steps.
pub struct Mention<'a> {
    pub process: &'a str,
    pub step: Option<&'a str>,
    /// It stands right under one of these.
    pub keys: &'a [&'a str],
    pub word: &'a str,
}

/// The first place of each word, by its process, its step, the key above it, and itself.
type Index<'y> = HashMap<(&'y str, Option<&'y str>, &'y str, &'y str), Range<usize>>;

/// The file and the place of each mention, if it is in a side file.
pub fn locate_mentions(resources: &[Resource], mentions: &[Mention<'_>]) -> Vec<Option<(Text, Span)>> {
    let mut places = vec![None; mentions.len()];
    for resource in resources.iter().filter(|resource| !mentions.is_empty() && super::is_policy_file(&resource.name)) {
        let Ok(text) = text_of(resource) else { continue };
        let (documents, lines) = (yaml::parse(&text).unwrap_or_default(), Lines::new(&text));
        let index = index(&documents);
        for (&Mention { process, step, keys, word }, place) in mentions.iter().zip(&mut places) {
            if let Some(found) = keys.iter().find_map(|&key| index.get(&(process, step, key, word))) {
                let [start, end] = [found.start, found.end].map(|offset| text.floor_char_boundary(offset));
                *place = Some((resource.name.clone(), lines.span(start..end)));
            }
        }
    }
    places
}

fn index(documents: &[Yaml]) -> Index<'_> {
    let mut index = Index::default();
    for document in documents {
        let Some(process) = entries(document).find(|(key, _)| *key == "process").and_then(|(_, it)| it.as_str()) else {
            continue;
        };
        for (key, value) in entries(document) {
            match key {
                "steps" => entries(value).for_each(|(id, step)| add(&mut index, (process, Some(id)), key, step)),
                _ => add(&mut index, (process, None), key, value),
            }
        }
    }
    index
}

fn add<'y>(index: &mut Index<'y>, owner: (&'y str, Option<&'y str>), above: &'y str, value: &'y Yaml) {
    match &value.shape {
        Shape::List(items) => items.iter().for_each(|item| add(index, owner, above, item)),
        Shape::Map(entries) => entries.iter().for_each(|(key, value)| {
            add(index, owner, above, key);
            add(index, owner, key.as_str().unwrap_or_default(), value);
        }),
        _ => {
            let word = value.as_str().unwrap_or_default();
            index.entry((owner.0, owner.1, above, word)).or_insert_with(|| value.place.clone());
        }
    }
}

fn entries(map: &Yaml) -> impl Iterator<Item = (&str, &Yaml)> {
    map.entries().unwrap_or_default().iter().filter_map(|(key, value)| Some((key.as_str()?, value)))
}
