//! Finding and running servers, none of which agrees to run as root.

use std::io::Write;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

/// Set where the tests must not be skipped.
const REQUIRED: &str = "AGENDUM_REQUIRE_POSTGRES";

const NOBODY: u32 = 65534;

/// Looks where Debian puts it, and then on the path. If it is missing, says so past the test harness's capture.
pub(crate) fn find(name: &str, package: &str) -> Option<PathBuf> {
    let versions = Path::new("/usr/lib/postgresql").read_dir().into_iter().flatten().flatten();
    let newest = versions.map(|version| version.path().join("bin")).filter(|folder| folder.join(name).exists()).max();
    let path = std::env::var_os("PATH").unwrap_or_default();
    let folders = newest.into_iter().chain(std::env::split_paths(&path)).chain(["/usr/sbin".into()]);
    let found = folders.map(|folder| folder.join(name)).find(|program| program.exists());
    if found.is_none() {
        assert!(std::env::var_os(REQUIRED).is_none(), "`{name}` is not installed, and {REQUIRED} is set");
        _ = writeln!(std::io::stderr(), "skipped: tests that need `{name}`; install the package `{package}`");
    }
    found
}

pub(crate) fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr()).expect("a port is free").port()
}

/// A server's folder. However the test program ends, the server is stopped and the folder removed.
pub(crate) struct Home {
    pub path: PathBuf,
    is_root: bool,
    /// Tidies up once its input is closed.
    janitor: Child,
}

impl Home {
    /// The server's process id will be on the first line of `pid_file`.
    pub fn new(parent: &Path, pid_file: &str) -> Self {
        let path =
            tempfile::Builder::new().prefix("agendum-test-").tempdir_in(parent).expect("a folder is made").keep();
        let is_root = path.metadata().is_ok_and(|folder| folder.uid() == 0);
        let script = r#"read -r _; read -r pid <"$1/$2" && kill -QUIT "$pid" &&
            for _ in $(seq 100); do [ -e "$1/$2" ] && kill -0 "$pid" || break; sleep 0.02; done; rm -rf "$1""#;
        let mut janitor = Command::new("sh");
        janitor.args(["-c", script, "sh"]).arg(&path).arg(pid_file).process_group(0);
        let janitor = janitor.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        let home = Self { path, is_root, janitor: janitor.expect("there is a shell") };
        home.hand_over(&home.path);
        home
    }

    /// Writes a file that the server alone may read.
    pub fn write(&self, name: &str, content: &str) -> PathBuf {
        let file = self.path.join(name);
        std::fs::write(&file, content).expect("the folder is writable");
        std::fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).expect("the file is ours");
        self.hand_over(&file);
        file
    }

    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(&self.path).stdin(Stdio::null());
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    fn hand_over(&self, path: &Path) {
        if self.is_root {
            chown(path, Some(NOBODY), Some(NOBODY)).expect("root may give files away");
        }
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        _ = self.janitor.wait();
    }
}

/// Runs a command to its end, and returns what it printed or else its complaint.
pub(crate) fn output(command: &mut Command) -> Result<String, String> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    let text = |bytes| String::from_utf8_lossy(bytes).trim().to_owned();
    if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
}
