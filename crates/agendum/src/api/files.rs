//! What is to be deployed or checked.

use std::fs;
use std::path::{Path, PathBuf};

use agendum_expr::Text;
use agendum_formats::{
    MAX_ARCHIVE_ENTRIES, MAX_UNPACKED_BYTES, Resource, Strictness, Validation, is_archive, layout_file_of,
    policy_files_of, unpack,
};
use agendum_model::{Diagnostic, Dialect, Severity, Span};
use agendum_store::Duplicates;
use jiff::Timestamp;

/// The files of one deployment, and how to deploy them. Nothing is read until they are deployed or checked.
///
/// Those that end in `.bpmn`, `.bpmn20.xml`, `.jpdl.xml` or `.snaker` hold processes, and so do the `.xml` and `.json`
/// files whose content is one. Others, such as forms and scripts, are stored with them. A `.zip`, `.bar` or `.par`
/// archive stands for the files inside.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Files {
    origins: Vec<Origin>,
    pub(super) name: Option<Text>,
    pub(super) category: Option<Text>,
    pub(super) tenant: Option<Text>,
    pub(super) dialect: Option<Dialect>,
    pub(super) validation: Validation,
    pub(super) strictness: Strictness,
    pub(super) duplicates: Duplicates,
    pub(super) activation: Option<Timestamp>,
}

#[derive(Clone, Debug)]
enum Origin {
    Path(PathBuf),
    Bytes(Resource),
}

impl Files {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A file, an archive or a folder.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self::new().path(path)
    }

    /// Adds a file under its name, or the files in a folder under their paths there, except hidden ones. A process
    /// file brings its policy along: `leave.policy.yaml` beside `leave.bpmn`. So does a jPDL file its `gpd.xml`.
    pub fn path(mut self, path: impl AsRef<Path>) -> Self {
        self.origins.push(Origin::Path(path.as_ref().into()));
        self
    }

    /// Adds a file from memory.
    pub fn bytes(mut self, name: impl Into<Text>, bytes: impl AsRef<[u8]>) -> Self {
        self.origins.push(Origin::Bytes(Resource::new(name, bytes.as_ref())));
        self
    }

    /// Names the deployment.
    pub fn name(self, name: impl Into<Text>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Files the deployment under a category.
    pub fn category(self, category: impl Into<Text>) -> Self {
        Self { category: Some(category.into()), ..self }
    }

    /// Deploys to a tenant. Each has its own keys and versions.
    pub fn tenant(self, tenant: impl Into<Text>) -> Self {
        Self { tenant: super::start::tenant(tenant), ..self }
    }

    /// Runs the processes as this engine would, whichever their namespaces suggest.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect: Some(dialect), ..self }
    }

    /// Switches groups of checks off.
    pub fn validation(self, validation: Validation) -> Self {
        Self { validation, ..self }
    }

    /// Refuses conditions on jPDL transitions that do not leave a decision, as jBPM 3.2.14 does.
    pub fn strict(self) -> Self {
        Self { strictness: Strictness::Strict, ..self }
    }

    /// Stores nothing if the newest deployment of the same name and tenant has all these files, byte for byte.
    pub fn skip_duplicates(self) -> Self {
        Self { duplicates: Duplicates::Skip, ..self }
    }

    /// Keeps the processes suspended until this time.
    pub fn activate_at(self, time: Timestamp) -> Self {
        Self { activation: Some(time), ..self }
    }

    /// Reads all that can be read, and says what is wrong with the rest.
    pub(crate) fn gather(&self) -> (Vec<Resource>, Vec<Diagnostic>) {
        let mut basket = Basket::default();
        for origin in &self.origins {
            match origin {
                Origin::Bytes(resource) => basket.add(resource.clone()),
                Origin::Path(path) if path.is_dir() => basket.add_folder(path, ""),
                Origin::Path(path) => basket.add_file(path, &path.file_name().unwrap_or_default().to_string_lossy()),
            }
        }
        for origin in &self.origins {
            if let Origin::Path(path) = origin {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                policy_files_of(&name)
                    .into_iter()
                    .chain(layout_file_of(&name))
                    .for_each(|name| basket.add_beside(path, name));
            }
        }
        (basket.resources, basket.problems)
    }
}

#[derive(Default)]
struct Basket {
    resources: Vec<Resource>,
    problems: Vec<Diagnostic>,
    bytes: u64,
    is_full: bool,
}

impl Basket {
    fn add(&mut self, resource: Resource) {
        let unpacked = if is_archive(&resource.name) { unpack(&resource) } else { Ok(vec![resource]) };
        match unpacked {
            Ok(resources) => resources.into_iter().for_each(|resource| self.keep(resource)),
            Err(problem) => self.problems.push(problem),
        }
    }

    fn keep(&mut self, resource: Resource) {
        if self.has_room_for(&resource.name, resource.bytes.len() as u64) {
            self.bytes += resource.bytes.len() as u64;
            self.resources.push(resource);
        }
    }

    /// A deployment may be as large as an archive.
    fn has_room_for(&mut self, name: &str, bytes: u64) -> bool {
        let fits = self.resources.len() < MAX_ARCHIVE_ENTRIES && self.bytes + bytes <= MAX_UNPACKED_BYTES;
        if !fits && !self.is_full {
            let mebibytes = MAX_UNPACKED_BYTES >> 20;
            let message = format!("a deployment holds at most {MAX_ARCHIVE_ENTRIES} files and {mebibytes} MiB");
            self.problems.push(problem(name, "too-large", message, "split it into several deployments"));
            self.is_full = true;
        }
        !self.is_full
    }

    fn add_file(&mut self, path: &Path, name: &str) {
        if self.has_room_for(name, fs::metadata(path).map_or(0, |file| file.len())) {
            match fs::read(path) {
                Ok(bytes) => self.add(Resource::new(name, bytes)),
                Err(error) => self.unreadable(path, &error),
            }
        }
    }

    /// Unless a file of its name was given.
    fn add_beside(&mut self, path: &Path, name: String) {
        let beside = path.with_file_name(&name);
        if beside.is_file() && self.resources.iter().all(|resource| resource.name != name.as_str()) {
            self.add_file(&beside, &name);
        }
    }

    fn add_folder(&mut self, folder: &Path, prefix: &str) {
        let mut entries: Vec<_> = match fs::read_dir(folder).and_then(Iterator::collect) {
            Ok(entries) => entries,
            Err(error) => return self.unreadable(folder, &error),
        };
        entries.retain(|entry: &fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
            // Links to folders are not followed, since they can form a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) && !self.is_full {
                self.add_folder(&path, &format!("{name}/"));
            } else if path.is_file() {
                self.add_file(&path, &name);
            }
        }
    }

    fn unreadable(&mut self, path: &Path, error: &std::io::Error) {
        let message = format!("cannot read {}: {error}", path.display());
        self.problems.push(problem(&path.to_string_lossy(), "unreadable", message, "check the path"));
    }
}

/// An error about a file as a whole.
pub(super) fn problem(file: &str, code: &'static str, message: String, advice: &str) -> Diagnostic {
    Diagnostic {
        severity: Severity::Error,
        code,
        message,
        advice: advice.into(),
        file: file.into(),
        span: Span::default(),
        evidence: None,
    }
}
