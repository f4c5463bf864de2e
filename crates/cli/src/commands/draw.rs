//! Drawing files, deployed processes and instances.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use agendum::drawing::{Drawing, Measure, with_layout};
use agendum::{DefinitionQuery, Files, Id, Refusal};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::error::{Error, Result};
use crate::setup::Setup;
use crate::{files, former, output};

#[derive(Args)]
pub struct Draw {
    /// A file or an archive, an instance, or the key of a deployed process
    #[arg(value_name = "FILE|INSTANCE|KEY")]
    subject: String,
    /// Where to write: a .svg or .png file, or .bpmn for the file with a layout added [default: SVG on standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Ignore the file's own layout
    #[arg(long)]
    fresh_layout: bool,
    /// Show an instance as it was after this many commands
    #[arg(long, value_name = "N")]
    revision: Option<u64>,
    /// Draw this version of a deployed process [default: the latest]
    #[arg(long, value_name = "N")]
    version: Option<u32>,
    /// Colour a deployed process by the figures of all its instances
    #[arg(long, value_name = "MEASURE", num_args = 0..=1, default_missing_value = "volume")]
    heat: Option<Heat>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Heat {
    /// How often each step was entered
    Volume,
    /// How long each step took, on average
    Waiting,
}

#[derive(Clone, Copy, PartialEq)]
enum Subject {
    File,
    Instance(Id),
    Process,
}

impl Draw {
    pub fn run(self, setup: &Setup) -> Result<()> {
        let subject = self.subject(setup)?;
        let Some(path) = &self.output else {
            let svg = self.drawing(subject, setup)?.svg();
            return setup.output.result(&json!({ "svg": svg }), || svg.trim_end());
        };
        let (bytes, missing) = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => (self.drawing(subject, setup)?.svg().into_bytes(), BTreeSet::new()),
            Some("png") => png(&self.drawing(subject, setup)?)?,
            Some("bpmn" | "xml") if subject == Subject::File && !self.fresh_layout => {
                (with_layout(&self.subject, &files::read(self.subject.as_ref())?).map_err(undrawable)?, BTreeSet::new())
            }
            Some("bpmn" | "xml") => {
                return Err(Error::new("usage", "BPMN is written only from a file, whose own layout is kept"));
            }
            _ => {
                return Err(Error::new(
                    "usage",
                    format_args!("{} does not end in .svg, .png or .bpmn", path.display()),
                ));
            }
        };
        fs::write(path, bytes)
            .map_err(|error| Error::new("output", format_args!("cannot write {}: {error}", path.display())))?;
        if !missing.is_empty() {
            let examples: String = missing.iter().take(12).collect();
            output::note(format_args!(
                "warning[missing-font]: no font on this host has {} of the labels' characters, such as {examples}\n   \
                 = help: install one that does (for Chinese, Noto Sans CJK), or write SVG, which uses the reader's fonts",
                missing.len()
            ));
        }
        setup
            .output
            .result(&json!({ "file": path, "missing_characters": missing }), || format!("Wrote {}.", path.display()))
    }

    /// Refuses the options that do not go with it.
    fn subject(&self, setup: &Setup) -> Result<Subject> {
        let (path, is_named_like_file) = (Path::new(&self.subject), agendum_formats::is_process_file(&self.subject));
        let wants_process = self.heat.is_some() || self.version.is_some();
        let subject = if path.is_file() || is_named_like_file || self.subject.contains('/') {
            Subject::File
        } else {
            // If the database cannot be opened, drawing will say so.
            let id =
                setup.open().map_or_else(|_| Ok(self.subject.parse().ok()), |it| former::id_in(&it, &self.subject));
            id?.map_or(Subject::Process, Subject::Instance)
        };
        let misfits = [
            (self.fresh_layout && subject != Subject::File, "--fresh-layout is for a file"),
            (self.revision.is_some() && !matches!(subject, Subject::Instance(_)), "--revision is for an instance"),
            (
                wants_process && subject != Subject::Process,
                "--heat and --version are for the key of a deployed process",
            ),
        ];
        misfits.into_iter().find(|&(is_so, _)| is_so).map_or(Ok(subject), |(_, why)| Err(Error::new("usage", why)))
    }

    fn drawing(&self, subject: Subject, setup: &Setup) -> Result<Drawing> {
        Ok(match subject {
            Subject::File => {
                let mut picture = setup.builder().picture(&Files::at(&self.subject)).map_err(undrawable)?;
                picture.sheets.iter_mut().filter(|_| self.fresh_layout).for_each(|sheet| sheet.forget_layout());
                Drawing::new(picture)
            }
            Subject::Instance(instance) => setup.open_acting()?.draw_instance(instance, self.revision)?,
            Subject::Process => {
                let (engine, versions) =
                    (setup.open_acting()?, DefinitionQuery::new().key(&self.subject).tenant(setup.tenant()));
                let query =
                    if let Some(version) = self.version { versions.version(version) } else { versions.latest() };
                let definition = engine.definitions(query)?.items.pop().ok_or_else(|| self.not_found())?.id;
                match self.heat {
                    None => engine.draw_definition(definition)?,
                    Some(Heat::Volume) => engine.draw_heat(definition, Measure::Volume)?,
                    Some(Heat::Waiting) => engine.draw_heat(definition, Measure::Waiting)?,
                }
            }
        })
    }

    fn not_found(&self) -> agendum::Error {
        let what = self.version.map_or("file or".into(), |version| format!("version {version} of a"));
        Refusal::Missing(format!("{what} deployed process `{}`", self.subject)).into()
    }
}

/// The usual message for faulty files speaks of deploying.
fn undrawable(error: agendum::Error) -> Error {
    match &error {
        agendum::Error::Refused(Refusal::InvalidFiles(report)) => {
            Error::of_files("undrawable", "nothing was drawn", report)
        }
        _ => error.into(),
    }
}

#[cfg(feature = "png")]
fn png(drawing: &Drawing) -> Result<(Vec<u8>, BTreeSet<char>)> {
    drawing.png().map(|png| (png.bytes, png.missing)).map_err(|error| Error::new("undrawable", error))
}

#[cfg(not(feature = "png"))]
fn png(_: &Drawing) -> Result<(Vec<u8>, BTreeSet<char>)> {
    Err(Error::new("usage", "this program was built without PNG").help("write SVG, or build it with `--features png`"))
}
