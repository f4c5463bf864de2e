//! A PostgreSQL server.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use crate::program::{self, Home, output};

/// That of the server's one user, `agendum`.
pub const PASSWORD: &str = "s3cret-word";

/// A server of the test's own, which stops when this is dropped. Its methods panic if they fail.
pub struct Server {
    home: Home,
    programs: PathBuf,
    port: u16,
    schemas: AtomicU32,
}

impl Server {
    /// Takes settings such as `fsync=off`. `None` if PostgreSQL is not installed: the test should then return, and a
    /// note has been printed. With `AGENDUM_REQUIRE_POSTGRES` set, that is a panic.
    pub fn start(settings: &[&str]) -> Option<Self> {
        Self::start_in(&std::env::temp_dir(), settings)
    }

    /// As [`Server::start`], with its files somewhere in this folder.
    pub fn start_in(parent: &Path, settings: &[&str]) -> Option<Self> {
        let programs = program::find("initdb", "postgresql")?.parent()?.to_owned();
        let home = Home::new(parent, "data/postmaster.pid");
        let mut initdb = home.command(programs.join("initdb"));
        initdb.args(["-D", "data", "-U", "agendum", "-A", "scram-sha-256", "-E", "UTF8", "--locale=C", "--no-sync"]);
        output(initdb.arg("--pwfile").arg(home.write("password", PASSWORD))).expect("initdb succeeds");
        let mut server = Self { home, programs, port: 0, schemas: AtomicU32::new(0) };
        server.configure(&["listen_addresses='127.0.0.1'", "unix_socket_directories=''"]);
        server.configure(settings);
        // Another program may take the port before the server does.
        let mut starts = std::iter::repeat_with(|| {
            server.port = program::free_port();
            server.try_to_start()
        });
        assert!(starts.by_ref().take(3).any(|started| started.is_ok()), "PostgreSQL did not start: {}", server.log());
        Some(server)
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// That of its one database. Settings can follow after a `?`.
    pub fn url(&self) -> String {
        url(self.port)
    }

    /// That of a schema that does not exist yet. More settings can follow after an `&`.
    pub fn fresh_url(&self) -> String {
        format!("{}?schema={}", self.url(), self.fresh_schema())
    }

    /// A name that it has not given out before.
    pub fn fresh_schema(&self) -> String {
        format!("test_{}", self.schemas.fetch_add(1, Ordering::Relaxed))
    }

    /// Runs SQL, and returns the rows as lines with `|` between the columns.
    pub fn sql(&self, sql: &str) -> String {
        let mut psql = self.home.command(self.programs.join("psql"));
        output(psql.args(["-XAtq", "-v", "ON_ERROR_STOP=1", "-c", sql, &self.url()])).expect("the SQL runs")
    }

    /// A schema with its rows, as SQL.
    pub fn dump(&self, schema: &str) -> String {
        let mut pg_dump = self.home.command(self.programs.join("pg_dump"));
        let dump = output(pg_dump.args(["--no-owner", "--schema", schema, &self.url()])).expect("the dump succeeds");
        // An older `psql` does not know these commands.
        let is_portable = |line: &&str| !line.starts_with("\\restrict ") && !line.starts_with("\\unrestrict ");
        dump.lines().filter(is_portable).flat_map(|line| [line, "\n"]).collect()
    }

    /// Runs what [`dump`](Self::dump) gave.
    pub fn restore(&self, dump: &str) {
        let mut psql = self.home.command(self.programs.join("psql"));
        psql.args(["-Xq", "-v", "ON_ERROR_STOP=1", &self.url(), "-f"]).arg(self.write("dump.sql", dump));
        output(&mut psql).expect("the dump is restored");
    }

    /// Writes a file for the server to read, such as a key.
    pub fn write(&self, name: &str, content: &str) -> PathBuf {
        self.home.write(name, content)
    }

    /// Adds settings for the next start.
    pub fn configure(&self, settings: &[&str]) {
        let name = "data/postgresql.auto.conf";
        let earlier = std::fs::read_to_string(self.home.path.join(name)).expect("initdb has made the file");
        self.home.write(name, &format!("{earlier}{}\n", settings.join("\n")));
    }

    /// Ends every process of the server at once, without a checkpoint. The next start is a crash recovery.
    pub fn crash(&self) {
        self.control(&["stop", "-m", "immediate"]).expect("the server stops");
    }

    /// Starts it again on the same port, and waits until it takes connections.
    pub fn restart(&self) {
        _ = self.control(&["stop", "-m", "fast"]);
        self.try_to_start().unwrap_or_else(|error| panic!("{error}: {}", self.log()));
    }

    /// All that it has logged.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path.join("log")).unwrap_or_default()
    }

    fn try_to_start(&self) -> Result<String, String> {
        self.control(&["start", "-l", "log", "-o", &format!("-p {}", self.port)])
    }

    fn control(&self, arguments: &[&str]) -> Result<String, String> {
        output(self.home.command(self.programs.join("pg_ctl")).args(["-D", "data", "-w", "-t", "300"]).args(arguments))
    }
}

pub(crate) fn url(port: u16) -> String {
    format!("postgres://agendum:{PASSWORD}@127.0.0.1:{port}/postgres")
}
